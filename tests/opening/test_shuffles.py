"""The simulation of games in which cards do nothing, against the exact count."""

import random
from statistics import mean

import numpy as np
import pytest
from scipy.stats import hypergeom

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from tests import generated, twin
from tests.opening.cases import BEST, PIECES, counted, groups, pieces, shuffled, small_game

REDRAWS = ["london", "hand", "cards", "two-cards"]


def full_game(rng, redraw):
    keep = rng.choice(["best", "best", "2 to 4 Land", "karsten" if redraw == "london" else "Dx"])
    smoother = rng.choice([None, None, "arena", "closest"]) if redraw == "london" else None
    question = generated.question(rng, [" by turn 1", " by turn 3", " in library"], cast=rng.random() < 0.4, depth=1)
    options = {"redraw": redraw, "mulligan": {"keep": keep}, "smoother": smoother, "turn": 2}
    return counted(question.split(" given ")[0], deck=generated.rows(rng, 24), deck_size=50, **options)


@pytest.mark.parametrize("redraw", REDRAWS)
def test_mulligans_come_within_a_point_of_the_best_and_do_not_flatter(redraw):
    games = list(generated.telling(lambda rng: full_game(rng, redraw), lambda game: game.tally.chance, 5))
    gaps = []
    for seed, game in enumerate(games):
        simulated = shuffled(game, seed=seed)
        assert simulated.sample.margin <= 0.005
        gaps.append(float(simulated.tally.chance - game.tally.chance))
    assert -0.012 < min(gaps) <= max(gaps) < 0.008
    assert mean(gaps) < 0.0015


@pytest.mark.parametrize("redraw", ["cards", "two-cards"])
def test_a_tiny_deck_is_dealt_by_the_rules(redraw):
    """Its last draws reach the bottom. Choices are rough in so small a deck, so each is scored by itself."""
    rng = random.Random(0)
    for game in generated.telling(lambda rng: small_game(rng, redraw), lambda game: game.tally.chance, 8):
        simulated, rows = shuffled(game, trials=5_000), rng.sample(twin.library_of(game.deck), game.deal.hand_size)
        assert simulated.tally.favourable < game.tally.favourable + 0.02
        exact = {game.opening.hand_of(away): chance for away, chance in game.judge_hand(rows, 0).redraws}
        verdict = simulated.judge_hand(rows, 0)
        for away, chance in verdict.redraws:
            assert chance == pytest.approx(exact[game.opening.hand_of(away)], abs=2 * verdict.margin)


@pytest.mark.parametrize("game", ["magic", "lorcana", "riftbound", "one-piece"])
def test_fourteen_kinds_of_card_get_half_a_point_within_the_budget(game):
    exact = counted(groups(14), deck=pieces(14, 2), deck_size=60, turn=3, game=game, mulligan=BEST)
    simulated = shuffled(exact, budget=Budget())
    assert simulated.sample.margin <= 0.005
    assert (
        simulated.tally.chance > exact.asking(exact.question, exact.deck, exact.deal.without_mulligans()).tally.chance
    )


@pytest.mark.parametrize(("redraw", "down_to"), [("london", {"down_to": 7}), ("cards", {})])
def test_a_large_hand_is_chosen_a_few_cards_at_a_time(redraw, down_to):
    options = {"hand_size": 12, "redraw": redraw, "mulligan": BEST | down_to, "turn": 2}
    exact = counted("2 Pieceax + 2 Piecebx + Piececx", deck=pieces(3, 5), deck_size=70, **options)
    assert shuffled(exact).tally.chance == pytest.approx(exact.tally.chance, abs=0.012)


@pytest.mark.parametrize("redraw", REDRAWS)
def test_one_ofs_are_judged_well_when_most_of_the_deck_is_drawn(redraw):
    exact = counted(groups(4, 4), deck=pieces(4, 1), deck_size=60, turn=35, redraw=redraw, mulligan=BEST)
    assert shuffled(exact).tally.chance == pytest.approx(exact.tally.chance, abs=0.018)


