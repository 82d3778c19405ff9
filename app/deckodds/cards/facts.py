"""Fill in a deck's rows from the card index."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from deckodds.cards.index import load_index
from deckodds.cards.record import CHOOSES_COLOUR, CHOSEN_TYPE, CardFacts
from deckodds.model.card import Borrowing, Card, Lender
from deckodds.model.names import fold

_NO_CREATURE_TYPES = {"Legendary", "Snow", "Artifact", "Enchantment", "Land", "Creature"}
_CHOSEN = re.compile(rf"\b{CHOSEN_TYPE}\b")
_TAPPING_STEP = re.compile(r"(?:tapped unless [^,;]*|enters tapped)(?:, )?")
_MANA_STEP = re.compile(r"taps (?:once )?for [^,;]*")


def with_facts(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The same rows, with the index's facts for those named as real cards. What a row states is added, or wins."""
    if not cards:
        return ()
    index = load_index()
    found = [(card, index.find(card.name)) for card in cards]
    if any(facts and CHOSEN_TYPE in facts.does for _, facts in found):
        chosen = _commonest_creature_type(found)
        found = [(card, facts and replace(facts, does=_CHOSEN.sub(chosen, facts.does))) for card, facts in found]
    return tuple(_filled(card, facts) if facts else card for card, facts in found)


def _commonest_creature_type(found: list[tuple[Card, CardFacts | None]]) -> str:
    """What a player would name for Cavern of Souls or Herald's Horn."""
    copies: Counter[str] = Counter()
    for card, facts in found:
        if facts and "Creature" in facts.types:
            copies.update({kind: card.have for kind in facts.types if kind not in _NO_CREATURE_TYPES})
    return max(sorted(copies), key=copies.__getitem__, default="Creature")


def _filled(card: Card, facts: CardFacts) -> Card:
    types = facts.types
    if card.types:
        printed = set(map(fold, types))
        types += tuple(kind for kind in card.types if fold(kind) not in printed)
    has_printed_cost = card.cost is None
    return replace(
        card,
        types=types,
        cost=card.cost or facts.cost,
        produces=facts.produces if card.produces is None else card.produces,
        tapped=facts.tapped if card.tapped is None and facts.is_land else card.tapped,
        aliases=facts.aliases + card.aliases,
        assumption=facts.assumption,
        identity=None if CHOOSES_COLOUR in facts.roles else facts.identity,
        does=_steps(card, facts) if card.does is None else card.does,
        uncounted=facts.uncounted if card.does is None else "",
        cost_varies=facts.cost_varies if has_printed_cost else "",
        halves=facts.halves if has_printed_cost else (),
        printed_value=facts.printed_value if has_printed_cost else None,
        printed_colours=_colours(card, facts),
        power=facts.power,
        toughness=facts.toughness,
        borrows=_borrowing(card, facts) if facts.borrows else None,
    )


def _steps(stated: Card, facts: CardFacts) -> str:
    """The index's steps, less those that the row's own `tapped` or `produces` contradicts."""
    does = facts.does
    if stated.tapped is None and stated.produces is None:
        return does
    if stated.tapped is not None and facts.is_land != bool(facts.cost):
        does = _TAPPING_STEP.sub("", does).rstrip(", ")
    if stated.produces is not None and stated.produces != facts.produces:
        does = _MANA_STEP.sub("taps for its colours", does) if facts.is_land else _recoloured(does)
    return "; ".join(dict.fromkeys(does.split("; ")))


def _recoloured(does: str) -> str:
    """A rock or creature that makes one mana makes the row's colours."""
    return re.sub(r"(?<=for )(?:[WUBRGC](?: or [WUBRGC])*|any)(?=[,;]|$)", "its colours", does)


def _colours(stated: Card, facts: CardFacts) -> str | None:
    """Paying another cost for a card does not change its colours."""
    if stated.cost and facts.cost and facts.printed_colours is None:
        return facts.cost.colours
    return facts.printed_colours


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
