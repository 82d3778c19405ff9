"""The strategy behind a chance with mulligans, and the verdict on one hand."""

import random
from collections import Counter
from fractions import Fraction

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine import (
    Calculation,
    CardRedraw,
    Hand,
    HandChoice,
    JudgedCalculation,
    LondonMulligan,
    OpeningPlan,
    Stage,
    first_hand,
    keep_rules,
    redraw_table,
)
from deckodds.errors import DeckoddsError
from deckodds.language.words import amount, listed
from deckodds.model.results import Inexact
from deckodds.model.start import KeepByLands, RedrawCards, RedrawTwoCards
from deckodds.schema.deals import HandOptions, check_mulligans_taken
from deckodds.schema.fields import Chance, NotCounted, Reply, example
from deckodds.schema.links import permalink
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import chance_in
from deckodds.tools.calculator.explaining import class_name
from deckodds.tools.calculator.odds import OddsRequest, odds, odds_state

_DEEPEST = 5
_MOST_NAMES = 900
"""In all the choices listed for one hand. It lets a hand of seven show every one."""
_MOST_TEXT = 60_000
"""In all the keep rules of one strategy."""


class MulliganRequest(HandOptions, OddsRequest):
    model_config = example(
        deck=[{"have": 4, "card": "Leyline"}], deck_size=60, question="Leyline", mulligan={"keep": "best"}
    )


class KeepRule(Reply):
    holding: str
    share: Chance
    chance: Chance | None
    example: str
    bottom: str


class HandSize(Reply):
    size: int
    free: bool = Field(description="Whether a mulligan from here is free.")
    must_keep: bool
    keep_rate: Chance = Field(description="Among players who get this far.")
    share: Chance = Field(description="Games that start from this hand.")
    chance: Chance | None = Field(description="For those games.")
    rules: list[KeepRule] | None = Field(description="Null for a simulation, or if they did not fit the budget.")


class RedrawChoice(Reply):
    throw_back: list[str] = Field(description="Empty for keeping the hand.")
    chance: Chance | None


class Verdict(Reply):
    keep: bool
    size: int
    bottom: list[str]
    if_kept: Chance | None
    if_mulliganed: Chance | None = Field(description="After the best redraw. Null if the hand must be kept.")
    rule_keeps: bool = Field(description="What the request's own keep rule does with this hand.")
    throw_back: list[str] = Field([], description="Where single cards are redrawn: those to set aside.")
    choices: list[RedrawChoice] = Field([], description="Where single cards are redrawn: the choices, best first.")
    margin: float | None = Field(None, description="A simulation's margin of error at 95%.")


class CopiesToHold(Reply):
    card: str
    copies: int | None = Field(description="Throw back any more than this. Null: hold every copy.")


class RedrawException(Reply):
    hand: str
    throw_back: str
    chance: Chance | None
    chance_by_table: Chance | None


class RedrawAdvice(Reply):
    """What to do with a hand that does not stay whole."""

    hold: list[CopiesToHold] = Field(description="If more than `most` cards are spare, earlier rows go back first.")
    most: int = Field(description="The most cards that may go back.")
    chance: Chance | None = Field(description="For a player who goes by this table alone.")
    exceptions: list[RedrawException] = Field(description="The hands with which the table loses most.")


class Strategy(Reply):
    with_mulligans: Chance | None
    without_mulligans: Chance | None
    hand_sizes: list[HandSize] = Field(description="Where a game redraws once: the first hand, then the redrawn one.")
    by_down_to: dict[int, Chance] = Field(description="The chance if the same rule stopped at other hand sizes.")
    redraw: RedrawAdvice | None = Field(None, description="Where single cards are redrawn, and the count is exact.")
    margin: float | None = Field(None, description="For a simulation, the 95% margin of `with_mulligans`.")
    verdict: Verdict | None = None
    not_counted: NotCounted = Field(default_factory=list)
    permalink: str | None = None


def strategy_reply(request: MulliganRequest, budget: Budget) -> Strategy:
    """The mulligan strategy for a question, and the verdict on one hand."""
    answer = odds(request, budget)
    if request.mulligan is None:
        raise DeckoddsError("bad_input", "A strategy needs a mulligan rule. Give one.", "mulligan")
    state = odds_state(request, answer.prepared)
    state.hand, state.fields["taken"] = request.hand, str(request.taken or "")
    verdict = judge(request, answer.prepared, answer.calculation) if request.hand else None
    more = {"verdict": verdict, "not_counted": answer.not_counted, "permalink": permalink("/", state)}
    return strategy(answer.calculation).model_copy(update=more)


