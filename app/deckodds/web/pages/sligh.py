"""The best mana curve, at `/sligh`."""

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.forms import topics
from deckodds.forms.links import permalink
from deckodds.forms.sligh import DROP_FIELDS, best_request_from, sligh_fields, sligh_request_from
from deckodds.forms.state import State
from deckodds.forms.workspace import Workspace
from deckodds.tools.sligh.best import Best, BestRequest, as_request, best, lands_only_fill
from deckodds.tools.sligh.curve import Sligh, SlighRequest, other_cards, sligh
from deckodds.tools.sligh.sweeps import WithLands, best_of, curve_sweeps, land_sweep, with_lands
from deckodds.web.pages import sligh_figures as figures
from deckodds.web.pages.fields import SeatForm, number, select, text
from deckodds.web.pages.page import Headline, Page
from deckodds.wording.figures import decimal, percent


class SlighForm(SeatForm):
    deck_size = number("Deck size", 60)
    lands = number("Lands", 23)
    drop1, drop2, drop3, drop4, drop5, drop6, drop7 = (number(f"{cost}-drops", 0) for cost in range(1, 8))
    x_spells = number("X spells", 0)
    turn = number("Through turn", 4)
    goal = select("Goal", [("", "Most mana spent"), ("curve_out", "Curve out most often")])
    within = select(
        "Search within",
        [
            ("my_x", "Any curve, my X spells at most"),
            ("any", "Any curve, any X spells"),
            ("", "The classic ranges"),
            ("own", "My own ranges"),
        ],
    )
    max_cost = number("Highest cost", "the same as the turn")
    range_lands = text("Lands", "any")
    range1, range2, range3, range4, range5, range6 = (text(f"{cost}-drops", "any") for cost in range(1, 7))
    range_x = text("X spells", "0")


class SlighPage(Page):
    name, path, title = "sligh", "/sligh", "The best mana curve"
    lead = "A Sligh deck wants to use all its mana every turn. See how many lands yours wants, and the best curve."
    form_class = SlighForm
    start = State(sligh_fields(SlighRequest(drops=[11, 7, 4, 2], x_spells=2)) | {"within": "my_x"})

    request: SlighRequest
    result: Sligh
    search: BestRequest

    def __init__(self, state: State | None, budget: Budget, workspace: Workspace | None = None) -> None:
        super().__init__(state, budget, workspace)
        self.best: Best | None = None
        self.no_search = ""
        """Why there is no best curve."""
        self.land_counts: list[WithLands] | None = None
        """None if they are too much work, and empty if the deck has too few spells."""

    def solve(self) -> Headline:
        self.request = request = sligh_request_from(self.state)
        self.result = result = sligh(request, self.budget)
        return Headline(
            f"{decimal(result.mana_spent)} mana",
            f"curves out {percent(result.curve_out)}",
            f"Mean mana spent through turn {request.turn}, of {result.turns[-1].most_possible} possible",
            figures.assumptions(request),
        )

    def reply(self) -> Sligh:
        return self.result

    def elaborate(self) -> None:
        request, budget = self.request, self.budget
        self.charts |= figures.by_turn(request, self.result)
        self.land_counts = budget.extra(lambda: land_sweep(request, budget))
        if self.land_counts:
            by_curving_out = self.state["goal"] == "curve_out" and self.best_land_count("curve_out") is not None
            self.charts["lands"] = figures.land_chart(request, self.land_counts, by_curving_out)
            self.tables["land-counts"] = figures.land_table(request, self.land_counts)
        if sweeps := budget.extra(lambda: curve_sweeps(request, budget), 0.5):
            self.charts |= figures.cheap_spells(request, sweeps)
        self._search()

    def _search(self) -> None:
        if self.request.turn > limits.OPTIMISER_TURN or self.request.deck_size > limits.OPTIMISER_CARDS:
            self.no_search = f"It goes up to turn {limits.OPTIMISER_TURN} and {limits.OPTIMISER_CARDS} cards."
            return
        self.search = best_request_from(self.state, self.request)
        try:
            self.best = self.budget.extra(lambda: best(self.search, self.budget))
        except DeckoddsError as error:
            if error.code == "bad_input" and self.state["within"] in ("", "classic"):
                message = f"No deck within the classic ranges can do that by turn {self.request.turn}."
                raise DeckoddsError("bad_input", f"{message} Search any curve.", "within") from None
            raise
        if self.best:
            self.tables["best"] = figures.leaders(self.search, self.best, self.result)
        else:
            self.no_search = "It is too much work for one request. Try an earlier turn, fewer costs, or no X spells."

    def take_up(self, topic: str, value: State) -> None:
        """A list's curve replaces the example, but never a curve that was typed here."""
        if topic == topics.CURVE and not self.workspace.is_own(self.name):
            self.state.fields |= value.fields | {"x_spells": "", "within": "my_x"}
        super().take_up(topic, value)

    # For the templates

    @property
    def other_cards(self) -> int:
        return other_cards(self.request)

    def best_land_count(self, goal: str) -> WithLands | None:
        return best_of(self.land_counts, goal) if self.land_counts else None

    def lands_only_fill(self) -> bool:
        return self.best is not None and lands_only_fill(self.best, self.search)

    def winner_link(self) -> str | None:
        assert self.best is not None
        return self._link_to(as_request(self.best, self.search))

    def link_with_lands(self, lands: int) -> str | None:
        return self._link_to(with_lands(self.request, lands))

    def _link_to(self, deck: SlighRequest) -> str | None:
        kept = {name: value for name, value in self.state.fields.items() if name not in DROP_FIELDS}
        return permalink(self.path, State(kept | sligh_fields(deck)))
