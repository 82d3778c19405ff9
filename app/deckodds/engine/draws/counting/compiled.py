"""A question compiled for counting: its grid of cells, its formulas, and the order in which to deal its classes."""

from collections.abc import Iterable, Sequence

from deckodds.budget import Budget
from deckodds.engine.draws.counting.logic import TRUE, Formula, Logic, Matching, leaves_of
from deckodds.engine.draws.counting.matching import ALWAYS, Gate, Lowered, Match, Piece, pieces_of
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal


def split(whole: int, masks: Iterable[int]) -> list[int]:
    """Partition refinement: cut a set of bits until each block lies wholly inside or outside every mask."""
    blocks = [whole]
    for mask in masks:
        blocks = [part for block in blocks for part in (block & mask, block & ~mask) if part]
    return blocks


class Layout:
    """Cell (class, stretch) is bit `stretch * len(classes) + class`.

    The stretches are the runs of draws between deadlines, then the prizes if anything looks at them. In mid-game
    the first stretch is the cards already drawn. Bits past the last stretch stand for the rest of the library.
    """

    def __init__(self, pieces: Sequence[Piece], deck: Deck, deal: Deal, also: Iterable[Rows] = ()) -> None:
        with_early = [piece for piece in pieces if piece.early]
        sets = dict.fromkeys([piece.rows for piece in pieces] + [piece.early for piece in with_early] + list(also))
        every_row = (1 << len(deck.cards)) - 1
        self.classes = sorted(split(every_row, sets), key=lambda rows: rows & -rows)
        """In the order of their first rows."""
        ends = {piece.seen for piece in pieces if piece.zone != "prizes"} | {piece.seen - 1 for piece in with_early}
        if deal.hand_is_chosen or deal.is_midgame:
            ends.add(deal.hand_size)
        self.ends = sorted(ends) or [0]
        self.lengths = [end - start for start, end in zip([0, *self.ends], self.ends, strict=False)]
        self.has_prizes = deal.game.prizes > 0 and any(piece.zone != "drawn" for piece in pieces)
        if self.has_prizes:
            self.lengths.append(deal.game.prizes)
        self.width = len(self.classes)
        self.every_class = (1 << self.width) - 1
        self._column = self._first_stretches(len(self.lengths))
        self._deal = deal

    def _first_stretches(self, count: int) -> int:
        """Class 0's cells in the first stretches. Times a mask of classes, it gives all their cells."""
        return sum([1 << (stretch * self.width) for stretch in range(count)])

    def _in_stretch(self, classes: int, stretch: int) -> int:
        return classes << (stretch * self.width)

    def cell(self, card_class: int, stretch: int) -> int:
        return 1 << (stretch * self.width + card_class)

    def stretch_cells(self, stretch: int) -> int:
        return self._in_stretch(self.every_class, stretch)

    def dealt_cells(self, classes: int) -> int:
        """Their cells in every stretch."""
        return classes * self._column

    def library_classes(self, cells: int) -> int:
        """The classes of which these cells hold the rest of the library."""
        return cells >> (len(self.lengths) * self.width)

    def classes_of(self, rows: Rows) -> int:
        return sum([1 << index for index, block in enumerate(self.classes) if block & rows])

    def classes_in(self, cells: int) -> int:
        """The classes that have any of these cells."""
        bits = 0
        while cells:
            bits |= cells & self.every_class
            cells >>= self.width
        return bits

    def cells_of(self, piece: Piece) -> int:
        classes = self.classes_of(piece.rows)
        if piece.zone == "prizes":
            return self._in_stretch(classes, len(self.ends)) if self.has_prizes else 0
        last = self.ends.index(piece.seen)
        drawn = classes * self._first_stretches(last + 1)
        if piece.zone == "library":
            drawn_later = classes * self._first_stretches(len(self.ends)) & ~drawn
            return drawn_later | self._in_stretch(classes, len(self.lengths))
        if piece.early:
            return drawn & ~self._in_stretch(self.classes_of(piece.early), last)
        return drawn

    def sizes(self, deck: Deck) -> list[int]:
        """The cards of each class that can still be drawn."""
        left = [card.in_library for card in deck.cards]
        left[-1] += self._deal.shuffled_in(deck)
        return [sum([left[row] for row in members(rows)]) for rows in self.classes]


class CompiledQuestion:
    """Turns conditions into formulas over one layout, ready to be counted."""

    def __init__(
        self, conditions: Sequence[Lowered], deck: Deck, deal: Deal, budget: Budget, also: Iterable[Rows] = ()
    ) -> None:
        """`also` names further sets of cards that the classes must tell apart."""
        pieces = [piece for condition in conditions for piece in pieces_of(condition)]
        # Each piece may cut every class of rows.
        budget.spend(30 + 4 * len(pieces) + len(deck.cards) * (8 + min(len(pieces), len(deck.cards))) // 8)
        self.layout = Layout(pieces, deck, deal, also)
        self.logic = Logic(budget)
        self.sizes = self.layout.sizes(deck)
        self.looks_in_library = "library" in [piece.zone for piece in pieces]
        """If so, the formulas hold this deck's counts and serve no other deck."""
        self.held = [sum(card.drawn + card.in_play for card in deck.cards_in(rows)) for rows in self.layout.classes]
        """The cards of each class that are in hand or in play already. Only a game in progress has any."""
        self._orders: dict[Formula, list[int]] = {}

    def compile(self, condition: Lowered) -> Formula:
        """The condition must be made of those that this was set up with, or of their sets and deadlines."""
        if condition is ALWAYS:
            return TRUE
        formula = self._compile(condition)
        if self.layout.lengths[0] == 0:
            for card_class, count in enumerate(self.held):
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
        total = sum(self.sizes[card_class] + self.held[card_class] for card_class in members(classes))
        their_cells = layout.dealt_cells(classes)
        # The test counts `total`, less the cards dealt to the cells `taken`, plus those of other classes in `added`.
        taken = their_cells & ~cells
        added = cells & layout.dealt_cells(layout.every_class) & ~their_cells
        most_added = min(need, sum(layout.lengths) + sum(self.held)) if added else 0
        logic.budget.spend(10 * (most_added + 1))
        ways = []
        for extra in range(max(0, need - total), most_added + 1):
            too_many_taken = logic.tests([(taken, total + extra - need + 1)])
            ways.append(logic.at_least(2, [logic.tests([(added, extra)]), logic.opposite(too_many_taken)]))
        return logic.at_least(1, ways)

    def class_order(self, formula: Formula) -> list[int]:
        if formula not in self._orders:
            self._orders[formula] = _class_order(formula, self.layout, self.logic)
        return self._orders[formula]


def _class_order(formula: Formula, layout: Layout, logic: Logic) -> list[int]:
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
