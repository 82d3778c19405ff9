"""A mana curve's chance to curve out and the mana that it spends, and how those change with its lands and spells."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget, if_too_complex
from deckodds.engine import LAND, OTHER, X_SPELL
from deckodds.engine.tuning import CurveWorth, mean_worth, worth_by_lands, worth_by_turn
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Deadline
from deckodds.model.game import Deal
from deckodds.schema.deadlines import check_deadline
from deckodds.schema.decks import DeckSize, LandCopies
from deckodds.schema.fields import Chance, Copies, Mean, Positive, Reply, Request, Shown, at_most, example
from deckodds.schema.forms import fields_of
from deckodds.schema.links import State, permalink

CLASSIC_DECK_SIZE = 60
CLASSIC_LANDS = 23
CLASSIC_DROPS = ((9, 13), (6, 8), (3, 5), (1, 3))
CLASSIC_X_SPELLS = (2, 3)
DROP_FIELDS = tuple(f"drop{cost}" for cost in range(1, limits.SLIGH_COST + 1))

_LANDS_EITHER_SIDE = 6
_ONE_DROPS, _ONE_DROPS_IN_A_GRID, _TWO_DROPS, _THREE_DROPS = range(21), range(5, 17), range(1, 13), range(1, 10)
"""The counts swept in a deck of the classic size."""


class SlighRequest(Request):
    model_config = example(lands=23, drops=[11, 7, 4, 2], turn=4)

    deck_size: DeckSize = 60
    lands: LandCopies = CLASSIC_LANDS
    drops: list[Copies] = Field(max_length=limits.SLIGH_COST, description="Spells that cost 1, 2, ...")
    x_spells: Annotated[Copies, Shown("X spells")] = Field(
        0, description="One takes the mana left after the other spells, if that is two or more."
    )
    turn: Annotated[Positive, at_most(limits.SLIGH_TURN), Shown("Through turn")] = 4
    on_play: bool = True


class SlighTurn(Reply):
    turn: int
    curve_out: Chance
    mana_spent: Mean = Field(description="In all, up to and including this turn.")
    most_possible: int


class Sligh(Reply):
    curve_out: Chance
    mana_spent: Mean
    turns: list[SlighTurn]
    permalink: str | None = None


def sligh(request: SlighRequest, budget: Budget) -> Sligh:
    """A mana curve's chance to curve out, and the mana that it spends."""
    if other_cards(request) < 0:
        total = request.deck_size - other_cards(request)
        message = (
            f"The lands and spells add up to {total}, more than the deck size of {request.deck_size}. Take some out."
        )
        raise DeckoddsError("bad_input", message, "deck_size")
    copies = copies_by_kind(request)
    tables = worth_tables(tuple(copies), request.deck_size, request.turn, request.on_play, budget)
    turns = [
        SlighTurn(
            turn=turn,
            curve_out=mean_worth(worth, "curve_out", tuple(copies.values()), budget),
            mana_spent=mean_worth(worth, "mana_spent", tuple(copies.values()), budget),
            most_possible=turn * (turn + 1) // 2,
        )
        for turn, worth in enumerate(tables, 1)
    ]
    link = permalink("/sligh", State(sligh_fields(request)))
    return Sligh(curve_out=turns[-1].curve_out, mana_spent=turns[-1].mana_spent, turns=turns, permalink=link)


def sligh_fields(request: SlighRequest) -> dict[str, str]:
    drops = dict(zip(DROP_FIELDS, map(str, request.drops), strict=False))
    return fields_of(request, "deck_size", "lands", "x_spells", "turn") | drops | fields_of(request, "on_play")


def other_cards(request: SlighRequest) -> int:
    return request.deck_size - request.lands - sum(request.drops) - request.x_spells


def copies_by_kind(request: SlighRequest) -> dict[int, int]:
    """A kind with no copies needs no place in the tables, and a spell that is never castable is any other card."""
    spells = dict(enumerate(request.drops[: request.turn], 1)) | {X_SPELL: request.x_spells}
    spells[OTHER] = request.deck_size - request.lands - sum(spells.values())
    return {LAND: request.lands} | {kind: count for kind, count in spells.items() if count}


def worth_tables(
    kinds: tuple[int, ...], deck_size: int, turn: int, on_play: bool, budget: Budget
) -> Sequence[CurveWorth]:
    deal = Deal(on_play=on_play)
    check_deadline(Deadline("turn", turn), deal, deck_size, "turn")
    message = f"So many different costs are too much to count up to turn {turn}. Use an earlier turn, or fewer costs."
    with if_too_complex(message, "turn"):
        return worth_by_turn(kinds, deal.seen_by(1), turn, budget)


def scaled(classic: tuple[int, int], deck_size: int) -> tuple[int, int]:
    """A classic range for a deck of another size, rounded outwards."""
    low, high = (Fraction(copies * deck_size, CLASSIC_DECK_SIZE) for copies in classic)
    return math.floor(low), math.ceil(high)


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
