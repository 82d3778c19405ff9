"""Yu-Gi-Oh! lists: .ydk files and ydke links, which give passcodes, and typed lists, which give names."""

import base64
import re
import struct
from urllib.parse import unquote

from deckodds.cards.listing import Entry, Reading, Zone, check_length, tidy, unreadable
from deckodds.model.names import fold

_SECTIONS: dict[str, Zone] = {"#main": "main", "#extra": "extra", "!side": "sideboard", "#side": "sideboard"}
_PASSCODE = re.compile(r"([0-9]{1,10})(?: ?(?:--|#).*)?")
_LINK = re.compile(r"ydke://", re.IGNORECASE)
_TYPED_HEADING = re.compile(r"\W{0,4}(?:extra deck|monsters?(?: cards)?|traps?(?: cards)?)\W{0,4}\d{0,3}\W{0,4}")


def is_ydk(lines: list[str]) -> bool:
    passcodes = sum(line.strip().isdecimal() and len(line.strip()) > 4 for line in lines)
    return 2 * passcodes > sum(bool(line.strip()) and line.strip()[0] not in "#!" for line in lines)


def read_ydk(lines: list[str]) -> Reading:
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


def is_ydke(text: str) -> bool:
    return bool(_LINK.search(text))


def read_ydke(text: str) -> Reading:
    """`ydke://main!extra!side!`, each part the base64 of little-endian 32-bit passcodes."""
    reading = Reading("Yu-Gi-Oh! ydke link", "yugioh")
    above, link = _LINK.split(text, maxsplit=1)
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


def has_yugioh_headings(lines: list[str]) -> bool:
    return any(_TYPED_HEADING.fullmatch(fold(line)) for line in lines if len(line) < 40)
