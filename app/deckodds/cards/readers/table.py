"""CSV exports and spreadsheets. Columns are found by their headers, in any order."""

import csv
import re
from dataclasses import dataclass

from deckodds.cards.listing import Entry, Reading, Zone, read_count, tidy, unreadable
from deckodds.cards.vocabulary import TAGGED_ZONES, zone_named
from deckodds.errors import quoted
from deckodds.model.names import fold

# For each column, the headers that it goes by, likeliest first.
_HEADERS = {
    "name": ("name", "card name", "cardname", "card", "simple name", "nom", "nombre", "karte", "carte", "carta"),
    "count": ("count", "quantity", "qty", "amount", "copies", "have", "quantityx", "total qty", "anzahl", "quantite",
              "cantidad", "number of copies", "reg qty", "#", "number", "no"),
    "board": ("board", "section", "zone", "board type"),
    "sideboarded": ("sideboarded", "sideboard", "is sideboard"),
    "maybe": ("maybeboard",),
    "commander": ("commander", "is commander"),
    "category": ("categories", "category"),
    "tags": ("tags", "tag", "secondary categories"),
    "types": ("types", "type"),
}  # fmt: skip
_SEPARATORS = ",;\t|"
_YES = frozenset({"true", "yes", "y", "1", "x", "wahr", "vrai", "verdadero"})
_HEADER_WITHIN = 30


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str
    columns: dict[str, int]
    width: int


def find_header(lines: list[str]) -> Header | None:
    """The first line with a name column and either a count column or at least two others."""
    for position, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in _SEPARATORS:
            cells = [fold(cell.replace("_", " ")).strip("\"'*:. ") for cell in line[:4000].split(separator)]
            columns = {
                column: cells.index(header)
                for column, headers in _HEADERS.items()
                for header in reversed(headers)
                if header in cells
            }
            if "name" in columns and (len(columns) > 1 or sum(map(bool, cells)) > 2):
                return Header(position, separator, columns, len(cells))
            if position == 0 and "count" in columns and sum(map(bool, cells)) > 3:
                raise unreadable("That table has no column of card names. Head that column “Name”.")
    return None


def read_deck_rows(lines: list[str], header: Header) -> Reading:
    reading = Reading("CSV")
    above = [line.strip(_SEPARATORS + '" ') for line in lines[: header.line] if not line.lower().startswith("sep=")]
    reading.take_preamble(above)
    rows = csv.reader(
        (line + "\n" for line in lines[header.line + 1 :]), delimiter=header.separator, skipinitialspace=True
    )
    try:
        for row in rows:
            cells = [tidy(cell) for cell in row]
            if any(cell.strip("-:` ") for cell in cells):
                _read_row(reading, _rejoined(row, header), header)
    except csv.Error:
        line = header.line + 1 + rows.line_num
        raise unreadable(
            f"That table cannot be read at line {line}. Look for a quotation mark without its pair."
        ) from None
    if "count" not in header.columns:
        reading.guesses.append("The table has no Count or Quantity column, so each row was taken as one card.")
    return reading


def _rejoined(row: list[str], header: Header) -> list[str]:
    """Mend a row whose name has a comma but no quotation marks."""
    name, spare = header.columns["name"], len(row) - header.width
    if header.separator == "," and spare > 0 and any(row[header.width :]):
        return [*row[:name], ", ".join(row[name : name + spare + 1]), *row[name + spare + 1 :]]
    return row


def _read_row(reading: Reading, row: list[str], header: Header) -> None:
    if any(cell.count("\n") > 1 for cell in row[header.columns["name"] :][:1]):
        raise csv.Error("a quotation mark has swallowed the rows below it")
    cells = {column: tidy(row[place]) if place < len(row) else "" for column, place in header.columns.items()}
    name, count = cells["name"], read_count(cells.get("count") or "1")
    text = ", ".join(filter(None, row))
    if not name or count is None:
        reading.leave_out(text, "It lacks a name or a whole number of copies.")
    elif fold(name).rstrip(":") in ("total", "totals", "sum", "grand total"):
        reading.leave_out(text, "It is a total, not a card.")
    else:
        if cells.get("count") == "":
            reading.guesses.append(f"{quoted(name)} has no count, and was taken as one card.")
        words = [word.strip() for column in ("category", "tags") for word in cells.get(column, "").split(",")]
        words += re.split(r"[\s,—–]+", cells.get("types", "").partition("//")[0])
        reading.entries.append(Entry(name, count, _zone(cells, words), tuple(words)))


def _zone(cells: dict[str, str], words: list[str]) -> Zone:
    flags: dict[str, Zone] = {"commander": "commander", "sideboarded": "sideboard", "maybe": "maybeboard"}
    zones = [zone for column, zone in flags.items() if fold(cells.get(column, "")) in _YES]
    zones += [zone for word in words if (zone := zone_named(word)) in TAGGED_ZONES and zone]
    return zones[0] if zones else zone_named(cells.get("board", "")) or "main"
