"""Polynomials packed into whole numbers, so that Python's own multiplication does their work.

The coefficient of x to the power k counts the ways to draw k cards. Only this module knows the packing. Elsewhere,
polynomials may be added with `+`, and 0 and 1 stand for themselves.
"""

from collections.abc import Iterable

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, choose_row
from deckodds.engine.counting import costs

Polynomial = int

_SMALL_BITS = 2_000


def polynomials_up_to(degree: int, largest: int, budget: Budget) -> "Polynomials":
    """Arithmetic that drops every power past `degree`. No coefficient that it keeps may pass `largest`."""
    width = largest.bit_length() // 8 + 1
    if 8 * width * degree < _SMALL_BITS:
        return Polynomials(degree, width)
    return _LargePolynomials(degree, width, budget)


class Polynomials:
    """Each coefficient takes `width` bytes, the lowest power first."""

    def __init__(self, degree: int, width: int) -> None:
        self.degree = degree
        self._bytes, self._bits = width, 8 * width
        self._kept_powers = (1 << self._bits * (degree + 1)) - 1
        self._binomials: dict[int, Polynomial] = {}

    def _pack(self, coefficients: Iterable[int]) -> Polynomial:
        return int.from_bytes(b"".join([each.to_bytes(self._bytes, "little") for each in coefficients]), "little")

    def coefficients(self, polynomial: Polynomial) -> list[int]:
        """One for each power from 0 to the degree."""
        one_coefficient = (1 << self._bits) - 1
        return [(polynomial >> (power * self._bits)) & one_coefficient for power in range(self.degree + 1)]

    def ways_to_fill(self, polynomial: Polynomial, cards: int) -> int:
        """The ways to have drawn `degree` cards in all, where so many further cards make up the number."""
        return self.draw_at_least(polynomial, cards, 0) >> (self.degree * self._bits)

    def draw_exactly(self, polynomial: Polynomial, cards: int, count: int) -> Polynomial:
        """The ways after also drawing just `count` of so many further cards."""
        if not count:
            return polynomial
        return ((polynomial * choose(cards, count)) << (count * self._bits)) & self._kept_powers

    def draw_at_least(self, polynomial: Polynomial, cards: int, count: int) -> Polynomial:
        """The ways after also drawing `count` or more of so many further cards."""
        shift = count * self._bits
        any_number = self._binomials.get(cards) or self._any_number_of(cards)
        return ((polynomial * (any_number >> shift)) << shift) & self._kept_powers

    def scale(self, polynomial: Polynomial, factor: int) -> Polynomial:
        return polynomial * factor

    def times_x(self, polynomial: Polynomial) -> Polynomial:
        """The ways after also drawing one given card."""
        return (polynomial << self._bits) & self._kept_powers

    def _any_number_of(self, cards: int) -> Polynomial:
        """(1 + x) to the power of `cards`."""
        if cards * self._bits < _SMALL_BITS:
            found = int(((1 << self._bits) + 1) ** cards) & self._kept_powers
        else:
            found = self._pack(choose_row(cards, self.degree))
        self._binomials[cards] = found
        return found


class _LargePolynomials(Polynomials):
    """For numbers so long that each operation is charged by its size, and unpacking goes by bytes."""

    def __init__(self, degree: int, width: int, budget: Budget) -> None:
        super().__init__(degree, width)
        self._spend = budget.spend

    def coefficients(self, polynomial: Polynomial) -> list[int]:
        found = self._up_to_highest_power(polynomial)
        return found + [0] * (self.degree + 1 - len(found))

    def ways_to_fill(self, polynomial: Polynomial, cards: int) -> int:
        total = 0
        for drawn, ways in enumerate(self._up_to_highest_power(polynomial)):
            if ways:
                self._spend(1 + costs.binomial(cards, self.degree - drawn))
                total += ways * choose(cards, self.degree - drawn)
        return total

    def _up_to_highest_power(self, polynomial: Polynomial) -> list[int]:
        self._spend(costs.unpacking(polynomial.bit_length(), self._bits))
        width = self._bytes
        packed = polynomial.to_bytes((polynomial.bit_length() + 7) // 8, "little")
        return [int.from_bytes(packed[start : start + width], "little") for start in range(0, len(packed), width)]

    def draw_exactly(self, polynomial: Polynomial, cards: int, count: int) -> Polynomial:
        bits = polynomial.bit_length()
        self._spend(costs.product(bits, min(cards, self._bits)) + costs.keeping(bits + count * self._bits))
        if count > 1:
            self._spend(costs.binomial(cards, count))
        return super().draw_exactly(polynomial, cards, count)

    def draw_at_least(self, polynomial: Polynomial, cards: int, count: int) -> Polynomial:
        bits, highest = polynomial.bit_length(), min(cards, self.degree)
        self._spend(costs.product(bits, max(0, highest - count) * self._bits + min(cards, self._bits)))
        self._spend(2 + costs.keeping(min(bits + highest * self._bits, self.degree * self._bits)))
        return super().draw_at_least(polynomial, cards, count)

    def scale(self, polynomial: Polynomial, factor: int) -> Polynomial:
        self._spend(1 + costs.product(polynomial.bit_length(), factor.bit_length()))
        return super().scale(polynomial, factor)

    def _any_number_of(self, cards: int) -> Polynomial:
        terms = min(cards, self.degree) + 1
        self._spend(terms + costs.caching(terms * self._bits))
        return super()._any_number_of(cards)
