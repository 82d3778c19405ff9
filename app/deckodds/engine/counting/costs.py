"""What the count's work costs, in the budget's steps. `make bench PARTS=overruns` looks for work that they miss."""

_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70
_DIGIT_PRODUCTS_A_STEP = 800
_BITS_KEPT_A_STEP = 1_500
_BITS_CACHED_A_STEP = 400


def product(bits: int, other_bits: int) -> int:
    """Python multiplies digit by digit, and by Karatsuba's method once both numbers are long."""
    shorter, longer = sorted((bits // _DIGIT_BITS + 1, other_bits // _DIGIT_BITS + 1))
    if shorter > _KARATSUBA_DIGITS:
        shorter = int(6 * shorter**0.585)
    return longer * shorter // _DIGIT_PRODUCTS_A_STEP


def keeping(bits: int) -> int:
    """Shifting a number, adding it to another and holding the sum. The rate also bounds a request's memory."""
    return bits // _BITS_KEPT_A_STEP


def caching(bits: int) -> int:
    """Building a number that is held until the count ends: a whole budget of these takes 100 MB."""
    return bits // _BITS_CACHED_A_STEP


def unpacking(bits: int, coefficient_bits: int) -> int:
    return bits // coefficient_bits // 2 + keeping(bits)


def binomial(cards: int, chosen: int) -> int:
    """Working out `choose`, which is as good as free for a deck of a usual size."""
    fewer = max(0, min(chosen, cards - chosen))
    return fewer * cards // 12_000


def compiling(pieces: int, rows: int) -> int:
    """Each piece may cut every class of rows."""
    return 30 + 4 * pieces + rows * (8 + min(pieces, rows)) // 8


def comparing_tests(tests: int) -> int:
    return 3 + tests**2 // 24


def advancing_tests(tests: int, outcomes: int) -> int:
    return 2 + outcomes * (2 + tests // 2)


def advancing_gate(parts: int, parts_touched: int, outcomes: int) -> int:
    return 3 + outcomes * (1 + parts_touched + parts // 8)


def grouping_classes(masks_read: int, different_masks: int, classes: int) -> int:
    return 6 + (masks_read + different_masks * classes) // 8
