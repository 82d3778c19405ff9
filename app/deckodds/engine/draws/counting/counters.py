"""Two dynamic programs that count the deals which satisfy a formula. Each remembers only what it still needs."""

from collections.abc import Sequence
from itertools import starmap
from math import prod
from typing import NamedTuple

from deckodds.engine.combinatorics import choose, deals, factorial, falling
from deckodds.engine.draws.counting.compiled import CompiledQuestion, split
from deckodds.engine.draws.counting.logic import FALSE, TRUE, Formula, leaves_of
from deckodds.engine.draws.counting.polynomials import Polynomial, Polynomials, steps_to_choose
from deckodds.model.condition import members

_Room = tuple[int, ...]
_Ways = dict[Formula, Polynomial]
_Share = tuple[_Room, int, int, tuple[tuple[int, int], ...]]
"""Cards of one class in the shorter stretches: the room left, the cards left, the ways, and each cell's cards."""

_FEW_OUTCOMES = 4

_MOST_DRAWS = 200
"""The count by draws recurses once a draw."""

# What a formula is worth depends on how many cards of each group have left the deck. Those counts are the digits of
# one whole number, which is quick to add up and to look up.
_DIGIT = 9
_DIGIT_MASK = (1 << _DIGIT) - 1
_CARDS_SUMMED_A_STEP = 24


