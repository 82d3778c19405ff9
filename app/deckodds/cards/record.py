"""What an index knows about a card, and the line that holds it."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deckodds.cards.card_names import shortened
from deckodds.errors import DeckoddsError
from deckodds.model.deck import Half, fold
from deckodds.model.mana import Cost, read_cost

DATA = Path(__file__).parent / "data"
SUBTYPES = DATA / "subtypes.txt"
"""Two lines: the creature types that cards and tokens have, and then the other subtypes."""

FETCHES, COMMANDER_COLOURS, OTHER_LANDS = "fetch", "commander", "lands"
LEADER, PARTNER, COMPANION = "L", "P", "C"
CHOOSES_COLOUR, CHANGELING, INTERACTS = "K", "E", "I"
KEYWORD_ROLES = {"shroud": "S", "flash": "F", "defender": "D"}
"""A set of `does` may hold `keyword:flash`, for the deck's cards that have it."""
TOKEN = "token"
"""One of the words in `CardPool.outside`."""
CHOSEN_TYPE = "Chosen"
"""In a set of `does`: the creature type that the card's player picks, which depends on the deck."""


@dataclass(frozen=True, slots=True)
class CardFacts:
    """Its fields are the columns of the index, in this order."""

    name: str
    types: tuple[str, ...]
    cost: Cost | None = None
    identity: str = ""
    """The colour identity, which Command Tower asks of a commander."""
    other_names: tuple[str, ...] = ()
    """Faces, front first, then digital names and those on reskins."""
    roles: str = ""
    """LEADER: it can be a commander. PARTNER: it can be one of two. COMPANION: it can be a companion.

    CHOOSES_COLOUR: as a commander it has a colour of its player's choice. CHANGELING: it has every creature type.
    INTERACTS: it does something to or about an opponent, besides damage. Any of KEYWORD_ROLES.
    """
    produces: str | None = None
    """The colours that it makes in any deck. None for a card that is no land and makes no mana."""
    tapped: bool = False
    borrows: str = ""
    """Where the deck gives it further colours from: FETCHES, COMMANDER_COLOURS or OTHER_LANDS."""
    reaches: tuple[str, ...] = ()
    """The lands that it borrows from have one of these types, and are basic if "Basic" is among them."""
    assumption: str = ""
    does: str = ""
    """This field and those below it are as on `model.card.Card`."""
    uncounted: str = ""
    cost_varies: str = ""
    halves: tuple[Half, ...] = ()
    printed_value: int | None = None
    """In another game's index this is the cost, which with the name and types is all that a card has."""
    printed_colours: str | None = None
    power: int | None = None
    toughness: int | None = None
    uncounted_damage: str = ""

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)

    @property
    def is_land(self) -> bool:
        return "Land" in self.types

    def also_named(self, names: Iterable[str]) -> "CardFacts":
        known = set(map(fold, self.aliases))
        new = {fold(name): name for name in names if fold(name) not in known}
        return replace(self, other_names=(*self.other_names, *new.values()))


class CardPool(NamedTuple):
    """All that an index holds."""

    cards: dict[str, CardFacts]
    """By folded name."""
    outside: dict[str, str]
    """What is never in a library, by folded name, with a player's word for it."""
    coded: dict[str, CardFacts]
    """By what lists give in place of a name: a passcode, a card number, or a number in a deck code."""

    def over(self, older: "CardPool") -> "CardPool":
        """These cards, and those of `older` that they lack."""
        outside = {name: kind for name, kind in older.outside.items() if name not in self.cards}
        return CardPool(older.cards | self.cards, outside | self.outside, older.coded | self.coded)


class Printing(NamedTuple):
    """A card of another game than Magic, as its source lists it."""

    name: str
    cost: int | None
    types: Iterable[str]
    codes: Iterable[str] = ()


def pool_of(printings: Iterable[Printing]) -> CardPool:
    """Of several printings with one name, the first is the one that the name finds."""
    pool = CardPool({}, {}, {})
    for name, cost, types, codes in printings:
        distinct_types = tuple(dict.fromkeys(filter(None, map(shortened, types))))
        facts = CardFacts(shortened(name), distinct_types, printed_value=cost)
        if facts.name:
            pool.cards.setdefault(fold(facts.name), facts)
            pool.coded.update(dict.fromkeys(map(shortened, codes), facts))
    return pool


@lru_cache(maxsize=2048)
def readable_cost(text: str) -> Cost | None:
    """None for no cost, and for the half and infinite mana of joke cards."""
    try:
        return read_cost(text) if text else None
    except DeckoddsError:
        return None


def plain_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 8 else None


def _halves(field: str) -> tuple[Half, ...]:
    named = (half.rpartition("=") for half in _parts(field))
    return tuple(Half(name, cost) for name, _, text in named if (cost := readable_cost(text)))


def _parts(field: str) -> tuple[str, ...]:
    return tuple(field.split("|")) if field else ()


# How a fact of each type is written and read. The only text that may be None is colours, where "-" is colourless.
_CODECS: dict[object, tuple[Callable[[Any], str], Callable[[str], Any]]] = {
    str: (str, str),
    bool: (lambda holds: "T" if holds else "", bool),
    int | None: (lambda number: "" if number is None else str(number), plain_number),
    str | None: (
        lambda colours: "" if colours is None else colours or "-",
        lambda text: text.strip("-") if text else None,
    ),
    Cost | None: (lambda cost: str(cost or ""), readable_cost),
    tuple[str, ...]: ("|".join, _parts),
    tuple[Half, ...]: (lambda halves: "|".join(f"{half.name}={half.cost}" for half in halves), _halves),
}
_COLUMNS = [(fact.name, *_CODECS[fact.type]) for fact in fields(CardFacts)]


def to_line(facts: CardFacts) -> str:
    return "\t".join(write(getattr(facts, name)) for name, write, _ in _COLUMNS).rstrip("\t")


def from_line(line: str) -> CardFacts:
    """Missing fields are empty and further ones are ignored, so that a field can be added within a format version."""
    texts = (line + "\t" * len(_COLUMNS)).split("\t")
    return CardFacts(*(read(text) for (_, _, read), text in zip(_COLUMNS, texts, strict=False)))


@cache
def subtypes() -> frozenset[str]:
    return frozenset(SUBTYPES.read_text("utf-8").split())


@cache
def creature_types() -> frozenset[str]:
    return frozenset(SUBTYPES.read_text("utf-8").partition("\n")[0].split())


@cache
def data_table(name: str) -> dict[str, Any]:
    """One of the model-labelled tables that ship."""
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))
