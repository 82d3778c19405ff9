"""Requests that are not light take turns: ordinary ones in one lane, and long work in another."""

import gc
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from deckodds import backstop
from deckodds.errors import DeckoddsError

_HEAVY_PLACES = 10
_LONG_PLACES = 4
_PLACES_AT_THE_COMPILER = 6
FOLLOWERS = 24
"""The requests that may wait for the reply to an identical one."""
_THREADS_FOR_LIGHT_WORK = 6
THREADS = _HEAVY_PLACES + _LONG_PLACES + _PLACES_AT_THE_COMPILER + FOLLOWERS + _THREADS_FOR_LIGHT_WORK
"""Every kind of wait has its own places, so a light request such as the health check always finds a thread."""

LOOK_SECONDS = 0.05


class ClientGone(BaseException):
    """Nobody is waiting for the reply. Not an `Exception`, so that no handler on the way out takes it for its own."""


class Lane:
    """A queue whose first request works while the others wait."""

    def __init__(self, places: int, most_wait_seconds: float = 0) -> None:
        self.places = places
        self.most_wait_seconds = most_wait_seconds
        self._queue: list[object] = []
        self._moved = threading.Condition()

    def __len__(self) -> int:
        return len(self._queue)

    def join(self, visitor: object) -> bool:
        """False if the queue is full."""
        with self._moved:
            if has_room := len(self._queue) < self.places:
                self._queue.append(visitor)
            return has_room

    def wait(self, visitor: object, is_gone: Callable[[], bool]) -> bool:
        """Until the visitor is first. False if the wait is too long or the client goes."""
        deadline = time.monotonic() + self.most_wait_seconds
        with self._moved:
            while self._queue[0] is not visitor:
                if is_gone() or time.monotonic() >= deadline:
                    return False
                self._moved.wait(LOOK_SECONDS)
            return True

    def holds(self, is_wanted: Callable[[object], bool]) -> bool:
        with self._moved:
            return any(map(is_wanted, self._queue))

    def leave(self, visitor: object) -> None:
        with self._moved:
            self._queue.remove(visitor)
            self._moved.notify_all()


class Lanes(NamedTuple):
    heavy: Lane
    long: Lane
    compiler: Lane
    """Those who wait for the simulator's first compile. They all go on together."""


def open_lanes() -> Lanes:
    heavy, long = Lane(_HEAVY_PLACES, most_wait_seconds=20), Lane(_LONG_PLACES, most_wait_seconds=45)
    return Lanes(heavy, long, Lane(_PLACES_AT_THE_COMPILER))


class Visit:
    """One request's way through the lanes."""

    def __init__(self, lanes: Lanes, is_gone: Callable[[], bool], gives_way: bool = False) -> None:
        """One that `gives_way` goes to the back of its lane whenever one that does not is waiting."""
        self.gives_way = gives_way
        self._lanes = lanes
        self._is_gone = is_gone
        self._lane: Lane | None = None
        self.turned_away: DeckoddsError | None = None

    def queue_up(self, is_long: bool) -> None:
        lane = self._lanes.long if is_long else self._lanes.heavy
        if self.gives_way and lane.holds(lambda each: isinstance(each, Visit) and not each.gives_way):
            self.give_up()
        self._join(lane)

    def take(self, is_long: bool) -> None:
        self._stop_if_gone()
        with backstop.paused():
            self.queue_up(is_long)
            if self._lane is not None and not self._lane.wait(self, self._is_gone):
                self.give_up()
                self._stop_if_gone()
                self._turn_away()

    def stand_by(self) -> None:
        self._join(self._lanes.compiler)

    def give_up(self) -> None:
        lane, self._lane = self._lane, None
        if lane is not None:
            # Its tables may be caught in cycles, and must be gone before the next request builds its own.
            gc.collect()
            lane.leave(self)

    def _join(self, lane: Lane) -> None:
        if self.turned_away:
            raise self.turned_away
        if self._lane is not lane:
            with backstop.paused():
                self.give_up()
                if not lane.join(self):
                    self._turn_away()
                self._lane = lane

    def _turn_away(self) -> None:
        message = "The server is busy with other hard questions. Try again in a few seconds."
        self.turned_away = DeckoddsError("busy", message)
        raise self.turned_away

    def _stop_if_gone(self) -> None:
        if self._is_gone():
            raise ClientGone
