"""Count deals one draw at a time. This suits many deadlines, and many hands that share what they still need."""

from collections.abc import Sequence
from typing import NamedTuple

from deckodds.engine.combinatorics import choose, falling
from deckodds.engine.counting import costs
from deckodds.engine.counting.formula import FALSE, TRUE, Formula, leaves_of
from deckodds.engine.counting.layout import Layout, split
from deckodds.engine.counting.logic import Logic
from deckodds.model.condition import members

MOST_DRAWS = 200
"""The count recurses once a draw."""

# What a formula is worth depends on how many cards of each group have left the deck. Those counts are the digits of
# one whole number, which is quick to add up and to look up.
_DIGIT = 9
_DIGIT_MASK = (1 << _DIGIT) - 1
_CARDS_SUMMED_A_STEP = 24


class _Plan(NamedTuple):
    """One draw from one formula. Classes that it no longer tells apart are one group, with one digit of the key."""

    digits: list[int]
    """For each class, what one of its cards adds to the key."""
    groups: list[tuple[int, int, tuple[int], Formula]]
    """Each group's size, the place of its digit, a card that stands for it, and what is left once one is drawn."""
    after_miss: Formula
    known: dict[int, int]
    """The ways, by key."""


def estimate(classes: int, lengths: Sequence[int]) -> int:
    """Roughly the steps that each formula costs."""
    return choose(sum(lengths) + classes - 1, classes - 1) * classes


class DrawCounter:
    """Counts ordered draws of the given stretches from a deck that lacks `missing` cards."""

    def __init__(
        self, sizes: Sequence[int], lengths: Sequence[int], missing: int, layout: Layout, logic: Logic
    ) -> None:
        self._sizes, self._layout, self._logic = sizes, layout, logic
        self._draws = [
            (stretch, layout.stretch_cells(stretch) if draw == length - 1 else 0)
            for stretch, length in enumerate(lengths)
            for draw in range(length)
        ]
        self._cards = sum(sizes) - missing
        self._any_way = [falling(self._cards - done, len(self._draws) - done) for done in range(len(self._draws) + 1)]
        self._plans: list[dict[Formula, _Plan]] = [{} for _ in self._draws]
        self._groups: dict[Formula, tuple[list[int], list[tuple[int, int]]]] = {}

    def ways(self, formula: Formula, seen: tuple[int, ...], done: int = 0) -> int:
        """`seen` holds the class of each card that has left the deck."""
        if not formula.cells:
            return self._any_way[done] if formula is TRUE else 0
        digits, groups, after_miss, known = self._plans[done].get(formula) or self._plan(formula, done)
        key = sum(map(digits.__getitem__, seen))
        total = known.get(key)
        if total is None:
            self._logic.budget.spend(2 + len(groups) * (1 + len(seen) // _CARDS_SUMMED_A_STEP))
            total, misses = 0, self._cards - done
            for size, shift, card, after in groups:
                left = size - ((key >> shift) & _DIGIT_MASK)
                if left:
                    misses -= left
                    if after is not FALSE:
                        total += left * self.ways(after, seen + card, done + 1)
            if misses:
                total += misses * self.ways(after_miss, seen, done + 1)
            known[key] = total
        return total

    def _plan(self, formula: Formula, done: int) -> _Plan:
        layout, logic = self._layout, self._logic
        stretch, closed = self._draws[done]
        digits, members_and_sizes = self._groups.get(formula) or self._group(formula)
        logic.budget.spend(4 + 2 * len(members_and_sizes))
        groups = [
            (size, index * _DIGIT, (card_class,), logic.after(formula, layout.cell(card_class, stretch), 1, closed))
            for index, (card_class, size) in enumerate(members_and_sizes)
        ]
        plan = self._plans[done][formula] = _Plan(digits, groups, logic.after(formula, 0, 0, closed), {})
        return plan

    def _group(self, formula: Formula) -> tuple[list[int], list[tuple[int, int]]]:
        layout = self._layout
        tests = {cells for leaf in leaves_of(formula) for cells, _ in leaf.needs}
        shifts = range(0, formula.cells.bit_length(), layout.width)
        masks = sorted({(cells >> shift) & layout.every_class for cells in tests for shift in shifts})
        self._logic.budget.spend(costs.grouping_classes(len(tests) * len(shifts), len(masks), layout.width))
        digits = [0] * layout.width
        groups = []
        for index, block in enumerate(split([layout.classes_in(formula.cells)], masks)):
            classes = members(block)
            for card_class in classes:
                digits[card_class] = 1 << (index * _DIGIT)
            groups.append((classes[0], sum([self._sizes[card_class] for card_class in classes])))
        self._groups[formula] = digits, groups
        return digits, groups
