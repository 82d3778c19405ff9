"""The engine against SciPy, and against games that are really shuffled and played."""

import random
from itertools import combinations, product

import pytest
from scipy.stats import hypergeom, multivariate_hypergeom

import deckodds
from deckodds.engine.opening.strategy import keep_rules
from deckodds.model.start import KARSTEN
from tests import generated

COMBO = [{"have": 8, "card": "Enabler"}, {"have": 8, "card": "Payoff"}, {"have": 22, "card": "Land"}]


@pytest.mark.parametrize("seed", range(8))
def test_one_card_against_scipy(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 1000)
    hits, draw = rng.randint(0, size), rng.randint(0, size)
    need = hits * draw // size
    got = deckodds.odds(deck=[{"have": hits, "card": "Ax"}], deck_size=size, draw=draw, question=f"{need} Ax")
    assert got.probability == pytest.approx(hypergeom.sf(need - 1, size, hits, draw), abs=1e-11)


def test_several_cards_against_scipy():
    hands = [(*hand, 10 - sum(hand)) for hand in product(range(11), repeat=3) if sum(hand) <= 10]
    working = [hand for hand in hands if (hand[0] and hand[1] and hand[2] >= 2) or hand[2] == 5]
    got = deckodds.odds(deck=COMBO, deck_size=60, draw=10, question="Enabler + Payoff + 2 Land or exactly 5 Land")
    assert got.probability == pytest.approx(multivariate_hypergeom.pmf(working, [8, 8, 22, 22], 10).sum(), abs=1e-12)


@pytest.mark.parametrize("keep", ["karsten", "2 to 5 Land"])
def test_mulligans_against_shuffled_games(keep):
    rng, games, wins = random.Random(7), 5_000, 0
    deck = ["E"] * 8 + ["P"] * 8 + ["L"] * 22 + ["o"] * 22
    stays = {attempt.size: lands for attempt, lands in KARSTEN.lands_staying.items() if not attempt.free}
    for _ in range(games):
        for size in (7, 6, 5, 4):
            top = rng.sample(deck, 9)
            hand, lands = top[:7], top[:7].count("L")
            if lands in stays[size] if keep == "karsten" else 2 <= lands <= 5 or size == 4:
                break
        choices = [
            kept for kept in combinations(hand, size) if keep != "karsten" or kept.count("L") == stays[size][lands]
        ]
        # The scarcer pieces are worth more than a land.
        kept = max(choices, key=lambda kept: 2 * ("E" in kept) + 2 * ("P" in kept) + min(2, kept.count("L")))
        seen = [*kept, *top[7:]]
        wins += "E" in seen and "P" in seen and seen.count("L") >= 2
    exact = deckodds.odds(
        deck=COMBO, deck_size=60, turn=3, question="Enabler + Payoff + 2 Land", mulligan={"keep": keep, "down_to": 4}
    )
    assert exact.probability == pytest.approx(wins / games, abs=0.02)


@pytest.mark.parametrize("seed", range(12))
def test_the_simulation_is_within_its_margin(seed):
    rng = random.Random(seed)
    options = [{}, {"smoother": "arena"}, {"game": "pokemon"}, {"mulligan": {"keep": "best"}}][seed % 4]
    pokemon = "game" in options
    kind = "Basic" if pokemon else "Land"
    suffixes = [" by turn 1", " by turn 3", " in library", *[" in prizes"] * pokemon]
    question = generated.question(rng, suffixes, kind, cast=seed % 8 < 2, depth=1).split(" given ")[0]
    request = {
        "deck": generated.rows(rng, 24, kind),
        "deck_size": 40,
        "question": question,
        "effects": False,
        **options,
    }
    simulated = deckodds.odds(**request, method="simulate", trials=3000, seed=seed)
    assert simulated.fraction is None
    assert abs(simulated.probability - deckodds.odds(**request).probability) <= 2 * simulated.margin


def test_many_pieces_that_share_a_tutor():
    pieces = [f"Piece{n}x" for n in range(20)]
    deck = [{"have": 1, "card": name} for name in pieces] + [{"have": 6, "card": "Tutor"}]
    got = deckodds.odds(deck=deck, deck_size=99, draw=70, question=" + ".join(f"[{name} or Tutor]" for name in pieces))
    assert got.probability == pytest.approx(hypergeom.sf(19, 99, 26, 70), abs=1e-12)


@pytest.mark.parametrize("keep", ["best", "karsten", "2 to 5 Land and Enabler"])
def test_keep_rules_cover_the_kept_hands_and_no_other(keep):
    prepared = generated.prepared(deck=COMBO, deck_size=60, turn=3, mulligan={"keep": keep})
    calculation = prepared.calculate(prepared.read("Enabler + Payoff + 2 Land"))
    for stage in calculation.opening.stages:
        rules = keep_rules(calculation.opening, stage)
        assert sum(rule.share for rule in rules) == stage.kept
        for hand in calculation.opening.hands:
            covered = any(
                all(low <= hand.count(c) <= (7 if high is None else high) for c, (low, high) in rule.ranges.items())
                for rule in rules
            )
            assert covered == (hand in stage.keeps)
