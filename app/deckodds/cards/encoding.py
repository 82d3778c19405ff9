"""From a decklist file's bytes to its text."""

import re

from charset_normalizer import from_bytes

from deckodds import limits
from deckodds.cards.listing import COLOUR_CODE, too_large, unreadable

# Not cp932, whose extra kanji swallow the û of a Windows-1252 "Khazad-dûm".
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "shift_jis"]
# Counts, set codes and marks make a list messier than the prose that the default of 0.2 suits.
_MOST_MESS = 0.5


def decode(data: bytes) -> str:
    check_size(len(data))
    # A terminal's colours make plain text look so unlike text that UTF-16 would win.
    data = re.sub(COLOUR_CODE.encode(), b"", data)
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS)
    # Other encodings are seldom valid UTF-8 by chance, but a short file can score better in one of them.
    match = next((each for each in matches if "utf_8" in each.could_be_from_charset), matches.best())
    if match is None:
        raise unreadable(
            "That is not a text file that we can read. "
            "Export the deck as text or CSV in UTF-8, or copy the list and paste it here."
        )
    return str(match)


def check_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        raise too_large(f"That list is larger than {limits.BODY_BYTES // 2**20} MB. Give one deck, not a collection.")
