"""Each card's worth, and the changes that bring a goal soonest."""

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.engine.sampling import games
from deckodds.engine.sampling.swapping import SEARCHING
from deckodds.tools.deck.advice.advice import first_change, usual_bounds
from deckodds.tools.deck.plan.plan import find_plan
from deckodds.tools.deck.prepared import DeckToolRequest, prepare_list

pytestmark = pytest.mark.usefixtures("few_games")

BURN = "// Lands\n19 Mountain (M21) 269\n// Spells\n2 lightning bolt\n4 Lava Axe\n31 Shock\n4 Smash to Dust"
ASKED = {"decklist": BURN, "goal": "win", "mulligan": None}


def prepared(**request):
    return prepare_list(DeckToolRequest(**request), Budget(10**8))


@pytest.fixture(scope="module")
def advice():
    return deckodds.deck_advice(**ASKED)


def test_following_the_advice_gives_what_it_promised(advice):
    followed = deckodds.deck_report(**ASKED | {"decklist": advice.decklist}).plan
    assert followed.mean_turn == advice.after.mean_turn < advice.before.mean_turn - advice.before.margin
    assert advice.before.mean_turn == deckodds.deck_report(**ASKED).plan.mean_turn
    assert sum(change.by for change in advice.changes) == 0
    assert sum(abs(change.by) for change in advice.changes) <= 2 * 6


def test_a_card_rises_only_to_the_limit_and_the_list_stays_as_it_was_written(advice):
    assert {change.card: change.by for change in advice.changes}["Lightning Bolt"] == 2
    assert "\n4 lightning bolt\n" in advice.decklist
    assert advice.decklist.startswith("// Lands\n")
    assert "Mountain (M21) 269" in advice.decklist


def test_a_card_that_deals_more_is_worth_more(advice):
    worth = {each.card: each.turns for each in advice.worth}
    assert worth["Lightning Bolt"] > worth["Shock"] > 0


def test_there_is_one_first_line_and_one_land_count(advice):
    assert finished(first_change(prepared(**ASKED))).first_line == advice.first_line
    assert deckodds.deck_land_count(**ASKED).advised == advice.lands.advised


def test_a_candidate_comes_in_and_frees_a_card():
    decklist = "20 Mountain\n4 Naturalize\n36 Shock"
    candidates = [{"card": "Lava Spike", "most": 2}, {"card": "Naturalize"}]
    found = deckodds.deck_advice(**ASKED | {"decklist": decklist}, candidates=candidates, changes=2)
    assert {change.card: change.by for change in found.changes} == {"Lava Spike": 2, "Naturalize": -2}
    assert next(each for each in found.worth if each.card == "Lava Spike").have == 0


def test_removal_counterspells_and_the_threat_stay():
    decklist = "24 Forest\n12 Llanowar Elves\n8 Craw Wurm\n8 Naturalize\n8 Counterspell"
    ready = prepared(decklist=decklist, goal="Craw Wurm in play", mulligan=None)
    least = {ready.deck.cards[row].name: low for row, (low, _) in usual_bounds(finished(find_plan(ready))).items()}
    assert least == {"Forest": 0, "Llanowar Elves": 0, "Craw Wurm": 8, "Naturalize": 8, "Counterspell": 8}


def test_creatures_cheap_ramp_and_a_land_with_another_use_stay_when_the_goal_is_only_mana():
    ready = prepared(
        decklist="16 Mountain\n4 High Market\n4 Evolving Wilds\n1 Sol Ring\n35 Rapacious Dragon", goal="cast {6}"
    )
    least = {ready.deck.cards[row].name: low for row, (low, _) in usual_bounds(finished(find_plan(ready))).items()}
    assert least == {"Mountain": 0, "High Market": 4, "Evolving Wilds": 0, "Sol Ring": 1, "Rapacious Dragon": 35}


def test_a_goal_that_is_only_mana_keeps_the_land_count_near_the_estimate():
    decklist = (
        "Commander\n1 Lathril, Blade of the Elves\nDeck\n24 Forest\n12 Swamp\n12 Llanowar Elves\n51 Trained Armodon"
    )
    found = deckodds.deck_advice(decklist=decklist, changes=3)
    assert abs(found.lands.advised - found.lands.formula) <= 2.5
    assert next(each for each in found.worth if each.card == "Trained Armodon").turns is None


def test_replaying_only_the_games_that_saw_a_card_equals_replaying_all():
    ready = prepared(**ASKED)
    pursuit = finished(find_plan(ready)).pursuit
    bench = finished(pursuit.bench(pursuit.goal, ready.played_deck, []))
    swaps = bench.swapped(
        bench.swapped((), ready.dealt.row_of("Lava Axe"), bench.blank), 0, ready.dealt.row_of("Shock")
    )
    quick, runner = bench.gain((), swaps, 500).mean, bench._runner

    def mean_with(each):
        bench.rulebook.deal_out(each)
        return runner.scores(runner.fill(games.PLAY_GAMES, SEARCHING, runner.rows(500))).mean()

    assert quick == pytest.approx(mean_with(swaps) - mean_with(()))
    assert quick != 0


@pytest.mark.parametrize(
    ("request_", "field", "says"),
    [
        ({"candidates": [{"card": "Lightnng Bolt"}]}, "candidates.0.card", "Did you mean “Lightning Bolt”"),
        ({"candidates": [{"card": "Opt", "least": 3, "most": 2}]}, "candidates.0.least", "at least 3 copies"),
        ({"candidates": [{"card": "Opt", "least": 3}], "changes": 2}, "changes", "at least 3 swaps"),
        ({"effects": False, "goal": None}, "effects", "needs the cards to be played"),
    ],
)
def test_what_cannot_be_advised_on_is_refused(request_, field, says):
    with pytest.raises(deckodds.DeckoddsError, match=says) as refusal:
        deckodds.deck_advice(**ASKED | request_)
    assert refusal.value.field == field
