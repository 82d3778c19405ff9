"""The London mulligan: the best cards to bottom from each hand, and which hands are kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, filterfalse

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, deals, falling
from deckodds.engine.counting import by_draw
from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.counting.formula import TRUE, Formula
from deckodds.engine.counting.matching import ALWAYS, Gate, Lowered, Match, Negation, both, lower
from deckodds.engine.opening.smoother import hand_weights
from deckodds.model.condition import Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.keeping import Attempt, KeepBest, KeepByLands, KeepWhen
from deckodds.model.start import London

Hand = tuple[int, ...]
"""The class of each card, in order of class."""

_FEW_DRAWS = 16


@dataclass(frozen=True, slots=True)
class Stage:
    """One attempt. Every chance is for a player who has reached it."""

    attempt: Attempt
    kept: Fraction
    kept_joint: Fraction
    kept_given: Fraction
    joint: Fraction
    """The goal and the given both hold in the end, after any further mulligans."""
    given: Fraction
    keeps: dict[Hand, tuple[int, int]]
    """For each kept hand, the draws for which goal and given hold, and those for which the given does."""


class _Memo(dict[Hand, Formula]):
    def __init__(self, work: Callable[[Hand], Formula]) -> None:
        self._work = work

    def __missing__(self, hand: Hand) -> Formula:
        self[hand] = formula = self._work(hand)
        return formula


class LondonMulligan:
    """Plays the opening hand for one question, under the deal's mulligan rule and smoother."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        assert isinstance(deal.start, London)
        self._deck, self._deal, self._rule, self.budget = deck, deal, deal.start.keep, budget
        self._london = deal.start
        self.attempts = deal.start.attempts(deal.hand_size)
        given = lower(question.given, deck, deal, budget) if question.given else ALWAYS
        joint = both(lower(question.goal, deck, deal, budget), given)
        keep: Lowered = ALWAYS
        if isinstance(self._rule, KeepWhen):
            keep = _in_hand(lower(self._rule.condition, deck, deal, budget), deal.hand_size)
        lands = deck.of_type("Land") if isinstance(self._rule, KeepByLands) or deal.smoother else 0
        self._compiled = compiled = CompiledQuestion([joint, keep], deck, deal, budget, also=[lands])
        self.classes, self.sizes = compiled.layout.classes, compiled.sizes
        self._is_land = [int(bool(rows & lands)) for rows in self.classes]
        formulas = [compiled.compile(condition) for condition in (joint, given, keep)]
        self._joint, self._given, self._keep = map(self._left_after, formulas)
        self._worths: list[dict[Hand, tuple[int, int]]] = [{} for _ in range(deal.hand_size + 1)]
        self._has_given = question.given is not None
        self.asked = compiled.layout.classes_in(formulas[0].cells)
        """The classes that the question cares about, as bits."""
        self.watched = self.asked | compiled.layout.classes_in(formulas[2].cells) | compiled.layout.classes_of(lands)

        self._lengths = [0, *compiled.layout.lengths[1:]]
        library, draws = deck.size - deal.hand_size, sum(self._lengths)
        if draws <= _FEW_DRAWS or compiled.prefers_draws(self._lengths):
            self._ways = by_draw.DrawCounter(
                self.sizes, self._lengths, deal.hand_size, compiled.layout, compiled.logic
            ).ways
            self.all_draws = falling(library, draws)
        else:
            self._ways = self._ways_by_class
            self.all_draws = deals(library, self._lengths)

    def _ways_by_class(self, formula: Formula, seen: Hand, done: int = 0) -> int:
        sizes = [size - seen.count(card_class) for card_class, size in enumerate(self.sizes)]
        self.budget.spend(20)
        return self._compiled.count(formula, sizes, self._lengths)

    def _left_after(self, formula: Formula) -> Callable[[Hand], Formula]:
        """What is left of the formula for the draws to do, by the cards kept."""
        logic, hand_cells = self._compiled.logic, self._compiled.layout.stretch_cells(0)
        fed: _Memo = _Memo(lambda hand: logic.after(fed[hand[:-1]], 1 << hand[-1], 1) if hand else formula)
        return _Memo(lambda hand: logic.after(fed[hand], 0, 0, hand_cells)).__getitem__

    def all_hands(self) -> dict[Hand, int]:
        """Every hand that the question tells apart, with the number of real hands that it stands for."""
        size = self._deal.hand_size
        counts = [1] + [0] * size
        for copies in self.sizes:
            counts = [sum(counts[max(0, cards - copies) : cards + 1]) for cards in range(size + 1)]
        self.budget.spend(counts[size] * (8 + len(self.sizes) // 4))
        hands: list[tuple[Hand, int]] = [((), 1)]
        to_come = sum(self.sizes)
        for card_class, copies in enumerate(self.sizes):
            to_come -= copies
            hands = [
                (hand + (card_class,) * count, ways * choose(copies, count))
                for hand, ways in hands
                for count in range(max(0, size - len(hand) - to_come), min(copies, size - len(hand)) + 1)
            ]
        return dict(hands)

    def smoothed(self, hands: dict[Hand, int]) -> dict[Hand, int]:
        deck, deal = self._deck, self._deal
        if deal.smoother is None:
            return hands
        weights = hand_weights(deal.smoother, deck.size, deck.count(deck.of_type("Land")), deal.hand_size, self.budget)
        return {hand: ways * weights[self._lands_in(hand)] for hand, ways in hands.items()}

    def _lands_in(self, hand: Hand) -> int:
        return sum(map(self._is_land.__getitem__, hand))

    def rule_keeps(self, hand: Hand, attempt: Attempt) -> bool:
        """Under `best`, true of every hand: its worth decides."""
        if isinstance(self._rule, KeepByLands):
            return self._lands_in(hand) in self._rule.lands_staying[attempt]
        return isinstance(self._rule, KeepBest) or self._keep(hand) is TRUE

    def _choices(self, hand: Hand, attempt: Attempt) -> Sequence[Hand]:
        """The cards that may stay, some of them more than once."""
        if isinstance(self._rule, KeepByLands):
            lands = tuple(filter(self._is_land.__getitem__, hand))
            if (staying := self._rule.lands_staying[attempt].get(len(lands))) is not None:
                others = tuple(filterfalse(self._is_land.__getitem__, hand))
                spells = dict.fromkeys(combinations(others, attempt.size - staying))
                choices = [kept + rest for rest in spells for kept in combinations(lands, staying)]
                self.budget.spend(4 + len(choices) // 4)
                return choices
        self.budget.spend(3 + choose(len(hand), attempt.size) * (10 + attempt.size) // 70)
        return list(combinations(hand, attempt.size))

    def worth(self, hand: Hand, attempt: Attempt) -> tuple[int, int]:
        """The draws that serve goal and given, and those that serve the given, after the best bottoming."""
        known, ways = self._worths[attempt.size], self._ways
        if hand not in known:
            choices = self._choices(hand, attempt)
            if self._has_given:
                pairs = set(zip(map(self._joint, choices), map(self._given, choices), strict=True))
                self.budget.spend(len(choices) // 4 + 2 * len(pairs))
                known[hand] = max([(ways(joint, hand), ways(given, hand)) for joint, given in pairs])
            elif TRUE in (left := set(map(self._joint, choices))):
                known[hand] = self.all_draws, self.all_draws
            else:
                self.budget.spend(len(left))
                known[hand] = max([ways(joint, hand) for joint in left]), self.all_draws
        return known[hand]

    def best_bottom(self, hand: Hand, attempt: Attempt) -> Hand:
        """Among equally good choices, cards that the question ignores go first, and then spare copies."""

        def merit(kept: Hand) -> tuple[int, ...]:
            asked = [card_class for card_class in kept if self.asked >> card_class & 1]
            return self._ways(self._joint(kept), hand), self._ways(self._given(kept), hand), len(asked), len(set(asked))

        choices = dict.fromkeys(self._choices(hand, attempt))
        self.budget.spend(4 * len(choices))
        bottom = list(hand)
        for card_class in max(choices, key=merit):
            bottom.remove(card_class)
        return tuple(bottom)

    def play(self, hands: dict[Hand, int], down_to: int | None = None) -> list[Stage]:
        """Work back from the hand that must be kept. `hands` holds weights; `down_to` overrides the rule's."""
        total = sum(hands.values())
        stages: list[Stage] = []
        london = self._london if down_to is None else replace(self._london, down_to=down_to)
        for attempt in reversed(london.attempts(self._deal.hand_size)):
            self.budget.spend(60 + len(hands))
            joint_on, given_on = (stages[0].joint, stages[0].given) if stages else (Fraction(0), Fraction(0))
            bar = -(-joint_on * self.all_draws // 1) if isinstance(self._rule, KeepBest) else 0
            keeps = {}
            kept_weight = joint_weight = given_weight = 0
            for hand, weight in hands.items():
                if not stages or self.rule_keeps(hand, attempt):
                    worth = self.worth(hand, attempt)
                    if worth[0] >= bar:
                        keeps[hand] = worth
                        kept_weight += weight
                        joint_weight += weight * worth[0]
                        given_weight += weight * worth[1]
            kept = Fraction(kept_weight, total)
            joint, given = (Fraction(weight, total * self.all_draws) for weight in (joint_weight, given_weight))
            onward = 1 - kept
            stages.insert(
                0, Stage(attempt, kept, joint, given, joint + onward * joint_on, given + onward * given_on, keeps)
            )
        return stages


def _in_hand(condition: Lowered, hand_size: int) -> Lowered:
    """A keep rule sees the hand alone, even where it asks what could be cast later."""
    if isinstance(condition, Match):
        return Match(tuple(piece._replace(seen=hand_size, early=0) for piece in condition.pieces))
    if isinstance(condition, Gate):
        return Gate(condition.least, tuple(_in_hand(part, hand_size) for part in condition.parts))
    return Negation(_in_hand(condition.part, hand_size))
