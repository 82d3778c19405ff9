"""What every way of starting a game works out, given a judge of hands. Cards are told apart only by their class."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.calculation import AttemptOutcome, HandVerdict, Tally
from deckodds.engine.combinatorics import choose
from deckodds.engine.opening.dealing import offer_weights, weighed_rows
from deckodds.engine.ratios import decks_by_size
from deckodds.lazy import lazy
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.results import Event, Happening, Inexact
from deckodds.model.start import Attempt, KeepBest, London, RedrawTwoCards

Hand = tuple[int, ...]
"""The class of each card, in order of class."""
Worth = tuple[int, int] | tuple[float, float]
"""The weight of the games in which goal and given both hold, and of those in which the given does."""
WholeWorth = tuple[int, int]

_FEW_COMBINATIONS = 128
_FLOAT_UNITS = 2**48
"""Floating-point worths are rounded to so many parts of a sure thing, so that sums of them are exact."""
_FLOAT_NOISE = 64


def joined(hand: Hand, more: Hand) -> Hand:
    return tuple(sorted(hand + more))


def without(hand: Hand, part: Hand) -> Hand:
    rest = list(hand)
    for card_class in part:
        rest.remove(card_class)
    return tuple(rest)


def kinds_of_hand(sizes: Sequence[int], most_cards: int) -> list[int]:
    """How many different hands there are of 0, 1, 2, ... cards."""
    return decks_by_size([(0, copies) for copies in sizes], most_cards)


def all_hands(sizes: Sequence[int], hand_size: int, budget: Budget) -> dict[Hand, int]:
    """Every hand from classes of these sizes, with the number of real hands that it stands for."""
    budget.spend(len(sizes) * hand_size // 2)
    budget.spend(kinds_of_hand(sizes, hand_size)[-1] * (6 + len(sizes) // 4 + hand_size // 4))
    hands: list[tuple[Hand, int]] = [((), 1)]
    to_come = sum(sizes)
    for card_class, copies in enumerate(sizes):
        to_come -= copies
        hands = [
            (hand + (card_class,) * count, ways * choose(copies, count))
            for hand, ways in hands
            for count in range(max(0, hand_size - len(hand) - to_come), min(copies, hand_size - len(hand)) + 1)
        ]
    return dict(hands)


def parts_of(hand: Hand, size: int, budget: Budget) -> Collection[Hand]:
    """The different ways to pick so many cards from a hand."""
    if size == len(hand):
        budget.spend(2)
        return (hand,)
    picks = choose(len(hand), size)
    if picks <= _FEW_COMBINATIONS:
        budget.spend(2 + picks * (10 + size) // 70)
        return dict.fromkeys(combinations(hand, size))
    copies = Counter(hand)
    classes = list(copies)
    return [tuple([classes[index] for index in part]) for part in all_hands(list(copies.values()), size, budget)]


def ladder(deal: Deal) -> list[Attempt]:
    """The attempts at a hand, in order. The last is always kept."""
    if isinstance(deal.start, London):
        return deal.start.attempts(deal.hand_size)
    last = Attempt(deal.hand_size)
    return [Attempt(deal.hand_size, free=True), last] if deal.mulligan else [last]


def most_set_aside(deal: Deal, deck_size: int) -> int:
    """The most cards of a hand that a redraw of single cards may replace."""
    by_rule = RedrawTwoCards.most if isinstance(deal.start, RedrawTwoCards) else deal.hand_size
    return min(by_rule, deal.hand_size, deck_size - deal.hand_size)


class HandJudge(ABC):
    """Its classes tell apart all that the question, the keep rule and the smoother do, lands included.

    An engine must give `worth` and `meets_keep_rule`. It may override the other methods to be faster.
    """

    classes: list[Rows]
    sizes: list[int]
    """The cards of each class in the deck."""
    asked: int
    """The classes that can matter to the question, as bits."""
    certain: int | float
    """The weight of a sure thing. Whole numbers give exact fractions."""

    @abstractmethod
    def worth(self, kept: Hand, bottom: Hand) -> Worth:
        """For a game that starts with these cards in hand and those under the library, the rest shuffled."""

    @abstractmethod
    def meets_keep_rule(self, hand: Hand) -> bool:
        """Whether the deal's `KeepWhen` condition holds for the cards seen."""

    def best_worth(self, hand: Hand, choices: Iterable[Hand]) -> Worth:
        """The most that any of these parts of the hand is worth, with the rest on the bottom."""
        best: Worth = (0, 0)
        for kept in choices:
            best = max(best, self.worth(kept, without(hand, kept)))
            if best[0] >= self.certain:
                break
        return best

    def worth_of_refills(self, kept: Hand, bottom: Hand, budget: Budget) -> Worth:
        """The worths added up over every set of cards that can be drawn in place of those on the bottom."""
        seen = kept + bottom
        library = [size - seen.count(card_class) for card_class, size in enumerate(self.sizes)]
        refills = all_hands(library, len(bottom), budget)
        worths = [(ways, self.worth(joined(kept, drawn), bottom)) for drawn, ways in refills.items()]
        return sum(ways * worth[0] for ways, worth in worths), sum(ways * worth[1] for ways, worth in worths)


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
    keeps: dict[Hand, WholeWorth]
    """The worth of each kept hand."""


class DealtOpening(NamedTuple):
    """One game's start. The rest of the deck is shuffled above `bottom`."""

    hand: list[int]
    """The row of each card."""
    bottom: list[int]
    events: list[Event]


