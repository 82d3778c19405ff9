"""Sets of a deck's rows."""

from typing import NamedTuple

Rows = int
"""A set of a deck's rows: bit i stands for row i."""


def members(bits: int) -> list[int]:
    """The positions of the set bits, lowest first."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


class CardSet(NamedTuple):
    rows: Rows
    label: str
    """How the set reads in a sentence."""
