"""The simulator's copy of the rules, against the plain rules and against best play."""

import random
from contextlib import suppress
from itertools import islice

import pytest

from tests.play.decks import every_step, free_requests, prepared, real_request, short_games
from tests.play.puzzles import at_the_edge, puzzle
from tests.play.twin import TooLarge, Twin
from tests.simulator.decks import simulation
from tests.simulator.gaps import best_chance, gaps

pytestmark = pytest.mark.usefixtures("few_games")


def test_the_plain_rules_allow_every_game_and_give_it_the_same_verdict():
    verdicts = []
    for request in short_games(0):
        games, twin = simulation(request, 100), Twin(*prepared(request)[:3], 1_000)
        logs = map(games.sample_game, range(10 if games.tally.possible else 0))
        one_of_each_verdict = {log.succeeded: log for log in logs}
        with suppress(TooLarge):
            for log in one_of_each_verdict.values():
                assert twin.allows(log), (request, log)
                verdicts.append(log.succeeded)
    assert min(verdicts.count(True), verdicts.count(False)) > 12


def is_in_doubt_and_no_better_than_best_play(request):
    """A sure thing cannot be bettered, so it is not simulated."""
    best = best_chance(request, 60_000)
    if best is None or best == 1:
        return False
    games = simulation(request, 3_000)
    assert games.tally.chance <= best + 2 * games.sample.margin, request
    return best > 0


def test_no_step_or_question_does_better_than_best_play():
    streams = [*every_step(1), *(free_requests(seed, 10) for seed in range(6))]
    met_doubt = [any(map(is_in_doubt_and_no_better_than_best_play, islice(requests, 10))) for requests in streams]
    assert sum(met_doubt) > 0.85 * len(streams)


@pytest.mark.full_effort
def test_best_play_and_the_kernel_agree_on_decks_of_real_cards():
    gaps_found = []
    for seed in range(60):
        best = best_chance(request := real_request(random.Random(seed)), 100_000)
        if best is not None and (0 < best < 1 or seed % 4 == 0):
            games = simulation(request, 4_000)
            assert best - 0.03 - 2 * games.sample.margin <= games.tally.chance <= best + 2 * games.sample.margin, (
                request
            )
            gaps_found += [best - games.tally.chance] * (0 < best < 1)
    assert len(gaps_found) > 12
    assert abs(sum(gaps_found)) / len(gaps_found) < 0.005


def test_the_kernel_reaches_just_what_the_plain_rules_do_in_positions_of_real_cards():
    chances = []
    for seed in range(30):
        with suppress(TooLarge):
            for request, chance in at_the_edge(puzzle(random.Random(seed)), 600):
                games = simulation(request, 300)
                assert games.tally.chance == pytest.approx(chance, abs=2 * games.sample.margin * (0 < chance < 1)), (
                    request
                )
                chances.append(chance)
    assert min(chances.count(0), chances.count(1)) > 8


@pytest.mark.full_effort
def test_the_learned_player_comes_within_two_points_on_nineteen_decks_in_twenty():
    found = list(islice(gaps(7, 100_000), 20))
    assert [request for request, gap, margin in found if gap < -2 * margin or margin > 0.005] == []
    assert sum(gap > 0.02 for _, gap, _ in found) <= len(found) // 20


@pytest.mark.parametrize(
    ("decklist", "question"),
    [
        ("12 Forest\n8 Tangled Florahedron\n40 Relentless Rats", "cast {4} by turn 3"),
        ("6 Island\n8 Mountain\n8 Riverpyre Verge\n38 Relentless Rats", "cast {U}{U} by turn 3"),
        ("9 Plains\n8 Marsh Flats\n2 Shadowy Backstreet\n41 Relentless Rats", "cast {2}{W} by turn 3"),
        ("4 Forest\n56 Relentless Rats", "(Forest in opening hand) + (Forest in library by turn 1)"),
    ],
)
@pytest.mark.full_effort
def test_modal_lands_verges_fetched_surveil_lands_and_pieces_in_the_library(decklist, question):
    request = {"decklist": decklist, "question": question}
    assert simulation(request).tally.chance == pytest.approx(best_chance(request, 5_000_000), abs=0.015)
