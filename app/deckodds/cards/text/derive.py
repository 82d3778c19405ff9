"""From cards as they are printed to the facts that the index keeps."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckodds.cards.record import (
    CHANGELING,
    CHOOSES_COLOUR,
    COMPANION,
    DATA,
    INTERACTS,
    KEYWORD_ROLES,
    LEADER,
    PARTNER,
    TOKEN,
    CardFacts,
    CardPool,
    plain_number,
    readable_cost,
)
from deckodds.cards.text.card_steps import read_face, steps_of
from deckodds.cards.text.grammar import by_sign
from deckodds.cards.text.printed import (
    CardFace,
    Printed,
    faces_played,
    halves_of,
    outside_kind,
    printed_colours,
    printed_value,
    without_reminders,
)
from deckodds.cards.text.printed_mana import PrintedMana, printed_mana
from deckodds.model.deck import fold
from deckodds.model.mana import in_colour_order

_NAME_TABLES = [DATA / name for name in ("digital-names.json", "reskins.json")]
_NO_CARDS = frozenset({"art_series", "front_card"})
# These have costs and types like any other card, which a row may ask for.
_OUTSIDE_WITH_FACTS = frozenset({"Attraction", "Contraption", "sticker sheet", "conspiracy", "hero card"})
_MAKERS_OF_A_COMMON_TOKEN = 3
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
_ROLES = {
    PARTNER: r"^(?:Partner|Friends forever|Choose a Background|Doctor's companion)",
    COMPANION: r"^Companion",
    CHOOSES_COLOUR: r"is your commander, choose a color",
    CHANGELING: r"^Changeling\b|^[^.:\"]*(?<!creature) is every creature type",
} | {role: rf"(?i)^(?:[\w ]+[,;] )*{word}(?:$|[,;])" for word, role in KEYWORD_ROLES.items()}

_DEAR = 5
_COST_KEYWORDS = (
    "delve|affinity|convoke|improvise|undaunted|emerge|madness|miracle|ninjutsu|suspend|prototype|impending|spectacle"
    "|prowl|spree|warp"
)
_COST_KEYWORD = re.compile(rf"(?:^|, )(?:commander )?({_COST_KEYWORDS})\b(?! (?:abilit|cost))", re.I)
_WHY_IT_VARIES = {
    r"~ costs [^.]*less|^\w+ offering$|reduces the cost": "it lowers its own cost",
    r"rather than pay ~'s mana cost|cast ~ without paying|^Evoke—": "it has another way to be cast",
    r"begin the game with (?:it|~) on the battlefield": "it can start in play",
    r"^Exile ~ from your hand: Add": "it is exiled for mana",
}
_CHEAP_CYCLING = re.compile(r"\wcycling \{[12]\}(?!\{)|Cycling(?: \{[1WUBRG]\}$|—Pay)")

_CREATED = re.compile(r"\b([A-Z][a-z]+(?: [A-Z][a-z]+)*) (?:(?:artifact|enchantment|creature) )*tokens?\b")
_NO_TOKEN_NAMES = frozenset({"Create", "Each", "Creature", "Artifact", "Other", "That", "The", "Those", "This"})

# No source of playable cards lists these.
_UNLISTED = {
    "dungeon": "Lost Mine of Phandelver, Dungeon of the Mad Mage, Tomb of Annihilation, Undercity, "
    "Baldur's Gate Wilderness",
    TOKEN: "The Monarch, The Initiative, The Ring, The Ring Tempts You, City's Blessing, Marit Lage, Energy Reserve, "
    "Poison Counter, On an Adventure, Zombie Army",
}


def derive_all(cards: Iterable[Printed]) -> CardPool:
    ordinary: dict[str, CardFacts] = {}
    stand_ins: dict[str, CardFacts] = {}
    outside = {fold(name): kind for kind, names in _UNLISTED.items() for name in names.split(", ")}
    tokens: Counter[str] = Counter()
    other_names = [pair for table in _NAME_TABLES for pair in json.loads(table.read_text("utf-8")).items()]
    for card in cards:
        if kind := outside_kind(card):
            outside |= dict.fromkeys(map(fold, [card.name, *card.name.split(" // ")]), kind)
        if card.is_stub or card.layout in _NO_CARDS or "Card" in card.faces[0].types:
            continue
        if kind and kind not in _OUTSIDE_WITH_FACTS:
            continue
        tokens.update(set(_tokens_named(card)))
        facts = derive(card)
        gives_way = kind or card.is_novelty or card.layout == "reversible_card"
        (stand_ins if gives_way else ordinary).setdefault(fold(facts.name), facts)
        other_names += [(name, facts.name) for name in card.printed_names]
    common = {fold(name): TOKEN for name, makers in tokens.items() if makers >= _MAKERS_OF_A_COMMON_TOKEN}
    outside = {name: kind for name, kind in (common | outside).items() if name not in ordinary}
    return CardPool(_also_named(stand_ins | ordinary, other_names), outside, {})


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
    back = card.faces[1] if card.faces[1:] and card.layout == "transform" else None
    played = [read_face(face, back) for face in faces_played(card)]
    land_faces = [each for each in (played if card.layout == "modal_dfc" else played[:1]) if "Land" in each.face.types]
    mana = _either(list(map(printed_mana, land_faces or played[:1])))
    makes_mana = bool(mana.colours or mana.borrows)
    assumed = ", and ".join(dict.fromkeys(mana.assumed)) if land_faces else ""
    steps = steps_of(card, played, mana.tapped)
    return CardFacts(
        name=" // ".join(names),
        types=front.types + (("Land",) if land_faces and "Land" not in front.types else ()),
        cost=readable_cost(front.cost),
        identity=in_colour_order(card.identity),
        other_names=tuple(names) if len(names) > 1 else (),
        roles=_roles(card, played[0].abilities),
        produces=in_colour_order(mana.colours) if land_faces or makes_mana else None,
        tapped=mana.tapped,
        borrows=mana.borrows,
        reaches=mana.reaches,
        assumption=f"By default {assumed}." if assumed else "",
        does=steps.does,
        uncounted=steps.uncounted,
        uncounted_damage=steps.uncounted_damage,
        cost_varies=_why_cost_varies(front, played[0].abilities),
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


def _roles(card: Printed, abilities: list[str]) -> str:
    """`abilities` are the front's."""
    types = set(card.faces[0].types)
    roles = {role for role, sign in _ROLES.items() if any(re.search(sign, each, re.MULTILINE) for each in abilities)}
    if "can be your commander" in card.faces[0].text:
        roles.add(LEADER)
    if "Legendary" in types and types & {"Creature", "Vehicle", "Spacecraft", "Background"}:
        roles |= {LEADER, PARTNER} if types & {"Background", "Doctor"} else {LEADER}
    interacts = any(_INTERACTS.search(without_reminders(face.text)) for face in card.faces)
    return "".join(role for role in (LEADER, *_ROLES) if role in roles) + INTERACTS * interacts


def _why_cost_varies(front: CardFace, abilities: list[str]) -> str:
    """Empty for a card that is usually cast for its printed cost."""
    cost = readable_cost(front.cost)
    if "Land" in front.types:
        return ""
    if "{X}" in front.cost:
        return "X in its cost"
    for ability in abilities:
        if keyword := _COST_KEYWORD.search(re.split(r"[.:—]", ability)[0] if len(ability) < 60 else ability[:12]):
            return keyword[1].lower()
        if why := by_sign(_WHY_IT_VARIES, ability):
            return why
        if cost and cost.mana_value >= _DEAR and _CHEAP_CYCLING.search(ability):
            return "it is usually cycled"
    return "Phyrexian mana" if "/P}" in front.cost else ""


def _tokens_named(card: Printed) -> Iterator[str]:
    for face in card.faces:
        for sentence in re.findall(r"[Cc]reates? ([^.]*)", face.text):
            yield from (name for name in _CREATED.findall(sentence) if name not in _NO_TOKEN_NAMES)
