"""Words for kinds of card, such as "basic Plains or Island card", as a step's set."""

import re

from deckodds.cards.abilities.text import NUMBER, SELF, number
from deckodds.cards.record import CHOSEN_TYPE

ANY_CARD = "any card"

_QUALITIES = {"basic", "legendary", "snow", "white", "blue", "black", "red", "green", "colorless"}
_TYPES = {"land", "creature", "artifact", "enchantment", "instant", "sorcery", "planeswalker", "battle"}
_PHRASES = {
    "permanent": "not Instant and not Sorcery",
    "historic": "[Artifact or Legendary or Saga]",
    "colorless": "Colourless",
}
_PLURALS = {
    "Plains": "Plains",
    "Elves": "Elf",
    "Allies": "Ally",
    "Locus": "Locus",
    "Urza's": "Urza's",
    "Aurochs": "Aurochs",
}
# A sentence's first word has a capital, as a subtype has.
_NO_TYPE = re.compile(r"Other|The|Each|All|\w+colored|Kicked|Commander|Your?|Outlaw|During|Time|Affinity|Premium")
_NOUN = re.compile(r" ?\b(?:cards?|spells?|permanents?(?= |$)(?! cards?| spells?))")
_LIMITS = {
    r"(?:each )?with mana value (\d+) or less": r"mv<=\1",
    r"with mana value (\d+) or greater": r"mv>=\1",
    r"with mana value (\d+)": r"mv=\1",
    r"with (power|toughness) (\d+) or less": r"\1<=\2",
    r"with (power|toughness) (\d+) or greater": r"\1>=\2",
    r"with a basic land type": "[Plains or Island or Swamp or Mountain or Forest]",
    r"of the chosen type": CHOSEN_TYPE,
}
_HAVING = re.compile(rf"(?:an?|another|(?P<n>{NUMBER}) or (?P<way>more|fewer)(?P<other> other)?) (?P<what>.+)")


def card_set(words: str) -> str | None:
    """None if any of the words is beyond a set, as being tapped is."""
    if re.fullmatch(rf"(?:\w+ )?cards? named {SELF}", words):
        return f'"{SELF}"'
    limits = []
    for pattern, limit in _LIMITS.items():
        if found := re.search(f" {pattern}$", words):
            words, limits = words[: found.start()], [found.expand(limit)]
    words = _NOUN.sub("", re.sub(r"(non\w+), (?=non)", r"\1 ", words)).strip()
    kinds = _alternatives(words) if words else []
    if kinds is None:
        return None
    terms = kinds + limits
    if len(terms) == 1 and not re.search(r"^not |[<>=]", terms[0]):
        return terms[0]
    return f"[{' and '.join(terms)}]" if terms else ANY_CARD


def having(words: str, own_types: tuple[str, ...]) -> str | None:
    """What follows "you control", as a condition on your other cards. `own_types` are those that count itself."""
    match = _HAVING.fullmatch(words)
    among = card_set(match["what"]) if match else None
    if match is None or among is None:
        return None
    count = number(match["n"] or "a") - (bool(match["n"]) and not match["other"] and among in own_types)
    if match["way"] == "fewer":
        return f"at most {count} {among}"
    return among if count == 1 else f"{count} {among}"


def _alternatives(words: str) -> list[str] | None:
    """Terms that must all hold."""
    choices = [re.sub(r"^an? ", "", choice).split() for choice in re.split(r",? (?:and/or|or|and) |, ", words)]
    if not all(choices):
        return None
    shared: list[str] = []
    if len(choices) > 1 and all(len(choice) == 1 for choice in choices[1:]):
        # In "basic Plains or Island" the first word holds for each, but not in "basic land or Gate".
        while len(choices[0]) > 1 and choices[0][0] in _QUALITIES and choices[0][-1] != "land":
            shared.append(choices[0].pop(0))
    elif len(choices) > 1 and _ends_in_a_shared_type(choices):
        shared.append(choices[-1].pop())
    common, *each = terms = [_terms(choice) for choice in (shared, *choices)]
    if any("" in choice for choice in terms):
        return None
    if len(each) == 1:
        return each[0]
    either = " or ".join(choice[0] if len(choice) == 1 else f"({' and '.join(choice)})" for choice in each)
    return [*common, f"[{either}]"]


def _ends_in_a_shared_type(choices: list[list[str]]) -> bool:
    """As "red or green creature" does, and "artifact or Dragon creature" does not."""
    *first, last = choices
    are_qualities = all(len(choice) == 1 and choice[0].lower() not in _TYPES for choice in first)
    return are_qualities and len(last) == 2 and last[1] in _TYPES


def _terms(words: list[str]) -> list[str]:
    terms = list(map(_term, words))
    return ["Basic"] if terms == ["Basic", "Land"] else terms


def _term(word: str) -> str:
    """Empty for a word that no set can say."""
    if negated := re.fullmatch(r"[Nn]on-?(\w+)", word):
        term = _term(negated[1])
        return f"not {term}" if term.isalpha() else ""
    singular = _PLURALS.get(word, word.removesuffix("s"))
    for plain in (word.lower(), singular.lower()):
        if plain in _PHRASES:
            return _PHRASES[plain]
        if plain in _QUALITIES | _TYPES:
            return plain.capitalize()
    is_subtype = re.fullmatch(r"[A-Z][a-z']+", singular) and not _NO_TYPE.fullmatch(singular)
    return singular if is_subtype else ""
