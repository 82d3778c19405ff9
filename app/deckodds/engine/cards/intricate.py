"""Cards that open so many lines of play that a player may learn the deck better without them.

A card that is left out is still drawn and held, but does nothing. So a figure can only be lower for it.
"""

from deckodds.engine.cards.needs import Needs
from deckodds.engine.cards.parts import every, union_of
from deckodds.engine.cards.spelling import with_ways
from deckodds.model.abilities import Ability, Add, Choose, Grant, Later, Move, Offer, Repeat, Way
from deckodds.model.card_set import Rows
from deckodds.model.deck import Deck


def _is_an_engine(way: Way) -> bool:
    """It loops, or changes what other cards can do."""
    is_free_to_repeat = any(
        not (each.trigger or each.taps or each.cost or each.once_a_turn or each.is_loyalty or each.is_mana)
        and all(isinstance(cost, Add) for cost in each.further_costs)
        for each in way.abilities
    )
    loops = any(each.until and every(Choose, [Way(Ability(each.effects))]) for each in every(Repeat, [way]))
    return is_free_to_repeat or loops or bool(every(Grant, [way]))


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
    return watches or disturbs or others or any(each.zone != "hand" for each in way.castings)


def intricate_rows(deck: Deck, needs: Needs) -> Rows:
    """Of a pruned deck. Lands are never among them, and where damage counts only engines are."""
    return union_of(
        1 << row
        for row, card in enumerate(deck.cards + deck.commanders)
        for way in card.ways
        if not card.is_land and (_is_an_engine(way) or ("damage" not in needs.topics and _is_roundabout(way)))
    )


def without_steps(deck: Deck, rows: Rows, wanted_in_play: Rows) -> Deck:
    return with_ways(
        deck, lambda row, card: (Way(is_cast=bool(wanted_in_play >> row & 1)),) if rows >> row & 1 else card.ways
    )
