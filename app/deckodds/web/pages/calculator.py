"""The calculator, at `/`."""

from deckodds.budget import Budget
from deckodds.forms.calculator import Extras, extras
from deckodds.forms.deck import calculator_state
from deckodds.forms.fields import form_fields
from deckodds.forms.links import permalink
from deckodds.forms.rows import ParsedForm, answer_form, parse_form, row_names
from deckodds.forms.state import State
from deckodds.lazy import lazy
from deckodds.requests.schema import validated
from deckodds.tools.answer import Answer, OddsReply
from deckodds.tools.calculator.mulligans import random_hand
from deckodds.tools.calculator.sweep import Axis, Sweep
from deckodds.tools.deck.reading import ListRequest, read_list
from deckodds.web.charts import Chart, Series
from deckodds.web.forms import CalculatorForm
from deckodds.web.pages.page import Carried, Headline, carry_lands, deck_key
from deckodds.web.pages.rows import LOTUS_OR_VAULT, RowsPage, headline_of
from deckodds.web.pages.union import UnionPage


class CalculatorPage(RowsPage):
    name, path, title = "calculator", "/", "What are the odds?"
    lead = "Say how many of each card you have, and how many you need. We count every hand."
    form_class = CalculatorForm
    start = State({"deck_size": "60", "upto": "2", "unit": "turn", "seat": "draw"}, LOTUS_OR_VAULT)

    answer: Answer

    def __init__(self, state: State | None, budget: Budget) -> None:
        super().__init__(state, budget)
        self.parsed: ParsedForm | None = None
        self.extras: Extras | None = None

    def act(self, action: str) -> None:
        if action in ("simulate", "exact"):
            self.state.fields["method"] = "simulate" * (action == "simulate")
        elif action == "deal":
            self.state.hand = random_hand(parse_form(self.state, self.budget).prepared)
        elif action == "paste" or (not action and self.state["paste"]):
            self._paste()
        super().act(action)

    def _paste(self) -> None:
        with form_fields(self.state, decklist="paste", deck="paste"):
            read = read_list(validated(ListRequest, {"decklist": self.state["paste"]}), self.budget)
        self.state, self.focus = calculator_state(read), "rows.0.need.0"
        self.notices += read.decklist.guesses
        self.notices += [f"Left out: {line.text}. {line.reason}" for line in read.decklist.left_out]
        if read.decklist.sideboard:
            self.notices.append(
                f"The sideboard’s {sum(card.have for card in read.decklist.sideboard)} cards are left out."
            )
        for unknown in read.decklist.unknown:
            guess = f" Did you mean {unknown.suggestions[0]}?" if unknown.suggestions else ""
            self.notices.append(f"“{unknown.card}” is not a card that we know. It still counts as a row.{guess}")

    def solve(self) -> Headline:
        self.parsed = parse_form(self.state, self.budget)
        self.deck = self.parsed.prepared.deck
        self.answer = answer_form(self.parsed)
        return headline_of(self.answer, self.parsed.hands)

    def reply(self) -> OddsReply:
        return self.answer.reply(None)

    def linked_state(self) -> State:
        state = super().linked_state()
        return State(state.fields | {"paste": ""}, state.rows, state.hand)

    def elaborate(self) -> None:
        assert self.parsed is not None
        self.extras = found = extras(self.state, self.parsed, self.answer, self.budget)
        self.error = found.refusal
        if found.insight and found.insight.curve and len(points := found.insight.curve) > 1:
            seen = [point.seen for point in points]
            self.charts["draws"] = Chart(
                "The chance as you draw more",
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
                    "The sweep, in percent", "heat", _label(across), _label(down[0]), across.values, rows
                )
            else:
                series = [Series("Chance", sweep.chances[0])]
                self.charts["sweep"] = Chart(
                    "The sweep", "line", _label(across), "Chance", across.values, series, now=now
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

    def hand_size(self) -> int:
        return self.parsed.prepared.deal.hand_size if self.parsed else len(self.state.hand) or 7

    def choices(self, name: str) -> dict[str, str] | None:
        if name not in ("vary", "against"):
            return None
        choices = {"": "Nothing", "turn": "The turn", "deck_size": "The deck size"}
        choices |= {f"card:{card}": f"Copies of {card}" for card in self.card_choices}
        # A row that was renamed stays on offer, so that the message about it stands beside what was chosen.
        choices.setdefault(self.state[name], self.state[name])
        return choices

    def carried(self) -> dict[str, Carried]:
        prepared = self.answer.prepared
        deck, key = prepared.deck, deck_key(prepared.deck)
        found = (
            carry_lands(deck.size, deck.count(deck.of_type("Land")), prepared.game)
            if prepared.deal.game.is_magic
            else {}
        )
        if not deck.other and any(card.aliases for card in deck.cards):
            sections = {"Commander": deck.commanders, "Deck": deck.cards}
            text = "\n\n".join(
                "\n".join([title, *(f"{c.have} {c.name}" for c in cards if c.have)])
                for title, cards in sections.items()
                if cards
            )
            found["/deck"] = Carried(key, permalink("/deck", State({"decklist": text})))
        if self.parsed and list(self.parsed.hands) in ([0, 1], [0, 1, 2]):
            shared = {name: value for name, value in self.state.fields.items() if name in UnionPage.fields()}
            found["/union"] = Carried(key, permalink("/union", State(shared, self.linked_state().rows)))
        return found | {self.path: Carried(key, self.link)}


def _label(axis: Axis) -> str:
    return {"copies": f"Copies of {axis.card}", "deck_size": "Deck size", "turn": "Turn", "draws": "More draws"}[
        axis.kind
    ]
