"""How many sources of a colour, at `/sources`."""

from wtforms import Form

from deckodds.budget import Budget
from deckodds.engine.draws.mana.sources import bar_for
from deckodds.forms.fields import choice
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.forms.workspace import Workspace
from deckodds.model.game import GAMES
from deckodds.query.words import plural
from deckodds.tools.sources import COSTS, Sources, SourcesRequest, sources
from deckodds.web.charts import Chart, Series
from deckodds.web.pages.fields import MAGIC_GAME_CHOICES, number, percentage, select
from deckodds.web.pages.page import Headline, Page
from deckodds.web.tables import Column, FigureTable
from deckodds.wording.figures import lands_in, percent

_USUAL_COST = "1CC"


class SourcesForm(Form):
    deck_size = number("Deck size", 60)
    lands = number("Lands", 25)
    game = select("Game", MAGIC_GAME_CHOICES)
    cost = select("Cost", [(cost, cost) for cost in COSTS], "C is a pip of the colour: 1CC is a cost like 1WW.")
    bar = percentage("Bar at one mana (%)", 90)
    rise = percentage("Extra % per mana", 1)


class SourcesPage(Page):
    name, path, title = "sources", "/sources", "How many sources of a colour?"
    lead = "The lands of a colour that each cost needs to be cast on curve: Frank Karsten’s tables, for any deck."
    form_class = SourcesForm
    start = State({"deck_size": "60", "lands": "25", "bar": "90", "rise": "1"})

    request: SourcesRequest
    result: Sources
    cost: str

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.state.fields["cost"] = self.state["cost"] or _USUAL_COST

    def solve(self) -> Headline:
        self.request = request = read_request(SourcesRequest, self.state.filled(*SourcesRequest.model_fields))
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

    def reply(self) -> Sources:
        return self.result

    def elaborate(self) -> None:
        request, result = self.request, self.result
        assert self.headline is not None
        assumed = (
            f"Casting on curve, given enough lands; C is a pip of the colour. The bar is {request.bar:g}% at one mana "
            f"and {request.rise:g} more for each further mana ({self.headline.assumptions})."
        )
        self.tables["needed"] = _needed_table(result, assumed)
        needed = result.needed[self.cost]
        self.charts["cost"] = Chart(
            f"The chance for {self.cost}",
            "line",
            "Sources",
            "Chance",
            result.sources,
            [Series("Chance", result.grid[self.cost])],
            now=result.sources.index(needed) if needed in result.sources else None,
            assumptions=assumed,
        )
        columns = [Column("Sources", "whole"), *map(Column, result.grid)]
        rows = list(zip(result.sources, *result.grid.values(), strict=True))
        self.tables["grid"] = FigureTable("Every cost by sources", columns, rows, assumptions=assumed)


def _needed_table(result: Sources, assumptions: str) -> FigureTable:
    needed = {shape: result.needed[cost] for cost, shape in COSTS.items()}
    pip_counts = sorted({pips for pips, _ in needed})
    mana_values = sorted({mana for _, mana in needed})
    columns = [Column("Mana value", "whole"), *(Column("C" * pips, "whole") for pips in pip_counts)]
    rows = [[mana, *(needed.get((pips, mana)) for pips in pip_counts)] for mana in mana_values]
    return FigureTable("Sources needed", columns, rows, assumptions=assumptions)
