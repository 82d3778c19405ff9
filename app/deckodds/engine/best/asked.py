"""A question as formulas over numbered pieces and casts."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.best.piles import Table
from deckodds.engine.best.progress import Formula, Pieces, Progresses, Unpaid, at_least, needs, opposite
from deckodds.engine.draws.counting import matching
from deckodds.engine.draws.counting.matching import keep_condition
from deckodds.model.card_set import Rows
from deckodds.model.condition import Cast, Condition, Count, Distinct, Not, Question, Some, Zone
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.different import spelt_out


class Piece(NamedTuple):
    rows: Rows
    zone: Zone
    turn: int
    """0 is the opening hand."""


class Asked:
    """`joint` is the goal together with the `given`, and `keep` is the mulligan's rule."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        self._deal, self._budget = deal, budget
        self._bits: dict[Piece, Pieces] = {}
        self.casts: list[Cast] = []
        goal = self._formula(spelt_out(question.goal, budget))
        given = self._formula(spelt_out(question.given, budget)) if question.given else True
        keep = self._keep_formula(keep_condition(deck, deal, budget))
        known = Progresses([piece.turn for piece in self._bits], budget)
        self.joint, self.given, self.keep = known[at_least(2, (goal, given))], known[given], known[keep]
        self.won, self.lost = known[True], known[False]
        self.in_zone: Table[Zone, Pieces] = Table(
            lambda zone: sum(bit for piece, bit in self._bits.items() if piece.zone == zone)
        )
        self.due: Table[int, Pieces] = Table(
            lambda turn: sum(bit for piece, bit in self._bits.items() if piece.turn == turn)
        )
        self.to_come: Table[int, Pieces] = Table(
            lambda turn: sum(bit for piece, bit in self._bits.items() if piece.turn >= turn)
        )
        """The pieces whose deadline has not passed when a turn begins."""

    def pieces_of(self, row: int) -> Pieces:
        self._budget.spend(len(self._bits) // 8)
        return sum(bit for piece, bit in self._bits.items() if piece.rows >> row & 1)

    def _formula(self, condition: Condition) -> Formula:
        self._budget.spend(10)
        if isinstance(condition, Count):
            piece = self._piece(condition)
            too_many = False if condition.high is None else self._matching([(piece, condition.high + 1)])
            return at_least(2, (self._matching([(piece, condition.low)]), opposite(too_many)))
        if isinstance(condition, Distinct):
            return self._matching((self._piece(count), count.low) for count in condition.pieces)
        if isinstance(condition, Not):
            return opposite(self._formula(condition.part))
        if isinstance(condition, Some):
            if condition.count == 1:
                return at_least(1, self._pooled(condition.parts))
            return at_least(condition.count, [self._formula(part) for part in condition.parts])
        self.casts.append(condition)
        return Unpaid(len(self.casts) - 1, self._deal.turn_to_cast(condition))

    def _keep_formula(self, rule: matching.Lowered) -> Formula:
        if isinstance(rule, matching.Match):
            return self._matching((Piece(piece.rows, piece.zone, 0), piece.need) for piece in rule.pieces)
        if isinstance(rule, matching.Gate):
            return at_least(rule.least, [self._keep_formula(part) for part in rule.parts])
        return opposite(self._keep_formula(rule.part))

    def _piece(self, count: Count) -> Piece:
        turn = 0 if count.zone == "prizes" else self._deal.deadline_of(count).number
        return Piece(count.cards.rows, count.zone, turn)

    def _pooled(self, options: tuple[Condition, ...]) -> list[Formula]:
        """`A or B` for single cards is one card of `[A or B]`, so that the two can be one kind."""
        pools: dict[Piece, Rows] = {}
        others = []
        for option in options:
            if isinstance(option, Count) and option.low == 1 and option.high is None:
                where = self._piece(option)._replace(rows=0)
                pools[where] = pools.get(where, 0) | option.cards.rows
            else:
                others.append(self._formula(option))
        return others + [self._matching([(where._replace(rows=rows), 1)]) for where, rows in pools.items()]

    def _matching(self, wanted: Iterable[tuple[Piece, int]]) -> Formula:
        """Pieces that share no cards are judged apart, so that each is forgotten as soon as it is met."""
        groups: dict[Rows, Counter[Pieces]] = {}
        for piece, count in wanted:
            if count and not piece.rows:
                return False
            if count:
                self._budget.spend(6 + len(groups) // 8)
                rows, group = piece.rows, Counter({self._bits.setdefault(piece, 1 << len(self._bits)): count})
                for others in [others for others in groups if others & piece.rows]:
                    rows |= others
                    group += groups.pop(others)
                groups[rows] = group
        return at_least(len(groups), [needs([tuple(sorted(group.items()))]) for group in groups.values()])
