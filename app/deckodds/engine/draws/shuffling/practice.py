"""Which cards a simulated player holds on to.

Each choice is tried against one fixed set of practice draws, none of which is ever scored. A set of practice draws is
a row of bits, so one operation on a word tries a choice against 64 of them.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.combinatorics import choose
from deckodds.engine.draws.shuffling.checks import Truths
from deckodds.engine.draws.shuffling.dealer import PRACTICE, Dealer, Decks, Hands

Merits = NDArray[np.float64]
_Bits = NDArray[np.uint64]
_Indexes = NDArray[np.intp]

PRACTICE_DRAWS = 4_096
_WORDS = PRACTICE_DRAWS // 64
_WORDS_AT_ONCE = 64_000
_PRIOR_DRAWS = 16
"""The weight of the mean over all practice draws, which stands in where few of them suit a hand."""
_MOST_AVOIDED = 8
_ONE_DRAW_IN = 8
_GIVEN_BREAKS_TIES = 1e-7


class DropOptions(NamedTuple):
    """Things that may be done with each of some hands."""

    away: Truths
    """By option and place: the cards that leave the hand."""
    allowed: Truths
    """By hand and option."""


def ways_to_drop(hand_size: int, counts: Sequence[int], places: Sequence[int] | None = None) -> Truths:
    """Every way for so many cards to leave these places of a hand, in the order of `counts`."""
    picks = [pick for count in counts for pick in combinations(places or range(hand_size), count)]
    return np.array([[place in pick for place in range(hand_size)] for pick in picks], dtype=np.bool_)


def without_repeats(hands: Hands, away: Truths) -> DropOptions:
    """The hands are sorted. Of cards that are alike, only the last may leave, since the others would do the same."""
    alike = (hands[:, :-1] == hands[:, 1:]).astype(np.float32)
    skips_a_copy = (away[:, :-1] & ~away[:, 1:]).astype(np.float32)
    return DropOptions(away, alike @ skips_a_copy.T == 0)


def distinct(keys: NDArray[Any]) -> tuple[_Indexes, _Indexes]:
    """One position for each different key, and which of those each position is like. `np.unique` is half as fast."""
    order = np.argsort(keys)
    ordered = keys[order]
    is_first = np.concatenate([[True], ordered[1:] != ordered[:-1]])
    like = np.empty(len(keys), dtype=np.intp)
    like[order] = np.cumsum(is_first) - 1
    return np.minimum.reduceat(order, np.flatnonzero(is_first)), like


class Practice:
    """Estimates the chance of a question's first condition from part of a hand. A second breaks ties."""

    def __init__(self, dealer: Dealer, most_replaced: int) -> None:
        checks, sizes, hand_size, later = dealer.checks, dealer.sizes, dealer.hand_size, dealer.later
        self._checks, self._budget, self._hand_size = checks, dealer.budget, hand_size
        self._replaces, self.no_card = most_replaced > 0, len(sizes)
        generator = np.random.default_rng([dealer.seed, PRACTICE])
        # Sums of random whole numbers tell sets of cards apart, and are small enough to be exact as floats.
        self._card_keys, self._seen_keys = generator.integers(2**45, size=(2, len(sizes) + 1)).astype(np.float64)
        self._check_keys = generator.integers(2**35, size=checks.count + 1).astype(np.float64)
        self._first_copy = np.cumsum([0, *sizes])

        cards, depth = sum(sizes), min(sum(sizes), most_replaced + len(later))
        self._scarcity = np.argsort(np.argsort([*sizes, cards + 1], kind="stable"))
        self._cards_avoided = _cards_to_avoid(cards, min(depth, most_replaced // 2 + len(later)))
        self._lowest = hand_size * int(checks.adds[0].min(initial=0))
        shares, counts = range(self._lowest, hand_size + 1), range(most_replaced + 1)
        self._budget.spend(len(counts) * (100 + cards + 40 * depth + checks.count * (10 + 8 * len(shares))))
        self._passing = np.empty((checks.count, len(counts), len(shares), _WORDS), dtype=np.uint64)
        """By check, cards replaced and the hand's share of the sum: the practice draws that pass it."""
        self._avoiding = np.empty((len(counts), cards + 1, _WORDS), dtype=np.uint64)
        """By cards replaced and card of the deck: the practice draws without that card."""

        practice = Decks(np.arange(cards, dtype=np.int16), PRACTICE_DRAWS, generator, self._budget)
        practice.shuffle(practice.every, 0, depth)
        classes = np.repeat(np.arange(len(sizes), dtype=np.int16), sizes).take(practice.cards[:depth])
        for replaced in counts:
            stretches = [*[0] * replaced, *later][:depth]
            short = np.ascontiguousarray((checks.needs - checks.sums(classes[: len(stretches)], stretches)).T)
            for index, share in enumerate(shares):
                self._passing[:, replaced, index] = _packed(short <= share)
            avoids = np.ones((cards + 1, PRACTICE_DRAWS), dtype=np.bool_)
            avoids[practice.cards[: len(stretches)], practice.every] = False
            self._avoiding[replaced] = _packed(avoids)
        self._enough = (self._passing != self._passing[:, :, -1:]).any(axis=(1, 3)).sum(axis=1).astype(np.int16)
        """By check: the share beyond which more cards in hand change nothing."""

    def distinct_hands(self, hands: Hands) -> tuple[_Indexes, _Indexes]:
        self._budget.spend(30 + hands.size // 40)
        return distinct(self._card_keys[hands].sum(axis=1))

    def merits(self, seen: Hands, held: Hands, options: DropOptions, away_can_return: bool) -> Merits:
        """By hand and option, and below zero where not allowed. `seen` is sorted; `held` is it with any gaps."""
        self._budget.spend(400 + options.allowed.size // 30 + int(options.allowed.sum()) // 7)
        hand_of, option_of = np.nonzero(options.allowed)
        keys = self._card_keys[held] @ ~options.away.T + self._card_keys[-1] * options.away.sum(axis=1)
        if not away_can_return:
            keys += self._seen_keys[seen].sum(axis=1)[:, None]
        firsts, like = distinct(keys[hand_of, option_of])
        self._budget.spend(len(firsts) * self._hand_size // 40)
        kept = np.where(options.away[option_of[firsts]], self.no_card, held[hand_of[firsts]])
        replaced = (kept == self.no_card).sum(axis=1) if self._replaces else np.zeros(len(kept), dtype=np.intp)
        out_of_library = kept if away_can_return else seen[hand_of[firsts]]
        merits = np.full(options.allowed.shape, -1.0)
        at_once = 1 + 2_000_000 // (_WORDS + self._checks.count + self._hand_size)
        parts = [slice(first, first + at_once) for first in range(0, len(kept), at_once)]
        found = [self._estimate(kept[part], out_of_library[part], replaced[part]) for part in parts]
        merits[hand_of, option_of] = np.concatenate(found)[like]
        return merits

    def _estimate(self, kept: Hands, out_of_library: Hands, replaced: _Indexes) -> Merits:
        """Among the practice draws that hold no card which is out of the library, the share that work."""
        working, working_of = self._working_draws(kept, replaced)
        out_of_library = self._scarcest(out_of_library)
        firsts, possible_of = distinct(self._card_keys[out_of_library].sum(axis=1) + replaced)
        possible = self._possible_draws(out_of_library[firsts], replaced[firsts])
        self._budget.spend(len(kept) * (1 + len(working)) // 5)
        draws = _count(possible)[possible_of] + _PRIOR_DRAWS
        merits = np.zeros(len(kept))
        for weight, bits in zip((1, _GIVEN_BREAKS_TIES), working, strict=False):
            works = _count(bits)[working_of] * (_PRIOR_DRAWS / PRACTICE_DRAWS)
            for part in _parts(len(kept)):
                works[part] += _count(bits.take(working_of[part], axis=0) & possible.take(possible_of[part], axis=0))
            merits += weight * works / draws
        return merits

    def _working_draws(self, kept: Hands, replaced: _Indexes) -> tuple[list[_Bits], _Indexes]:
        """For each condition, the practice draws that meet it: one row for all the hands that lack the same."""
        checks = self._checks
        shares = np.minimum(checks.sums(kept.T, [0] * self._hand_size) - self._lowest, self._enough)
        self._budget.spend(len(kept) * (30 + checks.count) // 300)
        firsts, like = distinct(shares @ self._check_keys[:-1] + replaced * self._check_keys[-1])
        parts = _parts(len(firsts), 1 + checks.bit_operations // 2_000)
        self._budget.spend(3 * checks.parts * len(parts) + checks.bit_operations * len(firsts) // 14)
        working = [np.empty((len(firsts), _WORDS), dtype=np.uint64) for _ in checks.conditions]
        passing = self._passing.reshape(checks.count, -1, _WORDS) if checks.count else self._passing
        for part in parts:
            entries = shares[firsts[part]].T + replaced[firsts[part]] * self._passing.shape[2]
            always = ~np.zeros((entries.shape[1], _WORDS), dtype=np.uint64)

            def passes(check: int, entries: _Indexes = entries) -> _Bits:
                return np.asarray(passing[check].take(entries[check], axis=0))

            for condition, bits in zip(checks.conditions, working, strict=True):
                bits[part] = checks.holds(condition, passes, always)
        return working, like

    def _scarcest(self, hands: Hands) -> Hands:
        """As many cards as the practice draws can avoid: those whose loss from the library matters most."""
        if self._cards_avoided >= self._hand_size:
            return hands
        self._budget.spend(hands.size // 50)
        return np.argsort(self._scarcity)[np.sort(self._scarcity[hands], axis=1)[:, : self._cards_avoided]]

    def _possible_draws(self, out_of_library: Hands, replaced: _Indexes) -> _Bits:
        """Copies are alike, so a hand with two of a class is taken to hold the deck's first two."""
        self._budget.spend((len(out_of_library) + out_of_library.size) // 14)
        cards = self._first_copy[out_of_library]
        for place in range(1, cards.shape[1]):
            is_copy = out_of_library[:, place] == out_of_library[:, place - 1]
            is_copy &= out_of_library[:, place] != self.no_card
            cards[is_copy, place] = cards[is_copy, place - 1] + 1
        entries = cards.T + replaced * self._avoiding.shape[1]
        avoiding = self._avoiding.reshape(-1, _WORDS)
        possible = ~np.zeros((len(cards), _WORDS), dtype=np.uint64)
        for part in _parts(len(cards)):
            for place in entries:
                possible[part] &= avoiding.take(place[part], axis=0)
        return possible


def _cards_to_avoid(cards: int, drawn: int) -> int:
    """The most cards that enough of the practice draws go without."""
    counts = range(min(cards, _MOST_AVOIDED) + 1)
    return max(n for n in counts if choose(cards - n, drawn) * _ONE_DRAW_IN >= choose(cards, drawn))


def _parts(rows: int, smaller_by: int = 1) -> list[slice]:
    """Runs of rows of bits that stay in the processor's cache."""
    at_once = 1 + _WORDS_AT_ONCE // _WORDS // smaller_by
    return [slice(first, first + at_once) for first in range(0, rows, at_once)]


def _packed(truths: Truths) -> _Bits:
    return np.packbits(truths, axis=-1).view(np.uint64)


def _count(bits: _Bits) -> NDArray[np.uint16]:
    return np.asarray(np.bitwise_count(bits).sum(axis=-1, dtype=np.uint16))
