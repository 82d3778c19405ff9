"""Chances that are known from elsewhere, games that loop or run deep, and what best play offers beside a chance."""

import json
from dataclasses import replace
from math import comb
from pathlib import Path

import pytest

from deckodds import limits
from deckodds.engine.best.best_play import BestPlay
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Question
from tests.play.decks import prepared

KNOWN = {case["id"]: case for case in json.loads(Path(__file__).with_name("known_chances.json").read_text("utf-8"))}
ALFA = {"card": "Alfa", "have": 1}


def best_play(request, steps=limits.WORK_STEPS):
    return BestPlay(*prepared(request, steps))


def holding(does, question, size=40, **more):
    """Mid-game, with one card in hand and an Alfa in the library."""
    deck = [{"card": "Kilo", "have": 1, "drawn": 1, "does": does} | more, ALFA]
    return {"deck": deck, "deck_size": size, "question": question}


@pytest.mark.parametrize("name", KNOWN)
def test_known_chances_fit_in_a_third_of_the_budget(name):
    calculation = best_play(KNOWN[name]["request"], limits.WORK_STEPS // 3)
    assert not calculation.is_out_of_reach
    assert calculation.tally.chance == pytest.approx(KNOWN[name]["chance"], abs=1e-11)


def test_a_class_of_several_rows_is_dealt_as_one():
    deck = [{"card": "Basic", "have": 2}, {"card": "Kilo", "have": 2}, ALFA]
    request = {"deck": deck, "deck_size": 12, "game": "pokemon", "hand_size": 3, "question": "exactly 1 Kilo in prizes"}
    assert best_play(request).tally.chance == pytest.approx(41 / 75)


def lands(**rows):
    """Mid-game rows of Islands that enter untapped, and of lands that make the same mana but enter tapped."""
    return [
        {"card": name, "types": ["Land"], "produces": "U", "tapped": name == "Slow", "does": ""} | counts
        for name, counts in rows.items()
    ]


def test_a_tapped_land_is_no_spare_beside_one_untapped_land():
    deck = lands(Quick={"have": 1, "drawn": 1}, Slow={"have": 1, "drawn": 1})
    assert best_play({"deck": deck, "deck_size": 20, "question": "cast {U}{U} by turn 2"}).tally.chance == 1


def test_an_untapped_land_waits_for_a_tapped_one_that_may_be_drawn():
    deck = [*lands(Quick={"have": 1, "drawn": 1}, Slow={"have": 1}), {"card": "Kilo", "have": 1, "drawn": 1}]
    deck[-1]["does"] = "draw 1"
    request = {"deck": deck, "deck_size": 12, "question": "cast {U}{U} by turn 2"}
    assert best_play(request).tally.chance == pytest.approx(1 / 10)


def test_a_spell_that_does_not_stay_still_triggers():
    request = holding("add R", "cast {2} by turn 1")
    request["deck"].append({"card": "Lima", "have": 1, "in_play": 1, "does": "whenever Kilo enters, treasure 1"})
    assert best_play(request).tally.chance == 1


def test_free_cards_that_draw_one_another_run_deeper_than_pythons_stack():
    deck = [{"card": "Kilo", "have": 1_500, "does": "draw 1"}, ALFA]
    request = {"deck": deck, "deck_size": 1_502, "hand_size": 1, "question": "Alfa"}
    assert best_play(request).tally.chance == pytest.approx(1 / 2, abs=1e-9)


def test_an_empty_library_ends_nothing_outside_magic():
    deck = [{"card": "Kilo", "have": 2, "does": "draw 60"}, ALFA]
    request = {
        "deck": deck,
        "deck_size": 9,
        "hand_size": 2,
        "question": "Alfa by turn 1 and no Alfa in library by turn 30",
    }
    assert best_play(request | {"game": "other"}).tally.chance == pytest.approx(1 - comb(6, 2) / comb(9, 2))
    with pytest.raises(DeckoddsError, match="simulated"):
        _ = best_play(request).tally


def test_cards_on_the_bottom_are_drawn_last():
    assert best_play(holding("look 3 take 0, draw 3", "Alfa", size=5)).tally.chance == pytest.approx(
        1 / 4 + 3 / 4 * 2 / 3
    )


@pytest.mark.parametrize(
    ("does", "question", "chance"),
    [
        ("return Kilo", "Alfa", 0),
        ("return Kilo", "Alfa by turn 2", 1 / 9),
        ("shuffle, return Kilo", "Alfa by turn 2", 1 / 9),
        ("reorder 1 or shuffle, return Kilo", "Alfa by turn 2", 1),
        ("draw 1, return Kilo", "Alfa", 1),
        ("draw 1, put back 1, shuffle, return Kilo", "Alfa", 0),
        ("draw 2, put back 1, shuffle, return Kilo", "Alfa", 1),
        ("add G, return Kilo", "cast {9} by turn 1", 1),
    ],
)
def test_a_loop_has_its_value(does, question, chance):
    calculation = best_play(holding(does, question, size=10, types=["Artifact"]))
    assert calculation.tally.chance == pytest.approx(chance, abs=1e-9)
    assert calculation.sample_game(1).succeeded or chance < 1


def test_a_loop_without_end_is_refused():
    with pytest.raises(DeckoddsError) as refusal:
        _ = best_play(holding("treasure 1, return Kilo", "cast {S} by turn 1", types=["Artifact"]), 200_000).tally
    assert refusal.value.code == "too_complex"


@pytest.mark.parametrize("does", ["reorder 60, draw 1", "scry 60, draw 1", "look 60 take 30", "add 60 any, draw 1"])
def test_huge_steps_end_within_the_budget(does):
    deck = [{"card": f"Piece{row}x", "have": 5} for row in range(11)] + [{"card": "Kilo", "have": 5, "does": does}]
    pieces = " + ".join(f"2 Piece{row}x" for row in range(11))
    request = {"deck": deck, "hand_size": 1, "question": f"{pieces} and cast {{W}}{{U}}{{B}}{{R}}{{G}} by turn 1"}
    calculation = best_play(request, 100_000)
    assert calculation.budget.extra(lambda: calculation.tally.chance) in (None, 0)


def test_a_cast_that_need_not_be_drawn_gets_its_cards_reductions():
    question, deck, deal, budget = prepared(KNOWN["cheaper"]["request"])
    if_held = BestPlay(Question(replace(question.goal, if_held=True)), deck, deal, budget).tally.chance
    bare = BestPlay(Question(replace(question.goal, card=None)), deck, deal, budget).tally.chance
    assert bare == 0
    assert if_held > KNOWN["cheaper"]["chance"]


def test_the_points_of_a_sweep_share_their_work():
    calculation = best_play(KNOWN["rocks"]["request"])
    _ = calculation.tally
    first, deck = calculation.budget.spent, calculation.deck.with_counts({0: 33})
    shared = calculation.with_counts(deck).chance
    assert calculation.budget.spent - first < first / 4
    assert shared == pytest.approx(calculation.asking(calculation.question, deck, calculation.deal).tally.chance)


def test_a_hand_is_judged_by_how_it_plays():
    calculation = best_play(KNOWN["elves-with-mulligans"]["request"])
    assert calculation.judge_hand([0, 0, 1, 2, 2, 2, 2], 0).keeping.chance == 1
    assert not calculation.judge_hand([0, 0, 0, 0, 2, 2, 2], 0).rule_keeps
    assert [outcome.attempt.size for outcome in calculation.attempts()] == [7, 6, 5]


@pytest.mark.parametrize("name", ["elves", "ritual", "scry-and-draw", "a-used-fetch-is-no-land", "supporter"])
def test_sample_games_win_as_often_as_best_play_does(name):
    calculation = best_play(KNOWN[name]["request"])
    games = [calculation.sample_game(seed) for seed in range(300)]
    assert sum(game.succeeded for game in games) / 300 == pytest.approx(KNOWN[name]["chance"], abs=0.08)
    assert calculation.sample_game(7) == games[7]


def test_a_sample_game_plays_its_lands():
    calculation = best_play(KNOWN["dig-for-two-pieces"]["request"])
    for seed in range(20):
        for turn in calculation.sample_game(seed).turns[1:]:
            assert "U land" not in turn.hand or any(event.what == "land" for event in turn.events)


def test_a_whole_commander_deck_is_out_of_reach():
    decklist = (Path(__file__).parents[2] / "benchmarks/decks/three-colours.txt").read_text("utf-8")
    calculation = best_play({"decklist": decklist, "question": "cast {3}{G}{G} by turn 5"})
    assert calculation.is_out_of_reach
    assert calculation.budget.spent < 100_000


@pytest.mark.parametrize(
    ("decklist", "chance"),
    [
        ("1 Giada, Font of Hope\n4 Restoration Angel\n35 Plains", 0.12349029191134454),
        ("Commander\n1 Giada, Font of Hope\nDeck\n4 Restoration Angel\n95 Plains", 0.35138625897094233),
    ],
)
def test_restricted_mana_in_the_pool_is_still_good_for_its_spells(decklist, chance):
    request = {"decklist": decklist, "question": "cast Restoration Angel by turn 3"}
    assert best_play(request).tally.chance == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize(("mana", "chance"), [(1, 1), (2, 0)])
def test_a_land_is_tapped_before_it_returns_itself(mana, chance):
    deck = [{"card": "Cove", "have": 1, "drawn": 1, "types": ["Land"], "does": "taps for W or U, return Land"}]
    assert best_play({"deck": deck, "deck_size": 41, "question": f"cast {{{mana}}} by turn 1"}).tally.chance == chance
