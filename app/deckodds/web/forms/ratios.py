"""The rows' ranges: the best counts within them, and those counts put back into the rows."""

import re
from collections import Counter
from typing import NamedTuple

from deckodds import limits
from deckodds.engine import LongWork
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.deck import OTHER, fold
from deckodds.schema.links import State
from deckodds.schema.numbers import read_range
from deckodds.tools.calculator.best_counts import BestCounts, Ratio
from deckodds.web.forms.rows import row_names


class RowRange(NamedTuple):
    row: int
    low: int
    high: int


def read_ranges(state: State) -> dict[str, RowRange]:
    """By the row's name."""
    names = row_names(state.rows)
    ranges: dict[str, RowRange] = {}
    rows_called = Counter(fold(name) for name, line in zip(names, state.rows, strict=True) if line.have.strip())
    for row, (name, line) in enumerate(zip(names, state.rows, strict=True)):
        if not line.range.strip() or not (line.have.strip() or name == OTHER):
            continue
        low, high = read_range(line.range, f"rows.{row}.range")
        if high is None or high > limits.CARDS:
            message = f"{quoted(line.range.strip(), 20)} is not a range. Write the fewest and the most, as in 2-14."
        elif rows_called[fold(name)] > 1:
            message = f"{quoted(name)} has two rows. Make them one, so that it has one count."
        elif len(ranges) == limits.RANGED_ROWS:
            message = f"{limits.RANGED_ROWS} rows at most may have a range. Leave some blank."
        else:
            ranges[name] = RowRange(row, low, high)
            continue
        raise DeckoddsError("bad_input", message, f"rows.{row}.range")
    return ranges


def bounds_of(ranges: dict[str, RowRange]) -> dict[str, tuple[int, int]]:
    return {name: (low, high) for name, (_, low, high) in ranges.items()}


def refusing_at_rows(search: LongWork[BestCounts], ranges: dict[str, RowRange]) -> LongWork[BestCounts]:
    """A refusal of all the ranges together stands at the last."""
    try:
        return (yield from search)
    except DeckoddsError as error:
        at_fault = ranges.get((error.field or "").removeprefix("ranges."), [*ranges.values()][-1])
        raise DeckoddsError(error.code, error.message, f"rows.{at_fault.row}.range") from None


def counts_text(ratio: Ratio, ranges: dict[str, RowRange], deck_size: int) -> str:
    """What a button carries for `apply_counts`."""
    pairs = zip(ranges.values(), ratio.counts.values(), strict=True)
    return ",".join([f"size={deck_size}", *(f"{found.row}={copies}" for found, copies in pairs)])


def apply_counts(state: State, text: str) -> None:
    """The row `other` has no count of its own: it is what the deck size leaves."""
    counts = dict(re.findall(r"(size|[0-9]+)=([0-9]+)", text))
    for row, line in enumerate(state.rows):
        if str(row) in counts and line.have.strip():
            line.have = counts[str(row)]
        elif str(row) in counts and not state["deck_size"]:
            state.fields["deck_size"] = counts.get("size", "")
