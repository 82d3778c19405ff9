"""The kinds of field, and the groups of them that several pages have. Each page's own form class is in its module.

A form class says how to show its fields. What their text means is for `deckodds.forms`.
"""

from collections.abc import Iterable
from typing import Any

from wtforms import BooleanField, Form, HiddenField, SelectField, StringField, TextAreaField

from deckodds.forms.fields import DEFAULT_LAND_RANGE
from deckodds.model.game import GAMES
from deckodds.wording.deals import REDRAW_TITLES, SMOOTHER_TITLES

GAME_CHOICES = [
    ("" if name == "magic" else name, "Another game" if name == "other" else game.title) for name, game in GAMES.items()
]
MAGIC_GAME_CHOICES = [("" if name == "magic" else name, game.title) for name, game in GAMES.items() if game.is_magic]
SMOOTHER_CHOICES: list[tuple[str, str]] = sorted(SMOOTHER_TITLES.items())
KEEP_CHOICES = {
    "": "Off",
    "best": "Best for this question",
    "lands": "Keep by number of lands",
    "karsten": "Frank Karsten’s land rule",
    "rule": "Keep by my own condition",
}
SOME_LINES = "4 Lightning Bolt\n20 Mountain"


def text(label: str, placeholder: str = "", description: str = "", **attributes: str) -> Any:
    return StringField(label, description=description, render_kw={"placeholder": placeholder, **attributes})


def number(label: str, placeholder: object = "", description: str = "") -> Any:
    return text(label, str(placeholder), description, inputmode="numeric")


def percentage(label: str, placeholder: object = "", description: str = "") -> Any:
    return text(label, str(placeholder), description, inputmode="decimal")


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
        [("", "Off"), *SMOOTHER_CHOICES],
        "Arena’s real rule is unpublished. These are models of its hand smoother.",
    )


class HouseRulesForm(Form):
    hand_size = number("Hand size", "usual")
    draws_per_turn = number("Draws a turn", "usual")
    set_aside = number("Cards set aside", "usual")
    redraw = select("Kind of mulligan", [("", "As usual"), *REDRAW_TITLES.items()])


class PlayingForm(Form):
    effects = hidden("Play the cards")


class SimulationForm(Form):
    method = hidden("Exact or simulated")
    trials = number("Most trials", 100000)
    seed = number("Seed", 1)
