"""The control that says how far to look: the opening hand, by turn N, or in N cards.

It fills two fields. `upto` is the number, and `unit` is "turn", or blank for cards. With no number, or with the unit
"hand", the request gets neither, and the number that was typed waits out of sight.
"""

from typing import NamedTuple

from deckodds.language.words import plural
from deckodds.model.condition import Cast, Question
from deckodds.model.game import Deal
from deckodds.schema.forms import choice
from deckodds.schema.links import State
from deckodds.tools.calculator.variations import is_untimed

HAND, TURN, CARDS = "hand", "turn", "cards"


class WhenControl(NamedTuple):
    """What templates/rows/when.html draws."""

    choices: dict[str, str]
    """By unit. The first takes no number."""
    chosen: str


def unit_of(state: State) -> str:
    return (state["unit"] or CARDS) if state["upto"] else HAND


def how_far(state: State) -> dict[str, str]:
    """The request's `draw` or `turn`, if it has one."""
    unit = choice(state, "unit", CARDS, TURN, HAND)
    return {} if unit == HAND else state.filled(**{"turn" if unit == TURN else "draw": "upto"})


def tidy_unit(state: State) -> None:
    """A link leaves out the unit that goes without saying."""
    if state["unit"] == (CARDS if state["upto"] else HAND):
        state.fields["unit"] = ""


def looks_to_the_form(question: Question) -> bool:
    return any(map(is_untimed, question.leaves()))


def when_control(chosen: str, question: Question | None, deal: Deal, takes_cards: bool) -> WhenControl | None:
    """None if the question has a deadline for every part. `question` is None while the form is refused."""
    if question and not looks_to_the_form(question):
        return None
    are_casts = {isinstance(leaf, Cast) for leaf in question.leaves() if is_untimed(leaf)} if question else {False}
    turn = {TURN: "By turn (this one is 1)" if deal.is_midgame else "By turn"}
    if are_casts == {True}:
        # A cast never looks at a number of cards.
        return WhenControl({CARDS if chosen == CARDS else HAND: "On curve"} | turn, chosen)
    choices = {HAND: _with_no_number(deal, has_cast=True in are_casts)} | turn
    if takes_cards or chosen == CARDS:
        choices[CARDS] = "In the next … cards" if deal.is_midgame else "In the top … cards"
    return WhenControl(choices if chosen in choices else choices | {chosen: chosen}, chosen)


def _with_no_number(deal: Deal, has_cast: bool) -> str:
    if has_cast:
        return "As early as can be"
    if deal.plays_cards:
        return "This turn" if deal.is_midgame else "On the first turn"
    return "In the next card" if deal.is_midgame else f"In the opening hand ({plural(deal.hand_size, 'card')})"
