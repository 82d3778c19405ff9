"""The opening-hand simulator, at `/opening-hand`."""

from wtforms import Form

from deckodds.language.assumptions import SMOOTHER_TITLES
from deckodds.language.figures import lands_in, percent
from deckodds.model.game import GAMES
from deckodds.schema.forms import fields_of, request_from
from deckodds.schema.links import State, permalink
from deckodds.tools.opening_hand import MODEL_TITLES, MODELS, Model, OpeningHand, OpeningHandRequest, opening_hand
from deckodds.web.figures.charts import Chart, Series
from deckodds.web.figures.tables import Column, FigureTable, Simulated
from deckodds.web.forms.controls import hidden
from deckodds.web.pages.page import Headline, Page

_SMOOTHER_TOPIC = "Arena model"


class OpeningHandForm(Form):
    deal = hidden("Sample hands")


class OpeningHandPage(Page):
    name, path, title = "opening-hand", "/opening-hand", "Lands in the opening hand"
    lead = "A plain shuffle beside three models of Arena’s best-of-one hand smoother, whose real rule is unpublished."
    asks, form_class = (OpeningHandRequest,), OpeningHandForm
    start = State(fields_of(OpeningHandRequest(), "deck_size", "lands", "hand_size", "model", "trials", "seed"))
    model_titles = MODEL_TITLES

    request: OpeningHandRequest
    result: OpeningHand

    def act(self, action: str) -> None:
        if action == "deal":
            self.count_up("deal")

    def solve(self) -> Headline:
        self.request = request = request_from(OpeningHandRequest, self.state)
        self.result = opening_hand(request, self.budget)
        low, high = round(request.hand_size * 2 / 7), round(request.hand_size * 4 / 7)

        def within(model: Model) -> str:
            exact = self.result.models[model].exact
            return percent(sum(exact[low : high + 1]) / sum(exact))

        title = MODEL_TITLES[request.model]
        model = title.lower() if request.model == "random" else f"Arena’s hand smoother modelled as “{title}”"
        assumptions = f"{lands_in(request.lands, request.deck_size)}, {model}, no mulligans, counted exactly"
        return Headline(
            within(request.model),
            f"plain shuffle: {within('random')}",
            lands_in(high, request.hand_size) if low == high else f"{low} to {lands_in(high, request.hand_size)}",
            assumptions,
        )

    @property
    def caption(self) -> str:
        request = self.request
        return (
            f"{lands_in(request.lands, request.deck_size)}, a hand of {request.hand_size}, no mulligans. "
            "Arena’s real hand smoother is unpublished; all but the plain shuffle are models of it."
        )

    def elaborate(self) -> None:
        request, models = self.request, self.result.models
        counts, across = range(request.hand_size + 1), "Lands in hand"
        exact = [Series(MODEL_TITLES[model], spread.exact) for model, spread in models.items()]
        self.charts["exact"] = Chart("The exact spread", "bar", across, "Chance", counts, exact)
        differences = [Series(MODEL_TITLES[model], spread.difference) for model, spread in models.items()]
        title = "Difference from a plain shuffle"
        self.charts["difference"] = Chart(title, "line", across, "Percentage points", counts, differences, "points")
        columns = [Column("Lands", "whole"), Column("Exact"), Column("Simulated"), Column("± at 95%")]
        for model, spread in models.items():
            self.tables[f"simulated-{model}"] = FigureTable(
                f"{MODEL_TITLES[model]}: simulated against exact",
                columns,
                list(zip(counts, spread.exact, spread.simulated, spread.margin, strict=True)),
                Simulated(request.trials, max(spread.margin)),
                assumptions=f"{self.caption} Seed {request.seed}.",
            )

    def take_up(self, topic: str, value: State) -> None:
        """This page follows a model that was picked elsewhere. Looking at one here does not smooth other pages."""
        if topic == _SMOOTHER_TOPIC and value["smoother"] in SMOOTHER_TITLES:
            self.state.fields["model"] = value["smoother"]
        super().take_up(topic, value)

    def compare_link(self) -> str | None:
        """None if `/lands` cannot deal this hand."""
        request = self.request
        fields = {"deck_size": str(request.deck_size), "lands": str(request.lands)}
        fields["smoother"] = MODELS[request.model] or ""
        return permalink("/lands", State(fields)) if request.hand_size == GAMES["magic"].hand_size else None
