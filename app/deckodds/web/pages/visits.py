"""The three ways to come to a page: by its permalink, from another page, or by posting its form.

Each gives the page solved or refused, with its workspace brought up to date.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms.links import as_pairs
from deckodds.forms.state import State
from deckodds.forms.topics import FIELD_TOPICS, GAME
from deckodds.forms.workspace import Workspace
from deckodds.web.pages.page import Page

_MOST_ACTIONS = 30


def linked(page: Page, is_example: bool = False) -> Page:
    page.is_example = page.is_example or is_example
    _solve(page)
    page.follow_defaults()
    note = page.workspace.note_example if page.is_example else page.workspace.note_edits
    note(page.name, page.typed_state(), page.topics())
    return page


def posted(page: Page, actions: Sequence[str]) -> Page:
    _act(page, ["", *filter(None, actions[:_MOST_ACTIONS])])
    _solve(page)
    page.workspace.note_edits(page.name, page.typed_state(), page.topics())
    return page


def arrived(kind: type[Page], workspace: Workspace, action: str, budget: Budget) -> Page:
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
