"""The best mana curve, at `/sligh`."""

from fractions import Fraction
from typing import Any

from deckodds import limits
from deckodds.errors import DeckoddsError
from deckodds.language.figures import decimal, percent
from deckodds.language.words import plural
from deckodds.schema.forms import choice, form_fields, request_from
from deckodds.schema.links import State, permalink
from deckodds.schema.numbers import read_range
from deckodds.schema.validation import read_request
from deckodds.tools.sligh.best import RANGE_FIELDS, Best, BestRequest, as_request, best, classic_ranges, lands_only_fill
from deckodds.tools.sligh.curve import (
    CLASSIC_DROPS,
    DROP_FIELDS,
    CurveGrid,
    CurveSweeps,
    Sligh,
    SlighRequest,
    WithLands,
    best_of,
    curve_sweeps,
    land_sweep,
    other_cards,
    scaled,
    sligh,
    sligh_fields,
    with_lands,
)
from deckodds.web.figures.charts import Chart, Series
from deckodds.web.figures.tables import Column, FigureTable, Number
from deckodds.web.forms import topics
from deckodds.web.forms.controls import SeatForm, number, select, text
from deckodds.web.pages.page import Headline, Page

_DROPS = {1: "One-drops", 2: "Two-drops", 3: "Three-drops"}


class SlighForm(SeatForm):
    drop1, drop2, drop3, drop4, drop5, drop6, drop7 = (number(f"{cost}-drops", 0) for cost in range(1, 8))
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
    asks, form_class = (SlighRequest,), SlighForm
    start = State(sligh_fields(SlighRequest(drops=[11, 7, 4, 2], x_spells=2)) | {"within": "my_x"})

    request: SlighRequest
    result: Sligh
    search: BestRequest
    best: Best | None = None
    no_search = ""
    """Why there is no best curve."""
    land_counts: list[WithLands] | None = None
    """None if they are too much work, and empty if the deck has too few spells."""

    def solve(self) -> Headline:
        self.request = request = sligh_request_from(self.state)
        self.result = result = sligh(request, self.budget)
        return Headline(
            f"{decimal(result.mana_spent)} mana",
            f"curves out {percent(result.curve_out)}",
            f"Mean mana spent through turn {request.turn}, of {result.turns[-1].most_possible} possible",
            _assumptions(request),
        )

    def elaborate(self) -> None:
        request, budget = self.request, self.budget
        self.charts |= _by_turn(self.result)
        self.land_counts = budget.extra(lambda: land_sweep(request, budget))
        if self.land_counts:
            by_curving_out = self.state["goal"] == "curve_out" and self.best_land_count("curve_out") is not None
            self.charts["lands"] = _land_chart(request, self.land_counts, by_curving_out)
            self.tables["land-counts"] = _land_table(request, self.land_counts)
        if sweeps := budget.extra(lambda: curve_sweeps(request, budget), 0.5):
            self.charts |= _cheap_spells(request, sweeps)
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
            self.tables["best"] = _leaders(self.search, self.best, self.result)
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


def sligh_request_from(state: State) -> SlighRequest:
    drops = [state[name] or "0" for name in DROP_FIELDS]
    while drops and drops[-1] == "0":
        drops.pop()
    with form_fields(state, None, **{f"drops.{index}": name for index, name in enumerate(DROP_FIELDS)}):
        return request_from(SlighRequest, state, drops=drops)


def best_request_from(state: State, curve: SlighRequest) -> BestRequest:
    data: dict[str, Any] = {"deck_size": curve.deck_size, "turn": curve.turn, "on_play": curve.on_play}
    data |= state.filled("goal")
    within = choice(state, "within", "classic", "my_x", "any", "own")
    if within == "classic":
        ranges = classic_ranges(curve.deck_size)
        data |= {"ranges": ranges, "max_cost": len(ranges.drops)}
    else:
        data["max_cost"] = state["max_cost"] or curve.turn
        most_x = curve.x_spells if within == "my_x" else curve.deck_size
        data["ranges"] = _own_ranges(state) if within == "own" else {"x_spells": (0, most_x)}
    with form_fields(state):
        return read_request(BestRequest, data)


def _own_ranges(state: State) -> dict[str, Any]:
    lands, *drops, x_spells = (_read_range(state[name], name) for name in RANGE_FIELDS)
    return {"lands": lands, "drops": drops, "x_spells": x_spells or (0, 0)}


def _read_range(text: str, field: str) -> tuple[int, int] | None:
    """A bare number is exactly that many."""
    low, high = read_range(f"={text}" if text.isdecimal() else text, field)
    return (min(low, limits.CARDS), min(limits.CARDS if high is None else high, limits.CARDS)) if text else None


def _assumptions(deck: SlighRequest) -> str:
    return f"{plural(deck.lands, 'land')}, {_spells(deck)}, {_game(deck)}"


