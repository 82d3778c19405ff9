"""The two views that serve every tool: show a page, and take its form."""

from urllib.parse import urlencode

from flask import Response, make_response, redirect, render_template, request
from werkzeug import Response as AnyResponse

from deckodds.errors import DeckoddsError
from deckodds.forms.links import BrokenLinkError, read_link
from deckodds.forms.migration import migrated
from deckodds.forms.state import State
from deckodds.forms.workspace import PARAMETER
from deckodds.web.admission import request_budget
from deckodds.web.api import json_reply
from deckodds.web.errors import status_of, wants_json
from deckodds.web.pages import visits
from deckodds.web.pages.controls import posted_state
from deckodds.web.pages.onward import handed_workspace, onward
from deckodds.web.pages.page import Page


def show(kind: type[Page]) -> Response:
    if wants_json():
        page = kind(linked_state(kind), request_budget())
        page.headline = page.solve()
        response = json_reply(page.reply().model_copy(update={"permalink": page.link}))
    else:
        response = _render(_opened(kind))
    response.headers["Vary"] = "Accept"
    return response


def linked_state(kind: type[Page]) -> State | None:
    link = read_link(request.query_string.decode("utf-8", "replace"), kind.fields())
    return link and migrated(link, kind.path, request_budget())


def _opened(kind: type[Page]) -> Page:
    workspace, budget = handed_workspace(), request_budget()
    try:
        state = linked_state(kind)
    except BrokenLinkError as error:
        page = kind(error.state, budget, workspace)
        page.error = error
        return page
    if state is None and PARAMETER in request.args:
        return visits.arrived(kind, workspace, request.args.get("do", ""), budget)
    return visits.linked(kind(state, budget, workspace), is_example="example" in request.args)


def submit(kind: type[Page]) -> AnyResponse:
    workspace, budget = handed_workspace(), request_budget()
    if "arriving" in request.form:
        # The browser posts a workspace that is too long for an address.
        return _render(visits.arrived(kind, workspace, request.args.get("do", ""), budget))
    page = kind(posted_state(kind.fields(), request.form), budget, workspace)
    visits.posted(page, request.form.getlist("action"))
    is_live = "HX-Request" in request.headers
    if page.leave_for and not page.error:
        link = f"{page.leave_for.path}?{urlencode({'do': page.leave_for.action})}"
        return _render(page, is_live, link) if is_live else redirect(onward(link), 303)
    if not is_live and page.link and _is_all_in_its_link(page):
        return redirect(
            onward(page.link) if workspace.holds_more_than(page.name) else request.script_root + page.link, 303
        )
    return _render(page, is_live)


def _is_all_in_its_link(page: Page) -> bool:
    return (
        not (page.error or page.notices or page.shows_more_than_its_link) and page.typed_state() == page.linked_state()
    )


def _render(page: Page, is_live: bool = False, leaving: str = "") -> Response:
    if page.headline:
        refused_action = page.error
        try:
            page.elaborate()
        except DeckoddsError as error:
            page.error = error
        if page.error and page.error.code == "busy":
            page.headline = None
        else:
            page.error = refused_action or page.error
    page.before_showing()
    html = render_template(
        f"{page.name}/page.html",
        page=page,
        title=f"{page.headline.big} · {page.title}" if page.headline and not page.is_example else page.title,
        is_live=is_live,
        leaving=leaving,
    )
    # A refusal in a live update is an ordinary step in typing, which browsers should not log as a failure.
    is_fine = page.headline or is_live or page.is_unfinished
    return make_response(html, status_of(page.error) if page.error and not is_fine else 200)
