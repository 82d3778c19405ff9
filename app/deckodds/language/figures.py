"""How figures are written for people. All rounding is done here, on fractions, with halves going up."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from deckodds.language.words import plural

_MOST_PLACES = 8
_NEAR_ENOUGH, _ALL_BUT_SURE = 0.0005, 0.9999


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


def not_counted_lines(names: Sequence[str]) -> list[str]:
    """One line or none. Semicolons part the names, since they may hold commas."""
    return [f"Not fully counted, and could change this: {'; '.join(names)}."] if names else []


class Figure(NamedTuple):
    chance: Fraction | float
    margin: float | None = None
    """Only a simulated figure has one."""

    def __str__(self) -> str:
        """Games that were played cannot show that anything is impossible or certain."""
        if self.margin is None:
            return percent(self.chance)
        if _NEAR_ENOUGH <= self.chance < 1 - _NEAR_ENOUGH:
            return f"{decimal(self.chance, 1, 100)}%"
        return "<0.1%" if self.chance < _NEAR_ENOUGH else ">99.9%"

    @property
    def brief(self) -> str:
        """In whole points."""
        chance = self.chance if self.margin is None else min(max(self.chance, _NEAR_ENOUGH), 1 - _NEAR_ENOUGH)
        return f"{short_percent(chance)}%"

    @property
    def marked(self) -> str:
        """For a table that mixes counted and simulated figures, and has no room for a run of nines."""
        if self.margin is not None:
            return f"≈{self}" if str(self)[0].isdigit() else f"≈{round(self.chance) * 100}%"
        return ">99.99%" if _ALL_BUT_SURE < self.chance < 1 else str(self)

    @property
    def method(self) -> str:
        return "" if self.margin is None else f"simulated, ± {decimal(self.margin, 1, 100)} points"

    @property
    def of_games(self) -> str:
        return f"{self} of {'' if self.margin is None else 'simulated '}games"

    @property
    def labelled(self) -> str:
        return str(self) if self.margin is None else f"{self} (simulated)"


def mean_turn(mean: float, margin: float) -> str:
    return f"{decimal(mean)} ± {decimal(max(margin, 0.01))}"
