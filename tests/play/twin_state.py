"""Where every card of the twin's game is."""

from itertools import combinations
from typing import NamedTuple

TREASURE = -1
ZONES = {"hand": "drawn", "played": "drawn", "top": "library", "library": "library", "bottom": "library"}


class Copy(NamedTuple):
    row: int
    history: tuple = ()
    """Where it was at each deadline so far."""


class InPlay(NamedTuple):
    card: Copy
    way: int
    as_land: bool
    tapped: bool
    waiting: bool


class State(NamedTuple):
    library: tuple
    hand: tuple = ()
    board: tuple = ()
    played: tuple = ()
    gone: tuple = ()
    prizes: tuple = ()
    top: tuple = ()
    bottom: tuple = ()
    command: tuple = ()
    turn: int = 0
    pool: tuple = ()
    drops: int = 0
    happened: frozenset = frozenset()
    paid: frozenset = frozenset()
    pending: tuple = ()


def add(state, zone, items):
    return state._replace(**{zone: tuple(sorted((*getattr(state, zone), *items)))})


def remove(state, zone, items):
    rest = list(getattr(state, zone))
    for item in items:
        rest.remove(item)
    return state._replace(**{zone: tuple(rest)})


def move(state, source, target, items):
    return add(remove(state, source, items), target, items)


def some(items, count):
    return set(combinations(sorted(items), min(count, len(items))))


def is_in(card, cards):
    return cards is None or (card.row != TREASURE and bool(cards.rows >> card.row & 1))
