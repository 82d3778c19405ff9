"""What each line of a text list is: first judged alone, and then by the lines around it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from deckodds import limits
from deckodds.cards.card_names import shortened, tidy
from deckodds.cards.decklists.card_line import CardLine, read_card_line, with_number_last, with_quoted_name
from deckodds.cards.decklists.listing import ListReading, name_too_long
from deckodds.cards.decklists.vocabulary import is_type_heading, zone_named
from deckodds.cards.index import CardIndex
from deckodds.errors import quoted
from deckodds.model.deck import fold

Kind = Literal["card", "bare", "heading", "comment", "title", "about", "total", "layout", "other"]

_LONGEST_LINE = 4 * limits.NAME_LENGTH
_LONGEST_TAGGED_LINE = _LONGEST_LINE + 64 * limits.TYPES_PER_ROW
_RULE = re.compile(r"[-=_*~#/\s,;\"|]*")
_NEXT_CARD = re.compile(r"[;,]\s?(?=[1-9]\d?[xX]? [^\W\d])")
_REMARK = re.compile(r"//|\s[-–—]\s")
_MOST_WORDS_IN_A_NAME = 10
_TALK = frozenset(
    {"i", "i'm", "i’m", "my", "me", "we", "you", "this", "it", "is", "are", "any", "please", "thanks", "here", "what"}
)
_STARTS_COUNTED = re.compile(r"\s*\d{1,12}[xX]? ")
_TITLE = re.compile(r"(?://|#)? ?(?:(?:deck ?)?name|title) ?[:=] ?(.*)", re.IGNORECASE)
_DECK_NAME = re.compile(r"deck ?: ?([^\W\d].*)", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?:total(?: cards)?|cards|deck size) ?[:=-]? ?\d+(?: cards)?|\d+ (?:total )?cards(?: total)?", re.I
)
_HEADING_COUNT = re.compile(r"(?: ?[(\[]\d{1,4}(?: \w{1,8})?[)\]]| ?[:：–—-] ?\d{1,4}(?: cards)?)$", re.IGNORECASE)
_DECORATION = '#/=*_~-–—<>!:：•,;" '

_USUAL_SIZES = frozenset({40, 60, 75, 80, 95, 100})
_MOST_COPIES_IN_A_TITLE = 250
_MOST_WORDS_IN_A_HEADING = 4


@dataclass(slots=True)
class ListLine:
    text: str
    kind: Kind
    card: CardLine
    """For a line that is no card, `card.name` holds its words without decoration."""
    gap: int = 0
    """The blank lines above it."""


def split_lines(lines: list[str], index: CardIndex) -> list[str]:
    """Give each card of "4 Opt, 20 Island" a line of its own."""
    split: list[str] = []
    for line in lines:
        is_list = _STARTS_COUNTED.match(line) and not set(line) & set('"^#[')
        parts = _cards_on(line, index) if is_list else [line]
        is_one_name = len(parts) == 2 and index.find_exactly(line.strip().partition(" ")[2].partition(" (")[0])
        split += [line] if is_one_name else parts
    return split


def _cards_on(line: str, index: CardIndex) -> list[str]:
    """The counts in a remark start no cards."""
    parts, start = [], 0
    for comma in _NEXT_CARD.finditer(line):
        part = line[start : comma.start()]
        is_remark = _REMARK.search(part) and not index.find_exactly(part.strip().partition(" ")[2])
        if is_remark or part.count("(") > part.count(")"):
            break
        parts.append(part)
        start = comma.end()
    return [*parts, line[start:]]


def heading_words(text: str) -> str:
    """Without decoration or a count. Square brackets stay on at first, since they may hold the count."""
    return _HEADING_COUNT.sub("", text.strip(_DECORATION)).strip(_DECORATION + "[]")


def is_prose(text: str) -> bool:
    """Whether words that name no card read as a sentence."""
    words = text.lower().split()
    is_talk = text.endswith((".", "?", "!", "…")) or not _TALK.isdisjoint(word.strip(",.:") for word in words)
    return len(words) > _MOST_WORDS_IN_A_NAME or (is_talk and len(words) > 2)


def classify(lines: list[str], index: CardIndex) -> list[ListLine]:
    found: list[ListLine] = []
    gap = 0
    for text in lines:
        if _RULE.fullmatch(text) and not ("_" in text and index.find_exactly(text)):
            gap += 1
            continue
        kind, card = _classify(text, index)
        found.append(ListLine(tidy(text), kind, card, gap))
        gap = 0
    return found


def _classify(raw: str, index: CardIndex) -> tuple[Kind, CardLine]:
    text = tidy(raw)
    if text.upper().startswith(("LAYOUT MAIN", "LAYOUT SIDEBOARD")):
        return "layout", CardLine("")
    if len(text) > (_LONGEST_TAGGED_LINE if " #" in text else _LONGEST_LINE):
        if _STARTS_COUNTED.match(text) and not is_prose(text):
            raise name_too_long(text)
        return "other", CardLine("")
    if quoted := with_quoted_name(text):
        return "card", quoted
    if title := _TITLE.fullmatch(text):
        return "title", CardLine(title[1])
    if (named := _DECK_NAME.fullmatch(text)) and not index.has_loosely(named[1]):
        return "title", CardLine(named[1])
    if text.lower() == "about":
        return "about", CardLine("")
    words = heading_words(text)
    is_comment = text.startswith(("//", "#"))
    if _TOTAL.fullmatch(text.strip(_DECORATION)):
        return "total", CardLine("")
    if heading := _known_heading(words, is_comment, index):
        return "heading", CardLine(heading)
    if is_comment:
        return "comment", CardLine(words)
    card = read_card_line(raw if len(raw) <= _LONGEST_LINE else text, index)
    if _is_paragraph(card.name) and not index.has_loosely(card.name):
        return "other", CardLine("")
    if card.count is not None and card.name:
        return "card", card
    if (
        (not any(map(str.isalpha, words)) and not index.find_exactly(card.name))
        or "://" in text
        or text.startswith("`")
    ):
        return "other", CardLine("")
    looks_like_heading = _HEADING_COUNT.search(text) or text.endswith((":", "：")) or text.startswith(("==", "--"))
    if (looks_like_heading and not index.find_exactly(card.name)) or (not card.name and text.startswith("[")):
        return "heading", CardLine(words)
    return ("bare", card) if card.name else ("other", card)


def _is_paragraph(name: str) -> bool:
    """Too long and too much in lower case to be a name, even after a count."""
    words = name.split()
    is_long = len(words) > _MOST_WORDS_IN_A_NAME * (1 if set(name) & set(",.?") else 2)
    return is_long and 2 * sum(map(str.islower, words)) > len(words)


def _known_heading(words: str, is_comment: bool, index: CardIndex) -> str:
    """A part of the list or a card type, perhaps with a count: "Sideboard 15", "15 Sideboard", "// 24 Lands"."""
    count, _, after = words.partition(" ")
    if count.isdecimal() and (
        zone_named(after) in ("main", "sideboard", "maybeboard") or (is_comment and is_type_heading(after))
    ):
        return after
    before, _, count = words.rpartition(" ")
    name = before if count.isdecimal() else words
    return name if zone_named(name) or (is_type_heading(name) and not index.has_loosely(name)) else ""


def settle_loose_lines(
    lines: list[ListLine], reading: ListReading, index: CardIndex, is_misspelt: Callable[[str], bool]
) -> None:
    """Afterwards no line is "bare", and a "comment" is only a comment."""
    if not lines:
        return
    _counted_headings(lines)
    _numbers_last(lines)
    counted = sum(line.kind == "card" for line in lines)
    bare_cards = sum(line.kind == "bare" and _is_whole_card(line.card.name, index) for line in lines)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        name = line.card.name
        starts_group = following is not None and following.kind in ("card", "bare") and _could_be_heading(line)
        stands_apart = bool(line.gap) or line is lines[0]
        if line.kind == "card" and bare_cards > counted and is_prose(name) and not index.has_loosely(name):
            line.kind = "other"
        elif line.kind == "comment":
            if starts_group and (stands_apart or name[0].isupper()) and not _is_whole_card(name, index):
                line.kind = "heading"
        elif line.kind != "bare":
            continue
        elif is_prose(name) and not (index.has_loosely(name) or is_misspelt(name)):
            line.kind = "other"
        elif _is_whole_card(name, index) or bare_cards > counted or line.card.marks:
            line.kind = "card"
        elif starts_group and (stands_apart or (lines[0].kind == "heading" and not bare_cards)):
            could_be_card = bare_cards or not stands_apart
            line.kind = "card" if could_be_card and is_misspelt(name) else "heading"
        else:
            line.kind = "card" if index.has_loosely(name) or is_misspelt(name) else "other"
    if not reading.title and _is_title(lines, index, is_misspelt):
        first = lines[0]
        if first.kind == "card":
            reading.guesses.append(
                f"The first line, {quoted(first.text)}, was taken as the deck's name, not as a card."
            )
        first.kind, first.card.name = "title", shortened(first.text.strip('#/=*_-:,;" '))


def _is_whole_card(name: str, index: CardIndex) -> bool:
    """Not merely half of a split card or a plural, as the headings "Burn" and "Counterspells" are."""
    facts = index.find_exactly(name)
    return bool(facts and ("/" in name or fold(name) == fold(facts.name.partition(" // ")[0])))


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


def _is_title(lines: list[ListLine], index: CardIndex, is_misspelt: Callable[[str], bool]) -> bool:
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
    return not (first.card.zone or first.card.tags) and _card_is_title(first, rest, index, is_misspelt)


def _card_is_title(first: ListLine, rest: list[ListLine], index: CardIndex, is_misspelt: Callable[[str], bool]) -> bool:
    """Decks are named after cards ("Living End") and begin with numbers ("8 Rack")."""
    name, count = first.card.name, first.card.count
    cards = [line.card for line in rest if line.kind == "card"]
    sizes = {sum(card.count or 1 for card in cards), _size_of_first_part(rest)}
    completes_the_deck = any(size + (count or 1) in _USUAL_SIZES for size in sizes)
    deck_is_whole = bool(sizes & _USUAL_SIZES) and not completes_the_deck
    above_the_deck = rest[0].kind == "heading" and zone_named(rest[0].card.name) in ("main", "commander", "companion")
    if count is None:
        stands_apart = above_the_deck or rest[0].gap > min((line.gap for line in rest[1:]), default=rest[0].gap)
        if not index.has_loosely(name):
            return stands_apart or deck_is_whole or not is_misspelt(name)
        alone_without_count = all(card.count is not None for card in cards)
        return alone_without_count and (deck_is_whole or (stands_apart and not completes_the_deck))
    mostly_known = 2 * sum(index.has_loosely(card.name) for card in cards) > len(cards)
    if index.has_loosely(name) or first.card.marks or not mostly_known:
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
