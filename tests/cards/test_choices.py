"""What the user says about a list: its game, its commanders and corrections."""

import pytest

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.schema.validation import validated
from deckodds.tools.deck.reading import Corrected, ListRequest, read_list

GOBLINS = "Commander\n1 Krenko, Mob Boss\nDeck\n1 Squee, Goblin Nabob\n98 Mountain"


def read(decklist, **more):
    return read_list(validated(ListRequest, {"decklist": decklist, **more}), Budget())


def names(cards):
    return [card.name for card in cards]


def test_a_chosen_commander_changes_places_with_the_lists_own():
    found = read(GOBLINS, commanders=["squee goblin nabob"])
    assert names(found.commanders) == ["Squee, Goblin Nabob"]
    assert names(found.stated) == ["Krenko, Mob Boss", "Mountain"]


def test_no_commanders_puts_them_all_in_the_library():
    found = read(GOBLINS, commanders=[])
    assert (found.commanders, found.deck.size) == ([], 100)


def test_a_commander_that_is_not_listed_is_added_and_told():
    found = read("99 Mountain", commanders=["Krenko, Mob Boss"])
    assert (names(found.commanders), found.deck.size, found.game) == (["Krenko, Mob Boss"], 99, "commander")
    assert "not in the list" in found.decklist.guesses[0]


def test_a_misspelt_commander_is_found_once_corrected():
    text = "1 Krenko, Mob Bos\n99 Mountain"
    assert read(text).commanders == []
    found = read(text, corrections=[{"card": "Krenko, Mob Bos", "means": "Krenko, Mob Boss"}])
    assert (names(found.commanders), found.deck.size, found.game) == (["Krenko, Mob Boss"], 99, "commander")


def test_corrections_are_found_by_the_decks_name_for_the_card():
    fixes = [
        {"card": "Optt", "means": "Opt", "turn": 3},
        {"card": "opt", "does": ""},
        {"card": "Fire", "cost": "R", "ignore": True},
    ]
    found = read("4 Optt\n4 Fire // Ice\n52 Island", corrections=fixes)
    assert found.corrected("Opt") == Corrected(turn=3, does_field="corrections.1.does")
    assert found.corrected("Fire // Ice") == Corrected(ignore=True, cost_field="corrections.2.cost")
    assert found.corrected("Island") == Corrected()


def test_a_turn_too_late_to_play_is_refused():
    with pytest.raises(DeckoddsError) as refusal:
        read("4 Opt", corrections=[{"card": "Opt", "turn": 31}])
    assert refusal.value.field == "corrections.0.turn"


def test_misspelt_lands_and_sideboard_cards_get_suggestions():
    text = "Lands\n12 Mountian\nSpells\n48 Shock\nSideboard\n2 Negatte"
    unknown = read(text).decklist.unknown
    assert [(found.zone, found.suggestions[0]) for found in unknown] == [("main", "Mountain"), ("sideboard", "Negate")]
    assert names(read(text, corrections=[{"card": "Negatte", "means": "Negate"}]).sideboard) == ["Negate"]
