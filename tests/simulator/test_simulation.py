"""Starts, seeds, margins, verdicts and limits."""

import subprocess
import sys

import pytest

import deckodds
from deckodds.engine.sampling.runner import WORK_A_STEP
from deckodds.errors import DeckoddsError
from tests.simulator.decks import fixed_chance, runner, simulation

LANDS = [
    {"card": "Grove", "have": 12, "types": ["Land", "Basic"], "produces": "G"},
    {"card": "Cove", "have": 10, "types": ["Land"], "produces": "U"},
]
PIECES = [{"card": "Alfa", "have": 4}, {"card": "Bravo", "have": 4}]
ELVES = {
    "deck": [*LANDS, {"card": "Elf", "have": 8, "types": ["Creature"], "cost": "G", "does": "taps for G"}],
    "deck_size": 60,
    "question": "cast {2}{G} by turn 2",
}


@pytest.mark.parametrize(
    "start",
    [
        {},
        {"smoother": "arena"},
        {"smoother": "weighted", "mulligan": {"keep": "2 to 4 Land"}},
        {"mulligan": {"keep": "best"}},
        {"mulligan": {"keep": "karsten"}, "game": "commander"},
        {"mulligan": {"keep": "cast {G}{U} by turn 2"}},
        {"mulligan": {"keep": "best"}, "game": "one-piece"},
        {"mulligan": {"keep": "best"}, "game": "lorcana"},
        {"mulligan": {"keep": "Alfa"}, "game": "riftbound"},
        {"game": "star-wars-unlimited"},
        {"game": "pokemon"},
    ],
    ids=str,
)
def test_cards_that_do_nothing_agree_with_the_count(start):
    request = {"deck": LANDS + PIECES, "deck_size": 60, "question": "Alfa + 2 Land by turn 2"} | start
    assert simulation(request).tally.chance == pytest.approx(deckodds.odds(**request).probability, abs=0.012)


def test_a_seed_gives_the_same_games_and_another_seed_others():
    first, again, other = (simulation(ELVES, 5_000, seed) for seed in (1, 1, 2))
    assert first.tally == again.tally != other.tally
    assert first.sample_game(4) == again.sample_game(4) != first.sample_game(5)
    assert first.sample.trials == 5_000


def test_the_margin_is_half_a_point_under_a_rare_given():
    request = {"deck": PIECES, "deck_size": 60, "question": "Bravo by turn 3 given 2 Alfa"}
    games = simulation(request)
    assert games.sample.margin <= 0.005
    assert games.tally.possible < games.sample.trials / 10
    assert games.sample_game(1).turns[0].hand.count("Alfa") >= 2


def test_a_given_that_never_holds_has_no_chance():
    request = {"deck": PIECES, "deck_size": 60, "question": "Bravo by turn 3 given 5 Alfa"}
    assert simulation(request, 5_000).tally.chance is None


def test_a_short_budget_gives_fewer_games_and_says_so():
    trained = simulation(ELVES, 1)
    assert trained.sample.trials == 1
    steps = trained.budget.spent + 5_000
    games = simulation(ELVES, steps=steps)
    assert 0.005 < games.sample.margin < 0.05
    assert games.budget.spent <= steps


def test_the_attempts_add_up_to_the_chance():
    games = simulation(ELVES | {"mulligan": {"keep": "best"}})
    reached, total = 1, 0
    for attempt in games.attempts():
        total += reached * attempt.kept * attempt.chance
        reached *= 1 - attempt.kept
    assert [attempt.attempt.size for attempt in games.attempts()] == [7, 6, 5]
    assert float(total) == pytest.approx(float(games.tally.chance))


def test_a_hand_that_is_sure_is_kept_and_one_with_no_land_is_not():
    games = simulation(ELVES | {"mulligan": {"keep": "best"}}, 5_000)
    grove, elf, other = 0, 2, 3
    sure = games.judge_hand([grove, grove, elf, other, other, other, other], 1)
    assert (sure.keeping, sure.rule_keeps) == (((other,), 1), True)
    landless = games.judge_hand([elf] + [other] * 6, 0)
    assert (landless.keeping.chance, landless.rule_keeps) == (0, False)
    assert 0.5 < landless.redraws[0].chance < 0.9
    assert games.judge_hand([other] * 7, 2).redraws == []


