"""Deck files with a structure of their own: JSON, XML and Forge's .dck."""

import json
import re
from typing import Any

from deckodds.cards.card_names import shortened, tidy
from deckodds.cards.decklists.listing import (
    STEPS_A_LINE,
    Entry,
    ListReading,
    Zone,
    check_length,
    read_count,
    unreadable,
)
from deckodds.cards.decklists.pasted import Pasted
from deckodds.cards.decklists.vocabulary import TAGGED_ZONES, other_games_zone, type_named, zone_named

Fields = dict[str, Any]

_JSON_START = re.compile(r'^[^\S\r\n]{0,100}(?:\[\s{0,100}){0,3}(?:\{\s{0,100}["}]|\[\s{0,100}")', re.MULTILINE)
_COUNTED = re.compile(r"(\d{1,3})x? ")
_START_WITHIN = 600
_CHARACTERS_A_STEP = 8
_DEEPEST = 8
_MOST_WORDS_IN_A_TITLE = 8
_NAME_FIELDS = ("name", "cardname", "oraclecard", "card", "carddigest", "carddefid", "rawtext", "id", "number")
_COUNT_FIELDS = ("quantity", "count", "qty", "amount", "copies", "have")
_BOARD_FIELDS = ("board", "boardtype", "section", "zone")
_FLAGS: dict[str, Zone] = {
    "commander": "commander", "iscommander": "commander", "companion": "companion",
    "sideboard": "sideboard", "issideboard": "sideboard",
}  # fmt: skip
# These hold the deck or a part of it, and say nothing about which part.
_WRAPPERS = frozenset({"data", "boards", "entries", "cards", "list", "library", "nonlands"})
_FORMS = {
    "boards": "Moxfield", "publicid": "Moxfield", "deckformat": "Archidekt", "meta": "MTGJSON",
    "entries": "Scryfall", "base": "SWUDB",
}  # fmt: skip

_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|html\b|cockatrice_deck\b|Deck\b(?=[^<]{0,400}<))", re.IGNORECASE)
# It opens with one tag straight after another, and not with one of those that a copied web page leaves.
_ANY_XML = re.compile(
    r"\s*<(?!(?:[biup]|br|em|li|[ou]l|div|span|pre|code|strong|h\d)\b)(?:!--|[a-z][\w:.-]*)[^<>]{0,400}>\s*(?:<|$)",
    re.IGNORECASE,
)
_XML_DECLARATION = re.compile(r"<\?xml[^>]{0,200}>", re.IGNORECASE)

_FORGE_SECTION = re.compile(r"\[([A-Za-z ]{1,20})\]")
_FORGE_CARD = re.compile(r"(?:[-*•] ?)?(?:(\d{1,12}) ?[xX]? )?([^|]+)(?:\|.*)?")


def read_json(pasted: Pasted) -> ListReading | None:
    text = pasted.text[:_START_WITHIN].replace("\r", "\n")
    if (start := _JSON_START.search(text)) is None:
        return None
    above = text[: start.start()]
    if re.search(r"^\s*\d{1,2}x? ", above, re.MULTILINE):
        return None
    pasted.budget.spend(len(pasted.text) // _CHARACTERS_A_STEP)
    try:
        document = _document(pasted.text[start.start() :].strip().removesuffix("```"))
    except (ValueError, RecursionError) as error:
        if len(above.split()) > _MOST_WORDS_IN_A_TITLE:
            return None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise unreadable(f"That JSON is broken{where}. Export it again, or paste the deck as text.") from None
    walk = _JsonWalk(pasted, _fields(document))
    walk.part(document, "main", 0)
    if walk.reading.entries:
        walk.reading.take_preamble([line for line in above.splitlines() if not line.startswith("```")])
        return walk.reading
    if above.strip():
        return None
    raise unreadable(
        "That JSON is not a deck in a form that we know: we found no card names with counts. "
        "Export the deck as text instead."
    )


def _document(text: str) -> object:
    """One document, or a card on each line."""
    lines = text.splitlines()
    if len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines if line):
        return [json.loads(line) for line in lines if line]
    return json.loads(text, strict=False)


