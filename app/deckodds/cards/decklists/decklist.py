"""Read a decklist in any form that players have one in."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from charset_normalizer import from_bytes

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.card_names import COLOUR_CODE, tidy, translated_basic, visible
from deckodds.cards.decklists import deck_codes, documents, table, typed
from deckodds.cards.decklists.card_line import names_magic_cards, use_full_names, without_marks
from deckodds.cards.decklists.listing import (
    STEPS_A_LINE,
    WHY_LEFT_OUT,
    Decklist,
    Entry,
    ListReading,
    Unknown,
    Zone,
    copies,
    name_too_long,
    too_large,
    unreadable,
)
from deckodds.cards.decklists.magic_zones import choose_commanders, leave_out_extras, settle_commanders
from deckodds.cards.decklists.other_games import game_by_names, games_that_fit, settle_game
from deckodds.cards.decklists.pasted import Pasted
from deckodds.cards.decklists.vocabulary import CARD_TYPES, as_type, is_type_heading, type_named
from deckodds.cards.facts import find_card, is_cost_type, missing_facts
from deckodds.cards.index import NO_CARDS, CardIndex, load_index
from deckodds.cards.record import CardFacts
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.deck import OTHER, Card, fold
from deckodds.model.game import GAMES, GameName

_SUGGESTIONS_SHARE = 0.1
_STEPS_A_MARKED_CHARACTER = 6
_GAMES_WITH_ALL_NAMES: tuple[GameName, ...] = ("lorcana", "hearthstone")
# Every form of list, in the order in which they are tried. Each reader gives None for a list in another form.
_READERS: tuple[Callable[[Pasted], ListReading | None], ...] = (
    # Forms that show what they are, whatever their cards.
    documents.read_json,
    typed.read_written,
    documents.read_xml,
    deck_codes.read_ydke,
    deck_codes.read_hearthstone,
    deck_codes.read_snap,
    deck_codes.read_ydk,
    documents.read_forge,
    table.read_table,
    typed.read_pocket,
    typed.read_headed_pokemon,
    # A card on each line. Magic's names come first, since its lists vary the most.
    typed.read_magic,
    typed.read_headed_yugioh,
    typed.read_numbered,
    typed.read_star_wars,
    typed.read_flesh_and_blood,
    typed.read_pokemon_printings,
    typed.read_named,
)

# Not cp932, whose extra kanji swallow the û of a Windows-1252 "Khazad-dûm".
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "shift_jis"]
# Counts, set codes and marks make a list messier than the prose that the default of 0.2 suits.
_MOST_MESS = 0.5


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
    _check_size(len(text))
    reading = _read(Pasted(visible(text), game, budget))
    _drop_empty_entries(reading)
    if reading.game is None:
        _identify(reading, game)
    index = load_index() if reading.is_magic else NO_CARDS
    if reading.is_magic:
        use_full_names(reading, index)
        leave_out_extras(reading, index)
        settle_commanders(reading, index, meant)
        if commanders is not None:
            choose_commanders(reading, commanders, index, meant)
    elif reading.game is not None:
        settle_game(reading, reading.game)
    _check_names(reading)
    cards, leaders, sideboard = (_rows(reading.zone(zone), index) for zone in ("main", "commander", "sideboard"))
    for zone, reason in WHY_LEFT_OUT.items():
        for card in _rows(reading.zone(zone), index):
            reading.leave_out(f"{card.have} {card.name}", reason)
    if not cards:
        raise unreadable(_why_empty(reading))
    read_as = "commander" if leaders else reading.game or "magic"
    likely_games = () if leaders else reading.likely_games
    return Decklist(
        cards=cards,
        commanders=leaders,
        sideboard=sideboard,
        left_out=tuple(reading.left_out),
        unknown=_unknown({"commander": leaders, "main": cards, "sideboard": sideboard}, read_as, budget),
        guesses=tuple(dict.fromkeys(reading.guesses)),
        form=reading.form,
        game=game or read_as,
        title=reading.title,
        own_game=read_as if leaders or (reading.shows_its_game and not likely_games) else None,
        likely_games=() if game else likely_games,
        notices=missing_facts(cards, read_as),
    )


def _read(pasted: Pasted) -> ListReading:
    try:
        reading = _read_any(pasted)
        if reading.names_have_marks:
            pasted.budget.spend(sum(STEPS_A_LINE + _STEPS_A_MARKED_CHARACTER * len(e.name) for e in reading.entries))
        return reading
    except DeckoddsError as error:
        if error.code != "too_complex":
            raise
        raise too_large("That is too much text to read as a decklist. Give one deck, a card on each line.") from None


def _read_any(pasted: Pasted) -> ListReading:
    """A list that no reader knows is read by Magic's rules, which keep the names that they do not know."""
    if pasted.text.startswith(("%PDF-", "{\\rtf")):
        raise unreadable("That is a PDF or rich text, not a text file. Copy the list out of it and paste it here.")
    reading = next(filter(None, (read(pasted) for read in _READERS)), None) or pasted.as_magic
    main = reading.zone("main")
    fits_pocket = copies(main) == GAMES["pokemon-pocket"].usual_library and all(entry.count <= 2 for entry in main)
    if reading.game == "pokemon" and fits_pocket and "pokemon" not in (pasted.stated, pasted.chosen):
        reading.game = "pokemon-pocket"
        reading.guesses.append(
            "The list was taken as Pokémon TCG Pocket, having 20 cards and no more than two of each."
        )
    return reading


