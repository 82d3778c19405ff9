"""Keep rules that look only at the number of lands, and the coloured sources that a cost wants under Karsten's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, falling, hands_by_count
from deckodds.model.condition import Condition, Count, Not, Rows, Some
from deckodds.model.game import Deal
from deckodds.model.results import share_of
from deckodds.model.start import AS_DEALT, KARSTEN, KeepByLands, KeepWhen, London


class Keep(NamedTuple):
    seen: int
    """The lands in the full hand."""
    staying: int
    """Those of them that do not go to the bottom."""


def lands_staying(deal: Deal, lands: Rows) -> list[Mapping[int, int]] | None:
    """For each attempt, the lands seen in a kept hand and how many of them stay for the sake of a cost.

    None if the way that the game starts looks at anything else.
    """
    start, counts = deal.start, range(deal.hand_size + 1)
    if start == AS_DEALT:
        return [{seen: seen for seen in counts}]
    if not isinstance(start, London):
        return None
    attempts = start.attempts(deal.hand_size)
    if isinstance(start.keep, KeepByLands):
        return [start.keep.lands_staying[attempt] for attempt in attempts]
    if not isinstance(start.keep, KeepWhen) or not _counts_only(lands, start.keep.condition):
        return None
    kept = [seen for seen in counts if _holds(start.keep.condition, seen)]
    # Spells pay for nothing, so they go to the bottom first.
    tables: list[Mapping[int, int]] = [{seen: min(seen, attempt.size) for seen in kept} for attempt in attempts[:-1]]
    return [*tables, {seen: min(seen, attempts[-1].size) for seen in counts}]


def _counts_only(lands: Rows, condition: Condition) -> bool:
    if isinstance(condition, Count):
        return condition.cards.rows == lands and condition.zone == "drawn" and not condition.different
    if isinstance(condition, Some):
        return all(_counts_only(lands, part) for part in condition.parts)
    return isinstance(condition, Not) and _counts_only(lands, condition.part)


def _holds(condition: Condition, lands: int) -> bool:
    if isinstance(condition, Some):
        return sum(_holds(part, lands) for part in condition.parts) >= condition.count
    if isinstance(condition, Not):
        return not _holds(condition.part, lands)
    assert isinstance(condition, Count)
    return condition.low <= lands and (condition.high is None or lands <= condition.high)


def kept_hands(
    attempts: Sequence[Mapping[int, int]], deck_size: int, lands: int, offered: Sequence[int]
) -> Counter[Keep]:
    """Weights in proportion to the chance that a game starts from one particular hand of each kind.

    `offered` weighs one hand for each count of lands from none to a full hand, as a smoother does.
    """
    hands = hands_by_count(deck_size, lands, len(offered) - 1)
    shares = [count * weight for count, weight in zip(hands, offered, strict=True)]
    total = sum(shares)
    reached = total ** (len(attempts) - 1)
    kept: Counter[Keep] = Counter()
    for attempt in attempts:
        for seen, staying in attempt.items():
            if hands[seen]:
                kept[Keep(seen, staying)] += reached * offered[seen]
        reached = reached // total * (total - sum(shares[seen] for seen in attempt))
    return kept


class SourceCurve:
    """The chance to have a cost's coloured sources on curve, given enough lands, under Karsten's mulligan rule.

    The rule looks only at lands, and sources are bottomed last. So what a run of lands is worth does not depend on
    how many sources the deck has, and it is totalled once.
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
        return bisect_left(range(self._lands), bar, key=lambda sources: self.chance(sources) or Fraction(0))


def bar_for(mana_value: int, bar: float = 90, rise: float = 1) -> Fraction:
    return min(Fraction(1), share_of(bar) + (mana_value - 1) * share_of(rise))
