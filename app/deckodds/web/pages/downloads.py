"""A page's chart, table or preview, as a file."""

import textwrap

from flask import Response, abort, render_template

from deckodds.web import preview
from deckodds.web.admission import request_budget
from deckodds.web.charts import Chart
from deckodds.web.pages.page import Page
from deckodds.web.pages.views import linked_state

_LETTERS_IN_A_TITLE_LINE, _LETTERS_IN_A_NOTE_LINE = 42, 72
_MOST_NOTE_LINES = 30


def download(kind: type[Page], key: str, extension: str) -> Response:
    page = kind(linked_state(kind), request_budget())
    if (key, extension) == ("preview", "png"):
        page.budget.spend(preview.STEPS)
        return Response(
            preview.preview_png(page.solve()), mimetype="image/png", headers={"Cache-Control": "public, max-age=86400"}
        )
    page.headline = page.solve()
    page.elaborate()
    chart = page.charts.get(key)
    if extension == "svg" and chart:
        response = Response(svg_file(chart, page.caption), mimetype="image/svg+xml")
    elif extension == "csv" and (table := chart.table if chart else page.tables.get(key)):
        response = Response(table.as_csv(page.caption), mimetype="text/csv")
    else:
        abort(404)
    response.headers["Content-Disposition"] = f'attachment; filename="deckodds-{kind.name}-{key}.{extension}"'
    return response


def svg_file(chart: Chart, page_assumptions: str) -> str:
    notes = [chart.assumptions or page_assumptions, str(chart.simulated or ""), chart.band_note]
    if chart.kind == "heat" and chart.unit == "percent":
        notes.insert(0, "The figures are percentages.")
    # SVG does not wrap text. The description has all of a note that is cut short.
    lines = [
        line for note in notes for line in textwrap.wrap(note, _LETTERS_IN_A_NOTE_LINE, max_lines=_MOST_NOTE_LINES)
    ]
    title = textwrap.wrap(chart.title, _LETTERS_IN_A_TITLE_LINE, max_lines=3)
    return render_template(
        "charts/file.svg", chart=chart, title=title, notes=lines, description=" ".join(notes).strip()
    )
