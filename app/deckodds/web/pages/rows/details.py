"""All that the calculator shows beside its answer."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from deckodds import limits
from deckodds.engine import LongWork, Progress, finished, trials_behind
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Cast, Question
from deckodds.model.deck import Card
from deckodds.model.game import Deal
from deckodds.schema.deals import HandOptions
from deckodds.schema.forms import form_fields, request_from
from deckodds.schema.links import State
from deckodds.schema.validation import read_request
from deckodds.tools.answer import Answer
from deckodds.tools.calculator.best_counts import BestCounts, best_counts
from deckodds.tools.calculator.explaining import matches
from deckodds.tools.calculator.insight import Hits, Insight, Point, hits, insight
from deckodds.tools.calculator.mulligans import Strategy, Verdict, judge, strategy
from deckodds.tools.calculator.odds import OddsRequest, answer_work
from deckodds.tools.calculator.playing import Playing, playing
from deckodds.tools.calculator.sweep import Axis, Sweep, SweepOptions, sweep
from deckodds.tools.calculator.variations import Wording, charting
from deckodds.web.figures.charts import Chart, Series
from deckodds.web.figures.tables import Column, FigureTable, Simulated
from deckodds.web.forms.needs import hand_texts, tutor_notes
from deckodds.web.forms.ratios import RowRange, bounds_of, read_ranges, refusing_at_rows
from deckodds.web.forms.rows import ParsedForm, row_names

_CAST = re.compile(r"\bcast(?:ing)?(?= +[^ {])", re.IGNORECASE)
_PAY_FOR = re.compile(r"\bpay +for(?= +[^ {])", re.IGNORECASE)
_BUDGET_SHARE = 0.5

_SAMPLE_GAMES = 12


class CastReading(NamedTuple):
    if_held: bool
    question: str
    percent: str | None
    """None if it was too much work."""
    is_asked: bool


def cast_readings(asked: Answer, text: str, request: OddsRequest) -> list[CastReading]:
    """Drawn and paid for, and paid for if held. Empty unless the question reads all its named casts one way."""
    casts = [leaf for leaf in asked.question.leaves() if isinstance(leaf, Cast) and leaf.card and leaf.card.rows]
    if len({cast.if_held for cast in casts}) != 1:
        return []
    if_held, prepared = casts[0].if_held, asked.prepared
    reworded = _PAY_FOR.sub("cast", text) if if_held else _CAST.sub("pay for", text)
    try:
        other = prepared.budget.extra(lambda: finished(answer_work(prepared, reworded, request)), _BUDGET_SHARE)
    except DeckoddsError:
        return []
    return sorted(
        [
            CastReading(if_held, text, asked.percent, is_asked=True),
            CastReading(not if_held, reworded, other.percent if other else None, is_asked=False),
        ]
    )


def is_too_early(question: Question, deal: Deal) -> bool:
    """Whether the form's turn comes before that of a cast on curve."""
    costs = [leaf.cost for leaf in question.leaves() if isinstance(leaf, Cast) and leaf.turn is None]
    return deal.turn is not None and any(cost.mana_value > deal.turn for cost in costs)


@dataclass
class Extras:
    matches: dict[str, list[Card]]
    notes: list[str]
    hits: list[Hits]
    ranges: dict[str, RowRange] = field(default_factory=dict)
    readings: list[CastReading] = field(default_factory=list)
    insight: Insight | None = None
    playing: Playing | None = None
    strategy: Strategy | None = None
    verdict: Verdict | None = None
    sweep: Sweep | None = None
    best: BestCounts | None = None
    refusal: DeckoddsError | None = None
    """Bad input to a sweep, a hand or a range, which does not stop the answer."""

    @property
    def wants_best(self) -> bool:
        return len(self.ranges) > 1


def extras(state: State, parsed: ParsedForm, answer: Answer) -> Extras:
    """Those that take no work to speak of."""
    found = Extras(
        matches(answer.question, answer.prepared),
        tutor_notes(state.rows) if parsed.hands else [],
        hits(answer),
    )
    with _noting_refusal(found):
        found.ranges = read_ranges(state)
    return found


def with_figures(found: Extras, state: State, parsed: ParsedForm, answer: Answer) -> LongWork[Extras]:
    """The rest of them. What the user asked for by name gets the budget first, or steps of its own."""
    prepared, calculation, budget = answer.prepared, answer.calculation, answer.prepared.budget
    steps_a_deck, wording = budget.spent, wording_of(state, parsed)
    scale = 0.1 if found.wants_best else 1
    yield Progress(0.05 * scale, "Working out the details")
    charts = charting(answer, parsed.request, wording)
    with _noting_refusal(found), form_fields(state, draw="upto", turn="upto"):
        # Picks beyond the hand's size are out of sight, and wait for a larger hand.
        picked = list(filter(None, state.hand[: prepared.deal.hand_size]))
        if prepared.deal.mulligan and len(picked) == prepared.deal.hand_size:
            hand = read_request(HandOptions, {"hand": picked, **state.filled("taken")})
            found.verdict = budget.extra(lambda: judge(hand, prepared, calculation))
        if any(state[name] for name in ("vary", "against", "spread", "target")):
            found.sweep = sweep(request_from(SweepOptions, state), charts)
    if prepared.deal.effects:
        yield Progress(0.2 * scale, "Weighing what each card adds")
        first = zlib.crc32(state["deal"].encode("utf-8", "replace"))
        found.playing = playing(charts, range(first, first + _SAMPLE_GAMES))
    yield Progress(0.6 * scale, "Drawing the charts")
    if prepared.deal.mulligan:
        found.strategy = budget.extra(lambda: strategy(calculation))
    found.insight = insight(charts, list(parsed.hands))
    found.readings = cast_readings(answer, parsed.question, parsed.request)
    if found.wants_best:
        budget.allow_more(limits.WORK_STEPS)
        search = best_counts(bounds_of(found.ranges), answer, parsed.request, wording, steps_a_deck)
        with _noting_refusal(found):
            found.best = yield from refusing_at_rows(search, found.ranges)
    return found


@contextmanager
def _noting_refusal(found: Extras) -> Iterator[None]:
    try:
        yield
    except DeckoddsError as error:
        if error.code == "busy":
            raise
        found.refusal = found.refusal or error


def wording_of(state: State, parsed: ParsedForm) -> Wording:
    if not (parsed.hands and any(row.tutor for row in state.rows)):
        return Wording(lambda _: parsed.question)
    names = row_names(state.rows)
    return Wording(lambda prepared: " or ".join(hand_texts(state.rows, names, prepared).values()), follows_counts=True)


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
