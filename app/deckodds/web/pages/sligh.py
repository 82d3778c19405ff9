"""The best mana curve, at `/sligh`."""

from fractions import Fraction

from deckodds.budget import Budget
from deckodds.forms import topics
from deckodds.forms.links import permalink
from deckodds.forms.sligh import best_request_from, sligh_fields, sligh_request_from
from deckodds.forms.state import State
from deckodds.forms.workspace import Workspace
from deckodds.tools.sligh.best import Best, BestRequest, Curve, as_request, best
from deckodds.tools.sligh.curve import CLASSIC_DROPS, Sligh, SlighRequest, sligh
from deckodds.tools.sligh.sweeps import CurveGrid, curve_sweeps
from deckodds.web.charts import Chart, Series
from deckodds.web.pages.fields import (
    SeatForm,
    number,
    select,
    text,
)
from deckodds.web.pages.page import Headline, Page
from deckodds.web.tables import Column, FigureTable, Number
from deckodds.wording.figures import decimal, percent


class SlighForm(SeatForm):
    deck_size = number("Deck size", 60)
    lands = number("Lands", 23)
    drop1, drop2, drop3, drop4, drop5, drop6, drop7 = (number(f"{cost}-drops", 0) for cost in range(1, 8))
    x_spells = number("X spells", 0)
    turn = number("Through turn", 4)
    goal = select("Goal", [("", "Most mana spent"), ("curve_out", "Curve out most often")])
    within = select("Search within", [("", "The classic ranges"), ("own", "My own ranges"), ("any", "Any curve")])
    max_cost = number("Highest cost", 4)
    range_lands = text("Lands", "any")
    range1, range2, range3, range4, range5, range6 = (text(f"{cost}-drops", "any") for cost in range(1, 7))
    range_x = text("X spells", "0")


class SlighPage(Page):
    name, path, title, menu = "sligh", "/sligh", "The best mana curve", "Curve"
    lead = "A Sligh deck wants to use all its mana every turn. See how yours does, and which curve does best."
    form_class = SlighForm
    start = State(sligh_fields(SlighRequest(drops=[11, 7, 4, 2], x_spells=2)))

    request: SlighRequest
    result: Sligh
    search: BestRequest

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.best: Best | None = None

    def solve(self) -> Headline:
        self.request = request = sligh_request_from(self.state)
        self.result = result = sligh(request, self.budget)
        curve = "-".join(map(str, request.drops)) or "no spells"
        return Headline(
            f"{decimal(result.mana_spent)} mana",
            f"curves out {percent(result.curve_out)}",
            f"Mean mana spent through turn {request.turn}, of {result.turns[-1].most_possible} possible",
            f"{request.lands} lands, curve {curve}, {request.x_spells} X spells, {request.deck_size} cards, "
            f"on the {'play' if request.on_play else 'draw'}, no mulligans",
        )

    def reply(self) -> Sligh:
        return self.result

    def elaborate(self) -> None:
        turns = self.result.turns
        numbers = [turn.turn for turn in turns]
        spent = [
            Series("Mean spent", [t.mana_spent for t in turns]),
            Series("Most possible", [t.most_possible for t in turns]),
        ]
        self.charts["spent"] = Chart("Mana spent so far", "line", "Turn", "Mana", numbers, spent, "number")
        self.charts["curve-out"] = Chart(
            "Curving out", "bar", "Turn", "Chance", numbers, [Series("Chance", [t.curve_out for t in turns])]
        )
        if sweeps := self.budget.extra(lambda: curve_sweeps(self.request, self.budget), 0.5):
            ones = sweeps.one_drops
            self.charts["one-drops"] = Chart(
                "A land and a one-drop on turn one",
                "line",
                "One-drops",
                "Chance",
                ones.across,
                [Series("Chance", ones.chances[0])],
                band=_band(ones.across, 1),
            )
            self.charts["two-drops"] = _heat("Curving out through turn two", sweeps.two_costs, 1)
            for count, grid in sweeps.three_costs.items():
                self.charts[f"three-drops-{count}"] = _heat(f"Through turn three, with {count} one-drops", grid, 2)
        self.search = best_request_from(self.state, self.request)
        self.best = self.budget.extra(lambda: best(self.search, self.budget))
        if self.best:
            self.tables["best"] = self._leaders([self.best, *self.best.runners_up])

    def _leaders(self, curves: list[Curve]) -> FigureTable:
        by_mana = self.search.goal == "mana_spent"
        own: Fraction = getattr(self.result, self.search.goal)
        columns = [Column("Curve", "text"), Column("Lands", "whole"), Column("X", "whole"), Column("Other", "whole")]
        columns += [
            Column("Mana" if by_mana else "Curves out", "fine" if by_mana else "percent"),
            Column("Gain", "number" if by_mana else "points"),
        ]
        rows: list[list[Number | str]] = [
            [
                "-".join(map(str, c.drops)),
                c.lands,
                c.x_spells,
                c.other,
                Fraction(c.fraction),
                Fraction(c.fraction) - own,
            ]
            for c in curves
        ]
        return FigureTable("The best curves", columns, rows)

    def take_up(self, topic: str, value: State) -> None:
        """A list's curve replaces the example, but never a curve that was typed here."""
        if topic == topics.CURVE and not self.workspace.is_own(self.name):
            self.state.fields |= value.fields | {"x_spells": "", "within": "any"}
        super().take_up(topic, value)

    def winner_link(self) -> str | None:
        assert self.best is not None
        kept = {name: value for name, value in self.state.fields.items() if not name.startswith("drop")}
        return permalink(self.path, State(kept | sligh_fields(as_request(self.best, self.search))))


def _band(values: list[int], cost: int) -> tuple[int, int]:
    low, high = CLASSIC_DROPS[cost - 1]
    return values.index(low), values.index(high)


def _heat(title: str, grid: CurveGrid, cost: int) -> Chart:
    across, down = (("One-drops", "Two-drops", "Three-drops")[index] for index in (cost - 1, cost))
    rows = [Series(str(value), row) for value, row in zip(grid.down, grid.chances, strict=True)]
    return Chart(
        f"{title}, in percent",
        "heat",
        across,
        down,
        grid.across,
        rows,
        band=_band(grid.across, cost),
        row_band=_band(grid.down, cost + 1),
    )
