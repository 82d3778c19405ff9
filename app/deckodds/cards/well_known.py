"""What the model-labelled tables know: the staples of Yu-Gi-Oh! and Pokémon, and Magic's combos."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from deckodds.cards.card_names import key_of
from deckodds.cards.record import data_table
from deckodds.model.deck import Card, Deck, fold
from deckodds.model.game import Game

_SUBTITLE = re.compile(r" *[(\[].*| - .*| [A-Z][A-Z0-9-]{1,6} [A-Z]{0,4}\d{1,3}[a-z]?$| [A-Z0-9]{3,4}-[A-Z]{0,2}\d{3}$")
_LEVEL = re.compile(r"level (\d{1,2})", re.IGNORECASE)
_BASIC_ENERGY_MARK = "BASIC_ENERGY"
_BASIC_ENERGY = re.compile(
    r"(?:basic )?(?:\{\w\}|grass|fire|water|lightning|psychic|fighting|darkness|metal|fairy) energy"
)

_SLOT = re.compile(r"<([^>]+)>( in hand)?")


@dataclass(frozen=True, slots=True)
class Staple:
    name: str
    does: str = ""
    uncounted: str = ""
    type: str = ""
    needs: str = ""
    """The types, parted by " or ", of which some row must have one for its steps to find anything."""
    passcode: int = 0
    highest_level: int = 0
    """Of the monsters of the type that it needs, it finds only those up to this Level."""


@cache
def staples_of(title: str) -> dict[bytes, Staple]:
    """By the key of each name and passcode."""
    table = data_table("staples").get(title, {})
    staples = [Staple(name, type=kind) for kind, names in table.get("types", {}).items() for name in names]
    staples += [Staple(name, **facts) for name, facts in table.get("cards", {}).items()]
    by_passcode = {_key(str(staple.passcode)): staple for staple in staples if staple.passcode}
    return by_passcode | {_key(staple.name): staple for staple in staples}


def with_staples(cards: tuple[Card, ...], game: Game) -> tuple[Card, ...]:
    """The same rows, with steps for those named as staples. A row's own `does` wins."""
    staples = staples_of(game.title)
    if not staples:
        return cards
    in_use = {_word(word) for card in cards for word in (card.name, *card.types)}
    found = [_staple(card, staples) for card in cards]
    typed = [_typed(card, staple, in_use) if staple else card for card, staple in zip(cards, found, strict=True)]
    words = in_use | {_word(kind) for card in typed for kind in card.types}
    energy = " or ".join(f'"{card.name}"' for card in cards if _BASIC_ENERGY.fullmatch(fold(card.name)))
    return tuple(
        _with_steps(card, _within_level(staple, typed), game, words, energy) if staple and card.does is None else card
        for card, staple in zip(typed, found, strict=True)
    )


def _key(name: str) -> bytes:
    return key_of(fold(name)).lstrip(b"0")


def _word(word: str) -> str:
    """As a question would match it."""
    return fold(word).removesuffix("s")


def _staple(card: Card, staples: dict[bytes, Staple]) -> Staple | None:
    names = [spelling for name in (card.name, *card.aliases) for spelling in (name, _SUBTITLE.sub("", name))]
    return next(filter(None, (staples.get(_key(name)) for name in names)), None)


def _typed(card: Card, staple: Staple, in_use: set[str]) -> Card:
    """A word that the deck already uses keeps the rows that it has, so that no answer without effects changes."""
    if card.name.isdecimal() and not card.aliases:
        card = replace(card, aliases=(card.name, staple.name))
    return replace(card, types=(*card.types, staple.type)) if staple.type and _word(staple.type) not in in_use else card


def _within_level(staple: Staple, cards: list[Card]) -> Staple:
    """Its note about Levels stays until every row that it could find has one."""
    if not staple.highest_level:
        return staple
    targets = [card for card in cards if _word(staple.needs) in map(_word, card.types)]
    levels = [[level for level in map(_LEVEL.fullmatch, card.types) if level] for card in targets]
    too_high = sorted({level[0] for own in levels for level in own if int(level[1]) > staple.highest_level})
    found = " and not ".join([staple.needs, *(f'"{level}"' for level in too_high)])
    does = staple.does.replace(staple.needs, f"[{found}]") if too_high else staple.does
    return replace(staple, does=does, uncounted="" if levels and all(levels) else staple.uncounted)


def _with_steps(card: Card, staple: Staple, game: Game, words: set[str], energy: str) -> Card:
    if not staple.does:
        return replace(card, uncounted=staple.uncounted)
    if staple.type == game.one_a_turn and _word(staple.type) not in map(_word, card.types):
        return replace(card, uncounted=f"what it does, until its row has the type {staple.type} as others do")
    if staple.needs and words.isdisjoint(map(_word, staple.needs.split(" or "))):
        return replace(card, uncounted=f"what it does, until the rows that it needs have the type {staple.needs}")
    if _BASIC_ENERGY_MARK in staple.does and not energy:
        return replace(card, uncounted="what it finds, since no row is a basic Energy")
    return replace(card, does=staple.does.replace(_BASIC_ENERGY_MARK, f"[{energy}]"), uncounted=staple.uncounted)


class Combo(NamedTuple):
    goal: str
    pieces: list[list[str]]
    """For each, the deck's cards that would do."""


def _table() -> dict[str, list[str]]:
    return data_table("combos")


def is_restricted(card: Card) -> bool:
    return card.have == 1 and any(name in _table()["restricted"] for name in card.aliases)


def combos_in(deck: Deck, written: Callable[[str], str]) -> Iterator[Combo]:
    """`written` gives a name as a question should hold it."""
    library = {alias: card.name for card in deck.cards if card.have for alias in card.aliases}
    anywhere = library | {alias: card.name for card in deck.commanders for alias in card.aliases}

    def held(slot: re.Match[str]) -> list[str]:
        known = library if slot[2] else anywhere
        return [known[name] for name in slot[1].split("|") if name in known]

    def filled(slot: re.Match[str]) -> str:
        names = list(map(written, held(slot)))
        return (f"[{' or '.join(names)}]" if names[1:] else names[0]) + (slot[2] or "")

    for line in _table()["combos"]:
        if all(map(held, _SLOT.finditer(line))):
            goal = line.partition("; with")[0]
            yield Combo(_SLOT.sub(filled, goal), list(map(held, _SLOT.finditer(goal))))
