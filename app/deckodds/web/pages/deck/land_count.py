"""How many lands a pasted list wants, at `/deck/land-count`."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.language.words import plural
from deckodds.model.deck import Card
from deckodds.tools.deck.advice.land_count import LandAdvice, LandCountRequest, land_count
from deckodds.tools.deck.advice.played_counts import PlayedCount
from deckodds.tools.deck.advice.words import describe_range
from deckodds.tools.deck.play import FLOOD, SCREW
from deckodds.web.figures.charts import Chart, Series, margin_band
from deckodds.web.figures.tables import Column, FigureTable, Simulated
from deckodds.web.forms.lists import list_request, on_form
from deckodds.web.pages.deck.advice import AdvicePage
from deckodds.web.pages.deck.page import ListForm
from deckodds.web.pages.long_work import awaited
from deckodds.web.pages.page import Headline

_ROCK_LABELS = {-1: "One fewer", 0: "Your list", 1: "One more"}


class LandCountForm(ListForm):
    effects = None


class LandCountPage(AdvicePage):
    name, path, title = "land-count", "/deck/land-count", "What to change: the land count"
    lead = "We play your deck with more lands and with fewer, and hold that against what real decks play."
    asks, form_class = (LandCountRequest,), LandCountForm
    screw, flood = SCREW, FLOOD

    found: LandAdvice | None = None

    def solve(self) -> Headline:
        self.read_the_list()
        work = on_form(self.state, lambda: land_count(list_request(LandCountRequest, self.state), self.budget))
        self.found = found = awaited(work)
        if found is None:
            return self.working("Playing your deck with each land count")
        change = found.advised - found.now.lands
        advice = f"{abs(change)} {'more' if change > 0 else 'fewer'} than you have" if change else "as you have now"
        question = f"A sound count for this deck is {describe_range(*found.sound)}"
        assumptions = self.assumptions("no opponent", "simulated")
        return Headline(plural(found.advised, "land"), advice, question, assumptions)

    @property
    def not_counted(self) -> list[str]:
        return self.found.not_counted if self.found else []

    def reply(self) -> LandAdvice:
        assert self.found is not None
        return self.found

    def elaborate(self) -> None:
        if found := self.found:
            self._draw(found)
            labels = {found.best: "most mana", found.advised: "advised", found.now.lands: "your list"}
            rows = [row for row in found.counts if row.lands in labels]
            names = [f"{row.lands}, {labels[row.lands]}" for row in rows]
            self.tables["counts"] = self._table("Your count and the others", "Lands", names, rows)
            names = [_ROCK_LABELS[row.rocks] for row in found.rocks]
            self.tables["rocks"] = self._table("One two-mana rock more or fewer", "Rocks", names, found.rocks)

    @property
    def advised(self) -> PlayedCount:
        return next(row for row in self.reply().counts if row.lands == self.reply().advised)

    @property
    def as_good(self) -> str:
        return describe_range(*self.reply().as_good)

    def cards_that_cost_less(self) -> list[Card]:
        cards = self.read.deck.cards if self.read else ()
        return [card for card in cards if card.have and card.cost_varies and not card.is_land]

    def spell_lands(self) -> int:
        return sum(card.have for card in self.read.deck.cards if card.is_land and card.cost) if self.read else 0

    def _draw(self, found: LandAdvice) -> None:
        rows, xs = found.counts, [row.lands for row in found.counts]
        spent, margins = [row.mana_spent for row in rows], [row.margin for row in rows]
        series = [Series("Mana spent", spent, band=margin_band(spent, margins))]
        title = f"Mana spent by turn {found.turn}"
        plain = Chart(title, "line", "Lands", "Mana", xs, series, "number", xs.index(found.now.lands), from_zero=False)
        self.charts["mana"] = replace(
            plain,
            frame=(xs.index(found.as_good[0]), xs.index(found.as_good[1])),
            simulated=Simulated(found.games, max(margins), "number"),
        )
        self.charts["mishaps"] = replace(
            plain,
            title="Screw and flood",
            y_label="Games",
            series=[Series("Screw", [row.screw for row in rows]), Series("Flood", [row.flood for row in rows])],
            unit="percent",
            from_zero=True,
            simulated=Simulated(found.games, found.chance_margin),
        )
        if found.now.commander_turn is not None:
            self.charts["commander"] = replace(
                plain,
                title="The commander’s turn",
                y_label="Mean turn",
                series=[Series("Mean turn", [row.commander_turn for row in rows])],
                simulated=Simulated(found.games, max(row.commander_margin or 0 for row in rows), "number"),
            )

    def _table(self, title: str, heading: str, names: list[str], rows: Sequence[PlayedCount]) -> FigureTable:
        found = self.reply()
        columns = [Column(heading, "text"), Column("Mana spent", "number"), Column("Screw"), Column("Flood")]
        if found.now.commander_turn is not None:
            columns.append(Column("Commander’s turn", "number"))
        cells = [
            (name, row.mana_spent, row.screw, row.flood, row.commander_turn)[: len(columns)]
            for name, row in zip(names, rows, strict=True)
        ]
        return FigureTable(
            title, columns, cells, Simulated(found.games, found.chance_margin), now=rows.index(found.now)
        )
