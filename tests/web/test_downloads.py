import csv
import io
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from deckodds.web.figures.charts import Chart, Series, margin_band
from deckodds.web.figures.tables import Column, FigureTable, Simulated, csv_file
from deckodds.web.pages.downloads import svg_file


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


@pytest.mark.parametrize("extension", ["csv", "svg"])
def test_a_download_says_what_it_is(client, extension):
    text = client.get(f"/files/lands/drops.{extension}?deck_size=40&lands=17&seat=draw&keep=karsten&v=1").text
    for part in ("Making every land drop", "%", "17 lands in 40 cards", "on the draw", "Karsten"):
        assert part in text


@pytest.mark.parametrize("kind", ["line", "bar"])
def test_a_simulated_chart_has_its_band_and_margin_in_both_files(app, kind):
    band = margin_band([0.2, 0.99], [0.02, 0.02], most=1)
    series = [Series("Chance", [0.2, 0.99], band=band)]
    chart = Chart("<Elves>", kind, "Turn", "Chance", [1, 2], series, simulated=Simulated(2_500, 0.02))
    assert chart.table.cells() == [["1", "20.00%", "18.00%", "22.00%"], ["2", "99.00%", "97.00%", "100%"]]
    assert "Simulated from 2,500 games" in chart.table.as_csv()
    with app.test_request_context():
        svg = ElementTree.fromstring(svg_file(chart, "On the play."))
    written = " ".join(text.text for text in svg.iterfind(".//{*}text"))
    for part in ("<Elves>", "On the play.", "Simulated from 2,500 games", "±2.00 points", "95% margin"):
        assert part in written
    (drawn,) = [path.get("d") for path in svg.iterfind(".//{*}path") if "band" in path.get("class", "")]
    assert (
        drawn == {"line": "M140 146.6L320 14.0L320 19.1L140 153.4z", "bar": "M140.0 153.4V146.6M320.0 19.1V14.0"}[kind]
    )
