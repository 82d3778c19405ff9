"""A form's fields, with what was typed into them: out to a template, and back from a post."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from functools import cache
from typing import Any, NamedTuple, get_origin

from wtforms import BooleanField, Field, Form, HiddenField, SelectField, StringField, TextAreaField
from wtforms.form import BaseForm

from deckodds import limits
from deckodds.errors import DeckoddsError
from deckodds.language.assumptions import SMOOTHER_TITLES
from deckodds.schema.fields import Request, Shown, types_in
from deckodds.schema.forms import DEFAULT_LAND_RANGE
from deckodds.schema.links import TEXT_COLUMNS, FormRow, State
from deckodds.web.forms.step_menu import take_menu

CELL = re.compile(r"rows\.(?P<row>[0-9]+)\.(?P<column>\w+)(?:\.(?P<hand>[0-9]+))?")
"""The name of a row's field, as in `rows.0.have` and `rows.0.need.1`."""
KEEP_CHOICES = {
    "": "Off",
    "best": "Best for this question",
    "lands": "Keep by number of lands",
    "karsten": "Frank Karsten’s land rule",
    "rule": "Keep by my own condition",
}
SOME_LINES = "4 Lightning Bolt\n20 Mountain"


class Control(NamedTuple):
    """What templates/parts/fields.html draws."""

    name: str
    kind: str
    label: str
    description: str
    attributes: Mapping[str, str]
    choices: Mapping[str, str]
    typed: str


def control_for(field: Field, name: str, typed: str, choices: Mapping[str, str] | None) -> Control:
    choices = dict(choices or getattr(field, "choices", None) or {})
    if choices and typed:
        # What a link chose stays on offer, so that it is not lost and a refusal stands beside it.
        choices.setdefault(typed, typed)
    return Control(
        name, field.type, str(field.label.text), str(field.description), field.render_kw or {}, choices, typed
    )


def named_texts(state: State) -> dict[str, str]:
    """The state as a browser would post it."""
    texts = dict(state.fields)
    for index, line in enumerate(state.rows):
        texts |= {f"rows.{index}.{column}": getattr(line, column) for column in TEXT_COLUMNS}
        texts |= {f"rows.{index}.need.{hand}": need for hand, need in enumerate(line.needs)}
    return texts | {f"hand.{place}": card for place, card in enumerate(state.hand)}


def posted_state(names: Iterable[str], posted: Mapping[str, str]) -> State:
    state = State({name: posted[name].replace("\r\n", "\n") for name in names if posted.get(name)})
    while f"rows.{len(state.rows)}.card" in posted:
        row = f"rows.{len(state.rows)}"
        line = FormRow(needs=_numbered(posted, f"{row}.need", limits.HANDS))
        for column in TEXT_COLUMNS:
            setattr(line, column, posted.get(f"{row}.{column}", ""))
        take_menu(line, row, posted)
        state.rows.append(line)
        if len(state.rows) > limits.ROWS + 1:
            raise DeckoddsError("too_large", f"A deck may have {limits.ROWS:,} rows at most. Go back and remove some.")
    state.hand = _numbered(posted, "hand", limits.HAND_SIZE)
    return state


def _numbered(posted: Mapping[str, str], name: str, most: int) -> list[str]:
    count = max((place + 1 for place in range(most) if f"{name}.{place}" in posted), default=0)
    return [posted.get(f"{name}.{place}", "") for place in range(count)]


def text(label: str, placeholder: str = "", description: str = "", **attributes: str) -> Any:
    return StringField(label, description=description, render_kw={"placeholder": placeholder, **attributes})


def number(label: str, placeholder: object = "", description: str = "") -> Any:
    return text(label, str(placeholder), description, inputmode="numeric")


def shown_fields(request: type[Request]) -> dict[str, Any]:
    """The form's field for each of the request's that is annotated as `Shown`."""
    found = {}
    for name, field in request.model_fields.items():
        for label, blank, choices in (astuple(each) for each in field.metadata if isinstance(each, Shown)):
            kinds, blank = types_in(field.annotation), blank or str(field.default)
            if choices:
                found[name] = select(label, choices)
            elif bool in kinds:
                found[name] = tick(label)
            elif str in kinds or get_origin(field.annotation) is list:
                found[name] = text(label, blank)
            else:
                found[name] = text(label, blank, inputmode="decimal" if float in kinds else "numeric")
    return found


@cache
def bound_fields(form: type[Form], *requests: type[Request]) -> dict[str, Field]:
    """They are bound once and shared by all requests, so they hold no data."""
    shown = {name: field for request in requests for name, field in shown_fields(request).items()}
    return {field.name: field for field in (*BaseForm(shown), *form())}


def lines(label: str, rows: int, placeholder: str) -> Any:
    return TextAreaField(label, render_kw={"rows": str(rows), "placeholder": placeholder})


def select(label: str, choices: Iterable[tuple[str, str]] = (), description: str = "") -> Any:
    """Choices that depend on the rest of the form come from `Page.choices`."""
    return SelectField(label, choices=dict(choices), description=description)


def tick(label: str, description: str = "") -> Any:
    """Its text is `yes` or blank."""
    return BooleanField(label, description=description)


def hidden(label: str) -> Any:
    """Set by a button or a link. The label is for a refusal."""
    return HiddenField(label)


class SeatForm(Form):
    seat = select("Play or draw", [("", "On the play"), ("draw", "On the draw")])


class OpeningForm(SeatForm):
    keep = select("Mulligans", KEEP_CHOICES.items())
    keep_lands = text("Lands to keep", DEFAULT_LAND_RANGE)
    keep_rule = text("Keep a hand with", "2 to 4 Land")
    down_to = number("Down to", 5)
    smoother = select(
        "Arena best-of-one",
        [("", "Off"), *sorted(SMOOTHER_TITLES.items())],
        "Arena’s real rule is unpublished. These are models of its hand smoother.",
    )
