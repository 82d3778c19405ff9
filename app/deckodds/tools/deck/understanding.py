"""What a played report understood of each card, and what it did not."""

from typing import NamedTuple

from deckodds.model.card import Card
from deckodds.tools.deck.prepared import PreparedList
from deckodds.wording.steps import assumed_when_played, describe_steps

_UNKNOWN = "all of it, since we do not know this card"


class CardNote(NamedTuple):
    card: Card
    counted: str
    """Sentences on what it does in the games."""
    uncounted: str
    is_corrected: bool


def card_notes(prepared: PreparedList) -> list[CardNote]:
    """Every card by name, commanders first. One with nothing counted or uncounted is a plain spell or land."""
    deck = prepared.deck
    cards = [card for card in (*deck.commanders, *sorted(deck.cards, key=lambda card: card.name)) if card.have]
    return [_note(card, bool(prepared.read.corrected(card.name).does_field)) for card in cards]


def _note(card: Card, is_corrected: bool) -> CardNote:
    counted = f"{describe_steps(card)} {assumed_when_played(card) if card.is_land else ''}".strip()
    if is_corrected:
        return CardNote(card, counted or "Does nothing.", "", is_corrected)
    is_unknown = not (card.types or card.cost)
    return CardNote(card, counted, _UNKNOWN if is_unknown else card.uncounted.removesuffix("."), is_corrected)
