"""Every order of draws, played at once. Orders that have seen and cast the same cards are merged after each turn."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import prod
from typing import NamedTuple

import numpy as np

from deckodds.engine.combinatorics import factorial
from deckodds.engine.curve.kinds import best_play, most_cast
from deckodds.engine.curve.packing import Counts, Whole, one_of_each, pack, pair, unpack, unpair


class Worth(NamedTuple):
    """One row for each count of cards seen by a turn; the totals are over every order in which they could come."""

    seen: Counts
    mana_spent: Whole
    curve_out: Whole

    @property
    def cards(self) -> int:
        return int(self.seen[0].sum())


class _Games(NamedTuple):
    """One entry for each group of merged orders. Land drops follow from the cards seen."""

    row: Whole
    """Which count of cards they have seen."""
    cast: Whole
    orders: Whole
    spent: Whole
    """The mana spent so far, added up over the orders."""


def play_every_order(kinds: tuple[int, ...], first_seen: int, turns: int) -> Iterator[Worth]:
    """The worth after each turn. `kinds` starts with LAND, and `first_seen` cards are seen on turn 1."""
    packed_seen, orders = _first_hands(len(kinds), first_seen)
    games = _Games(np.arange(len(orders)), np.zeros_like(orders), orders, np.zeros_like(orders))
    on_curve = orders
    # For each card that may be drawn, the row to which it takes each row. Turn 1's card is among the first seen.
    draws = [games.row]
    for turn in range(1, turns + 1):
        if turn > 1:
            packed_seen, draws = _draw(packed_seen, len(kinds))
            on_curve = _totals(np.concatenate(draws), np.tile(on_curve, len(draws)), len(packed_seen))
        seen = unpack(packed_seen, len(kinds))
        has_drop = seen[:, kinds.index(turn)] > 0 if turn in kinds else False
        on_curve = on_curve * ((seen[:, 0] >= turn) & has_drop)

        this_turn = _Turn(kinds, turn, seen, games)
        spent, going_on = np.zeros(len(seen), dtype=np.int64), []
        for draw in draws:
            played = this_turn.play(draw)
            np.add.at(spent, played.row, played.spent)
            if turn < turns:
                going_on.append((pair(played.row, played.cast, len(kinds)), played.spent))
        yield Worth(seen, spent, on_curve)
        if going_on:
            games = _merged(going_on, games.orders, len(kinds))


def _first_hands(kinds: int, cards: int) -> tuple[Whole, Whole]:
    """Every count of so many cards, packed and sorted, and the orders in which each can come."""
    hands = [[hand.count(kind) for kind in range(kinds)] for hand in combinations_with_replacement(range(kinds), cards)]
    orders = np.array([factorial(cards) // prod(map(factorial, hand)) for hand in hands], dtype=np.int64)
    packed = pack(hands)
    rising = np.argsort(packed)
    return packed[rising], orders[rising]


def _draw(packed_seen: Whole, kinds: int) -> tuple[Whole, list[Whole]]:
    """The counts one card later, and for each kind drawn, where each earlier count is among them."""
    drawn = packed_seen[None, :] + one_of_each(kinds)[:, None]
    later = np.unique(drawn)
    return later, list(np.searchsorted(later, drawn))


def _merged(by_draw: list[tuple[Whole, Whole]], orders: Whole, kinds: int) -> _Games:
    """`by_draw` has, for each card drawn, every game's row and cast cards as a pair, and its mana spent."""
    pairs, group = np.unique(np.concatenate([pairs for pairs, _ in by_draw]), return_inverse=True)
    row, cast = unpair(pairs, kinds)
    merged_orders = _totals(group, np.tile(orders, len(by_draw)), len(pairs))
    spent = _totals(group, np.concatenate([spent for _, spent in by_draw]), len(pairs))
    return _Games(row, cast, merged_orders, spent)


class _Turn:
    """The best play is worked out once for each mana and each hand, as far as the turn could cast it, and looked up."""

    def __init__(self, kinds: tuple[int, ...], turn: int, seen: Counts, games: _Games) -> None:
        self._turn, self._seen, self._games = turn, seen, games
        self._cast = unpack(games.cast, len(kinds))
        self._most_by_column = {column: most for column, kind in enumerate(kinds) if (most := most_cast(kind, turn))}
        columns = list(self._most_by_column)
        costs = tuple(kinds[column] for column in columns)
        hands = list(product(*(range(most + 1) for most in self._most_by_column.values())))
        plays = [best_play(costs, hand, mana) for mana in range(turn + 1) for hand in hands]
        self._casts = np.array([cast for cast, _ in plays], dtype=np.int64) @ one_of_each(len(kinds))[columns]
        self._mana = np.array([mana for _, mana in plays])

    def play(self, draw: Whole) -> _Games:
        games = self._games
        row = draw[games.row]
        play = self._place_among_plays(row)
        return _Games(row, games.cast + self._casts[play], games.orders, games.spent + games.orders * self._mana[play])

    def _place_among_plays(self, row: Whole) -> Whole:
        place: Whole = np.minimum(self._seen[:, 0][row], self._turn).astype(np.int32)
        for column, most in self._most_by_column.items():
            in_hand = self._seen[:, column][row] - self._cast[:, column]
            place *= most + 1
            place += np.minimum(in_hand, most)
        return place


def _totals(group: Whole, values: Whole, groups: int) -> Whole:
    totals = np.zeros(groups, dtype=np.int64)
    np.add.at(totals, group, values)
    return totals
