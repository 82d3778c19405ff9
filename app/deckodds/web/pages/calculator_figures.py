"""The calculator's charts and tables."""

from collections.abc import Iterator

from deckodds.engine.margins import trials_behind
from deckodds.forms.calculator import Extras
from deckodds.model.game import Deal
from deckodds.tools.calculator.insight import Point
from deckodds.tools.calculator.playing import Playing
from deckodds.tools.calculator.sweep import Axis, Sweep
from deckodds.web.charts import Chart, Series
from deckodds.web.tables import Column, FigureTable, Simulated


def charts_of(extras: Extras, deal: Deal) -> Iterator[tuple[str, Chart]]:
    if extras.insight and len(points := extras.insight.curve or []) > 1:
        chart = _by_turn if deal.effects and all(point.turn for point in points) else _by_cards
        yield "draws", chart(points, deal, _simulated(extras.insight.margins.get("curve")))
    if extras.sweep and extras.sweep.chances:
        yield "sweep", _sweep(extras.sweep)
    if extras.sweep and (spread := extras.sweep.spread):
        last = len(spread.exactly) - 1
        series = [Series(f"Exactly {n}" if n < last else f"{n} or more", row) for n, row in enumerate(spread.exactly)]
        assumptions = f"Copies of {spread.cards} from a plain shuffle, with no mulligans and no cards played."
        title = f"Copies of {spread.cards} drawn"
        yield "spread", Chart(title, "line", "Cards seen", "Chance", spread.seen, series, assumptions=assumptions)


def worths_table(playing: Playing) -> FigureTable:
    columns = [Column("Card", "text"), Column("Copies", "whole"), Column("Adds", "points")]
    rows = [(worth.name, worth.have, worth.adds) for worth in playing.worths]
    return FigureTable("What each card adds", columns, rows, simulated=_simulated(playing.worths_margin))


def _simulated(margin: float | None) -> Simulated | None:
    return None if margin is None else Simulated(trials_behind(margin), margin)


def _now(points: list[Point]) -> int | None:
    return next((index for index, point in enumerate(points) if point.is_now), None)


def _by_turn(points: list[Point], deal: Deal, simulated: Simulated | None) -> Chart:
    turns, series = [point.turn for point in points], [Series("Chance", [point.chance for point in points])]
    label = "Turn, counting this one as 1" if deal.is_midgame else "Turn"
    return Chart(
        "The chance turn by turn", "line", label, "Chance", turns, series, now=_now(points), simulated=simulated
    )


def _by_cards(points: list[Point], deal: Deal, simulated: Simulated | None) -> Chart:
    return Chart(
        "The chance as you draw more",
        "line",
        "More draws" if deal.is_midgame else "Cards seen",
        "Chance",
        [point.seen for point in points],
        [Series("Chance", [point.chance for point in points])],
        now=_now(points),
        x_notes=[point.turn or "–" for point in points] if any(point.turn for point in points) else (),
        notes_label="Turn",
        simulated=simulated,
    )


def _sweep(sweep: Sweep) -> Chart:
    across, *down = sweep.axes
    simulated = _simulated(sweep.margin)
    if down:
        rows = [Series(str(value), row) for value, row in zip(down[0].values, sweep.chances, strict=True)]
        labels = _label(across), _label(down[0])
        return Chart("The sweep, in percent", "heat", *labels, across.values, rows, simulated=simulated)
    now = across.values.index(across.now) if across.now in across.values else None
    series = [Series("Chance", sweep.chances[0])]
    return Chart("The sweep", "line", _label(across), "Chance", across.values, series, now=now, simulated=simulated)


def _label(axis: Axis) -> str:
    labels = {"copies": f"Copies of {axis.card}", "deck_size": "Deck size", "turn": "Turn", "draws": "More draws"}
    return labels[axis.kind]
