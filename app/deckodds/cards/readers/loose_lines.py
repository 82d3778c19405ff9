"""Settle the lines that could be a card, a heading or the title, by the lines around them."""

from collections.abc import Callable

from deckodds.cards.listing import Reading, shortened
from deckodds.cards.readers.card_line import IsCard, with_number_last
from deckodds.cards.readers.text_lines import ListLine, is_prose
from deckodds.cards.vocabulary import is_type_heading, zone_named
from deckodds.errors import quoted

_USUAL_SIZES = frozenset({40, 60, 75, 80, 95, 100})
_MOST_COPIES_IN_A_TITLE = 250
_MOST_WORDS_IN_A_HEADING = 4


def settle_loose_lines(
    lines: list[ListLine], reading: Reading, is_whole_card: IsCard, is_card: IsCard, is_misspelt: Callable[[str], bool]
) -> None:
    """Afterwards no line is "bare", and a "comment" is only a comment."""
    if not lines:
        return
    _counted_headings(lines)
    _numbers_last(lines)
    counted = sum(line.kind == "card" for line in lines)
    bare_cards = sum(line.kind == "bare" and bool(is_whole_card(line.card.name)) for line in lines)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        name = line.card.name
        starts_group = following is not None and following.kind in ("card", "bare") and _could_be_heading(line)
        stands_apart = bool(line.gap) or line is lines[0]
        if line.kind == "card" and bare_cards > counted and is_prose(name) and not is_card(name):
            line.kind = "other"
        elif line.kind == "comment":
            if starts_group and (stands_apart or name[0].isupper()) and not is_whole_card(name):
                line.kind = "heading"
        elif line.kind != "bare":
            continue
        elif is_prose(name) and not (is_card(name) or is_misspelt(name)):
            line.kind = "other"
        elif is_whole_card(name) or bare_cards > counted or line.card.marks:
            line.kind = "card"
        elif starts_group and (stands_apart or (lines[0].kind == "heading" and not bare_cards)):
            could_be_card = bare_cards or not stands_apart
            line.kind = "card" if could_be_card and is_misspelt(name) else "heading"
        else:
            line.kind = "card" if is_card(name) or is_misspelt(name) else "other"
    if not reading.title and _is_title(lines, is_card, is_misspelt):
        first = lines[0]
        if first.kind == "card":
            reading.guesses.append(
                f"The first line, {quoted(first.text)}, was taken as the deck's name, not as a card."
            )
        first.kind, first.card.name = "title", shortened(first.text.strip('#/=*_-:,;" '))


def _counted_headings(lines: list[ListLine]) -> None:
    """The line "24 Lands" is a heading if the cards below it add up to 24, and otherwise a row of 24 lands."""
    below = 0
    totals: set[int] = set()
    for line in reversed(lines):
        names_a_type = not line.card.marks and is_type_heading(line.card.name)
        if line.kind == "card" and names_a_type and below - (line.card.count or 0) in totals:
            line.kind = "heading"
        elif line.kind == "card":
            totals.add(below)
            below += line.card.count or 0


def _numbers_last(lines: list[ListLine]) -> None:
    """Where most cards have a bare number after the name, so have the cards that are not known."""
    if 2 * sum("number last" in line.card.marks for line in lines) > len(lines):
        for line in lines:
            is_known_heading = zone_named(line.card.name) or is_type_heading(line.card.name)
            if line.kind in ("bare", "heading") and not is_known_heading and (card := with_number_last(line.text)):
                line.kind, line.card = "card", card


def _could_be_heading(line: ListLine) -> bool:
    words = line.card.name.split()
    return 0 < len(words) <= _MOST_WORDS_IN_A_HEADING and not words[0][0].isdigit() and ":" not in line.card.name


def _is_title(lines: list[ListLine], is_card: IsCard, is_misspelt: Callable[[str], bool]) -> bool:
    first, *rest = lines
    if not rest or any(line.kind in ("title", "about") for line in lines):
        return False
    if first.kind == "heading":
        if zone_named(first.card.name) or is_type_heading(first.card.name):
            return False
        has_groups = any(line.kind == "heading" and not zone_named(line.card.name) for line in rest)
        return not has_groups or rest[0].kind != "card" or rest[0].gap > min(line.gap for line in rest)
    if first.kind != "card":
        is_words = any(map(str.isalpha, first.text)) and "://" not in first.text and not first.text.startswith("`")
        return first.kind in ("comment", "other") and is_words
    return not (first.card.zone or first.card.tags) and _card_is_title(first, rest, is_card, is_misspelt)


def _card_is_title(first: ListLine, rest: list[ListLine], is_card: IsCard, is_misspelt: Callable[[str], bool]) -> bool:
    """Decks are named after cards ("Living End") and begin with numbers ("8 Rack")."""
    name, count = first.card.name, first.card.count
    cards = [line.card for line in rest if line.kind == "card"]
    sizes = {sum(card.count or 1 for card in cards), _size_of_first_part(rest)}
    completes_the_deck = any(size + (count or 1) in _USUAL_SIZES for size in sizes)
    deck_is_whole = bool(sizes & _USUAL_SIZES) and not completes_the_deck
    above_the_deck = rest[0].kind == "heading" and zone_named(rest[0].card.name) in ("main", "commander", "companion")
    if count is None:
        stands_apart = above_the_deck or rest[0].gap > min((line.gap for line in rest[1:]), default=rest[0].gap)
        if not is_card(name):
            return stands_apart or deck_is_whole or not is_misspelt(name)
        alone_without_count = all(card.count is not None for card in cards)
        return alone_without_count and (deck_is_whole or (stands_apart and not completes_the_deck))
    mostly_known = 2 * sum(bool(is_card(card.name)) for card in cards) > len(cards)
    if is_card(name) or first.card.marks or not mostly_known:
        return False
    return count > _MOST_COPIES_IN_A_TITLE or above_the_deck or (deck_is_whole and not is_misspelt(name))


def _size_of_first_part(lines: list[ListLine]) -> int:
    """The cards above the sideboard, or the first blank line."""
    size = 0
    for line in lines:
        if size and (line.gap or (line.kind == "heading" and zone_named(line.card.name) == "sideboard")):
            break
        size += (line.card.count or 1) if line.kind == "card" else 0
    return size
