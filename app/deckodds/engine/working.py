"""A count written out as a sum of products of binomials, where that sum is short."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deckodds.engine.by_class import class_order
from deckodds.engine.formula import FALSE, TRUE, Formula
from deckodds.engine.problem import Problem
from deckodds.model.deck import Rows

_MOST_TERMS = 10
_MOST_CLASSES = 6


class Factor(NamedTuple):
    rows: Rows | None
    """None: all the cards that the term has not named."""
    cards: int
    chosen: int


class Working(NamedTuple):
    terms: list[tuple[Factor, ...]]
    counts_misses: bool
    """The terms are the hands that fail, to be taken from all hands."""


def write_out(problem: Problem, formula: Formula) -> Working | None:
    order = class_order(formula, problem.layout, problem.logic)
    if len(problem.layout.lengths) > 1 or len(order) > _MOST_CLASSES:
        return None

    def terms(left: Formula, done: int, cards: int, draws: int, wanted: Formula) -> Iterator[tuple[Factor, ...]]:
        if left is TRUE or left is FALSE:
            if left is wanted and draws <= cards:
                yield (Factor(None, cards, draws),)
            return
        size, cell = problem.sizes[order[done]], 1 << order[done]
        if not left.cells & cell:
            yield from terms(left, done + 1, cards, draws, wanted)
            return
        outcomes = problem.logic.outcomes(left, cell, cell, min(size, problem.layout.lengths[0]))
        problem.logic.budget.spend(2 + min(size, draws))
        for count in range(min(size, draws) + 1):
            for rest in terms(outcomes[min(count, len(outcomes) - 1)], done + 1, cards - size, draws - count, wanted):
                yield (Factor(problem.layout.classes[order[done]], size, count), *rest)

    hits, misses = (
        list(islice(terms(formula, 0, sum(problem.sizes), problem.layout.lengths[0], wanted), _MOST_TERMS + 1))
        for wanted in (TRUE, FALSE)
    )
    shorter = Working(misses, True) if len(misses) < len(hits) else Working(hits, False)
    return shorter if 0 < len(shorter.terms) <= _MOST_TERMS else None
