"""What is printed as a card but is never in a library."""

import re
from collections.abc import Iterator

from deckodds.cards.printed import Printed

TOKEN = "token"

_BY_TYPE = {
    "Plane": "plane",
    "Phenomenon": "phenomenon",
    "Scheme": "scheme",
    "Vanguard": "vanguard",
    "Attraction": "Attraction",
    "Contraption": "Contraption",
    "Stickers": "sticker sheet",
    "Dungeon": "dungeon",
    "Conspiracy": "conspiracy",
    "Emblem": "emblem",
    "Token": TOKEN,
}
_BY_LAYOUT = {
    "planar": "plane",
    "scheme": "scheme",
    "vanguard": "vanguard",
    "emblem": "emblem",
    "token": TOKEN,
    "double_faced_token": TOKEN,
}
_CREATED = re.compile(r"\b([A-Z][a-z]+(?: [A-Z][a-z]+)*) (?:(?:artifact|enchantment|creature) )*tokens?\b")
_NO_TOKEN_NAMES = frozenset({"Create", "Each", "Creature", "Artifact", "Other", "That", "The", "Those", "This"})

# No source of playable cards lists these.
MARKERS = {
    **dict.fromkeys(
        ["Lost Mine of Phandelver", "Dungeon of the Mad Mage", "Tomb of Annihilation", "Undercity"], "dungeon"
    ),
    "Baldur's Gate Wilderness": "dungeon",
    **dict.fromkeys(["The Monarch", "The Initiative", "The Ring", "The Ring Tempts You", "City's Blessing"], TOKEN),
    **dict.fromkeys(["Marit Lage", "Energy Reserve", "Poison Counter", "On an Adventure", "Zombie Army"], TOKEN),
}


def outside_kind(card: Printed) -> str:
    """A player's word for what it is, or "" for a card that can be in a library."""
    types = card.faces[0].types
    if "Planeswalker" in types and "Emblem" not in types and card.layout not in _BY_LAYOUT:
        return ""
    if types[:1] == ("Hero",):
        return "hero card"
    return next((_BY_TYPE[kind] for kind in types if kind in _BY_TYPE), _BY_LAYOUT.get(card.layout, ""))


def tokens_named(card: Printed) -> Iterator[str]:
    for face in card.faces:
        for sentence in re.findall(r"[Cc]reates? ([^.]*)", face.text):
            yield from (name for name in _CREATED.findall(sentence) if name not in _NO_TOKEN_NAMES)
