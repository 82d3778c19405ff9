"""Spelling out what a deck's steps leave unsaid: a land's mana, a plain cast, and what one card gives to others."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, cast

from deckodds.engine.cards.parts import every, face_row, just, touched_in, union_of
from deckodds.model.abilities import (
    ITS_COLOURS,
    ITSELF,
    USE_UP,
    Ability,
    Add,
    AddMana,
    Boost,
    CardsIn,
    Casting,
    Check,
    Choose,
    Effect,
    Grant,
    Later,
    Modify,
    Offer,
    Repeat,
    Resource,
    Varying,
    Way,
    mana_ability,
    mana_made,
)
from deckodds.model.condition import CardSet, Rows
from deckodds.model.deck import Card, Deck
from deckodds.model.game import Game
from deckodds.model.mana import FREE, ManaChoices

BENCHED = "benched"
"""The casting that holds a Basic Pokémon's own steps."""

_MOST_DOUBLERS, _MOST_MANA_ABILITIES = 3, 24
"""Of one card, the copies whose extra mana is counted; and the ways to tap that this may grow to."""


def with_ways(deck: Deck, ways_of: Callable[[int, Card], tuple[Way, ...]]) -> Deck:
    rows = [
        card if (ways := ways_of(row, card)) == card.ways else replace(card, ways=ways)
        for row, card in enumerate(deck.every_row)
    ]
    leaders, extras = len(deck.cards), len(deck.cards) + len(deck.commanders)
    return Deck(tuple(rows[:leaders]), tuple(rows[leaders:extras]), tuple(rows[extras:]))


def _with_each_way(deck: Deck, change: Callable[[int, Way], Way]) -> Deck:
    """`change` is given the row of the way's face."""
    return with_ways(
        deck, lambda row, card: tuple(way if way.cycles else change(face_row(deck, row, way), way) for way in card.ways)
    )


def made_explicit(deck: Deck, game: Game) -> Deck:
    """Every row but a face has a way to be played or to enter. A land's is `as_land`, and no way has grants."""
    deck = with_ways(deck, lambda _, card: () if card.face_of is not None else _own_ways(card, game))
    if basics := basics_of(deck, game):
        deck = _with_each_way(deck, lambda row, way: _benched(way, basics, game) if basics >> row & 1 else way)
    ways = [way for card in deck.every_row for way in card.ways]
    if every(Grant, ways):
        deck = _with_gifts(deck)
    for helper, payer in (("convoke", "Creature"), ("improvise", "Artifact")):
        if any(helper in way.helpers for way in ways):
            deck = _with_help(deck, helper, payer)
    if every(Offer, [way for card in deck.every_row for way in card.ways]):
        offered = union_of(rows for each, rows in touched_in(deck) if isinstance(each, Offer) and not each.by_madness)
        free = Casting("free", "offer", FREE)
        deck = _with_each_way(
            deck,
            lambda row, way: (
                replace(way, castings=(*way.castings, free)) if offered >> row & 1 and not way.as_land else way
            ),
        )
    return deck


def basics_of(deck: Deck, game: Game) -> Rows:
    """The Basic Pokémon, in a game that puts them into play."""
    return deck.of_type("Basic") if game.basics_in_play else 0


def _benched(way: Way, basics: Rows, game: Game) -> Way:
    """It is free while there is room. Its steps are for when it is played from the hand, so not as the Active."""
    own = way.play
    with_steps = Casting(BENCHED, further_costs=own.further_costs, checks=own.checks, effects=own.effects)
    room = Check(CardsIn("play", CardSet(basics, "Basic")), 0, game.basics_in_play - 1)
    play = replace(own, effects=(), further_costs=(), checks=(room,))
    return replace(way, play=play, castings=(*way.castings, *[with_steps] * bool(own.effects)), is_cast=True)


