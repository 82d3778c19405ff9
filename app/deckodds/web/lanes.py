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
_THREADS_FOR_LIGHT_WORK = 6
THREADS = _HEAVY_PLACES + _LONG_PLACES + _THREADS_FOR_LIGHT_WORK

_LOOK_SECONDS = 0.05


class ClientGone(BaseException):
    """Nobody is waiting for the reply. Not an `Exception`, so that no handler on the way out takes it for its own."""


class Lane:
    """A queue whose first request works while the others wait."""

    def __init__(self, places: int, most_wait_seconds: float) -> None:
        self.places = places
        self.most_wait_seconds = most_wait_seconds
        self._queue: list[object] = []
        self._moved = threading.Condition()

    def __len__(self) -> int:
        return len(self._queue)

    def enter(self, visitor: object, is_gone: Callable[[], bool] = lambda: False) -> bool:
        """Wait to be first. False, and out of the queue, if it is full, the wait is too long or the client goes."""
        deadline = time.monotonic() + self.most_wait_seconds
        with self._moved:
            if len(self._queue) >= self.places:
                return False
            self._queue.append(visitor)
            while self._queue[0] is not visitor:
                if is_gone() or time.monotonic() >= deadline:
                    self._queue.remove(visitor)
                    return False
                self._moved.wait(_LOOK_SECONDS)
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


def open_lanes() -> Lanes:
    return Lanes(Lane(_HEAVY_PLACES, most_wait_seconds=20), Lane(_LONG_PLACES, most_wait_seconds=45))


class Visit:
    """One request's way through the lanes."""

    def __init__(self, lanes: Lanes, is_gone: Callable[[], bool], gives_way: bool = False) -> None:
        """One that `gives_way` goes to the back of its lane whenever one that does not is waiting."""
        self.gives_way = gives_way
        self._lanes = lanes
        self._is_gone = is_gone
        self._lane: Lane | None = None
        self.turned_away: DeckoddsError | None = None

    def take(self, is_long: bool) -> None:
        self.stop_if_gone()
        lane = self._lanes.long if is_long else self._lanes.heavy
        is_in_the_way = self.gives_way and lane.holds(lambda each: isinstance(each, Visit) and not each.gives_way)
        if (self._lane is not lane or is_in_the_way) and not self.turned_away:
            self._change_to(lane)
            self.stop_if_gone()
        if self.turned_away:
            raise self.turned_away

    def give_up(self) -> None:
        lane, self._lane = self._lane, None
        if lane is not None:
            # Its tables may be caught in cycles, and must be gone before the next request builds its own.
            gc.collect()
            lane.leave(self)

    def stop_if_gone(self) -> None:
        if self._is_gone():
            raise ClientGone

    def _change_to(self, lane: Lane) -> None:
        with backstop.paused():
            self.give_up()
            if lane.enter(self, self._is_gone):
                self._lane = lane
            else:
                message = "The server is busy with other hard questions. Try again in a few seconds."
                self.turned_away = DeckoddsError("busy", message)
