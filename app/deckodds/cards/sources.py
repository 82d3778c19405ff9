"""Read card data as Scryfall and MTGJSON publish it."""

import datetime
import gzip
import io
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from deckodds.cards.printed import Face, Printed

Row = dict[str, Any]

_CHUNK = 1 << 20
_LARGEST_VALUE = 1 << 30
_BETWEEN_VALUES = frozenset(" \t\r\n,")


class CardFile:
    """Scryfall's JSON Lines or JSON array, or MTGJSON's AtomicCards; each may be gzipped.

    A file that is anything else, or is cut short, raises ValueError, EOFError, OSError or zlib.error as it is read.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.date = ""
        """Once the cards are read: the date that the file states, or else that of its newest released card."""

    def __iter__(self) -> Iterator[Printed]:
        with self._path.open("rb") as file:
            unpacked = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            with io.TextIOWrapper(unpacked, "utf-8-sig") as text:
                for value in _json_values(text):
                    try:
                        yield from self._cards(value)
                    except (KeyError, TypeError, AttributeError, IndexError):
                        raise ValueError("it holds something other than cards") from None

    def _cards(self, value: Row) -> Iterator[Printed]:
        if isinstance(value.get("data"), dict):
            self.note_date(value.get("meta", {}).get("date"))
            for name, faces in value["data"].items():
                yield from _atomic_cards(name, faces)
            return
        for row in value.get("data", [value]):
            self.note_date(row.get("released_at"))
            yield _scryfall_card(row)

    def note_date(self, stamp: object) -> None:
        # Previewed cards carry a release date that is still to come.
        with suppress(ValueError):
            date = datetime.date.fromisoformat(str(stamp)[:10])
            if date <= datetime.date.today():
                self.date = max(self.date, date.isoformat())


def _json_values(text: TextIO) -> Iterator[Any]:
    """The lines of JSON Lines or the items of one array, without holding the whole file in memory."""
    decoder = json.JSONDecoder()
    buffer = text.read(_CHUNK).lstrip()
    in_array = buffer.startswith("[")
    position = int(in_array)
    while True:
        while buffer[position : position + 1] in _BETWEEN_VALUES:
            position += 1
        if in_array and buffer.startswith("]", position):
            # Reading on to the end makes gzip check its checksum.
            if (buffer[position + 1 :] + text.read(_CHUNK)).strip():
                raise ValueError("something follows its last card")
            return
        try:
            value, position = decoder.raw_decode(buffer, position)
        except (json.JSONDecodeError, RecursionError):
            buffer, position = buffer[position:], 0
            could_be_a_value = buffer[:1] in ("", "{") and len(buffer) < _LARGEST_VALUE
            more = text.read(max(_CHUNK, 3 * len(buffer))) if could_be_a_value else ""
            if not more and (buffer or in_array):
                raise ValueError("it is not JSON, or is cut short") from None
            if not more:
                return
            buffer += more
        else:
            yield value


def _scryfall_card(row: Row) -> Printed:
    """A card of several faces keeps its costs and text on them."""
    faces = tuple(
        Face(
            _text(face["name"]),
            _text(face.get("mana_cost")),
            _text(face.get("type_line") or row.get("type_line")).partition(" // ")[0],
            _text(face.get("oracle_text")),
        )
        for face in row.get("card_faces") or [row]
    )
    is_novelty = row.get("set_type") in ("funny", "memorabilia") or "playtest" in (row.get("promo_types") or ())
    return Printed(_text(row["name"]), _text(row["layout"]), faces, "".join(row.get("color_identity", ())), is_novelty)


def _atomic_cards(name: str, rows: list[Row]) -> Iterator[Printed]:
    """One name's rows are the faces of a card, or several cards that share the name."""
    for is_novelty in (False, True):
        own = sorted(
            (row for row in rows if bool(row.get("isFunny")) == is_novelty), key=lambda row: row.get("side", "a")
        )
        faces = tuple(
            Face(
                _text(row.get("faceName", name)), _text(row.get("manaCost")), _text(row["type"]), _text(row.get("text"))
            )
            for row in own
        )
        if own:
            yield Printed(name, _text(own[0]["layout"]), faces, "".join(own[0].get("colorIdentity", ())), is_novelty)


def _text(value: object) -> str:
    if not isinstance(value, str | None):
        raise TypeError(value)
    return value or ""
