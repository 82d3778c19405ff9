"""When two spellings are the same name."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f\u200b-\u200d\ufeff]")
_LOOKALIKES = str.maketrans({"‘": "'", "’": "'", "´": "'", "`": "'", "“": '"', "”": '"', "–": "-", "—": "-", "æ": "ae"})


def fold(name: str) -> str:
    """The name without letter case, accents, curly quotes or stray spaces."""
    if not name.isascii():
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_LOOKALIKES)))
    return " ".join(name.lower().split())
