"""Magic lists that are easy to read wrongly."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import read_decklist
from deckodds.cards.decklists.written import export_decklist, write_decklist

KRENKO, JEGANTHA = "Krenko, Mob Boss", "Jegantha, the Wellspring"
DECK, SIDE = {"Opt": 4, "Island": 56}, {"Negate": 3}


def read(text):
    decklist = read_decklist(text, Budget())
    assert read_decklist(write_decklist(decklist), Budget()) == decklist
    return decklist


def counts(cards):
    return {card.name: card.have for card in cards}


@pytest.mark.parametrize(
    "name",
    ["Opt (XLN)", "Opt (XLN) 65 *F*", "Opt [XLN]", "Opt (0065)", "Opt (Borderless) (Foil Etched)", "Opt - Full Art",
     "Opt (65) - Extended Art", "Opt #65", "Opt XLN-65", "Opt Showcase", "Opt|XLN|1"],
)  # fmt: skip
def test_marks_in_a_cell_or_field(name):
    for text in (
        f"Count,Name\n4,{name}\n56,Island",
        f'<Deck><Cards Quantity="4" Name="{name}"/><Cards Quantity="56" Name="Island"/></Deck>',
        json.dumps({name: 4, "Island": 56}),
    ):
        assert counts(read(text).cards) == DECK


def test_a_users_own_names_keep_their_brackets():
    assert counts(read("Count,Name\n4,Dual (UB)\n3,Dual (UR)").cards) == {"Dual (UB)": 4, "Dual (UR)": 3}


@pytest.mark.parametrize(
    "text",
    [
        "Count,Name\n4,Opt\n56,Island\nSideboard,\n3,Negate",
        "Count,Name\n4,Opt\n56,Island\n,SIDEBOARD (3):\n3,Negate",
        "Name;Qty\nMain deck;\nOpt;4\nLands;\nIsland;56\n;\nSideboard;3\nName;Qty\nNegate;3",
        "Count,Name\n4,Opt\n56,Island\n,\n3,Negate",
        "Name,Main,Sideboard\nOpt,4,\nIsland,56,0\nNegate,,3\nTotal,60,3",
        "Name,Count,Sideboard\nOpt,4,\nIsland,56,\nNegate,0,3",
        "Main Qty,Card,Side Qty,Card\n4,Opt,3,Negate\n56,Island,,",
        "Side Qty,Side Card,Main Qty,Main Card\n3,Negate,4,Opt\n,,56,Island",
        "Name,Qty,Main,Side\nOpt,4,1,0\nIsland,56,1,0\nNegate,3,0,1\nTotal,63,2,1",
        "Name,Side Qty\n4 Opt,\n56 Island,\nNegate,3",
        "Count,Name,Side?\n4,Opt,\n56,Island,no\n3,Negate,x",
        "Count,Name,Sideboard\n4,Opt,0\n56,Island,0\n3,Negate,1",
        "Count,Name,Where\n4,Opt,Main\n56,Island,Main\n3,Negate,SB",
        "Count,Name,Sideboard\n4,Opt,3 Negate\n56,Island,",
        "Qty,Card,,Qty,Sideboard\n4,Opt,,3,Negate\n56,Island,,,",
        "Main,,Sideboard,\nQty,Card,Qty,Card\n4,Opt,3,Negate\n56,Island,,",
        "Main,,Sideboard,\n4,Opt,3,Negate\n56,Island,,",
        "Main deck\t\t\tSideboard\nOpt\t4\t\tNegate\t3\nIsland\t56",
        "Main deck\tSideboard\n4 Opt\t3 Negate\n56 Island\t",
        "4\tOpt\tMain\n56\tIsland\tMain\n3\tNegate\tSideboard",
        "4,Opt\n56,Island\nSideboard,\n3,Negate",
    ],
)
def test_sideboards_in_hand_made_sheets(text):
    decklist = read(text)
    assert (counts(decklist.cards), counts(decklist.sideboard)) == (DECK, SIDE)


def test_a_tokens_row_in_a_sheet_keeps_the_cards_that_make_them():
    decklist = read("Count,Name\n56,Plains\n,Tokens\n4,Raise the Alarm\n8,Soldier")
    assert counts(decklist.cards) == {"Plains": 56, "Raise the Alarm": 4}


@pytest.mark.parametrize(
    "header",
    [
        "Main Qty,Side Qty,Maybe Qty",
        "Main,Side,Maybeboard",
        "MB,SB,Maybe",
        "Qty (Main),Qty (SB),Qty (Considering)",
        "# in deck,# in sideboard,# maybe",
        "MainboardCount,SideboardCount,MaybeboardCount",
        "main_deck_copies,side_deck_copies,maybe_board_copies",
        "Count,Sideboard,Maybeboard Qty",
    ],
)
@pytest.mark.parametrize("none", ["0", "", "-"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_column_of_counts_for_each_board(header, none, order):
    rows = [
        f"Name,{header}",
        "Opt,4,_,1",
        "Island,54,_,_",
        "Negate,2,1,_",
        "Dispel,_,3,_",
        "Shock,_,_,1",
        "Duress,_,_,_",
    ]
    rows[1:] = [row.replace("_", none) for row in rows[1:]]
    decklist = read("\n".join(",".join(row.split(",")[::order]) for row in rows))
    assert counts(decklist.cards) == {"Opt": 4, "Island": 54, "Negate": 2}
    assert counts(decklist.sideboard) == {"Negate": 1, "Dispel": 3}
    assert [line.text for line in decklist.left_out] == ["0 Duress", "1 Opt", "1 Shock"]


@pytest.mark.parametrize("total", ["Qty", "Total Qty", "Have", "#"])
def test_the_boards_counts_win_over_a_total(total):
    decklist = read(f"Card,{total},Main,Side\nOpt,4,3,1\nIsland,57,57,")
    assert (counts(decklist.cards), counts(decklist.sideboard)) == ({"Opt": 3, "Island": 57}, {"Opt": 1})


def test_a_column_of_ones_beside_a_count_is_told_as_ticks():
    decklist = read("Name,Count,Deck,Side\nOpt,4,Blue,\nIsland,56,Blue,\nNegate,3,Blue,1")
    assert (counts(decklist.cards), counts(decklist.sideboard)) == (DECK, SIDE)
    assert "taken as a tick" in decklist.guesses[0]


def test_a_decks_number_is_no_count():
    assert counts(read("Name,Count,Deck,Deck No\nOpt,4,2,2\nIsland,56,2,2").cards) == DECK


def test_a_boards_count_without_a_number_or_a_name():
    decklist = read("Main Qty,Side Qty,Name\n4,1-2,Opt\n56,,Island\n2,1,")
    assert (counts(decklist.cards), decklist.sideboard) == (DECK, ())
    assert [line.text for line in decklist.left_out] == ["1-2 Opt", "2, 1"]


@pytest.mark.parametrize(
    "line",
    ["4 Opt // maybe 3, 1 Shock instead", "4 Opt //was 3; 2 Shock", "4 Opt // Maybe x2", "Opt x4 // was 3",
     "4 Opt (XLN) 65 // 2 more, 1 Shock", "4 Opt (or 3, 1 Shock)", "4 Opt - maybe 3, 1 Shock", "4 Opt # 3, 1 Shock",
     "4 Opt // Maybe, 1 Shock", "2 Opt, 2 Opt // or 3, 1 Shock", "Opt // maybe 3\n3 Opt"],
)  # fmt: skip
def test_counts_in_a_remark(line):
    assert counts(read(f"{line}\n56 Island").cards) == DECK


def test_faces_are_no_remark():
    assert counts(read("4 Fire // Ice, 56 Island").cards) == {"Fire // Ice": 4, "Island": 56}


@pytest.mark.parametrize(
    "prose",
    [
        "I have been playing this for a while now and " * 6 + "want advice.",
        "I have been playing this for a while now and " * 30,
        "Any advice is welcome",
        "3 weeks ago I built it, and it has not won a game since then",
        "2 questions for you:",
        "the ramp feels slow against the decks at our table on most nights of the week",
    ],
)
def test_prose_in_a_list_with_no_counts(prose):
    decklist = read(f"Sol Ring\nArcane Signet\n{prose}\nCommand Tower\nCard of Next Year")
    assert list(counts(decklist.cards)) == ["Sol Ring", "Arcane Signet", "Command Tower", "Card of Next Year"]
    assert len(decklist.left_out) == 1


@pytest.mark.parametrize(
    "extras",
    ["Planar Deck\n1 Naya\n1 Plane of Next Year", "Scheme Deck (1)\n1 All in Good Time",
     "// Attractions\n1 Ferris Wheel", "1 Ferris Wheel\n1 Eldrazi Guacamole Tightrope", "1 Naya\n1 All in Good Time",
     "3 Treasure\n2 Goblin Token", "Tokens\n1 Llanowar Elves", "1 Goblin (TM19) 9"],
)  # fmt: skip
def test_what_is_never_in_a_library(extras):
    decklist = read(f"4 Opt\n56 Island\n{extras}")
    assert (counts(decklist.cards), decklist.sideboard) == (DECK, ())
    assert decklist.left_out


@pytest.mark.parametrize("text", ["8 Dragon\n24 Land\n20 Burn spell", "8 Dragon\n4 Shock\n48 Mountain"])
def test_a_players_own_word_is_no_token(text):
    assert counts(read(text).cards)["Dragon"] == 8


def cockatrice(banner, mountains):
    return (
        f'<cockatrice_deck><bannerCard providerId="1">{banner}</bannerCard><zone name="main">'
        f'<card number="{mountains}" name="Mountain"/><card number="1" name="{KRENKO}"/></zone></cockatrice_deck>'
    )


@pytest.mark.parametrize(
    ("text", "mountains"),
    [
        (f"99 Mountain\n\nSTICKERS:\n1 Eldrazi Guacamole Tightrope\n\n1 {KRENKO}", 99),
        (f"99 Mountain\n\nSIDEBOARD:\n1 Shock\n\nATTRACTIONS:\n1 Ferris Wheel\n\n1 {KRENKO}", 99),
        (f"99 Mountain\n\nTokens\n1 Goblin\n\n1 {KRENKO}", 99),
        (f"99 Mountain\n\n1 Ferris Wheel\n1 {KRENKO}", 99),
        (f"99 Mountain\n\n1 {KRENKO}\n\nPlanes\n1 Naya", 99),
        (cockatrice(KRENKO, 99), 99),
        (cockatrice(KRENKO, 98), 98),
        (f"1 {KRENKO}\n97 Mountain\n\n2 Mountain", 99),
        (f"1 {KRENKO}\n97 Mountain", 97),
        (f"1 {KRENKO}\n101 Mountain", 101),
        (f"98 Mountain\n\n1 {KRENKO}", 98),
        (f"100 Mountain\n\n1 {KRENKO}", 100),
        (f"100 Mountain\nSB: 1 {KRENKO}", 100),
        (f"Commander\n1 {KRENKO}\n1 {JEGANTHA}\nDeck\n99 Mountain", 99),
        (f"1 {KRENKO}\n1 {JEGANTHA}\n99 Mountain", 99),
        (f"1 {JEGANTHA}\n1 {KRENKO}\n99 Mountain", 99),
        (f"1 {KRENKO}\n1 {JEGANTHA}\n\n99 Mountain", 99),
        (f"1 {KRENKO} *CMDR*\n1 {JEGANTHA}\n99 Mountain", 99),
        (f"Companion\n1 {JEGANTHA}\n\nDeck\n1 {KRENKO}\n99 Mountain", 99),
    ],
)
def test_commanders(text, mountains):
    decklist = read(text)
    assert (decklist.game, counts(decklist.commanders)) == ("commander", {KRENKO: 1})
    assert counts(decklist.cards) == {"Mountain": mountains}
    assert any("not 100" in guess for guess in decklist.guesses) == (mountains != 99)


@pytest.mark.parametrize("text", [cockatrice(KRENKO, 59), cockatrice("Mountain", 99), f"1 {KRENKO}\n102 Mountain"])
def test_no_commander(text):
    assert read(text).game == "magic"


def test_single_cards_without_a_commander():
    spells = "1 Opt\n1 Shock\n1 Negate\n1 Ponder\n"
    assert read(f"{spells}95 Island").game == "commander"
    hundred = read(f"{spells}96 Island")
    assert (hundred.game, hundred.likely_games) == ("magic", ("commander", "magic"))


@pytest.mark.parametrize(
    "name", ["Île", "Insel", "Isola", "Isla", "Ilha", "Остров", "島", "島（しま）", "섬", "海岛", "INSEL (M21) 263"]
)
def test_basics_in_arenas_languages(name):
    assert counts(read(f"4 Opt\n56 {name}").cards) == DECK


def test_a_translated_list_keeps_its_names_and_its_basics_are_lands():
    assert counts(read("4 Opt\n56 Île enneigée").cards) == {"Opt": 4, "Snow-Covered Island": 56}
    text = "30 Choque\n30 Montaña"
    assert counts(read(text).cards) == {"Choque": 30, "Montaña": 30}
    assert deckodds.odds(decklist=text, question="cast {R} by turn 1", hand_size=1).fraction == Fraction("1/2")


def test_a_reskin_with_both_its_names():
    assert list(counts(read("4 Helm's Deep - Shinka, the Bloodsoaked Keep").cards)) == ["Shinka, the Bloodsoaked Keep"]


@pytest.mark.parametrize(
    "printing",
    ["CRZ GG6", "FCO 105a", "PR-SW SWSH250", "BRS TG05", "CRZ-GG 6", "(FCO-105a)", "sv4pt5 12", "LOR TG05/TG30"],
)
def test_pokemon_numbers(printing):
    decklist = read(f"1 Manaphy {printing}\n1 N {printing}")
    assert (decklist.game, counts(decklist.cards)) == ("pokemon", {"Manaphy": 1, "N": 1})


def moxfield(name, count):
    return {name: {"quantity": count, "boardType": "mainboard", "card": {"id": "a1", "name": name, "cmc": 1}}}


def archidekt(name, count, *categories):
    card = {"id": 7, "edition": {"name": "A set"}, "oracleCard": {"id": 8, "name": name}}
    return {"id": 1, "quantity": count, "categories": list(categories), "companion": False, "card": card}


def scryfall(name, count, section):
    digest = {"object": "card_digest", "name": name} if name else None
    return {"object": "deck_entry", "section": section, "count": count, "raw_text": "", "card_digest": digest}


def board(name, count, kind):
    return {"count": count, "cards": {"a1": moxfield(name, count)[name] | {"boardType": kind}}}


JSON_DECKS = {
    "Moxfield 2": {
        "name": "Goblins", "main": {"name": "Shock", "id": "a"}, "mainboardCount": 99,
        "mainboard": moxfield("Mountain", 99), "tokens": [{"name": "Goblin", "layout": "token"}],
        "sideboard": {"Negate": {"quantity": 3, "card": {"name": "Negate"}}},
        "commanders": {KRENKO: {"quantity": 1, "card": {"name": KRENKO}}}, "companions": {},
    },
    "Moxfield 3": {
        "name": "Goblins", "main": {"name": "Shock"}, "createdByUser": {"userName": "x"},
        "boards": {
            "mainboard": board("Mountain", 99, "mainboard"), "sideboard": board("Negate", 3, "sideboard"),
            "commanders": board(KRENKO, 1, "commanders"), "maybeboard": board("Shock", 1, "maybeboard"),
            "signatureSpells": {"count": 0, "cards": {}}, "stickers": {"count": 0, "cards": {}},
        },
    },
    "Archidekt": {
        "name": "Goblins", "deckFormat": 3,
        "categories": [{"name": "Cuts", "includedInDeck": False}, {"name": "Land", "includedInDeck": True}],
        "cards": [archidekt("Mountain", 99, "Land"), archidekt(KRENKO, 1, "Commander"),
                  archidekt("Negate", 3, "Sideboard"), archidekt("Shock", 1, "Cuts")],
    },
    "MTGJSON": {
        "meta": {"version": "5"},
        "data": {
            "name": "Goblins", "commander": [{"name": KRENKO, "count": 1, "number": "145"}],
            "displayCommander": [{"name": KRENKO, "count": 1}], "tokens": [{"name": "Goblin", "count": 1}],
            "mainBoard": [{"name": "Mountain", "count": 99, "side": "a", "leadershipSkills": {"commander": False}}],
            "sideBoard": [{"name": "Negate", "count": 3}],
        },
    },
    "Scryfall": {
        "object": "deck", "name": "Goblins", "sections": {"primary": ["commanders", "lands"]},
        "entries": {
            "commanders": [scryfall(KRENKO, 1, "commanders")], "nonlands": [scryfall("", 1, "nonlands")],
            "lands": [scryfall("Mountain", 99, "lands")], "sideboard": [scryfall("Negate", 3, "sideboard")],
            "outside": [scryfall("Shock", 1, "outside")],
        },
    },
    "names to counts": {"name": "Goblins", "commander": KRENKO, "deck": {"Mountain": 99}, "sideboard": {"Negate": 3}},
    "lines": {"deck": {"commanders": [KRENKO], "main": ["99 Mountain"], "side": [["Negate", 3]]}},
    "one list": [
        {"Name": KRENKO, "Quantity": "1", "isCommander": True}, {"card": "Mountain", "qty": 99},
        {"card_name": "Negate", "count": 3, "board": "sideboard"},
    ],
}  # fmt: skip


@pytest.mark.parametrize("site", JSON_DECKS)
@pytest.mark.parametrize("indent", [None, 2])
def test_json(site, indent):
    decklist = read(json.dumps(JSON_DECKS[site], indent=indent))
    parts = [counts(part) for part in (decklist.cards, decklist.commanders, decklist.sideboard)]
    assert parts == [{"Mountain": 99}, {KRENKO: 1}, SIDE]


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Mine", "Opt": 4, "Island": 56, "sideboard": {"Negate": 3}}',
        '{"mainboard": {"Instants": [{"name": "Opt", "quantity": 4}], "lands": {"Island": 56}}}',
        '{"decklist": "4 Opt\\n56 Island"}',
        '{"name": "Opt", "quantity": 4}\n{"name": "Island", "quantity": 56}',
        '```json\n{"Opt": 4, "Island": 56}\n```',
    ],
)
def test_json_written_by_hand(text):
    assert counts(read(text).cards) == DECK


def test_a_long_name_for_a_group_is_no_prose():
    assert len(read("12 Cards that are good against aggro in the first two turns\n48 Other").cards) == 2


def test_json_is_not_limited_by_its_lines():
    cards = [{"name": "Island", "count": 1, "printings": ["A"] * 100}] * 60
    assert counts(read(json.dumps({"mainBoard": cards}, indent=1)).cards) == {"Island": 60}


def test_an_export_is_plain_and_reads_back():
    decklist = read(f"Name: Mine\nCommander\n1 {KRENKO}\nDeck\n4 Fire // Ice #Burn\n95 New Place #Land\nSB: 3 Negate")
    assert export_decklist(decklist) == (
        f"Commander\n1 {KRENKO}\n\nDeck\n4 Fire // Ice\n95 New Place #Land\n\nSideboard\n3 Negate"
    )
    unled = replace(decklist, commanders=(), cards=decklist.commanders + decklist.cards)
    assert counts(read(export_decklist(unled)).cards) == counts(unled.cards)


def test_a_pokemon_promo_needs_no_set_code():
    assert counts(read("Pokémon: 3\n1 Pikachu SWSH020\n2 Pikachu SVI 62").cards) == {"Pikachu": 3}
