"""How far the players fall short of best play. Run `python -m tests.simulator.gaps DECKS` for the docs' figures."""

import random
import statistics
import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from deckodds.engine.best.best_play import BestPlay
from deckodds.engine.sampling.runner import GAMES_FOR_ANY_CHANCE
from deckodds.errors import DeckoddsError
from tests.play.decks import prepared
from tests.simulator.decks import fixed_chance, full_request, simulation

Request = dict[str, Any]


def best_chance(request: Request, steps: int) -> Fraction | None:
    """None if it does not fit."""
    try:
        return BestPlay(*prepared(request, steps)).tally.chance
    except DeckoddsError:
        return None


def _in_doubt(seed: int, steps: int) -> Iterator[tuple[Request, float]]:
    """Without end: a request that is neither nearly sure nor nearly hopeless, and best play's chance."""
    rng = random.Random(seed)
    while True:
        request = full_request(rng)
        best = best_chance(request, steps)
        if best is not None and 0.05 < best < 0.95:
            yield request, float(best)


def gaps(seed: int, steps: int) -> Iterator[tuple[Request, float, float]]:
    """Without end: a request whose answer is in doubt, best play's chance less the simulator's, and the margin."""
    for request, best in _in_doubt(seed, steps):
        games = simulation(request)
        yield request, best - float(games.tally.chance), games.sample.margin


def summary(points: Sequence[float]) -> str:
    within = [sum(gap <= most for gap in points) for most in (1, 2)]
    spread = f"mean {statistics.mean(points):.2f}, from {min(points):.2f} to {max(points):.2f} points"
    return f"{spread}. Of {len(points)}, {within[0]} within one point and {within[1]} within two."


def main(decks: int) -> None:
    cases = list(islice(_in_doubt(2_000, 300_000), decks))
    # Alone, the fixed player cannot find the best mulligans.
    by_rule = [(request, best) for request, best in cases if request.get("mulligan") != {"keep": "best"}]
    players = {
        "The learning player": (cases, lambda request: simulation(request).tally.chance),
        "The fixed player": (by_rule, lambda request: fixed_chance(request, GAMES_FOR_ANY_CHANCE)),
    }
    for player, (asked, chance) in players.items():
        points = [100 * (best - float(chance(request))) for request, best in asked]
        print(f"{player}: {summary(points)}\nThe worst: {asked[points.index(max(points))][0]}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
