"""Weigh many decks at once, in floating point.

Split the kinds into a left half and a right half. The weight of a run of draws is then one factor for each half, so
the worth of every deck is `left weights @ worth @ right weights`: two matrix products.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import falling
from deckodds.engine.curve.games import Worth
from deckodds.engine.curve.packing import Counts, Whole, pack, pair
from deckodds.engine.curve.ranges import Ranges, every_deck
from deckodds.engine.curve.worth import Copies, Goal, ways_to_draw
from deckodds.engine.ratios import decks_by_size, how_many

Matrix = NDArray[np.float64]

LEADERS = 6
_PRODUCTS_PER_STEP = 18_000


class Weighed(NamedTuple):
    value: float
    deck: Copies


class _Half:
    """The different counts seen of half of the kinds, with those of as many cards lying together."""

    def __init__(self, seen: Counts, deck_size: int, most_cards: int) -> None:
        self.cards_by_row = seen.sum(axis=1, dtype=np.int64)
        keys = pair(self.cards_by_row, pack(seen), seen.shape[1])
        _, first_rows, self.place_by_row = np.unique(keys, return_index=True, return_inverse=True)
        self.counts = seen[first_rows]
        self._starts = np.searchsorted(self.cards_by_row[first_rows], np.arange(most_cards + 2))
        self._ways = ways_to_draw(np.arange(deck_size + 1), most_cards)

    def places_with(self, cards: int) -> range:
        return range(self._starts[cards], self._starts[cards + 1])

    def weights(self, half_decks: Whole) -> Matrix:
        """For each half of a deck, the ways to draw each count."""
        weights = np.ones((len(half_decks), len(self.counts)))
        for copies, seen in zip(half_decks.T, self.counts.T, strict=True):
            weights *= self._ways[copies][:, seen]
        return weights


class Weigher:
    def __init__(self, worth: Worth, goal: Goal, deck_size: int, budget: Budget) -> None:
        budget.spend(len(worth.seen) // 2)
        self._deck_size, self._budget = deck_size, budget
        self._middle = worth.seen.shape[1] // 2
        self._left = _Half(worth.seen[:, : self._middle], deck_size, worth.cards)
        self._right = _Half(worth.seen[:, self._middle :], deck_size, worth.cards)
        # The halves of a count add up to the cards seen, so the matrix is zero outside one block for each split.
        values = getattr(worth, goal) / float(falling(deck_size, worth.cards))
        self._blocks = [self._block(values, cards, worth.cards - cards) for cards in range(worth.cards + 1)]

    def leaders(self, ranges: Ranges) -> list[Weighed]:
        """The best decks within the ranges, best first."""
        self._budget.spend(self.steps(ranges))
        lefts, rights = (every_deck(half, self._deck_size) for half in self._halves(ranges))
        left_sizes, room_for_left = lefts.sum(axis=1), self._deck_size - rights.sum(axis=1)
        found = []
        for size in np.intersect1d(left_sizes, room_for_left):
            found += self._best_pairs(lefts[left_sizes == size], rights[room_for_left == size])
        return sorted(found, reverse=True)[:LEADERS]

    def steps(self, ranges: Ranges) -> int:
        lefts, rights = (sum(decks_by_size(half, self._deck_size)) for half in self._halves(ranges))
        decks = how_many(ranges, self._deck_size)
        weights = lefts * len(self._left.counts) + rights * len(self._right.counts)
        products = rights * sum(block.size for block, _ in self._blocks) + decks * len(self._left.counts)
        return 500 + 12 * self._deck_size + products // _PRODUCTS_PER_STEP + weights // 100 + decks // 100

    def _halves(self, ranges: Ranges) -> tuple[Ranges, Ranges]:
        return ranges[: self._middle], ranges[self._middle :]

    def _block(self, values: Matrix, left_cards: int, right_cards: int) -> tuple[Matrix, slice]:
        """The part of the matrix for one split of the cards seen, and which columns it covers."""
        rows, columns = self._left.places_with(left_cards), self._right.places_with(right_cards)
        inside = self._left.cards_by_row == left_cards
        row, column = self._left.place_by_row[inside] - rows.start, self._right.place_by_row[inside] - columns.start
        block = np.zeros((len(rows), len(columns)))
        block[row, column] = values[inside]
        return block, slice(columns.start, columns.stop)

    def _best_pairs(self, lefts: Whole, rights: Whole) -> list[Weighed]:
        right_weights = self._right.weights(rights).T
        by_left_count = np.vstack([block @ right_weights[columns] for block, columns in self._blocks])
        values = self._left.weights(lefts) @ by_left_count
        places = np.argpartition(-values, min(LEADERS, values.size) - 1, axis=None)[:LEADERS]
        return [
            Weighed(float(values[left, right]), (*lefts[left].tolist(), *rights[right].tolist()))
            for left, right in zip(*np.unravel_index(places, values.shape), strict=True)
        ]
