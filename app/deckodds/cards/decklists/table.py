"""CSV exports and spreadsheets. Columns are found by their headers, in any order."""

import csv
import re
from dataclasses import dataclass, replace

from deckodds.cards.card_names import numbered, tidy
from deckodds.cards.decklists.listing import Entry, ListReading, Zone, read_count, unreadable
from deckodds.cards.decklists.pasted import Pasted
from deckodds.cards.decklists.text_lines import heading_words
from deckodds.cards.decklists.vocabulary import TAGGED_ZONES, type_named, zone_named
from deckodds.cards.index import load_index
from deckodds.errors import quoted
from deckodds.model.deck import fold

# For each column, the headers that it goes by, likeliest first.
_HEADERS = {
    "name": ("name", "card name", "cardname", "card", "simple name", "nom", "nombre", "karte", "carte", "carta"),
    "count": ("main qty", "count", "quantity", "qty", "amount", "copies", "have", "quantityx", "total qty", "anzahl",
              "quantite", "cantidad", "number of copies", "reg qty", "#", "number", "no"),
    "board": ("board", "section", "zone", "board type"),
    "main": ("main",),
    "sideboard": ("sideboard qty", "sideboard"),
    "maybeboard": ("maybeboard qty", "maybeboard"),
    "commander": ("commander", "is commander"),
    "category": ("categories", "category"),
    "tags": ("tags", "tag", "secondary categories"),
    "types": ("types", "type"),
    "id": ("card number", "card id", "id", "code"),
    "cost": ("cost", "ink cost", "mana cost"),
}  # fmt: skip
# A header needs more than one of these beside the name, since a line of prose might hold one.
_MINOR_COLUMNS = frozenset({"id", "cost"})
_BOARDS: tuple[Zone, ...] = ("main", "sideboard", "maybeboard")
_BOARD_WORDS = {"mb": "main", "sideboarded": "sideboard"}
_COUNT_WORDS = re.compile(r"qty|quantity|count|copies|amount|anzahl|quantite|cantidad|#|^(?:number|no)\b")
_FILLER = re.compile(r"\b(?:in|is|of|the|cards?|name)\b|\W")
_SEPARATORS = ",;\t|"
_YES = frozenset({"true", "yes", "y", "1", "x", "wahr", "vrai", "verdadero"})
_NO = frozenset({"false", "no", "n", "0", "-", "", "falsch", "faux", "falso", "main", "none"})
_COUNTED = re.compile(r"(\d{1,3}) ?[xX]? (.+)")
_STEPS_A_CELL = 2
_HEADER_WITHIN = 30


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str
    columns: dict[str, int]
    cells: list[str]
    beside: tuple[int, int] | None
    """The count and name columns of a second list to the right of the first."""

    @property
    def width(self) -> int:
        return max([len(self.cells), *(place + 1 for place in self.beside or () if place)])


def read_table(pasted: Pasted) -> ListReading | None:
    lines = pasted.lines
    if (header := _find_header(lines)) is None:
        return None
    reading = pasted.new_reading("CSV")
    reading.names_have_marks = True
    above = [line.strip(_SEPARATORS + '" ') for line in lines[: header.line] if not line.lower().startswith("sep=")]
    reading.take_preamble(above)
    reader = csv.reader(
        (line + "\n" for line in lines[header.line + 1 :]), delimiter=header.separator, skipinitialspace=True
    )
    rows = []
    try:
        for row in reader:
            pasted.budget.spend(_STEPS_A_CELL * max(len(row), header.width))
            if any(cell.count("\n") > 1 for cell in row[header.columns["name"] :][:1]):
                raise csv.Error("a quotation mark has swallowed the rows below it")
            rows.append([tidy(cell) for cell in _rejoined(row, header)] + [""] * (header.width - len(row)))
    except csv.Error:
        line = header.line + 1 + reader.line_num
        raise unreadable(
            f"That table cannot be read at line {line}. Look for a quotation mark without its pair."
        ) from None
    counted = _counted_boards(header, rows)
    sheet = _Sheet(reading, header, counted)
    for row in rows:
        sheet.read_row(row)
    if "count" not in header.columns and not counted and all(entry.count == 1 for entry in reading.entries):
        reading.guesses.append("The table has no Count or Quantity column, so each row was taken as one card.")
    return reading


def _find_header(lines: list[str]) -> Header | None:
    """The first line with a name column and either a count column or at least two others."""
    for position, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in _SEPARATORS:
            cells = [_header_cell(cell) for cell in line[:4000].split(separator)]
            columns = _columns(cells)
            if "name" in columns and (len(columns.keys() - _MINOR_COLUMNS) > 1 or sum(map(bool, cells)) > 2):
                header = Header(position, separator, columns, cells, _second_list(cells, columns))
                # "Main" and "Sideboard" may stand over two lists, each with its own headers.
                is_banner = cells[columns["name"]] == "main" and position + 1 < len(lines)
                if not is_banner:
                    return header
                below = _find_header(lines[position + 1 : position + 2])
                return replace(below, line=position + 1) if below else _over_pairs(header, lines[position + 1])
            if position == 0 and "count" in columns and (sum(map(bool, cells)) > 3 or "sideboard qty" in cells):
                raise unreadable("That table has no column of card names. Head that column “Name”.")
    return None


