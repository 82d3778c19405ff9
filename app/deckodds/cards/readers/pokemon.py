"""Pokémon TCG Live, and the exports that copy it: `4 Dreepy TWM 128` under Pokémon, Trainer and Energy."""

import re

from deckodds.budget import Budget
from deckodds.cards.listing import Reading, tidy
from deckodds.cards.readers.text import read_text
from deckodds.model.names import fold

_HEADING = re.compile(r"\W{0,4}pokemons?(?: cards)?\W{0,4}\d{0,3}\W{0,4}")
_ENERGY = re.compile(r"\W{0,2}\d{1,2}x? (?:basic \S{1,12} energy\b|.{1,30} energy [a-z]{2,6} \d{1,3}$)")
_PRINTING = re.compile(r" (?:[A-Z][A-Z0-9]{1,4}(?:-[A-Z]{1,4})?|Energy) [A-Z]{0,4}\d{1,3}[a-z]?(?: PH)?(?=$| #)")
_ANY_CASE_PRINTING = re.compile(_PRINTING.pattern, re.IGNORECASE)


def is_pokemon(lines: list[str]) -> bool:
    short = [fold(line) for line in lines if len(line) < 80]
    return any(_HEADING.fullmatch(line) or _ENERGY.match(line) for line in short)


def read_pokemon(lines: list[str], reading: Reading, budget: Budget) -> Reading:
    """Printings of one name add up. The export does not say which Pokémon are Basic; a `#Basic` tag can."""
    reading.game = "pokemon"
    return read_text([_without_printing(line) for line in lines], reading, None, budget)


def _without_printing(line: str) -> str:
    if '"' in line or len(line) > 200:
        return line
    line = tidy(line)
    shorter = (_ANY_CASE_PRINTING if line.islower() or line.isupper() else _PRINTING).sub("", line)
    # In "3 Basic {R} Energy 10" the last word is part of the name.
    if " energy " in line.lower() and "energy" not in shorter.lower():
        return re.sub(r" \d+(?=$| #)", "", line)
    return shorter
