"""Everything typed into a page, and the permalink that holds it as a query string. docs/api.md gives the format.

Links must open in every later release. Add new row columns at the end. To change what a field means, raise the version
and add to web/forms/migration.py.
"""

import base64
import re
import zlib
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import parse_qsl, quote_plus

from deckodds import limits
from deckodds.errors import DeckoddsError

VERSION = 2

_READABLE_LENGTH = 600
_PLAIN = re.compile(r"[A-Za-z0-9 _.~:/,-]*")
_ESCAPES = str.maketrans({"~": "~t", ":": "~c", "/": "~s"})
_UNESCAPES = {"~t": "~", "~c": ":", "~s": "/"}
_CUT_OFF = "This link is cut off or damaged. Ask for the whole link, which ends in “v=” and a number."
DOES_NOTHING = "nothing"
"""A blank cell leaves a real card its own steps."""


@dataclass(slots=True)
class FormRow:
    """One row of a form, as typed."""

    have: str = ""
    needs: list[str] = field(default_factory=list)
    card: str = ""
    types: str = ""
    by_turn: str = ""
    zone: str = ""
    produces: str = ""
    tapped: str = ""
    cost: str = ""
    drawn: str = ""
    gone: str = ""
    means: str = ""
    basic: str = ""
    tutor: str = ""
    does: str = ""
    in_play: str = ""
    ignore: str = ""
    range: str = ""
    written: str = ""
    """Set while `does` is shown as text, even if the menu could have written it."""

    def filled(self, *columns: str) -> dict[str, str]:
        """Those of these cells that are not blank."""
        return {column: cell for column in columns if (cell := getattr(self, column).strip())}


COLUMNS = tuple(column.name for column in fields(FormRow))
TEXT_COLUMNS = tuple(column for column in COLUMNS if column != "needs")


@dataclass(slots=True)
class State:
    """A page's inputs as typed. A field that is not there is blank."""

    fields: dict[str, str] = field(default_factory=dict)
    rows: list[FormRow] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def filled(self, *names: str, **renamed: str) -> dict[str, str]:
        """The fields that are not blank, for a request. `renamed` gives a request field's name on the page."""
        on_page = {name: name for name in names} | renamed
        return {key: self[name] for key, name in on_page.items() if self[name]}


_AFTER_NEEDS = attrgetter(*COLUMNS[2:])


class Link(NamedTuple):
    version: int
    state: State


class BrokenLinkError(DeckoddsError):
    """Carries what could be read, so that the form can still show it."""

    def __init__(self, message: str, state: State) -> None:
        super().__init__("bad_input", message, "link")
        self.state = state


def permalink(path: str, state: State) -> str | None:
    """None if the state is too long for a link that servers accept."""
    pairs = as_pairs(state)
    query = "&".join([f"{name}={_escaped(value)}" for name, value in pairs])
    if len(query) > _READABLE_LENGTH:
        text = "\0".join(f"{name}={value.replace(chr(0), ' ')}" for name, value in pairs).encode("utf-8", "replace")
        if len(text) > limits.UNPACKED_LINK_BYTES:
            return None
        query = f"z={packed(text)}"
    # The version comes last, so that a link which has lost its end is known by its absence.
    link = f"{path}?{query}&v={VERSION}" if query else f"{path}?v={VERSION}"
    return link if len(link) <= limits.LINK_LENGTH else None


def read_link(query: str, known: Container[str]) -> Link | None:
    """None if the query holds nothing of ours. Other names, such as those that trackers add, are ignored."""
    pairs = parse_qsl(query, keep_blank_values=True)
    given = dict(pairs)
    if not any(name in known or name in ("row", "hand", "z", "v") for name in given):
        return None
    # A full stop or bracket after the version is the end of somebody's sentence.
    digits = given.get("v", "").rstrip(".,;:!?)]>")
    version = int(digits[:9]) if digits.isdecimal() else 0
    if version > VERSION:
        raise BrokenLinkError("This link was made by a newer Deckodds. Update this copy to open it.", State())
    if "z" in given:
        pairs = [pair.partition("=")[::2] for pair in unpacked(given["z"]).split("\0")]
    state = from_pairs(pairs, known)
    if not version:
        raise BrokenLinkError(_CUT_OFF, state)
    return Link(version, state)


def as_pairs(state: State) -> list[tuple[str, str]]:
    """All that is not blank, as names and values."""
    pairs = [("row", _write_line(line)) for line in state.rows]
    pairs += [(name, value.strip()) for name, value in state.fields.items() if value.strip()]
    if any(state.hand):
        pairs += [("hand", card) for card in state.hand]
    return pairs


def from_pairs(pairs: Iterable[tuple[str, str]], known: Container[str] | None = None) -> State:
    """Fields that are not `known` are left out."""
    state = State()
    for name, value in pairs:
        if name == "row":
            state.rows.append(_read_line(value))
        elif name == "hand":
            state.hand.append(value)
        elif known is None or name in known:
            state.fields[name] = value
    if len(state.rows) > limits.ROWS + 1 or len(state.hand) > limits.HAND_SIZE:
        raise BrokenLinkError(f"This link holds more than a page takes: {limits.ROWS:,} rows at most.", State())
    if any(len(line.needs) > limits.HANDS for line in state.rows):
        raise BrokenLinkError(f"This link holds more than a page takes: {limits.HANDS} hands at most.", State())
    return state


def _escaped(value: str) -> str:
    return value.replace(" ", "+") if _PLAIN.fullmatch(value) else quote_plus(value, ":/,", errors="replace")


def packed(text: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")


def unpacked(letters: str, most_bytes: int = limits.UNPACKED_LINK_BYTES) -> str:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(letters + "=="), most_bytes + 1)
    except (ValueError, zlib.error):
        raise BrokenLinkError(_CUT_OFF, State()) from None
    if len(text) > most_bytes:
        raise BrokenLinkError(f"This link unpacks to more than {most_bytes:,} bytes.", State())
    if not unpacker.eof:
        raise BrokenLinkError(_CUT_OFF, State())
    return text.decode("utf-8", "replace")


def _write_line(line: FormRow) -> str:
    needs = "/".join([need.strip().translate(_ESCAPES) for need in line.needs])
    cells = [cell.strip().translate(_ESCAPES) for cell in _AFTER_NEEDS(line)]
    return ":".join([line.have.strip().translate(_ESCAPES), needs, *cells]).rstrip(":")


def _read_line(text: str) -> FormRow:
    have, needs, *cells = [*text.split(":"), "", ""][: len(COLUMNS)]
    return FormRow(_unescaped(have), [_unescaped(need) for need in needs.split("/")], *map(_unescaped, cells))


def _unescaped(cell: str) -> str:
    return re.sub("~[tcs]", lambda escape: _UNESCAPES[escape.group()], cell)
