"""A deck played with other numbers of lands or mana rocks, on the same shuffles."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from pydantic import Field

from deckodds import limits
from deckodds.engine.margins import margin_of_mean
from deckodds.language.steps.roles import developing_ways
from deckodds.lazy import lazy
from deckodds.model.condition import Rows
from deckodds.model.deck import Card, Deck
from deckodds.model.mana import read_cost
from deckodds.requests.schema import Reply
from deckodds.tools.deck.advice.mixes import mixes
from deckodds.tools.deck.mishaps import FLOOD, SCREW, TURNS_TO_JUDGE, flood_rate, screw_rate
from deckodds.tools.deck.prepared import PreparedList

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from deckodds.engine.sampling.deck_play import Developer, Development

_ROCK = Card("A two-mana rock", 0, ("Artifact",), read_cost("2"), does="taps for any")
_TURNS_TO_WAIT_FOR_A_COMMANDER = 4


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
        return cls(prepared.with_deck(Deck((*cards, _ROCK, other), prepared.deck.commanders)), turn)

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
    def _developer(self) -> "Developer":
        from deckodds.engine.sampling.deck_play import Developer

        prepared = self.prepared
        return Developer(prepared.played_deck, prepared.played_deal, self.last_turn, prepared.budget, 0)

    def games_within(self, steps: int, most: int) -> int:
        from deckodds.tools.deck.advice.shuffles import games_within

        return games_within(steps, most, self._developer.play, self.prepared.budget)

    def with_lands(self, lands: int, games: int) -> "Development":
        return self.play({self.lands: lands, self.spells: self.prepared.deck.size - lands}, games)

    def play(self, totals: Mapping[Rows, int], games: int) -> "Development":
        import numpy as np

        from deckodds.engine.sampling.deck_play import Development
        from deckodds.tools.deck.advice.shuffles import STEPS_TO_SET_A_ROW

        deck, budget = self.prepared.played_deck, self.prepared.budget
        decks = mixes(deck, totals)
        budget.spend(STEPS_TO_SET_A_ROW * len(deck.cards) * len(decks))
        ends = [games * done // len(decks) for done in range(len(decks) + 1)]
        parts = [
            self._developer.play(end - first, first, mix)
            for mix, (first, end) in zip(decks, pairwise(ends), strict=True)
        ]
        return Development(*map(np.concatenate, zip(*parts, strict=True)))

    def spent(self, games: "Development") -> "NDArray[np.int64]":
        totals: NDArray[np.int64] = games.mana_spent[:, : self.turn].sum(axis=1)
        return totals

    def row(self, games: "Development", now: "Development", lands: int, rocks: int = 0) -> PlayedCount:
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


def with_rocks(player: CountPlayer, now: "Development", lands: int) -> list[PlayedCount]:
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
