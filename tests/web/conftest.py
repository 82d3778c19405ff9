import pytest

from deckodds.engine.progress import Memory
from deckodds.engine.sampling import learning
from deckodds.tools.deck.advice import land_count


@pytest.fixture(scope="module")
def few_games():
    """For a file that opens many played pages and checks no simulated figure. Its poor players do not outlast it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning, "_STEPS_AN_ANSWER", 200_000)
        patch.setattr(land_count, "_MOST_GAMES", 1_000)
        yield
    Memory.forget_everything()
