"""A face's rules text as a list of abilities, in one plain wording."""

import re

from deckodds.cards.printed import Face

SELF = "~"

_REMINDER = re.compile(r" ?\([^()]*\)")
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


def abilities_of(face: Face) -> list[str]:
    """The card calls itself `~`. Modes, a die's results and a leveller's levels stay with their ability."""
    text = _THIS.sub(SELF, _REMINDER.sub("", face.text))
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


def _own_names(face: Face) -> list[str]:
    name = face.name.removeprefix("A-")
    if not name or "Legendary" not in face.types or "Land" in face.types:
        return [name] if name else []
    shorter = (re.split(",| the | of ", name)[0], name.partition(" ")[0])
    common = ("The",) if "Planeswalker" in face.types else ("The", *face.types)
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
