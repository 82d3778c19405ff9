"""The list that `/deck` and the pages under it share: its text, game, commanders and corrections."""

from dataclasses import replace
from typing import Any

from deckodds.budget import Budget
from deckodds.forms.fields import form_fields, text_of
from deckodds.forms.goals import GOAL_FIELDS
from deckodds.forms.reading import read_request
from deckodds.forms.rows import facts_data, form_row
from deckodds.forms.state import FormRow, State
from deckodds.model.deck import fold
from deckodds.requests.decks import split_types
from deckodds.tools.deck.marks import mark_of
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list

LIST_FIELDS = ("decklist", "game", "commanders", "partner", "previous", *GOAL_FIELDS)
"""`previous` is the list as it was before advice was applied."""

NO_COMMANDER = "none"
PLAIN_COSTS = {f"Cost {cost}": str(cost) for cost in range(13)}
"""Outside Magic a cost is a type. These are a menu's choices, with their labels."""
_INKS = ("inkable", "uninkable")


def corrects(line: FormRow) -> bool:
    return line != FormRow(card=line.card, needs=line.needs)


def change_marks(state: State, action: str) -> None:
    """`mark:2,5:Starter` gives rows 2 and 5 that type, and `unmark` takes it off in whatever spelling."""
    verb, places, word = [*action.split(":", 2), "", ""][:3]
    gone = {mark_of(word) or fold(word), *(_INKS if fold(word) in _INKS else ())}
    for index, line in enumerate(state.rows):
        if str(index) in places.split(","):
            kept = [kind for kind in split_types([line.types]) if (mark_of(kind) or fold(kind)) not in gone]
            line.types = ",".join([*kept, word] if verb == "mark" else kept)


def list_of(state: State) -> State:
    """The list alone, out of a page's state."""
    return State(state.filled(*LIST_FIELDS), [line for line in state.rows if corrects(line)])


def list_data(state: State) -> dict[str, Any]:
    """The fields of a `ListRequest`. Correction n is the form's row n."""
    corrections = [facts_data(_with_cost_as_type(line), "means", "ignore") | _wanted_turn(line) for line in state.rows]
    data: dict[str, Any] = {"decklist": state["decklist"], "corrections": corrections, **state.filled("game")}
    if state["commanders"] == NO_COMMANDER:
        data["commanders"] = []
    elif state["commanders"]:
        data["commanders"] = [name for name in (state["commanders"], *state["partner"].split(";")) if name]
    return data


def _with_cost_as_type(line: FormRow) -> FormRow:
    if line.cost not in PLAIN_COSTS:
        return line
    return replace(line, cost="", types=",".join(filter(None, (line.types, line.cost))))


def _wanted_turn(line: FormRow) -> dict[str, str]:
    return {"turn": line.by_turn} if line.by_turn.strip() else {}


def read_form_list(state: State, budget: Budget) -> ReadList:
    with form_fields(state, {"corrections": range(len(state.rows))}, deck="decklist", deck_size="decklist"):
        return read_list(read_request(ListRequest, list_data(state)), budget)


def list_state(request: ListRequest) -> State:
    """The form that gives this request."""
    fields = {"decklist": request.decklist, "game": request.game or ""}
    if request.commanders is not None:
        first, *others = request.commanders or [NO_COMMANDER]
        fields |= {"commanders": first, "partner": "; ".join(others)}
    corrections = [
        replace(
            form_row(fix.as_card(0, "")),
            have="",
            means=fix.means or "",
            by_turn=text_of(fix.turn),
            ignore="yes" if fix.ignore else "",
        )
        for fix in request.corrections
    ]
    return State(fields, corrections)
