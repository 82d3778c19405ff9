"""How a pasted list plays, at `/deck`."""

from copy import deepcopy
from dataclasses import replace

from flask import request

from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.errors import DeckoddsError
from deckodds.forms.deck import mulligans_taken, on_form, report_from
from deckodds.forms.state import FormRow, State
from deckodds.forms.workspace import Workspace
from deckodds.language.words import plural
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES
from deckodds.tools.deck.plan.plan import find_plan
from deckodds.tools.deck.reading import ReadList
from deckodds.tools.deck.report import Report, ReportReply
from deckodds.web.pages.controls import CELL
from deckodds.web.pages.deck_view import LandsView, PlanView, if_it_fits
from deckodds.web.pages.fields import hidden, number, select
from deckodds.web.pages.lists import ListForm, ListPage
from deckodds.web.pages.long_work import awaited, first_progress, once
from deckodds.web.pages.other_game import OtherGameView
from deckodds.web.pages.page import WORKING, Headline
from deckodds.wording.report import Lead

_PLAYING = "playing the cards"


class DeckForm(ListForm):
    deal = hidden("Sample hands")
    sample = hidden("Sample game")
    sort = hidden("Order of the spells")
    editing = hidden("Card being corrected")
    goal = select("To cast on curve")
    taken = number("Mulligans taken", 0)


class DeckPage(ListPage):
    name, path, title = "deck", "/deck", "Your deck: how it plays"
    lead = "Paste a decklist or drop its file. See when it does what it is for, which hands to keep and what to change."
    form_class = DeckForm
    of_one_deck = ("editing", "goal", "taken")

    report: Report

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.magic: PlanView | LandsView | None = None
        self.other_game: OtherGameView | None = None
        self._is_live = "HX-Request" in request.headers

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
            hands = report_from(self.state, self.budget).sample_hands
            self.state.hand, self.focus = [card.name for card in hands[0]] if hands else [], "hand.0"

    def solve(self) -> Headline:
        self.report = report = self._report()
        self.read = read = report.read
        lead, notes = None, [report.assumptions]
        plan = (
            awaited(on_form(self.state, lambda: if_it_fits(find_plan(report.prepared)))) if report.is_played else None
        )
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
            return once(lambda: report_from(self.state, self.budget))
        except DeckoddsError as error:
            cell = CELL.fullmatch(error.field or "")
            if not (cell and self._is_live):
                raise
            without = deepcopy(self.state)
            without.rows[int(cell["row"])] = FormRow(card=without.rows[int(cell["row"])].card)
            found, self.error = once(lambda: report_from(without, self.budget)), error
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
