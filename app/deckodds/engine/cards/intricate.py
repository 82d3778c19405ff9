"""Cards that open so many lines of play that a player may learn the deck better without them.

A card that is left out is still drawn and held, but does nothing. So a figure can only be lower for it.
"""

from collections.abc import Callable

from deckodds.engine.cards.needs import Needs
from deckodds.engine.cards.parts import every, union_of
from deckodds.engine.cards.pruning import Pruned
from deckodds.engine.cards.spelling import with_ways
from deckodds.model.abilities import Ability, Add, AddMana, Choose, Create, Grant, Later, Move, Offer, Repeat, Way
from deckodds.model.condition import Rows
from deckodds.model.deck import Deck


def _loops(way: Way) -> bool:
    is_free_to_repeat = any(
        not (each.trigger or each.taps or each.cost or each.once_a_turn or each.is_loyalty or each.is_mana)
        and all(isinstance(cost, Add) for cost in each.further_costs)
        for each in way.abilities
    )
    loops = any(each.until and every(Choose, [Way(Ability(each.effects))]) for each in every(Repeat, [way]))
    return is_free_to_repeat or loops


def _is_roundabout(way: Way) -> bool:
    """It does more than make mana, find cards and put them into play."""
    watches = any(
        each.trigger.event in ("attacks", "hits") or "it" not in each.trigger.only
        for each in way.abilities
        if each.trigger and each.trigger.event not in ("upkeep", "turn", "end")
    )
    disturbs = any(
        move.chooser == "opponent" or move.playable or (move.source in ("play", "any") and "it" not in move.only)
        for move in every(Move, [way])
    )
    others = any(every(kind, [way]) for kind in (Repeat, Later, Offer))
    return watches or disturbs or others or any(each.zone not in ("hand", "offer") for each in way.castings)


def _is_direct(way: Way) -> bool:
    """It makes mana or brings cards itself, and not only by way of another card."""
    brings = any(move.source in ("top", "library") or move.target == "play" for move in every(Move, [way]))
    adds = any(each.resource in ("land drops", "extra turns") for each in every(Add, [way]))
    return brings or adds or bool(every(AddMana, [way]) or every(Create, [way]) or way.reductions or way.as_land)


def _engines(deck: Deck, pruned: Deck) -> Rows:
    """They loop, or let other cards be cast from elsewhere."""
    lenders = _spells_where(deck, lambda way: any(each.gift.castings for each in every(Grant, [way])))
    return lenders | _spells_where(pruned, _loops)


def _roundabouts(pruned: Deck, needs: Needs) -> Rows:
    """Of a deck without its engines, which may lend such ways to every card. None where damage counts."""
    if "damage" in needs.topics:
        return 0
    used = _spells_where(pruned, lambda way: way.is_cast)
    return (
        _spells_where(pruned, _is_roundabout) | used & ~_spells_where(pruned, _is_direct) & ~needs.asked & ~needs.goals
    )


def _spells_where(deck: Deck, holds: Callable[[Way], bool]) -> Rows:
    cards = enumerate(deck.cards + deck.commanders)
    return union_of(1 << row for row, card in cards if not card.is_land and any(map(holds, card.ways)))


def intricate_rows(deck: Deck, pruned_without: Callable[[Rows], Pruned]) -> Rows:
    engines = _engines(deck, pruned_without(0).deck)
    return engines | _roundabouts(*pruned_without(engines))


def without_steps(deck: Deck, rows: Rows, wanted_in_play: Rows) -> Deck:
    return with_ways(
        deck, lambda row, card: (Way(is_cast=bool(wanted_in_play >> row & 1)),) if rows >> row & 1 else card.ways
    )
