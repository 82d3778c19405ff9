"""The opening-hand simulator, at `/opening-hand`."""

from wtforms import Form

from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.tools.opening_hand import Model, OpeningHand, OpeningHandRequest, opening_hand
from deckodds.web.charts import Chart, Series
from deckodds.web.pages.fields import (
    SMOOTHER_CHOICES,
    hidden,
    number,
    select,
)
from deckodds.web.pages.page import Headline, Page
from deckodds.web.tables import Column, FigureTable
from deckodds.wording.figures import percent

MODEL_TITLES: dict[Model, str] = {
    "random": "Plain shuffle",
    "closest": "Closer of two",
    "weighted": "Two, weighted",
    "arena": "Three, weighted",
}


class OpeningHandForm(Form):
    deck_size = number("Deck size", 40)
    lands = number("Lands", 17)
    hand_size = number("Hand size", 7)
    model = select("Model", [*SMOOTHER_CHOICES, ("random", "Plain shuffle")])
    trials = number("Trials", 100000)
    seed = number("Seed", 1)
    deal = hidden("Sample hands")


class OpeningHandPage(Page):
    name, path, title, menu = "opening-hand", "/opening-hand", "Lands in the opening hand", "Opening hand"
    lead = "A plain shuffle beside three models of Arena’s best-of-one hand smoother, whose real rule is unpublished."
    form_class = OpeningHandForm
    start = State(
        {"deck_size": "40", "lands": "17", "hand_size": "7", "model": "arena", "trials": "100000", "seed": "1"}
    )
    model_titles = MODEL_TITLES

    request: OpeningHandRequest
    result: OpeningHand

    def act(self, action: str) -> None:
        if action == "deal":
            self.count_up("deal")

    def solve(self) -> Headline:
        self.request = request = read_request(OpeningHandRequest, self.state.filled(*OpeningHandRequest.model_fields))
        self.result = opening_hand(request, self.budget)
        low, high = round(request.hand_size * 2 / 7), round(request.hand_size * 4 / 7)

        def within(model: Model) -> str:
            exact = self.result.models[model].exact
            return percent(sum(exact[low : high + 1]) / sum(exact))

        model = "plain shuffle" if request.model == "random" else f"Arena model “{MODEL_TITLES[request.model].lower()}”"
        assumptions = f"{request.lands} lands in {request.deck_size} cards, {model}, no mulligans, counted exactly"
        return Headline(
            within(request.model),
            f"plain shuffle: {within('random')}",
            f"{low} to {high} lands in {request.hand_size} cards",
            assumptions,
        )

    def reply(self) -> OpeningHand:
        return self.result

    def elaborate(self) -> None:
        models, counts = self.result.models, range(self.request.hand_size + 1)
        exact = [Series(MODEL_TITLES[model], spread.exact) for model, spread in models.items()]
        self.charts["exact"] = Chart("The exact spread", "bar", "Lands in hand", "Chance", counts, exact)
        differences = [Series(MODEL_TITLES[model], spread.difference) for model, spread in models.items()]
        self.charts["difference"] = Chart(
            "Difference from a plain shuffle",
            "line",
            "Lands in hand",
            "Percentage points",
            counts,
            differences,
            "points",
        )
        columns = [Column("Lands", "whole"), Column("Exact"), Column("Simulated"), Column("± at 95%")]
        for model, spread in models.items():
            rows = list(zip(counts, spread.exact, spread.simulated, spread.margin, strict=True))
            self.tables[f"simulated-{model}"] = FigureTable(
                f"{MODEL_TITLES[model]}: simulated against exact", columns, rows
            )
