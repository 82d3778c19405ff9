"""A card as it is printed, whichever source it came from: its faces, their wording, and its costs and colours."""

import re
from dataclasses import dataclass

from deckodds.cards.record import TOKEN, readable_cost
from deckodds.model.deck import Half
from deckodds.model.mana import in_colour_order

_TYPE = re.compile(r"Time Lord|[^\s—|/]+")

SELF = "~"

_THIS = re.compile(
    r"\b[Tt]his (?:creature|artifact|land|enchantment|spell|card|permanent|token|Aura|Equipment|Vehicle|Saga|Class"
    r"|Case|Room|Siege|Spacecraft|planeswalker)\b"
)
_LABEL = re.compile(r"^(• |[IV, ]+ — )?(?!Choose|When|At the|[IV, ]+ —)([A-Z0-9∞.][^—:•|\"{]{0,40}) — ")
_LABELS_WITH_RULES = re.compile(
    r"Max speed|Solved|To solve|∞|Boast|Forecast|Visit|Prize|Companion|Power-up|Exhaust|Tiered|Spree"
)
_GOES_ON = re.compile(r"•|\+ |\d+(?:[—–-]\d+|\+| or \w+)? \|")
_STAGE = re.compile(r"LEVEL \d|STATION|Station")
_QUOTE = re.compile(r'"([^"]*)"')
_PLAINER = {
    r"enters the battlefield": "enters",
    r"(?:is|are) put into (?:a|your) graveyard from the battlefield": "dies",
    r"\b(?:he|she)'s\b": "it's",
    r"\b(?:[Hh]e|[Ss]he|him)\b|\bher(?=[.,]| to | on)": "it",
    r"\b(?:his|her)\b": "its",
    r"−": "-",
    r" of their choice": "",
}

_EITHER_FACE = frozenset({"split", "adventure", "omen", "modal_dfc"})
_SPLIT = frozenset({"split", "aftermath"})


_OUTSIDE_BY_TYPE = {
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
_OUTSIDE_BY_LAYOUT = {
    "planar": "plane",
    "scheme": "scheme",
    "vanguard": "vanguard",
    "emblem": "emblem",
    "token": TOKEN,
    "double_faced_token": TOKEN,
}


@dataclass(frozen=True, slots=True)
class CardFace:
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
    faces: tuple[CardFace, ...]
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


def abilities_of(face: CardFace) -> list[str]:
    """The face's rules text as a list of abilities, in one plain wording.

    The card calls itself `~`. Modes, a die's results and a leveller's levels stay with their ability.
    """
    text = _THIS.sub(SELF, without_reminders(face.text))
    for name in _own_names(face):
        if name in text:
            text = re.sub(
                rf"(?<!\w)(?<!reate ){re.escape(name)}(?!\w| (?:creature |artifact )*token| planeswalker)", SELF, text
            )
    for wording, plain in _PLAINER.items():
        text = re.sub(wording, plain, text)
    abilities: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        label = _LABEL.match(line)
        plain = line if label and _LABELS_WITH_RULES.match(label[2]) else _LABEL.sub(r"\1", line)
        if abilities and (_GOES_ON.match(line) or _STAGE.match(abilities[-1])):
            abilities[-1] += f"\n{plain}"
        else:
            abilities.append(plain)
    return abilities


def without_reminders(text: str) -> str:
    return re.sub(r" ?\([^()]*\)", "", text)


def _own_names(face: CardFace) -> list[str]:
    name = face.name.removeprefix("A-")
    if not name or "Legendary" not in face.types:
        return [name] if name else []
    if "Land" in face.types:
        return [name, name.partition(",")[0]]
    shorter = (re.split(",| the | of ", name)[0], name.partition(" ")[0])
    # Flash Thompson has flash, which is not his name.
    common = ("The", "Flash", *(() if "Planeswalker" in face.types else face.types))
    return [name, *(short for short in shorter if len(short) > 2 and short not in common)]


def without_quotes(ability: str) -> tuple[str, list[str]]:
    """Each quoted ability becomes `§` and its place in the list, so that no pattern can split it."""
    quotes: list[str] = []

    def mark(match: re.Match[str]) -> str:
        inner = re.sub(r"(?<= )'(.+)'", r'"\1"', match[1])
        quotes.append(inner.rstrip(","))
        ends = re.search(r"\.'?$", match[1]) and not re.match(r" [a-z]", ability[match.end() :])
        return f"§{len(quotes) - 1}" + ("." if ends else "," * inner.endswith(","))

    return _QUOTE.sub(mark, ability), quotes


def sentences_of(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"\.(?: |$)|\n", text) if sentence]


def faces_played(card: Printed) -> list[CardFace]:
    """Those that can be played from the hand, the front first."""
    front, *others = card.faces
    return [front, *(face for face in others if card.layout in _EITHER_FACE and not face.text.startswith("Aftermath"))]


def halves_of(card: Printed) -> tuple[Half, ...]:
    front, *others = faces_played(card)
    if not any(readable_cost(face.cost) for face in others):
        return ()
    return tuple(Half(face.name, cost) for face in (front, *others) if (cost := readable_cost(face.cost)))


def printed_value(card: Printed) -> int | None:
    if card.layout not in _SPLIT or len(card.faces) == 1:
        return None
    return sum(cost.mana_value for face in card.faces if (cost := readable_cost(face.cost)))


def printed_colours(card: Printed) -> str | None:
    """None where they are those of the front's cost."""
    front = card.faces[0]
    by_cost = in_colour_order(set(front.cost) - {"C"})
    if card.layout in _SPLIT:
        colours = in_colour_order({symbol for face in card.faces for symbol in face.cost} - {"C"})
    elif card.colours is not None:
        colours = in_colour_order(card.colours)
    else:
        colours = _unstated_colours(card, by_cost)
    return None if colours == by_cost else colours


def _unstated_colours(card: Printed, by_cost: str) -> str:
    """With no word on colour indicators, a card that has no coloured cost takes them from its identity."""
    front = card.faces[0]
    if re.search(r"^Devoid|is colorless", front.text, re.MULTILINE):
        return ""
    is_free = front.cost in ("", "{0}") and not {"Artifact", "Land"} & set(front.types)
    has_indicator = is_free or {"Land", "Creature"} <= set(front.types) or f"{front.name} is all colors" in front.text
    return in_colour_order(card.identity) if has_indicator else by_cost


def outside_kind(card: Printed) -> str:
    """A player's word for what it is, or "" for a card that can be in a library."""
    types = card.faces[0].types
    if "Planeswalker" in types and "Emblem" not in types and card.layout not in _OUTSIDE_BY_LAYOUT:
        return ""
    if types[:1] == ("Hero",):
        return "hero card"
    return next(filter(None, map(_OUTSIDE_BY_TYPE.get, types)), _OUTSIDE_BY_LAYOUT.get(card.layout, ""))
