"""Mana costs."""

import re
from collections.abc import Container
from dataclasses import dataclass

from deckodds.errors import DeckoddsError, quoted

COLOURS = "WUBRGC"
COLOUR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless", "S": "snow"}

BASIC_LANDS = dict(zip(COLOURS, ("Plains", "Island", "Swamp", "Mountain", "Forest", "Wastes"), strict=True))

_BRACED = re.compile(r"(?:\{[^{}]+\})+")
_BARE = re.compile(r"(?:[0-9]{1,7}|[WUBRGCSXYZ])")
_SYMBOL = re.compile(r"[0-9]{1,7}|[SXYZ]|2/[WUBRG]|[WUBRGC](?:/[WUBRGC])?(?:/P)?")


@dataclass(frozen=True, slots=True)
class Cost:
    """A cost as its symbols without their braces: `("1", "W/U", "2/B", "G/P", "X")`."""

    symbols: tuple[str, ...]

    @property
    def generic(self) -> int:
        return sum(int(symbol) for symbol in self.symbols if symbol.isdigit())

    @property
    def pips(self) -> tuple[str, ...]:
        """For each symbol that a land must pay, the colours that will do. Life pays for Phyrexian mana."""
        return tuple(sorted(s.replace("/", "") for s in self.symbols if s[0] in "WUBRGCS" and s[-1] != "P"))

    @property
    def twobrids(self) -> tuple[str, ...]:
        """The colour of each symbol that takes that colour or any two mana."""
        return tuple(sorted(symbol[2] for symbol in self.symbols if symbol.startswith("2/")))

    @property
    def mana_value(self) -> int:
        coloured = sum(symbol[0] in "WUBRGCS" for symbol in self.symbols)
        return self.generic + coloured + 2 * len(self.twobrids)

    @property
    def colours(self) -> str:
        return "".join(colour for colour in "WUBRG" if any(colour in symbol for symbol in self.symbols))

    def __str__(self) -> str:
        return "".join(f"{{{symbol}}}" for symbol in self.symbols)


FREE = Cost(("0",))


def read_cost(text: str, field: str | None = None) -> Cost:
    """Read `{1}{W}{W}` or `1WW`."""
    tight = "".join(text.upper().split())
    braced = _BRACED.fullmatch(tight)
    symbols = tight[1:-1].split("}{") if braced else _BARE.findall(tight)
    if not symbols or not (all(map(_SYMBOL.fullmatch, symbols)) if braced else "".join(symbols) == tight):
        raise DeckoddsError(
            "bad_input", f"{quoted(text)} is not a mana cost. Write it like 1WW, or {{1}}{{W/U}} for hybrid.", field
        )
    return Cost(tuple(symbols))


def read_colours(text: str, field: str | None = None) -> str:
    """Read `UW`, `{W}{U}` or `white` as letters in the usual order."""
    named = {name: letter for letter, name in COLOUR_NAMES.items()} | {"colorless": "C", "any": "WUBRG", "none": ""}
    words = re.split(r"[\s{},/]+", text.lower())
    letters = set("".join(named.get(word, word.upper()) for word in words))
    if not letters <= set(COLOURS):
        raise DeckoddsError(
            "bad_input",
            f"{quoted(text)} is not a set of colours. Use the letters W, U, B, R, G and C, as in WU.",
            field,
        )
    return "".join(colour for colour in COLOURS if colour in letters)


def in_colour_order(colours: Container[str]) -> str:
    return "".join(colour for colour in COLOURS if colour in colours)


LAND_TYPE_COLOURS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
