"""Yu-Gi-Oh! lists: .ydk files and ydke links, which give passcodes, and typed lists, which give names."""

import base64
import re
import struct
from urllib.parse import unquote

from deckodds.cards.listing import Entry, Reading, Zone, check_length, tidy, unreadable
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.readers.text import read_text
from deckodds.model.names import fold

_SECTIONS: dict[str, Zone] = {"#main": "main", "#extra": "extra", "!side": "sideboard", "#side": "sideboard"}
_PASSCODE = re.compile(r"([0-9]{1,10})(?: ?(?:--|#).*)?")
_LINK = re.compile(r"ydke://", re.IGNORECASE)
_TYPED_HEADING = re.compile(r"\W{0,4}(?:extra deck|monsters?(?: cards)?|traps?(?: cards)?)\W{0,4}\d{0,3}\W{0,4}")


def read_ydk(pasted: Pasted) -> Reading | None:
    lines = pasted.lines
    passcodes = sum(line.strip().isdecimal() and len(line.strip()) > 4 for line in lines)
    if 2 * passcodes <= sum(bool(line.strip()) and line.strip()[0] not in "#!" for line in lines):
        return None
    reading = Reading("Yu-Gi-Oh! .ydk", "yugioh")
    zone: Zone = "main"
    for line in filter(None, map(tidy, lines)):
        if section := _SECTIONS.get(line.lower().replace(" ", "")):
            zone = section
        elif passcode := _PASSCODE.fullmatch(line):
            reading.entries.append(Entry(str(int(passcode[1])), 1, zone))
        elif line.startswith("#"):
            reading.leave_out(line, "It is a comment.")
        elif reading.entries:
            reading.leave_out(line, "It is not a card's passcode.")
        else:
            reading.take_preamble([line])
    return reading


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
