"""What a condition still needs, as logic over one kind of test: at least k cards among these cells.

A cell is one class of cards in one stretch of the draw; a set of cells is a bit mask. Equal formulas are one
object, so that a walk can use them as its states.
"""

from collections.abc import Iterable, Sequence

from deckodds.budget import Budget

Needs = tuple[tuple[int, int], ...]
"""Pairs of cells and the cards needed among them."""

_FEW_UNIONS = 64


class Formula:
    __slots__ = ("cells", "known")

    def __init__(self, cells: int = 0) -> None:
        self.cells = cells
        self.known: dict[tuple[int, int, int], Sequence[Formula]] = {}
        """What `Logic.outcomes` has found for it."""


class CardTest(Formula):
    __slots__ = ("apart", "needs")

    def __init__(self, needs: Needs) -> None:
        union = shared = 0
        for cells, _ in needs:
            shared |= union & cells
            union |= cells
        self.cells, self.known, self.needs = union, {}, needs
        self.apart = not shared
        """Whether no two of the needs share a cell."""


class Tests(CardTest):
    """Every test holds, each judged alone."""

    __slots__ = ()


class Matching(CardTest):
    """Pieces that share cards, too many to turn into tests while their own cards can still simplify them."""

    __slots__ = ()


class Threshold(Formula):
    __slots__ = ("least", "parts")

    def __init__(self, least: int, parts: frozenset[Formula] | tuple[Formula, ...]) -> None:
        cells = 0
        for part in parts:
            cells |= part.cells
        self.cells, self.known, self.least, self.parts = cells, {}, least, parts


class Complement(Formula):
    __slots__ = ("part",)

    def __init__(self, part: Formula) -> None:
        self.cells, self.known, self.part = part.cells, {}, part


TRUE = Formula()
FALSE = Formula()


def leaves_of(formula: Formula) -> list[CardTest]:
    """Each once, however many parts share it."""
    if isinstance(formula, CardTest):
        return [formula]
    parts, met = [formula], {formula}
    for part in parts:
        if isinstance(part, Threshold):
            parts += set(part.parts) - met
            met.update(part.parts)
        elif isinstance(part, Complement) and part.part not in met:
            parts.append(part.part)
            met.add(part.part)
    return [part for part in parts if isinstance(part, CardTest)]


