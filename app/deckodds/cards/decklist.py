"""Read a decklist in any form that players have one in."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.encoding import check_size, decode
from deckodds.cards.index import CardFacts, CardIndex, load_index
from deckodds.cards.listing import (
    STEPS_A_LINE,
    Decklist,
    Entry,
    LeftOut,
    Reading,
    Unknown,
    Zone,
    check_length,
    name_too_long,
    tidy,
    too_large,
    unreadable,
    visible,
)
from deckodds.cards.readers import forge, pokemon, table, xml_deck, yugioh
from deckodds.cards.readers.text import PLAIN, read_text
from deckodds.cards.vocabulary import CARD_TYPES, as_type, is_type_heading, type_named
from deckodds.cards.written import take_notes, write_decklist
from deckodds.cards.zones import choose_commanders, settle_zones
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.card import Card
from deckodds.model.game import GameName
from deckodds.model.names import fold

__all__ = ["Decklist", "LeftOut", "Unknown", "decode", "read_decklist", "write_decklist"]

_WHY_LEFT_OUT: dict[Zone, str] = {
    "companion": "A companion starts outside the deck.",
    "maybeboard": "It is in the maybeboard.",
    "tokens": "It is a token.",
    "extra": "The extra deck is not drawn from.",
    "outside": "The list keeps it outside the deck.",
}
_JSON = re.compile(r'[\s\[]{0,100}\{\s{0,100}"')
_HTML_TAG = re.compile(r"</?\w{1,10}>")
_SUGGESTIONS_SHARE = 0.1
_CHARACTERS_A_STEP = 2


def read_decklist(
    text: str,
    budget: Budget,
    game: GameName | None = None,
    means: Mapping[str, str] | None = None,
    commanders: Sequence[str] | None = None,
) -> Decklist:
    """Every line ends up as a card, a heading, the title, or in `left_out`; every guess is told.

    `game` and `commanders` are the user's choices, which win over the list's. `means` gives the card that was meant
    by a misspelt name: it helps to find the commander, while the cards keep their names as listed.
    """
    meant = {fold(name): card for name, card in (means or {}).items()}
    check_size(len(text))
    try:
        reading = _read(visible(text), budget)
    except DeckoddsError as error:
        if error.code == "too_complex":
            raise too_large(
                "That is too much text to read as a decklist. Give one deck, a card on each line."
            ) from None
        raise
    index = load_index() if reading.is_magic else None
    _drop_empty_entries(reading)
    if index is not None:
        _use_full_names(reading, index)
        settle_zones(reading, index, meant)
        if commanders is not None:
            choose_commanders(reading, commanders, index, meant)
    cards, leaders, sideboard = (_rows(reading.zone(zone), index) for zone in ("main", "commander", "sideboard"))
    for zone, reason in _WHY_LEFT_OUT.items():
        for card in _rows(reading.zone(zone), index):
            reading.leave_out(f"{card.have} {card.name}", reason)
    if not cards:
        raise unreadable(_why_empty(reading))
    own_game = (reading.game or "magic") if index is None else "commander" if leaders else "magic"
    return Decklist(
        cards=cards,
        commanders=leaders,
        sideboard=sideboard,
        left_out=tuple(reading.left_out),
        unknown=_unknown({"commander": leaders, "main": cards, "sideboard": sideboard}, index, budget) if index else (),
        guesses=tuple(dict.fromkeys(reading.guesses)),
        form=reading.form,
        game=game or own_game,
        own_game=own_game,
        title=reading.title,
    )


def _why_empty(reading: Reading) -> str:
    if reading.entries:
        return "That list has no cards in its main deck. Put them above any sideboard, or under the heading “Deck”."
    first = reading.left_out[0] if reading.left_out else None
    example = f" {quoted(first.text)} was left out: {first.reason[:1].lower()}{first.reason[1:]}" if first else ""
    return f"That list has no cards in it.{example} Give each card a line with its count, such as “4 Lightning Bolt”."


def _read(text: str, budget: Budget) -> Reading:
    lines = _lines(text)
    budget.spend(STEPS_A_LINE * sum(map(bool, lines)) + len(text) // _CHARACTERS_A_STEP)
    lines, notes = take_notes(lines)
    if notes.game is None:
        if _JSON.match(text):
            raise unreadable("That looks like JSON, not a decklist. Export the deck as text or CSV instead.")
        if xml_deck.is_xml(text):
            return xml_deck.read_xml(text, budget)
        if yugioh.is_ydke(text):
            return yugioh.read_ydke(text)
        if yugioh.is_ydk(lines):
            return yugioh.read_ydk(lines)
        if forge.is_forge(lines):
            return forge.read_forge(lines)
        if header := table.find_header(lines):
            return table.read_deck_rows(lines, header)
        if pokemon.is_pokemon(lines):
            notes.game, notes.form = "pokemon", "Pokémon TCG Live"
        elif yugioh.has_yugioh_headings(lines) and not _names_magic_cards(lines, budget):
            notes.game = "yugioh"
            notes.guesses.append("The list was taken as Yu-Gi-Oh!, going by its headings.")
    if notes.game == "pokemon":
        return pokemon.read_pokemon(lines, notes, budget)
    return read_text(lines, notes, load_index() if notes.is_magic else None, budget)


def _lines(text: str) -> list[str]:
    """Blank lines are empty, and a run of them is cut to three, which is all that a reader tells apart."""
    lines: list[str] = []
    for line in text.replace("\r\r\n", "\n").splitlines():
        if line.strip():
            lines.append(line)
        elif any(lines[-3:]):
            lines.append("")
    check_length(sum(map(bool, lines)))
    return lines


def _names_magic_cards(lines: list[str], budget: Budget) -> bool:
    index = load_index()
    budget.spend(STEPS_A_LINE * sum(map(bool, lines)))
    entries = read_text(lines, Reading(PLAIN), index, budget).entries
    return 2 * sum(index.find_loosely(entry.name) is not None for entry in entries) > len(entries)


def _drop_empty_entries(reading: Reading) -> None:
    for entry in reading.entries:
        entry.name = tidy(entry.name)
        if len(entry.name) > limits.NAME_LENGTH:
            raise name_too_long(entry.name)
        if not reading.is_magic and entry.zone == "commander":
            entry.zone = "outside"
        if not (entry.count and fold(entry.name)):
            reading.leave_out(f"{entry.count} {entry.name}", "It has no copies, or no name.")
    reading.entries = [entry for entry in reading.entries if entry.count and fold(entry.name)]


def _use_full_names(reading: Reading, index: CardIndex) -> None:
    for entry in reading.entries:
        if facts := index.find_loosely(entry.name) or index.find_loosely(_repaired(entry.name)):
            entry.name = facts.name


def _repaired(name: str) -> str:
    """Undo what copying does to a name: HTML, and UTF-8 that was once read as Windows-1252."""
    with suppress(UnicodeError):
        name = name.encode("cp1252").decode()
    return html.unescape(_HTML_TAG.sub("", name))


def _rows(entries: list[Entry], index: CardIndex | None) -> tuple[Card, ...]:
    rows: dict[str, Card] = {}
    for entry in entries:
        row = rows.get(fold(entry.name), Card(entry.name, 0))
        types = _distinct([*row.types, *_types(entry, index.find_exactly(entry.name) if index else None)])
        if len(types) > limits.TYPES_PER_ROW:
            raise too_large(f"{quoted(entry.name)} has more than {limits.TYPES_PER_ROW} tags. Take some off.")
        rows[fold(entry.name)] = replace(row, have=row.have + entry.count, types=types)
    if len(rows) > limits.ROWS:
        raise too_large(f"That list has more than {limits.ROWS:,} different cards. Give one deck, not a collection.")
    if sum(row.have for row in rows.values()) > limits.CARDS:
        most = max(rows.values(), key=lambda row: row.have)
        raise too_large(
            f"That list has more than {limits.CARDS:,} cards, {most.have:,} of them {quoted(most.name)}. "
            "Check the counts."
        )
    return tuple(rows.values())


def _types(entry: Entry, facts: CardFacts | None) -> list[str]:
    """Players file cards by how they use them, so a real card is a land only if the index says so."""
    several_types = is_type_heading(entry.group) and not type_named(entry.group)
    group = "" if several_types else as_type(entry.group)
    if facts and (group in CARD_TYPES - set(facts.types) or (group == "Spell" and facts.is_land and not facts.cost)):
        group = ""
    types = filter(None, [group, *map(as_type, entry.tags)])
    return [kind for kind in types if not (facts and kind in ("Land", "Basic") and kind not in facts.types)]


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    first_spellings: dict[str, str] = {}
    for word in words:
        first_spellings.setdefault(fold(word), word)
    return tuple(first_spellings.values())


def _unknown(zones: Mapping[Zone, tuple[Card, ...]], index: CardIndex, budget: Budget) -> tuple[Unknown, ...]:
    unknown: dict[str, Unknown] = {}
    for zone, cards in zones.items():
        for card in cards:
            if index.find_exactly(card.name) is None:
                first = unknown.get(card.name, Unknown(card.name, 0, (), zone))
                unknown[card.name] = replace(first, have=first.have + card.have)
    lands = {card.name for cards in zones.values() for card in cards if card.is_land}

    def is_land(name: str) -> bool:
        return bool((facts := index.find_exactly(name)) and facts.is_land)

    def suggest_in_turn() -> None:
        for name, found in unknown.items():
            near = index.suggest(name, budget)
            if name in lands:
                near.sort(key=is_land, reverse=True)
            unknown[name] = replace(found, suggestions=tuple(near))

    budget.extra(suggest_in_turn, _SUGGESTIONS_SHARE)
    return tuple(unknown.values())
