"""Lists with a card on each line. Another game's lines are put in our own form, and then read as any text is."""

import json
import re
from collections.abc import Callable
from functools import partial

from deckodds.cards.card_names import Numbered, numbered, tidy, translated_basic
from deckodds.cards.decklists.card_line import with_quoted_name, without_bullet
from deckodds.cards.decklists.listing import STEPS_A_LINE, ListReading, check_length, copies, read_count
from deckodds.cards.decklists.magic_zones import sideboard_after_blank_line
from deckodds.cards.decklists.other_games import PITCH, game_by_names, game_by_numbers, mostly
from deckodds.cards.decklists.pasted import Pasted, read_text
from deckodds.cards.decklists.text_lines import heading_words
from deckodds.cards.decklists.vocabulary import heading_for, other_games_zone, zone_named
from deckodds.cards.decklists.written import is_written
from deckodds.cards.facts import find_card
from deckodds.cards.index import NO_CARDS
from deckodds.model.deck import fold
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
_YUGIOH_HEADING = re.compile(r"\W{0,4}(?:extra deck|monsters?(?: cards)?|traps?(?: cards)?)\W{0,4}\d{0,3}\W{0,4}")

_POKEMON_HEADING = re.compile(r"\W{0,4}pokemons?(?: cards)?\W{0,4}\d{0,3}\W{0,4}")
_ENERGY = re.compile(r"\W{0,2}\d{1,2}x? (?:basic \S{1,12} energy\b|.{1,30} energy [a-z]{2,6} \d{1,3}$)")
_SET = r"(?:[A-Z][A-Z0-9]{1,4}(?:-[A-Z]{1,4})?|Energy|151|(?:sv|swsh|sm|xy|bw)\d{1,2}(?:pt5|[a-z])?)"
# As 128, 105a, GG6, SWSH250, TG05/TG30, or an Unown's letter.
_NUMBER = r"(?:[A-Za-z]{0,4}\d{1,3}[A-Za-z]?(?:/[A-Z]{0,4}\d{1,3})?|(?<=UF )[A-Z!?])"
_PROMO = r"(?:SWSH|SVP|SM|XY|BW|HGSS|DP)\d{2,3}[a-z]?"
_PRINTING = re.compile(rf" (?:{_SET} {_NUMBER}|\({_SET}[ -]{_NUMBER}\)|{_PROMO})(?: PH)?(?=$| #)")
_ANY_CASE_PRINTING = re.compile(_PRINTING.pattern, re.IGNORECASE)
_POCKET_PRINTING = re.compile(r" [(\[]?((?:[A-D]\d[a-z]?|P(?:ROMO)?-[A-D])[ -]\d{1,3})[)\]]?(?=$| #)", re.IGNORECASE)
_ENERGY_ZONE = re.compile(r"energy ?: ?[a-z]{4,9}(?:[ ,/&]{1,3}[a-z]{3,9}){0,3}", re.IGNORECASE)
_POCKET_CARD = re.compile(r"(\d{1,2})(?:[x×]| [x×](?! speed))? (.+)", re.IGNORECASE)


def read_written(pasted: Pasted) -> ListReading | None:
    """A list whose `Game:` line leaves nothing to work out, or says that there is no telling."""
    if (pasted.stated and GAMES[pasted.stated].is_magic) or not pasted.new_reading().shows_its_game:
        return pasted.as_magic
    if pasted.stated and is_written(pasted.lines):
        return read_text(pasted.lines, pasted.new_reading(), NO_CARDS, pasted.budget)
    return None


def read_magic(pasted: Pasted) -> ListReading | None:
    return pasted.as_magic if pasted.stated is None and pasted.is_magic else None


def read_headed_yugioh(pasted: Pasted) -> ListReading | None:
    """Names under headings such as "Monsters" and "Extra Deck"."""
    if pasted.stated is None and any(_YUGIOH_HEADING.fullmatch(fold(line)) for line in pasted.lines if len(line) < 40):
        reading = pasted.new_reading(None, "yugioh")
        reading.guesses.append("The list was taken as Yu-Gi-Oh!, going by its headings.")
    elif pasted.stated == "yugioh":
        reading = pasted.new_reading()
    else:
        return None
    return read_text(pasted.lines, reading, NO_CARDS, pasted.budget)


def read_numbered(pasted: Pasted) -> ListReading | None:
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


def read_star_wars(pasted: Pasted) -> ListReading | None:
    """Melee's `3 | Name | Subtitle`, and SWUDB's picklist, which has a box for each copy."""
    lines = _short_lines(pasted)
    if mostly(lines, _MELEE.fullmatch):
        return read_rewritten(pasted, pasted.lines, pasted.new_reading("Melee", "star-wars-unlimited"), _subtitled_card)
    if not any(line.startswith("[ ] [ ]") for line in lines):
        return None
    names = [line for line in pasted.lines if not _PRINTINGS.fullmatch(tidy(line[:_LONGEST_LINE]))]
    reading = pasted.new_reading("SWUDB picklist", "star-wars-unlimited")
    read_rewritten(pasted, names, reading, _subtitled_card)
    if copies(reading.entries) > GAMES["star-wars-unlimited"].usual_library + 2:
        reading.guesses.append("A picklist does not mark its sideboard, so any sideboard cards are in the library.")
    return reading


