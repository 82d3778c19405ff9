"""Between a form's text and a request, both ways. Most fields have the same name in each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from deckodds.errors import DeckoddsError, quoted
from deckodds.language.words import amount
from deckodds.model.deck import Card
from deckodds.model.game import GAMES, Game
from deckodds.model.start import NAMED_RULES, NO_MULLIGANS, KeepByLands
from deckodds.schema.deals import KEEP, HouseRules, MulliganRule
from deckodds.schema.fields import Request
from deckodds.schema.links import DOES_NOTHING, FormRow, State, permalink
from deckodds.schema.numbers import read_range
from deckodds.schema.prepared import PreparedDeck
from deckodds.schema.validation import R, read_request

DEFAULT_LAND_RANGE = "2-5"
FOR_THE_GOAL = "goal"
"""A value of the field `keep`: a plan keeps for its goal, and other figures by Karsten's rule."""

OPENING_FIELDS = ("on_play", "smoother", "mulligan")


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


def request_from(model: type[R], state: State, **given: Any) -> R:
    """Each of the request's fields is `given`, or else read from the form's field of that name."""
    data: dict[str, Any] = dict(state.filled(*model.model_fields))
    if "on_play" in model.model_fields:
        data["on_play"] = choice(state, "seat", "play", "draw") == "play"
    if "mulligan" in model.model_fields:
        data |= _mulligan_data(state)
    return read_request(model, data | given)


def _mulligan_data(state: State) -> dict[str, Any]:
    """Empty for the tool's own default."""
    keep = choice(state, "keep", "", FOR_THE_GOAL, NO_MULLIGANS, "lands", *NAMED_RULES, "rule")
    if keep in ("", FOR_THE_GOAL):
        return {}
    if keep == NO_MULLIGANS:
        return {"mulligan": None}
    if isinstance(NAMED_RULES.get(keep), KeepByLands):
        return {"mulligan": {"keep": keep}}
    if keep == "lands":
        keep = f"{amount(*read_range(state['keep_lands'] or DEFAULT_LAND_RANGE, 'keep_lands'))} Land"
    return {"mulligan": {"keep": state["keep_rule"] if keep == "rule" else keep, **state.filled("down_to")}}


def fields_of(request: Request, *names: str) -> dict[str, str]:
    """The form's text for these fields of a request, or else for all of them."""
    fields: dict[str, str] = {}
    for name in names or type(request).model_fields:
        value = getattr(request, name)
        if name == "on_play":
            fields["seat"] = "" if value else "draw"
        elif name == "mulligan":
            fields |= _mulligan_fields(value)
        else:
            fields[name] = ",".join(map(str, value)) if isinstance(value, list) else text_of(value)
    return fields


def _mulligan_fields(rule: MulliganRule | None) -> dict[str, str]:
    if rule is None:
        return {"keep": NO_MULLIGANS}
    word = rule.keep.strip().lower()
    fields = {"keep": word} if word in NAMED_RULES else {"keep": "rule", "keep_rule": rule.keep}
    return fields | {"down_to": text_of(rule.down_to)}


def link_to(path: str, request: Request) -> str | None:
    return permalink(path, State(fields_of(request)))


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
            known = {KEEP: keep_field, "mulligan.down_to": "down_to"} | renamed
            field = known.get(error.field or "", path[0] or None)
        raise DeckoddsError(error.code, message, field) from None


def yes_or_no(is_on: bool) -> str:
    return "yes" if is_on else "no"


def text_of(value: object) -> str:
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def facts_data(line: FormRow, *also: str) -> dict[str, Any]:
    data: dict[str, Any] = {"card": line.card, "types": line.types.split(",") if line.types else []}
    if line.basic:
        data["types"].append("Basic")
    for column in ("produces", "tapped", "cost", *also):
        if cell := getattr(line, column).strip():
            data[column] = cell
    if does := line.does.strip():
        data["does"] = "" if does.lower() == DOES_NOTHING else does
    return data


def form_row(card: Card) -> FormRow:
    return FormRow(
        have=str(card.have),
        card=card.name,
        types=",".join(card.types),
        produces="" if card.produces is None else card.produces or "none",
        tapped={None: "", True: "yes", False: "no"}[card.tapped],
        cost=str(card.cost or ""),
        drawn=str(card.drawn or ""),
        gone=str(card.gone or ""),
        in_play=str(card.in_play or ""),
        does="" if card.does is None else card.does or DOES_NOTHING,
    )


def state_of(prepared: PreparedDeck) -> State:
    """The form for an answer's deck. A decklist is stored as rows, so that a later release need not read it alike."""
    request = prepared.request
    fields = {
        "deck_size": text_of(request.deck_size),
        "upto": text_of(request.turn or request.draw),
        "unit": "turn" if request.turn else "",
        "game": "" if prepared.game == "magic" else prepared.game,
        **fields_of(request, *HouseRules.model_fields),
        "effects": yes_or_no(prepared.deal.plays_cards),
        "commanders": "; ".join(card.name for card in prepared.commanders),
    }
    return State(fields | fields_of(request, *OPENING_FIELDS), [form_row(card) for card in prepared.stated])
