"""Decks played on the same shuffles, so that the luck of the draw drops out of the difference between them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.calculation import Sampling
from deckodds.engine.margins import margin_of_mean
from deckodds.engine.sampling.deck_play import paying
from deckodds.model.condition import Cast
from deckodds.model.deck import Deck
from deckodds.tools.deck.prepared import PreparedList


class Effort(NamedTuple):
    """A deck's games are shared between its costs."""

    games_a_deck: int
    fewest: int
    most: int

    def games_for(self, *lists: PreparedList) -> int:
        costs = max(len({spell.want for spell in prepared.spells}) for prepared in lists)
        return min(self.most, max(self.fewest, self.games_a_deck // max(1, costs)))


FOR_FIGURES = Effort(900_000, 15_000, 40_000)

_PILOT_GAMES = 300

STEPS_TO_SET_A_ROW = 120
"""Getting a deck ready to play, beyond what the simulator charges. It counts where many decks play few games."""


class Played(NamedTuple):
    won: list[NDArray[np.bool_]]
    """For each of the list's spells, and then each further cast: whether each game could pay for it."""
    by_game: NDArray[np.float64]
    """The share of the copies of spells that each game could pay for."""

    @property
    def mean(self) -> float:
        return float(self.by_game.mean())

    def margin_against(self, other: "Played") -> float:
        return margin_of_mean(self.by_game - other.by_game)


def games_within(steps: int, most: int, play: Callable[[int], object], budget: Budget) -> int:
    """How many games fit, going by a pilot. A run of one game shows what it costs just to get ready."""
    start = budget.spent
    play(1)
    ready = budget.spent - start
    play(1 + _PILOT_GAMES)
    pilot = max(1, budget.spent - start - 2 * ready)
    return min(most, max(_PILOT_GAMES, steps * _PILOT_GAMES // pilot))


def margin_between(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> float:
    return margin_of_mean(one.astype(np.int8) - other)


def play_spells(prepared: PreparedList, like: Deck | None, sampling: Sampling, further: Sequence[Cast] = ()) -> Played:
    """Cards that the list shares with `like` keep their places in each shuffle."""
    casts, copies = [spell.cast for spell in prepared.spells], [spell.card.have for spell in prepared.spells]
    deck, deal = prepared.played_deck, prepared.played_deal
    prepared.budget.spend(STEPS_TO_SET_A_ROW * len(deck.cards))
    won = paying(deck, deal, [*casts, *further], prepared.budget, sampling, like)
    paid = sum((have * outcomes for have, outcomes in zip(copies, won, strict=False)), np.zeros(sampling.trials or 0))
    return Played(won, paid / max(1, sum(copies)))


def can_share_shuffles(one: Deck, other: Deck) -> bool:
    return one.size == other.size and len(one.commanders) == len(other.commanders)
