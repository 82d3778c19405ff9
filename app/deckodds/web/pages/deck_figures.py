"""The charts and downloadable tables of `/deck`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.tools.deck.first_questions import FirstQuestions
from deckodds.tools.deck.play import Play
from deckodds.tools.deck.report import Report
from deckodds.tools.deck.summary import Summary
from deckodds.web.charts import Band, Chart, Series
from deckodds.web.tables import Column, FigureTable, Number, Simulated
from deckodds.wording.report import Figure

_FEW, _MANY = 0.1, 0.9


class Figures(NamedTuple):
    charts: dict[str, Chart]
    tables: dict[str, FigureTable]


def magic_figures(report: Report, summary: Summary) -> Figures:
    charts = {"curve": _curve(report, "Mana value", "Spells")}
    if summary.played:
        charts["mana"] = _mana_by_turn(summary.played.play)
    return Figures(charts, {"spells": _spells(summary)})


def _curve(report: Report, cost: str, cards: str) -> Chart:
    values = [*range(len(report.curve) - 1), f"{len(report.curve) - 1}+"]
    return Chart("The curve", "bar", cost, cards, values, [Series(cards, report.curve)], "whole")


def _mana_by_turn(play: Play) -> Chart:
    turns = [mana.turn for mana in play.mana]
    band = Band("eight games in ten", *([mana.percentile(share) for mana in play.mana] for share in (_FEW, _MANY)))
    series = [Series("Your mean", [mana.mean for mana in play.mana], band=band), Series("A land each turn", turns)]
    simulated = Simulated(play.games, max(mana.margin for mana in play.mana), "number")
    return Chart("Mana by turn", "line", "Turn", "Mana", turns, series, "number", simulated=simulated)


def _spells(summary: Summary) -> FigureTable:
    columns = [Column("Spell", "text"), Column("Cost", "text"), Column("Turn", "whole"), Column("On curve")]
    columns += [Column("Given the lands"), Column("A turn late"), Column("Note", "text")]
    if summary.played:
        columns[3] = Column("On curve, lands alone")
        columns += [Column("On curve, played (simulated)"), Column("Its margin", "margin")]
    rows: list[list[Number | str]] = []
    for spell, lands, given, late, played in summary.rows:
        rows.append([spell.card.name, str(spell.cost), spell.turn, lands.chance, given.chance if given else None])
        rows[-1] += [late.chance, lands.method, *(played or ())]
    return FigureTable("Spells", columns, rows)


def other_game_figures(report: Report, first: FirstQuestions) -> Figures:
    charts, tables = {}, {}
    if first.plays:
        charts["curve"] = _curve(report, "Cost", "Cards")
        columns = [Column("Turn", "whole"), Column(f"With {first.income}", "whole"), Column("Any play")]
        columns += [Column("On curve"), Column("On curve every turn")]
        plays: list[list[Number]] = [
            [each.turn, each.income, each.any_play, each.on_curve, each.every_turn] for each in first.plays
        ]
        tables["plays"] = FigureTable("Early plays", columns, plays)
    if ink := first.ink:
        counts: Sequence[object] = range(len(ink.in_hand))
        charts["uninkable"] = Chart(
            "Uninkables in your first hand", "bar", "Uninkable cards", "Chance", counts, [Series("Chance", ink.in_hand)]
        )
        columns = [Column("Turn", "whole"), Column("Ink on every turn so far")]
        tables["ink"] = FigureTable("Ink", columns, list(zip(first.turns, ink.every_turn, strict=True)))
    if first.redeal:
        columns = [Column("Copies", "whole"), Column("All of them prized")]
        tables["prizes"] = FigureTable("Prizes", columns, list(first.redeal.prized.items()))
    columns = [Column("Cards", "text"), Column("Copies", "whole"), Column("In hand")]
    columns += [Column(f"Turn {turn}") for turn in first.turns]
    arrivals: list[list[Number | str]] = [
        [each.cards, each.have, each.in_hand, *each.by_turn] for each in first.arrivals
    ]
    tables["arrivals"] = FigureTable("How soon a card turns up", columns, arrivals)
    if first.margin is not None:
        note = f"{report.assumptions}. Some figures are {Figure(0, first.margin).method}."
        tables = {key: replace(table, assumptions=note) for key, table in tables.items()}
    return Figures(charts, tables)
