import csv
import io
from fractions import Fraction

import pytest

from deckodds.web.spreadsheet import csv_file
from deckodds.web.tables import Column, FigureTable, Simulated


def read(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Fire // Ice", '"Fire // Ice"'),
        ("=1+1", '''"'=1+1"'''),
        (" @A1", '''"' @A1"'''),
        ("a;=1+1", '''"a;'=1+1"'''),
        ('a;"+1', '''"a;'""+1"'''),
        ("3-15-12", '"3–15–12"'),
        ("1/2", '"1⁄2"'),
        ("1-drop", '"1-drop"'),
    ],
)
def test_text_stays_text_in_a_spreadsheet(text, cell):
    assert csv_file([[-1.5, text]]) == f"\ufeff-1.5,{cell}\r\n"


def test_a_table_carries_its_title_units_assumptions_and_margin():
    columns = [Column("Turn", "whole"), Column("Chance"), Column("Margin", "margin")]
    table = FigureTable("Elves", columns, [[1, Fraction(1, 8), 0.004], [2, None, None]], Simulated(40_000, 0.004))
    method = "Simulated from 40,000 games. The margin of error is ±0.40 points or less, 19 times in 20."
    assert table.cells() == [["1", "12.50%", "±0.40"], ["2", "–", "–"]]
    assert read(table.as_csv("on the play")) == [
        ["Turn", "Chance (%)", "Margin (percentage points)", "Table", "Assumptions", "Method"],
        ["1", "12.5", "0.4", "Elves", "on the play", method],
        ["2", "", "", "", "", ""],
    ]
