from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from deckodds.budget import Budget
from deckodds.engine.draws.curve import search as sligh_search
from deckodds.engine.draws.curve.kinds import LAND, OTHER, X_SPELL, best_play
from deckodds.engine.draws.curve.worth import mean_worth, worth_by_lands, worth_by_turn
from tests.twin import orders


def play(run, first_seen, turns):
    hand, lands, spent, on_curve = list(run[: first_seen - 1]), 0, 0, True
    for turn in range(1, turns + 1):
        hand.append(run[first_seen + turn - 2])
        seen = run[: first_seen + turn - 1]
        on_curve &= seen.count(LAND) >= turn and turn in seen
        if LAND in hand:
            hand.remove(LAND)
            lands += 1
        spells = sorted((cost for cost in hand if cost > 0), reverse=True)
        options = [cast for size in range(len(spells) + 1) for cast in combinations(spells, size) if sum(cast) <= lands]
        cast = max(options, key=lambda cast: (sum(cast), cast))
        for cost in cast:
            hand.remove(cost)
        soaks = X_SPELL in hand and lands - sum(cast) >= 2
        if soaks:
            hand.remove(X_SPELL)
        spent += lands if soaks else sum(cast)
    return spent, on_curve


@pytest.mark.parametrize(
    ("deck", "first_seen", "turns"),
    [
        ({LAND: 5, 1: 3, 2: 2, 3: 2, OTHER: 1}, 3, 3),
        ({LAND: 6, 1: 1, 2: 2, 3: 1, 4: 1, X_SPELL: 1}, 2, 4),
        ({LAND: 4, 2: 3, X_SPELL: 2}, 3, 5),
        ({LAND: 3}, 2, 2),
    ],
)
def test_worth_against_playing_every_order(deck, first_seen, turns):
    budget = Budget()
    for turn, worth in enumerate(worth_by_turn(tuple(deck), first_seen, turns, budget), 1):
        games = [
            (play(run, first_seen, turn), ways)
            for run, ways in orders(list(Counter(deck).elements()), first_seen + turn - 1)
        ]
        for index, goal in enumerate(("mana_spent", "curve_out")):
            mean = Fraction(sum(result[index] * ways for result, ways in games), sum(ways for _, ways in games))
            assert mean_worth(worth, goal, tuple(deck.values()), budget) == mean


@pytest.mark.parametrize("goal", ["mana_spent", "curve_out"])
@pytest.mark.parametrize("more_lands", [0, 1, 3])
def test_more_lands_against_every_choice_of_cards_to_cut(goal, more_lands):
    budget, kinds, spells = Budget(10**8), (1, 2, 3, X_SPELL), [1, 1, 1, 2, 2, 3, 3, X_SPELL]
    worth = worth_by_turn((LAND, *kinds), 5, 3, budget)[-1]
    decks = [(4 + more_lands, *map(kept.count, kinds)) for kept in combinations(spells, len(spells) - more_lands)]
    mean = sum(mean_worth(worth, goal, deck, budget) for deck in decks) / len(decks)
    assert mean > 0
    assert worth_by_lands(worth, goal, (4, 3, 2, 2, 1), budget)[4 + more_lands] == pytest.approx(mean, abs=1e-12)


def test_a_tie_goes_to_the_dearest_spell():
    assert best_play((1, 2, 3), (1, 2, 1), 4) == ((1, 0, 1), 4)
    assert best_play((2, 3), (3, 2), 6) == ((0, 2), 6)


@pytest.mark.parametrize("goal", ["mana_spent", "curve_out"])
def test_search_against_weighing_every_deck(goal, monkeypatch):
    budget, box = Budget(10**8), [(3, 9), (0, 14), (1, 14), (0, 3)]
    worth = worth_by_turn((LAND, 1, 2, 3), 4, 3, budget)[-1]
    decks = [deck for deck in product(*(range(low, high + 1) for low, high in box)) if sum(deck) == 14]
    values = sorted((mean_worth(worth, goal, deck, budget) for deck in decks), reverse=True)
    found = sligh_search.best_curves(worth, goal, box, 14, budget)
    assert (found.exhaustive, found.decks) == (True, len(decks))
    assert [value for _, value in found.leaders] == values[:6]

    monkeypatch.setattr(sligh_search._Weigher, "steps", lambda _, near: 10**9 if near is box else 1)
    climbed = sligh_search.best_curves(worth, goal, box, 14, budget)
    assert (climbed.exhaustive, climbed.leaders[0][1]) == (False, values[0])
