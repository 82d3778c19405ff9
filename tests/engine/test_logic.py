"""Parts of the counter whose faults a small deck seldom shows."""

import random
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import comb
from operator import or_

import pytest

from deckodds.budget import Budget
from deckodds.engine.draws.counting.logic import Logic
from deckodds.engine.draws.counting.polynomials import Polynomials
from tests import generated


def is_connected(sets):
    reached = sets[0]
    for _ in sets:
        reached = reduce(or_, [cells for cells in sets if cells & reached])
    return reached == reduce(or_, sets)


def test_halls_tests_are_each_connected_union_once():
    rng = random.Random(0)
    for _ in range(50):
        pieces = {cells: rng.randint(1, 3) for cells in rng.sample(range(1, 64), 5)}
        choices = [some for size in range(1, 6) for some in combinations(pieces, size)]
        unions = {reduce(or_, some) for some in choices if is_connected(some)}
        expected = [(union, sum(need for cells, need in pieces.items() if not cells & ~union)) for union in unions]
        assert sorted(Logic(Budget()).hall_tests(pieces.items())) == sorted(expected)


@pytest.mark.parametrize(("cards", "degree"), [(10, 4), (60, 7), (60, 30), (100, 17), (400, 150)])
def test_packed_polynomials_against_binomials(cards, degree):
    polynomials = Polynomials(degree, comb(cards, degree), Budget())
    some, rest = cards // 3, cards - cards // 3 - 4
    drawn = polynomials.draw_at_least(polynomials.draw_exactly(1, 4, 1), some, 2)
    expected = [4 * comb(some, power - 1) if power >= 3 else 0 for power in range(degree + 1)]
    assert polynomials.coefficients(drawn) == expected
    filled = sum(ways * comb(rest, degree - power) for power, ways in enumerate(expected))
    assert polynomials.ways_to_fill(drawn, rest) == filled


@pytest.mark.parametrize(("deck_size", "copies"), [(60, 4), (60, 24), (250, 100)])
def test_the_count_of_every_length_at_once(deck_size, copies):
    prepared = generated.prepared(deck=[{"card": "Ax", "have": copies}], deck_size=deck_size)
    lengths = [2, 7, deck_size // 2, deck_size - 1]
    chances = [tally.chance for tally in prepared.calculate(prepared.read("exactly 2 Ax")).by_cards_seen(lengths)]
    others = deck_size - copies
    assert chances == [Fraction(comb(copies, 2) * comb(others, seen - 2), comb(deck_size, seen)) for seen in lengths]


@pytest.mark.parametrize("options", [{}, {"smoother": "closest"}, {"mulligan": {"keep": "karsten"}}])
def test_other_counts_of_the_same_rows_give_what_a_fresh_count_does(options):
    def calculation(copies):
        deck = [{"card": "Ax", "have": copies}, {"card": "Land", "have": 30 - copies}]
        prepared = generated.prepared(deck=deck, deck_size=60, turn=3, **options)
        return prepared.calculate(prepared.read("Ax + 2 Land"))

    first, other = calculation(4), calculation(9)
    assert first.with_counts(other.deck).chance == other.tally.chance != first.tally.chance
