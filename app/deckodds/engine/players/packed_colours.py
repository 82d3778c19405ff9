"""Fifteen 3-bit counters packed in an int64, one for each group of colours that a price needs.

A price of four colours has fifteen such groups. Of five, the single colours and the pairs are kept. Only the fixed
player's judgement rests on these; the kernel decides what can be paid.
"""

from deckodds.engine.rules.records import compiled

COUNTERS, BITS, MOST = 15, 4, 7
ONES = sum(1 << BITS * counter for counter in range(COUNTERS))

_GUARDS = ONES << BITS - 1
_LOW_HALVES, _BYTES = 0x0F0F0F0F0F0F0F0F, 0x0101010101010101


@compiled
def less(counters: int, taken: int) -> int:
    """No counter goes below 0."""
    difference = (counters | _GUARDS) - taken
    guards = difference & _GUARDS
    return difference & guards - (guards >> BITS - 1)


@compiled
def total(counters: int) -> int:
    return ((counters & _LOW_HALVES) + (counters >> BITS & _LOW_HALVES)) * _BYTES >> 56
