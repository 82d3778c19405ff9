"""What the pages of advice on a list have in common, and the advice on cards, at `/deck/advice`."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from pydantic import BaseModel

from deckodds.engine import LongWork
from deckodds.language.figures import Figure
from deckodds.language.words import plural
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES
from deckodds.schema.forms import form_fields
from deckodds.schema.links import FormRow, State, as_pairs
from deckodds.schema.steps import is_unknown
from deckodds.tools.deck.advice.advice import Advice, AdviceRequest, advice
from deckodds.tools.deck.advice.candidates import read_candidates
from deckodds.tools.deck.advice.differences import SpellDifference
from deckodds.tools.deck.advice.improve import Improvement
from deckodds.tools.deck.advice.words import describe_changes, describe_turns
from deckodds.tools.deck.reading import ReadList
from deckodds.web.figures.tables import Column, FigureTable, Simulated
from deckodds.web.forms.controls import hidden, lines
from deckodds.web.forms.lists import corrects, list_request, on_form, prepared_from
from deckodds.web.pages.deck.page import ListForm, ListPage
from deckodds.web.pages.long_work import awaited
from deckodds.web.pages.page import WORKING, Headline


class AdvicePage(ListPage):
    """A subclass's `solve` begins with `read_the_list`."""

    @property
    def playing_could_change(self) -> bool:
        return self.read is not None and prepared_from(self.state, self.read, self.budget).playing_could_change

    def lists_read(self, read: ReadList) -> list[ReadList]:
        return [read]

    def cards_to_correct(self, read: ReadList) -> dict[str, list[Card]]:
        """A card keeps its place once it is given steps, so that its menu stays under the user's finger."""
        lines = {fold(line.card): line for line in self.state.rows}

        def needs_a_menu(card: Card) -> bool:
            line = lines.get(fold(card.name), FormRow())
            if corrects(replace(line, does="", written="")):
                # It is listed with the user's other corrections.
                return False
            is_doubted = (
                card.uncounted or card.name in self.not_counted or (card.uncounted_damage and self.state["question"])
            )
            return bool(corrects(line) or is_doubted or (self.game.is_magic and is_unknown(card)))

        cards = [card for each in self.lists_read(read) for card in (*each.deck.commanders, *each.deck.cards)]
        cards = [card for card in cards if card.have and needs_a_menu(card)]
        return super().cards_to_correct(read) | {"steps": cards if self.is_played or self.not_counted else []}

    def assumptions(self, *method: str, setup: str = "") -> str:
        """`setup` is for a figure that keeps its hands by another rule than the page's other figures."""
        assert self.read is not None
        unknown = sum(card.have for card in self.unknown_cards())
        doubts = [f"{plural(unknown, 'card')} not known"] if unknown else []
        if not (setup or GAMES[self.read.game].is_magic or self.state["question"]):
            setup = self.deck_in_words
        with form_fields(self.state):
            setup = setup or prepared_from(self.written_out(self.state), self.read, self.budget).assumptions
        return ", ".join([setup, *method, *doubts])

    @property
    def deck_in_words(self) -> str:
        """In place of the assumptions, where there is no figure."""
        assert self.read is not None
        return f"{self.read.deck.size}-card {GAMES[self.read.game].title} deck"

    def working(self, doing: str) -> Headline:
        return Headline(WORKING, "", doing, self.deck_in_words)

    @staticmethod
    def chance(figure: Fraction | float | None, margin: float | None = None) -> str:
        """A simulated one has no digit that its margin would make a pretence."""
        return "–" if figure is None else str(Figure(figure, margin))


class SwapsForm(ListForm):
    applied = hidden("The changes that were applied")


