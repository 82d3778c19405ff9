import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from deckodds.budget import Budget
from deckodds.engine.draws.mana.mana_base import ManaBase
from deckodds.engine.draws.mana.sources import SourceCurve
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Cast, Question
from deckodds.model.game import GAMES, Deal
from deckodds.model.mana import read_cost
from tests import generated, twin


@pytest.mark.parametrize(
    "rules",
    [
        {"hand_size": 2},
        {"hand_size": 1, "draws_per_turn": 2},
        {"hand_size": 3, "mulligan": {"keep": "1 to 2 Land", "down_to": 1}},
        {"hand_size": 4, "mulligan": {"keep": "no Land or exactly 1 Land", "down_to": 2}},
    ],
)
def test_mana_base_against_brute_force(rules):
    def make(rng):
        prepared = generated.prepared(deck=generated.rows(rng, 7), deck_size=7, on_play=rng.random() < 0.5, **rules)
        cost = read_cost(rng.choice(generated.COSTS))
        return prepared, cost, min(3, max(1, cost.mana_value) + rng.randint(0, 1))

    def counted(case):
        prepared, cost, turn = case
        return ManaBase(prepared.deck, prepared.deal, 3, prepared.budget).chance_to_pay(cost, turn)

    telling = 0
    for prepared, cost, turn in generated.telling(make, counted, 4):
        played = twin.chance(Question(Cast(cost, turn=turn)), prepared.deck, prepared.deal)
        assert counted((prepared, cost, turn)) == played
        telling += generated.is_telling(played)
    assert telling == 4


def lands(rng, rows):
    colours = ["W", "U", "B", "WU", "UB", "WUB", "C", "", None]
    return [
        {
            "card": f"L{row}",
            "have": rng.randint(0, 4),
            "types": ["Land", "Snow"] if row % 5 == 0 else ["Land"],
            "tapped": rng.random() < 0.4,
            "produces": rng.choice(colours),
        }
        for row in range(rows)
    ]


def compare_with_the_general_counter(rng, prepared):
    """Gives the chances that were compared."""
    base = ManaBase(prepared.deck, prepared.deal, 6, prepared.budget)
    chances = []
    for text in rng.sample(["W", "WW", "1WU", "WUB", "2UU", "{W/U}{B}", "{S}{1}", "3", "WWUU", "{2/W}{U}"], 3):
        cost = read_cost(text)
        for turn in (cost.mana_value, cost.mana_value + 1):
            calculation = prepared.calculate(Question(Cast(cost, turn=turn)))
            assert base.chance_to_pay(cost, turn) == calculation.tally.chance
            chances.append(calculation.tally.chance)
    paid, enough = base.chance_with_and_of_lands(read_cost("1W"), 2, 3)
    assert paid / enough == prepared.calculate(prepared.read("cast 1W by turn 3 given 2 Land by turn 3")).tally.chance
    assert base.chance_of_lands(3, 4) == prepared.calculate(prepared.read("3 Land by turn 4")).tally.chance
    return chances


@pytest.mark.parametrize(
    ("rows", "deck_size", "decks", "rules"),
    [
        (12, 60, 3, {}),
        (12, 60, 2, {"smoother": "closest"}),
        (6, 30, 3, {"mulligan": {"keep": "karsten"}}),
        (6, 30, 1, {"mulligan": {"keep": "karsten"}, "game": "commander", "smoother": "weighted"}),
        (6, 30, 1, {"mulligan": {"keep": "2 Land and not 5 Land", "down_to": 2}}),
    ],
)
def test_mana_base_against_the_general_counter(rows, deck_size, decks, rules):
    chances = []
    for seed in range(decks):
        rng = random.Random(seed)
        prepared = generated.prepared(deck=lands(rng, rows), deck_size=deck_size, on_play=seed % 2 == 0, **rules)
        chances += compare_with_the_general_counter(rng, prepared)
    assert sum(map(generated.is_telling, chances)) > len(chances) / 2