def _own_ways(card: Card, game: Game) -> tuple[Way, ...]:
    cycling, ways = [way for way in card.ways if way.cycles], [way for way in card.ways if not way.cycles]
    lands, spells = (ways or [Way()], []) if card.is_land else ([], ways)
    if card.is_modal:
        # With no word on which face does what, a modal card's steps are its spell's, but for how the land enters.
        lands = [way for way in ways if way.as_land] or [Way(untapped_if=ways[0].untapped_if if ways else None)]
        spells = [replace(way, untapped_if=None) for way in ways]
    spells = [way for way in spells if not way.as_land]
    if not spells and (card.is_modal or not card.is_land):
        spells = [Way(is_cast=card.cost is not None)]
    return (*(_as_land(card, way, game) for way in lands), *(_as_spell(card, way) for way in spells), *cycling)


def _as_land(card: Card, way: Way, game: Game) -> Way:
    abilities = way.abilities
    adds_mana = any(each.taps and every(AddMana, [Way(each)]) for each in abilities) and not way.mana_abilities
    if (
        not (way.mana_abilities or way.searches or (adds_mana and card.is_real))
        and card.produces != ""
        and (card.produces or game.is_magic)
    ):
        abilities = (mana_ability(AddMana(((card.produces or "",),))), *abilities)
    # For lands alone a fetch land counts as tapped if what it finds is. Here its steps say so.
    tapped = card.borrows.stated_tapped if card.borrows and way.searches else card.tapped
    abilities = tuple(map(_lost_when_used_up, _in_own_colours(abilities, card)))
    way = replace(way, as_land=True, abilities=abilities, enters_tapped=way.enters_tapped or bool(tapped))
    return way if card.is_modal else _with_body(card, way)


def _lost_when_used_up(ability: Ability) -> Ability:
    """A land no longer counts once it is used up, where a spell counts as played."""
    if USE_UP not in ability.further_costs:
        return ability
    costs = [replace(USE_UP, target="graveyard") if cost == USE_UP else cost for cost in ability.further_costs]
    return replace(ability, further_costs=tuple(costs))


def _as_spell(card: Card, way: Way) -> Way:
    tapped = way.enters_tapped or (bool(card.tapped) and not card.is_land)
    way = replace(way, abilities=_in_own_colours(way.abilities, card), enters_tapped=tapped)
    return way if way.types else _with_body(card, replace(way, is_cast=False) if card.token else way)


def _with_body(card: Card, way: Way) -> Way:
    """A toughness that is not a plain number is taken as 1."""
    if "Creature" not in card.types:
        return way
    attacks = any(boost.stat == "attacks" and boost.cards == ITSELF for boost in way.boosts)
    power = [Boost(ITSELF, "power", card.power)] if card.power and not attacks else []
    toughness = Boost(ITSELF, "toughness", 1 if card.toughness is None else card.toughness)
    return replace(way, boosts=(*way.boosts, *power, toughness))


def _in_own_colours(abilities: tuple[Ability, ...], card: Card) -> tuple[Ability, ...]:
    found = []
    for ability in abilities:
        made = ability.effects[0] if len(ability.effects) == 1 else None
        if not isinstance(made, AddMana) or (ITS_COLOURS,) not in made.mana:
            found.append(ability)
        elif card.produces != "":
            mana = tuple((card.produces or "",) if bundle == (ITS_COLOURS,) else bundle for bundle in made.mana)
            found.append(replace(ability, effects=(replace(made, mana=mana),)))
    return tuple(found)


def _with_help(deck: Deck, helper: str, payer: str) -> Deck:
    """Tapping a creature to convoke a spell is as good as a mana that pays only for such spells."""
    rows = deck.every_row
    helped = [face_row(deck, row, way) for row, card in enumerate(rows) for way in card.ways if helper in way.helpers]
    only_for = CardSet(union_of(1 << row for row in helped), "")

    def helping(row: int, way: Way) -> Way:
        mana = AddMana(((rows[row].colours if helper == "convoke" else "",),), only_for=only_for)
        ability = replace(mana_ability(mana), must_be_ready=False)
        return replace(way, abilities=(*way.abilities, ability)) if payer in rows[row].types else way

    return _with_each_way(deck, helping)


