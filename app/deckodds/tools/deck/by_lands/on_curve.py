"""The chance that lands alone pay each cost: counted where that fits, and otherwise simulated under the same rule."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine import ManaBase, Sampling, by_simulation
from deckodds.model.condition import CardSet, Cast, Count, Deadline, Question
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.mana import Cost
from deckodds.model.results import Inexact
from deckodds.schema.fields import marked
from deckodds.tools.deck.prepared import PreparedList, WantedSpell

Want = tuple[Cost, int]
"""A cost, and the turn on which it is to be paid."""

_STEPS_FOR_COUNTING = 1_500_000
_SHARE_FOR_ONE_COST = 0.5


class Paying(NamedTuple):
    chance: Fraction
    given_lands: Fraction | None
    """In the games with enough lands by then."""
    margin: float | None = None


def chances_to_pay(wants: Iterable[Want], deck: Deck, deal: Deal, budget: Budget) -> dict[Want, Paying]:
    """Which of them are counted depends on these arguments alone, so that two requests for one deck agree."""
    # The simplest go first, so that as many as can be are counted.
    ordered = sorted(set(wants), key=lambda want: (len(set(want[0].pips + want[0].twobrids)), want[1], want[0].symbols))
    if deal.mulligan:
        budget.allow_long_work()
    base = ManaBase(deck, deal, max((turn for _, turn in ordered), default=1), budget)
    found: dict[Want, Paying] = {}
    last_step = budget.spent + _STEPS_FOR_COUNTING
    for want in ordered:
        steps = int((last_step - budget.spent) * _SHARE_FOR_ONE_COST)
        if counted := budget.within(steps, partial(_counted, *want, base, deal)):
            found[want] = counted
    return found | {want: _simulated(*want, deck, deal, budget) for want in ordered if want not in found}


def on_curve_and_late(prepared: PreparedList) -> dict[Want, Paying]:
    """For each spell, its own turn and the next."""
    wants = [(spell.cost, spell.turn + delay) for spell in prepared.spells for delay in (0, 1)]
    return chances_to_pay(wants, prepared.deck, prepared.deal, prepared.budget)


def mean_chance(spells: Iterable[WantedSpell], chances: Mapping[Want, Paying]) -> Fraction:
    """Over every copy of every spell."""
    weighed = [(spell.card.have, chances[spell.cost, spell.turn].chance) for spell in spells]
    mean = sum((copies * chance for copies, chance in weighed), Fraction(0)) / sum(copies for copies, _ in weighed)
    return Inexact(mean) if any(isinstance(chance, Inexact) for _, chance in weighed) else mean


def _lands_needed(cost: Cost) -> int:
    return cost.generic + len(cost.pips) + len(cost.twobrids)


def _counted(cost: Cost, turn: int, base: ManaBase, deal: Deal) -> Paying:
    paid, enough = base.chance_with_and_of_lands(cost, _lands_needed(cost), turn)
    return Paying(marked(paid, deal), marked(paid / enough, deal) if enough else None)


def _simulated(cost: Cost, turn: int, deck: Deck, deal: Deal, budget: Budget) -> Paying:
    """Paying implies enough lands, so one set of games gives both figures."""
    budget.allow_long_work()
    enough = Count(CardSet(deck.of_type("Land"), "Land"), _lands_needed(cost), deadline=Deadline("turn", turn))
    simulation = by_simulation(Question(Cast(cost, turn=turn), enough), deck, deal, budget, Sampling())
    tally, sample = simulation.tally, simulation.sample
    return Paying(Inexact(tally.favourable), tally.chance, sample.margin if sample else None)
