"""How many sources of a colour, at `/sources`."""

from wtforms import Form

from deckodds.engine import bar_for
from deckodds.language.figures import lands_in, percent
from deckodds.language.words import plural
from deckodds.model.game import GAMES
from deckodds.schema.forms import choice, fields_of, request_from
from deckodds.schema.links import State
from deckodds.tools.sources import COSTS, Sources, SourcesRequest, sources
from deckodds.web.figures.charts import Chart, Series
from deckodds.web.figures.tables import Column, FigureTable
from deckodds.web.forms.controls import select
from deckodds.web.pages.page import Headline, Page

_USUAL_COST = "1CC"


class SourcesForm(Form):
    cost = select("Cost", [(cost, cost) for cost in COSTS], "C is a pip of the colour: 1CC is a cost like 1WW.")


class SourcesPage(Page):
    name, path, title = "sources", "/sources", "How many sources of a colour?"
    lead = "The lands of a colour that each cost needs to be cast on curve: Frank Karsten’s tables, for any deck."
    asks, form_class = (SourcesRequest,), SourcesForm
    start = State(fields_of(SourcesRequest(), "deck_size", "lands", "bar", "rise"))

    request: SourcesRequest
    result: Sources
    cost: str

    def solve(self) -> Headline:
        self.state.fields["cost"] = self.state["cost"] or _USUAL_COST
        self.request = request = request_from(SourcesRequest, self.state)
        self.cost, self.result = choice(self.state, "cost", *COSTS), sources(request, self.budget)
        needed, mana = self.result.needed[self.cost], COSTS[self.cost][1]
        bar = percent(bar_for(mana, request.bar, request.rise)).replace(".00", "")
        return Headline(
            "Too few lands" if needed is None else plural(needed, "source"),
            f"to reach {bar}",
            f"Sources for a {self.cost} spell on turn {mana}, given {plural(mana, 'land')} by then",
            f"{lands_in(request.lands, request.deck_size)}, {GAMES[request.game].title}, "
            "on the play, London mulligans by Frank Karsten’s rule",
        )

    @property
    def caption(self) -> str:
        assert self.headline is not None
        return (
            f"Casting on curve, given enough lands; C is a pip of the colour. The bar is {self.request.bar:g}% at one "
            f"mana and {self.request.rise:g} more for each further mana ({self.headline.assumptions})."
        )

    def elaborate(self) -> None:
        result = self.result
        self.tables["needed"] = _needed_table(result)
        needed, series = result.needed[self.cost], [Series("Chance", result.grid[self.cost])]
        now = result.sources.index(needed) if needed in result.sources else None
        title = f"The chance for {self.cost}"
        self.charts["cost"] = Chart(title, "line", "Sources", "Chance", result.sources, series, now=now)
        columns = [Column("Sources", "whole"), *map(Column, result.grid)]
        rows = list(zip(result.sources, *result.grid.values(), strict=True))
        self.tables["grid"] = FigureTable("Every cost by sources", columns, rows)


def _needed_table(result: Sources) -> FigureTable:
    needed = {shape: result.needed[cost] for cost, shape in COSTS.items()}
    pip_counts = sorted({pips for pips, _ in needed})
    mana_values = sorted({mana for _, mana in needed})
    columns = [Column("Mana value", "whole"), *(Column("C" * pips, "whole") for pips in pip_counts)]
    rows = [[mana, *(needed.get((pips, mana)) for pips in pip_counts)] for mana in mana_values]
    return FigureTable("Sources needed", columns, rows)
