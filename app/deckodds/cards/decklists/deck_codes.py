"""Lists that give codes in place of names: Yu-Gi-Oh!'s passcodes, and Hearthstone's and Marvel Snap's deck codes."""

import base64
import re
import struct
from urllib.parse import unquote

from deckodds.cards.card_names import shortened, tidy
from deckodds.cards.decklists.card_line import without_bullet
from deckodds.cards.decklists.listing import Entry, ListReading, Zone, check_length, copies, unreadable
from deckodds.cards.decklists.pasted import Pasted
from deckodds.cards.facts import find_card
from deckodds.cards.index import load_index

_SECTIONS: dict[str, Zone] = {"#main": "main", "#extra": "extra", "!side": "sideboard", "#side": "sideboard"}
# Some editors put a name or a count after it.
_PASSCODE = re.compile(r"([0-9]{1,10})(?:(?: ?(?:--|#|//)|(?<=\d{5})[ ,;:|]) ?(.{0,200}))?")
_COPIES = re.compile(r"(?:^|\W(?=[x×]))[x×]?([1-3])[x×]?\)?$")
_FEWEST_UNHEADED = 3
_LINK = re.compile(r"ydke://", re.IGNORECASE)

_HEARTHSTONE_CODE = re.compile(r"(?<![\w+])AAE[A-E][A-Za-z0-9+/%]{8,1500}")
# A card of a sideboard, such as E.T.C.'s band, is indented.
_HEARTHSTONE_CARD = re.compile(r"#?(\s*)(\d{1,2}) ?[x×]\s?\((\d{1,3})\)\s+(\S.*)", re.IGNORECASE)
_SNAP_CARD = re.compile(r"#\s*\((\d{1,2})\)\s+(\S.*)")
_SNAP_CODE = re.compile(r"[A-Za-z0-9+/]{60,3000}={0,2}")
_SNAP_SHORT_NAMES = re.compile(r"(?:\w{2,40},){11}\w{2,40}")
_SNAP_NAME = re.compile(r'"CardDefId": ?"(\w{1,60})"')
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z\d])")
_ABOUT = re.compile(r"#? ?(?:$|to use this deck|class:|format:|year of)", re.IGNORECASE)


def read_ydk(pasted: Pasted) -> ListReading | None:
    lines = list(filter(None, map(tidy, pasted.lines)))
    found = [passcode for passcode in map(_PASSCODE.fullmatch, lines) if passcode and len(passcode[1]) > 4]
    if 2 * len(found) <= sum(line[0] not in "#!" for line in lines):
        return None
    if len(found) < _FEWEST_UNHEADED and all(passcode[2] for passcode in found) and not any(map(_section, lines)):
        return None  # "100000 Island" is a count.
    reading = ListReading("Yu-Gi-Oh! .ydk", "yugioh")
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


def read_ydke(pasted: Pasted) -> ListReading | None:
    """`ydke://main!extra!side!`, each part the base64 of little-endian 32-bit passcodes."""
    if not _LINK.search(pasted.text):
        return None
    reading = ListReading("Yu-Gi-Oh! ydke link", "yugioh")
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


def read_hearthstone(pasted: Pasted) -> ListReading | None:
    """The game copies comments with each card and its cost, and then a code. Marvel Snap does likewise.

    The comments have the player's language and the day's costs, so they are used if they agree with the code.
    """
    code = _HEARTHSTONE_CODE.search(pasted.text)
    reading, others = ListReading("Hearthstone", "hearthstone"), []
    for line in pasted.lines:
        if card := _HEARTHSTONE_CARD.fullmatch(without_bullet(line.strip()[:300])):
            zone: Zone = "sideboard" if len(card[1]) > 2 else "main"
            reading.entries.append(Entry(card[4], int(card[2]), zone, cost=int(card[3])))
        else:
            others.append(line)
    if _counted(others) > len(reading.entries) or not (code or reading.entries):
        return None
    coded = _hearthstone_cards(code[0]) if code else None
    if coded is None and not reading.entries:
        raise unreadable("That Hearthstone deck code is damaged or cut short. Copy the whole code again.")
    if coded and copies(reading.zone("main")) != copies([entry for entry in coded if entry.zone == "main"]):
        if reading.entries:
            reading.guesses.append("The cards listed do not add up to the deck code's, so the code was used.")
        reading.entries = coded
    elif coded and not reading.zone("sideboard"):
        reading.entries += [entry for entry in coded if entry.zone == "sideboard"]
    _take_others(reading, others, code[0] if code else "aae")
    return reading


def _hearthstone_cards(code: str) -> list[Entry] | None:
    from hearthstone.deckstrings import parse_deckstring

    code = unquote(code).rstrip("=")
    try:
        cards, heroes, _, sideboards = parse_deckstring(code + "=" * (-len(code) % 4))
    except (ValueError, TypeError, EOFError):
        return None
    listed: list[tuple[int, int, Zone]] = [(number, count, "main") for number, count in cards]
    listed += [(number, count, "sideboard") for number, count, _ in sideboards]
    listed += [(number, 1, "hero") for number in heroes]
    if any(max(number, count) >= 2**32 for number, count, _ in listed):
        return None
    index = load_index("hearthstone")
    entries = []
    for number, count, zone in listed:
        card = index.coded(str(number))
        name, cost = (card.name, card.printed_value) if card else (f"Card {number}", None)
        entries.append(Entry(name, count, zone, cost=cost))
    return sorted(entries, key=lambda entry: (entry.cost or 0, entry.name))


def read_snap(pasted: Pasted) -> ListReading | None:
    reading, others = ListReading("Marvel Snap", "marvel-snap"), []
    for line in pasted.lines:
        if card := _SNAP_CARD.fullmatch(without_bullet(line.strip()[:300])):
            reading.entries.append(Entry(card[2], 1, cost=int(card[1])))
        else:
            others.append(line)
    code = next((line.strip() for line in others if _SNAP_CODE.fullmatch(line.strip())), None)
    if code and not reading.entries:
        reading.entries = [Entry(name, 1) for name in _snap_names(code)]
        reading.guesses.append("The code alone gives no costs. For those, paste all that the game copies.")
    if len(reading.entries) <= max(2, _counted(others)):
        return None
    _take_others(reading, others, code)
    return reading


def _snap_names(code: str) -> list[str]:
    """The code holds JSON, or names without their vowels that end in their length."""
    try:
        text = base64.b64decode(code + "=" * (-len(code) % 4)).decode()
    except ValueError:
        return []
    if _SNAP_SHORT_NAMES.fullmatch(text):
        return text.split(",")
    return [_WORD_START.sub(" ", name) for name in _SNAP_NAME.findall(text)]


def _counted(lines: list[str]) -> int:
    return sum(line.lstrip()[:1].isdigit() for line in lines)


def _take_others(reading: ListReading, lines: list[str], code: str | None) -> None:
    for place, line in enumerate(filter(None, map(tidy, lines))):
        if _ABOUT.match(line) or (code and code.lower() in line.lower()):
            continue
        if line.startswith("###") or (place == 0 and not line.startswith("#")):
            reading.take_preamble([line.lstrip("# ")])
        else:
            reading.leave_out(shortened(line), "It is not a card of this deck.")
