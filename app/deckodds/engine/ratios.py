"""Search the ways to share a number of cards between rows, each within its range."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, permutations

Counts = tuple[int, ...]
Bounds = Sequence[tuple[int, int]]
"""The fewest and most copies of each row."""

_SAME_SCORE_PLACES = 12
_FEW_ROWS = 5
_SHORTLIST = 3


def how_many(bounds: Bounds, total: int) -> int:
    return decks_by_size(bounds, total)[total]


def decks_by_size(bounds: Bounds, most_cards: int) -> list[int]:
    """How many decks there are of 0, 1, ... cards."""
    decks = [1] + [0] * most_cards
    for low, high in bounds:
        smaller = [0, *accumulate(decks)]
        decks = [smaller[max(0, size - low + 1)] - smaller[max(0, size - high)] for size in range(most_cards + 1)]
    return decks


def every_way(bounds: Bounds, total: int) -> Iterator[Counts]:
    if not bounds:
        yield ()
        return
    (low, high), rest = bounds[0], bounds[1:]
    fewest, most = sum(low for low, _ in rest), sum(high for _, high in rest)
    for copies in range(max(low, total - most), min(high, total - fewest) + 1):
        for others in every_way(rest, total - copies):
            yield copies, *others


def nearest(wanted: Sequence[float], bounds: Bounds, total: int) -> Counts:
    """Counts within the ranges, which must allow the total, as near to those wanted as they can be."""
    counts = [low for low, _ in bounds]
    for _ in range(total - sum(counts)):
        with_room = (row for row, (_, high) in enumerate(bounds) if counts[row] < high)
        counts[min(with_room, key=lambda row: counts[row] - wanted[row])] += 1
    return tuple(counts)


def swaps_between(before: Counts, after: Counts) -> int:
    return sum(max(0, new - old) for old, new in zip(before, after, strict=True))


def moved(counts: Counts, donor: int, receiver: int, copies: int = 1) -> Counts:
    changed = list(counts)
    changed[donor] -= copies
    changed[receiver] += copies
    return tuple(changed)


class RatioSearch:
    """Its methods are generators that pause after each deck that they weigh, so that a caller can show progress."""

    def __init__(
        self, now: Counts, bounds: Bounds, score: Callable[[Counts], float | None], most_swaps: int | None = None
    ) -> None:
        """`score` gives None when the budget has run out."""
        self.now, self._bounds, self._score, self._most_swaps = now, bounds, score, most_swaps
        self.scores: dict[Counts, float] = {}
        self.ran_out = False

    def allows(self, counts: Counts) -> bool:
        within = all(low <= copies <= high for copies, (low, high) in zip(counts, self._bounds, strict=True))
        return within and (self._most_swaps is None or swaps_between(self.now, counts) <= self._most_swaps)

    def leaders(self, most: int) -> list[Counts]:
        return self._ranked(self.scores)[:most]

    def weigh(self, decks: Iterable[Counts]) -> Iterator[None]:
        for counts in decks:
            if self.ran_out:
                return
            if counts not in self.scores and self.allows(counts):
                score = self._score(counts)
                if score is None:
                    self.ran_out = True
                else:
                    self.scores[counts] = score
                    yield

    def climb(self, start: Counts) -> Iterator[None]:
        """Move copies from row to row until no move helps."""
        yield from self.weigh([start])
        best = start
        while best in self.scores:
            here = best
            yield from self._every_move(here) if len(here) <= _FEW_ROWS else self._likely_moves(here)
            best = self._ranked(counts for counts in self.scores if swaps_between(here, counts) <= 2)[0]
            if best == here:
                return
            # A move that helped once often helps again, and is far cheaper to try than all the others.
            step = [new - old for old, new in zip(here, best, strict=True)]
            while True:
                further = tuple(copies + change for copies, change in zip(best, step, strict=True))
                yield from self.weigh([further])
                if self._ranked([best, further])[0] == best:
                    break
                best = further

    def _every_move(self, here: Counts) -> Iterator[None]:
        """Two copies at once cross the flat ground where one alone changes nothing."""
        pairs = list(permutations(range(len(here)), 2))
        yield from self.weigh(moved(here, *pair) for pair in pairs)
        if self._ranked(counts for counts in self.scores if swaps_between(here, counts) <= 1)[0] == here:
            yield from self.weigh(moved(here, *pair, 2) for pair in pairs)

    def _likely_moves(self, here: Counts) -> Iterator[None]:
        """Find the best rows to add to for one donor, the best donors for the best of those, then pair the two."""
        rows = range(len(here))
        donors = [row for row in rows if here[row] > self._bounds[row][0]]
        if self._most_swaps is not None and swaps_between(self.now, here) >= self._most_swaps:
            donors.sort(key=lambda row: here[row] <= self.now[row])
        else:
            donors.sort(key=lambda row: -here[row])
        if not donors:
            return
        yield from self.weigh(moved(here, donors[0], row) for row in rows)
        receivers = [row for row in rows if here[row] < self._bounds[row][1]]
        receivers.sort(key=lambda row: -self.scores.get(moved(here, donors[0], row), -1))
        if not receivers:
            return
        yield from self.weigh(moved(here, row, receivers[0]) for row in donors)
        donors.sort(key=lambda row: -self.scores.get(moved(here, row, receivers[0]), -1))
        yield from self.weigh(moved(here, a, b) for a in donors[:_SHORTLIST] for b in receivers[:_SHORTLIST])

    def _ranked(self, decks: Iterable[Counts]) -> list[Counts]:
        """Best first. Of two that score the same, the nearer to the present deck wins."""
        return sorted(
            (counts for counts in decks if counts in self.scores),
            key=lambda counts: (
                -round(self.scores[counts], _SAME_SCORE_PLACES),
                swaps_between(self.now, counts),
                counts,
            ),
        )
