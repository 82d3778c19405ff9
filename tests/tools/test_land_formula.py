import deckodds


def test_spells_that_cost_less_than_is_printed_do_not_call_for_more_lands():
    found = deckodds.deck_land_count(decklist="16 Island\n24 Opt\n8 Counterspell\n12 Tolarian Terror", turn=3)
    assert round(found.formula, 2) == round(19.59 + 1.90 * (24 + 16 + 84) / 44 - 0.28 * 24, 2)
    assert found.sound[0] == round(19.59 + 1.90 * (24 + 16) / 32 - 0.28 * 24) == 15
    assert found.advised == 16
