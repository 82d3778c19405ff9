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
import zlib
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deckodds.cards.card_names import key_of
from deckodds.cards.record import CardFacts, CardPool, Printing, from_line, pool_of, to_line
from deckodds.model.deck import fold

FORMAT = "deckodds-cards"
VERSION = 3
CODE_MARK = b"#"

_OTHER_GAMES_VERSION_1 = ("deckodds-game-cards", 1)

_UNTIL_UPDATED = "the rest of its text, until the next card update"
_ALL_UNTIL_UPDATED = "its text, until the next card update"


class UnreadableIndexError(Exception):
    """The file is damaged, or comes from a later release."""


class IndexFile(NamedTuple):
    version: int
    date: str
    lines: list[bytes]
    outside: dict[str, str]


@lru_cache(maxsize=2048)
def facts_on(line: bytes) -> CardFacts:
    return from_line(line.partition(b"\t")[2].decode("utf-8", "replace"))


def read_index(path: Path) -> IndexFile:
    """The lines stay unparsed. The gzip checksum tells whether the file is whole."""
    try:
        first, *lines = gzip.decompress(path.read_bytes()).split(b"\n")
        header = json.loads(first)
        if (header["format"], header["version"]) == _OTHER_GAMES_VERSION_1:
            lines = _lines(pool_of(map(_version_1_card, header["cards"])))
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


def write_index(path: Path, pool: CardPool, date: str) -> None:
    """Replace `path` in one step, once the new file is whole. The same cards always give the same bytes."""
    lines, outside = _lines(pool), dict(sorted(pool.outside.items()))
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


def _lines(pool: CardPool) -> list[bytes]:
    coded = {CODE_MARK + f"{code}\t{to_line(card)}".encode() for code, card in pool.coded.items()}
    return sorted(coded.union(*(lines_of(card, pool.cards) for card in pool.cards.values())))


def lines_of(card: CardFacts, whole_names: Container[str]) -> set[bytes]:
    """A name that is also a whole card's belongs to that card."""
    own_names = tuple(name for name in card.other_names if fold(name) not in whole_names)
    facts = to_line(replace(card, other_names=own_names)).encode("utf-8", "replace")
    return {key_of(fold(name)) + b"\t" + facts for name in (card.name, *own_names)}


def brought_up_to_date(stored: IndexFile, shipped: IndexFile, is_magic: bool) -> IndexFile:
    """Give an index of an earlier format or date the facts that only the shipped one holds.

    It loses no card. Its file is left as it is, so that the release that wrote it can still read it.
    """
    lines, outside = stored.lines, stored.outside
    if stored.version < VERSION:
        lines = sorted((_with_steps if is_magic else _with_further_types)(stored, shipped))
        outside = shipped.outside
    if stored.date < shipped.date:
        known = {line.partition(b"\t")[0] for line in shipped.lines}
        lines = sorted(shipped.lines + [line for line in lines if line.partition(b"\t")[0] not in known])
    return IndexFile(VERSION, max(stored.date, shipped.date), lines, outside)


def _with_further_types(old: IndexFile, shipped: IndexFile) -> Iterator[bytes]:
    """Such as Hearthstone's `Quest`, which version 1 did not keep."""
    types = {(key, name): kinds for key, name, kinds, *_ in (line.split(b"\t") for line in shipped.lines)}
    for line in old.lines:
        fields = line.split(b"\t")
        if fields[2:] and (ours := types.get((fields[0], fields[1]), b"")).startswith(fields[2]):
            fields[2] = ours
        yield b"\t".join(fields)


def _with_steps(old: IndexFile, shipped: IndexFile) -> list[bytes]:
    ours, theirs = _by_name(shipped.lines), _by_name(old.lines)
    lines: list[bytes] = []
    for name, own in theirs.items():
        known = ours.get(name)
        if known is None:
            lines += lines_of(_with_a_note(facts_on(own[0])), ())
        elif len(known) == len(own) and (known[0] + b"\t").startswith(own[0] + b"\t"):
            lines += known
        else:
            lines += lines_of(_merged(facts_on(own[0]), facts_on(known[0])), ())
    return lines


def _by_name(lines: list[bytes]) -> dict[bytes, list[bytes]]:
    cards: dict[bytes, list[bytes]] = {}
    for line in lines:
        cards.setdefault(line.split(b"\t", 2)[:2][-1], []).append(line)
    return cards


def _with_a_note(old: CardFacts) -> CardFacts:
    """Its steps mean what they did, but the release that derived them read only part of the card."""
    return replace(old, uncounted=_UNTIL_UPDATED if old.does else _ALL_UNTIL_UPDATED)


def _merged(old: CardFacts, shipped: CardFacts) -> CardFacts:
    """What the user's source said of the card stays, unless it was a stub that wiped the card's types."""
    known = shipped.also_named(old.other_names)
    if not old.types:
        return known
    known = replace(known, types=old.types, cost=old.cost or known.cost, identity=old.identity or known.identity)
    # An earlier release did not know that a land creature has to wait.
    tapped = old.tapped or (shipped.tapped and "Creature" in old.types)
    has_same_mana = (old.produces, tapped, old.borrows) == (shipped.produces, shipped.tapped, shipped.borrows)
    if old.produces is None or has_same_mana:
        return known
    return replace(
        known, produces=old.produces, tapped=tapped, borrows=old.borrows, reaches=old.reaches, assumption=old.assumption
    )
