import gc
from contextlib import contextmanager
from functools import cache
from pkgutil import resolve_name

import pytest
from hypothesis import settings

from deckodds.engine.progress import Memory

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The constants that set the simulator's effort, by the part of the work that they are for and then by module.
EFFORT = {
    "players": {
        "engine.sampling.learning": [
            "_STEPS_AN_ANSWER",
            "_STEPS_A_ROUND",
            "OPENING_STEPS",
            "_HANDS_A_ROUND",
            "_HANDS_AT_THE_END",
        ],
        "engine.sampling.earliest": [
            "_STEPS_FOR_A_PILOT",
            "_STEPS_TO_CHOOSE",
            "_STEPS_FOR_A_HAND",
            "_STEPS_FOR_VARIED_DECKS",
            "_HANDS",
        ],
        "engine.sampling.verdicts": ["_STEPS_A_CHOICE"],
    },
    "charts": {
        "tools.calculator.variations": ["_FEWEST_CHART_TRIALS", "_MOST_CHART_TRIALS", "_STEPS_A_POINT"],
        "tools.calculator.sweep": ["_STEPS_A_PLAYED_POINT"],
    },
    "casts": {
        "engine.sampling.deck_play": [
            "_STEPS_FOR_CASTS",
            "_FEWEST_STEPS_A_CAST",
            "_STEPS_FOR_DEVELOPING",
            "OPENING_STEPS",
        ],
    },
    "land counts": {"tools.deck.advice.land_count": ["_STEPS_FOR_GAMES", "_MOST_GAMES"]},
    "advice": {
        "tools.deck.advice.advice": [
            "_STEPS_FOR_WORTHS",
            "_STEPS_FOR_SWAPS",
            "_STEPS_FOR_A_CHECK",
            "_GAMES_FOR_A_CHECK",
        ],
        "tools.deck.advice.improve": ["_STEPS_FOR_WORTHS", "_STEPS_FOR_SWAPS", "_STEPS_FOR_RANKING"],
        "tools.deck.advice.differences": ["_STEPS_FOR_GAMES"],
        "tools.deck.advice.compare": ["_GAMES"],
    },
}
TIMES_LESS = 20


def pytest_configure(config):
    config.addinivalue_line("markers", "full_effort(*parts): undoes `few_games` for these parts of EFFORT, or for all")


@cache
def real_efforts():
    """Each constant's part, module, name and own value."""
    found = []
    for part, modules in EFFORT.items():
        for path, names in modules.items():
            module = resolve_name(f"deckodds.{path}:")
            found += [(part, module, name, getattr(module, name)) for name in names]
    return found


@contextmanager
def effort(marker):
    """Little of it, but for the parts that a `full_effort` marker names. No remembered result gets in or out."""
    in_full = (marker.args or EFFORT) if marker else ()
    assert set(in_full) <= EFFORT.keys()
    with pytest.MonkeyPatch.context() as patch:
        for part, module, name, value in real_efforts():
            patch.setattr(module, name, value if part in in_full else value // TIMES_LESS)
        Memory.forget_everything()
        yield
    Memory.forget_everything()


@pytest.fixture(scope="module")
def few_games(request):
    """Far fewer games and much less training, for a file whose tests mostly check no simulated figure."""
    with effort(request.node.get_closest_marker("full_effort")):
        yield


@pytest.fixture(autouse=True)
def _full_effort(request):
    """A marker on one test. One on a whole file is read by `few_games`."""
    marker = next((each for each in request.node.own_markers if each.name == "full_effort"), None)
    if marker is None:
        yield
    else:
        with effort(marker):
            yield


@pytest.fixture(scope="module", autouse=True)
def _spare_the_collector():
    """The app collects garbage after each heavy request, and would go through all that the tests have loaded."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _no_user_data(tmp_path_factory):
    """The tests see the shipped card index, whatever the user has downloaded."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKODDS_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def app():
    from deckodds.web import create_app

    app = create_app()
    app.testing = True
    return app


@pytest.fixture
def client(app):
    return app.test_client()
