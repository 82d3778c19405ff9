"""Deckodds' own short form of a list: plain text, with what a reading found kept in comments."""

import json
import re

from deckodds.cards.card_names import key_of, shortened, tidy, translated_basic
from deckodds.cards.decklists.listing import PLAIN, Decklist, ListReading
from deckodds.cards.decklists.vocabulary import is_type_heading, zone_named
from deckodds.cards.index import NO_CARDS, load_index
from deckodds.cards.record import LEADER, CardFacts
from deckodds.model.deck import Card, fold
from deckodds.model.game import GAMES, GameName

_GAME = re.compile(r"game ?: ?(.{1,30})", re.IGNORECASE)
_NOTE = re.compile(r"// (Read from|Guess|Left out): (.+)")
_REASON = " // "
_UNCLEAR = "unclear"
_MOST_LEFT_OUT = 200
_SHORT_FACE = 8
_PLAIN_WORDS = re.compile(r"[^\W\d_]{2,}(?:(?:,? |['’-])[^\W\d_]+)*|[0-9]{5,10}")
_WRITTEN_LINE = re.compile(rf'|Name: .*|Commander|Deck|Sideboard|\d+ (?:".*"|{_PLAIN_WORDS.pattern})(?: #.*)?')
_GAMES_BY_NAME: dict[str, GameName] = {
    key_of(fold(word)).decode(): name for name, game in GAMES.items() for word in (name, game.title)
} | {"duelcommander": "commander"}


def write_decklist(decklist: Decklist) -> str:
    """Text that `read_decklist` reads back to the same list, with nothing left to guess."""
    # A list of one game that is played by another's rules must still be read as its own.
    own = decklist.own_game or decklist.game
    game = GAMES[decklist.game if GAMES[own].is_magic and GAMES[decklist.game].is_magic else own]
    lines = [f"Game: {_UNCLEAR if decklist.likely_games else game.title}"]
    if decklist.title:
        lines.append(f"Name: {decklist.title}")
    for heading, cards in _parts(decklist).items():
        lines += [heading, *(_card_line(card, game.is_magic) for card in cards)]
    if decklist.form != PLAIN:
        lines.append(f"// Read from: {decklist.form}")
    lines += [f"// Guess: {guess}" for guess in decklist.guesses]
    lines += [f"// Left out: {left.text}{_REASON}{left.reason}" for left in decklist.left_out[:_MOST_LEFT_OUT]]
    if more := decklist.left_out[_MOST_LEFT_OUT:]:
        lines.append(f"// Left out: {len(more)} more lines{_REASON}They are too many to keep.")
    return "\n".join(lines)


def export_decklist(decklist: Decklist) -> str:
    """Text to paste into a deck site: Arena's headings, and tags only on cards that the index does not know."""
    index = load_index() if GAMES[decklist.game].is_magic else NO_CARDS

    def line(card: Card) -> str:
        if index.find_exactly(card.name):
            return f"{card.have} {card.name}"
        return _card_line(card, is_magic=False)

    parts = _parts(decklist)
    if not decklist.commanders and index is not NO_CARDS:
        # A legend at the top of 100 cards would be read back as the commander.
        first = min(decklist.cards, key=lambda card: _can_lead(index.find_exactly(card.name)))
        parts["Deck"] = (first, *(card for card in decklist.cards if card is not first))
    return "\n\n".join("\n".join([heading, *map(line, cards)]) for heading, cards in parts.items())


def _can_lead(facts: CardFacts | None) -> bool:
    return facts is not None and LEADER in facts.roles


def _parts(decklist: Decklist) -> dict[str, tuple[Card, ...]]:
    parts = {"Commander": decklist.commanders, "Deck": decklist.cards, "Sideboard": decklist.sideboard}
    return {heading: kept for heading, cards in parts.items() if (kept := tuple(card for card in cards if card.have))}


def is_written(lines: list[str]) -> bool:
    """Whether these lines, without their notes, are all as `write_decklist` gives them."""
    return all(_WRITTEN_LINE.fullmatch(line) for line in lines) and "Deck" in lines


def _card_line(card: Card, is_magic: bool) -> str:
    """The front face is enough for a real card. A line that might be read as anything else has its name quoted."""
    name = card.aliases[0] if is_magic and card.aliases and translated_basic(card.aliases[0]) else card.name
    index = load_index() if is_magic else NO_CARDS
    if facts := index.find_exactly(name):
        front = name.partition(" // ")[0]
        name = front if len(front) > _SHORT_FACE and index.find_exactly(front) == facts else name
        is_plain = len(name) > 1 and not set(name) & set('";')
    else:
        is_plain = bool(_PLAIN_WORDS.fullmatch(name)) and not fold(name).startswith(("card", "total"))
    if not is_plain or is_type_heading(name) or zone_named(name) or not all(map(_PLAIN_WORDS.fullmatch, card.types)):
        name = json.dumps(name, ensure_ascii=False)
    return " ".join([str(card.have), name, *(f"#{kind}" for kind in card.types)])


def take_notes(lines: list[str]) -> tuple[list[str], ListReading]:
    """The other lines, and a reading that holds the game and what `write_decklist` kept in comments."""
    reading = ListReading(PLAIN)
    others, has_notes = [], False
    for line in lines:
        text = tidy(line) if line.lstrip()[:4].lower() in ("game", "// r", "// g", "// l") else ""
        game, note = _GAME.fullmatch(text), _NOTE.fullmatch(text)
        key = key_of(fold(game[1])).decode() if game else ""
        if key in _GAMES_BY_NAME or key == _UNCLEAR:
            reading.game, has_notes = _GAMES_BY_NAME.get(key), True
            reading.shows_its_game = key != _UNCLEAR
        elif note is None or not has_notes:
            others.append(line)
        elif note[1] == "Read from":
            reading.form = note[2][:40].rstrip()
        elif note[1] == "Guess":
            reading.guesses.append(note[2][:600].rstrip())
        else:
            left, _, reason = note[2].rpartition(_REASON)
            reading.leave_out(left or reason, shortened(reason) if left else "It is a comment.")
    return others, reading
