"""From cards as they are printed to the facts that the index keeps."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from deckodds.cards.abilities.card_steps import steps_of
from deckodds.cards.costs import faces_played, halves_of, printed_colours, printed_value, why_cost_varies
from deckodds.cards.outside import MARKERS, TOKEN, outside_kind, tokens_named
from deckodds.cards.printed import Face, Printed
from deckodds.cards.record import (
    CHANGELING,
    CHOOSES_COLOUR,
    COMPANION,
    INTERACTS,
    KEYWORD_ROLES,
    LEADER,
    PARTNER,
    CardFacts,
    Catalogue,
    plain_number,
    readable_cost,
)
from deckodds.cards.rules_text import PrintedMana, read_mana
from deckodds.model.deck import fold
from deckodds.model.mana import in_colour_order

_NAME_TABLES = [Path(__file__).parent / "data" / name for name in ("digital-names.json", "reskins.json")]
_NO_CARDS = frozenset({"art_series", "front_card"})
# These have costs and types like any other card, which a row may ask for.
_OUTSIDE_WITH_FACTS = frozenset({"Attraction", "Contraption", "sticker sheet", "conspiracy", "hero card"})
_MAKERS_OF_A_COMMON_TOKEN = 3
_CHANGELING = re.compile(r"^Changeling\b|^[^.:\"]*(?<!creature) is every creature type", re.MULTILINE)
_REMINDER = re.compile(r"\([^)]*\)")
_INTERACTS = re.compile(
    r"\b(?:counter|destroy|tap|goad|gain control of) (?:up to \w+ |another |all |each )?(?:other )?"
    r"(?:target|that spell|\w+s\b)|\b(?:destroy|exile) (?:each|all) (?!cards (?:from|in) your|of them|other cards)"
    r"|\b(?:exile|return) (?:up to \w+ |another )?(?:other )?target "
    r"(?![^.]*(?:you control|your graveyard|to the battlefield))"
    r"|\bdamage (?:[\w' ]+ )?to (?:up to \w+ )?(?:target|each) (?:[\w-]+ )?creature|\bfights?\b"
    r"|\bgets? [+-]?\w*/-(?!0)|\btarget creature gets -"
    r"|\bopponents?(?:'s|'| control| can't| cast| draws| discard| sacrifice| reveal| would| search)"
    r"|\bplayers?(?:'s (?:hand|graveyard)| can't| discards| sacrifices| reveals| exiles)|\bcan't be countered"
    r"|\b(?:whenever|if) a player (?!taps)"
    r"|\ball graveyards|\bgains? (?:hexproof|protection|indestructible)|\bprevent\b|\bspells cost \S+ more",
    re.IGNORECASE,
)
_PAIRS = re.compile(r"^(?:Partner|Friends forever|Choose a Background|Doctor's companion)", re.MULTILINE)


def derive_all(cards: Iterable[Printed]) -> Catalogue:
    ordinary: dict[str, CardFacts] = {}
    stand_ins: dict[str, CardFacts] = {}
    outside = {fold(name): kind for name, kind in MARKERS.items()}
    tokens: Counter[str] = Counter()
    other_names = [pair for table in _NAME_TABLES for pair in json.loads(table.read_text("utf-8")).items()]
    for card in cards:
        if kind := outside_kind(card):
            outside |= dict.fromkeys(map(fold, [card.name, *card.name.split(" // ")]), kind)
        if card.is_stub or card.layout in _NO_CARDS or "Card" in card.faces[0].types:
            continue
        if kind and kind not in _OUTSIDE_WITH_FACTS:
            continue
        tokens.update(set(tokens_named(card)))
        facts = derive(card)
        gives_way = kind or card.is_novelty or card.layout == "reversible_card"
        (stand_ins if gives_way else ordinary).setdefault(fold(facts.name), facts)
        other_names += [(name, facts.name) for name in card.printed_names]
    common = {fold(name): TOKEN for name, makers in tokens.items() if makers >= _MAKERS_OF_A_COMMON_TOKEN}
    outside = {name: kind for name, kind in (common | outside).items() if name not in ordinary}
    return Catalogue(_also_named(stand_ins | ordinary, other_names), outside, {})


def _also_named(cards: dict[str, CardFacts], other_names: list[tuple[str, str]]) -> dict[str, CardFacts]:
    """Each pair is a further name, and the name of its card or of that card's front."""
    keys = {key.partition(" // ")[0]: key for key in cards} | {key: key for key in cards}
    for other, name in other_names:
        if key := keys.get(fold(name)):
            cards[key] = cards[key].also_named([other])
    return cards


def derive(card: Printed) -> CardFacts:
    front = card.faces[0]
    names = list(dict.fromkeys(" ".join(card.name.replace("|", " ").split()).split(" // ")))
    if card.layout == "meld":
        del names[1:]
    land_faces = [face for face in (card.faces if card.layout == "modal_dfc" else [front]) if "Land" in face.types]
    mana = _either([read_mana(face.name, face.types, face.text) for face in land_faces or [front]])
    makes_mana = bool(mana.colours or mana.borrows)
    assumed = ", and ".join(dict.fromkeys(mana.assumed)) if land_faces else ""
    steps = steps_of(card, faces_played(card), mana.tapped)
    return CardFacts(
        name=" // ".join(names),
        types=front.types + (("Land",) if land_faces and "Land" not in front.types else ()),
        cost=readable_cost(front.cost),
        identity=in_colour_order(card.identity),
        other_names=tuple(names) if len(names) > 1 else (),
        roles=_roles(front) + INTERACTS * any(_INTERACTS.search(_REMINDER.sub("", face.text)) for face in card.faces),
        produces=in_colour_order(mana.colours) if land_faces or makes_mana else None,
        tapped=mana.tapped,
        borrows=mana.borrows,
        reaches=mana.reaches,
        assumption=f"By default {assumed}." if assumed else "",
        does=steps.does,
        uncounted=steps.uncounted,
        uncounted_damage=steps.uncounted_damage,
        cost_varies=why_cost_varies(front),
        halves=halves_of(card),
        printed_value=printed_value(card),
        printed_colours=printed_colours(card),
        power=plain_number(front.power),
        toughness=plain_number(front.toughness),
    )


def _either(faces: list[PrintedMana]) -> PrintedMana:
    """The mana of a card that is played as any one of these faces."""
    return replace(
        faces[0],
        colours={colour for face in faces for colour in face.colours},
        tapped=all(face.tapped for face in faces),
        assumed=faces[0].assumed + (["it makes either colour, though you pick one for good"] if faces[1:] else []),
    )


def _roles(front: Face) -> str:
    types = set(front.types)
    leads = "Legendary" in types and types & {"Creature", "Vehicle", "Spacecraft", "Background"}
    roles = {
        LEADER: leads or "can be your commander" in front.text,
        PARTNER: _PAIRS.search(front.text) or (leads and types & {"Background", "Doctor"}),
        COMPANION: front.text.startswith("Companion"),
        CHOOSES_COLOUR: "is your commander, choose a color" in front.text,
        CHANGELING: _CHANGELING.search(front.text),
    } | {
        role: re.search(rf"(?im)^(?:[\w ]+[,;] )*{word}(?:$|[,;]| \()", front.text)
        for word, role in KEYWORD_ROLES.items()
    }
    return "".join(role for role, holds in roles.items() if holds)
