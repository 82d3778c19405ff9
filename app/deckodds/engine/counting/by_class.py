"""Count deals one class of cards at a time, keeping only what the formula still needs.

The number of cards in the longest stretch is the variable of a polynomial, packed into one integer so that it
multiplies fast. How full the other stretches are is part of the state.
"""

from collections.abc import Sequence
from math import prod

from deckodds.engine.combinatorics import choose
from deckodds.engine.counting.formula import FALSE, TRUE, Formula, Logic, Matching, leaves_of
from deckodds.engine.counting.layout import Layout
from deckodds.model.card_set import members

_Room = tuple[int, ...]
_SideDeal = tuple[_Room, int, int, tuple[tuple[int, int], ...]]


def class_order(formula: Formula, layout: Layout, logic: Logic) -> list[int]:
    """The classes that matter, in an order that closes tests early and so keeps the states few."""
    groups: set[int] = set()
    shared = 0
    for leaf in leaves_of(formula):
        groups.add(leaf.cells)
        met = 0
        for cells, _ in leaf.needs:
            groups.add(cells)
            if isinstance(leaf, Matching):
                shared |= met & cells
                met |= cells
    # A matching shrinks without Hall's unions only while the cards of single pieces go first.
    last = layout.classes_in(shared)
    waiting = sorted({layout.classes_in(cells) & ~last for cells in groups} - {0})
    order: list[int] = []
    done = 0
    while waiting:
        logic.budget.spend(1 + len(waiting) // 5)
        begun = [((group & ~done).bit_count(), -group.bit_count(), group) for group in waiting if group & done]
        chosen = min(begun)[2] if begun else min(waiting, key=int.bit_count)
        order += members(chosen & ~done)
        done |= chosen
        waiting = [group for group in waiting if group & ~done]
    return order + members(last)


def estimate(classes: int, lengths: Sequence[int]) -> int:
    """Roughly the steps that each state costs."""
    return classes * prod((length + 1) * (length + 2) // 2 for length in sorted(lengths)[:-1])


def count_by_class(
    formula: Formula, order: Sequence[int], sizes: Sequence[int], lengths: Sequence[int], layout: Layout, logic: Logic
) -> list[int]:
    """The deals that satisfy the formula, for each length of the longest stretch from none to its own."""
    degree = max(lengths)
    main = lengths.index(degree)
    sides = [stretch for stretch, length in enumerate(lengths) if stretch != main and length]
    cards = sum(sizes)
    width = prod([choose(cards, min(length, cards // 2)) for length in lengths]).bit_length()
    keep = (1 << width * (degree + 1)) - 1
    storing = width * degree // 2_000
    powers: dict[int, int] = {}
    outcomes, spend = logic.outcomes, logic.budget.spend

    states: dict[_Room, dict[Formula, int]] = {tuple([lengths[stretch] for stretch in sides]): {formula: 1}}
    unasked = cards - sum([sizes[card_class] for card_class in order])
    for size, bit in [*[(sizes[card_class], 1 << card_class) for card_class in order], (unasked, 0)]:
        cell, closed, most = bit << main * layout.width, bit * layout.column, min(size, degree)
        side_cells = sides and [bit << stretch * layout.width for stretch in sides]
        reached: dict[_Room, dict[Formula, int]] = {}
        for room, formulas in states.items():
            if room and bit:
                spend(prod([min(space, size) + 1 for space in room]))
            side_deals = _side_deals(room, size, side_cells, must_fill=not bit) if room else (((), size, 1, ()),)
            for room_left, spare, ways, hits in side_deals:
                power = powers.get(spare)
                if power is None:
                    spend(min(spare, degree) * (1 + width // 300) // 2)
                    power = powers[spare] = _binomials(spare, degree, width)
                totals = reached.setdefault(room_left, {})
                spend(len(formulas) * (2 + len(hits)))
                for before, polynomial in formulas.items():
                    if hits:
                        polynomial *= ways
                        for side_cell, count in hits:
                            before = outcomes(before, side_cell, 0, count)[-1]
                    left = outcomes(before, cell, closed, most)
                    last = len(left) - 1
                    if last > spare:
                        last = spare
                    if storing or last > 3:
                        terms, bits = last - left[:last].count(FALSE), polynomial.bit_length()
                        spend(last // 8 + terms * (2 + storing + _product_steps(bits, width // 2)) // 2)
                        if left[last] is not FALSE:
                            spend(storing + _product_steps(bits, max(0, power.bit_length() - last * width)))
                    for count in range(last):
                        after = left[count]
                        if after is not FALSE:
                            term = polynomial * choose(spare, count) << count * width & keep if count else polynomial
                            if term:
                                totals[after] = totals.get(after, 0) + term
                    # The last outcome takes every larger count too.
                    after, shift = left[last], last * width
                    if after is not FALSE and (term := polynomial * (power >> shift) << shift & keep):
                        totals[after] = totals.get(after, 0) + term
        states = {room: formulas for room, formulas in reached.items() if formulas} if sides else reached
    packed = states.get((0,) * len(sides), {}).get(TRUE, 0)
    return [packed >> count * width & (1 << width) - 1 for count in range(degree + 1)]


def _binomials(cards: int, degree: int, width: int) -> int:
    """(1 + x) to the power of `cards`, packed, up to that degree."""
    if cards * width < 4_000:
        return int(((1 << width) + 1) ** cards) & (1 << width * (degree + 1)) - 1
    return sum([choose(cards, count) << count * width for count in range(min(cards, degree) + 1)])


def _product_steps(bits: int, other_bits: int) -> int:
    """Python multiplies in 30-bit digits, by Karatsuba's method past 70 of them."""
    digits = other_bits // 30
    return bits * (digits if digits < 75 else int(6 * digits**0.585)) // 24_000


def _side_deals(room: _Room, size: int, cells: Sequence[int], must_fill: bool) -> list[_SideDeal]:
    """Each way to put cards of a class into the shorter stretches: room left, cards left, ways, and cells hit."""
    found: list[_SideDeal] = [((), size, 1, ())]
    for space, cell in zip(room, cells, strict=True):
        found = [
            (
                (*left, space - count),
                spare - count,
                ways * choose(spare, count),
                (*hits, (cell, count)) if count else hits,
            )
            for left, spare, ways, hits in found
            for count in range(space if must_fill else 0, min(space, spare) + 1)
        ]
    return found
