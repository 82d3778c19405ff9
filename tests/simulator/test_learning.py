"""The player that learns: how well it plays, and that one question gives one figure."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import deckodds
from deckodds.engine.calculation import Sampling
from deckodds.engine.chance import calculate
from deckodds.engine.progress import finished
from deckodds.engine.sampling import games, learning
from deckodds.engine.sampling.simulation import trained_players
from deckodds.errors import DeckoddsError
from deckodds.model.abilities import CardsIn, Move, Varying
from tests.simulator.decks import fixed_chance, runner, simulation
from tests.simulator.test_kernel import holding

pytestmark = pytest.mark.usefixtures("few_games")

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases" / "player.json").read_text("utf-8"))
TRON = CASES[0]["request"]
PONDER = {"decklist": "20 Island\n4 Ponder\n4 Opt\n4 Show and Tell", "deck_size": 60, "method": "simulate"}


@pytest.mark.parametrize("seed", range(2, 5))
@pytest.mark.full_effort
def test_no_seed_leaves_tron_stuck(seed):
    assert simulation(TRON, 6_000, seed).tally.chance > 0.6 > 2 * fixed_chance(TRON, 2_000)


@pytest.mark.parametrize("question", ["exactly 1 Show and Tell", "at most 1 Island", "3 Show and Tell in library"])
@pytest.mark.parametrize("mulligan", [None, {"keep": "best"}], ids=str)
@pytest.mark.full_effort
def test_it_is_never_worse_than_playing_nothing(question, mulligan):
    request = PONDER | {"question": f"{question} by turn 3", "mulligan": mulligan}
    played = deckodds.odds(**request)
    assert played.probability > deckodds.odds(**request | {"effects": False, "method": "exact"}).probability - 0.01


def test_fewer_trials_are_the_first_games_of_the_same_player():
    trained_players.results.clear()
    few = simulation(TRON, 300).outcomes.won
    trained_players.results.clear()
    many = simulation(TRON, 3_000).outcomes.won
    assert few.tolist() == many[:300].tolist()
    assert simulation(TRON, 300).sample.margin > 3 * simulation(TRON, 3_000).sample.margin


def test_a_player_that_is_remembered_plays_the_same_games_for_the_same_steps():
    trained_players.results.clear()
    fresh, remembered = simulation(TRON, 2_000), simulation(TRON, 2_000)
    assert fresh.outcomes.won.tolist() == remembered.outcomes.won.tolist()
    assert remembered.budget.spent == pytest.approx(fresh.budget.spent, rel=0.005)
    assert len(trained_players.results) == 1


@pytest.mark.full_effort
def test_a_sweep_holds_the_answer_itself_and_agrees_with_asking_each_point_alone():
    asked = PONDER | {"question": "Show and Tell by turn 2"}
    swept = deckodds.sweep(**asked, vary="card:Show and Tell", vary_range="3-4").reply
    alone = deckodds.odds(**asked | {"decklist": PONDER["decklist"].replace("4 Show", "3 Show")})
    assert float(swept.chances[0][1]) == deckodds.odds(**asked).probability
    assert float(swept.chances[0][0]) == pytest.approx(alone.probability, abs=swept.margin + alone.margin)


def test_a_spell_that_gives_the_opponent_a_choice_leaves_the_fixed_player_as_a_floor():
    def floors(question):
        request = {"decklist": "24 Island\n4 Fact or Fiction\n28 Opt\n4 Shock", "question": question}
        return learning._simple_players(simulation(request)._rulebook)

    assert floors("cast {6} by turn 6") == [games.FIXED]
    assert floors("cast Fact or Fiction and Shock by turn 6") == []


@pytest.mark.full_effort
def test_a_singleton_deck_of_real_cards_is_learned_without_its_intricate_ones():
    decklist = (Path(__file__).parents[2] / "benchmarks/decks/three-colours.txt").read_text("utf-8")
    question, mulligan = "cast Muldrotha, the Gravetide by turn 5", {"keep": "best", "down_to": 4}
    assert simulation({"decklist": decklist, "question": question, "mulligan": mulligan}, 3_000).tally.chance > 0.85


def test_progress_rises_through_learning_and_then_playing():
    trained_players.results.clear()
    reports = list(simulation(TRON).working_out())
    assert [report.share for report in reports] == sorted(report.share for report in reports)
    assert (reports[1].doing.split()[0], reports[-1].doing.split()[0]) == ("Learning", "Played")


def test_what_best_play_is_not_known_to_be_sound_for_is_refused_and_then_simulated():
    regrowth = Move("graveyard", "hand", Varying(CardsIn("graveyard")))
    asked = holding(regrowth, Move("top", "hand", 16), question="3 Alfa + 16 other by turn 1")
    with pytest.raises(DeckoddsError, match="cannot be worked out exactly"):
        _ = calculate(*asked, "exact").tally
    simulated = calculate(*asked, "auto", Sampling(200))
    assert (simulated.method, simulated.tally.chance) == ("simulate", 1)


def short_training():
    playing = runner(TRON | {"mulligan": None})
    weights = finished(learning.train(playing, games.LEARNED, 80)).weights
    return playing.play(0, 3).tolist(), weights.network.shared_output.weights.tolist()


def test_plain_python_trains_and_plays_as_the_machine_code_does():
    outcomes, weights = short_training()
    script = "import json, tests.simulator.test_learning as test; print(json.dumps(test.short_training()))"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    plain = json.loads(subprocess.check_output([sys.executable, "-W", "error", "-c", script], env=environment))
    assert plain == [outcomes, pytest.approx(weights, abs=1e-5)]
    assert len(set(weights)) > 2


@pytest.mark.parametrize(
    ("card", "urged"), [("Grizzly Bears", [True]), ("Mulldrifter", [True, False]), ("Walking Ballista", [False])]
)
def test_the_player_is_urged_to_cast_only_what_is_sure_to_stay(card, urged):
    request = {"decklist": f"4 {card}", "deck_size": 60, "question": "5 damage by turn 3"}
    rows = runner(request).rulebook.writer.rows["abilities"]
    assert [row.adds_a_permanent for row in rows if row.is_play] == urged
