"""A site's JSON holds every fact about every card, so one deck runs to a megabyte."""

import io
import json

from click.testing import CliRunner

from deckodds.cli import main
from tests.web.reading import Html

FACTS = {f"fact_{number}": "not_legal" for number in range(250)}
CARDS = {f"id{number}": {"quantity": 1, "card": {"name": "Island", **FACTS}} for number in range(100)}
DECK = json.dumps({"boards": {"mainboard": {"cards": CARDS}}}, indent=4)


def test_api(client):
    assert len(DECK) > 2**20
    for body in ({"data": DECK.encode("utf-16")}, {"json": {"decklist": DECK}}):
        assert [row["have"] for row in client.post("/api/v1/deck", **body).json["deck"]] == [100]


def test_pasted_or_uploaded(client):
    for form in ({"decklist": DECK}, {"file": (io.BytesIO(DECK.encode()), "deck.json")}):
        reply = client.post("/deck", data=form | {"effects": "no"}, follow_redirects=True)
        assert "100 Island" in Html(reply).form["decklist"]


def test_two_fit_in_a_link(client):
    request = {"decklists": [DECK, DECK], "question": "Island", "effects": False}
    link = client.post("/api/v1/deck/compare", json=request).json["permalink"]
    assert Html(client.get(link)).form["second"].count("100 Island") == 1
    form = {"decklist": DECK, "second": DECK, "question": "Island", "effects": "no"}
    assert "100 Island" in Html(client.post("/deck/compare", data=form, follow_redirects=True)).form["second"]


def test_command_line():
    result = CliRunner().invoke(main, ["deck", "-", "--no-effects", "--json"], input=DECK)
    assert [row["have"] for row in json.loads(result.stdout)["deck"]] == [100]
