"""Other games' lists. The samples are model-written in each export's form, with few cards and large counts."""

from fractions import Fraction
from pathlib import Path

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import decode, read_decklist
from deckodds.cards.decklists.written import export_decklist, write_decklist
from deckodds.cards.facts import find_card, missing_facts
from deckodds.model.deck import Card, fold
from deckodds.schema.validation import validated
from deckodds.tools.deck.reading import ListRequest, read_list
from tests.cards.test_samples import SAVED

SAMPLES = Path(__file__).parent / "samples" / "games"
MAGE = {"Arcane Missiles": 2, "Frostbolt": 2, "Fireball": 2, "Water Elemental": 2, "E.T.C., Band Manager": 1}
IRA = {"Sink Below (red)": 2, "Sink Below (blue)": 1, "Bittering Thorns (yellow)": 2, "Gorganian Tome": 1}
POCKET = {"Snivy": 2, "Pikachu ex": 2, "Porygon2": 1, "Poké Ball": 2, "Professor's Research": 2, "X Speed": 1}
RIFTBOUND_OUTSIDE = {"legend": 1, "champion": 1, "Battlefields": 3, "Runes": 12}
# The game, the library or its size, the sideboard's size, and the copies left out by a word of their reason.
EXPECTED = {
    "hearthstone.txt": ("hearthstone", MAGE, 1, {}),
    "hearthstone_code.txt": ("hearthstone", MAGE, 1, {"hero": 1}),
    "snap.txt": ("marvel-snap", 12, 0, {}),
    "snap_code.txt": ("marvel-snap", 12, 0, {}),
    "pokemon_pocket.txt": ("pokemon-pocket", POCKET, 0, {}),
    "yugioh_named.ydk": ("yugioh", {"14558127": 2, "27204311": 1, "2511": 1}, 1, {"extra": 1}),
    "lorcana.txt": ("lorcana", 14, 0, {}),
    "one_piece_sim.txt": ("one-piece", {"OP01-016": 24, "ST01-006": 25, "P-001": 1}, 0, {"leader": 1}),
    "one_piece_egman.txt": (
        "one-piece", {"Sanji OP01-013": 24, "Sanji OP10-005": 1, "Tony Tony.Chopper ST01-006": 25}, 0, {"leader": 1},
    ),
    "one_piece_limitless.txt": ("one-piece", {"Nami OP01-016": 46, "Guard Point ST01-014": 4}, 0, {"leader": 1}),
    "digimon_io.txt": ("digimon", {"Agumon BT1-010": 30, "Agumon (X Antibody) BT9-008": 20}, 0, {"Digi-Eggs": 4}),
    "digimon_app.txt": ("digimon", {"Agumon EX10-006": 4, "Agumon BT1-010": 46}, 0, {"Digi-Eggs": 5}),
    "digimon_middle.txt": ("digimon", {"Agumon BT1-010": 46, "Gaia Force ST1-16": 4}, 0, {"Digi-Eggs": 4}),
    "digimon_untap.txt": ("digimon", {"Agumon BT1-010": 46, "Gaia Force ST1-16": 4}, 0, {"Digi-Eggs": 4}),
    "digimon_tts.json": ("digimon", {"BT1-010": 2, "ST1-16": 1}, 0, {"Digi-Eggs": 2}),
    "riftbound_blocks.txt": ("riftbound", {"Jinx, Demolitionist": 2, "Get Excited!": 37}, 2, RIFTBOUND_OUTSIDE),
    "riftbound_headed.txt": ("riftbound", {"Get Excited!": 39}, 2, RIFTBOUND_OUTSIDE),
    "riftbound_tts.txt": ("riftbound", {"OGN-008": 39}, 0, RIFTBOUND_OUTSIDE),
    "star_wars_melee.txt": (
        "star-wars-unlimited",
        {"Battlefield Marine": 3, "K-2SO, Cassian's Counterpart": 3, "2-1B Surgical Droid": 2},
        2,
        {"leader": 1, "base": 1},
    ),
    "star_wars_picklist.txt": ("star-wars-unlimited", 50, 0, {"leader": 1, "base": 1}),
    "star_wars_swudb.json": ("star-wars-unlimited", {"SOR_095": 3, "SOR_145": 2}, 2, {"leader": 1, "base": 1}),
    "flesh_and_blood_fabrary.txt": ("flesh-and-blood", IRA, 0, {"hero": 1, "arena": 1}),
    "flesh_and_blood_fabdb.txt": ("flesh-and-blood", IRA, 0, {"hero": 1, "arena": 1}),
}  # fmt: skip


def text_of(name):
    return (SAMPLES / name).read_text("utf-8")


