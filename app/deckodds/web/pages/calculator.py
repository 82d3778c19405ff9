"""The calculator, at `/`."""

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms.calculator import Extras, extras
from deckodds.forms.casting import Reading, cast_readings, leftover_turn
from deckodds.forms.fields import game_of
from deckodds.forms.rows import ParsedForm, answer_form, may_simulate, parse_form, row_names
from deckodds.forms.state import FormRow, State
from deckodds.forms.workspace import Workspace
from deckodds.lazy import lazy
from deckodds.model.deck import OTHER
from deckodds.tools.answer import Answer, OddsReply
from deckodds.tools.calculator.mulligans import random_hand
from deckodds.tools.calculator.sweep import Axis, Sweep
from deckodds.web.charts import Chart, Series
from deckodds.web.pages.fields import (
    SOME_LINES,
    OpeningForm,
    SimulationForm,
    hidden,
    lines,
    number,
    percentage,
    select,
    text,
)
from deckodds.web.pages.list_rows import ListRowsPage
from deckodds.web.pages.page import Headline
from deckodds.web.pages.rows import RowsForm, headline_of


class CalculatorForm(RowsForm, OpeningForm, SimulationForm):
    question = lines("Ask in words", 2, "2 Swamp + Land by turn 3")
    paste = lines("Decklist", 6, SOME_LINES)
    listed = hidden("The rows are your list")
    taken = number("Mulligans taken", 0)
    vary = select("Vary")
    vary_range = text("Range", "auto")
    against = select("Against")
    against_range = text("Range", "auto")
    target = percentage("Solve for (%)", 90)
    spread = text("Count the copies of", "card or type")


class CalculatorPage(ListRowsPage):
    name, path, title, menu = "calculator", "/", "What are the odds?", "Calculator"
    lead = "Say how many of each card you have, and how many you need. We count every hand."
    form_class = CalculatorForm
    start = State(
        {"deck_size": "60", "upto": "3", "unit": "turn"},
        [FormRow("4", ["1"], "Lightning Bolt"), FormRow("20", ["2"], "Mountain")],
    )

    answer: Answer

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.parsed: ParsedForm | None = None
        self.extras: Extras | None = None

    def act(self, action: str) -> None:
        verb, _, rest = action.partition(":")
        if not action:
            self._drop_leftover_turn()
        elif action == "simulate":
            self.state.fields["method"] = "simulate"
        elif action == "exact":
            self.state.fields["method"] = ""
        elif action == "deal":
            self.state.hand = random_hand(parse_form(self.state, self.budget).prepared)
        elif verb == "question":
            self.state.fields["question"] = rest
        elif action == "any_turn":
            self.state.fields["upto"] = ""
        super().act(action)

    def _drop_leftover_turn(self) -> None:
        """A turn that was set for the last question does not make a new cast impossible."""
        before = self.workspace.typed_on(self.name)
        if before is None or before["question"] == self.state["question"] or before["upto"] != self.state["upto"]:
            return
        try:
            parsed = parse_form(self.state, self.budget)
            turn = leftover_turn(parsed.prepared.read(parsed.question), parsed.prepared.deal)
        except DeckoddsError:
            return
        if turn:
            self.state.fields["upto"] = ""
            self.notices.append(
                f"Turn {turn} is too early to cast that, so we ask about the first turn that you could."
            )

    def solve(self) -> Headline:
        self.parsed = parse_form(self.state, self.budget)
        self.deck = self.parsed.prepared.deck
        self.answer = answer_form(self.parsed)
        return headline_of(self.answer, self.parsed.hands)

    def reply(self) -> OddsReply:
        return self.answer.reply(None)

    def cast_readings(self) -> list[Reading]:
        return cast_readings(self.answer, self.state["question"], self.parsed.request) if self.parsed else []

    def leftover_turn(self) -> int | None:
        return leftover_turn(self.answer.question, self.answer.prepared.deal)

    def elaborate(self) -> None:
        assert self.parsed is not None
        self.extras = found = extras(self.state, self.parsed, self.answer, self.budget)
        self.error = found.refusal
        if found.insight and found.insight.curve and len(points := found.insight.curve) > 1:
            seen = [point.seen for point in points]
            self.charts["draws"] = Chart(
                _titled("The chance as you draw more", found.insight.margins.get("curve")),
                "line",
                "More draws" if self.answer.prepared.deal.is_midgame else "Cards seen",
                "Chance",
                seen,
                [Series("Chance", [point.chance for point in points])],
                now=next((index for index, point in enumerate(points) if point.is_now), None),
                x_notes=[point.turn or "–" for point in points] if any(point.turn for point in points) else (),
                notes_label="Turn",
            )
        if found.sweep:
            self._chart_sweep(found.sweep)

    def _chart_sweep(self, sweep: Sweep) -> None:
        if sweep.chances:
            across, *down = sweep.axes
            now = across.values.index(across.now) if across.now in across.values else None
            if down:
                rows = [Series(str(value), row) for value, row in zip(down[0].values, sweep.chances, strict=True)]
                self.charts["sweep"] = Chart(
                    _titled("The sweep, in percent", sweep.margin),
                    "heat",
                    _label(across),
                    _label(down[0]),
                    across.values,
                    rows,
                )
            else:
                series = [Series("Chance", sweep.chances[0])]
                self.charts["sweep"] = Chart(
                    _titled("The sweep", sweep.margin), "line", _label(across), "Chance", across.values, series, now=now
                )
        if spread := sweep.spread:
            last = len(spread.exactly) - 1
            series = [
                Series(f"Exactly {n}" if n < last else f"{n} or more", row) for n, row in enumerate(spread.exactly)
            ]
            self.charts["spread"] = Chart(
                f"Copies of {spread.cards} drawn", "line", "Cards seen", "Chance", spread.seen, series
            )

    @lazy
    def card_choices(self) -> list[str]:
        rows = self.state.rows
        return list(dict.fromkeys(name for name, line in zip(row_names(rows), rows, strict=True) if line.have.strip()))

    def hand_choices(self, picked: str) -> dict[str, str]:
        return {name: name for name in (*self.card_choices, OTHER, picked) if name}

    @property
    def may_simulate(self) -> bool:
        return may_simulate(self.state)

    @property
    def is_london(self) -> bool:
        return (self.state["redraw"] or game_of(self.state).redraw) == "london"

    def hand_size(self) -> int:
        return self.parsed.prepared.deal.hand_size if self.parsed else len(self.state.hand) or 7

    def choices(self, name: str) -> dict[str, str] | None:
        if name not in ("vary", "against"):
            return super().choices(name)
        choices = {"": "Nothing", "turn": "The turn", "deck_size": "The deck size"}
        choices |= {f"card:{card}": f"Copies of {card}" for card in self.card_choices}
        types = dict.fromkeys(kind for card in self.deck.cards for kind in card.types) if self.deck else {}
        return choices | {f"type:{kind}": f"All {kind} cards" for kind in types}


def _titled(title: str, margin: float | None) -> str:
    """A chart's title says if it is simulated, so that its downloads do too."""
    return title if margin is None else f"{title} (simulated, ± {margin * 100:.2f} points)"


def _label(axis: Axis) -> str:
    return {"copies": f"Copies of {axis.card}", "deck_size": "Deck size", "turn": "Turn", "draws": "More draws"}[
        axis.kind
    ]
