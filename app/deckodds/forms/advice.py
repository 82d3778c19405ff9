"""What the forms of the advice pages share, and the one at `/deck/land-count`."""

from collections.abc import Callable
from typing import Any, TypeVar

from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, finished
from deckodds.forms.deck import deck_data, deck_state, list_link
from deckodds.forms.fields import form_fields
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


def prepared_from(state: State, read: ReadList, budget: Budget) -> PreparedList:
    with form_fields(state):
        return PreparedList(
            read_request(ReportRequest, deck_data(state)).with_mulligan_for(read), read, read.deck, budget
        )


def opening_of(state: State, read: ReadList, budget: Budget) -> str:
    """The deck and how its games start, in words."""
    game = GAMES[read.game]
    if not (game.is_magic or state["question"]):
        return f"{read.deck.size}-card {game.title} deck"
    with form_fields(state):
        return prepared_from(state, read, budget).assumptions


def deck_link(path: str, request: ReportRequest, budget: Budget, **fields: str) -> str | None:
    read = read_list(request, budget)
    return list_link(path, read, deck_state(request.with_mulligan_for(read), **fields))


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
    link = deck_link("/deck/land-count", request, budget, turn=turn, effects="yes")
    advice: LandAdvice = wait(land_count(request, budget))
    return advice.model_copy(update={"permalink": link})