def _header_cell(cell: str) -> str:
    """A board's column has many spellings: "Qty (SB)" and "# in side" both become "sideboard qty"."""
    cell = fold(cell.replace("_", " ")).strip("\"'*:.? ")
    rest, counts = _COUNT_WORDS.subn(" ", cell)
    words = tidy(_FILLER.sub(" ", rest))
    board = _BOARD_WORDS.get(words) or zone_named(words)
    return f"{board}{' qty' if counts else ''}" if board in _BOARDS else cell


def _over_pairs(header: Header, first_row: str) -> Header:
    """ "Main" and "Sideboard" may each stand over a count and a name, in either order, which have no headers."""
    main, side = header.columns["name"], header.columns.get("sideboard", 0)
    pair = [read_count(cell.strip('" ')) is not None for cell in first_row.split(header.separator)[main : main + 2]]
    if side < main + 2 or header.cells[main + 1] or sorted(pair) != [False, True]:
        return header
    count, name = pair.index(True), pair.index(False)
    columns = {"count": main + count, "name": main + name}
    return replace(header, columns=columns, beside=(side + count, side + name))


def _columns(cells: list[str]) -> dict[str, int]:
    """A column headed "Main" holds the names, if they have no column of their own."""
    columns = {
        column: cells.index(header)
        for column, headers in _HEADERS.items()
        for header in reversed(headers)
        if header in cells
    }
    if "main" in columns and "sideboard" in columns and "name" not in columns:
        columns["name"] = columns.pop("main")
    elif "count" in columns and columns.keys().isdisjoint(_BOARDS[1:]):
        # A collection's "Deck" column says which deck a card is in.
        columns.pop("main", None)
    return columns


def _second_list(cells: list[str], columns: dict[str, int]) -> tuple[int, int] | None:
    """As under "Qty, Card, Qty, Sideboard", or under the same two headers again."""
    name, count = columns["name"], columns.get("count")
    again = [place for place, cell in enumerate(cells) if cell in cells[:place]]
    counts = [place for place in again if count is not None and cells[place] == cells[count]]
    counts += [place for place, cell in enumerate(cells) if cell == "sideboard qty"]
    names = [place for place in again if cells[place] == cells[name]]
    names += [place for place, cell in enumerate(cells) if cell == "sideboard"]
    return (counts[0], names[0]) if counts and names else None


def _counted_boards(header: Header, rows: list[list[str]]) -> list[Zone]:
    """The boards whose columns hold copies. Beside a Count column, one of only 0 and 1 holds ticks instead."""
    columns = header.columns
    cards = [row for row in rows if row[columns["name"]] and not _is_total(row[columns["name"]])]
    count = header.cells[columns["count"]] if "count" in columns else ""
    may_tick = count not in ("", "main qty", "total qty", "#", "no", "number")
    counted: list[Zone] = []
    for board in _BOARDS:
        if (place := columns.get(board)) is not None and not (header.beside and board == "sideboard"):
            most = max((read_count(row[place]) or 0 for row in cards), default=0)
            if most > int(may_tick and "main" not in counted) or header.cells[place].endswith("qty"):
                counted.append(board)
    return counted


def _is_total(name: str) -> bool:
    return fold(name).rstrip(":") in ("total", "totals", "sum", "grand total")


def _rejoined(row: list[str], header: Header) -> list[str]:
    """Mend a row whose name has a comma but no quotation marks."""
    name, spare = header.columns["name"], len(row) - header.width
    if header.separator == "," and spare > 0 and any(row[header.width :]):
        return [*row[:name], ", ".join(row[name : name + spare + 1]), *row[name + spare + 1 :]]
    return row


