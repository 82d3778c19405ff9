"""The sets of lands that pay a cost's coloured pips, counted by their size, and how often each is dealt."""

from collections.abc import Iterable, Mapping
from operator import mul
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, factorial, falling
from deckodds.engine.draws.counting.compiled import CompiledQuestion
from deckodds.engine.draws.counting.logic import FALSE, TRUE, Formula, Logic
from deckodds.engine.draws.counting.matching import Match, Piece, rows_that_pay
from deckodds.engine.draws.counting.polynomials import Polynomial, Polynomials
from deckodds.model.condition import Rows
from deckodds.model.deck import Card, Deck, pays
from deckodds.model.game import Deal
from deckodds.model.mana import ANY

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


def kinds_of_source(deck: Deck) -> Deck:
    """The lands that make mana, with one row for all those that pay alike."""
    kinds: dict[tuple[str | None, bool, bool], Card] = {}
    for card in deck.cards:
        if pays(card, ANY):
            kind = card.produces, bool(card.tapped), "Snow" in card.types
            have = card.have + (kinds[kind].have if kind in kinds else 0)
            kinds[kind] = Card(card.name, have, card.types, produces=card.produces, tapped=card.tapped)
    return Deck(tuple(kinds.values()) or (Card("", 0),))


class Pips:
    """A cost's coloured pips, as a formula over the kinds of source that a deck has."""

    def __init__(self, symbols: tuple[str, ...], sources: Deck, budget: Budget) -> None:
        match = Match(tuple(Piece(rows_that_pay(sources, pip), "drawn", 1, 1) for pip in symbols))
        compiled = CompiledQuestion([match], sources, Deal(), budget)
        self.count = len(symbols)
        self.logic, self.formula = compiled.logic, compiled.compile(match)
        paying = {1 << index: compiled.layout.classes[index] for index in compiled.class_order(self.formula)}
        budget.spend(4 + 2 * len(paying))
        untapped = sum(1 << row for row, land in enumerate(sources.cards) if not land.tapped)

        def group(classes: int, rows: Rows) -> LandGroup:
            return LandGroup(classes, sources.count(rows), sources.count(rows & untapped))

        self.groups = [group(classes, rows) for classes, rows in paying.items()]
        """The lands that pay pips, in the order to count them in."""
        self.others = group(0, (1 << len(sources.cards)) - 1 - sum(paying.values()))


class Stock(NamedTuple):
    """The cards that a deal comes from."""

    spells: int
    manaless: int
    """Lands that make no mana."""
    sources: int
    tapped: int
    """Of the sources."""


class SetWeights(NamedTuple):
    """By the size of a set of lands: its own weight, and what each untapped land in it adds.

    A set weighs as much as the deals in which just those lands can be in play, untapped, on a turn. At most one card
    arrives a turn, so the only source that comes too late is a tapped one that is the very last card.
    """

    per_set: list[int]
    per_untapped: list[int]

    def of(self, found: LandSets, fewest: int) -> int:
        """The weight of all these sets that hold at least so many lands."""
        fewest = max(0, fewest)
        sets = sum(map(mul, self.per_set[fewest:], found.sets[fewest:]))
        return sets + sum(map(mul, self.per_untapped[fewest:], found.untapped[fewest:]))


def _arrivals(hands: Mapping[int, int], spells: int, hand_size: int, draws: int) -> tuple[list[int], list[int]]:
    """The ordered deals that show just one set of lands, by its size: with a spell last, and with one given land last.

    `hands` weighs one hand by its number of lands. With no draws, no land counts as the last card.
    """
    seen = hand_size + draws
    spell_last, land_last = [0] * (seen + 1), [0] * (seen + 1)
    for in_hand, weight in hands.items():
        if not draws:
            spell_last[in_hand] += weight * choose(hand_size, in_hand)
        for earlier in range(draws):
            places = weight * choose(hand_size, in_hand) * choose(draws - 1, earlier)
            spell_last[in_hand + earlier] += places
            land_last[in_hand + earlier + 1] += places
    for lands in range(seen + 1):
        spell_last[lands] *= falling(spells, seen - lands) * factorial(lands)
        land_last[lands] *= falling(spells, seen - lands) * factorial(max(0, lands - 1))
    return spell_last, land_last


def whole_hand_weights(stock: Stock, hands: Mapping[int, int], hand_size: int, draws: int) -> SetWeights:
    """In ordered deals of a hand and its draws, where no land of the hand goes to the bottom."""
    spell_last, land_last = _arrivals(hands, stock.spells, hand_size, draws)
    weights = SetWeights([0] * len(spell_last), [0] * len(spell_last))
    for lands in range(len(spell_last)):
        for size in range(max(0, lands - stock.manaless - 1), lands + 1):
            all_in_set = choose(stock.manaless, lands - size)
            all_but_last = choose(stock.manaless, lands - 1 - size)
            # The last land is an untapped one of the set, or a tapped or manaless one that has not come before.
            useless_left = stock.manaless + stock.tapped - (lands - 1)
            weights.per_set[size] += spell_last[lands] * all_in_set + land_last[lands] * all_but_last * useless_left
            weights.per_untapped[size] += land_last[lands] * (all_in_set + all_but_last)
    return weights


def draw_weights(blanks: int, tapped: int, draws: int) -> SetWeights:
    """In ordered draws alone, from a library with so many cards that make no mana and so many tapped sources."""
    if not draws:
        return SetWeights([1], [0])
    orders, useless_left = factorial(draws - 1), blanks + tapped - (draws - 1)
    all_in_set = [orders * choose(blanks, draws - size) for size in range(draws + 2)]
    all_but_last = all_in_set[1:]
    return SetWeights(
        [ways * useless_left for ways in all_but_last], [a + b for a, b in zip(all_in_set, all_but_last, strict=False)]
    )
