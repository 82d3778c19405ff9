"""The chance that lands alone pay each cost: counted where that fits, and otherwise simulated under the same rule."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.calculation import Calculation, Sampling
from deckodds.engine.chance import by_simulation, exactly
from deckodds.engine.mana.mana_base import ManaBase
from deckodds.model.card_set import CardSet
from deckodds.model.condition import Cast, Count, Deadline, Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.exactness import Inexact
from deckodds.model.mana import Cost
from deckodds.requests.schema import marked
from deckodds.tools.deck.prepared import WantedSpell

Want = tuple[Cost, int]
"""A cost, and the turn on which it is to be paid."""

_SHARE_FOR_ONE_COST = 0.6


class Paying(NamedTuple):
    chance: Fraction
    given_lands: Fraction | None
    """In the games with enough lands by then."""
    margin: float | None = None


def chances_to_pay(wants: Iterable[Want], deck: Deck, deal: Deal, budget: Budget) -> dict[Want, Paying]:
    """Which of them are counted depends on these arguments alone, so that two requests for one deck agree."""
    # The simplest go first, so that as many as can be are counted.
    ordered = sorted(set(wants), key=lambda want: (len(set(want[0].pips + want[0].twobrids)), want[1], want[0].symbols))
    base = None if deal.mulligan else ManaBase(deck, deal, max((turn for _, turn in ordered), default=1), budget)
    found: dict[Want, Paying] = {}
    for_counting = limits.WORK_STEPS
    if deal.mulligan:
        budget.allow_long_work()
    for cost, turn in ordered:
        if base and not cost.twobrids:
            paid = base.chance_to_pay(cost, turn)
            found[cost, turn] = _paying(paid, base.chance_of_lands(_lands_needed(cost), turn), deal)
            continue
        question, before = _question(cost, turn, deck, deal), budget.spent
        count = partial(_read, exactly(question, deck, deal, budget), base)
        counted = budget.within(int(for_counting * _SHARE_FOR_ONE_COST), count)
        for_counting -= budget.spent - before
        found[cost, turn] = counted or _read(by_simulation(question, deck, deal, budget, Sampling()), base)
    return found


def mean_chance(spells: Iterable[WantedSpell], chances: Mapping[Want, Paying]) -> Fraction:
    """Over every copy of every spell."""
    weighed = [(spell.card.have, chances[spell.cost, spell.turn].chance) for spell in spells]
    mean = sum((copies * chance for copies, chance in weighed), Fraction(0)) / sum(copies for copies, _ in weighed)
    return Inexact(mean) if any(isinstance(chance, Inexact) for _, chance in weighed) else mean


def _lands_needed(cost: Cost) -> int:
    return cost.generic + len(cost.pips) + len(cost.twobrids)


def _question(cost: Cost, turn: int, deck: Deck, deal: Deal) -> Question:
    """Paying implies enough lands, so under mulligans one calculation gives both, with the same cards bottomed."""
    enough = Count(CardSet(deck.of_type("Land"), "Land"), _lands_needed(cost), deadline=Deadline("turn", turn))
    return Question(Cast(cost, turn=turn), enough if deal.mulligan else None)


def _read(calculation: Calculation, base: ManaBase | None) -> Paying:
    cast, tally, deal = calculation.question.goal, calculation.tally, calculation.deal
    assert isinstance(cast, Cast) and cast.turn
    paid, enough = Fraction(tally.favourable), Fraction(tally.possible)
    if base:
        paid, enough = paid / enough, base.chance_of_lands(_lands_needed(cast.cost), cast.turn)
    if sample := calculation.sample:
        return Paying(Inexact(paid), Inexact(min(1, paid / enough)) if enough else None, sample.margin)
    return _paying(paid, enough, deal)


def _paying(paid: Fraction, enough_lands: Fraction, deal: Deal) -> Paying:
    return Paying(marked(paid, deal), marked(paid / enough_lands, deal) if enough_lands else None)
