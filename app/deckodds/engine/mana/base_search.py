"""Weigh every mana base at once, with lands alone and no mulligans.

What a draw is worth does not depend on the deck; only its weight does. So the worth of seeing so many copies of each
land that may change is totalled once, over all the spells and all the lands that stay. A mana base only weighs it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from math import prod

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose
from deckodds.engine.mana.base_worth import (
    MOST_CELLS,
    CostTests,
    SeenLands,
    Weights,
    Whole,
    add_worth,
    arrival_chances,
    distinct_rows,
)
from deckodds.engine.ratios import Bounds, how_many
from deckodds.model.deck import Card, Deck, pays, with_borrowed_mana
from deckodds.model.game import Deal
from deckodds.model.mana import ANY, COLOURS, Cost

Wants = Mapping[tuple[Cost, int], int]
"""The copies of spells that want each cost on each turn."""

_MOST_BASES = 1_000_000
_ROUNDING = 1e-11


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
    seen = SeenLands(np.minimum(bases.max(axis=0), deepest), deepest, budget)
    varied = [cards[row] for row in rows]
    staying = [card for row, card in enumerate(cards) if card.is_land and card.have and row not in rows]
    worth = np.zeros(prod(seen.shape))
    for (cost, turn), copies in wants.items():
        arrivals = arrival_chances(deck, deal, turn, budget) * copies / sum(wants.values())
        add_worth(worth, seen, CostTests(cost, turn), varied, staying, arrivals, budget)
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
