"""Each site's export reads the same however it was saved."""

import json
import unicodedata
from functools import cache
from pathlib import Path

import pytest

from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import decode, read_decklist
from deckodds.cards.decklists.written import write_decklist
from deckodds.model.deck import fold

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))

SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 LE, no mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE, no mark": lambda text: text.encode("utf-16-be"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly quotes": lambda text: text.replace("'", "’").encode(),
    "blank lines around": lambda text: f"\n \n{text}\n\n".encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "indented": lambda text: "".join(f"  {line} \n" for line in text.splitlines()).encode(),
    "title": lambda text: f"My favourite deck\n\n{text}".encode(),
}


def text_of(name):
    return (SAMPLES / name).read_text("utf-8-sig")


@cache
def counts(data):
    decklist = read_decklist(decode(data), Budget())
    parts = (decklist.cards, decklist.commanders, decklist.sideboard)
    return decklist.game, [{fold(card.name): card.have for card in part} for part in parts]


@pytest.mark.parametrize("name", EXPECTED)
def test_sample(name):
    decklist = read_decklist(decode((SAMPLES / name).read_bytes()), Budget())
    assert {card.name: card.have for card in decklist.cards} == EXPECTED[name]["cards"]
    assert [card.name for card in decklist.commanders] == EXPECTED[name]["commanders"]
    assert bool(decklist.unknown) == (name in ("arena_es.txt", "arena_fr.txt", "arena_ja.txt"))
    assert read_decklist(write_decklist(decklist), Budget()) == decklist


@pytest.mark.parametrize("way", SAVED)
def test_samples_saved_another_way(way):
    for name in EXPECTED:
        assert counts(SAVED[way](text_of(name))) == counts(text_of(name).encode()), name


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case(case):
    # Letter case is part of base64 and of XML.
    for name in EXPECTED.keys() - {"yugioh.ydke.txt", "cockatrice.cod", "mtgo.dek"}:
        assert counts(case(text_of(name)).encode()) == counts(text_of(name).encode()), name


@pytest.mark.parametrize("name", ["arena_fr.txt", "archidekt.txt", "manabox.csv", "cockatrice.cod"])
def test_windows_1252(name):
    assert counts(text_of(name).encode("cp1252")) == counts(text_of(name).encode())


@pytest.mark.parametrize("separator", [";", "\t"])
def test_other_separators(separator):
    text = text_of("tappedout.csv")
    assert counts(text.replace(",", separator).replace(f"{separator} ", ", ").encode()) == counts(text.encode())


@pytest.mark.parametrize("bullet", ["- ", "* ", "• ", "–\t"])
def test_bullets(bullet):
    for name in ("mtgo.txt", "moxfield.txt", "plain_tricky_names.txt", "pokemon_live.txt"):
        text = text_of(name)
        bulleted = "\n".join(line and bullet + line for line in text.splitlines())
        assert counts(bulleted.encode()) == counts(text.encode()), name
