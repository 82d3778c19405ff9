"""Running the compiled games from Python: in short batches, each charged to the budget by the work that it counts."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds import limits
from deckodds.engine.margins import DEVIATIONS, WANTED_MARGIN, margin_of_error
from deckodds.engine.players.network import Network
from deckodds.engine.progress import STEPS_BETWEEN_REPORTS, LongWork, Progress
from deckodds.engine.rules.layout import DAMAGED, NONE, VICTORY
from deckodds.engine.rules.records import blank
from deckodds.engine.rules.state import LEFT_OUT, WON
from deckodds.engine.sampling import games, loading
from deckodds.engine.sampling.weights import Weights
from deckodds.engine.tables.gains import write_tactics
from deckodds.engine.tables.rulebook import Rulebook

WORK_A_STEP = 300
"""The units of work that compiled code counts in about a microsecond."""

_STEPS_A_BATCH = 50_000
_MOST_STEPS_A_GAME = 250_000
_STAMINA, _STAMINA_WHEN_TIMED = 150_000, 10_000
"""The steps after which a player passes the rest of a game."""
_STEPS_A_CALL = 40
_USUAL_PATIENCE, _MOVES_A_CARD = 40, 4

TRAINING, CHOOSING = 1 << 40, 1 << 41
"""Games numbered from here are never scored, so that no choice is fitted to the shuffles that judge it."""

GAMES_FOR_ANY_CHANCE = 38_416
"""The games that give `WANTED_MARGIN` at an even chance, which takes most."""

_FIRST_GAMES, _FEWEST_GAMES = 100, 4_000
_SHARE_OF_BUDGET = 0.9


class Reach(NamedTuple):
    """How far the learning player searches. The fields are those of `Lookahead`."""

    most_plays: int
    most_lines: int
    most_payments: int = 8
    is_thorough: bool = False


ONE_PLAY, WHOLE_TURN, LONG_COMBO = Reach(1, 200), Reach(8, 200), Reach(48, 3_000, is_thorough=True)


class Policy(NamedTuple):
    """Who plays. With `weights`, the network makes the choices before the first turn, whoever plays on."""

    player: int = games.FIXED
    weights: Weights | None = None
    reach: Reach = ONE_PLAY
    reluctance_to_pass: float = 0.0

    def copied_for(self, rulebook: Rulebook) -> "Policy":
        """A network has working space in it, so each request plays with a copy."""
        return self._replace(weights=self.weights and Weights(rulebook, 0, self.weights))


class StartingHand(NamedTuple):
    attempt: int = 0
    hand: Sequence[int] = ()
    """Cards of a picked hand, those to give up first."""
    away: int = 0
    only_with: int = NONE
    keeps_any_hand: bool = False
    """These two are as in `Job`."""


FIRST_DEAL = StartingHand()


class Outcomes(NamedTuple):
    counted: NDArray[np.bool_]
    """Whether the `given` held."""
    won: NDArray[np.bool_]
    attempt: NDArray[np.uint8]

    @classmethod
    def of(cls, packed: NDArray[np.uint8]) -> "Outcomes":
        ending = packed & (1 << games.OUTCOME_BITS) - 1
        return cls(ending != LEFT_OUT - WON, ending == 0, packed >> np.uint8(games.OUTCOME_BITS))


class Runner:
    """Plays the question that its rulebook is asking. Game number n of a seed is always the same shuffle.

    If it `is_timed`, a game scores the turns that were left to spare. Otherwise a win scores 1.
    """

    def __init__(self, rulebook: Rulebook, seed: int, is_timed: bool = False) -> None:
        self.rulebook, self.budget, self.seed, self.is_timed = rulebook, rulebook.budget, seed, is_timed
        with nullcontext() if loading.is_loaded() else self.budget.waiting():
            self._run = loading.compiled_games()
        self.game: Any = blank(games.Workbench)
        self._no_network = blank(Network)
        self._job, self._scratch = self.game.job, rulebook.table.scratch
        write_tactics(rulebook, self.game.tactics)
        dearest = max((cast.cost.mana_value for cast in rulebook.casts.values()), default=0)
        parts = rulebook.writer.rows["parts"]
        damage = [
            rulebook.deal.game.life if part.test == VICTORY else part.low
            for part in parts
            if part.test in (DAMAGED, VICTORY)
        ]
        self._job.damage = min(damage, default=0)
        self._job.seed = seed % (1 << 63)
        self._job.patience = _USUAL_PATIENCE + _MOVES_A_CARD * (len(rulebook.rows) + dearest)
        self._job.stamina = WORK_A_STEP * (_STAMINA_WHEN_TIMED if is_timed else _STAMINA)
        self.follow(Policy())

    def follow(self, policy: Policy) -> None:
        self.policy, ahead = policy, self.game.ahead
        self._job.player, self._job.opener = policy.player, games.LEARNED if policy.weights else games.FIXED
        ahead.most_plays, ahead.most_lines, ahead.most_payments, ahead.is_thorough = policy.reach
        ahead.reluctance_to_pass = policy.reluctance_to_pass

    def play(self, first: int, count: int, start: StartingHand = FIRST_DEAL) -> NDArray[np.uint8]:
        """Each game's packed outcome."""
        return self.do(games.PLAY_GAMES, first, count, start)

    def rows(self, games_wanted: int) -> NDArray[np.uint8]:
        """Blank ones, with room for the turn and the cards seen."""
        return np.zeros((games_wanted, games.SEEN_CARDS + (len(self.rulebook.rows) + 7) // 8), np.uint8)

    def scores(self, rows: NDArray[np.uint8]) -> NDArray[np.int64]:
        won = Outcomes.of(rows[:, 0]).won.astype(np.int64)
        return won * (int(self.rulebook.rules.goal.last_turn) + 1 - rows[:, games.TURN]) if self.is_timed else won

    def score(
        self, first: int, count: int, start: StartingHand = FIRST_DEAL, steps: int | None = None
    ) -> NDArray[np.int64]:
        """Of each game: so many, or as many of them as fit in the steps."""
        rows = np.zeros((count, games.SEEN_CARDS), np.uint8)
        if steps is None:
            return self.scores(self.fill(games.PLAY_GAMES, first, rows, start))
        return self.scores(rows[: self.batch(games.PLAY_GAMES, first, rows, start, steps)])

    def do(
        self, task: int, first: int, count: int, start: StartingHand = FIRST_DEAL, width: int = 1
    ) -> NDArray[np.uint8]:
        """`width` bytes a game."""
        return self.fill(task, first, np.zeros((count, width), np.uint8), start).reshape(-1)

    def fill(
        self, task: int, first: int, rows: NDArray[np.uint8], start: StartingHand = FIRST_DEAL
    ) -> NDArray[np.uint8]:
        """A game for each row. Raises `too_complex` if the budget runs out first."""
        done = 0
        while done < len(rows):
            done += self.batch(task, first + done, rows[done:], start, _STEPS_A_BATCH)
        return rows

    def batch(self, task: int, first: int, outcomes: NDArray[np.uint8], start: StartingHand, steps: int) -> int:
        """Play until the outcomes are full, or about so many steps are spent. Gives the number of games."""
        job, scratch = self._job, self._scratch
        job["task"], job["first"], job["games"], job["width"] = task, first, len(outcomes), outcomes[0].size
        job["attempt"], job["away_count"], job["hand_count"] = start.attempt, start.away, len(start.hand)
        job["only_with"], job["keeps_any_hand"] = start.only_with, start.keeps_any_hand
        job["hand"][: len(start.hand)], job["enough_work"] = start.hand, steps * WORK_A_STEP
        scratch["work"], scratch["work_limit"] = 0, min(steps + _MOST_STEPS_A_GAME, self.budget.left + 1) * WORK_A_STEP
        network = self.policy.weights.network if self.policy.weights else self._no_network
        self._run(self.rulebook.table, self.game, network, outcomes.reshape(-1))
        self.budget.spend(min(self.budget.left, _STEPS_A_CALL + int(scratch["work"]) // WORK_A_STEP))
        if scratch["work"] > scratch["work_limit"] or not self.budget.left:
            self.budget.spend(self.budget.left + 1)
        return int(job["played"])


def _games_needed(outcomes: Outcomes) -> int:
    played, won, counted = len(outcomes.won), int(outcomes.won.sum()), int(outcomes.counted.sum())
    if counted and margin_of_error(won / counted, counted) <= WANTED_MARGIN:
        return max(played, _FEWEST_GAMES)
    if counted < _FEWEST_GAMES:
        return max(_FEWEST_GAMES, 2 * played)
    share = won / counted
    needed = math.ceil(DEVIATIONS**2 * share * (1 - share) / WANTED_MARGIN**2 * played / counted)
    return max(needed, played + played // 100)


def play_enough(runner: Runner, trials: int | None, steps: int, start: StartingHand = FIRST_DEAL) -> LongWork[Outcomes]:
    """So many games, or with None enough for `WANTED_MARGIN`; but no more than so many steps and the budget allow."""
    budget = runner.budget
    before, allowed = budget.spent, min(steps, budget.left * _SHARE_OF_BUDGET)
    games = runner.play(0, min(trials or _FIRST_GAMES, _FIRST_GAMES), start)
    while True:
        played, steps_a_game = len(games), (budget.spent - before) / len(games)
        wanted = trials or min(limits.TRIALS, _games_needed(Outcomes.of(games)))
        affordable = int(allowed / steps_a_game)
        more = min(wanted, affordable, played + 1 + int(STEPS_BETWEEN_REPORTS / steps_a_game)) - played
        if more <= 0 or (wanted > affordable and affordable - played < played // 20):
            return Outcomes.of(games)
        yield Progress(played / min(wanted, affordable), f"Played {played:,} games")
        games = np.concatenate([games, runner.play(played, more, start)])
