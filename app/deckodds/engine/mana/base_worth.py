"""What it is worth to one cost to see so many copies of each land that may change."""

from collections import Counter
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose
from deckodds.engine.opening.smoother import land_spread
from deckodds.engine.ratios import Bounds
from deckodds.errors import DeckoddsError
from deckodds.model.deck import Card, Deck, pays
from deckodds.model.game import Deal
from deckodds.model.mana import ANY, Cost, payments

Whole = NDArray[np.int64]

Weights = NDArray[np.float64]

MOST_CELLS = 4_000_000


def every_base(bounds: Bounds, total: int) -> Whole:
    """One row for each way to share the total."""
    bases = np.zeros((1, 0), dtype=np.int64)
    for place, (low, high) in enumerate(bounds):
        rest, copies = bounds[place + 1 :], np.arange(low, min(high, total) + 1)
        left = total - bases.sum(axis=1)[:, None] - copies
        rows, columns = np.nonzero((left >= sum(low for low, _ in rest)) & (left <= sum(high for _, high in rest)))
        bases = np.hstack([bases[rows], copies[columns, None]])
    return bases


class SeenLands:
    """Every count of the varied lands that can be seen, fewest lands first, with its place in a table of them all."""

    def __init__(self, most: Whole, deepest: int, budget: Budget) -> None:
        self.most, self.shape = most, tuple((most + 1).tolist())
        budget.spend(50 + prod(self.shape) // 50)
        counts = every_base([*((0, copies) for copies in most.tolist()), (0, deepest)], deepest)[:, :-1]
        self.counts = counts[np.argsort(counts.sum(axis=1), kind="stable")]
        self.lands = self.counts.sum(axis=1)
        self.strides = np.array([prod(self.shape[axis + 1 :]) for axis in range(len(most))])


class CostTests:
    """A cost on a turn, as Hall's tests: so many lands that pay one of these pips, and perhaps an untapped one."""

    def __init__(self, cost: Cost, turn: int) -> None:
        ways = [self._tests(needs, turn) for needs in payments(cost) if needs.total() <= turn]
        self._tests_used = list(dict.fromkeys(test for way in ways for test in way)) or [((ANY,), False)]
        needs = [[way.get(test, 0) for test in self._tests_used] for way in ways]
        self.needs = np.array(needs, dtype=np.int64).reshape(len(ways), len(self._tests_used))
        """One row for each way to pay."""
        self.enough = self.needs.max(axis=0, initial=0)

    @staticmethod
    def _tests(needs: Counter[str], turn: int) -> dict[tuple[tuple[str, ...], bool], int]:
        pips = sorted(needs.keys() - {ANY})
        unions = [union for size in range(len(pips)) for union in combinations(pips, size + 1)]
        tests = {(union, False): sum(needs[pip] for pip in union) for union in unions}
        tests[(ANY,), False] = needs.total()
        if needs.total() == turn:
            # It takes every land drop, so the last land must enter untapped.
            tests[(ANY,) if needs[ANY] else tuple(pips), True] = 1
        return tests

    def serves(self, land: Card) -> tuple[int, ...]:
        return tuple(
            int(any(pays(land, pip) for pip in pips) and not (untapped and land.tapped))
            for pips, untapped in self._tests_used
        )


class _Staying(NamedTuple):
    """Sets of the lands that stay, grouped by all that matters about them."""

    served: Whole
    lands: Whole
    holds_last_card: Whole
    ways: Weights


def _sets_of_staying(staying: list[Card], paying: CostTests, most: int, budget: Budget) -> _Staying:
    """A tapped land that is the last card seen cannot pay on that turn, so one land of a set may be marked as it."""
    kinds: Counter[tuple[tuple[int, ...], bool]] = Counter()
    for land in staying:
        kinds[paying.serves(land), bool(land.tapped)] += land.have
    ceiling = np.array([*paying.enough, most + 1, 2])
    states, ways = np.zeros((1, len(ceiling)), dtype=np.int64), np.ones(1)
    for (serves, tapped), copies in kinds.items():
        ordinary = np.array([*serves, 1, 0])
        last = np.array([*(0 if tapped else one for one in serves), 1, 1])
        taken = range(min(copies, most) + 1)
        moves = np.array([ordinary * count + last * marked for marked in (0, 1) for count in taken])
        weights = [float(choose(copies, count) * (copies - count) ** marked) for marked in (0, 1) for count in taken]
        _check_fits(len(states) * len(moves) * len(ceiling))
        budget.spend(100 + len(states) * len(moves) * (8 + len(ceiling)) // 30)
        states = np.minimum(states[:, None] + moves, ceiling).reshape(-1, len(ceiling))
        ways = np.outer(ways, weights).ravel()
        possible = (states[:, -2] <= most) & (states[:, -1] <= 1) & (ways > 0)
        states, merged = distinct_rows(states[possible])
        ways = np.bincount(merged, ways[possible]).astype(np.float64)
    return _Staying(states[:, :-2], states[:, -2], states[:, -1], ways)


def add_worth(
    worth: Weights,
    seen: SeenLands,
    paying: CostTests,
    varied: list[Card],
    staying: list[Card],
    arrivals: Weights,
    budget: Budget,
) -> None:
    most = arrivals.shape[1] - 1
    counts, lands = seen.counts[seen.lands <= most], seen.lands[seen.lands <= most]
    sets = _sets_of_staying(staying, paying, most, budget)
    _check_fits(len(counts) * len(paying.enough))
    budget.spend(200 + len(counts) * (10 + len(paying.enough) + len(varied)) // 40)
    served, kind = distinct_rows(np.minimum(counts @ np.array(list(map(paying.serves, varied))), paying.enough))
    _check_fits(len(served) * len(sets.ways))
    budget.spend(len(served) * len(sets.ways) * (most + paying.needs.size) // 200)
    is_paid = np.zeros((len(served), len(sets.ways)), dtype=np.bool_)
    for needs in paying.needs:
        meets_all = np.ones_like(is_paid)
        for own, lacking in zip(sets.served.T, (needs - served).T, strict=True):
            meets_all &= own[None, :] >= lacking[:, None]
        is_paid |= meets_all
    padded = np.pad(arrivals, ((0, 0), (0, most + 2)))
    all_lands = sets.lands[:, None] + np.arange(most + 2)
    # By kind and by varied lands seen: the worth if the last card is none of them, and if it is one particular one.
    last_is_other = is_paid @ (sets.ways[:, None] * padded[sets.holds_last_card[:, None], all_lands])
    last_is_varied = is_paid @ ((sets.ways * (1 - sets.holds_last_card))[:, None] * padded[1, all_lands])
    places = counts @ seen.strides
    untapped = counts @ np.array([int(not land.tapped) for land in varied])
    worth[places] += last_is_other[kind, lands] + untapped * last_is_varied[kind, lands]
    for axis, land in enumerate(varied):
        if land.tapped:
            room = counts[:, axis] < seen.most[axis]
            with_one_more = (counts[room, axis] + 1) * last_is_varied[kind[room], lands[room] + 1]
            worth[places[room] + seen.strides[axis]] += with_one_more


def arrival_chances(deck: Deck, deal: Deal, turn: int, budget: Budget) -> Weights:
    """By its size, the chance of seeing just one set of lands: with a spell last, and with one particular land last."""
    lands, hand, seen = deck.count(deck.of_type("Land")), deal.hand_size, deal.seen_by(turn)
    draws = seen - hand
    budget.spend(50 + 3 * hand * (draws + 1))
    chances = np.zeros((2, seen + 1))
    for in_hand, offered in enumerate(land_spread(deal.smoother, deck.size, lands, hand, budget)):
        for drawn in range(min(draws, lands - in_hand) + 1):
            ways = choose(lands - in_hand, drawn) * choose(deck.size - hand - lands + in_hand, draws - drawn)
            chance = float(offered) * ways / choose(deck.size - hand, draws) / choose(lands, in_hand + drawn)
            land_is_last = drawn / draws if draws else in_hand / hand
            chances[0, in_hand + drawn] += chance * (1 - land_is_last)
            chances[1, in_hand + drawn] += chance * land_is_last / max(1, in_hand + drawn)
    return chances


def distinct_rows(rows: Whole) -> tuple[Whole, NDArray[np.intp]]:
    """The different rows, and which of them each row is. Sorting on one number a row is far faster than on all."""
    codes = np.zeros(len(rows), dtype=np.int64)
    for column in rows.T:
        if codes.max() > 2**48:
            codes = np.unique(codes, return_inverse=True)[1]
        codes = codes * (column.max() + 1) + column
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return rows[first], inverse


def _check_fits(cells: int) -> None:
    """Long work has steps enough to fill the memory. Past this, the caller searches instead."""
    if cells > MOST_CELLS:
        raise DeckoddsError("too_complex", "There are too many kinds of land to weigh every mana base at once.")
