"""Which spell heads a report by lands alone."""

from collections import Counter

from deckodds.tools.deck.mana import Spell
from deckodds.tools.deck.on_curve import Want
from deckodds.tools.deck.prepared import PreparedList, WantedSpell

_COPIES_TO_MATTER = 2


def main_spells(prepared: PreparedList) -> list[WantedSpell]:
    """The commanders, or else the spells that the deck means to cast on curve."""
    usual = [spell for spell in prepared.spells if spell.is_meant]
    if commanders := [spell for spell in usual if spell.row is None]:
        return commanders
    meant = list(filter(prepared.is_wanted_on_curve, usual))
    copies: Counter[Want] = Counter()
    for spell in meant:
        copies[spell.want] += spell.card.have
    return [spell for spell in meant if copies[spell.want] >= _COPIES_TO_MATTER] or meant or usual


def key_spell(spells: list[WantedSpell], by_lands: dict[str, Spell]) -> WantedSpell | None:
    """The first commander, or the main spell that is least often paid for on curve."""
    if spells and spells[0].row is None:
        return spells[0]
    return min(spells, key=lambda spell: (by_lands[spell.card.name].on_curve, -spell.card.have), default=None)


def hardest_colours(spells: list[WantedSpell], by_lands: dict[str, Spell]) -> WantedSpell | None:
    coloured = [spell for spell in spells if spell.cost.pips and by_lands[spell.card.name].given_lands is not None]
    return min(coloured, key=lambda spell: (by_lands[spell.card.name].given_lands, -spell.card.have), default=None)
