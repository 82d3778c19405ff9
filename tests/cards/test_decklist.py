import gzip

import pytest

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.card_names import visible
from deckodds.cards.decklists.decklist import decode, read_decklist
from deckodds.errors import DeckoddsError

KRENKO = "Krenko, Mob Boss"


def read(text):
    return read_decklist(text, Budget())


def counts(cards):
    return {card.name: card.have for card in cards}


@pytest.mark.parametrize(
    "line",
    [
        "4x Opt", "4 x Opt", "4× Opt", "4xOpt", "x4 Opt", "4Opt", "4 - Opt", "Opt x4", "Opt (4)", "Opt 4", "Opt, 4",
        "4\tOpt", "Opt\t4", "4;Opt;XLN", "4,Opt,XLN", '4,"Opt"', '"4 Opt"', "1. 4 Opt", "- [x] 4 Opt", "4 [[Opt]]",
        "4 Opt [XLN] (F)", "4 Opt <showcase> [XLN]", "4 Opt XLN 65", "4 Opt $0.25", "4 Opt // a cantrip", "4 Opts",
        "4 <b>Opt</b>", "4\u00a0Opt\u200b", "\x1b[32m4 Opt\x1b[0m", "2 Opt, 2 Opt", "2 Opt; 2 opt", "４ Opt",
    ],
)  # fmt: skip
def test_ways_to_write_a_line(line):
    assert counts(read(f"20 Island\n{line}").cards) == {"Island": 20, "Opt": 4}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Urzas Saga", "Urza's Saga"),
        ("Thalia Guardian of Thraben", "Thalia, Guardian of Thraben"),
        ("LÃ³rien Revealed", "Lórien Revealed"),
        ("Minsc &amp; Boo, Timeless Heroes", "Minsc & Boo, Timeless Heroes"),
        ("Sol Ring // Sol Ring", "Sol Ring"),
        ("Rampant, Growth", "Rampant, Growth"),
        ("Big Apple, 3 a.m.", "Big Apple, 3 a.m."),
        ("Hazmat Suit (Used) (UST) 57", "Hazmat Suit (Used)"),
        ("Acquire", "Acquire"),
    ],
)
def test_names(typed, name):
    assert counts(read(f"2 {typed}").cards) == {name: 2}


@pytest.mark.parametrize(
    ("text", "library", "sideboard"),
    [
        ("56 Island\n\n4 Opt", 60, 0),
        ("56 Island\n\n4 Opt\n\n\n2 Negate", 60, 2),
        ("4 Opt\n36 Island\n\n20 Mountain", 60, 0),
        ("4 Opt\n36 Island\n\n6 Negate", 40, 6),
        ("4 Opt\n76 Island\n\n15 Negate", 80, 15),
        ("60 Opt\n\n39 Island", 99, 0),
        ("60 Island\n\nCreatures\n1 Ornithopter", 61, 0),
        ("60 Island\n15 Sideboard\n15 Opt", 60, 15),
        ("60 Island\nSideboard: 2 Negate\n2 Opt", 60, 4),
        ("60 Island\nSideboard\n2 Negate\n// Against aggro\n2 Abrade", 60, 4),
        ("Sideboard\n2 Negate\n\nDeck\n60 Island", 60, 2),
        ("Land\n56 Island\nSideboard\n2 Negate\nSorcery\n4 Ponder", 60, 2),
    ],
)
def test_sideboards(text, library, sideboard):
    decklist = read(text)
    assert (sum(counts(decklist.cards).values()), sum(counts(decklist.sideboard).values())) == (library, sideboard)


@pytest.mark.parametrize(
    ("text", "is_guess"),
    [
        (f"Commander: {KRENKO}\n99 Mountain", False),
        (f"Commander\n1 {KRENKO}\n\n99 Mountain", False),
        (f"Commander (1)\n1 {KRENKO}\nLands (99)\n99 Mountain", False),
        (f"1 {KRENKO} (Commander)\n99 Mountain", False),
        (f"Commander\n1 {KRENKO}\nDeck\n1 {KRENKO}\n99 Mountain", False),
        (f"Commander\n1 {KRENKO}\n99 Mountain", True),
        (f"{KRENKO}\n99 Mountain", True),
        (f"1 {KRENKO}\n99 Mountain\n\n3 Shock", True),
        (f"99 Mountain\nSB: 1 {KRENKO}", True),
        (f"99 Mountain\n\n1 Jegantha, the Wellspring\n1 {KRENKO}", True),
        (f"99 Mountain\n\nSIDEBOARD:\n1 Shock\n\n1 {KRENKO}", True),
    ],
)
def test_commanders(text, is_guess):
    decklist = read(text)
    assert (decklist.game, counts(decklist.cards)) == ("commander", {"Mountain": 99})
    assert counts(decklist.commanders) == {KRENKO: 1}
    assert any(KRENKO in guess for guess in decklist.guesses) == is_guess


