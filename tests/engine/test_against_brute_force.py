"""The exact counter against the twin, on generated questions."""

from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

import pytest

from deckodds.engine.draws.counting import counters, judge, logic, polynomials
from deckodds.language.questions.vocabulary import Vocabulary
from deckodds.model.deck import Deck, Half
from deckodds.model.game import GAMES
from deckodds.model.mana import read_cost
from tests import generated, twin

TIMES = [" by turn 1", " by turn 2", " by turn 3", " in opening hand", " in library", " in library by turn 2"]

BY_DRAW = [patch.object(counters, "prefers_draws", lambda *_: True)]
BY_CLASS = [
    patch.object(counters, "prefers_draws", lambda *_: False),
    patch.multiple(judge, prefers_draws=lambda *_: False, _FEW_DRAWS=-1),
]
AS_IF_LARGE = [*BY_CLASS, patch.object(polynomials, "_SMALL_BITS", 0)]


def counted(case):
    prepared, text = case
    return prepared.calculate(prepared.read(text)).tally.chance


def agree(make, count, *also):
    """`make` turns a seeded generator into a prepared deck and a question. `also` forces other ways to count it."""
    telling = 0
    for prepared, text in generated.telling(make, counted, count):
        played = twin.chance(prepared.read(text), prepared.deck, prepared.deal)
        telling += generated.is_telling(played)
        if prepared.deal.smoother == "arena" and played is not None:
            played = pytest.approx(float(played), abs=1e-12)
        for patches in ([], *also):
            with ExitStack() as stack:
                for each in patches:
                    stack.enter_context(each)
                assert counted((prepared, text)) == played, (text, prepared.deck, prepared.deal)
    assert telling > 0.8 * count


def any_question(rng):
    far = rng.choice([{}, {"draw": rng.randint(0, 7)}, {"turn": 2}])
    deck = generated.rows(rng, 7)
    prepared = generated.prepared(deck=deck, deck_size=7, hand_size=2, on_play=rng.random() < 0.5, **far)
    return prepared, generated.question(rng, [*TIMES, " in 1 cards", " in 5 cards"])


def test_any_question():
    agree(any_question, 24, BY_DRAW, BY_CLASS, AS_IF_LARGE)


def test_matchings_kept_whole(monkeypatch):
    monkeypatch.setattr(logic, "_FEW_UNIONS", -100)

    def make(rng):
        prepared = generated.prepared(deck=generated.rows(rng, 7), deck_size=7, hand_size=2, draw=4)
        sets = ["[{} or {}]".format(*rng.sample(generated.NAMES, 2)) for _ in range(3)]
        pieces = [f"({rng.choice([1, 1, 2])} {cards}{rng.choice(['', *TIMES[:3]])})" for cards in sets]
        return prepared, " + ".join(pieces)

    agree(make, 16)


def test_counts_of_options():
    def make(rng):
        prepared = generated.prepared(deck=generated.rows(rng, 6), deck_size=6, hand_size=2, draw=3)
        amount = rng.choice(["no", "at most 1", "exactly 1", "exactly 2", "1 to 2", "2 to 3", "exactly 3"])
        options = [rng.choice(["", "2 ", "no "]) + name for name in rng.sample(generated.NAMES, rng.randint(1, 4))]
        return prepared, f"{amount} of ({', '.join(options)})"

    agree(make, 24)


def test_different_names():
    def make(rng):
        prepared = generated.prepared(deck=generated.rows(rng, 7), deck_size=7, hand_size=2, draw=4)
        return prepared, generated.question(rng, TIMES, depth=rng.randint(0, 1), different=True)

    agree(make, 16)


def test_casting():
    def make(rng):
        deck = generated.rows(rng, 6)
        prepared = generated.prepared(deck=deck, deck_size=6, hand_size=2, on_play=rng.random() < 0.6)
        return prepared, generated.question(rng, TIMES[:2], cast=True, depth=1)

    agree(make, 24)


