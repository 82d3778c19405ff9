"""How many games to play: enough for a margin of half a point, after as much practice as they are worth."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.margins import DEVIATIONS, WANTED_MARGIN, margin_of_error
from deckodds.engine.play.simulator.player import FIRST_DEAL, Outcomes, Player, Start

GAMES_FOR_ANY_CHANCE = 38_416
"""The games that give `WANTED_MARGIN` at an even chance, which takes most."""
FEWEST_GAMES = 4_000

_FIRST_GAMES = 200
_SHARE_OF_BUDGET = 0.9

Games = NDArray[np.uint8]


def in_batches(
    play: Callable[[int, int], Games], needed: Callable[[Games], int], most: int, budget: Budget, share: float
) -> Games:
    """`play(first, count)` until the games so far are all that are `needed`, or a `share` of the budget is spent."""
    before, allowed = budget.spent, budget.left * min(share, _SHARE_OF_BUDGET)
    games = play(0, min(most, _FIRST_GAMES))
    while True:
        played, wanted = len(games), min(most, needed(games))
        affordable = int(played * allowed / (budget.spent - before))
        more = min(wanted, affordable, 16 * played + FEWEST_GAMES) - played
        if more <= 0 or (wanted > affordable and more < played // 20):
            return games
        games = np.concatenate([games, play(played, more)])


def _games_needed(games: Games) -> int:
    outcomes, played = Outcomes.of(games), len(games)
    won, counted = int(np.count_nonzero(outcomes.won)), int(np.count_nonzero(outcomes.counted))
    if counted and margin_of_error(won / counted, counted) <= WANTED_MARGIN:
        return max(played, FEWEST_GAMES)
    if counted < FEWEST_GAMES:
        return max(FEWEST_GAMES, 2 * played)
    share = won / counted
    needed = math.ceil(DEVIATIONS**2 * share * (1 - share) / WANTED_MARGIN**2 * played / counted)
    return max(needed, played + played // 100)


def play_enough(player: Player, trials: int | None, start: Start = FIRST_DEAL) -> Outcomes:
    """So many games, or with None enough for `WANTED_MARGIN`; but no more than the budget allows."""
    most, needed = (limits.TRIALS, _games_needed) if trials is None else (trials, lambda _: trials)
    return Outcomes.of(in_batches(partial(player.play, start=start), needed, most, player.budget, share=1))
