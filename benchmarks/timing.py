"""Timing two ways of doing one thing, turn about, so that both meet the same machine."""

import gc
import statistics
import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from deckodds.engine import combinatorics
from deckodds.engine.progress import Memory

A = TypeVar("A")
B = TypeVar("B")


class Race(NamedTuple, Generic[A, B]):
    ours: A
    theirs: B
    our_seconds: float
    their_seconds: float


class Line(NamedTuple):
    work: str
    peer: str
    ours: str
    theirs: str
    ratio: float
    target: float


def timings(work: Callable[[], object], runs: int) -> list[float]:
    """Deckodds' remembered results and cached binomials are cleared before every run."""
    gc.collect()
    seconds = []
    for _ in range(runs):
        Memory.forget_everything()
        combinatorics.choose.cache_clear()
        combinatorics.factorial.cache_clear()
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return seconds


def race(ours: Callable[[], A], theirs: Callable[[], B], runs: int) -> Race[A, B]:
    """Medians over three turns of so many runs each, after one untimed run that loads libraries and the card index."""
    first = ours(), theirs()
    our_times, their_times = [], []
    for _ in range(3):
        our_times += timings(ours, runs)
        their_times += timings(theirs, runs)
    return Race(*first, statistics.median(our_times), statistics.median(their_times))


def line(work: str, peer: str, result: Race[A, B], target: float, agree: bool) -> Line:
    if not agree:
        raise SystemExit(f"{work}: Deckodds and {peer} disagree: {result.ours} against {result.theirs}")
    ours, theirs = (f"{seconds * 1000:,.1f} ms" for seconds in (result.our_seconds, result.their_seconds))
    return Line(work, peer, ours, theirs, result.their_seconds / result.our_seconds, target)
