"""Count deals one class of cards at a time, keeping only what the formula still needs.

A state is what is left of the formula, and the room left in each of the shorter stretches. Its polynomial counts
the ways to reach it by the number of cards in the longest stretch. docs/maths.md works an example.
"""

from collections.abc import Sequence
from math import prod

from deckodds.engine.combinatorics import choose, deals
from deckodds.engine.counting import costs
from deckodds.engine.counting.formula import FALSE, TRUE, Formula, Matching, leaves_of
from deckodds.engine.counting.layout import Layout
from deckodds.engine.counting.logic import Logic
from deckodds.engine.counting.polynomials import Polynomial, polynomials_up_to
from deckodds.model.condition import members

_Room = tuple[int, ...]
_Ways = dict[Formula, Polynomial]
_Share = tuple[_Room, int, int, tuple[tuple[int, int], ...]]
"""Cards of one class in the shorter stretches: the room left, the cards left, the ways, and each cell's cards."""

_FEW_OUTCOMES = 4


def class_order(formula: Formula, layout: Layout, logic: Logic) -> list[int]:
    """The classes that matter, in an order that closes tests early and so keeps the states few."""
    groups: set[int] = set()
    shared = 0
    for leaf in leaves_of(formula):
        groups.add(leaf.cells)
        met = 0
        for cells, _ in leaf.needs:
            groups.add(cells)
            if isinstance(leaf, Matching):
                shared |= met & cells
                met |= cells
    # A matching shrinks without Hall's unions only while the cards of single pieces go first.
    last = layout.classes_in(shared)
    waiting = sorted({layout.classes_in(cells) & ~last for cells in groups} - {0})
    order: list[int] = []
    done = 0
    while waiting:
        logic.budget.spend(1 + len(waiting) // 5)
        chosen = _nearest_to_done(waiting, done)
        order += members(chosen & ~done)
        done |= chosen
        waiting = [group for group in waiting if group & ~done]
    return order + members(last)


def _nearest_to_done(groups: list[int], done: int) -> int:
    """Of the groups that are begun, that with the fewest classes to go, the largest on a tie. Else the smallest."""
    begun = [((group & ~done).bit_count(), -group.bit_count(), group) for group in groups if group & done]
    return min(begun)[-1] if begun else min(groups, key=int.bit_count)


def estimate(classes: int, lengths: Sequence[int]) -> int:
    """Roughly the steps that each state costs."""
    return classes * prod((length + 1) * (length + 2) // 2 for length in sorted(lengths)[:-1])


class ClassCounter:
    """Counts the deals of these stretches, the order within a stretch aside. `order` comes from `class_order`."""

    def __init__(self, sizes: Sequence[int], lengths: Sequence[int], layout: Layout, logic: Logic) -> None:
        self._sizes, self._lengths, self._layout, self._logic = sizes, lengths, layout, logic
        self._spend = logic.budget.spend
        self._cards = cards = sum(sizes)
        self._longest = lengths.index(max(lengths))
        self._shorter = [stretch for stretch, length in enumerate(lengths) if length and stretch != self._longest]
        self._spend(_steps_to_start(cards, lengths))
        most_deals = prod([choose(cards, min(length, cards // 2)) for length in lengths])
        self._polynomials = polynomials_up_to(max(lengths), most_deals, logic.budget)

    def total(self, formula: Formula, order: Sequence[int]) -> int:
        """The deals that satisfy the formula."""
        fill = self._polynomials.ways_to_fill
        return sum([fill(polynomial, spare) for polynomial, spare in self._successes(formula, order)])

    def each_length(self, formula: Formula, order: Sequence[int]) -> list[int]:
        """The total for each length of the longest stretch, from none to its own."""
        draw = self._polynomials.draw_at_least
        whole = sum([draw(polynomial, spare, 0) for polynomial, spare in self._successes(formula, order)])
        return self._polynomials.coefficients(whole)

    def _successes(self, formula: Formula, order: Sequence[int]) -> list[tuple[Polynomial, int]]:
        """The ways to satisfy the formula and fill the shorter stretches, each with the other cards that are left."""
        states = {tuple([self._lengths[stretch] for stretch in self._shorter]): {formula: 1}}
        others = self._cards
        for card_class in order:
            states = self._deal_class(states, card_class)
            others -= self._sizes[card_class]
        if not self._shorter:
            return [(states[()].get(TRUE, 0), others)]
        found = []
        for room, ways in states.items():
            if TRUE in ways and sum(room) <= others:
                self._spend(_steps_to_fill(others, room))
                found.append((self._polynomials.scale(ways[TRUE], deals(others, room)), others - sum(room)))
        return found

    def _deal_class(self, states: dict[_Room, _Ways], card_class: int) -> dict[_Room, _Ways]:
        """Share the class among the shorter stretches, then deal any number of its spare cards to the longest."""
        outcomes, polynomials, layout = self._logic.outcomes, self._polynomials, self._layout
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
                        self._spend(_steps_for_outcomes(left[:last]))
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
        if not room:
            return shares
        self._spend(_steps_to_share(size, room))
        for space, stretch in zip(room, self._shorter, strict=True):
            if not space:
                shares = [((*left, 0), spare, ways, placed) for left, spare, ways, placed in shares]
                continue
            cell, fewer = self._layout.cell(card_class, stretch), shares
            shares = []
            for left, spare, ways, placed in fewer:
                shares.append(((*left, space), spare, ways, placed))
                for count in range(1, min(space, spare) + 1):
                    more = (*placed, (cell, count))
                    shares.append(((*left, space - count), spare - count, ways * choose(spare, count), more))
        return shares


def _steps_to_start(cards: int, lengths: Sequence[int]) -> int:
    """The number of all deals is worked out here, and again to divide by it."""
    return 4 + 2 * sum([costs.binomial(cards, min(length, cards // 2)) for length in lengths])


def _steps_to_share(size: int, room: _Room) -> int:
    shares = prod([min(space, size) + 1 for space in room])
    return shares * (2 + costs.binomial(size, min(max(room), size // 2)))


def _steps_to_fill(others: int, room: _Room) -> int:
    return 2 + sum([costs.binomial(others, space) for space in room])


def _steps_for_outcomes(outcomes: Sequence[Formula]) -> int:
    return len(outcomes) // 8 + len(outcomes) - outcomes.count(FALSE)