def strategy(calculation: Calculation) -> Strategy:
    deal, budget = calculation.deal, calculation.budget
    with_mulligans, outcomes = chance_in(calculation.tally, deal), calculation.attempts()
    plain = calculation.asking(calculation.question, calculation.deck, deal.without_mulligans())
    without = budget.extra(lambda: chance_in(plain.tally, deal), 0.3)
    plan = calculation.opening if isinstance(calculation, JudgedCalculation) else None
    tables = _Tables(plan, calculation) if plan else None
    redraw = budget.extra(tables.redraw_advice, 0.5) if tables else None
    sizes, reached = [], Fraction(1)
    for index, (attempt, kept, chance) in enumerate(outcomes):
        sizes.append(
            HandSize(
                size=attempt.size,
                free=attempt.free,
                must_keep=index == len(outcomes) - 1,
                keep_rate=kept,
                share=Inexact(reached * kept) if isinstance(kept, Inexact) else reached * kept,
                chance=chance,
                rules=tables.rules(plan.stages[index]) if plan and tables else None,
            )
        )
        reached *= 1 - kept
    return Strategy(
        with_mulligans=with_mulligans,
        without_mulligans=without,
        hand_sizes=sizes,
        by_down_to=_by_down_to(plan) if isinstance(plan, LondonMulligan) else {},
        redraw=redraw,
        margin=calculation.sample.margin if calculation.sample else None,
    )


def _by_down_to(plan: LondonMulligan) -> dict[int, Fraction]:
    hand_size, found = plan.deal.hand_size, {}

    def deepen() -> None:
        for down_to in range(hand_size, max(0, hand_size - _DEEPEST - 1), -1):
            if (chance := plan.chance_down_to(down_to)) is not None:
                found[down_to] = chance

    if not isinstance(plan.rule, KeepByLands):
        plan.budget.extra(deepen, 0.25)
    return found


class _Tables:
    """An exact plan's rules, in words."""

    def __init__(self, plan: OpeningPlan, calculation: Calculation) -> None:
        self._plan, self._text_left = plan, _MOST_TEXT
        self._names = [class_name(rows, calculation) for rows in calculation.classes]

    def _cards(self, hand: Hand) -> str:
        return ", ".join(f"{count} {self._names[card_class]}" for card_class, count in Counter(hand).items())

    def _holding(self, ranges: dict[int, tuple[int, int | None]] | None) -> str:
        if ranges is None:
            return "some rarer hands"
        return listed([f"{amount(*bounds)} {self._names[c]}" for c, bounds in ranges.items()]) or "any hand"

    def rules(self, stage: Stage) -> list[KeepRule] | None:
        found = self._plan.budget.extra(lambda: keep_rules(self._plan, stage), 0.15) if self._text_left > 0 else None
        if found is None:
            return None
        rules = [
            KeepRule(
                holding=self._holding(rule.ranges),
                share=rule.share,
                chance=rule.chance,
                example=self._cards(rule.example),
                bottom=self._cards(rule.bottom),
            )
            for rule in found
        ]
        self._text_left -= sum(len(rule.holding) + len(rule.example) + len(rule.bottom) for rule in rules)
        return rules if self._text_left > 0 else None

    def redraw_advice(self) -> RedrawAdvice | None:
        plan = self._plan
        if not isinstance(plan, CardRedraw) or not plan.redraws:
            return None
        table = redraw_table(plan)
        hold = [
            CopiesToHold(card=self._names[card_class], copies=None if copies == plan.deal.hand_size else copies)
            for card_class, copies in table.holding.items()
        ]
        exceptions = [
            RedrawException(
                hand=self._cards(hand), throw_back=self._cards(away), chance=chance, chance_by_table=chance_by_table
            )
            for hand, away, chance, chance_by_table in table.departures
        ]
        return RedrawAdvice(hold=hold, most=plan.most, chance=table.chance, exceptions=exceptions)


def judge(options: HandOptions, prepared: PreparedDeck, calculation: Calculation) -> Verdict:
    deal = prepared.deal
    check_mulligans_taken(options.taken, deal)
    rows = prepared.rows_of_hand(options.hand)
    verdict = calculation.judge_hand(rows, options.taken)
    if verdict is None:
        raise DeckoddsError("bad_input", "To judge a hand, choose a mulligan rule.", "mulligan")

    def names(choice: HandChoice) -> list[str]:
        return [prepared.deck.cards[row].name for row in choice.away]

    keeping, redraws = verdict.keeping, verdict.redraws
    if_mulliganed = redraws[0].chance if redraws else None
    keep = if_mulliganed is None or (keeping.chance or 0) >= if_mulliganed - _noise(if_mulliganed)
    choices: list[HandChoice] = []
    if isinstance(deal.start, RedrawCards | RedrawTwoCards):
        others = redraws[: max(1, _MOST_NAMES // deal.hand_size - 1)]
        place = 0 if keep else sum((choice.chance or 0) > (keeping.chance or 0) for choice in others)
        choices = [*others[:place], keeping, *others[place:]]
    return Verdict(
        keep=keep,
        size=len(rows) - len(keeping.away),
        bottom=names(keeping),
        if_kept=keeping.chance,
        if_mulliganed=if_mulliganed,
        rule_keeps=verdict.rule_keeps,
        throw_back=names(choices[0]) if choices else [],
        choices=[RedrawChoice(throw_back=names(choice), chance=choice.chance) for choice in choices],
        margin=verdict.margin,
    )


def _noise(chance: Fraction) -> float:
    """A tie keeps the hand, and rounding must not break one."""
    return 1e-12 if isinstance(chance, Inexact) else 0


def random_hand(prepared: PreparedDeck) -> list[str]:
    return [card.name for card in first_hand(prepared.deck, prepared.deal, random.Random())]
