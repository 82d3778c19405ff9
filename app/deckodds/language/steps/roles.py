"""What a card's steps are good for: words such as Ramp, and whether they help with your cards and mana."""

from dataclasses import replace
from functools import lru_cache

from deckodds.language.steps.ways import ways_without_a_deck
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
    Pick,
    Reduction,
    Shuffle,
    Token,
    Way,
    within,
)
from deckodds.model.condition import CardSet
from deckodds.model.deck import Card
from deckodds.model.mana import COLOUR_LETTERS, LAND_TYPE_COLOURS

ROLE_WORDS = (*COLOUR_LETTERS, "tapped", "fetch", "ramp", "draw")
"""A deck's own names and types override these."""
ROLE_NAMES = tuple(word if word == "tapped" else word.capitalize() for word in ROLE_WORDS if word != "colorless")

_LAND_WORDS = ("land", "basic", "gate", "desert", "cave", "town", *map(str.lower, LAND_TYPE_COLOURS))
_DEPENDABLE = ("upkeep", "turn", "combat", "second main", "end", "arrival", "enters", "cast")

_UNTAPPED, _TAPPED = Way(), Way(enters_tapped=True)


def role(word: str, cards: tuple[Card, ...]) -> CardSet:
    """The rows that one of `ROLE_WORDS` stands for."""
    land_words = _LAND_WORDS + tuple(card.name.lower() for card in cards if card.is_land)
    rows = sum(1 << row for row, card in enumerate(cards) if _has_role(card, word, land_words))
    return CardSet(rows, word if word == "tapped" else word.capitalize())


def _has_role(card: Card, word: str, land_words: tuple[str, ...]) -> bool:
    match word:
        case "tapped":
            # Cards that are no land and make no mana use `enters tapped` only to wait a turn.
            first = ways_without_a_deck(card.does or "")[:1]
            return bool(card.tapped) or any(way.enters_tapped and (card.is_land or way.mana_abilities) for way in first)
        case "fetch":
            moves = _moves(_dependable_ways(card))
            searches = any(move.source == "library" and _names_lands(move.among, land_words) for move in moves)
            return card.is_land and card.cost is None and searches
        case "ramp":
            return _is_ramp(card, land_words)
        case "draw":
            trips = {(move.source, move.target) for move in _moves(_spell_ways(card))}
            return ("top", "hand") in trips or trips >= {("top", "seen"), ("seen", "hand")}
        case "colourless" | "colorless":
            return card.mana_value is not None and not card.colours
    return COLOUR_LETTERS[word] in card.colours


def _dependable_ways(card: Card) -> list[Way]:
    """Without cycling, or abilities that wait for combat or for a card to go."""

    def counts(ability: Ability) -> bool:
        return ability.zone == "play" and (ability.trigger is None or ability.trigger.event in _DEPENDABLE)

    ways = ways_without_a_deck(card.does or "")
    return [replace(way, abilities=tuple(filter(counts, way.abilities))) for way in ways if not way.cycles]


def _spell_ways(card: Card) -> list[Way]:
    return [] if card.is_land and card.cost is None else [way for way in _dependable_ways(card) if not way.as_land]


def _names_lands(cards: CardSet | None, land_words: tuple[str, ...]) -> bool:
    words = cards.label.lower() if cards else ""
    return any(word in words for word in land_words) and "not land" not in words


def _moves(ways: list[Way]) -> list[Move]:
    return [effect for way in ways for effect in way.all_effects if isinstance(effect, Move)]


def _is_ramp(card: Card, land_words: tuple[str, ...]) -> bool:
    def ramps(part: Effect | Reduction, before: object) -> bool:
        match part:
            case Move(target="play", among=among):
                return _names_lands(among, land_words)
            case Modify(cards, "tapped", -1):
                return _names_lands((before.cards if isinstance(before, Pick) else cards).among, land_words)
            case Create(Token(does=does)):
                return any(way.mana_abilities for way in ways_without_a_deck(does))
            case Grant(gift=gift):
                return bool(gift.mana_abilities or gift.extra_mana)
            case Reduction(among, less):
                return among is not None and (less > 0 if isinstance(less, int) else not less.negated)
        return isinstance(part, AddMana) or part == Add("land drops")

    ways = _spell_ways(card)
    parts: list[Effect | Reduction] = []
    for way in ways:
        parts += (*way.all_effects, *way.grants, *way.reductions)
    return any(way.mana_abilities for way in ways) or any(map(ramps, parts, [None, *parts]))


def develops(card: Card) -> bool:
    """Whether it does anything for your cards and mana."""
    return bool(card.does and developing_ways(card.does))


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
