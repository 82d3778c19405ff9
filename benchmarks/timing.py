"""Timing two ways of doing one thing, turn about, so that both meet the same machine."""

import gc
import statistics
import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from deckodds.engine import combinatorics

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


def timed(work: Callable[[], A]) -> tuple[A, float]:
    """Deckodds keeps no results between requests. Its cached binomials are cleared too."""
    combinatorics.choose.cache_clear()
    combinatorics.factorial.cache_clear()
    gc.collect()
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def race(ours: Callable[[], A], theirs: Callable[[], B], rounds: int) -> Race[A, B]:
    """Medians, after one untimed round that loads the libraries and the card index."""
    first = ours(), theirs()
    times = [(timed(ours)[1], timed(theirs)[1]) for _ in range(rounds)]
    return Race(*first, statistics.median(a for a, _ in times), statistics.median(b for _, b in times))


def line(work: str, peer: str, result: Race[A, B], target: float, agree: bool) -> Line:
    if not agree:
        raise SystemExit(f"{work}: Deckodds and {peer} disagree: {result.ours} against {result.theirs}")
    ours, theirs = (f"{seconds * 1000:,.1f} ms" for seconds in (result.our_seconds, result.their_seconds))
    return Line(work, peer, ours, theirs, result.their_seconds / result.our_seconds, target)
