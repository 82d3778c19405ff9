"""The rows that a deck gains when it is played: its tokens, and faces with types of their own."""

from collections.abc import Iterator
from dataclasses import replace

from deckodds.model.abilities import Become, Create, Token, Way
from deckodds.model.card import Card
from deckodds.model.deck import Deck
from deckodds.query.steps.ways import ways_without_a_deck


def extra_rows(deck: Deck) -> tuple[Card, ...]:
    """Their steps are still to be read."""
    cards = deck.cards + deck.commanders
    tokens = list(dict.fromkeys(token for card in cards if card.does for token in _tokens(card.does)))
    for token in tokens:
        tokens += [inner for inner in dict.fromkeys(_tokens(token.does)) if inner not in tokens]
    return (*(face for row, card in enumerate(cards) for face in _faces(card, row)), *map(_row_of, tokens))


def _tokens(does: str) -> Iterator[Token]:
    if "make" in does.lower() or "become" in does.lower() or "treasure" in does.lower():
        for way in ways_without_a_deck(does):
            yield from _tokens_of(way)


def _tokens_of(way: Way) -> Iterator[Token]:
    for grant in way.grants:
        yield from _tokens_of(grant.gift)
    for effect in way.all_effects:
        if isinstance(effect, Create | Become):
            yield from filter(None, [effect.token if isinstance(effect, Create) else effect.face])
        elif gift := getattr(effect, "gift", None):
            yield from _tokens_of(gift)


def _row_of(token: Token) -> Card:
    return Card(
        token.name,
        0,
        token.types,
        does=token.does,
        printed_value=0,
        printed_colours=token.colours,
        power=token.power,
        toughness=token.toughness,
        token=token,
    )


def _faces(card: Card, row: int) -> Iterator[Card]:
    face = Card(card.name, 0, aliases=card.aliases, produces=card.produces, face_of=row)
    if card.is_modal:
        yield replace(face, types=("Land",), printed_value=0)
    if "as " in (card.does or "").lower():
        halves = {way.types: way.play.cost or card.cost for way in ways_without_a_deck(card.does or "") if way.types}
        yield from (replace(face, types=types, cost=cost) for types, cost in halves.items())
