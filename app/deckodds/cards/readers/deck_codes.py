"""What Hearthstone and Marvel Snap copy to the clipboard: comments with each card and its cost, then a code."""

import base64
import re
from urllib.parse import unquote

from deckodds.cards.index import load_index
from deckodds.cards.listing import Entry, Reading, Zone, copies, shortened, tidy, unreadable
from deckodds.cards.readers.card_line import without_bullet
from deckodds.cards.readers.pasted import Pasted

_HEARTHSTONE_CODE = re.compile(r"(?<![\w+])AAE[A-E][A-Za-z0-9+/%]{8,1500}")
# A card of a sideboard, such as E.T.C.'s band, is indented.
_HEARTHSTONE_CARD = re.compile(r"#?(\s*)(\d{1,2}) ?[x×]\s?\((\d{1,3})\)\s+(\S.*)", re.IGNORECASE)
_SNAP_CARD = re.compile(r"#\s*\((\d{1,2})\)\s+(\S.*)")
_SNAP_CODE = re.compile(r"[A-Za-z0-9+/]{60,3000}={0,2}")
_SNAP_SHORT_NAMES = re.compile(r"(?:\w{2,40},){11}\w{2,40}")
_SNAP_NAME = re.compile(r'"CardDefId": ?"(\w{1,60})"')
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z\d])")
_ABOUT = re.compile(r"#? ?(?:$|to use this deck|class:|format:|year of)", re.IGNORECASE)


def read_hearthstone(pasted: Pasted) -> Reading | None:
    """The comments have the player's language and the day's costs, so they are used if they agree with the code."""
    code = _HEARTHSTONE_CODE.search(pasted.text)
    reading, others = Reading("Hearthstone", "hearthstone"), []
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


def read_snap(pasted: Pasted) -> Reading | None:
    reading, others = Reading("Marvel Snap", "marvel-snap"), []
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


def _take_others(reading: Reading, lines: list[str], code: str | None) -> None:
    for place, line in enumerate(filter(None, map(tidy, lines))):
        if _ABOUT.match(line) or (code and code.lower() in line.lower()):
            continue
        if line.startswith("###") or (place == 0 and not line.startswith("#")):
            reading.take_preamble([line.lstrip("# ")])
        else:
            reading.leave_out(shortened(line), "It is not a card of this deck.")
