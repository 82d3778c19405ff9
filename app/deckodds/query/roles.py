"""Words for what a Magic card is or does, which a deck's own names and types override."""

from collections.abc import Callable
from dataclasses import replace

from deckodds.model.abilities import (
    ANY_COLOUR,
    Ability,
    Add,
    AddMana,
    Create,
    Effect,
    Grant,
    Modify,
    Move,
    Pick,
    Reduction,
    Token,
    Way,
)
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet
from deckodds.model.mana import COLOUR_NAMES, LAND_TYPE_COLOURS
from deckodds.query.steps.ways import ways_without_a_deck

_LAND_WORDS = ("land", "basic", "gate", "desert", "cave", "town", *map(str.lower, LAND_TYPE_COLOURS))
_DEPENDABLE = ("upkeep", "turn", "combat", "second main", "end", "arrival", "enters", "cast")


def role(word: str, cards: tuple[Card, ...]) -> CardSet:
    """The rows that one of `ROLE_WORDS` stands for."""
    fits = _ROLES[word]
    land_names = tuple(card.name.lower() for card in cards if card.is_land)
    rows = sum(1 << row for row, card in enumerate(cards) if fits(card, _LAND_WORDS + land_names))
    return CardSet(rows, word if word == "tapped" else word.capitalize())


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


def _is_fetch(card: Card, land_words: tuple[str, ...]) -> bool:
    moves = _moves(_dependable_ways(card))
    searches = any(move.source == "library" and _names_lands(move.among, land_words) for move in moves)
    return card.is_land and card.cost is None and searches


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


def _draws(card: Card, _: tuple[str, ...]) -> bool:
    trips = {(move.source, move.target) for move in _moves(_spell_ways(card))}
    return ("top", "hand") in trips or trips >= {("top", "seen"), ("seen", "hand")}


def _is_tapped(card: Card, _: tuple[str, ...]) -> bool:
    """Other cards use `enters tapped` only to wait a turn."""
    ways = ways_without_a_deck(card.does or "")
    return bool(card.tapped) or any(way.enters_tapped and (card.is_land or way.mana_abilities) for way in ways[:1])


def _has_colour(colour: str) -> Callable[[Card, tuple[str, ...]], bool]:
    return lambda card, _: colour in card.colours


def _is_colourless(card: Card, _: tuple[str, ...]) -> bool:
    return card.mana_value is not None and not card.colours


_ROLES: dict[str, Callable[[Card, tuple[str, ...]], bool]] = {
    **{COLOUR_NAMES[colour]: _has_colour(colour) for colour in ANY_COLOUR},
    "colourless": _is_colourless,
    "colorless": _is_colourless,
    "tapped": _is_tapped,
    "fetch": _is_fetch,
    "ramp": _is_ramp,
    "draw": _draws,
}


ROLE_WORDS = frozenset(_ROLES)
ROLE_NAMES = tuple(word if word == "tapped" else word.capitalize() for word in _ROLES if word != "colorless")
