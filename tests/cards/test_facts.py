import pytest

from deckodds.cards.facts import with_facts
from deckodds.model.deck import Card, Deck
from deckodds.model.mana import read_cost


def first(*rows, commanders=()):
    cards = [Card(row, 1) if isinstance(row, str) else row for row in rows]
    return Deck.resolved(with_facts(cards), with_facts([Card(name, 1) for name in commanders])).cards[0]


@pytest.mark.parametrize(
    ("name", "produces", "tapped", "assumed"),
    [
        ("Mountains", "R", False, ""),
        ("Wastes", "C", False, ""),
        ("Izzet Guildgate", "UR", True, ""),
        ("Raugrin Triome", "WUR", True, ""),
        ("Shivan Reef", "URC", False, ""),
        ("Mana Confluence", "WUBRG", False, ""),
        ("Urza's Saga", "C", False, "stays in play"),
        ("Maze of Ith", "", False, ""),
        ("Gemstone Caverns", "C", False, "not counted"),
        ("Boseiju, Who Shelters All", "C", True, ""),
        ("Boseiju, Who Endures", "G", False, ""),
        ("Field of Ruin", "C", False, ""),
        ("Valakut Awakening", "R", True, ""),
        ("Brightclimb Pathway", "WB", False, "pick one"),
        ("Dryad Arbor", "G", True, "a creature cannot pay"),
        ("Ancient Tomb", "C", False, "one mana at most"),
        ("Dimir Aqueduct", "UB", True, "return no land"),
        ("Lotus Vale", "WUBRG", False, "sacrifice no land"),
        ("Kjeldoran Outpost", "W", False, "sacrifice no land"),
        ("Rupture Spire", "WUBRG", True, "pay nothing"),
        ("Cinder Marsh", "BRC", False, "untaps every turn"),
        ("City of Traitors", "C", False, "stays in play"),
        ("Sink into Stupor", "U", False, "pay the life"),
        ("Steam Vents", "UR", False, "pay the life"),
        ("Sulfur Falls", "UR", False, "the land it asks for"),
        ("Monumental Henge", "W", False, "the land it asks for"),
        ("Spirebluff Canal", "UR", False, "first three turns"),
        ("Stormcarved Coast", "UR", False, "two other lands"),
        ("Cinder Glade", "RG", False, "two basic lands"),
        ("Frostboil Snarl", "UR", False, "reveal"),
        ("Riverpyre Verge", "UR", False, "all its colours"),
        ("Cavern of Souls", "C", False, "restricted mana is not counted"),
        ("Mishra's Workshop", "C", False, "pays for any spell"),
        ("Study Hall", "C", False, "extra mana is not counted"),
        ("Bant Panorama", "C", False, "not counted"),
        ("Cascade Bluffs", "URC", False, "filter"),
        ("Mossfire Valley", "RG", False, "filter"),
        ("Vivid Crag", "WUBRG", True, "counters"),
        ("Thriving Isle", "WUBRG", True, "choose"),
        ("Multiversal Passage", "WUBRG", False, "choose"),
        ("Exotic Orchard", "WUBRG", False, "opponents"),
        ("Urborg, Tomb of Yawgmoth", "B", False, "Swamp"),
        ("Yavimaya, Cradle of Growth", "G", False, "Forest"),
    ],
)
def test_lands(name, produces, tapped, assumed):
    land = first(name)
    assert (land.name, land.is_land, land.produces, land.tapped) == (name, True, produces, tapped)
    assert assumed in land.assumption
    assert bool(assumed) == land.assumption.startswith("By default ")


@pytest.mark.parametrize(
    ("name", "types", "cost", "produces"),
    [
        ("Llanowar Elves", ("Creature", "Elf", "Druid"), "G", "G"),
        ("Sol Ring", ("Artifact",), "1", "C"),
        ("Valakut Awakening", ("Instant", "Land"), "2R", "R"),
        ("Search for Azcanta", ("Legendary", "Enchantment"), "1U", None),
        ("Prosperous Innkeeper", ("Creature", "Halfling", "Citizen"), "1G", None),
        ("Snow-Covered Island", ("Basic", "Snow", "Land", "Island"), None, "U"),
        ("Ancestral Vision", ("Sorcery",), None, None),
        ("Red Herring", ("Artifact", "Creature", "Clue", "Fish"), "1R", None),
    ],
)
def test_types_and_costs(name, types, cost, produces):
    card = first(name)
    assert (card.types, card.cost, card.produces) == (types, cost and read_cost(cost), produces)


def test_a_face_that_is_another_card_is_no_alias():
    assert first("Emeritus of Ideation").aliases == ("Emeritus of Ideation // Ancestral Recall", "Emeritus of Ideation")
    assert first("Opt").aliases == ("Opt",)


def test_an_unknown_row_is_returned_as_it_came():
    row = Card("W land", 17, ("Land",))
    assert first(row) is row


def test_what_a_row_states_is_added_or_wins():
    land = first(Card("Steam Vents", 4, ("land", "Dual"), read_cost("1"), produces="", tapped=True))
    assert land.types == ("Land", "Island", "Mountain", "Dual")
    assert (str(land.cost), land.produces, land.tapped) == ("{1}", "", True)
    assert land.assumption.startswith("By default")


@pytest.mark.parametrize(
    ("rows", "produces", "tapped", "says"),
    [
        (["Flooded Strand", "Sacred Foundry", "Island", "Swamp"], "WUR", False, "Sacred Foundry or Island"),
        (["Flooded Strand", "Thundering Falls"], "UR", True, "Thundering Falls, tapped"),
        (["Flooded Strand", Card("Island", 0)], "", False, "fetches nothing"),
        (["Flooded Strand", Card("Dual", 4, ("Land", "Plains"), produces="WG")], "WG", False, "Dual"),
        (["Flooded Strand", Card("Dual", 4, ("Land", "island"))], "U", False, "Dual"),
        (["Prismatic Vista", "Steam Vents", "Swamp", "Wastes"], "BC", False, "Swamp or Wastes"),
        (["Evolving Wilds", "Forest", "Tundra"], "G", True, "Forest, tapped"),
        (["Bountiful Landscape", "Forest", "Swamp"], "GC", True, "Forest"),
        (["Bountiful Landscape", "Swamp"], "C", False, "nothing"),
        ([Card("Evolving Wilds", 1, produces="W", tapped=False), "Forest"], "W", False, "By default"),
        (["Reflecting Pool", "Forest", "Shivan Reef", "Birds of Paradise"], "URGC", False, "other lands"),
        (["Reflecting Pool", "Reflecting Pool"], "", False, "other lands"),
        (["Command Tower", "Opt", "Shock"], "UR", False, "no commander"),
    ],
)
def test_lands_that_depend_on_the_deck(rows, produces, tapped, says):
    land = first(*rows)
    assert (land.produces, land.tapped) == (produces, tapped)
    assert says in land.assumption


def test_command_tower_makes_the_commanders_identity():
    assert first("Command Tower", "Opt", commanders=["Kenrith, the Returned King"]).produces == "WUBRG"
    assert first("Arcane Signet", commanders=["Tymna the Weaver", "Krenko, Mob Boss"]).produces == "WBR"
    assert first("Reflecting Pool", "Command Tower", commanders=["Krenko, Mob Boss"]).produces == "R"
    assert first("Command Tower", commanders=["Kozilek, the Great Distortion"]).produces == ""
    assert "not known" in first("Command Tower", commanders=["A Legend of Next Year"]).assumption
