"""Everything that the calculator page shows for one form."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, Progress, as_part, finished
from deckodds.errors import DeckoddsError
from deckodds.forms.casting import Reading, cast_readings
from deckodds.forms.fields import form_fields, text_of
from deckodds.forms.links import permalink
from deckodds.forms.needs import hand_texts, tutor_notes
from deckodds.forms.ratios import Range, bounds_of, read_ranges, refusing_at_rows
from deckodds.forms.reading import read_request
from deckodds.forms.rows import ParsedForm, odds_link, odds_state, row_names
from deckodds.forms.state import State
from deckodds.model.deck import Card
from deckodds.tools.answer import Answer, OddsReply
from deckodds.tools.calculator.best_counts import (
    BestCounts,
    BestCountsReply,
    BestCountsRequest,
    best_counts,
    request_with,
)
from deckodds.tools.calculator.insight import Insight, insight
from deckodds.tools.calculator.mulligans import HandOptions, MulliganRequest, Strategy, Verdict, judge, strategy
from deckodds.tools.calculator.odds import OddsRequest, odds, odds_work
from deckodds.tools.calculator.playing import Playing, playing
from deckodds.tools.calculator.reading import matches
from deckodds.tools.calculator.spread import Hits, hits
from deckodds.tools.calculator.sweep import Sweep, SweepOptions, SweepRequest, sweep
from deckodds.tools.calculator.variations import Wording, charting

_SAMPLE_GAMES = 12


@dataclass
class Extras:
    matches: dict[str, list[Card]]
    notes: list[str]
    hits: list[Hits]
    ranges: dict[str, Range] = field(default_factory=dict)
    readings: list[Reading] = field(default_factory=list)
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
    so_far = f"The answer is {answer.percent}{', simulated' if answer.is_simulated else ''}."
    scale = 0.1 if found.wants_best else 1
    yield Progress(0.05 * scale, f"{so_far} Working out the details")
    charts = charting(answer, parsed.request, wording)
    with _noting_refusal(found), form_fields(state):
        # Picks beyond the hand's size are out of sight, and wait for a larger hand.
        picked = list(filter(None, state.hand[: prepared.deal.hand_size]))
        if prepared.deal.mulligan and len(picked) == prepared.deal.hand_size:
            hand = read_request(HandOptions, {"hand": picked, **state.filled("taken")})
            found.verdict = budget.extra(lambda: judge(hand, prepared, calculation))
        if any(state[name] for name in ("vary", "against", "spread", "target")):
            found.sweep = sweep(read_request(SweepOptions, state.filled(*SweepOptions.model_fields)), charts)
    if prepared.deal.effects:
        yield Progress(0.2 * scale, f"{so_far} Weighing what each card adds")
        first = zlib.crc32(state["deal"].encode("utf-8", "replace"))
        found.playing = playing(charts, range(first, first + _SAMPLE_GAMES))
    yield Progress(0.6 * scale, f"{so_far} Drawing the charts")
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


def odds_reply(request: OddsRequest, budget: Budget) -> OddsReply:
    return finished(odds_reply_work(request, budget))


def odds_reply_work(request: OddsRequest, budget: Budget) -> LongWork[OddsReply]:
    answer = yield from odds_work(request, budget)
    return answer.reply(odds_link(request, answer.prepared))


def sweep_reply(request: SweepRequest, budget: Budget) -> Sweep:
    answer = odds(request, budget)
    state = odds_state(request, answer.prepared)
    state.fields |= {name: text_of(getattr(request, name)) for name in SweepOptions.model_fields}
    more = {"not_counted": answer.not_counted, "permalink": permalink("/", state)}
    return sweep(request, charting(answer, request)).model_copy(update=more)


def strategy_reply(request: MulliganRequest, budget: Budget) -> Strategy:
    answer = odds(request, budget)
    if request.mulligan is None:
        raise DeckoddsError("bad_input", "A strategy needs a mulligan rule. Give one.", "mulligan")
    state = odds_state(request, answer.prepared)
    state.hand, state.fields["taken"] = request.hand, str(request.taken or "")
    verdict = judge(request, answer.prepared, answer.calculation) if request.hand else None
    more = {"verdict": verdict, "not_counted": answer.not_counted, "permalink": permalink("/", state)}
    return strategy(answer.calculation).model_copy(update=more)


def best_counts_reply(request: BestCountsRequest, budget: Budget) -> BestCountsReply:
    return finished(best_counts_work(request, budget))


def best_counts_work(request: BestCountsRequest, budget: Budget) -> LongWork[BestCountsReply]:
    answer = yield from as_part(odds_work(request, budget), 0, 0)
    found = yield from best_counts(request.ranges, answer, request, Wording(lambda _: request.question), budget.spent)
    best = request_with(found, request, answer.prepared)
    # With the steps of a new request it is answered just as its permalink will be.
    budget.allow_more(limits.WORK_STEPS)
    reply = budget.within(limits.WORK_STEPS, lambda: odds_reply(best, budget))
    if reply is None:
        raise DeckoddsError("too_complex", "The best deck is too much work to answer. Narrow the ranges.", "ranges")
    return BestCountsReply(
        **dict(reply),
        deck=best.deck or [],
        before=found.before,
        runners_up=found.leaders[1:],
        decks=found.decks,
        exhaustive=found.is_exhaustive,
    )
