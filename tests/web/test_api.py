import random

import pytest

from deckodds import limits
from tests.web.reading import JSON

pytestmark = pytest.mark.usefixtures("few_games")

ACES = {"deck": [{"have": 4, "card": "Ace"}], "deck_size": 52, "question": "Ace"}
_SHUFFLER = random.Random(1)
TANGLE = {
    "deck": [{"have": 2, "card": f"P{n}x"} for n in range(40)],
    "deck_size": 99,
    "draw": 12,
    "question": " or ".join(" + ".join(f"P{n}x" for n in _SHUFFLER.sample(range(40), 3)) for _ in range(60)),
}


def examples(client):
    document = client.get("/api/openapi.json").json
    for path, methods in document["paths"].items():
        schema = methods.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json", {})
        if name := schema.get("schema", {}).get("$ref", "").rpartition("/")[2]:
            yield path, document["components"]["schemas"][name].get("examples", [{}])[0]


def test_every_example_on_the_api_page_works_and_links_to_its_page(client):
    found = dict(examples(client))
    assert len(found) >= 10
    for path, example in found.items():
        response = client.post(path, json=example)
        assert response.status_code == 200, path
        assert client.get(response.json["permalink"]).status_code == 200, path


@pytest.mark.parametrize(
    ("changes", "code", "field", "message"),
    [
        ({"decksize": 60}, "bad_input", "decksize", "“decksize”: There is no field"),
        ({"deck": [{"have": True, "card": "Ace"}]}, "bad_input", "deck.0.have", "true is not a number"),
        ({"deck": [{"have": 1.5, "card": "Ace"}]}, "bad_input", "deck.0.have", "not a whole number"),
        ({"deck": [{"have": 4, "card": " "}]}, "bad_input", "deck.0.card", "name is missing"),
        ({"deck": []}, "bad_input", "deck", "no cards"),
        ({"decklist": "4 Opt"}, "bad_input", "decklist", "not both"),
        ({"draw": 5, "turn": 2}, "bad_input", "turn", "not both"),
        ({"draw": 53}, "bad_input", "draw", "only 52"),
        ({"game": "poker"}, "bad_input", "game", "is not a choice"),
        ({"mulligan": "best"}, "bad_input", "mulligan", "JSON object"),
        ({"mulligan": {"keep": "Ace by turn 2"}}, "bad_question", "mulligan.keep", "only the cards in hand"),
        ({"question": "Ace in prizes"}, "bad_question", "question", "no prizes"),
        ({"question": "Ace given 5 Ace"}, "bad_question", "question", "can never happen"),
        ({"question": "Acee"}, "unknown_name", "question", "Did you mean “Ace”?"),
        ({"deck_size": limits.CARDS + 1}, "too_large", "deck_size", "The most is"),
        ({"deck": ACES["deck"] * (limits.ROWS + 1)}, "too_large", "deck", "Give 1,000 at most"),
        ({"question": "x" * (limits.QUESTION_LENGTH + 1)}, "too_large", "question", "too long"),
        ({"question": "(" * (limits.NESTING + 1) + "Ace"}, "too_large", "question", "nest"),
        ({"trials": limits.TRIALS + 1}, "too_large", "trials", "The most is"),
        (TANGLE, "too_complex", "question", "have it simulated"),
    ],
)
def test_a_refusal_names_the_cause(client, changes, code, field, message):
    response = client.post("/api/v1/odds", json=ACES | changes)
    error = response.json["error"]
    assert (response.status_code, error["code"], error["field"]) == (422, code, field)
    assert message in error["message"]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"{", 422, "not JSON"),
        (b"[]", 422, "JSON object"),
        (b"[" * 100_000, 422, "nests too deep"),
        (b"\xff\xfe\xfd", 422, "UTF-8"),
        (b" " * (limits.BODY_BYTES + 1), 413, "4 MB"),
    ],
    ids=range(5),
)
def test_a_body_that_cannot_be_read(client, body, status, message):
    response = client.post("/api/v1/odds", data=body, content_type="application/json")
    assert response.status_code == status
    assert message in response.json["error"]["message"]


def test_a_simulation_is_labelled_seeded_and_linked(client):
    reply = client.post("/api/v1/odds", json=TANGLE | {"method": "simulate", "trials": 2000, "seed": 5}).json
    assert (reply["method"], reply["fraction"], reply["trials"]) == ("simulate", None, 2000)
    assert 0 < reply["margin"] < 0.03
    assert "Simulated from 2,000 games" in reply["sentence"]
    assert client.get(reply["permalink"], headers=JSON).json == reply


def test_the_answer_comes_when_only_the_extras_are_too_costly(client):
    page = client.get("/?row=500:250:Ax&row=500:250:Bx&row=500:250:Cx&deck_size=2000&upto=1000&v=1")
    assert page.status_code == 200
    assert "too much work for one request, and are left out" in page.text


def test_counts_of_hands_are_strings(client):
    reply = client.post("/api/v1/odds", json=ACES | {"deck_size": 99, "draw": 18}).json
    assert reply["possible"] == "25144898858450330806"


def test_a_file_is_read_from_its_bytes(client):
    reply = client.post("/api/v1/deck", data="4 lórien revealed\r\n\r\nSideboard\r\n1 Opt".encode("utf-16")).json
    assert [(row["have"], row["card"]) for row in reply["deck"] + reply["sideboard"]] == [
        (4, "Lórien Revealed"),
        (1, "Opt"),
    ]


def test_names_complete(client):
    assert "Lightning Bolt" in client.get("/api/v1/cards?start=lightning+bo").json["names"]


@pytest.mark.parametrize(("query", "field"), [("arg0=[[4,1]&arg1=7", "arg0"), ("arg0=[[4,1]]", "arg1")])
def test_a_bad_rpc_call(client, query, field):
    assert client.get(f"/rpc?action=Calculate&{query}").json["error"]["field"] == field
