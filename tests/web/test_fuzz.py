"""Seeded nonsense in every way in. The test client raises whatever would have been a 500."""

import random
from urllib.parse import quote

import pytest

from tests.web.reading import DECK_TABS, JSON, QUICK_TOOLS, Html
from tests.web.test_api import examples
from tests.web.test_links import FROZEN

pytestmark = pytest.mark.usefixtures("few_games")

WORDS = (
    'Swamp|Land|Duress|other|+|+|and|or|not|given|(|)|[|]|,|"|2|0|no|exactly|at most|to|of|by turn 2|by turn 0|'
    "in 9 cards|in library|in prizes|in opening hand|cast|{B}|{2/W}|{|mv<=2|produces:B|name:|type:|99999999999|é|\0|٣"
)
TEXTS = [
    *("", " ", "0", "1", "2", "7", "8", "15", "-1", "1.5", "1e400", "nan", "٣", "²", "9" * 5000, "\0", "🂡", "%", "=0"),
    *("2-4", "Land", "other", "best", "karsten", "lands", "rule", "arena", "closest", "turn", "deck_size", "draw"),
    *("pokemon", "yugioh", "commander", "simulate", "library", "prizes", "own", "any", "yes", "WU", "card:Mountain"),
]
VALUES = [*TEXTS, "\ud800", None, True, 0, 1, 3, 7, 14, -1, 0.5, 10**30, [], [0], [[]], [None], {}, {"keep": "best"}]
ACTIONS = ["", "add_row", "remove_row:0", "remove_row:x", "add_hand", "remove_hand:1", "clear", "deal", "paste", "ask"]
ACTIONS += ["aim:win", "aim:(", "apply:", "apply:x\n4 Opt", "undo", "pick", "editing:card:Cancel"]
SEEDS = range(6)


def answered_or_refused(response):
    if response.status_code == 422 and response.is_json:
        assert response.json["error"]["message"].endswith((".", "?"))
    assert response.status_code in (200, 303, 422)


@pytest.mark.parametrize("seed", SEEDS)
def test_questions(client, seed):
    rng = random.Random(seed)
    deck = [{"have": 20, "card": "Swamp"}, {"have": 4, "card": "Duress"}]
    for _ in range(300):
        question = rng.choice([" ", " ", ""]).join(rng.choices(WORDS.split("|"), k=rng.randint(1, 6)))
        answered_or_refused(client.post("/api/v1/odds", json={"deck": deck, "deck_size": 60, "question": question}))


@pytest.mark.parametrize("seed", SEEDS)
def test_links(client, seed):
    rng = random.Random(seed)
    for _ in range(40):
        path, _, query = rng.choice(FROZEN)["link"].partition("?")
        start = rng.randrange(len(query))
        noise = rng.choice([quote(rng.choice(TEXTS)), ":", "/", "&", "=", "%ff", "~", "&z=", "&row="])
        link = f"{path}?{query[:start]}{noise}{query[start + rng.randrange(4) :]}"
        answered_or_refused(client.get(link, headers=rng.choice([{}, JSON])))


@pytest.mark.parametrize("seed", SEEDS)
def test_requests(client, seed):
    rng, schemas = random.Random(seed), client.get("/api/openapi.json").json["components"]["schemas"]
    for path, example in examples(client):
        fields = next(
            schema["properties"]
            for name, schema in schemas.items()
            if schema.get("examples", [{}]) == [example] and (example or name.lower().startswith(path[8:12]))
            if name.endswith("Request")
        )
        for _ in range(25):
            changes = {field: rng.choice(VALUES) for field in rng.sample(list(fields), rng.randint(1, 2))}
            answered_or_refused(client.post(path, json=example | changes))


@pytest.mark.parametrize("seed", SEEDS)
def test_forms(client, seed):
    rng = random.Random(seed)
    for link in [*QUICK_TOOLS, DECK_TABS[seed % len(DECK_TABS)]]:
        path, form = link.partition("?")[0], Html(client.get(link)).form
        for _ in range(12):
            changes = {field: rng.choice(TEXTS) for field in rng.sample(list(form), rng.randint(1, 3))}
            data = form | changes | {"action": rng.choice(ACTIONS)}
            answered_or_refused(client.post(path, data=data, follow_redirects=True))
