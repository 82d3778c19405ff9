"""The well-known combos that a deck holds, and the cards of which it may have only one."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckodds.model.deck import Card, Deck

_TABLE = Path(__file__).parent / "data" / "combos.toml"
_SLOT = re.compile(r"<([^>]+)>( in hand)?")


class Combo(NamedTuple):
    goal: str
    pieces: list[list[str]]
    """For each, the deck's cards that would do."""


@cache
def _table() -> dict[str, list[str]]:
    return tomllib.loads(_TABLE.read_text("utf-8"))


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
