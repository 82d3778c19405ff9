"""What a card costs beyond its front's printed cost: its halves, mana value and colours, and why its cost varies."""

import re

from deckodds.cards.abilities.text import abilities_of
from deckodds.cards.printed import Face, Printed
from deckodds.cards.record import readable_cost
from deckodds.model.deck import Half
from deckodds.model.mana import in_colour_order

_EITHER_FACE = frozenset({"split", "adventure", "omen", "modal_dfc"})
_SPLIT = frozenset({"split", "aftermath"})
_DEAR = 5

_KEYWORDS = (
    "delve|affinity|convoke|improvise|undaunted|emerge|madness|miracle|ninjutsu|suspend|prototype|impending|spectacle"
    "|prowl|spree|warp"
)
_KEYWORD = re.compile(rf"(?:^|, )(?:commander )?({_KEYWORDS})\b(?! (?:abilit|cost))", re.I)
_WHY_IT_VARIES = {
    r"~ costs [^.]*less|^\w+ offering$|reduces the cost": "it lowers its own cost",
    r"rather than pay ~'s mana cost|cast ~ without paying|^Evoke—": "it has another way to be cast",
    r"begin the game with (?:it|~) on the battlefield": "it can start in play",
    r"^Exile ~ from your hand: Add": "it is exiled for mana",
}
_CHEAP_CYCLING = re.compile(r"\wcycling \{[12]\}(?!\{)|Cycling(?: \{[1WUBRG]\}$|—Pay)")


def faces_played(card: Printed) -> list[Face]:
    """Those that can be played from the hand, the front first."""
    front, *others = card.faces
    return [front, *(face for face in others if card.layout in _EITHER_FACE and not face.text.startswith("Aftermath"))]


def halves_of(card: Printed) -> tuple[Half, ...]:
    front, *others = faces_played(card)
    if not any(readable_cost(face.cost) for face in others):
        return ()
    return tuple(Half(face.name, cost) for face in (front, *others) if (cost := readable_cost(face.cost)))


def printed_value(card: Printed) -> int | None:
    if card.layout not in _SPLIT or len(card.faces) == 1:
        return None
    return sum(cost.mana_value for face in card.faces if (cost := readable_cost(face.cost)))


def printed_colours(card: Printed) -> str | None:
    """None where they are those of the front's cost."""
    front = card.faces[0]
    by_cost = in_colour_order(set(front.cost) - {"C"})
    if card.layout in _SPLIT:
        colours = in_colour_order({symbol for face in card.faces for symbol in face.cost} - {"C"})
    elif card.colours is not None:
        colours = in_colour_order(card.colours)
    else:
        colours = _unstated_colours(card, by_cost)
    return None if colours == by_cost else colours


def _unstated_colours(card: Printed, by_cost: str) -> str:
    """With no word on colour indicators, a card that has no coloured cost takes them from its identity."""
    front = card.faces[0]
    if re.search(r"^Devoid|is colorless", front.text, re.MULTILINE):
        return ""
    is_free = front.cost in ("", "{0}") and not {"Artifact", "Land"} & set(front.types)
    has_indicator = is_free or {"Land", "Creature"} <= set(front.types) or f"{front.name} is all colors" in front.text
    return in_colour_order(card.identity) if has_indicator else by_cost


def why_cost_varies(front: Face) -> str:
    """Empty for a card that is usually cast for its printed cost."""
    cost = readable_cost(front.cost)
    if "Land" in front.types:
        return ""
    if "{X}" in front.cost:
        return "X in its cost"
    for ability in abilities_of(front):
        if keyword := _KEYWORD.search(re.split(r"[.:—]", ability)[0] if len(ability) < 60 else ability[:12]):
            return keyword[1].lower()
        if why := next((why for sign, why in _WHY_IT_VARIES.items() if re.search(sign, ability)), ""):
            return why
        if cost and cost.mana_value >= _DEAR and _CHEAP_CYCLING.search(ability):
            return "it is usually cycled"
    return "Phyrexian mana" if "/P}" in front.cost else ""
