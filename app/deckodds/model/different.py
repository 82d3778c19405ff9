"""Counts of different names, spelt out as counts of copies, which are all that the engines know."""

from dataclasses import replace
from itertools import chain, combinations, product
from math import comb, prod

from deckodds.budget import Budget
from deckodds.model.card_set import CardSet, members
from deckodds.model.condition import Condition, Count, Distinct, Not, Some, all_of

_STEPS_A_PIECE = 25


def spelt_out(condition: Condition, budget: Budget) -> Condition:
    if isinstance(condition, Count) and condition.different:
        names = _each_name(condition)
        budget.spend(_STEPS_A_PIECE * len(names))
        enough = Some(condition.low, names)
        return enough if condition.high is None else all_of(enough, Not(Some(condition.high + 1, names)))
    if isinstance(condition, Distinct) and any(piece.different for piece in condition.pieces):
        return _each_choice_of_names(condition.pieces, budget)
    if isinstance(condition, Some):
        return replace(condition, parts=tuple(spelt_out(part, budget) for part in condition.parts))
    return Not(spelt_out(condition.part, budget)) if isinstance(condition, Not) else condition


def _each_name(count: Count) -> tuple[Count, ...]:
    """A row is one name."""
    one = replace(count, low=1, high=None, different=False)
    return tuple(replace(one, cards=CardSet(1 << row, count.cards.label)) for row in members(count.cards.rows))


def _each_choice_of_names(pieces: tuple[Count, ...], budget: Budget) -> Condition:
    copies = tuple(piece for piece in pieces if not piece.different)
    named = [piece for piece in pieces if piece.different]
    sets = [piece.cards.rows for piece in pieces]
    if sum(rows.bit_count() for rows in sets) == sum(sets).bit_count():
        # No card could serve two pieces, so each is judged alone.
        return all_of(*(spelt_out(piece, budget) for piece in pieces))
    ways = prod(comb(piece.cards.rows.bit_count(), piece.low) for piece in named)
    if not ways:
        return Some(1, ())
    names = sum(piece.cards.rows.bit_count() for piece in named)
    budget.spend(_STEPS_A_PIECE * (names + ways * (len(copies) + sum(piece.low for piece in named))))
    choices = product(*(combinations(_each_name(piece), piece.low) for piece in named))
    return Some(1, tuple(Distinct(copies + tuple(chain(*choice))) for choice in choices))
