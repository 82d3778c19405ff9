"""The compiled simulator, loaded on first use, so that nothing else has to import Numba."""

import threading
from collections.abc import Callable

from deckodds.engine.progress import Progress

_lock = threading.Lock()
_loaded: list[Callable[..., None]] = []


def starting_to_play() -> Progress:
    """The report to give before any games are played, since the first of them may have to wait for the compiler."""
    return Progress(0, "Dealing the first games" if is_loaded() else "Starting the simulator: a minute, the first time")


def is_loaded() -> bool:
    return bool(_loaded)


def compiled_games() -> Callable[..., None]:
    with _lock:
        if not _loaded:
            from deckodds.engine.sampling import machine_code

            _loaded.append(machine_code.load())
    return _loaded[0]
