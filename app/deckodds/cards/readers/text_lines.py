"""What each line of a text list is, judged alone."""

import re
from dataclasses import dataclass
from typing import Literal

from deckodds import limits
from deckodds.cards.listing import name_too_long, tidy
from deckodds.cards.readers.card_line import CardLine, IsCard, read_card_line, with_quoted_name
from deckodds.cards.vocabulary import is_type_heading, zone_named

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


@dataclass(slots=True)
class ListLine:
    text: str
    kind: Kind
    card: CardLine
    """For a line that is no card, `card.name` holds its words without decoration."""
    gap: int = 0
    """The blank lines above it."""


def split_lines(lines: list[str], is_card: IsCard) -> list[str]:
    """Give each card of "4 Opt, 20 Island" a line of its own."""
    split: list[str] = []
    for line in lines:
        is_list = _STARTS_COUNTED.match(line) and not set(line) & set('"^#[')
        parts = _cards_on(line, is_card) if is_list else [line]
        is_one_name = len(parts) == 2 and is_card(line.strip().partition(" ")[2].partition(" (")[0])
        split += [line] if is_one_name else parts
    return split


def _cards_on(line: str, is_card: IsCard) -> list[str]:
    """The counts in a remark start no cards."""
    parts, start = [], 0
    for comma in _NEXT_CARD.finditer(line):
        part = line[start : comma.start()]
        is_remark = _REMARK.search(part) and not is_card(part.strip().partition(" ")[2])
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


def classify(lines: list[str], is_exactly: IsCard, is_card: IsCard) -> list[ListLine]:
    found: list[ListLine] = []
    gap = 0
    for text in lines:
        if _RULE.fullmatch(text) and not ("_" in text and is_exactly(text)):
            gap += 1
            continue
        kind, card = _classify(text, is_exactly, is_card)
        found.append(ListLine(tidy(text), kind, card, gap))
        gap = 0
    return found


def _classify(raw: str, is_exactly: IsCard, is_card: IsCard) -> tuple[Kind, CardLine]:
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
    if (named := _DECK_NAME.fullmatch(text)) and not is_card(named[1]):
        return "title", CardLine(named[1])
    if text.lower() == "about":
        return "about", CardLine("")
    words = heading_words(text)
    is_comment = text.startswith(("//", "#"))
    if _TOTAL.fullmatch(text.strip(_DECORATION)):
        return "total", CardLine("")
    if heading := _known_heading(words, is_comment, is_card):
        return "heading", CardLine(heading)
    if is_comment:
        return "comment", CardLine(words)
    card = read_card_line(raw if len(raw) <= _LONGEST_LINE else text, is_exactly, is_card)
    if _is_paragraph(card.name) and not is_card(card.name):
        return "other", CardLine("")
    if card.count is not None and card.name:
        return "card", card
    if (not any(map(str.isalpha, words)) and not is_exactly(card.name)) or "://" in text or text.startswith("`"):
        return "other", CardLine("")
    looks_like_heading = _HEADING_COUNT.search(text) or text.endswith((":", "：")) or text.startswith(("==", "--"))
    if (looks_like_heading and not is_exactly(card.name)) or (not card.name and text.startswith("[")):
        return "heading", CardLine(words)
    return ("bare", card) if card.name else ("other", card)


def _is_paragraph(name: str) -> bool:
    """Too long and too much in lower case to be a name, even after a count."""
    words = name.split()
    is_long = len(words) > _MOST_WORDS_IN_A_NAME * (1 if set(name) & set(",.?") else 2)
    return is_long and 2 * sum(map(str.islower, words)) > len(words)


def _known_heading(words: str, is_comment: bool, is_card: IsCard) -> str:
    """A part of the list or a card type, perhaps with a count: "Sideboard 15", "15 Sideboard", "// 24 Lands"."""
    count, _, after = words.partition(" ")
    if count.isdecimal() and (
        zone_named(after) in ("main", "sideboard", "maybeboard") or (is_comment and is_type_heading(after))
    ):
        return after
    before, _, count = words.rpartition(" ")
    name = before if count.isdecimal() else words
    return name if zone_named(name) or (is_type_heading(name) and not is_card(name)) else ""
