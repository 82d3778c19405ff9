"""Counts of coloured mana, seven to a number.

Each lane of eight bits stands for a group of the question's coloured symbols, and counts the mana that pays any of
them. By Hall's theorem a cost can be paid when no lane is short. Only the rules of thumb read lanes, so one that
overflows costs a good choice and never a rule.
"""

from deckodds.engine.play.simulator.compiling import compiled

LANES = 7
_ONES = 0x01010101010101
_HIGH = _ONES << 7


@compiled
def lacking(need: int, have: int) -> int:
    """Lane by lane, the need less what is had, or 0."""
    difference = (need | _HIGH) - (have & ~_HIGH)
    short = difference & _HIGH
    return difference & (short - (short >> 7))


@compiled
def capped(lanes: int, most: int) -> int:
    return lanes - lacking(lanes, most * _ONES)


@compiled
def at_most(have: int, need: int) -> int:
    """1 in each lane that has nothing to spare."""
    return ((need | _HIGH) - (have & ~_HIGH) & _HIGH) >> 7


@compiled
def total(lanes: int) -> int:
    return lanes * _ONES >> 48 & 255


@compiled
def widest(lanes: int) -> int:
    most = 0
    while lanes > 0:
        most = max(most, lanes & 255)
        lanes >>= 8
    return most


@compiled
def filled(short: int, more: int) -> int:
    """How much of a shortage this mana makes up, over all lanes."""
    return total(short) - total(lacking(short, more))


@compiled
def colours_in(mana: int) -> int:
    count = 0
    for colour in range(6):
        count += mana >> colour & 1
    return count
