"""The card index: facts about real cards, found by name."""

import logging
import os
import re
import threading
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.index_file import VERSION, IndexFile, UnreadableIndexError, key_of, read_index
from deckodds.cards.migration import brought_up_to_date
from deckodds.cards.outside import TOKEN
from deckodds.cards.record import CardFacts, from_line
from deckodds.cards.subtypes import subtypes
from deckodds.lazy import lazy
from deckodds.model.names import fold

__all__ = ["SHIPPED_INDEX", "CardFacts", "CardIndex", "forget_index", "load_index", "open_index", "user_index_path"]

SHIPPED_INDEX = Path(__file__).parent / "data" / "cards.tsv.gz"

_SLASHES = re.compile(r" ?/+ ?")
_MOST_SUGGESTIONS = 3
_COMPLETIONS_SCANNED = 200
_NAMES_COMPARED_A_STEP = 12


class CardIndex:
    """Lines stay unparsed until a binary search lands on them."""

    def __init__(self, file: IndexFile) -> None:
        self.date = file.date
        self.outside = file.outside
        self._lines = file.lines

    def __iter__(self) -> Iterator[CardFacts]:
        """Each card once."""
        return map(_facts, dict.fromkeys(line.partition(b"\t")[2] for line in self._lines))

    def find(self, name: str) -> CardFacts | None:
        """The card of that name, face, digital name or reskin, which may have a plural s."""
        folded = fold(name)
        return self._spelt(folded) or (self._spelt(folded[:-1]) if folded.endswith("s") else None)

    def find_exactly(self, name: str) -> CardFacts | None:
        return self._spelt(fold(name))

    def find_loosely(self, name: str) -> CardFacts | None:
        """As `find`, but failing that without regard to punctuation and spaces, or by the front face alone."""
        if found := self.find(name):
            return found
        key = key_of(fold(name))
        # The blank in "________ Goblin" is part of its name: "Goblin" alone is a token or a player's own word.
        if key and (alike := [card for card in self._under(key) if "_" in name or "_" not in card.name]):
            return min(alike, key=lambda card: key_of(fold(card.name)) != key)
        front, slashes, _ = name.partition(" // ")
        return self.find_exactly(front) if slashes else None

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
        """The nearest card names, best first, that are at least `likeness` per cent alike."""
        key = key_of(fold(name[: limits.NAME_LENGTH])).decode()
        if not key:
            return []
        budget.spend(len(self._lines) // _NAMES_COMPARED_A_STEP * (1 + len(key) // 32))
        from rapidfuzz import fuzz, process

        near = process.extract(key, self._keys, scorer=fuzz.ratio, limit=2 * _MOST_SUGGESTIONS, score_cutoff=likeness)
        names = dict.fromkeys(self._lines[position].split(b"\t")[1].decode() for _, _, position in near)
        return list(names)[:_MOST_SUGGESTIONS]

    def complete(self, prefix: str, most: int = 10) -> list[str]:
        """Names that begin so, one for each card; those whose spaces and punctuation also agree come first."""
        folded = fold(prefix[: limits.NAME_LENGTH])
        key = key_of(folded)
        if not key:
            return []
        start = bisect_left(self._lines, key)
        names: dict[str, str] = {}
        for line in self._lines[start : start + max(most, _COMPLETIONS_SCANNED)]:
            if not line.startswith(key):
                break
            card = _facts(line.partition(b"\t")[2])
            names[card.name] = next((name for name in card.aliases if key_of(fold(name)).startswith(key)), card.name)
        return sorted(names.values(), key=lambda name: (not fold(name).startswith(folded), fold(name)))[:most]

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
        key += b"\t"
        position = bisect_left(self._lines, key)
        found = []
        while position < len(self._lines) and self._lines[position].startswith(key):
            found.append(_facts(self._lines[position][len(key) :]))
            position += 1
        return found

    def _spelt(self, folded: str) -> CardFacts | None:
        """A whole card wins over another card's face, and a front face over a back."""
        best, best_rank = None, 0
        for card in self._under(key_of(folded)):
            for rank, name in enumerate(card.aliases):
                if (best is None or rank < best_rank) and _same_name(fold(name), folded):
                    best, best_rank = card, rank
        return best


def _same_name(one: str, other: str) -> bool:
    return one == other or ("/" in one and _SLASHES.sub("/", one) == _SLASHES.sub("/", other))


@lru_cache(maxsize=2048)
def _facts(line: bytes) -> CardFacts:
    return from_line(line.decode("utf-8", "replace"))


def user_index_path() -> Path:
    if folder := os.environ.get("DECKODDS_DATA_DIR"):
        return Path(folder) / SHIPPED_INDEX.name
    from platformdirs import user_data_path

    return user_data_path("deckodds", appauthor=False) / SHIPPED_INDEX.name


def open_index(path: Path) -> CardIndex:
    file = read_index(path)
    return CardIndex(file if file.version == VERSION else brought_up_to_date(file, read_index(SHIPPED_INDEX)))


_lock = threading.Lock()
_loaded: CardIndex | None = None


def load_index() -> CardIndex:
    """The user's updated index if there is a whole one, else the shipped one. Read once a process."""
    global _loaded
    with _lock:
        if _loaded is None:
            _loaded = _users_index() or open_index(SHIPPED_INDEX)
        return _loaded


def forget_index() -> None:
    """Make the next `load_index` read from disk again."""
    global _loaded
    with _lock:
        _loaded = None


def _users_index() -> CardIndex | None:
    path = user_index_path()
    try:
        return open_index(path) if path.exists() else None
    except (UnreadableIndexError, OSError) as error:
        logging.getLogger(__name__).warning(
            "Using the shipped card index in place of %s (%s). Run `deckodds cards update` to rebuild it.", path, error
        )
        return None
