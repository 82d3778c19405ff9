"""Conditions as checks on sums over the cards dealt, so that many games are judged at once.

A check is "at least so many cards among these cells". Each card adds to it alone, so a hand's share of a sum and the
draws' share can be worked out apart. The library is all the cards less those dealt, so there a card subtracts.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.draws.counting.compiled import CompiledQuestion, split
from deckodds.engine.draws.counting.matching import Gate, Lowered, Match, Negation

Cards = NDArray[Any]
"""The class of each card, by place and then by game."""
Sums = NDArray[np.int16]
"""By game and then by check."""
Truths = NDArray[np.bool_]

_MOST_UNIONS = 300
_EDGES_AT_ONCE = 400_000


class _Sharing(NamedTuple):
    """Pieces that share cards in too many ways for Hall's theorem, as a flow from pieces to pools of cells."""

    needs: list[int]
    pools: list[int]
    """The check that counts each pool."""
    edges: list[tuple[int, int]]


class _MatchChecks(NamedTuple):
    checks: list[int]
    sharing: _Sharing | None = None
    """If there is one, the checks are needed but are not enough."""


class Checks:
    def __init__(self, conditions: Sequence[Lowered], compiled: CompiledQuestion) -> None:
        self._layout, self._logic, self.budget = compiled.layout, compiled.logic, compiled.logic.budget
        self._numbers: dict[tuple[int, int], int] = {}
        self.parts = 0
        """Of all the conditions together."""
        self.bit_operations = 0
        """To judge them on words of bits, where "so many of these" has to keep a count in bits."""
        self._matches: dict[Match, _MatchChecks] = {}
        self.conditions = conditions
        for condition in conditions:
            self._add(condition)
        self.count = len(self._numbers)

        width, stretches = self._layout.width, len(self._layout.lengths)
        self.budget.spend(60 + self.count * (3 + width * (stretches + 1) // 20))
        cells = np.zeros((stretches + 1, width, self.count), dtype=np.int16)
        for (mask, _), number in self._numbers.items():
            cells[:, :, number] = _bits(mask, (stretches + 1) * width).reshape(-1, width)
        dealt, library = cells[:-1], cells[-1]
        self.adds = np.pad(dealt - library, ((0, 0), (0, 1), (0, 0)))
        """By stretch, class and check. One class more than the layout's stands for no card."""
        at_the_start = np.array(compiled.sizes) @ library + np.array(compiled.held) @ dealt[0]
        needs = [min(need, sum(compiled.sizes) + sum(compiled.held) + 1) for _, need in self._numbers]
        self.needs = (np.array(needs) - at_the_start).astype(np.int16)

    def _check(self, cells: int, need: int) -> int:
        return self._numbers.setdefault((cells, need), len(self._numbers))

    def _add(self, condition: Lowered) -> None:
        self.budget.spend(3)
        if isinstance(condition, Match):
            pieces = [(self._layout.cells_of(piece), piece.need) for piece in condition.pieces if piece.need]
            match = self._matches[condition] = self._match(pieces)
            self.parts += 1 + len(match.checks)
            self.bit_operations += 1 + len(match.checks)
            return
        least, parts = condition if isinstance(condition, Gate) else (1, (condition.part,))
        for part in parts:
            self._add(part)
        self.parts += len(parts)
        self.bit_operations += len(parts) * (2 * least if 1 < least < len(parts) else 1)

    def _match(self, pieces: list[tuple[int, int]]) -> _MatchChecks:
        unions = self._logic.hall_tests(pieces, most=_MOST_UNIONS + len(pieces))
        if unions is not None:
            return _MatchChecks([self._check(cells, need) for cells, need in unions])
        every_cell = reduce(or_, [cells for cells, _ in pieces])
        self.budget.spend(len(pieces) * every_cell.bit_count() // 4)
        pools = split(every_cell, [cells for cells, _ in pieces])
        edges = [(p, q) for p, (cells, _) in enumerate(pieces) for q, pool in enumerate(pools) if cells & pool]
        sharing = _Sharing([need for _, need in pieces], [self._check(pool, 0) for pool in pools], edges)
        return _MatchChecks([self._check(*piece) for piece in [*pieces, (every_cell, sum(sharing.needs))]], sharing)

    def sums(self, cards: Cards, stretches: Sequence[int]) -> Sums:
        """`stretches` gives the stretch of each place."""
        games = cards.shape[1]
        self.budget.spend(5 + len(stretches) * (3 + games * (12 + self.count) // 3_000))
        sums = np.zeros((games, self.count), dtype=np.int16)
        for stretch, dealt in zip(stretches, cards, strict=True):
            sums += self.adds[stretch].take(dealt, axis=0)
        return sums

    def verdicts(self, sums: Sums) -> list[Truths]:
        """Whether each condition holds, in each game."""
        self.budget.spend(2 * self.parts + len(sums) * (10 * self.count + self.parts) // 5_000)
        spare = sums - self.needs
        passed = np.ascontiguousarray(spare.T) >= 0
        always = np.ones(len(sums), dtype=np.bool_)
        return [self.holds(condition, passed.__getitem__, always, spare) for condition in self.conditions]

    def holds(
        self, condition: Lowered, passes: Callable[[int], NDArray[Any]], always: NDArray[Any], spare: Sums | None = None
    ) -> NDArray[Any]:
        """Works alike on truths and on words of bits. Without `spare`, a sharing is judged by its checks alone."""
        if isinstance(condition, Negation):
            return ~self.holds(condition.part, passes, always, spare)
        if isinstance(condition, Match):
            (checks, sharing), found = self._matches[condition], always.copy()
            for check in checks:
                found &= passes(check)
            if sharing and spare is not None:
                found[found.copy()] = self._shared_out(sharing, spare[found][:, sharing.pools])
            return found
        parts = (self.holds(part, passes, always, spare) for part in condition.parts)
        if condition.least <= 0:
            return always
        if condition.least == len(condition.parts):
            return reduce(and_, parts, always)
        if condition.least == 1:
            return reduce(or_, parts, ~always)
        if always.dtype == np.bool_:
            return np.asarray(sum(parts, np.zeros(len(always), dtype=np.int16)) >= condition.least)
        at_least = np.zeros((min(condition.least, len(condition.parts) + 1) + 1, *always.shape), dtype=always.dtype)
        at_least[0] = always
        for part in parts:
            at_least[1:] |= at_least[:-1] & part
        return np.asarray(at_least[-1])

    def _shared_out(self, sharing: _Sharing, pools: Sums) -> Truths:
        """Whether every piece can have its own cards, given the cards in each pool in each game."""
        edges = len(sharing.needs) + len(sharing.edges) + len(sharing.pools)
        at_once = 1 + _EDGES_AT_ONCE // edges
        found = np.zeros(len(pools), dtype=np.bool_)
        for first in range(0, len(pools), at_once):
            some = pools[first : first + at_once]
            self.budget.spend(1_000 + len(some) * edges // 2)
            found[first : first + at_once] = _greatest_flows(sharing, some) == sum(sharing.needs)
        return found


def _greatest_flows(sharing: _Sharing, pools: Sums) -> NDArray[np.int64]:
    """All the games are solved as one network, with one source and one sink."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_flow

    games, pieces = len(pools), len(sharing.needs)
    nodes = np.arange(games * (pieces + pools.shape[1]), dtype=np.int32).reshape(games, -1)
    source, sink = nodes.size, nodes.size + 1
    piece_nodes, pool_nodes = nodes[:, :pieces], nodes[:, pieces:]
    piece_of, pool_of = np.array(sharing.edges).T
    needs = np.broadcast_to(sharing.needs, piece_nodes.shape)
    layers = [
        (np.full_like(piece_nodes, source), piece_nodes, needs),
        (piece_nodes[:, piece_of], pool_nodes[:, pool_of], needs[:, piece_of]),
        (pool_nodes, np.full_like(pool_nodes, sink), pools),
    ]
    tails, heads, capacities = (np.hstack(parts).ravel().astype(np.int32) for parts in zip(*layers, strict=True))
    flow = maximum_flow(csr_array((capacities, (tails, heads)), shape=(sink + 1, sink + 1)), source, sink).flow
    return np.asarray(flow[[source]].toarray()[0][piece_nodes].sum(axis=1))


def _bits(mask: int, length: int) -> NDArray[np.uint8]:
    packed = np.frombuffer(mask.to_bytes(length // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=length, bitorder="little")
