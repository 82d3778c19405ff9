"""What the pages of advice on a list have in common."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from deckodds.forms.advice import opening_of, prepared_from
from deckodds.forms.lists import corrects
from deckodds.forms.state import FormRow
from deckodds.model.card import Card
from deckodds.model.names import fold
from deckodds.query.words import plural
from deckodds.requests.not_counted import is_unknown
from deckodds.tools.deck.advice.differences import SpellDifference
from deckodds.tools.deck.reading import ReadList
from deckodds.web.pages.fields import select
from deckodds.web.pages.lists import ListForm, ListPage
from deckodds.web.pages.page import WORKING, Headline
from deckodds.web.tables import Column, FigureTable
from deckodds.wording.figures import percent


class AdviceForm(ListForm):
    effects = select("Judge by", [("", "Playing the cards"), ("no", "Lands alone, exactly")])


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
            is_doubted = card.uncounted or (card.uncounted_damage and self.state["question"])
            return bool(corrects(line) or is_doubted or (self.game.is_magic and is_unknown(card)))

        cards = [card for each in self.lists_read(read) for card in (*each.deck.commanders, *each.deck.cards)]
        cards = [card for card in cards if card.have and needs_a_menu(card)]
        return super().cards_to_correct(read) | {"steps": cards if self.is_played or self.not_counted else []}

    def assumptions(self, *method: str) -> str:
        assert self.read is not None
        unknown = sum(card.have for card in self.unknown_cards())
        doubts = [f"{plural(unknown, 'card')} not known"] if unknown else []
        return ", ".join([opening_of(self.written_out(self.state), self.read, self.budget), *method, *doubts])

    def working(self, doing: str) -> Headline:
        return Headline(WORKING, "", doing, self.assumptions())

    @staticmethod
    def chance(figure: Fraction | float | None, margin: float | None = None) -> str:
        """A simulated one has no digit that its margin would make a pretence."""
        return "–" if figure is None else percent(figure, 2 if margin is None else 1)


def how_mana_is_made(is_played: bool, margin: float | None) -> list[str]:
    source = "playing the cards" if is_played else "mana from lands only"
    return [source, *([] if margin is None else ["simulated"])]


def spell_table(rows: Iterable[SpellDifference], before: str, after: str) -> FigureTable:
    columns = [Column("Spell", "text"), Column("Turn", "whole"), Column(before), Column(after)]
    columns += [Column("Change", "points"), Column("Simulated margin of the change", "margin")]
    cells = [(row.card, row.turn, row.before, row.after, row.gain, row.margin) for row in rows]
    return FigureTable("The chance to pay for each spell", columns, cells)
