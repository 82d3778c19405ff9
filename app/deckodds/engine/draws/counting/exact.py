"""The exact chance of a question, and its working."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.calculation import Tally
from deckodds.engine.combinatorics import choose, deals
from deckodds.engine.draws.counting.compiled import CompiledQuestion
from deckodds.engine.draws.counting.counters import ClassCounter, count_deals
from deckodds.engine.draws.counting.judge import CountingJudge
from deckodds.engine.draws.counting.logic import FALSE, TRUE, Formula
from deckodds.engine.draws.counting.matching import ALWAYS, as_fixed, between, both, lower
from deckodds.engine.opening.dealing import offer_weights, weighed_rows
from deckodds.engine.opening.mulligans import JudgedCalculation
from deckodds.engine.opening.plan import kinds_of_hand
from deckodds.lazy import lazy
from deckodds.model.condition import Count, Question, Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal

_MOST_TERMS = 10
_MOST_CLASSES = 6
_LEAST_STEPS_A_HAND = 14


class Factor(NamedTuple):
    rows: Rows | None
    """None: all the cards that the term has not named."""
    cards: int
    chosen: int


class Working(NamedTuple):
    """A count written out as a sum of products of binomials."""

    terms: list[tuple[Factor, ...]]
    counts_misses: bool
    """The terms are the hands that fail, to be taken from all hands."""


def _write_out(compiled: CompiledQuestion, formula: Formula) -> Working | None:
    """None unless the sum is short."""
    order = compiled.class_order(formula)
    if len(compiled.layout.lengths) > 1 or len(order) > _MOST_CLASSES:
        return None

    sums: dict[Formula, list[tuple[Factor, ...]]] = {TRUE: [], FALSE: []}

    def gather(left: Formula, done: int, cards: int, draws: int, named: tuple[Factor, ...]) -> None:
        if left in sums:
            if draws <= cards:
                sums[left].append((*named, Factor(None, cards, draws)))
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
            gather(after, done + 1, cards - size, draws - count, (*named, Factor(rows, size, count)))

    gather(formula, 0, sum(compiled.sizes), compiled.layout.lengths[0], ())
    counts_misses = len(sums[FALSE]) < len(sums[TRUE])
    shorter = sums[FALSE if counts_misses else TRUE]
    return Working(shorter, counts_misses) if 0 < len(shorter) <= _MOST_TERMS else None


class Counting(JudgedCalculation):
    """The exact count, for cards that do nothing."""

    def make_judge(self) -> CountingJudge:
        return CountingJudge(self.question, self.deck, self.deal, self.budget)

    @lazy
    def _plain(self) -> "_PlainCount":
        return _PlainCount(self.question, self.deck, self.deal, self.budget)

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
        return _write_out(self._plain.compiled, self._plain.cases[0][0])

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


class _PlainCount:
    """No mulligans. A fixed draw is one more `given`, and each of the start's weights has a count of its own."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        self._deal, self._budget = deal, budget
        goal = lower(question.goal, deck, deal, budget)
        given = reduce(both, as_fixed(deck, deal), lower(question.given, deck, deal, budget))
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
        sizes = self.compiled.sizes if deck is self._deck else self.compiled.layout.sizes(deck)
        weights = self._weights if deck is self._deck else offer_weights(deck, self._deal, self._budget)
        favourable = possible = 0
        for weight, (joint, given) in zip(weights, self.cases, strict=True):
            if weight:
                favourable += weight * self._count(joint, sizes)
                possible += weight * self._count(given, sizes)
        return Tally(favourable, possible)

    def _count(self, formula: Formula, sizes: list[int]) -> int:
        lengths = self.compiled.layout.lengths
        return deals(sum(sizes), lengths) if formula is TRUE else count_deals(self.compiled, formula, sizes, lengths)

    def each_length(self, counts: Sequence[int]) -> list[Tally]:
        compiled, (joint, given) = self.compiled, self.cases[0]
        lengths = [*compiled.layout.lengths[:-1], max(counts)]
        works = ClassCounter(compiled, compiled.sizes, lengths).each_length(joint)
        if given is TRUE:
            cards = sum(compiled.sizes)
            return [Tally(works[count], choose(cards, count)) for count in counts]
        possible = ClassCounter(compiled, compiled.sizes, lengths).each_length(given)
        return [Tally(works[count], possible[count]) for count in counts]
