"""What a condition still needs, as logic over one kind of test: at least k cards among these cells.

A cell is one class of cards in one stretch of the draw; a set of cells is a bit mask. Equal formulas are one
object, so that a walk can use them as its states.
"""

from collections.abc import Sequence

Needs = tuple[tuple[int, int], ...]
"""Pairs of cells and the cards needed among them."""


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


class AtLeast(Formula):
    __slots__ = ("least", "parts")

    def __init__(self, least: int, parts: frozenset[Formula] | tuple[Formula, ...]) -> None:
        cells = 0
        for part in parts:
            cells |= part.cells
        self.cells, self.known, self.least, self.parts = cells, {}, least, parts


class Opposite(Formula):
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
        if isinstance(part, AtLeast):
            parts += set(part.parts) - met
            met.update(part.parts)
        elif isinstance(part, Opposite) and part.part not in met:
            parts.append(part.part)
            met.add(part.part)
    return [part for part in parts if isinstance(part, CardTest)]
