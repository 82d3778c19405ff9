"""The search for swaps: weigh each card, race the likeliest swaps, and confirm each winner on other shuffles.

Decks that differ by a few swaps are played on the same shuffles (common random numbers). Only the games that saw a
swapped card's place can go differently, so only those are played again.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.margins import margin_of_mean
from deckodds.engine.progress import LongWork, Progress
from deckodds.engine.rules.layout import NONE
from deckodds.engine.sampling import games
from deckodds.engine.sampling.runner import Policy, Runner, StartingHand
from deckodds.engine.tables.rulebook import Swaps
from deckodds.lazy import lazy

SEARCHING, CONFIRMING = 1 << 42, 1 << 43
"""The first games of two runs of shuffles, which share none with each other or with any figure."""

_PILOT_GAMES = 100

_MOST_GAMES_TO_WEIGH, _MOST_GAMES_TO_RACE, _MOST_GAMES_TO_CONFIRM = 16_000, 4_000, 64_000
_FIELD, _ROUNDS = 16, 3
_SHARE_FOR_A_RACE = 0.5
_SWAPS_SHARED_OVER = 4
_MOST_MISSES = 2

Pair = tuple[int, int]
"""The row that goes out, and the one that comes in."""


class ScoredAim(NamedTuple):
    question: int
    policy: Policy
    weight: float = 1

    @classmethod
    def of(cls, runner: Runner) -> "ScoredAim":
        return cls(runner.rulebook.asking, runner.policy)


class Gain(NamedTuple):
    mean: float
    margin: float


class Bench:
    """A game's score is the weighted sum of its scores for each aim. Higher is better."""

    def __init__(self, runner: Runner, aims: list[ScoredAim]) -> None:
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
            start = StartingHand(only_with=self._place_that_matters(swaps))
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


class FoundSwap(NamedTuple):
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
    found: list[FoundSwap] = field(default_factory=list)
    swaps: Swaps = ()
    _tried: dict[Pair, float] = field(default_factory=dict)
    _refused: set[Pair] = field(default_factory=set)

    def run(self, most: int, steps: int, describe: Callable[[list[FoundSwap]], str]) -> LongWork[list[FoundSwap]]:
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
                self.found.append(FoundSwap(*pair, gain))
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
