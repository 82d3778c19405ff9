"""Conditions compiled to formulas over one layout, ready to be counted."""

from collections.abc import Iterable, Sequence
from math import prod

from deckodds.budget import Budget
from deckodds.engine.combinatorics import factorial
from deckodds.engine.counting import by_class, by_draw, costs
from deckodds.engine.counting.formula import TRUE, Formula
from deckodds.engine.counting.layout import Layout
from deckodds.engine.counting.logic import Logic
from deckodds.engine.counting.matching import ALWAYS, Gate, Lowered, Match, pieces_of
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal


class CompiledQuestion:
    def __init__(
        self, conditions: Sequence[Lowered], deck: Deck, deal: Deal, budget: Budget, also: Iterable[Rows] = ()
    ) -> None:
        """`also` names further sets of cards that the classes must tell apart."""
        pieces = [piece for condition in conditions for piece in pieces_of(condition)]
        budget.spend(costs.compiling(len(pieces), len(deck.cards)))
        self.layout = Layout(pieces, deck, deal, also)
        self.logic = Logic(budget)
        self.sizes = self.layout.sizes(deck)
        self.looks_in_library = "library" in [piece.zone for piece in pieces]
        """If so, the formulas hold this deck's counts and serve no other deck."""
        self._held = [0] * self.layout.width
        if deal.is_midgame:
            self._held = [
                sum(card.drawn + card.in_play for card in deck.cards_in(rows)) for rows in self.layout.classes
            ]
        self._orders: dict[Formula, list[int]] = {}

    def compile(self, condition: Lowered) -> Formula:
        """The condition must be made of those that this was set up with, or of their sets and deadlines."""
        if condition is ALWAYS:
            return TRUE
        formula = self._compile(condition)
        if self.layout.lengths[0] == 0:
            for card_class, count in enumerate(self._held):
                formula = self.logic.after(formula, self.layout.cell(card_class, 0), count)
            formula = self.logic.after(formula, 0, 0, self.layout.stretch_cells(0))
        return formula

    def _compile(self, condition: Lowered) -> Formula:
        logic = self.logic
        if isinstance(condition, Match):
            pieces = [(self.layout.cells_of(piece), piece.need) for piece in condition.pieces]
            if not self.looks_in_library or all(piece.zone != "library" for piece in condition.pieces):
                return logic.matching(pieces)
            tests = [self._without_library(*test) for test in logic.hall_tests(pieces) or ()]
            return logic.at_least(len(tests), tests)
        if isinstance(condition, Gate):
            return logic.at_least(condition.least, [self._compile(part) for part in condition.parts])
        return logic.opposite(self._compile(condition.part))

    def _without_library(self, cells: int, need: int) -> Formula:
        """Cards in the library are all of them less those dealt, so the library needs no cells of its own."""
        layout, logic = self.layout, self.logic
        classes = layout.library_classes(cells)
        total = sum(self.sizes[card_class] + self._held[card_class] for card_class in members(classes))
        their_cells = layout.dealt_cells(classes)
        # The test counts `total`, less the cards dealt to the cells `taken`, plus those of other classes in `added`.
        taken = their_cells & ~cells
        added = cells & layout.dealt_cells(layout.every_class) & ~their_cells
        most_added = min(need, sum(layout.lengths) + sum(self._held)) if added else 0
        logic.budget.spend(10 * (most_added + 1))
        ways = []
        for extra in range(max(0, need - total), most_added + 1):
            too_many_taken = logic.tests([(taken, total + extra - need + 1)])
            ways.append(logic.at_least(2, [logic.tests([(added, extra)]), logic.opposite(too_many_taken)]))
        return logic.at_least(1, ways)

    def count(self, formula: Formula, sizes: Sequence[int], lengths: Sequence[int]) -> int:
        """The deals of these stretches that satisfy the formula, the order within a stretch aside."""
        if len(lengths) > 2 and self.prefers_draws(lengths):
            ordered = by_draw.DrawCounter(sizes, lengths, 0, self.layout, self.logic).ways(formula, ())
            return ordered // prod(map(factorial, lengths))
        return by_class.ClassCounter(sizes, lengths, self.layout, self.logic).total(formula, self.class_order(formula))

    def count_each_length(self, formula: Formula, sizes: Sequence[int], lengths: Sequence[int]) -> list[int]:
        """As `count`, for every length that the longest stretch could be cut to."""
        counter = by_class.ClassCounter(sizes, lengths, self.layout, self.logic)
        return counter.each_length(formula, self.class_order(formula))

    def class_order(self, formula: Formula) -> list[int]:
        if formula not in self._orders:
            self._orders[formula] = by_class.class_order(formula, self.layout, self.logic)
        return self._orders[formula]

    def prefers_draws(self, lengths: Sequence[int]) -> bool:
        classes = self.layout.width
        cheaper = by_draw.estimate(classes, lengths) < by_class.estimate(classes, lengths) * 4
        return cheaper and sum(lengths) <= by_draw.MOST_DRAWS
