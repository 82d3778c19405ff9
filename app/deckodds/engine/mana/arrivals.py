"""How much a set of lands weighs: the deals in which just those lands can be in play, untapped, on a turn.

At most one card arrives a turn, so the only source that comes too late is a tapped one that is the very last card.
"""

from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

from deckodds.engine.combinatorics import choose, factorial, falling
from deckodds.engine.mana.land_sets import LandSets


class Stock(NamedTuple):
    """The cards that a deal comes from."""

    spells: int
    manaless: int
    """Lands that make no mana."""
    sources: int
    tapped: int
    """Of the sources."""


class SetWeights(NamedTuple):
    """By the size of a set: its own weight, and what each untapped land in it adds."""

    per_set: list[int]
    per_untapped: list[int]

    def of(self, found: LandSets, fewest: int) -> int:
        """The weight of all these sets that hold at least so many lands."""
        fewest = max(0, fewest)
        sets = sum(map(mul, self.per_set[fewest:], found.sets[fewest:]))
        return sets + sum(map(mul, self.per_untapped[fewest:], found.untapped[fewest:]))


def whole_hand_weights(stock: Stock, hands: Mapping[int, int], hand_size: int, draws: int) -> SetWeights:
    """In ordered deals of a hand and its draws. `hands` weighs one hand by its lands, none of which is bottomed."""
    seen = hand_size + draws
    weights = SetWeights([0] * (seen + 1), [0] * (seen + 1))
    last_is_spell, last_is_land = _places_for_lands(hands, hand_size, draws)
    for lands in range(seen + 1):
        spells = falling(stock.spells, seen - lands)
        spell_last = last_is_spell[lands] * spells * factorial(lands)
        land_last = last_is_land[lands] * spells * factorial(max(0, lands - 1))
        for size in range(max(0, lands - stock.manaless - 1), lands + 1):
            all_in_set = choose(stock.manaless, lands - size)
            all_but_last = choose(stock.manaless, lands - 1 - size)
            # The last land is an untapped one of the set, or a tapped or manaless one that has not come before.
            useless_left = stock.manaless + stock.tapped - (lands - 1)
            weights.per_set[size] += spell_last * all_in_set + land_last * all_but_last * useless_left
            weights.per_untapped[size] += land_last * (all_in_set + all_but_last)
    return weights


def _places_for_lands(hands: Mapping[int, int], hand_size: int, draws: int) -> tuple[list[int], list[int]]:
    """By lands seen, the weighted ways to pick their places: with a spell as the last card, and with a land."""
    last_is_spell, last_is_land = [0] * (hand_size + draws + 1), [0] * (hand_size + draws + 1)
    for in_hand, weight in hands.items():
        if not draws:
            last_is_spell[in_hand] += weight * choose(hand_size, in_hand)
        for earlier in range(draws):
            places = weight * choose(hand_size, in_hand) * choose(draws - 1, earlier)
            last_is_spell[in_hand + earlier] += places
            last_is_land[in_hand + earlier + 1] += places
    return last_is_spell, last_is_land


def draw_weights(blanks: int, tapped: int, draws: int) -> SetWeights:
    """In ordered draws alone, from a library with so many cards that make no mana and so many tapped sources."""
    if not draws:
        return SetWeights([1], [0])
    orders, useless_left = factorial(draws - 1), blanks + tapped - (draws - 1)
    all_in_set = [orders * choose(blanks, draws - size) for size in range(draws + 2)]
    all_but_last = all_in_set[1:]
    return SetWeights(
        [ways * useless_left for ways in all_but_last], [a + b for a, b in zip(all_in_set, all_but_last, strict=False)]
    )
