"""Find the best mana curves: weigh many decks at once in floating point, then confirm the leaders exactly."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import falling
from deckodds.engine.curve.worth import Goal, Worth, mean_worth

Counts = tuple[int, ...]
Box = Sequence[tuple[int, int]]
"""The fewest and most copies of each kind."""

_LEADERS = 6
_PRODUCTS_PER_STEP = 18_000


class Search(NamedTuple):
    leaders: list[tuple[Counts, Fraction]]
    decks: int
    """How many decks the ranges allow."""
    exhaustive: bool


def decks_in(box: Box, deck_size: int) -> int:
    return _by_total(box, deck_size)[deck_size]


def _by_total(box: Box, most: int) -> list[int]:
    ways = [1] + [0] * most
    for low, high in box:
        running = [0]
        for count in ways:
            running.append(running[-1] + count)
        ways = [running[max(0, total - low + 1)] - running[max(0, total - high)] for total in range(most + 1)]
    return ways


def search(worth: Worth, goal: Goal, box: Box, deck_size: int, budget: Budget) -> Search:
    weigher = _Weigher(worth, goal, deck_size, budget)
    exhaustive = weigher.cost(box) <= budget.left * 2 // 3
    if exhaustive:
        leaders = weigher.leaders(box)
    else:
        climbs = [weigher.climb(box, _start(box, deck_size, land_share)) for land_share in (0.35, 0.45, 0.55)]
        leaders = sorted({leader for climb in climbs for leader in climb}, reverse=True)
    decks = list(dict.fromkeys(deck for _, deck in leaders))[:_LEADERS]
    confirmed = [(deck, mean_worth(worth, goal, deck, budget)) for deck in decks]
    return Search(sorted(confirmed, key=lambda found: (-found[1], found[0])), decks_in(box, deck_size), exhaustive)


def _start(box: Box, deck_size: int, land_share: float) -> Counts:
    """A deck within the ranges, as near as they allow to that share of lands and equal numbers of the rest."""
    wanted = [land_share * deck_size] + [(1 - land_share) * deck_size / (len(box) - 1)] * (len(box) - 1)
    deck = [low for low, _ in box]
    for _ in range(deck_size - sum(deck)):
        deck[min((k for k in range(len(box)) if deck[k] < box[k][1]), key=lambda k: deck[k] - wanted[k])] += 1
    return tuple(deck)


class _Weigher:
    """Splitting the kinds in two halves makes the value of every deck two matrix products."""

    def __init__(self, worth: Worth, goal: Goal, deck_size: int, budget: Budget) -> None:
        self._deck_size, self._budget, self._cards = deck_size, budget, worth.cards
        self._middle = worth.seen.shape[1] // 2
        budget.spend(len(worth.seen) // 2)
        totals = getattr(worth, goal)
        self._seen, index = [], []
        for half in (worth.seen[:, : self._middle], worth.seen[:, self._middle :]):
            # Sorted by their number of cards first, so that the blocks below are runs of rows and columns.
            codes = half.astype(np.int64) @ (16 ** np.arange(half.shape[1]) + 16 ** half.shape[1])
            _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
            self._seen.append(half[first])
            index.append(inverse)
        starts = [np.searchsorted(seen.sum(axis=1), np.arange(self._cards + 2)) for seen in self._seen]
        in_left = worth.seen[:, : self._middle].sum(axis=1)
        # The two halves of a count add up to the cards seen, so the matrix is zero outside one block for each split.
        self._blocks: list[tuple[NDArray[np.float64], slice]] = []
        for cards in range(self._cards + 1):
            top, bottom = starts[0][cards : cards + 2]
            first, last = starts[1][self._cards - cards : self._cards - cards + 2]
            block, inside = np.zeros((bottom - top, last - first)), in_left == cards
            block[index[0][inside] - top, index[1][inside] - first] = totals[inside]
            self._blocks.append((block / float(falling(deck_size, self._cards)), slice(first, last)))
        copies = np.arange(deck_size + 1.0)[:, None] - np.arange(self._cards)
        self._falling = np.hstack([np.ones((deck_size + 1, 1)), np.cumprod(np.maximum(copies, 0), axis=1)])

    def cost(self, box: Box) -> int:
        left, right = (sum(_by_total(half, self._deck_size)) for half in (box[: self._middle], box[self._middle :]))
        rows, columns = map(len, self._seen)
        decks = decks_in(box, self._deck_size)
        products = right * sum(block.size for block, _ in self._blocks) + decks * rows
        return (
            500
            + 12 * self._deck_size
            + products // _PRODUCTS_PER_STEP
            + (left * rows + right * columns) // 100
            + decks // 100
        )

    def leaders(self, box: Box) -> list[tuple[float, Counts]]:
        self._budget.spend(self.cost(box))
        left, right = (self._halves(half) for half in (box[: self._middle], box[self._middle :]))
        left_totals, right_totals = left.sum(axis=1), right.sum(axis=1)
        found = []
        for total in np.intersect1d(left_totals, self._deck_size - right_totals):
            lefts, rights = left[left_totals == total], right[right_totals == self._deck_size - total]
            weights = self._weights(rights, 1).T
            values = self._weights(lefts, 0) @ np.vstack([block @ weights[run] for block, run in self._blocks])
            for place in np.argpartition(-values, min(_LEADERS, values.size) - 1, axis=None)[:_LEADERS]:
                i, j = divmod(int(place), len(rights))
                found.append((float(values[i, j]), (*lefts[i].tolist(), *rights[j].tolist())))
        return sorted(found, reverse=True)[:_LEADERS]

    def climb(self, box: Box, deck: Counts) -> list[tuple[float, Counts]]:
        """Move to the best deck within a copy or two of each kind, until that is a deck met before."""
        visited, reach = set(), 2 if len(box) < 8 else 1
        while True:
            visited.add(deck)
            near = [(max(low, n - reach), min(high, n + reach)) for (low, high), n in zip(box, deck, strict=True)]
            leaders = self.leaders(near)
            deck = leaders[0][1]
            if deck in visited:
                return leaders

    def _halves(self, box: Box) -> NDArray[np.int64]:
        decks = np.zeros((1, 0), dtype=np.int64)
        for low, high in box:
            copies = np.arange(low, high + 1)
            rows, columns = np.nonzero(decks.sum(axis=1)[:, None] + copies <= self._deck_size)
            decks = np.hstack([decks[rows], copies[columns, None]])
        return decks

    def _weights(self, decks: NDArray[np.int64], half: int) -> NDArray[np.float64]:
        weights = np.ones((len(decks), len(self._seen[half])))
        for copies, seen in zip(decks.T, self._seen[half].T, strict=True):
            weights *= self._falling[copies][:, seen]
        return weights
