"""Piles of cards and pools of mana, as sorted tuples, and what is left of a pool after a cost is paid."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, groupby
from typing import Any, NamedTuple, TypeVar

from deckodds.budget import Budget

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T", bound=Any)

Cards = tuple[int, ...]
"""The number of each card's kind."""

_FEW_CARDS = 6

GENERIC = 0


class LazyDict(dict[K, V]):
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


class PoolMana(NamedTuple):
    """Colours are told apart only by the symbols of this deck that they pay."""

    pays: int
    """The symbols, as bits."""
    only_for: int = 0
    """The set of cards that alone it may be spent on."""

    def is_as_good_as(self, other: "PoolMana") -> bool:
        return self.pays & other.pays == other.pays and self.only_for in (0, other.only_for)


Pool = tuple[PoolMana, ...]


class Payment(NamedTuple):
    symbols: tuple[int, ...]
    generic: int


class Price(NamedTuple):
    payments: tuple[Payment, ...]
    """Only two-brid symbols give more than one."""
    least: int
    text: str

    def lowered(self, less: int) -> "Price":
        payments = tuple(Payment(symbols, max(0, generic - less)) for symbols, generic in self.payments)
        return Price(payments, min(len(symbols) + generic for symbols, generic in payments), self.text)


def covers(pool: Pool, other: Pool) -> bool:
    """True only if the pool pays for all that the other does. It may miss an unusual pairing."""
    spare = sorted(pool, key=lambda mana: mana.pays.bit_count())
    for wanted in sorted(other, key=lambda mana: -mana.pays.bit_count()):
        match = next((mana for mana in spare if mana.is_as_good_as(wanted)), None)
        if match is None:
            return False
        spare.remove(match)
    return True


def best_pools(pools: Iterable[Pool], budget: Budget) -> list[Pool]:
    """Without those that another covers."""
    different = list(dict.fromkeys(pools))
    budget.spend(len(different) ** 2 * (1 + max(map(len, different), default=0)))
    return [pool for pool in different if not any(other != pool and covers(other, pool) for other in different)]


def leftovers(pool: Pool, price: Price, spell_sets: int, budget: Budget) -> list[Pool]:
    """What may be left after paying for a card of these sets. No mana is spent where a poorer one would do."""
    found: dict[Pool, None] = {}
    for symbols, generic in price.payments:
        if len(symbols) + generic <= len(pool):
            pools = {pool: None}
            for symbol in symbols + (GENERIC,) * generic:
                budget.spend(len(pools) * (3 + len(pool) // 2))
                pools = {minus(rest, (mana,)): None for rest in pools for mana in _poorest(rest, symbol, spell_sets)}
            found |= pools
    return list(found)


def _poorest(pool: Pool, symbol: int, spell_sets: int) -> list[PoolMana]:
    able = [
        mana
        for mana in dict.fromkeys(pool)
        if mana.pays & symbol == symbol and mana.only_for & spell_sets == mana.only_for
    ]
    if len(able) == 1:
        return able
    return [mana for mana in able if not any(other != mana and mana.is_as_good_as(other) for other in able)]
