"""From a decklist file's bytes to its text."""

import codecs
import re

from deckodds import limits
from deckodds.cards.listing import too_large, unreadable

# UTF-32 goes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BINARY_STARTS = (
    b"PK\x03\x04",
    b"%PDF-",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"\x1f\x8b",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 by its mark, UTF-16 without one, or Windows-1252."""
    check_size(len(data))
    if wide := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None) or _unmarked_utf16(data):
        text = data.decode(wide, "replace")
    else:
        # Byte by byte, because a file that was edited in two programs can hold both encodings.
        text = _STRAY_BYTES.sub(_as_windows_1252, data.decode("utf-8-sig", "surrogateescape"))
    text = text.rstrip("\x00\x1a")
    if data.startswith(_BINARY_STARTS) or len(_CONTROLS.findall(text)) > len(text) // 50:
        raise unreadable("That is not a text file. Export the deck as text or CSV, or copy the list and paste it here.")
    return text


def check_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        raise too_large(f"That list is larger than {limits.BODY_BYTES // 1024} KB. Give one deck, not a collection.")


def _unmarked_utf16(data: bytes) -> str | None:
    """Digits, spaces and line ends put a zero in every other byte, whatever the language of the names."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 10 < len(data) or min(even, odd) * 4 > max(even, odd):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")
