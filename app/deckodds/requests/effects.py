"""Get a deck ready to be played: read what each of its cards does."""

from collections.abc import Mapping
from dataclasses import replace

from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.steps.rows import StepReader
from deckodds.language.steps.ways import extra_rows
from deckodds.model.deck import Card, Deck, fold
from deckodds.model.game import Game

_KEYWORDS = {"or", "and", "not", "mv", "power", "toughness", "produces", "name", "type"}


def with_steps(deck: Deck, game: Game, stated: Mapping[str, str], budget: Budget) -> Deck:
    """`stated` gives, by folded name, the request's field for each card whose steps the user wrote."""
    deck = replace(deck, extras=extra_rows(deck))
    if not any(card.does for card in deck.every_row):
        return deck
    users = StepReader(deck, game.is_magic, load_index().has_word, budget) if stated else None
    ours = StepReader(deck, game.is_magic, _may_be_absent, budget)

    def read(card: Card) -> Card:
        field = None if card.token else stated.get(fold(card.name))
        try:
            return (users if users and field else ours).with_ways(card)
        except DeckoddsError as error:
            if error.code in ("too_complex", "busy"):
                raise
            code = "bad_input" if error.code == "bad_question" else error.code
            raise DeckoddsError(code, f"What {quoted(card.name)} does: {error.message}", field or "deck") from None

    return Deck(*(tuple(map(read, cards)) for cards in (deck.cards, deck.commanders, deck.extras)))


def _may_be_absent(words: str) -> bool:
    """Our own steps may name any type, whether or not this deck's rows have been given it, and any real card."""
    return _KEYWORDS.isdisjoint(words.split()) or (" " in words and load_index().has_word(words))
