"""The chance of drawing what you need, and what to change.

These names are the whole public Python interface. Nothing in a submodule is public.
"""

from deckodds.errors import DeckoddsError
from deckodds.interface.odds import Odds, odds
from deckodds.interface.result import Result
from deckodds.interface.tools import (
    card_names,
    deck,
    deck_advice,
    deck_compare,
    deck_improve,
    deck_land_count,
    deck_report,
    lands,
    mulligan,
    odds_best,
    opening_hand,
    sligh,
    sligh_best,
    sources,
    sweep,
    union,
)

__all__ = [
    "DeckoddsError",
    "Odds",
    "Result",
    "card_names",
    "deck",
    "deck_advice",
    "deck_compare",
    "deck_improve",
    "deck_land_count",
    "deck_report",
    "lands",
    "mulligan",
    "odds",
    "odds_best",
    "opening_hand",
    "sligh",
    "sligh_best",
    "sources",
    "sweep",
    "union",
]
