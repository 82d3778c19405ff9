"""Find the sideboard and the commanders of a Magic list that does not mark them."""

from collections.abc import Mapping, Sequence

from deckodds.cards.index import CardIndex
from deckodds.cards.listing import Entry, Reading, copies
from deckodds.cards.record import COMPANION, LEADER, PARTNER
from deckodds.model.names import fold

_COMMANDER_DECK, _BRAWL_DECK = 100, 60
_SIDEBOARD = 15
_LIMITED_DECK, _CONSTRUCTED_DECK = 40, 60
_USUAL_DECKS = (60, 80, 100, 99, 98, 40)
_DIFFERENT_CARDS_IN_BRAWL, _DIFFERENT_CARDS_IN_LIMITED = 25, 17


def settle_zones(reading: Reading, index: CardIndex, means: Mapping[str, str]) -> None:
    """Each change is told in `reading.guesses`. `means` gives the card that was meant by a folded name."""
    roles = {entry.name: _roles(means.get(fold(entry.name), entry.name), index) for entry in reading.entries}
    _trim_command_zone(reading, roles)
    may_guess_commander = reading.game != "magic" and not reading.zone("commander")
    if may_guess_commander and _commanders_set_apart(reading, roles):
        may_guess_commander = False
    if not reading.zone("sideboard"):
        _sideboard_after_blank_line(reading)
    if may_guess_commander and not _commanders_in_sideboard(reading, roles):
        _commanders_on_top(reading, roles)
    _commanders_listed_twice(reading)


def choose_commanders(reading: Reading, names: Sequence[str], index: CardIndex, means: Mapping[str, str]) -> None:
    """Put the list's own commanders in the library, and take one copy of each of these from wherever it is listed."""

    def full_name(name: str) -> str:
        name = means.get(fold(name), name)
        return facts.name if (facts := index.find_loosely(name)) else name

    for entry in reading.zone("commander"):
        entry.zone = "main"
    reading.guesses = [guess for guess in reading.guesses if "commander" not in guess]
    library_first = sorted(reading.entries, key=lambda entry: entry.zone != "main")
    listed = {fold(full_name(entry.name)): entry for entry in reversed(library_first)}
    for key, name in {fold(full_name(name)): full_name(name) for name in names}.items():
        if (found := listed.get(key)) is None:
            reading.guesses.append(f"{name} is not in the list, and was added as a commander.")
            reading.entries.append(Entry(name, 1, "commander"))
        else:
            found.count -= 1
            reading.entries.append(Entry(found.name, 1, "commander", found.tags, found.group))
    reading.entries = [entry for entry in reading.entries if entry.count]


def _roles(name: str, index: CardIndex) -> str | None:
    """None for a card that is not known."""
    facts = index.find_loosely(name)
    return facts.roles if facts else None


def _blocks(entries: list[Entry]) -> list[list[Entry]]:
    blocks: list[list[Entry]] = []
    for entry in entries:
        if not blocks or entry.gap or entry.zone != blocks[-1][-1].zone:
            blocks.append([])
        blocks[-1].append(entry)
    return blocks


def _could_lead(entries: list[Entry], roles: dict[str, str | None]) -> bool:
    """A card that is not known may be a new or translated commander."""
    return len(entries) in (1, 2) and all(
        entry.count == 1 and (roles[entry.name] is None or LEADER in (roles[entry.name] or "")) for entry in entries
    )


def _fills_a_deck(library: list[Entry], leaders: list[Entry]) -> bool:
    size = copies(library) + len(leaders)
    is_brawl = size == _BRAWL_DECK and sum(entry.count == 1 for entry in library) >= _DIFFERENT_CARDS_IN_BRAWL
    return size == _COMMANDER_DECK or is_brawl


