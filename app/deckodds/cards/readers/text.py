"""Lists with a card on each line: Arena, MTGO, Moxfield, Archidekt, deckstats, TappedOut, XMage and typed lists."""

from itertools import pairwise

from deckodds.budget import Budget
from deckodds.cards.index import CardIndex
from deckodds.cards.listing import PLAIN, STEPS_A_LINE, Entry, Reading, Zone, check_length, copies, shortened
from deckodds.cards.magic_names import translated_basic
from deckodds.cards.readers.loose_lines import settle_loose_lines
from deckodds.cards.readers.text_lines import ListLine, classify, split_lines
from deckodds.cards.vocabulary import is_type_heading, zone_named
from deckodds.errors import quoted
from deckodds.model.deck import fold
from deckodds.model.game import GAMES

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


def read_text(lines: list[str], reading: Reading, index: CardIndex | None, budget: Budget) -> Reading:
    """`index` is None for the games whose cards it does not hold."""
    budget.spend(sum(len(line) + _STEPS_A_FURTHER_CHARACTER * max(0, len(line) - _USUAL_LINE) for line in lines))
    names = _Names(index, budget)
    split = split_lines(lines, names.is_exactly)
    check_length(sum(bool(line.strip()) for line in split))
    budget.spend(STEPS_A_LINE * (len(split) - len(lines)))
    found = classify(split, names.is_exactly, names.is_card)
    _arena_name(found)
    settle_loose_lines(found, reading, names.is_whole_card, names.is_card, names.is_misspelt)
    _Walk(reading, found, names).run()
    if reading.form == PLAIN:
        marks = {mark for line in found for mark in line.card.marks}
        reading.form = next((form for mark, form in _FORM_BY_MARK.items() if mark in marks), PLAIN)
    return reading


class _Names:
    def __init__(self, index: CardIndex | None, budget: Budget) -> None:
        self._index = index
        self._budget = budget

    def is_exactly(self, name: str) -> bool:
        return bool(self._index and self._index.find_exactly(name))

    def is_card(self, name: str) -> bool:
        return bool(self._index and (self._index.find_loosely(name) or translated_basic(name)))

    def is_library_card(self, name: str) -> bool:
        return bool(self._index and self.is_card(name) and not self._index.never_in_library(name))

    def is_whole_card(self, name: str) -> bool:
        """Not merely half of a split card or a plural, as the headings "Burn" and "Counterspells" are."""
        facts = self._index and self._index.find_exactly(name)
        return bool(facts and ("/" in name or fold(name) == fold(facts.name.partition(" // ")[0])))

    def is_misspelt(self, name: str) -> bool:
        index, budget = self._index, self._budget
        if index is None or len(name) < _SHORTEST_MISSPELT_NAME:
            return False
        return bool(budget.extra(lambda: index.suggest(name, budget, _MISSPELT_LIKENESS), share=0.002))


def _arena_name(lines: list[ListLine]) -> None:
    """Arena gives the title as "Name ..." under "About"."""
    for about, line in pairwise(lines):
        if about.kind == "about" and line.text.lower().startswith("name "):
            line.kind, line.card.name = "title", line.text[len("name ") :]


class _Walk:
    """Goes down the lines, keeping track of the part of the list and the group that a card stands in."""

    def __init__(self, reading: Reading, lines: list[ListLine], names: _Names) -> None:
        self._reading = reading
        self._lines = lines
        self._names = names
        self._zone: Zone = "main"
        self._group = ""
        self._zone_heading = ""
        self._zone_has_groups = False
        self._after_card = False
        self._spacing = min((line.gap for line in lines[1:]), default=0) if len(lines) > 3 else 0

    def run(self) -> None:
        for line in self._lines:
            if line.kind == "card":
                self._card(line)
            elif line.kind == "heading":
                self._heading(line.card.name)
            elif line.kind == "title" and not self._reading.title:
                self._reading.title = shortened(line.card.name)
            elif line.kind not in ("about", "layout"):
                self._reading.leave_out(line.text, _REASONS.get(line.kind, "It is not a card."))

    def _card(self, line: ListLine) -> None:
        card = line.card
        gap = max(0, line.gap - self._spacing) if self._after_card else 0
        if gap:
            self._group = ""
        if (gap and self._zone in _SHORT_ZONES) or (self._zone in _ONE_CARD_ZONES and (card.count or 1) > 1):
            self._zone = "main"
        if gap and self._zone in ("outside", "tokens") and self._ends_the_extras(card.name):
            self._zone = "main"
        if "starts sideboard" in card.marks:
            self._zone, self._group = "sideboard", ""
        zone, group = card.zone or self._zone, self._group
        is_under_extras = card.zone is None and zone in ("tokens", "outside")
        if is_under_extras and self._names.is_library_card(card.name) and not self._deck_is_whole():
            # A category of cards that make tokens or open Attractions.
            zone, group = "main", self._zone_heading
        count = 1 if card.count is None else card.count
        self._reading.entries.append(Entry(card.name, count, zone, tuple(card.tags), group, gap))
        self._after_card = True

    def _ends_the_extras(self, name: str) -> bool:
        """Some sites put the commander below the stickers. Some tokens have the names of real cards."""
        led = self._reading.zone("commander") and self._deck_is_whole()
        return self._names.is_library_card(name) and not led

    def _heading(self, words: str) -> None:
        if zone := zone_named(words):
            self._zone, self._group, self._zone_has_groups = zone, "", False
            self._zone_heading = words.capitalize()
        else:
            if self._after_card and not self._zone_has_groups:
                self._leave_zone(words)
            self._group, self._zone_has_groups = words, True
        self._after_card = False

    def _leave_zone(self, group: str) -> None:
        """Where categories are in alphabetical order, "Sorcery" follows "Sideboard" without being part of it."""
        if self._zone not in ("main", "sideboard", "maybeboard", "extra"):
            self._zone = "main"
        elif self._zone in ("sideboard", "maybeboard") and not self._deck_is_whole():
            if not is_type_heading(group):
                self._reading.guesses.append(f"{quoted(group)} was taken as part of the deck, not of the {self._zone}.")
            self._zone = "main"

    def _deck_is_whole(self) -> bool:
        main, commanders = copies(self._reading.zone("main")), copies(self._reading.zone("commander"))
        if self._reading.game and not self._reading.is_magic:
            return main >= GAMES[self._reading.game].usual_library
        return main + commanders >= 100 if commanders else main == 40 or main >= 60
