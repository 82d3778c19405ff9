"""One line of a list: its count, the marks that each site puts around its name, and the Magic card that it means."""

import html
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from deckodds.cards.card_names import tidy, translated_basic
from deckodds.cards.decklists.listing import Entry, ListReading, Zone, read_count
from deckodds.cards.decklists.vocabulary import TAGGED_ZONES, type_named, zone_named
from deckodds.cards.index import CardIndex
from deckodds.cards.record import CardFacts

_BULLET = re.compile(r"(?:[•·▪◦‣●○■►→–—>-]|[*+] |\d{1,3}[.)] )\s?(?:\[[ xX]?\] )?")
_QUOTED_CELL = re.compile(r'"(\d{1,3}[xX]? (?:[^"]|"")*)"[,; ]*')
_ZONE_PREFIX = re.compile(r"([^\W\d][\w ]{1,17}): ?(?=\S)")
_SIDEBOARD_LAST = re.compile(r"(?:[\t;,] ?| [-–—] | \()(?:sideboard|side|sb)\)?[\s,;]{0,20}$", re.IGNORECASE)
_AFTER_COUNT = r"(?: ?[xX](?= )| ?[×*]|[xX](?=[^\W\d])| ?[,:]| [-–—](?= )|(?= ))"
_COUNT_FIRST = re.compile(
    rf"(?:(\d{{1,12}})(?:\.0{{1,2}})?{_AFTER_COUNT}|[xX×] ?(\d{{1,12}}) |\((\d{{1,3}})[xX]?\)) ?(?=\S)"
)
_COUNT_GLUED = re.compile(r"(\d{1,3})(?=[^\W\d])")
_COUNT_LAST = re.compile(
    r" ?(?:(?: [xX]|×|\*) ?(\d{1,12})| (\d{1,3}) ?[xX×]|[(\[](?:[xX×](\d{1,3})|(\d{1,3})[xX×])[)\]])$"
)
_NUMBER_LAST = re.compile(r"(?: ?[,:] ?| [-–—] | )\(?(\d{1,2})\)?$")
_QUOTED_NAME = re.compile(r'(\d{1,12}) ("(?:[^"\\]|\\["\\])*")( #.*)?')

_LABEL = re.compile(r"\^[^^]{0,100}\^")
_STAR_MARK = re.compile(r"\*([\w:-]{1,12})\*")
_BRACKETS = re.compile(r"\[([^\[\]]{0,300})\]")
_BRACKETED_SET = re.compile(r"(?:[A-Z0-9_]{2,6}|[a-z]{0,4}\d[a-z\d]{0,3})(?:[:#]\S{1,12})?")
_VARIANT = re.compile(r"<[^<>]{0,80}>")
_PRICE = re.compile(r" (?:[$€£] ?[\d.,]{1,10}|[\d.,]{1,10} ?(?:[$€£]|tix))$")
_PRINTING = re.compile(r" ?\((?:[A-Za-z0-9_]{1,7}(?::\S{1,10})?)?\)(?: ?(?=\S{0,12}[\d★†])\S{1,14})?$")
_REMARK = re.compile(
    r"(?: ?\([^()]{0,60}\)(?: [^()]{1,60})?| [A-Z0-9]{2,5}[ -]\d{1,4}[a-z★]?| [-–—] .{1,80}"
    r"|\|\w{2,6}(?:\|\S{1,8})?"
    r"| (?i:foil|etched|showcase|borderless|promo|(?:full|extended)[ -]art|retro frame)| ?[★☆*+,;.])$"
)

_HTML_TAG = re.compile(r"</?\w{1,10}>")
_LONGEST_MARKED_NAME = 400


@dataclass(slots=True)
class CardLine:
    name: str
    count: int | None = None
    zone: Zone | None = None
    tags: list[str] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    """The kinds of mark that were met, which tell one site's export from another's."""


def read_card_line(line: str, index: CardIndex) -> CardLine:
    """Names such as "1996 World Champion" look like marks, so every step first tries what is left as a name."""
    if side := _SIDEBOARD_LAST.search(line):
        card = _whole_line(line[: side.start()], index)
        if card.count is not None:
            card.zone = "sideboard"
            return card
    card = _whole_line(line, index)
    before, slashes, after = line.partition("//")
    if not slashes or not before.strip() or index.find_exactly(card.name):
        return card
    # What follows is a remark, unless it reads as a card's other face.
    first = _whole_line(before, index)
    face = card.name.partition("//")[2].strip()
    has_own_count = first.count != card.count and (first.count is not None or index.has_loosely(first.name))
    is_sentence = after.strip()[:1].islower() and not before.islower()
    return first if has_own_count or is_sentence or any(map(str.isdigit, face)) or not face else card


def without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :].lstrip() if bullet else line