def _promote(reading: Reading, leaders: list[Entry], why: str) -> None:
    for entry in leaders:
        entry.zone = "commander"
    names = " and ".join(entry.name for entry in leaders)
    taken = "was taken as the commander" if len(leaders) == 1 else "were taken as the commanders"
    reading.guesses.append(f"{names} {taken}, {why}.")


def _first_leaders(entries: list[Entry], roles: dict[str, str | None]) -> list[Entry]:
    paired = all(PARTNER in (roles[entry.name] or "") for entry in entries[:2])
    return entries[: 2 if paired else 1]


def _trim_command_zone(reading: Reading, roles: dict[str, str | None]) -> None:
    """A "Commander" heading with the whole deck under it."""
    listed = reading.zone("commander")
    if len(listed) > 1 and not reading.zone("main"):
        for entry in listed:
            entry.zone = "main"
        _promote(reading, _first_leaders(listed, roles), "and the rest of the cards under that heading as the deck")


def _commanders_set_apart(reading: Reading, roles: dict[str, str | None]) -> bool:
    main = reading.zone("main")
    blocks = _blocks(reading.entries)
    if len(blocks) < 2:
        return False
    for block, where in ((blocks[-1], "end"), (blocks[0], "top")):
        library = [entry for entry in main if all(entry is not leader for leader in block[:2])]
        stands_apart = block[0].zone == "main" or (block[0].zone == "sideboard" and block[0].gap > 0)
        if stands_apart and _could_lead(block, roles) and _fills_a_deck(library, block):
            _promote(reading, block, f"being set apart at the {where} of the list")
            return True
    return False


def _sideboard_after_blank_line(reading: Reading) -> None:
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
    if above >= _COMMANDER_DECK - 2 and above + below >= _COMMANDER_DECK:
        return below <= _SIDEBOARD or above <= _COMMANDER_DECK
    if led or above + below in _USUAL_DECKS:
        return False
    if above >= _CONSTRUCTED_DECK:
        return below <= _SIDEBOARD or above == _CONSTRUCTED_DECK
    # A limited deck's sideboard is all the rest of the pool.
    is_limited = below <= _SIDEBOARD or rows_above >= _DIFFERENT_CARDS_IN_LIMITED
    return above in (_LIMITED_DECK, _LIMITED_DECK + 1) and is_limited


def _commanders_in_sideboard(reading: Reading, roles: dict[str, str | None]) -> bool:
    """MTGO, XMage and Cockatrice have no other place for them."""
    main, sideboard = reading.zone("main"), reading.zone("sideboard")
    able = [entry for entry in sideboard if _could_lead([entry], roles)]
    not_companions = [entry for entry in able if COMPANION not in (roles[entry.name] or "")]
    for leaders in (able, not_companions):
        if len(sideboard) <= 3 and _could_lead(leaders, roles) and _fills_a_deck(main, leaders):
            _promote(reading, leaders, "since the sideboard is where some programs keep commanders")
            return True
    return False


def _commanders_on_top(reading: Reading, roles: dict[str, str | None]) -> None:
    main = reading.zone("main")
    if copies(main) != _COMMANDER_DECK:
        return
    leaders = _first_leaders(main, roles)
    if roles[main[0].name] and _could_lead(leaders, roles):
        _promote(reading, leaders, "coming first in a list of 100 cards")
    elif sum(entry.count == 1 for entry in main) > len(main) * 3 // 4:
        reading.guesses.append(
            "No commander was found, so all 100 cards are in the library. To name one, put *CMDR* after it."
        )


def _commanders_listed_twice(reading: Reading) -> None:
    leaders, main = reading.zone("commander"), reading.zone("main")
    names = {entry.name for entry in leaders}
    repeats = [entry for entry in main if entry.name in names and entry.count == 1]
    if repeats and copies(main) + len(leaders) - len(repeats) in (_COMMANDER_DECK, _BRAWL_DECK):
        for entry in repeats:
            reading.entries.remove(entry)
            reading.leave_out(f"1 {entry.name}", "It is already listed as the commander.")
