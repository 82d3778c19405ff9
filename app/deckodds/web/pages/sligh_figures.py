"""The charts and tables of `/sligh`."""

from fractions import Fraction

from deckodds.language.words import plural
from deckodds.tools.sligh.best import Best, BestRequest
from deckodds.tools.sligh.curve import CLASSIC_DROPS, Sligh, SlighRequest, other_cards, scaled
from deckodds.tools.sligh.sweeps import CurveGrid, CurveSweeps, WithLands
from deckodds.web.charts import Chart, Series
from deckodds.web.tables import Column, FigureTable, Number

_DROPS = {1: "One-drops", 2: "Two-drops", 3: "Three-drops"}


def assumptions(deck: SlighRequest) -> str:
    return f"{plural(deck.lands, 'land')}, {_spells(deck)}, {_game(deck)}"


def by_turn(deck: SlighRequest, result: Sligh) -> dict[str, Chart]:
    turns = [turn.turn for turn in result.turns]
    spent = [
        Series("Mean spent", [turn.mana_spent for turn in result.turns]),
        Series("Most possible", [turn.most_possible for turn in result.turns]),
    ]
    on_curve = [Series("Chance", [turn.curve_out for turn in result.turns])]
    assumed = f"{assumptions(deck)}."
    return {
        "spent": Chart("Mana spent so far", "line", "Turn", "Mana", turns, spent, "number", assumptions=assumed),
        "curve-out": Chart("Curving out", "bar", "Turn", "Chance", turns, on_curve, assumptions=assumed),
    }


def land_chart(deck: SlighRequest, sweep: list[WithLands], by_curving_out: bool) -> Chart:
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


def land_table(deck: SlighRequest, sweep: list[WithLands]) -> FigureTable:
    columns = [Column("Lands", "whole"), Column("Mana spent", "fine"), Column("Curves out")]
    own = [row.lands for row in sweep].index(deck.lands)
    return FigureTable("Each land count", columns, sweep, assumptions=_land_assumptions(deck), now=own)


def cheap_spells(deck: SlighRequest, sweeps: CurveSweeps) -> dict[str, Chart]:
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


def leaders(search: BestRequest, best: Best, own_result: Sligh) -> FigureTable:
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
