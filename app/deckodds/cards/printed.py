"""A card as it is printed, whichever source it came from."""

import re
from dataclasses import dataclass

_TYPE = re.compile(r"Time Lord|[^\s—|/]+")


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    cost: str
    type_line: str
    text: str
    power: str = ""
    toughness: str = ""
    loyalty: str = ""

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_TYPE.findall(self.type_line)))


@dataclass(frozen=True, slots=True)
class Printed:
    """`faces` starts with the front, and may lack the others."""

    name: str
    layout: str
    faces: tuple[Face, ...]
    identity: str
    is_novelty: bool = False
    """A joke or playtest card, which gives way to an ordinary card of the same name."""
    printed_names: tuple[str, ...] = ()
    """What this printing is called in English, if it is a reskin."""
    colours: str | None = None
    """None if the source does not say."""

    @property
    def is_stub(self) -> bool:
        """Every real card has a name and a type line."""
        return not (self.name and self.faces[0].types)
