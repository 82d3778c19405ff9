"""What `/deck` shows for a Magic list: its plan, or its figures by lands alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from deckodds.engine import LongWork
from deckodds.errors import DeckoddsError
from deckodds.language.figures import Figure
from deckodds.language.games import TurnWords, describe_game
from deckodds.lazy import lazy
from deckodds.model.deck import Card
from deckodds.schema.links import State
from deckodds.tools.deck.advice.advice import Advice, first_change
from deckodds.tools.deck.advice.improve import Improvement
from deckodds.tools.deck.by_lands.hands import judge
from deckodds.tools.deck.by_lands.mana import Colour, colour_targets
from deckodds.tools.deck.by_lands.summary import Summary
from deckodds.tools.deck.findings import WHAT_TO_CHANGE, CardNote, Judgement, card_notes
from deckodds.tools.deck.plan.plan import ONLY_THE_GOAL, Plan
from deckodds.tools.deck.play import Play, play_report
from deckodds.tools.deck.prepared import WantedSpell
from deckodds.tools.deck.report import Report
from deckodds.web.figures.charts import Band, Chart, Series
from deckodds.web.figures.tables import Column, FigureTable, Simulated
from deckodds.web.forms.lists import mulligans_taken
from deckodds.web.pages.long_work import awaited, awaited_last, first_progress, once

T = TypeVar("T")
Figures = tuple[dict[str, Chart], dict[str, FigureTable]]

_FEW, _MANY = 0.1, 0.9
_TURNS_SHOWN = 5


class SpellLine(NamedTuple):
    spell: WantedSpell
    figures: tuple[Figure | None, ...]
    """One for each of the view's `columns`."""


def if_it_fits(work: LongWork[T]) -> LongWork[T | None]:
    try:
        return (yield from work)
    except DeckoddsError as error:
        if error.code != "too_complex":
            raise
        return None


class MagicView(ABC):
    change_question = WHAT_TO_CHANGE
    columns: dict[str, str]
    """The headings of a spell's figures, by their values in the field `sort`."""

    def __init__(self, report: Report, state: State) -> None:
        self._report, self._state, self._prepared = report, state, report.prepared
        self.judgement: Judgement | None = None
        self.change: Advice | Improvement | None = None
        self.awaits_change = False

    @property
    @abstractmethod
    def lines(self) -> list[SpellLine]: ...

    @abstractmethod
    def elaborate(self) -> None: ...

    def _find_change(self) -> None:
        """A list that advice refuses has no first line."""
        with suppress(DeckoddsError):
            self.change = awaited_last(first_change(self._prepared))
            self.awaits_change = self.change is None

    @property
    def sorted_lines(self) -> list[SpellLine]:
        """By the field `sort`: a column's name, after a minus for the greatest first."""
        order = self._state["sort"]
        column = order.removeprefix("-")
        keys: dict[str, Callable[[SpellLine], Any]] = {"name": lambda line: line.spell.card.name}
        keys["turn"] = lambda line: line.spell.turn
        if column in self.columns:
            keys[column] = lambda line: (line.figures[list(self.columns).index(column)] or Figure(0)).chance
        return sorted(self.lines, key=keys[column], reverse=order != column) if column in keys else self.lines

    @lazy
    def colours(self) -> list[Colour]:
        return self._prepared.budget.extra(lambda: colour_targets(self._prepared)) or []

    @property
    def hand(self) -> list[Card]:
        """As picked, or else the first sample hand."""
        if not self._state.hand:
            return next(iter(self._report.sample_hands), [])
        rows = map(self._prepared.dealt.row_of, self._state.hand)
        return [self._prepared.deck.cards[row] for row in rows if row is not None]

    @property
    def _names_in_hand(self) -> list[str]:
        """Empty while the hand is half picked."""
        names = self._state.hand or [card.name for card in self.hand]
        return names if all(names) else []

    def figures(self) -> Figures:
        curve, assumptions = self._report.curve, f"{self._report.assumptions}."
        values = [*range(len(curve) - 1), f"{len(curve) - 1}+"]
        chart = Chart("The curve", "bar", "Mana value", "Spells", values, [Series("Spells", curve)], "whole")
        columns = [Column("Spell", "text"), Column("Cost", "text"), Column("Turn", "whole")]
        columns += [*map(Column, self.columns.values()), Column("Note", "text")]
        rows = [
            [spell.card.name, str(spell.cost), spell.turn, *(each and each.chance for each in figures), method]
            for spell, figures in self.lines
            for method in [figures[0].method if figures[0] else ""]
        ]
        return {"curve": chart}, {"spells": FigureTable("Spells", columns, rows, assumptions=assumptions)}


