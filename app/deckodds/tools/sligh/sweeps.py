"""How a curve's figures change with its land count, and with its cheap spells."""

from fractions import Fraction
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.draws.curve.kinds import LAND, OTHER
from deckodds.model.deal import Deal
from deckodds.tools.sligh.curve import (
    CLASSIC_DECK_SIZE,
    CLASSIC_DROPS,
    SlighRequest,
    copies_by_kind,
    other_cards,
    scaled,
    worth_tables,
)

_LANDS_EITHER_SIDE = 6
_ONE_DROPS, _ONE_DROPS_IN_A_GRID, _TWO_DROPS, _THREE_DROPS = range(21), range(5, 17), range(1, 13), range(1, 10)
"""The counts swept in a deck of the classic size."""


class WithLands(NamedTuple):
    lands: int
    mana_spent: float
    curve_out: float


class CurveGrid(NamedTuple):
    """The chance to curve out as two neighbouring costs vary. None where the deck has no room."""

    across: list[int]
    down: list[int]
    chances: list[list[Fraction | None]]


class CurveSweeps(NamedTuple):
    one_drops: CurveGrid
    two_costs: CurveGrid
    three_costs: dict[int, CurveGrid]
    """By the number of one-drops."""


def land_sweep(request: SlighRequest, budget: Budget) -> list[WithLands]:
    """Over a range that holds the deck's own count and the best for each goal, with the deck's own mix of spells.

    Rounding the mix to whole cards would move a figure as much as a land does. Empty if the deck has too few spells.
    """
    from deckodds.engine.draws.curve.worth import worth_by_lands

    copies = copies_by_kind(request)
    worth = worth_tables(tuple(copies), request.deck_size, request.turn, request.on_play, budget)[-1]
    if request.deck_size - request.lands < worth.cards:
        return []
    mana_spent = worth_by_lands(worth, "mana_spent", tuple(copies.values()), budget)
    curve_out = worth_by_lands(worth, "curve_out", tuple(copies.values()), budget)
    every = [WithLands(lands, mana_spent[lands], curve_out[lands]) for lands in range(request.deck_size + 1)]
    peaks = [peak.lands for goal in ("mana_spent", "curve_out") if (peak := best_of(every, goal))] or [request.lands]
    fewest = min(request.lands, min(peaks) - _LANDS_EITHER_SIDE)
    most = max(request.lands, max(peaks) + _LANDS_EITHER_SIDE)
    return [row for row in every if fewest <= row.lands <= most]


def best_of(sweep: list[WithLands], goal: str) -> WithLands | None:
    """None if no land count makes any difference, as when the curve has a gap and so never curves out."""
    found = max(sweep, key=lambda row: getattr(row, goal))
    return found if getattr(found, goal) else None


def with_lands(request: SlighRequest, lands: int) -> SlighRequest:
    """The deck keeps its size, and the cards that are not lands keep their proportions as nearly as whole cards can."""
    mix = [*request.drops, request.x_spells, other_cards(request)]
    room = request.deck_size - lands
    # Start just short of each kind's share, to save handing out a large deck one card at a time.
    copies = [max(0, count * (room - len(mix)) // sum(mix)) for count in mix]
    # Sainte-Laguë's method of sharing out seats, under which one land fewer is always one spell more.
    while sum(copies) < room:
        most_owed = max(range(len(mix)), key=lambda kind: mix[kind] / (2 * copies[kind] + 1))
        copies[most_owed] += 1
    *drops, x_spells, _ = copies
    return request.model_copy(update={"lands": lands, "drops": drops, "x_spells": x_spells})


def curve_sweeps(request: SlighRequest, budget: Budget) -> CurveSweeps | None:
    """With the request's lands. None if the deck is too small to reach turn three."""
    from deckodds.engine.draws.curve.worth import mean_worth

    size = request.deck_size
    if size < Deal(on_play=request.on_play).seen_by(3):
        return None
    worth_by_turn = {
        turn: worth_tables((LAND, *range(1, turn + 1), OTHER), size, turn, request.on_play, budget)[-1]
        for turn in (1, 2, 3)
    }

    def chance(*drops: int) -> Fraction | None:
        spare = size - request.lands - sum(drops)
        if spare < 0:
            return None
        return mean_worth(worth_by_turn[len(drops)], "curve_out", (request.lands, *drops, spare), budget)

    def for_this_size(counts: range) -> list[int]:
        return sorted({round(count * size / CLASSIC_DECK_SIZE) for count in counts})

    ones, some_ones, twos, threes = map(for_this_size, (_ONE_DROPS, _ONE_DROPS_IN_A_GRID, _TWO_DROPS, _THREE_DROPS))
    fixed_ones = sorted({*scaled(CLASSIC_DROPS[0], size), *request.drops[:1]})
    return CurveSweeps(
        one_drops=CurveGrid(ones, [], [[chance(one) for one in ones]]),
        two_costs=CurveGrid(some_ones, twos, [[chance(one, two) for one in some_ones] for two in twos]),
        three_costs={
            one: CurveGrid(twos, threes, [[chance(one, two, three) for two in twos] for three in threes])
            for one in fixed_ones
        },
    )
