"""A decklist, as a reader finds it and as it is once settled."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from deckodds import limits
from deckodds.cards.card_names import shortened, tidy
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.deck import Card
from deckodds.model.game import GAMES, GameName

Zone = Literal[
    "main", "commander", "sideboard", "companion", "maybeboard", "tokens", "extra", "outside",
    "leader", "base", "hero", "arena", "legend", "champion", "battlefields", "runes", "eggs",
]  # fmt: skip

WHY_LEFT_OUT: dict[Zone, str] = {
    "companion": "A companion starts outside the deck.",
    "maybeboard": "It is in the maybeboard.",
    "tokens": "It is a token.",
    "extra": "The extra deck is not drawn from.",
    "outside": "The list keeps it outside the deck.",
    "leader": "A leader starts in play.",
    "base": "A base starts in play.",
    "hero": "A hero starts in play.",
    "arena": "Weapons and equipment start in the arena.",
    "legend": "A legend starts in play.",
    "champion": "The chosen champion starts outside the deck.",
    "battlefields": "Battlefields are not part of the main deck.",
    "runes": "Runes have a deck of their own.",
    "eggs": "Digi-Eggs have a deck of their own.",
}

PLAIN = "Plain text"
STEPS_A_LINE = 120

_COUNT = re.compile(r"['+]?[x×]? ?(\d{1,12}(?:[.,]0{1,2}|[.,]0{4,9}|(?:[.,]\d{1,15})?e\+?0?\d)?) ?[x×]?")


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A line that put no card in the library, the command zone or the sideboard."""

    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Unknown:
    card: str
    have: int
    suggestions: tuple[str, ...]
    zone: Zone = "main"
    """Where it first stands: "commander", "main" or "sideboard"."""


@dataclass(frozen=True, slots=True)
class Decklist:
    """Its cards carry only a name, a count and what the list itself says of them."""

    cards: tuple[Card, ...]
    commanders: tuple[Card, ...]
    sideboard: tuple[Card, ...]
    left_out: tuple[LeftOut, ...]
    unknown: tuple[Unknown, ...]
    guesses: tuple[str, ...]
    form: str
    game: GameName
    """The user's choice, or else the list's own game, or else the likeliest."""
    title: str
    own_game: GameName | None = None
    """The game that the list itself is clearly of, whatever the user chose."""
    likely_games: tuple[GameName, ...] = ()
    """The games to ask about, likeliest first. Empty unless the game is unclear and none was chosen."""
    notices: tuple[str, ...] = ()
    """What this copy of Deckodds lacks to read the list better."""


@dataclass(slots=True, eq=False)
class Entry:
    """One card line."""

    name: str
    count: int
    zone: Zone = "main"
    tags: tuple[str, ...] = ()
    group: str = ""
    """The heading that it stands under."""
    gap: int = 0
    """The blank lines between it and the card before. Zero after a heading."""
    cost: int | None = None
    """The printed cost, where another game's list gives it."""
    listed_as: str = ""
    """A translated name, which questions may go on using."""


@dataclass(slots=True)
class ListReading:
    form: str
    game: GameName | None = None
    """None where the list does not say, which leaves its commander open to a guess."""
    title: str = ""
    entries: list[Entry] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    shows_its_game: bool = True
    """False if it was read as the user's game, or as Magic for want of a better idea."""
    likely_games: tuple[GameName, ...] = ()
    names_have_marks: bool = False
    """Its names come from cells or fields, and may still have set codes and treatments."""
    banner: str = ""
    """The card on the deck's cover."""

    @property
    def is_magic(self) -> bool:
        return self.game is None or GAMES[self.game].is_magic

    def zone(self, zone: Zone) -> list[Entry]:
        return [entry for entry in self.entries if entry.zone == zone]

    def leave_out(self, text: str, reason: str) -> None:
        self.left_out.append(LeftOut(shortened(text), reason))

    def take_preamble(self, lines: list[str]) -> None:
        """Lines above the list proper: the first is its title."""
        for line in filter(None, map(tidy, lines)):
            if self.title or not any(map(str.isalnum, line)):
                self.leave_out(line, "It stands above the list.")
            else:
                self.title = shortened(line)


def copies(entries: list[Entry]) -> int:
    return sum(entry.count for entry in entries)


def read_count(text: str) -> int | None:
    """A count as a file's field gives it: `4`, `4x`, or a spreadsheet's `4.0` and `4.00E+00`."""
    count = _COUNT.fullmatch(tidy(text).lower())
    if count is None:
        return None
    number = Decimal(count[1].replace(",", "."))
    return int(number) if number == int(number) else None


def unreadable(message: str) -> DeckoddsError:
    return DeckoddsError("bad_input", message, "decklist")


def too_large(message: str) -> DeckoddsError:
    return DeckoddsError("too_large", message, "decklist")


def check_length(lines: int) -> None:
    if lines > limits.DECKLIST_LINES:
        raise too_large(f"That list has more than {limits.DECKLIST_LINES:,} lines. Give one deck, not a collection.")


def name_too_long(name: str) -> DeckoddsError:
    return too_large(f"{quoted(name)} is longer than {limits.NAME_LENGTH} characters. Put each card on its own line.")
