"""A deck's goal, how soon it comes, and which hands to keep."""

from math import comb

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.cards.well_known import _table
from deckodds.engine.progress import finished
from deckodds.language.games import describe_game
from deckodds.tools.deck.plan.goals import goals_of, read_goal
from deckodds.tools.deck.plan.plan import against_brackets, find_plan
from deckodds.tools.deck.prepared import DeckToolRequest, prepare_list

pytestmark = [pytest.mark.usefixtures("few_games"), pytest.mark.full_effort("players")]

REANIMATOR = "16 Swamp\n4 Dark Ritual\n4 Entomb\n4 Reanimate\n4 Exhume\n4 Griselbrand\n24 Duress"
KRENKO = "Commander\n1 Krenko, Mob Boss\n\nDeck\n40 Mountain\n59 Counterspell"
TRON = (
    "4 Urza's Mine\n4 Urza's Tower\n4 Urza's Power Plant\n4 Expedition Map\n8 Forest\n4 Karn Liberated\n32 Naturalize"
)


def prepared(decklist, **request):
    return prepare_list(DeckToolRequest(decklist=decklist, **request), Budget())


def planned(decklist, **request):
    return finished(find_plan(prepared(decklist, **request)))


@pytest.mark.parametrize(
    ("decklist", "title"),
    [
        (REANIMATOR, "Griselbrand in play"),
        (KRENKO, "Krenko in play"),
        (TRON, "Karn Liberated in play"),
        ("20 Mountain\n40 Lightning Bolt", "A win"),
        ("20 Island\n4 Flash\n4 Protean Hulk\n32 Opt", "Flash with Protean Hulk, ready to go"),
        ("24 Island\n36 Counterspell", "2 mana in your colours"),
        ("22 Plains\n4 Stoneforge Mystic\n1 Kaldra Compleat\n33 Savannah Lions", "A win"),
    ],
)
def test_the_goal_is_found_from_the_list(decklist, title):
    ready = prepared(decklist)
    goals = goals_of(ready)
    assert goals[0].title == title
    assert all(read_goal(goal.text, ready) for goal in goals)


def test_damage_that_mostly_rests_on_unknown_cards_is_no_goal():
    assert [goal.kind for goal in goals_of(prepared("20 Mountain\n6 Lightning Bolt\n34 Zzyzx"))] == ["curve"]


def test_each_combo_names_real_cards():
    slots = [part.partition(">")[0] for line in _table()["combos"] for part in line.split("<")[1:]]
    assert [name for slot in slots for name in slot.split("|") if not load_index().find(name)] == []


def test_a_goal_that_needs_no_skill_comes_when_counting_says():
    plan = planned("24 Island\n36 Counterspell", goal="cast {U}{U}{U}", mulligan=None)

    def three_lands_by(turn):
        seen = 6 + turn
        return sum(comb(24, k) * comb(36, seen - k) for k in range(3, seen + 1)) / comb(60, seen) * (turn >= 3)

    exact = [three_lands_by(turn) for turn in range(1, 11)]
    reply = plan.reply()
    assert reply.by_turn == pytest.approx(exact, abs=0.012)
    assert reply.mean_turn == pytest.approx(11 - sum(exact), abs=1.5 * reply.margin)
    assert (reply.keep_rules, plan.lead.sentence) == ([], "Paying {U}{U}{U} by turn 3")


@pytest.mark.parametrize(
    ("hand", "keep"),
    [
        (["Swamp", "Dark Ritual", "Entomb", "Reanimate", *["Duress"] * 3], True),
        ([*["Swamp"] * 5, "Duress", "Duress"], False),
    ],
)
def test_a_hand_is_judged_for_the_goal(hand, keep):
    verdict = deckodds.deck_report(decklist=REANIMATOR, hand=hand).plan.verdict
    assert (verdict.keep, verdict.kept == 1) == (keep, keep)
    assert 1 < verdict.mulliganed < 11


def test_a_hand_with_many_idle_lines_is_not_judged_by_a_player_who_tires_of_them():
    decklist = (
        "10 Swamp\n8 Polluted Delta\n4 Lotus Petal\n4 Dark Ritual\n4 Entomb\n4 Unmarked Grave\n4 Archon of Cruelty\n"
        "4 Animate Dead\n4 Reanimate\n2 Exhume\n4 Grief\n4 Unmask\n4 Thoughtseize"
    )
    hand = ["Lotus Petal", "Lotus Petal", "Dark Ritual", "Thoughtseize", "Animate Dead", "Grief", "Unmask"]
    verdict = finished(planned(decklist).judge(hand, 0))
    # It has the mana, and waits only for one of twelve cards.
    by_waiting = 1 + sum(comb(41, draws) / comb(53, draws) for draws in range(10))
    assert verdict.kept == pytest.approx(by_waiting, abs=0.5)
    assert verdict.margin < 0.4


def test_another_game_is_another():
    plan = planned(REANIMATOR)
    assert len({plan.sample_game(number) for number in range(12)}) == 12


def test_the_keep_rules_and_the_sample_game_are_about_the_goal():
    plan = planned(REANIMATOR)
    assert "Entomb" in plan.keeping.rules[0]
    assert plan.keep_rules.agreement > 0.8
    *_, last = describe_game(plan.sample_game(0))
    assert (last.title, last.lines[-1]) == (f"Turn {plan.usual_turn}", "Put Griselbrand into play.")


def test_a_plan_keeps_for_its_goal_unless_a_rule_is_given():
    usual, karsten = (planned(REANIMATOR, **rule) for rule in ({}, {"mulligan": {"keep": "karsten"}}))
    assert "down to 5, keeping when that is best for the goal" in usual.assumptions
    assert "Karsten" in karsten.assumptions
    assert usual.pursuit.turns.mean < karsten.pursuit.turns.mean - 0.2


def test_a_figure_that_leaves_cards_out_is_a_floor():
    plan = planned("24 Island\n32 Counterspell\n4 Zzyzx", mulligan=None)
    assert (plan.not_counted, plan.lead.small) == (["Zzyzx"], "or more by turn 2, simulated")


def test_only_a_winning_turn_in_commander_is_set_beside_the_brackets():
    assert planned(KRENKO, mulligan=None).brackets == ""
    assert "Speed is only one of their tests" in planned(KRENKO, goal="win", mulligan=None).brackets


@pytest.mark.parametrize(("turn", "bracket"), [(None, 1), (10, 1), (9, 2), (7, 3), (5, 4), (4, 5)])
def test_a_bracket_fits_if_its_players_get_their_turns(turn, bracket):
    assert f"the pace of Bracket {bracket}." in against_brackets(turn, False)


@pytest.mark.parametrize(
    ("request_", "field", "says"),
    [
        ({"goal": "win by turn 4"}, "goal", "no deadline"),
        ({"goal": "Griselbrand in play given Swamp"}, "goal", "given"),
        ({"goal": "Emrakul in play"}, "goal", "Emrakul"),
        ({"goal": "win", "effects": False}, "goal", "whose cards are played"),
        ({"hand": ["Swamp"] * 6}, "hand", "Pick all 7 cards"),
    ],
)
def test_a_bad_goal_or_hand_is_refused(request_, field, says):
    with pytest.raises(deckodds.DeckoddsError, match=says) as refusal:
        deckodds.deck_report(decklist=REANIMATOR, **request_)
    assert refusal.value.field == field
