"""The chance to have a cost's coloured sources on curve, given enough lands, under Karsten's mulligan rule."""

from collections import Counter
from fractions import Fraction

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, falling
from deckodds.engine.mana.kept_hands import kept_hands
from deckodds.model.game import Deal
from deckodds.model.results import share_of
from deckodds.model.start import KARSTEN, London


class SourceCurve:
    """The rule looks only at lands, and sources are bottomed last.

    So what a run of lands is worth does not depend on how many sources the deck has: it is totalled once.
    """

    def __init__(self, deck_size: int, lands: int, deal: Deal, pips: int, mana_value: int, budget: Budget) -> None:
        self._lands, self._budget = lands, budget
        draws = deal.seen_by(mana_value) - deal.hand_size
        attempts = London(KARSTEN, KARSTEN.down_to, deal.game.free_mulligan).attempts(deal.hand_size)
        staying_by_attempt = [KARSTEN.lands_staying[attempt] for attempt in attempts]
        kept = kept_hands(staying_by_attempt, deck_size, lands, offered=[1] * (deal.hand_size + 1))
        budget.spend(40 + len(kept) * (draws + 1) * (3 + pips))
        # Runs that miss a pip are the fewer, so those are counted: by lands seen, then by sources among them.
        self._misses: Counter[tuple[int, int]] = Counter()
        self._enough_lands = 0
        for (seen, staying), reached in kept.items():
            for drawn in range(max(0, mana_value - staying), draws + 1):
                spells = falling(deck_size - lands, deal.hand_size + draws - seen - drawn)
                weight = reached * choose(deal.hand_size, seen) * choose(draws, drawn) * spells
                self._enough_lands += weight * falling(lands, seen + drawn)
                for in_hand in range(seen + 1):
                    for later in range(min(drawn + 1, pips - min(in_hand, staying))):
                        self._misses[seen + drawn, in_hand + later] += (
                            weight * choose(seen, in_hand) * choose(drawn, later)
                        )

    def chance(self, sources: int) -> Fraction | None:
        """None if the deck never has enough lands."""
        if not self._enough_lands:
            return None
        self._budget.spend(4 + len(self._misses) // 2)
        missed = sum(
            weight * falling(sources, found) * falling(self._lands - sources, lands - found)
            for (lands, found), weight in self._misses.items()
        )
        return Fraction(self._enough_lands - missed, self._enough_lands)

    def fewest(self, bar: Fraction) -> int | None:
        if not self._enough_lands:
            return None
        low, high = 0, self._lands
        while low < high:
            middle = (low + high) // 2
            if (self.chance(middle) or 0) >= bar:
                high = middle
            else:
                low = middle + 1
        return low


def bar_for(mana_value: int, bar: float = 90, rise: float = 1) -> Fraction:
    return min(Fraction(1), share_of(bar) + (mana_value - 1) * share_of(rise))