@pytest.mark.parametrize("draws_per_turn", [1, 2, 3])
def test_one_cast(draws_per_turn):
    """Cx is often a land too. It has one cost with Dx, and both are of the type Spell."""

    def make(rng):
        deck, cost = generated.rows(rng, 7), rng.choice([*generated.COSTS, "{3}", "{2}{U}", "{S}{1}"])
        deck[1]["types"].append("Snow")
        for row in deck[2:]:
            row |= {"cost": cost, "types": [*row["types"], "Spell"]}
        turn = min(max(1, read_cost(cost).mana_value) + rng.choice([0, 0, 1]), 1 + 6 // draws_per_turn, 4)
        on_play = draws_per_turn > 1 or rng.random() < 0.5
        hand_size = 2 if draws_per_turn == 1 else 1
        prepared = generated.prepared(
            deck=deck, deck_size=7, hand_size=hand_size, on_play=on_play, draws_per_turn=draws_per_turn
        )
        asked = rng.choice([f"cast {cost}", "cast Cx", "cast Spell", "pay for Cx"])
        return prepared, f"{asked} by turn {turn}"

    agree(make, 12)


@pytest.mark.parametrize("draws_per_turn", [1, 2])
@pytest.mark.parametrize(("cost", "turn"), [("1", 1), ("2", 2), ("2", 3), ("3", 3)])
@pytest.mark.parametrize("modal_is_tapped", [False, True])
def test_a_modal_card_among_tapped_lands(modal_is_tapped, cost, turn, draws_per_turn):
    deck = [
        {"card": "Modal", "have": 2, "types": ["Land"], "cost": cost, "tapped": modal_is_tapped},
        {"card": "Cave", "have": 2, "types": ["Land"], "tapped": not modal_is_tapped},
    ]
    prepared = generated.prepared(deck=deck, deck_size=6, hand_size=2, draws_per_turn=draws_per_turn)
    text = f"cast Modal by turn {turn}"
    assert counted((prepared, text)) == twin.chance(prepared.read(text), prepared.deck, prepared.deal)


@pytest.mark.parametrize("verb", ["cast", "pay for"])
def test_split_cards(verb):
    def make(rng):
        prepared = generated.prepared(deck=generated.rows(rng, 6), deck_size=6, hand_size=2)
        halves = tuple(Half(name, read_cost(rng.choice(generated.COSTS))) for name in ("Left", "Right"))
        cards = list(prepared.deck.cards)
        cards[3] = replace(cards[3], halves=halves, cost=halves[0].cost, aliases=("Left // Right", "Left", "Right"))
        deck = Deck(tuple(cards))
        prepared = replace(prepared, deck=deck, vocabulary=Vocabulary(deck, prepared.budget))
        name, when = rng.choice(["Dx", "Left", "Right"]), f"by turn {rng.randint(2, 3)}"
        costs = [half.cost for half in halves if name in ("Dx", half.name)]
        spelt_out = f"({' or '.join(f'cast {cost}' for cost in costs)}){' and Dx' if verb == 'cast' else ''}"
        case = prepared, f"{verb} {name} {when}"
        assert counted(case) == counted((prepared, f"({spelt_out}) {when}"))
        return case

    agree(make, 6)


def test_mulligans():
    def make(rng):
        keep = rng.choice(["best", "best", "1 to 2 Land", "Ax or Bx + Cx"])
        prepared = generated.prepared(
            deck=generated.rows(rng, 7),
            deck_size=7,
            hand_size=3,
            turn=2,
            game=rng.choice(["magic", "commander"]),
            mulligan={"keep": keep, "down_to": rng.randint(0, 3)},
            smoother=rng.choice([None, None, "closest", "weighted"]),
        )
        return prepared, generated.question(rng, TIMES, cast=rng.random() < 0.2, depth=1)

    agree(make, 16, BY_CLASS)


@pytest.mark.parametrize(("smoother", "hand_size"), [("closest", 3), ("weighted", 4), ("arena", 2)])
def test_smoothers(smoother, hand_size):
    def make(rng):
        deck = generated.rows(rng, 7)
        prepared = generated.prepared(deck=deck, deck_size=7, hand_size=hand_size, turn=2, smoother=smoother)
        return prepared, generated.question(rng, TIMES, depth=1)

    agree(make, 2)


def test_redraw_and_prizes(monkeypatch):
    monkeypatch.setitem(GAMES, "pokemon", replace(GAMES["pokemon"], prizes=2))

    def make(rng):
        deck = generated.rows(rng, 6, "Basic")
        deck[0]["have"] += 1
        prepared = generated.prepared(deck=deck, deck_size=7, hand_size=2, game="pokemon")
        return prepared, generated.question(rng, [*TIMES, " in prizes", " in prizes"], "Basic", depth=1)

    agree(make, 16)


def test_mid_game():
    def make(rng):
        deck = generated.rows(rng, 6)
        for marked in ("drawn", "in_play", "gone"):
            row = rng.choice(deck)
            row |= {"have": row["have"] + 1, marked: 1}
        prepared = generated.prepared(deck=deck, deck_size=9, draw=2)
        times = [" in 1 cards", " in 4 cards", " in library"]
        return prepared, generated.question(rng, times, depth=1, different=rng.random() < 0.2)

    agree(make, 16)
