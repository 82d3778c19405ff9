"""Seeded sense and nonsense in every way in. The test client raises whatever would have been a 500."""

import random
from urllib.parse import quote

import pytest

from deckodds.schema.links import FormRow, State, permalink
from tests import generated
from tests.web.reading import DECK_TABS, JSON, QUICK_LIST, QUICK_TOOLS, Html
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
SEEDS = range(2)
SMALL_LIST = {"decklist": QUICK_LIST, "goal": None}

# Each of these suits every tool that has the field, though two together may not.
SOUND_VALUES = {
    "on_play": [True, False],
    "deck_size": [53, 60, 61, 99],
    "lands": [16, 20, 23],
    "turn": [1, 2, 3],
    "hand_size": [5, 6, 7],
    "mulligan": [None, {"keep": "best"}],
    "effects": [None, True],
    "seed": [0, 2, 12_345],
    "trials": [1, 500],
    "changes": [1, 2],
    "need": [1, 2, 3],
    "bar": [80, 95],
    "target": [50, 90],
}
SOUND_TEXTS = {
    "seat": ["", "draw"],
    "deck_size": ["53", " 60", "61", "99"],
    "lands": ["16", "20", "22"],
    "turn": ["1", "2", "3"],
    "upto": ["7", "8", "10"],
    "hand_size": ["5", "6", "7"],
    "rows.0.have": ["1", "3", "9"],
    "rows.0.need.0": ["", "1", "0-1", "=1"],
    "decklist": ["24 Island\n36 Cancel", "35x cancel (M21) 46\r\n25 Island\r\n\r\nSideboard\r\n2 Opt"],
    "changes": ["1", "2"],
    "seed": ["0", "2"],
    "bar": ["80", "95"],
    "target": ["50", "90"],
}


def answered_or_refused(response):
    if response.status_code == 422 and response.is_json:
        assert response.json["error"]["message"].endswith((".", "?"))
    assert response.status_code in (200, 303, 422)


def is_answered(response):
    answered_or_refused(response)
    if response.status_code != 200:
        return False
    return "error" not in response.json if response.is_json else "result" in Html(response).texts


def most(answered):
    return sum(answered) >= 0.8 * len(answered) > 0


def some_changes(rng, fields, choices):
    """For one or two of the fields."""
    picked = rng.sample(list(fields), min(len(fields), rng.randint(1, 2)))
    return {field: rng.choice(choices(field)) for field in picked}


def sound_changes(rng, fields, table):
    return some_changes(rng, [field for field in fields if field in table], table.get)


@pytest.mark.parametrize("seed", SEEDS)
def test_nonsense_questions(client, seed):
    rng = random.Random(seed)
    deck = [{"have": 20, "card": "Swamp"}, {"have": 4, "card": "Duress"}]
    for _ in range(500):
        question = rng.choice([" ", " ", ""]).join(rng.choices(WORDS.split("|"), k=rng.randint(1, 6)))
        answered_or_refused(client.post("/api/v1/odds", json={"deck": deck, "deck_size": 60, "question": question}))


def test_sound_questions_are_answered_and_one_wrong_word_does_no_harm(client):
    rng, chances = random.Random(0), []
    for _ in range(100):
        question = generated.question(rng, [" by turn 2", " in 9 cards", " in opening hand"], depth=1)
        request = {"deck": generated.rows(rng, 30), "deck_size": 40, "effects": False, "question": question}
        response = client.post("/api/v1/odds", json=request)
        chances.append(response.json["probability"] if is_answered(response) else None)
        words = question.split()
        words[rng.randrange(len(words))] = rng.choice(WORDS.split("|"))
        answered_or_refused(client.post("/api/v1/odds", json=request | {"question": " ".join(words)}))
    assert most([generated.is_telling(chance) for chance in chances])


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_links(client, seed):
    rng = random.Random(seed)
    for _ in range(60):
        path, _, query = rng.choice(FROZEN)["link"].partition("?")
        start = rng.randrange(len(query))
        noise = rng.choice([quote(rng.choice(TEXTS)), ":", "/", "&", "=", "%ff", "~", "&z=", "&row="])
        link = f"{path}?{query[:start]}{noise}{query[start + rng.randrange(4) :]}"
        answered_or_refused(client.get(link, headers=rng.choice([{}, JSON])))


def test_sound_links_are_answered(client):
    rng, answered = random.Random(0), []
    for _ in range(40):
        names = rng.sample(["Ace", "Lórien Revealed", "A:B/C~", "50% & more", "Mountain", "🂡 x"], rng.randint(1, 3))
        rows = [FormRow(str(rng.randint(2, 12)), [rng.choice(["1", "2", "0-1", "=1"])], name) for name in names]
        fields = {"deck_size": "60"} | sound_changes(rng, ["deck_size", "seat", "upto", "hand_size"], SOUND_TEXTS)
        answered.append(is_answered(client.get(permalink("/", State(fields, rows)), headers=rng.choice([{}, JSON]))))
    assert all(answered)


def test_requests(client):
    rng, schemas = random.Random(0), client.get("/api/openapi.json").json["components"]["schemas"]
    answered = {}
    for path, example in examples(client):
        fields = next(
            schema["properties"]
            for name, schema in schemas.items()
            if schema.get("examples", [{}]) == [example] and (example or name.lower().startswith(path[8:12]))
            if name.endswith("Request")
        )
        # A list's cards are played, which takes far longer than a count.
        is_played = "/deck/" in path
        sound = example | (SMALL_LIST if is_played and "decklist" in example else {})
        answered[path] = [
            is_answered(client.post(path, json=sound | sound_changes(rng, fields, SOUND_VALUES)))
            for _ in range(2 if is_played else 8)
        ]
        for _ in range(40 if is_played else 80):
            answered_or_refused(client.post(path, json=sound | some_changes(rng, fields, lambda _: VALUES)))
    assert [path for path in answered if not any(answered[path])] == []
    assert most([each for found in answered.values() for each in found])


@pytest.mark.parametrize("link", QUICK_TOOLS + DECK_TABS, ids=lambda link: link.partition("?")[0])
def test_forms(client, link):
    rng, path, form = random.Random(link), link.partition("?")[0], Html(client.get(link)).form

    def sent(changes):
        return client.post(path, data=form | changes, follow_redirects=True)

    assert most([is_answered(sent(sound_changes(rng, form, SOUND_TEXTS))) for _ in range(5)])
    for _ in range(25):
        answered_or_refused(sent(some_changes(rng, form, lambda _: TEXTS) | {"action": rng.choice(ACTIONS)}))
