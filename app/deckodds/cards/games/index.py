"""One small index for each game: gzipped JSON with a header, and `[name, cost, types, codes]` for each card."""

import datetime
import gzip
import json
import logging
import os
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.cards.index import user_index_path
from deckodds.cards.index_file import UnreadableIndexError, key_of
from deckodds.model.game import GameName
from deckodds.model.names import fold

FORMAT = "deckodds-game-cards"
VERSION = 1
SHIPPED = Path(__file__).parent / "data"

_NAMES_COMPARED_A_STEP = 6
_LIKENESS = 72


class GameCard(NamedTuple):
    name: str
    cost: int | None
    types: tuple[str, ...]
    codes: tuple[str, ...] = ()
    """What lists give in place of its name: passcodes, a card number, or the numbers in a deck code."""


class GameIndex:
    """Of several cards with one name, the first is the one that the name finds."""

    def __init__(self, date: str, cards: Iterable[GameCard]) -> None:
        self.date = date
        self.cards = tuple(cards)
        self._by_code = {code: card for card in self.cards for code in card.codes}
        self._codes: dict[str, list[str]] = {}
        for card in self.cards:
            self._codes.setdefault(card.name, []).extend(card.codes)
        self._by_name = {card.name: card for card in reversed(self.cards)}
        self._by_key = {key_of(fold(card.name)): card for card in reversed(self.cards)}

    def coded(self, code: str) -> GameCard | None:
        return self._by_code.get(code)

    def codes_of(self, card: GameCard) -> list[str]:
        """Those of every card with its name."""
        return self._codes[card.name]

    def named(self, name: str) -> GameCard | None:
        """The exact spelling wins, since “Charizard EX” is a Basic and “Charizard ex” is not."""
        return self._by_name.get(name) or self._by_key.get(key_of(fold(name)) or b"?")

    def suggest(self, name: str, budget: Budget) -> list[str]:
        budget.spend(len(self.cards) // _NAMES_COMPARED_A_STEP * (1 + len(name) // 32))
        from rapidfuzz import fuzz, process

        near = process.extract(key_of(fold(name)), self._by_key.keys(), scorer=fuzz.ratio, score_cutoff=_LIKENESS)
        return [self._by_key[key].name for key, _, _ in near[:3]]


def file_name(game: GameName) -> str:
    return f"{game}.json.gz"


def user_path(game: GameName) -> Path:
    return user_index_path().with_name(file_name(game))


@cache
def load_game(game: GameName) -> GameIndex:
    """The later of the user's index and the shipped one, or an empty one. Read on first use."""
    found = [GameIndex("", ())]
    for path in (user_path(game), SHIPPED / file_name(game)):
        try:
            if path.exists():
                found.append(read_game(path))
        except (UnreadableIndexError, OSError) as error:
            logging.getLogger(__name__).warning(
                "Ignoring %s (%s). Run `deckodds cards update --game %s` to rebuild it.", path, error, game
            )
    return max(found, key=lambda index: index.date)


def read_game(path: Path) -> GameIndex:
    try:
        stored = json.loads(gzip.decompress(path.read_bytes()))
        if stored["format"] != FORMAT or stored["version"] > VERSION:
            raise UnreadableIndexError("it is in a format that this release does not know")
        # Further fields are ignored, so that one can be added within a format version.
        cards = [GameCard(name, cost, tuple(types), tuple(codes)) for name, cost, types, codes, *_ in stored["cards"]]
        return GameIndex(datetime.date.fromisoformat(stored["date"]).isoformat(), cards)
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UnreadableIndexError(f"it is damaged: {error}") from error


def write_game(path: Path, cards: Iterable[GameCard], date: str) -> None:
    """Replace `path` in one step, once the new file is whole. The same cards always give the same bytes."""
    stored = {"format": FORMAT, "version": VERSION, "date": date, "cards": list(cards)}
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(gzip.compress(json.dumps(stored, separators=(",", ":")).encode(), mtime=0))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
