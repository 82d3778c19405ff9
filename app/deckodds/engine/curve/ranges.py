"""The decks that fit a range of copies for each kind."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from deckodds.engine.curve.packing import Whole

Ranges = Sequence[tuple[int, int]]
"""The fewest and most copies of each kind."""


def decks_in(ranges: Ranges, deck_size: int) -> int:
    return decks_by_size(ranges, deck_size)[deck_size]


def decks_by_size(ranges: Ranges, most_cards: int) -> list[int]:
    """How many decks there are of 0, 1, ... cards."""
    decks = [1] + [0] * most_cards
    for low, high in ranges:
        smaller = [0, *accumulate(decks)]
        decks = [smaller[max(0, size - low + 1)] - smaller[max(0, size - high)] for size in range(most_cards + 1)]
    return decks


def every_deck(ranges: Ranges, most_cards: int) -> Whole:
    """One row for each deck of up to so many cards."""
    decks = np.zeros((1, 0), dtype=np.int64)
    for low, high in ranges:
        copies = np.arange(low, high + 1)
        deck, added = np.nonzero(decks.sum(axis=1)[:, None] + copies <= most_cards)
        decks = np.hstack([decks[deck], copies[added, None]])
    return decks
