"""The fields that several pages share, to and from a request's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from deckodds.errors import DeckoddsError, quoted
from deckodds.forms.state import State
from deckodds.language.words import amount
from deckodds.model.game import GAMES, Game
from deckodds.model.start import NAMED_RULES, NO_MULLIGANS, KeepByLands
from deckodds.requests.deals import KEEP, Opening
from deckodds.requests.ranges import read_range

DEFAULT_LAND_RANGE = "2-5"


class UnfinishedError(DeckoddsError):
    """The form lacks something, and nothing in it is wrong. A page asks for the rest and marks no field."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__("bad_input", message, field)


def choice(state: State, field: str, *choices: str) -> str:
    """Blank is the first choice."""
    chosen = state[field] or choices[0]
    if chosen not in choices:
        raise DeckoddsError("bad_input", f"{quoted(chosen, 20)} is not a choice here. Pick one from the list.", field)
    return chosen


def game_of(state: State) -> Game:
    """Magic, unless the form names another game that there is."""
    return next((game for name, game in GAMES.items() if name == state["game"]), GAMES["magic"])


def opening_data(state: State) -> dict[str, Any]:
    data: dict[str, Any] = {"on_play": choice(state, "seat", "play", "draw") == "play", **state.filled("smoother")}
    keep = choice(state, "keep", "", NO_MULLIGANS, "lands", *NAMED_RULES, "rule")
    if keep == NO_MULLIGANS:
        data["mulligan"] = None
    elif isinstance(NAMED_RULES.get(keep), KeepByLands):
        data["mulligan"] = {"keep": keep}
    elif keep:
        if keep == "lands":
            keep = f"{amount(*read_range(state['keep_lands'] or DEFAULT_LAND_RANGE, 'keep_lands'))} Land"
        data["mulligan"] = {"keep": state["keep_rule"] if keep == "rule" else keep, **state.filled("down_to")}
    return data


@contextmanager
def form_fields(state: State, row_places: dict[str, Sequence[int]] | None = None, **renamed: str) -> Iterator[None]:
    """Re-address refusals from a request's fields to the form's."""
    try:
        yield
    except DeckoddsError as error:
        message, path = error.message, (error.field or "").split(".")
        keep_field = "keep_rule" if state["keep"] == "rule" else "keep"
        if error.field == KEEP and state["keep"] == "lands" and error.code == "unknown_name":
            message = "This rule looks at lands, and no row is one. Give a row the type Land."
        if row_places and path[0] in row_places and len(path) > 2:
            column = "by_turn" if path[2] == "turn" else path[2]
            field: str | None = f"rows.{row_places[path[0]][int(path[1])]}.{column}"
        else:
            known = {KEEP: keep_field, "mulligan.down_to": "down_to", "draw": "upto", "turn": "upto"} | renamed
            field = known.get(error.field or "", path[0] or None)
        raise DeckoddsError(error.code, message, field) from None


def opening_fields(opening: Opening) -> dict[str, str]:
    fields = {"seat": "" if opening.on_play else "draw", "smoother": opening.smoother or "", "keep": NO_MULLIGANS}
    if rule := opening.mulligan:
        word = rule.keep.strip().lower()
        fields |= {"keep": word} if word in NAMED_RULES else {"keep": "rule", "keep_rule": rule.keep}
        fields["down_to"] = text_of(rule.down_to)
    return fields


def yes_or_no(is_on: bool) -> str:
    return "yes" if is_on else "no"


def text_of(value: object) -> str:
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
