"""What `/deck` shows for a list of another game than Magic."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from deckodds.model.game import GAMES
from deckodds.schema.decks import split_types
from deckodds.schema.links import State
from deckodds.tools.deck.other_games.marks import MARKS, mark_of, marks_of
from deckodds.tools.deck.other_games.summary import NOT_COUNTED, GameSummary
from deckodds.tools.deck.report import Report
from deckodds.web.figures.charts import Chart, Series
from deckodds.web.figures.tables import Column, FigureTable, Number
from deckodds.web.forms.games import seat_matters
from deckodds.web.pages.deck.page import Correctable


class Markable(NamedTuple):
    number: int
    name: str
    have: int
    given: list[str | None]
    """The user's marks, which a press takes off again."""
    marks: list[str | None]
    """Those and the list's own."""


class OtherGameView:
    marks = MARKS

    def __init__(self, report: Report, state: State) -> None:
        assert report.first_questions is not None
        self._report, self._game, self.first = report, GAMES[report.read.game], report.first_questions
        tags = frozenset(kind for line in state.rows for kind in split_types([line.types]))
        self.summary = GameSummary(self.first, self._game, tags, report.read.deck)
        self.not_counted = NOT_COUNTED.get(report.read.game, "")

    def to_mark(self, corrections: Mapping[str, Iterable[Correctable]]) -> list[Markable]:
        """The library's cards in the list's order, whichever group of corrections each is in."""
        order = {card.name: place for place, card in enumerate(self._report.read.decklist.cards)}
        offered, found = (each for group in corrections.values() for each in group), []
        for number, line, card, unknown in sorted(offered, key=lambda each: order.get(each.card.name, len(order))):
            if card.have and not (unknown and unknown.zone == "sideboard"):
                # A staple's name is known even where its list gives only a passcode.
                names = (line.means, card.name, *card.aliases)
                name = next((name for name in names if name and not name.isdecimal()), card.name)
                given = list(map(mark_of, split_types([line.types])))
                found.append(Markable(number, name, card.have, given, [*given, *marks_of(card)]))
        return found

    def figures(self) -> tuple[dict[str, Chart], dict[str, FigureTable]]:
        tables = self._tables()
        return self._charts(), {key: replace(table, assumptions=self._note(key)) for key, table in tables.items()}

    def _note(self, table: str) -> str:
        """For a download, which has none of the page's notices."""
        floor = "Each figure is the least that it can be, since some cards are not known." * self.summary.is_a_floor(
            table
        )
        stage = "Cards of unknown stage are taken not to be Basic." * bool(self.first.without_stage)
        simulated = self.summary.simulation_note.replace("Figures marked ≈", "Some figures")
        return " ".join(filter(None, (f"{self._report.assumptions}.", floor, stage, simulated)))

    def _charts(self) -> dict[str, Chart]:
        first, curve, charts = self.first, self._report.curve, {}
        if first.plays:
            costs = [*range(len(curve) - 1), f"{len(curve) - 1}+"]
            title = "The curve of the cards that we know" if first.without_cost else "The curve"
            charts["curve"] = Chart(title, "bar", "Cost", "Cards", costs, [Series("Cards", curve)], "whole")
        if first.ink and not first.without_ink:
            title, counts, series = "Uninkables in your first hand", range(len(first.ink.in_hand)), first.ink.in_hand
            charts["uninkable"] = Chart(title, "bar", "Uninkable cards", "Chance", counts, [Series("Chance", series)])
        return charts

    def _tables(self) -> dict[str, FigureTable]:
        first, tables = self.first, {}
        rows: list[list[Number | str]]
        if first.marks:
            seats = ["Going first", "Going second"] if seat_matters(self._game) else ["Chance"]
            hands = {hand.holding: hand for hand in (*first.marks.hands, first.marks.goal)}.values()
            rows = [[h.holding.capitalize(), *(h.going_first, h.going_second)[: len(seats)]] for h in hands]
            tables["hands"] = FigureTable("Your first turn", [Column("You hold", "text"), *map(Column, seats)], rows)
        if first.plays:
            columns = [Column("Turn", "whole"), Column(f"With {first.income}", "whole"), Column("Any play")]
            columns += [Column("On curve"), Column("On curve every turn")]
            rows = [[each.turn, each.income, each.any_play, each.on_curve, each.every_turn] for each in first.plays]
            tables["plays"] = FigureTable("Early plays", columns, rows)
        if first.ink:
            columns = [Column("Turn", "whole"), Column("Ink on every turn so far")]
            tables["ink"] = FigureTable("Ink", columns, list(zip(first.turns, first.ink.every_turn, strict=True)))
        if first.redeal and first.redeal.prized:
            columns = [Column("Copies", "whole"), Column("All of them prized")]
            tables["prizes"] = FigureTable("Prizes", columns, list(first.redeal.prized.items()))
        columns = [Column("Cards", "text"), Column("Copies", "whole"), Column("In hand")]
        columns += [Column(f"Turn {turn}") for turn in first.turns]
        rows = [[each.cards, each.have, each.in_hand, *each.by_turn] for each in first.arrivals]
        return tables | {"arrivals": FigureTable("How soon a card turns up", columns, rows)}
