"""The charts and downloadable tables of `/deck`."""

from typing import NamedTuple

from deckodds.tools.deck.play import Play
from deckodds.tools.deck.report import Report
from deckodds.tools.deck.summary import Summary
from deckodds.web.charts import Band, Chart, Series
from deckodds.web.tables import Column, FigureTable, Number, Simulated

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
