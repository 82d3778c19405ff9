"""Piles of cards whose order does not matter, as sorted tuples, and a table that fills itself."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, groupby
from typing import Any, TypeVar

from deckodds.budget import Budget

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T", bound=Any)

Cards = tuple[int, ...]
"""The number of each card's kind."""

_FEW_CARDS = 6


class Table(dict[K, V]):
    """Works out each value when it is first looked up."""

    __slots__ = ("_work",)

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        self[key] = value = self._work(key)
        return value


def plus(pile: tuple[T, ...], more: Iterable[T]) -> tuple[T, ...]:
    return tuple(sorted((*pile, *more)))


def minus(pile: tuple[T, ...], part: Iterable[T]) -> tuple[T, ...]:
    rest = list(pile)
    for item in part:
        rest.remove(item)
    return tuple(rest)


def picks(pile: Iterable[T], size: int, budget: Budget) -> Iterable[tuple[T, ...]]:
    """The different ways to pick so many from a pile, or all of it if it is smaller."""
    items = sorted(pile)
    size = min(size, len(items))
    if size <= 1 or len(items) <= _FEW_CARDS:
        return dict.fromkeys(combinations(items, size))
    found: list[tuple[T, ...]] = [()]
    to_come = len(items)
    for item, copies in runs(items):
        to_come -= copies
        budget.spend(len(found) * (1 + min(copies, size)) * (1 + size // 8))
        found = [
            part + (item,) * count
            for part in found
            for count in range(max(0, size - len(part) - to_come), min(copies, size - len(part)) + 1)
        ]
    return found


def runs(pile: Iterable[T]) -> Iterator[tuple[T, int]]:
    """Each item of a sorted pile, with its copies."""
    return ((item, len(list(copies))) for item, copies in groupby(pile))
