"""The fields of each page. They read text and say how to show it; the rules live in the service layer."""

from collections.abc import Sequence
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Form, HiddenField, SelectField, StringField, TextAreaField

from deckodds import limits
from deckodds.errors import DeckoddsError
from deckodds.forms.fields import DEFAULT_LAND_RANGE
from deckodds.forms.state import COLUMNS, FormRow, State
from deckodds.model.game import GAMES
from deckodds.tools.sources import COSTS

_MAGIC_GAMES = [("" if name == "magic" else name, game.title) for name, game in GAMES.items() if game.is_magic]
_GAMES = [("" if name == "magic" else name, game.title) for name, game in GAMES.items()]
_SOME_LINES = "4 Lightning Bolt\n20 Mountain"
_MODELS = [
    ("arena", "Three hands (fitted to draft data)"),
    ("closest", "The closer of two hands"),
    ("weighted", "Two hands, weighted"),
]


def _text(label: str, placeholder: str = "", description: str = "", inputmode: str = "text") -> Any:
    return StringField(label, description=description, render_kw={"placeholder": placeholder, "inputmode": inputmode})


def _number(label: str, placeholder: object = "", description: str = "") -> Any:
    return _text(label, str(placeholder), description, "numeric")


def _lines(label: str, rows: int, placeholder: str) -> Any:
    return TextAreaField(label, render_kw={"rows": str(rows), "placeholder": placeholder})


def _select(label: str, choices: Sequence[tuple[str, str]], description: str = "") -> Any:
    return SelectField(label, choices=dict(choices), description=description)


class _Seat(Form):
    seat = _select("Play or draw", [("", "On the play"), ("draw", "On the draw")])


class _Opening(_Seat):
    keep = _select(
        "Mulligans",
        [
            ("", "Off"),
            ("best", "Best for this question"),
            ("lands", "Keep by number of lands"),
            ("karsten", "Frank Karsten’s land rule"),
            ("rule", "Keep by my own condition"),
        ],
    )
    keep_lands = _text("Lands to keep", DEFAULT_LAND_RANGE)
    keep_rule = _text("Keep a hand with", "2 to 4 Land")
    down_to = _number("Down to", 5)
    smoother = _select(
        "Arena best-of-one",
        [("", "Off"), *_MODELS],
        "Arena’s real rule is unpublished. These are models of its hand smoother.",
    )


class _Rows(_Seat):
    deck_size = _number("Deck size", "sum")
    upto = _number("Number", "hand")
    unit = _select("Count by", [("", "Cards"), ("turn", "Turn")])
    game = _select("Game", _GAMES)
    hand_size = _number("Hand size", "usual")
    draws_per_turn = HiddenField()
    redraw = HiddenField()
    effects = HiddenField()
    commanders = _text("Commander", description="Not in the deck, but you can ask to cast it. Put ; between partners.")


class CalculatorForm(_Rows, _Opening):
    question = _lines("Ask in words", 2, "2 Swamp + Land by turn 3")
    paste = _lines("Decklist", 6, _SOME_LINES)
    taken = _number("Mulligans taken", 0)
    vary = _select("Vary", [])
    vary_range = _text("Range", "auto")
    against = _select("Against", [])
    against_range = _text("Range", "auto")
    target = _text("Solve for (%)", "90", inputmode="decimal")
    spread = _text("Count the copies of", "card or type")
    method = HiddenField()
    trials = _number("Most trials", 100000)
    seed = _number("Seed", 1)


class UnionForm(_Rows):
    hand_a = _text("Hand A")
    hand_b = _text("Hand B")
    hand_c = _text("Hand C")


class LandsForm(_Opening):
    deck_size = _number("Deck size", 60)
    lands = _number("Lands", 24)
    need = _number("Lands wanted", 4)
    turn = _number("By turn", 4)
    game = _select("Game", _MAGIC_GAMES)
    compare = _text("Land counts to compare", "two either side")
    confidence = _text("Confidence (%)", "75", inputmode="decimal")


class OpeningHandForm(Form):
    deck_size = _number("Deck size", 40)
    lands = _number("Lands", 17)
    hand_size = _number("Hand size", 7)
    model = _select("Model", [*_MODELS, ("random", "Plain shuffle")])
    trials = _number("Trials", 100000)
    seed = _number("Seed", 1)
    deal = HiddenField()


class SourcesForm(Form):
    deck_size = _number("Deck size", 60)
    lands = _number("Lands", 25)
    game = _select("Game", _MAGIC_GAMES)
    cost = _select("Cost", [(cost, cost) for cost in COSTS], "C is a pip of the colour: 1CC is a cost like 1WW.")
    bar = _text("Bar at one mana (%)", "90", inputmode="decimal")
    rise = _text("Extra % per mana", "1", inputmode="decimal")


class SlighForm(_Seat):
    deck_size = _number("Deck size", 60)
    lands = _number("Lands", 23)
    drop1, drop2, drop3, drop4, drop5, drop6, drop7 = (_number(f"{cost}-drops", 0) for cost in range(1, 8))
    x_spells = _number("X spells", 0)
    turn = _number("Through turn", 4)
    goal = _select("Goal", [("", "Most mana spent"), ("curve_out", "Curve out most often")])
    within = _select("Search within", [("", "The classic ranges"), ("own", "My own ranges"), ("any", "Any curve")])
    max_cost = _number("Highest cost", 4)
    range_lands = _text("Lands", "any")
    range1, range2, range3, range4, range5, range6 = (_text(f"{cost}-drops", "any") for cost in range(1, 7))
    range_x = _text("X spells", "0")


class DeckForm(_Opening):
    decklist = _lines("Your decklist", 8, _SOME_LINES)
    game = _select("Game", [("", "As the list says"), *((name, game.title) for name, game in GAMES.items())])
    deal = HiddenField()


def posted_state(form: type[Form], posted: MultiDict[str, str]) -> State:
    """Rows come as `rows.0.have` and `rows.0.need.1`; a picked hand as `hand.0`."""
    state = State({field.name: field.data.replace("\r\n", "\n") for field in form(posted) if field.data})
    while f"rows.{len(state.rows)}.card" in posted:
        row = f"rows.{len(state.rows)}"
        line = FormRow(needs=[posted[key] for hand in range(limits.HANDS) if (key := f"{row}.need.{hand}") in posted])
        for column in COLUMNS:
            if column != "needs":
                setattr(line, column, posted.get(f"{row}.{column}", ""))
        state.rows.append(line)
        if len(state.rows) > limits.ROWS + 1:
            raise DeckoddsError("too_large", f"A deck may have {limits.ROWS:,} rows at most. Go back and remove some.")
    state.hand = [posted[key] for place in range(limits.HAND_SIZE) if (key := f"hand.{place}") in posted]
    return state