class OpeningPlan(ABC):
    """How a player starts a game, for one question: which hands are kept, and what happens to the others."""

    def __init__(self, judge: HandJudge, deck: Deck, deal: Deal, budget: Budget) -> None:
        self.judge, self.deck, self.deal, self.budget = judge, deck, deal, budget
        self.is_exact = isinstance(judge.certain, int)
        self.certain = int(judge.certain) if self.is_exact else _FLOAT_UNITS
        self.noise = 0 if self.is_exact else _FLOAT_NOISE
        """Worths that differ by no more than this are tied."""
        self.is_land = self.flags_for(deck.of_type("Land"))
        self.rule = deal.mulligan.keep if deal.mulligan else KeepBest()

    @abstractmethod
    def _play(self) -> list[Stage]: ...

    @abstractmethod
    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict: ...

    @abstractmethod
    def deal_one(self, generator: random.Random) -> DealtOpening:
        """A random start, played by this plan."""

    def bottom_of(self, hand: Hand, attempt: Attempt) -> Hand:
        """The cards that go to the bottom if this hand is kept."""
        return ()

    @lazy
    def stages(self) -> list[Stage]:
        return self._play()

    @lazy
    def hands(self) -> dict[Hand, int]:
        """Every hand that may be offered, with a weight in proportion to its chance."""
        hands = all_hands(self.judge.sizes, self.deal.hand_size, self.budget)
        weights = offer_weights(self.deck, self.deal, self.budget)
        if weights == [1]:
            return hands
        is_weighed, most = self.flags_for(weighed_rows(self.deck, self.deal)), len(weights) - 1
        hands = {hand: ways * weights[min(sum(is_weighed[c] for c in hand), most)] for hand, ways in hands.items()}
        # A hand that is never offered may still come of a redraw.
        return hands if self.deal.mulligan else {hand: weight for hand, weight in hands.items() if weight}

    @property
    def tally(self) -> Tally:
        first = self.stages[0]
        return Tally(first.joint, first.given) if self.is_exact else Tally(float(first.joint), float(first.given))

    def attempts(self) -> list[AttemptOutcome]:
        return [
            AttemptOutcome(stage.attempt, self.figure(stage.kept), self.chance(stage.kept_joint, stage.kept_given))
            for stage in self.stages
        ]

    def figure(self, value: Fraction) -> Fraction:
        return value if self.is_exact and self.deal.smoother != "arena" else Inexact(value)

    def chance(self, joint: int | Fraction, given: int | Fraction) -> Fraction | None:
        return self.figure(Fraction(joint, given)) if given else None

    def whole(self, worth: Worth, hands: int = 1) -> WholeWorth:
        """A judge's worth, or its sum over some hands, in parts of this plan's `certain`."""
        if self.is_exact:
            return worth  # type: ignore[return-value]
        scale = _FLOAT_UNITS / self.judge.certain
        most = _FLOAT_UNITS * hands
        return min(most, round(worth[0] * scale)), min(most, round(worth[1] * scale))

    def stage_of(self, attempt: Attempt, keeps: dict[Hand, WholeWorth], onward: tuple[Fraction, Fraction]) -> Stage:
        """`onward` is the chance of goal and given, and of the given, for a player who does not keep."""
        total = sum(self.hands.values())
        kept = Fraction(sum(map(self.hands.__getitem__, keeps)), total)
        joint, given = (Fraction(weight, total * self.certain) for weight in self.total_worth(keeps))
        return Stage(attempt, kept, joint, given, joint + (1 - kept) * onward[0], given + (1 - kept) * onward[1], keeps)

    def total_worth(self, worths: Mapping[Hand, WholeWorth]) -> WholeWorth:
        """Adds up the worths of some hands, each by its weight."""
        hands, joint_total, given_total = self.hands, 0, 0
        for hand, (joint, given) in worths.items():
            joint_total += hands[hand] * joint
            given_total += hands[hand] * given
        return joint_total, given_total

    def flags_for(self, rows: Rows) -> list[bool]:
        return [bool(block & rows) for block in self.judge.classes]

    def lands_in(self, hand: Hand) -> int:
        return sum(map(self.is_land.__getitem__, hand))

    @lazy
    def _class_of(self) -> dict[int, int]:
        return {row: card_class for card_class, block in enumerate(self.judge.classes) for row in members(block)}

    def hand_of(self, rows: Sequence[int]) -> Hand:
        return tuple(sorted(self._class_of[row] for row in rows))

    def rows_for(self, part: Hand, rows: Sequence[int]) -> tuple[int, ...]:
        """Cards of these classes from among the rows, spare copies first."""
        left, picked = Counter(rows), []
        for card_class in part:
            row = max((row for row in left if self._class_of[row] == card_class), key=left.__getitem__)
            left[row] -= 1
            picked.append(row)
        return tuple(picked)

    def _library_without(self, rows: Sequence[int]) -> list[int]:
        taken = Counter(rows)
        return [row for row, card in enumerate(self.deck.cards) for _ in range(card.in_library - taken[row])]

    def _random_hand(self, generator: random.Random) -> list[int]:
        total = sum(self.hands.values())
        hand = generator.choices(list(self.hands), [weight / total for weight in self.hands.values()])[0]
        library, rows = self._library_without(()), []
        for card_class, count in Counter(hand).items():
            rows += generator.sample([row for row in library if self._class_of[row] == card_class], count)
        return rows

    def _event(self, what: Happening, rows: Sequence[int]) -> Event:
        return Event(what, tuple(self.deck.cards[row].name for row in rows))
