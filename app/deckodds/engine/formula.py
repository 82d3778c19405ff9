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


class Tests(Formula):
    """Every test holds, each judged alone."""

    __slots__ = ("needs",)
    needs: Needs


class Matching(Formula):
    """Pieces that share cards, too many to turn into tests while their own cards can still simplify them."""

    __slots__ = ("needs",)
    needs: Needs


class AtLeast(Formula):
    __slots__ = ("least", "parts")
    least: int
    parts: frozenset[Formula] | tuple[Formula, ...]


class Opposite(Formula):
    __slots__ = ("part",)
    part: Formula


TRUE = Formula()
FALSE = Formula()


class Logic:
    """Builds the formulas of one problem, and works out what is left of them as cards are dealt."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._tests: dict[Needs, Formula] = {(): TRUE}
        self._matchings: dict[Needs, Formula] = {}
        self._gates: dict[object, Formula] = {}
        self._opposites: dict[Formula, Formula] = {TRUE: FALSE, FALSE: TRUE}

    def tests(self, needs: Iterable[tuple[int, int]]) -> Formula:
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
        everything = 0
        # A subset sorts before its superset, so one pass drops every test that another implies.
        for test in stated:
            cells, need = test
            if cells & everything:
                for inner, inner_need in kept:
                    if inner_need >= need and inner & cells == inner:
                        break
                else:
                    kept.append(test)
            else:
                kept.append(test)
            everything |= cells
        needs = tuple(kept)
        formula = self._tests.get(needs)
        if formula is None:
            formula = self._tests[needs] = Tests(_union(needs))
            formula.needs = needs
        self._tests[stated] = formula
        return formula

    def matching(self, pieces: Iterable[tuple[int, int]]) -> Formula:
        """Each piece gets cards of its own."""
        needs = _summed(pieces)
        formula = self._matchings.get(needs)
        if formula is None:
            tests = self.hall_tests(needs, most=_FEW_UNIONS + len(needs))
            if tests is not None:
                formula = self.tests(tests)
            elif not needs[0][0]:
                formula = FALSE
            else:
                formula = Matching(_union(needs))
                formula.needs = needs
            self._matchings[needs] = formula
        return formula

    def hall_tests(self, pieces: Iterable[tuple[int, int]], most: int | None = None) -> Needs | None:
        """By Hall's theorem: each connected union of pieces holds enough cards for the pieces inside it.

        None if there are more than `most` unions.
        """
        needs = _summed(pieces)
        if sum([cells for cells, _ in needs]) == _union(needs):
            return needs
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
                elif shared and union | cells not in met:
                    met.add(union | cells)
                    unions.append(union | cells)
            tests.append((union, total))
            if most is not None and len(unions) > most:
                return None
        return tuple(tests)

    def opposite(self, part: Formula) -> Formula:
        formula = self._opposites.get(part)
        if formula is None:
            formula = self._opposites[part] = Opposite(part.cells)
            formula.part = part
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
            return self._any(frozenset(open_parts))
        if least == len(open_parts):
            return self._all(open_parts)
        return self._gate(least, tuple(sorted(open_parts, key=id)))

    def _any(self, parts: frozenset[Formula]) -> Formula:
        if len(parts) > 1:
            return self._gate(1, parts)
        return next(iter(parts), FALSE)

    def _all(self, parts: list[Formula]) -> Formula:
        needs: list[tuple[int, int]] = []
        others: set[Formula] = set()
        for part in parts:
            if isinstance(part, Tests):
                needs += part.needs
            elif isinstance(part, AtLeast) and part.least == len(part.parts):
                parts += part.parts
            else:
                others.add(part)
        if needs:
            others.add(self.tests(needs))
        return self._gate(len(others), frozenset(others)) if len(others) > 1 else others.pop()

    def _gate(self, least: int, parts: frozenset[Formula] | tuple[Formula, ...]) -> Formula:
        formula = self._gates.get((least, parts))
        if formula is None:
            cells = 0
            for part in parts:
                cells |= part.cells
            formula = self._gates[least, parts] = AtLeast(cells)
            formula.least, formula.parts = least, parts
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
                left = self._after_tests(formula.needs, cell, closed, most)
            elif isinstance(formula, AtLeast):
                left = self._after_gate(formula, cell, closed, most)
            elif isinstance(formula, Opposite):
                left = [self.opposite(part) for part in self.outcomes(formula.part, cell, closed, most)]
            else:
                assert isinstance(formula, Matching)
                left = self._after_matching(formula.needs, cell, closed, most)
            while len(left) > 1 and left[-1] is left[-2]:
                left.pop()
            found = formula.known[key] = left
        return found

    def after(self, formula: Formula, cell: int, count: int, closed: int = 0) -> Formula:
        return self.outcomes(formula, cell, closed, count)[-1]

    def _after_tests(self, needs: Needs, cell: int, closed: int, most: int) -> list[Formula]:
        still_open = ~closed
        hit, missed = [], []
        largest = 0
        for cells, need in needs:
            if cells & cell:
                hit.append((cells & still_open, need))
                if need > largest:
                    largest = need
            else:
                missed.append((cells & still_open, need))
        counts = range(min(largest, most) + 1)
        self.budget.spend(2 + len(counts) * (2 + len(needs) // 3))
        return [self.tests([(cells, need - count) for cells, need in hit] + missed) for count in counts]

    def _after_gate(self, gate: AtLeast, cell: int, closed: int, most: int) -> list[Formula]:
        touched = cell | closed
        changing = [part for part in gate.parts if part.cells & touched]
        columns = [self.outcomes(part, cell, closed, most) for part in changing]
        counts = range(max(map(len, columns)))
        self.budget.spend(4 + len(counts) * (2 + len(columns) + len(gate.parts) // 5))
        rows = [[column[count] if count < len(column) else column[-1] for column in columns] for count in counts]
        if gate.least == 1:
            steady_set = frozenset(gate.parts).difference(changing)
            return [TRUE if TRUE in row else self._any(steady_set.union(row) - {FALSE}) for row in rows]
        steady = [part for part in gate.parts if not part.cells & touched]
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


def needs_in(formula: Formula) -> list[Tests | Matching]:
    """The formula's leaves."""
    if isinstance(formula, AtLeast):
        return [leaf for part in formula.parts for leaf in needs_in(part)]
    if isinstance(formula, Opposite):
        return needs_in(formula.part)
    return [formula] if isinstance(formula, Tests | Matching) else []


def _summed(pieces: Iterable[tuple[int, int]]) -> Needs:
    totals: dict[int, int] = {}
    for cells, need in pieces:
        if need > 0:
            totals[cells] = totals.get(cells, 0) + need
    return tuple(sorted(totals.items()))


def _union(needs: Needs) -> int:
    everything = 0
    for cells, _ in needs:
        everything |= cells
    return everything