@pytest.mark.parametrize("keep", ["2 Land + L1", "2 Land and L1", "2 different Land", "best"])
def test_mana_base_under_a_keep_rule_that_looks_past_the_land_count(keep):
    deck = [{"card": f"L{row}", "have": 5, "types": ["Land"], "produces": colour} for row, colour in enumerate("WU")]
    prepared = generated.prepared(deck=deck, deck_size=30, mulligan={"keep": keep})
    base = ManaBase(prepared.deck, prepared.deal, 3, prepared.budget)
    paid, enough = base.chance_with_and_of_lands(read_cost("1W"), 2, 3)
    assert paid == prepared.calculate(prepared.read("cast 1W by turn 3")).tally.chance
    assert paid / enough == prepared.calculate(prepared.read("cast 1W by turn 3 given 2 Land by turn 3")).tally.chance


def benchmark_deck(name, keep="karsten"):
    text = (Path(__file__).parents[2] / f"benchmarks/decks/{name}.txt").read_text("utf-8")
    return generated.prepared(decklist=text, mulligan={"keep": keep})


@pytest.mark.parametrize("keep", ["karsten", "2 to 5 Land"])
def test_every_cost_of_a_three_colour_deck_fits_the_budget_under_mulligans(keep):
    prepared, budget = benchmark_deck("three-colours", keep), Budget()
    base = ManaBase(prepared.deck, prepared.deal, 12, budget)
    costs = {card.cost for card in prepared.deck.cards if card.cost}
    assert all(0 < base.chance_to_pay(cost, cost.mana_value + 1) <= 1 for cost in costs)
    assert budget.spent < 400_000


def test_a_cost_with_too_many_hands_is_refused_before_the_work():
    prepared, budget = benchmark_deck("five-colours"), Budget()
    with pytest.raises(DeckoddsError, match="too many different hands"):
        ManaBase(prepared.deck, prepared.deal, 5, budget).chance_to_pay(read_cost("WUBRG"), 5)
    assert budget.spent < 50_000


def test_the_modal_card_that_is_cast_is_not_also_a_land():
    deck = [
        {"card": "Modal", "have": 2, "types": ["Land"], "produces": "W", "cost": "2"},
        {"card": "Cave", "have": 2, "types": ["Land"], "produces": "W", "tapped": True},
    ]
    prepared = generated.prepared(deck=deck, deck_size=4, hand_size=2)
    # Three cards are seen. They must be both Modals and a Cave, and the Cave must be in the first two: 1/2 of 2/3.
    assert prepared.calculate(prepared.read("cast Modal by turn 2")).tally.chance == Fraction(1, 3)


def test_land_drops_queue_when_several_cards_are_drawn_a_turn():
    deck = [{"card": "Plot", "have": 3, "types": ["Land"]}]
    prepared = generated.prepared(deck=deck, deck_size=5, hand_size=1, draws_per_turn=2)
    # All five cards are seen. The first must be a land (3/5), and so must one of the next two (5/6).
    assert prepared.calculate(prepared.read("cast 3 by turn 3")).tally.chance == Fraction(1, 2)


@pytest.mark.parametrize("game", ["magic", "commander"])
@pytest.mark.parametrize(("pips", "mana"), [(1, 1), (2, 3), (3, 3), (4, 4), (4, 5), (1, 6)])
def test_source_curve_against_the_mulligan_engine(game, pips, mana):
    for sources in (3, 11):
        deck = [
            {"card": "Source", "have": sources, "types": ["Land"]},
            {"card": "Off", "have": 17 - sources, "types": ["Land"]},
        ]
        prepared = generated.prepared(deck=deck, deck_size=40, turn=mana, game=game, mulligan={"keep": "karsten"})
        curve = SourceCurve(40, 17, replace(Deal(), game=GAMES[game]), pips, mana, prepared.budget)
        assert (
            curve.chance(sources) == prepared.calculate(prepared.read(f"{pips} Source given {mana} Land")).tally.chance
        )


@pytest.mark.parametrize(("lands", "pips"), [(17, 1), (17, 3), (5, 4), (4, 4)])
def test_the_fewest_sources_are_the_first_to_reach_the_bar(lands, pips):
    curve = SourceCurve(40, lands, Deal(), pips, 4, Budget())
    chances = [curve.chance(sources) for sources in range(lands + 1)]
    for bar in filter(None, chances):
        assert curve.fewest(bar) == chances.index(bar)
