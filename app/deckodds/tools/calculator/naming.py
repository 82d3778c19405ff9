"""Which rows a question is about, and what to call those that it treats alike."""

from deckodds.engine.calculation import Calculation
from deckodds.language.questions.board import bears_on, is_on_board, is_score
from deckodds.model.condition import CardSet, Cast, Count, Question, Rows, leaves, members
from deckodds.model.deck import Deck
from deckodds.model.start import KeepWhen


def counted_rows(count: Count, deck: Deck) -> Rows:
    """Of `Deck.every_row`, with each face as its card."""
    rows, every_row = 0, deck.every_row
    for row in members(count.cards.rows):
        card_row = every_row[row].face_of
        rows |= 1 << (row if card_row is None else card_row)
    return rows


def asked_rows(question: Question, deck: Deck) -> Rows:
    """Of the library."""
    rows = sum(1 << row for row, card in enumerate(deck.cards) if card.ways and bears_on(card, question))
    for leaf in question.leaves():
        if isinstance(leaf, Cast):
            rows |= deck.of_type("Land") | (leaf.card.rows if leaf.card else 0)
        elif is_on_board(leaf):
            rows |= deck.of_type("Land") | (deck.of_type("Creature") if is_score(leaf) else counted_rows(leaf, deck))
        else:
            rows |= leaf.cards.rows
    return rows & (1 << len(deck.cards)) - 1


def idle_rows(calculation: Calculation) -> Rows:
    """The spells with no steps that matter, which neither the question nor the keep rule names."""
    deck = calculation.deck
    rows = (1 << len(deck.cards)) - 1 & ~asked_rows(calculation.question, deck) & ~deck.of_type("Land")
    for cards in _named_sets(calculation):
        rows &= ~cards.rows
    return rows


def _named_sets(calculation: Calculation) -> list[CardSet]:
    named, mulligan = calculation.question.leaves(), calculation.deal.mulligan
    if mulligan and isinstance(mulligan.keep, KeepWhen):
        named += leaves(mulligan.keep.condition)
    return [leaf.cards for leaf in named if isinstance(leaf, Count)]


def class_name(rows: Rows, calculation: Calculation) -> str:
    """What to call a group of rows that the question treats alike."""
    deck = calculation.deck
    if rows >> len(deck.cards) - 1:
        return deck.cards[-1].name
    cards = deck.cards_in(rows)
    if len(cards) == 1:
        return cards[0].name
    for cards_named in _named_sets(calculation):
        if cards_named.rows == rows:
            return cards_named.label
    if rows == deck.of_type("Land"):
        return "Land"
    names = [card.name for card in sorted(cards, key=lambda card: -card.have)]
    return " / ".join(names) if len(names) == 2 else f"{names[0]} or {len(names) - 1} like it"
