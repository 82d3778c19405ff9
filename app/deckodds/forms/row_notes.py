"""Doubts about a row that do not stop the answer: a name that may be misspelt, or a need that it cannot meet."""

from contextlib import suppress
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.errors import DeckoddsError
from deckodds.forms.fields import game_of
from deckodds.forms.state import FormRow, State
from deckodds.model.deck import Deck
from deckodds.model.names import fold
from deckodds.requests.not_counted import is_players_word
from deckodds.requests.ranges import read_need

# Players name rows freely, so only a name that is very like a real card's is taken for a slip.
_LIKENESS = 82
_FEWEST_LETTERS = 5
_MOST_ROWS_LOOKED_UP = 12
_BUDGET_SHARE = 0.2


class RowNote(NamedTuple):
    short_in: tuple[int, ...] = ()
    """The hands that need more copies than the row can give."""
    copies: int = 0
    near_names: tuple[str, ...] = ()


def row_notes(state: State, deck: Deck | None, budget: Budget) -> dict[int, RowNote]:
    """By row. `deck` is None if the form was refused."""
    near: dict[int, tuple[str, ...]] = {}
    if game_of(state).is_magic:
        budget.extra(lambda: _find_near_names(state.rows, near, budget), _BUDGET_SHARE)
    notes = {}
    needs_count = not (state["question"] or any(line.tutor for line in state.rows))
    for index, line in enumerate(state.rows):
        copies = _copies(line, deck) if deck and any(line.needs) and needs_count else None
        short_in = () if copies is None else _hands_needing_more(line, copies)
        if short_in or near.get(index):
            notes[index] = RowNote(short_in, copies or 0, near.get(index, ()))
    return notes


def _find_near_names(rows: list[FormRow], near: dict[int, tuple[str, ...]], budget: Budget) -> None:
    for index, line in enumerate(rows):
        if len(near) < _MOST_ROWS_LOOKED_UP and _may_be_misspelt(line):
            near[index] = tuple(load_index().suggest(line.card, budget, _LIKENESS)[:2])


def _may_be_misspelt(line: FormRow) -> bool:
    name = fold(line.card)
    if not line.have.strip() or len(name) < _FEWEST_LETTERS or line.filled("cost", "produces", "does"):
        return False
    if is_players_word(name):
        return False
    index = load_index()
    return not index.find(line.card) and bool(index.find_loosely(line.card) or not index.has_word(line.card))


def _copies(line: FormRow, deck: Deck) -> int | None:
    """The cards of the row's name or type. None for a choice of cards."""
    name = fold(line.card).removesuffix("s")
    matching = [
        card.have for card in deck.cards if name in (fold(word).removesuffix("s") for word in (card.name, *card.types))
    ]
    return sum(matching) if matching else None


def _hands_needing_more(line: FormRow, copies: int) -> tuple[int, ...]:
    hands = []
    for hand, need in enumerate(line.needs):
        with suppress(DeckoddsError):
            if read_need(need, "need")[0] > copies:
                hands.append(hand)
    return tuple(hands)
