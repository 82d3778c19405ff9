import gzip
import json
import threading
import tracemalloc
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from deckodds.cards.index import SHIPPED_INDEX, load_index, open_index
from deckodds.cards.index_file import read_index, write_index
from deckodds.cards.record import CardPool
from deckodds.cards.updating.card_data import CardFile
from deckodds.cards.updating.update import SERVICES, update_index
from deckodds.errors import DeckoddsError
from deckodds.model.deck import fold


def row(name, layout="normal", **fields):
    return {"object": "card", "name": name, "layout": layout, "released_at": "2026-07-04", **fields}


SHORE = "This land enters tapped.\n{T}: Add {B}."
ROWS = [
    row("Test Spell", type_line="Sorcery", mana_cost="{9}", set_type="funny"),
    row("Test Spell", "a_layout_of_next_year", type_line="Instant", mana_cost="{U}"),
    row("Test Token", "token", type_line="Token Creature — Goblin"),
    row("Test Cover", "front_card", type_line="Card"),
    row(
        "Test Rite // Test Shore",
        "modal_dfc",
        type_line="Sorcery // Land",
        card_faces=[
            {"name": "Test Rite", "mana_cost": "{1}{B}", "type_line": "Sorcery", "oracle_text": "Draw a card."},
            {"name": "Test Shore", "type_line": "Land", "oracle_text": SHORE},
        ],
    ),
]
JSON_LINES = "\n".join(map(json.dumps, ROWS)).encode()
MODAL = {"layout": "modal_dfc", "colorIdentity": ["B"]}
ATOMIC = {
    "meta": {"date": "2026-07-04"},
    "data": {
        "Test Spell": [
            {"layout": "normal", "type": "Sorcery", "manaCost": "{9}", "isFunny": True},
            {"layout": "normal", "type": "Instant", "manaCost": "{U}"},
        ],
        "Test Rite // Test Shore": [
            {**MODAL, "side": "b", "faceName": "Test Shore", "type": "Land", "text": SHORE},
            {**MODAL, "side": "a", "faceName": "Test Rite", "type": "Sorcery", "manaCost": "{1}{B}"},
        ],
    },
}


@pytest.fixture(scope="module")
def small_index(tmp_path_factory):
    whole = open_index(None)
    names = ["Opt", "Island", "Sol Ring", "Fire // Ice", "Superior Spider-Man", "Shock", "Swamp", "Forest"]
    cards = {fold(name): whole.find(name) for name in names}
    path = tmp_path_factory.mktemp("shipped") / SHIPPED_INDEX.name
    write_index(path, CardPool(cards, whole.outside, {}), whole.date)
    return path


@pytest.fixture(autouse=True)
def few_shipped_cards(small_index, monkeypatch):
    """An update reads and writes every shipped card, which takes seconds with the real index."""
    monkeypatch.setattr("deckodds.cards.index.SHIPPED_INDEX", small_index)


def assert_updated():
    index = load_index()
    assert str(index.find("Test Spell").cost) == "{U}"
    modal = index.find("Test Shore")
    assert (modal.types, str(modal.cost), modal.produces, modal.tapped) == (("Sorcery", "Land"), "{1}{B}", "B", True)
    assert index.find("Test Token") is index.find("Test Cover") is None
    assert index.find("Kavaero, Mind-Bitten").name == "Superior Spider-Man"


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(JSON_LINES),
        json.dumps(ROWS, indent=1).encode(),
        json.dumps({"object": "list", "data": ROWS}).encode(),
        json.dumps(ATOMIC).encode("utf-8-sig"),
    ],
    ids=["JSON Lines", "array", "search reply", "AtomicCards"],
)
def test_a_file_adds_to_the_cards(data_folder, tmp_path, content):
    (tmp_path / "cards").write_bytes(content)
    said = []
    path = update_index("magic", tmp_path / "cards", said.append)
    assert list(data_folder.iterdir()) == [path]
    assert "2 of them new" in said[-1]
    assert_updated()


