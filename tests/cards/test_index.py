import gzip
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from deckodds.budget import Budget
from deckodds.cards.index import SHIPPED_INDEX, load_index, open_index
from deckodds.errors import DeckoddsError

FROZEN = Path(__file__).parent / "samples" / "index-version-1.tsv.gz"
FROZEN_2 = FROZEN.with_name("index-version-2.tsv.gz")
FROZEN_3 = FROZEN.with_name("index-version-3.tsv.gz")
BUILD_TOOL = Path(__file__).parents[2] / "tools" / "build_index.py"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lightning  BOLT", "Lightning Bolt"),
        ("Mountains", "Mountain"),
        ("Lorien Revealed", "Lórien Revealed"),
        ("Urza’s Saga", "Urza's Saga"),
        ("Fire/Ice", "Fire // Ice"),
        ("Fire", "Fire // Ice"),
        ("Insectile Aberration", "Delver of Secrets // Insectile Aberration"),
        ("Kavaero, Mind-Bitten", "Superior Spider-Man"),
        ("Ancestral Recall", "Ancestral Recall"),
        ("Hanweir Garrison", "Hanweir Garrison"),
        ("Wasteland", "Wasteland"),
        ("Waste Land", "Waste Land"),
    ],
)
def test_names_are_found(typed, name):
    assert load_index().find(typed).name == name


@pytest.mark.parametrize("typed", ["", "s", "Land", "Urzas Saga", "Llanowar", "\ud800", "Opt\tOpt"])
def test_other_words_are_not(typed):
    assert load_index().find(typed) is None


def test_every_card_is_found_under_its_own_name():
    index = load_index()
    assert all(index.find_exactly(card.name) == card for card in index)


def test_the_shipped_index_is_small_and_dated():
    assert SHIPPED_INDEX.stat().st_size < 1_500_000
    assert load_index().date == "2026-07-03"


def test_sixty_modal_cards_have_a_land_face():
    modal = [card for card in load_index() if card.is_land and (card.cost or card.name.endswith(" Pathway"))]
    assert len([card for card in modal if " // " in card.name and card.produces == card.identity]) == 60


def test_suggestions_are_charged_before_the_work():
    assert load_index().suggest("Lightening Bolt", Budget())[0] == "Lightning Bolt"
    assert load_index().suggest("qqqqqqqq", Budget()) == []
    with pytest.raises(DeckoddsError):
        load_index().suggest("Lightening Bolt", Budget(10))


@pytest.mark.parametrize(
    ("typed", "name"), [("Swmp", "Swamp"), ("Swmap", "Swamp"), ("Swanp", "Swamp"), ("Shok", "Shock"), ("Optt", "Opt")]
)
def test_a_short_slip_gets_a_suggestion(typed, name):
    assert load_index().suggest(typed, Budget(), 82) == [name]


@pytest.mark.parametrize("word", ["A", "Land", "Ramp", "Rock", "Dork", "Outs", "Other", "Flex", "One", "Green"])
def test_a_short_word_gets_none(word):
    assert load_index().suggest(word, Budget()) == []


def test_completion():
    index = load_index()
    assert index.complete("sol r") == ["Sol Ring"]
    assert index.complete("kavae") == ["Kavaero, Mind-Bitten"]
    assert index.complete("valakut aw") == ["Valakut Awakening // Valakut Stoneforge"]
    assert len(index.complete("gob", most=4)) == 4
    assert index.complete(" ") == []


def test_a_version_1_index_still_opens(data_folder):
    (data_folder / SHIPPED_INDEX.name).write_bytes(FROZEN.read_bytes())
    index = load_index()
    assert len(list(index)) == 8
    assert str(index.find("Lightning Bolt").cost) == "{R}"
    assert index.find("lorien revealed").types == ("Sorcery",)
    assert index.find("Flooded Strand").reaches == ("Plains", "Island")
    assert index.find("Valakut Stoneforge").tapped
    assert index.find("Maze of Ith").produces == ""
    assert index.find("Tymna the Weaver").identity == "WB"
    assert index.find("Kavaero, Mind-Bitten").name == "Superior Spider-Man"
    assert "pay the life" in index.find("Steam Vents").assumption
    assert index.find("Flooded Strand").does == "use tap and 1 life and sacrifice it, search [Plains or Island] to play"
    assert index.find("Cecil Harvey").name == "Tymna the Weaver"
    assert index.never_in_library("Naya") == "plane"


def test_a_version_1_index_keeps_its_own_cards_and_corrections(data_folder):
    lines = [
        "fire\tFire // Ice\tInstant\t{1}{R}\tUR\tFire|Ice",
        "island\tIsland",
        "newland\tNew Land\tLand\t\t\t\t\tG\tT",
        "opt\tOpt\tSorcery\t{U}\tU",
        "steamvents\tSteam Vents\tLand|Island|Mountain\t\tUR\t\t\tUR\tT",
    ]
    header = json.dumps({"format": "deckodds-cards", "version": 1, "date": "2026-08-01", "lines": len(lines)})
    (data_folder / SHIPPED_INDEX.name).write_bytes(gzip.compress("\n".join([header, *lines]).encode()))
    index = load_index()
    assert (index.date, index.find("New Land").produces, index.find("Steam Vents").tapped) == ("2026-08-01", "G", True)
    assert (index.find("Opt").types, index.find("Opt").does) == (("Sorcery",), "scry 1, draw 1")
    assert (index.find("Island").produces, index.find("Ice").printed_value) == ("U", 4)


