"""A pasted list with other counts, and all else as the player wrote it: headings, set codes and spelling."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from deckodds.budget import Budget
from deckodds.cards.decklists.listing import Decklist
from deckodds.cards.decklists.written import export_decklist
from deckodds.cards.index import load_index
from deckodds.errors import DeckoddsError
from deckodds.model.deck import Card, fold
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list

_NUMBER = re.compile(r"(?<![\w.-])x?(\d{1,4})(?=x?\b)", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"\s*\d+(x?) ", re.IGNORECASE)
_COUNTED_HEADING = re.compile(r"\W*[^\W\d][^\d(\[]*[(\[:–-] ?(\d+)(?: cards)?[)\]]?:?\s*")
_MOST_ANCHORS = 3


def edited_list(request: ListRequest, read: ReadList, changes: Mapping[str, int], budget: Budget) -> str:
    """`changes` go by the deck's names. Each edit is checked by reading it back.

    A file that cannot be edited line by line, such as a deck code, is written out afresh.
    """
    listed = {fold(card.name): as_listed for card, as_listed in zip(read.stated, read.decklist.cards, strict=True)}
    cards = {name: listed.get(fold(name), Card(name, 0)) for name in changes}
    lands = [listed[fold(card.name)] for card in read.deck.cards if card.is_land and fold(card.name) in listed]
    lines, wanted = request.decklist.splitlines(), _copies(read.decklist)

    def reads_as_wanted(edit: list[str]) -> bool:
        with suppress(DeckoddsError):
            return (
                _copies(read_list(request.model_copy(update={"decklist": "\n".join(edit)}), budget).decklist) == wanted
            )
        return False

    # Cards go in first, while the lines that they are put beside are all still there.
    for name, by in sorted(changes.items(), key=lambda change: -change[1]):
        card = cards[name]
        wanted["main", fold(card.name)] += by
        if card.have:
            edits = _recounted(lines, card, by)
        else:
            is_land = bool((facts := load_index().find(name)) and facts.is_land)
            edits = _added(lines, card, by, [each for each in listed.values() if (each in lands) == is_land])
        if (edit := next(filter(reads_as_wanted, edits), None)) is None:
            return _written_afresh(read.decklist, {cards[name]: by for name, by in changes.items()})
        lines = edit
    return "\n".join(lines)


def _copies(decklist: Decklist) -> Counter[tuple[str, str]]:
    zones = {"main": decklist.cards, "commander": decklist.commanders, "sideboard": decklist.sideboard}
    return Counter({(zone, fold(card.name)): card.have for zone, cards in zones.items() for card in cards})


def _places(lines: Sequence[str], card: Card) -> list[int]:
    names = [fold(name.partition(" // ")[0]) for name in (card.name, *card.aliases)]
    return [place for place, line in enumerate(lines) if any(name in fold(line) for name in names)]


def _recounted(lines: list[str], card: Card, by: int) -> Iterator[list[str]]:
    """A card may have several lines, or a line for each copy. What one line cannot give comes from the others."""
    for place in _places(lines, card):
        line = lines[place]
        for number in _NUMBER.finditer(line):
            if (count := int(number[1]) + by) > 0:
                yield _put(lines, place, [f"{line[: number.start(1)]}{count}{line[number.end(1) :]}"], by)
        if by > 0:
            yield _put(lines, place, [line] * (1 + by), by)
            continue
        first = _NUMBER.search(line)
        held = int(first[1]) if first and _COUNT_FIRST.match(line) else min(-by, card.have if first else 1)
        if 0 < held <= -by:
            without = _put(lines, place, [], -held)
            yield from _recounted(without, card, by + held) if held < -by else [without]


def _added(lines: list[str], card: Card, copies: int, others_like_it: list[Card]) -> Iterator[list[str]]:
    places = [place for other in others_like_it[: -_MOST_ANCHORS - 1 : -1] for place in _places(lines, other)]
    for place in places:
        style = _COUNT_FIRST.match(lines[place])
        yield _put(lines, place, [lines[place], f"{copies}{style[1] if style else ''} {card.name}"], copies)


def _put(lines: list[str], place: int, new: list[str], by: int) -> list[str]:
    """In place of that line. A heading above it that counts its cards is kept true."""
    edit = [*lines[:place], *new, *lines[place + 1 :]]
    for above in reversed(range(place)):
        if heading := _COUNTED_HEADING.fullmatch(line := lines[above]):
            edit[above] = f"{line[: heading.start(1)]}{int(heading[1]) + by}{line[heading.end(1) :]}"
        if not _COUNT_FIRST.match(line):
            break
    return edit


def _written_afresh(decklist: Decklist, changes: Mapping[Card, int]) -> str:
    cards = [
        replace(card, have=card.have + changes.get(card, 0)) for card in dict.fromkeys((*decklist.cards, *changes))
    ]
    return export_decklist(replace(decklist, cards=tuple(card for card in cards if card.have)))
