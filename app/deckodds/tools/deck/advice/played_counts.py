"""A deck played with other numbers of lands or mana rocks, on the same shuffles. All else keeps its mix."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import floor

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from deckodds import limits
from deckodds.engine import margin_of_mean
from deckodds.engine.playing import Developer, Development
from deckodds.language.steps.roles import developing_ways, develops
from deckodds.lazy import lazy
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Card, Deck
from deckodds.model.mana import read_cost
from deckodds.schema.fields import Reply
from deckodds.tools.deck.advice.differences import STEPS_TO_SET_A_ROW, games_within
from deckodds.tools.deck.play import FLOOD, SCREW, TURNS_TO_JUDGE, flood_rate, screw_rate
from deckodds.tools.deck.prepared import PreparedList

_MOST_MIXES = 24
_SMALL_MISFIT = 0.015
_WEIGHT_OF_A_LAND = 0.05
"""Which land is added matters far less than which spell is cut."""


_ROCK = Card("A two-mana rock", 0, ("Artifact",), read_cost("2"), does="taps for any")
_TURNS_TO_WAIT_FOR_A_COMMANDER = 4


def evenly(deck: Deck, totals: Mapping[Rows, int], offset: Fraction) -> Deck:
    """Each set of rows gets its total, shared in proportion to the copies that it has.

    A singleton deck cannot lose a sixtieth of each spell. So `offset`, between 0 and 1, says how shares are rounded,
    and the decks of evenly spaced offsets together lose each kind of spell in its true proportion.
    """
    copies: dict[int, int] = {}
    for rows, total in totals.items():
        ordered = sorted(members(rows), key=lambda row: (develops(deck.cards[row]), deck.cards[row].mana_value or 0))
        weights = [deck.cards[row].have for row in ordered] if deck.count(rows) else [1] * len(ordered)
        ends = [floor(Fraction(so_far * total, sum(weights)) + offset) for so_far in accumulate(weights, initial=0)]
        copies |= {row: end - start for row, (start, end) in zip(ordered, pairwise(ends), strict=True)}
    copies.pop(len(deck.cards) - 1, None)
    changed = deck.with_counts(copies)
    assert changed is not None
    return changed


def mixes(deck: Deck, totals: Mapping[Rows, int]) -> list[Deck]:
    """A few decks whose mean has the totals, with every card very near its share. The fewer the better."""
    lands = deck.of_type("Land")
    shares = [
        (deck.cards[row].have * total / deck.count(rows), _WEIGHT_OF_A_LAND if lands >> row & 1 else 1)
        for rows, total in totals.items()
        for row in members(rows)
        if deck.count(rows)
    ]

    def misfit(decks: int) -> float:
        """The variance, in cards, that rounding leaves in the mean of so many decks."""
        return sum(weight * (part := share * decks % 1) * (1 - part) for share, weight in shares) / decks**2

    count = min(range(1, _MOST_MIXES + 1), key=lambda decks: max(misfit(decks), _SMALL_MISFIT))
    return [evenly(deck, totals, Fraction(2 * mix + 1, 2 * count)) for mix in range(count)]


class PlayedCount(Reply):
    lands: int
    rocks: int = Field(description="Two-mana rocks more than the list has, or fewer.")
    mana_spent: float = Field(description="The mean through `turn`, on cards other than ramp.")
    margin: float = Field(description="Of `mana_spent`, at 95%.")
    gain_margin: float = Field(description="Of its difference from the list as it is, which has the same shuffles.")
    screw: float = Field(description=f"The games in which {SCREW}.")
    flood: float = Field(description=f"The games in which {FLOOD}.")
    commander_turn: float | None = Field(description="The mean. Not by `last_turn` counts as the turn after it.")
    commander_margin: float | None


@dataclass(frozen=True)
class CountPlayer:
    prepared: PreparedList
    """With an empty row for a rock, just before `other`."""
    turn: int

    @classmethod
    def of(cls, prepared: PreparedList, turn: int) -> "CountPlayer":
        *cards, other = prepared.deck.cards
        return cls(replace(prepared, deck=Deck((*cards, _ROCK, other), prepared.deck.commanders)), turn)

    @property
    def lands(self) -> Rows:
        return self.prepared.deck.of_type("Land")

    @property
    def spells(self) -> Rows:
        return (1 << len(self.prepared.deck.cards)) - 1 & ~self.lands

    @property
    def last_turn(self) -> int:
        """Late turns cost the most to play, so the games go on only as long as some figure needs."""
        waits = [(card.mana_value or 0) + _TURNS_TO_WAIT_FOR_A_COMMANDER for card in self.prepared.deck.commanders[:1]]
        return min(limits.LANDS_TURN, max(self.turn, TURNS_TO_JUDGE, *waits))

    @lazy
    def _developer(self) -> Developer:
        prepared = self.prepared
        return Developer(prepared.played_deck, prepared.played_deal, self.last_turn, prepared.budget, 0)

    def games_within(self, steps: int, most: int) -> int:
        return games_within(steps, most, self._developer.play, self.prepared.budget)

    def with_lands(self, lands: int, games: int) -> Development:
        return self.play({self.lands: lands, self.spells: self.prepared.deck.size - lands}, games)

    def play(self, totals: Mapping[Rows, int], games: int) -> Development:
        deck, budget = self.prepared.played_deck, self.prepared.budget
        decks = mixes(deck, totals)
        budget.spend(STEPS_TO_SET_A_ROW * len(deck.cards) * len(decks))
        ends = [games * done // len(decks) for done in range(len(decks) + 1)]
        parts = [
            self._developer.play(end - first, first, mix)
            for mix, (first, end) in zip(decks, pairwise(ends), strict=True)
        ]
        return Development(*map(np.concatenate, zip(*parts, strict=True)))

    def spent(self, games: Development) -> NDArray[np.int64]:
        totals: NDArray[np.int64] = games.mana_spent[:, : self.turn].sum(axis=1)
        return totals

    def row(self, games: Development, now: Development, lands: int, rocks: int = 0) -> PlayedCount:
        spent, cast_on = self.spent(games), games.commander_turn[:, :1].ravel()
        cast_on = cast_on + (self.last_turn + 1) * (cast_on == 0)
        return PlayedCount(
            lands=lands,
            rocks=rocks,
            mana_spent=spent.mean(),
            margin=margin_of_mean(spent),
            gain_margin=margin_of_mean(spent - self.spent(now)),
            screw=screw_rate(games),
            flood=flood_rate(games),
            commander_turn=cast_on.mean() if len(cast_on) else None,
            commander_margin=margin_of_mean(cast_on) if len(cast_on) else None,
        )


def with_rocks(player: CountPlayer, now: Development, lands: int) -> list[PlayedCount]:
    """The rock takes the place of spells that are no rock, evenly."""
    deck = player.prepared.played_deck
    added = 1 << len(deck.cards) - 2
    own = sum(1 << row for row, card in enumerate(deck.cards) if card.have and _is_two_mana_rock(card))
    rest = player.spells & ~own & ~added
    rows = [player.row(now, now, lands)]
    if deck.count(rest):
        more = player.play({added: 1, rest: deck.count(rest) - 1}, len(now.mana))
        rows.append(player.row(more, now, lands, 1))
        if own:
            fewer = player.play({own: deck.count(own) - 1, rest: deck.count(rest) + 1}, len(now.mana))
            rows.insert(0, player.row(fewer, now, lands, -1))
    return rows


def _is_two_mana_rock(card: Card) -> bool:
    ways = developing_ways(card.does or "")
    makes_mana = any(not ability.further_costs for way in ways for ability in way.mana_abilities)
    return makes_mana and card.mana_value == 2 and "Artifact" in card.types and not card.is_land
