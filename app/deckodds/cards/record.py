"""What the index knows about one card, and the line that holds it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from deckodds.cards.listing import shortened
from deckodds.errors import DeckoddsError
from deckodds.model.deck import Half, fold
from deckodds.model.mana import Cost, read_cost

FETCHES, COMMANDER_COLOURS, OTHER_LANDS = "fetch", "commander", "lands"
LEADER, PARTNER, COMPANION = "L", "P", "C"
CHOOSES_COLOUR, CHANGELING, INTERACTS = "K", "E", "I"
KEYWORD_ROLES = {"shroud": "S", "flash": "F", "defender": "D"}
"""A set of `does` may hold `keyword:flash`, for the deck's cards that have it."""
CHOSEN_TYPE = "Chosen"
"""In a set of `does`: the creature type that the card's player picks, which depends on the deck."""

_FIELDS = 20


@dataclass(frozen=True, slots=True)
class CardFacts:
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


class Catalogue(NamedTuple):
    """All that an index holds."""

    cards: dict[str, CardFacts]
    """By folded name."""
    outside: dict[str, str]
    """What is never in a library, by folded name, with a player's word for it."""
    coded: dict[str, CardFacts]
    """By what lists give in place of a name: a passcode, a card number, or a number in a deck code."""

    def over(self, older: "Catalogue") -> "Catalogue":
        """These cards, and those of `older` that they lack."""
        outside = {name: kind for name, kind in older.outside.items() if name not in self.cards}
        return Catalogue(older.cards | self.cards, outside | self.outside, older.coded | self.coded)


class Printing(NamedTuple):
    """A card of another game than Magic, as its source lists it."""

    name: str
    cost: int | None
    types: Iterable[str]
    codes: Iterable[str] = ()


def catalogue_of(printings: Iterable[Printing]) -> Catalogue:
    """Of several printings with one name, the first is the one that the name finds."""
    catalogue = Catalogue({}, {}, {})
    for name, cost, types, codes in printings:
        facts = CardFacts(
            shortened(name), tuple(dict.fromkeys(filter(None, map(shortened, types)))), printed_value=cost
        )
        if facts.name:
            catalogue.cards.setdefault(fold(facts.name), facts)
            catalogue.coded.update(dict.fromkeys(map(shortened, codes), facts))
    return catalogue


def to_line(facts: CardFacts) -> str:
    fields = (
        facts.name,
        "|".join(facts.types),
        str(facts.cost or ""),
        facts.identity,
        "|".join(facts.other_names),
        facts.roles,
        _colours_field(facts.produces),
        "T" if facts.tapped else "",
        facts.borrows,
        "|".join(facts.reaches),
        facts.assumption,
        facts.does,
        facts.uncounted,
        facts.cost_varies,
        "|".join(f"{half.name}={half.cost}" for half in facts.halves),
        _number_field(facts.printed_value),
        _colours_field(facts.printed_colours),
        _number_field(facts.power),
        _number_field(facts.toughness),
        facts.uncounted_damage,
    )
    return "\t".join(fields).rstrip("\t")


def from_line(line: str) -> CardFacts:
    """Missing fields are empty and further ones are ignored, so that a field can be added within a format version."""
    fields = (line + "\t" * _FIELDS).split("\t")
    name, types, cost, identity, other_names, roles, produces, tapped, borrows, reaches, assumption = fields[:11]
    does, uncounted, cost_varies, halves, value, colours, power, toughness, uncounted_damage = fields[11:_FIELDS]
    return CardFacts(
        name,
        _parts(types),
        readable_cost(cost),
        identity,
        _parts(other_names),
        roles,
        _colours(produces),
        bool(tapped),
        borrows,
        _parts(reaches),
        assumption,
        does,
        uncounted,
        cost_varies,
        _halves(halves),
        plain_number(value),
        _colours(colours),
        plain_number(power),
        plain_number(toughness),
        uncounted_damage,
    )


@lru_cache(maxsize=2048)
def readable_cost(text: str) -> Cost | None:
    """None for no cost, and for the half and infinite mana of joke cards."""
    try:
        return read_cost(text) if text else None
    except DeckoddsError:
        return None


def plain_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 8 else None


def _number_field(number: int | None) -> str:
    return "" if number is None else str(number)


def _colours_field(colours: str | None) -> str:
    return "-" if colours == "" else colours or ""


def _colours(field: str) -> str | None:
    return "" if field == "-" else field or None


def _halves(field: str) -> tuple[Half, ...]:
    named = (half.rpartition("=") for half in _parts(field))
    return tuple(Half(name, cost) for name, _, text in named if (cost := readable_cost(text)))


def _parts(field: str) -> tuple[str, ...]:
    return tuple(field.split("|")) if field else ()
