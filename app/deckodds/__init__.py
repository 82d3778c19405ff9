"""The chance of drawing what you need, and what to change.

These names are the whole public Python interface. Nothing in a submodule is public.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from deckodds.errors import DeckoddsError

if TYPE_CHECKING:
    from deckodds.interface.catalogue import *
    from deckodds.interface.odds import Odds, odds
    from deckodds.interface.result import Result
    from deckodds.tools.deck.reading import card_names

_HOMES = {"Odds": "interface.odds", "odds": "interface.odds", "card_names": "tools.deck.reading"}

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


def __getattr__(name: str) -> Any:
    """A name loads on first use, since the deck tools need NumPy and Numba and an everyday question does not."""
    if name not in __all__:
        raise AttributeError(f"module 'deckodds' has no attribute {name!r}")
    return getattr(import_module(f"deckodds.{_HOMES.get(name, 'interface.catalogue')}"), name)


def __dir__() -> list[str]:
    return __all__
