"""Decks that differ from one deck by a few swaps, played on the same shuffles (common random numbers).

Only the games that saw a swapped card's place can go differently, so only those are played again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.margins import margin_of_mean
from deckodds.engine.rules.layout import NONE
from deckodds.engine.sampling import games
from deckodds.engine.sampling.runner import Policy, Runner, Start
from deckodds.engine.tables.rulebook import Swaps
from deckodds.lazy import lazy

SEARCHING, CONFIRMING = 1 << 42, 1 << 43
"""The first games of two runs of shuffles, which share none with each other or with any figure."""

_PILOT_GAMES = 100


class Aim(NamedTuple):
    question: int
    policy: Policy
    weight: float = 1

    @classmethod
    def of(cls, runner: Runner) -> "Aim":
        return cls(runner.rulebook.asking, runner.policy)


class Gain(NamedTuple):
    mean: float
    margin: float


class Bench:
    """A game's score is the weighted sum of its scores for each aim. Higher is better."""

    def __init__(self, runner: Runner, aims: list[Aim]) -> None:
        self._runner, self._aims = runner, aims
        self.rulebook, self.budget = runner.rulebook, runner.budget
        self.blank = len(self.rulebook.deck.cards) - 1
        self._played: dict[tuple[Swaps, int], list[NDArray[np.uint8]]] = {}

    def rows(self, swaps: Swaps) -> list[int]:
        """Of each card in the library."""
        rows = self.rulebook.rows[: self.rulebook.rules.library]
        for place, row in swaps:
            rows[place] = row
        return rows

    def swapped(self, swaps: Swaps, out: int, new: int) -> Swaps:
        """With one more swap, of the copy that a search would find last."""
        rows = self.rows(swaps)
        places = [*range(len(rows)), *(place for place, _ in swaps)]
        return (*swaps, (next(place for place in reversed(places) if rows[place] == out), new))

    def gain(self, before: Swaps, after: Swaps, games_wanted: int, shuffles: int = SEARCHING) -> Gain:
        gains = self._scores(after, games_wanted, shuffles) - self._scores(before, games_wanted, shuffles)
        # With no game that differs, the margin is still that of one.
        return Gain(float(gains.mean()), max(margin_of_mean(gains), 2 / games_wanted))

    @lazy
    def _pilot(self) -> tuple[float, float]:
        """The steps of a game, and the share of the library that it sees."""
        before = self.budget.spent
        rows = np.concatenate(self._games((), _PILOT_GAMES, SEARCHING))
        seen = np.unpackbits(rows[:, games.SEEN_CARDS :]).sum() / len(rows) / len(self.rulebook.rows)
        return (self.budget.spent - before) / _PILOT_GAMES, float(seen)

    def games_within(self, steps: float, swaps: int, most: int) -> int:
        """For the deck itself, and so many others that are one swap from it."""
        steps_a_game, seen = self._pilot
        return max(_PILOT_GAMES, min(most, int(steps / steps_a_game / (1 + swaps * seen))))

    def _scores(self, swaps: Swaps, count: int, shuffles: int) -> NDArray[np.float64]:
        played = zip(self._aims, self._games(swaps, count, shuffles), strict=True)
        self.budget.spend(len(self._aims) * (10 + count // 100))
        return np.asarray(sum(aim.weight * self._runner.scores(rows) for aim, rows in played), np.float64)

    def _games(self, swaps: Swaps, count: int, shuffles: int) -> list[NDArray[np.uint8]]:
        """For each aim, a row for each game."""
        runner = self._runner
        known = self._played.get((swaps, shuffles)) or [runner.rows(0)] * len(self._aims)
        if (done := len(known[0])) < count:
            if swaps:
                more = [rows[done:].copy() for rows in self._games(swaps[:-1], count, shuffles)]
            else:
                more = [runner.rows(count - done) for _ in self._aims]
            self.rulebook.deal_out(swaps)
            start = Start(only_with=self._place_that_matters(swaps))
            for aim, rows in zip(self._aims, more, strict=True):
                self.rulebook.ask(aim.question)
                runner.follow(aim.policy)
                runner.fill(games.PLAY_GAMES, shuffles + done, rows, start)
            known = self._played[swaps, shuffles] = list(map(np.concatenate, zip(known, more, strict=True)))
        return [rows[:count] for rows in known]

    def _place_that_matters(self, swaps: Swaps) -> int:
        """`NONE` if any game may change: a card that is new to the deck can be searched for."""
        if not swaps:
            return NONE
        place, row = swaps[-1]
        return place if row == self.blank or row in self.rows(swaps[:-1]) else NONE

    def forget_all_but(self, swaps: Swaps) -> None:
        """And those that it came from."""
        self._played = {key: rows for key, rows in self._played.items() if swaps[: len(key[0])] == key[0]}
