"""Fill in a deck's rows from the card index."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from deckodds.cards.index import load_index
from deckodds.cards.record import CardFacts
from deckodds.model.card import Borrowing, Card, Lender
from deckodds.model.names import fold


def with_facts(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The same rows, with the index's facts for those named as real cards. What a row states is added, or wins."""
    index = load_index()
    return tuple(_filled(card, facts) if (facts := index.find(card.name)) else card for card in cards)


def _filled(card: Card, facts: CardFacts) -> Card:
    types = facts.types
    if card.types:
        printed = set(map(fold, types))
        types += tuple(kind for kind in card.types if fold(kind) not in printed)
    return replace(
        card,
        types=types,
        cost=card.cost or facts.cost,
        produces=facts.produces if card.produces is None else card.produces,
        tapped=facts.tapped if card.tapped is None and facts.is_land else card.tapped,
        aliases=facts.aliases,
        assumption=facts.assumption,
        identity=facts.identity,
        borrows=_borrowing(card, facts) if facts.borrows else None,
    )


def _borrowing(stated: Card, facts: CardFacts) -> Borrowing:
    return Borrowing(
        lender=cast(Lender, facts.borrows),
        reaches=facts.reaches,
        own_colours=facts.produces or "",
        own_assumption=facts.assumption,
        arrives_tapped=facts.tapped,
        stated_produces=stated.produces,
        stated_tapped=stated.tapped,
    )
