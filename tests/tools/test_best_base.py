"""The search for the best mana base by lands alone, against counting each base."""

import random
from fractions import Fraction

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.draws.arrays import every_base
from deckodds.engine.draws.mana import base_search
from deckodds.engine.draws.mana.base_search import mean_chances
from deckodds.engine.draws.mana.mana_base import ManaBase
from deckodds.engine.ratios import every_way, how_many
from deckodds.model.mana import read_cost
from deckodds.schema.prepared import DealtDeckRequest, prepare

pytestmark = pytest.mark.usefixtures("few_games")

LANDS = [
    "Plains", "Island", "Snow-Covered Forest", "Hallowed Fountain", "Azorius Guildgate", "Evolving Wilds",
    "Flooded Strand", "Seaside Citadel", "Maze of Ith", "Wastes", "Reflecting Pool",
]  # fmt: skip
COSTS = ["W", "UU", "1WU", "GWU", "3", "{W/U}{W/U}", "{2/W}{2/U}", "{U/P}{G}", "{1}{S}", "2C", "0", "2WW"]
BY_LANDS = {"effects": False, "mulligan": None}
AZORIUS = "16 Savannah Lions\n8 Counterspell\n12 Wrath of God\n12 Plains\n12 Island"
DUALS = [
    {"card": "Plains"},
    {"card": "Island"},
    {"card": "Hallowed Fountain"},
    {"card": "Azorius Guildgate", "most": 12},
]


@pytest.mark.parametrize("seed", range(25))
def test_weighing_all_bases_at_once_agrees_with_counting_each(seed):
    rng, budget = random.Random(seed), Budget(10**9)
    deck = [{"card": name, "have": rng.randint(1, 3)} for name in [*LANDS[:2], *rng.sample(LANDS[2:], 5)]]
    options = {"on_play": rng.random() < 0.5, "smoother": rng.choice([None, None, "closest"])}
    prepared = prepare(DealtDeckRequest(deck=deck, deck_size=36, **options), budget)
    rows = rng.sample(range(7), 3)
    total, bounds = sum(deck[row]["have"] for row in rows), [(0, 9), (0, 4), (0, 2)]
    costs = list(map(read_cost, rng.sample(COSTS, 4)))
    wants = {(cost, max(1, cost.mana_value + rng.choice([0, 0, 1]))): rng.randint(1, 4) for cost in costs}
    bases = every_base(bounds, total)
    assert list(map(tuple, bases.tolist())) == list(every_way(bounds, total))
    assert len(bases) == how_many(bounds, total)
    counted = []
    for base in bases.tolist():
        lands = ManaBase(prepared.deck.with_counts(dict(zip(rows, base, strict=True))), prepared.deal, 6, budget)
        counted.append(sum(n * lands.chance_to_pay(*want) for want, n in wants.items()) / sum(wants.values()))
    assert all(0 < chance < 1 for chance in counted)
    scores = mean_chances(prepared.deck, rows, bases, wants, prepared.deal, budget)
    assert scores.max() == pytest.approx(max(counted), abs=1e-12) == pytest.approx(counted[scores.argmax()], abs=1e-12)
    for base, score, chance in zip(bases, scores, counted, strict=True):
        assert score == pytest.approx(chance, abs=1e-12) or (0 in base and score > chance)


def reported(decklist, **options):
    spells = deckodds.deck_report(decklist=decklist, **BY_LANDS | options).mana.spells
    return sum(spell.have * spell.on_curve for spell in spells) / Fraction(sum(spell.have for spell in spells))


@pytest.mark.parametrize("options", [{}, {"on_play": False, "mulligan": {"keep": "karsten"}}])
def test_the_list_handed_back_scores_what_was_promised(options):
    found = deckodds.deck_improve(
        decklist=AZORIUS, candidates=DUALS, changes=2 if options else None, **BY_LANDS | options
    )
    assert (found.before, found.after) == (reported(AZORIUS, **options), reported(found.decklist, **options))
    assert sum(swap.gain for swap in found.swaps) == pytest.approx(found.after - found.before)
    assert sum(change.by for change in found.changes) == 0
    if not options:
        assert (found.exhaustive, float(found.after)) == (True, pytest.approx(0.714030638371974, abs=1e-12))


def test_a_cap_on_changes_gives_the_best_of_those_bases():
    found = deckodds.deck_improve(decklist=AZORIUS, changes=2, **BY_LANDS)
    lists = [
        AZORIUS.replace("12 Plains", f"{n} Plains").replace("12 Island", f"{24 - n} Island") for n in range(10, 15)
    ]
    assert found.after == max(map(reported, lists)) > found.before


def test_many_candidates_are_searched_and_that_is_said():
    names = ["Tundra", "Hallowed Fountain", "Adarkar Wastes", "Azorius Guildgate", "Tranquil Cove", "Meandering River"]
    names += ["Sejiri Refuge", "Coastal Tower", "Wastes", "Plains", "Island"]
    found = deckodds.deck_improve(decklist=AZORIUS, candidates=[{"card": name} for name in names])
    assert not found.exhaustive
    assert {change.card for change in found.changes if change.by == 4} >= set(names[:3])


@pytest.mark.parametrize(
    ("options", "field", "message"),
    [
        ({"candidates": [{"card": "Sol Ring"}]}, "candidates.0.card", "not a land"),
        ({"candidates": [{"card": "Islnd"}]}, "candidates.0.card", "Island"),
        ({"candidates": [{"card": "Plains", "most": 3}, {"card": "Tundra"}]}, "candidates", "at most 7"),
        ({"candidates": [{"card": "Plains"}, {"card": "Tundra", "least": 3}], "changes": 1}, "changes", "3 swaps"),
        ({"game": "yugioh"}, "game", "for Magic"),
    ],
)
def test_a_search_that_cannot_work(options, field, message):
    with pytest.raises(deckodds.DeckoddsError, match=message) as refusal:
        deckodds.deck_improve(decklist=AZORIUS, **options)
    assert refusal.value.field == field


def test_tables_that_would_fill_the_memory_give_way_to_a_search(monkeypatch):
    monkeypatch.setattr(base_search, "MOST_CELLS", 10)
    found = deckodds.deck_improve(decklist=AZORIUS, changes=2, **BY_LANDS)
    monkeypatch.undo()
    assert found.after == deckodds.deck_improve(decklist=AZORIUS, changes=2, **BY_LANDS).after > found.before


def test_more_lands_than_the_deck_has_never_come_under_any_keep_rule():
    request = DealtDeckRequest(deck=[{"card": "Island", "have": 2}], deck_size=40, mulligan={"keep": "best"})
    prepared = prepare(request, Budget())
    lands = ManaBase(prepared.deck, prepared.deal, 3, prepared.budget)
    assert lands.chance_of_lands(3, 3) == 0 < lands.chance_of_lands(2, 3)
