"""Words for what a Magic card is or does, which a deck's own names and types override."""

from collections.abc import Callable
from dataclasses import replace

from deckodds.model.abilities import ANY_COLOUR, Add, AddMana, Create, Effect, Grant, Modify, Move, Way
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet
from deckodds.model.mana import COLOUR_NAMES, LAND_TYPE_COLOURS
from deckodds.query.steps.ways import ways_without_a_deck

_LAND_WORDS = ("land", "basic", "gate", "desert", "cave", "town", *map(str.lower, LAND_TYPE_COLOURS))


def role(word: str, cards: tuple[Card, ...]) -> CardSet:
    """The rows that one of `ROLE_WORDS` stands for."""
    fits = _ROLES[word]
    land_names = tuple(card.name.lower() for card in cards if card.is_land)
    rows = sum(1 << row for row, card in enumerate(cards) if fits(card, _LAND_WORDS + land_names))
    return CardSet(rows, word if word == "tapped" else word.capitalize())


def _spell_ways(card: Card) -> list[Way]:
    if card.is_land and card.cost is None:
        return []
    ways = [way for way in ways_without_a_deck(card.does or "") if not (way.as_land or way.cycles)]
    return [replace(way, abilities=tuple(each for each in way.abilities if each.zone == "play")) for way in ways]


def _names_lands(cards: CardSet | None, land_words: tuple[str, ...]) -> bool:
    words = cards.label.lower() if cards else ""
    return any(word in words for word in land_words) and "not land" not in words


def _moves(ways: list[Way]) -> list[Move]:
    return [effect for way in ways for effect in way.all_effects if isinstance(effect, Move)]


def _is_fetch(card: Card, land_words: tuple[str, ...]) -> bool:
    moves = _moves([way for way in ways_without_a_deck(card.does or "") if not way.cycles])
    searches = any(move.source == "library" and _names_lands(move.among, land_words) for move in moves)
    return card.is_land and card.cost is None and searches


def _is_ramp(card: Card, land_words: tuple[str, ...]) -> bool:
    def ramps(effect: Effect) -> bool:
        if isinstance(effect, Move):
            return effect.target == "play" and _names_lands(effect.among, land_words)
        if isinstance(effect, Modify):
            return effect.change == "tapped" and effect.amount == -1 and _names_lands(effect.cards.among, land_words)
        if isinstance(effect, Create):
            return any(way.mana_abilities for way in ways_without_a_deck(effect.token.does if effect.token else ""))
        if isinstance(effect, Grant):
            return bool(effect.gift.mana_abilities or effect.gift.extra_mana)
        return isinstance(effect, AddMana) or effect == Add("land drops")

    def lowers_costs(way: Way) -> bool:
        """Of other cards."""
        return any(
            cut.among and (cut.less > 0 if isinstance(cut.less, int) else not cut.less.negated)
            for cut in way.reductions
        )

    return any(
        way.mana_abilities or lowers_costs(way) or any(map(ramps, (*way.all_effects, *way.grants)))
        for way in _spell_ways(card)
    )


def _draws(card: Card, _: tuple[str, ...]) -> bool:
    return any(move.source in ("top", "seen") and move.target == "hand" for move in _moves(_spell_ways(card)))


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
