"""Read card data as Scryfall and MTGJSON publish it."""

import codecs
import datetime
import gzip
import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import ijson

from deckodds.cards.printed import Face, Printed

Row = dict[str, Any]
Events = Iterator[tuple[str, Any]]

_OPENING, _CLOSING = ("start_map", "start_array"), ("end_map", "end_array")
_DEEPEST = 32


class CardFile:
    """Scryfall's JSON Lines or JSON array, or MTGJSON's AtomicCards; each may be gzipped. One card is held at a time.

    A file that is anything else, or is cut short, raises ValueError, EOFError, OSError or zlib.error as it is read.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.date = ""
        """Once the cards are read: the date that the file states, if it does."""
        self.newest_release = ""

    def __iter__(self) -> Iterator[Printed]:
        with self._path.open("rb") as file:
            unpacked: io.BufferedReader | gzip.GzipFile = file
            if file.peek(2).startswith(b"\x1f\x8b"):
                unpacked = gzip.GzipFile(fileobj=file)
            if unpacked.peek(3).startswith(codecs.BOM_UTF8):
                unpacked.read(3)
            try:
                events = iter(ijson.basic_parse(unpacked, multiple_values=True, use_float=True))
                for event, _ in events:
                    yield from self._cards(event, events)
            except ijson.JSONError:
                raise ValueError("it is not JSON, or is cut short") from None
            except (KeyError, TypeError, AttributeError, IndexError):
                raise ValueError("it holds something other than cards") from None

    def _cards(self, opening: str, events: Events) -> Iterator[Printed]:
        """One outermost value: a list of cards, a card, or an object with cards under `data`."""
        if opening == "start_array":
            yield from map(self._dated_card, _items(events))
            return
        if opening != "start_map":
            raise TypeError(opening)
        row: Row = {}
        for key in _keys(events):
            event, value = next(events)
            if key == "data" and event == "start_map":
                for name in _keys(events):
                    yield from _atomic_cards(name, _value(*next(events), events))
            elif key == "data" and event == "start_array":
                yield from map(self._dated_card, _items(events))
            row[key] = None if key == "data" and event in _OPENING else _value(event, value, events)
        if "data" in row:
            self.date = past_date(row.get("meta", {}).get("date"))
        else:
            yield self._dated_card(row)

    def _dated_card(self, row: Row) -> Printed:
        self.newest_release = max(self.newest_release, past_date(row.get("released_at")))
        return _scryfall_card(row)


def past_date(stamp: object) -> str:
    """Empty for anything else, such as the release date of a previewed card."""
    with suppress(ValueError):
        if (date := datetime.date.fromisoformat(str(stamp)[:10])) <= datetime.date.today():
            return date.isoformat()
    return ""


def _keys(events: Events) -> Iterator[str]:
    """Of the object that has just opened. The caller reads each key's value."""
    for event, key in events:
        if event == "end_map":
            return
        yield key


def _items(events: Events) -> Iterator[Any]:
    for event, value in events:
        if event == "end_array":
            return
        yield _value(event, value, events)


def _value(event: str, value: Any, events: Events) -> Any:
    """The whole of the value that begins with this event."""
    if event not in _OPENING:
        return value
    builder, depth = ijson.ObjectBuilder(), 0
    while True:
        builder.event(event, value)
        depth += (event in _OPENING) - (event in _CLOSING)
        if not depth:
            return builder.value
        if depth > _DEEPEST:
            raise TypeError(event)
        event, value = next(events)


def _scryfall_card(row: Row) -> Printed:
    """A card of several faces keeps its costs and text on them."""
    sides = row.get("card_faces") or [row]
    faces = tuple(
        Face(
            _name(side["name"]),
            _text(side.get("mana_cost")),
            _text(side.get("type_line") or row.get("type_line")).partition(" // ")[0],
            _text(side.get("oracle_text")),
            _text(side.get("power")),
            _text(side.get("toughness")),
            _text(side.get("loyalty")),
        )
        for side in sides
    )
    fields = ("flavor_name", "printed_name") if row.get("lang", "en") == "en" else ("flavor_name",)
    colours = sides[0].get("colors", row.get("colors"))
    return Printed(
        _name(row["name"]),
        _text(row["layout"]),
        faces,
        "".join(row.get("color_identity", ())),
        is_novelty=row.get("set_type") in ("funny", "memorabilia") or "playtest" in (row.get("promo_types") or ()),
        printed_names=tuple(_name(side[field]) for side in (row, *sides) for field in fields if side.get(field)),
        colours=None if colours is None else "".join(colours),
    )


def _atomic_cards(name: str, rows: list[Row]) -> Iterator[Printed]:
    """One name's rows are the faces of a card, or several cards that share the name."""
    for is_novelty in (False, True):
        own = sorted(
            (row for row in rows if bool(row.get("isFunny")) == is_novelty), key=lambda row: row.get("side", "a")
        )
        if not own:
            continue
        faces = tuple(
            Face(
                _name(row.get("faceName", name)),
                _text(row.get("manaCost")),
                _text(row.get("type")),
                _text(row.get("text")),
                _text(row.get("power")),
                _text(row.get("toughness")),
                _text(row.get("loyalty")),
            )
            for row in own
        )
        fields = ("flavorName", "faceFlavorName", "printedName")
        yield Printed(
            _name(name),
            _text(own[0]["layout"]),
            faces,
            "".join(own[0].get("colorIdentity", ())),
            is_novelty,
            tuple(_name(row[field]) for row in own for field in fields if row.get(field)),
            "".join(own[0]["colors"]) if "colors" in own[0] else None,
        )


def _name(value: object) -> str:
    """Tabs, line ends and bars would break the index's lines."""
    return " ".join(_text(value).replace("|", " ").split())


def _text(value: object) -> str:
    if not isinstance(value, str | None):
        raise TypeError(value)
    return value or ""
