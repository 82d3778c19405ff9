"""What each run of draws is worth to a deck that wants to spend all its mana.

The worth does not depend on the deck, so it is totalled once for each count of cards seen. A deck only weighs it.
"""

from fractions import Fraction
from functools import lru_cache
from math import prod
from operator import mul
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, factorial, falling
from deckodds.engine.curve.games import Worth, play_every_order
from deckodds.engine.curve.kinds import LAND, OTHER, most_cast
from deckodds.engine.curve.packing import Whole

Goal = Literal["mana_spent", "curve_out"]
Copies = tuple[int, ...]
"""A deck: its copies of each kind."""


def worth_by_turn(kinds: tuple[int, ...], first_seen: int, turns: int, budget: Budget) -> tuple[Worth, ...]:
    """`kinds` starts with LAND. The charge is the same whether or not the tables are cached."""
    budget.spend(_steps_to_play(kinds, first_seen, turns))
    return _tables(kinds, first_seen, turns)


def mean_worth(worth: Worth, goal: Goal, deck: Copies, budget: Budget) -> Fraction:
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


def worth_by_lands(worth: Worth, goal: Goal, deck: Copies, budget: Budget) -> list[float]:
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


def ways_to_draw(copies: Whole, most: int) -> NDArray[np.float64]:
    """For each number of copies, the ways to draw 0, 1, ... `most` of them in order."""
    left = np.maximum(copies[:, None] - np.arange(most), 0.0)
    return np.hstack([np.ones((len(copies), 1)), np.cumprod(left, axis=1)])


@lru_cache(maxsize=6)
def _tables(kinds: tuple[int, ...], first_seen: int, turns: int) -> tuple[Worth, ...]:
    return tuple(play_every_order(kinds, first_seen, turns))


def _steps_to_play(kinds: tuple[int, ...], first_seen: int, turns: int) -> int:
    spells = sum(kind not in (LAND, OTHER) for kind in kinds)
    plays = (turns + 1) * prod(most_cast(kind, turns) + 1 for kind in kinds)
    counts_before_last_draw = choose(first_seen + turns - 2 + len(kinds) - 1, len(kinds) - 1)
    return 300 * turns + 12 * plays + counts_before_last_draw * len(kinds) * (1 + spells) * turns**2 // 330
