"""A count of each kind of card as one number, four bits to a kind, so that NumPy can add, sort and merge counts."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Whole = NDArray[np.int64]
Counts = NDArray[np.int8]
"""One row for each count, and one column for each kind."""

_BITS = 4


def one_of_each(kinds: int) -> Whole:
    """For each kind, the packed count of a single card of it."""
    return 1 << (_BITS * np.arange(kinds, dtype=np.int64))


def pack(counts: ArrayLike) -> Whole:
    rows = np.asarray(counts, dtype=np.int64)
    return rows @ one_of_each(rows.shape[1])


def unpack(packed: Whole, kinds: int) -> Counts:
    columns = [((packed >> (_BITS * kind)) & (2**_BITS - 1)).astype(np.int8) for kind in range(kinds)]
    # Readers go down one column at a time, so each column lies together in memory.
    return np.stack(columns).T


def pair(first: Whole, packed: Whole, kinds: int) -> Whole:
    """Any number and a packed count as one, which sorts by the first."""
    return (first << (_BITS * kinds)) | packed


def unpair(pairs: Whole, kinds: int) -> tuple[Whole, Whole]:
    return pairs >> (_BITS * kinds), pairs & (2 ** (_BITS * kinds) - 1)
