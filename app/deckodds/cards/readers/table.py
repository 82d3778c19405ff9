"""CSV exports and spreadsheets. Columns are found by their headers, in any order."""

import csv
import re
from dataclasses import dataclass, replace

from deckodds.cards.games.numbers import numbered
from deckodds.cards.index import load_index
from deckodds.cards.listing import Entry, Reading, Zone, read_count, tidy, unreadable
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.readers.text_lines import heading_words
from deckodds.cards.vocabulary import TAGGED_ZONES, type_named, zone_named
from deckodds.errors import quoted
from deckodds.model.names import fold

# For each column, the headers that it goes by, likeliest first.
_HEADERS = {
    "name": ("name", "card name", "cardname", "card", "simple name", "nom", "nombre", "karte", "carte", "carta"),
    "count": ("count", "quantity", "qty", "amount", "copies", "have", "quantityx", "total qty", "anzahl", "quantite",
              "cantidad", "number of copies", "reg qty", "#", "number", "no"),
    "main": ("main", "main deck", "maindeck", "mainboard", "md", "main qty", "main count", "deck"),
    "board": ("board", "section", "zone", "board type"),
    "side": ("sideboarded", "sideboard", "is sideboard", "side", "sb", "side deck", "in sideboard", "sideboard qty",
             "sideboard count"),
    "maybe": ("maybeboard",),
    "commander": ("commander", "is commander"),
    "category": ("categories", "category"),
    "tags": ("tags", "tag", "secondary categories"),
    "types": ("types", "type"),
    "id": ("card number", "card id", "id", "code"),
    "cost": ("cost", "ink cost", "mana cost"),
}  # fmt: skip
# A header needs more than one of these beside the name, since a line of prose might hold one.
_MINOR_COLUMNS = frozenset({"id", "cost"})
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
    width: int
    beside: tuple[int | None, int] | None
    """The count and name columns of a second list to the right of the first."""


def read_table(pasted: Pasted) -> Reading | None:
    lines = pasted.lines
    if (header := _find_header(lines)) is None:
        return None
    reading = pasted.new_reading("CSV")
    reading.names_have_marks = True
    above = [line.strip(_SEPARATORS + '" ') for line in lines[: header.line] if not line.lower().startswith("sep=")]
    reading.take_preamble(above)
    rows = csv.reader(
        (line + "\n" for line in lines[header.line + 1 :]), delimiter=header.separator, skipinitialspace=True
    )
    sheet = _Sheet(reading, header)
    try:
        for row in rows:
            pasted.budget.spend(_STEPS_A_CELL * max(len(row), header.width))
            sheet.read_row(_rejoined(row, header))
    except csv.Error:
        line = header.line + 1 + rows.line_num
        raise unreadable(
            f"That table cannot be read at line {line}. Look for a quotation mark without its pair."
        ) from None
    if "count" not in header.columns and all(entry.count == 1 for entry in reading.entries):
        reading.guesses.append("The table has no Count or Quantity column, so each row was taken as one card.")
    return reading


def _find_header(lines: list[str]) -> Header | None:
    """The first line with a name column and either a count column or at least two others."""
    for position, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in _SEPARATORS:
            cells = [fold(cell.replace("_", " ")).strip("\"'*:.? ") for cell in line[:4000].split(separator)]
            columns = _columns(cells)
            if "name" in columns and (len(columns.keys() - _MINOR_COLUMNS) > 1 or sum(map(bool, cells)) > 2):
                header = Header(position, separator, columns, len(cells), _second_list(cells, columns))
                # "Main" and "Sideboard" may stand over two lists, each with its own headers.
                is_banner = cells[columns["name"]] in _HEADERS["main"] and position + 1 < len(lines)
                if not is_banner:
                    return header
                below = _find_header(lines[position + 1 : position + 2])
                return replace(below, line=position + 1) if below else _over_pairs(header, cells, lines[position + 1])
            if position == 0 and "count" in columns and sum(map(bool, cells)) > 3:
                raise unreadable("That table has no column of card names. Head that column “Name”.")
    return None


def _over_pairs(header: Header, cells: list[str], first_row: str) -> Header:
    """ "Main" and "Sideboard" may each stand over a count and a name, in either order, which have no headers."""
    main, side = header.columns["name"], header.columns.get("side", 0)
    pair = [read_count(cell.strip('" ')) is not None for cell in first_row.split(header.separator)[main : main + 2]]
    if side < main + 2 or cells[main + 1] or sorted(pair) != [False, True]:
        return header
    count, name = pair.index(True), pair.index(False)
    columns = {"count": main + count, "name": main + name}
    return replace(header, columns=columns, width=max(header.width, side + 2), beside=(side + count, side + name))


def _columns(cells: list[str]) -> dict[str, int]:
    """A column headed "Main" holds the names or the counts, whichever have no column of their own."""
    columns = {
        column: cells.index(header)
        for column, headers in _HEADERS.items()
        for header in reversed(headers)
        if header in cells
    }
    if (main := columns.pop("main", None)) is not None and "side" in columns:
        if "name" not in columns:
            columns["name"] = main
        elif "count" not in columns or cells[columns["count"]] in ("total qty", "#", "no", "number"):
            columns["count"] = columns["main"] = main
    return columns


def _second_list(cells: list[str], columns: dict[str, int]) -> tuple[int | None, int] | None:
    """As under "Qty, Card, Qty, Sideboard", or under the same two headers again."""
    name, count = columns["name"], columns.get("count")
    counts = [place for place, cell in enumerate(cells) if count is not None and place > count and cell == cells[count]]
    names = [place for place, cell in enumerate(cells) if place > name and cell == cells[name]]
    if counts and (names or "side" in columns):
        return counts[0], names[0] if names else columns["side"]
    return None


