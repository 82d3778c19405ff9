"""From cards as they are printed to the facts that the index keeps."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from deckodds.cards.record import COMPANION, LEADER, PARTNER, CardFacts, readable_cost
from deckodds.cards.rules_text import PrintedMana, read_mana
from deckodds.model.mana import in_colour_order
from deckodds.model.names import fold

_DIGITAL_NAMES = Path(__file__).parent / "data" / "digital-names.json"
_NEVER_IN_A_DECK = frozenset(
    {"token", "double_faced_token", "emblem", "art_series", "planar", "scheme", "vanguard", "front_card"}
)
_TYPE = re.compile(r"Time Lord|[^\s—|/]+")
_PAIRS = re.compile(r"^(?:Partner|Friends forever|Choose a Background|Doctor's companion)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    cost: str
    type_line: str
    text: str

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_TYPE.findall(self.type_line)))


@dataclass(frozen=True, slots=True)
class Printed:
    """A card from any source. `faces` starts with the front, and may lack the others."""

    name: str
    layout: str
    faces: tuple[Face, ...]
    identity: str
    is_novelty: bool = False
    """A joke or playtest card, which gives way to an ordinary card of the same name."""


def derive_all(cards: Iterable[Printed]) -> dict[str, CardFacts]:
    """The facts of every card that can be in a deck, by folded name."""
    ordinary: dict[str, CardFacts] = {}
    stand_ins: dict[str, CardFacts] = {}
    for card in cards:
        if card.layout not in _NEVER_IN_A_DECK and not {"Token", "Card"} & set(card.faces[0].types):
            facts = derive(card)
            gives_way = card.is_novelty or card.layout == "reversible_card"
            (stand_ins if gives_way else ordinary).setdefault(fold(facts.name), facts)
    found = stand_ins | ordinary
    for digital, paper in json.loads(_DIGITAL_NAMES.read_text("utf-8")).items():
        if known := found.get(fold(paper)):
            found[fold(paper)] = replace(known, other_names=(*known.other_names, digital))
    return found


def derive(card: Printed) -> CardFacts:
    front = card.faces[0]
    names = list(dict.fromkeys(" ".join(card.name.replace("|", " ").split()).split(" // ")))
    if card.layout == "meld":
        del names[1:]
    land_faces = [face for face in (card.faces if card.layout == "modal_dfc" else [front]) if "Land" in face.types]
    mana = _either([read_mana(face.name, face.types, face.text) for face in land_faces or [front]])
    makes_mana = bool(mana.colours or mana.borrows)
    assumed = ", and ".join(dict.fromkeys(mana.assumed)) if land_faces else ""
    return CardFacts(
        name=" // ".join(names),
        types=front.types + (("Land",) if land_faces and "Land" not in front.types else ()),
        cost=readable_cost(front.cost),
        identity=in_colour_order(card.identity),
        other_names=tuple(names) if len(names) > 1 else (),
        roles=_roles(front),
        produces=in_colour_order(mana.colours) if land_faces or makes_mana else None,
        tapped=mana.tapped,
        borrows=mana.borrows,
        reaches=mana.reaches,
        assumption=f"By default {assumed}." if assumed else "",
    )


def _either(faces: list[PrintedMana]) -> PrintedMana:
    """The mana of a card that is played as any one of these faces."""
    return replace(
        faces[0],
        colours={colour for face in faces for colour in face.colours},
        tapped=all(face.tapped for face in faces),
    )


def _roles(front: Face) -> str:
    types = set(front.types)
    leads = "Legendary" in types and types & {"Creature", "Vehicle", "Spacecraft", "Background"}
    roles = {
        LEADER: leads or "can be your commander" in front.text,
        PARTNER: _PAIRS.search(front.text) or (leads and types & {"Background", "Doctor"}),
        COMPANION: front.text.startswith("Companion"),
    }
    return "".join(role for role, holds in roles.items() if holds)
