"""The ways in which each card of a pruned deck can be played. Best play and the kernel both start from these."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from deckodds.engine.cards.parts import face_row, union_of
from deckodds.model.abilities import ITSELF, Boost, Casting, Way
from deckodds.model.condition import Rows
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Game
from deckodds.model.mana import FREE, Cost

_PERMANENT_TYPES = frozenset({"Creature", "Artifact", "Enchantment", "Planeswalker", "Battle", "Basic"})
_AS_PRINTED = Casting("")
_HASTE = Boost(ITSELF, "haste")


@dataclass(frozen=True, slots=True)
class WayToPlay:
    """`way` has no castings: this is one of them, or else the printed way."""

    how: Literal["land", "spell", "cycle"]
    cost: Cost
    way: Way
    stays: bool
    """It goes into play. Any other spell is only played, and still counts for the question."""
    must_wait: bool
    """A creature makes no mana on the turn that it enters. It can still be paid for."""
    face: int | None = None
    """The extra row whose types it has, if they are not the card's."""
    zone: str = "hand"
    exiles: bool = False


def is_permanent(face: Card, way: Way) -> bool:
    return not way.cycles and (way.as_land or way.lasts or not _PERMANENT_TYPES.isdisjoint(face.types))


def paid_otherwise(deck: Deck) -> Rows:
    """The rows that are not simply paid for from the hand with their printed cost."""
    return union_of(
        1 << row
        for row, card in enumerate(deck.every_row)
        for way in card.ways
        if way.helpers
        or way.types
        or any(each.zone == "hand" for each in way.castings)
        or any(not each.among for each in way.reductions)
    )


def plays_of(deck: Deck, row: int, game: Game) -> tuple[WayToPlay, ...]:
    """What may be done with the card, a `cast` of the question aside."""
    card = deck.every_row[row]
    is_priceless = card.cost is None and game.is_magic and card.is_real
    ways = [way for way in card.ways if way.is_cast and (row < len(deck.cards) or not (way.cycles or way.as_land))]
    return tuple(
        play
        for way in ways
        for casting, play in _plays(deck, row, way)
        if not is_priceless or way.as_land or way.play.cost or casting.cost
    )


def plays_to_cast(deck: Deck, row: int, cost: Cost) -> tuple[WayToPlay, ...]:
    """The ways to cast the half that has this cost, with any legal cost. A half that has no way does no steps."""
    card = deck.every_row[row]
    spells = [way for way in card.ways if not (way.cycles or way.as_land)]
    ways = [way for way in spells if (way.play.cost or card.cost or FREE) == cost] or [Way()]
    return tuple(play for way in ways for _, play in _plays(deck, row, replace(way, play=replace(way.play, cost=cost))))


def plays_to_enter(deck: Deck, row: int) -> tuple[WayToPlay, ...]:
    """The ways for the card to be put into play, or to be there already. Nothing is paid, but a land's life."""
    card = deck.every_row[row]
    spells = [way for way in card.ways if not (way.cycles or way.as_land or way.play.cost)]
    ways = [way for way in card.ways if way.as_land] + [
        way for way in spells if not card.is_land or is_permanent(card, way)
    ]
    ways = ways or [Way()]
    return tuple(replace(next(_plays(deck, row, way))[1], stays=True) for way in ways)


def _plays(deck: Deck, row: int, way: Way) -> Iterator[tuple[Casting, WayToPlay]]:
    card, face = deck.every_row[row], face_row(deck, row, way)
    how: Literal["land", "spell", "cycle"] = "cycle" if way.cycles else "land" if way.as_land else "spell"
    stays = is_permanent(deck.every_row[face], way)
    must_wait = stays and "Creature" in deck.every_row[face].types and _HASTE not in way.boosts
    for casting in (_AS_PRINTED, *way.castings):
        cost = FREE if way.as_land else casting.cost or way.play.cost or card.cost or FREE
        cost = Cost(cost.symbols + casting.extra_cost.symbols) if casting.extra_cost else cost
        paid = way
        if way.castings:
            own = way.play
            costs, checks = own.further_costs + casting.further_costs, own.checks + casting.checks
            paid = replace(
                way,
                castings=(),
                play=replace(own, effects=casting.effects + own.effects, further_costs=costs, checks=checks),
            )
        yield (
            casting,
            WayToPlay(how, cost, paid, stays, must_wait, None if face == row else face, casting.zone, casting.exiles),
        )
