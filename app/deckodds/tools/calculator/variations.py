"""A question asked again with one thing changed: how far it looks, or the copies of a card."""

from dataclasses import replace

from deckodds.engine.counting.counter import Counting
from deckodds.errors import DeckoddsError
from deckodds.model.card_set import Rows, members
from deckodds.model.condition import Cast, Count, Deadline, Question, Requirement, leaves
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.keeping import KeepWhen
from deckodds.requests.deadlines import check_reach, deadline_of


def is_untimed(leaf: Requirement) -> bool:
    return leaf.turn is None if isinstance(leaf, Cast) else leaf.deadline is None and leaf.zone != "prizes"


def horizon(question: Question, deal: Deal) -> int | None:
    """The cards seen that a chart varies: those of the untimed parts, or else of the last deadline."""
    found = question.leaves()
    moving = [leaf for leaf in found if is_untimed(leaf)] or [leaf for leaf in found if _shifted(leaf, 1) != leaf]
    return max((deal.seen_at(deadline_of(leaf, deal)) for leaf in moving), default=None)


def looking_to(question: Question, deck: Deck, deal: Deal, seen: int) -> tuple[Question, Deal] | None:
    """With the horizon moved. Where every part has a deadline, they all move together. None if that cannot be."""
    untimed = [leaf for leaf in question.leaves() if is_untimed(leaf)]
    if any(isinstance(leaf, Cast) for leaf in untimed):
        if deal.turn_of(seen) is None:
            return None
        deal = replace(deal, draw=None, turn=deal.turn_of(seen))
    elif untimed:
        deal = replace(deal, draw=seen, turn=None)
    else:
        shift = seen - (horizon(question, deal) or 0)
        question = question.rewritten(lambda leaf: _shifted(leaf, shift))
        if any(
            (leaf.turn or 0) < 1 if isinstance(leaf, Cast) else deal.seen_at(leaf.deadline) < 0
            for leaf in question.leaves()
        ):
            return None
    return (question, deal) if can_reach(question, deck, deal) else None


def _shifted(leaf: Requirement, shift: int) -> Requirement:
    if isinstance(leaf, Cast):
        return replace(leaf, turn=leaf.turn and leaf.turn + shift)
    if leaf.deadline is None or leaf.deadline.unit == "hand" or leaf.zone == "prizes":
        return leaf
    return replace(leaf, deadline=Deadline(leaf.deadline.unit, leaf.deadline.number + shift))


def can_reach(question: Question, deck: Deck, deal: Deal) -> bool:
    try:
        check_reach(question, deck, deal)
    except DeckoddsError:
        return False
    return not deal.hand_is_chosen or deck.size >= deal.hand_size + deal.game.prizes


def asked_rows(question: Question, deck: Deck) -> Rows:
    rows = 0
    for leaf in question.leaves():
        if isinstance(leaf, Count):
            rows |= leaf.cards.rows
        else:
            rows |= deck.of_type("Land") | (leaf.card.rows if leaf.card else 0)
    return rows


def with_spares_pooled(calculation: Counting, but: Rows = 0) -> Deck:
    """Rows that count just as `other` does are moved into it, so that a full decklist has cards to swap."""
    deck = calculation.deck
    other = 1 << len(deck.cards) - 1
    spares = next(rows for rows in calculation.classes if rows & other) & ~other & ~but
    if not spares:
        return deck
    cards = list(deck.cards)
    for row in members(spares):
        cards[row] = replace(cards[row], have=cards[row].out_of_library)
    cards[-1] = replace(cards[-1], have=deck.size - sum(card.have for card in cards[:-1]))
    return Deck(tuple(cards), deck.commanders)


def class_name(rows: Rows, calculation: Counting) -> str:
    """What to call a group of rows that the question treats alike."""
    deck, mulligan = calculation.deck, calculation.deal.mulligan
    if rows >> len(deck.cards) - 1:
        return deck.cards[-1].name
    cards = deck.cards_in(rows)
    if len(cards) == 1:
        return cards[0].name
    named = calculation.question.leaves()
    if mulligan and isinstance(mulligan.keep, KeepWhen):
        named += leaves(mulligan.keep.condition)
    sets = [leaf.cards for leaf in named if isinstance(leaf, Count) and leaf.cards.rows & rows]
    for cards_named in sets:
        if cards_named.rows == rows:
            return cards_named.label
    if rows == deck.of_type("Land"):
        return "Land"
    names = [card.name for card in sorted(cards, key=lambda card: -card.have)]
    return " / ".join(names) if len(names) == 2 else f"{names[0]} or {len(names) - 1} like it"