def _by_turn(result: Sligh) -> dict[str, Chart]:
    turns = [turn.turn for turn in result.turns]
    spent = [
        Series("Mean spent", [turn.mana_spent for turn in result.turns]),
        Series("Most possible", [turn.most_possible for turn in result.turns]),
    ]
    on_curve = [Series("Chance", [turn.curve_out for turn in result.turns])]
    return {
        "spent": Chart("Mana spent so far", "line", "Turn", "Mana", turns, spent, "number"),
        "curve-out": Chart("Curving out", "bar", "Turn", "Chance", turns, on_curve),
    }


def _land_chart(deck: SlighRequest, sweep: list[WithLands], by_curving_out: bool) -> Chart:
    counts = [row.lands for row in sweep]
    if by_curving_out:
        line = Series(f"Curves out through turn {deck.turn}", [row.curve_out for row in sweep])
    else:
        line = Series(f"Mana spent through turn {deck.turn}", [row.mana_spent for row in sweep])
    return Chart(
        "How many lands?",
        "line",
        "Lands",
        "Chance" if by_curving_out else "Mana spent",
        counts,
        [line],
        "percent" if by_curving_out else "fine",
        now=counts.index(deck.lands),
        from_zero=False,
        assumptions=_land_assumptions(deck),
    )


def _land_table(deck: SlighRequest, sweep: list[WithLands]) -> FigureTable:
    columns = [Column("Lands", "whole"), Column("Mana spent", "fine"), Column("Curves out")]
    own = [row.lands for row in sweep].index(deck.lands)
    return FigureTable("Each land count", columns, sweep, assumptions=_land_assumptions(deck), now=own)


def _cheap_spells(deck: SlighRequest, sweeps: CurveSweeps) -> dict[str, Chart]:
    assumed = f"The chance to curve out with {plural(deck.lands, 'land')}, {_game(deck)}. Framed: the classic ranges."

    def classic_among(counts: list[int], cost: int) -> tuple[int, int] | None:
        low, high = scaled(CLASSIC_DROPS[cost - 1], deck.deck_size)
        inside = [index for index, count in enumerate(counts) if low <= count <= high]
        return (inside[0], inside[-1]) if inside else None

    def heat_map(title: str, grid: CurveGrid, cost: int) -> Chart:
        return Chart(
            f"{title}, in percent",
            "heat",
            _DROPS[cost],
            _DROPS[cost + 1],
            grid.across,
            [Series(str(count), row) for count, row in zip(grid.down, grid.chances, strict=True)],
            frame=classic_among(grid.across, cost),
            row_frame=classic_among(grid.down, cost + 1),
            assumptions=assumed,
        )

    ones = sweeps.one_drops
    charts = {
        "one-drops": Chart(
            "A land and a one-drop on turn one",
            "line",
            _DROPS[1],
            "Chance",
            ones.across,
            [Series("Chance", ones.chances[0])],
            frame=classic_among(ones.across, 1),
            assumptions=assumed,
        ),
        "two-drops": heat_map("Curving out through turn two", sweeps.two_costs, 1),
    }
    for count, grid in sweeps.three_costs.items():
        charts[f"three-drops-{count}"] = heat_map(f"Through turn three, with {plural(count, 'one-drop')}", grid, 2)
    return charts


def _leaders(search: BestRequest, best: Best, own_result: Sligh) -> FigureTable:
    columns = [Column("Curve", "text"), Column("Lands", "whole"), Column("X", "whole"), Column("Other", "whole")]
    if search.goal == "mana_spent":
        columns += [Column("Mana", "fine"), Column("Gain", "number")]
    else:
        columns += [Column("Curves out"), Column("Gain", "points")]
    own: Fraction = getattr(own_result, search.goal)
    rows: list[list[Number | str]] = []
    for curve in (best, *best.runners_up):
        value = Fraction(curve.fraction)
        rows.append([_curve(curve.drops), curve.lands, curve.x_spells, curve.other, value, value - own])
    weighed = "the best" if best.exhaustive else "the best found, by climbing,"
    assumed = f"Through turn {search.turn}, {_game(search)}: {weighed} among {best.decks:,} decks ({_ranges(search)})."
    return FigureTable("The best curves", columns, rows, assumptions=assumed)


def _ranges(search: BestRequest) -> str:
    ranges = search.ranges
    drops = {f"{cost}-drops": span for cost, span in enumerate(ranges.drops, 1)}
    spans = {"lands": ranges.lands, **drops, "X spells": ranges.x_spells}
    given = [f"{span[0]} to {span[1]} {kind}" for kind, span in spans.items() if span]
    return ", ".join([*given, f"any other counts up to cost {search.highest_open_cost}"])


def _land_assumptions(deck: SlighRequest) -> str:
    return (
        f"Through turn {deck.turn}, {_game(deck)}. Lands replace the other cards in proportion, starting from "
        f"{plural(deck.lands, 'land')}, {_spells(deck)} and {plural(other_cards(deck), 'card')} spending no mana."
    )


def _spells(deck: SlighRequest) -> str:
    return f"curve {_curve(deck.drops)}, {plural(deck.x_spells, 'X spell')}"


def _game(request: SlighRequest | BestRequest) -> str:
    return f"{request.deck_size} cards, on the {'play' if request.on_play else 'draw'}, no mulligans"


def _curve(drops: list[int]) -> str:
    return "-".join(map(str, drops)) or "empty"
