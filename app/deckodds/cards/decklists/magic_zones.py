"""Find the parts of a Magic list that it does not mark: commanders, the sideboard, and what is never in a library."""

from collections.abc import Mapping, Sequence

from deckodds.cards.decklists.listing import Entry, ListReading, copies
from deckodds.cards.index import CardIndex
from deckodds.cards.record import COMPANION, LEADER, PARTNER
from deckodds.model.deck import fold

_COMMANDER_DECK, _BRAWL_DECK = 100, 60
_DIFFERENT_CARDS_IN_BRAWL = 25
_CARDS_ASTRAY = 2

_LARGEST_SIDEBOARD = 15
_LIMITED_DECK, _CONSTRUCTED_DECK = 40, 60
_USUAL_DECKS = (60, 80, 100, 99, 98, 40)
_DIFFERENT_CARDS_IN_LIMITED = 17
# "Dragon" is a token and "Urza" a vanguard, but either may be a player's own word for some cards.
_EVERYDAY_WORDS = ("token", "vanguard", "plane")


def settle_commanders(reading: ListReading, index: CardIndex, means: Mapping[str, str]) -> None:
    """Each change is told in `reading.guesses`. `means` gives the card that was meant by a folded name.

    The sideboard is found on the way, since a commander at the end of a list would otherwise be taken for one.
    """
    search = _Search(reading, index, means)
    search.trim_command_zone()
    may_guess = reading.game != "magic" and not reading.zone("commander")
    found = may_guess and search.set_apart()
    if not reading.zone("sideboard"):
        sideboard_after_blank_line(reading)
    if may_guess and not (found or search.in_sideboard() or search.on_banner() or search.on_top()):
        search.leeway = _CARDS_ASTRAY
        if not (search.set_apart() or search.in_sideboard() or search.on_banner() or search.on_top()):
            search.tell_of_none()
    _drop_commanders_listed_twice(reading)


class _Search:
    """Each way of looking says whether it found the commanders."""

    def __init__(self, reading: ListReading, index: CardIndex, means: Mapping[str, str]) -> None:
        self._reading = reading
        self._index = index
        self._facts = {
            entry.name: index.find_loosely(means.get(fold(entry.name), entry.name)) for entry in reading.entries
        }
        self.leeway = 0
        """How many cards over or under 100 the deck may be."""

    def trim_command_zone(self) -> None:
        """A "Commander" heading with a companion or the whole deck under it."""
        listed = self._reading.zone("commander")
        if len(listed) > 1 and not self._reading.zone("main"):
            for entry in listed:
                entry.zone = "main"
            leaders, companion = self._first_leaders(listed)
            why = "and the rest of the cards under that heading as the deck"
            self._promote(leaders, why, companion)
        else:
            is_one_over = listed and copies(self._reading.zone("main") + listed) == _COMMANDER_DECK + 1
            beside = [entry for entry in self._reading.zone("main")[:1] if is_one_over and entry.count == 1]
            beside = [entry for entry in beside if self._has(entry, COMPANION)]
            self._set_aside(self._without_companion(listed)[1] or beside)

    def set_apart(self) -> bool:
        reading = self._reading
        blocks = _blocks([entry for entry in reading.entries if entry.zone in ("main", "sideboard")])
        if len(blocks) < 2:
            return False
        for block, where in ((blocks[-1], "end"), (blocks[0], "top")):
            leaders, companion = self._without_companion(block)
            stands_apart = block[0].zone == "main" or block[0].gap > 0
            if stands_apart and self._could_lead(leaders) and self._fill_a_deck(leaders, companion):
                return self._promote(leaders, f"being set apart at the {where} of the list", companion)
        return False

    def in_sideboard(self) -> bool:
        """MTGO, XMage and Cockatrice have no other place for them."""
        sideboard = self._reading.zone("sideboard")
        able = [entry for entry in sideboard if self._could_lead([entry])]
        leaders = self._without_companion(able)[0]
        if len(sideboard) <= 3 and self._could_lead(leaders) and self._fill_a_deck(leaders):
            return self._promote(leaders, "since the sideboard is where some programs keep commanders")
        return False

    def on_banner(self) -> bool:
        """Any deck may have a banner card, so it leads only one of the right size."""
        banner = self._index.find_loosely(self._reading.banner) if self._reading.banner else None
        listed = [*self._reading.zone("main"), *self._reading.zone("sideboard")]
        leaders = [entry for entry in listed if banner and self._facts[entry.name] == banner][:1]
        if self._could_lead(leaders) and self._fill_a_deck(leaders, leeway=_CARDS_ASTRAY):
            return self._promote(leaders, "being the deck's banner card")
        return False

    def on_top(self) -> bool:
        main = self._reading.zone("main")
        leaders, companion = self._first_leaders(main)
        size = copies(main) - len(companion)
        is_known = bool(leaders) and self._facts[leaders[0].name] is not None
        if is_known and self._could_lead(leaders) and abs(size - _COMMANDER_DECK) <= self.leeway:
            return self._promote(leaders, f"coming first in a list of {size} cards", companion)
        return False

    def tell_of_none(self) -> None:
        """Other formats also have 100 single cards, while a list that is just off is most likely Commander's 99."""
        reading, main = self._reading, self._reading.zone("main")
        size = copies(main)
        if abs(size - _COMMANDER_DECK) > _CARDS_ASTRAY or sum(e.count == 1 for e in main) <= len(main) * 3 // 4:
            return
        if size != _COMMANDER_DECK:
            reading.game = reading.game or "commander"
        elif reading.game is None:
            reading.likely_games = ("commander", "magic")
        reading.guesses.append(
            f"No commander was found, so all {size} cards are in the library. To name one, put *CMDR* after it."
        )

    def _has(self, entry: Entry, role: str) -> bool:
        facts = self._facts[entry.name]
        return facts is not None and role in facts.roles

    def _could_lead(self, entries: list[Entry]) -> bool:
        """A card that is not known may be a new or translated commander, if the deck's size is just right."""
        return len(entries) in (1, 2) and all(
            entry.count == 1 and (self._has(entry, LEADER) or (self._facts[entry.name] is None and not self.leeway))
            for entry in entries
        )

    def _without_companion(self, entries: list[Entry]) -> tuple[list[Entry], list[Entry]]:
        """No companion can be one of two commanders, so beside another legend it is the companion."""
        companion = [entry for entry in entries if self._has(entry, COMPANION)][-1:] if len(entries) in (2, 3) else []
        return [entry for entry in entries if entry not in companion], companion

    def _first_leaders(self, main: list[Entry]) -> tuple[list[Entry], list[Entry]]:
        """The commanders that a list opens with, and a companion among them that makes it 101 cards."""
        if copies(main) == _COMMANDER_DECK + 1:
            for top in (main[:3], main[:2]):
                leaders, companion = self._without_companion(top)
                if companion and self._could_lead(leaders) and leaders == self._one_or_partners(leaders):
                    return leaders, companion
        return self._one_or_partners(main), []

    def _one_or_partners(self, entries: list[Entry]) -> list[Entry]:
        return entries[: 2 if all(self._has(entry, PARTNER) for entry in entries[:2]) else 1]

    def _fill_a_deck(self, leaders: list[Entry], companion: Sequence[Entry] = (), leeway: int = 0) -> bool:
        library = [entry for entry in self._reading.zone("main") if entry not in leaders and entry not in companion]
        size = copies(library) + len(leaders)
        is_brawl = size == _BRAWL_DECK and sum(entry.count == 1 for entry in library) >= _DIFFERENT_CARDS_IN_BRAWL
        return abs(size - _COMMANDER_DECK) <= max(leeway, self.leeway) or is_brawl

    def _promote(self, leaders: list[Entry], why: str, companion: Sequence[Entry] = ()) -> bool:
        for entry in leaders:
            entry.zone = "commander"
        names = " and ".join(entry.name for entry in leaders)
        taken = "was taken as the commander" if len(leaders) == 1 else "were taken as the commanders"
        self._reading.guesses.append(f"{names} {taken}, {why}.")
        self._set_aside(companion)
        size = copies(self._reading.zone("main")) + len(leaders)
        if 0 < abs(size - _COMMANDER_DECK) <= _CARDS_ASTRAY:
            self._reading.guesses.append(f"The list was read as Commander, though it has {size} cards, not 100.")
        return True

    def _set_aside(self, companion: Sequence[Entry]) -> None:
        for entry in companion:
            entry.zone = "companion"
            self._reading.guesses.append(f"{entry.name} was taken as the companion, standing beside the commander.")


