"""Updating other games' indexes, from model-written files and a mock of each service."""

import datetime
import gzip
import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from click.testing import CliRunner

import deckodds
from deckodds.budget import Budget
from deckodds.cards.facts import find_card
from deckodds.cards.index import load_index
from deckodds.cards.updating.update import SERVICES, update_index
from deckodds.cli import main
from deckodds.errors import DeckoddsError
from deckodds.schema.validation import validated
from deckodds.tools.deck.reading import ListRequest, read_list

SAMPLES = Path(__file__).parent / "samples"
ASH, ASH_ARTWORK, POT = "14558127", "14558128", "55144522"
YDK = f"#main\n{ASH}\n{ASH_ARTWORK}\n{POT}\n{POT}\n{POT}"
YGOPRODECK = {
    "data": [
        {"id": int(ASH), "name": "Ash Blossom & Joyous Spring", "type": "Tuner Monster", "race": "Zombie",
         "attribute": "FIRE", "level": 3,
         "desc": "Rules text.", "card_images": [{"id": int(ASH)}, {"id": int(ASH_ARTWORK)}]},
        {"id": int(POT), "name": "Pot of Greed", "type": "Spell Card", "race": "Normal"},
    ]
}  # fmt: skip
ASH_TYPES = ["Monster", "Effect", "Tuner", "Zombie", "FIRE", "Level 3"]
TCGDEX = [
    *({"name": name, "category": "Pokemon", "stage": stage} for name, stage in [
        ("Dreepy", "Basic"), ("Charizard EX", "Basic"), ("Charizard ex", "Stage2"), ("Jolteon ex", "Stage1"),
        ("Sylveon", "Stage1"), ("Dragapult ex", "Basic"), ("Dragapult ex", "Stage2"), ("Dragapult ex", "Stage2"),
        ("Dialga G", "LEVEL-UP"), ("Pichu", "Baby"), ("Pikachu", "Basic"),
    ]),
    *({"name": name, "category": "Pokemon"} for name in [
        "Jolteon-EX", "Tapu Lele GX", "Sylveon-EX", "Dialga G", "Sylveon", "M Absol EX", "Lugia LEGEND",
    ]),
    *({"name": name, "category": "Pokemon", "evolveFrom": parent} for name, parent in [
        ("Sylveon-GX", "Eevee"), ("Dark Jolteon", "Eevee"), ("Pikachu ex", "Pichu"),
    ]),
    {"name": "Iono", "category": "Trainer", "trainerType": "Supporter"},
    {"name": "Bill", "category": "Trainer"},
    {"name": "Fire Energy", "category": "Energy", "stage": "Basic"},
]  # fmt: skip
PAWPSICLE = {"fullName": "Pawpsicle", "type": "Item", "cost": 9, "inkwell": False, "color": "Sapphire"}
REPLIES = {
    "/yugioh": YGOPRODECK,
    "/cut": YGOPRODECK,
    "/lorcana": {"cards": [PAWPSICLE]},
    "/pokemon/stages": ["Basic", "Stage1", "Stage2", "LEVEL-UP", "Baby"],
    "/misshapen/stages": 7,
    "/empty": {"data": []},
}


