"""What a process that does nothing but serve sets up for itself."""

import ctypes
import gc
import platform
import sys
import threading

from deckodds.engine.playing import compiled_games

_M_ARENA_MAX = -8


def tune_process() -> None:
    """Call once, as a server or one of its workers starts."""
    _tune_interpreter()
    threading.Thread(target=compiled_games, name="deckodds-warm-up", daemon=True).start()


def _tune_interpreter() -> None:
    # A page's objects mostly die with it, so young collections can be rarer. Full ones stay as frequent.
    gc.freeze()
    gc.set_threshold(7_000, 3, 3)
    # A quick request waits this long for the interpreter each time it has touched its socket while another works.
    sys.setswitchinterval(0.001)
    # glibc would give every thread a heap of its own, which adds a third to a worker's memory.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
