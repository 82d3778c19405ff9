"""Every step that can be written, with an example. The first form that fits is the one meant."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.model import steps
from deckodds.model.card_set import CardSet
from deckodds.model.mana import COLOURS, Cost, in_colour_order, read_cost
from deckodds.model.steps import ANY_COLOUR, ITS_COLOURS, Effect, Having, ManaChoices, Reduction, TapsFor

FindSet = Callable[[str], CardSet]

ANY_CARD = "any card"


class Setting(NamedTuple):
    """A step that holds for the whole way of playing, wherever it stands."""

    fields: dict[str, Any]


class Later(NamedTuple):
    """A step that puts off those after it. `timing` is the field of `Way` that they go to."""

    timing: str
    fields: dict[str, Any]


Step = Effect | TapsFor | Reduction | Setting | Later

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

    def having(self, text: str | None = None) -> Having:
        match = _HAVING.fullmatch(text or self._parts["having"])
        assert match is not None
        count = _number(match["n"] or "1")
        low, high = (0, count) if match["most"] else (count, None)
        return Having(self._find_set(match["set"]), low, high, bool(match["hand"]))

    def taps_for(self) -> TapsFor:
        conditions = outside_brackets(self._parts["having"], " and ") if self.has("having") else []
        return TapsFor(
            self.mana(),
            once=self.has("once"),
            paying=self.cost() if self.has("cost") else None,
            needs=tuple(map(self.having, filter(None, conditions))),
            per=self.cards("per") if self.has("per") else None,
            only_for=self.cards() if self.has("set") else None,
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


def _setting(**fields: Any) -> Setting:
    return Setting(fields)


_TAPS = r"taps?(?P<once> once)? for MANA(?: per (?P<per>.+?))?(?: paying COST)?(?: only for SET)?(?: if HAVING)?"
_BANISHES = "(?P<away> and banish the rest)?"

FORMS = (
    _form("taps for G", _TAPS, StepText.taps_for),
    _form("add BBB", "adds? MANA", lambda s: steps.AddMana(s.mana())),
    _form("treasure 1", "treasure N", lambda s: steps.MakeTreasure(s.number())),
    _form("draw 1", "draws? N", lambda s: steps.Draw(s.number())),
    _form("draw until 6", "draw until N", lambda s: steps.DrawUntil(s.number())),
    _form("scry 1", "scry N", lambda s: steps.Scry(s.number())),
    _form("surveil 1", "surveil N", lambda s: steps.Scry(s.number(), banishes=True)),
    _form("reorder 3", "reorder N(?P<or> or shuffle)?", lambda s: steps.Reorder(s.number(), s.has("or"))),
    _form(
        "look 4 take 1",
        rf"look N take (?P<take>\d+)(?: SET)??{_BANISHES}",
        lambda s: steps.Look(s.number(), s.number("take"), s.cards(), s.has("away")),
    ),
    _form(
        "search any card",
        "search SET(?: to (?P<to>hand|top|play|play tapped|graveyard))?",
        lambda s: steps.Search(s.cards(), s.word("to") or "hand"),
    ),
    _form("put back 2", "put back N", lambda s: steps.PutBack(s.number())),
    _form(
        "put Land into play",
        "put SET into play(?P<tapped> tapped)?",
        lambda s: steps.PutIntoPlay(s.cards(), s.has("tapped")),
    ),
    _form("discard hand", "discard hand", lambda _: steps.DiscardHand()),
    _form("discard 1", "discard N(?: SET)?", lambda s: steps.Discard(s.number(), s.cards())),
    _form("sacrifice 1 Land", "sacrifice N(?: SET)?", lambda s: steps.Sacrifice(s.number(), s.cards())),
    _form("return Land", "return SET", lambda s: steps.ReturnToHand(s.cards())),
    _form("shuffle hand", "shuffle hand", lambda _: steps.ShuffleHand()),
    _form("shuffle", "shuffle", lambda _: steps.Shuffle()),
    _form("banish 10", "banish N", lambda s: steps.Banish(s.number())),
    _form("extra land", "extra land", lambda _: steps.ExtraLand()),
    _form("no more draws", "no more draws", lambda _: steps.NoMoreDraws()),
    _form("pay 2", "pay COST", lambda s: Later("once_paid", {"pay": s.cost()})),
    _form("each turn", "each turn", lambda _: Later("each_turn", {})),
    _form(
        "whenever Land enters",
        "whenever SET (?:enters|is played)",
        lambda s: Later("triggered", {"whenever": s.cards()}),
    ),
    _form("tapped unless 2 Land", "tapped unless HAVING", lambda s: _setting(untapped_if=s.having())),
    _form("enters tapped", "(?:enters )?tapped", lambda _: _setting(enters_tapped=True)),
    _form("enchant Forest", "enchant SET", lambda s: _setting(enchants=s.cards())),
    _form("needs Creature", "needs SET", lambda s: _setting(enchants=s.cards())),
    _form("cycle 2", "cycle COST", lambda s: _setting(cycles=True, cost=s.cost())),
    _form("costing 4G", "costing COST", lambda s: _setting(cost=s.cost())),
    _form("as a land", "as a land", lambda _: _setting(as_land=True)),
    _form("once a turn", "once (?:a|per) turn", lambda _: _setting(once_a_turn=True)),
    _form("first play", "first play", lambda _: _setting(first_play=True)),
    _form("before drawing", "before drawing", lambda _: _setting(before_drawing=True)),
    _form("Dragon costs 1 less", "SET costs? N less", lambda s: Reduction(s.cards(), s.number())),
)
