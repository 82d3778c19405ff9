"""An example that is answered as the calculator would answer it."""

from fractions import Fraction
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms.fields import yes_or_no
from deckodds.forms.links import permalink
from deckodds.forms.rows import answer_form, parse_form
from deckodds.forms.state import FormRow, State
from deckodds.model.start import NO_MULLIGANS


class Worked(NamedTuple):
    label: str
    chance: Fraction | None
    """None if it takes a simulation, which waits until the link is opened."""
    link: str


class Example(NamedTuple):
    title: str
    answers: list[Worked]
    text: str


def row(have: int | str, need: int | str, card: str, types: str = "", zone: str = "") -> FormRow:
    return FormRow(str(have), [str(need)], card, types, zone=zone)


def to_play(label: str, *rows: FormRow, size: int = 60, turn: int | None = None, **fields: str) -> Worked:
    state = _state(rows, size, turn, {"effects": "yes", "keep": NO_MULLIGANS} | fields)
    return Worked(label, None, permalink("/", state) or "/")


def _state(rows: tuple[FormRow, ...], size: int, turn: int | None, fields: dict[str, str]) -> State:
    return State(
        {"deck_size": str(size), **({"upto": str(turn), "unit": "turn"} if turn else {}), **fields}, list(rows)
    )


def worked(label: str, *rows: FormRow, size: int = 60, turn: int | None = None, **fields: str) -> Worked:
    state = _state(rows, size, turn, fields)
    # Never simulated, so that these pages need no compiler.
    exact = State(state.fields | {"method": "exact"}, state.rows)
    try:
        answer = answer_form(parse_form(exact, Budget()))
    except DeckoddsError as error:
        # An updated card index may give a card steps that only a simulation plays.
        if error.code != "too_complex":
            raise
        return to_play(label, *rows, size=size, turn=turn, **fields)
    state.fields |= {"effects": yes_or_no(answer.prepared.deal.plays_cards), "keep": state["keep"] or NO_MULLIGANS}
    return Worked(label, answer.chance, permalink("/", state) or "/")
