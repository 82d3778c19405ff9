"""How card names are written: tidied, translated, numbered, or in one of Pokémon's spellings."""

import re
import string
import unicodedata
from typing import NamedTuple

from deckodds import limits
from deckodds.model.deck import fold
from deckodds.model.game import GameName

COLOUR_CODE = r"\x1b\[[0-9;]{0,20}m"
_INVISIBLE = re.compile(
    COLOUR_CODE + "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)

# In French, German, Italian, Spanish, Portuguese, Russian, Japanese, Korean and Chinese. Model-labelled.
_BASICS = {
    "Plains": "Plaine, Ebene, Pianura, Llanura, Planície, Равнина, 平地, 들, 平原",
    "Island": "Île, Insel, Isola, Isla, Ilha, Остров, 島, 섬, 海岛, 海島",
    "Swamp": "Marais, Sumpf, Palude, Pantano, Pântano, Болото, 沼, 늪, 沼泽, 沼澤",
    "Mountain": "Montagne, Gebirge, Montagna, Montaña, Montanha, Гора, 山, 산, 山脉, 山脈",
    "Forest": "Forêt, Wald, Foresta, Bosque, Floresta, Лес, 森, 숲, 树林, 樹林",
    "Wastes": "Landes, Ödnis, Distesa Desolata, Yermos, Ermo, Пустоши, 荒地, 불모지, 荒野",
}
_BASIC_BY_NAME = {fold(name): basic for basic, names in _BASICS.items() for name in names.split(",")}
_SNOW = re.compile(
    rf"^(?:verschneite[rs]? |заснеженн\w\w |冠雪の|{fold('눈 덮인')} |覆雪)"
    r"| (?:enneigee?s?|innevat[ao]|nevad[ao]s?|da neve)$"
)
_READING_AID = re.compile(r"\([\u3040-\u30ff]{1,12}\)")

_PUNCTUATION = (string.punctuation + " ").encode() + bytes(range(32))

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

EVOLUTION = "Evolution"
"""The stage of a Pokémon that evolves, where its source does not say which stage it is."""
POKEMON_EX = re.compile(r"(.+)([ -])(ex)", re.IGNORECASE)


def visible(text: str) -> str:
    """Without terminal colours, control characters, direction marks and broken surrogates."""
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", visible(text)).split())


def shortened(text: str) -> str:
    text = tidy(text[: 2 * limits.NAME_LENGTH])
    return text if len(text) <= limits.NAME_LENGTH else text[: limits.NAME_LENGTH - 1] + "…"


def key_of(folded: str) -> bytes:
    """A folded name without spaces or punctuation, so that its loose spellings sort next to it."""
    return folded.encode("utf-8", "replace").translate(None, _PUNCTUATION)


def translated_basic(name: str) -> str | None:
    """The English name of a basic land in one of Arena's languages."""
    plain, snow = _SNOW.subn("", _READING_AID.sub("", fold(name)))
    basic = _BASIC_BY_NAME.get(plain)
    return f"Snow-Covered {basic}" if basic and snow else basic


class Numbered(NamedTuple):
    """A card number, such as OP01-016. In these games two cards can share a name, so a row is named with both."""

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


def spellings(name: str) -> list[str]:
    """A Pokémon's name as the index has it, the likeliest first. “Jolteon-EX” and “Jolteon ex” are two cards."""
    if (found := POKEMON_EX.fullmatch(name)) is None:
        return [re.sub(" GX$", "-GX", name)]
    older, newer = f"{found[1]}-EX", f"{found[1]} ex"
    if name.isupper() or name.islower():
        return [older] if found[2] == "-" else [newer, older]
    # Players also write “Dragapult EX”, of which there is only the ex.
    return [newer] if found[3] != "EX" else [older] if found[2] == "-" else [older, newer]
