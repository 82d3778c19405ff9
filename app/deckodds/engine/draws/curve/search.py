"""Find the best mana curves: weigh many decks at once in floating point, then confirm the leaders exactly."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from deckodds.budget import Budget
from deckodds.engine.combinatorics import falling
from deckodds.engine.draws.arrays import Weights, Whole, distinct_rows, every_deck
from deckodds.engine.draws.curve.worth import Copies, CurveWorth, Goal, Seen, mean_worth, ways_to_draw
from deckodds.engine.ratios import Bounds, decks_by_size, how_many, nearest

_LEADERS = 6
_PRODUCTS_PER_STEP = 18_000
_LAND_SHARES_TO_START_FROM = (0.35, 0.45, 0.55)
_KINDS_FOR_SHORT_STRIDES = 8


class _Weighed(NamedTuple):
    value: float
    deck: Copies


class _Half:
    """The different counts seen of half of the kinds, with those of as many cards lying together."""

    def __init__(self, seen: Seen, deck_size: int, most_cards: int) -> None:
        self.cards_by_row = seen.sum(axis=1, dtype=np.int64)
        rows, self.place_by_row = distinct_rows(np.column_stack([self.cards_by_row, seen[:, ::-1]]))
        self.counts = np.flip(rows[:, 1:], axis=1)
        self._starts = np.searchsorted(rows[:, 0], np.arange(most_cards + 2))
        self._ways = ways_to_draw(np.arange(deck_size + 1), most_cards)

    def places_with(self, cards: int) -> range:
        return range(self._starts[cards], self._starts[cards + 1])

    def weights(self, half_decks: Whole) -> Weights:
        """For each half of a deck, the ways to draw each count."""
        weights = np.ones((len(half_decks), len(self.counts)))
        for copies, seen in zip(half_decks.T, self.counts.T, strict=True):
            weights *= self._ways[copies][:, seen]
        return weights


class _Weigher:
    """Weighs many decks at once, in floating point.

    Split the kinds into a left half and a right half. The weight of a run of draws is then one factor for each half, so
    the worth of every deck is `left weights @ worth @ right weights`: two matrix products.
    """

    def __init__(self, worth: CurveWorth, goal: Goal, deck_size: int, budget: Budget) -> None:
        budget.spend(len(worth.seen) // 2)
        self._deck_size, self._budget = deck_size, budget
        self._middle = worth.seen.shape[1] // 2
        self._left = _Half(worth.seen[:, : self._middle], deck_size, worth.cards)
        self._right = _Half(worth.seen[:, self._middle :], deck_size, worth.cards)
        # The halves of a count add up to the cards seen, so the matrix is zero outside one block for each split.
        values = getattr(worth, goal) / float(falling(deck_size, worth.cards))
        self._blocks = [self._block(values, cards, worth.cards - cards) for cards in range(worth.cards + 1)]

    def leaders(self, ranges: Bounds) -> list[_Weighed]:
        """The best decks within the ranges, best first."""
        self._budget.spend(self.steps(ranges))
        lefts, rights = (every_deck(half, self._deck_size) for half in self._halves(ranges))
        left_sizes, room_for_left = lefts.sum(axis=1), self._deck_size - rights.sum(axis=1)
        found = []
        for size in np.intersect1d(left_sizes, room_for_left):
            found += self._best_pairs(lefts[left_sizes == size], rights[room_for_left == size])
        return sorted(found, reverse=True)[:_LEADERS]

    def steps(self, ranges: Bounds) -> int:
        lefts, rights = (sum(decks_by_size(half, self._deck_size)) for half in self._halves(ranges))
        decks = how_many(ranges, self._deck_size)
        weights = lefts * len(self._left.counts) + rights * len(self._right.counts)
        products = rights * sum(block.size for block, _ in self._blocks) + decks * len(self._left.counts)
        return 500 + 12 * self._deck_size + products // _PRODUCTS_PER_STEP + weights // 100 + decks // 100

    def _halves(self, ranges: Bounds) -> tuple[Bounds, Bounds]:
        return ranges[: self._middle], ranges[self._middle :]

    def _block(self, values: Weights, left_cards: int, right_cards: int) -> tuple[Weights, slice]:
        """The part of the matrix for one split of the cards seen, and which columns it covers."""
        rows, columns = self._left.places_with(left_cards), self._right.places_with(right_cards)
        inside = self._left.cards_by_row == left_cards
        row, column = self._left.place_by_row[inside] - rows.start, self._right.place_by_row[inside] - columns.start
        block = np.zeros((len(rows), len(columns)))
        block[row, column] = values[inside]
        return block, slice(columns.start, columns.stop)

    def _best_pairs(self, lefts: Whole, rights: Whole) -> list[_Weighed]:
        right_weights = self._right.weights(rights).T
        by_left_count = np.vstack([block @ right_weights[columns] for block, columns in self._blocks])
        values = self._left.weights(lefts) @ by_left_count
        places = np.argpartition(-values, min(_LEADERS, values.size) - 1, axis=None)[:_LEADERS]
        return [
            _Weighed(float(values[left, right]), (*lefts[left].tolist(), *rights[right].tolist()))
            for left, right in zip(*np.unravel_index(places, values.shape), strict=True)
        ]


class CurveSearch(NamedTuple):
    leaders: list[tuple[Copies, Fraction]]
    decks: int
    """How many decks the ranges allow."""
    exhaustive: bool


def best_curves(worth: CurveWorth, goal: Goal, ranges: Bounds, deck_size: int, budget: Budget) -> CurveSearch:
    """Weigh every deck if the budget allows, and otherwise climb from three starts."""
    weigher = _Weigher(worth, goal, deck_size, budget)
    exhaustive = weigher.steps(ranges) <= budget.left * 2 // 3
    if exhaustive:
        leaders = weigher.leaders(ranges)
    else:
        starts = [_start(ranges, deck_size, share) for share in _LAND_SHARES_TO_START_FROM]
        leaders = sorted({leader for start in starts for leader in _climb(weigher, ranges, start)}, reverse=True)
    decks = list(dict.fromkeys(leader.deck for leader in leaders))[:_LEADERS]
    exact = {deck: mean_worth(worth, goal, deck, budget) for deck in sorted(decks)}
    best_first = sorted(exact.items(), key=lambda found: found[1], reverse=True)
    return CurveSearch(best_first, how_many(ranges, deck_size), exhaustive)


def _start(ranges: Bounds, deck_size: int, land_share: float) -> Copies:
    """A deck within the ranges, as near as they allow to that share of lands and equal numbers of the rest."""
    spells = len(ranges) - 1
    wanted = [land_share * deck_size] + [(1 - land_share) * deck_size / spells] * spells
    return nearest(wanted, ranges, deck_size)


def _climb(weigher: _Weigher, ranges: Bounds, deck: Copies) -> list[_Weighed]:
    """Move to the best deck within a copy or two of each kind, until that is a deck met before."""
    stride = 2 if len(ranges) < _KINDS_FOR_SHORT_STRIDES else 1
    visited = set()
    while deck not in visited:
        visited.add(deck)
        near = [
            (max(low, copies - stride), min(high, copies + stride))
            for (low, high), copies in zip(ranges, deck, strict=True)
        ]
        leaders = weigher.leaders(near)
        deck = leaders[0].deck
    return leaders
