"""The card index's lands that could help a deck's colours, in groups that play alike."""

from dataclasses import replace
from functools import lru_cache

from deckodds.cards.index import CardIndex, load_index
from deckodds.cards.record import COMMANDER_COLOURS, CardFacts
from deckodds.language.steps.roles import developing_ways
from deckodds.model.abilities import Ability, AddMana, Way, mana_ability, mana_made
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES
from deckodds.model.mana import ANY_COLOUR, BASIC_LANDS
from deckodds.requests.decks import build_deck
from deckodds.requests.effects import with_steps
from deckodds.tools.deck.advice.candidates import colours_wanted, usual_most
from deckodds.tools.deck.prepared import PreparedList

_STEPS_TO_READ_THE_INDEX = 400_000
_SHARE_OF_SPELLS = 0.25
"""A land whose mana is only for some spells is worth trying if they are so many of the deck's."""


def lands_that_play_alike(prepared: PreparedList) -> list[list[Card]]:
    """The likeliest groups come first, in case the steps run out."""
    prepared.budget.spend(_STEPS_TO_READ_THE_INDEX)
    wanted = colours_wanted(prepared)
    allowed = set("".join(card.identity or card.colours for card in prepared.deck.commanders)) or wanted
    full = {fold(card.name) for card in prepared.deck.cards if card.have >= usual_most(card, prepared)}
    offered = [land for land in _lands(load_index()) if set(land.identity) <= allowed and fold(land.name) not in full]
    offered = [land for land in offered if prepared.deck.commanders or land.borrows != COMMANDER_COLOURS]
    groups: dict[object, list[Card]] = {}
    for land in _in_this_deck([land for land in offered if _may_fix(land, wanted)], prepared):
        makes = wanted & set(land.produces or "")
        if len(makes) >= min(2, len(wanted)) or _has_mana_for_this_deck(land, prepared):
            groups.setdefault(_likeness(land, makes, prepared), []).append(land)
    return sorted(
        groups.values(), key=lambda group: (bool(group[0].tapped), -len(wanted & set(group[0].produces or "")))
    )


@lru_cache(maxsize=1)
def _lands(index: CardIndex) -> list[CardFacts]:
    """Without basics, lands that are also spells, and Arena's rebalanced copies."""
    lands = (card for card in index if card.is_land and not card.cost)
    return [land for land in lands if "Basic" not in land.types and not land.name.startswith("A-")]


def _may_fix(land: CardFacts, wanted: set[str]) -> bool:
    makes_enough = len(wanted & set(land.produces or "")) >= min(2, len(wanted))
    return makes_enough or bool(land.borrows or _makes_more_than_its_colours(land.does))


def _makes_more_than_its_colours(does: str) -> bool:
    """Any colour, or several colourless, for no more than a tap."""
    abilities = [ability for way in developing_ways(does) for ability in way.mana_abilities]
    made = [mana_made(each).mana for each in abilities if not (each.cost or each.further_costs or each.checks)]
    return any(bundle == (ANY_COLOUR,) or bundle[:2] == ("C", "C") for mana in made for bundle in mana)


def _in_this_deck(lands: list[CardFacts], prepared: PreparedList) -> list[Card]:
    """With what they fetch, borrow and pay for worked out."""
    read, game, budget = prepared.read, GAMES[prepared.read.game], prepared.budget
    deck = build_deck([*read.stated, *(Card(land.name, 0) for land in lands)], read.commanders, None, game, budget)
    names = {land.name for land in lands}
    return [card for card in with_steps(deck, game, {}, budget).cards if card.name in names]


def _has_mana_for_this_deck(land: Card, prepared: PreparedList) -> bool:
    if not _makes_more_than_its_colours(land.does or ""):
        return False
    deck = prepared.deck
    made = [mana_made(ability) for way in land.ways for ability in way.mana_abilities]
    limited = [mana.only_for.rows for mana in made if mana.only_for]
    spells = (1 << len(deck.cards) - 1) - 1 & ~deck.of_type("Land")
    return not limited or any(deck.count(rows & spells) >= _SHARE_OF_SPELLS * deck.count(spells) for rows in limited)


def _likeness(land: Card, makes: set[str], prepared: PreparedList) -> object:
    types = frozenset(land.types) & set(BASIC_LANDS.values())
    ways = developing_ways(land.does or "")
    if land.borrows and land.borrows.lender == "fetch":
        held = {kind for card in prepared.deck.cards if card.is_land and card.have for kind in card.types}
        is_free = any(not (each.cost and each.cost.mana_value) for way in ways for each in _searches(way))
        return frozenset(land.borrows.reaches) & held, land.tapped, is_free
    return frozenset(makes), land.tapped, frozenset(map(_beyond_its_colours, ways)) - {Way()}, types


def _searches(way: Way) -> list[Ability]:
    return [ability for ability in way.abilities if Way(abilities=(ability,)).searches]


def _beyond_its_colours(way: Way) -> Way:
    """Without the plain taps for one mana, which `produces` already tells."""

    def is_plain(ability: Ability) -> bool:
        mana = mana_made(ability).mana
        return len(mana[0]) == 1 and ability == mana_ability(AddMana(mana))

    return replace(way, abilities=tuple(each for each in way.abilities if not (each.is_mana and is_plain(each))))
