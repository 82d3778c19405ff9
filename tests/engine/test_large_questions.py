"""Questions that are small to write and large to work out. Work is measured in steps and calls, never in time."""

import sys
from fractions import Fraction
from math import comb

import pytest

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.schema.prepared import DealtDeckRequest, prepare

_CALLS_A_STEP = 10

PAIR = {"deck": [{"card": "A", "have": 4}, {"card": "B", "have": 4}], "deck_size": 60}
HALF = {"deck": [{"card": "A", "have": 1000}], "deck_size": 2000}
MANY_ROWS = {"deck": [{"card": f"C{row}x", "have": 1, "cost": f"{row % 4}", "types": ["T"]} for row in range(1000)]}


def ask(question, **request):
    """The chance, or None if refused, and the steps. The calls that it takes must be in proportion to those."""
    budget, calls = Budget(), 0

    def count_call(*_):
        nonlocal calls
        calls += 1

    prepared = prepare(DealtDeckRequest(**request), budget)
    prepared.read("other")
    tracer = sys.gettrace()
    sys.settrace(count_call)
    try:
        chance = prepared.calculate(prepared.read(question)).tally.chance
    except DeckoddsError as error:
        assert error.code == "too_complex"
        chance = None
    finally:
        sys.settrace(tracer)
    assert calls < _CALLS_A_STEP * budget.spent
    return chance, budget.spent


def test_the_example_in_the_docs():
    deck = [{"card": "Swamp", "have": 3}, {"card": "Forest", "have": 2}]
    assert ask("2 Swamp + Land", deck=deck, deck_size=10, draw=4)[0] == Fraction(40, 210)


@pytest.mark.parametrize(("opening", "depth"), [("no of (", 18), ("no of (", 40), ("exactly 1 of (", 40)])
def test_nesting_that_changes_nothing_is_cheap(opening, depth):
    chance, steps = ask(opening * depth + "A" + ")" * depth, **PAIR)
    assert chance == 1 - Fraction(comb(56, 7), comb(60, 7))
    assert steps < 5_000


@pytest.mark.parametrize("closing", [")", ") by turn 1"])
def test_nesting_that_doubles_is_refused_as_it_is_read(closing):
    assert ask("exactly 1 of (B, " * 6 + "A" + closing * 6, **PAIR)[0] == ask("A", **PAIR)[0]
    chance, steps = ask("exactly 1 of (B, " * 30 + "A" + closing * 30, **PAIR)
    assert chance is None
    assert steps < 20_000


def test_doubled_parts_count_together():
    doubled = "exactly 1 of (B, " * 9 + "A" + ")" * 9
    assert ask(doubled, **PAIR)[0] is not None
    assert ask(" or ".join([doubled] * 30), **PAIR)[0] is None


@pytest.mark.parametrize(("member", "cards"), [("mv=1", 250), ("produces:W", 0)])
def test_a_long_set_reads_the_rows_once(member, cards):
    chance, steps = ask(f"[{' or '.join([member] * (7_990 // (len(member) + 4)))}]", **MANY_ROWS, draw=1)
    assert chance == Fraction(cards, 1000)
    assert steps < 50_000


def test_one_deadline_in_the_largest_deck_is_counted():
    chance, steps = ask("500 A in 1000 cards", **HALF)
    assert chance == (1 + Fraction(comb(1000, 500) ** 2, comb(2000, 1000))) / 2
    assert 10_000 < steps < 500_000


def test_arithmetic_on_long_numbers_is_charged():
    assert ask("250 A in 500 cards and 500 A in 1000 cards", **HALF)[0] is None


def test_a_rare_card_in_a_large_deck_is_cheap():
    chance, steps = ask("exactly 1 A", deck=[{"card": "A", "have": 4}], deck_size=1000, draw=500)
    assert chance == Fraction(4 * comb(996, 499), comb(1000, 500))
    assert steps < 1_000
