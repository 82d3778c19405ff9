"""How exact figures are written for people. All rounding is done here, on fractions, with halves going up."""

from decimal import Decimal
from fractions import Fraction

from deckodds.language.words import plural

_MOST_PLACES = 8


def decimal(figure: Fraction | float, places: int = 2, scale: int = 1) -> str:
    top, bottom = figure.as_integer_ratio()
    units = (2 * abs(top) * scale * 10**places + bottom) // (2 * bottom)
    whole, part = divmod(units, 10**places)
    return f"{'−' if top < 0 and units else ''}{whole:,}" + (f".{part:0{places}}" if places else "")


def percent(chance: Fraction | float, places: int = 2) -> str:
    """Never 0% or 100% unless it is exactly that: a chance near either gets more digits."""
    top, bottom = chance.as_integer_ratio()
    gap = min(top, bottom - top)
    if gap <= 0:
        return "100%" if top else "0%"
    if gap * 100 * 10**places < bottom:
        while gap * 10 ** (places + 1) < bottom:
            places += 1
            if places > _MOST_PLACES:
                return "<0.000001%" if gap == top else ">99.999999%"
    return decimal(chance, places, 100) + "%"


def simulated_percent(chance: Fraction | float) -> str:
    """A simulation cannot show that anything is impossible or certain."""
    return f"{'near' if chance in (0, 1) else 'about'} {percent(chance, 1)}"


def short_percent(chance: Fraction | float) -> str:
    """A whole number for a cell of a chart, without the sign."""
    text = decimal(chance, 0, 100)
    return "<1" if text == "0" and chance else ">99" if text == "100" and chance != 1 else text


def points(change: Fraction | float) -> str:
    """A difference of two chances, in percentage points."""
    text = decimal(change, 2, 100)
    return text if text.startswith("−") or text == "0.00" else f"+{text}"


def lands_in(lands: int, cards: int) -> str:
    return f"{plural(lands, 'land')} in {plural(cards, 'card')}"


def one_in(chance: Fraction | float) -> str:
    if chance in (0, 1):
        return "every time" if chance else "never"
    if chance * 10 > 9:
        return f"misses {_about(1 - Fraction(chance))}"
    share = float(chance)
    gap, games, wins = min((abs(round(share * n) / n - share), n, round(share * n)) for n in range(1, 11))
    return _about(Fraction(chance)) + (f" ({wins} in {games})" if wins > 1 and gap < 0.005 else "")


def _about(chance: Fraction) -> str:
    tries = 1 / chance
    if tries >= 10**15:
        return f"about 1 in {Decimal(round(tries)):.1e}".replace("e+", " × 10^")
    return f"about 1 in {decimal(tries, 1 if tries < 20 else 0).removesuffix('.0')}"
