"""A table of figures, for a page and for CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from deckodds.wording.figures import decimal, percent, points

Number = Fraction | float | None
Unit = Literal["percent", "points", "number", "fine", "whole", "text"]


class Column(NamedTuple):
    title: str
    unit: Unit = "percent"


def written(value: Number | str, unit: Unit) -> str:
    if value is None or isinstance(value, str):
        return "–" if value is None else value
    if unit == "percent":
        return percent(value)
    return points(value) if unit == "points" else decimal(value, {"number": 2, "fine": 4}.get(unit, 0))


@dataclass(frozen=True)
class FigureTable:
    """The first cell of a row is its heading."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Number | str]]

    def cells(self) -> list[list[str]]:
        return [
            [written(value, column.unit) for value, column in zip(row, self.columns, strict=True)] for row in self.rows
        ]

    def as_csv(self) -> str:
        """Chances are percentages, at full precision."""
        out = io.StringIO()
        writer = csv.writer(out)
        suffixes = {"percent": " (%)", "points": " (percentage points)"}
        writer.writerow(_inert(column.title + suffixes.get(column.unit, "")) for column in self.columns)
        for row in self.rows:
            writer.writerow(_csv_cell(value, column.unit) for value, column in zip(row, self.columns, strict=True))
        # The byte order mark tells Excel that this is UTF-8.
        return "\ufeff" + out.getvalue()


def _csv_cell(value: Number | str, unit: Unit) -> str:
    if value is None or isinstance(value, str):
        return _inert(value or "")
    return f"{float(value * 100 if unit in ('percent', 'points') else value):.15g}"


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
