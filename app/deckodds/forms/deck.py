"""The form at `/deck`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from deckodds.budget import Budget
from deckodds.cards.decklists.written import write_decklist
from deckodds.engine.progress import LongWork, finished
from deckodds.forms.fields import form_fields, opening_data, opening_fields, yes_or_no
from deckodds.forms.goals import goal_text
from deckodds.forms.links import permalink
from deckodds.forms.lists import list_data, list_state
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.requests.schema import Copies, Request
from deckodds.tools.deck.prepared import DeckToolRequest
from deckodds.tools.deck.reading import ReadList
from deckodds.tools.deck.report import Report, ReportReply, ReportRequest, report

T = TypeVar("T")

Waiter = Callable[[LongWork[Any]], Any]
"""Gives the result of some long work, and may show its progress meanwhile."""

FOR_THE_GOAL = "goal"
"""A value of the field `keep`: a plan keeps for its goal, and other figures by Karsten's rule."""

_SHORT_LINK = 2_000


class _HandOptions(Request):
    taken: Copies = 0


def deck_data(state: State) -> dict[str, Any]:
    """A goal is kept on the form while the cards are not played, and is not used."""
    opening = State(state.fields | {"keep": ""}) if state["keep"] == FOR_THE_GOAL else state
    goal = goal_text(state) if state["effects"] != "no" else ""
    return list_data(state) | opening_data(opening) | state.filled("effects") | {"goal": goal or None}


def deck_state(request: DeckToolRequest, **fields: str) -> State:
    """The form that gives this request, whose mulligan rule is stated."""
    state = list_state(request)
    state.fields |= (
        opening_fields(request) | {"effects": yes_or_no(request.effects), "aim": request.goal or ""} | fields
    )
    if request.keeps_for_the_goal and state["effects"] != "no" and state["keep"] == "karsten":
        state.fields["keep"] = FOR_THE_GOAL
    return state


def on_form(state: State, start: Callable[[], LongWork[T]], **renamed: str) -> LongWork[T]:
    """The work, with its refusals addressed to the form's fields."""
    with _list_fields(state, **renamed):
        return (yield from start())


def _list_fields(state: State, **renamed: str) -> AbstractContextManager[None]:
    renamed |= {"deck": "decklist", "deck_size": "decklist", "goal": "aim"}
    return form_fields(state, {"corrections": range(len(state.rows))}, **renamed)


def report_from(state: State, budget: Budget) -> Report:
    with _list_fields(state):
        return report(read_request(ReportRequest, deck_data(state) | state.filled("deal")), budget)


def is_another_list(before: str, now: str) -> bool:
    """Rather than the same one edited: fewer than half its lines were there before, in any number."""
    old, new = ({line.strip("0123456789x \t") for line in text.splitlines()} - {""} for text in (before, now))
    return 2 * len(old & new) < len(new)


def mulligans_taken(state: State) -> int:
    return read_request(_HandOptions, state.filled("taken")).taken


def report_reply(request: ReportRequest, budget: Budget, wait: Waiter = finished) -> ReportReply:
    found = report(request, budget)
    state = deck_state(found.request, deal=str(request.deal or ""), taken=str(request.taken or ""))
    state.hand = list(request.hand)
    reply: ReportReply = wait(found.reply(list_link("/deck", found.read, state)))
    return reply


def list_link(path: str, read: ReadList, state: State) -> str | None:
    """It holds the list as pasted, or a tidied copy where set codes and the like would make it long."""
    link = permalink(path, state)
    if link and len(link) <= _SHORT_LINK:
        return link
    return permalink(path, State(state.fields | {"decklist": write_decklist(read.decklist)}, state.rows, state.hand))
