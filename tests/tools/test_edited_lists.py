"""A list with other counts keeps all else as its player wrote it."""

import pytest

from deckodds.budget import Budget
from deckodds.tools.deck.edited import edited_list
from deckodds.tools.deck.reading import ListRequest, read_list

ARENA = """Companion
1 Lurrus of the Dream-Den (IKO) 226

Deck
4 lightning bolt (M11) 149
20 Mountain (M21) 269

Sideboard
1 Lurrus of the Dream-Den (IKO) 226
2 Shock (M21) 159"""


def edited(decklist, changes, **fields):
    request = ListRequest(decklist=decklist, **fields)
    return edited_list(request, read_list(request, Budget()), changes, Budget())


@pytest.mark.parametrize(
    ("decklist", "changes", "wanted"),
    [
        (ARENA, {"Mountain": 1, "Lightning Bolt": -1}, ARENA.replace("4 light", "3 light").replace("20 M", "21 M")),
        (ARENA, {"Shock": 2}, ARENA.replace("149\n", "149\n2 Shock\n")),
        ("4x Opt\n20x Island", {"Opt": -4, "Ponder": 4}, "4x Ponder\n20x Island"),
        ("Opt x4\nIsland x20", {"Island": -2}, "Opt x4\nIsland x18"),
        ("Opt\nOpt\nOpt\n20 Island", {"Opt": -2}, "Opt\n20 Island"),
        (
            "2 Island (M21) 263\n4 Opt\n9 Island (ELD) 254",
            {"Island": -3},
            "4 Opt\n8 Island (ELD) 254",
        ),
        ("Spells (4)\n4 Opt\nLands (20)\n20 Island", {"Island": 1}, "Spells (4)\n4 Opt\nLands (21)\n21 Island"),
        ("4 Snow-Covered Island\n4 Island", {"Island": 1}, "4 Snow-Covered Island\n5 Island"),
    ],
)
def test_only_the_counts_change(decklist, changes, wanted):
    assert edited(decklist, changes) == wanted


def test_a_misspelt_card_keeps_its_spelling_so_that_its_correction_holds():
    corrections = [{"card": "Sulfer Fals", "means": "Sulfur Falls"}]
    changes = {"Sulfur Falls": 2, "Island": -2}
    assert edited("2 Sulfer Fals\n20 Island", changes, corrections=corrections) == "4 Sulfer Fals\n18 Island"


def test_a_file_with_no_lines_to_edit_is_written_afresh():
    dek = '<Deck><Cards Quantity="4" Name="Opt"/><Cards Quantity="9" Name="Island"/></Deck>'
    new = read_list(ListRequest(decklist=edited(dek, {"Opt": -4, "Ponder": 4})), Budget())
    assert {card.name: card.have for card in new.deck.cards if card.have} == {"Island": 9, "Ponder": 4}
