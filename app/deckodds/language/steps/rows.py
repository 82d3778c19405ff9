"""Read each card's steps for one deck, so that their sets are rows."""

from collections.abc import Callable
from dataclasses import replace

from deckodds.budget import Budget
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions.grammar import parse
from deckodds.language.questions.vocabulary import Kind, Vocabulary, front
from deckodds.language.steps.text import ANY_CARD
from deckodds.language.steps.ways import read_steps
from deckodds.model.condition import CardSet, Count
from deckodds.model.deck import Card, Deck

_COMMANDER = "commander"
_LONGEST_NAME = 16
_ENDS_A_NAME = {"]", '"', ")"}


class StepReader:
    """A step's set ranges over `Deck.every_row`. There a modal card is its spell, since its land has an extra row."""

    def __init__(self, deck: Deck, is_magic: bool, exists: Callable[[str], bool], budget: Budget) -> None:
        """`exists` says whether words are a real name or type, which may match nothing in this deck."""
        self._everything = Deck(tuple(map(front, deck.every_row)))
        self._vocabulary = _OpenVocabulary(self._everything, budget, is_magic, exists)
        self._budget = budget
        self._sets = {ANY_CARD: CardSet((1 << len(self._everything.cards)) - 1, ANY_CARD)}
        if not self._vocabulary.find(_COMMANDER):
            self._sets[_COMMANDER] = CardSet((1 << len(deck.commanders)) - 1 << len(deck.cards), _COMMANDER)

    def with_ways(self, card: Card) -> Card:
        if not card.does:
            return card
        self._budget.spend(20 + 2 * len(card.does))
        return replace(card, ways=read_steps(card.does, self._find))

    def _find(self, text: str) -> CardSet:
        key = text.lower()
        if key not in self._sets:
            asked = parse(f"[{text}]", self._vocabulary)
            if asked.given or not isinstance(asked.goal, Count) or asked.goal != Count(asked.goal.cards):
                message = f"{quoted(text)} is not a set of cards. Write a name, a type, [A or B] or any card."
                raise DeckoddsError("bad_input", message)
            self._sets[key] = CardSet(asked.goal.cards.rows, text.strip('"'))
        return self._sets[key]


class _OpenVocabulary(Vocabulary):
    """Also knows real names and types that the deck lacks, as empty sets."""

    def __init__(self, deck: Deck, budget: Budget, is_magic: bool, exists: Callable[[str], bool]) -> None:
        super().__init__(deck, budget, is_magic)
        self._exists = exists

    def longest(self, words: list[str], start: int, kind: Kind | None = None) -> tuple[CardSet, int] | None:
        own = super().longest(words, start, kind)
        shortest = own[1] + 1 if own else start + 1
        for end in range(min(len(words), start + _LONGEST_NAME), shortest - 1, -1):
            self.budget.spend(5)
            if not _ENDS_A_NAME & set(words[start:end]) and (absent := self._absent(" ".join(words[start:end]))):
                return absent, end
        return own

    def quoted_name(self, key: str, kind: Kind | None) -> CardSet | None:
        return self.find(key, kind) or self._absent(key)

    def _absent(self, key: str) -> CardSet | None:
        return CardSet(0, key) if key[0].isalnum() and self._exists(key) else None
