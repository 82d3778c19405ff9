"""Counts as people type them: 2, =1, 2-4 or <=1."""

import re

from deckodds.errors import DeckoddsError, quoted

_NEED = re.compile(r"(?P<how>=|<=|≤|<|>=|≥|>|)(?P<low>[0-9]{1,9})(?:\+|(?:-|–|to)(?P<high>[0-9]{1,9}))?")
_NO_NEED = "is not a need. Write 2 (at least), =1 (exactly), 2-4, or <=1 (at most)."


def read_range(text: str, field: str) -> tuple[int, int | None]:
    return read_need(text, field, "is not a range. Write the fewest and the most, as in 2-5.")


def read_need(text: str, field: str, refusal: str = _NO_NEED) -> tuple[int, int | None]:
    """The fewest and most cards. Blank is any number."""
    match = _NEED.fullmatch("".join(text.split()) or "0") if not re.search(r"\d\s+\d", text) else None
    if match:
        how, low = match["how"], int(match["low"])
        if match["high"] is None and (how, low) != ("<", 0):
            bounds = {"=": (low, low), "<=": (0, low), "≤": (0, low), "<": (0, low - 1), ">": (low + 1, None)}
            return bounds.get(how, (low, None))
        if not how and low <= int(match["high"]):
            return low, int(match["high"])
    raise DeckoddsError("bad_input", f"{quoted(text.strip(), 20)} {refusal}", field)
