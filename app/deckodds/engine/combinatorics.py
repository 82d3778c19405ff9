"""Exact binomials and factorials, from one bounded cache."""

import math
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=16_384)
def choose(n: int, k: int) -> int:
    """Zero where k cards cannot be taken from n."""
    return math.comb(n, k) if 0 <= k <= n else 0


def choose_row(n: int, most: int) -> list[int]:
    """`choose(n, k)` for each k from 0 to n, or to `most` if that is less. Each comes from the one before."""
    row = [1]
    for k in range(min(n, most)):
        row.append(row[-1] * (n - k) // (k + 1))
    return row


def falling(n: int, k: int) -> int:
    """The ways to draw k of n cards in order."""
    return choose(n, k) * factorial(k)


@lru_cache(maxsize=256)
def factorial(n: int) -> int:
    return math.factorial(n)


def deals(cards: int, lengths: Iterable[int]) -> int:
    """The ways to deal piles of these lengths, the order within a pile aside."""
    ways = 1
    for length in lengths:
        ways *= choose(cards, length)
        cards -= length
    return ways


def hands_by_count(deck_size: int, hits: int, drawn: int) -> list[int]:
    """How many hands of `drawn` cards hold 0, 1, 2, ... of the hits."""
    return [choose(hits, count) * choose(deck_size - hits, drawn - count) for count in range(drawn + 1)]
