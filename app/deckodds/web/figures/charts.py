"""What a chart shows, and the same as a table. plot.py lays it out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckodds.lazy import lazy
from deckodds.web.figures.tables import Column, FigureTable, Number, Simulated, Unit


class Band(NamedTuple):
    """What lies around a line or a bar, as the middle half of games or a margin of error does."""

    name: str
    lows: Sequence[Number]
    highs: Sequence[Number]


class Series(NamedTuple):
    name: str
    values: Sequence[Number]
    steps: bool = False
    band: Band | None = None


def margin_band(values: Sequence[float], margins: Sequence[float], most: float = math.inf) -> Band:
    """`most` is 1 for chances."""
    pairs = list(zip(values, margins, strict=True))
    lows = [max(0, value - margin) for value, margin in pairs]
    return Band("95% margin", lows, [min(most, value + margin) for value, margin in pairs])


@dataclass(frozen=True)
class Chart:
    """In a heat map each series is a row, named by its value on the y axis.

    In a Venn diagram `xs` name the regions, in the order A, B, C, AB, AC, BC, ABC, or with two sets A, B, AB.
    """

    title: str
    kind: Literal["line", "bar", "heat", "venn"]
    x_label: str
    y_label: str
    xs: Sequence[object]
    series: Sequence[Series]
    unit: Unit = "percent"
    now: int | None = None
    """The index in `xs` to mark."""
    frame: tuple[int, int] | None = None
    """The first and last of `xs` to put a frame round, by index."""
    row_frame: tuple[int, int] | None = None
    x_notes: Sequence[object] = ()
    notes_label: str = ""
    from_zero: bool = True
    """Turn it off for a line whose peak matters more than its height."""
    simulated: Simulated | None = None
    assumptions: str = ""
    """For a download, where they are not those of the page's answer."""

    @lazy
    def table(self) -> FigureTable:
        rows: list[Sequence[Number | str]]
        if self.kind == "heat":
            columns = [Column(f"{self.y_label} ↓ · {self.x_label} →", "text")]
            columns += [Column(str(x), self.unit) for x in self.xs]
            rows = [[series.name, *series.values] for series in self.series]
        else:
            columns = [column for column, _ in self._columns()]
            rows = list(zip(*(cells for _, cells in self._columns()), strict=True))
        return FigureTable(self.title, columns, rows, self.simulated, self.assumptions)

    @property
    def band_note(self) -> str:
        names = dict.fromkeys(series.band.name for series in self.series if series.band)
        return f"{'Whiskers' if self.kind == 'bar' else 'Shaded'}: {', '.join(names)}." if names else ""

    def _columns(self) -> Iterator[tuple[Column, Sequence[Number | str]]]:
        yield Column(self.x_label, "text"), list(map(str, self.xs))
        if self.x_notes:
            yield Column(self.notes_label, "text"), list(map(str, self.x_notes))
        for series in self.series:
            yield Column(series.name, self.unit), series.values
            if band := series.band:
                name = band.name if len(self.series) == 1 else f"{series.name}, {band.name}"
                yield Column(f"{name}: from", self.unit), band.lows
                yield Column(f"{name}: to", self.unit), band.highs
