"""Looking inside abilities: their parts, and the rows that each effect may touch."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from deckodds.model.abilities import (
    Ability,
    CardsIn,
    Choose,
    Create,
    Effect,
    Later,
    Move,
    Offer,
    On,
    Pick,
    Repeat,
    Token,
    Way,
)
from deckodds.model.condition import CardSet, Rows
from deckodds.model.deck import Deck
from deckodds.model.mana import Cost

T = TypeVar("T")

EVERY_ROW = -1


def union_of(bits: Iterable[int]) -> int:
    union = 0
    for each in bits:
        union |= each
    return union


def rows_of(cards: CardSet | None) -> Rows:
    return EVERY_ROW if cards is None else cards.rows


def just(row: int) -> CardSet:
    return CardSet(1 << row, "")


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def parts_in(value: object) -> Iterator[Any]:
    """Every record and every set of cards within it, and itself."""
    waiting = [value]
    for each in waiting:
        if isinstance(each, CardSet | Cost | Token):
            yield each
        elif isinstance(each, tuple):
            waiting += each
        elif is_dataclass(each):
            yield each
            waiting += [
                item
                for name in _field_names(cast(Any, type(each)))
                if (item := getattr(each, name)) and item is not True
            ]


@lru_cache(maxsize=4096)
def _parts_by_type(way: Way) -> dict[type, list[Any]]:
    found: dict[type, list[Any]] = {}
    for part in parts_in(way):
        found.setdefault(type(part), []).append(part)
    return found


def every(kind: type[T], ways: Iterable[Way]) -> list[T]:
    return [part for way in ways for part in _parts_by_type(way).get(kind, ())]


def token_row(deck: Deck, token: Token) -> int:
    return next(row for row, card in enumerate(deck.every_row) if card.token == token)


def rows_meant(cards: CardsIn | On, own: Rows, that: Rows) -> Rows:
    """`that` are the rows that the word may mean just here."""
    return rows_of(cards.among) & (own if "it" in cards.only else that if "that" in cards.only else EVERY_ROW)


def that_after(effect: Effect, deck: Deck, own: Rows, that: Rows) -> Rows:
    match effect:
        case Move() if not effect.draws:
            return that | rows_meant(effect.cards, own, that)
        case Pick(cards):
            return rows_meant(cards, own, that)
        case Create(token):
            return that if token is None else 1 << token_row(deck, token)
        case Choose() | Repeat() | Offer():
            return EVERY_ROW if any(isinstance(part, Move | Pick | Create) for part in parts_in(effect)) else that
    return that | rows_meant(effect.cards, own, that) if hasattr(effect, "cards") else that


def first_that(ability: Ability, own: Rows) -> Rows:
    return rows_meant(ability.trigger, own, EVERY_ROW) if ability.trigger else 0


def touching(effects: Iterable[Effect], deck: Deck, own: Rows, that: Rows) -> Iterator[tuple[Effect, Rows]]:
    """Each effect, those within others too, with the rows that it may select."""
    for effect in effects:
        yield effect, rows_meant(effect.cards, own, that) if hasattr(effect, "cards") else that
        if isinstance(effect, Choose):
            for option in effect.options:
                yield from touching((*option.further_costs, *option.effects), deck, own, that)
        elif isinstance(effect, Repeat | Later):
            yield from touching(effect.effects, deck, own, EVERY_ROW if isinstance(effect, Repeat) else that)
        that = that_after(effect, deck, own, that)


def face_row(deck: Deck, row: int, way: Way) -> int:
    """The row whose types the card has when it is played in this way."""
    types = ("Land",) if way.as_land else way.types
    faces = enumerate(deck.extras, len(deck.cards) + len(deck.commanders)) if types else ()
    return next((extra for extra, card in faces if card.face_of == row and card.types == types), row)


def touched_in(deck: Deck) -> list[tuple[Effect, Rows]]:
    """By any card of the deck, in any way, costs included."""
    found: list[tuple[Effect, Rows]] = []
    for row, card in enumerate(deck.every_row):
        for way in card.ways:
            own = 1 << row | 1 << face_row(deck, row, way)
            for ability in (way.play, *way.abilities):
                found += touching((*ability.further_costs, *ability.effects), deck, own, first_that(ability, own))
            for casting in way.castings:
                found += touching((*casting.further_costs, *casting.effects), deck, own, 0)
    return found