def _blocks(entries: list[Entry]) -> list[list[Entry]]:
    blocks: list[list[Entry]] = []
    for entry in entries:
        if not blocks or entry.gap or entry.zone != blocks[-1][-1].zone:
            blocks.append([])
        blocks[-1].append(entry)
    return blocks


def _drop_commanders_listed_twice(reading: ListReading) -> None:
    leaders, main = reading.zone("commander"), reading.zone("main")
    names = {entry.name for entry in leaders}
    repeats = [entry for entry in main if entry.name in names and entry.count == 1]
    if repeats and copies(main) + len(leaders) - len(repeats) in (_COMMANDER_DECK, _BRAWL_DECK):
        for entry in repeats:
            reading.entries.remove(entry)
            reading.leave_out(f"1 {entry.name}", "It is already listed as the commander.")


def choose_commanders(reading: ListReading, names: Sequence[str], index: CardIndex, means: Mapping[str, str]) -> None:
    """Put the list's own commanders in the library, and take one copy of each of these from wherever it is listed."""

    def full_name(name: str) -> str:
        name = means.get(fold(name), name)
        return facts.name if (facts := index.find_loosely(name)) else name

    for entry in reading.zone("commander"):
        entry.zone = "main"
    reading.guesses = [guess for guess in reading.guesses if "commander" not in guess]
    reading.likely_games = ()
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


def leave_out_extras(reading: ListReading, index: CardIndex) -> None:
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


def sideboard_after_blank_line(reading: ListReading) -> None:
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
        return below <= _LARGEST_SIDEBOARD or above <= _COMMANDER_DECK
    if led or above + below in _USUAL_DECKS:
        return False
    if above >= _CONSTRUCTED_DECK:
        return below <= _LARGEST_SIDEBOARD or above == _CONSTRUCTED_DECK
    # A limited deck's sideboard is all the rest of the pool.
    is_limited = below <= _LARGEST_SIDEBOARD or rows_above >= _DIFFERENT_CARDS_IN_LIMITED
    return above in (_LIMITED_DECK, _LIMITED_DECK + 1) and is_limited
