"""When a row gets another name, whatever pointed at it follows."""

import re

from deckodds.forms.rows import row_names
from deckodds.forms.state import FormRow, State

_IN_WORDS = ("question", "keep_rule", "hand_a", "hand_b", "hand_c")


def follow_typed_names(state: State, before: State) -> None:
    """Text that the user wrote is left alone, since a half-typed name could be any word of it."""
    old_names, new_names = row_names(before.rows), row_names(state.rows)
    gone, come = set(old_names) - set(new_names), set(new_names) - set(old_names)
    for old, new in zip(old_names, new_names, strict=False):
        if old and new and old in gone and new in come:
            _move_picks(state, old, new)


def take_name(state: State, line: FormRow, name: str) -> None:
    """A suggested name, in the row and wherever else the form uses the old one."""
    if not (old := line.card.strip()):
        return
    word = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)
    state.fields |= {field: word.sub(lambda _: name, typed) for field, typed in state.filled(*_IN_WORDS).items()}
    for other in state.rows:
        if not other.have.strip():
            other.card = word.sub(lambda _: name, other.card)
    _move_picks(state, old, name)
    line.card = name


def _move_picks(state: State, old: str, new: str) -> None:
    state.hand = [new if card == old else card for card in state.hand]
    for field, prefix in (("vary", "card:"), ("against", "card:"), ("spread", "")):
        if state[field].casefold() == (prefix + old).casefold():
            state.fields[field] = prefix + new
