"""The engine's interface for playing whole decks: goals, mana, and the worth of a card. It loads NumPy."""

from deckodds.engine.sampling.deck_play import Developer, Development, bench_for_paying, chances_of_paying, paying
from deckodds.engine.sampling.earliest import Hands, Pursuit, Turns
from deckodds.engine.sampling.loading import compiled_games, starting_to_play
from deckodds.engine.sampling.simulation import Simulation
from deckodds.engine.sampling.swapping import Bench, FoundSwap, SwapSearch, worths
from deckodds.engine.tables.rulebook import Swaps

__all__ = [
    "Bench",
    "Developer",
    "Development",
    "FoundSwap",
    "Hands",
    "Pursuit",
    "Simulation",
    "SwapSearch",
    "Swaps",
    "Turns",
    "bench_for_paying",
    "chances_of_paying",
    "compiled_games",
    "paying",
    "starting_to_play",
    "worths",
]