def read(text, game=None):
    return read_decklist(text, Budget(), game)


def counts(cards):
    return {card.name: card.have for card in cards}


def essence(decklist):
    return decklist.game, [
        {fold(card.name): card.have for card in part} for part in (decklist.cards, decklist.sideboard)
    ]


def listed(text, **more):
    return read_list(validated(ListRequest, {"decklist": text, **more}), Budget())


@pytest.mark.parametrize("name", EXPECTED)
def test_sample(name):
    game, library, sideboard, outside = EXPECTED[name]
    decklist = read(text_of(name))
    assert (decklist.game, decklist.own_game, decklist.likely_games, decklist.unknown) == (game, game, (), ())
    found = counts(decklist.cards)
    assert (found if isinstance(library, dict) else sum(found.values())) == library
    assert sum(counts(decklist.sideboard).values()) == sideboard
    for word, copies in outside.items():
        assert sum(int(line.text.split()[0]) for line in decklist.left_out if word in line.reason) == copies
    assert read(write_decklist(decklist)) == decklist
    assert essence(read(export_decklist(decklist), game)) == essence(decklist)


@pytest.mark.parametrize("name", EXPECTED)
def test_everyday_variants(name):
    text = text_of(name)
    variants = {way: decode(save(text)) for way, save in SAVED.items()}
    if "code" not in name and not name.endswith(".json"):
        variants |= {"lower": text.lower(), "upper": text.upper(), "a year": f"2026 Regionals\n{text}"}
    for way, variant in variants.items():
        assert essence(read(variant)) == essence(read(text)), way


def test_a_file_with_a_terminals_colours():
    text = text_of("star_wars_picklist.txt")
    first, rest = text.split("\n", 1)
    assert decode(f"\x1b[32m{first}\x1b[0m\n{rest}".encode()) == text


def test_a_stated_cost_wins_and_survives_the_trip_through_rows():
    reply = listed("# 2x (7) Fireball\n# 2x (2) Frostbolt\n# 1x (3) Card of Next Year").reply()
    rows = [row.model_dump(include={"have", "card", "types"}) for row in reply.deck]
    assert rows[0] == {"have": 2, "card": "Fireball", "types": ["Spell", "Cost 7"]}
    assert deckodds.odds(deck=rows, game="hearthstone", question="[mv=7]", hand_size=1).fraction == Fraction("2/5")
    assert deckodds.odds(deck=rows, game="hearthstone", question="[mv=3]", hand_size=1).fraction == Fraction("1/5")


@pytest.mark.parametrize(
    ("name", "question", "fraction"),
    [
        ("lorcana.txt", "Uninkable", "3/7"),
        ("lorcana.txt", "[Song and mv=3]", "3/14"),
        ("lorcana.txt", "Elsa", "2/7"),
        ("hearthstone_code.txt", "Minion", "1/3"),
        ("snap.txt", "[mv=1]", "1/4"),
        ("one_piece_egman.txt", "Sanji", "1/2"),
        ("one_piece_egman.txt", "OP10-005", "1/50"),
        ("flesh_and_blood_fabrary.txt", "Sink Below", "1/2"),
        ("flesh_and_blood_fabrary.txt", "Sink Below (blue)", "1/6"),
        ("flesh_and_blood_fabrary.txt", "Red", "1/3"),
    ],
)
def test_questions_in_each_games_words(name, question, fraction):
    assert deckodds.odds(decklist=text_of(name), question=question, hand_size=1).fraction == Fraction(fraction)


@pytest.mark.parametrize(
    "line", ["Agumon 4 BT1-010", "Agumon x4 (BT1-010)", "Agumon, 4, BT1-010", "BT1-010 4 Agumon", "BT1-010 4x Agumon"]
)
def test_a_count_between_the_name_and_the_number(line):
    assert counts(read(line).cards) == {"Agumon BT1-010": 4}


def test_a_name_that_ends_in_a_number_has_no_count():
    assert counts(read("Mr. 3 OP01-085\nNami OP01-016\nSanji OP01-013").cards)["Mr. 3 OP01-085"] == 1


@pytest.mark.parametrize(
    ("after", "have"),
    [(" --Ash", 1), (" Ash", 1), ("\tAsh", 1), (" # Ash", 1), (" // Ash", 1), (" - Ash", 1), (" Ash x3", 3), (" 3", 3)],
)
def test_what_follows_a_passcode(after, have):
    (card,) = read(f"#main\n14558127{after}").cards
    assert (card.name, card.have, card.types) == ("14558127", have, ("Ash",) if "Ash" in after else ())


