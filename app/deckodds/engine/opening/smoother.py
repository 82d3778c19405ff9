"""Models of Arena's hand smoother, which deals several hands and offers one."""

import math
from fractions import Fraction
from itertools import product

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, hands_by_count
from deckodds.model.game import Smoother


def first_is_offered(smoother: Smoother, first: int, second: int, mean: Fraction) -> Fraction:
    """The chance that a two-hand model offers the first of two hands with these land counts."""
    first_off, second_off = abs(first - mean), abs(second - mean)
    if first_off == second_off:
        return Fraction(1, 2)
    if smoother == "weighted":
        first_weight, second_weight = mean - first_off, mean - second_off
        if first_weight > 0 and second_weight > 0:
            return first_weight / (first_weight + second_weight)
        if first_weight < 0 and second_weight < 0:
            return second_weight / (first_weight + second_weight)
    return Fraction(first_off < second_off)


def arena_log_weight(lands: int, mean: Fraction) -> float:
    return -math.log(4) * math.pow(abs(lands - mean), 2.5)


def land_spread(
    smoother: Smoother | None, deck_size: int, lands: int, hand_size: int, budget: Budget
) -> list[Fraction]:
    """The chance that the hand on offer has 0, 1, 2, ... lands.

    The arena model's weights are irrational, so its fractions are only as good as floating point.
    """
    hands, total = hands_by_count(deck_size, lands, hand_size), choose(deck_size, hand_size)
    if smoother is None:
        return [Fraction(count, total) for count in hands]
    mean = Fraction(hand_size * lands, deck_size)
    possible = [count for count, ways in enumerate(hands) if ways]
    spread = [Fraction(0)] * len(hands)
    if smoother != "arena":
        budget.spend(20 * len(possible) ** 2)
        for first, second in product(possible, repeat=2):
            spread[first] += 2 * hands[first] * hands[second] * first_is_offered(smoother, first, second, mean)
        return [share / total**2 for share in spread]
    budget.spend(len(possible) ** 3 // 3 + 10 * len(possible))
    logs = {count: arena_log_weight(count, mean) for count in possible}
    for first in possible:
        rivals = [(hands[count] / total, math.exp(min(logs[count] - logs[first], 700))) for count in possible]
        wins = math.fsum(p * q / (1 + u + v) for (p, u), (q, v) in product(rivals, repeat=2))
        spread[first] = Fraction(3 * hands[first] / total * wins)
    whole = sum(spread)
    return [share / whole for share in spread]


def hand_weights(smoother: Smoother, deck_size: int, lands: int, hand_size: int, budget: Budget) -> list[int]:
    """Whole numbers in proportion to the chance that one particular hand is offered, by its land count."""
    spread = land_spread(smoother, deck_size, lands, hand_size, budget)
    hands = hands_by_count(deck_size, lands, hand_size)
    each = [share / count if count else share for share, count in zip(spread, hands, strict=True)]
    scale = math.lcm(*(share.denominator for share in each))
    return [int(share * scale) for share in each]
