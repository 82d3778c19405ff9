"""Lists with a card on each line. Another game's lines are put in our own form, and then read as any text is."""

import json
import re
from collections.abc import Callable
from functools import partial

from deckodds.cards.games.facts import find_card
from deckodds.cards.games.identify import PITCH, game_by_names, game_by_numbers, mostly
from deckodds.cards.games.numbers import Numbered, numbered
from deckodds.cards.listing import STEPS_A_LINE, Reading, check_length, copies, read_count, tidy
from deckodds.cards.readers.card_line import with_quoted_name, without_bullet
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.readers.text import read_text
from deckodds.cards.readers.text_lines import heading_words
from deckodds.cards.vocabulary import heading_for, other_games_zone, zone_named
from deckodds.cards.written import is_written
from deckodds.cards.zones import sideboard_after_blank_line
from deckodds.model.game import GAMES, GameName

CardOn = Callable[[str], tuple[int, str] | None]
"""The count and the name on a line, or None to leave it to the reader of text."""

_LONGEST_LINE = 300
_LARGEST_COUNT = 60
_COUNT_FIRST = re.compile(r"[(\[]?[x×]?(\d{1,3}) ?(?:[x×](?: |$)|[)\]]|[ ,;:]|$) ?(.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.*?)(?:^|[ ,;])\(?[x×]? ?(\d{1,2})[x×]?\)?", re.IGNORECASE)
_BETWEEN = ",;:-–| "
_MELEE = re.compile(r"(\d{1,2}) ?\| ?(.+)")
_PICKLIST = re.compile(r"((?:\[ ?\] ?){1,15})(\w.*)")
_PRINTINGS = re.compile(r"(?:[A-Z][A-Z\d]{2,5} \d{1,4}(?:, |$))+", re.IGNORECASE)
_GAMES_BY_HEADINGS: dict[GameName, set[str]] = {
    "riftbound": {"legend", "battlefields", "runes", "champion"},
    "star-wars-unlimited": {"leader", "base"},
    "flesh-and-blood": {"hero", "arena"},
}


def read_written(pasted: Pasted) -> Reading | None:
    """A list whose `Game:` line leaves nothing to work out, or says that there is no telling."""
    if (pasted.stated and GAMES[pasted.stated].is_magic) or not pasted.new_reading().shows_its_game:
        return pasted.as_magic
    if pasted.stated and is_written(pasted.lines):
        return read_text(pasted.lines, pasted.new_reading(), None, pasted.budget)
    return None


def read_magic(pasted: Pasted) -> Reading | None:
    return pasted.as_magic if pasted.stated is None and pasted.is_magic else None


def read_numbered(pasted: Pasted) -> Reading | None:
    """`4xOP01-016`, `4 Gabumon BT15-020`, `Agumon 4 BT8-058`, `BT8-058 Agumon 4`, or a number for each copy."""
    lines: list[str] = []
    for line in pasted.lines:
        words = re.split(r"[\s,;]+", line.strip(), maxsplit=200)
        lines += words if len(words) > 1 and all(len(word) < 20 and numbered(word) for word in words) else [line]
    check_length(sum(map(bool, lines)))
    pasted.budget.spend(STEPS_A_LINE * (len(lines) - len(pasted.lines)))
    short = [line.strip() for line in lines if len(line) < _LONGEST_LINE]
    game = game_by_numbers([line for line in short if line[:1].isdigit() or numbered(line)])
    # "Mr. 3" is a name, unless most cards have a number there.
    has_middle = mostly([line for line in short if numbered(line)], lambda line: _count_in_the_middle(numbered(line)))
    card_on = partial(_numbered_card, has_middle=has_middle)
    return game and read_rewritten(pasted, lines, pasted.new_reading("Card numbers", game), card_on)


def _numbered_card(line: str, has_middle: bool) -> tuple[int, str] | None:
    if (found := numbered(line)) is None or line.startswith(("//", "#")):
        return None
    if first := _COUNT_FIRST.fullmatch(found.before):
        return int(first[1]), found._replace(before=first[2]).row_name
    if last := _COUNT_LAST.fullmatch(found.after):
        return int(last[2]), found._replace(after=last[1]).row_name
    return (has_middle and _count_in_the_middle(found)) or (1, found.row_name)


def _count_in_the_middle(found: Numbered | None) -> tuple[int, str] | None:
    if found and (middle := _COUNT_LAST.fullmatch(tidy(found.before).rstrip(_BETWEEN))):
        return int(middle[2]), found._replace(before=middle[1]).row_name
    if found and not found.before and (middle := _COUNT_FIRST.fullmatch(tidy(found.after).lstrip(_BETWEEN))):
        return int(middle[1]), found._replace(after=middle[2]).row_name
    return None


