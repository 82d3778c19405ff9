"""A mana curve's chance to curve out and the mana that it spends, and how those change with the curve."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget, if_too_complex
from deckodds.engine.curve.kinds import LAND, OTHER, X_SPELL
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Deadline
from deckodds.model.deal import Deal
from deckodds.requests.deadlines import check_deadline
from deckodds.requests.schema import Chance, Copies, Mean, Positive, Reply, Request, example

if TYPE_CHECKING:
    from deckodds.engine.curve.games import Worth
    from deckodds.engine.curve.worth import Goal

CLASSIC_LANDS = 23
CLASSIC_DROPS = ((9, 13), (6, 8), (3, 5), (1, 3))
CLASSIC_X_SPELLS = (2, 3)

_SWEPT = (range(21), range(1, 13), range(1, 10))


class SlighRequest(Request):
    model_config = example(lands=23, drops=[11, 7, 4, 2], turn=4)

    deck_size: Positive = 60
    lands: Copies = CLASSIC_LANDS
    drops: list[Copies] = Field(max_length=limits.SLIGH_COST, description="Spells that cost 1, 2, ...")
    x_spells: Copies = Field(0, description="One takes the mana left after the other spells, if that is two or more.")
    turn: Annotated[Positive, Field(le=limits.SLIGH_TURN)] = 4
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


class CurveGrid(Reply):
    """The chance to curve out as two neighbouring costs vary. Null where the deck has no room."""

    across: list[int]
    down: list[int]
    chances: list[list[Chance | None]]


class CurveSweeps(Reply):
    one_drops: CurveGrid
    two_costs: CurveGrid
    three_costs: dict[int, CurveGrid]
    """By the number of one-drops."""


def sligh(request: SlighRequest, budget: Budget) -> Sligh:
    from deckodds.engine.curve.worth import mean_worth

    total = request.lands + sum(request.drops) + request.x_spells
    if total > request.deck_size:
        message = (
            f"The lands and spells add up to {total}, more than the deck size of {request.deck_size}. Take some out."
        )
        raise DeckoddsError("bad_input", message, "deck_size")
    # A kind with no copies needs no place in the tables, and a spell that is never castable is any other card.
    spells = dict(enumerate(request.drops[: request.turn], 1)) | {X_SPELL: request.x_spells}
    spells[OTHER] = request.deck_size - request.lands - sum(spells.values())
    copies = {LAND: request.lands} | {kind: count for kind, count in spells.items() if count}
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
    return Sligh(curve_out=turns[-1].curve_out, mana_spent=turns[-1].mana_spent, turns=turns)


def worth_tables(kinds: tuple[int, ...], deck_size: int, turn: int, on_play: bool, budget: Budget) -> Sequence["Worth"]:
    from deckodds.engine.curve.worth import worth_by_turn

    deal = Deal(on_play=on_play)
    check_deadline(Deadline("turn", turn), deal, deck_size, "turn")
    message = f"So many different costs are too much to count up to turn {turn}. Use an earlier turn, or fewer costs."
    with if_too_complex(message, "turn"):
        return worth_by_turn(kinds, deal.seen_by(1), turn, budget)


def curve_sweeps(request: SlighRequest, budget: Budget) -> CurveSweeps | None:
    """With the request's lands. None if the deck is too small to reach turn three."""
    from deckodds.engine.curve.worth import mean_worth

    if request.deck_size < Deal(on_play=request.on_play).seen_by(3):
        return None
    goal: Goal = "curve_out"
    tables = [
        worth_tables((LAND, *range(1, turn + 1), OTHER), request.deck_size, turn, request.on_play, budget)
        for turn in (1, 2, 3)
    ]

    def chance(*drops: int) -> Fraction | None:
        spare = request.deck_size - request.lands - sum(drops)
        return (
            mean_worth(tables[len(drops) - 1][-1], goal, (request.lands, *drops, spare), budget) if spare >= 0 else None
        )

    ones, twos, threes = map(list, _SWEPT)
    some_ones = ones[5:17]
    low, high = CLASSIC_DROPS[0]
    return CurveSweeps(
        one_drops=CurveGrid(across=ones, down=[], chances=[list(map(chance, ones))]),
        two_costs=CurveGrid(across=some_ones, down=twos, chances=[[chance(a, b) for a in some_ones] for b in twos]),
        three_costs={
            one: CurveGrid(across=twos, down=threes, chances=[[chance(one, b, c) for b in twos] for c in threes])
            for one in sorted({low, request.drops[0] if request.drops else low, high})
        },
    )
