"""Everyday ways to word the parts of a question. The patterns match folded words joined by single spaces."""

import re
from itertools import zip_longest

from deckodds.model.mana import COLOUR_NAMES, COLOURS, Cost

_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS)}
_COLOUR_LETTERS = {COLOUR_NAMES[colour]: colour for colour in COLOURS} | {"colorless": "C"}

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

FILLERS = frozenset((
    "what", "'", "s", "is", "are", "the", "my", "a", "an", "odds", "chance", "chances", "probability", "of", "to",
    "that", "how", "often", "likely", "do", "will", "can", "am", "it", "i", "have", "having", "draw", "drawing", "get",
    "getting", "see", "seeing", "hit", "hitting", "find", "finding", "either",
))  # fmt: skip
"""Words that may lead up to a card and change nothing, as in "what are the odds of drawing a"."""

SEAT = re.compile(r"(?:, )?(?:when |if )?(?:(?P<first>on the play|going first)|on the draw|going second)\b(?: ,)?")
MANA = re.compile(
    r"(?!mana)(?:(?:at least )?(?P<amount>[1-9][0-9]?)(?: or more| \+)? )?"
    rf"(?:(?P<colour>{'|'.join(_COLOUR_LETTERS)}) )?mana\b"
)


def in_digits(words: list[str]) -> list[str]:
    """The "one" of "one-drop" is part of a name."""
    return [word if after == "-" else _DIGITS.get(word, word) for word, after in zip_longest(words, words[1:])]


def mana_cost(match: re.Match[str]) -> Cost:
    """For a match of `MANA`."""
    amount = match["amount"] or "1"
    return Cost((_COLOUR_LETTERS[match["colour"]],) * int(amount) if match["colour"] else (amount,))
