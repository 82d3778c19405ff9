"""Weighting the games by the luck of their draws changes neither a chance nor the truth of its margin."""

import statistics

import numpy as np
import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.calculation import Sampling
from deckodds.engine.margins import DEVIATIONS, WANTED_MARGIN, margin_of_error, trials_needed
from deckodds.engine.play.simulator.deck_play import chances_of_paying, paying
from deckodds.engine.play.simulator.luck import Groups
from deckodds.model.condition import Cast
from deckodds.model.mana import Cost
from tests.simulator.test_deck_play import dealt

BASICS = "13 Plains\n11 Island\n36 Supreme Verdict"
RAMP = "12 Forest\n8 Island\n4 Llanowar Elves\n4 Mind Stone\n4 Opt\n4 Rampant Growth\n24 Craw Wurm"


def test_groups_are_weighted_by_all_the_shuffles():
    groups = Groups(np.array([0, 0, 7, 7] + [0] * 4 + [7] * 12))
    assert groups.estimate(np.array([True, False, True, True])).chance == pytest.approx(0.3 * 0.5 + 0.7 * 1)


def test_one_group_gives_the_plain_figure():
    won = np.arange(5_000) % 4 == 0
    assert Groups(np.zeros(9_000, int)).estimate(won) == pytest.approx((0.25, margin_of_error(0.25, 5_000)), rel=0.002)


def test_a_sure_thing_keeps_a_margin():
    chance, margin = Groups(np.arange(9_000) % 7).estimate(np.ones(4_000, bool))
    assert (chance, margin) == (1, pytest.approx(margin_of_error(1, 4_000), rel=0.01))


def test_margins_hold_19_times_in_20_on_fewer_games():
    random, shares, rates = np.random.default_rng(1), [0.5, 0.3, 0.199, 0.001], np.array([0.97, 0.6, 0.05, 1])
    truth, held = shares @ rates, 0
    for _ in range(400):
        group = random.choice(4, 12_000, p=shares)
        won = random.random(4_000) < rates[group[:4_000]]
        chance, margin = Groups(group).estimate(won)
        held += abs(chance - truth) <= margin
    assert 368 <= held <= 392
    groups = Groups(np.concatenate([group, random.choice(4, 100_000, p=shares)]))
    assert groups.games_needed(won) < 0.6 * trials_needed(int(won.sum()), len(won))


@pytest.mark.parametrize("opening", [{}, {"mulligan": {"keep": "karsten"}, "on_play": False}, {"smoother": "arena"}])
def test_figures_scatter_round_the_exact_count_as_their_margins_say(opening):
    exact = deckodds.odds(decklist=BASICS, question="cast {1}{W}{W}{U} by turn 4", **opening).probability
    deck, deal = dealt(BASICS, **opening)
    cast = Cast(Cost(("1", "W", "W", "U")), turn=4)
    found = [chances_of_paying(deck, deal, [cast], Budget(), seed)[0] for seed in range(12)]
    errors = [(chance - exact) / (margin / DEVIATIONS) for chance, margin in found]
    assert max(margin for _, margin in found) <= WANTED_MARGIN
    assert abs(statistics.mean(errors)) < 1
    assert 0.4 < statistics.stdev(errors) < 1.6


@pytest.mark.parametrize("mulligan", [None, {"keep": "karsten"}, {"keep": "best"}])
def test_it_agrees_with_plainly_counting_the_games(mulligan):
    deck, deal = dealt(RAMP, mulligan=mulligan)
    casts = [Cast(Cost(("4", "G", "G")), turn=5), Cast(Cost(("U", "U", "G")), turn=3)]
    plain = [won.mean() for won in paying(deck, deal, casts, Budget(10**7), Sampling(100_000))]
    assert [each.chance for each in chances_of_paying(deck, deal, casts, Budget(10**7), 1)] == pytest.approx(
        plain, abs=0.007
    )


def test_a_short_budget_widens_the_margin():
    deck, deal = dealt(RAMP)
    [(chance, margin)] = chances_of_paying(deck, deal, [Cast(Cost(("4", "G", "G")), turn=5)], Budget(15_000), 1)
    assert 0 < chance < 1
    assert WANTED_MARGIN < margin < 0.05
