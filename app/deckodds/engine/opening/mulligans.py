"""Starts in which a hand is kept or shuffled back whole, and the choice of a plan for each start."""

import math
import random
from abc import abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from deckodds.engine.calculation import AttemptOutcome, Calculation, HandChoice, HandVerdict, Tally
from deckodds.engine.opening.plan import (
    DealtOpening,
    Hand,
    HandJudge,
    OpeningPlan,
    Stage,
    WholeWorth,
    joined,
    ladder,
    parts_of,
    without,
)
from deckodds.engine.opening.redraws import AnyCardsRedraw, TwoCardRedraw
from deckodds.lazy import lazy
from deckodds.model.condition import Rows
from deckodds.model.start import Attempt, KeepByLands, KeepWhen, London, RedrawCards, RedrawTwoCards, Start


class AsDealt(OpeningPlan):
    """A hand is kept as it was dealt, or else shuffled back for a fresh one, while the start has attempts left."""

    def _play(self) -> list[Stage]:
        return self._work_back(ladder(self.deal))

    def _work_back(self, attempts: list[Attempt]) -> list[Stage]:
        """Backward induction: what an attempt is worth sets the bar for the one before it."""
        stages: list[Stage] = []
        for attempt in reversed(attempts):
            self.budget.spend(60 + len(self.hands))
            if stages:
                onward = stages[0].joint, stages[0].given
                keeps = self._keeps(attempt, onward[0])
            else:
                onward = Fraction(0), Fraction(0)
                keeps = {hand: self.worth(hand, attempt) for hand in self.hands}
            stages.insert(0, self.stage_of(attempt, keeps, onward))
        return stages

    def _keeps(self, attempt: Attempt, chance_onward: Fraction) -> dict[Hand, WholeWorth]:
        if isinstance(self.rule, KeepWhen):
            return {hand: self.worth(hand, attempt) for hand in self.hands if self.judge.meets_keep_rule(hand)}
        if isinstance(self.rule, KeepByLands):
            kept_counts = self.rule.lands_staying[attempt]
            return {hand: self.worth(hand, attempt) for hand in self.hands if self.lands_in(hand) in kept_counts}
        bar = math.ceil(chance_onward * self.certain) - self.noise
        return {hand: worth for hand in self.hands if (worth := self.worth(hand, attempt))[0] >= bar}

    @lazy
    def _worths(self) -> list[dict[Hand, WholeWorth]]:
        return [{} for _ in range(self.deal.hand_size + 1)]

    def worth(self, hand: Hand, attempt: Attempt) -> WholeWorth:
        """If it is kept, and the best cards stay."""
        known = self._worths[attempt.size]
        if hand not in known:
            known[hand] = self.whole(self.judge.best_worth(hand, self._choices(hand, attempt)))
        return known[hand]

    def _choices(self, hand: Hand, attempt: Attempt) -> Collection[Hand]:
        """The sets of cards that may stay."""
        self.budget.spend(2)
        return (hand,)

    def starts(self) -> Iterator[tuple[Hand, Hand, Fraction]]:
        """Each way in which a game starts: the cards kept, those on the bottom, and its chance."""
        each_deal = Fraction(1, sum(self.hands.values()))
        for stage in self.stages:
            self.budget.spend(5 * len(stage.keeps))
            for hand in stage.keeps:
                bottom = self.bottom_of(hand, stage.attempt)
                yield without(hand, bottom), bottom, each_deal * self.hands[hand]
            each_deal *= 1 - stage.kept

    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict:
        hand, (stage, *later) = self.hand_of(rows), self.stages[mulligans_taken:]
        bottom = self.rows_for(self.bottom_of(hand, stage.attempt), rows)
        keeping = HandChoice(bottom, self.chance(*self.worth(hand, stage.attempt)))
        redraws = [HandChoice(tuple(rows), self.chance(later[0].joint, later[0].given))] if later else []
        return HandVerdict(keeping, redraws, rule_keeps=hand in stage.keeps)

    def deal_one(self, generator: random.Random) -> DealtOpening:
        events = []
        for stage in self.stages:
            rows = self._random_hand(generator)
            if self.hand_of(rows) in stage.keeps:
                break
            events.append(self._event("mulligan", rows))
        bottom = self.rows_for(self.bottom_of(self.hand_of(rows), stage.attempt), rows)
        events.append(self._event("keep", rows))
        if bottom:
            events.append(self._event("to bottom", bottom))
        return DealtOpening(list(without(tuple(rows), bottom)), list(bottom), events)


class LondonMulligan(AsDealt):
    """Each further attempt puts one more card on the bottom."""

    def chance_down_to(self, size: int) -> Fraction | None:
        """If the same rule stopped at another size of hand."""
        assert isinstance(self.deal.start, London)
        first = self._work_back(replace(self.deal.start, down_to=size).attempts(self.deal.hand_size))[0]
        return self.chance(first.joint, first.given)

    def _choices(self, hand: Hand, attempt: Attempt) -> Collection[Hand]:
        if isinstance(self.rule, KeepByLands):
            lands = tuple([card for card in hand if self.is_land[card]])
            if (staying := self.rule.lands_staying[attempt].get(len(lands))) is not None:
                spells = parts_of(without(hand, lands), attempt.size - staying, self.budget)
                return [joined(kept, rest) for kept in parts_of(lands, staying, self.budget) for rest in spells]
        return parts_of(hand, attempt.size, self.budget)

    def bottom_of(self, hand: Hand, attempt: Attempt) -> Hand:
        """Among equally good choices, cards that the question ignores go first, and then spare copies."""

        def merit(kept: Hand) -> tuple[int, ...]:
            asked = [card_class for card_class in kept if self.judge.asked >> card_class & 1]
            return *self.whole(self.judge.worth(kept, without(hand, kept))), len(asked), len(set(asked))

        choices = self._choices(hand, attempt)
        self.budget.spend(len(choices) * (4 + len(hand) // 2))
        return without(hand, max(choices, key=merit))


_PLANS: dict[type[Start], type[OpeningPlan]] = {
    London: LondonMulligan,
    RedrawCards: AnyCardsRedraw,
    RedrawTwoCards: TwoCardRedraw,
}
"""Any other start keeps its hands as they were dealt."""


class JudgedCalculation(Calculation):
    """The mulligans of any exact engine: it gives a judge of hands, and gets the rest."""

    @abstractmethod
    def make_judge(self) -> HandJudge:
        """Called once, when a figure first needs it."""

    @lazy
    def opening(self) -> OpeningPlan:
        return _PLANS.get(type(self.deal.start), AsDealt)(self.make_judge(), self.deck, self.deal, self.budget)

    @property
    def tally(self) -> Tally:
        return self.opening.tally

    @property
    def classes(self) -> list[Rows]:
        return self.opening.judge.classes

    def attempts(self) -> list[AttemptOutcome]:
        return self.opening.attempts() if self.deal.mulligan else []

    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict | None:
        return self.opening.judge_hand(rows, mulligans_taken) if self.deal.mulligan else None
