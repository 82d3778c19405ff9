"""The kinds of card in a curve, and what a hand of them does with a turn's mana."""

from itertools import product
from operator import mul

LAND, X_SPELL, OTHER = 0, -1, -2
"""Any other kind is a spell of that cost."""

_LEAST_FOR_X = 2
"""One mana for the coloured pip, and one for X."""


def most_cast(kind: int, mana: int) -> int:
    """The copies of a kind that one turn could cast."""
    if kind in (LAND, OTHER):
        return 0
    return 1 if kind == X_SPELL else mana // kind


def best_play(costs: tuple[int, ...], hand: tuple[int, ...], mana: int) -> tuple[tuple[int, ...], int]:
    """The copies of each cost to cast and the mana spent: the most mana, the dearest spells on a tie.

    Then one X spell takes what is left, if that is enough. `costs` rise, but for X_SPELL.
    """

    def mana_for(cast: tuple[int, ...]) -> int:
        return sum(map(mul, costs, cast))

    most = [0 if cost == X_SPELL else min(held, most_cast(cost, mana)) for cost, held in zip(costs, hand, strict=True)]
    affordable = [cast for cast in product(*(range(copies + 1) for copies in most)) if mana_for(cast) <= mana]
    cast = max(affordable, key=lambda cast: (mana_for(cast), cast[::-1]))
    holds_x = X_SPELL in costs and hand[costs.index(X_SPELL)] > 0
    if holds_x and mana - mana_for(cast) >= _LEAST_FOR_X:
        return tuple(1 if cost == X_SPELL else copies for cost, copies in zip(costs, cast, strict=True)), mana
    return cast, mana_for(cast)
