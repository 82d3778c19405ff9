"""What the pages of advice on a list have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from deckodds.forms.advice import opening_of, prepared_from
from deckodds.forms.links import as_pairs
from deckodds.forms.lists import corrects
from deckodds.forms.state import FormRow, State
from deckodds.language.words import plural
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES
from deckodds.requests.not_counted import is_unknown
from deckodds.tools.deck.advice.advice import Advice
from deckodds.tools.deck.advice.differences import SpellDifference
from deckodds.tools.deck.advice.improve import Improvement
from deckodds.tools.deck.reading import ReadList
from deckodds.web.pages.fields import hidden, number
from deckodds.web.pages.lists import ListForm, ListPage
from deckodds.web.pages.page import WORKING, Headline
from deckodds.web.tables import Column, FigureTable
from deckodds.wording.advice import describe_changes
from deckodds.wording.report import Figure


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
        return ", ".join([setup or opening_of(self.written_out(self.state), self.read, self.budget), *method, *doubts])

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
    changes = number("Most swaps", "any")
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