def _subtitled_card(line: str) -> tuple[int, str] | None:
    if (found := _MELEE.fullmatch(line) or _PICKLIST.fullmatch(line)) is None:
        return None
    return read_count(found[1]) or found[1].count("["), ", ".join(map(tidy, found[2].split("|")))


def read_flesh_and_blood(pasted: Pasted) -> ListReading | None:
    """`3x Sink Below (red)`."""
    names = [card[1] for card in map(_counted_card, _short_lines(pasted)) if card]
    if not mostly(names, PITCH.search):
        return None
    return read_rewritten(pasted, pasted.lines, pasted.new_reading(None, "flesh-and-blood"), _counted_card)


def _counted_card(line: str) -> tuple[int, str] | None:
    found = _COUNT_FIRST.fullmatch(line)
    return (int(found[1]), found[2]) if found and found[2] and "#" not in line else None


def read_named(pasted: Pasted) -> ListReading | None:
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


def read_rewritten(pasted: Pasted, lines: list[str], reading: ListReading, card_on: CardOn) -> ListReading:
    rewritten = [_rewritten(line, card_on) if len(line) < _LONGEST_LINE else line for line in lines]
    first = next(filter(None, lines), "").strip()
    if (year := re.match(r"\d{2,4}(?= )", first)) and int(year[0]) > _LARGEST_COUNT:
        rewritten[next(place for place, line in enumerate(lines) if line)] = f"Name: {first}"
    return read_text(rewritten, reading, NO_CARDS, pasted.budget)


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


def read_pocket(pasted: Pasted) -> ListReading | None:
    """Pokémon TCG Pocket's lists differ from the card game's in their set codes: `2 Snivy A1a 4`."""
    is_stated = pasted.stated == "pokemon-pocket"
    if not is_stated and (pasted.stated or not mostly(_counted_lines(pasted), _POCKET_PRINTING.search)):
        return None
    reading, lines = pasted.new_reading(None if is_stated else "Pokémon TCG Pocket", "pokemon-pocket"), []
    for line in map(tidy, pasted.lines):
        if _ENERGY_ZONE.fullmatch(line):
            reading.leave_out(line, "Energy comes from the Energy Zone, not from the deck.")
        else:
            lines.append(line)
    read_rewritten(pasted, lines, reading, _pocket_card)
    # B2 is also the card game's Base Set 2.
    return reading if is_stated or copies(reading.entries) < 2 * GAMES["pokemon-pocket"].usual_library else None


def _pocket_card(line: str) -> tuple[int, str] | None:
    """A line with no name, as `2 A1 096`, is named by its printing."""
    counted = _POCKET_CARD.fullmatch(line)
    return (int(counted[1]), _POCKET_PRINTING.sub("", counted[2])) if counted else None


def read_headed_pokemon(pasted: Pasted) -> ListReading | None:
    """Pokémon TCG Live, and the exports that copy it: `4 Dreepy TWM 128` under Pokémon, Trainer and Energy."""
    short = [fold(line) for line in pasted.lines if len(line) < 80]
    shows_it = any(_POKEMON_HEADING.fullmatch(line) or _ENERGY.match(line) for line in short)
    return _read_pokemon(pasted) if pasted.stated == "pokemon" or (shows_it and pasted.stated is None) else None


def read_pokemon_printings(pasted: Pasted) -> ListReading | None:
    """With no heading and no Energy, only the printings show the game. Translated Magic lists have lands."""
    if pasted.stated or any(translated_basic(entry.name) for entry in pasted.as_magic.entries):
        return None
    return (
        _read_pokemon(pasted) if mostly(_counted_lines(pasted), lambda line: _without_printing(line) != line) else None
    )


def _counted_lines(pasted: Pasted) -> list[str]:
    return [tidy(line) for line in pasted.lines if line.lstrip("-*• ")[:1].isdigit() and len(line) < 200]


def _read_pokemon(pasted: Pasted) -> ListReading:
    """Printings of one name add up. The export does not say which Pokémon are Basic; a `#Basic` tag can."""
    reading = pasted.new_reading(None if pasted.stated else "Pokémon TCG Live", "pokemon")
    return read_rewritten(pasted, list(map(_without_printing, pasted.lines)), reading, lambda _: None)


def _without_printing(line: str) -> str:
    if '"' in line or len(line) > 200:
        return line
    line = tidy(line)
    shorter = (_ANY_CASE_PRINTING if line.islower() or line.isupper() else _PRINTING).sub("", line)
    # In "3 Basic {R} Energy 10" the last word is part of the name.
    if " energy " in line.lower() and "energy" not in shorter.lower():
        return re.sub(r" \d+(?=$| #)", "", line)
    return shorter
