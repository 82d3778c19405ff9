"""Any question, with a row's copies, the deck size or the turn swept over a range."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from deckodds import limits
from deckodds.engine.counting.counter import Counting
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.card_set import members
from deckodds.model.condition import Count, Question
from deckodds.model.exactness import share_of
from deckodds.query.grammar import parse
from deckodds.query.vocabulary import key_of
from deckodds.requests.deadlines import drawable
from deckodds.requests.prepared import PreparedDeck
from deckodds.requests.ranges import read_need
from deckodds.requests.schema import Chance, Percent, QuestionText, Reply, Request, example
from deckodds.tools.answer import chance_in
from deckodds.tools.calculator.insight import chart_range
from deckodds.tools.calculator.odds import OddsRequest
from deckodds.tools.calculator.variations import asked_rows, can_reach, horizon, looking_to, with_spares_pooled

_SPREAD_COUNTS = 6
_CARDS_SOLVED = 4

AxisText = Annotated[str, Field(max_length=limits.NAME_LENGTH + 10)]


class SweepOptions(Request):
    vary: AxisText | None = Field(None, description="`turn`, `deck_size`, or `card:` and a row's name.")
    vary_range: AxisText | None = Field(None, description="As in `2-12`. Default: around the present value.")
    against: AxisText | None = Field(None, description="A second thing to vary, for a heat map.")
    against_range: AxisText | None = None
    target: Percent = Field(90, description="The percentage to solve for.")
    spread: QuestionText | None = Field(None, description="A card or set whose count to show as cards are drawn.")


class SweepRequest(SweepOptions, OddsRequest):
    model_config = example(
        deck=[{"have": 24, "card": "Land"}], deck_size=60, question="4 Land", turn=4, vary="card:Land"
    )


class Axis(Reply):
    kind: Literal["copies", "deck_size", "turn", "draws"]
    card: str | None
    values: list[int]
    now: int | None


class Solution(Reply):
    kind: Literal["copies", "turn", "draws"]
    card: str | None
    value: int | None = Field(description="The least that reaches the target. Null if none does.")
    chance: Chance | None


class CountSpread(Reply):
    cards: str
    seen: list[int]
    exactly: list[list[Chance]] = Field(
        description="By copies from 0, then by cards seen. The last row is that many or more."
    )


class Sweep(Reply):
    axes: list[Axis]
    chances: list[list[Chance | None]] = Field(description="One list for each value of the second axis, or one in all.")
    target: float
    solutions: list[Solution]
    spread: CountSpread | None
    too_costly: bool = Field(description="Some part did not fit the work budget and is left out.")
    permalink: str | None = None


class _Setting(NamedTuple):
    axis: Axis
    row: int


def sweep(options: SweepOptions, prepared: PreparedDeck, calculation: Counting) -> Sweep:
    asked = [(name, getattr(options, name)) for name in ("vary", "against") if getattr(options, name)]
    most = limits.SWEEP_POINTS if len(asked) == 1 else limits.HEAT_MAP_SIDE
    settings = [
        _setting(text, getattr(options, f"{name}_range"), name, most, prepared, calculation) for name, text in asked
    ]
    if len(settings) == 2 and settings[0].axis.kind == settings[1].axis.kind and settings[0].row == settings[1].row:
        raise DeckoddsError("bad_input", "Both axes vary the same thing. Choose another, or none.", "against")
    sweeper, extra = _Sweeper(settings, calculation), prepared.budget.extra
    chances = extra(sweeper.grid, 0.7) if settings else []
    solutions = extra(lambda: sweeper.solutions(share_of(options.target)), 0.5)
    spread = extra(lambda: _spread(options.spread or "", prepared), 0.5) if options.spread else None
    return Sweep(
        axes=[setting.axis for setting in settings],
        chances=chances or [],
        target=options.target,
        solutions=solutions or [],
        spread=spread,
        too_costly=chances is None or solutions is None or (spread is None and bool(options.spread)),
    )


def _setting(
    text: str, span: str | None, field: str, most: int, prepared: PreparedDeck, calculation: Counting
) -> _Setting:
    deck, deal = prepared.deck, prepared.deal
    row, card, step = -1, None, 1
    kind: Literal["copies", "deck_size", "turn", "draws"]
    now: int | None
    if text == "deck_size":
        kind, now, step = "deck_size", deck.size, 5 if deck.size >= 40 else 1
        low, high = max(now - 4 * step, now % step or step), min(now + 8 * step, limits.CARDS)
    elif text == "turn":
        seen = horizon(calculation.question, deal)
        if seen is None:
            raise DeckoddsError(
                "bad_input", "No part of this question depends on the turn. Vary something else.", field
            )
        kind, now = ("draws", seen) if deal.is_midgame else ("turn", deal.turn_of(seen))
        low = max(1, (now or 1) - 6)
        high = low + 9
    else:
        found = (
            prepared.vocabulary.find(key_of(text.removeprefix("card:")), "name") if text.startswith("card:") else None
        )
        if found is None or not 0 < found.rows < 1 << len(deck.cards) - 1:
            message = f"{quoted(text.removeprefix('card:'))} is not a row, “turn” or “deck_size”. Choose what to vary."
            raise DeckoddsError("bad_input", message, field)
        row = members(found.rows)[0]
        kind, card, now = "copies", deck.cards[row].name, deck.cards[row].have
        low = max(0, now - 6)
        high = low + 12
    if span:
        step, (low, top) = 1, read_need(span, f"{field}_range")
        if top is None or top - low >= most or top > limits.CARDS:
            message = f"Write a range such as 2-12, of {most} values at most and none past {limits.CARDS:,}."
            raise DeckoddsError("bad_input", message, f"{field}_range")
        high = top
    return _Setting(Axis(kind=kind, card=card, values=list(range(low, high + 1, step)), now=now), row)


class _Sweeper:
    def __init__(self, settings: list[_Setting], calculation: Counting) -> None:
        self._settings, self._first = settings, calculation
        self._deck = with_spares_pooled(calculation, sum(1 << setting.row for setting in settings if setting.row >= 0))
        self._at_horizon: dict[int, Counting] = {}

    def grid(self) -> list[list[Fraction | None]]:
        across, *down = self._settings
        rows = [[(down[0], value)] for value in down[0].axis.values] if down else [[]]
        return [[self._chance([(across, value), *row]) for value in across.axis.values] for row in rows]

    def solutions(self, target: Fraction) -> list[Solution]:
        """Every value is tried from the least up, since more is not always better."""
        deck, deal = self._deck, self._first.deal
        rows = [setting.row for setting in self._settings if setting.row >= 0]
        if not self._settings:
            rows = members(asked_rows(self._first.question, deck) & ~(1 << len(deck.cards) - 1))[:_CARDS_SOLVED]
        found = [
            self._least(
                _Setting(Axis(kind="copies", card=deck.cards[row].name, values=[], now=None), row),
                range(deck.cards[row].have + deck.other + 1),
                target,
            )
            for row in rows
        ]
        if horizon(self._first.question, deal) is not None:
            time = _Setting(Axis(kind="draws" if deal.is_midgame else "turn", card=None, values=[], now=None), -1)
            found.append(self._least(time, range(1, drawable(deck, deal) - deal.hand_size + 2), target))
        return found

    def _least(self, setting: _Setting, values: Iterable[int], target: Fraction) -> Solution:
        assert setting.axis.kind != "deck_size"
        for value in values:
            chance = self._chance([(setting, value)])
            if chance is not None and chance >= target:
                return Solution(kind=setting.axis.kind, card=setting.axis.card, value=value, chance=chance)
        return Solution(kind=setting.axis.kind, card=setting.axis.card, value=None, chance=None)

    def _chance(self, choices: list[tuple[_Setting, int]]) -> Fraction | None:
        calculation, deck = self._first, self._deck
        calculation.budget.spend(40 + 2 * len(deck.cards))
        values = {setting.axis.kind: value for setting, value in choices}
        changed = deck.with_counts({s.row: value for s, value in choices if s.row >= 0}, values.get("deck_size"))
        if changed is None:
            return None
        if "turn" in values or "draws" in values:
            seen = calculation.deal.seen_by(values["turn"]) if "turn" in values else values["draws"]
            moved = looking_to(calculation.question, changed, calculation.deal, seen)
            if moved is None:
                return None
            calculation = self._at_horizon.setdefault(seen, Counting(moved[0], deck, moved[1], calculation.budget))
        if not can_reach(calculation.question, changed, calculation.deal):
            return None
        return chance_in(calculation.with_counts(changed), calculation.deal)


def _spread(text: str, prepared: PreparedDeck) -> CountSpread:
    """Without mulligans, whose bottoming would serve each count in turn, so that the chances would not add up."""
    asked = parse(text, prepared.vocabulary, "spread")
    if asked.given or not isinstance(asked.goal, Count) or asked.goal != Count(asked.goal.cards):
        raise DeckoddsError("bad_input", "Name one card, type or [set] here, with no count or deadline.", "spread")
    deck, cards = prepared.deck, asked.goal.cards
    deal = replace(prepared.deal.without_mulligans(), turn=None)
    first = max(1, min(deal.hand_size, prepared.deal.seen))
    counts = chart_range(max(first, min(prepared.deal.seen, drawable(deck, deal))), first, drawable(deck, deal))
    counts = [count for count in counts if count >= deal.hand_size or not deal.hand_is_chosen]
    top = min(_SPREAD_COUNTS, deck.count(cards.rows))
    exactly = []
    for copies in range(top + 1):
        question = Question(Count(cards, copies, copies if copies < top else None))
        tallies = (Counting(question, deck, replace(deal, draw=count), prepared.budget).tally for count in counts)
        exactly.append([chance_in(tally, deal) or Fraction(0) for tally in tallies])
    return CountSpread(cards=cards.label, seen=counts, exactly=exactly)
