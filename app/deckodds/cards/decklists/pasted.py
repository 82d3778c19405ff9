"""A pasted text, and the reader of lists with a card on each line, such as Arena's, MTGO's and Moxfield's."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise

from deckodds.budget import Budget
from deckodds.cards.card_names import shortened
from deckodds.cards.decklists.card_line import names_magic_cards
from deckodds.cards.decklists.listing import PLAIN, STEPS_A_LINE, Entry, ListReading, Zone, check_length, copies
from deckodds.cards.decklists.text_lines import ListLine, classify, settle_loose_lines, split_lines
from deckodds.cards.decklists.vocabulary import is_type_heading, zone_named
from deckodds.cards.decklists.written import take_notes
from deckodds.cards.index import NO_CARDS, CardIndex, load_index
from deckodds.errors import quoted
from deckodds.lazy import lazy
from deckodds.model.game import GAMES, GameName

_CHARACTERS_A_STEP = 2

_FORM_BY_MARK = {
    "category": "Archidekt",
    "set:number": "XMage",
    "set#number": "deckstats",
    "*CMDR*": "TappedOut",
    "foil": "Moxfield",
    "printing": "Arena",
}
_REASONS = {
    "comment": "It is a comment.",
    "total": "It is a total, not a card.",
    "other": "It has no count and is not the name of a card.",
}
_ONE_CARD_ZONES = ("leader", "base", "hero", "legend", "champion")
_SHORT_ZONES = ("commander", "companion", *_ONE_CARD_ZONES)
_USUAL_LINE = 100
_STEPS_A_FURTHER_CHARACTER = 10
_MISSPELT_LIKENESS = 88
_SHORTEST_MISSPELT_NAME = 6


class Pasted:
    """The text that every reader is offered, with what several of them need to know about it."""

    def __init__(self, text: str, chosen: GameName | None, budget: Budget) -> None:
        self.text = text
        self.chosen = chosen
        """The game that the user chose."""
        self.budget = budget

    @property
    def lines(self) -> list[str]:
        """Blank lines are empty. The `Game:` line and our own notes are taken out."""
        return self._lines_and_notes[0]

    @property
    def stated(self) -> GameName | None:
        """The game on its `Game:` line."""
        return self._lines_and_notes[1].game

    def new_reading(self, form: str | None = None, game: GameName | None = None) -> ListReading:
        reading = deepcopy(self._lines_and_notes[1])
        reading.form, reading.game = form or reading.form, reading.game or game
        return reading

    @lazy
    def as_magic(self) -> ListReading:
        return read_text(self.lines, self.new_reading(), load_index(), self.budget)

    @lazy
    def is_magic(self) -> bool:
        return names_magic_cards(self.as_magic, load_index())

    @lazy
    def _lines_and_notes(self) -> tuple[list[str], ListReading]:
        lines: list[str] = []
        for line in self.text.replace("\r\r\n", "\n").splitlines():
            if line.strip():
                lines.append(line)
            elif any(lines[-3:]):
                # No reader tells longer runs of blank lines apart.
                lines.append("")
        filled = sum(map(bool, lines))
        check_length(filled)
        self.budget.spend(STEPS_A_LINE * filled + len(self.text) // _CHARACTERS_A_STEP)
        return take_notes(lines)


def read_text(lines: list[str], reading: ListReading, index: CardIndex, budget: Budget) -> ListReading:
    def is_misspelt(name: str) -> bool:
        is_worth_a_search = index is not NO_CARDS and len(name) >= _SHORTEST_MISSPELT_NAME
        return is_worth_a_search and bool(budget.extra(lambda: index.suggest(name, budget, _MISSPELT_LIKENESS), 0.002))

    budget.spend(sum(len(line) + _STEPS_A_FURTHER_CHARACTER * max(0, len(line) - _USUAL_LINE) for line in lines))
    split = split_lines(lines, index)
    check_length(sum(bool(line.strip()) for line in split))
    budget.spend(STEPS_A_LINE * (len(split) - len(lines)))
    found = classify(split, index)
    _arena_name(found)
    settle_loose_lines(found, reading, index, is_misspelt)
    spacing = min(line.gap for line in found[1:]) if len(found) > 3 else 0
    walk = _LineWalk(reading, index, spacing)
    for line in found:
        walk.read(line)
    if reading.form == PLAIN:
        marks = {mark for line in found for mark in line.card.marks}
        reading.form = next((form for mark, form in _FORM_BY_MARK.items() if mark in marks), PLAIN)
    return reading


def _arena_name(lines: list[ListLine]) -> None:
    """Arena gives the title as "Name ..." under "About"."""
    for about, line in pairwise(lines):
        if about.kind == "about" and line.text.lower().startswith("name "):
            line.kind, line.card.name = "title", line.text[len("name ") :]


@dataclass
class _LineWalk:
    """Goes down the lines, keeping track of the part of the list and the group that a card stands in."""

    reading: ListReading
    index: CardIndex
    spacing: int
    """The blank lines that stand between any two lines of this list."""
    zone: Zone = "main"
    group: str = ""
    zone_heading: str = ""
    zone_has_groups: bool = False
    after_card: bool = False

    def read(self, line: ListLine) -> None:
        if line.kind == "card":
            self._card(line)
        elif line.kind == "heading":
            self._heading(line.card.name)
        elif line.kind == "title" and not self.reading.title:
            self.reading.title = shortened(line.card.name)
        elif line.kind not in ("about", "layout"):
            self.reading.leave_out(line.text, _REASONS.get(line.kind, "It is not a card."))

    def _card(self, line: ListLine) -> None:
        card = line.card
        gap = max(0, line.gap - self.spacing) if self.after_card else 0
        if gap:
            self.group = ""
        if (gap and self.zone in _SHORT_ZONES) or (self.zone in _ONE_CARD_ZONES and (card.count or 1) > 1):
            self.zone = "main"
        if gap and self.zone in ("outside", "tokens") and self._ends_the_extras(card.name):
            self.zone = "main"
        if "starts sideboard" in card.marks:
            self.zone, self.group = "sideboard", ""
        zone, group = card.zone or self.zone, self.group
        is_under_extras = card.zone is None and zone in ("tokens", "outside")
        if is_under_extras and self.index.is_library_card(card.name) and not self._deck_is_whole():
            # A category of cards that make tokens or open Attractions.
            zone, group = "main", self.zone_heading
        count = 1 if card.count is None else card.count
        self.reading.entries.append(Entry(card.name, count, zone, tuple(card.tags), group, gap))
        self.after_card = True

    def _ends_the_extras(self, name: str) -> bool:
        """Some sites put the commander below the stickers. Some tokens have the names of real cards."""
        led = self.reading.zone("commander") and self._deck_is_whole()
        return self.index.is_library_card(name) and not led

    def _heading(self, words: str) -> None:
        if zone := zone_named(words):
            self.zone, self.group, self.zone_has_groups = zone, "", False
            self.zone_heading = words.capitalize()
        else:
            if self.after_card and not self.zone_has_groups:
                self._leave_zone(words)
            self.group, self.zone_has_groups = words, True
        self.after_card = False

    def _leave_zone(self, group: str) -> None:
        """Where categories are in alphabetical order, "Sorcery" follows "Sideboard" without being part of it."""
        if self.zone not in ("main", "sideboard", "maybeboard", "extra"):
            self.zone = "main"
        elif self.zone in ("sideboard", "maybeboard") and not self._deck_is_whole():
            if not is_type_heading(group):
                self.reading.guesses.append(f"{quoted(group)} was taken as part of the deck, not of the {self.zone}.")
            self.zone = "main"

    def _deck_is_whole(self) -> bool:
        main, commanders = copies(self.reading.zone("main")), copies(self.reading.zone("commander"))
        if self.reading.game and not self.reading.is_magic:
            return main >= GAMES[self.reading.game].usual_library
        return main + commanders >= 100 if commanders else main == 40 or main >= 60
