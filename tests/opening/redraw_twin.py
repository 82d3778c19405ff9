"""The brute-force twin of the one-time redraws: every hand, every choice of cards, every order of the library."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from deckodds.model.start import KeepBest, RedrawHand, RedrawTwoCards
from tests import twin


def mean(weighted):
    weighted = list(weighted)
    total = sum(weight for weight, _ in weighted)
    return tuple(sum(Fraction(weight) * worth[part] for weight, worth in weighted) / total for part in (0, 1))


class Redraws:
    """A worth is the chance of goal and given together, and that of the given."""

    def __init__(self, question, deck, deal):
        self.deck, self.deal, self.cards = deck, deal, twin.library_of(deck)
        self.hands = Counter(combinations(self.cards, deal.hand_size))
        self.start_from = cache(lambda hand, bottom: twin.outcome(question, deck, deal, hand, bottom))

    def after(self, hand, away):
        to_bottom = isinstance(self.deal.start, RedrawTwoCards)
        return mean(
            (ways, self.start_from(tuple(sorted((*twin.without(hand, away), *drawn))), bottom))
            for drawn, ways in twin.orders(twin.without(self.cards, hand), len(away))
            for bottom in (permutations(away) if to_bottom else [()])
        )

    def choices(self, hand):
        most = min(2 if isinstance(self.deal.start, RedrawTwoCards) else len(hand), len(self.cards) - len(hand))
        return {away: self.after(hand, away) for count in range(1, most + 1) for away in set(combinations(hand, count))}

    def played(self, hand):
        kept, rule = self.start_from(hand, ()), self.deal.mulligan.keep
        game = twin.Game(self.deck, self.deal, hand, twin.without(self.cards, hand))
        if rule != KeepBest() and game.holds(twin.at_once(rule.condition)):
            return kept
        if isinstance(self.deal.start, RedrawHand):
            redrawn = mean((ways, self.start_from(other, ())) for other, ways in self.hands.items())
            if rule != KeepBest():
                return redrawn
        else:
            redrawn = max(self.choices(hand).values(), default=kept)
        return redrawn if redrawn[0] > kept[0] else kept

    def chance(self):
        joint, given = mean((ways, self.played(hand)) for hand, ways in self.hands.items())
        return joint / given if given else None
