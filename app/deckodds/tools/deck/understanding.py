"""What a played report understood of each card, and what it did not."""

from typing import NamedTuple

from deckodds.model.card import Card
from deckodds.query.development import develops
from deckodds.requests.not_counted import is_unknown
from deckodds.tools.deck.prepared import PreparedList
from deckodds.wording.steps import assumed_when_played, describe_steps

_UNKNOWN = "all of it, since we do not know this card"


class CardNote(NamedTuple):
    card: Card
    counted: str
    """Sentences on what it does in the games."""
    uncounted: str
    is_corrected: bool
    is_plain: bool
    """It does nothing for your cards or mana, so it makes no difference to a report."""


def card_notes(prepared: PreparedList) -> list[CardNote]:
    """Every card by name, commanders first."""
    deck = prepared.deck
    cards = [card for card in (*deck.commanders, *sorted(deck.cards, key=lambda card: card.name)) if card.have]
    return [_note(card, bool(prepared.read.corrected(card.name).does_field)) for card in cards]


def _note(card: Card, is_corrected: bool) -> CardNote:
    assumed = assumed_when_played(card) if card.is_land else ""
    counted = f"{describe_steps(card)} {assumed}".strip()
    if is_corrected:
        return CardNote(card, counted or "Does nothing.", "", True, False)
    uncounted = _UNKNOWN if is_unknown(card) else card.uncounted.removesuffix(".")
    return CardNote(card, counted, uncounted, False, not (uncounted or assumed or develops(card)))
