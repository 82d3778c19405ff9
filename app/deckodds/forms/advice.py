"""What the forms of the advice pages share, and the one at `/deck/land-count`."""

from collections.abc import Callable
from typing import Any, TypeVar

from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, finished
from deckodds.forms.deck import list_link
from deckodds.forms.fields import choice, form_fields, opening_data, opening_fields
from deckodds.forms.lists import list_data, list_state
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.model.game import GAMES
from deckodds.tools.deck.advice.land_count import LandAdvice, LandCountRequest, land_count
from deckodds.tools.deck.prepared import PreparedList
from deckodds.tools.deck.reading import ReadList, read_list
from deckodds.tools.deck.report import ReportRequest

T = TypeVar("T")

Waiter = Callable[[LongWork[Any]], Any]
"""Gives the result of some long work, and may show its progress meanwhile."""


def plays_cards(state: State) -> bool:
    """These pages do unless they are told not to."""
    return choice(state, "effects", "yes", "no") == "yes"


def deck_data(state: State) -> dict[str, Any]:
    return list_data(state) | opening_data(state) | {"effects": plays_cards(state)}


def opening_of(state: State, read: ReadList, budget: Budget) -> str:
    """The deck and how its games start, in words."""
    game = GAMES[read.game]
    if not (game.is_magic or state["question"]):
        return f"{read.deck.size}-card {game.title} deck"
    with form_fields(state):
        request = read_request(ReportRequest, {"decklist": state["decklist"], **opening_data(state)})
        return PreparedList(request, read, read.deck, budget).assumptions


def deck_state(request: ReportRequest, **fields: str) -> State:
    """The form that gives this request."""
    state = list_state(request)
    state.fields |= opening_fields(request) | {"effects": "" if request.effects else "no"} | fields
    return state


def deck_link(path: str, request: ReportRequest, budget: Budget, **fields: str) -> str | None:
    return list_link(path, read_list(request, budget), deck_state(request, **fields))


def on_form(state: State, start: Callable[[], LongWork[T]], **renamed: str) -> LongWork[T]:
    """The work, with its refusals addressed to the form's fields."""
    with form_fields(state, {"corrections": range(len(state.rows))}, deck="decklist", deck_size="decklist", **renamed):
        return (yield from start())


def land_count_from(state: State, budget: Budget) -> LongWork[LandAdvice]:
    def start() -> LongWork[LandAdvice]:
        return land_count(read_request(LandCountRequest, deck_data(state) | state.filled("turn")), budget)

    return on_form(state, start, turn="turn")


def land_count_reply(request: LandCountRequest, budget: Budget, wait: Waiter = finished) -> LandAdvice:
    turn = str(request.turn) if "turn" in request.model_fields_set else ""
    link = deck_link("/deck/land-count", request, budget, turn=turn, effects="")
    advice: LandAdvice = wait(land_count(request, budget))
    return advice.model_copy(update={"permalink": link})
