import random
from dataclasses import replace

import pytest

from deckodds.engine.counting import logic
from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.opening import london as mulligan
from deckodds.model.game import GAMES
from tests import generated, twin

TIMES = [" by turn 1", " by turn 2", " by turn 3", " in opening hand", " in library", " in library by turn 2"]


def agree(prepared, text):
    question = prepared.read(text)
    counted, played = prepared.calculate(question).tally.chance, twin.chance(question, prepared.deck, prepared.deal)
    if prepared.deal.smoother == "arena" and played is not None:
        assert float(counted) == pytest.approx(float(played), abs=1e-12), text
    else:
        assert counted == played, text


@pytest.mark.parametrize("seed", range(150))
@pytest.mark.parametrize("by_draw", [False, True])
def test_any_question(seed, by_draw, monkeypatch):
    monkeypatch.setattr(CompiledQuestion, "prefers_draws", lambda *_: by_draw)
    rng = random.Random(seed)
    far = rng.choice([{}, {"draw": rng.randint(0, 7)}, {"turn": 2}])
    prepared = generated.prepared(
        deck=generated.rows(rng, 7), deck_size=7, hand_size=2, on_play=rng.random() < 0.5, **far
    )
    agree(prepared, generated.question(rng, [*TIMES, " in 1 cards", " in 5 cards"]))


@pytest.mark.parametrize("seed", range(60))
def test_matchings_kept_whole(seed, monkeypatch):
    monkeypatch.setattr(logic, "_FEW_UNIONS", 0)
    rng = random.Random(seed)
    prepared = generated.prepared(deck=generated.rows(rng, 7), deck_size=7, hand_size=2, draw=4)
    agree(prepared, generated.question(rng, TIMES[:3]))


@pytest.mark.parametrize("seed", range(120))
def test_casting(seed):
    rng = random.Random(seed)
    prepared = generated.prepared(deck=generated.rows(rng, 6), deck_size=6, hand_size=2, on_play=rng.random() < 0.6)
    agree(prepared, generated.question(rng, TIMES[:2], cast=True, depth=seed % 2))


@pytest.mark.parametrize("seed", range(120))
def test_mulligans(seed, monkeypatch):
    if seed % 4 == 0:
        monkeypatch.setattr(mulligan, "_FEW_DRAWS", -1)
        monkeypatch.setattr(CompiledQuestion, "prefers_draws", lambda *_: False)
    rng = random.Random(seed)
    prepared = generated.prepared(
        deck=generated.rows(rng, 7),
        deck_size=7,
        hand_size=3,
        turn=2,
        game=rng.choice(["magic", "commander"]),
        mulligan={"keep": rng.choice(["best", "best", "1 to 2 Land", "Ax or Bx + Cx"]), "down_to": rng.randint(0, 3)},
        smoother=rng.choice([None, None, "closest", "weighted"]),
    )
    agree(prepared, generated.question(rng, TIMES, cast=seed % 10 == 1, depth=1))


@pytest.mark.parametrize("seed", range(30))
def test_smoothers(seed):
    rng = random.Random(seed)
    smoother = ["closest", "weighted", "arena"][seed % 3]
    prepared = generated.prepared(
        deck=generated.rows(rng, 7), deck_size=7, hand_size=2 if seed % 3 == 2 else 4, turn=2, smoother=smoother
    )
    agree(prepared, generated.question(rng, TIMES, depth=1))


@pytest.mark.parametrize("seed", range(40))
def test_redraw_and_prizes(seed, monkeypatch):
    monkeypatch.setitem(GAMES, "pokemon", replace(GAMES["pokemon"], prizes=2))
    rng = random.Random(seed)
    deck = generated.rows(rng, 6, "Basic")
    deck[0]["have"] += 1
    prepared = generated.prepared(deck=deck, deck_size=7, hand_size=2, game="pokemon")
    agree(prepared, generated.question(rng, [*TIMES, " in prizes", " in prizes"], "Basic", depth=1))


@pytest.mark.parametrize("seed", range(40))
def test_mid_game(seed):
    rng = random.Random(seed)
    deck = generated.rows(rng, 6)
    for row, marked in zip(rng.sample(deck, 3), ("drawn", "drawn", "gone"), strict=True):
        row |= {"have": row["have"] + 1, marked: 1}
    agree(
        generated.prepared(deck=deck, deck_size=9, draw=2),
        generated.question(rng, [" in 1 cards", " in 4 cards", " in library"]),
    )
