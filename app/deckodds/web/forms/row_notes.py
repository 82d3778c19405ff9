"""Doubts about a row that do not stop the answer: an unknown name, a land of no colour, or a need too great."""

from contextlib import suppress
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.errors import DeckoddsError
from deckodds.language.steps.roles import developing_ways
from deckodds.model.condition import Count
from deckodds.model.deck import Card, Deck, fold
from deckodds.schema.forms import game_of
from deckodds.schema.links import FormRow, State
from deckodds.schema.numbers import read_need
from deckodds.schema.steps import is_players_word
from deckodds.tools.answer import Answer
from deckodds.tools.calculator.explaining import asks_about_mana, colour_words, unmade_colours

# Players name rows freely, so only a name that is very like a real card's is taken for a slip.
_LIKENESS = 82
_FEWEST_LETTERS = 4
_MOST_ROWS_LOOKED_UP = 12
_BUDGET_SHARE = 0.2
_MOST_COMPLETIONS = 60


class RowNote(NamedTuple):
    short_in: tuple[int, ...] = ()
    """The hands that need more copies than the row can give."""
    copies: int = 0
    near_names: tuple[str, ...] = ()
    is_blank: bool = False
    """The question plays the cards, and we know nothing of this one."""
    colours: dict[str, str] | None = None
    """For a land of no known colour: those that are wanted and that no land makes, with their names."""


def row_notes(state: State, deck: Deck | None, answer: Answer | None, budget: Budget) -> dict[int, RowNote]:
    """By row. `deck` is None if the form was refused."""
    near: dict[int, tuple[str, ...]] = {}
    blanks, colours = set(), {}
    if game_of(state).is_magic:
        budget.extra(lambda: _find_near_names(state.rows, near, budget), _BUDGET_SHARE)
        if answer:
            blanks = set() if state["listed"] else _blanks(answer)
            colours = {pip[0]: colour_words(pip[0]) for pip in unmade_colours(answer.question, answer.prepared)}
            colours.pop("S", None)
    plain_lands = {fold(card.name) for card in deck.cards if _is_plain_land(card)} if deck else set()
    notes: dict[int, RowNote] = {}
    needs_count = not (state["question"] or any(line.tutor for line in state.rows))
    for index, line in enumerate(state.rows):
        name = fold(line.card) if line.have.strip() else ""
        copies = _copies(line, deck) if deck and any(line.needs) and needs_count else None
        short_in = () if copies is None else _hands_needing_more(line, copies)
        is_blank = name in blanks and len(notes) < _MOST_ROWS_LOOKED_UP
        names = (_cards_beginning(line.card) if is_blank else ()) or near.get(index, ())
        wanted = colours if name in plain_lands else None
        if short_in or names or is_blank or wanted:
            notes[index] = RowNote(short_in, copies or 0, names, is_blank, wanted)
    return notes


def _is_plain_land(card: Card) -> bool:
    return card.is_land and card.produces is None and card.does is None and not card.is_real


def _blanks(answer: Answer) -> set[str]:
    """A row that the question only counts needs no text."""
    if not asks_about_mana(answer.question):
        return set()
    counted = 0
    for leaf in answer.question.leaves():
        counted |= leaf.cards.rows if isinstance(leaf, Count) and leaf.zone == "drawn" else 0
    return {
        fold(card.name)
        for row, card in enumerate(answer.prepared.deck.cards[:-1])
        if not (counted >> row & 1 or card.is_real or card.is_land or card.cost or card.produces)
        if card.does is None and fold(card.name) not in answer.prepared.stand_ins
    }


def _cards_beginning(name: str) -> tuple[str, ...]:
    """For "Llanowar". The question is about mana, so cheap cards that help with it come first."""
    index = load_index()
    if is_players_word(name):
        return ()
    cards = [card for found in index.complete(name, _MOST_COMPLETIONS) if (card := index.find(found))]
    cards = [card for card in cards if fold(card.name).startswith(f"{fold(name)} ") and developing_ways(card.does)]
    return tuple(card.name for card in sorted(cards, key=lambda card: card.cost.mana_value if card.cost else 9)[:2])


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