def test_pockets_other_forms():
    assert counts(read("Energy: Fire, Water\n2 A1 096\n2 Mew ex (A1a-032)").cards) == {"A1 096": 2, "Mew ex": 2}
    assert read("Pokémon: 20\n" + "\n".join(f"2 {letter}mon" for letter in "ABCDEFGHIJ")).game == "pokemon-pocket"
    assert read("4 Hitmonchan B2 8\n56 Fighting Energy B2 125").game == "pokemon"


ZILLIAX_CODE = "AAEBAf0EAcekBgAAAQP0swbHpAb3swbHpAbo3gbHpAYAAA=="


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        (ZILLIAX_CODE, 9),
        (f"# 1x (0) Zilliax Deluxe 3000\n{ZILLIAX_CODE}", 9),
        (f"# 1x (8) Zilliax Deluxe 3000\n{ZILLIAX_CODE}", 8),
        ("1x (0) Zilliax Deluxe 3000\n1x (0) Zilliax Deluxe 3000\n1x (2) Power Module\n1x (3) Pylon Module", 5),
        ("Game: Hearthstone\n1 Zilliax Deluxe 3000\nSideboard\n1 Twin Module\n1 Perfect Module", 9),
        ("Game: Hearthstone\n1 Zilliax Deluxe 3000", None),
    ],
)
def test_zilliax_costs_what_its_modules_do(text, cost):
    read_as = listed(text)
    assert [(card.have, card.printed_value) for card in read_as.deck.cards if card.have] == [(1, cost)]
    assert bool(read_as.decklist.notices) == (cost is None)
    assert read(write_decklist(read_as.decklist)) == read_as.decklist


def test_quests_and_questlines_are_quests():
    names = ["Open the Waygate", "The Demon Seed", "Dive the Golakka Depths", "Clear the Way", "Questing Explorer"]
    assert ["Quest" in find_card(name, "hearthstone").types for name in names] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("game", "name", "given"),
    [
        ("pokemon", "Dreepy", "Basic"),
        ("pokemon-pocket", "Snivy", "Basic"),
        ("one-piece", "Nami OP01-016", "Cost 1"),
        ("hearthstone", "Card 999999", "Cost 3"),
        ("yugioh", "14558127", "Ash"),
    ],
)
def test_a_notice_is_in_a_players_words_and_goes_once_it_is_met(game, name, given):
    (notice,) = missing_facts([Card(name, 4)], game)
    assert "update" not in notice
    assert missing_facts([Card(name, 4, (given,))], game) == ()


def test_a_misspelt_lorcana_card_gets_a_suggestion():
    (unknown,) = read(text_of("lorcana.txt").replace("Winter", "Wintre")).unknown
    assert unknown.suggestions[0] == "Elsa - Spirit of Winter"


def test_a_spreadsheet_shows_its_game_too():
    assert read("Name,Qty\nElsa - Spirit of Winter,4\nBe Prepared,2\nPawpsicle,4").game == "lorcana"
    assert counts(read("Qty,Name,Code\n4,Nami,OP01-016").cards) == {"Nami OP01-016": 4}


def test_an_unclear_game_is_asked_about_and_read_as_magic_meanwhile():
    text = "\n".join(f"3 Duelist {letter}" for letter in "abcdefghijklmn")
    reply = listed(text).reply()
    assert (reply.game, reply.deck_size, reply.likely_games[0]) == ("magic", 42, "yugioh")
    assert read(write_decklist(read(text))) == read(text)
    chosen = listed(text, game="yugioh")
    assert (chosen.game, chosen.decklist.own_game, chosen.decklist.likely_games) == ("yugioh", None, ())
    assert chosen.decklist.unknown == ()


@pytest.mark.parametrize("text", ["24 Lands\n36 Spells", "4 Choque\n56 Montaña", "4 Opt XLN 65\n56 Island XLN 264"])
def test_magic_is_not_asked_about(text):
    assert (read(text).own_game, read(text).likely_games) == ("magic", ())


def test_a_chosen_game_reads_names_without_counts_and_keeps_a_sideboard_out():
    assert counts(read("Ant Man\nElektra\nKa-Zar", "marvel-snap").cards) == {"Ant Man": 1, "Elektra": 1, "Ka-Zar": 1}
    assert counts(read("20 Starter\n20 Brick\n\n15 Board breaker", "yugioh").sideboard) == {"Board breaker": 15}


def test_a_list_keeps_its_own_game_beside_the_chosen_one():
    decklist = read(text_of("snap.txt"), "yugioh")
    assert (decklist.game, decklist.own_game) == ("yugioh", "marvel-snap")
    assert read(write_decklist(decklist), "yugioh") == decklist
