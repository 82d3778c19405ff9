"""Starts in which a player picks cards of the first hand to draw again."""

import math
import random
from abc import abstractmethod
from fractions import Fraction

from deckodds.engine.calculation import HandChoice, HandVerdict
from deckodds.engine.combinatorics import choose
from deckodds.engine.opening.hands import Hand, parts_of, without
from deckodds.engine.opening.plan import DealtOpening, OpeningPlan, Stage, WholeWorth
from deckodds.engine.opening.refills import Refills
from deckodds.lazy import lazy
from deckodds.model.results import Happening
from deckodds.model.start import Attempt, KeepWhen, RedrawTwoCards


class CardRedraw(OpeningPlan):
    """The first stage is the hands that stay whole, and the second all the others, after their redraw."""

    cards_go: Happening
    """What happens to the cards set aside, once their replacements are drawn."""

    @property
    def most(self) -> int:
        """The most cards that may be set aside."""
        return min(self.deal.hand_size, self._library)

    @abstractmethod
    def _sum_over_refills(self, kept: Hand, away: Hand) -> WholeWorth:
        """The worths of the hands after each set of replacements, added up."""

    @property
    def _library(self) -> int:
        return sum(self.judge.sizes) - self.deal.hand_size

    @lazy
    def _scales(self) -> list[int]:
        """By the number of cards set aside: what makes a sum over their refills a worth out of `whole_redraw`."""
        refills = [choose(self._library, count) for count in range(self.most + 1)]
        common = math.lcm(*refills)
        return [common // ways for ways in refills]

    @property
    def whole_redraw(self) -> int:
        """The weight of a sure thing after a redraw."""
        return self.certain * self._scales[0]

    @lazy
    def worths_whole(self) -> dict[Hand, WholeWorth]:
        self.budget.spend(3 * len(self.hands))
        return {hand: self.whole(self.judge.worth(hand, ())) for hand in self.hands}

    def worth_after(self, hand: Hand, away: Hand) -> WholeWorth:
        """Out of `whole_redraw`."""
        joint, given = self._sum_over_refills(without(hand, away), away) if away else self.worths_whole[hand]
        return joint * self._scales[len(away)], given * self._scales[len(away)]

    def ways_to_redraw(self, hand: Hand) -> list[tuple[Hand, WholeWorth]]:
        """Best first. Among equals, fewer cards go back."""
        choices = [away for count in range(1, self.most + 1) for away in parts_of(hand, count, self.budget)]
        self.budget.spend(len(choices) * (4 + len(hand) // 4))
        return sorted(((away, self.worth_after(hand, away)) for away in choices), key=lambda way: way[1], reverse=True)

    def _best_redraws(self, hands: list[Hand]) -> dict[Hand, tuple[Hand, WholeWorth]]:
        """For each hand, the best cards to set aside, if some must be."""
        return {hand: self.ways_to_redraw(hand)[0] for hand in hands}

    @lazy
    def redraws(self) -> dict[Hand, tuple[Hand, WholeWorth]]:
        """For each hand that does not stay whole, the cards set aside and its worth then. A tie keeps the hand."""
        by_rule = self.deal.mulligan is not None and isinstance(self.deal.mulligan.keep, KeepWhen)
        doubtful = [
            hand
            for hand, (joint, _) in self.worths_whole.items()
            if joint < self.certain and not (by_rule and self.judge.meets_keep_rule(hand))
        ]
        best = self._best_redraws(doubtful) if self.most and doubtful else {}
        bars = {hand: (self.worths_whole[hand][0] + self.noise) * self._scales[0] for hand in best}
        return {hand: (away, worth) for hand, (away, worth) in best.items() if worth[0] > bars[hand]}

    def _play(self) -> list[Stage]:
        redraws, size = self.redraws, self.deal.hand_size
        self.budget.spend(60 + 3 * len(self.hands))
        all_redrawn = sum(self.hands[hand] for hand in redraws) * self.whole_redraw or 1
        joint, given = (
            Fraction(sum(self.hands[hand] * worth[part] for hand, (_, worth) in redraws.items()), all_redrawn)
            for part in (0, 1)
        )
        keeps = {hand: worth for hand, worth in self.worths_whole.items() if hand not in redraws}
        return [
            self.stage_of(Attempt(size, free=True), keeps, (joint, given)),
            Stage(Attempt(size), Fraction(1), joint, given, joint, given, {}),
        ]

    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict:
        hand = self.hand_of(rows)
        keeping = HandChoice((), self.chance(*self.worths_whole[hand]))
        ways = [] if mulligans_taken else self.ways_to_redraw(hand)
        self.budget.spend(len(ways) * (5 + 2 * len(rows)))
        redraws = [HandChoice(self.rows_for(away, rows), self.chance(*worth)) for away, worth in ways]
        return HandVerdict(keeping, redraws, rule_keeps=not redraws or hand not in self.redraws)

    def deal_one(self, generator: random.Random) -> DealtOpening:
        rows = self._random_hand(generator)
        if self.hand_of(rows) not in self.redraws:
            return DealtOpening(rows, [], [self._event("keep", rows)])
        away = self.rows_for(self.redraws[self.hand_of(rows)][0], rows)
        drawn = generator.sample(self._library_without(rows), len(away))
        hand = [*without(tuple(rows), away), *drawn]
        events = [self._event("mulligan", rows), self._event("draw", drawn), self._event(self.cards_go, away)]
        bottom = list(away) if self.cards_go == "to bottom" else []
        return DealtOpening(hand, bottom, [*events, self._event("keep", hand)])


class AnyCardsRedraw(CardRedraw):
    """Set any cards aside, draw as many, then shuffle them back."""

    cards_go = "shuffle"

    @lazy
    def _refills(self) -> Refills:
        return Refills(self.worths_whole, self.judge.sizes, self.whole_redraw, self.budget)

    def _sum_over_refills(self, kept: Hand, away: Hand) -> WholeWorth:
        return self._refills.total(kept, away)

    def _best_redraws(self, hands: list[Hand]) -> dict[Hand, tuple[Hand, WholeWorth]]:
        return self._refills.best(hands, self._scales)


class TwoCardRedraw(CardRedraw):
    """Set up to two cards aside, draw as many, then put them on the bottom."""

    cards_go = "to bottom"

    @property
    def most(self) -> int:
        return min(super().most, RedrawTwoCards.most)

    def _sum_over_refills(self, kept: Hand, away: Hand) -> WholeWorth:
        return self.whole(self.judge.worth_of_refills(kept, away, self.budget), choose(self._library, len(away)))
