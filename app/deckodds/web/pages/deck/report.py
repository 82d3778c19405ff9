"""How a pasted list plays, at `/deck`."""

from copy import deepcopy
from dataclasses import replace

from deckodds.budget import Budget
from deckodds.engine import finished
from deckodds.errors import DeckoddsError
from deckodds.language.words import plural
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES
from deckodds.schema.deals import HandOptions
from deckodds.schema.links import FormRow, State
from deckodds.tools.deck.findings import Lead
from deckodds.tools.deck.plan.plan import find_plan
from deckodds.tools.deck.reading import ReadList
from deckodds.tools.deck.report import Report, ReportReply, ReportRequest, report
from deckodds.web.forms.controls import CELL, hidden, select
from deckodds.web.forms.lists import list_fields, list_request, mulligans_taken, on_form
from deckodds.web.pages.deck.magic import LandsView, PlanView, if_it_fits
from deckodds.web.pages.deck.other_game import OtherGameView
from deckodds.web.pages.deck.page import ListForm, ListPage
from deckodds.web.pages.long_work import awaited, first_progress, is_live, once
from deckodds.web.pages.page import WORKING, Headline

_PLAYING = "playing the cards"


class DeckForm(ListForm):
    deal = hidden("Sample hands")
    sample = hidden("Sample game")
    sort = hidden("Order of the spells")
    editing = hidden("Card being corrected")
    goal = select("To cast on curve")


class DeckPage(ListPage):
    name, path, title = "deck", "/deck", "Your deck: how it plays"
    lead = "Paste a decklist or drop its file. See when it does what it is for, which hands to keep and what to change."
    asks, form_class = (HandOptions,), DeckForm
    of_one_deck = ("editing", "goal", "taken")

    report: Report
    magic: PlanView | LandsView | None = None
    other_game: OtherGameView | None = None

    def act(self, action: str) -> None:
        verb, _, rest = action.partition(":")
        super().act(action)
        if verb in ("keep", "sort", "editing"):
            self.state.fields[verb] = rest
            self.focus = "editor" if verb == "editing" and rest else ""
        elif verb in ("deal", "sample"):
            self.count_up(verb)
            self.state.hand = [] if verb == "deal" else self.state.hand
        elif verb == "pick":
            hands = _report_from(self.state, self.budget).sample_hands
            self.state.hand, self.focus = [card.name for card in hands[0]] if hands else [], "hand.0"

    def solve(self) -> Headline:
        self.report = report = self._report()
        self.read = read = report.read
        lead, notes = None, [report.assumptions]
        planning = on_form(self.state, lambda: if_it_fits(find_plan(report.prepared)))
        plan = awaited(planning) if report.is_played else None
        if first_progress():
            return Headline(WORKING, "", "Learning to play your deck", report.prepared.plan_assumptions)
        if plan:
            self.magic = PlanView(report, self.state, plan)
            lead, notes = plan.lead, [plan.assumptions, "no opponent"]
        elif report.is_magic:
            self.magic = once(lambda: LandsView(report, self.state))
            lead = self.magic.summary.lead
            notes.append("mana from lands only")
        elif report.first_questions:
            self.other_game = OtherGameView(report, self.state)
            lead = self.other_game.summary.lead
        if unknown := sum(card.have for card in self.unknown_cards()):
            notes.append(f"{plural(unknown, 'card')} not known")
        if self.error and CELL.fullmatch(self.error.field or ""):
            notes.append("one correction not used")
        lead = lead or Lead(
            plural(read.deck.size, "card"), read.decklist.form, read.decklist.title or "Your list, as read"
        )
        return Headline(*lead, ", ".join(notes))

    def _report(self) -> Report:
        """A correction that is half typed must not take away the table that it is being typed in."""
        try:
            return once(lambda: _report_from(self.state, self.budget))
        except DeckoddsError as error:
            cell = CELL.fullmatch(error.field or "")
            if not (cell and is_live()):
                raise
            without = deepcopy(self.state)
            without.rows[int(cell["row"])] = FormRow(card=without.rows[int(cell["row"])].card)
            found, self.error = once(lambda: _report_from(without, self.budget)), error
            return found

    @property
    def playing_could_change(self) -> bool:
        return self.magic is not None and self.report.prepared.playing_could_change

    @property
    def not_counted(self) -> list[str]:
        return self.magic.plan.not_counted if isinstance(self.magic, PlanView) else []

    @property
    def goal_title(self) -> str:
        return self.magic.plan.goal.title if isinstance(self.magic, PlanView) else ""

    def reply(self) -> ReportReply:
        asked = {"hand": self.state.hand if all(self.state.hand) else [], "taken": mulligans_taken(self.state)}
        return finished(replace(self.report, request=self.report.request.model_copy(update=asked)).reply(None))

    def elaborate(self) -> None:
        try:
            if self.magic:
                self.magic.elaborate()
        finally:
            if view := self.magic or self.other_game:
                self.charts, self.tables = view.figures()

    def cards_to_correct(self, read: ReadList) -> dict[str, list[Card]]:
        """Played, a land's assumption gives way to its steps, and is corrected beside them."""
        groups, name = super().cards_to_correct(read), fold(self.state["editing"].partition(":")[2])
        if self.is_played:
            groups["assumed"] = []
        cards = (*read.deck.commanders, *read.deck.cards) if self.headline and self.game.is_magic else ()
        return {"editing": [card for card in cards if card.have and fold(card.name) == name][:1]} | groups

    def choices(self, name: str) -> dict[str, str] | None:
        return self.magic.goals() if name == "goal" and isinstance(self.magic, LandsView) else super().choices(name)

    def topics(self) -> dict[str, State]:
        """The switch is Magic's alone."""
        found = super().topics()
        if self.read and not GAMES[self.read.game].is_magic:
            del found[_PLAYING]
        return found


def _report_from(state: State, budget: Budget) -> Report:
    with list_fields(state):
        return report(list_request(ReportRequest, state), budget)
