"""Any question with a row's copies, the deck size or the turn swept over a range, and the copies that turn up."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import prod
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine import Counting
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions.grammar import parse
from deckodds.language.questions.vocabulary import key_of
from deckodds.model.condition import CardSet, Count, Question, Rows, members
from deckodds.model.game import Deal
from deckodds.model.results import share_of
from deckodds.schema.deadlines import drawable
from deckodds.schema.fields import Chance, NotCounted, Percent, QuestionText, Reply, Request, Shown, example
from deckodds.schema.forms import fields_of
from deckodds.schema.links import permalink
from deckodds.schema.numbers import read_range
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import Answer, chance_in
from deckodds.tools.calculator.explaining import asked_rows
from deckodds.tools.calculator.odds import OddsRequest, odds, odds_state
from deckodds.tools.calculator.variations import Charting, Variations, chart_range, charting, horizon

_SPREAD_COUNTS = 6

_USUAL_TRIES = 20
_CARDS_SOLVED = 4
_STEPS_A_PLAYED_POINT = 500_000

AxisText = Annotated[str, Field(max_length=limits.NAME_LENGTH + 10)]
AxisRange = Annotated[AxisText | None, Shown("Range", "auto")]
_NOTHING = (("", "Nothing"),)


class CountSpread(Reply):
    cards: str
    seen: list[int]
    exactly: list[list[Chance]] = Field(
        description="By copies from 0, then by cards seen. The last row is that many or more."
    )


def count_spread(text: str, prepared: PreparedDeck) -> CountSpread:
    """Without mulligans or played cards, which would serve each count in turn, so that the chances would not add up."""
    asked = parse(text, prepared.vocabulary, "spread")
    if asked.given or not isinstance(asked.goal, Count) or asked.goal != Count(asked.goal.cards):
        raise DeckoddsError("bad_input", "Name one card, type or [set] here, with no count or deadline.", "spread")
    deck, cards = prepared.deck, asked.goal.cards
    deal = replace(prepared.deal.without_mulligans(), turn=None, effects=False, is_idle=False)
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


class SweepOptions(Request):
    vary: Annotated[AxisText | None, Shown("Vary", choices=_NOTHING)] = Field(
        None, description="`turn`, `deck_size`, `card:` and a row's name, or `type:` and a type."
    )
    vary_range: AxisRange = Field(None, description="As in `2-12`. Default: around the present value.")
    against: Annotated[AxisText | None, Shown("Against", choices=_NOTHING)] = Field(
        None, description="A second thing to vary, for a heat map."
    )
    against_range: AxisRange = None
    target: Annotated[Percent, Shown("Solve for (%)")] = Field(90, description="The percentage to solve for.")
    spread: Annotated[QuestionText | None, Shown("Count the copies of", "card or type")] = Field(
        None, description="A card or set whose count to show as cards are drawn."
    )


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


class Sweep(Reply):
    axes: list[Axis]
    chances: list[list[Chance | None]] = Field(description="One list for each value of the second axis, or one in all.")
    target: float
    solutions: list[Solution]
    spread: CountSpread | None
    margin: float | None = Field(None, description="The most that a simulated figure is off by, at 95%. Null if exact.")
    too_costly: bool = Field(description="Some part did not fit the work budget and is left out.")
    not_counted: NotCounted = Field(default_factory=list)
    permalink: str | None = None


class _Setting(NamedTuple):
    axis: Axis
    rows: Rows = 0


def sweep_reply(request: SweepRequest, budget: Budget) -> Sweep:
    """A question as copies, the deck size or the turn vary."""
    answer = odds(request, budget)
    state = odds_state(request, answer.prepared)
    state.fields |= fields_of(request, *SweepOptions.model_fields)
    more = {"not_counted": answer.not_counted, "permalink": permalink("/", state)}
    return sweep(request, charting(answer, request)).model_copy(update=more)


def sweep(options: SweepOptions, charting: Charting) -> Sweep:
    prepared = charting.answer.prepared
    asked = [(name, getattr(options, name)) for name in ("vary", "against") if getattr(options, name)]
    most = limits.SWEEP_POINTS if len(asked) == 1 else limits.HEAT_MAP_SIDE
    settings = [_setting(text, getattr(options, f"{name}_range"), name, most, charting.answer) for name, text in asked]
    if len(settings) == 2 and _overlap(*settings):
        raise DeckoddsError("bad_input", "Both axes vary the same thing. Choose another, or none.", "against")
    points = prod(len(setting.axis.values) for setting in settings)
    if settings and prepared.deal.effects and charting.answer.is_simulated:
        prepared.budget.allow_more(min(points * _STEPS_A_PLAYED_POINT, limits.LONG_WORK_STEPS // 2))
    grid = charting.fitting(partial(_grid, settings), points, 0.7) if settings else ([], None)
    unknowns = _unknowns(settings, charting.answer)
    # Each has its own share, so that one which does not fit leaves the others.
    solved = [
        charting.fitting(
            partial(_least, unknown, share_of(options.target)), _USUAL_TRIES, 0.7 / (len(unknowns) - place)
        )
        for place, unknown in enumerate(unknowns)
    ]
    spread = (
        prepared.budget.extra(lambda: count_spread(options.spread or "", prepared), 0.5) if options.spread else None
    )
    return Sweep(
        axes=[setting.axis for setting in settings],
        chances=grid[0] if grid else [],
        target=options.target,
        solutions=[found[0] for found in solved if found],
        spread=spread,
        margin=next((found[1] for found in (grid, *solved) if found and found[1]), None),
        too_costly=grid is None or None in solved or (spread is None and bool(options.spread)),
    )


def _overlap(first: _Setting, second: _Setting) -> bool:
    return bool(first.rows & second.rows) or (first.axis.kind == second.axis.kind and not first.rows)


def _time_kind(deal: Deal) -> Literal["turn", "draws"]:
    return "draws" if deal.is_midgame and not deal.plays_cards else "turn"


def _setting(text: str, span: str | None, field: str, most: int, answer: Answer) -> _Setting:
    deck, deal = answer.prepared.deck, answer.prepared.deal
    if text == "deck_size":
        step = 5 if deck.size >= 40 else 1
        low, high = max(deck.size - 4 * step, deck.size % step or step), min(deck.size + 8 * step, limits.CARDS)
        setting = _Setting(Axis(kind="deck_size", card=None, values=list(range(low, high + 1, step)), now=deck.size))
    elif text == "turn":
        seen = horizon(answer.question, deal)
        if seen is None:
            message = "No part of this question depends on the turn. Vary something else."
            raise DeckoddsError("bad_input", message, field)
        now = seen if _time_kind(deal) == "draws" else deal.turn_of(seen)
        low = max(1, (now or 1) - 6)
        setting = _Setting(Axis(kind=_time_kind(deal), card=None, values=list(range(low, low + 10)), now=now))
    else:
        cards = _cards_varied(text, field, answer.prepared)
        copies = deck.count(cards.rows)
        low = max(0, copies - 6)
        values = list(range(low, low + 13))
        setting = _Setting(Axis(kind="copies", card=cards.label, values=values, now=copies), cards.rows)
    if span:
        setting.axis.values = _values(span, most, f"{field}_range")
    return setting


def _cards_varied(text: str, field: str, prepared: PreparedDeck) -> CardSet:
    kind, _, name = text.partition(":")
    found = prepared.vocabulary.find(key_of(name), "name" if kind == "card" else "type")
    rows = found.rows & ~(1 << len(prepared.deck.cards) - 1) if found and kind in ("card", "type") else 0
    if found is None or not rows:
        message = f"{quoted(name or text)} is not a row, a type, the turn or the deck size. Choose what to vary."
        raise DeckoddsError("bad_input", message, field)
    first = members(rows)[0]
    return CardSet(1 << first, prepared.deck.cards[first].name) if kind == "card" else CardSet(rows, found.label)


def _values(span: str, most: int, field: str) -> list[int]:
    low, high = read_range(span, field)
    if high is None or high - low >= most or high > limits.CARDS:
        message = f"Write a range such as 2-12, of {most} values at most and none past {limits.CARDS:,}."
        raise DeckoddsError("bad_input", message, field)
    return list(range(low, high + 1))


def _grid(settings: list[_Setting], variations: Variations) -> list[list[Fraction | None]]:
    across, *down = settings
    rows = [[(down[0], value)] for value in down[0].axis.values] if down else [[]]
    return [[_chance(variations, [(across, value), *row]) for value in across.axis.values] for row in rows]


def _unknowns(settings: list[_Setting], answer: Answer) -> list[_Setting]:
    """What to solve for: the copies that are varied, or else the first few asked about; and the turn."""
    deck, deal = answer.prepared.deck, answer.prepared.deal
    found = [setting for setting in settings if setting.rows]
    if not settings:
        for row in members(asked_rows(answer.question, deck) & ~(1 << len(deck.cards) - 1))[:_CARDS_SOLVED]:
            found.append(_Setting(Axis(kind="copies", card=deck.cards[row].name, values=[], now=None), 1 << row))
    if horizon(answer.question, deal) is not None:
        found.append(_Setting(Axis(kind=_time_kind(deal), card=None, values=[], now=None)))
    return found


def _least(setting: _Setting, target: Fraction, variations: Variations) -> Solution:
    """Every value is tried from the least up, since more is not always better."""
    kind, card = setting.axis.kind, setting.axis.card
    assert kind != "deck_size"
    deck, deal = variations.answer.prepared.deck, variations.answer.prepared.deal
    last_turn = limits.PLAYED_TURNS if deal.effects else drawable(deck, deal) - deal.hand_size + 1
    for value in range(variations.most_copies(setting.rows) + 1) if setting.rows else range(1, last_turn + 1):
        chance = _chance(variations, [(setting, value)])
        if chance is not None and chance >= target:
            return Solution(kind=kind, card=card, value=value, chance=chance)
    return Solution(kind=kind, card=card, value=None, chance=None)


def _chance(variations: Variations, choices: list[tuple[_Setting, int]]) -> Fraction | None:
    deck, deal = variations.answer.prepared.deck, variations.answer.prepared.deal
    values = {setting.axis.kind: value for setting, value in choices}
    copies: dict[int, int] = {}
    for setting, value in choices:
        copies |= deck.scaled(setting.rows, value)
    changed = variations.deck_with(copies, values.get("deck_size")) if copies or "deck_size" in values else deck
    return variations.chance(changed, deal.seen_by(values["turn"]) if "turn" in values else values.get("draws"))