class _JsonWalk:
    """Moxfield, Archidekt, MTGJSON, Scryfall and SWUDB differ in their words more than in their shape."""

    def __init__(self, pasted: Pasted, deck: Fields) -> None:
        self._budget = pasted.budget
        site = next((site for field, site in _FORMS.items() if field in deck), "")
        self.reading = ListReading(f"{site} JSON".strip(), names_have_marks=True)
        if "leader" in deck and "base" in deck:
            self.reading.game = "star-wars-unlimited"
        title = deck.get("name") or _fields(deck.get("data") or deck.get("metadata")).get("name")
        self.reading.title = shortened(title) if isinstance(title, str) else ""
        # Archidekt says of each category whether it is in the deck, and Moxfield keeps tags apart from their cards.
        categories = [_fields(category) for category in _listed(deck.get("categories"))]
        self._not_in_deck = {str(one.get("name")) for one in categories if one.get("includedindeck") is False}
        self._tags = deck["authortags"] if isinstance(deck.get("authortags"), dict) else {}

    def part(self, value: object, zone: Zone, depth: int, key: str = "") -> None:
        """A card, a list of them, or an object that holds either. `key` is the name that it stands under."""
        self._budget.spend(STEPS_A_LINE // 10)
        if depth > _DEEPEST:
            return
        if isinstance(value, list):
            if len(value) == 2 and sorted(type(item).__name__ for item in value) == ["int", "str"]:
                count, name = sorted(value, key=lambda item: isinstance(item, str))
                self._add(name, count, zone)
                return
            for item in value:
                self.part(item, zone, depth + 1)
        elif isinstance(value, dict):
            self._object(value, zone, depth, key)
        elif isinstance(value, str) and value.lower().startswith("exported from"):
            self.reading.leave_out(value, "It describes the deck, and is not a card.")
        elif isinstance(value, str):
            for line in filter(str.strip, value.splitlines()):
                counted = _COUNTED.match(line)
                self._add(line[counted.end() :] if counted else line, counted[1] if counted else 1, zone)
        elif type(value) is int and value > 9999:
            self.reading.game = "yugioh"
            self._add(str(value), 1, zone)

    def _object(self, value: Fields, zone: Zone, depth: int, key: str) -> None:
        self._budget.spend(2 * len(value))
        fields = _fields(value)
        is_counted = any(_count(fields.get(field)) is not None for field in _COUNT_FIELDS)
        parts = {word: found for word in value if (found := _zone_of(word, zone)) and _holds_cards(word, value[word])}
        has_lists = any(isinstance(value[word], list | dict) for word in parts)
        if parts and (has_lists or depth == 0):
            # Moxfield's "main" is the card on its cover.
            has_board = "mainboard" in fields or "boards" in fields
            for word, part_zone in parts.items():
                if not (has_board and word.lower() == "main"):
                    self.part(value[word], part_zone, depth + 1)
            if zone not in parts.values():
                self._counts({word: inner for word, inner in value.items() if word not in parts}, zone, depth)
        elif (name := _name(fields) or (key if is_counted else "")) and (depth or is_counted):
            self._card(name, fields, zone)
        elif not is_counted:
            self._counts(value, zone, depth)
        elif "rawtext" not in fields:
            self.reading.leave_out(json.dumps(value)[:400], "It lacks a name.")

    def _counts(self, value: Fields, zone: Zone, depth: int) -> None:
        """Names with their counts. Numbers among other facts, as in any JSON that is no deck, are not counts."""
        cards = {word: inner for word, inner in value.items() if word.lower() not in ("name", "title")}
        has_facts = any(_count(inner) is None and not isinstance(inner, dict) for inner in cards.values())
        for word, inner in cards.items():
            if isinstance(inner, dict):
                self.part(inner, zone, depth + 1, word)
            elif not has_facts or (depth and _count(inner) is not None):
                self._add(word, inner, zone)

    def _card(self, name: str, fields: Fields, zone: Zone) -> None:
        count = next((fields[field] for field in _COUNT_FIELDS if field in fields), 1)
        tags = [*_words(fields.get("categories")), *_words(fields.get("tags")), *_words(self._tags.get(name))]
        tags += _words(fields.get("types")) if "have" in fields else []
        zones = [found for flag, found in _FLAGS.items() if fields.get(flag) is True]
        zones += [found for tag in tags if (found := zone_named(tag)) and found in TAGGED_ZONES]
        zones += [found for field in _BOARD_FIELDS if (found := _zone_of(str(fields.get(field)), zone))]
        if tags and tags[0] in self._not_in_deck:
            zones.append("outside")
        self._add(name, count, zones[0] if zones else zone, tuple(tags))

    def _add(self, name: str, count: object, zone: Zone, tags: tuple[str, ...] = ()) -> None:
        self._budget.spend(STEPS_A_LINE + len(name) + 10 * len(tags))
        check_length(len(self.reading.entries) + len(self.reading.left_out))
        if (copies := _count(count)) is None:
            self.reading.leave_out(name, "It lacks a whole number of copies.")
        else:
            self.reading.entries.append(Entry(name, copies, zone, tags))


def _zone_of(word: str, around: Zone) -> Zone | None:
    if len(word) > 30:
        return None
    if word.lower() in _WRAPPERS or type_named(word):
        return around
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", word)
    zone = zone_named(words) or zone_named(word) or other_games_zone(words)
    return "outside" if word.lower() in ("outside", "signaturespells") else zone


def _holds_cards(word: str, value: object) -> bool:
    """Not a flag, a count or the deck's name. A commander or leader may be given by its name alone."""
    if isinstance(value, str):
        return _zone_of(word, "main") != "main" or bool(_COUNTED.match(value))
    return isinstance(value, list | dict)


def _name(fields: Fields, depth: int = 0) -> str:
    for field in _NAME_FIELDS:
        value = fields.get(field)
        if isinstance(value, dict) and depth < 3 and (inner := _name(_fields(value), depth + 1)):
            return inner
        if isinstance(value, str) and field == "rawtext":
            return _COUNTED.sub("", value, count=1)
        if isinstance(value, str) and value.strip() and (field != "id" or len(value) < 16):
            return value
    return ""


def _count(value: object) -> int | None:
    return read_count(str(value)[:30]) if type(value) in (int, float, str) else None


def _fields(value: object) -> Fields:
    """An object with its keys in one spelling. Empty for anything else."""
    if not isinstance(value, dict):
        return {}
    return {key.lower().replace("_", "").replace(" ", ""): inner for key, inner in value.items()}


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _words(value: object) -> list[str]:
    return [word for word in _listed(value) if isinstance(word, str)]


def read_xml(pasted: Pasted) -> ListReading | None:
    """MTGO's .dek and Cockatrice's .cod."""
    text, budget = pasted.text, pasted.budget
    start = _XML_START.search(text[:2000]) or _ANY_XML.match(text)
    if start is None:
        return None
    from defusedxml import ElementTree

    above, document = text[: start.start()], text[start.start() :]
    elements = document.count("<") - document.count("</")
    check_length(elements)
    budget.spend(STEPS_A_LINE * elements)
    try:
        # The declaration names the encoding that the file once had, which no longer holds for pasted text.
        root = ElementTree.fromstring(_XML_DECLARATION.sub("", document, count=1).strip(), forbid_dtd=True)
    except (ElementTree.ParseError, ValueError) as error:
        where = f" at line {error.position[0]}" if isinstance(error, ElementTree.ParseError) else ""
        raise unreadable(
            f"That XML is broken{where}, or is not a deck. Export it again, or paste it as text."
        ) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {key.lower(): tidy(value) for key, value in element.attrib.items()}
    if root.tag == "deck" and any(card.attrib for card in root.iter("cards")):
        reading = ListReading("MTGO .dek")
        for card in root.iter("cards"):
            zone: Zone = "sideboard" if card.get("sideboard", "").lower() == "true" else "main"
            _add_xml_card(reading, card.attrib, "quantity", zone)
    elif root.tag == "cockatrice_deck":
        title, banner = (shortened(root.findtext(tag, "")) for tag in ("deckname", "bannercard"))
        reading = ListReading("Cockatrice", title=title, banner=banner)
        for part in root.iterfind("zone"):
            for card in part:
                _add_xml_card(reading, card.attrib, "number", zone_named(part.get("name", "main")) or "outside")
    else:
        raise unreadable(
            "That XML is in a form that we do not know: it is not an MTGO .dek or a Cockatrice .cod file. "
            "Export the deck as text instead."
        )
    reading.names_have_marks = True
    reading.take_preamble(above.splitlines())
    return reading


def _add_xml_card(reading: ListReading, fields: dict[str, str], count_field: str, zone: Zone) -> None:
    count = read_count(fields.get(count_field, "1"))
    if count is not None and fields.get("name"):
        reading.entries.append(Entry(fields["name"], count, zone))
    else:
        reading.leave_out(" ".join(f"{key}={value}" for key, value in fields.items()), "It lacks a name or a count.")


def read_forge(pasted: Pasted) -> ListReading | None:
    """Forge's .dck: `[Main]` and other sections, with lines such as `4 Sol Ring+|C21|1`."""
    lines = pasted.lines
    sections = {line.strip().lower() for line in lines}
    if not ("[metadata]" in sections or ("[main]" in sections and any("|" in line for line in lines))):
        return None
    reading = ListReading("Forge")
    zone: Zone | None = None
    for line in filter(None, map(tidy, lines)):
        if section := _FORGE_SECTION.fullmatch(line):
            zone = None if section[1].lower() == "metadata" else zone_named(section[1]) or "outside"
        elif zone is None and line.lower().startswith("name="):
            reading.title = shortened(line[len("name=") :])
        elif zone is None or line.startswith(("#", ";", "//")):
            reading.leave_out(line, "It describes the deck, and is not a card.")
        elif card := _FORGE_CARD.fullmatch(line):
            reading.entries.append(Entry(card[2].strip().removesuffix("+"), int(card[1] or 1), zone))
        else:
            reading.leave_out(line, "It is not the name of a card.")
    return reading
