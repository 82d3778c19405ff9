"""What the pages of advice on a list have in common."""

from collections.abc import Iterable
from fractions import Fraction

from deckodds.forms.advice import opening_of, prepared_from
from deckodds.query.words import plural
from deckodds.tools.deck.advice.differences import SpellDifference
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
