"""Every varied figure must be what the calculator gives for that deck when asked afresh."""

from fractions import Fraction
from itertools import product

import pytest

import deckodds

WILDS = "{} Mountain\n4 Evolving Wilds\n12 Forest\n{} Grizzly Bears"


def rows(**copies):
    return [{"card": card, "have": have} for card, have in copies.items()]


@pytest.mark.parametrize("question", ["cast {1}{R} by turn 5", "2 [produces:R] by turn 5"])
@pytest.mark.parametrize("start", [0, 1])
def test_a_sweep_changes_what_fetch_lands_reach(question, start):
    deck = rows(Mountain=start, Forest=12) + rows(**{"Evolving Wilds": 4, "Grizzly Bears": 24 - start})
    asked = {"question": question, "effects": False}
    swept = deckodds.sweep(deck=deck, vary="card:Mountain", vary_range="0-2", **asked).chances[0]
    afresh = [deckodds.odds(decklist=WILDS.format(n, 24 - n), **asked).fraction for n in (1, 2)]
    assert swept == [0, *afresh]


def test_a_swap_changes_what_fetch_lands_reach():
    spells = "20 Lightning Bolt\n12 Goblin Guide\n4 Negate\n4 Evolving Wilds\n4 Terramorphic Expanse\n16 Mountain"
    swap = deckodds.deck_report(decklist=spells, effects=False, mulligan=None).mana.swap
    assert (swap.put_in, float(swap.mean_after)) == ("Island", pytest.approx(0.8564079683152724, abs=1e-12))


def test_a_sweep_of_a_type_keeps_its_mix():
    asked = {"deck_size": 60, "question": "Swamp + 2 Land", "turn": 3}
    swept = deckodds.sweep(deck=rows(Swamp=16, Forest=8), vary="type:Land", vary_range="21-27", **asked)
    assert swept.axes[0].now == 24
    assert swept.chances[0][0] == deckodds.odds(deck=rows(Swamp=14, Forest=7), **asked).fraction
    assert swept.chances[0][-1] == deckodds.odds(deck=rows(Swamp=18, Forest=9), **asked).fraction


@pytest.mark.parametrize("question", ["Ace", "Ace by turn 2", "(Ace by turn 1) + (Ace by turn 2)"])
def test_a_sweep_of_turns_with_two_draws_a_turn(question):
    asked = {"deck": rows(Ace=3), "deck_size": 50, "game": "star-wars-unlimited"}
    swept = deckodds.sweep(question=question, turn=2, vary="turn", vary_range="3-3", **asked).chances[0]
    later = question.replace("turn 2", "turn 3").replace("turn 1", "turn 2")
    assert swept == [deckodds.odds(question=later, turn=3, **asked).fraction]


def test_a_solution_that_does_not_fit_leaves_those_that_do():
    swept = deckodds.sweep(deck=rows(A=4), deck_size=2000, question="exactly 1 A", target=90)
    assert swept.too_costly or {solution.kind for solution in swept.solutions} == {"copies", "turn"}
    assert swept.solutions


def test_a_simulated_sweep_is_labelled_and_near_the_count():
    asked = {"deck": rows(Ace=8), "deck_size": 60, "question": "2 Ace", "vary": "card:Ace", "vary_range": "6-9"}
    exact, simulated = deckodds.sweep(**asked), deckodds.sweep(**asked, method="simulate")
    assert exact.margin is None
    assert list(map(float, simulated.chances[0])) == pytest.approx(exact.chances[0], abs=2 * simulated.margin)


BEST = {"deck_size": 40, "game": "yugioh", "question": "Starter + [Starter or Extender] + Trap and at most 2 Trap"}


@pytest.mark.parametrize("options", [{}, {"game": "lorcana", "hand_size": 4, "mulligan": {"keep": "best"}}])
def test_the_best_counts_are_the_best_of_every_deck(options):
    asked, ranges = BEST | options, dict.fromkeys(["Starter", "Extender", "Trap"], (2, 7))
    found = deckodds.odds_best(deck=rows(Starter=4, Extender=4, Trap=4), ranges=ranges, **asked)
    every = [
        deckodds.odds(deck=rows(Starter=a, Extender=b, Trap=12 - a - b), **asked).fraction
        for a, b in product(range(2, 8), repeat=2)
        if 2 <= 12 - a - b <= 7
    ]
    assert (found.exhaustive, found.decks) == (True, len(every))
    assert [Fraction(found.fraction), *(ratio.chance for ratio in found.runners_up)] == sorted(every)[::-1][:6]
    assert deckodds.odds(deck=found.to_dict()["deck"], **asked).fraction == max(every)


def test_too_many_counts_are_searched_and_that_is_said():
    deck = rows(**{f"Piece {letter}": 2 + 2 * (place % 3) for place, letter in enumerate("abcdefghi")})
    names = [row["card"] for row in deck]
    found = deckodds.odds_best(deck=deck, question=" + ".join(names), draw=20, ranges=dict.fromkeys(names, (0, 20)))
    assert not found.exhaustive
    assert [row.have for row in found.deck] == [4] * 9


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ({"Starter": (9, 12), "Trap": (9, 12)}, "add up"),
        ({"Trap": (5, 2)}, "above its end"),
        ({"Trip": (1, 2)}, "Trip"),
    ],
)
def test_ranges_that_cannot_work(ranges, message):
    with pytest.raises(deckodds.DeckoddsError, match=message):
        deckodds.odds_best(deck=rows(Starter=8, Extender=8, Trap=8), ranges=ranges, **BEST)
