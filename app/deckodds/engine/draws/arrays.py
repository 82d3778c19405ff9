"""Counts of cards as the rows of an array, for the searches that weigh many decks at once."""

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.ratios import Bounds

Whole = NDArray[np.int64]
Weights = NDArray[np.float64]


def every_deck(bounds: Bounds, most_cards: int, fewest_cards: int = 0) -> Whole:
    """One row for each deck within the bounds."""
    decks = np.zeros((1, 0), dtype=np.int64)
    for place, (low, high) in enumerate(bounds):
        rest, copies = bounds[place + 1 :], np.arange(low, min(high, most_cards) + 1)
        cards = decks.sum(axis=1)[:, None] + copies
        leaves_room = cards <= most_cards - sum(low for low, _ in rest)
        rows, columns = np.nonzero(leaves_room & (cards >= fewest_cards - sum(high for _, high in rest)))
        decks = np.hstack([decks[rows], copies[columns, None]])
    return decks


def every_base(bounds: Bounds, total: int) -> Whole:
    """One row for each mana base of just so many lands."""
    return every_deck(bounds, total, total)


def distinct_rows(rows: Whole) -> tuple[Whole, NDArray[np.intp]]:
    """The different rows in order, and which of them each row is. Sorting on one number a row is far the fastest."""
    codes = np.zeros(len(rows), dtype=np.int64)
    for column in rows.T:
        if codes.max() > 2**48:
            codes = np.unique(codes, return_inverse=True)[1]
        codes = codes * (column.max() + 1) + column
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return rows[first], inverse
