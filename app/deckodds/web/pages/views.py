"""The views that serve every tool's page.

There are three ways to come to one: by its permalink, from another page, or by posting its form. Each gives the page
solved or refused, with its workspace brought up to date.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy

from flask import Response, g, make_response, redirect, render_template, request, stream_template, stream_with_context
from markupsafe import Markup
from werkzeug import Response as AnyResponse

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.schema.links import BrokenLinkError, State, as_pairs, read_link
from deckodds.web.api import json_reply
from deckodds.web.errors import status_of, wants_json
from deckodds.web.forms.controls import posted_state
from deckodds.web.forms.migration import migrated
from deckodds.web.forms.topics import FIELD_TOPICS, GAME
from deckodds.web.forms.workspace import PARAMETER, Workspace
from deckodds.web.hosting.admission import request_budget
from deckodds.web.pages.long_work import (
    doing_the_work,
    drop_work,
    first_progress,
    is_keystroke,
    is_live,
    work_in_passes,
)
from deckodds.web.pages.page import Page

_MOST_ACTIONS = 30

_ROOM_FOR_THE_REST = 400


def show(kind: type[Page]) -> AnyResponse:
    if wants_json():
        page = kind(linked_state(kind), request_budget())
        page.headline = page.solve()
        response = json_reply(page.reply().model_copy(update={"permalink": page.link}))
    else:
        work_in_passes()
        response = _respond(_opened(kind), lambda: _opened(kind))
    response.headers["Vary"] = "Accept"
    return response


def linked_state(kind: type[Page]) -> State | None:
    link = read_link(request.query_string.decode("utf-8", "replace"), kind.fields())
    return link and migrated(link, kind.path, request_budget())


def _opened(kind: type[Page]) -> Page:
    workspace, budget = take_workspace(), request_budget()
    try:
        state = linked_state(kind)
    except BrokenLinkError as error:
        page = kind(error.state, budget, workspace)
        page.error = error
        return page
    if state is None and PARAMETER in request.args:
        return _arrived(kind, workspace, request.args.get("do", ""), budget)
    return _linked(kind(state, budget, workspace), is_example="example" in request.args)


def submit(kind: type[Page]) -> AnyResponse:
    work_in_passes()
    page = _submitted(kind)
    if "arriving" in request.form or is_live():
        return _respond(page, lambda: _submitted(kind))
    if page.leave_for and not page.error:
        return redirect(onward(page.leave_for), 303)
    if page.link and _is_all_in_its_link(page):
        link = onward(page.link) if page.workspace.holds_more_than(page.name) else request.script_root + page.link
        return redirect(link, 303)
    return _respond(page, lambda: _submitted(kind))


def _submitted(kind: type[Page]) -> Page:
    workspace, budget = take_workspace(), request_budget()
    if "arriving" in request.form:
        # The browser posts a workspace that is too long for an address.
        return _arrived(kind, workspace, request.args.get("do", ""), budget)
    return _posted(kind(posted_state(kind.fields(), request.form), budget, workspace), request.form.getlist("action"))


def _is_all_in_its_link(page: Page) -> bool:
    return (
        not (page.error or page.notices or page.shows_more_than_its_link) and page.typed_state() == page.linked_state()
    )


def _respond(page: Page, again: Callable[[], Page]) -> Response:
    """The page at once, or else a stream of progress reports that ends in its form. `again` makes the next pass."""
    _elaborate(page)
    if first_progress() and not is_keystroke():
        try:
            # Once the stream has begun, it is too late for a status that says "busy".
            page.budget.queue_up()
        except DeckoddsError as error:
            page.headline, page.error = None, error
            drop_work()
        else:
            parts = _arriving(page, again)
            whole = parts if is_live() else stream_template(page.template, page=page, title=page.title, arriving=parts)
            return Response(stream_with_context(whole))
    # A refusal in a live update is an ordinary step in typing, which browsers should not log as a failure.
    is_fine = page.headline or is_live() or page.is_unfinished
    return make_response(_render(page, is_live()), status_of(page.error) if page.error and not is_fine else 200)


def _arriving(page: Page, again: Callable[[], Page]) -> Iterator[Markup]:
    while first_progress():
        for progress in doing_the_work():
            yield Markup(render_template("parts/arriving.html", page=page, progress=progress))
        page = again()
        _elaborate(page)
    yield Markup(_render(page, is_form_only=True))


def _elaborate(page: Page) -> None:
    if page.headline:
        refused_action = page.error
        try:
            page.elaborate()
        except DeckoddsError as error:
            page.error = error
        if page.is_busy:
            page.headline = None
        else:
            page.error = refused_action or page.error
    page.before_showing()


def _render(page: Page, is_form_only: bool) -> str:
    title = f"{page.headline.big} · {page.title}" if page.headline and not page.is_example else page.title
    return render_template(page.template, page=page, title=title, is_form_only=is_form_only)


def _linked(page: Page, is_example: bool = False) -> Page:
    page.is_example = page.is_example or is_example
    _solve(page)
    page.follow_defaults()
    note = page.workspace.note_example if page.is_example else page.workspace.note_edits
    note(page.name, page.typed_state(), page.topics())
    return page


def _posted(page: Page, actions: Sequence[str]) -> Page:
    _act(page, ["", *filter(None, actions[:_MOST_ACTIONS])])
    _solve(page)
    page.workspace.note_edits(page.name, page.typed_state(), page.topics())
    return page


def _arrived(kind: type[Page], workspace: Workspace, action: str, budget: Budget) -> Page:
    """The page as the user left it, with what has changed elsewhere. A change that it would refuse is passed over."""
    news, passed_over = workspace.news_for(kind.name), []
    while True:
        page = _with_news(kind, workspace, news, budget)
        _act(page, [action] if action else [])
        _solve(page)
        # A list's page knows its game only once it has read the list.
        game = page.topics().get(GAME)
        if any(workspace.is_of_another_game(topic, game) for topic in news):
            news = {topic: value for topic, value in news.items() if not workspace.is_of_another_game(topic, game)}
            continue
        at_fault = page.error.field if page.error else None
        topic = next((topic for topic in news if at_fault in FIELD_TOPICS.get(topic, ())), None)
        if topic is None:
            break
        del news[topic]
        passed_over.append(f"The {topic} that you set on another page cannot be used here. {page.error}")
    if page.headline:
        page.notices += passed_over
    page.follow_defaults()
    workspace.note_arrival(page.name, page.typed_state(), page.topics())
    return page


def _with_news(kind: type[Page], workspace: Workspace, news: Mapping[str, State], budget: Budget) -> Page:
    page = kind(workspace.typed_on(kind.name), budget, workspace)
    # A workspace from another release may hold fields that this one does not know.
    page.state.fields = {name: text for name, text in page.state.fields.items() if name in kind.fields()}
    for topic, value in news.items():
        try:
            page.take_up(topic, deepcopy(value))
        except DeckoddsError as error:
            page.notices.append(f"The {topic} from another page could not be used here. {error}")
    example = kind(None, budget).typed_state()
    page.is_example = sorted(as_pairs(page.typed_state())) == sorted(as_pairs(example))
    return page


def _act(page: Page, actions: Sequence[str]) -> None:
    for action in actions:
        try:
            page.act(action)
        except DeckoddsError as error:
            page.error = error


def _solve(page: Page) -> None:
    """A refused action leaves the form as it was, which may still have an answer."""
    try:
        page.headline = page.solve()
    except DeckoddsError as error:
        page.error = page.error or error


def take_workspace() -> Workspace:
    """The workspace as it came with this request. Links are made from it, with whatever the page then adds."""
    g.workspace = workspace = Workspace.from_tokens(request.values.get(PARAMETER, ""))
    g.pop("workspace_token", None)
    return workspace


def onward(link: str) -> str:
    """A page's path or permalink as an address that carries the workspace, or as much of it as an address can."""
    if "workspace_token" not in g:
        # An error page may be about a body that cannot be read, so it looks at the address alone.
        workspace = g.get("workspace") or Workspace.from_tokens(request.args.get(PARAMETER, ""))
        g.workspace_token = workspace.short_token(limits.LINK_LENGTH - _ROOM_FOR_THE_REST)
    if not g.workspace_token or len(link) + len(g.workspace_token) > limits.LINK_LENGTH:
        return request.script_root + link
    address, _, fragment = link.partition("#")
    path, _, query = address.partition("?")
    # The workspace goes first, since a permalink must end in its version.
    address = f"{request.script_root}{path}?{PARAMETER}={g.workspace_token}"
    return address + (f"&{query}" if query else "") + (f"#{fragment}" if fragment else "")
