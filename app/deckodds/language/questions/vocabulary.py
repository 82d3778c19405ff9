"""The names and types that a question about one deck may use."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal

from deckodds.budget import Budget
from deckodds.language.steps.roles import ROLE_WORDS, role
from deckodds.language.steps.ways import extra_rows
from deckodds.lazy import lazy
from deckodds.model.condition import CardSet, Rows
from deckodds.model.deck import Card, Deck, fold

WORD = re.compile(r"[\w\u0300-\u036f\u3099\u309a]+|\S")

Kind = Literal["name", "type"]

_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("", "s"))
"""A word is tried as it stands, then as a plural, and then as a singular."""
_ROLE_PLURALS = {"fetches": "fetch", "ramps": "ramp", "draws": "draw"}
_MISTAKABLE = re.compile(
    r"\b(?:and|or|not|no|given|by|in|of|to|at|exactly|cast|name|type|mv|produces)\b|(?:^| )\d|[^\w ',-]|^\W"
)


def key_of(name: str) -> str:
    """A name as its folded words, so that spacing around punctuation does not matter."""
    if name.isascii():
        return name.lower() if name.isalnum() else " ".join(WORD.findall(name.lower()))
    return " ".join(filter(None, map(fold, WORD.findall(name))))


class Vocabulary:
    def __init__(self, deck: Deck, budget: Budget, is_magic: bool = False, plays_cards: bool = False) -> None:
        self.deck, self.budget, self.is_magic, self._plays_cards = deck, budget, is_magic, plays_cards
        self._by_fact: dict[str, dict[Any, Rows]] = {}
        self._roles: dict[str, CardSet] = {}
        self._names: dict[str, CardSet] = {}
        self._types: dict[str, CardSet] = {}
        budget.spend(sum([3 + 2 * len(card.types) + 2 * len(card.aliases) for card in deck.cards]))
        for card_type, rows in _rows_by(card.types for card in deck.cards).items():
            _add(self._types, card_type, rows)
        others: dict[str, CardSet] = {}
        for row, card in enumerate(deck.cards + deck.commanders):
            # A commander has no row in the library.
            rows = 1 << row if row < len(deck.cards) else 0
            _add(self._names, card.name, rows)
            for alias in card.aliases:
                if alias != card.name:
                    _add(others, alias, rows, card.name)
        if len(deck.commanders) == 1 and "commander" not in self._types:
            others["commander"] = others["my commander"] = CardSet(0, deck.commanders[0].name)
        self._names = others | self._names
        self._beginnings = {
            key[: space.start()]
            for key in (*self._names, *self._types)
            if " " in key
            for space in re.finditer(" ", key)
        }

    @lazy
    def with_board(self) -> "Vocabulary":
        """Its sets hold the deck's own rows, and above those `Deck.every_row`. A zone later picks one of the two."""
        cards, commanders = self.deck.cards, self.deck.commanders
        self.budget.spend(sum(3 + len(card.does or "") for card in cards + commanders))
        board = (*map(front, cards + commanders), *extra_rows(self.deck))
        found = Vocabulary(Deck(cards + board), self.budget, self.is_magic)
        if commanders and not found.find("commander"):
            label = commanders[0].name if len(commanders) == 1 else "commander"
            rows = (1 << len(commanders)) - 1 << 2 * len(cards)
            found._names["commander"] = found._names["my commander"] = CardSet(rows, label)
            found._beginnings.add("my")
        return found

    def longest(self, words: list[str], start: int, kind: Kind | None = None) -> tuple[CardSet, int] | None:
        """The longest name or type that begins at this word, and the word after it."""
        keys = [words[start]]
        while keys[-1] in self._beginnings and start + len(keys) < len(words):
            keys.append(f"{keys[-1]} {words[start + len(keys)]}")
        self.budget.spend(4 * len(keys))
        for length in range(len(keys), 0, -1):
            if found := self.find(keys[length - 1], kind):
                return found, start + length
        return None

    def find(self, key: str, kind: Kind | None = None) -> CardSet | None:
        named = _look_up(self._names, key) if kind != "type" else None
        typed = _look_up(self._types, key) if kind != "name" and self._types else None
        if named is None and typed is None:
            return self._role(key) if self.is_magic and kind != "name" else None
        if named is None or typed is None:
            return named or typed
        return CardSet(named.rows | typed.rows, typed.label)

    def quoted_name(self, key: str, kind: Kind | None) -> CardSet | None:
        return self.find(key, kind)

    def is_free(self, card: Card) -> bool:
        """Where cards are played, a row with no cost is free, unless it is a land or a real Magic card."""
        return self._plays_cards and card.cost is None and not card.is_land and not (self.is_magic and card.is_real)

    def _role(self, key: str) -> CardSet | None:
        word = _ROLE_PLURALS.get(key, key)
        if word not in ROLE_WORDS:
            return None
        if word not in self._roles:
            self.budget.spend(sum(3 + len(card.does or "") for card in self.deck.cards))
            self._roles[word] = role(word, self.deck.cards)
        return self._roles[word]

    def rows_with(self, fact: str, fits: Callable[[Any], bool]) -> Rows:
        """`fact` is a field of `Card`, such as `mana_value`. Rows are grouped by it once, as a long set asks often."""
        if fact not in self._by_fact:
            self.budget.spend(len(self.deck.cards))
            self._by_fact[fact] = _rows_by((getattr(card, fact),) for card in self.deck.cards)
        rows_by_value = self._by_fact[fact]
        self.budget.spend(len(rows_by_value) // 4)
        return sum(rows for value, rows in rows_by_value.items() if value is not None and fits(value))

    def nearest(self, text: str) -> list[str]:
        """Names and types that the text may have been meant for."""
        from rapidfuzz import fuzz, process

        known = {**self._types, **self._names}
        self.budget.spend(len(known))
        key = key_of(text)[:100]
        close = [
            match for match, _, _ in process.extract(key, list(known), scorer=fuzz.ratio, limit=3, score_cutoff=70)
        ]
        containing = [name for name in known if len(key) > 2 and f" {key}" in f" {name}"]
        return list(dict.fromkeys(known[name].label for name in close + containing))[:3]

    def written(self, name: str) -> str:
        """The name as a question should hold it: in quotes only where it could run into the words around it."""
        key = key_of(name)
        stem = key.removesuffix("s")
        return f'"{name}"' if _MISTAKABLE.search(key) or any(stem in other for other in self._mistakable) else name

    @lazy
    def _mistakable(self) -> list[str]:
        return [key for key in (*self._names, *self._types) if _MISTAKABLE.search(key)]


def front(card: Card) -> Card:
    """On the board a modal card is its spell, since its land has an extra row."""
    return replace(card, types=tuple(kind for kind in card.types if kind != "Land")) if card.is_modal else card


def _rows_by(values_of_each_row: Iterable[tuple[Any, ...]]) -> dict[Any, Rows]:
    found: dict[Any, Rows] = {}
    for row, values in enumerate(values_of_each_row):
        for value in values:
            found[value] = found.get(value, 0) | (1 << row)
    return found


def _add(table: dict[str, CardSet], word: str, rows: int, label: str | None = None) -> None:
    key = key_of(word)
    known = table.get(key)
    table[key] = CardSet(rows, label or word) if known is None else CardSet(known.rows | rows, known.label)


def _look_up(table: dict[str, CardSet], key: str) -> CardSet | None:
    for ending, instead in _ENDINGS:
        if key.endswith(ending) and (found := table.get(key.removesuffix(ending) + instead)):
            return found
    return None
