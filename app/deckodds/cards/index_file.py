"""Any game's index on disk: gzipped UTF-8, a JSON header, then one sorted line for each name or code of each card.

A line is the name's key or `#` and the code, a tab, and the card's facts. The header also lists what is never in a
library. Magic's version 1 lacks that, and every fact from `does` on. In its version 2 the steps and notes cover only
mana, draws and searches, so a blank note does not mean that all is counted. Other games' version 1 is all header.
"""

import datetime
import gzip
import json
import os
import re
import string
import zlib
from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from deckodds.cards.record import CardFacts, Catalogue, Printing, catalogue_of, to_line
from deckodds.model.deck import fold

FORMAT = "deckodds-cards"
VERSION = 3
CODE_MARK = b"#"

_OTHER_GAMES_VERSION_1 = ("deckodds-game-cards", 1)
_PUNCTUATION = (string.punctuation + " ").encode() + bytes(range(32))


class UnreadableIndexError(Exception):
    """The file is damaged, or comes from a later release."""


class IndexFile(NamedTuple):
    version: int
    date: str
    lines: list[bytes]
    outside: dict[str, str]


def key_of(folded: str) -> bytes:
    """A folded name without spaces or punctuation, so that its loose spellings sort next to it."""
    return folded.encode("utf-8", "replace").translate(None, _PUNCTUATION)


def read_index(path: Path) -> IndexFile:
    """The lines stay unparsed. The gzip checksum tells whether the file is whole."""
    try:
        first, *lines = gzip.decompress(path.read_bytes()).split(b"\n")
        header = json.loads(first)
        if (header["format"], header["version"]) == _OTHER_GAMES_VERSION_1:
            lines = _lines(catalogue_of(map(_version_1_card, header["cards"])))
        elif header["format"] != FORMAT or header["version"] > VERSION:
            raise UnreadableIndexError("it is in a format that this release does not know")
        elif not lines or header["lines"] != len(lines):
            raise UnreadableIndexError("some of its lines are missing")
        date = datetime.date.fromisoformat(header["date"]).isoformat()
        return IndexFile(header["version"], date, lines, dict(header.get("outside", {})))
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
        raise UnreadableIndexError(f"it is damaged: {error}") from error


def _version_1_card(stored: list[Any]) -> Printing:
    """Version 1 told “Charizard EX” from “Charizard ex” by letter case alone."""
    card = Printing(*stored[:4])
    return card._replace(name=re.sub(" (?=[EG]X$)", "-", card.name)) if "Pokémon" in card.types else card


def write_index(path: Path, catalogue: Catalogue, date: str) -> None:
    """Replace `path` in one step, once the new file is whole. The same cards always give the same bytes."""
    lines, outside = _lines(catalogue), dict(sorted(catalogue.outside.items()))
    header = {"format": FORMAT, "version": VERSION, "date": date, "lines": len(lines), "outside": outside}
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(gzip.compress(b"\n".join([json.dumps(header).encode(), *lines]), mtime=0))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _lines(catalogue: Catalogue) -> list[bytes]:
    coded = {CODE_MARK + f"{code}\t{to_line(card)}".encode() for code, card in catalogue.coded.items()}
    return sorted(coded.union(*(lines_of(card, catalogue.cards) for card in catalogue.cards.values())))


def lines_of(card: CardFacts, whole_names: Container[str]) -> set[bytes]:
    """A name that is also a whole card's belongs to that card."""
    own_names = tuple(name for name in card.other_names if fold(name) not in whole_names)
    facts = to_line(replace(card, other_names=own_names)).encode("utf-8", "replace")
    return {key_of(fold(name)) + b"\t" + facts for name in (card.name, *own_names)}
