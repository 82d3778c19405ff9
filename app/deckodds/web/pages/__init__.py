"""The routes of the pages. Every tool is served by the same three views."""

import json

from flask import Flask, Response, abort, make_response, redirect, render_template, request
from werkzeug import Response as AnyResponse

from deckodds.errors import DeckoddsError
from deckodds.forms.examples import form_examples, gallery, language_examples, lesson
from deckodds.forms.links import BrokenLinkError, read_link
from deckodds.web import preview
from deckodds.web.admission import request_budget
from deckodds.web.api import json_reply
from deckodds.web.errors import status_of, wants_json
from deckodds.web.forms import posted_state
from deckodds.web.pages.calculator import CalculatorPage
from deckodds.web.pages.deck import DeckPage
from deckodds.web.pages.lands import LandsPage
from deckodds.web.pages.opening_hand import OpeningHandPage
from deckodds.web.pages.page import Page
from deckodds.web.pages.sligh import SlighPage
from deckodds.web.pages.sources import SourcesPage
from deckodds.web.pages.union import UnionPage

PAGES: tuple[type[Page], ...] = (
    CalculatorPage,
    UnionPage,
    SlighPage,
    LandsPage,
    OpeningHandPage,
    DeckPage,
    SourcesPage,
)


def install(app: Flask) -> None:
    for kind in PAGES:
        app.add_url_rule(kind.path, kind.name, _show, defaults={"kind": kind})
        app.add_url_rule(kind.path, f"{kind.name}-post", _submit, defaults={"kind": kind}, methods=["POST"])
        app.add_url_rule(
            f"/files/{kind.name}/<key>.<any(csv,svg,png):extension>",
            f"{kind.name}-file",
            _download,
            defaults={"kind": kind},
        )

    @app.route("/examples")
    def examples() -> str:
        return render_template(
            "examples.html", title="Examples", root=request.script_root, gallery=gallery(), lesson=lesson()
        )

    @app.route("/help")
    def help_page() -> str:
        return render_template(
            "help.html",
            title="Help",
            root=request.script_root,
            examples=language_examples(),
            form_examples=form_examples(),
        )


def _linked(kind: type[Page]) -> Page:
    return kind(read_link(request.query_string.decode("utf-8", "replace"), kind.fields()), request_budget())


def _show(kind: type[Page]) -> Response:
    if wants_json():
        page = _linked(kind)
        page.headline = page.solve()
        response = json_reply(page.reply().model_copy(update={"permalink": page.link}))
    else:
        try:
            page = _linked(kind)
            page.headline = page.solve()
        except BrokenLinkError as error:
            page = kind(error.state, request_budget())
            page.error = error
        except DeckoddsError as error:
            page.error = error
        response = _render(page)
    response.headers["Vary"] = "Accept"
    return response


def _submit(kind: type[Page]) -> AnyResponse:
    page = kind(posted_state(kind.form_class, request.form), request_budget())
    is_live = "HX-Request" in request.headers
    try:
        page.act(request.form.get("action", ""))
        page.headline = page.solve()
    except DeckoddsError as error:
        page.error = error
    if page.leave_for:
        address = request.script_root + page.leave_for
        return Response(headers={"HX-Redirect": address}) if is_live else redirect(address, 303)
    if page.headline and page.link and not is_live and not page.notices:
        return redirect(request.script_root + page.link, 303)
    return _render(page, is_live)


def _render(page: Page, is_live: bool = False) -> Response:
    if page.headline:
        try:
            page.elaborate()
        except DeckoddsError as error:
            page.error = error
    carried = page.carried() if page.headline and not page.is_example else {}
    html = render_template(
        f"{page.name}.html",
        page=page,
        field=page.field,
        title=f"{page.headline.big} · {page.title}" if page.headline and not page.is_example else page.title,
        root=request.script_root,
        is_live=is_live,
        carried=json.dumps(carried),
    )
    # A refusal in a live update is an ordinary step in typing, which browsers should not log as a failure.
    return make_response(html, status_of(page.error) if page.error and not page.headline and not is_live else 200)


def _download(kind: type[Page], key: str, extension: str) -> Response:
    page = _linked(kind)
    if (key, extension) == ("preview", "png"):
        page.budget.spend(preview.STEPS)
        return Response(
            preview.preview_png(page.solve()), mimetype="image/png", headers={"Cache-Control": "public, max-age=86400"}
        )
    page.headline = page.solve()
    page.elaborate()
    chart = page.charts.get(key)
    if extension == "svg" and chart:
        response = Response(render_template("chart.svg", chart=chart), mimetype="image/svg+xml")
    elif extension == "csv" and (table := chart.table if chart else page.tables.get(key)):
        response = Response(table.as_csv(), mimetype="text/csv")
    else:
        abort(404)
    response.headers["Content-Disposition"] = f'attachment; filename="deckodds-{kind.name}-{key}.{extension}"'
    return response
