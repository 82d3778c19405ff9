"""The steps gathered so far for one face of a card."""

import re
from dataclasses import dataclass, field

from deckodds.cards.abilities.effects import Effects, needs_a_card_as_target, read_effects
from deckodds.cards.abilities.left_out import left_out
from deckodds.cards.abilities.mana import Tap


@dataclass
class Reading:
    types: tuple[str, ...]
    mana_value: int = 0
    price: list[str] = field(default_factory=list)
    entering: list[str] = field(default_factory=list)
    taps: list[Tap] = field(default_factory=list)
    reductions: list[str] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    modes: list[list[str]] = field(default_factory=list)
    each_turn: list[str] = field(default_factory=list)
    triggered: list[str] = field(default_factory=list)
    paid: list[str] = field(default_factory=list)
    from_hand: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What is left out."""
    helps: bool = False
    """Whether `effects` are more than a price."""
    taps_once: bool = False
    has_unread_mana: bool = False
    colours: str = "WUBRG"
    """Those from which one is chosen as it enters."""
    spoilt: bool = False

    @property
    def is_land(self) -> bool:
        return "Land" in self.types

    def note(self, effects: Effects | None, ability: str) -> None:
        self.notes += left_out(effects.unread if effects and effects.helps else ability, ability)


def helpful_modes(reading: Reading, text: str) -> list[Effects]:
    """Those that help. Text with no modes is its one mode."""
    opening, *modes = text.split("\n• ")
    if modes:
        choice = re.match(r"choose (one|two|up to [^X ]+)\b(?! that| at random)", opening, re.I)
        free = sum(not needs_a_card_as_target(mode) for mode in modes)
        if choice is None or (choice[1] == "two" and free < 2):
            reading.notes += left_out(text, text)
            return []
    found = []
    for mode in modes or [opening]:
        effects = read_effects(mode)
        reading.note(effects, mode)
        found += [effects] if effects and effects.helps else []
    if len(found) > 1 and not re.fullmatch("choose one —", opening, re.I):
        reading.notes.append("a second mode")
    return found
