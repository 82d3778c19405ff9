"""A count written out as a sum of products of binomials, where that sum is short."""

from typing import NamedTuple

from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.counting.formula import FALSE, TRUE, Formula
from deckodds.model.condition import Rows

_MOST_TERMS = 10
_MOST_CLASSES = 6

_Term = tuple[tuple[Rows | None, int, int], ...]


class Factor(NamedTuple):
    rows: Rows | None
    """None: all the cards that the term has not named."""
    cards: int
    chosen: int


class Working(NamedTuple):
    terms: list[tuple[Factor, ...]]
    counts_misses: bool
    """The terms are the hands that fail, to be taken from all hands."""


def write_out(compiled: CompiledQuestion, formula: Formula) -> Working | None:
    order = compiled.class_order(formula)
    if len(compiled.layout.lengths) > 1 or len(order) > _MOST_CLASSES:
        return None

    sums: dict[Formula, list[_Term]] = {TRUE: [], FALSE: []}

    def gather(left: Formula, done: int, cards: int, draws: int, named: _Term) -> None:
        if left in sums:
            if draws <= cards:
                sums[left].append((*named, (None, cards, draws)))
            return
        while not left.cells & (1 << order[done]):
            done += 1
        size, cell, rows = compiled.sizes[order[done]], 1 << order[done], compiled.layout.classes[order[done]]
        outcomes = compiled.logic.outcomes(left, cell, cell, min(size, compiled.layout.lengths[0]))
        compiled.logic.budget.spend(2 + min(size, draws))
        for count in range(min(size, draws) + 1):
            if min(len(sums[TRUE]), len(sums[FALSE])) > _MOST_TERMS:
                return
            after = outcomes[min(count, len(outcomes) - 1)]
            gather(after, done + 1, cards - size, draws - count, (*named, (rows, size, count)))

    gather(formula, 0, sum(compiled.sizes), compiled.layout.lengths[0], ())
    counts_misses = len(sums[FALSE]) < len(sums[TRUE])
    shorter = sums[FALSE if counts_misses else TRUE]
    if not 0 < len(shorter) <= _MOST_TERMS:
        return None
    return Working([tuple(Factor(*factor) for factor in term) for term in shorter], counts_misses)
