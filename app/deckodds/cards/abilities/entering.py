"""Whether a permanent enters tapped, and which lands it costs."""

import re
from typing import NamedTuple

from deckodds.cards.abilities.sets import card_set, having
from deckodds.cards.abilities.text import number

TAPPED = "enters tapped"

_TAKEN_AS_MET = re.compile(r"you may pay \d life|unless you have two or more opponents|^You may have")
_REVEAL = re.compile(r"As ~ enters, you may reveal an? (.+?) from your hand\.")
_UNLESS = re.compile(r"~ enters tapped unless you control (.+)\.")
_FOR_LANDS = re.compile(
    r"(?:If ~ would enter, sacrifice|When ~ enters, sacrifice it unless you return(?= an untapped)) "
    r"(?P<n>an?|two) (?P<untapped>untapped )?(?P<what>\w+) (?:instead|you control)"
)
_EARLY = {
    "~ enters tapped unless it's your first, second, or third turn of the game.": "at most 2 Land",
    "If you control two or more other lands, ~ enters tapped.": "at most 1 Land",
}


class Entering(NamedTuple):
    steps: list[str]
    notes: list[str]


def how_it_enters(ability: str) -> Entering | None:
    """None for an ability that is about something else. A condition that no step can judge is not met."""
    if lands := _FOR_LANDS.match(ability):
        # The steps let you tap a land before it goes, so a land that asks for an untapped one waits a turn.
        price = f"sacrifice {number(lands['n'])} {card_set(lands['what'])}"
        note = "that the land goes back to your hand" if "return" in ability else "its mana on the turn that it enters"
        return Entering([price, TAPPED], [note]) if lands["untapped"] else Entering([price], [])
    if not re.search(r"(?:^~|, ~|, it|\. ~) enters tapped", ability) or re.match(r"When|[^.]*: ", ability):
        return None
    if _TAKEN_AS_MET.search(ability):
        return Entering([], [])
    if re.match(r"~ enters tapped(?:\.| with| and)", ability):
        return Entering([TAPPED], [])
    condition = _EARLY.get(ability)
    if (reveal := _REVEAL.match(ability)) and (among := card_set(reveal[1])):
        condition = f"{among} in hand"
    elif unless := _UNLESS.fullmatch(ability):
        condition = having(unless[1], ())
    return (
        Entering([f"tapped unless {condition}"], []) if condition else Entering([TAPPED], ["when it enters untapped"])
    )
