"""Which figures are exact fractions."""

from decimal import Decimal
from fractions import Fraction


class Inexact(Fraction):
    """A figure that is good to floating-point precision only."""

    __slots__ = ()


def fraction_text(figure: Fraction) -> str | None:
    # Decimal prints whole numbers of any length, where str() stops at 4,300 digits.
    return None if isinstance(figure, Inexact) else f"{Decimal(figure.numerator)}/{Decimal(figure.denominator)}"


def share_of(percent: float) -> Fraction:
    """The decimal that the user wrote, not its nearest float."""
    return Fraction(str(percent)) / 100
