"""A mulligan stage boiled down to a few rules that a player can remember."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from deckodds.engine.opening.hands import Hand
from deckodds.engine.opening.plan import OpeningPlan, Stage
from deckodds.model.condition import members

_MOST_RULES = 8

_Box = list[tuple[int, int]]
"""The fewest and most cards of each class."""


class Rule(NamedTuple):
    """Every hand within `ranges` is kept. The figures are for the hands that no earlier rule covers."""

    ranges: dict[int, tuple[int, int | None]] | None
    """The fewest and most cards of each class that matters. None: the kept hands left over after the other rules."""
    share: Fraction
    chance: Fraction | None
    example: Hand
    bottom: Hand


def keep_rules(plan: OpeningPlan, stage: Stage) -> list[Rule]:
    """Grow a box around the likeliest kept hand until it would take in a mulligan; repeat for those left outside."""
    if not stage.keeps:
        return []
    hands, size, total = plan.hands, plan.deal.hand_size, sum(plan.hands.values())
    sets = _HandSets(plan)
    uncovered = sets.where(hand in stage.keeps for hand in sets.listed)
    thrown_back = sets.everything ^ uncovered
    rules: list[Rule] = []
    while uncovered:
        example = sets.likeliest(uncovered)
        box = sets.widest_box(example, avoiding=thrown_back)
        is_last = len(rules) == _MOST_RULES
        covered = uncovered if is_last else uncovered & sets.inside(box)
        uncovered ^= covered
        group = [sets.listed[index] for index in members(covered)]
        joint, given = (sum(hands[hand] * stage.keeps[hand][part] for hand in group) for part in (0, 1))
        ranges = {c: (low, high if high < size else None) for c, (low, high) in enumerate(box) if low or high < size}
        share = plan.figure(Fraction(sum(hands[hand] for hand in group), total))
        bottom = plan.bottom_of(example, stage.attempt)
        rules.append(Rule(None if is_last else ranges, share, plan.chance(joint, given), example, bottom))
    return rules


class _HandSets:
    """Sets of hands, as bit masks over the hands listed from the likeliest down."""

    def __init__(self, plan: OpeningPlan) -> None:
        hands, judge = plan.hands, plan.judge
        self._budget, self._size = plan.budget, plan.deal.hand_size
        self._budget.spend(len(hands) * (3 + len(judge.classes) * (1 + self._size // 8) // 2))
        self.listed = sorted((hand for hand in hands if hands[hand]), key=hands.__getitem__, reverse=True)
        self.everything = (1 << len(self.listed)) - 1
        self._at_least = [self._by_copies(card_class) for card_class in range(len(judge.classes))]
        unlisted = len(plan.deck.cards) - 1
        # A rule reads best if it says nothing of the cards that nobody named, so their range widens first.
        self._order = sorted(
            range(len(judge.classes)), key=lambda c: judge.asked >> c & 1 or not judge.classes[c] >> unlisted
        )

    def _by_copies(self, card_class: int) -> list[int]:
        """The hands that hold at least 0, 1, 2, ... cards of a class."""
        counts = [hand.count(card_class) for hand in self.listed]
        held = [self.where([count >= least for count in counts]) for least in range(max(counts) + 1)]
        return held + [0] * (self._size + 2 - len(held))

    @staticmethod
    def where(flags: Iterable[bool]) -> int:
        return int("".join(["1" if flag else "0" for flag in flags])[::-1], 2)

    def likeliest(self, hands: int) -> Hand:
        lowest_bit = hands & -hands
        return self.listed[lowest_bit.bit_length() - 1]

    def inside(self, box: _Box) -> int:
        self._budget.spend(len(box) * (1 + len(self.listed) // 4_000))
        found = self.everything
        for at_least, (low, high) in zip(self._at_least, box, strict=True):
            found &= at_least[low] & ~at_least[high + 1]
        return found

    def widest_box(self, hand: Hand, avoiding: int) -> _Box:
        box = [(hand.count(card_class),) * 2 for card_class in range(len(self._at_least))]

        def widen(card_class: int, ranges: _Box) -> None:
            for wider in ranges:
                if not self.inside([*box[:card_class], wider, *box[card_class + 1 :]]) & avoiding:
                    box[card_class] = wider
                    return

        for card_class in self._order:
            widen(card_class, [(0, self._size)])
        for card_class in self._order:
            low, high = box[card_class]
            widen(card_class, [(low, higher) for higher in range(self._size, high, -1)])
        for card_class in self._order:
            low, high = box[card_class]
            widen(card_class, [(lower, high) for lower in range(low)])
        return box