def test_a_version_2_index_opens():
    index = open_index(FROZEN_2)
    fire = index.find("Ice")
    assert ([str(half.cost) for half in fire.halves], fire.printed_value) == (["{1}{R}", "{1}{U}"], 4)
    assert (fire.printed_colours, fire.does) == ("UR", load_index().find("Ice").does)
    cruise = index.find("Treasure Cruise")
    assert (cruise.does, cruise.uncounted, cruise.cost_varies) == ("delve, draw 3", "", "delve")
    assert (index.never_in_library("Naya"), index.find("Opt")) == ("plane", None)


def test_a_version_2_index_keeps_the_steps_of_its_own_cards_and_says_that_they_may_do_more(tmp_path):
    lines = ["newbear\tNew Bear\tCreature\t{1}{G}", "newrock\tNew Rock\tArtifact\t{2}" + "\t" * 9 + "taps for C"]
    header = json.dumps({"format": "deckodds-cards", "version": 2, "date": "2026-08-01", "lines": len(lines)})
    (tmp_path / "old").write_bytes(gzip.compress("\n".join([header, *lines]).encode()))
    bear, rock = open_index(tmp_path / "old")
    assert (rock.does, rock.uncounted) == ("taps for C", "the rest of its text, until the next card update")
    assert (bear.does, bear.uncounted) == ("", "its text, until the next card update")


def test_a_version_3_index_opens():
    index = open_index(FROZEN_3)
    assert index.find("Lightning Bolt").does == "deal 3"
    assert index.find("Stomp").does == "attacks for 4; costing 1R, as Instant Adventure, deal 2, adventure"
    assert index.find("Woe Strider").uncounted_damage == "its counters"
    assert (index.find("Life from the Loam").uncounted, index.find("Taurean Mauler").roles) == ("its dredge", "E")
    assert (index.never_in_library("Naya"), index.find("Opt")) == ("plane", None)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"not gzip",
        FROZEN.read_bytes()[:-20],
        gzip.compress(b"[]\nline"),
        gzip.compress(gzip.decompress(FROZEN.read_bytes()).replace(b'"version": 1', b'"version": 4')),
        gzip.compress(gzip.decompress(FROZEN.read_bytes()).rpartition(b"\n")[0]),
    ],
    ids=["empty", "not gzip", "cut short", "no header", "newer", "a line missing"],
)
def test_an_unreadable_user_index_gives_way_to_the_shipped_one(data_folder, caplog, content):
    (data_folder / SHIPPED_INDEX.name).write_bytes(content)
    assert load_index().find("Counterspell")
    assert "deckodds cards update" in caplog.text


def test_threads_share_one_index(data_folder):
    with ThreadPoolExecutor(4) as pool:
        indexes = list(pool.map(lambda _: load_index(), range(8)))
    assert all(index is indexes[0] for index in indexes)


def test_the_build_tool_adds_land_backs_and_corrections(tmp_path):
    def row(name, layout, type_line, **more):
        return {"name": name, "layout": layout, "type": type_line, "manaCost": "{2}{R}", "text": "", **more}

    rows = [
        row("Valakut Awakening // Valakut Stoneforge", "modal_dfc", "Instant"),
        row("Day // Night", "transform", "Creature — Human", back="Night"),
        row("Night", "transform", "Creature — Werewolf", face="back"),
        row("Pick Your Poison", "normal", "Sorcery"),
        row("Llanowar", "planar", "Plane — Dominaria"),
    ]
    corpus, output = tmp_path / "corpus.json", tmp_path / "index.gz"
    corpus.write_text(json.dumps([{**row, "colorIdentity": ["R"]} for row in rows]))
    subprocess.run([sys.executable, BUILD_TOOL, corpus, "--output", output], check=True, capture_output=True)
    index = open_index(output)
    assert index.find("Valakut Awakening").types == ("Instant", "Land")
    assert index.find("Night").name == "Day // Night"
    assert str(index.find("Pick Your Poison").cost) == "{G}"
    assert index.find("Llanowar") is None


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("Helm's Deep", "Shinka, the Bloodsoaked Keep"),
        ("Henneth Annun", "Reflecting Pool"),
        ("Godzilla, King of the Monsters", "Zilortha, Strength Incarnate"),
        ("Heart of the Explorer", "Search for Azcanta // Azcanta, the Sunken Ruin"),
    ],
)
def test_a_reskin_is_its_card(printed, name):
    assert load_index().find(printed).name == name


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Naya", "plane"),
        ("Interplanar Tunnel", "phenomenon"),
        ("All in Good Time", "scheme"),
        ("Momir Vig, Simic Visionary Avatar", "vanguard"),
        ("ferris wheel", "Attraction"),
        ("Boomflinger", "Contraption"),
        ("Eldrazi Guacamole Tightrope", "sticker sheet"),
        ("Undercity", "dungeon"),
        ("Backup Plan", "conspiracy"),
        ("Treasure", "token"),
        ("Eldrazi Spawn", "token"),
        ("Goblin Token", "token"),
        *[(card, "") for card in ("Opt", "Dungeon Master", "Shapeshifter", "Illusion", "Blood", "Conspiracy", "Token")],
    ],
)
def test_what_is_never_in_a_library(name, kind):
    assert load_index().never_in_library(name) == kind
