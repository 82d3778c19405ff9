import pytest

from deckodds.engine.progress import Memory
from deckodds.engine.sampling import deck_play, learning
from deckodds.tools.deck.advice import advice, improve, land_count

WORK = {
    learning: ["_STEPS_AN_ANSWER"],
    deck_play: ["_STEPS_FOR_CASTS", "_STEPS_FOR_DEVELOPING"],
    advice: ["_STEPS_FOR_WORTHS", "_STEPS_FOR_SWAPS"],
    improve: ["_STEPS_FOR_WORTHS", "_STEPS_FOR_SWAPS"],
    land_count: ["_MOST_GAMES"],
}


@pytest.fixture(scope="module")
def few_games():
    """For a file that opens many played pages and checks no simulated figure. Its rough results do not outlast it."""
    with pytest.MonkeyPatch.context() as patch:
        for module, names in WORK.items():
            for name in names:
                patch.setattr(module, name, getattr(module, name) // 15)
        yield
    Memory.forget_everything()
