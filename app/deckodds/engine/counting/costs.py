"""What arithmetic on long whole numbers costs, in the budget's steps."""

_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70
_DIGIT_PRODUCTS_A_STEP = 800
_BITS_KEPT_A_STEP = 2_000


def product(bits: int, other_bits: int) -> int:
    """Python multiplies digit by digit, and by Karatsuba's method once both numbers are long."""
    shorter, longer = sorted((bits // _DIGIT_BITS + 1, other_bits // _DIGIT_BITS + 1))
    if shorter > _KARATSUBA_DIGITS:
        shorter = int(6 * shorter**0.585)
    return longer * shorter // _DIGIT_PRODUCTS_A_STEP


def keeping(bits: int) -> int:
    """Shifting a number, adding it to another and holding the sum. The rate also bounds a request's memory."""
    return bits // _BITS_KEPT_A_STEP


def unpacking(bits: int, coefficient_bits: int) -> int:
    return bits // coefficient_bits // 2 + keeping(bits)


def binomial(cards: int, chosen: int) -> int:
    """Working out `choose`, which is as good as free for a deck of a usual size."""
    fewer = max(0, min(chosen, cards - chosen))
    return fewer * cards // 12_000
