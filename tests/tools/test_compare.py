"""Two lists side by side."""

from fractions import Fraction
from math import comb

import pytest

import deckodds

pytestmark = pytest.mark.usefixtures("few_games")

MONO = "36 Counterspell\n24 Island"
SPLASH = "32 Counterspell\n4 Savannah Lions\n20 Island\n4 Plains"
LED = "Commander\n1 Niv-Mizzet, Parun\nDeck\n{} Island\n{} Mountain\n59 Shock"
POKEMON = "Pokémon: 4\n4 Pikachu SVI 62\n\nEnergy: 56\n56 Basic Lightning Energy SVE 4"


def test_each_report_is_the_one_that_its_list_gets_alone():
    found = deckodds.deck_compare(decklists=[MONO, SPLASH], on_play=False, effects=False).to_dict()
    alone = [deckodds.deck_report(decklist=text, on_play=False, effects=False).to_dict() for text in (MONO, SPLASH)]
    assert found["reports"] == [report | {"permalink": None} for report in alone]
    on_curve = [next(s["on_curve"] for s in r["mana"]["spells"] if s["card"] == "Counterspell") for r in alone]
    counterspell, lions = found["spells"]
    assert [counterspell["before"], counterspell["after"], counterspell["margin"]] == [*on_curve, None]
    assert (lions["card"], lions["before"]) == ("Savannah Lions", None)
    assert [(row["card"], row["before"], row["after"]) for row in found["cards"]] == [
        ("Plains", 0, 4),
        ("Savannah Lions", 0, 4),
        ("Counterspell", 36, 32),
        ("Island", 24, 20),
    ]


def test_a_question_may_name_a_card_that_only_one_list_has():
    question = deckodds.deck_compare(decklists=[MONO, SPLASH], question="Savannah Lions", mulligan=None).question
    assert (question.before, question.after, question.margin) == (0, 1 - Fraction(comb(56, 7), comb(60, 7)), None)


def test_the_commander_is_followed_for_four_turns():
    found = deckodds.deck_compare(decklists=[LED.format(30, 10), LED.format(20, 20)])
    assert [row.turn for row in found.commanders] == [6, 7, 8, 9]
    assert all(0 < row.before < row.after < 1 for row in found.commanders)
    assert [row.card for row in found.spells] == ["Shock"]


@pytest.mark.parametrize("question", ["2 Island by turn 2", "2 Island by turn 2 given 2 Land"])
@pytest.mark.full_effort("advice")
def test_played_lists_share_their_shuffles(question):
    """A card that only shuffles has to be played, and plays as it counts."""
    request = {"decklists": [MONO, "36 Counterspell\n23 Island\n1 Plains"], "question": question, "mulligan": None}
    request["corrections"] = [{"card": "Counterspell", "does": "shuffle"}]
    exact, played = deckodds.deck_compare(**request, effects=False), deckodds.deck_compare(**request)
    for truth, row in ((exact.mean, played.mean), (exact.question, played.question)):
        assert 0 < row.margin < 0.002
        assert row.gain == pytest.approx(truth.gain, abs=1.5 * row.margin)


def test_the_order_of_a_list_is_no_difference():
    found = deckodds.deck_compare(decklists=[MONO, "24 Island\n36 Counterspell"], effects=True)
    assert (found.cards, found.mean.gain) == ([], 0)


def test_lists_of_two_sizes_are_played_apart():
    mean = deckodds.deck_compare(decklists=[MONO, "56 Counterspell\n24 Island"], mulligan=None).mean
    assert mean.gain < -10 * mean.margin < 0


def test_another_game_has_its_cards_and_question():
    lists, basic = [POKEMON, POKEMON.replace("4 Pik", "3 Pik")], {"card": "Pikachu", "types": ["Basic"]}
    found = deckodds.deck_compare(decklists=lists, corrections=[basic], question="2 Pikachu")
    assert (found.mean, found.spells) == (None, [])
    assert found.question.after < found.question.before


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"decklists": [MONO, POKEMON]}, "decklists.1", "read as Magic and the second as Pokémon"),
        ({"decklists": [MONO, ""]}, "decklists.1", "In the second list"),
        ({"decklists": [MONO]}, "decklists", "Give at least 2"),
        ({"decklists": [MONO, SPLASH], "question": "Shivan Dragon"}, "question", "Shivan Dragon"),
    ],
)
def test_refusals(fields, field, words):
    with pytest.raises(deckodds.DeckoddsError, match=words) as refusal:
        deckodds.deck_compare(**fields)
    assert refusal.value.field == field
