import pytest

import deckodds

pytestmark = pytest.mark.usefixtures("few_games")


def test_spells_that_cost_less_than_is_printed_do_not_call_for_more_lands():
    found = deckodds.deck_land_count(decklist="16 Island\n24 Opt\n8 Counterspell\n12 Tolarian Terror", turn=3)
    assert round(found.formula, 2) == round(19.59 + 1.90 * (24 + 16 + 84) / 44 - 0.28 * 24, 2)
    assert found.sound[0] == round(19.59 + 1.90 * (24 + 16) / 32 - 0.28 * 24) == 15
    assert found.advised == 16


def test_an_early_turn_alone_does_not_make_a_printed_cost_the_real_one():
    asked = {"decklist": "20 Island\n36 Opt\n4 Tolarian Terror", "goal": "cast {1}"}
    report = deckodds.deck_report(**asked, corrections=[{"card": "Tolarian Terror", "turn": 4}])
    terror = next(spell for spell in report.play.spells if spell.card == "Tolarian Terror")
    assert (terror.chance, terror.cost_varies) == (pytest.approx(0.99, abs=0.01), "it lowers its own cost")
