"""Numbers and counts as people type them: 90%, 92,5, 1,000,000, 16-18, =1 and <=1."""

import re
import unicodedata

from deckodds.errors import DeckoddsError, quoted

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,.'’ ])[0-9]{3}(?:\1[0-9]{3})*")
_DECIMAL_COMMA = re.compile(r"[0-9]*,[0-9]+")
_RANGE_SIGN = re.compile(r" ?(?:-|–|—|\.\.|to) ?(?=[0-9])")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_MOST_IN_A_RANGE = 100

_NEED = re.compile(r"(?P<how>=|<=|≤|<|>=|≥|>|)(?P<low>[0-9]{1,9})(?:\+|(?:-|–|to)(?P<high>[0-9]{1,9}))?")
_NO_NEED = "is not a need. Write 2 (at least), =1 (exactly), 2-4, or <=1 (at most)."


def whole_number(typed: str) -> str:
    """In plain digits. What cannot be read is left as typed, for the refusal to quote."""
    text = _plain(typed).removesuffix("x").removesuffix("×").strip()
    if _THOUSANDS.fullmatch(text):
        return re.sub("[^0-9]", "", text)
    return text if text.isdecimal() else typed


def decimal_number(typed: str) -> str:
    """With a decimal point, and without a per cent sign."""
    text = _plain(typed).removesuffix("%").strip()
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text or typed


def is_range(typed: str) -> bool:
    return bool(_RANGE.fullmatch(_RANGE_SIGN.sub("-", _plain(typed))))


def counts(typed: str, field: str) -> list[str]:
    """Each number of a list such as `15, 16-18 or 20`."""
    found: list[str] = []
    for word in re.findall("[^,; ]+", _RANGE_SIGN.sub("-", _plain(typed))):
        if span := _RANGE.fullmatch(word):
            low, high = sorted(map(int, span.groups()))
            if high - low >= _MOST_IN_A_RANGE:
                raise DeckoddsError("too_large", f"{quoted(word)} is too long a range. Use a shorter one.", field)
            found += map(str, range(low, high + 1))
        elif word not in ("and", "or"):
            found.append(word)
    return found


def _plain(typed: str) -> str:
    """Some keyboards type full-width digits, and some spreadsheets a space that does not break."""
    return " ".join(re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), typed).split())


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
