"""The worth of every way to redraw any cards of every hand, from the worths of whole hands alone.

Let S(kept, away) add up the worth of the hand over all the sets of cards that can fill it when `away` cannot be drawn.
The sets without one card are all the sets, less those that hold it:

    S(kept, away + card) = S(kept, away) - S(kept + card, away)

So each choice costs one subtraction, however many sets of replacements it has.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from operator import sub

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose
from deckodds.engine.opening.hands import Hand, kinds_of_hand
from deckodds.engine.opening.plan import WholeWorth

_NO_HAND = -1
"""Stands for more copies than the deck has. Every list that it indexes ends with a spare entry."""
_CHOICES_A_STEP = 2


class Refills:
    """Hands of every size are numbered, smallest first, so that S for one `away` is a list by the cards kept.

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
        self._budget.spend(3 + prod(copies + 1 for copies in copies_away.values()))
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
