"""Best play against a search that forgets nothing, and against the counter when the cards do nothing."""

import random
from contextlib import suppress
from functools import partial

import pytest

from deckodds.engine.best.best_play import BestPlay
from deckodds.engine.draws.counting.exact import Counting
from deckodds.errors import DeckoddsError
from tests.play.decks import DIGGING, LANDS, RAMP, casting_request, prepared, small_request
from tests.play.twin import TooLarge, Twin

MOST_STATES = 2_500
MOST_STEPS = 15_000
"""A game that costs best play more is too large for the twin."""


def is_uncertain(chance):
    return chance is not None and 1e-9 < chance < 1 - 1e-9


def chance_if_small(request):
    best = BestPlay(*prepared(request, MOST_STEPS // 2))
    return best.budget.extra(lambda: best.tally.chance)


def agrees_on_a_hand(request, rng, row=None):
    """Compares one hand whose chance is neither 0 nor 1, and that holds the row. False if none was found."""
    question, deck, deal, budget = prepared(request, MOST_STEPS)
    if (plan := budget.extra(lambda: BestPlay(question, deck, deal, budget).opening)) is None:
        return False
    library = [number for number, card in enumerate(deck.cards) for _ in range(card.in_library)]
    for _ in range(1 if deal.is_midgame else 8):
        hand = rng.sample(library, deal.hand_size)
        bottom = [hand.pop()] if hand and rng.random() < 0.2 else []
        if row is None or row in hand:
            worth = budget.extra(partial(plan.judge.worth, plan.hand_of(hand), plan.hand_of(bottom)))
            if worth is None:
                break
            if is_uncertain(worth[0]):
                with suppress(TooLarge):
                    assert worth == pytest.approx(
                        Twin(question, deck, deal, MOST_STATES).worth(hand, bottom), abs=1e-11
                    )
                    return True
                break
    return False


@pytest.mark.parametrize("does", dict.fromkeys(LANDS + RAMP + DIGGING))
def test_every_step_agrees_with_the_twin(does):
    rng, row = random.Random(does), 1 if does in LANDS else 2

    def request():
        while len((found := small_request(rng))["deck"]) < 5:
            pass
        found["deck"][row]["does"] = does
        found["deck"][1].pop("cost", None)
        return found

    assert any(agrees_on_a_hand(request(), rng, row) for _ in range(60))


def test_random_hands_agree_with_the_twin():
    requests = [small_request, small_request, casting_request] * 15
    compared = sum(agrees_on_a_hand(make(rng := random.Random(seed)), rng) for seed, make in enumerate(requests))
    assert compared >= 15


@pytest.mark.parametrize("start", ["mulligan", "given", "pokemon", "in_play", "commanders"])
def test_whole_games_agree_with_the_twin(start):
    compared = 0
    for seed in range(2_000):
        request = small_request(random.Random(seed))
        if start in str(request) and "turn 3" not in request["question"] and is_uncertain(chance_if_small(request)):
            best = BestPlay(*prepared(request))
            with suppress(TooLarge):
                twin = Twin(best.question, best.deck, best.deal, 2 * MOST_STATES)
                assert best.tally.chance == pytest.approx(twin.chance(), abs=1e-11), request
                assert twin.allows(best.sample_game(seed)), request
                compared += 1
        if compared == 2:
            return
    pytest.fail("Too few games were compared.")


def test_cards_that_do_nothing_give_the_counters_chance():
    chances = []
    for rng in map(random.Random, range(120)):
        request = small_request(rng, does_things=False, scale=4) | {"hand_size": 5}
        if rng.random() < 0.2 and request["game"] == "magic":
            request["smoother"] = rng.choice(["closest", "arena"])
        if rng.random() < 0.2 and request["game"] == "magic":
            request |= {"game": rng.choice(["lorcana", "riftbound", "digimon"]), "mulligan": {"keep": "best"}}
            request.pop("smoother", None)
        with suppress(DeckoddsError):
            counted = Counting(*prepared(request, 300_000)).tally.chance
            played = BestPlay(*prepared(request, 300_000)).tally.chance
            assert played == counted or played == pytest.approx(float(counted), abs=1e-11), request
            chances.append(counted)
    assert sum(map(is_uncertain, chances)) > 80


def test_random_lands_give_the_counters_chance():
    chances = []
    for rng in map(random.Random, range(120)):
        request = casting_request(rng, spells=[""], lands=[""])
        chances.append(Counting(*prepared(request)).tally.chance)
        assert BestPlay(*prepared(request)).tally.chance == pytest.approx(float(chances[-1]), abs=1e-11), request
    assert sum(map(is_uncertain, chances)) > 50


@pytest.mark.parametrize("cost", ["{1}{W}", "{W}{U}", "{W/U}{W/U}{U}", "{2/W}{U}", "{C}{1}", "{S}{W}"])
@pytest.mark.parametrize("keep", [None, "karsten", "cast {W}{U}"])
def test_one_cast_from_lands_gives_the_counters_chance(cost, keep):
    lands = [("W", False, ["Snow"]), ("U", False, []), ("WU", True, []), ("C", False, [])]
    deck = [
        {"card": f"Place{row}x", "have": 5, "types": ["Land", *types], "produces": produces, "tapped": tapped}
        for row, (produces, tapped, types) in enumerate(lands)
    ]
    request = {"deck": deck, "deck_size": 50, "question": f"cast {cost} by turn 3"}
    request |= {"mulligan": {"keep": keep}} if keep else {}
    counted = Counting(*prepared(request)).tally.chance
    assert is_uncertain(counted)
    assert BestPlay(*prepared(request)).tally.chance == pytest.approx(float(counted), abs=1e-11)
