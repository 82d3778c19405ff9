"""Running the compiled games from Python: in short batches, each charged to the budget by the work that it counts."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.play.simulator import games, machine_code
from deckodds.engine.play.simulator.compiling import blank
from deckodds.engine.play.simulator.position import MOST_LESSONS, Game
from deckodds.engine.play.simulator.rulebook import Rulebook

WORK_A_STEP = 200
"""The units of work that compiled code counts in about a microsecond."""

_STEPS_A_BATCH = 50_000
_MOST_STEPS_A_GAME = 250_000
_FIRST_BATCH_STEPS = 5_000
_LEAST_GAIN = 0.001
_MOST_TRIAL_GAMES, _PRACTICE_STEPS_A_TRIAL_GAME = 2_000, 100

PRACTICE, CHOOSING = 1 << 40, 1 << 41
"""Games numbered from here are never scored, so that no choice is fitted to the shuffles that judge it."""


class Start(NamedTuple):
    attempt: int = 0
    hand: Sequence[int] = ()
    """Cards of a picked hand, those to give up first."""
    away: int = 0


FIRST_DEAL = Start()


class Outcomes(NamedTuple):
    counted: NDArray[np.bool_]
    """Whether the `given` held."""
    won: NDArray[np.bool_]
    attempt: NDArray[np.uint8]

    @classmethod
    def of(cls, packed: NDArray[np.uint8]) -> "Outcomes":
        outcome = packed & (1 << games.OUTCOME_BITS) - 1
        return cls(outcome != games.LEFT_OUT, outcome == games.SUCCEEDED, packed >> np.uint8(games.OUTCOME_BITS))


class Player:
    """Plays the question that its rulebook is asking. Game number n of a seed is always the same shuffle."""

    def __init__(self, rulebook: Rulebook, seed: int) -> None:
        self.rulebook, self.budget = rulebook, rulebook.budget
        if machine_code.is_loaded():
            self._run = machine_code.loaded()
        else:
            with self.budget.waiting():
                self._run = machine_code.loaded()
        self._games, self._jobs = blank(Game), blank(games.Job)
        self.game: Any = self._games[0]
        self._job: Any = self._jobs[0]
        self.seed = seed

    def play(self, first: int, count: int, start: Start = FIRST_DEAL) -> NDArray[np.uint8]:
        """Each game's packed outcome."""
        return self.do(games.SCORE, first, count, start)

    def do(self, task: int, first: int, count: int, start: Start = FIRST_DEAL, width: int = 1) -> NDArray[np.uint8]:
        """`width` bytes a game. Raises `too_complex` if the budget runs out first."""
        outcomes, done, steps = np.zeros(count * width, np.uint8), 0, _FIRST_BATCH_STEPS
        self._job["width"] = width
        while done < count:
            played = self._batch(task, first + done, count - done, start, steps, outcomes[done * width :])
            if not played and steps >= _MOST_STEPS_A_GAME:
                self.budget.spend(self.budget.left + 1)
            done += played
            steps = _STEPS_A_BATCH if played else _MOST_STEPS_A_GAME
        return outcomes

    def _batch(self, task: int, first: int, count: int, start: Start, steps: int, outcomes: NDArray[np.uint8]) -> int:
        job, game = self._job, self.game
        job["task"], job["seed"], job["first"], job["games"] = task, self.seed % (1 << 63), first, count
        job["start"]["attempt"], job["start"]["away_count"] = start.attempt, start.away
        job["start"]["hand_count"], job["start"]["hand"][: len(start.hand)] = len(start.hand), start.hand
        game["work"], game["work_limit"] = 0, min(steps, self.budget.left + 1) * WORK_A_STEP
        self._run(self.rulebook.array, self._games, self._jobs, outcomes)
        self.budget.spend(20 + int(game["work"]) // WORK_A_STEP)
        return int(job["played"])

    def forget(self) -> None:
        if self.game["uses_lessons"]:
            self.game["lessons"][: self.game["lesson_mask"] + 1].view(np.uint8)[:] = 0
            self.game["uses_lessons"] = False

    def practise(self, steps: int, most_games: int, in_play: bool = True) -> None:
        """Learn afresh, for about so many steps. Without `in_play`, only about the opening hand.

        If the second quarter of it wins no more games than the rules alone would, the player stops and keeps to them.
        Mulligans under `best` are always practised in full, since their gains are too noisy to tell so soon.
        """
        self.forget()
        game, done = self.game, 0
        game["uses_lessons"], game["forks_in_play"] = True, in_play
        game["lesson_mask"] = min(MOST_LESSONS, 1 << max(10, steps.bit_length())) - 1
        for quarter in range(4):
            game["games_gained"] = 0
            played = self._practise_for(steps // 4, done, most_games // 4)
            done += played
            if quarter == 1 and game["games_gained"] <= _LEAST_GAIN * played and not self.rulebook.mulligans_best:
                self.forget()
                return
        if in_play and not self.rulebook.mulligans_best and self._lessons_do_harm(PRACTICE + done, steps):
            self.forget()

    def _lessons_do_harm(self, first: int, practice_steps: int) -> bool:
        """Long games have so many choices that practice can learn noise. Fresh shuffles, played both ways, show it."""
        games_each, wins = min(_MOST_TRIAL_GAMES, practice_steps // _PRACTICE_STEPS_A_TRIAL_GAME), []
        for uses_lessons in (False, True):
            self.game["uses_lessons"] = uses_lessons
            wins.append(int(Outcomes.of(self.play(first, games_each)).won.sum()))
        return wins[0] - wins[1] > math.sqrt(games_each) / 4

    def _practise_for(self, steps: int, first: int, most_games: int) -> int:
        done, stop = 0, self.budget.spent + steps
        while done < most_games and (left := stop - self.budget.spent) > 0:
            job = games.PRACTISE, PRACTICE + first + done, most_games - done, FIRST_DEAL
            done += max(1, self._batch(*job, min(left, _STEPS_A_BATCH), np.zeros(1, np.uint8)))
        return done