@pytest.mark.parametrize(
    "text", [f"1 {KRENKO}\n59 Mountain", "1 Shock\n99 Mountain", f"Game: Magic\n1 {KRENKO}\n99 Mountain"]
)
def test_no_commander(text):
    assert read(text).game == "magic"


@pytest.mark.parametrize("title", ["Burn", "Living End", "8 Rack", "2024 Worlds", "Mono Red, second try"])
def test_titles_are_not_cards(title):
    decklist = read(f"{title}\n4 Shock\n56 Mountain")
    assert (decklist.title, counts(decklist.cards)) == (title, {"Shock": 4, "Mountain": 56})


def test_headings_and_tags_become_types():
    decklist = read(
        "Ramp\n1 Sol Ring #Fast mana\n\nBurn\n1 Shock\n\nTokens\n1 Raise the Alarm\n\n"
        "Lands (3)\n1 Llanowar Elves #Lands\n1 Forest\n1 Land of Next Year\n\nCreatures:\n1 Mutavault"
    )
    assert {card.name: card.types for card in decklist.cards} == {
        "Sol Ring": ("Ramp", "Fast mana"),
        "Shock": ("Burn",),
        "Raise the Alarm": ("Tokens",),
        "Llanowar Elves": (),
        "Forest": ("Land",),
        "Land of Next Year": ("Land",),
        "Mutavault": (),
    }


def test_a_counted_type_is_a_heading_only_if_its_cards_follow():
    assert counts(read("24 LANDS\n20 Island\n4 Swamp\n4 INSTANTS and SORC.\n4 Opt").cards).keys() == {
        "Island",
        "Swamp",
        "Opt",
    }
    assert counts(read("24 Lands\n36 Spells").cards) == {"Lands": 24, "Spells": 36}


def test_no_line_vanishes():
    decklist = read("4 Opt\nask Sam about this one, too\n// 4 Shock\n0 Negate\nMaybeboard\n2 Duress")
    assert {left.text for left in decklist.left_out} == {
        "ask Sam about this one, too",
        "// 4 Shock",
        "0 Negate",
        "2 Duress",
    }


@pytest.mark.parametrize(
    "text", ["4 Lightening Bolt\n56 Mountain", "Mountain 56\nOpt 1\nLightening Bolt 4", "Name,Qty\nLightening Bolt,4"]
)
def test_an_unknown_card_keeps_its_count(text):
    (unknown,) = read(text).unknown
    assert (unknown.card, unknown.have, unknown.suggestions[0]) == ("Lightening Bolt", 4, "Lightning Bolt")


def test_suggestions_leave_most_of_the_budget():
    budget = Budget()
    unknown = read_decklist("\n".join(f"1 Lightning Bolt no{n}" for n in range(limits.ROWS)), budget).unknown
    assert unknown[0].suggestions
    assert not unknown[-1].suggestions
    assert budget.left > 0.75 * limits.WORK_STEPS


def test_pokemon_types_come_from_headings_and_tags():
    decklist = read("Pokémon: 1\n4 Dreepy TWM 128 #Basic\n\nEnergy: 2\n9 Basic {P} Energy SVE 5\n2 Fire Energy 2")
    assert [(card.name, card.types) for card in decklist.cards] == [
        ("Dreepy", ("Pokémon", "Basic")),
        ("Basic {P} Energy", ("Energy",)),
        ("Fire Energy", ("Energy",)),
    ]
    assert (decklist.game, decklist.unknown) == ("pokemon", ())


def test_a_typed_yugioh_list():
    decklist = read('Main Deck:\n3 Maxx "C"\n2 7 Colored Fish\nExtra Deck:\n1 Accesscode Talker\nSide Deck:\n2 Kuriboh')
    assert (decklist.game, counts(decklist.cards)) == ("yugioh", {'Maxx "C"': 3, "7 Colored Fish": 2})
    assert counts(decklist.sideboard) == {"Kuriboh": 2}


