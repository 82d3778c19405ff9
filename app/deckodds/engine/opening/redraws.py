"""Starts in which a player picks cards of the first hand to draw again."""

import math
import random
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from operator import sub

from deckodds.budget import Budget
from deckodds.engine.calculation import HandChoice, HandVerdict
from deckodds.engine.combinatorics import choose
from deckodds.engine.opening.plan import (
    DealtOpening,
    Hand,
    OpeningPlan,
    Stage,
    WholeWorth,
    kinds_of_hand,
    ladder,
    most_set_aside,
    parts_of,
    without,
)
from deckodds.lazy import lazy
from deckodds.model.results import Happening
from deckodds.model.start import KeepWhen

_NO_HAND = -1
"""Stands for more copies than the deck has. Every list that it indexes ends with a spare entry."""
_CHOICES_A_STEP = 2


class _Refills:
    """The worth of every way to redraw any cards of every hand, from the worths of whole hands alone.

    Let S(kept, away) add up the worth of the hand over all the sets of cards that can fill it when `away` cannot be
    drawn. The sets without one card are all the sets, less those that hold it:

        S(kept, away + card) = S(kept, away) - S(kept + card, away)

    So each choice costs one subtraction, however many sets of replacements it has.

    Hands of every size are numbered, smallest first, so that S for one `away` is a list by the cards kept.
    A worth's two parts are the two digits of one number, which then adds and compares as the pair does.
    """

    def __init__(self, worths: dict[Hand, WholeWorth], sizes: Sequence[int], largest_part: int, budget: Budget) -> None:
        self._sizes, self._budget, self._base = sizes, budget, largest_part + 1
        self._hand_size = len(next(iter(worths)))
        self._kinds = kinds_of_hand(sizes, self._hand_size)
        self._starts = [0, *accumulate(self._kinds)]
        """The number of the first hand of each size."""
        budget.spend(self._starts[-1] * 2 + self._starts[-2] * len(sizes) * (1 + self._hand_size // 12))
        self._hands = self._hands_of_every_size()
        self._number = {hand: number for number, hand in enumerate(self._hands)}
        short_hands = self._hands[: self._starts[-2]]
        self._with_card = [
            [*(self._number.get(tuple(sorted((*hand, card))), _NO_HAND) for hand in short_hands), _NO_HAND]
            for card in range(len(sizes))
        ]
        self._sums = self._sums_with_none_away(worths)

    def _hands_of_every_size(self) -> list[Hand]:
        hands: list[Hand] = [()]
        for hand in hands:
            if len(hand) < self._hand_size:
                hands += [(*hand, card) for card in self._next_cards(hand)]
        return hands

    def _next_cards(self, hand: Hand) -> list[int]:
        """The classes that can be added to the end of a hand, which keeps it in order."""
        first = hand[-1] if hand else 0
        return [card for card in range(first, len(self._sizes)) if hand.count(card) < self._sizes[card]]

    def _sums_with_none_away(self, worths: dict[Hand, WholeWorth]) -> list[int]:
        sums = [0] * (len(self._hands) + 1)
        for hand, (joint, given) in worths.items():
            sums[self._number[hand]] = joint * self._base + given
        for number in reversed(range(self._starts[-2])):
            hand = self._hands[number]
            by_next_card = [
                (size - hand.count(card)) * sums[self._with_card[card][number]] for card, size in enumerate(self._sizes)
            ]
            # Each set of replacements was counted once for every card in it.
            sums[number] = sum(by_next_card) // (self._hand_size - len(hand))
        return sums

    def total(self, kept: Hand, away: Hand) -> WholeWorth:
        """S for one choice, by inclusion and exclusion over the cards set aside."""
        copies_away = Counter(away)
        self._budget.spend(3 + math.prod(copies + 1 for copies in copies_away.values()))
        terms = [(self._number[kept], 1)]
        for card, copies in copies_away.items():
            with_card, level = self._with_card[card], terms
            terms = list(level)
            for count in range(1, copies + 1):
                level = [(with_card[number], -sign) for number, sign in level]
                terms += [(number, sign * choose(copies, count)) for number, sign in level]
        return divmod(sum([ways * self._sums[number] for number, ways in terms]), self._base)

    def best(self, hands: list[Hand], scales: Sequence[int]) -> dict[Hand, tuple[Hand, WholeWorth]]:
        """The best cards to set aside from each hand. `scales` makes sums for 0, 1, 2, ... cards comparable."""
        size, starts = self._hand_size, self._starts
        self._budget.spend(
            sum(
                self._kinds[count] * (4 + starts[size - count + 1] // _CHOICES_A_STEP)
                for count in range(1, len(scales))
            )
        )
        best_worths = [-1] * (len(self._hands) + 1)
        best_aways: list[Hand] = [()] * len(best_worths)

        def set_aside_more(away: Hand, sums: list[int], together: Sequence[int]) -> None:
            """`sums` is S for `away`, and `together` the number of kept + away, both by the cards kept."""
            kept_cards, scale = size - len(away) - 1, scales[len(away) + 1]
            first, end = starts[kept_cards], starts[kept_cards + 1]
            for card in self._next_cards(away):
                more, with_card = (*away, card), self._with_card[card]
                next_sums = [*map(sub, sums, map(sums.__getitem__, with_card[:end])), 0]
                next_together = list(map(with_card.__getitem__, together[:end]))
                for hand, total in zip(next_together[first:], next_sums[first:end], strict=True):
                    if total * scale > best_worths[hand]:
                        best_worths[hand], best_aways[hand] = total * scale, more
                if len(more) + 1 < len(scales):
                    set_aside_more(more, next_sums, next_together)

        set_aside_more((), self._sums, range(starts[size]))
        numbers = {hand: self._number[hand] for hand in hands}
        return {hand: (best_aways[at], divmod(best_worths[at], self._base)) for hand, at in numbers.items()}


class CardRedraw(OpeningPlan):
    """The first stage is the hands that stay whole, and the second all the others, after their redraw."""

    cards_go: Happening
    """What happens to the cards set aside, once their replacements are drawn."""

    @lazy
    def most(self) -> int:
        return most_set_aside(self.deal, sum(self.judge.sizes))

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
        by_rule = isinstance(self.rule, KeepWhen)
        doubtful = [
            hand
            for hand, (joint, _) in self.worths_whole.items()
            if joint < self.certain and not (by_rule and self.judge.meets_keep_rule(hand))
        ]
        best = self._best_redraws(doubtful) if self.most and doubtful else {}
        bars = {hand: (self.worths_whole[hand][0] + self.noise) * self._scales[0] for hand in best}
        return {hand: (away, worth) for hand, (away, worth) in best.items() if worth[0] > bars[hand]}

    def _play(self) -> list[Stage]:
        redrawn = {hand: worth for hand, (_, worth) in self.redraws.items()}
        self.budget.spend(60 + 3 * len(self.hands))
        all_redrawn = sum(self.hands[hand] for hand in redrawn) * self.whole_redraw or 1
        joint, given = (Fraction(weight, all_redrawn) for weight in self.total_worth(redrawn))
        keeps = {hand: worth for hand, worth in self.worths_whole.items() if hand not in redrawn}
        first, last = ladder(self.deal)
        return [self.stage_of(first, keeps, (joint, given)), Stage(last, Fraction(1), joint, given, joint, given, {})]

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
    def _refills(self) -> _Refills:
        return _Refills(self.worths_whole, self.judge.sizes, self.whole_redraw, self.budget)

    def _sum_over_refills(self, kept: Hand, away: Hand) -> WholeWorth:
        return self._refills.total(kept, away)

    def _best_redraws(self, hands: list[Hand]) -> dict[Hand, tuple[Hand, WholeWorth]]:
        return self._refills.best(hands, self._scales)


class TwoCardRedraw(CardRedraw):
    """Set up to two cards aside, draw as many, then put them on the bottom."""

    cards_go = "to bottom"

    def _sum_over_refills(self, kept: Hand, away: Hand) -> WholeWorth:
        return self.whole(self.judge.worth_of_refills(kept, away, self.budget), choose(self._library, len(away)))
