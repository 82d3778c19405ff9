"""Advice on the land count."""

from functools import cache
from statistics import mean

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.tools.deck.advice.land_formula import karstens_estimate
from deckodds.tools.deck.advice.played_counts import mixes
from deckodds.tools.deck.prepared import DeckToolRequest, prepare_list

pytestmark = pytest.mark.usefixtures("few_games")

GIANTS = "12 Mountain\n24 Hill Giant\n24 Shivan Dragon"


def prepared(decklist):
    return prepare_list(DeckToolRequest(decklist=decklist), Budget())


@cache
def advice_for_giants():
    """Not a fixture, which would be made before a test's `full_effort` begins."""
    return deckodds.deck_land_count(decklist=GIANTS, goal="cast {4}", mulligan=None)


@pytest.mark.full_effort("land counts")
def test_the_range_holds_the_best_and_the_advice_stays_near_the_estimate():
    giants = advice_for_giants()
    counts = [row.lands for row in giants.counts]
    assert counts == list(range(counts[0], counts[-1] + 1))
    assert counts[0] < giants.as_good[0] <= giants.best <= giants.as_good[1] < counts[-1]
    assert giants.best > 31
    assert (round(giants.formula), giants.sound, giants.advised) == (29, (28, 30), 28)


@pytest.mark.full_effort("land counts")
def test_screw_and_flood_are_what_the_calculator_counts():
    giants = advice_for_giants()
    for row in giants.counts[::8]:
        deck = {"deck": [{"card": "Land", "have": row.lands}], "deck_size": 60}
        screw = deckodds.odds(**deck, question="at most 2 Land", turn=4).probability
        flood = deckodds.odds(**deck, question="8 Land", turn=7).probability
        assert (row.screw, row.flood) == pytest.approx((screw, flood), abs=1.5 * giants.chance_margin)


@pytest.mark.full_effort("land counts")
def test_a_row_is_what_that_list_gets():
    giants = advice_for_giants()
    promised = next(row for row in giants.counts if row.lands == 30)
    followed = deckodds.deck_land_count(
        decklist="30 Mountain\n15 Hill Giant\n15 Shivan Dragon", goal="cast {4}", mulligan=None
    )
    assert followed.now.mana_spent == pytest.approx(promised.mana_spent, abs=promised.margin + followed.now.margin)
    assert followed.advised == 30


def test_a_count_that_is_for_the_goal_says_what_the_goal_gains():
    asked = {"decklist": "6 Mountain\n54 Lightning Bolt", "goal": "win", "mulligan": None}
    advice, verdict = deckodds.deck_advice(**asked), deckodds.deck_land_count(**asked).verdict
    gain = round(advice.before.mean_turn, 2) - round(advice.after.mean_turn, 2)
    assert f"With {advice.lands.after_swaps} lands and our swaps, your goal comes {gain:.2f} turns sooner" in verdict


def test_rocks_and_the_commander():
    decklist = "Commander\n1 Niv-Mizzet, Parun\nDeck\n20 Island\n20 Mountain\n2 Izzet Signet\n57 Shivan Dragon"
    found = deckodds.deck_land_count(decklist=decklist)
    fewer, now, more = found.rocks
    assert (fewer.rocks, now, more.rocks) == (-1, found.now, 1)
    assert fewer.commander_turn > now.commander_turn > more.commander_turn > 5
    assert fewer.mana_spent < now.mana_spent < more.mana_spent


@pytest.mark.parametrize("spells", [61, 59, 55, 50, 41])
def test_mixes_cut_each_card_of_a_singleton_deck_evenly(spells):
    deck = prepared("37 Island\n" + "\n".join(f"1 Spell {number}x" for number in range(62))).deck
    land = deck.of_type("Land")
    decks = mixes(deck, {land: 99 - spells, (1 << len(deck.cards)) - 1 & ~land: spells})
    assert {(mix.size, mix.count(land)) for mix in decks} == {(99, 99 - spells)}
    errors = [mean(mix.cards[row].have for mix in decks) - spells / 62 for row in range(1, 63)]
    assert sum(error**2 for error in errors) < 0.03


@pytest.mark.parametrize(
    ("decklist", "estimate"),
    [
        ("25 Mountain\n28 Goblin Piker\n7 Gray Ogre", 23.77),
        ("24 Island\n4 Opt\n32 Counterspell", 19.59 + 1.9 * 68 / 36 - 4 * 0.28),
        ("17 Mountain\n23 Gray Ogre", (19.59 + 1.9 * 3) * 40 / 60),
        ("24 Plains\n36 Savannah Lions\nSideboard\n1 Lurrus of the Dream-Den", 19.59 + 1.9 + 0.27),
        ("Commander\n1 Krenko, Mob Boss\nDeck\n39 Mountain\n60 Gray Ogre", 31.42 + 3.13 * 3),
    ],
)
def test_karstens_estimate(decklist, estimate):
    assert karstens_estimate(prepared(decklist)) == pytest.approx(estimate)


@pytest.mark.parametrize(("decklist", "words"), [("60 Shock", "no land"), ("60 Island", "no spell")])
def test_a_list_with_no_mix_is_refused(decklist, words):
    with pytest.raises(deckodds.DeckoddsError, match=words):
        deckodds.deck_land_count(decklist=decklist)