def _whole_line(line: str, index: CardIndex) -> CardLine:
    if cells := _cells(line, index):
        card = read_marked_name(cells[1], index)
        card.count = cells[0]
        return card
    line = tidy(line)
    if quoted_cell := _QUOTED_CELL.fullmatch(line):
        line = quoted_cell[1].replace('""', '"')
    if not index.find_exactly(line):
        line = without_bullet(line)
    prefix = None if index.find_exactly(line) else _ZONE_PREFIX.match(line)
    if prefix and (zone := zone_named(prefix[1])):
        card = _counted_name(line[prefix.end() :], index)
        card.zone, card.count = zone, 1 if card.count is None else card.count
        if zone == "sideboard" and prefix[1].upper() != "SB":
            card.marks.add("starts sideboard")
        return card
    return _counted_name(line, index)


def with_quoted_name(line: str) -> CardLine | None:
    """`4 "any name" #tag`, in which nothing is taken for a mark."""
    quoted = _QUOTED_NAME.fullmatch(line)
    if quoted is None:
        return None
    card = CardLine(json.loads(quoted[2]), int(quoted[1]), marks={"quoted"})
    _take_tags(card, quoted[3] or "")
    return card


def with_number_last(line: str) -> CardLine | None:
    """The line read as "Opt 4", "Opt, 4" or "Opt (4)". That is safe only for a known name, or among such lines."""
    last = _NUMBER_LAST.search(line)
    return CardLine(line[: last.start()].strip('"'), int(last[1]), marks={"number last"}) if last else None


def _cells(line: str, index: CardIndex) -> tuple[int, str] | None:
    """The count and the name in a spreadsheet row that has no header above it."""
    cells = [cell for cell in (tidy(cell).strip('"') for cell in re.split(r"[\t;]", line)) if cell]
    if cells and _BULLET.fullmatch(cells[0] + " "):
        del cells[0]
    if len(cells) < 2:
        return None
    if (count := read_count(cells[0])) is not None:
        return count, next(filter(index.find_exactly, (";".join(cells[1:]), " ".join(cells[1:]))), cells[1])
    count = None if _COUNT_FIRST.match(cells[0]) and not index.find_exactly(cells[0]) else read_count(cells[1])
    return None if count is None or zone_named(cells[0].rstrip(":")) else (count, cells[0])


def _counted_name(line: str, index: CardIndex) -> CardLine:
    if index.find_exactly(line):
        return CardLine(line)
    line = line.rstrip(",; ")
    if (last := _COUNT_LAST.search(line)) and index.find_exactly(line[: last.start()]):
        return CardLine(line[: last.start()], _number(last))
    numbered = with_number_last(line)
    if numbered and index.find_exactly(numbered.name):
        return numbered
    if first := _COUNT_FIRST.match(line):
        card = read_marked_name(line[first.end() :], index)
        if not index.has_loosely(card.name) and index.find_exactly((whole := read_marked_name(line, index)).name):
            return whole
        card.count = _number(first)
        return card
    if last:
        card = read_marked_name(line[: last.start()].rstrip(",:-–— "), index)
        card.count = _number(last)
        return card
    card = read_marked_name(line, index, is_strict=True)
    if numbered and index.has_loosely(numbered.name):
        return numbered
    if (
        (glued := _COUNT_GLUED.match(card.name))
        and not index.has_loosely(card.name)
        and index.has_loosely(card.name[glued.end() :])
    ):
        card.name, card.count = card.name[glued.end() :], int(glued[1])
    elif last := _COUNT_LAST.search(card.name):
        card.name, card.count = card.name[: last.start()], _number(last)
    return card


def _number(match: re.Match[str]) -> int:
    return int(next(digits for digits in match.groups() if digits))


def read_marked_name(text: str, index: CardIndex, is_strict: bool = False) -> CardLine:
    """Loose marks, such as a remark, come off only if a card is left. With `is_strict` it must be spelt exactly."""
    card = CardLine(text)
    if index.find_exactly(text):
        return card
    if text.startswith('"') and text.endswith('"') and text.count('"') == 2:
        text = text[1:-1]
    text, labels = _LABEL.subn(" ", text)
    if labels:
        card.marks.add("category")
    text = _take_tags(card, _take_brackets(card, text))
    text = _STAR_MARK.sub(lambda mark: _take_star(card, mark[1]), text.replace("**", ""))
    name = _take_printings(card, _PRICE.sub("", tidy(_VARIANT.sub(" ", text))), index)
    card.name = _take_remarks(card, name, index.find_exactly if is_strict else index.has_loosely)
    return card


