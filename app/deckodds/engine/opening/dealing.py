"""Which hand is offered, by Arena's smoother or a game's own rules: as exact weights, and as hands really dealt."""

import math
import random
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, hands_by_count
from deckodds.model.condition import Rows
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Deal, Smoother

if TYPE_CHECKING:
    from numpy.typing import NDArray

_TRIALS_AT_ONCE = 100_000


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


def hand_weights(smoother: Smoother | None, deck_size: int, lands: int, hand_size: int, budget: Budget) -> list[int]:
    """Whole numbers in proportion to the chance that one particular hand is offered, by its land count."""
    if smoother is None:
        return [1] * (hand_size + 1)
    spread = land_spread(smoother, deck_size, lands, hand_size, budget)
    hands = hands_by_count(deck_size, lands, hand_size)
    each = [share / count if count else share for share, count in zip(spread, hands, strict=True)]
    scale = math.lcm(*(share.denominator for share in each))
    return [int(share * scale) for share in each]


def weighed_rows(deck: Deck, deal: Deal) -> Rows:
    """A smoother's lands, the type that a hand must hold, or the cards that start in it. No game has two of these."""
    if card_type := "Land" if deal.smoother else deal.start.hand_must_hold:
        return deck.of_type(card_type)
    return deal.starting_in_hand(deck)


def offer_weights(deck: Deck, deal: Deal, budget: Budget) -> list[int]:
    """In proportion to the chance of one hand with 0, 1, 2, ... of those cards. The last is for that many or more."""
    cards = deck.count(weighed_rows(deck, deal))
    if deal.smoother:
        return hand_weights(deal.smoother, deck.size, cards, deal.hand_size, budget)
    if deal.start.swaps_a_card:
        # A hand with none becomes a hand with one, and any of those is as likely as another.
        none, one, *_ = hands_by_count(deck.size, cards, deal.hand_size)
        return [0, none + one, one or 1]
    return [0] * (1 if deal.start.hand_must_hold else min(cards, deal.hand_size)) + [1]


class Fit(NamedTuple):
    statistic: float
    degrees_of_freedom: int
    p_value: float


def simulate_lands(
    deck_size: int, lands: int, hand_size: int, trials: int, seed: int, budget: Budget
) -> dict[Smoother | None, list[int]]:
    """For each model, the trials that ended with 0, 1, 2, ... lands. Every model chooses from the same three hands."""
    counts, mean = range(hand_size + 1), Fraction(hand_size * lands, deck_size)
    budget.spend(trials * (2 * hand_size + 4) // 100 + 30 * len(counts) ** 2)
    import numpy as np

    generator = np.random.default_rng(seed)
    two_hand_models: tuple[Smoother, ...] = ("closest", "weighted")
    offers = {
        model: np.array([float(first_is_offered(model, a, b, mean)) for a, b in product(counts, counts)])
        for model in two_hand_models
    }
    logs = np.array([arena_log_weight(count, mean) for count in counts])
    rival = np.exp(np.minimum(logs[None, :] - logs[:, None], 700)).ravel()
    totals: dict[Smoother | None, NDArray[np.int64]] = {}
    for start in range(0, trials, _TRIALS_AT_ONCE):
        games = min(_TRIALS_AT_ONCE, trials - start)
        left = np.full((3, games), lands, dtype=np.int16)
        for dealt in range(hand_size):
            left -= generator.integers(0, deck_size - dealt, size=left.shape, dtype=np.int16) < left
        first, second, third = lands - left
        row = first.astype(np.intp) * len(counts)
        pair, luck = row + second, generator.random(games)
        # Weights relative to the first hand's, so that none underflows.
        second_weight = rival[pair]
        point = luck * (1 + second_weight + rival[row + third])
        offered: dict[Smoother | None, NDArray[np.int16]] = {None: first}
        offered |= {model: second + (first - second) * (luck < offers[model][pair]) for model in two_hand_models}
        offered["arena"] = np.where(point < 1, first, np.where(point < 1 + second_weight, second, third))
        for model, hands in offered.items():
            totals[model] = totals.get(model, 0) + np.bincount(hands, minlength=len(counts))
    return {model: total.tolist() for model, total in totals.items()}


def goodness_of_fit(observed: Sequence[int], chances: Sequence[Fraction]) -> Fit | None:
    """Pearson's test, with neighbours pooled until each expects five trials. None if one pool takes them all."""
    from scipy.special import chdtrc

    trials = sum(observed)
    pools = [[0.0, 0.0]]
    for seen, chance in zip(observed, chances, strict=True):
        if pools[-1][1] >= 5:
            pools.append([0.0, 0.0])
        pools[-1][0] += seen
        pools[-1][1] += float(chance) * trials
    if len(pools) > 1 and pools[-1][1] < 5:
        last = pools.pop()
        pools[-1] = [pools[-1][0] + last[0], pools[-1][1] + last[1]]
    if len(pools) == 1:
        return None
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in pools)
    return Fit(statistic, len(pools) - 1, float(chdtrc(len(pools) - 1, statistic)))


def deal_hand(deck: Deck, hand_size: int, smoother: Smoother | None, generator: random.Random) -> list[Card]:
    """One hand as a smoother would offer it, lands first."""
    library = [card for card in deck.cards for _ in range(card.have)]
    hands = [generator.sample(library, hand_size) for _ in range(3)]
    lands = [sum(card.is_land for card in hand) for hand in hands]
    mean = Fraction(hand_size * deck.count(deck.of_type("Land")), len(library))
    if smoother is None:
        chosen = 0
    elif smoother == "arena":
        logs = [arena_log_weight(count, mean) for count in lands]
        chosen = generator.choices(range(3), [math.exp(log - max(logs)) for log in logs])[0]
    else:
        chosen = int(generator.random() >= first_is_offered(smoother, lands[0], lands[1], mean))
    return sorted(hands[chosen], key=_order_in_hand)


def first_hand(deck: Deck, deal: Deal, generator: random.Random) -> list[Card]:
    """One hand by all the rules of the deal, before any mulligan. Empty if the deck cannot make one."""
    rows, needed = weighed_rows(deck, deal), deal.start.hand_must_hold
    late = sum(rows for rows, _ in deal.fixed_draws(deck))
    if deck.size - deck.count(late) < deal.hand_size or (needed and not deck.count(rows)):
        return []
    if deal.smoother or not deal.hand_is_chosen:
        return deal_hand(deck, deal.hand_size, deal.smoother, generator)
    wanted, others = (
        [card for card in deck.cards_in(part) for _ in range(card.have)]
        for part in (rows, (1 << len(deck.cards)) - 1 & ~rows & ~late)
    )
    others += deck.cards[-1:] * deal.shuffled_in(deck)
    weights = offer_weights(deck, deal, Budget())
    hands = hands_by_count(len(wanted) + len(others), len(wanted), deal.hand_size)
    shares = [ways * weights[min(count, len(weights) - 1)] for count, ways in enumerate(hands)]
    count = generator.choices(range(len(hands)), [share / max(shares) for share in shares])[0]
    hand = generator.sample(wanted, count) + generator.sample(others, deal.hand_size - count)
    return sorted(hand, key=_order_in_hand)


def _order_in_hand(card: Card) -> tuple[bool, int, str]:
    return not card.is_land, card.mana_value or 0, card.name
