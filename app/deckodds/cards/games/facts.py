"""Fill in a deck's rows from another game's card index."""

import re
from dataclasses import replace

from deckodds.cards.games.numbers import numbered
from deckodds.cards.games.pokemon import EVOLUTION, find_pokemon
from deckodds.cards.index import CardFacts, indexed_as, load_index
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES, Game, GameName

NUMBERED_GAMES: tuple[GameName, ...] = ("one-piece", "digimon", "riftbound", "star-wars-unlimited")
ZILLIAX = "Zilliax Deluxe 3000"
"""It is printed at no cost, and costs what its modules do."""

_COST = re.compile(r"cost (\d{1,3})", re.IGNORECASE)
_GAME_NAMES = {game.title: name for name, game in GAMES.items()}
# What parts a card's short name from its version, subtitle or pitch.
_VERSION_MARKS: dict[GameName, str] = {
    "lorcana": " - ",
    "riftbound": ", ",
    "star-wars-unlimited": ", ",
    "flesh-and-blood": " (",
}
_RIVAL_TYPES = ({"inkable", "uninkable"}, {"basic", "stage 1", "stage 2", fold(EVOLUTION)})


def cost_type(cost: int) -> str:
    """A printed cost travels through lists, rows and links as this type."""
    return f"Cost {cost}"


def is_cost_type(kind: str) -> bool:
    return bool(_COST.fullmatch(kind))


def find_card(name: str, game: GameName) -> CardFacts | None:
    """By its card number, its passcode or its name."""
    index = load_index(game)
    if game in NUMBERED_GAMES:
        return index.coded(found.number) if (found := numbered(name)) else None
    if indexed_as(game) == "pokemon":
        return find_pokemon(name, index)
    coded = index.coded(name.lstrip("0")) if game == "yugioh" else None
    return index.find_exactly(name) or coded or index.find_alike(name)


def with_game_facts(cards: tuple[Card, ...], game: Game) -> tuple[Card, ...]:
    """The same rows. A printed cost goes to `printed_value`, since nothing is charged for it."""
    return tuple(_filled(card, _GAME_NAMES.get(game.title, "other")) for card in cards)


def _filled(card: Card, game: GameName) -> Card:
    """What the row states is added, or wins."""
    facts = find_card(card.name, game)
    stated_costs = [int(cost[1]) for cost in map(_COST.fullmatch, card.types) if cost]
    printed = facts.printed_value if facts and facts.name != ZILLIAX and card.cost is None else None
    cost = stated_costs[-1] if stated_costs else printed
    stated = set(map(fold, card.types))
    settled = stated.union(*(rivals for rivals in _RIVAL_TYPES if rivals & stated))
    types = [kind for kind in card.types if not is_cost_type(kind)]
    types += [kind for kind in facts.types if fold(kind) not in settled] if facts else []
    others = _other_names(card.name, facts, game)
    return replace(
        card,
        types=tuple(types if cost is None else [*types, cost_type(cost)]),
        printed_value=card.printed_value if cost is None else cost,
        aliases=tuple(dict.fromkeys([card.name, *others])) if others else card.aliases,
    )


def _other_names(name: str, facts: CardFacts | None, game: GameName) -> list[str]:
    names = [facts.name] if facts else []
    if facts and game == "yugioh":
        names += load_index(game).codes_of(facts)
    if game in NUMBERED_GAMES and (found := numbered(name)):
        names += [found.words, found.number]
    if mark := _VERSION_MARKS.get(game):
        names += [known.partition(mark)[0] for known in (name, *names)]
    return [other for other in names if other and other != name]
