"""The tutor tick against every order of a small deck, in which a tutor really searches the library."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.model.game import GAMES
from deckodds.schema.links import FormRow, State
from deckodds.web.forms.rows import form_work, parse_form
from deckodds.web.pages.rows.details import extras, with_figures
from tests.twin import assignable, orders


def row(have, need, card, **more):
    return FormRow(str(have), [str(need)], card, **more)


def answered(*rows, **fields):
    state, budget = State({name: str(value) for name, value in fields.items()}, list(rows)), Budget()
    parsed = parse_form(state, budget)
    answer = finished(form_work(parsed))
    return answer, lambda: finished(with_figures(extras(state, parsed, answer), state, parsed, answer))


FINDER = row(4, "", "Finder", tutor="yes")


@pytest.mark.parametrize(
    ("rows", "chance"),
    [
        ([row(1, 1, "Piece", gone="1")], 0),
        ([row(1, 2, "Piece")], 0),
        ([row(0, 1, "Piece")], 0),
        ([row(1, 1, "Piece", types="Part"), row("", 1, "Part")], 0),
    ],
)
def test_a_tutor_finds_only_what_is_there(rows, chance):
    assert answered(*rows, FINDER, deck_size=60, upto=7)[0].chance == chance


def test_a_tutor_serves_a_range_and_the_page_says_how():
    rows = row(3, "1-3", "A"), row(3, 1, "B"), row(3, "", "Finder", tutor="yes")
    answer, more = answered(*rows, deck_size=40, game="yugioh")
    assert answer.chance == Fraction(4917, 18278)
    assert "upper limit" in more().notes[0]


def test_a_sweep_to_no_copies_leaves_a_tutor_nothing():
    _, more = answered(row(1, 1, "Piece"), FINDER, deck_size=60, vary="card:Piece", vary_range="0-1")
    none, one = more().sweep.chances[0]
    assert none == 0 < one


def searched(deck, needs, hand, prizes):
    wins = games = 0
    for order, ways in orders(deck, len(deck)):
        drawn, library = order[:hand], order[hand : len(order) - prizes]
        if prizes and "Basic" not in drawn:
            continue
        slots = [kinds for kinds, count in needs for _ in range(count)]
        found = [run for count in range(drawn.count("T") + 1) for run, _ in orders(library, min(count, len(library)))]
        games += ways
        wins += ways * any(
            assignable([{i for i, card in enumerate(drawn + run) if card in kinds} for kinds in slots]) for run in found
        )
    return Fraction(wins, games)


def test_against_real_searches(monkeypatch):
    monkeypatch.setitem(GAMES, "pokemon", replace(GAMES["pokemon"], prizes=2))
    chances = []
    for seed in range(16):
        rng = random.Random(seed)
        a, b = rng.randint(1, 2), rng.randint(1, 2)
        need, either = rng.randint(1, a), rng.randint(0, 1)
        rows = [row(a, need, "A"), row(b, "", "B"), row(2, "", "T", tutor="yes"), row(7 - a - b - 2, "", "Basic")]
        game = rng.choice(["pokemon", "yugioh"])
        answer, _ = answered(*rows, row("", either, "A or B"), game=game, hand_size=3)
        deck = ["A"] * a + ["B"] * b + ["T"] * 2 + ["Basic"] * (5 - a - b)
        assert answer.chance == searched(deck, [({"A"}, need), ({"A", "B"}, either)], 3, GAMES[game].prizes)
        chances.append(answer.chance)
    assert sum(0 < chance < 1 for chance in chances) >= 14
