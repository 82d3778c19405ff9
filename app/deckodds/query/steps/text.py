"""One step's text, whose parts are read as a form asks for them."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from deckodds.errors import DeckoddsError, quoted
from deckodds.model.abilities import (
    ALL,
    PRONOUNS,
    USE_UP,
    Ability,
    Add,
    Amount,
    Boost,
    CardsIn,
    Casting,
    Check,
    Effect,
    Grant,
    ManaChoices,
    Modify,
    Move,
    Reduction,
    Token,
    Varying,
    Way,
)
from deckodds.model.card_set import CardSet
from deckodds.model.mana import COLOUR_NAMES, Cost, in_colour_order, read_cost
from deckodds.query.steps import phrases
from deckodds.query.steps.phrases import ANY_CARD, FindSet, outside_brackets, parts_of


class Setting(NamedTuple):
    """A step that holds for the whole way of playing, wherever it stands: fields of the `Way`, and of its `play`.

    A tuple or a set is added to what the field holds.
    """

    way: dict[str, Any]
    play: dict[str, Any]


class Heading(NamedTuple):
    """An ability whose effects are those of the steps after it."""

    ability: Ability


Step = list[Effect] | Heading | Setting

_COLOUR_LETTERS = {name: letter for letter, name in COLOUR_NAMES.items() if letter in "WUBRG"}
_COST = re.compile(r"(?:\{[^{}]+\}|[0-9WUBRGCSX ])+", re.I)
_TOKEN = r'(?:(?P<power>\d+)/(?P<toughness>\d+) )?(?P<words>[^()"]+?)(?: named "(?P<name>.+)")?(?: \((?P<does>.*)\))?'


def of_way(**fields: Any) -> Setting:
    return Setting(fields, {})


def of_play(**fields: Any) -> Setting:
    return Setting({}, fields)


def having(*parts: Ability | Boost | Casting | Grant | Reduction) -> Setting:
    names = {Ability: "abilities", Boost: "boosts", Casting: "castings", Grant: "grants", Reduction: "reductions"}
    return of_way(**{name: tuple(part for part in parts if isinstance(part, kind)) for kind, name in names.items()})


_GIFTS = ("abilities", "boosts", "castings", "reductions", "enters_untapped", "extra_mana")


class StepText:
    """`read_way` reads steps that stand in round brackets."""

    def __init__(self, parts: dict[str, str], find_set: FindSet, read_way: Callable[[str], Way]) -> None:
        self._parts, self._find_set, self._read_way = parts, find_set, read_way

    def has(self, part: str) -> bool:
        return bool(self._parts.get(part))

    def word(self, part: str) -> Any:
        return self._parts.get(part, "").lower()

    def number(self, part: str = "n") -> int:
        return phrases.number(self._parts.get(part) or "1")

    def amount(self, part: str = "n", sign: int = 1) -> Amount:
        """A number, X or `all`, which may have a sign, and is multiplied by any `per`."""
        text = self.word(part).removeprefix("+") or "1"
        if text.startswith("-"):
            text, sign = text[1:], -sign
        if text in ("all", "any number of"):
            return ALL
        if text == "x":
            return Varying("X", negated=sign < 0)
        if self.has("per") and int(text):
            return Varying(self.quantity("per"), phrases.number(text), negated=sign < 0)
        return sign * phrases.number(text)

    def quantity(self, part: str) -> Any:
        return phrases.read_quantity(self._parts[part], self._find_set)

    def among(self, part: str = "set") -> CardSet:
        return self._find_set(self._parts.get(part) or ANY_CARD)

    def named(self, words: str) -> CardSet:
        return self._find_set(words)

    def cards(self, zone: Any = None) -> CardsIn:
        cards = phrases.read_cards(self._parts.get("set") or ANY_CARD, self._find_set)
        return replace(cards, location=zone) if zone else cards

    def moving(self, source: Any, target: Any, **more: Any) -> Move:
        cards = self.cards()
        amount = 1 if cards.only & PRONOUNS else self.amount()
        return Move(source or cards.location, target, amount, cards.among, only=cards.only, **more)

    def cost(self) -> Cost:
        return read_cost(self._parts["cost"])

    def mana(self) -> ManaChoices:
        return phrases.read_mana(self._parts["mana"])

    def checks(self, part: str = "having", of_others: bool = False) -> tuple[Check, ...]:
        """`of_others` leaves the card that asks out of a plain count."""
        texts = outside_brackets(self._parts[part], " and ") if self.has(part) else []
        checks = [phrases.read_check(text, self._find_set) for text in texts]
        return tuple(map(_of_others, checks) if of_others else checks)

    def way(self, part: str = "steps") -> Way:
        return self._read_way(self._parts.get(part, ""))

    def gift(self) -> Way:
        way = self.way()
        lasting = {name: getattr(way, name) for name in _GIFTS}
        if way != Way(**lasting):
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
        parts = parts_of(_TOKEN, self._parts["token"])
        if parts is None:
            raise DeckoddsError("bad_input", "Write a token like 1/1 Goblin Creature, with any steps in brackets.")
        words, does = parts["words"].split(), parts["does"]
        types = tuple(word for word in words if word.lower() not in _COLOUR_LETTERS)
        power, toughness = (phrases.number(parts[part]) if parts[part] else None for part in ("power", "toughness"))
        if power is not None and not re.search("attacks for|cannot attack", phrases.masked(does), re.I):
            does = ", ".join(filter(None, (f"attacks for {power}", does)))
        name = parts["name"] or " ".join(each for each in types if each not in _NO_NAMES) or "Token"
        colours = in_colour_order([_COLOUR_LETTERS.get(word.lower(), "") for word in words])
        return Token(name, types, does, colours, power, toughness)


_NO_NAMES = {"Legendary", "Snow", "Artifact", "Creature", "Enchantment", "Land", "Aura", "Equipment"}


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
    "WHO": f"(?P<set>{phrases.PRONOUN})",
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
