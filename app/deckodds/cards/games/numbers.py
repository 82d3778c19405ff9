"""Card numbers, such as OP01-016. In these games two cards can share a name, so a row is named with both."""

import re
from typing import NamedTuple

from deckodds.cards.listing import tidy
from deckodds.model.game import GameName

_NUMBERS: dict[GameName | None, str] = {
    "one-piece": r"(?:OP|EB|PRB|ST)\d\d-\d{3}",
    "digimon": r"(?:BT|EX|RB|AD)\d\d?-\d{3}|ST\d\d?-\d\d|LM-\d{3}",
    "riftbound": r"(?:OGN|OGS|SFD|UNL|VEN)-[R\d]\d\d",
    "star-wars-unlimited": r"[A-Z]{3}_\d{2,3}|(?:SOR|SHD|TWI|JTL|LOF|IBH|SEC|LAW)-\d{3}",
    None: r"P-\d{3}",  # One Piece and Digimon number their promos alike.
}
_ARTWORK = r"(?:[_-][PR]?\d{1,2}|[A-Z*])?"
_ANY_GAMES = "|".join(f"({number})" for number in _NUMBERS.values())
# Of letters and digits, only the x of "4xOP01-016" may touch it.
_STARTS_WORD = r"(?:(?<![^\W_])|(?<=\dx))"
_NUMBER = re.compile(rf"[(\[]?{_STARTS_WORD}(?:{_ANY_GAMES}){_ARTWORK}(?!\w)[)\]]?", re.IGNORECASE)
_GAME_TAG = re.compile(r"\((?:DCG|OPCG|OPTCG)\)", re.IGNORECASE)


class Numbered(NamedTuple):
    number: str
    game: GameName | None
    before: str
    after: str

    @property
    def words(self) -> str:
        return tidy(f"{self.before} {self.after}").strip("-–:,| ")

    @property
    def row_name(self) -> str:
        return f"{self.words} {self.number}".lstrip()


def numbered(text: str) -> Numbered | None:
    """The last card number in the text, without its mark for another artwork."""
    numbers = list(_NUMBER.finditer(text)) if "-" in text or "_" in text else []
    found = numbers[-1] if numbers else None
    if found is None or found.lastindex is None:
        return None
    before, after = (_GAME_TAG.sub("", part).strip() for part in (text[: found.start()], text[found.end() :]))
    return Numbered(found[found.lastindex].upper(), list(_NUMBERS)[found.lastindex - 1], before, after)
