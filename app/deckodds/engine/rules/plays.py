"""The ways in which each card of a deck can be played. Best play and the kernel both start from these."""

from dataclasses import dataclass, replace
from typing import Literal

from deckodds.model.abilities import ITS_COLOURS, USE_UP, Ability, AddMana, Way, mana_ability, mana_made
from deckodds.model.card import Card
from deckodds.model.condition import Cast
from deckodds.model.deck import Deck
from deckodds.model.game import Game
from deckodds.model.mana import FREE, Cost

_PERMANENT_TYPES = frozenset({"Creature", "Artifact", "Enchantment", "Planeswalker", "Battle", "Basic"})


@dataclass(frozen=True, slots=True)
class Play:
    """In `way`, a land's usual mana is among the abilities, and `enters_tapped` covers the row's own `tapped`."""

    how: Literal["land", "spell", "cycle"]
    cost: Cost
    way: Way
    stays: bool
    """It goes into play. Any other spell is only played, and still counts for the question."""
    must_wait: bool
    """A creature makes no mana on the turn that it enters. It can still be paid for."""


def all_cards(deck: Deck) -> tuple[Card, ...]:
    """The rows as steps number them: the deck's own, then the commanders."""
    return deck.cards + deck.commanders


def rows_to_cast(cast: Cast, deck: Deck) -> int:
    """The rows that a `cast` names, as bits over `all_cards`. None are named by a bare cost."""
    if cast.card is None:
        return 0
    leaders = [row for row, card in enumerate(deck.commanders, len(deck.cards)) if card.name == cast.card.label]
    return cast.card.rows or 1 << leaders[0]


def plays_of(card: Card, game: Game) -> tuple[Play, ...]:
    """What may be done with the card in hand, a `cast` of the question aside. A spell with no steps has none."""
    cycling = [Play("cycle", way.play.cost or FREE, way, False, False) for way in card.ways if way.cycles]
    lands = [_as_land(card, way, game) for way in _land_ways(card)]
    spells = [
        _as_spell(card, way) for way in _spell_ways(card) if way.play.cost or card.cost or not _needs_cost(card, game)
    ]
    return (*lands, *spells, *cycling)


def plays_to_cast(card: Card, cost: Cost) -> tuple[Play, ...]:
    """The ways to cast the card for a `cast` of this cost. The other half of a split card does no steps."""
    ways = [way for way in _spell_ways(card) if (way.play.cost or card.cost or FREE) == cost] or [Way()]
    return tuple(replace(_as_spell(card, way), cost=cost) for way in ways)


def plays_to_enter(card: Card, game: Game) -> tuple[Play, ...]:
    """The ways for the card to be put into play, or to be there already. Nothing is paid, further costs included."""
    if card.is_land:
        return tuple(_as_land(card, way, game) for way in _land_ways(card))
    ways = [way for way in _spell_ways(card) if way.play.cost is None] or [Way()]
    return tuple(replace(_as_spell(card, way), stays=True) for way in ways)


def _needs_cost(card: Card, game: Game) -> bool:
    return game.is_magic and card.is_real


def _is_modal(card: Card) -> bool:
    return card.is_land and card.cost is not None


def _land_ways(card: Card) -> list[Way]:
    if not card.is_land:
        return []
    ways = [way for way in card.ways if not way.cycles]
    if not _is_modal(card):
        return ways or [Way()]
    # With no word on which face does what, a modal card's steps are its spell's, but for how the land enters.
    return [way for way in ways if way.as_land] or [Way(untapped_if=ways[0].untapped_if if ways else None)]


def _spell_ways(card: Card) -> list[Way]:
    if card.is_land and not _is_modal(card):
        return []
    ways = [way for way in card.ways if not (way.cycles or way.as_land)]
    return [replace(way, untapped_if=None) for way in ways if way.lasts or way.play.effects] if card.is_land else ways


def _as_land(card: Card, way: Way, game: Game) -> Play:
    abilities = way.abilities
    if not (way.mana_abilities or way.searches) and card.produces != "" and (card.produces or game.is_magic):
        abilities = (mana_ability(AddMana(((card.produces or "",),))), *abilities)
    # For lands alone a fetch land counts as tapped if what it finds is. Here its steps say so.
    tapped = card.borrows.stated_tapped if card.borrows and way.searches else card.tapped
    abilities = tuple(map(_lost_when_used_up, _in_own_colours(abilities, card)))
    way = replace(way, abilities=abilities, enters_tapped=way.enters_tapped or bool(tapped))
    return Play("land", FREE, way, True, "Creature" in card.types and not _is_modal(card))


def _lost_when_used_up(ability: Ability) -> Ability:
    """A land no longer counts once it is used up, where a spell counts as played."""
    if USE_UP not in ability.further_costs:
        return ability
    costs = [replace(cost, target="graveyard") if cost == USE_UP else cost for cost in ability.further_costs]
    return replace(ability, further_costs=tuple(costs))


def _as_spell(card: Card, way: Way) -> Play:
    tapped = way.enters_tapped or (bool(card.tapped) and not card.is_land)
    way = replace(way, abilities=_in_own_colours(way.abilities, card), enters_tapped=tapped)
    stays = way.lasts or not _PERMANENT_TYPES.isdisjoint(card.types)
    return Play("spell", way.play.cost or card.cost or FREE, way, stays, "Creature" in card.types)


def _in_own_colours(abilities: tuple[Ability, ...], card: Card) -> tuple[Ability, ...]:
    found = []
    for ability in abilities:
        if not ability.is_mana or (ITS_COLOURS,) not in (made := mana_made(ability)).mana:
            found.append(ability)
        elif card.produces != "":
            mana = tuple((card.produces or "",) if bundle == (ITS_COLOURS,) else bundle for bundle in made.mana)
            found.append(replace(ability, effects=(replace(made, mana=mana),)))
    return tuple(found)
