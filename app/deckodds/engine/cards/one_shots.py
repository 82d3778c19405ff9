"""A source that does not untap, and that is not worth untapping, is a one-shot: Mana Vault in a short game."""

from dataclasses import replace

from deckodds.engine.cards.needs import Needs
from deckodds.engine.cards.parts import touched_in, union_of
from deckodds.engine.cards.spelling import with_ways
from deckodds.model.abilities import IT, ITSELF, USE_UP, Ability, Boost, CardsIn, Choose, Modify, On, Way, mana_made
from deckodds.model.deck import Deck

_FROZEN = Boost(ITSELF, "frozen")
_UNTAP_IT = Modify(CardsIn("play", only=IT | {"tapped"}), "tapped", -1)


def with_one_shots(deck: Deck, needs: Needs, upkeeps: int) -> Deck:
    """`upkeeps` are those in which a card can be in play. Untapping at a loss only stores mana for a later turn."""
    if not any(_FROZEN in way.boosts for card in deck.every_row for way in card.ways):
        return deck
    untapped = union_of(rows for each, rows in touched_in(deck) if isinstance(each, Modify) and each != _UNTAP_IT)
    noticed = untapped | needs.in_play | needs.in_graveyard | needs.leaving

    def simplified(way: Way) -> Way:
        if way.boosts != (_FROZEN,) or way.as_land or len(way.mana_abilities) != 1:
            return way
        [tap] = way.mana_abilities
        others = [each for each in way.abilities if each is not tap]
        if tap.further_costs or not all(upkeeps < 2 and _untaps_at_a_loss(each, tap) for each in others):
            return way
        return replace(way, boosts=(), abilities=(replace(tap, further_costs=(USE_UP,)),))

    return with_ways(deck, lambda row, card: card.ways if noticed >> row & 1 else tuple(map(simplified, card.ways)))


def _untaps_at_a_loss(ability: Ability, tap: Ability) -> bool:
    match ability:
        case Ability((Choose((Ability((effect,), cost=cost), _)),), On("upkeep")) if effect == _UNTAP_IT and cost:
            return mana_made(tap).times == 1 and cost.mana_value > max(map(len, mana_made(tap).mana))
    return False
