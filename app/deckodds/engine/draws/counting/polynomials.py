"""Generating functions packed into whole numbers, so that Python's own multiplication does their work.

The coefficient of x to the power k counts the ways to draw k cards. Only this module knows the packing. Elsewhere,
polynomials may be added with `+`, and 0 and 1 stand for themselves.
"""

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, choose_row

Polynomial = int

_SMALL_BITS = 2_000
"""Arithmetic on shorter polynomials is as good as free. On longer ones it is charged by their size."""
_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70
_DIGIT_PRODUCTS_A_STEP = 800
_BITS_KEPT_A_STEP = 1_500
"""For shifting a number, adding it to another and holding the sum. This rate also bounds a request's memory."""
_BITS_CACHED_A_STEP = 400
"""For building a number that is held until the count ends. A whole budget of these takes 100 MB."""


class Polynomials:
    """Arithmetic that drops every power past `degree`. No coefficient that it keeps may pass `largest`."""

    def __init__(self, degree: int, largest: int, budget: Budget) -> None:
        self.degree, self._spend = degree, budget.spend
        self._bytes = largest.bit_length() // 8 + 1
        """Each coefficient takes so many bytes, and the lowest power comes first."""
        self._bits = 8 * self._bytes
        self._is_large = self._bits * degree >= _SMALL_BITS
        self._kept_powers = (1 << self._bits * (degree + 1)) - 1
        self._binomials: dict[int, Polynomial] = {}

    def coefficients(self, polynomial: Polynomial) -> list[int]:
        """One for each power from 0 to the degree."""
        found = self._up_to_highest_power(polynomial)
        return found + [0] * (self.degree + 1 - len(found))

    def _up_to_highest_power(self, polynomial: Polynomial) -> list[int]:
        bits, width = polynomial.bit_length(), self._bytes
        if self._is_large:
            self._spend(bits // self._bits // 2 + bits // _BITS_KEPT_A_STEP)
        packed = polynomial.to_bytes((bits + 7) // 8, "little")
        return [int.from_bytes(packed[start : start + width], "little") for start in range(0, len(packed), width)]

    def ways_to_fill(self, polynomial: Polynomial, cards: int) -> int:
        """The ways to have drawn `degree` cards in all, where so many further cards make up the number."""
        by_cards_drawn = self._up_to_highest_power(polynomial)
        terms = [(ways, self.degree - drawn) for drawn, ways in enumerate(by_cards_drawn) if ways]
        if self._is_large:
            self._spend(sum(1 + steps_to_choose(cards, lacking) for _, lacking in terms))
        return sum([ways * choose(cards, lacking) for ways, lacking in terms])

    def draw_exactly(self, polynomial: Polynomial, cards: int, count: int) -> Polynomial:
        """The ways after also drawing just `count` of so many further cards."""
        shift = count * self._bits
        if self._is_large:
            bits = polynomial.bit_length()
            self._spend(_steps_to_multiply(bits, min(cards, self._bits)) + (bits + shift) // _BITS_KEPT_A_STEP)
            self._spend(steps_to_choose(cards, count))
        return ((polynomial * choose(cards, count)) << shift) & self._kept_powers if count else polynomial

    def draw_at_least(self, polynomial: Polynomial, cards: int, count: int) -> Polynomial:
        """The ways after also drawing `count` or more of so many further cards."""
        shift = count * self._bits
        if self._is_large:
            bits, highest = polynomial.bit_length(), min(cards, self.degree) * self._bits
            self._spend(_steps_to_multiply(bits, max(0, highest - shift) + min(cards, self._bits)))
            self._spend(2 + min(bits + highest, self.degree * self._bits) // _BITS_KEPT_A_STEP)
        any_number = self._binomials.get(cards) or self._any_number_of(cards)
        return ((polynomial * (any_number >> shift)) << shift) & self._kept_powers

    def scale(self, polynomial: Polynomial, factor: int) -> Polynomial:
        if self._is_large:
            self._spend(1 + _steps_to_multiply(polynomial.bit_length(), factor.bit_length()))
        return polynomial * factor

    def times_x(self, polynomial: Polynomial) -> Polynomial:
        """The ways after also drawing one given card."""
        return (polynomial << self._bits) & self._kept_powers

    def _any_number_of(self, cards: int) -> Polynomial:
        """(1 + x) to the power of `cards`."""
        if self._is_large:
            terms = min(cards, self.degree) + 1
            self._spend(terms + terms * self._bits // _BITS_CACHED_A_STEP)
        packed = b"".join([ways.to_bytes(self._bytes, "little") for ways in choose_row(cards, self.degree)])
        return self._binomials.setdefault(cards, int.from_bytes(packed, "little"))


def steps_to_choose(cards: int, chosen: int) -> int:
    """The cost of `choose`, which is as good as free for a deck of a usual size."""
    return max(0, min(chosen, cards - chosen)) * cards // 12_000


def _steps_to_multiply(bits: int, other_bits: int) -> int:
    """Python multiplies digit by digit, and by Karatsuba's method once both numbers are long."""
    shorter, longer = sorted((bits // _DIGIT_BITS + 1, other_bits // _DIGIT_BITS + 1))
    if shorter > _KARATSUBA_DIGITS:
        shorter = int(6 * shorter**0.585)
    return longer * shorter // _DIGIT_PRODUCTS_A_STEP
