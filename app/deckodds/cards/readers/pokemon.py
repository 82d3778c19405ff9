"""Pokémon TCG Live, and the exports that copy it: `4 Dreepy TWM 128` under Pokémon, Trainer and Energy."""

import re

from deckodds.cards.games.identify import mostly
from deckodds.cards.listing import Reading, tidy
from deckodds.cards.magic_names import translated_basic
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.readers.text import read_text
from deckodds.model.names import fold

_HEADING = re.compile(r"\W{0,4}pokemons?(?: cards)?\W{0,4}\d{0,3}\W{0,4}")
_ENERGY = re.compile(r"\W{0,2}\d{1,2}x? (?:basic \S{1,12} energy\b|.{1,30} energy [a-z]{2,6} \d{1,3}$)")
_SET = r"(?:[A-Z][A-Z0-9]{1,4}(?:-[A-Z]{1,4})?|Energy|151|(?:sv|swsh|sm|xy|bw)\d{1,2}(?:pt5|[a-z])?)"
# As 128, 105a, GG6, SWSH250, TG05/TG30, or an Unown's letter.
_NUMBER = r"(?:[A-Za-z]{0,4}\d{1,3}[A-Za-z]?(?:/[A-Z]{0,4}\d{1,3})?|(?<=UF )[A-Z!?])"
_PROMO = r"(?:SWSH|SVP|SM|XY|BW|HGSS|DP)\d{2,3}[a-z]?"
_PRINTING = re.compile(rf" (?:{_SET} {_NUMBER}|\({_SET}[ -]{_NUMBER}\)|{_PROMO})(?: PH)?(?=$| #)")
_ANY_CASE_PRINTING = re.compile(_PRINTING.pattern, re.IGNORECASE)


def read_headed(pasted: Pasted) -> Reading | None:
    short = [fold(line) for line in pasted.lines if len(line) < 80]
    shows_it = any(_HEADING.fullmatch(line) or _ENERGY.match(line) for line in short)
    return _read(pasted) if pasted.stated == "pokemon" or (shows_it and pasted.stated is None) else None


def read_printings(pasted: Pasted) -> Reading | None:
    """With no heading and no Energy, only the printings show the game. Translated Magic lists have lands."""
    counted = [tidy(line) for line in pasted.lines if line.lstrip("-*• ")[:1].isdigit() and len(line) < 200]
    if pasted.stated or any(translated_basic(entry.name) for entry in pasted.as_magic.entries):
        return None
    return _read(pasted) if mostly(counted, lambda line: _without_printing(line) != line) else None


def _read(pasted: Pasted) -> Reading:
    """Printings of one name add up. The export does not say which Pokémon are Basic; a `#Basic` tag can."""
    reading = pasted.new_reading(None if pasted.stated else "Pokémon TCG Live", "pokemon")
    return read_text([_without_printing(line) for line in pasted.lines], reading, None, pasted.budget)


def _without_printing(line: str) -> str:
    if '"' in line or len(line) > 200:
        return line
    line = tidy(line)
    shorter = (_ANY_CASE_PRINTING if line.islower() or line.isupper() else _PRINTING).sub("", line)
    # In "3 Basic {R} Energy 10" the last word is part of the name.
    if " energy " in line.lower() and "energy" not in shorter.lower():
        return re.sub(r" \d+(?=$| #)", "", line)
    return shorter
