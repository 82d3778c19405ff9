"""The best mana curve and land count for a goal."""

from typing import Annotated, Any, Literal

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms.links import State, permalink
from deckodds.forms.needs import read_need
from deckodds.forms.rows import choice, form_fields
from deckodds.requests.schema import Copies, Positive, Reply, Request, example, validated
from deckodds.tools.sligh.curve import CLASSIC_DROPS, CLASSIC_X_SPELLS, SlighRequest, sligh_fields, worth_tables

Range = tuple[Copies, Copies]

RANGE_FIELDS = ("range_lands", *(f"range{cost}" for cost in range(1, limits.OPTIMISER_TURN + 1)), "range_x")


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
    permalink: str | None


def best_request_from(state: State, curve: SlighRequest) -> BestRequest:
    data: dict[str, Any] = {"deck_size": curve.deck_size, "turn": curve.turn, "on_play": curve.on_play}
    data |= state.filled("goal", "max_cost")
    within = choice(state, "within", "classic", "own", "any")
    if within == "classic":
        data |= {"ranges": CLASSIC, "max_cost": len(CLASSIC_DROPS)}
    elif within == "own":
        lands, *drops, x_spells = (_read_range(state[name], name) for name in RANGE_FIELDS)
        data["ranges"] = {"lands": lands, "drops": drops, "x_spells": x_spells or (0, 0)}
    with form_fields(state, turn="turn"):
        return validated(BestRequest, data)


def _read_range(text: str, field: str) -> tuple[int, int] | None:
    """A bare number is exactly that many."""
    low, high = read_need(f"={text}" if text.isdecimal() else text, field)
    return (min(low, limits.CARDS), min(limits.CARDS if high is None else high, limits.CARDS)) if text else None


def best(request: BestRequest, budget: Budget) -> Best:
    from deckodds.engine.curve.search import decks_in, search
    from deckodds.engine.curve.worth import LAND, OTHER, X_SPELL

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
    link = permalink("/sligh", _state(request, curves[0]))
    return Best(
        **dict(curves[0]), runners_up=curves[1:], decks=found.decks, exhaustive=found.exhaustive, permalink=link
    )


def as_request(curve: Curve, search: BestRequest) -> SlighRequest:
    same = search.model_dump(include={"deck_size", "turn", "on_play"})
    return SlighRequest(lands=curve.lands, drops=curve.drops, x_spells=curve.x_spells, **same)


def _state(request: BestRequest, winner: Curve) -> State:
    ranges = request.ranges
    spans = {RANGE_FIELDS[0]: ranges.lands, RANGE_FIELDS[-1]: ranges.x_spells} | dict(
        zip(RANGE_FIELDS[1:], ranges.drops, strict=False)
    )
    fields = sligh_fields(as_request(winner, request)) | {"goal": request.goal, "max_cost": str(request.max_cost)}
    if ranges == Ranges():
        return State(fields | {"within": "any"})
    return State(fields | {"within": "own"} | {name: f"{span[0]}-{span[1]}" for name, span in spans.items() if span})
