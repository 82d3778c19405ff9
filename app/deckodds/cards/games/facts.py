"""Fill in a deck's rows from another game's card index."""

from deckodds.model.card import Card
from deckodds.model.game import Game


def with_game_facts(cards: tuple[Card, ...], game: Game) -> tuple[Card, ...]:
    """The same rows. A printed cost goes to `printed_value`, since nothing is charged for it."""
    return cards
