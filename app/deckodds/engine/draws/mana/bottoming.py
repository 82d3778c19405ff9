"""Hands that must put lands on the bottom: which lands may be the best to keep for a set of pips.

Hands are built a land at a time, along with the choices that no other choice beats. Once one choice leaves nothing to
wish for, only the number of tapped lands can matter, and so most hands merge into a few.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from deckodds.engine.combinatorics import choose
from deckodds.engine.draws.counting.compiled import split
from deckodds.engine.draws.counting.logic import TRUE, Formula, Tests, is_implied, leaves_of
from deckodds.engine.draws.mana.land_sets import LandGroup, Pips
from deckodds.engine.opening.plan import kinds_of_hand
from deckodds.errors import DeckoddsError


class Land(NamedTuple):
    classes: int
    """As in `LandGroup`."""
    tapped: bool


class Lacks(IntEnum):
    """What the lands kept still lack for a cost that takes every land drop, since the last must enter untapped."""

    NOTHING = 0
    UNTAPPED_PIP_LAND = 1
    ANY_UNTAPPED_LAND = 2


class Prospect(NamedTuple):
    """What the draws must bring after one choice, and the lands that they come from."""

    pips: Formula
    lacks: Lacks
    groups: tuple[LandGroup, ...]
    others: LandGroup

    @property
    def tapped_left(self) -> int:
        return sum(group.size - group.untapped for group in (*self.groups, self.others))


class _Choice(NamedTuple):
    lands: int
    """How many it keeps. Any others may fill the places left."""
    pips: Formula
    lacks: Lacks


_Hand = tuple[Land, ...]
_Choices = frozenset[_Choice]

_UNTAPPED, _TAPPED = Land(0, tapped=False), Land(0, tapped=True)
_LEAST_STEPS_A_HAND = 8
# All of them are held at once, so memory limits them however many steps are left.
_MOST_HANDS = 100_000
_MOST_PROSPECTS = 20_000
_TOO_MANY = "These lands make too many different hands to count under mulligans."


class Bottoming:
    """`keeps` holds pairs: the lands with mana in a hand, and how many of them stay."""

    def __init__(self, pips: Pips, keeps: Collection[tuple[int, int]]) -> None:
        self._groups, self._logic, self._has_pips = [*pips.groups, pips.others], pips.logic, pips.count > 0
        self._lands = _untapped_first(self._groups)
        self._most_seen = max(seen for seen, _ in keeps)
        self._most_staying = max(staying for _, staying in keeps)
        self._fewest_staying = min((staying for seen, staying in keeps if staying < seen), default=0)
        self._with_land: Callable[[_Choices, Land], _Choices] = cache(self._choices_with)
        self._regrouped: Callable[[Formula, Lacks], dict[Land, Land]] = cache(self._lands_told_apart)
        self._prospect: Callable[[Formula, Lacks, _Hand], int] = cache(self._new_prospect)
        self.prospects: list[Prospect] = []
        self.hands: dict[tuple[int, int], Counter[frozenset[int]]] = {keep: Counter() for keep in keeps}
        """For each keep, how many sets of lands give a choice among just these of the `prospects`."""
        if pips.count > self._fewest_staying:
            # No choice is ever perfect, so no hands merge and their number is known at once.
            self._afford(sum(kinds_of_hand([copies for _, copies in self._lands], self._most_seen)))
        for choices, hands in self._all_hands(pips.formula).items():
            for seen, staying in keeps:
                if hands[seen]:
                    open_to_it = [choice for choice in choices if choice.lands <= staying or staying == seen]
                    self._add_hands(hands[seen], open_to_it, self.hands[seen, staying])

    def _all_hands(self, pips: Formula) -> dict[_Choices, list[Counter[_Hand]]]:
        """By their choices and then by size, the hands, each with the number of real ones that it stands for."""
        found: dict[_Choices, list[Counter[_Hand]]] = {}
        found[frozenset([_Choice(0, pips, Lacks.ANY_UNTAPPED_LAND)])] = start = self._no_hands()
        start[0][()] = 1
        for land, copies in self._lands:
            reached: dict[_Choices, list[Counter[_Hand]]] = defaultdict(self._no_hands)
            for choices, hands in found.items():
                smallest = next(size for size, of_size in enumerate(hands) if of_size)
                for count in range(min(copies, self._most_seen - smallest) + 1):
                    self._extend(hands, (land,) * count, choose(copies, count), choices, reached[choices])
                    choices = self._with_land(choices, land)
            found = reached
            self._afford(sum([len(of_size) for hands in found.values() for of_size in hands]))
        return found

    def _afford(self, hands: int) -> None:
        if hands > min(_MOST_HANDS, self._logic.budget.left // _LEAST_STEPS_A_HAND):
            raise DeckoddsError("too_complex", _TOO_MANY)

    def _no_hands(self) -> list[Counter[_Hand]]:
        self._logic.budget.spend(self._most_seen + 1)
        return [Counter() for _ in range(self._most_seen + 1)]

    def _extend(
        self, hands: list[Counter[_Hand]], added: _Hand, ways: int, choices: _Choices, into: list[Counter[_Hand]]
    ) -> None:
        is_settled = any(self._is_perfect(choice) for choice in choices)
        for smaller, larger in zip(hands, into[len(added) :], strict=False):
            self._logic.budget.spend(1 + 2 * len(smaller))
            for hand, count in smaller.items():
                whole = _by_tapping(hand + added) if is_settled else hand + added
                larger[whole] = larger.get(whole, 0) + count * ways

    def _is_perfect(self, choice: _Choice) -> bool:
        return choice.pips is TRUE and choice.lacks is Lacks.NOTHING and choice.lands <= self._fewest_staying

    def _choices_with(self, choices: _Choices, land: Land) -> _Choices:
        if perfect := [choice for choice in choices if self._is_perfect(choice)]:
            return frozenset(perfect)
        taking = {self._keeping(choice, land) for choice in choices if choice.lands < self._most_staying}
        found = self._unbeaten(choices | taking)
        if any(self._is_perfect(choice) for choice in found):
            return frozenset([_Choice(self._fewest_staying, TRUE, Lacks.NOTHING)])
        return found

    def _keeping(self, choice: _Choice, land: Land) -> _Choice:
        lacks = choice.lacks
        if not land.tapped:
            lacks = min(lacks, Lacks.NOTHING if land.classes or not self._has_pips else Lacks.UNTAPPED_PIP_LAND)
        return _Choice(choice.lands + 1, self._logic.after(choice.pips, land.classes, 1), lacks)

    def _unbeaten(self, choices: Collection[_Choice]) -> _Choices:
        self._logic.budget.spend(3 + len(choices) + len(choices) ** 2 // 3)
        return frozenset(
            choice for choice in choices if not any(_beats(other, choice) for other in choices if other != choice)
        )

    def _add_hands(self, hands: Counter[_Hand], choices: list[_Choice], into: Counter[frozenset[int]]) -> None:
        best = self._unbeaten({choice._replace(lands=0) for choice in choices})
        self._logic.budget.spend(len(hands) * (1 + 2 * len(best)))
        views = [(choice, self._regrouped(choice.pips, choice.lacks)) for choice in best]
        for hand, count in hands.items():
            prospects = [
                self._prospect(choice.pips, choice.lacks, tuple(sorted([alike[land] for land in hand])))
                for choice, alike in views
            ]
            into[frozenset(prospects)] += count

    def _lands_told_apart(self, pips: Formula, lacks: Lacks) -> dict[Land, Land]:
        """Each land as a member of the largest group that the draws can treat alike."""
        self._logic.budget.spend(10 + 2 * len(self._groups))
        pip_classes = sum(group.classes for group in self._groups)
        tests = [cells for leaf in leaves_of(pips) for cells, _ in leaf.needs]
        blocks = split(pips.cells if lacks is Lacks.NOTHING else pip_classes, tests)
        return {
            Land(classes, tapped): Land(next((block for block in blocks if block & classes), 0), tapped)
            for classes in (0, *(group.classes for group in self._groups))
            for tapped in (False, True)
        }

    def _new_prospect(self, pips: Formula, lacks: Lacks, hand: _Hand) -> int:
        self._logic.budget.spend(10 + len(self._groups))
        if len(self.prospects) == _MOST_PROSPECTS:
            raise DeckoddsError("too_complex", _TOO_MANY)
        alike = self._regrouped(pips, lacks)
        left = {land.classes: [0, 0] for land in alike.values()}
        for land, copies in self._lands:
            left[alike[land].classes][land.tapped] += copies
        for land in hand:
            left[land.classes][land.tapped] -= 1
        others, *groups = (LandGroup(classes, sum(counts), counts[False]) for classes, counts in left.items())
        self.prospects.append(Prospect(pips, lacks, tuple(groups), others))
        return len(self.prospects) - 1


def _untapped_first(groups: Sequence[LandGroup]) -> list[tuple[Land, int]]:
    """Each kind of land and its copies, in an order that makes choices perfect early."""
    untapped = [(Land(group.classes, False), group.untapped) for group in groups]
    tapped = [(Land(group.classes, True), group.size - group.untapped) for group in groups]
    return [(land, copies) for land, copies in untapped + tapped if copies]


def _by_tapping(hand: _Hand) -> _Hand:
    tapped = sum([land.tapped for land in hand])
    return (_UNTAPPED,) * (len(hand) - tapped) + (_TAPPED,) * tapped


def _beats(one: _Choice, other: _Choice) -> bool:
    return one.lands <= other.lands and one.lacks <= other.lacks and _implies(other.pips, one.pips)


def _implies(harder: Formula, easier: Formula) -> bool:
    """False where that is not plain from their tests."""
    if easier is TRUE or easier is harder:
        return True
    if not isinstance(harder, Tests) or not isinstance(easier, Tests):
        return False
    return all(is_implied(cells, need, harder.needs) for cells, need in easier.needs)