def test_mid_game_starts_from_the_cards_in_hand_and_in_play():
    deck = [LANDS[0] | {"in_play": 1, "drawn": 1}, ELVES["deck"][2] | {"in_play": 1}]
    chances = [
        simulation({"deck": deck, "deck_size": 60, "question": f"cast {{{mana}}} by turn 1"}, 1_000).tally.chance
        for mana in (3, 4)
    ]
    assert chances == [1, 0]


@pytest.mark.parametrize(
    "does",
    [
        "draw 2",
        "draw 60, put back 60",
        "shuffle hand, draw 60",
        "taps for G, draw 1, return any card",
        "whenever any card enters, search any card to play",
        "add 60 of any, treasure 60, draw 3",
        "taps for GG per any card paying 1, draw 2",
        "scry 60, look 60 take 60, discard 30",
    ],
)
@pytest.mark.parametrize(("rows", "copies"), [(1, 30), (997, 2)])
def test_loops_and_the_largest_decks_end_within_the_budget(does, rows, copies):
    deck = [
        {"card": f"Kilo {row}", "have": copies, "does": f"{does}, {'once a turn' if row else 'extra land'}"}
        for row in range(rows)
    ]
    question = "(Alfa by turn 29) + (Alfa by turn 30) and cast {C} by turn 30"
    games = simulation({"deck": [*deck, {"card": "Alfa", "have": 2}], "question": question}, steps=600_000)
    try:
        assert games.tally.favourable == 0
    except DeckoddsError as error:
        assert error.code in ("too_complex", "too_large")


@pytest.mark.parametrize(("mana", "chance"), [(1, 1), (2, 0)])
def test_a_land_is_tapped_before_it_returns_itself(mana, chance):
    request = {"deck": [{"card": "Dromar's Cavern", "have": 1, "drawn": 1}], "deck_size": 41}
    assert simulation(request | {"question": f"cast {{{mana}}} by turn 1"}).tally.chance == chance


def test_a_search_for_a_payment_is_charged_to_the_budget():
    does = "taps for 60 of one colour per Land paying W"
    deck = [{"card": f"Place{row}x", "have": 1, "in_play": 1, "types": ["Land"], "does": does} for row in range(40)]
    deck += [{"card": "Plains", "have": 1, "in_play": 1}]
    cost = "{90000}" + "".join(f"{{{colour}}}" * 5 for colour in "WUBRG")
    playing = runner({"deck": deck, "deck_size": 60, "question": f"cast {cost} by turn 1"}, steps=100_000)
    with pytest.raises(DeckoddsError) as refusal:
        playing.play(0, 1_000_000)
    assert refusal.value.code == "too_complex"
    assert playing.rulebook.table.scratch.work < 100_000 * WORK_A_STEP


def test_more_tokens_than_there_is_room_for_are_refused_and_never_a_silent_loss():
    deck = [{"card": "Kilo", "have": 50, "drawn": 50, "does": "treasure 60"}]
    with pytest.raises(DeckoddsError) as refusal:
        fixed_chance({"deck": deck, "deck_size": 60, "question": "cast {3000} by turn 1"}, 1)
    assert refusal.value.code == "too_complex"


def test_a_server_can_start_without_loading_numba():
    code = "import sys; import deckodds.web.hosting.process; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_spell_that_does_not_stay_sets_off_a_trigger():
    def chance(does, method):
        deck = [
            {"card": "Mage", "have": 1, "in_play": 1, "does": does},
            {"card": "Trick", "have": 1, "drawn": 1, "types": ["Instant"], "does": "draw 1"},
            {"card": "Prize", "have": 4},
        ]
        return deckodds.odds(deck=deck, deck_size=22, question="Prize", method=method).probability

    two_cards = 1 - 16 * 15 / (20 * 19)
    assert chance("whenever Instant is played, draw 1", "exact") == pytest.approx(two_cards)
    assert chance("whenever Instant is played, draw 1", "simulate") == pytest.approx(two_cards, abs=0.01)
    assert chance("whenever Sorcery is played, draw 1", "simulate") == pytest.approx(4 / 20, abs=0.01)
