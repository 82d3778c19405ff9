"""Will I have the mana? At `/lands`."""

from deckodds.language.figures import one_in, percent
from deckodds.language.words import plural
from deckodds.schema.forms import fields_of, form_fields, request_from
from deckodds.schema.links import State
from deckodds.schema.numbers import counts
from deckodds.tools.lands import FLOOD_LANDS, FLOOD_TURN, Lands, LandsRequest, lands
from deckodds.web.figures.charts import Chart, Series
from deckodds.web.figures.tables import Column, FigureTable
from deckodds.web.forms.controls import OpeningForm
from deckodds.web.pages.page import Headline, Page


class LandsPage(Page):
    name, path, title = "lands", "/lands", "Will I have the mana?"
    lead = "How often your lands arrive on time, and what one more or one fewer would do."
    asks, form_class = (LandsRequest,), OpeningForm
    start = State(fields_of(LandsRequest(), "deck_size", "lands", "need", "turn", "confidence"))

    request: LandsRequest
    result: Lands

    def solve(self) -> Headline:
        with form_fields(self.state):
            self.request = request = request_from(
                LandsRequest, self.state, compare=counts(self.state["compare"], "compare")
            )
            self.result = result = lands(request, self.budget)
        question = f"At least {plural(request.need, 'land')} drawn by turn {request.turn}"
        return Headline(percent(result.headline), one_in(result.headline), question, result.assumptions)

    @property
    def one_player(self) -> str:
        return (
            "Every figure is for one player, who keeps hands and puts cards on the bottom so as to have "
            f"{plural(self.request.need, 'land')} by turn {self.request.turn}. "
            "Where that leaves a choice, spells go to the bottom first."
        )

    @property
    def caption(self) -> str:
        return f"For {self.result.assumptions}. {self.one_player if self.request.mulligan else ''}".strip()

    def elaborate(self) -> None:
        request, result = self.request, self.result
        columns = [
            Column("Lands", "whole"),
            Column(f"{request.need} by turn {request.turn}"),
            Column("2 to 4 in first hand"),
            Column(f"Flood: {FLOOD_LANDS}+ by turn {FLOOD_TURN}"),
        ]
        rows = [[count.lands, count.headline, count.good_hand, count.flood] for count in result.compared]
        own = next((index for index, count in enumerate(result.compared) if count.lands == request.lands), None)
        self.tables["compare"] = FigureTable("One land more or fewer", columns, rows, now=own)
        drops = [Series(plural(count.lands, "land"), count.every_drop) for count in result.compared]
        self.charts["drops"] = Chart("Making every land drop", "line", "Turn", "Chance", result.turns, drops)
        by_turn = [Series(str(need), row) for need, row in enumerate(result.by_turn, 1)]
        title, lands_drawn = "Lands drawn by each turn, in percent", "At least this many"
        self.charts["by-turn"] = Chart(title, "heat", "Turn", lands_drawn, result.turns, by_turn)
        mana = [
            Series(f"Mana at {request.confidence:g}%", [turn.mana for turn in result.availability], steps=True),
            Series("Smoothed: m × P(t, m)", [turn.smoothed for turn in result.availability]),
            Series("Mean", [turn.mean for turn in result.availability]),
        ]
        self.charts["mana"] = Chart("Mana you can count on", "line", "Turn", "Mana", result.turns, mana, "number")
