"""The sets of lands that pay a cost's coloured pips, counted by their size."""

from collections.abc import Iterable
from typing import NamedTuple

from deckodds.engine.counting.formula import FALSE, TRUE, Formula
from deckodds.engine.counting.logic import Logic
from deckodds.engine.counting.polynomials import Polynomial, Polynomials

_STEPS_A_STATE = 6


class LandGroup(NamedTuple):
    """Lands that make mana, and that the pips treat alike."""

    classes: int
    """As bits. None are set for the group that pays no pip."""
    size: int
    untapped: int


class LandSets(NamedTuple):
    """By size: the sets of lands, and the untapped lands in those sets, all added up."""

    sets: list[int]
    untapped: list[int]


class _Ways(NamedTuple):
    sets: Polynomial
    untapped: Polynomial
    all_tapped: Polynomial
    """The sets that hold no untapped land."""


_NO_WAYS = _Ways(0, 0, 0)


class PayingSets:
    """One walk over the groups that pay pips, which serves every cost with those pips and every turn."""

    def __init__(
        self, pips: Formula, groups: Iterable[LandGroup], others: LandGroup, polynomials: Polynomials, logic: Logic
    ) -> None:
        self._others, self._polynomials, self._logic = others, polynomials, logic
        states = {pips: _Ways(1, 0, 1)}
        for group in groups:
            states = self._deal_group(states, group)
        self._paying = states.get(TRUE, _NO_WAYS)
        self._found: dict[tuple[bool, bool], LandSets] = {}

    def sets(self, one_untapped: bool = False, among_pip_lands: bool = False) -> LandSets:
        """All the sets that pay, or those with an untapped land, which may have to be one that pays a pip."""
        key = (one_untapped, one_untapped and among_pip_lands)
        if key not in self._found:
            polynomials, ways = self._polynomials, self._paying
            self._logic.budget.spend(6 + polynomials.degree // 2)
            if one_untapped and among_pip_lands:
                ways = _Ways(ways.sets - ways.all_tapped, ways.untapped, 0)
            ways = self._draw(ways, self._others, 0, or_more=True)
            sets = ways.sets - ways.all_tapped if one_untapped else ways.sets
            self._found[key] = LandSets(polynomials.coefficients(sets), polynomials.coefficients(ways.untapped))
        return self._found[key]

    def _deal_group(self, states: dict[Formula, _Ways], group: LandGroup) -> dict[Formula, _Ways]:
        self._logic.budget.spend(2 + len(states) * _STEPS_A_STATE)
        most = min(group.size, self._polynomials.degree)
        reached: dict[Formula, _Ways] = {}
        for before, ways in states.items():
            left = self._logic.outcomes(before, group.classes, group.classes, most)
            for count, after in enumerate(left):
                if after is not FALSE:
                    new = self._draw(ways, group, count, or_more=count == len(left) - 1)
                    if old := reached.get(after):
                        new = _Ways(new.sets + old.sets, new.untapped + old.untapped, new.all_tapped + old.all_tapped)
                    reached[after] = new
        return reached

    def _draw(self, ways: _Ways, group: LandGroup, count: int, or_more: bool) -> _Ways:
        if not count and not or_more:
            return ways
        polynomials = self._polynomials
        draw = polynomials.draw_at_least if or_more else polynomials.draw_exactly
        untapped = draw(ways.untapped, group.size, count)
        if group.untapped:
            # Each untapped land of the group adds one for every set that holds it.
            holding_one = polynomials.times_x(draw(ways.sets, group.size - 1, max(0, count - 1)))
            untapped += polynomials.scale(holding_one, group.untapped)
        all_tapped = ways.all_tapped and draw(ways.all_tapped, group.size - group.untapped, count)
        return _Ways(draw(ways.sets, group.size, count), untapped, all_tapped)
