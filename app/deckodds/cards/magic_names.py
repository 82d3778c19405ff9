"""From a name as a list gives it to the Magic card that it means."""

import html
import re
from contextlib import suppress

from deckodds.cards.index import CardFacts, CardIndex
from deckodds.cards.listing import Entry, Reading, tidy
from deckodds.cards.readers.card_line import CardLine, read_marked_name
from deckodds.model.deck import fold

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
_HTML_TAG = re.compile(r"</?\w{1,10}>")
_LONGEST_MARKED_NAME = 400


def translated_basic(name: str) -> str | None:
    """The English name of a basic land in one of Arena's languages."""
    plain, snow = _SNOW.subn("", _READING_AID.sub("", fold(name)))
    basic = _BASIC_BY_NAME.get(plain)
    return f"Snow-Covered {basic}" if basic and snow else basic


def names_magic_cards(reading: Reading, index: CardIndex) -> bool:
    known = sum(_card(entry.name, index, reading.names_have_marks) is not None for entry in reading.entries)
    return 2 * known > len(reading.entries)


def use_full_names(reading: Reading, index: CardIndex) -> None:
    """A list in another language keeps its own names for basic lands, as it must for its other cards."""
    others = []
    for entry in reading.entries:
        facts = _card(entry.name, index, has_marks=False)
        if facts is None and reading.names_have_marks:
            facts = _take_marks(entry, index)
        if facts:
            entry.name = facts.name
        if facts or not translated_basic(entry.name):
            others.append(facts is not None)
    if 2 * sum(others) >= len(others):
        for entry in reading.entries:
            if (basic := translated_basic(entry.name)) and not index.find_exactly(entry.name):
                entry.name, entry.listed_as = basic, entry.name


def without_marks(name: str, index: CardIndex) -> CardLine:
    """A name from a cell or a field, which may still have a set code, a number or a treatment."""

    def is_card(name: str) -> bool:
        return bool(index.find_loosely(name) or translated_basic(name))

    return read_marked_name(tidy(name[:_LONGEST_MARKED_NAME]), index.find_exactly, is_card)


def _take_marks(entry: Entry, index: CardIndex) -> CardFacts | None:
    """Marks come off only if a card is left, since a user's own “Dual (UB)” is not their “Dual (UR)”."""
    bare = without_marks(entry.name, index)
    facts = _card(bare.name, index, has_marks=False)
    if facts or translated_basic(bare.name):
        entry.name, entry.zone, entry.tags = bare.name, bare.zone or entry.zone, (*entry.tags, *bare.tags)
    return facts


def _card(name: str, index: CardIndex, has_marks: bool) -> CardFacts | None:
    found = index.find_loosely(name) or _reskin(name, index)
    if found is None and (repaired := _repaired(name)) != name:
        found = index.find_loosely(repaired)
    if found is None and has_marks:
        found = index.find_loosely(without_marks(name, index).name)
    return found


def _reskin(name: str, index: CardIndex) -> CardFacts | None:
    """Shops give both names, as in “New Reskin - Old Card”."""
    _, dash, real = name.partition(" - ")
    facts = index.find_exactly(real) if dash else None
    return facts if facts and facts == index.find_exactly(name.partition(" - ")[0]) else None


def _repaired(name: str) -> str:
    """Undo what copying does to a name: HTML, and UTF-8 that was once read as Windows-1252."""
    with suppress(UnicodeError):
        name = name.encode("cp1252").decode()
    return html.unescape(_HTML_TAG.sub("", name))