class SwapsPage(AdvicePage):
    """Advice that comes with a new list. Applying it starts no search: the field `applied` says what was done."""

    found: Advice | Improvement | None = None

    @abstractmethod
    def search(self) -> Headline: ...

    @property
    def changes_in_words(self) -> str:
        return describe_changes((change.card, change.by) for change in (self.found.changes if self.found else ()))

    @property
    def swaps(self) -> str:
        return plural(sum(max(0, change.by) for change in (self.found.changes if self.found else ())), "swap")

    @property
    def not_counted(self) -> list[str]:
        return self.found.not_counted if self.found else []

    def reply(self) -> BaseModel:
        if self.found is None:
            self.search()
        assert self.found is not None
        return self.found

    def act(self, action: str) -> None:
        verb, _, rest = action.replace("\r\n", "\n").partition(":")
        if verb == "apply":
            changes, _, decklist = rest.partition("\n")
            self.state.fields |= {"previous": self.state["decklist"], "decklist": decklist, "applied": changes}
            self.focus = "applied"
            return
        super().act(action)
        before = self.workspace.typed_on(self.name)
        if action or (before and _without_order(before) != _without_order(self.typed_state())):
            self.state.fields["applied"] = ""

    def take_up(self, topic: str, value: State) -> None:
        before = self.state["decklist"]
        super().take_up(topic, value)
        if self.state["decklist"] != before:
            self.state.fields["applied"] = ""

    def solve(self) -> Headline:
        self.read_the_list()
        if self.state["applied"]:
            return Headline("Applied", "to your list", self.state["applied"], self.deck_in_words)
        return self.search()


def _without_order(state: State) -> list[tuple[str, str]]:
    return sorted(as_pairs(state))


def how_mana_is_made(is_played: bool, margin: float | None) -> list[str]:
    source = "playing the cards" if is_played else "mana from lands only"
    return [source, *([] if margin is None else ["simulated"])]


def spell_table(rows: Iterable[SpellDifference], before: str, after: str) -> FigureTable:
    columns = [Column("Spell", "text"), Column("Turn", "whole"), Column(before), Column(after)]
    columns += [Column("Change", "points"), Column("Simulated margin of the change", "margin")]
    cells = [(row.card, row.turn, row.before, row.after, row.gain, row.margin) for row in rows]
    return FigureTable("The chance to pay for each spell", columns, cells)


class CardAdviceForm(SwapsForm):
    candidates = lines("Cards that you are thinking of", 3, "Lava Spike\n2 Fireblast")
    effects = None


class CardAdvicePage(SwapsPage):
    name, path, title = "advice", "/deck/advice", "Your deck: what to change"
    lead = "We weigh each card by how much sooner it brings your goal, and try the likeliest swaps."
    asks, form_class = (AdviceRequest,), CardAdviceForm
    of_one_deck = ("candidates",)

    found: Advice | None = None

    def _advice(self) -> LongWork[Advice]:
        offered = read_candidates(self.state["candidates"].splitlines(), "candidates", is_offer=True)
        return advice(list_request(AdviceRequest, self.state, candidates=offered), self.budget)

    def search(self) -> Headline:
        self.found = found = awaited(on_form(self.state, self._advice))
        if found is None:
            return self.working("Looking for what to change")
        assumptions = self.assumptions("no opponent", "simulated", setup=found.setup)
        if not found.changes:
            return Headline("No swap", "", found.first_line, assumptions)
        before, after = found.before.mean_turn, found.after.mean_turn
        result = describe_turns(found.goal_title, before, after)
        return Headline(self.swaps, found.gain, f"{found.first_line}. {result}", assumptions, result)

    @property
    def goal_title(self) -> str:
        return self.found.goal_title if self.found else ""

    def elaborate(self) -> None:
        if found := self.found:
            columns = [Column("Card", "text"), Column("Copies", "whole")]
            columns += [Column("Turns", "fine"), Column("Margin", "fine")]
            rows = [(each.card, each.have, each.turns, each.margin) for each in found.worth]
            simulated = Simulated(found.games, max(each.margin or 0 for each in found.worth), "number")
            self.tables["worth"] = FigureTable("What each card is worth", columns, rows, simulated)
