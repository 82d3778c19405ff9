"""Other ways to the exact answer: icepool, listing hands with SciPy, and enumerating mulligans."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb, prod
from typing import Any

import icepool
import numpy as np
from scipy.stats import multivariate_hypergeom

from benchmarks.questions import Hands

_Hand = tuple[tuple[int, int], ...]


def by_icepool(question: Hands) -> Fraction:
    """The state is what each hand still needs. Steps are cached, dead hands dropped and implied tests removed."""

    @cache
    def hand_after(hand: _Hand, bit: int, count: int) -> _Hand | None:
        needs: dict[int, int] = {}
        for rows, need in hand:
            if rows & bit:
                rows, need = rows ^ bit, need - count
            if need > needs.get(rows, 0):
                if not rows:
                    return None
                needs[rows] = need
        kept: list[tuple[int, int]] = []
        for rows, need in sorted(needs.items()):
            if not any(inner & rows == inner and inner_need >= need for inner, inner_need in kept):
                kept.append((rows, need))
        return tuple(kept)

    @cache
    def step(state: frozenset[_Hand], row: int, count: int) -> frozenset[_Hand]:
        hands = {hand_after(hand, 1 << row, count) for hand in state}
        return frozenset([()] if () in hands else (hand for hand in hands if hand is not None))

    start = frozenset(tuple((sum(1 << row for row in rows), need) for rows, need in hand) for hand in question.hands)
    most = max(need for hand in question.hands for _, need in hand)

    class Needs(icepool.MultisetEvaluator[int, bool]):  # type: ignore[misc]
        def initial_state(self, *_: Any, **__: Any) -> frozenset[_Hand]:
            return start

        def next_state(self, state: Any, _order: Any, row: int, /, *counts: int) -> frozenset[_Hand]:
            return step(state, row, min(counts[0], most))

        def final_outcome(self, state: Any, *_: Any, **__: Any) -> bool:
            return () in state

    die = Needs().evaluate(icepool.Deck(dict(enumerate(question.copies))).deal(question.draw))
    return Fraction(die.quantity(True), die.denominator())


def by_listing(question: Hands) -> float:
    """Every count of every row, built a column at a time; SciPy weighs the hands that work."""
    hands = np.zeros((1, 0), dtype=np.int8)
    room = np.array([question.draw])
    for copies in question.copies[:-1]:
        hand, count = np.nonzero(room[:, None] >= np.arange(copies + 1))
        hands, room = np.column_stack([hands[hand], count.astype(np.int8)]), room[hand] - count
    hands = np.column_stack([hands, room.astype(np.int8)])[room <= question.copies[-1]]
    works = np.zeros(len(hands), dtype=np.bool_)
    for tests in question.hands:
        works |= np.logical_and.reduce([hands[:, list(rows)].sum(axis=1) >= need for rows, need in tests])
    return float(multivariate_hypergeom.pmf(hands[works], question.copies, question.draw).sum())


def tron_by_enumeration() -> Fraction:
    """Three lands and Expedition Map in 60 cards, on the play to turn three, with the best mulligans down to three."""
    copies = (4, 4, 4, 4, 44)
    kinds = range(len(copies))

    def works(kept: tuple[int, ...], draws: tuple[int, ...]) -> bool:
        lands = len({0, 1, 2}.intersection(chain(kept, draws)))
        return lands == 3 or (lands == 2 and 3 in kept)

    value = Fraction(0)
    for size in range(3, 8):
        total = Fraction(0)
        for hand in combinations_with_replacement(kinds, 7):
            held = Counter(hand)
            if ways := prod(comb(copies[kind], held[kind]) for kind in kinds):
                left = [copies[kind] - held[kind] for kind in kinds]
                best = max(
                    sum(left[a] * (left[b] - (a == b)) for a, b in product(kinds, kinds) if works(kept, (a, b)))
                    for kept in set(combinations(hand, size))
                )
                total += ways * max(Fraction(best, 53 * 52), value)
        value = total / comb(60, 7)
    return value
