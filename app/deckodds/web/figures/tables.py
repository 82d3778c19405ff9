"""A table of figures, and its CSV, in which text is never run as a formula or turned into a date."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from deckodds.language.figures import decimal, percent, points

Number = Fraction | float | None
Unit = Literal["percent", "points", "margin", "number", "fine", "whole", "text"]
"""`points` is a difference of two chances, and `margin` is a chance's margin of error."""

_MOST_COLUMNS, _COLUMNS_A_PART = 14, 7
_PLACES = {"number": 2, "fine": 4, "whole": 0, "text": 0}
_IN_HUNDREDTHS = {"percent": "%", "points": "percentage points", "margin": "percentage points"}

# Where lists are parted by semicolons or tabs, a spreadsheet may start a new cell at one, quoted or not.
_FORMULA_STARTS = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])""")
_LIKE_A_DATE = re.compile(r"\s*\d+([-/]\d+)+\s*")
_SIGNS_THAT_MAKE_NO_DATE = str.maketrans("-/", "–⁄")
_TELLS_EXCEL_IT_IS_UTF8 = "\ufeff"


class Column(NamedTuple):
    title: str
    unit: Unit = "percent"

    @property
    def title_with_unit(self) -> str:
        return f"{self.title} ({_IN_HUNDREDTHS[self.unit]})" if self.unit in _IN_HUNDREDTHS else self.title


class Simulated(NamedTuple):
    """Marks a table or chart as simulated."""

    games: int
    margin: float
    """The widest 95% margin of its figures: a chance such as 0.005 or, with another `unit`, an amount of that."""
    unit: Unit = "percent"

    def __str__(self) -> str:
        margin = f"{decimal(self.margin, 2, 100)} points" if self.unit in _IN_HUNDREDTHS else decimal(self.margin)
        return f"Simulated from {self.games:,} games. The margin of error is ±{margin} or less, 19 times in 20."


def scale_of(unit: Unit) -> int:
    """Chances are shown as percentages."""
    return 100 if unit in _IN_HUNDREDTHS else 1


def written(value: Number | str, unit: Unit) -> str:
    if value is None:
        return "–"
    if isinstance(value, str):
        return value
    if unit == "percent":
        return percent(value)
    if unit == "points":
        return points(value)
    if unit == "margin":
        return f"±{decimal(value, 2, 100)}"
    return decimal(value, _PLACES[unit])


@dataclass(frozen=True)
class FigureTable:
    """The first cell of a row is its heading."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Number | str]]
    simulated: Simulated | None = None
    assumptions: str = ""
    """For a download, where they are not those of the page's answer."""
    now: int | None = None
    """The index of the row to mark."""

    def cells(self) -> list[list[str]]:
        return [
            [written(value, column.unit) for value, column in zip(row, self.columns, strict=True)] for row in self.rows
        ]

    def parts(self) -> "list[FigureTable]":
        """A table too wide for paper is shown as several, each with the first column."""
        if len(self.columns) <= _MOST_COLUMNS:
            return [self]
        cuts = [slice(start, start + _COLUMNS_A_PART) for start in range(1, len(self.columns), _COLUMNS_A_PART)]
        return [
            replace(
                self, columns=[self.columns[0], *self.columns[cut]], rows=[[row[0], *row[cut]] for row in self.rows]
            )
            for cut in cuts
        ]

    def as_csv(self, page_assumptions: str = "") -> str:
        """At full precision. Notes go in further columns, so that the first row is still the headings."""
        notes = {
            "Table": self.title,
            "Assumptions": self.assumptions or page_assumptions,
            "Method": str(self.simulated or ""),
        }
        notes = {heading: text for heading, text in notes.items() if text}
        lines: list[Sequence[float | str | None]] = [[*(column.title_with_unit for column in self.columns), *notes]]
        for row in self.rows:
            figures = [_plain(value, column.unit) for value, column in zip(row, self.columns, strict=True)]
            lines.append([*figures, *(notes.values() if len(lines) == 1 else [None] * len(notes))])
        return csv_file(lines)


def _plain(value: Number | str, unit: Unit) -> float | str | None:
    return value if value is None or isinstance(value, str) else float(value * scale_of(unit))


def csv_file(lines: Iterable[Sequence[float | str | None]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in line] for line in lines)
    return _TELLS_EXCEL_IT_IS_UTF8 + out.getvalue()


def _cell(value: float | str | None) -> Decimal | str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return Decimal(f"{value:.15g}")
    if _LIKE_A_DATE.fullmatch(value):
        return value.translate(_SIGNS_THAT_MAKE_NO_DATE)
    return _FORMULA_STARTS.sub("'", value)