@pytest.mark.parametrize("redraw", REDRAWS)
def test_attempts_and_verdicts_agree_with_the_count(redraw):
    deck = [*pieces(1, 4), {"have": 9, "card": PIECES[1]}]
    exact = counted(groups(2), deck=deck, deck_size=60, turn=3, redraw=redraw, mulligan={"keep": PIECES[0]})
    simulated = shuffled(exact)
    for ours, theirs in zip(simulated.attempts(), exact.attempts(), strict=True):
        assert ours.attempt == theirs.attempt
        assert (ours.kept, ours.chance) == pytest.approx((theirs.kept, theirs.chance), abs=0.02)
    rows, taken = [2, 1, 2, 2, 1, 2, 2], int(redraw == "london")
    ours, theirs = simulated.judge_hand(rows, taken), exact.judge_hand(rows, taken)
    assert ours.margin <= 0.005
    assert not ours.rule_keeps
    assert not theirs.rule_keeps
    assert ours.keeping.chance == pytest.approx(theirs.keeping.chance, abs=0.01)
    assert ours.redraws[0].chance == pytest.approx(theirs.redraws[0].chance, abs=0.01)


def test_karstens_rule_bottoms_lands_that_the_question_wants():
    exact = counted("5 Land", deck=[{"have": 45, "card": "Land"}], deck_size=60, mulligan={"keep": "karsten"})
    assert shuffled(exact, trials=5_000).tally.chance == pytest.approx(exact.tally.chance, abs=0.02)


def test_the_tally_is_in_shares_of_all_games():
    deck = [{"have": 14, "card": "Island"}, {"have": 10, "card": "Swamp"}]
    exact = counted("cast {1}{U}{U} given 3 Land", deck=deck, deck_size=60, turn=3, mulligan={"keep": "karsten"})
    assert shuffled(exact).tally == pytest.approx(exact.tally, abs=0.008)


def test_many_pieces_that_share_a_tutor_are_matched_by_flow():
    deck = [*pieces(12, 2), {"have": 3, "card": "Tutor"}]
    exact = counted(" + ".join(f"[{name} or Tutor]" for name in PIECES[:12]), deck=deck, deck_size=60, draw=35)
    assert 0.2 < exact.tally.chance < 0.8
    assert shuffled(exact, trials=10_000).tally.chance == pytest.approx(exact.tally.chance, abs=0.015)


def test_hundreds_of_places_that_share_cards_fit_the_budget():
    deck = [{"have": 800, "card": "Ax", "types": ["Tx"]}, {"have": 100, "card": "Bx", "types": ["Tx"]}]
    simulated = shuffled(counted("400 Ax + 50 Tx", deck=deck, deck_size=2000, draw=1000), budget=Budget())
    drawn = np.arange(400, 801)
    exact = hypergeom.pmf(drawn, 2000, 800, 1000) @ hypergeom.sf(449 - drawn, 1200, 100, 1000 - drawn)
    assert simulated.sample.margin <= 0.005
    assert simulated.tally.chance == pytest.approx(exact, abs=0.008)


def test_cards_already_drawn_count_in_mid_game():
    deck = [{"have": 4, "card": "Ax", "drawn": 1, "gone": 1}, {"have": 3, "card": "Bx", "drawn": 1}]
    exact = counted("2 Ax + (Bx in library)", deck=deck, deck_size=30, draw=9)
    assert shuffled(exact).tally.chance == pytest.approx(exact.tally.chance, abs=0.008)


def test_a_seed_fixes_the_games_and_a_small_budget_widens_the_margin():
    exact = counted(groups(6), deck=pieces(6), deck_size=60, turn=3, mulligan=BEST)
    assert shuffled(exact, seed=5).tally == shuffled(exact, seed=5).tally != shuffled(exact, seed=6).tally
    assert shuffled(exact, trials=321).sample.trials == 321
    assert shuffled(exact, budget=Budget(shuffled_cost(exact) // 2)).sample.margin > 0.005
    with pytest.raises(DeckoddsError, match="more work"):
        _ = shuffled(exact, budget=Budget(1_000)).tally


def shuffled_cost(exact):
    budget = Budget()
    assert shuffled(exact, budget=budget).sample.margin <= 0.005
    return budget.spent