class Logic:
    """Holds the formulas of one question, so that equal ones are one object."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._tests: dict[Needs, Formula] = {(): TRUE}
        self._matchings: dict[Needs, Formula] = {}
        self._gates: dict[object, Formula] = {}
        self._opposites: dict[Formula, Formula] = {TRUE: FALSE, FALSE: TRUE}

    def tests(self, needs: Iterable[tuple[int, int]]) -> Formula:
        """Every need is met, each judged alone."""
        strongest: dict[int, int] = {}
        for cells, need in needs:
            if need > 0:
                if not cells:
                    return FALSE
                if need > strongest.get(cells, 0):
                    strongest[cells] = need
        stated = tuple(sorted(strongest.items()))
        return self._tests.get(stated) or self._new_tests(stated)

    def _new_tests(self, stated: Needs) -> Formula:
        self.budget.spend(3 + len(stated) ** 2 // 24)
        kept: list[tuple[int, int]] = []
        # A subset sorts before its superset, so one pass drops every test that another implies.
        for cells, need in stated:
            if not is_implied(cells, need, kept):
                kept.append((cells, need))
        formula = self._tests[stated] = self._independent_tests(tuple(kept))
        return formula

    def _independent_tests(self, needs: Needs) -> Formula:
        """The tests are sorted, and none implies another."""
        return self._tests.get(needs) or self._tests.setdefault(needs, Tests(needs))

    def matching(self, pieces: Iterable[tuple[int, int]]) -> Formula:
        """Each piece gets cards of its own."""
        needs = _summed(pieces)
        if needs and needs[0][0] == 0:
            # A piece with no cells sorts first.
            return FALSE
        if Tests(needs).apart:
            return self._independent_tests(needs)
        formula = self._matchings.get(needs)
        if formula is None:
            tests = self.hall_tests(needs, most=_FEW_UNIONS + len(needs))
            formula = self._matchings[needs] = Matching(needs) if tests is None else self.tests(tests)
        return formula

    def hall_tests(self, pieces: Iterable[tuple[int, int]], most: int | None = None) -> Needs | None:
        """By Hall's theorem: each connected union of pieces holds enough cards for the pieces inside it.

        None if there are more than `most` unions.
        """
        needs = _summed(pieces)
        unions = [cells for cells, _ in needs]
        met = set(unions)
        tests = []
        for union in unions:
            self.budget.spend(1 + len(needs) // 6)
            total = 0
            for cells, need in needs:
                shared = cells & union
                if shared == cells:
                    total += need
                elif shared and (union | cells) not in met:
                    met.add(union | cells)
                    unions.append(union | cells)
            tests.append((union, total))
            if most is not None and len(unions) > most:
                return None
        return tuple(tests)

    def opposite(self, part: Formula) -> Formula:
        formula = self._opposites.get(part)
        if formula is None:
            formula = self._opposites[part] = Complement(part)
            self._opposites[formula] = part
        return formula

    def at_least(self, least: int, parts: Iterable[Formula]) -> Formula:
        open_parts = []
        for part in parts:
            if part is TRUE:
                least -= 1
            elif part is not FALSE:
                open_parts.append(part)
        if least <= 0:
            return TRUE
        if least > len(open_parts):
            return FALSE
        if least == 1:
            return self._gate(1, frozenset(open_parts))
        if least == len(open_parts):
            return self._all(open_parts)
        return self._gate(least, tuple(sorted(open_parts, key=id)))

    def _all(self, parts: list[Formula]) -> Formula:
        needs: list[tuple[int, int]] = []
        others: set[Formula] = set()
        for part in parts:
            if isinstance(part, Tests):
                needs += part.needs
            elif isinstance(part, Threshold) and part.least == len(part.parts):
                parts += part.parts
            else:
                others.add(part)
        if needs:
            others.add(self.tests(needs))
        return self._gate(len(others), frozenset(others))

    def _gate(self, least: int, parts: frozenset[Formula] | tuple[Formula, ...]) -> Formula:
        if len(parts) == 1:
            return next(iter(parts))
        formula = self._gates.get((least, parts))
        if formula is None:
            self.budget.spend(1 + len(parts) // 2)
            formula = self._gates[least, parts] = Threshold(least, parts)
        return formula

    def outcomes(self, formula: Formula, cell: int, closed: int, most: int) -> Sequence[Formula]:
        """What is left after 0, 1, ... up to `most` cards land in `cell` and the `closed` cells can take no more.

        The last outcome stands for every larger count too.
        """
        touched = cell | closed
        if not formula.cells & touched:
            return (formula,)
        key = (cell, closed, most)
        found = formula.known.get(key)
        if found is None:
            if isinstance(formula, Tests):
                left = self._after_tests(formula, cell, closed, most)
            elif isinstance(formula, Threshold):
                left = self._after_gate(formula, cell, closed, most)
            elif isinstance(formula, Complement):
                left = [self.opposite(part) for part in self.outcomes(formula.part, cell, closed, most)]
            else:
                assert isinstance(formula, Matching)
                left = self._after_matching(formula.needs, cell, closed, most)
            while len(left) > 1 and left[-1] is left[-2]:
                left.pop()
            found = formula.known[key] = left
        return found

    def after(self, formula: Formula, cell: int, count: int, closed: int = 0) -> Formula:
        """What is left after just `count` cards land in `cell`."""
        return self.outcomes(formula, cell, closed, count)[-1]

    def _after_tests(self, tests: Tests, cell: int, closed: int, most: int) -> list[Formula]:
        still_open = ~closed
        hit, missed = [], []
        largest = 0
        for cells, need in tests.needs:
            if cells & cell:
                hit.append((cells & still_open, need))
                if need > largest:
                    largest = need
            else:
                missed.append((cells & still_open, need))
        counts = min(largest, most) + 1
        self.budget.spend(2 + counts * (2 + len(tests.needs) // 2))
        if tests.apart and cell == closed and hit and hit[0][0] == 0:
            # The commonest step: a test's last cell closes, so it is met or missed, and the others stand as they are.
            if largest > most:
                return [FALSE]
            return [FALSE] * largest + [self._independent_tests(tuple(missed))]
        return [self.tests([(cells, need - count) for cells, need in hit] + missed) for count in range(counts)]

    def _after_gate(self, gate: Threshold, cell: int, closed: int, most: int) -> list[Formula]:
        """Each part that the cards touch gives a column of outcomes, and each row of those makes one gate."""
        touched = cell | closed
        steady = [part for part in gate.parts if not part.cells & touched]
        columns = [self.outcomes(part, cell, closed, most) for part in gate.parts if part.cells & touched]
        counts = max(map(len, columns))
        self.budget.spend(3 + counts * (1 + len(columns) + len(gate.parts) // 8))
        rows = [[column[count] if count < len(column) else column[-1] for column in columns] for count in range(counts)]
        return [self.at_least(gate.least, steady + row) for row in rows]

    def _after_matching(self, needs: Needs, cell: int, closed: int, most: int) -> list[Formula]:
        wanting = [need for cells, need in needs if cells & cell]
        if len(wanting) > 1:
            return list(self.outcomes(self.tests(self.hall_tests(needs) or ()), cell, closed, most))
        counts = range(min(sum(wanting), most) + 1)
        self.budget.spend(len(counts) * (3 + len(needs)))
        return [
            self.matching((cells & ~closed, need - count if cells & cell else need) for cells, need in needs)
            for count in counts
        ]


def _summed(pieces: Iterable[tuple[int, int]]) -> Needs:
    totals: dict[int, int] = {}
    for cells, need in pieces:
        if need > 0:
            totals[cells] = totals.get(cells, 0) + need
    return tuple(sorted(totals.items()))


def is_implied(cells: int, need: int, tests: Iterable[tuple[int, int]]) -> bool:
    """Whether one of the tests asks for as many cards, or more, from a subset of these cells."""
    for inner, inner_need in tests:  # noqa: SIM110 (the count's innermost loop, where `any` is much slower)
        if inner_need >= need and inner & cells == inner:
            return True
    return False