def _take_brackets(card: CardLine, text: str) -> str:
    """Brackets hold a printing in deckstats, XMage and MTGGoldfish, and categories in Archidekt."""
    if text.startswith("[[") and "]]" in text:
        text = text[2:].replace("]]", "", 1)

    def take(brackets: re.Match[str]) -> str:
        inside = brackets[1]
        is_word = zone_named(inside) or type_named(inside) or "(" in text[: brackets.start()]
        if brackets.start() == 0 or (_BRACKETED_SET.fullmatch(inside) and not is_word):
            card.marks.add("set:number" if ":" in inside else "set#number" if "#" in inside else "set")
            return " "
        card.marks.add("category")
        for category in inside.split(","):
            _take_tag(card, category.partition("{")[0])
            if "{nodeck}" in category.lower() and card.zone is None:
                card.zone = "outside"
        return " "

    return _BRACKETS.sub(take, text)


def _take_tags(card: CardLine, text: str) -> str:
    """`#Ramp` is a tag, while `# ramp` is a remark."""
    text, *tags = text.split("#")
    for tag in tags:
        if tag[:1].strip():
            _take_tag(card, tag.removeprefix("!"))
            card.marks.add("tag")
    return text


def _take_tag(card: CardLine, tag: str) -> None:
    zone = zone_named(tag)
    if zone in TAGGED_ZONES:
        card.zone = card.zone or zone
    else:
        card.tags.append(tag)


def _take_star(card: CardLine, mark: str) -> str:
    if zone_named(mark) == "commander":
        card.zone = "commander"
        card.marks.add("*CMDR*")
    else:
        card.marks.add("foil")
    return " "


def _take_printings(card: CardLine, name: str, index: CardIndex) -> str:
    for _ in range(3):
        printing = None if index.find_exactly(name) else _PRINTING.search(name)
        if printing is None or printing.start() == 0:
            break
        name = name[: printing.start()]
        card.marks.add("printing")
    return name


def _take_remarks(card: CardLine, name: str, is_card: Callable[[str], object]) -> str:
    shorter = name
    for _ in range(4):
        remark = None if is_card(shorter) else _REMARK.search(shorter)
        if remark is None:
            break
        if zone_named(remark[0].strip(" ()-–—")) == "commander":
            card.zone = "commander"
        shorter = shorter[: remark.start()]
    first_cell = name.partition('",')[0].lstrip('"') if name.startswith('"') else name.partition(",")[0]
    if is_card(shorter):
        return shorter
    return first_cell if ", " not in name.removeprefix(first_cell)[:2] and is_card(first_cell) else name


def names_magic_cards(reading: ListReading, index: CardIndex) -> bool:
    known = sum(_magic_card(entry.name, index, reading.names_have_marks) is not None for entry in reading.entries)
    return 2 * known > len(reading.entries)


def use_full_names(reading: ListReading, index: CardIndex) -> None:
    """A list in another language keeps its own names for basic lands, as it must for its other cards."""
    others = []
    for entry in reading.entries:
        facts = _magic_card(entry.name, index, has_marks=False)
        if facts is None and reading.names_have_marks:
            facts = _take_marks(entry, index)
        if facts:
            entry.name = facts.name
        if facts or not translated_basic(entry.name):
            others.append(facts is not None)
    if 2 * sum(others) >= len(others):
        for entry in reading.entries:
            if (basic := translated_basic(entry.name)) and not index.find_exactly(entry.name):
                entry.name, entry.listed_as = basic, entry.name


def without_marks(name: str, index: CardIndex) -> CardLine:
    """A name from a cell or a field, which may still have a set code, a number or a treatment."""
    return read_marked_name(tidy(name[:_LONGEST_MARKED_NAME]), index)


def _take_marks(entry: Entry, index: CardIndex) -> CardFacts | None:
    """Marks come off only if a card is left, since a user's own “Dual (UB)” is not their “Dual (UR)”."""
    bare = without_marks(entry.name, index)
    facts = _magic_card(bare.name, index, has_marks=False)
    if facts or translated_basic(bare.name):
        entry.name, entry.zone, entry.tags = bare.name, bare.zone or entry.zone, (*entry.tags, *bare.tags)
    return facts


def _magic_card(name: str, index: CardIndex, has_marks: bool) -> CardFacts | None:
    found = index.find_loosely(name) or _reskin(name, index)
    if found is None and (repaired := _repaired(name)) != name:
        found = index.find_loosely(repaired)
    if found is None and has_marks:
        found = index.find_loosely(without_marks(name, index).name)
    return found


def _reskin(name: str, index: CardIndex) -> CardFacts | None:
    """Shops give both names, as in “New Reskin - Old Card”."""
    _, dash, real = name.partition(" - ")
    facts = index.find_exactly(real) if dash else None
    return facts if facts and facts == index.find_exactly(name.partition(" - ")[0]) else None


def _repaired(name: str) -> str:
    """Undo what copying does to a name: HTML, and UTF-8 that was once read as Windows-1252."""
    with suppress(UnicodeError):
        name = name.encode("cp1252").decode()
    return html.unescape(_HTML_TAG.sub("", name))
