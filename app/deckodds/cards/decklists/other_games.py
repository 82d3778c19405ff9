"""Work out the game of a list that is not Magic's, name its cards, and find those that start outside the library."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, combinations

from deckodds.cards.card_names import numbered, spellings
from deckodds.cards.decklists.listing import WHY_LEFT_OUT, Entry, ListReading, Zone, copies
from deckodds.cards.facts import NUMBERED_GAMES, ZILLIAX, cost_type, find_card, is_cost_type
from deckodds.cards.index import indexed_as
from deckodds.model.deck import fold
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

_PITCHES = {"r": "Red", "y": "Yellow", "b": "Blue"}
_MOST_EGGS = 5
# Each set opens with its eggs. A booster has six and a starter deck one; the other sets vary.
_EGG = re.compile(r"BT\d+-00[1-6]|ST(?!11)\d+-01")
_PERHAPS_EGG = re.compile(r"(?:BT|RB|EX(?!1-))\d+-00[1-8]")
_RIFTBOUND_DECK, _BATTLEFIELDS, _RUNES, _RIFTBOUND_SIDEBOARD = 40, 3, 12, 8
_FLESH_AND_BLOOD_DECKS = (40, 60)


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
    return next((game for game in _NAMED_GAMES if mostly(names, partial(find_card, game=game))), None)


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


def settle_game(reading: ListReading, game: GameName) -> None:
    """Each change is told in `reading.guesses`. A list that was settled once stays as it is."""
    for entry in reading.entries:
        _name(entry, game)
        if entry.zone == "commander":
            entry.zone = "outside"
    if settle := _SETTLERS.get(game):
        settle(reading)
    for entry in reading.entries:
        if entry.cost is not None:
            entry.tags += (cost_type(entry.cost),)


def _name(entry: Entry, game: GameName) -> None:
    facts = find_card(entry.name, game)
    if game in NUMBERED_GAMES and (found := numbered(entry.name)):
        entry.name = f"{facts.name} {found.number}" if facts else found.row_name
    elif game == "flesh-and-blood" and (pitch := PITCH.search(entry.name)):
        colour = _PITCHES[pitch[1][0].lower()]
        entry.name, entry.tags = f"{entry.name[: pitch.start()]} ({colour.lower()})", (*entry.tags, colour)
    elif facts and indexed_as(game) != "pokemon" and (game != "yugioh" or entry.name.isdecimal()):
        entry.name = facts.name


def _has(reading: ListReading, zone: Zone) -> bool:
    return bool(reading.zone(zone)) or any(line.reason == WHY_LEFT_OUT[zone] for line in reading.left_out)


def _move(reading: ListReading, entries: list[Entry], zone: Zone, what: str) -> None:
    for entry in entries:
        entry.zone = zone
    if entries:
        first, *others = dict.fromkeys(entry.name for entry in entries)
        more = f" and {others[0]} were" if len(others) == 1 else f" and {len(others)} others were"
        reading.guesses.append(f"{first}{more if others else ' was'} taken as {what}.")


def _hearthstone(reading: ListReading) -> None:
    """Zilliax's modules, and a second Zilliax for its looks, are its sideboard."""
    named = [entry for entry in reading.zone("main") if entry.name == ZILLIAX]
    if not named:
        return
    zilliax, *looks = named
    modules = [entry for entry in reading.entries if entry.name.endswith(" Module")]
    _move(reading, [entry for entry in modules + looks if entry.zone == "main"], "sideboard", "part of Zilliax")
    zilliax.tags = tuple(tag for tag in zilliax.tags if tag != cost_type(0))
    if not (zilliax.cost or any(map(is_cost_type, zilliax.tags))):
        costs = [entry.cost or _printed_cost(entry.name) for entry in modules]
        zilliax.cost = sum(costs) if costs and all(costs) else None


def _printed_cost(name: str) -> int:
    facts = find_card(name, "hearthstone")
    return (facts.printed_value or 0) if facts else 0


def _pokemon(reading: ListReading) -> None:
    """Names that differ only in letter case add up, which “Jolteon EX” and “Jolteon ex” must not."""
    cards: dict[str, set[str]] = {}
    for entry in reading.entries:
        cards.setdefault(fold(entry.name), set()).add(fold(spellings(entry.name)[0]))
    for entry in reading.entries:
        if len(cards[fold(entry.name)]) > 1:
            entry.name = spellings(entry.name)[0]


def _one_piece(reading: ListReading) -> None:
    for entry in reading.entries:
        if (facts := find_card(entry.name, "one-piece")) and "Leader" in facts.types:
            entry.zone = "leader"
        elif fold(entry.name).startswith("don!!"):
            entry.zone = "extra"
    main = reading.zone("main")
    rows = [entry.name for entry in main]
    singles = [entry for entry in main if entry.count == 1 and rows.count(entry.name) == 1]
    if singles and copies(main) == GAMES["one-piece"].usual_library + 1 and not _has(reading, "leader"):
        # Exports put it first or last, and many a set opens with one.
        leader = max(singles, key=lambda one: (one in (main[0], main[-1]), one.name.endswith("-001")))
        _move(reading, [leader], "leader", "the leader, being a single card in a list of 51")


