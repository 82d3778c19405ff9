"""The best redraws of single cards, boiled down to how many copies of each card to hold on to."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from deckodds.engine.opening.hands import Hand
from deckodds.engine.opening.some_cards import CardRedraw
from deckodds.model.condition import Rows

_MOST_EXCEPTIONS = 4


class Departure(NamedTuple):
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
    departures: list[Departure]
    """Those that matter most, first."""


def redraw_table(plan: CardRedraw, harmful: Rows = 0) -> RedrawTable:
    """Cards that are known to be `harmful` go back before any others."""
    plan.budget.spend(len(plan.redraws) * (8 + 2 * plan.deal.hand_size))
    is_harmful = plan.flags_for(harmful)
    holding = dict(sorted(_copies_to_hold(plan).items(), key=lambda entry: not is_harmful[entry[0]]))
    first = plan.stages[0]
    every_game = sum(plan.hands.values()) * plan.whole_redraw
    by_table = {hand: plan.worth_after(hand, _surplus(hand, holding)[: plan.most]) for hand in plan.redraws}
    joint, given = (sum(plan.hands[hand] * worth[part] for hand, worth in by_table.items()) for part in (0, 1))
    chance = plan.chance(first.kept_joint + Fraction(joint, every_game), first.kept_given + Fraction(given, every_game))

    noise = plan.noise * plan.whole_redraw // plan.certain
    losses = {hand: plan.redraws[hand][1][0] - worth[0] for hand, worth in by_table.items()}
    costly = sorted(
        (hand for hand in losses if losses[hand] > noise and plan.hands[hand]),
        key=lambda hand: -plan.hands[hand] * losses[hand],
    )
    departures = [
        Departure(hand, plan.redraws[hand][0], plan.chance(*plan.redraws[hand][1]), plan.chance(*by_table[hand]))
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
