"""The list that `/deck` and the pages under it share: its text, game, commanders, corrections and goal."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, TypeVar

from deckodds.budget import Budget
from deckodds.engine import LongWork
from deckodds.model.deck import fold
from deckodds.schema.deals import HandOptions
from deckodds.schema.decks import split_types
from deckodds.schema.forms import choice, facts_data, form_fields, request_from
from deckodds.schema.links import FormRow, State
from deckodds.schema.validation import R, read_request
from deckodds.tools.deck.links import NO_COMMANDER
from deckodds.tools.deck.other_games.marks import mark_of
from deckodds.tools.deck.prepared import DeckToolRequest, PreparedList
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list

PICKS = (1, 2, 3)
GOAL_FIELDS = ("aim", "aim_join", *(f"aim_{part}{pick}" for pick in PICKS for part in ("card", "zone")))

_WORDING = {"play": "{} in play", "cast": "cast {}", "hand": "{} in hand", "graveyard": "{} in graveyard"}

LIST_FIELDS = ("decklist", "game", "commanders", "partner", "previous", *GOAL_FIELDS)
"""`previous` is the list as it was before advice was applied."""
PLAIN_COSTS = {f"Cost {cost}": str(cost) for cost in range(13)}
"""Outside Magic a cost is a type. These are a menu's choices, with their labels."""
_INKS = ("inkable", "uninkable")
T = TypeVar("T")


def goal_text(state: State) -> str:
    """Blank for the goal that the list suggests."""
    parts = [
        _WORDING[choice(state, f"aim_zone{pick}", *_WORDING)].format(in_quotes(name))
        for pick in PICKS
        if (name := state[f"aim_card{pick}"])
    ]
    return f" {choice(state, 'aim_join', 'and', 'or')} ".join(parts) or state["aim"]


def set_goal(state: State, text: str) -> None:
    state.fields |= dict.fromkeys(GOAL_FIELDS, "") | {"aim": text}


def in_quotes(name: str) -> str:
    return name if '"' in name else f'"{name}"'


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
    with list_fields(state):
        return read_list(read_request(ListRequest, list_data(state)), budget)


def list_request(model: type[R], state: State, **given: Any) -> R:
    """A goal is kept on the form while the cards are not played, and is not used. A hand is judged apart."""
    goal = goal_text(state) if state["effects"] != "no" else ""
    data = {name: value for name, value in list_data(state).items() if name in model.model_fields}
    return request_from(model, State(state.fields | {"taken": ""}), **data, goal=goal or None, **given)


def on_form(state: State, start: Callable[[], LongWork[T]], **renamed: str) -> LongWork[T]:
    """The work, with its refusals addressed to the form's fields."""
    with list_fields(state, **renamed):
        return (yield from start())


def prepared_from(state: State, read: ReadList, budget: Budget) -> PreparedList:
    with form_fields(state):
        return PreparedList(list_request(DeckToolRequest, state).with_mulligan_for(read), read, read.deck, budget)


def mulligans_taken(state: State) -> int:
    return read_request(HandOptions, state.filled("taken")).taken


def list_fields(state: State, **renamed: str) -> AbstractContextManager[None]:
    renamed |= {"deck": "decklist", "deck_size": "decklist", "goal": "aim"}
    return form_fields(state, {"corrections": range(len(state.rows))}, **renamed)


def is_another_list(before: str, now: str) -> bool:
    """Rather than the same one edited: fewer than half its lines were there before, in any number."""
    old, new = ({line.strip("0123456789x \t") for line in text.splitlines()} - {""} for text in (before, now))
    return 2 * len(old & new) < len(new)
