"""A form's fields with what was typed into them: out to a template, and back from a post."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wtforms import Field

from deckodds import limits
from deckodds.errors import DeckoddsError
from deckodds.forms.state import TEXT_COLUMNS, FormRow, State
from deckodds.forms.step_menu import take_menu

CELL = re.compile(r"rows\.(?P<row>[0-9]+)\.(?P<column>\w+)(?:\.(?P<hand>[0-9]+))?")
"""The name of a row's field, as in `rows.0.have` and `rows.0.need.1`."""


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