def test_a_spreadsheet_as_people_save_it():
    decklist = read(
        "sep=;\nMy deck;;\n;;\nCard Name;QTY;Category\nOpt;4,0;Draw\nNegate;2;Sideboard\nShock;n/a;\nTotal;6;"
    )
    assert (decklist.title, decklist.cards[0].types) == ("My deck", ("Draw",))
    assert (counts(decklist.cards), counts(decklist.sideboard)) == ({"Opt": 4}, {"Negate": 2})
    assert len(decklist.left_out) == 2


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("\n\n", "bad_input", "no cards"),
        ("hello world", "bad_input", "hello world"),
        ("Sideboard\n2 Opt", "bad_input", "main deck"),
        ('{"deck": []}', "bad_input", "JSON is not a deck"),
        ('{"name": "Opt", "object": "card", "cmc": 1}', "bad_input", "JSON is not a deck"),
        ('{"deck": [', "bad_input", "JSON is broken"),
        ('<deck><section name="Main"><card qty="4">Opt</card></section></deck>', "bad_input", "XML is in a form"),
        ('<cards>\n<card name="Opt" count="4"/>\n</cards>', "bad_input", "XML is in a form"),
        ("AAEBAa0GBMkG0wrXCoUXDeUE", "bad_input", "deck code is damaged"),
        ("<Deck><Cards", "bad_input", "XML is broken"),
        ('<!DOCTYPE Deck [<!ENTITY a "b">]><Deck>&a;</Deck>', "bad_input", "XML"),
        ("<html><body>4 Opt</body></html>", "bad_input", "not an MTGO"),
        ("ydke://o6lXBa", "bad_input", "damaged"),
        ("ydke://o6lX!!!", "bad_input", "damaged"),
        ('Count,Name\n4,"Opt\n20,Island\n3,Swamp', "bad_input", "quotation mark"),
        ("Count,Set,Rarity,Foil\n4,XLN,C,no", "bad_input", "card names"),
        ("Main Qty,Side Qty\n4,0", "bad_input", "card names"),
        ("2001 Island", "too_large", "2,000 cards"),
        pytest.param("4 " + "a" * 201, "too_large", "200 characters", id="long name"),
        pytest.param("\n".join(f"1 Card no{n}" for n in range(1001)), "too_large", "different cards", id="rows"),
        pytest.param("1 Opt " + " ".join(f"#t{n}" for n in range(41)), "too_large", "tags", id="tags"),
        pytest.param("a\n" * 200_000, "too_large", "lines", id="lines"),
        pytest.param("(" * 500_000, "too_large", "too much text", id="one long line"),
        pytest.param("a" * (limits.BODY_BYTES + 1), "too_large", "4 MB", id="bytes"),
    ],
)
def test_refusals(text, code, says):
    with pytest.raises(DeckoddsError, match=says) as refusal:
        read(text)
    assert (refusal.value.code, refusal.value.field) == (code, "decklist")


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04" + gzip.compress(b"4 Opt", mtime=0), b"%PDF-1.7", rb"{\rtf1 4 Opt}", bytes(range(256))]
)
def test_binary_files_are_refused(data):
    with pytest.raises(DeckoddsError, match="not a text file"):
        read(decode(data))


def test_a_file_may_mix_encodings():
    decklist = read(decode("4 Lórien Revealed\n".encode() + "4 Lim-Dûl’s Vault".encode("cp1252")))
    assert [card.name for card in decklist.cards] == ["Lórien Revealed", "Lim-Dûl's Vault"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("デッキ\n4 稲妻\n20 山", "cp932"),
        ("4 Opt\n20 島", "cp932"),
        ("4 Troll of Khazad-dûm\n20 Swamp", "cp1252"),
        ("4 Urza’s Saga\n20 Forêt", "cp1252"),
        ("4× Opt\n20× Île", "utf-8-sig"),
        ("4× Île\r\n", "utf-8"),
        ("4 Молния\n20 Island", "utf-8"),
        ("\x1b[1m4 Opt\x1b[0m\n20 Island", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_short_files(text, encoding):
    assert decode(text.encode(encoding)) == visible(text)
