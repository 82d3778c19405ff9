"""Charts: their figures, their table, and the geometry that templates/charts.html draws."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckodds.lazy import lazy
from deckodds.web.tables import Column, FigureTable, Number, Simulated, Unit, scale_of, written
from deckodds.wording.figures import short_percent

# In a drawing 420 wide. templates/charts.html draws to the same measures.
LEFT, RIGHT, PLOT_HEIGHT, ROW_HEIGHT = 50, 410, 170, 24

# Okabe and Ito's colours, which colour-blind readers can tell apart. Lines differ in their dashes as well.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "12 3", "1 4")
_HEAT = ("#f3f8f7", "#dcedeb", "#bfdfdc", "#9bcdca", "#71b6b5", "#217780", "#155d6b", "#0d4354")
_FIRST_DARK_HEAT = 5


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


class Drawn(NamedTuple):
    name: str
    colour: str
    dashes: str
    path: str
    dots: str


class Cell(NamedTuple):
    x: float
    y: float
    fill: str
    ink: str
    text: str
    title: str


@dataclass(frozen=True)
class Chart:
    """In a heat map each series is a row, named by its value on the y axis. In a Venn diagram `xs` are the regions."""

    title: str
    kind: Literal["line", "bar", "heat", "venn"]
    x_label: str
    y_label: str
    xs: Sequence[object]
    series: Sequence[Series]
    unit: Unit = "percent"
    now: int | None = None
    """The index in `xs` to mark."""
    band: tuple[int, int] | None = None
    """The first and last of `xs` to frame, by index."""
    row_band: tuple[int, int] | None = None
    x_notes: Sequence[object] = field(default=())
    notes_label: str = ""
    simulated: Simulated | None = None
    assumptions: str = ""
    """For a download, where they are not those of the page's answer."""

    @lazy
    def table(self) -> FigureTable:
        if self.kind == "heat":
            columns = [Column(f"{self.y_label} ↓ · {self.x_label} →", "text"), *(Column(str(x)) for x in self.xs)]
            return FigureTable(self.title, columns, [[row.name, *row.values] for row in self.series])
        columns = [Column(self.x_label, "text"), *[Column(self.notes_label, "text")] * bool(self.x_notes)]
        labels = [list(map(str, labels)) for labels in (self.xs, self.x_notes) if labels]
        rows = list(zip(*labels, *(series.values for series in self.series), strict=True))
        return FigureTable(self.title, columns + [Column(series.name, self.unit) for series in self.series], rows)

    @lazy
    def cells(self) -> list[list[str]]:
        return self.table.cells()

    @lazy
    def step(self) -> float:
        return (RIGHT - LEFT) / max(1, len(self.xs))

    @lazy
    def top(self) -> int:
        """Room for the legend, two entries a line."""
        return 14 + (18 * math.ceil(len(self.series) / 2) if self.kind != "heat" and len(self.series) > 1 else 0)

    @property
    def bottom(self) -> int:
        return self.top + (ROW_HEIGHT * len(self.series) if self.kind == "heat" else PLOT_HEIGHT)

    @property
    def height(self) -> int:
        return 290 if self.kind == "venn" else self.bottom + (54 if self.x_notes else 40)

    def x(self, index: float) -> int:
        return round(LEFT + self.step * (index + 0.5))

    def x_ticks(self) -> list[tuple[int, object, object]]:
        widest = max((len(str(x)) for x in self.xs), default=1)
        every = math.ceil((widest * 7 + 6) / self.step)
        return [(self.x(i), self.xs[i], self.x_notes[i] if self.x_notes else "") for i in range(0, len(self.xs), every)]

    @lazy
    def _plotted(self) -> list[list[float | None]]:
        scale = scale_of(self.unit)
        return [[None if value is None else float(value) * scale for value in series.values] for series in self.series]

    @lazy
    def _scale(self) -> tuple[float, float, float]:
        """The lowest and highest ticks and the gap between two. The axis always shows zero."""
        values = [0.0, *(value for series in self._plotted for value in series if value is not None)]
        rough = max((max(values) - min(values)) / 5, 1 if self.unit == "whole" else 1e-6)
        power = 10 ** math.floor(math.log10(rough))
        gap = next(power * size for size in (1, 2, 5, 10) if power * size >= rough * 0.999)
        return math.floor(min(values) / gap) * gap, max(1, math.ceil(max(values) / gap - 1e-9)) * gap, gap

    def y(self, value: float) -> float:
        low, high, _ = self._scale
        return round(self.top + PLOT_HEIGHT * (high - value) / (high - low), 1)

    def y_ticks(self) -> list[tuple[float, str]]:
        low, high, gap = self._scale
        values = [low + gap * index for index in range(round((high - low) / gap) + 1)]
        return [(self.y(value), f"{round(value, 9):g}{'%' * (self.unit == 'percent')}") for value in values]

    def drawn(self) -> list[Drawn]:
        found = []
        for index, (series, values) in enumerate(zip(self.series, self._plotted, strict=True)):
            points = [(self.x(i), self.y(value)) for i, value in enumerate(values) if value is not None]
            dots = "".join([f"M{x} {y}h0" for x, y in points]) if len(points) <= 25 else ""
            if self.kind == "bar":
                width = self.step * 0.8 / len(self.series)
                start = index * width - self.step * 0.4
                path, dots = (
                    "".join([f"M{x + start:.1f} {self.y(0)}V{y}h{width - 1:.1f}V{self.y(0)}z" for x, y in points]),
                    "",
                )
            elif series.steps:
                path = f"M{LEFT} {points[0][1]}" + "".join([f"V{y}H{x + self.step / 2:.1f}" for x, y in points])
            else:
                path = "M" + "L".join([f"{x} {y}" for x, y in points]) if points else ""
            found.append(Drawn(series.name, _COLOURS[index % len(_COLOURS)], _DASHES[index % len(_DASHES)], path, dots))
        return found

    def readouts(self) -> list[tuple[str, str]]:
        """For each x, the outline of its column and what to say on hover or focus."""
        titles = [column.title for column in self.table.columns]
        said = [" · ".join([f"{title}: {cell}" for title, cell in zip(titles, row, strict=True)]) for row in self.cells]
        outline = f" {self.top}h{self.step:.1f}v{PLOT_HEIGHT}h-{self.step:.1f}z"
        return [(f"M{self.x(index - 0.5)}{outline}", text) for index, text in enumerate(said)]

    def heat_cells(self) -> list[Cell]:
        most = max((value for series in self.series for value in series.values if value is not None), default=0) or 1
        cells = []
        for row, series in enumerate(self.series):
            for index, value in enumerate(series.values):
                if value is not None:
                    shade = min(len(_HEAT) - 1, int(float(value) / float(most) * len(_HEAT))) if float(most) else 0
                    place = f"{self.x_label}: {self.xs[index]} · {self.y_label}: {series.name}"
                    title = f"{place} · {written(value, self.unit)}"
                    ink = "#ffffff" if shade >= _FIRST_DARK_HEAT else "#10201f"
                    cells.append(
                        Cell(
                            self.x(index - 0.5),
                            self.top + row * ROW_HEIGHT,
                            _HEAT[shade],
                            ink,
                            short_percent(value),
                            title,
                        )
                    )
        return cells