class ClassCounter:
    """Counts the deals of these stretches, the order within a stretch aside, one class of cards at a time.

    A state is what is left of the formula, and the room left in each of the shorter stretches. Its polynomial counts
    the ways to reach it by the number of cards in the longest stretch. docs/maths.md works an example.
    """

    def __init__(self, compiled: CompiledQuestion, sizes: Sequence[int], lengths: Sequence[int]) -> None:
        self._compiled, self._sizes, self._lengths = compiled, sizes, lengths
        self._spend = compiled.logic.budget.spend
        self._cards = cards = sum(sizes)
        self._longest = lengths.index(max(lengths))
        self._shorter = [stretch for stretch, length in enumerate(lengths) if length and stretch != self._longest]
        # The number of all deals is worked out here, and again to divide by it.
        self._spend(4 + 2 * sum([steps_to_choose(cards, min(length, cards // 2)) for length in lengths]))
        most_deals = prod([choose(cards, min(length, cards // 2)) for length in lengths])
        self._polynomials = Polynomials(max(lengths), most_deals, compiled.logic.budget)

    def total(self, formula: Formula) -> int:
        """The deals that satisfy the formula."""
        return sum(starmap(self._polynomials.ways_to_fill, self._successes(formula)))

    def each_length(self, formula: Formula) -> list[int]:
        """The total for each length of the longest stretch, from none to its own."""
        draw = self._polynomials.draw_at_least
        whole = sum([draw(polynomial, spare, 0) for polynomial, spare in self._successes(formula)])
        return self._polynomials.coefficients(whole)

    def _successes(self, formula: Formula) -> list[tuple[Polynomial, int]]:
        """The ways to satisfy the formula and fill the shorter stretches, each with the other cards that are left."""
        states = {tuple([self._lengths[stretch] for stretch in self._shorter]): {formula: 1}}
        others = self._cards
        for card_class in self._compiled.class_order(formula):
            states = self._deal_class(states, card_class)
            others -= self._sizes[card_class]
        if not self._shorter:
            return [(states[()].get(TRUE, 0), others)]
        found = []
        for room, ways in states.items():
            if TRUE in ways and sum(room) <= others:
                self._spend(2 + sum([steps_to_choose(others, space) for space in room]))
                found.append((self._polynomials.scale(ways[TRUE], deals(others, room)), others - sum(room)))
        return found

    def _deal_class(self, states: dict[_Room, _Ways], card_class: int) -> dict[_Room, _Ways]:
        """Share the class among the shorter stretches, then deal any number of its spare cards to the longest."""
        outcomes, polynomials, layout = self._compiled.logic.outcomes, self._polynomials, self._compiled.layout
        size = self._sizes[card_class]
        cell, closed = layout.cell(card_class, self._longest), layout.dealt_cells(1 << card_class)
        most = min(size, polynomials.degree)
        reached: dict[_Room, _Ways] = {}
        for room, before in states.items():
            for room_left, spare, ways_to_share, placed in self._shares(room, card_class):
                self._spend(len(before) * (2 + len(placed)))
                totals = reached.setdefault(room_left, {})
                for formula, polynomial in before.items():
                    if placed:
                        polynomial = polynomials.scale(polynomial, ways_to_share)
                        for shorter_cell, count in placed:
                            formula = outcomes(formula, shorter_cell, 0, count)[-1]
                    left = outcomes(formula, cell, closed, most)
                    last = len(left) - 1 if len(left) <= spare else spare
                    if last >= _FEW_OUTCOMES:
                        self._spend(last // 8 + last - left[:last].count(FALSE))
                    for count in range(last):
                        after = left[count]
                        if after is not FALSE and (ways := polynomials.draw_exactly(polynomial, spare, count)):
                            totals[after] = totals.get(after, 0) + ways
                    # The last outcome stands for every larger count too.
                    after = left[last]
                    if after is not FALSE and (ways := polynomials.draw_at_least(polynomial, spare, last)):
                        totals[after] = totals.get(after, 0) + ways
        return {room: ways for room, ways in reached.items() if ways} if self._shorter else reached

    def _shares(self, room: _Room, card_class: int) -> list[_Share]:
        size = self._sizes[card_class]
        shares: list[_Share] = [((), size, 1, ())]
        if room:
            steps_each = 2 + steps_to_choose(size, min(max(room), size // 2))
            self._spend(steps_each * prod([min(space, size) + 1 for space in room]))
        for space, stretch in zip(room, self._shorter, strict=True):
            cell, fewer = self._compiled.layout.cell(card_class, stretch), shares
            shares = []
            for left, spare, ways, placed in fewer:
                shares.append(((*left, space), spare, ways, placed))
                for count in range(1, min(space, spare) + 1):
                    more = (*placed, (cell, count))
                    shares.append(((*left, space - count), spare - count, ways * choose(spare, count), more))
        return shares


class _DrawPlan(NamedTuple):
    """One draw from one formula. Classes that it no longer tells apart are one group, with one digit of the key."""

    digits: list[int]
    """For each class, what one of its cards adds to the key."""
    groups: list[tuple[int, int, tuple[int], Formula]]
    """Each group's size, the place of its digit, a card that stands for it, and what is left once one is drawn."""
    after_miss: Formula
    known: dict[int, int]
    """The ways, by key."""


class DrawCounter:
    """Counts ordered draws of these stretches, one draw at a time, from a deck that lacks `missing` cards.

    This suits many deadlines, and many hands that share what they still need.
    """

    def __init__(self, compiled: CompiledQuestion, sizes: Sequence[int], lengths: Sequence[int], missing: int) -> None:
        self._sizes, self._layout, self._logic = sizes, compiled.layout, compiled.logic
        self._draws = [
            (stretch, self._layout.stretch_cells(stretch) if draw == length - 1 else 0)
            for stretch, length in enumerate(lengths)
            for draw in range(length)
        ]
        self._cards = sum(sizes) - missing
        self._any_way = [falling(self._cards - done, len(self._draws) - done) for done in range(len(self._draws) + 1)]
        self._plans: list[dict[Formula, _DrawPlan]] = [{} for _ in self._draws]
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

    def _plan(self, formula: Formula, done: int) -> _DrawPlan:
        layout, logic = self._layout, self._logic
        stretch, closed = self._draws[done]
        digits, members_and_sizes = self._groups.get(formula) or self._group(formula)
        logic.budget.spend(4 + 2 * len(members_and_sizes))
        groups = [
            (size, index * _DIGIT, (card_class,), logic.after(formula, layout.cell(card_class, stretch), 1, closed))
            for index, (card_class, size) in enumerate(members_and_sizes)
        ]
        plan = self._plans[done][formula] = _DrawPlan(digits, groups, logic.after(formula, 0, 0, closed), {})
        return plan

    def _group(self, formula: Formula) -> tuple[list[int], list[tuple[int, int]]]:
        layout = self._layout
        tests = {cells for leaf in leaves_of(formula) for cells, _ in leaf.needs}
        shifts = range(0, formula.cells.bit_length(), layout.width)
        masks = sorted({(cells >> shift) & layout.every_class for cells in tests for shift in shifts})
        self._logic.budget.spend(6 + (len(tests) * len(shifts) + len(masks) * layout.width) // 8)
        digits = [0] * layout.width
        groups = []
        for index, block in enumerate(split(layout.classes_in(formula.cells), masks)):
            classes = members(block)
            for card_class in classes:
                digits[card_class] = 1 << (index * _DIGIT)
            groups.append((classes[0], sum([self._sizes[card_class] for card_class in classes])))
        self._groups[formula] = digits, groups
        return digits, groups


def count_deals(compiled: CompiledQuestion, formula: Formula, sizes: Sequence[int], lengths: Sequence[int]) -> int:
    """The deals of these stretches that satisfy the formula, the order within a stretch aside."""
    if len(lengths) > 2 and prefers_draws(len(sizes), lengths):
        return DrawCounter(compiled, sizes, lengths, 0).ways(formula, ()) // prod(map(factorial, lengths))
    return ClassCounter(compiled, sizes, lengths).total(formula)


def prefers_draws(classes: int, lengths: Sequence[int]) -> bool:
    """Compares rough estimates of what one formula costs in each counter."""
    by_draw = choose(sum(lengths) + classes - 1, classes - 1)
    by_class = 4 * prod((length + 1) * (length + 2) // 2 for length in sorted(lengths)[:-1])
    return by_draw < by_class and sum(lengths) <= _MOST_DRAWS
