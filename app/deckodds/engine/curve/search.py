"""Find the best mana curves: weigh many decks at once in floating point, then confirm the leaders exactly."""

from fractions import Fraction
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.curve.games import Worth
from deckodds.engine.curve.ranges import Ranges
from deckodds.engine.curve.weigher import LEADERS, Weighed, Weigher
from deckodds.engine.curve.worth import Copies, Goal, mean_worth
from deckodds.engine.ratios import how_many

_LAND_SHARES_TO_START_FROM = (0.35, 0.45, 0.55)
_KINDS_FOR_SHORT_STRIDES = 8


class Search(NamedTuple):
    leaders: list[tuple[Copies, Fraction]]
    decks: int
    """How many decks the ranges allow."""
    exhaustive: bool


def search(worth: Worth, goal: Goal, ranges: Ranges, deck_size: int, budget: Budget) -> Search:
    """Weigh every deck if the budget allows, and otherwise climb from three starts."""
    weigher = Weigher(worth, goal, deck_size, budget)
    exhaustive = weigher.steps(ranges) <= budget.left * 2 // 3
    if exhaustive:
        leaders = weigher.leaders(ranges)
    else:
        starts = [_start(ranges, deck_size, share) for share in _LAND_SHARES_TO_START_FROM]
        leaders = sorted({leader for start in starts for leader in _climb(weigher, ranges, start)}, reverse=True)
    decks = list(dict.fromkeys(leader.deck for leader in leaders))[:LEADERS]
    exact = {deck: mean_worth(worth, goal, deck, budget) for deck in sorted(decks)}
    best_first = sorted(exact.items(), key=lambda found: found[1], reverse=True)
    return Search(best_first, how_many(ranges, deck_size), exhaustive)


def _start(ranges: Ranges, deck_size: int, land_share: float) -> Copies:
    """A deck within the ranges, as near as they allow to that share of lands and equal numbers of the rest."""
    spells = len(ranges) - 1
    wanted = [land_share * deck_size] + [(1 - land_share) * deck_size / spells] * spells
    deck = [low for low, _ in ranges]
    while sum(deck) < deck_size:
        with_room = [kind for kind, (_, high) in enumerate(ranges) if deck[kind] < high]
        shortest = min(with_room, key=lambda kind: deck[kind] - wanted[kind])
        deck[shortest] += 1
    return tuple(deck)


def _climb(weigher: Weigher, ranges: Ranges, deck: Copies) -> list[Weighed]:
    """Move to the best deck within a copy or two of each kind, until that is a deck met before."""
    stride = 2 if len(ranges) < _KINDS_FOR_SHORT_STRIDES else 1
    visited = set()
    while deck not in visited:
        visited.add(deck)
        near = [
            (max(low, copies - stride), min(high, copies + stride))
            for (low, high), copies in zip(ranges, deck, strict=True)
        ]
        leaders = weigher.leaders(near)
        deck = leaders[0].deck
    return leaders
