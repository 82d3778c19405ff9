import base64
import json
import random
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckodds import limits
from deckodds.schema.links import COLUMNS, VERSION, FormRow, State, permalink, read_link
from tests.web.reading import JSON, Html, submit

# Some released links end in advice, which is promised at the real effort.
pytestmark = [pytest.mark.usefixtures("few_games"), pytest.mark.full_effort("players", "advice")]

ROOT = Path(__file__).parents[2]
FROZEN = [
    sample | {"about": f"{path.stem}: {sample['about']}"}
    for path in sorted(ROOT.glob("tests/data/permalinks-version-*.json"))
    for sample in json.loads(path.read_bytes())
]

cells = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=8).map(str.strip)
lines = st.builds(FormRow, **dict.fromkeys(COLUMNS, cells) | {"needs": st.lists(cells, min_size=1, max_size=3)})


@pytest.mark.parametrize("sample", FROZEN, ids=lambda sample: sample["about"])
def test_a_released_link_opens_whole(client, sample):
    """These links are in other people's hands. Add samples; never change one."""
    page = Html(client.get(sample["link"]))
    if "now_in" in sample:
        assert sample["result"] in page.texts[sample["now_in"]]
    else:
        assert page.texts["result"] == sample["result"]
    assert sample.get("says", "") in page.texts["assumptions"]
    assert sample["form"].items() <= page.form.items()
    link = next(tag["href"] for _, tag in page.tags if tag.get("id") == "permalink")
    assert link.endswith(f"v={VERSION}")
    assert Html(client.get(link)).texts["answer"] == page.texts["answer"]


@given(st.lists(lines, max_size=8), cells.filter(bool))
def test_any_state_survives_its_link(rows, question):
    state = State({"question": question}, rows)
    assert read_link(permalink("/", state).partition("?")[2], {"question"}) == (VERSION, state)


def test_a_small_question_has_a_readable_link(client):
    request = {"deck": [{"have": 4, "card": "Sol Ring"}], "deck_size": 60, "question": "Sol Ring"}
    link = client.post("/api/v1/odds", json=request).json["permalink"]
    assert link == "/?row=4::Sol+Ring&deck_size=60&effects=no&keep=none&question=Sol+Ring&v=2"


@pytest.mark.parametrize("name", ["three-colours", "five-colours"])
def test_a_commander_list_fits_a_short_link(client, name):
    decklist = (ROOT / f"benchmarks/decks/{name}.txt").read_text("utf-8")
    for path, request in [("odds", {"question": "3 Land"}), ("deck/report", {"effects": False})]:
        reply = client.post(f"/api/v1/{path}", json={"decklist": decklist, **request}).json
        assert len(reply["permalink"]) < 2_000
        if (name, path) != ("five-colours", "deck/report"):  # That one takes seconds to count again.
            assert client.get(reply["permalink"], headers=JSON).status_code == 200


def test_a_state_too_long_for_a_link_is_still_answered(client):
    rng, rows = random.Random(1), {"deck_size": "600", "rows.0.need.0": "1"}
    for row in range(300):
        rows |= {f"rows.{row}.have": "1", f"rows.{row}.card": f"x{rng.getrandbits(240):x}"}
    page = Html(client.post("/", data=rows))
    assert page.texts["result"] == "1.17%"
    assert "more than a link can carry" in page.texts["details"]


@pytest.mark.parametrize("sample", FROZEN[:3], ids=lambda sample: sample["about"])
def test_no_cut_off_link_is_answered(client, sample):
    link = sample["link"]
    for length in range(link.index("=") + 1, len(link), len(link) // 60 + 1):
        assert "cut off" in client.get(link[:length], headers=JSON).json["error"]["message"]


def test_a_cut_off_link_keeps_what_can_be_read(client):
    page = Html(client.get("/?row=4:1:Ace&deck_size=6"))
    assert "cut off" in page.texts["refusal"]
    assert page.form["rows.0.card"] == "Ace"
    assert submit(client, "/?row=4:1:Ace&deck_size=6", {"deck_size": "60"}).status_code == 303


@pytest.mark.parametrize("ending", ["v=1.", "v=1)", "v=1&utm_source=forum"])
def test_what_chats_add_to_a_link_is_ignored(client, ending):
    assert client.get(f"/?row=4:1:Ace&deck_size=60&{ending}", headers=JSON).json["percent"] == "39.95%"


def test_links_that_cannot_be_opened_say_why(client):
    huge = base64.urlsafe_b64encode(zlib.compress(b"a" * (limits.UNPACKED_LINK_BYTES + 1))).decode()
    assert "unpacks to more" in client.get(f"/?z={huge}&v=1", headers=JSON).json["error"]["message"]
    assert "newer Deckodds" in client.get("/?row=4:1:Ace&v=3", headers=JSON).json["error"]["message"]