def read_star_wars(pasted: Pasted) -> Reading | None:
    """Melee's `3 | Name | Subtitle`, and SWUDB's picklist, which has a box for each copy."""
    lines = _short_lines(pasted)
    if 2 * sum(bool(_MELEE.fullmatch(line)) for line in lines) > len(lines):
        return read_rewritten(pasted, pasted.lines, pasted.new_reading("Melee", "star-wars-unlimited"), _subtitled_card)
    if not any(line.startswith("[ ] [ ]") for line in lines):
        return None
    names = [line for line in pasted.lines if not _PRINTINGS.fullmatch(tidy(line[:_LONGEST_LINE]))]
    reading = read_rewritten(
        pasted, names, pasted.new_reading("SWUDB picklist", "star-wars-unlimited"), _subtitled_card
    )
    if copies(reading.entries) > GAMES["star-wars-unlimited"].usual_library + 2:
        reading.guesses.append("A picklist does not mark its sideboard, so any sideboard cards are in the library.")
    return reading


def _subtitled_card(line: str) -> tuple[int, str] | None:
    if (found := _MELEE.fullmatch(line) or _PICKLIST.fullmatch(line)) is None:
        return None
    return read_count(found[1]) or found[1].count("["), ", ".join(map(tidy, found[2].split("|")))


def read_flesh_and_blood(pasted: Pasted) -> Reading | None:
    """`3x Sink Below (red)`."""
    names = [card[1] for card in map(_counted_card, _short_lines(pasted)) if card]
    if 2 * sum(bool(PITCH.search(name)) for name in names) <= len(names):
        return None
    return read_rewritten(pasted, pasted.lines, pasted.new_reading(None, "flesh-and-blood"), _counted_card)


def _counted_card(line: str) -> tuple[int, str] | None:
    found = _COUNT_FIRST.fullmatch(line)
    return (int(found[1]), found[2]) if found and found[2] and "#" not in line else None


def read_named(pasted: Pasted) -> Reading | None:
    """Plain names, of the game that they or their headings show, or else of the one that the user chose."""
    lines = _short_lines(pasted)
    names = [entry.name for entry in pasted.as_magic.entries]
    has_counts = any(_COUNT_FIRST.match(line) or _COUNT_LAST.fullmatch(line) for line in lines[1:] or lines)
    own_game = pasted.stated or _game_by_headings(lines) or game_by_names(names if has_counts else lines)
    game = own_game or pasted.chosen
    if game is None or GAMES[game].is_magic:
        return None

    def card_on(line: str) -> tuple[int, str] | None:
        if find_card(line, game) and not other_games_zone(line):
            return (1, line) if not has_counts or line != lines[0] else None
        if not has_counts and own_game is None and any(map(str.isalpha, line)) and not line.startswith(("#", "//")):
            return None if zone_named(heading_words(line)) or line.endswith(":") else (1, line)
        counted = _counted_card(line)
        return counted if counted and (find_card(counted[1], game) or PITCH.search(line)) else None

    reading = read_rewritten(pasted, pasted.lines, pasted.new_reading(None, game), card_on)
    if own_game is None:
        reading.shows_its_game = False
        if not reading.zone("sideboard"):
            sideboard_after_blank_line(reading)
    return reading


def _game_by_headings(lines: list[str]) -> GameName | None:
    zones = {other_games_zone(heading_words(line.partition(":")[0])) for line in lines}
    return next((game for game, own in _GAMES_BY_HEADINGS.items() if len(own & zones) > 1), None)


def _short_lines(pasted: Pasted) -> list[str]:
    return [without_bullet(tidy(line)) for line in pasted.lines if 0 < len(line) < _LONGEST_LINE]


def read_rewritten(pasted: Pasted, lines: list[str], reading: Reading, card_on: CardOn) -> Reading:
    rewritten = [_rewritten(line, card_on) if len(line) < _LONGEST_LINE else line for line in lines]
    first = next(filter(None, lines), "").strip()
    if (year := re.match(r"\d{2,4}(?= )", first)) and int(year[0]) > _LARGEST_COUNT:
        rewritten[next(place for place, line in enumerate(lines) if line)] = f"Name: {first}"
    return read_text(rewritten, reading, None, pasted.budget)


def _rewritten(line: str, card_on: CardOn) -> str:
    text = without_bullet(tidy(line))
    if with_quoted_name(text):
        return text
    label, _, rest = map(str.strip, text.partition(":"))
    if zone := other_games_zone(heading_words(text)):
        return heading_for(zone)
    if rest and (zone := other_games_zone(label)) and zone != "main":
        count, name = card_on(rest) or (None, rest)
        return f"{heading_for(zone)}: {count or ''} {name}"
    if card := card_on(text):
        name, *tags = card[1].split(" #")
        return " #".join([f"{card[0]} {json.dumps(name, ensure_ascii=False)}", *tags])
    return line
