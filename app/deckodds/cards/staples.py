"""What the staples of Yu-Gi-Oh! and Pokémon do."""

from deckodds.model.card import Card
from deckodds.model.game import Game


def with_staples(cards: tuple[Card, ...], game: Game) -> tuple[Card, ...]:
    """The same rows, with steps for those named as staples. A row's own `does` wins."""
    return cards
