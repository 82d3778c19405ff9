"""What a report says, in the parts that its page and its command share."""

from collections.abc import Collection
from typing import NamedTuple

from deckodds.language.steps.sentences import assumed_when_played, describe_steps
from deckodds.model.deck import Card
from deckodds.schema.steps import is_unknown
from deckodds.tools.deck.prepared import PreparedList

WHAT_TO_CHANGE = "What should I change?"

_UNKNOWN = "all of it, since we do not know this card"
_UNUSED = "these steps, since our player could not learn to use them well for this goal"


class Lead(NamedTuple):
    """The one figure that stands at the head of a report."""

    big: str
    small: str
    sentence: str


class Finding(NamedTuple):
    question: str
    answer: str
    detail: str = ""


def short_name(name: str) -> str:
    return name.partition(" // ")[0]


def brief_name(card: Card) -> str:
    """As players call a legend."""
    name = short_name(card.name)
    return name.partition(", ")[0] if "Legendary" in card.types else name


class Judgement(NamedTuple):
    answer: str
    facts: str
    remark: str
    method: str


class CardNote(NamedTuple):
    card: Card
    counted: str
    """Sentences on what it does in the games."""
    uncounted: str
    is_corrected: bool


def card_notes(prepared: PreparedList, not_counted: Collection[str], unused: Collection[str]) -> list[CardNote]:
    """Every card by name, commanders first. The others are the plan's lists of names."""

    def note(card: Card) -> CardNote:
        assumed = assumed_when_played(card) if card.is_land else ""
        counted = f"{describe_steps(card)} {assumed}".strip()
        if prepared.read.corrected(card.name).does_field:
            return CardNote(card, counted or "Does nothing.", "", True)
        texts = (card.uncounted, card.name in not_counted and card.uncounted_damage, card.name in unused and _UNUSED)
        uncounted = "; ".join(dict.fromkeys(text.removesuffix(".") for text in texts if text))
        return CardNote(card, counted, _UNKNOWN if is_unknown(card) else uncounted, False)

    deck = prepared.deck
    return [note(card) for card in (*deck.commanders, *sorted(deck.cards, key=lambda card: card.name)) if card.have]