@dataclass
class _Sheet:
    """Goes down the rows. In a hand-made sheet, one may be a heading such as "Sideboard"."""

    reading: ListReading
    header: Header
    counted: list[Zone]
    zone: Zone = "main"
    group: str = ""
    gap: int = 0

    def read_row(self, row: list[str]) -> None:
        header = self.header
        cells = {column: row[place] for column, place in header.columns.items()}
        if "main" in self.counted:
            cells["count"] = cells["main"]
        if not any(cell.strip("-:` ") for cell in row):
            self.gap = int("board" not in cells and "sideboard" not in cells)
            return
        if self._is_heading(row, cells):
            return
        if _is_total(cells["name"]):
            self.reading.leave_out(", ".join(filter(None, row)), "It is a total, not a card.")
            return
        side = "" if "sideboard" in self.counted else cells.get("sideboard", "")
        if header.beside:
            cells.pop("sideboard", None)
            self._beside(row, *header.beside)
        elif fold(side) not in _YES | _NO and not zone_named(side):
            self.reading.entries.append(Entry(*_name_and_count(side), "sideboard"))
        if cells["name"] or not (header.beside or side):
            self._card(row, cells)
        self.gap = 0

    def _is_heading(self, row: list[str], cells: dict[str, str]) -> bool:
        words = [heading_words(cell) for cell in row if cell and read_count(cell) is None]
        count_header = _header_cell(cells.get("count", ""))
        if fold(cells["name"]) in _HEADERS["name"] and count_header in (*_HEADERS["count"], "main"):
            return True
        if len(words) != 1:
            return False
        has_count = read_count(cells.get("count", "")) is not None
        if (zone := zone_named(words[0])) and (zone in ("main", *TAGGED_ZONES) or not has_count):
            self.zone, self.group = zone, ""
        elif type_named(words[0]) and not has_count:
            self.zone, self.group = self.zone if self.zone in ("sideboard", "maybeboard") else "main", words[0]
        else:
            return False
        self.gap = 0
        return True

    def _beside(self, row: list[str], count: int, name: int) -> None:
        if row[name] and (copies := read_count(row[count] or "1")) is not None:
            self.reading.entries.append(Entry(row[name], copies, "sideboard"))
            self.reading.guesses.append("The cards in the columns on the right were taken as the sideboard.")

    def _other_boards(self, cells: dict[str, str]) -> dict[Zone, int]:
        """Take this card's copies outside the main deck out of its cells."""
        copies: dict[Zone, int] = {}
        for board in self.counted:
            if board == "main" or fold(cells[board]) in _NO:
                continue
            if (count := read_count(cells[board])) is not None:
                copies[board], cells[board] = count, ""
            elif fold(cells[board]) not in _YES:
                self.reading.leave_out(f"{cells[board]} {cells['name']}", f"Its {board} count is no whole number.")
        return copies

    def _card(self, row: list[str], cells: dict[str, str]) -> None:
        reading, others = self.reading, self._other_boards(cells)
        has_none = cells["count"] in _NO if "count" in cells else bool(others)
        if self.counted and has_none and not _zone(row, cells, []):
            cells["count"] = "0"
        elif cells.get("sideboard") == "1" and cells.get("count") in ("", "0"):
            cells["count"] = "1"
        elif cells.get("sideboard") == "1":
            reading.guesses.append("A 1 in the sideboard column was taken as a tick. For counts, head it “Side Qty”.")
        name, count = (
            (cells["name"], read_count(cells["count"] or "1")) if "count" in cells else _name_and_count(cells["name"])
        )
        text = ", ".join(filter(None, row))
        if not name or count is None:
            reading.leave_out(text, "It lacks a name or a whole number of copies.")
        else:
            if cells.get("count") == "":
                reading.guesses.append(f"{quoted(name)} has no count, and was taken as one card.")
            if numbered(cells.get("id", "")) and not numbered(name):
                name = f"{name} {cells['id']}"
            words = [word.strip() for column in ("category", "tags") for word in cells.get(column, "").split(",")]
            words += re.split(r"[\s,—–]+", cells.get("types", "").partition("//")[0])
            if self.gap and self.zone == "commander":
                self.zone = "main"
            zone, cost = _zone(row, cells, words) or self.zone, read_count(cells.get("cost", "")[:3])
            if zone == self.zone and zone in ("tokens", "outside") and load_index().is_library_card(name):
                # A category of cards that make tokens, or a commander below the extras.
                zone = "main"
            entry = Entry(name, count, zone, tuple(words), self.group, self.gap, cost)
            if count or not any(others.values()):
                reading.entries.append(entry)
            reading.entries += [replace(entry, count=n, zone=board) for board, n in others.items() if n]


def _name_and_count(cell: str) -> tuple[str, int]:
    counted = _COUNTED.fullmatch(cell)
    return (counted[2], int(counted[1])) if counted else (cell, 1)


def _zone(row: list[str], cells: dict[str, str], words: list[str]) -> Zone | None:
    flags: tuple[Zone, ...] = ("commander", "sideboard", "maybeboard")
    zones = [zone for zone in flags if fold(cells.get(zone, "")) in _YES]
    zones += [zone for word in words if (zone := zone_named(word)) in TAGGED_ZONES and zone]
    zones += filter(None, [zone_named(cells.get("board", ""))])
    # Whatever its column is called.
    zones += ["sideboard" for cell in row if fold(cell) in ("sideboard", "side", "sb")]
    return zones[0] if zones else None
