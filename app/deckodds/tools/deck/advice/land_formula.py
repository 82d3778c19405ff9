"""Frank Karsten's 2022 estimate of how many lands a deck wants."""

from deckodds.cards.index import load_index
from deckodds.cards.record import COMPANION
from deckodds.query.roles import role
from deckodds.tools.deck.prepared import PreparedList

_CHEAP = 2
_FOR_A_CHEAP_SPELL, _FOR_A_COMPANION = 0.28, 0.27


def karstens_estimate(prepared: PreparedList, usual_costs_only: bool = False) -> float:
    """`usual_costs_only` leaves out of the mean those spells that are seldom cast for their printed cost."""
    deck = prepared.deck
    counted = [card for card in deck.cards if not (card.is_land or (usual_costs_only and card.cost_varies))]
    spells = [(card.have, card.mana_value) for card in counted if card.mana_value is not None]
    if usual_costs_only and not spells:
        return karstens_estimate(prepared)
    mean = sum(copies * value for copies, value in spells) / max(1, sum(copies for copies, _ in spells))
    helpers = deck.cards_in(role("ramp", deck.cards).rows | role("draw", deck.cards).rows)
    cheap = sum(card.have for card in helpers if not card.is_land and (card.mana_value or 0) <= _CHEAP)
    if deck.size == 99:
        return 31.42 + 3.13 * mean - _FOR_A_CHEAP_SPELL * cheap
    for_sixty = 19.59 + 1.90 * mean + (_FOR_A_COMPANION if _has_companion(prepared) else 0)
    return for_sixty * deck.size / 60 - _FOR_A_CHEAP_SPELL * cheap


def _has_companion(prepared: PreparedList) -> bool:
    """Lists put it in the sideboard."""
    known = (load_index().find(card.name) for card in prepared.read.sideboard)
    return any(facts and COMPANION in facts.roles for facts in known)
