"""The best mana curve and land count for a goal."""

from typing import Annotated, Literal

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.requests.schema import Copies, Positive, Reply, Request, example
from deckodds.tools.sligh.curve import CLASSIC_DROPS, CLASSIC_X_SPELLS, SlighRequest, worth_tables

Range = tuple[Copies, Copies]


class Ranges(Request):
    """Each range is the fewest and the most. One left out is open, except that X spells default to none."""

    lands: Range | None = None
    drops: list[Range | None] = Field(default_factory=list, max_length=limits.OPTIMISER_TURN)
    x_spells: Range = (0, 0)


CLASSIC = Ranges(drops=list(CLASSIC_DROPS), x_spells=CLASSIC_X_SPELLS)


class BestRequest(Request):
    model_config = example(max_cost=4, turn=4, ranges={"lands": [20, 24]})

    deck_size: Annotated[Positive, Field(le=limits.OPTIMISER_CARDS)] = 60
    max_cost: Annotated[Positive, Field(le=limits.OPTIMISER_TURN)] = 4
    turn: Annotated[Positive, Field(le=limits.OPTIMISER_TURN)] = 4
    on_play: bool = True
    goal: Literal["mana_spent", "curve_out"] = "mana_spent"
    ranges: Ranges = Ranges()


class Curve(Reply):
    lands: int
    drops: list[int]
    x_spells: int
    other: int = Field(description="Cards that the ranges leave no room for, which spend no mana.")
    value: float
    fraction: str


class Best(Curve):
    runners_up: list[Curve]
    decks: int = Field(description="How many decks the search chose among.")
    exhaustive: bool = Field(description="If not, it climbed from three starts to a deck that no nearby one beats.")
    permalink: str | None = None


def best(request: BestRequest, budget: Budget) -> Best:
    from deckodds.engine.curve.kinds import LAND, OTHER, X_SPELL
    from deckodds.engine.curve.ranges import decks_in
    from deckodds.engine.curve.search import search

    size, ranges = request.deck_size, request.ranges
    drops = [*ranges.drops, *[None] * request.max_cost][: request.max_cost]
    box = {LAND: ranges.lands or (0, size)} | {cost: span or (0, size) for cost, span in enumerate(drops, 1)}
    if ranges.x_spells != (0, 0):
        box[X_SPELL] = ranges.x_spells
    if any(low > high for low, high in box.values()):
        raise DeckoddsError("bad_input", "A range starts above its end. Put the fewest first.", "ranges")
    # While any useful spell may be added freely, no deck needs a card that does nothing.
    if all(drops[: request.turn]):
        box[OTHER] = (0, size)
    # A spell too dear to cast in time is worth nothing, so it gets the fewest copies allowed.
    box = {kind: (low, low if kind > request.turn else min(high, size)) for kind, (low, high) in box.items()}
    if not decks_in(list(box.values()), size):
        least = sum(low for low, _ in box.values())
        message = f"The ranges ask for at least {least} cards, more than the deck size of {size}. Lower them."
        raise DeckoddsError("bad_input", message, "ranges")
    worth = worth_tables(tuple(box), size, request.turn, request.on_play, budget)[-1]
    found = search(worth, request.goal, list(box.values()), size, budget)
    curves = []
    for counts, value in found.leaders:
        copies = dict(zip(box, counts, strict=True))
        curves.append(
            Curve(
                lands=copies[LAND],
                drops=[copies[cost] for cost in range(1, request.max_cost + 1)],
                x_spells=copies.get(X_SPELL, 0),
                other=copies.get(OTHER, 0),
                value=float(value),
                fraction=f"{value.numerator}/{value.denominator}",
            )
        )
    return Best(**dict(curves[0]), runners_up=curves[1:], decks=found.decks, exhaustive=found.exhaustive)


def as_request(curve: Curve, search: BestRequest) -> SlighRequest:
    same = search.model_dump(include={"deck_size", "turn", "on_play"})
    return SlighRequest(lands=curve.lands, drops=curve.drops, x_spells=curve.x_spells, **same)
