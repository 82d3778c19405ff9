"""How many games to play: enough for a margin of half a point."""

import math

import numpy as np

from deckodds import limits
from deckodds.engine.margins import DEVIATIONS, WANTED_MARGIN, margin_of_error
from deckodds.engine.progress import STEPS_BETWEEN_REPORTS, LongWork, Progress
from deckodds.engine.sampling.runner import FIRST_DEAL, Outcomes, Runner, Start

GAMES_FOR_ANY_CHANCE = 38_416
"""The games that give `WANTED_MARGIN` at an even chance, which takes most."""

_FIRST_GAMES, _FEWEST_GAMES = 100, 4_000
_SHARE_OF_BUDGET = 0.9


def _games_needed(outcomes: Outcomes) -> int:
    played, won, counted = len(outcomes.won), int(outcomes.won.sum()), int(outcomes.counted.sum())
    if counted and margin_of_error(won / counted, counted) <= WANTED_MARGIN:
        return max(played, _FEWEST_GAMES)
    if counted < _FEWEST_GAMES:
        return max(_FEWEST_GAMES, 2 * played)
    share = won / counted
    needed = math.ceil(DEVIATIONS**2 * share * (1 - share) / WANTED_MARGIN**2 * played / counted)
    return max(needed, played + played // 100)


def play_enough(runner: Runner, trials: int | None, steps: int, start: Start = FIRST_DEAL) -> LongWork[Outcomes]:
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
