"""A plan's choices, boiled down to a few rules that a player can remember."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from deckodds.engine.opening.plan import Hand, OpeningPlan, Stage
from deckodds.engine.opening.redraws import CardRedraw
from deckodds.model.condition import Rows, members

_MOST_RULES = 8
_MOST_EXCEPTIONS = 4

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
        # The lowest bit stands for the likeliest hand.
        example = sets.listed[(uncovered & -uncovered).bit_length() - 1]
        box = sets.widest_box(example, avoiding=thrown_back)
        is_last = len(rules) == _MOST_RULES
        covered = uncovered if is_last else uncovered & sets.inside(box)
        uncovered ^= covered
        group = [sets.listed[index] for index in members(covered)]
        joint, given = plan.total_worth({hand: stage.keeps[hand] for hand in group})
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


class CostlyHand(NamedTuple):
    """A hand for which the best redraw beats the table's."""

    hand: Hand
    away: Hand
    chance: Fraction | None
    chance_by_table: Fraction | None


class RedrawTable(NamedTuple):
    holding: dict[int, int]
    """The most copies of each class to hold on to. Where not all the rest may go, earlier classes go first."""
    chance: Fraction | None
    """For a player who follows the table with every hand that does not stay whole."""
    departures: list[CostlyHand]
    """Those that matter most, first."""


def redraw_table(plan: CardRedraw, harmful: Rows = 0) -> RedrawTable:
    """Cards that are known to be `harmful` go back before any others."""
    plan.budget.spend(len(plan.redraws) * (8 + 2 * plan.deal.hand_size))
    is_harmful = plan.flags_for(harmful)
    holding = dict(sorted(_copies_to_hold(plan).items(), key=lambda entry: not is_harmful[entry[0]]))
    first = plan.stages[0]
    every_game = sum(plan.hands.values()) * plan.whole_redraw
    by_table = {hand: plan.worth_after(hand, _surplus(hand, holding)[: plan.most]) for hand in plan.redraws}
    joint, given = plan.total_worth(by_table)
    chance = plan.chance(first.kept_joint + Fraction(joint, every_game), first.kept_given + Fraction(given, every_game))

    noise = plan.noise * plan.whole_redraw // plan.certain
    losses = {hand: plan.redraws[hand][1][0] - worth[0] for hand, worth in by_table.items()}
    costly = sorted(
        (hand for hand in losses if losses[hand] > noise and plan.hands[hand]),
        key=lambda hand: -plan.hands[hand] * losses[hand],
    )
    departures = [
        CostlyHand(hand, plan.redraws[hand][0], plan.chance(*plan.redraws[hand][1]), plan.chance(*by_table[hand]))
        for hand in costly[:_MOST_EXCEPTIONS]
    ]
    return RedrawTable(holding, chance, departures)


def _copies_to_hold(plan: CardRedraw) -> dict[int, int]:
    """A copy is held if the best redraws mostly hold it, each hand counting by what its redraw gains."""
    held: Counter[tuple[int, int]] = Counter()
    thrown: Counter[tuple[int, int]] = Counter()
    for hand, (away, worth) in plan.redraws.items():
        stake = plan.hands[hand] * (worth[0] - plan.worth_after(hand, ())[0])
        # A card that stays only because no more may go is no evidence that it is wanted.
        has_room = len(away) < plan.most or len(away) == len(hand)
        for card_class, copies in Counter(hand).items():
            staying = copies - away.count(card_class)
            if staying < copies:
                thrown[card_class, staying] += stake
            if has_room or (staying == copies and plan.judge.asked >> card_class & 1):
                for copy in range(staying if has_room else 1):
                    held[card_class, copy] += stake

    def copies_to_hold(card_class: int) -> int:
        """With no evidence either way, a card is held if the question names it."""
        for copy in range(plan.deal.hand_size):
            balance = held[card_class, copy] - thrown[card_class, copy]
            if balance < 0 or (balance == 0 and not plan.judge.asked >> card_class & 1):
                return copy
        return plan.deal.hand_size

    classes = [card_class for card_class, size in enumerate(plan.judge.sizes) if size]
    holding = {card_class: copies_to_hold(card_class) for card_class in classes}
    return dict(sorted(holding.items(), key=lambda entry: (plan.judge.asked >> entry[0] & 1, entry[1])))


def _surplus(hand: Hand, holding: dict[int, int]) -> Hand:
    return tuple([card_class for card_class, most in holding.items() for _ in range(hand.count(card_class) - most)])
