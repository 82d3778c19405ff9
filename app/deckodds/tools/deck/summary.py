"""A Magic report as a player reads it: the headline, the three questions, and each spell with both its figures."""

from dataclasses import dataclass
from typing import NamedTuple

from deckodds.engine.progress import LongWork, Progress, as_part
from deckodds.lazy import lazy
from deckodds.model.card import Card
from deckodds.model.condition import Cast
from deckodds.tools.deck.first_change import first_change
from deckodds.tools.deck.key_spell import hardest_colours, key_spell, main_spells
from deckodds.tools.deck.mana import Mana, Spell
from deckodds.tools.deck.on_curve import Want, chances_to_pay
from deckodds.tools.deck.play import TURNS, Play, play_report, played_chances
from deckodds.tools.deck.prepared import PreparedList, WantedSpell
from deckodds.tools.deck.troubles import Trouble, any_mana, troubles_by_lands, troubles_when_played
from deckodds.wording import report as words
from deckodds.wording.report import Figure, Finding, Lead

_TURNS_SHOWN = 5
_SHORTEST_CURVE, _LONGEST_CURVE = 3, 6


class Played(NamedTuple):
    """All that takes games to find."""

    play: Play
    troubles: list[Trouble]
    by_turn: dict[int, Figure]
    """The commander at the head of the report, or else as much mana as the turn's number."""


class OnTurn(NamedTuple):
    turn: int
    lands: Figure
    played: Figure | None


class SpellRow(NamedTuple):
    spell: WantedSpell
    lands: Figure
    given_lands: Figure | None
    turn_late: Figure
    played: Figure | None

    @property
    def best_known(self) -> Figure:
        return self.played or self.lands


@dataclass
class Summary:
    """It is by lands alone until `played` is set, to what `play_games` gives."""

    prepared: PreparedList
    mana: Mana
    played: Played | None = None

    def play_games(self) -> LongWork[Played]:
        """Its progress leaves room for `find_change`, and for a verdict on a hand."""
        play = yield from as_part(play_report(self.prepared), 0, 0.7)
        yield Progress(0.7, "Finding what goes wrong")
        troubles = troubles_when_played(self.prepared, play, self._hardest)
        return Played(play, troubles, (yield from as_part(self._played_by_turn(play), 0.72, 0.8)))

    @lazy
    def _by_lands(self) -> dict[str, Spell]:
        return {spell.card: spell for spell in self.mana.spells}

    @lazy
    def _main(self) -> list[WantedSpell]:
        return main_spells(self.prepared)

    @lazy
    def _hardest(self) -> WantedSpell | None:
        return hardest_colours(self._main, self._by_lands)

    @lazy
    def key(self) -> WantedSpell | None:
        return key_spell(self._main, self._by_lands)

    @lazy
    def rows(self) -> list[SpellRow]:
        """Worst first, but those whose cost varies last."""
        spells = self.played.play.spells if self.played else []
        played = {spell.card: Figure(spell.chance, spell.margin) for spell in spells}
        rows = []
        for spell in self.prepared.spells:
            row = self._by_lands[spell.card.name]
            given = None if row.given_lands is None else Figure(row.given_lands, row.margin)
            lands, late = Figure(row.on_curve, row.margin), Figure(row.turn_late, row.margin)
            rows.append(SpellRow(spell, lands, given, late, played.get(row.card)))
        return sorted(rows, key=lambda row: (bool(row.spell.cost_varies), row.best_known.chance, row.spell.card.name))

    @property
    def without_figures(self) -> list[Card]:
        """The spells that were left out, or have no cost within reach."""
        deck = self.prepared.deck
        return [card for card in (*deck.commanders, *deck.cards) if card.name in self.mana.uncounted]

    @property
    def lead(self) -> Lead | None:
        for spell, lands, _, _, played in self.rows:
            if spell is self.key:
                return words.spell_lead(spell.card.name, spell.turn, spell.row is None, lands, played)
        return None

    # The three questions

    @property
    def commander(self) -> WantedSpell | None:
        return self.key if self.key and self.key.row is None else None

    @lazy
    def by_turn(self) -> list[OnTurn]:
        """The commander on the turns round its own, or else as much mana as the turn's number."""
        if spell := self.commander:
            first = max(1, spell.turn - (2 if self.played else 0))
            if self.played and spell.turn <= TURNS:
                first = min(first, TURNS + 1 - _TURNS_SHOWN)
            wants = {turn: (spell.cost, turn) for turn in range(first, first + _TURNS_SHOWN)}
        else:
            wants = self._curve
        lands = self._paid_by_lands(list(wants.values()))
        played = self.played.by_turn if self.played else {}
        return [OnTurn(turn, lands[want], played.get(turn)) for turn, want in wants.items() if want in lands]

    @property
    def _curve(self) -> dict[int, Want]:
        top = max([_SHORTEST_CURVE, *(spell.cost.mana_value for spell in self._main)])
        return {turn: (any_mana(turn), turn) for turn in range(1, min(top, _LONGEST_CURVE) + 1)}

    def _paid_by_lands(self, wants: list[Want]) -> dict[Want, Figure]:
        """A figure that the table has is not worked out again, so that the two agree."""
        prepared = self.prepared
        known: dict[Want, Figure] = {}
        for spell, lands, _, late, _ in self.rows:
            known |= {spell.want: lands, (spell.cost, spell.turn + 1): late}
        missing = [want for want in wants if want not in known and prepared.deal.seen_by(want[1]) <= prepared.deck.size]
        found = chances_to_pay(missing, prepared.deck, prepared.deal, prepared.budget)
        return known | {want: Figure(paying.chance, paying.margin) for want, paying in found.items()}

    def _played_by_turn(self, play: Play) -> LongWork[dict[int, Figure]]:
        if self.commander:
            own = next(each for each in play.commanders if each.card == self.commander.card.name)
            return {turn: Figure(chance, own.margin) for turn, chance in enumerate(own.by_turn, 1)}
        # These games are played toward the mana. Those of `play.mana` spend it, and take tapped lands when they can.
        casts = {turn: Cast(cost, turn=turn) for turn, (cost, _) in self._curve.items()}
        chances = yield from played_chances(self.prepared, list(casts.values()))
        return {turn: Figure(*chances[cast]) for turn, cast in casts.items()}

    @property
    def timing(self) -> Finding | None:
        shown = {each.turn: each.played or each.lands for each in self.by_turn}
        if not shown:
            return None
        if self.commander is None:
            return words.curve_timing(shown)
        partners = [row for row in self.rows if row.spell in self._main and row.spell is not self.key]
        others = [(row.spell.card.name, row.spell.turn, row.best_known) for row in partners]
        which = self.commander.card.name if len(self.prepared.deck.commanders) > 1 else ""
        return words.commander_timing(self.played.by_turn if self.played else shown, which, others)

    @lazy
    def troubles(self) -> list[Trouble]:
        if self.played:
            return self.played.troubles
        return troubles_by_lands(self.prepared, self._hardest)

    @property
    def worst_trouble(self) -> Finding | None:
        return words.worst_trouble(*self.troubles[0]) if self.troubles else None

    def find_change(self) -> LongWork[Finding]:
        if self.played:
            yield Progress(0.8, "Looking for what to change")
        return first_change(self.prepared, self._hardest, self.troubles, self.mana.colours, self.played is not None)
