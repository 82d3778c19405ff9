"""A game's card index: facts about real cards, found by name or code."""

import logging
import os
import re
import threading
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cachetools import cached

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.card_names import key_of, translated_basic
from deckodds.cards.index_file import (
    CODE_MARK,
    VERSION,
    IndexFile,
    UnreadableIndexError,
    brought_up_to_date,
    facts_on,
    read_index,
)
from deckodds.cards.record import DATA, TOKEN, CardFacts, CardPool, subtypes
from deckodds.lazy import lazy
from deckodds.model.deck import fold
from deckodds.model.game import GAMES, GameName

SHIPPED_INDEX = DATA / "cards.tsv.gz"

_NO_INDEX = IndexFile(VERSION, "", [], {})
_SLASHES = re.compile(r" ?/+ ?")
_MOST_SUGGESTIONS = 3
_SHORT_NAME = 5
_COMPLETIONS_SCANNED = 200
_NAMES_COMPARED_A_STEP = 12


class CardIndex:
    """Lines stay unparsed until a binary search lands on them."""

    def __init__(self, file: IndexFile) -> None:
        self.date = file.date
        """Empty if there is no index of the game."""
        self.outside = file.outside
        codes = _starting(file.lines, CODE_MARK)
        self._lines = file.lines[: codes.start] + file.lines[codes.stop :]
        self._coded = {line.partition(b"\t")[0].removeprefix(CODE_MARK).decode(): line for line in file.lines[codes]}

    def __iter__(self) -> Iterator[CardFacts]:
        """Each card once."""
        return map(facts_on, {line.partition(b"\t")[2]: line for line in self._lines}.values())

    def pool(self) -> CardPool:
        coded = {code: facts_on(line) for code, line in self._coded.items()}
        return CardPool({fold(card.name): card for card in self}, self.outside, coded)

    def coded(self, code: str) -> CardFacts | None:
        return facts_on(self._coded[code]) if code in self._coded else None

    def codes_of(self, card: CardFacts) -> list[str]:
        """Those of every card with its name."""
        return self._codes_by_name.get(card.name, [])

    def find(self, name: str) -> CardFacts | None:
        """The card of that name, face, digital name or reskin, which may have a plural s."""
        folded = fold(name)
        return self._spelt(folded) or (self._spelt(folded[:-1]) if folded.endswith("s") else None)

    def find_exactly(self, name: str) -> CardFacts | None:
        return self._spelt(fold(name))

    def find_alike(self, name: str) -> CardFacts | None:
        """Without regard to punctuation and spaces."""
        key = key_of(fold(name))
        # The blank in "________ Goblin" is part of its name: "Goblin" alone is a token or a player's own word.
        alike = [card for card in self._under(key) if key and ("_" in name or "_" not in card.name)]
        return min(alike, key=lambda card: key_of(fold(card.name)) != key, default=None)

    def find_loosely(self, name: str) -> CardFacts | None:
        """As `find` or `find_alike`, or by the front face alone."""
        if found := self.find(name) or self.find_alike(name):
            return found
        front, slashes, _ = name.partition(" // ")
        return self.find_exactly(front) if slashes else None

    def has_loosely(self, name: str) -> bool:
        """Whether a list may mean a card by this name, or a basic land in another language."""
        return self is not NO_CARDS and bool(self.find_loosely(name) or translated_basic(name))

    def is_library_card(self, name: str) -> bool:
        return self.has_loosely(name) and not self.never_in_library(name)

    def never_in_library(self, name: str) -> str:
        """A player's word for what this is, such as "plane" or "token", or "" if it may be in a library."""
        key = key_of(fold(name))
        if kind := self._outside_keys.get(key):
            card = self.find_exactly(name)
            # A name that a real card answers to is that card's, unless the card is the very thing listed.
            return kind if card is None or (kind != TOKEN and fold(card.name) in self.outside) else ""
        kind = fold(name).rpartition(" ")[2]
        return kind if kind in (TOKEN, "emblem") and " " in fold(name) and not self.find_loosely(name) else ""

    def has_word(self, words: str) -> bool:
        """Whether these words are a card's name or type, whatever their spacing and punctuation."""
        key = key_of(fold(words))
        if {words.title(), words.title().removesuffix("s")} & subtypes():
            return True
        return any(stem in self._type_keys or self._under(stem) for stem in {key, key.removesuffix(b"s")} if stem)

    def suggest(self, name: str, budget: Budget, likeness: int = 72) -> list[str]:
        """The nearest card names, best first, that are `likeness` per cent alike, or for a short name one slip off."""
        key = key_of(fold(name[: limits.NAME_LENGTH])).decode()
        if not key:
            return []
        budget.spend(len(self._lines) // _NAMES_COMPARED_A_STEP * (1 + len(key) // 32))
        from rapidfuzz import distance, fuzz, process

        is_short = len(key) <= _SHORT_NAME
        scorer: Any = distance.OSA.distance if is_short else fuzz.ratio
        near = process.extract(key, self._keys, scorer=scorer, limit=None, score_cutoff=1 if is_short else likeness)
        lines = [self._lines[position] for other, _, position in near if not is_short or _is_slip(key, other)]
        names = dict.fromkeys(line.split(b"\t")[1].decode() for line in lines)
        return list(names)[:_MOST_SUGGESTIONS]

    def complete(self, prefix: str, most: int = 10) -> list[str]:
        """Names that begin so, one for each card; those whose spaces and punctuation also agree come first."""
        folded = fold(prefix[: limits.NAME_LENGTH])
        key = key_of(folded)
        if not key:
            return []
        names: dict[str, str] = {}
        for card in map(facts_on, self._lines[_starting(self._lines, key)][: max(most, _COMPLETIONS_SCANNED)]):
            names[card.name] = next((name for name in card.aliases if key_of(fold(name)).startswith(key)), card.name)
        return sorted(names.values(), key=lambda name: (not fold(name).startswith(folded), fold(name)))[:most]

    @lazy
    def _codes_by_name(self) -> dict[str, list[str]]:
        codes: dict[str, list[str]] = {}
        for code, line in self._coded.items():
            codes.setdefault(line.split(b"\t")[1].decode(), []).append(code)
        return codes

    @lazy
    def _outside_keys(self) -> dict[bytes, str]:
        return {key_of(name): kind for name, kind in self.outside.items()}

    @lazy
    def _keys(self) -> list[str]:
        return [line[: line.index(b"\t")].decode() for line in self._lines]

    @lazy
    def _type_keys(self) -> set[bytes]:
        type_lines = {line.split(b"\t", 3)[2] for line in self._lines}
        return {key_of(fold(kind)) for types in type_lines for kind in types.decode().split("|")}

    def _under(self, key: bytes) -> list[CardFacts]:
        return list(map(facts_on, self._lines[_starting(self._lines, key + b"\t")]))

    def _spelt(self, folded: str) -> CardFacts | None:
        """A whole card wins over another card's face, and a front face over a back."""
        best, best_rank = None, 0
        for card in self._under(key_of(folded)):
            for rank, name in enumerate(card.aliases):
                if (best is None or rank < best_rank) and _same_name(fold(name), folded):
                    best, best_rank = card, rank
        return best


def _starting(lines: list[bytes], prefix: bytes) -> slice:
    """No UTF-8 holds the byte 0xff, so that sorts after every line with this prefix."""
    return slice(bisect_left(lines, prefix), bisect_left(lines, prefix + b"\xff"))


NO_CARDS = CardIndex(_NO_INDEX)
"""For reading a list whose names are not to be looked up."""


def _is_slip(typed: str, key: str) -> bool:
    """Most short words are a letter away from some card, as "Ramp" is from "Camp", and are no misspelling of it."""
    has_same_ends = (typed[0], typed[-1]) == (key[:1], key[-1:])
    has_wrong_letter = len(typed) == len(key) and sorted(typed) != sorted(key)
    return typed == key or (has_same_ends and len(typed) >= _SHORT_NAME - 1 + has_wrong_letter)


def _same_name(one: str, other: str) -> bool:
    return one == other or ("/" in one and _SLASHES.sub("/", one) == _SLASHES.sub("/", other))


def indexed_as(game: GameName) -> GameName:
    """The game whose index holds this one's cards."""
    return "magic" if GAMES[game].is_magic else "pokemon" if game == "pokemon-pocket" else game


def shipped_index_path(game: GameName) -> Path:
    return SHIPPED_INDEX if game == "magic" else SHIPPED_INDEX.with_name(f"{game}.tsv.gz")


def user_index_path(game: GameName = "magic") -> Path:
    from platformdirs import user_data_path

    folder = os.environ.get("DECKODDS_DATA_DIR") or user_data_path("deckodds", appauthor=False)
    return Path(folder) / shipped_index_path(game).name


def open_index(path: Path | None, game: GameName = "magic") -> CardIndex:
    """The index at `path`, or with None the one that ships, which for most games is empty."""
    shipped = read_index(ours) if (ours := shipped_index_path(game)).exists() else _NO_INDEX
    return CardIndex(brought_up_to_date(read_index(path), shipped, game == "magic") if path else shipped)


@cached({}, key=lambda game="magic": indexed_as(game), lock=threading.Lock())
def load_index(game: GameName = "magic") -> CardIndex:
    """The user's updated index if there is a whole one, else the shipped one."""
    game = indexed_as(game)
    newest = user_index_path(game)
    # Other games' version 1 had another ending.
    for path in (newest, newest.with_name(f"{game}.json.gz")):
        try:
            if path.exists():
                return open_index(path, game)
        except (UnreadableIndexError, OSError) as error:
            logging.getLogger(__name__).warning(
                "Ignoring %s (%s). Run `deckodds cards update --game %s` to rebuild it.", path, error, game
            )
    return open_index(None, game)
