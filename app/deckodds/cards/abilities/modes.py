"""Text that offers a choice of modes."""

import re
from dataclasses import replace
from itertools import combinations

from deckodds.cards.abilities.conditions import guarded
from deckodds.cards.abilities.effects import counted, read_effects
from deckodds.cards.abilities.grammar import Scope, UnreadError, joined, need
from deckodds.cards.abilities.unread import could_be_a_price

_MOST_CHOICES = 12
_HOW_MANY = {
    "one": (1,), "two": (2,), "three": (3,), "one or both": (1, 2), "one or more": (1, 2, 3), "up to one": (0, 1),
    "up to two": (0, 1, 2), "any number": (0, 1, 2, 3),
}  # fmt: skip
_OPENING = re.compile(rf"choose ({'|'.join(_HOW_MANY)})(?: that hasn't been chosen this turn)?(?: —|\. (.+))", re.I)
_BOTH_WITH_A_COMMANDER = "If you control a commander as you cast ~, you may choose both instead."


def choices_in(text: str, scope: Scope) -> list[str]:
    """The steps of each choice that can be made. Text with no modes is its one choice."""
    opening, *modes = text.split("\n• ")
    if not modes:
        steps = counted(text, scope)
        return [] if steps is None else [steps]
    found = _OPENING.fullmatch(opening)
    if found is None:
        raise UnreadError
    need("chosen" not in opening or "Whenever one or more" in scope.face.text)
    read = []
    for mode in modes:
        own = replace(scope, name="a mode")
        read.append(counted(mode, own))
        scope.notes = own.notes
    usable = [steps for steps in read if steps is not None]
    choices = [joined(*each) for count in _HOW_MANY[found[1].lower()] for each in combinations(usable, count)]
    if found[2] == _BOTH_WITH_A_COMMANDER and len(usable) == 2 and all(usable):
        choices.append(joined(usable[0], guarded(usable[1], "commander")))
    elif found[2] and found[2] != _BOTH_WITH_A_COMMANDER:
        need("may choose" in found[2])
        scope.note("choosing more modes")
    return list(dict.fromkeys(choices))[:_MOST_CHOICES]


def read_choice(text: str, scope: Scope) -> str:
    """For a trigger or a chapter, which happens whether or not you want it."""
    start = replace(scope)
    choices = choices_in(text, scope)
    if not choices and not scope.lacks_target:
        modes = text.split("\n• ")[1:] or [text]
        if all(could_be_a_price(read_effects(mode, replace(start)).unread) for mode in modes):
            raise UnreadError
    if len(choices) > 1:
        return "choose " + " or ".join(f"({steps})" for steps in choices)
    return joined(*choices)
