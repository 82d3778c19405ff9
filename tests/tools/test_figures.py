from fractions import Fraction

import pytest

from deckodds.language.figures import one_in, percent, points, short_percent

TINY = Fraction(1, 10**30)


@pytest.mark.parametrize(
    ("write", "figure", "text"),
    [
        (percent, Fraction(0), "0%"),
        (percent, Fraction(1), "100%"),
        (percent, Fraction(12345, 100_000), "12.35%"),
        (percent, Fraction(1, 40_000), "0.0025%"),
        (percent, 1 - Fraction(1, 40_000), "99.9975%"),
        (percent, TINY, "<0.000001%"),
        (percent, 1 - TINY, ">99.999999%"),
        (short_percent, TINY, "<1"),
        (short_percent, 1 - TINY, ">99"),
        (points, Fraction(-1, 8), "−12.50"),
        (points, -TINY, "0.00"),
        (one_in, Fraction(1, 221), "about 1 in 221"),
        (one_in, Fraction(2, 3), "about 1 in 1.5 (2 in 3)"),
        (one_in, Fraction(1, 2), "about 1 in 2"),
        (one_in, Fraction(3, 5), "about 1 in 1.7 (3 in 5)"),
        (one_in, Fraction(5364, 10_000), "about 1 in 1.9"),
        (one_in, Fraction(99, 100), "misses about 1 in 100"),
        (one_in, TINY, "about 1 in 1.0 × 10^30"),
    ],
)
def test_how_a_figure_is_written(write, figure, text):
    assert write(figure) == text