class PlanView(MagicView):
    """The table of spells, the verdict and the change are long work, and come in that order."""

    columns = {"played": "On time", "colours": "Wrong colours"}  # noqa: RUF012
    only_the_goal = ONLY_THE_GOAL

    def __init__(self, report: Report, state: State, plan: Plan) -> None:
        super().__init__(report, state)
        self.plan = plan
        self.play: Play | None = None
        self.game: list[TurnWords] = []

    def elaborate(self) -> None:
        typed = self._state["sample"]
        self.play = awaited(if_it_fits(play_report(self._prepared)))
        if first_progress():
            return
        number = int(typed) if typed.isdecimal() and len(typed) < 10 else 0
        self.game = self._prepared.budget.extra(lambda: describe_game(self.plan.sample_game(number))) or []
        if names := self._names_in_hand:
            verdict = awaited(if_it_fits(self.plan.judge(names, mulligans_taken(self._state))))
            self.judgement = self.plan.judgement(names, verdict) if verdict else None
        if not first_progress():
            self._find_change()

    @property
    def by_turn(self) -> dict[int, Figure]:
        """The few turns round the usual one."""
        turns = dict(enumerate(self.plan.by_turn, 1))
        first = max(1, min(self.plan.usual_turn - _TURNS_SHOWN // 2, len(turns) + 1 - _TURNS_SHOWN))
        return {turn: turns[turn] for turn in range(first, first + _TURNS_SHOWN)}

    @property
    def lines(self) -> list[SpellLine]:
        rows = self.play.rows(self._prepared) if self.play else []
        return [SpellLine(spell, (played.figure, played.lost_to_colours)) for spell, played in rows]

    @lazy
    def notes(self) -> list[CardNote]:
        return card_notes(self._prepared, self.plan.not_counted, self.plan.unused)

    def figures(self) -> Figures:
        charts, tables = super().figures()
        plan, turns = self.plan, range(1, len(self.plan.by_turn) + 1)
        simulated = Simulated(len(plan.pursuit.turns.each), max(each.margin or 0 for each in plan.by_turn))
        series = [Series("Games", [each.chance for each in plan.by_turn])]
        title, now = f"{plan.goal.title}, by turn", plan.usual_turn - 1
        charts["goal"] = Chart(title, "bar", "Turn", "Games", turns, series, now=now, simulated=simulated)
        if self.play:
            charts["mana"] = self._mana_by_turn(self.play)
        return charts, tables

    def _mana_by_turn(self, play: Play) -> Chart:
        turns, assumptions = [mana.turn for mana in play.mana], f"{self._report.assumptions}."
        band = Band("eight games in ten", *([mana.percentile(share) for mana in play.mana] for share in (_FEW, _MANY)))
        series = [Series("Your mean", [mana.mean for mana in play.mana], band=band), Series("A land each turn", turns)]
        simulated = Simulated(play.games, max(mana.margin for mana in play.mana), "number")
        chart = Chart("Mana by turn", "line", "Turn", "Mana", turns, series, "number")
        return replace(chart, simulated=simulated, assumptions=assumptions)


class LandsView(MagicView):
    columns = {"lands": "On curve", "given": "Given the lands", "late": "A turn late"}  # noqa: RUF012
    plan = None

    def __init__(self, report: Report, state: State) -> None:
        super().__init__(report, state)
        assert report.mana is not None
        self.summary = Summary(report.prepared, report.mana)

    def elaborate(self) -> None:
        chosen = (spell for spell in self._prepared.spells if spell.card.name == self._state["goal"])
        if (goal := next(chosen, self.summary.key)) and (names := self._names_in_hand):
            rows, taken = sorted(self._prepared.dealt.rows_of_hand(names)), mulligans_taken(self._state)
            self.judgement = once(lambda: judge(self._prepared, goal, rows, taken))
        if not self._report.is_played:
            self._find_change()

    @property
    def by_turn(self) -> dict[int, Figure]:
        return self.summary.by_turn

    @property
    def lines(self) -> list[SpellLine]:
        return [SpellLine(row.spell, row[1:]) for row in self.summary.rows]

    def goals(self) -> dict[str, str]:
        key, names = self.summary.key, sorted(spell.card.name for spell in self._prepared.spells)
        return {"": key.card.name if key else "Choose a spell"} | {n: n for n in names if not key or n != key.card.name}
