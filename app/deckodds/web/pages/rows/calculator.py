"""The calculator, at `/`."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.engine import finished
from deckodds.errors import DeckoddsError
from deckodds.lazy import lazy
from deckodds.model.deck import OTHER
from deckodds.schema.deals import HandOptions
from deckodds.schema.links import FormRow, State, permalink
from deckodds.tools.answer import Answer, OddsReply
from deckodds.tools.calculator.best_counts import Ratio
from deckodds.tools.calculator.explaining import counts_twice, obstacles
from deckodds.tools.calculator.mulligans import random_hand
from deckodds.tools.calculator.sweep import SweepRequest
from deckodds.web.forms.controls import KEEP_CHOICES, OpeningForm, hidden, lines, select
from deckodds.web.forms.edits import count_by_turns
from deckodds.web.forms.games import has_smoother, keep_rules, rules_of
from deckodds.web.forms.ratios import apply_counts, counts_text
from deckodds.web.forms.rows import ParsedForm, form_work, may_simulate, parse_form, row_names
from deckodds.web.forms.when import HAND
from deckodds.web.pages.long_work import first_progress, is_keystroke, once
from deckodds.web.pages.page import Headline
from deckodds.web.pages.rows.details import Extras, charts_of, extras, is_too_early, with_figures, worths_table
from deckodds.web.pages.rows.from_list import ListRowsPage
from deckodds.web.pages.rows.page import RowsForm

_JOINER = re.compile(r"\b(?:and|or)\b", re.IGNORECASE)
_STEPS_WHILE_TYPING = 250_000
_MOST_RANGES_OFFERED = 120


class CalculatorForm(RowsForm, OpeningForm):
    question = lines("Ask in words", 2, "")
    whole = hidden("A closing deadline is for the whole question")
    paste = lines("Decklist", 6, "")
    listed = hidden("The rows are your list")
    deal = hidden("The games shown")
    method = select("Method", [("", "Exact if it fits"), ("exact", "Always exact"), ("simulate", "Always simulate")])


def _is_played(parsed: ParsedForm) -> bool:
    with suppress(DeckoddsError):
        return parsed.prepared.pose(parsed.question)[0].deal.effects
    return False


class CalculatorPage(ListRowsPage):
    name, path, title = "calculator", "/", "What are the odds?"
    lead = "Say how many of each card you have, and how many you need. We count every hand."
    asks, form_class = (SweepRequest, HandOptions), CalculatorForm
    start = State(
        {"deck_size": "60", "upto": "3", "unit": "turn"},
        [FormRow("4", ["1"], "Lightning Bolt"), FormRow("20", ["2"], "Mountain")],
    )

    parsed: ParsedForm | None = None
    extras: Extras | None = None
    counts_twice = False

    def act(self, action: str) -> None:
        verb, _, rest = action.partition(":")
        if not action:
            self._note_a_typed_question()
            self.notices += count_by_turns(self.state)
        elif action == "another_game":
            self.count_up("deal")
        elif verb == "counts":
            apply_counts(self.state, rest)
        elif action == "simulate":
            self.state.fields["method"] = "simulate"
        elif action == "exact":
            self.state.fields["method"] = ""
        elif action == "deal":
            self.state.hand = self._random_hand()
        elif verb == "question":
            self.state.fields["question"] = rest
        elif action == "on_curve":
            self.state.fields["unit"] = HAND
        super().act(action)

    def _note_a_typed_question(self) -> None:
        """Whoever types "A and B by turn 2" means both by then. A link made elsewhere keeps the language's reading."""
        before = self.workspace.typed_on(self.name)
        if before is None or before["question"] != self.state["question"]:
            self.state.fields["whole"] = "yes" if _JOINER.search(self.state["question"]) else ""

    def _random_hand(self) -> list[str]:
        parsed = parse_form(self.state, self.budget)
        return random_hand(parsed.prepared.pose(parsed.question)[0])

    def take_up(self, topic: str, value: State) -> None:
        super().take_up(topic, value)
        self.notices += count_by_turns(self.state)

    def solve(self) -> Headline:
        self.parsed = parsed = once(lambda: parse_form(self.state, self.budget))
        self.deck = parsed.prepared.deck
        if self.lacks_number:
            self.ask_for_number(parsed.prepared.pose(parsed.question)[1])
        answer = self._answer(parsed)
        posed, question = (answer.prepared, answer.question) if answer else parsed.prepared.pose(parsed.question)
        self.counts_twice = not parsed.hands and counts_twice(question.goal)
        return self.answered(answer, parsed.hands) if answer else self.working(posed, question, parsed.hands)

    def _answer(self, parsed: ParsedForm) -> Answer | None:
        """None while it is waited for. As the user types, best play gets a short try, and its full one comes later."""
        if is_keystroke() and parsed.request.method in (None, "auto") and not self.error and _is_played(parsed):
            quick = self.budget.within(_STEPS_WHILE_TYPING, lambda: self.wait_for(form_work(parsed)))
            if quick or first_progress():
                return quick
        return self.wait_for(form_work(parsed))

    def reply(self) -> OddsReply:
        assert self.answer is not None
        return self.answer.reply(None)

    @property
    def is_too_early(self) -> bool:
        answer = self.answer
        return answer is not None and not answer.chance and is_too_early(answer.question, answer.prepared.deal)

    def impossible_hands(self) -> list[str]:
        """Why some of several hands can never be drawn."""
        answer = self.answer
        if answer is None or self.parsed is None or len(self.parsed.hands) < 2 or not answer.chance:
            return []
        return obstacles(answer.question.goal, answer.prepared)

    def elaborate(self) -> None:
        """Where the details may take seconds, the answer goes first."""
        if self.parsed is None or self.answer is None:
            return
        deal, found = self.answer.prepared.deal, extras(self.state, self.parsed, self.answer)
        work = with_figures(found, self.state, self.parsed, self.answer)
        whole = self.wait_for(work) if deal.effects or found.wants_best else finished(work)
        self.extras = found = whole or found
        self.error = found.refusal
        self.charts = dict(charts_of(found, deal))
        if found.playing and found.playing.worths:
            self.tables["worths"] = worths_table(found.playing)

    def file_link(self, name: str) -> str:
        """A chart does not wait for the search for the best counts."""
        state = self.linked_state()
        if not any(line.range for line in state.rows):
            return super().file_link(name)
        link = (
            permalink("/", replace(self.written_out(state), rows=[replace(line, range="") for line in state.rows]))
            or ""
        )
        return f"/files/{self.name}/{name}?{link.partition('?')[2]}"

    def rows_for_ranges(self) -> list[tuple[int, str]]:
        """The number and name of each row with copies, and of `other`."""
        rows = self.state.rows
        return [
            (index, name)
            for index, (line, name) in enumerate(zip(rows, row_names(rows), strict=True))
            if (line.have.strip() and (index < _MOST_RANGES_OFFERED or line.range)) or line is rows[-1]
        ]

    def action_to_apply(self, ratio: Ratio) -> str:
        assert self.extras is not None
        assert self.posed is not None
        return f"counts:{counts_text(ratio, self.extras.ranges, self.posed.deck.size)}"

    @lazy
    def card_choices(self) -> list[str]:
        rows = self.state.rows
        return list(dict.fromkeys(name for name, line in zip(row_names(rows), rows, strict=True) if line.have.strip()))

    def hand_choices(self, picked: str) -> dict[str, str]:
        return {name: name for name in (*self.card_choices, OTHER, picked) if name}

    @property
    def may_simulate(self) -> bool:
        """Whether the fields of a simulation are of any use."""
        is_simulated = self.is_played or (self.answer is not None and self.answer.is_simulated)
        return may_simulate(self.state) and (is_simulated or bool(self.state["method"]))

    @property
    def is_london(self) -> bool:
        return self.game.redraw == "london"

    @property
    def has_smoother(self) -> bool:
        return has_smoother(self.game)

    def hand_size(self) -> int:
        return self.game.hand_for(self.posed.deal.on_play if self.posed else self.state["seat"] != "draw")

    def choices(self, name: str) -> dict[str, str] | None:
        if name == "keep":
            return {rule: KEEP_CHOICES[rule] for rule in keep_rules(rules_of(self.state))}
        if name not in ("vary", "against"):
            return super().choices(name)
        choices = {"": "Nothing", "turn": "The turn", "deck_size": "The deck size"}
        choices |= {f"card:{card}": f"Copies of {card}" for card in self.card_choices}
        types = dict.fromkeys(kind for card in self.deck.cards for kind in card.types) if self.deck else {}
        return choices | {f"type:{kind}": f"All {kind} cards" for kind in types}
