"""Ask for a chance. This chooses the engine: counted or played, exact or simulated."""

from typing import Literal

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.calculation import Calculation, Sampling
from deckodds.engine.draws.counting.exact import Counting
from deckodds.model.condition import Question
from deckodds.model.deck import Deck
from deckodds.model.game import Deal

Method = Literal["exact", "simulate", "auto"]


def calculate(
    question: Question,
    deck: Deck,
    deal: Deal,
    budget: Budget,
    method: Method = "exact",
    sampling: Sampling | None = None,
) -> Calculation:
    """`auto` does the exact work at once, to learn whether it fits. If not, the simulation gets steps of its own."""
    if method == "exact":
        return exactly(question, deck, deal, budget)
    if method == "auto":
        exact = exactly(question, deck, deal, budget)
        if not exact.is_out_of_reach and budget.extra(lambda: exact.tally) is not None:
            return exact
        budget.allow_more(limits.SIMULATION_STEPS)
    if deal.effects:
        budget.allow_more(limits.LEARNING_STEPS)
    return by_simulation(question, deck, deal, budget, sampling or Sampling())


def for_variations(first: Calculation, sampling: Sampling) -> Calculation:
    """The same question by simulation, to ask for many figures near it. They all start from one trained player."""
    question, deck, deal, budget = first.question, first.deck, first.deal, first.budget
    if not deal.effects:
        return by_simulation(question, deck, deal, budget, sampling)
    from deckodds.engine.sampling.simulation import Simulation

    teacher = first if isinstance(first, Simulation) else Simulation(question, deck, deal, budget, sampling)
    return Simulation(question, deck, deal, budget, sampling, teacher=teacher)


def exactly(question: Question, deck: Deck, deal: Deal, budget: Budget) -> Calculation:
    if not deal.effects:
        return Counting(question, deck, deal, budget)
    from deckodds.engine.best.best_play import BestPlay

    return BestPlay(question, deck, deal, budget)


def by_simulation(question: Question, deck: Deck, deal: Deal, budget: Budget, sampling: Sampling) -> Calculation:
    """Imported late: one simulator loads NumPy, and the other Numba."""
    if not deal.effects:
        from deckodds.engine.draws.shuffling.shuffles import Shuffles

        return Shuffles(question, deck, deal, budget, sampling)
    from deckodds.engine.sampling.simulation import Simulation

    return Simulation(question, deck, deal, budget, sampling)
