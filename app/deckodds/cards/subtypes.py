"""The subtypes that cards and their tokens have, as the shipped index's corpus knew them."""

from functools import cache
from pathlib import Path

SUBTYPES = Path(__file__).parent / "data" / "subtypes.txt"
"""Two lines: the creature types, and then the others."""


@cache
def subtypes() -> frozenset[str]:
    return frozenset(SUBTYPES.read_text("utf-8").split())


@cache
def creature_types() -> frozenset[str]:
    return frozenset(SUBTYPES.read_text("utf-8").partition("\n")[0].split())
