"""A Magic report by lands alone, as a player reads it: the headline, two questions, and each spell."""

from dataclasses import dataclass
from typing import NamedTuple

from deckodds.lazy import lazy
from deckodds.tools.deck.key_spell import hardest_colours, key_spell, main_spells
from deckodds.tools.deck.mana import Mana, Spell
from deckodds.tools.deck.on_curve import Want, chances_to_pay
from deckodds.tools.deck.prepared import PreparedList, WantedSpell
from deckodds.tools.deck.troubles import Trouble, any_mana, troubles_by_lands
from deckodds.wording import report as words
from deckodds.wording.report import Figure, Finding, Lead

_TURNS_SHOWN = 5
_SHORTEST_CURVE, _LONGEST_CURVE = 3, 6


class SpellRow(NamedTuple):
    spell: WantedSpell
    lands: Figure
    given_lands: Figure | None
    turn_late: Figure


@dataclass
class Summary:
    prepared: PreparedList
    mana: Mana

    @lazy
    def _by_lands(self) -> dict[str, Spell]:
        return {spell.card: spell for spell in self.mana.spells}

    @lazy
    def _main(self) -> list[WantedSpell]:
        return main_spells(self.prepared)

    @lazy
    def key(self) -> WantedSpell | None:
        return key_spell(self._main, self._by_lands)

    @lazy
    def rows(self) -> list[SpellRow]:
        """Worst first, but last those that the deck does not mean to cast."""
        rows = []
        for spell in self.prepared.spells:
            row = self._by_lands[spell.card.name]
            given = None if row.given_lands is None else Figure(row.given_lands, row.margin)
            rows.append(SpellRow(spell, Figure(row.on_curve, row.margin), given, Figure(row.turn_late, row.margin)))
        return sorted(rows, key=lambda row: (not row.spell.is_meant, row.lands.chance, row.spell.card.name))

    @property
    def lead(self) -> Lead | None:
        for spell, lands, _, _ in self.rows:
            if spell is self.key:
                return words.spell_lead(spell.card.name, spell.turn, spell.row is None, lands)
        return None

    @property
    def commander(self) -> WantedSpell | None:
        return self.key if self.key and self.key.row is None else None

    @lazy
    def by_turn(self) -> dict[int, Figure]:
        """The commander from its own turn on, or else as much mana as the turn's number."""
        if spell := self.commander:
            wants = {turn: (spell.cost, turn) for turn in range(spell.turn, spell.turn + _TURNS_SHOWN)}
        else:
            top = max([_SHORTEST_CURVE, *(spell.cost.mana_value for spell in self._main)])
            wants = {turn: (any_mana(turn), turn) for turn in range(1, min(top, _LONGEST_CURVE) + 1)}
        lands = self._paid_by_lands(list(wants.values()))
        return {turn: lands[want] for turn, want in wants.items() if want in lands}

    def _paid_by_lands(self, wants: list[Want]) -> dict[Want, Figure]:
        """A figure that the table has is not worked out again, so that the two agree."""
        prepared = self.prepared
        known: dict[Want, Figure] = {}
        for spell, lands, _, late in self.rows:
            known |= {spell.want: lands, (spell.cost, spell.turn + 1): late}
        missing = [want for want in wants if want not in known and prepared.deal.seen_by(want[1]) <= prepared.deck.size]
        found = chances_to_pay(missing, prepared.deck, prepared.deal, prepared.budget)
        return known | {want: Figure(paying.chance, paying.margin) for want, paying in found.items()}

    @property
    def timing(self) -> Finding | None:
        if not self.by_turn:
            return None
        if self.commander is None:
            return words.curve_timing(self.by_turn)
        partners = [row for row in self.rows if row.spell in self._main and row.spell is not self.key]
        others = [(row.spell.card.name, row.spell.turn, row.lands) for row in partners]
        which = self.commander.card.name if len(self.prepared.deck.commanders) > 1 else ""
        return words.commander_timing(self.by_turn, which, others)

    @lazy
    def troubles(self) -> list[Trouble]:
        return troubles_by_lands(self.prepared, hardest_colours(self._main, self._by_lands))

    @property
    def worst_trouble(self) -> Finding | None:
        return words.worst_trouble(*self.troubles[0]) if self.troubles else None
