"""The phrases that steps are made of: cards, numbers, conditions and mana."""

import re
from collections.abc import Callable
from typing import Any, cast

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.abilities import ANY_COLOUR, ITS_COLOURS, CardsIn, Check, Filter, ManaChoices, On, Quantity
from deckodds.model.card_set import CardSet
from deckodds.model.mana import COLOURS, in_colour_order

FindSet = Callable[[str], CardSet]

ANY_CARD = "any card"
PRONOUN = "it|that|host"

EVENTS = {
    "enters": "enters", "is cast": "cast", "dies": "dies", "leaves": "leaves", "is sacrificed": "sacrificed",
    "is discarded": "discarded", "is milled": "milled", "is drawn": "drawn", "is targeted": "targeted",
    "attacks": "attacks", "hits": "hits",
}  # fmt: skip
_PAST = {
    "entered": "enters", "cast": "cast", "died": "dies", "left": "leaves", "sacrificed": "sacrificed",
    "discarded": "discarded", "drawn": "drawn", "attacked": "attacks",
}  # fmt: skip
_NAMED: dict[str, Quantity] = {
    "x": "X", "kicked": "X", "that many": "that many", "your life": "life", "damage dealt": "damage",
    "poison counters": "poison", "energy counters": "energy", "opponents": "opponents",
    "damage dealt this turn": On("damage dealt"), "life gained this turn": On("life gained"),
}  # fmt: skip

_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "“": "”"}
_HIDDEN = "\0"
_BEFORE = re.compile(r"(other|another|tapped|untapped|attacking|token|nontoken|named) ", re.I)
_AFTER = re.compile(r" (within X|exactly X|sharing X|with a new name|but that)$", re.I)
_FILTER_WORDS = {"another": "other", "with a new name": "new name", "but that": "not that"}
_ZONE = re.compile(r" in (play|hand|graveyard|exile|library|seen|command)$", re.I)
_MEASURE = "power|toughness|mana value|\\+1/\\+1 counters|counters|card types"
_ANY_MANA = re.compile(r"(?:(?P<n>\d+) (?:mana )?(?:of )?)?(?:(?P<one>(?:any )?one colou?r)|any(?: colou?rs?)?)", re.I)


def masked(text: str) -> str:
    """The same length, with whatever is inside brackets or quotes hidden, so that no pattern can split it."""
    shown, waiting = [], list[str]()
    for letter in text:
        closes = bool(waiting) and letter == waiting[-1]
        if closes:
            waiting.pop()
        shown.append(_HIDDEN if waiting else letter)
        if not closes and letter in _CLOSERS and waiting[-1:] not in (['"'], ["”"]):
            waiting.append(_CLOSERS[letter])
        if len(waiting) > limits.NESTED_STEPS:
            raise DeckoddsError("too_large", "These steps have too many brackets within brackets. Take some out.")
    return "".join(shown)


def parts_of(pattern: re.Pattern[str] | str, text: str) -> dict[str, str] | None:
    """The named groups, if the pattern fits the whole text outside its brackets."""
    match = (re.compile(pattern, re.I) if isinstance(pattern, str) else pattern).fullmatch(masked(text))
    return match and {name: text[slice(*match.span(name))] for name in match.groupdict()}


def outside_brackets(text: str, separator: str) -> list[str]:
    """Split where the separator is in no quotes or brackets."""
    edges = [edge for match in re.finditer(separator, masked(text), re.I) for edge in match.span()]
    return [text[start:stop] for start, stop in zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True)]


def number(digits: str) -> int:
    if len(digits) > 4 or abs(int(digits)) > limits.STEP_NUMBER:
        message = f"{quoted(digits, 20)} is too large for a step. The most is {limits.STEP_NUMBER}."
        raise DeckoddsError("too_large", message)
    return int(digits)


