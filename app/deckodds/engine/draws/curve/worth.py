"""What each run of draws is worth to a deck that wants to spend all its mana.

The worth does not depend on the deck, so it is totalled once for each count of cards seen. A deck only weighs it.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from operator import mul
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, factorial, falling
from deckodds.engine.draws.arrays import Weights, Whole
from deckodds.engine.draws.curve.kinds import LAND, OTHER, best_play, most_cast

Goal = Literal["mana_spent", "curve_out"]
Copies = tuple[int, ...]
"""A deck: its copies of each kind."""

Seen = NDArray[np.int8]
"""One row for each count of the cards seen, and one column for each kind."""

_BITS = 4
"""A count of every kind is packed into one int64, with so many bits to a kind, for NumPy to add, sort and merge."""


class CurveWorth(NamedTuple):
    """One row for each count of cards seen by a turn; the totals are over every order in which they could come."""

    seen: Seen
    mana_spent: Whole
    curve_out: Whole

    @property
    def cards(self) -> int:
        return int(self.seen[0].sum())


class _MergedOrders(NamedTuple):
    """One entry for each group of merged orders. Land drops follow from the cards seen."""

    row: Whole
    """Which count of cards they have seen."""
    cast: Whole
    orders: Whole
    spent: Whole
    """The mana spent so far, added up over the orders."""


def worth_by_turn(kinds: tuple[int, ...], first_seen: int, turns: int, budget: Budget) -> tuple[CurveWorth, ...]:
    """`kinds` starts with LAND. The charge is the same whether or not the tables are cached."""
    budget.spend(_steps_to_play(kinds, first_seen, turns))
    return _play_every_order(kinds, first_seen, turns)


def mean_worth(worth: CurveWorth, goal: Goal, deck: Copies, budget: Budget) -> Fraction:
    """Exactly, for one deck."""
    totals: Whole = getattr(worth, goal)
    budget.spend(40 + len(totals) // 4)
    cards, deck_size = worth.cards, sum(deck)
    # A run's weight is the hands with its counts times the ways to order cards of one kind. Each fits 64 bits in
    # all but huge decks, and only their product needs Python's integers.
    most_hands = choose(deck_size, min(cards, deck_size // 2))
    hands = np.ones(len(totals), dtype=np.int64 if most_hands < 2**63 else object)
    orders = totals.copy()
    factorials = np.array([factorial(count) for count in range(cards + 1)])
    for seen, copies in zip(worth.seen.T, deck, strict=True):
        hands *= np.array([choose(copies, count) for count in range(cards + 1)], dtype=hands.dtype)[seen]
        orders *= factorials[seen]
    return Fraction(sum(map(mul, hands.tolist(), orders.tolist())), falling(deck_size, cards))


def worth_by_lands(worth: CurveWorth, goal: Goal, deck: Copies, budget: Budget) -> list[float]:
    """For decks of this size with 0, 1, ... lands, whose other cards are drawn from this deck's own.

    With more lands, that is the mean over every choice of cards to cut. The deck must have as many cards that are not
    lands as are seen. The figures are in floating point.
    """
    cards, deck_size, spells = worth.cards, sum(deck), sum(deck[1:])
    budget.spend(100 + deck_size + worth.seen.size // 250)
    totals = getattr(worth, goal).astype(np.float64)
    for seen, ways in zip(worth.seen.T[1:], ways_to_draw(np.array(deck[1:]), cards), strict=True):
        totals *= ways[seen]
    spell_orders = [float(falling(spells, cards - lands_seen)) for lands_seen in range(cards + 1)]
    by_lands_seen = np.bincount(worth.seen[:, 0], totals, cards + 1) / spell_orders
    land_ways = ways_to_draw(np.arange(deck_size + 1), cards)
    spell_ways = land_ways[::-1, ::-1]
    return [float(value) for value in (land_ways * spell_ways) @ by_lands_seen / float(falling(deck_size, cards))]


def ways_to_draw(copies: Whole, most: int) -> Weights:
    """For each number of copies, the ways to draw 0, 1, ... `most` of them in order."""
    left = np.maximum(copies[:, None] - np.arange(most), 0.0)
    return np.hstack([np.ones((len(copies), 1)), np.cumprod(left, axis=1)])


def _steps_to_play(kinds: tuple[int, ...], first_seen: int, turns: int) -> int:
    spells = sum(kind not in (LAND, OTHER) for kind in kinds)
    plays = (turns + 1) * prod(most_cast(kind, turns) + 1 for kind in kinds)
    counts_before_last_draw = choose(first_seen + turns - 2 + len(kinds) - 1, len(kinds) - 1)
    return 300 * turns + 12 * plays + counts_before_last_draw * len(kinds) * (1 + spells) * turns**2 // 330


@lru_cache(maxsize=6)
def _play_every_order(kinds: tuple[int, ...], first_seen: int, turns: int) -> tuple[CurveWorth, ...]:
    """Orders of draws that have seen and cast the same cards are merged after each turn."""
    packed_seen, on_curve = np.zeros(1, dtype=np.int64), np.ones(1, dtype=np.int64)
    for _card in range(first_seen):
        packed_seen, on_curve, _ = _draw(packed_seen, on_curve, len(kinds))
    games = _MergedOrders(np.arange(len(on_curve)), np.zeros_like(on_curve), on_curve, np.zeros_like(on_curve))
    # For each card that may be drawn, the row to which it takes each row. Turn 1's card is among the first seen.
    draws, worths = games.row[None, :], []
    for turn in range(1, turns + 1):
        if turn > 1:
            packed_seen, on_curve, draws = _draw(packed_seen, on_curve, len(kinds))
        seen = _unpack(packed_seen, len(kinds))
        has_drop = seen[:, kinds.index(turn)] > 0 if turn in kinds else False
        on_curve = on_curve * ((seen[:, 0] >= turn) & has_drop)
        spent, going_on = np.zeros(len(seen), dtype=np.int64), []
        for row, cast, spent_by_game in _play_turn(kinds, turn, seen, games, draws):
            np.add.at(spent, row, spent_by_game)
            if turn < turns:
                going_on.append(((row << _BITS * len(kinds)) | cast, spent_by_game))
        worths.append(CurveWorth(seen, spent, on_curve))
        if going_on:
            games = _merged(going_on, games.orders, len(kinds))
    return tuple(worths)


def _draw(packed_seen: Whole, orders: Whole, kinds: int) -> tuple[Whole, Whole, Whole]:
    """The counts one card later, the orders that reach them, and for each kind drawn, where each earlier count goes."""
    drawn = packed_seen[None, :] + _one_of_each(kinds)[:, None]
    later = np.unique(drawn)
    draws = np.searchsorted(later, drawn)
    return later, _totals(draws.ravel(), np.tile(orders, kinds), len(later)), draws


def _play_turn(
    kinds: tuple[int, ...], turn: int, seen: Seen, games: _MergedOrders, draws: Whole
) -> Iterator[tuple[Whole, Whole, Whole]]:
    """For each card that may be drawn: every game's new row, the cards that it has cast, and the mana spent.

    The best play is worked out once for each mana and each hand, as far as the turn could cast it, and looked up.
    """
    most_by_column = {column: most for column, kind in enumerate(kinds) if (most := most_cast(kind, turn))}
    costs = tuple(kinds[column] for column in most_by_column)
    hands = list(product(*(range(most + 1) for most in most_by_column.values())))
    plays = [best_play(costs, hand, mana) for mana in range(turn + 1) for hand in hands]
    casts = np.array([cast for cast, _ in plays], dtype=np.int64) @ _one_of_each(len(kinds))[list(most_by_column)]
    mana_spent = np.array([mana for _, mana in plays])
    cast_before = _unpack(games.cast, len(kinds))
    for draw in draws:
        row = draw[games.row]
        play = np.minimum(seen[:, 0][row], turn).astype(np.int32)
        for column, most in most_by_column.items():
            play *= most + 1
            play += np.minimum(seen[:, column][row] - cast_before[:, column], most)
        yield row, games.cast + casts[play], games.spent + games.orders * mana_spent[play]


def _merged(by_draw: list[tuple[Whole, Whole]], orders: Whole, kinds: int) -> _MergedOrders:
    """`by_draw` has, for each card drawn, every game's row and cast cards as one key, and its mana spent."""
    keys, group = np.unique(np.concatenate([keys for keys, _ in by_draw]), return_inverse=True)
    row, cast = np.divmod(keys, 1 << _BITS * kinds)
    merged_orders = _totals(group, np.tile(orders, len(by_draw)), len(keys))
    spent = _totals(group, np.concatenate([spent for _, spent in by_draw]), len(keys))
    return _MergedOrders(row, cast, merged_orders, spent)


def _totals(group: Whole, values: Whole, groups: int) -> Whole:
    totals = np.zeros(groups, dtype=np.int64)
    np.add.at(totals, group, values)
    return totals


def _one_of_each(kinds: int) -> Whole:
    """For each kind, the packed count of a single card of it."""
    return 1 << (_BITS * np.arange(kinds, dtype=np.int64))


def _unpack(packed: Whole, kinds: int) -> Seen:
    columns = [((packed >> (_BITS * kind)) & (2**_BITS - 1)).astype(np.int8) for kind in range(kinds)]
    # Readers go down one column at a time, so each column lies together in memory.
    return np.stack(columns).T
