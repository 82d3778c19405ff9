"""Pokémon TCG Live, and the exports that copy it: `4 Dreepy TWM 128` under Pokémon, Trainer and Energy.

Pocket's lists differ in their set codes: `2 Snivy A1a 4`.
"""

import re

from deckodds.cards.games.identify import mostly
from deckodds.cards.listing import Reading, copies, tidy
from deckodds.cards.magic_names import translated_basic
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.readers.typed import read_rewritten
from deckodds.model.deck import fold
from deckodds.model.game import GAMES

_HEADING = re.compile(r"\W{0,4}pokemons?(?: cards)?\W{0,4}\d{0,3}\W{0,4}")
_ENERGY = re.compile(r"\W{0,2}\d{1,2}x? (?:basic \S{1,12} energy\b|.{1,30} energy [a-z]{2,6} \d{1,3}$)")
_SET = r"(?:[A-Z][A-Z0-9]{1,4}(?:-[A-Z]{1,4})?|Energy|151|(?:sv|swsh|sm|xy|bw)\d{1,2}(?:pt5|[a-z])?)"
# As 128, 105a, GG6, SWSH250, TG05/TG30, or an Unown's letter.
_NUMBER = r"(?:[A-Za-z]{0,4}\d{1,3}[A-Za-z]?(?:/[A-Z]{0,4}\d{1,3})?|(?<=UF )[A-Z!?])"
_PROMO = r"(?:SWSH|SVP|SM|XY|BW|HGSS|DP)\d{2,3}[a-z]?"
_PRINTING = re.compile(rf" (?:{_SET} {_NUMBER}|\({_SET}[ -]{_NUMBER}\)|{_PROMO})(?: PH)?(?=$| #)")
_ANY_CASE_PRINTING = re.compile(_PRINTING.pattern, re.IGNORECASE)
_POCKET_PRINTING = re.compile(r" [(\[]?((?:[A-D]\d[a-z]?|P(?:ROMO)?-[A-D])[ -]\d{1,3})[)\]]?(?=$| #)", re.IGNORECASE)
_ENERGY_ZONE = re.compile(r"energy ?: ?[a-z]{4,9}(?:[ ,/&]{1,3}[a-z]{3,9}){0,3}", re.IGNORECASE)
_COUNTED = re.compile(r"(\d{1,2})(?:[x×]| [x×](?! speed))? (.+)", re.IGNORECASE)


def read_pocket(pasted: Pasted) -> Reading | None:
    is_stated = pasted.stated == "pokemon-pocket"
    if not is_stated and (pasted.stated or not mostly(_counted(pasted), _POCKET_PRINTING.search)):
        return None
    reading, lines = pasted.new_reading(None if is_stated else "Pokémon TCG Pocket", "pokemon-pocket"), []
    for line in map(tidy, pasted.lines):
        if _ENERGY_ZONE.fullmatch(line):
            reading.leave_out(line, "Energy comes from the Energy Zone, not from the deck.")
        else:
            lines.append(line)
    read_rewritten(pasted, lines, reading, _pocket_card)
    # B2 is also the card game's Base Set 2.
    return reading if is_stated or copies(reading.entries) < 2 * GAMES["pokemon-pocket"].usual_library else None


def _pocket_card(line: str) -> tuple[int, str] | None:
    """A line with no name, as `2 A1 096`, is named by its printing."""
    counted = _COUNTED.fullmatch(line)
    return (int(counted[1]), _POCKET_PRINTING.sub("", counted[2])) if counted else None


def read_headed(pasted: Pasted) -> Reading | None:
    short = [fold(line) for line in pasted.lines if len(line) < 80]
    shows_it = any(_HEADING.fullmatch(line) or _ENERGY.match(line) for line in short)
    return _read(pasted) if pasted.stated == "pokemon" or (shows_it and pasted.stated is None) else None


def read_printings(pasted: Pasted) -> Reading | None:
    """With no heading and no Energy, only the printings show the game. Translated Magic lists have lands."""
    if pasted.stated or any(translated_basic(entry.name) for entry in pasted.as_magic.entries):
        return None
    return _read(pasted) if mostly(_counted(pasted), lambda line: _without_printing(line) != line) else None


def _counted(pasted: Pasted) -> list[str]:
    return [tidy(line) for line in pasted.lines if line.lstrip("-*• ")[:1].isdigit() and len(line) < 200]


def _read(pasted: Pasted) -> Reading:
    """Printings of one name add up. The export does not say which Pokémon are Basic; a `#Basic` tag can."""
    reading = pasted.new_reading(None if pasted.stated else "Pokémon TCG Live", "pokemon")
    return read_rewritten(pasted, list(map(_without_printing, pasted.lines)), reading, lambda _: None)


def _without_printing(line: str) -> str:
    if '"' in line or len(line) > 200:
        return line
    line = tidy(line)
    shorter = (_ANY_CASE_PRINTING if line.islower() or line.isupper() else _PRINTING).sub("", line)
    # In "3 Basic {R} Energy 10" the last word is part of the name.
    if " energy " in line.lower() and "energy" not in shorter.lower():
        return re.sub(r" \d+(?=$| #)", "", line)
    return shorter
