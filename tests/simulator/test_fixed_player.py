"""Plays that the fixed player must find, held to best play's chance."""

import pytest

from deckodds.engine.best.best_play import BestPlay
from tests.play.decks import prepared
from tests.simulator.decks import fixed_chance


def basic(colour, have):
    return {"card": f"{colour} land", "have": have, "types": ["Land", "Basic"], "produces": colour}


def land(have, does, produces=""):
    return {"card": "Cove", "have": have, "types": ["Land"], "produces": produces, "does": does}


def spell(have, cost, does):
    return {"card": "Kilo", "have": have, "cost": cost, "does": does}


PLAYS = {
    "keep the right untapped land for last": (
        "cast {B}{G} by turn 2",
        [basic("B", 6), basic("G", 8), land(12, "pay 0, search Basic to play tapped")],
    ),
    "trade a colourless land for the colour": (
        "cast {U}{U} by turn 2",
        [basic("U", 10), basic("G", 6), land(8, "taps for C, pay 0, search Basic to play tapped")],
    ),
    "count a colour whose terms are met": (
        "cast {B}{B}{B} by turn 3",
        [basic("B", 12), land(8, "taps for U, taps for B if Basic"), {**basic("G", 6), "types": ["Land"]}],
    ),
    "do not count a colour that costs a mana": (
        "cast {B}{B} by turn 2",
        [basic("B", 14), land(10, "taps for C, taps for any paying 1")],
    ),
    "pay for the card that finds a land": (
        "cast {B}{B}{B} by turn 3",
        [basic("B", 12), basic("G", 12), spell(8, "1", "pay 2, search Basic to play tapped")],
    ),
    "store mana a turn early": ("cast {3} by turn 2", [basic("R", 24), spell(8, "R", "pay 0, add R")]),
    "play the land that an Aura can use": (
        "cast {1}{U}{U} by turn 2",
        [basic("U", 15), land(8, "tapped, taps for U"), spell(6, "U", "enchant Land, taps for U")],
    ),
    "let a rock wait for the tapped land": (
        "cast {2}{B} by turn 2",
        [basic("B", 3), basic("R", 12), land(8, "pay 0, search Basic to play tapped"), spell(8, "1", "taps for CC")],
    ),
    "search for a land that will enter untapped": (
        "cast {1}{W}{U} by turn 3",
        [
            basic("W", 6),
            basic("U", 11),
            land(4, "tapped unless at most 1 Land", "WU"),
            spell(6, "1U", "search any card"),
        ],
    ),
    "fetch the colour of a spell in hand": (
        "cast {2} by turn 2",
        [basic("G", 3), basic("U", 3), land(10, "pay 0, search Basic to play"), spell(12, "U", "look 3 take 1")],
    ),
    "keep a land for the creatures that it counts": (
        "cast {4} by turn 3",
        [basic("G", 16), land(8, "taps for G per Creature"), {**spell(10, "G", "taps for G"), "types": ["Creature"]}],
    ),
    "do not count on a rock whose terms are not met": (
        "cast {3} by turn 2",
        [basic("G", 24), spell(8, "G", "taps for GG if 5 Land"), {**spell(8, "G", "taps for G"), "card": "Lima"}],
    ),
    "cycle a colourless land for the colour": (
        "cast {B}{B} by turn 2",
        [basic("B", 8), basic("G", 8), land(8, "taps for C; or cycle 1, search Basic")],
    ),
    "give up no land to draw": (
        "cast {3} by turn 3",
        [basic("B", 20), spell(8, "1B", "sacrifice 1 Land, draw 2")],
    ),
}


@pytest.mark.parametrize("play", PLAYS)
def test_the_fixed_player_comes_within_a_point_of_best_play(play):
    question, deck = PLAYS[play]
    request = {"deck": deck, "deck_size": 60, "question": question}
    best = float(BestPlay(*prepared(request, 2_000_000)).tally.chance)
    assert 0.1 < best < 0.95
    assert fixed_chance(request, 100_000) == pytest.approx(best, abs=0.01)
