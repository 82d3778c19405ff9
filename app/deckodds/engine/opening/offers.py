"""Starts in which some hands are likelier than others, as weights by how many of certain cards a hand holds."""

from deckodds.budget import Budget
from deckodds.engine.combinatorics import hands_by_count
from deckodds.engine.opening.smoother import hand_weights
from deckodds.model.condition import Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal


def weighed_rows(deck: Deck, deal: Deal) -> Rows:
    """A smoother's lands, the type that a hand must hold, or the cards that start in it. No game has two of these."""
    if card_type := "Land" if deal.smoother else deal.start.hand_must_hold:
        return deck.of_type(card_type)
    return deal.starting_in_hand(deck)


def offer_weights(deck: Deck, deal: Deal, budget: Budget) -> list[int]:
    """In proportion to the chance of one hand with 0, 1, 2, ... of those cards. The last is for that many or more."""
    cards = deck.count(weighed_rows(deck, deal))
    if deal.smoother:
        return hand_weights(deal.smoother, deck.size, cards, deal.hand_size, budget)
    if deal.start.swaps_a_card:
        # A hand with none becomes a hand with one, and any of those is as likely as another.
        none, one, *_ = hands_by_count(deck.size, cards, deal.hand_size)
        return [0, none + one, one or 1]
    return [0] * (1 if deal.start.hand_must_hold else min(cards, deal.hand_size)) + [1]
