"""Will I have the mana? At `/lands`."""

from deckodds.forms.lands import lands_from
from deckodds.forms.state import State
from deckodds.language.words import plural
from deckodds.tools.lands import FLOOD_LANDS, FLOOD_TURN, Lands, LandsRequest
from deckodds.web.charts import Chart, Series
from deckodds.web.pages.fields import MAGIC_GAME_CHOICES, OpeningForm, number, percentage, select, text
from deckodds.web.pages.page import Headline, Page
from deckodds.web.tables import Column, FigureTable
from deckodds.wording.figures import one_in, percent


class LandsForm(OpeningForm):
    deck_size = number("Deck size", 60)
    lands = number("Lands", 24)
    need = number("Lands wanted", 4)
    turn = number("By turn", 4)
    game = select("Game", MAGIC_GAME_CHOICES)
    compare = text("Land counts to compare", "two either side")
    confidence = percentage("Confidence (%)", 75)


class LandsPage(Page):
    name, path, title = "lands", "/lands", "Will I have the mana?"
    lead = "How often your lands arrive on time, and what one more or one fewer would do."
    form_class = LandsForm
    start = State({"deck_size": "60", "lands": "24", "need": "4", "turn": "4", "confidence": "75"})

    request: LandsRequest
    result: Lands

    def solve(self) -> Headline:
        self.request, self.result = request, result = lands_from(self.state, self.budget)
        question = f"At least {plural(request.need, 'land')} drawn by turn {request.turn}"
        return Headline(percent(result.headline), one_in(result.headline), question, result.assumptions)

    def reply(self) -> Lands:
        return self.result

    @property
    def one_player(self) -> str:
        return (
            "Every figure is for one player, who keeps hands and puts cards on the bottom so as to have "
            f"{plural(self.request.need, 'land')} by turn {self.request.turn}. "
            "Where that leaves a choice, spells go to the bottom first."
        )

    def elaborate(self) -> None:
        request, result = self.request, self.result
        assumed = f"For {result.assumptions}. {self.one_player if request.mulligan else ''}".strip()
        columns = [
            Column("Lands", "whole"),
            Column(f"{request.need} by turn {request.turn}"),
            Column("2 to 4 in first hand"),
            Column(f"Flood: {FLOOD_LANDS}+ by turn {FLOOD_TURN}"),
        ]
        rows = [[count.lands, count.headline, count.good_hand, count.flood] for count in result.compared]
        own = next((index for index, count in enumerate(result.compared) if count.lands == request.lands), None)
        self.tables["compare"] = FigureTable("One land more or fewer", columns, rows, assumptions=assumed, now=own)
        drops = [Series(plural(count.lands, "land"), count.every_drop) for count in result.compared]
        self.charts["drops"] = Chart(
            "Making every land drop", "line", "Turn", "Chance", result.turns, drops, assumptions=assumed
        )
        by_turn = [Series(str(need), row) for need, row in enumerate(result.by_turn, 1)]
        self.charts["by-turn"] = Chart(
            "Lands drawn by each turn, in percent",
            "heat",
            "Turn",
            "At least this many",
            result.turns,
            by_turn,
            assumptions=assumed,
        )
        mana = [
            Series(f"Mana at {request.confidence:g}%", [turn.mana for turn in result.availability], steps=True),
            Series("Smoothed: m × P(t, m)", [turn.smoothed for turn in result.availability]),
            Series("Mean", [turn.mean for turn in result.availability]),
        ]
        self.charts["mana"] = Chart(
            "Mana you can count on", "line", "Turn", "Mana", result.turns, mana, "number", assumptions=assumed
        )