def _identify(reading: ListReading, chosen: GameName | None) -> None:
    """A list that shows no other game, and for which none was chosen, stays Magic."""
    index = load_index()
    names = [entry.name for entry in reading.entries]
    reading.shows_its_game = True
    if names_magic_cards(reading, index):
        return
    reading.game = game_by_names(names)
    words = [word for entry in reading.entries for word in (entry.name, entry.group, *entry.tags)]
    if reading.game or any(_is_land(word, index) for word in words):
        return
    reading.shows_its_game = False
    if chosen and not GAMES[chosen].is_magic:
        reading.game = chosen
    else:
        reading.likely_games = games_that_fit(reading.zone("main"))


def _is_land(word: str, index: CardIndex) -> bool:
    facts = index.find(word)
    return bool(type_named(word) == "Land" or translated_basic(word) or (facts and "Basic" in facts.types))


def _why_empty(reading: ListReading) -> str:
    if reading.entries:
        return "That list has no cards in its main deck. Put them above any sideboard, or under the heading “Deck”."
    first = reading.left_out[0] if reading.left_out else None
    example = f" {quoted(first.text)} was left out: {first.reason[:1].lower()}{first.reason[1:]}" if first else ""
    return f"That list has no cards in it.{example} Give each card a line with its count, such as “4 Lightning Bolt”."


def _drop_empty_entries(reading: ListReading) -> None:
    for entry in reading.entries:
        entry.name = tidy(entry.name)
        if not (entry.count and fold(entry.name)):
            reading.leave_out(f"{entry.count} {entry.name}", "It has no copies, or no name.")
    reading.entries = [entry for entry in reading.entries if entry.count and fold(entry.name)]
    _check_names(reading)


def _check_names(reading: ListReading) -> None:
    for entry in reading.entries:
        if len(entry.name) > limits.NAME_LENGTH:
            raise name_too_long(entry.name)


def _rows(entries: list[Entry], index: CardIndex) -> tuple[Card, ...]:
    rows: dict[str, Card] = {}
    for entry in entries:
        row = rows.get(fold(entry.name)) or _new_row(entry, index)
        types = _distinct([*row.types, *_types(entry, index.find_exactly(entry.name))])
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


def _new_row(entry: Entry, index: CardIndex) -> Card:
    """A basic land that keeps its translated name states its facts, since the index will not find it."""
    if (basic := translated_basic(entry.name)) and (facts := index.find_exactly(basic)):
        return Card(entry.name, 0, facts.types, produces=facts.produces)
    return Card(entry.name, 0, aliases=(entry.listed_as,) if entry.listed_as else ())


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


def _unknown(zones: Mapping[Zone, tuple[Card, ...]], game: GameName, budget: Budget) -> tuple[Unknown, ...]:
    if not (GAMES[game].is_magic or game in _GAMES_WITH_ALL_NAMES):
        return ()
    unknown: dict[str, Unknown] = {}
    rows = {}
    for zone, cards in zones.items():
        for card in cards:
            if fold(card.name) != OTHER and not _is_known(card, game):
                first = unknown.get(card.name, Unknown(card.name, 0, (), zone))
                unknown[card.name], rows[card.name] = replace(first, have=first.have + card.have), card

    def suggest_in_turn() -> None:
        for name, card in rows.items():
            unknown[name] = replace(unknown[name], suggestions=tuple(_near_names(card, game, budget)))

    budget.extra(suggest_in_turn, _SUGGESTIONS_SHARE)
    return tuple(unknown.values())


def _is_known(card: Card, game: GameName) -> bool:
    if GAMES[game].is_magic:
        return bool(load_index().find_exactly(card.name) or translated_basic(card.name))
    return bool(find_card(card.name, game) or any(map(is_cost_type, card.types)))


def _near_names(card: Card, game: GameName, budget: Budget) -> list[str]:
    """For a card that the list files under lands, lands come first."""
    index = load_index(game)
    if not GAMES[game].is_magic:
        return index.suggest(card.name, budget)
    near = index.suggest(without_marks(card.name, index).name, budget)
    lands = [name for name in near if card.is_land and (facts := index.find_exactly(name)) and facts.is_land]
    return list(dict.fromkeys(lands + near))


def decode(data: bytes) -> str:
    """From a decklist file's bytes to its text."""
    _check_size(len(data))
    # A terminal's colours make plain text look so unlike text that UTF-16 would win.
    data = re.sub(COLOUR_CODE.encode(), b"", data)
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS)
    # Other encodings are seldom valid UTF-8 by chance, but a short file can score better in one of them.
    match = next((each for each in matches if "utf_8" in each.could_be_from_charset), matches.best())
    if match is None:
        raise unreadable(
            "That is not a text file that we can read. "
            "Export the deck as text or CSV in UTF-8, or copy the list and paste it here."
        )
    return str(match)


def _check_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        raise too_large(f"That list is larger than {limits.BODY_BYTES // 2**20} MB. Give one deck, not a collection.")
