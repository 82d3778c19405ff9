"""Yu-Gi-Oh! lists: .ydk files and ydke links, which give passcodes, and typed lists, which give names."""

import base64
import re
import struct
from urllib.parse import unquote

from deckodds.cards.games.facts import find_card
from deckodds.cards.listing import Entry, Reading, Zone, check_length, tidy, unreadable
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.readers.text import read_text
from deckodds.model.deck import fold

_SECTIONS: dict[str, Zone] = {"#main": "main", "#extra": "extra", "!side": "sideboard", "#side": "sideboard"}
# Some editors put a name or a count after it.
_PASSCODE = re.compile(r"([0-9]{1,10})(?:(?: ?(?:--|#|//)|(?<=\d{5})[ ,;:|]) ?(.{0,200}))?")
_COPIES = re.compile(r"(?:^|\W(?=[x×]))[x×]?([1-3])[x×]?\)?$")
_FEWEST_UNHEADED = 3
_LINK = re.compile(r"ydke://", re.IGNORECASE)
_TYPED_HEADING = re.compile(r"\W{0,4}(?:extra deck|monsters?(?: cards)?|traps?(?: cards)?)\W{0,4}\d{0,3}\W{0,4}")


def read_ydk(pasted: Pasted) -> Reading | None:
    lines = list(filter(None, map(tidy, pasted.lines)))
    found = [passcode for passcode in map(_PASSCODE.fullmatch, lines) if passcode and len(passcode[1]) > 4]
    if 2 * len(found) <= sum(line[0] not in "#!" for line in lines):
        return None
    if len(found) < _FEWEST_UNHEADED and all(passcode[2] for passcode in found) and not any(map(_section, lines)):
        return None  # "100000 Island" is a count.
    reading = Reading("Yu-Gi-Oh! .ydk", "yugioh")
    zone: Zone = "main"
    names: dict[str, str] = {}
    for line in lines:
        if section := _section(line):
            zone = section
        elif passcode := _PASSCODE.fullmatch(line):
            number, (name, *count) = str(int(passcode[1])), _COPIES.split(passcode[2] or "")
            # The row is named by its passcode, so a name that we could not look up is kept as a tag.
            name = "" if find_card(number, "yugioh") else name.replace(",", "").replace(";", "").strip("-–( ")
            tags = (names.setdefault(number, name),) if name else ()
            reading.entries.append(Entry(number, int(count[0]) if count else 1, zone, tags))
        elif line.startswith("#"):
            reading.leave_out(line, "It is a comment.")
        elif reading.entries:
            reading.leave_out(line, "It is not a card's passcode.")
        else:
            reading.take_preamble([line])
    return reading


def _section(line: str) -> Zone | None:
    return _SECTIONS.get(line.lower().replace(" ", ""))


def read_ydke(pasted: Pasted) -> Reading | None:
    """`ydke://main!extra!side!`, each part the base64 of little-endian 32-bit passcodes."""
    if not _LINK.search(pasted.text):
        return None
    reading = Reading("Yu-Gi-Oh! ydke link", "yugioh")
    above, link = _LINK.split(pasted.text, maxsplit=1)
    reading.take_preamble(above.splitlines())
    parts = unquote(link).split("!", 3)
    zones: tuple[Zone, ...] = ("main", "extra", "sideboard")
    for zone, passcodes in zip(zones, _passcodes(parts), strict=True):
        check_length(len(passcodes))
        reading.entries += [Entry(str(passcode), 1, zone) for passcode in passcodes]
    for line in filter(None, map(tidy, "".join(parts[3:]).splitlines())):
        reading.leave_out(line, "It follows the link.")
    return reading


def _passcodes(parts: list[str]) -> list[list[int]]:
    try:
        main, extra, side = ("".join(part.split()).rstrip("=") for part in parts[:3])
        packed = [base64.b64decode(part + "=" * (-len(part) % 4), validate=True) for part in (main, extra, side)]
        return [[passcode for (passcode,) in struct.iter_unpack("<I", part)] for part in packed]
    except (struct.error, ValueError):
        raise unreadable("That ydke link is damaged or cut short. Copy the whole link again.") from None


def read_headed(pasted: Pasted) -> Reading | None:
    """Names under headings such as "Monsters" and "Extra Deck"."""
    if pasted.stated is None and any(_TYPED_HEADING.fullmatch(fold(line)) for line in pasted.lines if len(line) < 40):
        reading = pasted.new_reading(None, "yugioh")
        reading.guesses.append("The list was taken as Yu-Gi-Oh!, going by its headings.")
    elif pasted.stated == "yugioh":
        reading = pasted.new_reading()
    else:
        return None
    return read_text(pasted.lines, reading, None, pasted.budget)
