"""Colours, the mana that cards make, and mana costs."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import product

from deckodds.errors import DeckoddsError, quoted

COLOURS = "WUBRGC"
ANY_COLOUR = "WUBRG"
COLOUR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless", "S": "snow"}
COLOUR_LETTERS = {COLOUR_NAMES[colour]: colour for colour in COLOURS} | {"colorless": "C"}

BASIC_LANDS = dict(zip(COLOURS, ("Plains", "Island", "Swamp", "Mountain", "Forest", "Wastes"), strict=True))
LAND_TYPE_COLOURS = {land: colour for colour, land in BASIC_LANDS.items() if colour != "C"}

_BRACED = re.compile(r"(?:\{[^{}]+\})+")
_BARE = re.compile(r"(?:[0-9]{1,7}|[WUBRGCSXYZ])")
_SYMBOL = re.compile(r"[0-9]{1,7}|[SXYZ]|2/[WUBRG]|[WUBRGC](?:/[WUBRGC])?(?:/P)?")

ManaChoices = tuple[tuple[str, ...], ...]
"""You pick one bundle. Each mana of a bundle is the colours that it may be: `R or G` is `(("RG",),)`.

A mana of no colours pays generic costs only.
"""

ANY = "*"
"""The pip that any land with mana pays."""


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
        return "".join(colour for colour in ANY_COLOUR if any(colour in symbol for symbol in self.symbols))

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
    named = COLOUR_LETTERS | {"any": ANY_COLOUR, "none": ""}
    words = re.split(r"[\s{},/]+", text.lower())
    letters = set("".join(named.get(word, word.upper()) for word in words))
    if not letters <= set(COLOURS):
        message = f"{quoted(text)} is not a set of colours. Use the letters W, U, B, R, G and C, as in WU."
        raise DeckoddsError("bad_input", message, field)
    return in_colour_order(letters)


def in_colour_order(colours: Container[str]) -> str:
    return "".join(colour for colour in COLOURS if colour in colours)


def payments(cost: Cost) -> Iterator[Counter[str]]:
    """Each way to pay, as the lands needed for each pip. Only two-brid symbols give more than one."""
    twobrids = Counter(cost.twobrids)
    for in_colour in product(*(range(count + 1) for count in twobrids.values())):
        needs = Counter(cost.pips)
        needs.update(dict(zip(twobrids, in_colour, strict=True)))
        needs[ANY] = cost.generic + 2 * (twobrids.total() - sum(in_colour))
        yield +needs
