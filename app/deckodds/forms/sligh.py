"""The form at `/sligh`."""

from typing import Any

from deckodds import limits
from deckodds.budget import Budget
from deckodds.forms.fields import choice, form_fields
from deckodds.forms.links import permalink
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.requests.ranges import read_range
from deckodds.tools.sligh.best import Best, BestRequest, Curve, as_request, best, classic_ranges
from deckodds.tools.sligh.curve import Sligh, SlighRequest, sligh

DROP_FIELDS = tuple(f"drop{cost}" for cost in range(1, limits.SLIGH_COST + 1))
RANGE_FIELDS = ("range_lands", *(f"range{cost}" for cost in range(1, limits.OPTIMISER_TURN + 1)), "range_x")


def sligh_request_from(state: State) -> SlighRequest:
    drops = [state[name] or "0" for name in DROP_FIELDS]
    while drops and drops[-1] == "0":
        drops.pop()
    data = state.filled("deck_size", "lands", "x_spells", "turn")
    with form_fields(state, None, turn="turn", **{f"drops.{index}": name for index, name in enumerate(DROP_FIELDS)}):
        return read_request(
            SlighRequest, data | {"drops": drops, "on_play": choice(state, "seat", "play", "draw") == "play"}
        )


def sligh_fields(request: SlighRequest) -> dict[str, str]:
    fields = {name: str(getattr(request, name)) for name in ("deck_size", "lands", "x_spells", "turn")}
    return (
        fields
        | dict(zip(DROP_FIELDS, map(str, request.drops), strict=False))
        | {"seat": "" if request.on_play else "draw"}
    )


def best_request_from(state: State, curve: SlighRequest) -> BestRequest:
    data: dict[str, Any] = {"deck_size": curve.deck_size, "turn": curve.turn, "on_play": curve.on_play}
    data |= state.filled("goal")
    within = choice(state, "within", "classic", "my_x", "any", "own")
    if within == "classic":
        ranges = classic_ranges(curve.deck_size)
        data |= {"ranges": ranges, "max_cost": len(ranges.drops)}
    else:
        data["max_cost"] = state["max_cost"] or curve.turn
        most_x = curve.x_spells if within == "my_x" else curve.deck_size
        data["ranges"] = _own_ranges(state) if within == "own" else {"x_spells": (0, most_x)}
    with form_fields(state, turn="turn"):
        return read_request(BestRequest, data)


def _own_ranges(state: State) -> dict[str, Any]:
    lands, *drops, x_spells = (_read_range(state[name], name) for name in RANGE_FIELDS)
    return {"lands": lands, "drops": drops, "x_spells": x_spells or (0, 0)}


def _read_range(text: str, field: str) -> tuple[int, int] | None:
    """A bare number is exactly that many."""
    low, high = read_range(f"={text}" if text.isdecimal() else text, field)
    return (min(low, limits.CARDS), min(limits.CARDS if high is None else high, limits.CARDS)) if text else None


def _state(request: BestRequest, winner: Curve) -> State:
    ranges = request.ranges
    spans = {RANGE_FIELDS[0]: ranges.lands, RANGE_FIELDS[-1]: ranges.x_spells} | dict(
        zip(RANGE_FIELDS[1:], ranges.drops, strict=False)
    )
    fields = sligh_fields(as_request(winner, request)) | {"goal": request.goal, "within": "own"}
    fields["max_cost"] = str(request.highest_open_cost)
    return State(fields | {name: f"{span[0]}-{span[1]}" for name, span in spans.items() if span})


def sligh_reply(request: SlighRequest, budget: Budget) -> Sligh:
    return sligh(request, budget).model_copy(update={"permalink": permalink("/sligh", State(sligh_fields(request)))})


def best_curve_reply(request: BestRequest, budget: Budget) -> Best:
    found = best(request, budget)
    return found.model_copy(update={"permalink": permalink("/sligh", _state(request, found))})
