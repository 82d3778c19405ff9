"""A step's set, such as `[Creature and power>=3]`, as a player would say it."""

import re

from deckodds.query.words import listed

_LIMIT = re.compile(r"(mv|power|toughness) *([<>]?=?) *(\d+)")
_LIMIT_WORDS = {"<=": "{} or less", ">=": "{} or more", "=": "{}", "<": "below {}", ">": "above {}"}
_MAKES = re.compile(r"produces:(\w)")


def set_in_words(text: str) -> str:
    text = _unwrapped(text)
    if len(choices := _parted(text, "or")) > 1:
        return listed([set_in_words(choice) for choice in choices], "or")
    words, limits = [], []
    for term in map(_unwrapped, _parted(text, "and")):
        if (limit := _LIMIT.fullmatch(term)) and limit[2]:
            limits.append(f"with {limit[1].replace('mv', 'mana value')} {_LIMIT_WORDS[limit[2]].format(limit[3])}")
        elif all(_MAKES.fullmatch(choice) for choice in _parted(term, "or")):
            limits.append(f"that makes {listed([f'{{{colour}}}' for colour in _MAKES.findall(term)], 'or')}")
        elif term == text:
            words.append(re.sub("^not ", "non-", term).replace('"', ""))
        else:
            words.append(set_in_words(term))
    # What a card is not goes before what it is, and a choice of types last.
    words = sorted(dict.fromkeys(words), key=lambda word: (" or " in word, not word.startswith("non-")))
    needs_a_noun = all(word.startswith("non-") for word in words)
    return " ".join([*words, *["card"] * (needs_a_noun and bool(limits)), *limits]) or "card"


def _depths(text: str) -> list[int]:
    """How many brackets and quotes are open after each character."""
    depth, is_quoted, depths = 0, False, []
    for character in text:
        is_quoted ^= character == '"'
        depth += 0 if is_quoted else (character in "[(") - (character in "])")
        depths.append(depth + is_quoted)
    return depths


def _unwrapped(text: str) -> str:
    while text.startswith(("[", "(")) and all(_depths(text)[:-1]):
        text = text[1:-1].strip()
    return text


def _parted(text: str, joint: str) -> list[str]:
    depths = _depths(text)
    cuts = [found.span() for found in re.finditer(f" {joint} ", text) if not depths[found.start()]]
    starts, stops = [0, *(stop for _, stop in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:stop].strip() for start, stop in zip(starts, stops, strict=True)]
