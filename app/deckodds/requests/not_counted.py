"""The cards whose uncounted text could change a played figure."""

from typing import Annotated

from pydantic import Field

from deckodds.model.condition import Count, Question
from deckodds.model.deck import Card, Deck, fold

NotCounted = Annotated[
    list[str],
    Field(description="The cards whose uncounted text could change a played figure. Empty if none is played."),
]

_PLAYERS_WORDS = {
    "answer", "blank", "bomb", "brick", "burn", "cantrip", "card", "combo", "counter", "disruption", "draw", "drop",
    "enabler", "engine", "extender", "filler", "finisher", "fixer", "interaction", "other", "outlet", "partner",
    "payoff", "piece", "protection", "ramp", "removal", "ritual", "rock", "searcher", "source", "spell", "starter",
    "sweeper", "target", "threat", "tutor", "wincon", "land", "row",
}  # fmt: skip


def not_counted(deck: Deck, question: Question | None = None, is_magic_list: bool = False) -> list[str]:
    """Commanders first. A card whose steps the user wrote has no uncounted text."""
    leaves = question.leaves() if question else ()
    is_about_damage = any(isinstance(leaf, Count) and leaf.zone in ("damage", "win") for leaf in leaves)
    return [
        card.name
        for card in (*deck.commanders, *sorted(deck.cards, key=lambda card: -card.have))
        if card.have
        if card.uncounted or (is_about_damage and card.uncounted_damage) or (is_magic_list and is_unknown(card))
    ]


def is_unknown(card: Card) -> bool:
    """It looks like a real Magic card, but neither the index nor the user has described it."""
    is_described = card.is_real or card.cost or card.produces is not None or card.does is not None
    return not (is_described or is_players_word(card.name))


def is_players_word(name: str) -> bool:
    """As in "Ramp" or "Two drops", which name a kind of card."""
    return fold(name).rpartition(" ")[2].removesuffix("s") in _PLAYERS_WORDS
