"""Updating other games' indexes, from model-written files and a mock of each service."""

import gzip
import json
import shutil
import sqlite3
import threading
from contextlib import closing
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import deckodds
from deckodds.budget import Budget
from deckodds.cards.games.index import GameCard, load_game, user_path
from deckodds.cards.games.update import update_game
from deckodds.errors import DeckoddsError
from deckodds.requests.schema import validated
from deckodds.tools.deck.reading import ListRequest, read_list

ASH, ASH_ARTWORK, POT = "14558127", "14558128", "55144522"
YDK = f"#main\n{ASH}\n{ASH_ARTWORK}\n{POT}\n{POT}\n{POT}"
YGOPRODECK = {
    "data": [
        {"id": int(ASH), "name": "Ash Blossom & Joyous Spring", "type": "Tuner Monster", "race": "Zombie",
         "desc": "Rules text.", "card_images": [{"id": int(ASH)}, {"id": int(ASH_ARTWORK)}]},
        {"id": int(POT), "name": "Pot of Greed", "type": "Spell Card", "race": "Normal"},
    ]
}  # fmt: skip
TCGDEX = {
    "/stages": ["Basic", "Stage2"],
    "/cards?category=eq%3APokemon&stage=eq%3ABasic": ["Dreepy", "Charizard EX"],
    "/cards?category=eq%3APokemon&stage=eq%3AStage2": ["Charizard ex"],
    "/cards?category=eq%3ATrainer&trainerType=eq%3ASupporter": ["Iono"],
    "/cards?category=eq%3AEnergy": ["Fire Energy"],
}


@pytest.fixture(autouse=True)
def own_indexes(data_folder):
    load_game.cache_clear()
    yield
    load_game.cache_clear()


@pytest.fixture
def service():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path.startswith("/cards"):
                reply = [{"id": "a-1", "localId": "1", "name": name} for name in TCGDEX.get(self.path, [])]
            else:
                reply = (TCGDEX | {"/yugioh": YGOPRODECK, "/cut": YGOPRODECK}).get(self.path)
            body = json.dumps(reply).encode()
            self.send_response(503 if reply is None else 200)
            self.send_header("Content-Length", str(len(body) + (self.path == "/cut")))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def update_from(tmp_path, game, content):
    path = tmp_path / "source"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return update_game(game, path, print)


def listed(text, **more):
    return read_list(validated(ListRequest, {"decklist": text, **more}), Budget()).reply()


def types(reply):
    return {row.card: row.types for row in reply.deck}


def test_passcodes_are_explained_until_they_have_names(service):
    assert "cards update --game yugioh" in listed(YDK).notices[0]
    path = update_game("yugioh", None, print, address=f"{service}/yugioh")
    reply = listed(YDK)
    assert types(reply) == {"Ash Blossom & Joyous Spring": ["Monster", "Tuner"], "Pot of Greed": ["Spell"]}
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
            f"""CREATE TABLE datas(id INTEGER PRIMARY KEY, alias INTEGER, type INTEGER);
            CREATE TABLE texts(id INTEGER PRIMARY KEY, name TEXT, desc TEXT);
            INSERT INTO datas VALUES ({ASH}, 0, 4129);
            INSERT INTO texts VALUES ({ASH}, 'Ash Blossom & Joyous Spring', '');"""
        )
    update_game("yugioh", tmp_path / "cards.cdb", print)
    assert types(listed(YDK)) == {
        "Ash Blossom & Joyous Spring": ["Monster", "Effect", "Tuner"],
        "Pot of Greed": ["Spell"],
    }
    assert deckodds.odds(decklist=YDK, question=ASH_ARTWORK, hand_size=1).fraction == Fraction(2, 5)


def test_basic_pokemon_are_marked(service):
    text = (
        "Pokémon: 2\n4 Dreepy TWM 128\n2 Charizard ex OBF 125\nTrainer: 1\n4 Iono PAL 185\nEnergy: 1\n9 Fire Energy 2"
    )
    assert "which Pokémon are Basic" in listed(text).notices[0]
    update_game("pokemon", None, print, address=service)
    assert types(listed(text)) == {
        "Dreepy": ["Pokémon", "Basic"],
        "Charizard ex": ["Pokémon", "Stage 2"],
        "Iono": ["Trainer", "Supporter"],
        "Fire Energy": ["Energy"],
    }


def test_one_piece_gets_its_names_costs_and_leader(tmp_path):
    text = "4xOP01-016\n1xOP01-002\n2xOP01-029"
    assert "cards update --game one-piece" in listed(text).notices[0]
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
    changed = {"fullName": "Pawpsicle", "type": "Item", "cost": 9, "inkwell": False, "color": "Sapphire"}
    update_from(tmp_path, "lorcana", {"cards": [changed, {"fullName": "Be Prepared", "type": "Action"}]})
    assert load_game("lorcana").named("Pawpsicle") == GameCard("Pawpsicle", 9, ("Item", "Sapphire", "Uninkable"))
    assert load_game("lorcana").named("Be Prepared").cost == 7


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
    assert load_game("hearthstone").coded("999999") == GameCard("New Card", 3, ("Minion",), ("999999",))
    assert load_game("hearthstone").coded("315").name == "Fireball"


@pytest.mark.parametrize("game", ["yugioh", "hearthstone", "digimon"])
@pytest.mark.parametrize("content", [b"", b"<a", b"SQLite format 3\0", b"\x1f\x8b", 7, [{"name": "A", "type": "B"}]])
def test_a_bad_file_changes_nothing(tmp_path, data_folder, game, content):
    with pytest.raises(DeckoddsError, match="unchanged"):
        update_from(tmp_path, game, content)
    assert not list(data_folder.iterdir())


@pytest.mark.parametrize("path", ["/down", "/cut"])
def test_a_failed_download_changes_nothing(service, data_folder, path):
    with pytest.raises(DeckoddsError, match="Could not get the cards from YGOPRODeck"):
        update_game("yugioh", None, print, address=service + path)
    assert not list(data_folder.iterdir())


def test_format_version_1_is_read():
    shutil.copy(Path(__file__).parent / "samples" / "game-index-version-1.json.gz", user_path("yugioh"))
    assert load_game("yugioh").coded(POT) == GameCard("Pot of Greed", None, ("Spell",), (POT,))


@pytest.mark.parametrize(
    "content", [b"damaged", gzip.compress(b'{"format": "deckodds-game-cards", "version": 2}')], ids=["damaged", "later"]
)
def test_an_unreadable_index_gives_way_to_the_shipped_one(content, caplog):
    user_path("lorcana").write_bytes(content)
    assert load_game("lorcana").named("Be Prepared").cost == 7
    assert "cards update --game lorcana" in caplog.text
