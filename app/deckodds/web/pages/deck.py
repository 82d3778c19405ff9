"""The report on a pasted list, at `/deck`."""

from copy import deepcopy

from flask import request

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms.deck import is_another_list, report_from
from deckodds.forms.state import FormRow, State
from deckodds.forms.workspace import Workspace
from deckodds.model.card import Card
from deckodds.model.game import GAMES
from deckodds.model.names import fold
from deckodds.query.words import plural
from deckodds.tools.deck.reading import ReadList
from deckodds.tools.deck.report import Report, ReportReply
from deckodds.web.pages.controls import CELL
from deckodds.web.pages.deck_view import MagicView
from deckodds.web.pages.fields import hidden, number, select
from deckodds.web.pages.lists import ListForm, ListPage
from deckodds.web.pages.long_work import once
from deckodds.web.pages.other_game import OtherGameView
from deckodds.web.pages.page import Headline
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
    name, path, title, menu = "deck", "/deck", "How does my deck play?", "Decklist"
    lead = "Paste a decklist or drop its file. See when your spells come down, what goes wrong and what to change."
    form_class = DeckForm

    report: Report

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.magic: MagicView | None = None
        self.other_game: OtherGameView | None = None
        self._is_live = "HX-Request" in request.headers

    def act(self, action: str) -> None:
        verb, _, rest = action.partition(":")
        super().act(action)
        if not action:
            self._start_a_new_list()
        elif verb in ("keep", "sort", "editing"):
            self.state.fields[verb] = rest
            self.focus = "editor" if verb == "editing" and rest else ""
        elif verb in ("deal", "sample"):
            self.count_up(verb)
            self.state.hand = [] if verb == "deal" else self.state.hand
        elif verb == "pick":
            hands = report_from(self.state, self.budget).sample_hands
            self.state.hand, self.focus = [card.name for card in hands[0]] if hands else [], "hand.0"

    def _start_a_new_list(self) -> None:
        before = self.workspace.typed_on(self.name)
        if before is not None and is_another_list(before["decklist"], self.state["decklist"]):
            self.state.fields |= {"editing": "", "goal": "", "taken": ""}
            self.state.hand = []

    def solve(self) -> Headline:
        self.report = report = self._report()
        self.read = read = report.read
        lead, notes = None, [report.assumptions]
        if report.mana:
            self.magic = MagicView(report, self.state)
            lead = self.magic.summary.lead
            notes.append("played with its ramp and draw" if self.magic.summary.played else "mana from lands only")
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
        return self.report.not_counted if self.magic else []

    def reply(self) -> ReportReply:
        played = self.magic.summary.played if self.magic else None
        return self.report.reply(None, played.play if played else None)

    def elaborate(self) -> None:
        if self.magic:
            self.charts, self.tables = self.magic.figures()
            self.magic.elaborate()
        elif self.other_game:
            self.charts, self.tables = self.other_game.figures()

    def cards_to_correct(self, read: ReadList) -> dict[str, list[Card]]:
        """Played, a land's assumption gives way to its steps, and is corrected beside them."""
        groups, name = super().cards_to_correct(read), fold(self.state["editing"].partition(":")[2])
        if self.is_played:
            groups["assumed"] = []
        cards = (*read.deck.commanders, *read.deck.cards) if self.magic else ()
        return {"editing": [card for card in cards if card.have and fold(card.name) == name][:1]} | groups

    def choices(self, name: str) -> dict[str, str] | None:
        return self.magic.goals() if name == "goal" and self.magic else super().choices(name)

    def topics(self) -> dict[str, State]:
        """The switch is Magic's alone."""
        found = super().topics()
        if self.read and not GAMES[self.read.game].is_magic:
            del found[_PLAYING]
        return found
