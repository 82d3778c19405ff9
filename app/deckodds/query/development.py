"""What a card does for your cards and mana, apart from combat, damage and life."""

from dataclasses import replace
from functools import lru_cache

from deckodds.model.abilities import (
    Ability,
    Add,
    AddMana,
    Create,
    Effect,
    Grant,
    Modify,
    Move,
    Offer,
    Shuffle,
    Way,
    within,
)
from deckodds.model.card import Card
from deckodds.model.condition import PLAYED_ZONES, Count, Question
from deckodds.query.steps.ways import ways_without_a_deck

_UNTAPPED, _TAPPED = Way(), Way(enters_tapped=True)


def develops(card: Card) -> bool:
    return bool(card.does and developing_ways(card.does))


def bears_on(card: Card, question: Question) -> bool:
    """Whether its steps are worth showing or weighing for this question."""
    return bool(card.does) if is_about_the_board(question) else develops(card)


def is_about_the_board(question: Question) -> bool:
    return any(isinstance(leaf, Count) and leaf.zone in PLAYED_ZONES for leaf in question.leaves())


@lru_cache(maxsize=1024)
def developing_ways(does: str) -> tuple[Way, ...]:
    """Without combat, damage and life. Empty if only a plain spell or land is left, as of a shock land."""
    ways = tuple(dict.fromkeys(map(_developing, ways_without_a_deck(does))))
    return () if _UNTAPPED in ways and set(ways) <= {_UNTAPPED, _TAPPED} else ways


def _developing(way: Way) -> Way:
    return replace(
        way,
        play=_ability(way.play),
        abilities=tuple(each for each in map(_ability, way.abilities) if each.effects),
        grants=tuple(filter(_develops, way.grants)),
        castings=tuple(each for each in way.castings if each.name != "kicker"),
        boosts=tuple(boost for boost in way.boosts if boost.stat == "frozen"),
        enters_with=(),
        is_cast=True,
    )


def _ability(ability: Ability) -> Ability:
    costs = tuple(cost for cost in ability.further_costs if not (isinstance(cost, Add) and cost.resource == "life"))
    return replace(ability, effects=tuple(filter(_develops, within(ability.effects))), further_costs=costs)


def _develops(effect: Effect) -> bool:
    match effect:
        case Move():
            return not ("it" in effect.only and effect.target in ("graveyard", "played", "exile"))
        case Add():
            return effect.resource in ("land drops", "extra turns", "skipped draws", "draw bans")
        case Modify():
            return effect.change == "tapped" and not effect.cards.only & {"it", "untapped"}
        case Create():
            return bool(effect.token and developing_ways(effect.token.does))
        case Grant():
            return _developing(effect.gift) != _UNTAPPED
    return isinstance(effect, AddMana | Offer | Shuffle)
