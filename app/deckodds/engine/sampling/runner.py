"""Running the compiled games from Python: in short batches, each charged to the budget by the work that it counts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.players.network import Network
from deckodds.engine.rules.layout import DAMAGED, VICTORY
from deckodds.engine.rules.records import blank
from deckodds.engine.rules.state import LEFT_OUT, WON
from deckodds.engine.sampling import games, machine_code
from deckodds.engine.sampling.weights import Weights
from deckodds.engine.tables.gains import write_tactics
from deckodds.engine.tables.rulebook import Rulebook

WORK_A_STEP = 300
"""The units of work that compiled code counts in about a microsecond."""

_STEPS_A_BATCH = 50_000
_MOST_STEPS_A_GAME = 250_000
_STEPS_A_CALL = 40
_USUAL_PATIENCE, _MOVES_A_CARD = 40, 4

TRAINING, CHOOSING = 1 << 40, 1 << 41
"""Games numbered from here are never scored, so that no choice is fitted to the shuffles that judge it."""


class Reach(NamedTuple):
    """How far the learning player searches. The fields are those of `Lookahead`."""

    most_plays: int
    most_lines: int
    is_thorough: bool = False


ONE_PLAY, WHOLE_TURN, LONG_COMBO = Reach(1, 200), Reach(8, 200), Reach(48, 3_000, True)


class Policy(NamedTuple):
    """Who plays. With `weights`, the network makes the choices before the first turn, whoever plays on."""

    player: int = games.FIXED
    weights: Weights | None = None
    reach: Reach = ONE_PLAY
    reluctance_to_pass: float = 0.0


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
        ending = packed & (1 << games.OUTCOME_BITS) - 1
        return cls(ending != LEFT_OUT - WON, ending == 0, packed >> np.uint8(games.OUTCOME_BITS))


class Runner:
    """Plays the question that its rulebook is asking. Game number n of a seed is always the same shuffle."""

    def __init__(self, rulebook: Rulebook, seed: int) -> None:
        self.rulebook, self.budget, self.seed = rulebook, rulebook.budget, seed
        if machine_code.is_loaded():
            self._run = machine_code.loaded()
        else:
            with self.budget.waiting():
                self._run = machine_code.loaded()
        self.game: Any = blank(games.Game)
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
        self.follow(Policy())

    def follow(self, policy: Policy) -> None:
        self.policy, ahead = policy, self.game.ahead
        self._job.player, self._job.opener = policy.player, games.LEARNED if policy.weights else games.FIXED
        ahead.most_plays, ahead.most_lines, ahead.is_thorough = policy.reach
        ahead.reluctance_to_pass = policy.reluctance_to_pass

    def play(self, first: int, count: int, start: Start = FIRST_DEAL) -> NDArray[np.uint8]:
        """Each game's packed outcome."""
        return self.do(games.PLAY_GAMES, first, count, start)

    def do(self, task: int, first: int, count: int, start: Start = FIRST_DEAL, width: int = 1) -> NDArray[np.uint8]:
        """`width` bytes a game. Raises `too_complex` if the budget runs out first."""
        outcomes, done = np.zeros(count * width, np.uint8), 0
        self._job["width"] = width
        while done < count:
            done += self.batch(task, first + done, outcomes[done * width :], start, _STEPS_A_BATCH)
        return outcomes

    def batch(self, task: int, first: int, outcomes: NDArray[np.uint8], start: Start, steps: int) -> int:
        """Play until the outcomes are full, or about so many steps are spent. Gives the number of games."""
        job, scratch = self._job, self._scratch
        job["task"], job["first"], job["games"] = task, first, len(outcomes) // max(1, job["width"])
        job["attempt"], job["away_count"], job["hand_count"] = start.attempt, start.away, len(start.hand)
        job["hand"][: len(start.hand)], job["enough_work"] = start.hand, steps * WORK_A_STEP
        scratch["work"], scratch["work_limit"] = 0, min(steps + _MOST_STEPS_A_GAME, self.budget.left + 1) * WORK_A_STEP
        network = self.policy.weights.network if self.policy.weights else self._no_network
        self._run(self.rulebook.table, self.game, network, outcomes)
        self.budget.spend(min(self.budget.left, _STEPS_A_CALL + int(scratch["work"]) // WORK_A_STEP))
        if scratch["work"] > scratch["work_limit"] or not self.budget.left:
            self.budget.spend(self.budget.left + 1)
        return int(job["played"])
