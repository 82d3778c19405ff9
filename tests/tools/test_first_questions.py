"""The report for other games than Magic, against the calculator and plain counts."""

from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.forms.rows import answer_form, parse_form
from deckodds.forms.state import FormRow, State
from deckodds.tools.calculator.reading import obstacles

CARDS = {
    "Quick": (8, 1, "Inkable"),
    "Steady": (16, 2, "Inkable"),
    "Dear": (20, 3, "Inkable"),
    "Dry": (16, 2, "Uninkable"),
}
LIST = {
    "decklist": "\n".join(f"{have} {name}" for name, (have, _, _) in CARDS.items()),
    "corrections": [{"card": name, "types": [f"Cost {cost}", ink]} for name, (_, cost, ink) in CARDS.items()],
}
ROWS = [{"card": name, "have": have, "types": [ink]} for name, (have, _, ink) in CARDS.items()]


@pytest.mark.parametrize("options", [{"mulligan": None}, {"on_play": False, "mulligan": {"keep": "best"}}])
def test_a_lorcana_play_needs_its_ink(options):
    found = deckodds.deck_report(**LIST, game="lorcana", **options).first_questions

    def asked(question):
        return deckodds.odds(deck=ROWS, game="lorcana", turn=2, question=question, **options).fraction

    assert found.plays[1].on_curve == asked("[Steady or Dry] + 2 Inkable")
    assert found.plays[1].any_play == asked("Quick + Inkable or [Steady or Dry] + 2 Inkable")
    assert found.plays[1].every_turn == asked("(Quick + Inkable by turn 1) + [Steady or Dry] + Inkable")
    assert found.ink.every_turn[1] == asked("2 Inkable")
    assert (found.ink.uninkable, found.ink.in_hand[0]) == (16, Fraction(comb(44, 7), comb(60, 7)))


def test_one_piece_gives_two_don_a_turn():
    plain = [{"card": name, "types": [f"Cost {cost}"]} for name, (_, cost, _) in CARDS.items()]
    request = {"decklist": LIST["decklist"], "corrections": plain, "game": "one-piece", "mulligan": None}
    first = deckodds.deck_report(**request).first_questions
    assert [turn.income for turn in first.plays] == [1, 3, 5, 7, 9]
    assert first.plays[0].any_play == 1 - Fraction(comb(52, 5), comb(60, 5))


def test_the_mulligan_rate_in_pokemon():
    corrections = [{"card": "Sprout", "types": ["Basic"]}]
    found = deckodds.deck_report(decklist="10 Sprout\n49 Filler\n1 Gem", corrections=corrections, game="pokemon")
    assert round(float(found.first_questions.redeal.rate), 4) == 0.2586
    rows = [{"card": "Basic", "have": 10}, {"card": "Gem", "have": 1}]
    prized = deckodds.odds(deck=rows, deck_size=60, game="pokemon", question="Gem in prizes").fraction
    assert found.first_questions.redeal.prized == {1: prized}


def test_no_basic_in_pokemon_says_why_it_never_happens():
    answer = answer_form(
        parse_form(State({"game": "pokemon", "deck_size": "60"}, [FormRow("10", ["=0"], "Basic")]), Budget())
    )
    assert answer.chance == 0
    assert "25.86%" in obstacles(answer.question.goal, answer.prepared)[0]
