"""What each run of draws is worth to a deck that wants to spend all its mana.

The worth does not depend on the deck, so it is totalled once for each count of cards seen. A deck only weighs it.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import prod
from operator import mul
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, factorial

Goal = Literal["mana_spent", "curve_out"]
Whole = NDArray[np.int64]

LAND, X_SPELL, OTHER = 0, -1, -2
"""Kinds of card. Any other kind is a spell of that cost."""

_SEEN_BITS = 4


class Worth(NamedTuple):
    """One row for each count of cards seen by a turn; the totals are over every order in which they could come."""

    seen: NDArray[np.int8]
    mana_spent: Whole
    curve_out: Whole

    @property
    def cards(self) -> int:
        return int(self.seen[0].sum())


def worth_by_turn(kinds: tuple[int, ...], first_seen: int, turns: int, budget: Budget) -> tuple[Worth, ...]:
    """`kinds` starts with LAND. The charge is the same whether or not the tables are cached."""
    spells = sum(kind not in (LAND, OTHER) for kind in kinds)
    plays = (turns + 1) * prod(turns // kind + 1 if kind > 0 else 2 for kind in kinds if kind not in (LAND, OTHER))
    counts = choose(first_seen + turns - 2 + len(kinds) - 1, len(kinds) - 1)
    budget.spend(300 * turns + 12 * plays + counts * len(kinds) * (1 + spells) * turns**2 // 330)
    return _tables(kinds, first_seen, turns)


def mean_worth(worth: Worth, goal: Goal, deck: tuple[int, ...], budget: Budget) -> Fraction:
    """Exactly, for a deck with these copies of each kind."""
    totals: Whole = getattr(worth, goal)
    budget.spend(40 + len(totals) // 4)
    cards = worth.cards
    hands = np.ones(len(totals), dtype=np.int64 if choose(sum(deck), min(cards, sum(deck) // 2)) < 2**63 else object)
    orders = totals.copy()
    factorials = np.array([factorial(count) for count in range(cards + 1)])
    for column, copies in zip(worth.seen.T, deck, strict=True):
        hands *= np.array([choose(copies, count) for count in range(cards + 1)], dtype=hands.dtype)[column]
        orders *= factorials[column]
    return Fraction(sum(map(mul, hands.tolist(), orders.tolist())), choose(sum(deck), cards) * factorial(cards))


def best_play(costs: tuple[int, ...], hand: tuple[int, ...], mana: int) -> tuple[tuple[int, ...], int]:
    """The copies of each cost to cast and the mana spent: the most mana, the dearest spells on a tie.

    Then one X spell takes what is left, if that is two or more: one for its coloured pip and one for X.
    """
    options = product(
        *(range(min(held, mana // cost) + 1) if cost > 0 else (0,) for cost, held in zip(costs, hand, strict=True))
    )
    spent, _, cast = max((total, cast[::-1], cast) for cast in options if (total := sum(map(mul, costs, cast))) <= mana)
    if X_SPELL in costs and hand[costs.index(X_SPELL)] and mana - spent >= 2:
        return tuple(1 if cost == X_SPELL else copies for cost, copies in zip(costs, cast, strict=True)), mana
    return cast, spent


@lru_cache(maxsize=6)
def _tables(kinds: tuple[int, ...], first_seen: int, turns: int) -> tuple[Worth, ...]:
    """A state is the cards seen and the spells cast, each packed into a number. Land drops follow from the first."""
    units = np.array([1 << _SEEN_BITS * index for index in range(len(kinds))])
    hands = [
        [hand.count(i) for i in range(len(kinds))]
        for hand in combinations_with_replacement(range(len(kinds)), first_seen)
    ]
    seen_codes = np.array(hands) @ units
    order = np.argsort(seen_codes)
    seen_codes = seen_codes[order]
    ways = np.array([factorial(first_seen) // prod(map(factorial, hand)) for hand in hands])[order]
    on_curve, spent = ways.copy(), np.zeros_like(ways)
    seen_index, cast = np.arange(len(ways)), np.zeros_like(ways)
    tables = []
    for turn in range(1, turns + 1):
        successors = [np.arange(len(seen_codes))]
        if turn > 1:
            drawn = seen_codes[None, :] + units[:, None]
            seen_codes = np.unique(drawn)
            successors = list(np.searchsorted(seen_codes, drawn))
            on_curve = _totals(np.concatenate(successors), np.tile(on_curve, len(kinds)), len(seen_codes))
        seen = _unpacked(seen_codes, len(kinds))
        has_drop = seen[:, kinds.index(turn)] > 0 if turn in kinds else False
        on_curve = on_curve * ((seen[:, 0] >= turn) & has_drop)
        play = _Plays(kinds, turn, seen, _unpacked(cast, len(kinds)))
        spent_by_seen = np.zeros(len(seen_codes), dtype=np.int64)
        states = []
        for successor in successors:
            index = successor[seen_index]
            now_cast, mana = play.after(index)
            now_spent = spent + ways * mana
            np.add.at(spent_by_seen, index, now_spent)
            if turn < turns:
                states.append((index << _SEEN_BITS * len(kinds) | cast + now_cast, now_spent))
        tables.append(Worth(seen, spent_by_seen, on_curve))
        if states:
            keys, merged = np.unique(np.concatenate([key for key, _ in states]), return_inverse=True)
            ways = _totals(merged, np.tile(ways, len(states)), len(keys))
            spent = _totals(merged, np.concatenate([total for _, total in states]), len(keys))
            seen_index, cast = keys >> _SEEN_BITS * len(kinds), keys & (1 << _SEEN_BITS * len(kinds)) - 1
    return tuple(tables)


class _Plays:
    """One turn's play for every state, looked up by the mana and by as much of the hand as it could cast."""

    def __init__(self, kinds: tuple[int, ...], turn: int, seen: NDArray[np.int8], cast: NDArray[np.int8]) -> None:
        self._columns = [index for index, kind in enumerate(kinds) if kind == X_SPELL or 0 < kind <= turn]
        costs = tuple(kinds[column] for column in self._columns)
        self._caps = [turn // cost if cost > 0 else 1 for cost in costs]
        self._seen, self._cast, self._turn = seen, cast, turn
        plays = [
            best_play(costs, hand[1:], hand[0]) for hand in product(*(range(cap + 1) for cap in [turn, *self._caps]))
        ]
        shifts = [_SEEN_BITS * column for column in self._columns]
        self._casts = np.array(
            [sum(copies << shift for copies, shift in zip(play, shifts, strict=True)) for play, _ in plays]
        )
        self._mana = np.array([mana for _, mana in plays])

    def after(self, seen_index: Whole) -> tuple[Whole, Whole]:
        key = np.minimum(self._seen[:, 0][seen_index], self._turn).astype(np.int32)
        for column, cap in zip(self._columns, self._caps, strict=True):
            key *= cap + 1
            key += np.minimum(self._seen[:, column][seen_index] - self._cast[:, column], cap)
        return self._casts[key], self._mana[key]


def _unpacked(codes: Whole, kinds: int) -> NDArray[np.int8]:
    columns = [(codes >> _SEEN_BITS * index & (1 << _SEEN_BITS) - 1).astype(np.int8) for index in range(kinds)]
    return np.stack(columns).T


def _totals(index: Whole, values: Whole, length: int) -> Whole:
    totals = np.zeros(length, dtype=np.int64)
    np.add.at(totals, index, values)
    return totals
