import random
from dataclasses import replace

import pytest

from deckodds.engine.mana.mana_base import ManaBase
from deckodds.engine.mana.sources import SourceCurve
from deckodds.model.condition import Cast, Question
from deckodds.model.deal import Deal
from deckodds.model.game import GAMES
from deckodds.model.mana import read_cost
from tests import generated, twin

PLAIN_COSTS = [cost for cost in generated.COSTS if "2/" not in cost]


@pytest.mark.parametrize("seed", range(25))
def test_mana_base_against_brute_force(seed):
    rng = random.Random(seed)
    prepared = generated.prepared(deck=generated.rows(rng, 6), deck_size=6, hand_size=2, on_play=seed % 2 == 0)
    base = ManaBase(prepared.deck, prepared.deal, 3, prepared.budget)
    for cost in map(read_cost, rng.sample(PLAIN_COSTS, 2)):
        for turn in (1, 2, 3):
            assert base.chance_to_pay(cost, turn) == twin.chance(
                Question(Cast(cost, turn=turn)), prepared.deck, prepared.deal
            )


@pytest.mark.parametrize("seed", range(24))
def test_mana_base_against_the_general_engine_at_full_size(seed):
    rng = random.Random(seed)
    deck = [
        {
            "card": f"L{i}",
            "have": rng.randint(0, 4),
            "types": ["Land", *["Snow"] * (i % 5 == 0)],
            "tapped": rng.random() < 0.4,
        }
        | {"produces": rng.choice(["W", "U", "B", "WU", "UB", "WUB", "C", "", None])}
        for i in range(12)
    ]
    prepared = generated.prepared(
        deck=deck, deck_size=60, on_play=seed % 2 == 0, smoother=[None, "closest", "weighted"][seed % 3]
    )
    base = ManaBase(prepared.deck, prepared.deal, 6, prepared.budget)
    swapped = prepared.deck.with_counts({0: 5, 1: 0})
    for text in rng.sample(["W", "WW", "1WU", "WUB", "2UU", "{W/U}{B}", "{S}{1}", "3", "WWUUB"], 3):
        cost = read_cost(text)
        for turn in (cost.mana_value, cost.mana_value + 1):
            calculation = prepared.calculate(Question(Cast(cost, turn=turn)))
            assert base.chance_to_pay(cost, turn) == calculation.tally.chance
            assert base.with_counts(swapped).chance_to_pay(cost, turn) == calculation.with_counts(swapped).chance
    assert base.chance_of_lands(3, 4) == prepared.calculate(prepared.read("3 Land by turn 4")).tally.chance


@pytest.mark.parametrize("game", ["magic", "commander"])
@pytest.mark.parametrize(("pips", "mana"), [(1, 1), (2, 3), (3, 3), (4, 4), (4, 5), (1, 6)])
def test_source_curve_against_the_mulligan_engine(game, pips, mana):
    for sources in (3, 11, 17):
        deck = [
            {"card": "Source", "have": sources, "types": ["Land"]},
            {"card": "Off", "have": 17 - sources, "types": ["Land"]},
        ]
        prepared = generated.prepared(deck=deck, deck_size=40, turn=mana, game=game, mulligan={"keep": "karsten"})
        curve = SourceCurve(40, 17, replace(Deal(), game=GAMES[game]), pips, mana, prepared.budget)
        assert (
            curve.chance(sources) == prepared.calculate(prepared.read(f"{pips} Source given {mana} Land")).tally.chance
        )