def tcgdex_briefs(query):
    def fits(card, field, wanted):
        return field in card if wanted == "notnull:" else f"eq:{card.get(field)}" == wanted

    return [{"name": card["name"]} for card in TCGDEX if all(fits(card, *asked) for asked in parse_qsl(query))]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        reply = tcgdex_briefs(query) if path == "/pokemon/cards" else REPLIES.get(path)
        body = json.dumps(reply).encode()
        self.send_response(503 if reply is None else 200)
        self.send_header("Content-Length", str(len(body) + (path == "/cut")))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def serve(data_folder, monkeypatch):
    """Every game's service is the mock, under the game's name until a test gives it another path."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:

        def serve(game, path):
            address = f"http://127.0.0.1:{server.server_port}/{path}"
            monkeypatch.setitem(SERVICES, game, SERVICES[game]._replace(address=address))

        for game in SERVICES:
            serve(game, game)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield serve
        server.shutdown()


def update_from(tmp_path, game, content, saved=None):
    path = tmp_path / "source"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    if saved:
        os.utime(path, (datetime.datetime.fromisoformat(saved).timestamp(),) * 2)
    return update_index(game, path, print)


def facts(name, game):
    card = find_card(name, game)
    return card and (card.printed_value, *card.types)


def listed(text, **more):
    return read_list(validated(ListRequest, {"decklist": text, **more}), Budget()).reply()


def types(reply):
    return {row.card: row.types for row in reply.deck}


def test_passcodes_are_explained_until_they_have_names():
    assert "show as passcodes" in listed(YDK).notices[0]
    path = update_index("yugioh", None, print)
    reply = listed(YDK)
    assert types(reply) == {"Ash Blossom & Joyous Spring": ASH_TYPES, "Pot of Greed": ["Spell"]}
    assert reply.notices == []
    assert b"Rules text" not in gzip.decompress(path.read_bytes())


def test_passcodes_keep_working_after_an_update(tmp_path):
    update_from(tmp_path, "yugioh", YGOPRODECK)
    rows = [{"card": ASH, "have": 2}, {"card": POT, "have": 3}]
    for deck in ({"decklist": YDK}, {"deck": rows, "game": "yugioh"}):
        for question in (POT, "Pot of Greed", "Spell"):
            assert deckodds.odds(**deck, question=question, hand_size=1).fraction == Fraction(3, 5)
    assert "Draw" in types(listed(YDK, corrections=[{"card": POT, "types": ["Draw"]}]))["Pot of Greed"]


def test_a_simulators_database_adds_to_what_was_known(tmp_path):
    update_from(tmp_path, "yugioh", YGOPRODECK)
    with closing(sqlite3.connect(tmp_path / "cards.cdb")) as database:
        database.executescript(
            f"""CREATE TABLE datas(id INTEGER PRIMARY KEY, type, race, attribute, level);
            CREATE TABLE texts(id INTEGER PRIMARY KEY, name TEXT, desc TEXT);
            INSERT INTO datas VALUES ({ASH}, 4129, 16, 4, 3), (1, 16777249, 512, 32, 67371015), (2, 524290, 0, 0, 0);
            INSERT INTO texts VALUES ({ASH}, 'Ash Blossom & Joyous Spring', ''), (1, 'Bird', ''), (2, 'Meadow', '');"""
        )
    update_index("yugioh", tmp_path / "cards.cdb", print)
    assert facts("Bird", "yugioh") == (None, "Monster", "Effect", "Pendulum", "Winged Beast", "DARK", "Level 7")
    assert facts("Meadow", "yugioh") == (None, "Spell", "Field")
    assert types(listed(YDK)) == {
        "Ash Blossom & Joyous Spring": ASH_TYPES,
        "Pot of Greed": ["Spell"],
    }
    assert deckodds.odds(decklist=YDK, question=ASH_ARTWORK, hand_size=1).fraction == Fraction(2, 5)


@pytest.mark.parametrize(
    ("fields", "kinds"),
    [
        ({"type": "Normal Tuner Monster", "level": 2}, ("Normal", "Tuner", "Level 2")),
        ({"type": "Toon Monster"}, ("Effect", "Toon")),
        ({"type": "Ritual Monster"}, ("Ritual",)),
        ({"type": "XYZ Monster", "level": 4, "typeline": ["Xyz", "Effect"]}, ("Effect", "Xyz", "Rank 4")),
    ],
)
def test_which_monsters_have_effects(tmp_path, fields, kinds):
    update_from(tmp_path, "yugioh", [{"id": 1, "name": "Test", **fields}])
    assert facts("Test", "yugioh") == (None, "Monster", *kinds)


def test_reinforcement_of_the_army_finds_warriors_up_to_level_4(tmp_path):
    monsters = [("Squire", "Warrior", 4), ("Giant", "Warrior", 5), ("Wolf", "Beast-Warrior", 4)]
    cards = [
        {"id": level, "name": name, "type": "Effect Monster", "race": race, "level": level}
        for name, race, level in monsters
    ]
    update_from(tmp_path, "yugioh", cards)
    text = "Game: yugioh\n1 Reinforcement of the Army\n1 Squire\n1 Giant\n1 Wolf\n6 Filler"
    for name, chance in (("Squire", "1/5"), ("Giant", "1/10"), ("Wolf", "1/10")):
        answer = deckodds.odds(decklist=text, question=f"{name} by turn 1", hand_size=1, effects=True)
        assert answer.probability == pytest.approx(float(Fraction(chance)), abs=0.01)


@pytest.mark.parametrize("is_download", [True, False])
def test_every_pokemon_has_its_stage(tmp_path, is_download):
    update_index("pokemon", None, print) if is_download else update_from(tmp_path, "pokemon", TCGDEX)
    stages = {
        "Basic": "Jolteon-EX, Jolteon EX, jolteon-ex, Tapu Lele-GX, Sylveon-EX, Dialga G, Pichu, Pikachu ex",
        "Stage 1": "Jolteon ex, JOLTEON EX, Jolteon-ex, Sylveon, Sylveon GX",
        "Stage 2": "Charizard ex, Dragapult ex, Dragapult EX",
        "Evolution": "Dark Jolteon",
        "MEGA": "M Absol-EX",
        "LEGEND": "Lugia LEGEND",
        "LEVEL-UP": "Dialga G LV.X",
    }
    expected = {name: (None, "Pokémon", stage) for stage, names in stages.items() for name in names.split(", ")}
    expected |= {"Bill": (None, "Trainer"), "Fire Energy": (None, "Energy"), "Dragapult-EX": None}
    assert {name: facts(name, "pokemon") for name in expected} == expected


def test_twelve_older_basics_and_an_ex_of_the_same_name():
    update_index("pokemon", None, print)
    text = "Pokémon: 4\n4 Jolteon EX GEN 28\n4 Tapu Lele-GX GRI 60\n4 Dreepy TWM 128\n2 Jolteon ex PRE 30"
    rows = {row.card: row.have for row in listed(text).deck if "Basic" in row.types}
    assert rows == {"Jolteon-EX": 4, "Tapu Lele-GX": 4, "Dreepy": 4}


def test_pocket_has_pokemons_stages():
    update_index("pokemon-pocket", None, print)
    reply = listed("2 Pikachu A1 94\n2 Jolteon ex B1 81")
    assert types(reply) == {"Pikachu": ["Pokémon", "Basic"], "Jolteon ex": ["Pokémon", "Stage 1"]}
    assert (reply.game, reply.notices) == ("pokemon-pocket", [])
    assert "whether Newmon is Basic" in listed("2 Pikachu A1 94\n2 Newmon C1 1").notices[0]


def test_basic_pokemon_are_marked():
    text = (
        "Pokémon: 2\n4 Dreepy TWM 128\n2 Charizard ex OBF 125\nTrainer: 1\n4 Iono PAL 185\nEnergy: 1\n9 Fire Energy 2"
    )
    assert "which Pokémon are Basic" in listed(text).notices[0]
    update_index("pokemon", None, print)
    assert types(listed(text)) == {
        "Dreepy": ["Pokémon", "Basic"],
        "Charizard ex": ["Pokémon", "Stage 2"],
        "Iono": ["Trainer", "Supporter"],
        "Fire Energy": ["Energy"],
    }


def test_one_piece_gets_its_names_costs_and_leader(tmp_path):
    text = "4xOP01-016\n1xOP01-002\n2xOP01-029"
    assert "lack the cost of 7" in listed(text).notices[0]
    fields = ("card_name", "card_number", "card_type", "cost", "counter", "colors")
    cards = [
        ("Nami", "OP01-016", "CHARACTER", "1", "1000", ["Red"]),
        ("Trafalgar Law", "OP01-002", "LEADER", "-", "-", ["Red", "Green"]),
        ("Radical Beam!!", "OP01-029", "EVENT", "1", "-", ["Red"]),
    ]
    update_from(tmp_path, "one-piece", [dict(zip(fields, card, strict=True)) for card in cards])
    assert types(listed(text)) == {
        "Nami OP01-016": ["Character", "Red", "Counter", "Cost 1"],
        "Radical Beam!! OP01-029": ["Event", "Red", "Cost 1"],
    }


def test_an_update_corrects_a_shipped_card_and_a_partial_record_wipes_nothing(tmp_path):
    update_from(tmp_path, "lorcana", {"cards": [PAWPSICLE, {"fullName": "Be Prepared", "type": "Action"}]})
    assert facts("Pawpsicle", "lorcana") == (9, "Item", "Sapphire", "Uninkable")
    assert (facts("Be Prepared", "lorcana")[0], load_index("lorcana").date) == (7, "2026-10-16")


@pytest.mark.parametrize(
    ("stated", "saved"), [({"metadata": {"generatedOn": "2024-01-01T10:00:00"}}, None), ({}, "2024-01-01")]
)
def test_an_older_file_adds_cards_and_corrects_none(tmp_path, capsys, stated, saved):
    update_from(tmp_path, "lorcana", {"cards": [PAWPSICLE, PAWPSICLE | {"fullName": "Test"}], **stated}, saved)
    assert (facts("Pawpsicle", "lorcana")[0], facts("Test", "lorcana")[0]) == (1, 9)
    assert load_index("lorcana").date == "2026-10-16"
    assert "from 2024-01-01" in capsys.readouterr().out


def test_a_first_file_gives_the_index_its_own_date(tmp_path):
    update_from(tmp_path, "yugioh", YGOPRODECK, "2024-01-01")
    assert load_index("yugioh").date == "2024-01-01"


def test_new_quests(tmp_path):
    spells = {
        "Marked": {"mechanics": ["QUEST"]},
        "Worded": {"text": "[x]<b>Questline:</b> Test."},
        "Sidequest": {"mechanics": ["SIDE_QUEST"], "text": "<b>Sidequest:</b> Test."},
        "Finder": {"referencedTags": ["QUEST"], "text": "Discover a <b>Quest</b>."},
    }
    cards = [{"dbfId": 1, "name": name, "type": "SPELL", "collectible": True, **more} for name, more in spells.items()]
    update_from(tmp_path, "hearthstone", cards)
    assert [name for name in spells if "Quest" in facts(name, "hearthstone")] == ["Marked", "Worded"]


@pytest.mark.parametrize(
    "content",
    [
        [{"dbfId": 999999, "name": "New Card", "type": "MINION", "cost": 3, "collectible": True}],
        b'<CardDefs><Entity ID="999999"><Tag enumID="185"><enUS>New Card</enUS></Tag><Tag enumID="48" value="3"/>'
        b'<Tag enumID="202" value="4"/><Tag enumID="321" value="1"/></Entity></CardDefs>',
    ],
)
def test_hearthstones_sources(tmp_path, content):
    update_from(tmp_path, "hearthstone", content)
    index = load_index("hearthstone")
    assert (index.coded("999999").name, facts("New Card", "hearthstone")) == ("New Card", (3, "Minion"))
    assert index.coded("315").name == "Fireball"


@pytest.mark.parametrize("game", ["yugioh", "one-piece", "pokemon"])
@pytest.mark.parametrize("content", [b"", b"<a", b"SQLite format 3\0", b"\x1f\x8b", 7, [{"name": "A", "type": "B"}]])
def test_a_bad_file_changes_nothing(tmp_path, data_folder, game, content):
    with pytest.raises(DeckoddsError, match="unchanged"):
        update_from(tmp_path, game, content)
    assert not list(data_folder.iterdir())


@pytest.mark.parametrize(
    ("game", "path", "says"),
    [
        ("yugioh", "down", "Could not get the cards from YGOPRODeck: HTTP Error 503"),
        ("yugioh", "cut", "cut short"),
        ("yugioh", "empty", "no Yu-Gi-Oh! cards"),
        ("pokemon", "down", "Could not get the cards from TCGdex"),
        ("pokemon", "misshapen", "not in the form"),
    ],
)
def test_a_failed_download_changes_nothing(serve, game, path, says):
    stored = update_index(game, None, print)
    before = stored.read_bytes()
    serve(game, path)
    with pytest.raises(DeckoddsError, match=says):
        update_index(game, None, print)
    assert (list(stored.parent.iterdir()), stored.read_bytes()) == ([stored], before)


def test_one_command_updates_every_game_and_goes_on_past_a_failure(data_folder):
    result = CliRunner().invoke(main, ["cards", "update"])
    assert sorted(path.name for path in data_folder.iterdir()) == ["lorcana.tsv.gz", "pokemon.tsv.gz", "yugioh.tsv.gz"]
    assert result.exit_code == 1
    assert all(f"The {title} index is unchanged" in result.output for title in ("Magic", "Hearthstone", "One Piece"))
    assert CliRunner().invoke(main, ["cards", "update", "--game", "yugioh"]).exit_code == 0
    assert "no card data" in CliRunner().invoke(main, ["cards", "update", "--game", "digimon"]).output


def test_version_1_opens_and_survives_an_update(data_folder, tmp_path):
    shutil.copy(SAMPLES / "game-index-version-1.json.gz", data_folder / "yugioh.json.gz")
    assert (facts(POT, "yugioh"), load_index("yugioh").date) == ((None, "Spell"), "2026-12-25")
    update_from(tmp_path, "yugioh", YGOPRODECK["data"][:1])
    (data_folder / "yugioh.json.gz").unlink()
    assert [find_card(passcode, "yugioh").name[:3] for passcode in (POT, ASH)] == ["Pot", "Ash"]


def test_version_1_keeps_its_printings_apart_and_gains_quests(data_folder):
    for game in ("pokemon", "hearthstone"):
        shutil.copy(SAMPLES / f"{game}-index-version-1.json.gz", data_folder / f"{game}.json.gz")
    assert [facts(name, "pokemon")[-1] for name in ("Charizard EX", "Charizard ex")] == ["Basic", "Stage 2"]
    assert facts("Open the Waygate", "hearthstone") == (2, "Spell", "Quest")
    index = load_index("hearthstone")
    assert [card.printed_value for card in (index.find("Test"), index.coded("2"), index.coded("1"))] == [3, 3, 5]


def test_version_3_opens(data_folder):
    shutil.copy(SAMPLES / "yugioh-index-version-3.tsv.gz", data_folder / "yugioh.tsv.gz")
    assert facts(ASH_ARTWORK, "yugioh") == facts("ash blossom joyous spring", "yugioh") == (None, *ASH_TYPES)


def test_an_index_older_than_the_shipped_one_keeps_only_its_own_cards(data_folder):
    cards = [["Pawpsicle", 9, ["Item"], []], ["Test", 2, ["Item"], []]]
    stored = {"format": "deckodds-game-cards", "version": 1, "date": "2026-01-01", "cards": cards}
    (data_folder / "lorcana.json.gz").write_bytes(gzip.compress(json.dumps(stored).encode()))
    assert [facts(name, "lorcana")[0] for name in ("Pawpsicle", "Test", "Be Prepared")] == [1, 2, 7]


@pytest.mark.parametrize("name", ["lorcana.json.gz", "lorcana.tsv.gz"])
@pytest.mark.parametrize(
    "content", [b"damaged", gzip.compress(b'{"format": "deckodds-game-cards", "version": 2}')], ids=["damaged", "later"]
)
def test_an_unreadable_index_gives_way_to_the_shipped_one(data_folder, name, content, caplog):
    (data_folder / name).write_bytes(content)
    assert facts("Be Prepared", "lorcana")[0] == 7
    assert "cards update --game lorcana" in caplog.text
