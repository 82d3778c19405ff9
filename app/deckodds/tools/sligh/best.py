"""The best mana curve and land count for a goal."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine import LAND, OTHER, X_SPELL, most_cast
from deckodds.engine.tuning import best_curves
from deckodds.errors import DeckoddsError
from deckodds.schema.fields import Copies, Positive, Reply, Request, at_most, example
from deckodds.schema.links import State, permalink
from deckodds.tools.sligh.curve import CLASSIC_DROPS, CLASSIC_X_SPELLS, SlighRequest, scaled, sligh_fields, worth_tables

Range = tuple[Copies, Copies]

_NONE = (0, 0)
RANGE_FIELDS = ("range_lands", *(f"range{cost}" for cost in range(1, limits.OPTIMISER_TURN + 1)), "range_x")


class Ranges(Request):
    """Each range is the fewest and the most. One left out is open, except that X spells default to none."""

    lands: Range | None = None
    drops: list[Range | None] = Field(default_factory=list, max_length=limits.OPTIMISER_TURN)
    x_spells: Range = (0, 0)


def classic_ranges(deck_size: int) -> Ranges:
    return Ranges(
        drops=[scaled(span, deck_size) for span in CLASSIC_DROPS], x_spells=scaled(CLASSIC_X_SPELLS, deck_size)
    )


class BestRequest(Request):
    model_config = example(max_cost=4, turn=4, ranges={"lands": [20, 24]})

    deck_size: Annotated[Positive, at_most(limits.OPTIMISER_CARDS)] = 60
    max_cost: Annotated[Positive, at_most(limits.OPTIMISER_TURN)] = Field(
        4, description="Dearer spells are tried only if they have a range. For `curve_out` the default reaches `turn`."
    )
    turn: Annotated[Positive, at_most(limits.OPTIMISER_TURN)] = 4
    on_play: bool = True
    goal: Literal["mana_spent", "curve_out"] = "mana_spent"
    ranges: Ranges = Ranges()

    @property
    def highest_open_cost(self) -> int:
        must_reach_turn = self.goal == "curve_out" and "max_cost" not in self.model_fields_set
        return max(self.max_cost, self.turn) if must_reach_turn else self.max_cost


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
    """The best curve and land count."""
    ranges = _ranges_by_kind(request)
    _check_ranges(ranges, request)
    ranges = _narrowed(ranges, request)
    worth = worth_tables(tuple(ranges), request.deck_size, request.turn, request.on_play, budget)[-1]
    found = best_curves(worth, request.goal, list(ranges.values()), request.deck_size, budget)
    winner, *others = (_curve(dict(zip(ranges, deck, strict=True)), value) for deck, value in found.leaders)
    if not winner.value:
        aim = "curve out" if request.goal == "curve_out" else "cast a spell"
        message = (
            f"No deck within these ranges can {aim} by turn {request.turn}. Leave room for lands and cheap spells."
        )
        raise DeckoddsError("bad_input", message, "ranges")
    runners_up = [curve for curve in others if curve.value]
    link = permalink("/sligh", _state(request, winner))
    return Best(**dict(winner), runners_up=runners_up, decks=found.decks, exhaustive=found.exhaustive, permalink=link)


def _state(request: BestRequest, winner: Curve) -> State:
    ranges = request.ranges
    spans = {RANGE_FIELDS[0]: ranges.lands, RANGE_FIELDS[-1]: ranges.x_spells} | dict(
        zip(RANGE_FIELDS[1:], ranges.drops, strict=False)
    )
    fields = sligh_fields(as_request(winner, request)) | {"goal": request.goal, "within": "own"}
    fields["max_cost"] = str(request.highest_open_cost)
    return State(fields | {name: f"{span[0]}-{span[1]}" for name, span in spans.items() if span})


def lands_only_fill(winner: Curve, request: BestRequest) -> bool:
    """Whether the ranges allow no more of any useful spell, so that the winner's lands are just what is left over."""
    ranges = _ranges_by_kind(request)
    copies = dict(enumerate(winner.drops, 1)) | {X_SPELL: winner.x_spells}
    is_full = all(copies[kind] >= high for kind, (_, high) in ranges.items() if _helps(kind, request))
    return is_full and winner.lands > ranges[LAND][0] and not winner.other


def _ranges_by_kind(request: BestRequest) -> dict[int, Range]:
    asked, any_number = request.ranges, (0, request.deck_size)
    open_to = request.highest_open_cost
    given = {cost: span for cost, span in enumerate(asked.drops, 1) if span}
    highest = max([open_to, *(cost for cost, span in given.items() if span != _NONE)])
    ranges = {LAND: asked.lands or any_number}
    for cost in range(1, highest + 1):
        ranges[cost] = given.get(cost, any_number if cost <= open_to else _NONE)
    return ranges if asked.x_spells == _NONE else ranges | {X_SPELL: asked.x_spells}


def _check_ranges(ranges: dict[int, Range], request: BestRequest) -> None:
    if any(low > high for low, high in ranges.values()):
        raise DeckoddsError("bad_input", "A range starts above its end. Put the fewest first.", "ranges")
    if (least := sum(low for low, _ in ranges.values())) > request.deck_size:
        message = f"The ranges ask for at least {least} cards, more than the deck size of {request.deck_size}."
        raise DeckoddsError("bad_input", f"{message} Lower them.", "ranges")
    if request.goal == "curve_out":
        for cost in range(1, request.turn + 1):
            if ranges.get(cost, _NONE) == _NONE:
                message = f"Curving out through turn {request.turn} takes a {cost}-drop, and this search allows none."
                field = "ranges" if cost in ranges else "max_cost"
                raise DeckoddsError("bad_input", f"{message} Allow {cost}-drops, or use an earlier turn.", field)


def _narrowed(ranges: dict[int, Range], request: BestRequest) -> dict[int, Range]:
    """A spell that cannot help gets the fewest copies allowed. Blank cards fill any room that the ranges leave."""
    size, asked = request.deck_size, request.ranges.drops
    narrowed = {
        kind: (low, min(high, size) if kind == LAND or _helps(kind, request) else low)
        for kind, (low, high) in ranges.items()
    }
    # While a useful spell may be added freely, no deck needs a blank.
    has_range = {cost for cost, span in enumerate(asked, 1) if span}
    is_free = any(ranges.get(cost) == (0, size) for cost in range(1, request.turn + 1) if cost not in has_range)
    return narrowed if is_free else narrowed | {OTHER: (0, size)}


def _helps(kind: int, request: BestRequest) -> bool:
    if kind == X_SPELL:
        return request.goal == "mana_spent" and request.turn > 1
    return most_cast(kind, request.turn) > 0


def _curve(copies: dict[int, int], value: Fraction) -> Curve:
    return Curve(
        lands=copies[LAND],
        drops=[count for kind, count in copies.items() if kind not in (LAND, X_SPELL, OTHER)],
        x_spells=copies.get(X_SPELL, 0),
        other=copies.get(OTHER, 0),
        value=float(value),
        fraction=f"{value.numerator}/{value.denominator}",
    )


def as_request(curve: Curve, best_curves: BestRequest) -> SlighRequest:
    same = best_curves.model_dump(include={"deck_size", "turn", "on_play"})
    return SlighRequest(lands=curve.lands, drops=curve.drops, x_spells=curve.x_spells, **same)
