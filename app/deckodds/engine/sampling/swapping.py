"""The search for swaps: weigh each card, race the likeliest swaps, and confirm each winner on other shuffles."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from deckodds.engine.progress import LongWork, Progress
from deckodds.engine.sampling.bench import CONFIRMING, Bench, Gain
from deckodds.engine.tables.rulebook import Swaps

_MOST_GAMES_TO_WEIGH, _MOST_GAMES_TO_RACE, _MOST_GAMES_TO_CONFIRM = 16_000, 4_000, 64_000
_FIELD, _ROUNDS = 16, 3
_SHARE_FOR_A_RACE = 0.5
_SWAPS_SHARED_OVER = 4
_MOST_MISSES = 2

Pair = tuple[int, int]
"""The row that goes out, and the one that comes in."""


class Swap(NamedTuple):
    out: int
    new: int
    gain: Gain


def worths(bench: Bench, rows: Iterable[int], steps: int) -> LongWork[tuple[dict[int, Gain], int]]:
    """What one copy adds to the score over a blank, and the games behind each.

    A card that the deck lacks is tried in the place of the one that is worth least.
    """
    held, kind_of = set(bench.rows(())), bench.rulebook.kind_of_row
    rows = sorted(rows, key=lambda row: row not in held)
    # Cards that play alike are worth the same.
    first_of_kind = list({kind_of[row]: row for row in reversed(rows)}.values())
    first_of_kind.sort(key=rows.index)
    games = bench.games_within(steps, sum(1 if row in held else 4 for row in first_of_kind), _MOST_GAMES_TO_WEIGH)
    found: dict[int, Gain] = {}
    for row in first_of_kind:
        yield Progress(len(found) / len(first_of_kind), f"Weighing {bench.rulebook.cards[row].name}")
        out = row if row in held else min(found.keys() & held, key=found.__getitem__, default=min(held))
        without = bench.swapped((), out, bench.blank)
        found[row] = bench.gain(without, () if row in held else bench.swapped((), out, row), games)
        bench.forget_all_but(())
    by_kind = {kind_of[row]: worth for row, worth in found.items()}
    return {row: by_kind[kind_of[row]] for row in rows}, games


@dataclass
class SwapSearch:
    """`bounds` are the fewest and most copies of each row that may change. Swaps that they force come first."""

    bench: Bench
    bounds: Mapping[int, tuple[int, int]]
    worth: Mapping[int, Gain]
    least_gain: float
    allows: Callable[[Swaps], bool] = lambda _: True
    """Quickly, of a deck that might be tried."""
    accepts: Callable[[Swaps], bool] = lambda _: True
    """Of a deck that has been found better."""
    found: list[Swap] = field(default_factory=list)
    swaps: Swaps = ()
    _tried: dict[Pair, float] = field(default_factory=dict)
    _refused: set[Pair] = field(default_factory=set)

    def run(self, most: int, steps: int, describe: Callable[[list[Swap]], str]) -> LongWork[list[Swap]]:
        budget, misses = self.bench.budget, 0
        last_step = budget.spent + steps
        while len(self.found) < most:
            pairs, is_forced = self._field()
            if not pairs or not (is_forced or (misses < _MOST_MISSES and budget.spent < last_step)):
                break
            yield Progress(1 - (last_step - budget.spent) / steps, "Trying swaps", describe(self.found))
            allowed = max(0, last_step - budget.spent) / min(_SWAPS_SHARED_OVER, most - len(self.found) + 1)
            pair = self._race(pairs, allowed * _SHARE_FOR_A_RACE)
            swaps = self.bench.swapped(self.swaps, *pair)
            gain = self._confirmed(swaps, allowed * (1 - _SHARE_FOR_A_RACE))
            is_better = gain.mean > max(gain.margin, self.least_gain)
            if is_forced or (is_better and self.accepts(swaps)):
                self.found.append(Swap(*pair, gain))
                self.swaps = swaps
            else:
                self._refused.add(pair)
                misses += not is_better
            self.bench.forget_all_but(self.swaps)
        return self.found

    def _field(self) -> tuple[list[Pair], bool]:
        """The likeliest swaps, and whether one of them must be made. No swap undoes another."""
        copies, kind_of = Counter(self.bench.rows(self.swaps)), self.bench.rulebook.kind_of_row
        gone, come = ({swap[side] for swap in self.found} for side in (0, 1))
        excess = [row for row, (_, most) in self.bounds.items() if copies[row] > most]
        lacking = [row for row, (least, _) in self.bounds.items() if copies[row] < least]
        outs = excess or [row for row, (least, _) in self.bounds.items() if copies[row] > least and row not in come]
        news = lacking or [row for row, (_, most) in self.bounds.items() if copies[row] < most and row not in gone]
        pairs = [(out, new) for out in outs for new in news if out != new]
        self.bench.budget.spend(len(pairs))
        is_forced = bool(excess or lacking)
        if not is_forced:
            pairs = list({(kind_of[out], kind_of[new]): (out, new) for out, new in reversed(pairs)}.values())
            pairs = [pair for pair in pairs if kind_of[pair[0]] != kind_of[pair[1]] and pair not in self._refused]
        found: list[Pair] = []
        for pair in sorted(pairs, key=self._promise, reverse=True):
            if len(found) < _FIELD and (is_forced or self.allows(self.bench.swapped(self.swaps, *pair))):
                found.append(pair)
        return found, is_forced

    def _promise(self, pair: Pair) -> float:
        out, new = (self.worth[row].mean if row in self.worth else 0 for row in pair)
        return self._tried.get(pair, new - out)

    def _race(self, pairs: list[Pair], steps: float) -> Pair:
        """Successive halving: each round has more games, and fewer swaps."""
        for round_number in range(1, _ROUNDS + 1):
            if len(pairs) > 1:
                most = _MOST_GAMES_TO_RACE << round_number - 1
                games = self.bench.games_within(steps * round_number / _ROUNDS / 2, len(pairs), most)
                for pair in pairs:
                    self._tried[pair] = self.bench.gain(self.swaps, self.bench.swapped(self.swaps, *pair), games).mean
                pairs = sorted(pairs, key=self._promise, reverse=True)[: max(2, len(pairs) // 3)]
        return pairs[0]

    def _confirmed(self, swaps: Swaps, steps: float) -> Gain:
        """A quarter of the games are enough for a gain or a loss of twice their margin."""
        games = self.bench.games_within(steps * (1 + len(self.found)), 1 + len(self.found), _MOST_GAMES_TO_CONFIRM)
        early = self.bench.gain(self.swaps, swaps, games // 4, CONFIRMING)
        return early if abs(early.mean) > 2 * early.margin else self.bench.gain(self.swaps, swaps, games, CONFIRMING)
