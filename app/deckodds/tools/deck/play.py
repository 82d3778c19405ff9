"""A deck's mana as it plays, with its ramp, draw spells and conditional lands. Every figure here is simulated."""

from dataclasses import replace
from itertools import accumulate

import numpy as np
from pydantic import Field

from deckodds.engine import Estimate, LongWork, Memory, Sampling, margin_of_mean
from deckodds.engine.playing import Developer, Development, chances_of_paying, starting_to_play
from deckodds.language.figures import Figure
from deckodds.model.condition import Cast
from deckodds.model.mana import Cost
from deckodds.schema.fields import Reply
from deckodds.tools.deck.prepared import PreparedList, WantedSpell

SCREW_TURN, SCREW_MANA = 4, 2
FLOOD_TURN, FLOOD_EXCESS = 7, 3

TURNS_TO_JUDGE = max(SCREW_TURN, FLOOD_TURN)
SCREW = f"you can make {SCREW_MANA} mana or less on turn {SCREW_TURN}"
FLOOD = f"by turn {FLOOD_TURN} you have had at least {FLOOD_EXCESS} more lands than spells"

TURNS = 10

_COLOURS_IN_TROUBLE, _MOST_IN_TROUBLE = 0.1, 5


def screw_rate(games: Development) -> float:
    return float((games.mana[:, SCREW_TURN - 1] <= SCREW_MANA).mean())


def flood_rate(games: Development) -> float:
    return float(((games.lands_seen - games.spells_seen)[:, FLOOD_TURN - 1] >= FLOOD_EXCESS).mean())


class PlayedSpell(Reply):
    card: str
    turn: int
    chance: float = Field(description="That you can pay for it by that turn, if you hold it.")
    margin: float
    in_any_colours: float = Field(description="That you have so much mana by then.")
    cost_varies: str | None = Field(description="Why it is seldom cast for its printed cost, as in `delve`.")

    @property
    def figure(self) -> Figure:
        return Figure(self.chance, self.margin)

    @property
    def lost_to_colours(self) -> Figure:
        """The games that have so much mana, but not in its colours."""
        return Figure(max(0, self.in_any_colours - self.chance), self.margin)


class PlayedCommander(Reply):
    card: str
    by_turn: list[float] = Field(description="The chance that you can pay for it, turn 1 first.")
    margin: float


class ManaOnTurn(Reply):
    turn: int
    mean: float
    margin: float
    spread: list[float] = Field(description="The chance that the most mana you can make is just 0, 1, 2, ...")

    def percentile(self, share: float) -> int:
        """The least mana that so large a share of games do not pass."""
        return next(mana for mana, so_far in enumerate(accumulate(self.spread)) if so_far >= share)


class Play(Reply):
    """Every figure is simulated, and each margin is at 95%."""

    spells: list[PlayedSpell] = Field(description="Worst first.")
    commanders: list[PlayedCommander]
    mana: list[ManaOnTurn]
    screw: float = Field(description=f"The games in which {SCREW}.")
    flood: float = Field(description=f"The games in which {FLOOD}.")
    games: int = Field(description="The games behind `mana`, `screw` and `flood`.")
    understood: dict[str, str] = Field(description="By card: its `does`.")
    not_understood: list[str] = Field(description="Known cards with uncounted text that could change these figures.")
    left_uncounted: dict[str, str] = Field(description="By each of those cards: what is not counted.")

    def rows(self, prepared: PreparedList) -> list[tuple[WantedSpell, PlayedSpell]]:
        """Worst first, but last those that the deck does not mean to cast."""
        wanted = {spell.card.name: spell for spell in prepared.spells}
        return sorted(((wanted[each.card], each) for each in self.spells), key=lambda row: not row[0].is_meant)

    def in_trouble(self, prepared: PreparedList) -> list[tuple[WantedSpell, PlayedSpell]]:
        """The few that wait longest on their colours. A dear spell that only waits on lands is no fault."""
        meant = [row for row in self.rows(prepared) if prepared.is_wanted_on_curve(row[0])]
        worst = sorted(meant, key=lambda row: -row[1].lost_to_colours.chance)[:_MOST_IN_TROUBLE]
        return [row for row in worst if row[1].lost_to_colours.chance >= _COLOURS_IN_TROUBLE]

    @property
    def mishaps(self) -> str:
        screw, flood = (Figure(rate, 0).brief for rate in (self.screw, self.flood))
        return f"Screwed in {screw} of simulated games: {SCREW}. Flooded in {flood}: {FLOOD}."


_plays: Memory[Play] = Memory(32)


def play_report(prepared: PreparedList) -> LongWork[Play]:
    return _plays.recalled((prepared.played_deck, prepared.played_deal, *prepared.spells), _playing(prepared))


def _playing(prepared: PreparedList) -> LongWork[Play]:
    deck, deal, budget = prepared.played_deck, prepared.played_deal, prepared.budget
    budget.renew()
    yield starting_to_play()
    games = Developer(deck, deal, TURNS, budget, Sampling().seed).play()
    casts = [cast for spell in prepared.spells for cast in (spell.cast, _in_any_colours(spell))]
    casts += [cast for spell in prepared.spells if spell.row is None for cast in _on_each_turn(spell)]
    chances = dict(zip(casts, (yield from chances_of_paying(deck, deal, casts, budget, 0)), strict=True))
    spells = [
        PlayedSpell(
            card=spell.card.name,
            turn=spell.turn,
            chance=chances[spell.cast].chance,
            margin=chances[spell.cast].margin,
            in_any_colours=chances[_in_any_colours(spell)].chance,
            cost_varies=spell.cost_varies or None,
        )
        for spell in prepared.spells
    ]
    commanders = [_commander(spell, chances) for spell in prepared.spells if spell.row is None]
    cards = [card for card in (*deck.commanders, *deck.cards) if card.have]
    uncounted = {card.name: card.uncounted for card in cards if card.uncounted}
    return Play(
        spells=sorted(spells, key=lambda spell: (spell.chance, spell.card)),
        commanders=commanders,
        mana=[
            ManaOnTurn(
                turn=turn,
                mean=mana.mean(),
                margin=margin_of_mean(mana),
                spread=(np.bincount(mana) / len(mana)).tolist(),
            )
            for turn, mana in enumerate(games.mana.T, 1)
        ],
        screw=screw_rate(games),
        flood=flood_rate(games),
        games=len(games.mana),
        understood={card.name: card.does for card in cards if card.does},
        not_understood=list(uncounted),
        left_uncounted=uncounted,
    )


def _on_each_turn(spell: WantedSpell) -> list[Cast]:
    return [replace(spell.cast, turn=turn) for turn in range(1, TURNS + 1)]


def _in_any_colours(spell: WantedSpell) -> Cast:
    return Cast(Cost((str(spell.cost.mana_value),)), turn=spell.turn)


def _commander(spell: WantedSpell, chances: dict[Cast, Estimate]) -> PlayedCommander:
    """What could be paid for by one turn could be by the next, whatever the luck of its own games."""
    by_turn, margins = zip(*(chances[cast] for cast in _on_each_turn(spell)), strict=True)
    return PlayedCommander(card=spell.card.name, by_turn=list(accumulate(by_turn, max)), margin=max(margins))
