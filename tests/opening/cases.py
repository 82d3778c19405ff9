"""Requests and questions that the tests of starts share."""

from deckodds.engine.calculation import Sampling
from deckodds.engine.draws.counting.exact import Counting
from deckodds.engine.draws.shuffling.shuffles import Shuffles
from tests import generated

BEST = {"keep": "best"}
PIECES = [f"Piece{letter}x" for letter in "abcdefghijklmnopqrst"]


def pieces(kinds, copies=4):
    return [{"have": copies, "card": name} for name in PIECES[:kinds]]


def groups(kinds, size=2):
    """Any one of several combinations, each of `size` pieces."""
    return " or ".join(f"({' + '.join(PIECES[first : first + size])})" for first in range(0, kinds, size))


def counted(question, **request):
    prepared = generated.prepared(**request)
    return Counting(prepared.read(question), prepared.deck, prepared.deal, prepared.budget)


def shuffled(calculation, trials=None, seed=1, budget=None):
    budget = budget or calculation.budget
    return Shuffles(calculation.question, calculation.deck, calculation.deal, budget, Sampling(trials, seed))


def small_game(rng, redraw):
    """Seven cards at most, so that some games draw the whole library."""
    prizes = rng.random() < 0.12
    size, hand_size = (10, 2) if prizes else (rng.randint(6, 7), rng.randint(2, 4))
    suffixes = [" in opening hand", f" in {hand_size + 1} cards", f" in {hand_size + 2} cards", " in library"]
    suffixes += [" in prizes"] if prizes else [f" in {size} cards", f" in {size - 1} cards"]
    deck = generated.rows(rng, size)
    if prizes:
        deck = [row | {"have": have} for row, have in zip(deck, (2, 1, 0, 0), strict=True)]
    return counted(
        generated.question(rng, suffixes, cast=not prizes and hand_size < 4 and rng.random() < 0.3, depth=1),
        deck=deck,
        deck_size=size,
        game="pokemon" if prizes else "magic",
        hand_size=hand_size,
        redraw=redraw,
        on_play=rng.random() < 0.5,
        mulligan={"keep": rng.choice(["best", "best", "Ax", "1 to 2 Land", "Bx or no Cx"])},
    )
