"""How far the simulator falls short of best play. Run `python -m tests.simulator.gaps DECKS` for the docs' figures."""

import random
import statistics
import sys
from itertools import islice

from deckodds.engine.best.best_play import BestPlay
from deckodds.errors import DeckoddsError
from tests.play.decks import prepared
from tests.simulator.decks import full_request, simulation


def best_chance(request, steps):
    """None if it does not fit."""
    try:
        return BestPlay(*prepared(request, steps)).tally.chance
    except DeckoddsError:
        return None


def gaps(seed, steps):
    """Without end: a request whose answer is in doubt, best play's chance less the simulator's, and the margin."""
    rng = random.Random(seed)
    while True:
        request = full_request(rng)
        best = best_chance(request, steps)
        if best is not None and 0.05 < best < 0.95:
            games = simulation(request)
            yield request, float(best - games.tally.chance), games.sample.margin


if __name__ == "__main__":
    found = sorted(islice(gaps(2_000, 300_000), int(sys.argv[1])), key=lambda each: each[1])
    points = [100 * gap for _, gap, _ in found]
    print(f"Mean {statistics.mean(points):.2f}, from {points[0]:.2f} to {points[-1]:.2f} points.")
    print(f"{sum(gap <= 1 for gap in points)} within one point, {sum(gap <= 2 for gap in points)} within two.")
    print("The worst:", found[-1][0])
