"""What every way of starting a game works out, given a judge of hands."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.calculation import AttemptOutcome, HandVerdict, Tally
from deckodds.engine.opening.hands import Hand, all_hands
from deckodds.engine.opening.judge import HandJudge, Worth
from deckodds.engine.opening.offers import offer_weights, weighed_rows
from deckodds.lazy import lazy
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.results import Event, Happening, Inexact
from deckodds.model.start import Attempt

WholeWorth = tuple[int, int]

_FLOAT_UNITS = 2**48
"""Floating-point worths are rounded to so many parts of a sure thing, so that sums of them are exact."""
_FLOAT_NOISE = 64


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
        hands = self.hands
        kept_weight = joint_weight = given_weight = 0
        for hand, (joint_worth, given_worth) in keeps.items():
            weight = hands[hand]
            kept_weight += weight
            joint_weight += weight * joint_worth
            given_weight += weight * given_worth
        total = sum(hands.values())
        kept = Fraction(kept_weight, total)
        joint, given = Fraction(joint_weight, total * self.certain), Fraction(given_weight, total * self.certain)
        return Stage(attempt, kept, joint, given, joint + (1 - kept) * onward[0], given + (1 - kept) * onward[1], keeps)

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
