"""The decks that fit a range of copies for each kind."""

from collections.abc import Sequence

import numpy as np

from deckodds.engine.curve.packing import Whole

Ranges = Sequence[tuple[int, int]]
"""The fewest and most copies of each kind."""


def every_deck(ranges: Ranges, most_cards: int) -> Whole:
    """One row for each deck of up to so many cards."""
    decks = np.zeros((1, 0), dtype=np.int64)
    for low, high in ranges:
        copies = np.arange(low, high + 1)
        deck, added = np.nonzero(decks.sum(axis=1)[:, None] + copies <= most_cards)
        decks = np.hstack([decks[deck], copies[added, None]])
    return decks
