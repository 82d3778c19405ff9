"""Forge's .dck: `[Main]` and other sections, with lines such as `4 Sol Ring+|C21|1`."""

import re

from deckodds.cards.listing import Entry, Reading, Zone, shortened, tidy
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.vocabulary import zone_named

_SECTION = re.compile(r"\[([A-Za-z ]{1,20})\]")
_CARD = re.compile(r"(?:[-*•] ?)?(?:(\d{1,12}) ?[xX]? )?([^|]+)(?:\|.*)?")


def read_forge(pasted: Pasted) -> Reading | None:
    lines = pasted.lines
    sections = {line.strip().lower() for line in lines}
    if not ("[metadata]" in sections or ("[main]" in sections and any("|" in line for line in lines))):
        return None
    reading = Reading("Forge")
    zone: Zone | None = None
    for line in filter(None, map(tidy, lines)):
        if section := _SECTION.fullmatch(line):
            zone = None if section[1].lower() == "metadata" else zone_named(section[1]) or "outside"
        elif zone is None and line.lower().startswith("name="):
            reading.title = shortened(line[len("name=") :])
        elif zone is None or line.startswith(("#", ";", "//")):
            reading.leave_out(line, "It describes the deck, and is not a card.")
        elif card := _CARD.fullmatch(line):
            reading.entries.append(Entry(card[2].strip().removesuffix("+"), int(card[1] or 1), zone))
        else:
            reading.leave_out(line, "It is not the name of a card.")
    return reading
