"""How far a simulated figure may be from the truth."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

WANTED_MARGIN, WANTED_TURNS = 0.005, 0.02
"""Of a chance, and of a mean turn."""

DEVIATIONS = 1.96


class Estimate(NamedTuple):
    chance: float
    margin: float


def margin_of_error(share: float, trials: int) -> float:
    """At 95%, by Agresti and Coull's rule, which stays above zero when no trial or every trial succeeds."""
    centre = (share * trials + 2) / (trials + 4)
    return DEVIATIONS * math.sqrt(centre * (1 - centre) / (trials + 4))


def trials_behind(widest_margin: float) -> int:
    """The trials that give this margin at an even chance."""
    return round((DEVIATIONS / widest_margin) ** 2 / 4) - 4


def trials_needed(successes: int, trials: int) -> int:
    """How many trials give the wanted margin, going by those so far."""
    centre = (successes + 2) / (trials + 4)
    return math.ceil(centre * (1 - centre) * (DEVIATIONS / WANTED_MARGIN) ** 2)


def margin_of_mean(values: "NDArray[Any]") -> float:
    """At 95%. For a difference between two decks, give their differences game by game."""
    return DEVIATIONS * float(values.std()) / math.sqrt(len(values))


def games_for_a_mean(turns: "NDArray[Any]") -> int:
    """How many games give the wanted margin, going by those so far."""
    return math.ceil(len(turns) * (margin_of_mean(turns) / WANTED_TURNS) ** 2)
