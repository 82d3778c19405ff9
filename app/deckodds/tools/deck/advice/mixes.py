"""Decks with more or fewer of some cards, in which everything else keeps its mix."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from math import floor

from deckodds.language.steps.roles import develops
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck

_MOST_MIXES = 24
_SMALL_MISFIT = 0.015
_WEIGHT_OF_A_LAND = 0.05
"""Which land is added matters far less than which spell is cut."""


def evenly(deck: Deck, totals: Mapping[Rows, int], offset: Fraction) -> Deck:
    """Each set of rows gets its total, shared in proportion to the copies that it has.

    A singleton deck cannot lose a sixtieth of each spell. So `offset`, between 0 and 1, says how shares are rounded,
    and the decks of evenly spaced offsets together lose each kind of spell in its true proportion.
    """
    copies: dict[int, int] = {}
    for rows, total in totals.items():
        ordered = sorted(members(rows), key=lambda row: (develops(deck.cards[row]), deck.cards[row].mana_value or 0))
        weights = [deck.cards[row].have for row in ordered] if deck.count(rows) else [1] * len(ordered)
        ends = [floor(Fraction(so_far * total, sum(weights)) + offset) for so_far in accumulate(weights, initial=0)]
        copies |= {row: end - start for row, (start, end) in zip(ordered, pairwise(ends), strict=True)}
    copies.pop(len(deck.cards) - 1, None)
    changed = deck.with_counts(copies)
    assert changed is not None
    return changed


def mixes(deck: Deck, totals: Mapping[Rows, int]) -> list[Deck]:
    """A few decks whose mean has the totals, with every card very near its share. The fewer the better."""
    lands = deck.of_type("Land")
    shares = [
        (deck.cards[row].have * total / deck.count(rows), _WEIGHT_OF_A_LAND if lands >> row & 1 else 1)
        for rows, total in totals.items()
        for row in members(rows)
        if deck.count(rows)
    ]

    def misfit(decks: int) -> float:
        """The variance, in cards, that rounding leaves in the mean of so many decks."""
        return sum(weight * (part := share * decks % 1) * (1 - part) for share, weight in shares) / decks**2

    count = min(range(1, _MOST_MIXES + 1), key=lambda decks: max(misfit(decks), _SMALL_MISFIT))
    return [evenly(deck, totals, Fraction(2 * mix + 1, 2 * count)) for mix in range(count)]