def _digimon(reading: ListReading) -> None:
    if _has(reading, "eggs"):
        return
    main = reading.zone("main")
    numbers = {entry.name: found.number for entry in main if (found := numbered(entry.name))}
    eggs = {name for name, number in numbers.items() if _EGG.fullmatch(number)}

    def size(names: set[str]) -> int:
        return copies([entry for entry in main if entry.name in names])

    surplus = copies(main) - GAMES["digimon"].usual_library
    if size(eggs) < surplus <= _MOST_EGGS:
        others = [name for name, number in numbers.items() if name not in eggs and _PERHAPS_EGG.fullmatch(number)]
        others = sorted(others, key=lambda name: name[-3:])[:8]
        choices = [set(more) for many in range(1, _MOST_EGGS + 1) for more in combinations(others, many)]
        choices.sort(key=lambda more: max(name[-3:] for name in more))
        eggs |= next((more for more in choices if size(eggs | more) == surplus), set())
    _move(reading, [entry for entry in main if entry.name in eggs], "eggs", "Digi-Eggs, going by the card numbers")
    if size(eggs) < surplus <= _MOST_EGGS:
        reading.guesses.append("The library has more than 50 cards. Put its Digi-Eggs under the heading “Egg Deck”.")


def _riftbound(reading: ListReading) -> None:
    """Without headings the order is the legend, the champion, the deck, battlefields, runes and the sideboard."""
    main = reading.zone("main")
    runes = [entry for entry in main if RUNE.match(entry.name)] or _runes_by_place(main)
    if runes and not _has(reading, "legend") and main[0].count == 1:
        first, last = main.index(runes[0]), main.index(runes[-1])
        fields_first = copies(main[:first]) >= 1 + _RIFTBOUND_DECK + _BATTLEFIELDS or last == len(main) - 1
        fields = main[first - _BATTLEFIELDS : first] if fields_first else main[last + 1 : last + 1 + _BATTLEFIELDS]
        _move(reading, main[:1], "legend", "the legend, coming first")
        if copies(fields) == len(fields) == _BATTLEFIELDS and not _has(reading, "battlefields"):
            _move(reading, fields, "battlefields", "the battlefields, standing beside the runes")
        if copies(main[:first]) > _RIFTBOUND_DECK:
            below = [entry for entry in main[last + 1 :] if entry.zone == "main"]
            _move(reading, below, "sideboard", "the sideboard, coming after the runes")
    for entry in runes:
        entry.zone = "runes"
    if reading.zone("legend") and not _has(reading, "champion") and copies(reading.zone("main")) >= _RIFTBOUND_DECK:
        _choose_champion(reading)


def _runes_by_place(main: list[Entry]) -> list[Entry]:
    start = 1 + _RIFTBOUND_DECK + _BATTLEFIELDS
    if copies(main) - start - _RUNES not in (0, _RIFTBOUND_SIDEBOARD):
        return []
    ends = accumulate(entry.count for entry in main)
    return [entry for entry, end in zip(main, ends, strict=True) if start < end <= start + _RUNES]


def _choose_champion(reading: ListReading) -> None:
    """It bears the legend's name, as “Viktor, Leader” does. Only one copy starts outside."""
    main = reading.zone("main")
    hero = re.split(r",| - ", fold(reading.zone("legend")[0].name))[0]
    namesakes = [entry for entry in main if re.split(r",| - ", fold(entry.name))[0] == hero]
    if found := next(iter(namesakes or [entry for entry in main[:1] if entry.count == 1]), None):
        found.count -= 1
        champion = replace(found, count=1)
        reading.entries = [entry for entry in (*reading.entries, champion) if entry.count]
        _move(reading, [champion], "champion", "the chosen champion")
    else:
        reading.guesses.append("No chosen champion was found. Put it under the heading “Champion”.")


def _star_wars(reading: ListReading) -> None:
    main = reading.zone("main")
    is_too_long = copies(main) >= GAMES["star-wars-unlimited"].usual_library + 2
    if is_too_long and copies(main[:2]) == 2 and not (_has(reading, "leader") or _has(reading, "base")):
        _move(reading, main[:1], "leader", "the leader, coming first")
        _move(reading, main[1:2], "base", "the base, coming second")


def _flesh_and_blood(reading: ListReading) -> None:
    if (size := copies(reading.zone("main"))) > min(_FLESH_AND_BLOOD_DECKS) and size not in _FLESH_AND_BLOOD_DECKS:
        reading.guesses.append(
            f"All {size} deck cards were taken as the library. Put those that you leave out under “Sideboard”."
        )


_SETTLERS: dict[GameName, Callable[[ListReading], None]] = {
    "hearthstone": _hearthstone,
    "pokemon": _pokemon,
    "one-piece": _one_piece,
    "digimon": _digimon,
    "riftbound": _riftbound,
    "star-wars-unlimited": _star_wars,
    "flesh-and-blood": _flesh_and_blood,
}
