"""A limit on a thread's CPU time, which also stops a loop that charges nothing to the budget.

A watchdog thread reads the clock of each watched thread, and raises an exception in one that is over its limit. Python
delivers that between two bytecodes, so a call into compiled code finishes first.
"""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import TypeVar

from deckodds.errors import DeckoddsError

T = TypeVar("T")

_LOOK_SECONDS = 0.2
_UNWINDING_SECONDS = 1.0
# Loading and compiling are not the request's own work, and would be left broken if they were cut short.
_LOADERS = frozenset({"importlib", "_frozen_importlib", "_frozen_importlib_external", "numba", "llvmlite"})


class _OutOfTime(BaseException):
    """Not an `Exception`, so that no handler between the loop and `run` takes it for its own."""


class Backstop:
    """The CPU time of one request. `most_seconds` may grow while it works."""

    def __init__(self, most_seconds: Callable[[], float]) -> None:
        self.most_seconds = most_seconds
        self.used = 0.0

    def run(self, work: Callable[[], T]) -> T:
        """Do the work, or refuse it once this call and earlier ones have used up the time."""
        if _watchdog.watch_on_this_thread():
            return work()
        watch = _Watch(self, sys._getframe())
        try:
            try:
                _watchdog.add(watch)
                return work()
            finally:
                watch.hold_fire()
        except _OutOfTime:
            # The exception may have landed in the call above, before that took effect.
            watch.hold_fire()
        finally:
            _watchdog.remove(watch)
        raise DeckoddsError("too_complex", "That took longer than one request may. Ask for something smaller.")


@contextmanager
def paused() -> Iterator[None]:
    """Code in here is neither timed nor interrupted. For waiting, and for state that threads share."""
    watch = _watchdog.watch_on_this_thread()
    if watch:
        watch.hold_fire()
    try:
        yield
    finally:
        if watch:
            watch.resume()


def _clock_of_this_thread() -> Callable[[], float]:
    """One that another thread can read. macOS and Windows have none, so there the whole process's time counts."""
    if hasattr(time, "pthread_getcpuclockid"):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    return time.process_time


class _Watch:
    def __init__(self, backstop: Backstop, caller: FrameType) -> None:
        self.thread = threading.get_ident()
        self._backstop = backstop
        self._caller = id(caller)
        self._clock = _clock_of_this_thread()
        self._last_reading = self._clock()
        self._holds = 0
        self._lock = threading.Lock()

    def hold_fire(self) -> None:
        with self._lock:
            if not self._holds:
                self._backstop.used += self._since_last_reading()
            self._holds += 1

    def resume(self) -> None:
        with self._lock:
            self._since_last_reading()
            self._holds -= 1

    def look(self) -> None:
        """Called by the watchdog."""
        with self._lock:
            if self._holds:
                return
            seconds = self._since_last_reading()
            if self._is_loading():
                return
            self._backstop.used += seconds
            if self._backstop.used > self._backstop.most_seconds():
                # If the exception is lost, as it is in a finaliser, another follows.
                self._backstop.used = self._backstop.most_seconds() - _UNWINDING_SECONDS
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.thread), ctypes.py_object(_OutOfTime))

    def _since_last_reading(self) -> float:
        before, self._last_reading = self._last_reading, self._clock()
        return self._last_reading - before

    def _is_loading(self) -> bool:
        frame = sys._current_frames().get(self.thread)
        while frame and id(frame) != self._caller:
            if str(frame.f_globals.get("__name__")).partition(".")[0] in _LOADERS:
                return True
            frame = frame.f_back
        return False


class _Watchdog:
    """Its thread runs only while there is something to watch."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._watches: dict[int, _Watch] = {}
        self._lock = threading.Lock()
        self._is_running = False

    def watch_on_this_thread(self) -> _Watch | None:
        return self._watches.get(threading.get_ident())

    def add(self, watch: _Watch) -> None:
        with self._lock:
            self._watches[watch.thread] = watch
            if not self._is_running:
                threading.Thread(target=self._patrol, name="deckodds-backstop", daemon=True).start()
                self._is_running = True

    def remove(self, watch: _Watch) -> None:
        with self._lock:
            self._watches.pop(watch.thread, None)

    def _patrol(self) -> None:
        while True:
            time.sleep(_LOOK_SECONDS)
            with self._lock:
                if not self._watches:
                    self._is_running = False
                    return
                for watch in self._watches.values():
                    watch.look()


_watchdog = _Watchdog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_watchdog.reset)