def test_an_update_keeps_every_line_of_the_real_index(data_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("deckodds.cards.index.SHIPPED_INDEX", SHIPPED_INDEX)
    (tmp_path / "cards").write_bytes(JSON_LINES)
    path = update_index("magic", tmp_path / "cards", print)
    assert set(read_index(path).lines) > set(read_index(SHIPPED_INDEX).lines)


def test_a_second_update_keeps_the_first(data_folder, tmp_path):
    for content in (JSON_LINES, json.dumps(row("Opt", type_line="Sorcery", released_at="2000-10-02")).encode()):
        (tmp_path / "cards").write_bytes(content)
        update_index("magic", tmp_path / "cards", print)
    assert_updated()
    assert load_index().find("Opt").types == ("Sorcery",)
    assert load_index().date == "2026-07-03"


def test_an_older_file_adds_cards_and_corrects_none(data_folder, tmp_path):
    cards = {name: [{"layout": "normal", "type": "Sorcery", "text": "Draw a card."}] for name in ("Opt", "Test Spell")}
    (tmp_path / "cards").write_text(json.dumps({"meta": {"date": "2020-01-01"}, "data": cards}))
    update_index("magic", tmp_path / "cards", print)
    index = load_index()
    assert (index.find("Opt").types, index.find("Test Spell").types) == (("Instant",), ("Sorcery",))
    assert index.date == "2026-07-03"


def test_an_update_derives_steps_and_names_but_wipes_nothing(data_folder, tmp_path):
    halves = [
        {"name": "Test Up", "mana_cost": "{R}", "type_line": "Instant", "oracle_text": "Counter target spell."},
        {"name": "Test Down", "mana_cost": "{2}{U}", "type_line": "Instant", "oracle_text": "Draw two cards."},
    ]
    rows = [
        {"name": "Island", "layout": "normal"},
        row("Sol Ring", type_line="Artifact"),
        row("Fire // Ice", "split", type_line="Instant // Instant", oracle_text="Fire deals 2 damage."),
        row("Test Up // Test Down", "split", card_faces=halves),
        row("Test Rock", type_line="Artifact", mana_cost="{2}", oracle_text="{T}: Add {G}.", flavor_name="Test Skin"),
        row("Test Rock", type_line="Artifact", mana_cost="{2}", oracle_text="-", lang="de", printed_name="Teststein"),
        row("Test World", "planar", type_line="Plane — Test"),
        row("Naya", type_line="Sorcery"),
    ]
    before = [load_index().find(name) for name in ("Island", "Sol Ring", "Fire // Ice")]
    (tmp_path / "cards").write_text(json.dumps(rows))
    update_index("magic", tmp_path / "cards", print)
    index = load_index()
    assert [index.find(card.name) for card in before] == before
    split = index.find("Test Down")
    assert (split.does, split.printed_value, split.printed_colours) == ("not cast; costing 2U, draw 2", 4, "UR")
    assert (index.find("Test Skin").does, index.find("Teststein")) == ("taps for G", None)
    assert list(map(index.never_in_library, ["Test World", "Bant", "Naya"])) == ["plane", "plane", ""]


def test_atomic_cards_are_read_one_at_a_time(tmp_path):
    card = [{"layout": "normal", "type": "Instant", "rulings": ["x" * 5000]}]
    (tmp_path / "cards").write_text(json.dumps({"data": {f"Card {number}": card for number in range(2000)}}))
    tracemalloc.start()
    count = sum(1 for _ in CardFile(tmp_path / "cards"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < (tmp_path / "cards").stat().st_size / 5


@pytest.mark.parametrize(
    "content",
    [b'{"name": "Island", "layout": "normal"}', b"[" * 100_000, b'{"data": {"Opt": 1}}',
     None, b"", b"[]", b"4 Opt", b"[1]", b'{"a": 1}', b'{"name": 1, "layout": 2}', b"\xff\xfe", JSON_LINES[:-9],
     gzip.compress(JSON_LINES, mtime=0)[:-4], json.dumps(ROWS).encode()[:-1]],
    ids=lambda content: repr(content)[:16],
)  # fmt: skip
def test_a_bad_file_changes_nothing(data_folder, tmp_path, content):
    if content is not None:
        (tmp_path / "cards").write_bytes(content)
    with pytest.raises(DeckoddsError, match="unchanged"):
        update_index("magic", tmp_path / "cards", print)
    assert not list(data_folder.iterdir())


def test_a_folder_that_cannot_be_written(data_folder, tmp_path, monkeypatch):
    (tmp_path / "cards").write_bytes(JSON_LINES)
    monkeypatch.setenv("DECKODDS_DATA_DIR", str(tmp_path / "cards" / "below a file"))
    with pytest.raises(DeckoddsError, match="DECKODDS_DATA_DIR"):
        update_index("magic", tmp_path / "cards", print)


class Scryfall(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        status, body, missing = self.server.replies[self.path]
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + missing))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def scryfall(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Scryfall) as server:
        server.api = f"http://127.0.0.1:{server.server_port}"
        listing = {"jsonl_download_uri": f"{server.api}/cards.jsonl.gz", "updated_at": "2026-07-04T09:00:00+00:00"}
        monkeypatch.setitem(SERVICES, "magic", SERVICES["magic"]._replace(address=server.api))
        server.requests = []
        server.replies = {
            "/bulk-data/oracle-cards": (200, json.dumps(listing).encode(), 0),
            "/cards.jsonl.gz": (200, gzip.compress(JSON_LINES), 0),
        }
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def test_an_update_from_scryfall(data_folder, scryfall):
    update_index("magic", None, print)
    assert_updated()
    assert load_index().date == "2026-07-04"
    assert all(asked["User-Agent"].startswith("Deckodds/") and asked["Accept"] for asked in scryfall.requests)


@pytest.mark.parametrize(
    ("path", "reply", "says"),
    [
        ("/bulk-data/oracle-cards", (429, b"{}", 0), "429"),
        ("/bulk-data/oracle-cards", (200, b'{"download_uri": "retired"}', 0), "names no file"),
        ("/bulk-data/oracle-cards", (200, b"<html>", 0), "Scryfall"),
        ("/cards.jsonl.gz", (200, JSON_LINES, 100), "cut short"),
    ],
    ids=["refused", "no address", "not JSON", "cut short"],
)
def test_a_failed_download_changes_nothing(data_folder, scryfall, path, reply, says):
    scryfall.replies[path] = reply
    with pytest.raises(DeckoddsError, match=says):
        update_index("magic", None, print)
    assert not list(data_folder.iterdir())
