"""Every step that can be written, with an example. The first form that fits is the one meant."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.abilities import (
    ANY_COLOUR,
    ITS_COLOURS,
    TREASURE,
    USE_UP,
    WHOLE_HAND,
    Ability,
    Add,
    AddMana,
    CardsIn,
    Check,
    Create,
    Effect,
    Location,
    ManaChoices,
    Move,
    On,
    Reduction,
    Shuffle,
    Varying,
    mana_ability,
)
from deckodds.model.card_set import CardSet
from deckodds.model.mana import COLOURS, Cost, in_colour_order, read_cost

FindSet = Callable[[str], CardSet]

ANY_CARD = "any card"


class Setting(NamedTuple):
    """A step that holds for the whole way of playing, wherever it stands: fields of the `Way`, and of its `play`."""

    way: dict[str, Any]
    play: dict[str, Any]


Step = list[Effect] | Ability | Reduction | Check | Setting
"""An ability with no effects takes those of the steps after it."""

_ENCLOSED = r'"[^"]*"|“[^”]*”|\[[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*\]|\{[^{}]*\}'
_HAVING = re.compile(r"(?:(?:(?P<most>at most )|at least )?(?P<n>\d+) )?(?P<set>.+?)(?P<hand> in hand)?", re.I)
_ANY_MANA = re.compile(r"(?:(?P<n>\d+) (?:mana )?(?:of )?)?(?:(?P<one>(?:any )?one colou?r)|any(?: colou?rs?)?)", re.I)


def outside_brackets(text: str, separator: str) -> list[str]:
    """Split where the separator is in no quotes or brackets."""
    parts, start = [], 0
    for match in re.finditer(f"{_ENCLOSED}|(?P<separator>{separator})", text, re.I):
        if match["separator"]:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


class StepText:
    """The parts of one step, read on demand."""

    def __init__(self, match: re.Match[str], find_set: FindSet) -> None:
        self._parts, self._find_set = match.groupdict(), find_set

    def has(self, part: str) -> bool:
        return bool(self._parts.get(part))

    def word(self, part: str) -> Any:
        return (self._parts.get(part) or "").lower()

    def number(self, part: str = "n") -> int:
        return _number(self._parts.get(part) or "1")

    def cards(self, part: str = "set") -> CardSet:
        return self._find_set(self._parts.get(part) or ANY_CARD)

    def cost(self) -> Cost:
        return read_cost(self._parts["cost"])

    def mana(self) -> ManaChoices:
        bundles = [bundle for choice in outside_brackets(self._parts["mana"], " or ") for bundle in _bundles(choice)]
        if max(map(len, bundles)) > limits.STEP_NUMBER:
            raise DeckoddsError("too_large", f"A step may make {limits.STEP_NUMBER} mana at most. Use less.")
        if all(len(bundle) == 1 and bundle != (ITS_COLOURS,) for bundle in bundles):
            return ((in_colour_order("".join(colours for (colours,) in bundles)),),)
        return tuple(dict.fromkeys(bundles))

    def having(self, text: str | None = None) -> Check:
        match = _HAVING.fullmatch(text or self._parts["having"])
        assert match is not None
        count = _number(match["n"] or "1")
        low, high = (0, count) if match["most"] else (count, None)
        return Check(CardsIn("hand" if match["hand"] else "play", self._find_set(match["set"])), low, high)

    def taps_for(self) -> Ability:
        conditions = outside_brackets(self._parts["having"], " and ") if self.has("having") else []
        times = Varying(CardsIn("play", self.cards("per"))) if self.has("per") else 1
        return mana_ability(
            AddMana(self.mana(), times, self.cards() if self.has("set") else None),
            once=self.has("once"),
            cost=self.cost() if self.has("cost") else None,
            checks=tuple(map(self.having, filter(None, conditions))),
        )


def _number(digits: str) -> int:
    if len(digits) > 4 or int(digits) > limits.STEP_NUMBER:
        message = f"{quoted(digits, 20)} is too large for a step. The most is {limits.STEP_NUMBER}."
        raise DeckoddsError("too_large", message)
    return int(digits)


def _bundles(text: str) -> list[tuple[str, ...]]:
    if re.fullmatch("its colou?rs", text, re.I):
        return [(ITS_COLOURS,)]
    if match := _ANY_MANA.fullmatch(text):
        count = _number(match["n"] or "1")
        return [(colour,) * count for colour in ANY_COLOUR] if match["one"] else [(ANY_COLOUR,) * count]
    letters = re.sub(r"[{} ]", "", text).upper()
    if not re.fullmatch("[WUBRGC]+", letters):
        message = f"{quoted(text)} is not mana. Write G, CC, R or G, any, or 3 of one colour."
        raise DeckoddsError("bad_input", message)
    return [tuple(sorted(letters, key=COLOURS.index))]


class Form(NamedTuple):
    example: str
    pattern: re.Pattern[str]
    build: Callable[[StepText], Step]


def _form(example: str, pattern: str, build: Callable[[StepText], Step]) -> Form:
    """In a pattern N is a number, which a step may follow with "cards"; SET, COST and HAVING are their words."""
    for mark, group in {"SET": "set", "COST": "cost", "HAVING": "having", "MANA": "mana"}.items():
        pattern = pattern.replace(mark, f"(?P<{group}>.+?)")
    return Form(example, re.compile(pattern.replace("N", r"(?P<n>\d+)(?: cards?)?"), re.I | re.ASCII), build)


def _way(**fields: Any) -> Setting:
    return Setting(fields, {})


def _looking(cards: int, to: Location, most: int, among: CardSet | None = None, rest: Location = "top") -> list[Effect]:
    return [Move("top", to, most, among, optional=True, look=cards, rest=rest)] if cards else []


def _look(step: StepText) -> Step:
    rest: Location = "exile" if step.has("away") else "bottom"
    return _looking(step.number(), "hand", step.number("take"), step.cards(), rest)


def _reorder(step: StepText) -> Step:
    return [*_looking(step.number(), "top", 0), *[Shuffle(optional=True)] * step.has("or")]


def _search(step: StepText) -> Step:
    return [Move("library", step.word("to") or "hand", 1, step.cards(), optional=True, tapped=step.has("tapped"))]


_TAPS = r"taps?(?P<once> once)? for MANA(?: per (?P<per>.+?))?(?: paying COST)?(?: only for SET)?(?: if HAVING)?"
_BANISHES = "(?P<away> and banish the rest)?"

FORMS = (
    _form("taps for G", _TAPS, StepText.taps_for),
    _form("add BBB", "adds? MANA", lambda s: [AddMana(s.mana())]),
    _form("treasure 1", "treasure N", lambda s: [Create(TREASURE, s.number())]),
    _form("draw 1", "draws? N", lambda s: [Move("top", "hand", s.number())]),
    _form("draw until 6", "draw until N", lambda s: [Move("top", "hand", Varying(CardsIn("hand"), -1, s.number()))]),
    _form("scry 1", "scry N", lambda s: _looking(s.number(), "bottom", s.number())),
    _form("surveil 1", "surveil N", lambda s: _looking(s.number(), "graveyard", s.number())),
    _form("reorder 3", "reorder N(?P<or> or shuffle)?", _reorder),
    _form("look 4 take 1", rf"look N take (?P<take>\d+)(?: SET)??{_BANISHES}", _look),
    _form(
        "search any card", "search SET(?: to (?P<to>hand|top|play|graveyard)(?P<tapped>(?<=play) tapped)?)?", _search
    ),
    _form("put back 2", "put back N", lambda s: [Move("hand", "top", s.number())]),
    _form(
        "put Land into play",
        "put SET into play(?P<tapped> tapped)?",
        lambda s: [Move("hand", "play", 1, s.cards(), optional=True, tapped=s.has("tapped"))],
    ),
    _form("discard hand", "discard hand", lambda _: [Move("hand", "graveyard", WHOLE_HAND)]),
    _form("discard 1", "discard N(?: SET)?", lambda s: [Move("hand", "graveyard", s.number(), s.cards())]),
    _form("sacrifice 1 Land", "sacrifice N(?: SET)?", lambda s: [Move("play", "graveyard", s.number(), s.cards())]),
    _form("return Land", "return SET", lambda s: [Move("play", "hand", 1, s.cards())]),
    _form("shuffle hand", "shuffle hand", lambda _: [Move("hand", "library", WHOLE_HAND), Shuffle()]),
    _form("shuffle", "shuffle", lambda _: [Shuffle()]),
    _form("banish 10", "banish N", lambda s: [Move("top", "exile", s.number())]),
    _form("extra land", "extra land", lambda _: [Add("land drops")]),
    _form("no more draws", "no more draws", lambda _: [Add("draw bans")]),
    _form("pay 2", "pay COST", lambda s: Ability(cost=s.cost(), taps=True, further_costs=(USE_UP,))),
    _form("each turn", "each turn", lambda _: Ability(trigger=On("turn"))),
    _form(
        "whenever Land enters", "whenever SET (?:enters|is played)", lambda s: Ability(trigger=On("arrival", s.cards()))
    ),
    _form("tapped unless 2 Land", "tapped unless HAVING", lambda s: _way(untapped_if=s.having())),
    _form("enters tapped", "(?:enters )?tapped", lambda _: _way(enters_tapped=True)),
    _form("enchant Forest", "enchant SET", lambda s: _way(host=s.cards())),
    _form("needs Creature", "needs SET", lambda s: _way(host=s.cards())),
    _form("cycle 2", "cycle COST", lambda s: Setting({"cycles": True}, {"cost": s.cost()})),
    _form("costing 4G", "costing COST", lambda s: Setting({}, {"cost": s.cost()})),
    _form("as a land", "as a land", lambda _: _way(as_land=True)),
    _form("once a turn", "once (?:a|per) turn", lambda _: Setting({}, {"once_a_turn": True})),
    _form("first play", "first play", lambda _: Check("plays", 0, 0)),
    _form("before drawing", "before drawing", lambda _: Check("cards drawn", 0, 0)),
    _form("Dragon costs 1 less", "SET costs? N less", lambda s: Reduction(s.cards(), s.number())),
)