def read_cards(text: str, find_set: FindSet) -> CardsIn:
    """As in `other tapped Elf` or `Creature within X in graveyard`. They are in play unless it says."""
    if re.fullmatch(PRONOUN, text, re.I):
        return CardsIn("any", only=frozenset({cast(Filter, text.lower())}))
    zone: Any = "play"
    words = []
    if match := _ZONE.search(text):
        zone, text = match[1].lower(), text[: match.start()]
    while match := _BEFORE.match(text) or _AFTER.search(text):
        words.append(_FILTER_WORDS.get(match[1].lower(), match[1].lower().replace(" x", " X")))
        text = text[: match.start()] + text[match.end() :]
    return CardsIn(zone, find_set(text), frozenset(cast(list[Filter], words)))


def read_quantity(text: str, find_set: FindSet) -> Quantity:
    if text.lower() in _NAMED:
        return _NAMED[text.lower()]
    if parts := parts_of("devotion to (?P<colour>[WUBRG])(?: of (?P<cards>.+))?", text):
        cards = read_cards(parts["cards"], find_set) if parts["cards"] else CardsIn("play")
        return CardsIn(cards.location, cards.among, cards.only, cast(Any, parts["colour"].upper()))
    if parts := parts_of(f"(?P<most>greatest )?(?P<measure>{_MEASURE}) (?:of|on) (?P<cards>.+)", text):
        cards, measure = read_cards(parts["cards"], find_set), cast(Any, parts["measure"].lower())
        return CardsIn(cards.location, cards.among, cards.only, measure, bool(parts["most"]))
    if parts := parts_of(f"(?P<set>.+) (?P<did>{'|'.join(_PAST)}) this turn", text):
        cards = read_cards(parts["set"], find_set)
        return On(cast(Any, _PAST[parts["did"].lower()]), cards.among, cards.only)
    return read_cards(text, find_set)


def read_check(text: str, find_set: FindSet) -> Check:
    if parts := parts_of(f"(?P<who>{PRONOUN}) is (?P<no>not )?(?P<what>.+)", text):
        who, what = read_cards(parts["who"], find_set), parts["what"].lower()
        if what == "marked":
            of = CardsIn("any", None, who.only, "marked")
        else:
            is_bare = _BEFORE.fullmatch(f"{what} ") or _AFTER.fullmatch(f" {what}") or _ZONE.fullmatch(f" {what}")
            whole = f"{what} {ANY_CARD}" if _BEFORE.fullmatch(f"{what} ") else f"{ANY_CARD} {what}"
            cards = read_cards(whole if is_bare else parts["what"], find_set)
            of = CardsIn(cards.location if _ZONE.search(f" {what}") else "any", cards.among, cards.only | who.only)
        return Check(of, 0, 0) if parts["no"] else Check(of)
    parts = parts_of(r"(?:(?P<no>no )|(?:(?P<how>at most|at least|exactly) )?(?P<n>\d+) )?(?P<of>.+)", text)
    assert parts is not None
    count, how = 0 if parts["no"] else number(parts["n"] or "1"), parts["how"].lower()
    high = count if parts["no"] or how in ("at most", "exactly") else None
    return Check(read_quantity(parts["of"], find_set), 0 if how == "at most" else count, high)


def read_mana(text: str) -> ManaChoices:
    bundles = [bundle for choice in outside_brackets(text, " or ") for bundle in _bundles(choice)]
    if max(map(len, bundles)) > limits.STEP_NUMBER:
        raise DeckoddsError("too_large", f"A step may make {limits.STEP_NUMBER} mana at most. Use less.")
    if all(len(bundle) == 1 and bundle != (ITS_COLOURS,) for bundle in bundles):
        return ((in_colour_order("".join(colours for (colours,) in bundles)),),)
    return tuple(dict.fromkeys(bundles))


def _bundles(text: str) -> list[tuple[str, ...]]:
    if re.fullmatch("its colou?rs", text, re.I):
        return [(ITS_COLOURS,)]
    if match := _ANY_MANA.fullmatch(text):
        count = number(match["n"] or "1")
        return [(colour,) * count for colour in ANY_COLOUR] if match["one"] else [(ANY_COLOUR,) * count]
    letters = re.sub(r"[{} ]", "", text).upper()
    if not re.fullmatch("[WUBRGC]+", letters):
        message = f"{quoted(text)} is not mana. Write G, CC, R or G, any, or 3 of one colour."
        raise DeckoddsError("bad_input", message)
    return [tuple(sorted(letters, key=COLOURS.index))]
