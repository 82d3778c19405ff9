"""Where the parts of a chart go, in a drawing 420 wide. The files in templates/charts/ draw them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from deckodds.language.figures import short_percent
from deckodds.lazy import lazy
from deckodds.web.figures.charts import Band, Chart, Series
from deckodds.web.figures.tables import Number, scale_of, written

# Okabe and Ito's colours, which colour-blind readers can tell apart. Lines differ in their dashes as well.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "12 3", "1 4")
_HEAT = ("#f3f8f7", "#dcedeb", "#bfdfdc", "#9bcdca", "#71b6b5", "#217780", "#155d6b", "#0d4354")
_FIRST_DARK_HEAT = 5

_PLOT_HEIGHT, _VENN_HEIGHT, _LEGEND_LINE_HEIGHT = 170, 290, 18
_LETTER_WIDTH = 7
_MOST_DOTS = 25
_BARS_SHARE_OF_COLUMN = 0.8

Point = tuple[int, float]


class Drawn(NamedTuple):
    name: str
    colour: str
    dashes: str
    path: str
    dots: str
    band: str
    """An area round a line, or a whisker on each bar."""


class Cell(NamedTuple):
    x: float
    y: float
    fill: str
    ink: str
    text: str
    title: str


class _Axis(NamedTuple):
    low: float
    high: float
    gap: float


class Plot:
    left, right, row_height = 50, 410, 24

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self.step = (self.right - self.left) / max(1, len(chart.xs))
        is_heat = chart.kind == "heat"
        legend_lines = 0 if is_heat or len(chart.series) == 1 else math.ceil(len(chart.series) / 2)
        self.top = 14 + _LEGEND_LINE_HEIGHT * legend_lines
        self.bottom = self.top + (self.row_height * len(chart.series) if is_heat else _PLOT_HEIGHT)
        self.height = _VENN_HEIGHT if chart.kind == "venn" else self.bottom + (54 if chart.x_notes else 40)

    def x(self, index: float) -> int:
        return round(self.left + self.step * (index + 0.5))

    def y(self, value: float) -> float:
        low, high, _ = self._axis
        return round(self.top + _PLOT_HEIGHT * (high - value) / (high - low), 1)

    def x_ticks(self) -> list[tuple[int, object, object]]:
        xs, notes = self._chart.xs, self._chart.x_notes
        widest = max((len(str(x)) for x in xs), default=1)
        every = math.ceil((widest + 1) * _LETTER_WIDTH / (self.step + 1))
        return [(self.x(index), xs[index], notes[index] if notes else "") for index in range(0, len(xs), every)]

    def y_ticks(self) -> list[tuple[float, str]]:
        low, high, gap = self._axis
        sign = "%" if self._chart.unit == "percent" else ""
        values = [low + gap * index for index in range(round((high - low) / gap) + 1)]
        return [(self.y(value), f"{round(value, 9):g}{sign}") for value in values]

    def drawn(self) -> list[Drawn]:
        found = []
        for index, series in enumerate(self._chart.series):
            paths = self._bars(series, index) if self._chart.kind == "bar" else self._line(series)
            found.append(Drawn(series.name, _COLOURS[index % len(_COLOURS)], _DASHES[index % len(_DASHES)], *paths))
        return found

    def readouts(self) -> list[tuple[str, str]]:
        """For each x, the outline of its column and what to say on hover or focus."""
        table, found = self._chart.table, []
        for index, row in enumerate(table.cells()):
            outline = f"M{self.x(index - 0.5)} {self.top}h{self.step:.1f}v{_PLOT_HEIGHT}h-{self.step:.1f}z"
            said = (f"{column.title}: {cell}" for column, cell in zip(table.columns, row, strict=True))
            found.append((outline, " · ".join(said)))
        return found

    def heat_cells(self) -> list[Cell]:
        chart = self._chart
        most = max((float(value) for series in chart.series for value in series.values if value), default=0) or 1
        return [
            self._cell(row, column, float(value) / most)
            for row, series in enumerate(chart.series)
            for column, value in enumerate(series.values)
            if value is not None
        ]

    def _cell(self, row: int, column: int, heat: float) -> Cell:
        chart = self._chart
        value = chart.series[row].values[column] or 0
        shade = min(len(_HEAT) - 1, int(heat * len(_HEAT)))
        place = f"{chart.x_label}: {chart.xs[column]} · {chart.y_label}: {chart.series[row].name}"
        return Cell(
            x=self.x(column - 0.5),
            y=self.top + row * self.row_height,
            fill=_HEAT[shade],
            ink="#ffffff" if shade >= _FIRST_DARK_HEAT else "#10201f",
            text=short_percent(value),
            title=f"{place} · {written(value, chart.unit)}",
        )

    def _line(self, series: Series) -> tuple[str, str, str]:
        points = self._points(series.values)
        dots = "".join(f"M{x} {y}h0" for x, y in points) if len(points) <= _MOST_DOTS else ""
        if series.steps:
            path = f"M{self.left} {points[0][1]}" + "".join(f"V{y}H{x + self.step / 2:.1f}" for x, y in points)
        else:
            path = _through(points)
        band = series.band or Band("", (), ())
        return path, dots, _through(self._points(band.highs) + self._points(band.lows)[::-1])

    def _bars(self, series: Series, index: int) -> tuple[str, str, str]:
        group = self.step * _BARS_SHARE_OF_COLUMN
        width, zero = group / len(self._chart.series), self.y(0)
        shift = index * width - group / 2
        bars = "".join(f"M{x + shift:.1f} {zero}V{y}h{width - 1:.1f}V{zero}z" for x, y in self._points(series.values))
        band = series.band or Band("", (), ())
        ends = zip(self._points(band.lows), self._points(band.highs), strict=True)
        return bars, "", "".join(f"M{x + shift + width / 2:.1f} {low}V{high}" for (x, low), (_, high) in ends)

    def _points(self, values: Sequence[Number]) -> list[Point]:
        scale = scale_of(self._chart.unit)
        return [(self.x(i), self.y(float(value) * scale)) for i, value in enumerate(values) if value is not None]

    @lazy
    def _axis(self) -> _Axis:
        """About five round gaps that cover every value."""
        chart = self._chart
        runs = [series.values for series in chart.series]
        runs += [edge for series in chart.series if series.band for edge in (series.band.lows, series.band.highs)]
        values = [float(value) * scale_of(chart.unit) for run in runs for value in run if value is not None]
        if chart.from_zero or not values:
            values.append(0)
        if chart.unit == "percent" and not any(values):
            values.append(100)
        rough = max((max(values) - min(values)) / 5, 1 if chart.unit == "whole" else 1e-6)
        power = 10 ** math.floor(math.log10(rough))
        gap = next(power * size for size in (1, 2, 5, 10) if power * size >= rough * 0.999)
        first = math.floor(min(values) / gap)
        last = max(first + 1, math.ceil(max(values) / gap - 1e-9))
        return _Axis(first * gap, last * gap, gap)


def _through(points: list[Point]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in points) if points else ""
