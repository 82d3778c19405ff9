"""MTGO's .dek and Cockatrice's .cod."""

import re
from typing import TYPE_CHECKING

from deckodds.cards.listing import (
    STEPS_A_LINE,
    Entry,
    Reading,
    Zone,
    check_length,
    read_count,
    shortened,
    tidy,
    unreadable,
)
from deckodds.cards.readers.pasted import Pasted
from deckodds.cards.vocabulary import zone_named

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_START = re.compile(r"<(?:\?xml|!DOCTYPE|html\b|cockatrice_deck\b|Deck\b(?=[^<]{0,400}<))", re.IGNORECASE)
# It opens with one tag straight after another, and not with one of those that a copied web page leaves.
_ANY_DOCUMENT = re.compile(
    r"\s*<(?!(?:[biup]|br|em|li|[ou]l|div|span|pre|code|strong|h\d)\b)(?:!--|[a-z][\w:.-]*)[^<>]{0,400}>\s*(?:<|$)",
    re.IGNORECASE,
)
_DECLARATION = re.compile(r"<\?xml[^>]{0,200}>", re.IGNORECASE)


def read_xml(pasted: Pasted) -> Reading | None:
    text, budget = pasted.text, pasted.budget
    start = _START.search(text[:2000]) or _ANY_DOCUMENT.match(text)
    if start is None:
        return None
    from defusedxml import ElementTree

    above, document = text[: start.start()], text[start.start() :]
    elements = document.count("<") - document.count("</")
    check_length(elements)
    budget.spend(STEPS_A_LINE * elements)
    try:
        # The declaration names the encoding that the file once had, which no longer holds for pasted text.
        root = ElementTree.fromstring(_DECLARATION.sub("", document, count=1).strip(), forbid_dtd=True)
    except (ElementTree.ParseError, ValueError) as error:
        where = f" at line {error.position[0]}" if isinstance(error, ElementTree.ParseError) else ""
        raise unreadable(
            f"That XML is broken{where}, or is not a deck. Export it again, or paste it as text."
        ) from None
    is_mtgo = _tag(root) == "deck" and any(_tag(part) == "cards" and part.attrib for part in root.iter())
    if not is_mtgo and _tag(root) != "cockatrice_deck":
        raise unreadable(
            "That XML is in a form that we do not know: it is not an MTGO .dek or a Cockatrice .cod file. "
            "Export the deck as text instead."
        )
    reading = _read_mtgo(root) if is_mtgo else _read_cockatrice(root)
    reading.names_have_marks = True
    reading.take_preamble(above.splitlines())
    return reading


def _read_mtgo(root: "Element") -> Reading:
    reading = Reading("MTGO .dek")
    for element in root.iter():
        if _tag(element) == "cards":
            fields = _fields(element)
            zone: Zone = "sideboard" if fields.get("sideboard", "").lower() == "true" else "main"
            _add(reading, fields, "quantity", zone)
    return reading


def _read_cockatrice(root: "Element") -> Reading:
    reading = Reading("Cockatrice")
    for part in root:
        if _tag(part) == "deckname":
            reading.title = shortened(part.text or "")
        elif _tag(part) == "bannercard":
            reading.banner = shortened(part.text or "")
        elif _tag(part) == "zone":
            zone = zone_named(_fields(part).get("name", "main")) or "outside"
            for card in part:
                _add(reading, _fields(card), "number", zone)
    return reading


def _add(reading: Reading, fields: dict[str, str], count_field: str, zone: Zone) -> None:
    count = read_count(fields.get(count_field, "1"))
    if count is not None and fields.get("name"):
        reading.entries.append(Entry(fields["name"], count, zone))
    else:
        reading.leave_out(" ".join(f"{key}={value}" for key, value in fields.items()), "It lacks a name or a count.")


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2].lower()


def _fields(element: "Element") -> dict[str, str]:
    return {key.lower(): tidy(value) for key, value in element.attrib.items()}