def _with_gifts(deck: Deck) -> Deck:
    """A gift becomes part of every card that it is for, behind a check that its giver is at work."""
    gifts: list[tuple[Grant, Any, int]] = []

    def as_flags(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(map(as_flag, effects))

    def as_flag(effect: Effect) -> Effect:
        if isinstance(effect, Grant):
            gifts.append((effect, f"gift {len(gifts)}", _MOST_DOUBLERS))
            return Add(cast(Resource, gifts[-1][1]))
        if isinstance(effect, Choose):
            return replace(
                effect, options=tuple(replace(each, effects=as_flags(each.effects)) for each in effect.options)
            )
        return replace(effect, effects=as_flags(effect.effects)) if isinstance(effect, Repeat | Later) else effect

    def giving(row: int, card: Card) -> Iterator[Way]:
        is_chosen = len({way.grants for way in card.ways if not (way.cycles or way.as_land or way.types)}) > 1
        for number, way in enumerate(card.ways, 1):
            givers = CardsIn("play", just(face_row(deck, row, way)))
            if is_chosen and way.grants:
                # Counters stand for the way that was picked.
                way = replace(way, enters_with=(Modify(ITSELF, "counters", number),))
                givers = replace(givers, measure="counters", greatest=True)
            gifts.extend(
                (grant, givers, -number if is_chosen else min(card.have, _MOST_DOUBLERS) or 1) for grant in way.grants
            )
            play, *abilities = (replace(each, effects=as_flags(each.effects)) for each in (way.play, *way.abilities))
            castings = tuple(replace(each, effects=as_flags(each.effects)) for each in way.castings)
            yield replace(way, play=play, abilities=tuple(abilities), castings=castings, grants=())

    def receiving(row: int, way: Way) -> Way:
        mine = [(grant.gift, givers, most) for grant, givers, most in gifts if grant.among.rows >> row & 1]
        for gift, givers, most in mine:
            way = _given(way, gift, Check(givers, -most, -most) if most < 0 else Check(givers))
        for gift, givers, most in mine:
            checks = [Check(givers, -most, -most)] if most < 0 else [Check(givers, n) for n in range(1, most + 1)]
            way = _with_extra_mana(way, gift.extra_mana, checks) if gift.extra_mana else way
        return way

    return _with_each_way(with_ways(deck, lambda row, card: tuple(giving(row, card))), receiving)


def _given(way: Way, gift: Way, check: Check) -> Way:
    def checked(field: str) -> tuple[Any, ...]:
        return (*getattr(way, field), *(replace(each, checks=(*each.checks, check)) for each in getattr(gift, field)))

    way = replace(way, **{field: checked(field) for field in ("abilities", "boosts", "castings", "reductions")})  # type: ignore[arg-type]
    abilities = tuple(map(_lost_when_used_up, way.abilities)) if way.as_land else way.abilities
    return replace(way, abilities=abilities, untapped_by=way.untapped_by + (check,) * gift.enters_untapped)


def _with_extra_mana(way: Way, extra: ManaChoices, checks: list[Check]) -> Way:
    """A richer twin of each mana ability, for each number of givers. The richest come first, and are tried first."""
    richer: list[Ability] = []
    for ability in way.mana_abilities:
        made = mana_made(ability)
        for check in checks if ability.taps and len(richer) < _MOST_MANA_ABILITIES else ():
            if made.times == 1:
                made = replace(
                    made, mana=tuple(dict.fromkeys(more for each in made.mana for more in _plus(each, extra)))
                )
            elif isinstance(made.times, Varying) and extra in (made.mana, ((ITS_COLOURS,),)) and len(made.mana[0]) == 1:
                made = replace(made, times=replace(made.times, plus=made.times.plus + 1))
            richer.insert(0, replace(ability, effects=(made,), checks=(*ability.checks, check)))
    return replace(way, abilities=(*richer, *way.abilities))


def _plus(bundle: tuple[str, ...], extra: ManaChoices) -> list[tuple[str, ...]]:
    if extra != ((ITS_COLOURS,),):
        return [tuple(sorted(bundle + more)) for more in extra]
    return [
        tuple(sorted((*bundle[:at], colour, colour, *bundle[at + 1 :])))
        for at, colours in enumerate(bundle)
        for colour in colours or [""]
    ]
