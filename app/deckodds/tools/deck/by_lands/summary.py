"""A Magic report by lands alone, as a player reads it: the headline, two questions, and each spell."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from deckodds.engine import exactly
from deckodds.language.figures import Figure
from deckodds.lazy import lazy
from deckodds.model.condition import CardSet, Count, Deadline, Question
from deckodds.model.mana import Cost, read_cost
from deckodds.tools.deck.by_lands.mana import Mana, Spell
from deckodds.tools.deck.by_lands.on_curve import Want, chances_to_pay
from deckodds.tools.deck.findings import Finding, Lead, brief_name, short_name
from deckodds.tools.deck.play import FLOOD_EXCESS, FLOOD_TURN, SCREW, SCREW_MANA, SCREW_TURN, TURNS_TO_JUDGE
from deckodds.tools.deck.prepared import PreparedList, WantedSpell

_COPIES_TO_MATTER = 2

_STEPS_FOR_FLOOD = 200_000

_TURNS_SHOWN = 5
_SHORTEST_CURVE, _LONGEST_CURVE = 3, 6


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


class Trouble(NamedTuple):
    name: str
    meaning: str
    rate: Figure


def any_mana(amount: int) -> Cost:
    return read_cost(f"{{{amount}}}")


def troubles_by_lands(prepared: PreparedList, hardest: WantedSpell | None) -> list[Trouble]:
    """The commonest first."""
    if prepared.deck.size < prepared.deal.seen_by(TURNS_TO_JUDGE):
        return []
    enough = any_mana(SCREW_MANA + 1), SCREW_TURN
    pair = [hardest.want, (any_mana(hardest.cost.mana_value), hardest.turn)] if hardest else []
    paying = chances_to_pay([enough, *pair], prepared.deck, prepared.deal, prepared.budget)
    found = [Trouble("Short of mana", SCREW, Figure(1 - paying[enough].chance, paying[enough].margin))]
    if flood := prepared.budget.within(_STEPS_FOR_FLOOD, lambda: _flood_by_lands(prepared)):
        found.append(flood)
    if hardest:
        coloured, plain = (paying[want] for want in pair)
        rate = Figure(max(Fraction(0), plain.chance - coloured.chance), coloured.margin or plain.margin)
        meaning = f"you have the mana for {short_name(hardest.card.name)} on turn {hardest.turn}, but not the colours"
        found.append(Trouble("Wrong colours", meaning, rate))
    return sorted(found, key=lambda trouble: -trouble.rate.chance)


def _flood_by_lands(prepared: PreparedList) -> Trouble:
    """The count is of not flooding, since a mulligan bottoms cards to make its question likelier."""
    deck, deal, turn = prepared.deck, prepared.deal, FLOOD_TURN
    most = (deal.seen_by(turn) + FLOOD_EXCESS - 1) // 2
    few = Count(CardSet(deck.of_type("Land"), "Land"), 0, most, deadline=Deadline("turn", turn))
    chance = exactly(Question(few), deck, deal, prepared.budget).tally.chance or 0
    return Trouble("Flooded", f"by turn {turn} you have had at least {most + 1} lands", Figure(1 - chance))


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
                what = f"{'' if self.commander else 'Hardest of your main spells: '}{short_name(spell.card.name)}"
                small = f"by turn {spell.turn}, lands alone{', simulated' if lands.method else ''}"
                return Lead(str(lands), small, f"{what} by turn {spell.turn}")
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
        if self.commander:
            return self._commander_timing(self.commander)
        top = max(self.by_turn)
        answer = f"{top} mana on turn {top} in {self.by_turn[top]} of games"
        return Finding(
            "When does my curve come down?", answer, "The chance of 1 mana on turn 1, 2 on turn 2, and so on."
        )

    def _commander_timing(self, commander: WantedSpell) -> Finding:
        """The turns by which it is down in half of games, and in nine of ten."""
        by_turn, last = self.by_turn, max(self.by_turn)
        usual, sure = (next((t for t, figure in by_turn.items() if figure.chance >= bar), None) for bar in (0.5, 0.9))
        if sure is None:
            detail = f"In {Figure(1 - by_turn[last].chance, by_turn[last].margin).of_games}, not even by turn {last}."
        else:
            detail = f"At least nine games in ten by {'then' if sure == usual else f'turn {sure}'}."
        for partner, lands, _, _ in self.rows:
            if partner in self._main and partner is not commander:
                detail += f" {short_name(partner.card.name)}: by turn {partner.turn} in {lands.of_games}."
        who = f"{brief_name(commander.card)}: usually" if self.prepared.deck.commanders[1:] else "Usually"
        when = f"by turn {usual}" if usual else f"after turn {last}"
        return Finding("When does my commander come down?", f"{who} {when}", detail)

    @lazy
    def troubles(self) -> list[Trouble]:
        return troubles_by_lands(self.prepared, hardest_colours(self._main, self._by_lands))

    @property
    def worst_trouble(self) -> Finding | None:
        if not self.troubles:
            return None
        name, meaning, rate = self.troubles[0]
        return Finding("What goes wrong most often?", f"{name}: {rate} of games", f"{meaning[0].upper()}{meaning[1:]}.")
