"""How many games to play: enough for a margin of half a point, after as much practice as they are worth."""

import math

import numpy as np

from deckodds import limits
from deckodds.engine.margins import margin_of_error
from deckodds.engine.play.simulator.player import FIRST_DEAL, Outcomes, Player, Start

MARGIN = 0.005
GAMES_FOR_ANY_CHANCE = 38_416
"""The games that give `MARGIN` at an even chance, which takes most."""

_FIRST_GAMES = 200
_FEWEST_GAMES = 4_000
_SHARE_OF_BUDGET = 0.9


def _games_needed(won: int, counted: int, played: int) -> int:
    if counted and margin_of_error(won / counted, counted) <= MARGIN:
        return max(played, _FEWEST_GAMES)
    if counted < _FEWEST_GAMES:
        return max(_FEWEST_GAMES, 2 * played)
    share = won / counted
    needed = math.ceil(1.96**2 * share * (1 - share) / MARGIN**2 * played / counted)
    return max(needed, played + played // 100)


def play_enough(player: Player, trials: int | None, start: Start = FIRST_DEAL, share: float = 1.0) -> Outcomes:
    """So many games, or with None enough for `MARGIN`; but no more than a `share` of the budget allows."""
    budget, most = player.budget, limits.TRIALS if trials is None else trials
    before, allowed = budget.spent, budget.left * min(share, _SHARE_OF_BUDGET)
    batches = [player.play(0, min(most, _FIRST_GAMES), start)]
    played = won = counted = 0
    while True:
        latest = Outcomes.of(batches[-1])
        played += len(latest.won)
        won += int(np.count_nonzero(latest.won))
        counted += int(np.count_nonzero(latest.counted))
        wanted = most if trials is not None else min(most, _games_needed(won, counted, played))
        affordable = int(played * allowed / (budget.spent - before))
        more = min(wanted, affordable, 16 * played + _FEWEST_GAMES) - played
        if more <= 0 or (wanted > affordable and more < played // 20):
            return Outcomes.of(np.concatenate(batches))
        batches.append(player.play(played, more, start))
