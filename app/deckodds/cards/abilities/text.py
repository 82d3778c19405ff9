"""A face's rules text as a list of abilities, in one plain wording."""

import re

from deckodds.cards.printed import Face

SELF = "~"
MANA_COST = r"(?:\{[0-9WUBRGCSP/]+\})+"

_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER = rf"(?:an?|{'|'.join(_NUMBER_WORDS[1:])}|[1-9])"

_REMINDER = re.compile(r" ?\([^()]*\)")
_THIS = re.compile(
    r"\b[Tt]his (?:creature|artifact|land|enchantment|spell|card|permanent|Aura|Equipment|Vehicle|Saga|Class|Case"
    r"|Siege|Spacecraft|planeswalker)\b"
)
_LABEL = re.compile(r"^(• )?(?!Choose|When|At the|I+\b|IV\b|VI?\b)([A-Z0-9∞.][^—:•|\"{]{0,40}) — ")
_LABELS_WITH_RULES = re.compile(r"Max speed|Solved|To solve|∞|Boast|Forecast|Visit|Prize|Companion|Power-up", re.I)
_LATER_STAGE = re.compile(r"LEVEL \d|STATION|Station|.*: Level \d|\d+\+ \|")
LOCKED = "Later: "
"""Marks an ability that has to be earned first, so that no pattern reads it."""


def number(word: str) -> int:
    word = word.lower()
    return int(word) if word.isdigit() else 1 if word in ("a", "an") else _NUMBER_WORDS.index(word)


def short_cost(cost: str) -> str:
    """`{1}{G}` as `1G`. Hybrid symbols keep their braces, and so do two numbers in a row."""
    return cost if "/" in cost or re.search(r"\d\}\{\d", cost) else re.sub("[{}]", "", cost)


def abilities_of(face: Face) -> list[str]:
    """The card calls itself `~`. Modes stay with their ability, each on a line of its own."""
    text = _THIS.sub(SELF, _REMINDER.sub("", face.text)).replace("enters the battlefield", "enters")
    for name in _own_names(face):
        if name in text:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", SELF, text)
    abilities: list[str] = []
    locked = False
    for line in filter(None, map(str.strip, text.split("\n"))):
        locked = locked or bool(_LATER_STAGE.match(line))
        label = _LABEL.match(line)
        plain = _LABEL.sub(r"\1", line)
        if line.startswith("•") and abilities:
            abilities[-1] += f"\n{plain}"
        elif locked or "|" in line or line.startswith("+ ") or (label and _LABELS_WITH_RULES.match(label[2])):
            abilities.append(LOCKED + plain)
        else:
            abilities.append(plain)
    return abilities


def _own_names(face: Face) -> list[str]:
    name = face.name.removeprefix("A-")
    short = re.split(",| the | of ", name)[0]
    return [name, short] if "Legendary" in face.types and len(short) > 3 else [name] if name else []
