"""The exact chance of a question."""

from collections.abc import Sequence
from functools import reduce

from deckodds.budget import Budget
from deckodds.engine.calculation import Tally
from deckodds.engine.combinatorics import choose, deals
from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.counting.formula import TRUE, Formula
from deckodds.engine.counting.hands import CountingJudge
from deckodds.engine.counting.matching import ALWAYS, as_fixed, between, both, lower
from deckodds.engine.counting.working import Working, write_out
from deckodds.engine.opening.hands import kinds_of_hand
from deckodds.engine.opening.judged import JudgedCalculation
from deckodds.engine.opening.offers import offer_weights, weighed_rows
from deckodds.lazy import lazy
from deckodds.model.condition import Count, Question, Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal

_LEAST_STEPS_A_HAND = 14


class Counting(JudgedCalculation):
    """The exact count, for cards that do nothing."""

    def make_judge(self) -> CountingJudge:
        return CountingJudge(self.question, self.deck, self.deal, self.budget)

    @lazy
    def _plain(self) -> "_Plain":
        return _Plain(self.question, self.deck, self.deal, self.budget)

    @property
    def tally(self) -> Tally:
        return self._tally

    @lazy
    def _tally(self) -> Tally:
        return self.opening.tally if self.deal.mulligan else self._plain.tally(self.deck)

    @property
    def is_out_of_reach(self) -> bool:
        if not self.deal.mulligan:
            return False
        judge = self.budget.extra(lambda: self.opening.judge)
        if judge is None:
            return True
        return kinds_of_hand(judge.sizes, self.deal.hand_size)[-1] * _LEAST_STEPS_A_HAND > self.budget.left

    @property
    def piles(self) -> list[int]:
        """The lengths of the stretches that a plain count deals."""
        return [length for length in self._plain.compiled.layout.lengths if length]

    @property
    def classes(self) -> list[Rows]:
        """The groups of rows that the question and the deal treat alike."""
        return super().classes if self.deal.mulligan else self._plain.compiled.layout.classes

    def working(self) -> Working | None:
        if self.deal.hand_is_chosen or self.question.given:
            return None
        return write_out(self._plain.compiled, self._plain.cases[0][0])

    def with_counts(self, deck: Deck) -> Tally:
        """For a deck with the same rows in other numbers."""
        is_recounted = self.deal.mulligan or self.deal.own_starts or self._plain.compiled.looks_in_library
        if is_recounted or not deck.has_rules_of(self.deck):
            return super().with_counts(deck)
        return self._plain.tally(deck)

    @property
    def charts_in_one_pass(self) -> bool:
        untimed = all(isinstance(leaf, Count) and leaf.deadline is None for leaf in self.question.leaves())
        return untimed and not self.deal.hand_is_chosen and not self.deal.game.prizes and self.deal.seen > 0

    def by_cards_seen(self, counts: Sequence[int]) -> list[Tally]:
        """For each number of cards seen, if the question `charts_in_one_pass`."""
        return self._plain.each_length(counts)


class _Plain:
    """No mulligans. A fixed draw is one more `given`, and each of the start's weights has a count of its own."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        self._deal, self._budget = deal, budget
        goal = lower(question.goal, deck, deal, budget)
        given = reduce(
            both, as_fixed(deck, deal), lower(question.given, deck, deal, budget) if question.given else ALWAYS
        )
        joint, rows = goal if given is ALWAYS else both(goal, given), weighed_rows(deck, deal)
        self.compiled = compiled = CompiledQuestion([joint], deck, deal, budget, also=[rows])
        self.cases = [(compiled.compile(joint), compiled.compile(given))]
        self._deck, self._weights = deck, offer_weights(deck, deal, budget)
        if most := len(self._weights) - 1:
            counts = [between(rows, "drawn", deal.hand_size, n, n if n < most else None) for n in range(most + 1)]
            hands, (joint_formula, given_formula) = map(compiled.compile, counts), self.cases[0]
            join = compiled.logic.at_least
            self.cases = [(join(2, [joint_formula, hand]), join(2, [given_formula, hand])) for hand in hands]

    def tally(self, deck: Deck) -> Tally:
        self._budget.spend(15 + len(deck.cards) // 3)
        sizes = self.compiled.layout.sizes(deck)
        weights = self._weights if deck is self._deck else offer_weights(deck, self._deal, self._budget)
        favourable = possible = 0
        for weight, (joint, given) in zip(weights, self.cases, strict=True):
            if weight:
                favourable += weight * self._count(joint, sizes)
                possible += weight * self._count(given, sizes)
        return Tally(favourable, possible)

    def _count(self, formula: Formula, sizes: list[int]) -> int:
        lengths = self.compiled.layout.lengths
        return deals(sum(sizes), lengths) if formula is TRUE else self.compiled.count(formula, sizes, lengths)

    def each_length(self, counts: Sequence[int]) -> list[Tally]:
        compiled, (joint, given) = self.compiled, self.cases[0]
        lengths = [*compiled.layout.lengths[:-1], max(counts)]
        works = compiled.count_each_length(joint, compiled.sizes, lengths)
        if given is TRUE:
            cards = sum(compiled.sizes)
            return [Tally(works[count], choose(cards, count)) for count in counts]
        possible = compiled.count_each_length(given, compiled.sizes, lengths)
        return [Tally(works[count], possible[count]) for count in counts]
