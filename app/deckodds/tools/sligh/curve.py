"""A mana curve's chance to curve out and the mana that it spends."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget, if_too_complex
from deckodds.engine.draws.curve.kinds import LAND, OTHER, X_SPELL
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Deadline
from deckodds.model.deal import Deal
from deckodds.requests.deadlines import check_deadline
from deckodds.requests.schema import Chance, Copies, Mean, Positive, Reply, Request, at_most, example

if TYPE_CHECKING:
    from deckodds.engine.draws.curve.worth import Worth

CLASSIC_DECK_SIZE = 60
CLASSIC_LANDS = 23
CLASSIC_DROPS = ((9, 13), (6, 8), (3, 5), (1, 3))
CLASSIC_X_SPELLS = (2, 3)


class SlighRequest(Request):
    model_config = example(lands=23, drops=[11, 7, 4, 2], turn=4)

    deck_size: Positive = 60
    lands: Copies = CLASSIC_LANDS
    drops: list[Copies] = Field(max_length=limits.SLIGH_COST, description="Spells that cost 1, 2, ...")
    x_spells: Copies = Field(0, description="One takes the mana left after the other spells, if that is two or more.")
    turn: Annotated[Positive, at_most(limits.SLIGH_TURN)] = 4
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
    from deckodds.engine.draws.curve.worth import mean_worth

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
    return Sligh(curve_out=turns[-1].curve_out, mana_spent=turns[-1].mana_spent, turns=turns)


def other_cards(request: SlighRequest) -> int:
    return request.deck_size - request.lands - sum(request.drops) - request.x_spells


def copies_by_kind(request: SlighRequest) -> dict[int, int]:
    """A kind with no copies needs no place in the tables, and a spell that is never castable is any other card."""
    spells = dict(enumerate(request.drops[: request.turn], 1)) | {X_SPELL: request.x_spells}
    spells[OTHER] = request.deck_size - request.lands - sum(spells.values())
    return {LAND: request.lands} | {kind: count for kind, count in spells.items() if count}


def worth_tables(kinds: tuple[int, ...], deck_size: int, turn: int, on_play: bool, budget: Budget) -> Sequence["Worth"]:
    from deckodds.engine.draws.curve.worth import worth_by_turn

    deal = Deal(on_play=on_play)
    check_deadline(Deadline("turn", turn), deal, deck_size, "turn")
    message = f"So many different costs are too much to count up to turn {turn}. Use an earlier turn, or fewer costs."
    with if_too_complex(message, "turn"):
        return worth_by_turn(kinds, deal.seen_by(1), turn, budget)


def scaled(classic: tuple[int, int], deck_size: int) -> tuple[int, int]:
    """A classic range for a deck of another size, rounded outwards."""
    low, high = (Fraction(copies * deck_size, CLASSIC_DECK_SIZE) for copies in classic)
    return math.floor(low), math.ceil(high)
