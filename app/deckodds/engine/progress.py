"""Long work, as a generator that says how far it has got and returns its result."""

from collections.abc import Generator, Hashable
from threading import Lock
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

STEPS_BETWEEN_REPORTS = 300_000


class Progress(NamedTuple):
    share: float
    """Roughly, from 0 to 1."""
    doing: str
    best_so_far: str = ""


LongWork = Generator[Progress, None, T]


def finished(work: LongWork[T]) -> T:
    """For a caller that only wants the result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def as_part(work: LongWork[T], start: float, end: float) -> LongWork[T]:
    """One stage of longer work, whose shares run from `start` to `end`."""
    while True:
        try:
            progress = next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        yield progress._replace(share=start + (end - start) * min(1, progress.share))


class Memory(Generic[T]):
    """The last few results of some long work. Each depends on its key alone, so to lack one only costs time."""

    _all: ClassVar[list["Memory[Any]"]] = []

    @classmethod
    def forget_everything(cls) -> None:
        """For timing the work afresh."""
        for memory in cls._all:
            memory.results.clear()

    def __init__(self, most: int) -> None:
        self._all.append(self)
        self.results: LRUCache[Hashable, T] = LRUCache(most)
        self._lock = Lock()

    def recalled(self, key: Hashable, work: LongWork[T]) -> LongWork[T]:
        with self._lock:
            if key in self.results:
                return self.results[key]
        result = yield from work
        with self._lock:
            self.results[key] = result
        return result