def _rejoined(row: list[str], header: Header) -> list[str]:
    """Mend a row whose name has a comma but no quotation marks."""
    name, spare = header.columns["name"], len(row) - header.width
    if header.separator == "," and spare > 0 and any(row[header.width :]):
        return [*row[:name], ", ".join(row[name : name + spare + 1]), *row[name + spare + 1 :]]
    return row


class _Sheet:
    """Goes down the rows. In a hand-made sheet, one may be a heading such as "Sideboard"."""

    def __init__(self, reading: Reading, header: Header) -> None:
        self._reading = reading
        self._header = header
        self._zone: Zone = "main"
        self._group = ""
        self._gap = 0

    def read_row(self, row: list[str]) -> None:
        header = self._header
        if any(cell.count("\n") > 1 for cell in row[header.columns["name"] :][:1]):
            raise csv.Error("a quotation mark has swallowed the rows below it")
        row = [tidy(cell) for cell in row] + [""] * (header.width - len(row))
        cells = {column: row[place] for column, place in header.columns.items()}
        if not any(cell.strip("-:` ") for cell in row):
            self._gap = int("board" not in cells and "side" not in cells)
            return
        if self._is_heading(row, cells):
            return
        if fold(cells["name"]).rstrip(":") in ("total", "totals", "sum", "grand total"):
            self._reading.leave_out(", ".join(filter(None, row)), "It is a total, not a card.")
            return
        if header.beside:
            self._beside(row, *header.beside)
        elif (side := cells.get("side", "")) and fold(side) not in _YES | _NO and not zone_named(side):
            self._side_cell(cells)
        if cells["name"] or not (header.beside or cells.get("side")):
            self._card(row, cells)
        self._gap = 0

    def _is_heading(self, row: list[str], cells: dict[str, str]) -> bool:
        words = [heading_words(cell) for cell in row if cell and read_count(cell) is None]
        if fold(cells["name"]) in _HEADERS["name"] and fold(cells.get("count", "")) in _HEADERS["count"]:
            return True
        if len(words) != 1:
            return False
        has_count = read_count(cells.get("count", "")) is not None
        if (zone := zone_named(words[0])) and (zone in ("main", *TAGGED_ZONES) or not has_count):
            self._zone, self._group = zone, ""
        elif type_named(words[0]) and not has_count:
            self._zone, self._group = self._zone if self._zone in ("sideboard", "maybeboard") else "main", words[0]
        else:
            return False
        self._gap = 0
        return True

    def _beside(self, row: list[str], count: int | None, name: int) -> None:
        if row[name] and (copies := 1 if count is None else read_count(row[count] or "1")) is not None:
            self._reading.entries.append(Entry(row[name], copies, "sideboard"))
            self._reading.guesses.append("The cards in the columns on the right were taken as the sideboard.")

    def _side_cell(self, cells: dict[str, str]) -> None:
        """A sideboard column that is no tick holds this card's copies there, or a card of its own."""
        side = cells.pop("side")
        if (copies := read_count(side)) is not None:
            self._reading.entries.append(Entry(cells["name"], copies, "sideboard"))
            cells["count"] = cells.get("count") or "0"
        else:
            self._reading.entries.append(Entry(*_name_and_count(side), "sideboard"))
        cells["side"] = "no"

    def _card(self, row: list[str], cells: dict[str, str]) -> None:
        reading, header = self._reading, self._header
        if cells.get("side") == "1" and not header.beside and ("main" in cells or cells.get("count") in ("", "0")):
            self._side_cell(cells)
        name, count = (
            (cells["name"], read_count(cells["count"] or "1")) if "count" in cells else _name_and_count(cells["name"])
        )
        text = ", ".join(filter(None, row))
        if not name or count is None:
            reading.leave_out(text, "It lacks a name or a whole number of copies.")
        elif count or cells.get("side") != "no":
            if cells.get("count") == "":
                reading.guesses.append(f"{quoted(name)} has no count, and was taken as one card.")
            if numbered(cells.get("id", "")) and not numbered(name):
                name = f"{name} {cells['id']}"
            words = [word.strip() for column in ("category", "tags") for word in cells.get(column, "").split(",")]
            words += re.split(r"[\s,—–]+", cells.get("types", "").partition("//")[0])
            if self._gap and self._zone == "commander":
                self._zone = "main"
            zone, cost = _zone(row, cells, words) or self._zone, read_count(cells.get("cost", "")[:3])
            if zone == self._zone and zone in ("tokens", "outside") and _is_library_card(name):
                # A category of cards that make tokens, or a commander below the extras.
                zone = "main"
            reading.entries.append(Entry(name, count, zone, tuple(words), self._group, self._gap, cost))


def _is_library_card(name: str) -> bool:
    return bool(load_index().find_loosely(name)) and not load_index().never_in_library(name)


def _name_and_count(cell: str) -> tuple[str, int]:
    counted = _COUNTED.fullmatch(cell)
    return (counted[2], int(counted[1])) if counted else (cell, 1)


def _zone(row: list[str], cells: dict[str, str], words: list[str]) -> Zone | None:
    flags: dict[str, Zone] = {"commander": "commander", "side": "sideboard", "maybe": "maybeboard"}
    zones = [zone for column, zone in flags.items() if fold(cells.get(column, "")) in _YES]
    zones += [zone for word in words if (zone := zone_named(word)) in TAGGED_ZONES and zone]
    zones += filter(None, [zone_named(cells.get("board", ""))])
    # Whatever its column is called.
    zones += ["sideboard" for cell in row if fold(cell) in ("sideboard", "side", "sb")]
    return zones[0] if zones else None
