"""Find the parts of a Magic list that it does not mark: the sideboard, and what is never in a library."""

from deckodds.cards.index import CardIndex
from deckodds.cards.listing import Reading, copies

_COMMANDER_DECK = 100
_SIDEBOARD = 15
_LIMITED_DECK, _CONSTRUCTED_DECK = 40, 60
_USUAL_DECKS = (60, 80, 100, 99, 98, 40)
_DIFFERENT_CARDS_IN_LIMITED = 17
# "Dragon" is a token and "Urza" a vanguard, but either may be a player's own word for some cards.
_EVERYDAY_WORDS = ("token", "vanguard", "plane")


def leave_out_extras(reading: Reading, index: CardIndex) -> None:
    """Take out planes, schemes, Attractions, stickers, tokens and the like, wherever they are listed."""
    listed = [entry for entry in reading.entries if entry.zone in ("main", "sideboard")]
    kinds = {entry.name: kind for entry in listed if (kind := index.never_in_library(entry.name))}
    if not kinds:
        return
    others = [entry for entry in listed if entry.name not in kinds]
    unknown = [entry for entry in others if index.find_exactly(entry.name) is None]
    is_real_list = 4 * len(unknown) < len(others)
    library = reading.zone("main")
    # Players write "8 Dragon" for a group of cards in a whole deck, while tokens come on top of one.
    needs_them = (
        copies(library) in _USUAL_DECKS and copies([e for e in library if e.name not in kinds]) not in _USUAL_DECKS
    )
    gap, kept = 0, []
    for entry in reading.entries:
        kind = kinds.get(entry.name, "") if entry.zone in ("main", "sideboard") else ""
        is_own_word = kind in _EVERYDAY_WORDS and " " not in entry.name and (needs_them or not is_real_list)
        if kind and not is_own_word:
            reading.leave_out(f"{entry.count} {entry.name}", f"No {kind} is ever in a library.")
            gap = max(gap, entry.gap)
        else:
            entry.gap, gap = max(gap, entry.gap), 0
            kept.append(entry)
    reading.entries = kept


def sideboard_after_blank_line(reading: Reading) -> None:
    """Only a blank line that leaves a whole deck above it, and no heading below, starts a sideboard."""
    main = reading.zone("main")
    size, below = copies(main), 0
    led = bool(reading.zone("commander"))
    splits = []
    for position in range(len(main) - 1, 0, -1):
        entry = main[position]
        if entry.group:
            break
        below += entry.count
        above = size - below
        if entry.gap and _is_deck_and_sideboard(above, below, rows_above=position, led=led):
            splits.append((above in _USUAL_DECKS, entry.gap, position))
    if splits:
        sideboard = main[max(splits)[2] :]
        for entry in sideboard:
            entry.zone = "sideboard"
        cards = "card was" if copies(sideboard) == 1 else f"{copies(sideboard)} cards were"
        reading.guesses.append(f"The last {cards} taken as the sideboard, coming after a blank line.")


def _is_deck_and_sideboard(above: int, below: int, rows_above: int, led: bool) -> bool:
    if above + below == _COMMANDER_DECK and not led:
        return False
    if above >= _COMMANDER_DECK - 2 and above + below >= _COMMANDER_DECK:
        return below <= _SIDEBOARD or above <= _COMMANDER_DECK
    if led or above + below in _USUAL_DECKS:
        return False
    if above >= _CONSTRUCTED_DECK:
        return below <= _SIDEBOARD or above == _CONSTRUCTED_DECK
    # A limited deck's sideboard is all the rest of the pool.
    is_limited = below <= _SIDEBOARD or rows_above >= _DIFFERENT_CARDS_IN_LIMITED
    return above in (_LIMITED_DECK, _LIMITED_DECK + 1) and is_limited
