"""The report for other games than Magic, against the calculator and plain counts."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.schema.links import FormRow, State
from deckodds.tools.calculator.explaining import obstacles
from deckodds.web.forms.rows import form_work, parse_form
from tests import twin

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


def test_the_coin_pays_one_more_on_a_single_turn():
    costs = [1, 2, 2, 3, 3, 4, 6, 6, 6, 6, 6, 6]
    decklist = "\n".join(f"{costs.count(cost)} Drop{cost} [Cost {cost}]" for cost in set(costs))
    plays = deckodds.deck_report(
        decklist=decklist, game="hearthstone", on_play=False, mulligan=None
    ).first_questions.plays

    def curves_out(order):
        picks = product(*(range(4 + turn) for turn in (1, 2, 3)))
        overs = ([order[at] - turn for turn, at in enumerate(pick, 1)] for pick in picks if len(set(pick)) == 3)
        return any(min(over) == 0 and sum(over) <= 1 for over in overs)

    games = [(order, ways) for order, ways in twin.orders(costs, 7) if list(order[:5]) == sorted(order[:5])]
    games = [(order, ways * len(list(twin.orders(order[:5], 5)))) for order, ways in games]
    total = sum(ways for _, ways in games)
    assert plays[2].every_turn == Fraction(sum(ways for order, ways in games if curves_out(order)), total)
    assert plays[0].any_play == 1 - Fraction(comb(9, 5), comb(12, 5))


MARKED = (
    "9 Opener [Starters]\n3 Both [Starter] [Extender]\n4 More [Extender]\n9 Ash [Hand trap]\n2 Garnet [Brick]\n{} Rest"
)


@pytest.mark.parametrize(("game", "rest"), [("yugioh", 13), ("one-piece", 23), ("riftbound", 12), ("hearthstone", 3)])
def test_the_marks_become_a_goal_that_the_calculator_agrees_with(game, rest):
    request = {
        "decklist": MARKED.format(rest),
        "game": game,
        "mulligan": None if game == "yugioh" else {"keep": "best"},
    }
    marks = deckodds.deck_report(**request).first_questions.marks
    assert marks.counts == {"Starter": 12, "Extender": 7, "Interruption": 9, "Brick": 2}
    seats = [deckodds.odds(**request, question=marks.question, on_play=first).fraction for first in (True, False)]
    assert [marks.goal.going_first, marks.goal.going_second] == seats
    assert marks.split.chance > seats[0]
    assert game == "yugioh" or marks.keeping.without < marks.keeping.chance <= seats[0]


def test_the_usual_questions_and_the_best_split_of_a_yugioh_deck():
    marks = deckodds.deck_report(
        decklist="14 Starters\n4 Hand traps\n2 Bricks\n20 Rest", game="yugioh"
    ).first_questions.marks

    def misses(cards, seen=5):
        return Fraction(comb(40 - cards, seen), comb(40, seen))

    hands = {hand.holding: (hand.going_first, hand.going_second) for hand in marks.hands}
    assert hands["a starter"] == (1 - misses(14), 1 - misses(14, 6))
    assert hands["a starter and an interruption"][0] == 1 - misses(14) - misses(4) + misses(18)
    assert hands["a brick"][0] == 1 - misses(2)
    assert marks.split.counts == {"Starter": 9, "Interruption": 9}
    assert marks.split.chance == misses(2) - 2 * misses(11) + misses(20)


def test_doubles_are_those_of_every_hand():
    found = deckodds.deck_report(decklist="3 Ax\n2 Bx\n2 Cx\n1 Dx\n1 Ex\n1 Fx", game="yugioh").first_questions
    hands = list(combinations("AAABBCCDEF", 5))
    assert found.doubles == Fraction(sum(len(set(hand)) < 5 for hand in hands), len(hands))


def test_the_mulligan_rate_in_pokemon():
    corrections = [{"card": "Sprout", "types": ["Basic"]}]
    found = deckodds.deck_report(decklist="10 Sprout\n49 Filler\n1 Gem", corrections=corrections, game="pokemon")
    assert round(float(found.first_questions.redeal.rate), 4) == 0.2586
    rows = [{"card": "Basic", "have": 10}, {"card": "Gem", "have": 1}]
    prized = deckodds.odds(deck=rows, deck_size=60, game="pokemon", question="Gem in prizes").fraction
    assert found.first_questions.redeal.prized == {1: prized}


def test_no_basic_in_pokemon_says_why_it_never_happens():
    parsed = parse_form(State({"game": "pokemon", "deck_size": "60"}, [FormRow("10", ["=0"], "Basic")]), Budget())
    answer = finished(form_work(parsed))
    assert answer.chance == 0
    assert "25.86%" in obstacles(answer.question.goal, answer.prepared)[0]
