"""How many sources of a colour, at `/sources`."""

from deckodds.budget import Budget
from deckodds.engine.mana.sources import bar_for
from deckodds.forms.fields import choice
from deckodds.forms.state import State
from deckodds.model.game import GAMES
from deckodds.query.words import plural
from deckodds.requests.schema import validated
from deckodds.tools.sources import COSTS, Sources, SourcesRequest, sources
from deckodds.web.charts import Chart, Series
from deckodds.web.forms import SourcesForm
from deckodds.web.pages.page import Carried, Headline, Page, carry_lands
from deckodds.web.tables import Column, FigureTable
from deckodds.wording.figures import percent

_USUAL_COST = "1CC"


class SourcesPage(Page):
    name, path, title = "sources", "/sources", "How many sources of a colour?"
    lead = "The lands of a colour that each cost needs to be cast on curve: Frank Karsten’s tables, for any deck."
    form_class = SourcesForm
    start = State({"deck_size": "60", "lands": "25", "bar": "90", "rise": "1"})

    request: SourcesRequest
    result: Sources
    cost: str

    def __init__(self, state: State | None, budget: Budget) -> None:
        super().__init__(state, budget)
        self.state.fields["cost"] = self.state["cost"] or _USUAL_COST

    def solve(self) -> Headline:
        self.request = request = validated(SourcesRequest, self.state.filled(*SourcesRequest.model_fields))
        self.cost, self.result = choice(self.state, "cost", *COSTS), sources(request, self.budget)
        needed, mana = self.result.needed[self.cost], COSTS[self.cost][1]
        bar = percent(bar_for(mana, request.bar, request.rise)).replace(".00", "")
        return Headline(
            "Too few lands" if needed is None else plural(needed, "source"),
            f"to reach {bar}",
            f"Sources for a {self.cost} spell on turn {mana}, given {plural(mana, 'land')} by then",
            f"{request.lands} lands in {request.deck_size} cards, {GAMES[request.game].title}, "
            "on the play, London mulligans by Frank Karsten’s rule",
        )

    def reply(self) -> Sources:
        return self.result

    def elaborate(self) -> None:
        result, needed = self.result, self.result.needed[self.cost]
        by_shape = {shape: result.needed[cost] for cost, shape in COSTS.items()}
        pips, values = (sorted(set(part)) for part in zip(*by_shape, strict=True))
        columns = [Column("Mana value", "whole"), *(Column("C" * count, "whole") for count in pips)]
        self.tables["needed"] = FigureTable(
            "Sources needed", columns, [[mana, *(by_shape.get((n, mana)) for n in pips)] for mana in values]
        )
        now = result.sources.index(needed) if needed in result.sources else None
        series = [Series("Chance", result.grid[self.cost])]
        self.charts["cost"] = Chart(
            f"The chance for {self.cost}", "line", "Sources", "Chance", result.sources, series, now=now
        )
        columns = [Column("Sources", "whole"), *map(Column, result.grid)]
        self.tables["grid"] = FigureTable(
            "Every cost by sources", columns, list(zip(result.sources, *result.grid.values(), strict=True))
        )

    def carried(self) -> dict[str, Carried]:
        return carry_lands(self.request.deck_size, self.request.lands, self.request.game)
