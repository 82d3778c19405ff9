"""Weigh every mana base at once, with lands alone and no mulligans.

What a draw is worth does not depend on the deck; only its weight does. So the worth of seeing so many copies of each
land that may change is totalled once, over all the spells and all the lands that stay. A mana base only weighs it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, starmap
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose
from deckodds.engine.draws.arrays import Weights, Whole, distinct_rows, every_deck
from deckodds.engine.opening.dealing import land_spread
from deckodds.engine.ratios import Bounds, how_many
from deckodds.errors import DeckoddsError
from deckodds.model.deck import Card, Deck, pays, with_borrowed_mana
from deckodds.model.game import Deal
from deckodds.model.mana import ANY, COLOURS, Cost, payments

Wants = Mapping[tuple[Cost, int], int]
"""The copies of spells that want each cost on each turn."""

_MOST_BASES = 1_000_000
_ROUNDING = 1e-11
MOST_CELLS = 4_000_000


def can_weigh_all(bounds: Bounds, total: int, deepest: int) -> bool:
    """`deepest` is the most cards that any spell sees."""
    cells = prod(min(high, deepest, total) + 1 for _, high in bounds)
    box = prod(min(high, total) - low + 1 for low, high in bounds)
    return cells <= MOST_CELLS and box <= 30 * MOST_CELLS and how_many(bounds, total) <= _MOST_BASES


def mean_chances(deck: Deck, rows: Sequence[int], bases: Whole, wants: Wants, deal: Deal, budget: Budget) -> Weights:
    """For each base, which gives the copies of `rows`, the mean chance to pay for the spells on their turns.

    A base that is known to fall short of the best may be given an upper bound, which also falls short.
    """
    groups = _by_rules(deck, rows, bases, budget)
    with_all = [replace(card, have=1) if row in rows else card for row, card in enumerate(deck.cards)]
    richest = with_borrowed_mana(with_all, deck.commanders)
    scores, best = _under_rules(richest, deck, rows, bases, wants, deal, budget), 0.0
    for resolved, alike in sorted(groups, key=lambda group: -scores[group[1]].max()):
        pairs = list(zip(resolved.cards, richest, strict=True))
        is_same = all((own.produces, own.tapped) == (rich.produces, rich.tapped) for own, rich in pairs)
        if not is_same and (scores[alike].max() >= best - _ROUNDING or not all(starmap(_is_no_better, pairs))):
            scores[alike] = _under_rules(resolved.cards, deck, rows, bases[alike], wants, deal, budget)
        best = max(best, scores[alike].max())
    return scores


def _is_no_better(land: Card, other: Card) -> bool:
    pays_no_more = all(pays(other, pip) or not pays(land, pip) for pip in (ANY, *COLOURS))
    return pays_no_more and bool(land.tapped) >= bool(other.tapped)


def _under_rules(
    cards: Sequence[Card], deck: Deck, rows: Sequence[int], bases: Whole, wants: Wants, deal: Deal, budget: Budget
) -> Weights:
    """With the lands doing what they do in `cards`, whichever of them a base has."""
    deepest = deal.seen_by(max(turn for _, turn in wants))
    seen = _SeenLands(np.minimum(bases.max(axis=0), deepest), deepest, budget)
    varied = [cards[row] for row in rows]
    staying = [card for row, card in enumerate(cards) if card.is_land and card.have and row not in rows]
    worth = np.zeros(prod(seen.shape))
    for (cost, turn), copies in wants.items():
        arrivals = _arrival_chances(deck, deal, turn, budget) * copies / sum(wants.values())
        _add_worth(worth, seen, _CostTests(cost, turn), varied, staying, arrivals, budget)
    return _weighed(worth, seen.shape, bases, budget)


def _by_rules(deck: Deck, rows: Sequence[int], bases: Whole, budget: Budget) -> list[tuple[Deck, NDArray[np.bool_]]]:
    """Groups of bases in which the lands do the same. What a fetch land makes depends on which others are there."""
    present = (bases > 0) @ (1 << np.arange(len(rows))) if any(card.borrows for card in deck.cards) else 0 * bases[:, 0]
    groups: list[tuple[Deck, NDArray[np.bool_]]] = []
    for pattern, first in zip(*np.unique(present, return_index=True), strict=True):
        budget.spend(20 * len(deck.cards) + len(bases) // 500)
        resolved = deck.with_counts(dict(zip(rows, bases[first].tolist(), strict=True)))
        assert resolved is not None
        alike = next((alike for other, alike in groups if other.has_rules_of(resolved)), None)
        if alike is None:
            groups.append((resolved, present == pattern))
        else:
            alike |= present == pattern
    return groups


def _weighed(worth: Weights, shape: tuple[int, ...], bases: Whole, budget: Budget) -> Weights:
    """With the lands split in two halves, the value of every base is two matrix products."""
    middle = len(shape) // 2
    (lefts, left_of), (rights, right_of) = distinct_rows(bases[:, :middle]), distinct_rows(bases[:, middle:])
    table = worth.reshape(prod(shape[:middle]), -1)
    products = len(lefts) * table.shape[1] * (table.shape[0] + len(rights))
    budget.spend(
        300 + len(bases) + products // 5_000 + (len(lefts) * table.shape[0] + len(rights) * table.shape[1]) // 100
    )
    by_left = _ways_to_see(lefts, shape[:middle]) @ table
    blocks = [
        by_left @ _ways_to_see(block, shape[middle:]).T for block in np.array_split(rights, len(rights) // 500 + 1)
    ]
    values: Weights = np.hstack(blocks)[left_of, right_of]
    return values


def _ways_to_see(bases: Whole, shape: tuple[int, ...]) -> Weights:
    ways = np.ones((len(bases), 1))
    for copies, length in zip(bases.T, shape, strict=True):
        binomials = np.array([[float(choose(n, k)) for k in range(length)] for n in range(copies.max() + 1)])
        ways = (ways[:, :, None] * binomials[copies][:, None, :]).reshape(len(bases), -1)
    return ways


class _SeenLands:
    """Every count of the varied lands that can be seen, fewest lands first, with its place in a table of them all."""

    def __init__(self, most: Whole, deepest: int, budget: Budget) -> None:
        self.most, self.shape = most, tuple((most + 1).tolist())
        budget.spend(50 + prod(self.shape) // 50)
        counts = every_deck([(0, copies) for copies in most.tolist()], deepest)
        self.counts = counts[np.argsort(counts.sum(axis=1), kind="stable")]
        self.lands = self.counts.sum(axis=1)
        self.strides = np.array([prod(self.shape[axis + 1 :]) for axis in range(len(most))])


class _CostTests:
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


def _sets_of_staying(staying: list[Card], paying: _CostTests, most: int, budget: Budget) -> _Staying:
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


def _add_worth(
    worth: Weights,
    seen: _SeenLands,
    paying: _CostTests,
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


def _arrival_chances(deck: Deck, deal: Deal, turn: int, budget: Budget) -> Weights:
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


def _check_fits(cells: int) -> None:
    """Long work has steps enough to fill the memory. Past this, the caller searches instead."""
    if cells > MOST_CELLS:
        raise DeckoddsError("too_complex", "There are too many kinds of land to weigh every mana base at once.")
