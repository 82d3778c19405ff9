"""A page's chart, table or preview, as a file."""

from flask import Response, abort, render_template

from deckodds.web import preview
from deckodds.web.admission import request_budget
from deckodds.web.pages.page import Page
from deckodds.web.pages.views import linked_state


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
        response = Response(render_template("charts/file.svg", chart=chart), mimetype="image/svg+xml")
    elif extension == "csv" and (table := chart.table if chart else page.tables.get(key)):
        response = Response(table.as_csv(), mimetype="text/csv")
    else:
        abort(404)
    response.headers["Content-Disposition"] = f'attachment; filename="deckodds-{kind.name}-{key}.{extension}"'
    return response
