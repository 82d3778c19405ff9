"""The parts that steps are made of: cards, numbers, conditions, mana, costs and tokens."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, cast

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.abilities import (
    ALL,
    ITS_COLOURS,
    PRONOUNS,
    USE_UP,
    Ability,
    Add,
    Amount,
    CardsIn,
    Check,
    Effect,
    Event,
    Filter,
    Modify,
    Move,
    On,
    Quantity,
    Stat,
    Token,
    Varying,
    Way,
)
from deckodds.model.condition import CardSet
from deckodds.model.mana import ANY_COLOUR, COLOUR_NAMES, COLOURS, Cost, ManaChoices, in_colour_order, read_cost

FindSet = Callable[[str], CardSet]
Step = list[Effect] | Ability | Way
"""A list of effects happens in order. An ability is a heading, which takes the effects of the steps after it. A way
holds what the step adds to the whole way of playing, wherever it stands."""

SIZE: tuple[Stat, ...] = ("power", "toughness")
ANY_CARD = "any card"
_PRONOUN = "it|that|host"

EVENTS: dict[str, Event] = {
    "enters": "enters", "is cast": "cast", "dies": "dies", "leaves": "leaves", "is sacrificed": "sacrificed",
    "is discarded": "discarded", "is milled": "milled", "is drawn": "drawn", "is targeted": "targeted",
    "attacks": "attacks", "hits": "hits",
}  # fmt: skip
_PAST: dict[str, Event] = {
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
_GIFTS = ("abilities", "boosts", "castings", "reductions", "enters_untapped", "extra_mana")
_TOKEN_COLOURS = {COLOUR_NAMES[colour]: colour for colour in ANY_COLOUR}
_NO_NAMES = {"Legendary", "Snow", "Artifact", "Creature", "Enchantment", "Land", "Aura", "Equipment"}
_COST = re.compile(r"(?:\{[^{}]+\}|[0-9WUBRGCSX ])+", re.I)
_TOKEN = r'(?:(?P<power>\d+)/(?P<toughness>\d+) )?(?P<words>[^()"]+?)(?: named "(?P<name>.+)")?(?: \((?P<does>.*)\))?'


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


def _parts_of(pattern: str, text: str) -> dict[str, str] | None:
    """The named groups, if the pattern fits the whole text outside its brackets."""
    match = re.fullmatch(pattern, masked(text), re.I)
    return match and {name: text[slice(*match.span(name))] for name in match.groupdict()}


def outside_brackets(text: str, separator: str) -> list[str]:
    """Split where the separator is in no quotes or brackets."""
    edges = [edge for match in re.finditer(separator, masked(text), re.I) for edge in match.span()]
    return [text[start:stop] for start, stop in zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True)]


def _read_number(digits: str) -> int:
    if len(digits) > 4 or abs(int(digits)) > limits.STEP_NUMBER:
        message = f"{quoted(digits, 20)} is too large for a step. The most is {limits.STEP_NUMBER}."
        raise DeckoddsError("too_large", message)
    return int(digits)


def _read_cards(text: str, find_set: FindSet) -> CardsIn:
    """As in `other tapped Elf` or `Creature within X in graveyard`. They are in play unless it says."""
    if re.fullmatch(_PRONOUN, text, re.I):
        return CardsIn("any", only=frozenset({cast(Filter, text.lower())}))
    zone: Any = "play"
    words = []
    if match := _ZONE.search(text):
        zone, text = match[1].lower(), text[: match.start()]
    while match := _BEFORE.match(text) or _AFTER.search(text):
        words.append(_FILTER_WORDS.get(match[1].lower(), match[1].lower().replace(" x", " X")))
        text = text[: match.start()] + text[match.end() :]
    return CardsIn(zone, find_set(text), frozenset(cast(list[Filter], words)))


def _read_quantity(text: str, find_set: FindSet) -> Quantity:
    if text.lower() in _NAMED:
        return _NAMED[text.lower()]
    if parts := _parts_of("devotion to (?P<colour>[WUBRG])(?: of (?P<cards>.+))?", text):
        cards = _read_cards(parts["cards"], find_set) if parts["cards"] else CardsIn("play")
        return replace(cards, measure=cast(Any, parts["colour"].upper()))
    if parts := _parts_of(f"(?P<most>greatest )?(?P<measure>{_MEASURE}) (?:of|on) (?P<cards>.+)", text):
        cards = _read_cards(parts["cards"], find_set)
        return replace(cards, measure=cast(Any, parts["measure"].lower()), greatest=bool(parts["most"]))
    if parts := _parts_of(f"(?P<set>.+) (?P<did>{'|'.join(_PAST)}) this turn", text):
        cards = _read_cards(parts["set"], find_set)
        return On(_PAST[parts["did"].lower()], cards.among, cards.only)
    return _read_cards(text, find_set)


def _read_check(text: str, find_set: FindSet) -> Check:
    if parts := _parts_of(f"(?P<who>{_PRONOUN}) is (?P<no>not )?(?P<what>.+)", text):
        who, what = _read_cards(parts["who"], find_set), parts["what"].lower()
        if what == "marked":
            of = CardsIn("any", None, who.only, "marked")
        else:
            is_bare = _BEFORE.fullmatch(f"{what} ") or _AFTER.fullmatch(f" {what}") or _ZONE.fullmatch(f" {what}")
            whole = f"{what} {ANY_CARD}" if _BEFORE.fullmatch(f"{what} ") else f"{ANY_CARD} {what}"
            cards = _read_cards(whole if is_bare else parts["what"], find_set)
            of = CardsIn(cards.location if _ZONE.search(f" {what}") else "any", cards.among, cards.only | who.only)
        return Check(of, 0, 0) if parts["no"] else Check(of)
    parts = _parts_of(r"(?:(?P<no>no )|(?:(?P<how>at most|at least|exactly) )?(?P<n>\d+) )?(?P<of>.+)", text)
    assert parts is not None
    count, how = 0 if parts["no"] else _read_number(parts["n"] or "1"), parts["how"].lower()
    high = count if parts["no"] or how in ("at most", "exactly") else None
    return Check(_read_quantity(parts["of"], find_set), 0 if how == "at most" else count, high)


def _bundles(text: str) -> list[tuple[str, ...]]:
    if re.fullmatch("its colou?rs", text, re.I):
        return [(ITS_COLOURS,)]
    if match := _ANY_MANA.fullmatch(text):
        count = _read_number(match["n"] or "1")
        return [(colour,) * count for colour in ANY_COLOUR] if match["one"] else [(ANY_COLOUR,) * count]
    letters = re.sub(r"[{} ]", "", text).upper()
    if not re.fullmatch("[WUBRGC]+", letters):
        raise DeckoddsError("bad_input", f"{quoted(text)} is not mana. Write G, CC, R or G, any, or 3 of one colour.")
    return [tuple(sorted(letters, key=COLOURS.index))]


class StepText:
    """`read_way` reads steps that stand in round brackets."""

    def __init__(self, parts: dict[str, str], find_set: FindSet, read_way: Callable[[str], Way]) -> None:
        self._parts, self.find_set, self._read_way = parts, find_set, read_way

    def has(self, part: str) -> bool:
        return bool(self._parts.get(part))

    def word(self, part: str) -> Any:
        return self._parts.get(part, "").lower()

    def number(self, part: str = "n") -> int:
        return _read_number(self._parts.get(part) or "1")

    def amount(self, part: str = "n", sign: int = 1) -> Amount:
        """A number, X or `all`, which may have a sign, and is multiplied by any `per`."""
        text = self.word(part).removeprefix("+") or "1"
        if text.startswith("-"):
            text, sign = text[1:], -sign
        if text == "all":
            return ALL
        if text == "x":
            return Varying("X", negated=sign < 0)
        if self.has("per") and int(text):
            return Varying(self.quantity("per"), _read_number(text), negated=sign < 0)
        return sign * _read_number(text)

    def quantity(self, part: str) -> Quantity:
        return _read_quantity(self._parts[part], self.find_set)

    def among(self) -> CardSet:
        return self.find_set(self._parts.get("set") or ANY_CARD)

    def cards(self) -> CardsIn:
        return _read_cards(self._parts.get("set") or ANY_CARD, self.find_set)

    def permanents(self) -> CardsIn:
        """As `cards`, but a pronoun means its card only while that is in play."""
        cards = self.cards()
        return replace(cards, location="play") if cards.only & PRONOUNS else cards

    def moving(self, source: Any, target: Any, **more: Any) -> Move:
        cards = self.cards()
        amount = 1 if cards.only & PRONOUNS else self.amount()
        return Move(source or cards.location, target, amount, cards.among, only=cards.only, **more)

    def cost(self) -> Cost:
        return read_cost(self._parts["cost"])

    def mana(self) -> ManaChoices:
        bundles = [bundle for choice in outside_brackets(self._parts["mana"], " or ") for bundle in _bundles(choice)]
        if max(map(len, bundles)) > limits.STEP_NUMBER:
            raise DeckoddsError("too_large", f"A step may make {limits.STEP_NUMBER} mana at most. Use less.")
        if all(len(bundle) == 1 and bundle != (ITS_COLOURS,) for bundle in bundles):
            return ((in_colour_order("".join(colours for (colours,) in bundles)),),)
        return tuple(dict.fromkeys(bundles))

    def checks(self, of_others: bool = False) -> tuple[Check, ...]:
        """`of_others` leaves the card that asks out of a plain count."""
        texts = outside_brackets(self._parts["having"], " and ") if self.has("having") else []
        checks = [_read_check(text, self.find_set) for text in texts]
        return tuple(map(_of_others, checks) if of_others else checks)

    def gift(self) -> Way:
        way = self._read_way(self._parts["steps"])
        if way != Way(**{name: getattr(way, name) for name in _GIFTS}):
            message = "Cards can be given abilities, but not steps that happen as they are played. Take those out."
            raise DeckoddsError("bad_input", message)
        return way

    def effects(self, part: str = "steps") -> tuple[Effect, ...]:
        return self._effects(self._parts.get(part, ""))

    def _effects(self, text: str) -> tuple[Effect, ...]:
        way = self._read_way(text)
        effects = (*way.play.further_costs, *way.play.effects)
        if replace(way, play=replace(way.play, effects=(), further_costs=())) != Way():
            raise DeckoddsError("bad_input", f"{quoted(text)} holds a step that lasts. Put it outside the brackets.")
        return effects

    def groups(self) -> list[tuple[Effect, ...]]:
        return [self._effects(text[1:-1]) for text in outside_brackets(self._parts["groups"], r"(?<=\)) (?:or )?")]

    def paid(self) -> Ability:
        """An ability with the costs, which `and` joins: mana, `tap`, life, or a step that gives something up."""
        ability = Ability()
        for text in outside_brackets(self._parts.get("costs") or "its cost", " and "):
            if _COST.fullmatch(text):
                ability = replace(ability, cost=read_cost(text))
            elif text.lower() == "tap":
                ability = replace(ability, taps=True, must_be_ready=True)
            elif text.lower() != "its cost":
                ability = replace(ability, further_costs=(*ability.further_costs, *self._further_costs(text)))
        return ability

    def _further_costs(self, text: str) -> list[Move | Modify | Add]:
        effects = self._effects(f"lose {text}" if re.fullmatch(r"\w+ (?:life|energy)", text, re.I) else text)
        costs = [effect for effect in effects if isinstance(effect, Move | Modify | Add)]
        if len(costs) < len(effects):
            raise DeckoddsError("bad_input", f"{quoted(text)} is not a cost. Write mana, tap, 2 life or discard 1.")
        return [USE_UP if cost == replace(USE_UP, target="graveyard") else cost for cost in costs]

    def token(self) -> Token:
        """As in `1/1 red Goblin Creature (haste)`. A creature attacks for its power unless its steps say otherwise."""
        parts = _parts_of(_TOKEN, self._parts["token"])
        if parts is None:
            raise DeckoddsError("bad_input", "Write a token like 1/1 Goblin Creature, with any steps in brackets.")
        words, does = parts["words"].split(), parts["does"]
        types = tuple(word for word in words if word.lower() not in _TOKEN_COLOURS)
        power, toughness = (_read_number(parts[part]) if parts[part] else None for part in SIZE)
        if power is not None and not re.search("attacks for|cannot attack", masked(does), re.I):
            does = ", ".join(filter(None, (f"attacks for {power}", does)))
        name = parts["name"] or " ".join(each for each in types if each not in _NO_NAMES) or "Token"
        colours = in_colour_order([_TOKEN_COLOURS.get(word.lower(), "") for word in words])
        return Token(name, types, does, colours, power, toughness)


def _of_others(check: Check) -> Check:
    if isinstance(check.of, CardsIn) and check.of.location in ("play", "hand") and not check.of.measure:
        return replace(check, of=replace(check.of, only=check.of.only | {"other"}))
    return check


class Form(NamedTuple):
    example: str
    pattern: re.Pattern[str]
    build: Callable[[StepText], Step]


_MARKS = {
    "COSTS": "(?P<costs>.+?)",
    "COST": "(?P<cost>.+?)",
    "SET": "(?P<set>.+?)",
    "WHO": f"(?P<set>{_PRONOUN})",
    "HAVING": "(?P<having>.+?)",
    "MANA": "(?P<mana>.+?)",
    "STEPS": r"\((?P<steps>\0*)\)",
    "ELSE": r"(?: else \((?P<otherwise>\0*)\))?",
    "GROUPS": r"(?P<groups>\(\0*\)(?: (?:or )?\(\0*\))*)",
    "PER": "(?: per (?P<per>.+?))?",
    "IF": "(?: if (?P<having>.+?))?",
    "ONCE": "(?P<once> once a turn)?",
    "MANY": r"(?P<n>\d+|x|all)(?: cards?)?",
    "AMOUNT": r"(?P<n>\d+|x)(?: cards?)?",
    "N": r"(?P<n>\d+)(?: cards?)?",
}


def form(example: str, pattern: str, build: Callable[[StepText], Step]) -> Form:
    """The words in capitals stand for the groups of `_MARKS`."""
    pattern = re.sub("|".join(_MARKS), lambda mark: _MARKS[mark[0]], pattern)
    return Form(example, re.compile(pattern, re.I | re.ASCII), build)
