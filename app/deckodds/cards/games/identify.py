"""Work out the game of a list whose form does not say."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from deckodds.cards.games.facts import find_card
from deckodds.cards.games.numbers import numbered
from deckodds.cards.listing import Entry, copies
from deckodds.model.game import GAMES, GameName

PITCH = re.compile(r" ?[(\[](red|yel(?:low)?|blue?)[)\]]$", re.IGNORECASE)
RUNE = re.compile(r"(?:fury|calm|mind|body|chaos|order) runes?\b", re.IGNORECASE)

_NAMED_GAMES: tuple[GameName, ...] = ("lorcana", "hearthstone", "yugioh", "pokemon")
_FEWEST_NAMES = 3
# For each game: the sizes of a list that does not mark what starts outside the deck, and the most copies of a card.
_LIST_SHAPES: dict[GameName, tuple[range, int]] = {
    "marvel-snap": (range(12, 13), 1),
    "pokemon-pocket": (range(20, 21), 2),
    "hearthstone": (range(30, 41, 10), 2),
    "yugioh": (range(40, 61), 3),
    "riftbound": (range(39, 45), 3),
    "star-wars-unlimited": (range(50, 63), 3),
    "one-piece": (range(50, 52), 4),
    "digimon": (range(50, 56), 4),
    "lorcana": (range(60, 65), 4),
    "pokemon": (range(60, 61), 20),
    "flesh-and-blood": (range(60, 81), 3),
}


def mostly(names: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(name)) for name in names) > len(names)


def game_by_numbers(names: Sequence[str]) -> GameName | None:
    games = Counter(found.game for found in map(numbered, names) if found)
    if 2 * games.total() <= len(names):
        return None
    return next((game for game, _ in games.most_common() if game), None)


def game_by_names(names: Sequence[str]) -> GameName | None:
    """For a list whose cards are not Magic's."""
    if game := game_by_numbers(names):
        return game
    if mostly(names, PITCH.search):
        return "flesh-and-blood"
    if len(set(names)) < _FEWEST_NAMES:
        return None
    if any(map(RUNE.match, names)):
        return "riftbound"
    for game in _NAMED_GAMES:
        if 2 * sum(find_card(name, game) is not None for name in names) > len(names):
            return game
    return None


def games_that_fit(library: list[Entry]) -> tuple[GameName, ...]:
    """By the list's size and its copies of a card, the best fit first. Magic and house rules always fit."""
    size, rows = copies(library), Counter[str]()
    for entry in library:
        rows[entry.name] += entry.count
    most = max(rows.values(), default=0)
    fits = [game for game, (sizes, limit) in _LIST_SHAPES.items() if size in sizes and most <= limit]
    if not fits:
        # Rows such as "12 Starters" stand for several cards.
        fits = [game for game in _LIST_SHAPES if GAMES[game].usual_library == size]
    fits.sort(key=lambda game: (_LIST_SHAPES[game][1] != most, abs(GAMES[game].usual_library - size)))
    return (*fits[:3], "magic", "other")
