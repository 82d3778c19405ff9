"""The chance to pay each cost of a deck, without mulligans.

Costs with the same coloured pips share one walk over the lands. Generic mana, the turn, tapped lands and the
smoother are then sums over its result.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.combinatorics import choose, falling
from deckodds.engine.counting.by_class import class_order
from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.counting.formula import FALSE, TRUE, Formula
from deckodds.engine.counting.matching import Match, Piece
from deckodds.engine.opening.smoother import hand_weights
from deckodds.model.card import Card
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.mana import Cost
from deckodds.model.paying import ANY, pays


class _Sets(NamedTuple):
    """By size: the sets of lands that pay the pips, and the untapped lands in those sets, all added up."""

    sets: list[int]
    untapped: list[int]


class _Walk(NamedTuple):
    every: _Sets
    all_tapped: _Sets
    pip_lands_tapped: _Sets


class ManaBase:
    """A deck's lands. Two-brid costs are not covered: they have several sets of pips."""

    def __init__(self, deck: Deck, deal: Deal, last_turn: int, budget: Budget) -> None:
        self._deck, self._deal, self._last_turn, self._budget = deck, deal, last_turn, budget
        self._size = deck.size
        self._lands = deck.count(deck.of_type("Land"))
        kinds: dict[tuple[str | None, bool, bool], Card] = {}
        for card in deck.cards:
            if pays(card, ANY):
                kind = (card.produces, bool(card.tapped), "Snow" in card.types)
                have = card.have + (kinds[kind].have if kind in kinds else 0)
                kinds[kind] = Card(card.name, have, card.types, None, card.produces, card.tapped)
        self._kinds = list(kinds)
        self._sources = Deck(tuple(kinds.values()) or (Card("", 0),))
        self._tapped = sum(card.have for card in self._sources.cards if card.tapped)
        self._manaless = self._lands - self._sources.size
        self._hand_weights = [1] * (deal.hand_size + 1)
        if deal.smoother:
            self._hand_weights = hand_weights(deal.smoother, self._size, self._lands, deal.hand_size, budget)
        self._compiled: dict[tuple[str, ...], tuple[CompiledQuestion, Match]] = {}
        self._walks: dict[tuple[str, ...], _Walk] = {}
        self._arrivals: dict[int, tuple[list[int], list[int]]] = {}

    def with_counts(self, deck: Deck) -> "ManaBase":
        """For the same rows in other numbers, reusing what is known about each set of pips."""
        other = ManaBase(deck, self._deal, self._last_turn, self._budget)
        if other._kinds == self._kinds:
            other._compiled = self._compiled
        return other

    def chance_of_lands(self, lands: int, turn: int) -> Fraction:
        weights = [sum(pair) for pair in zip(*self._arrival_weights(turn), strict=True)]
        ways = [weight * falling(self._lands, count) for count, weight in enumerate(weights)]
        return Fraction(sum(ways[lands:]), sum(ways))

    def chance_to_pay(self, cost: Cost, turn: int) -> Fraction:
        pips = cost.pips
        mana = cost.generic + len(pips)
        if mana == 0 or mana > turn:
            return Fraction(mana == 0)
        walk = self._walks.get(pips) or self._walk(pips)
        count, untapped = walk.every
        if mana == turn:
            too_slow = walk.all_tapped if cost.generic else walk.pip_lands_tapped
            count = [a - b for a, b in zip(count, too_slow.sets, strict=True)]
            untapped = [a - b for a, b in zip(untapped, too_slow.untapped, strict=True)]
        idle, useless_last = self._manaless, self._manaless + self._tapped
        works = total = 0
        last_is_spell, last_is_land = self._arrival_weights(turn)
        self._budget.spend(10 + len(last_is_spell) * (3 + idle))
        for lands, (spell_weight, land_weight) in enumerate(zip(last_is_spell, last_is_land, strict=True)):
            total += (spell_weight + land_weight) * falling(self._lands, lands)
            for paying in range(max(mana, lands - idle - 1), lands + 1):
                # The last card is no land; an untapped land; or a land of no use this turn.
                works += spell_weight * falling(lands, lands) * count[paying] * choose(idle, lands - paying)
                with_last = untapped[paying] * choose(idle, lands - paying)
                useless = count[paying] * (useless_last - (lands - 1)) + untapped[paying]
                with_last += useless * choose(idle, lands - 1 - paying)
                works += land_weight * falling(lands - 1, lands - 1) * with_last
        return Fraction(works, total)

    def _arrival_weights(self, turn: int) -> tuple[list[int], list[int]]:
        """By lands seen, the weight of one order of those lands: when the last card is no land, and when it is one."""
        if turn not in self._arrivals:
            hand, seen = self._deal.hand_size, self._deal.seen_by(turn)
            self._budget.spend((hand + 1) * (seen - hand + 1) * 2)
            weights = [0] * (seen + 1), [0] * (seen + 1)
            for in_hand, weight in enumerate(self._hand_weights):
                for drawn in range(seen - hand + 1):
                    ways = weight * falling(self._size - self._lands, seen - in_hand - drawn)
                    for is_land in (0, 1):
                        if seen > hand:
                            places = choose(hand, in_hand) * choose(seen - hand - 1, drawn - is_land)
                        else:
                            places = choose(hand - 1, in_hand - is_land)
                        weights[is_land][in_hand + drawn] += ways * places
            self._arrivals[turn] = weights
        return self._arrivals[turn]

    def _walk(self, pips: tuple[str, ...]) -> _Walk:
        sources, degree = self._sources, self._deal.seen_by(self._last_turn)
        if pips not in self._compiled:
            payers = [sum(1 << row for row, card in enumerate(sources.cards) if pays(card, pip)) for pip in pips]
            match = Match(tuple(Piece(rows, "drawn", degree, 1) for rows in payers))
            self._compiled[pips] = CompiledQuestion([match], sources, Deal(), self._budget), match
        compiled, match = self._compiled[pips]
        formula = compiled.compile(match)
        width = (choose(sources.size, min(degree, sources.size // 2)) * degree).bit_length()
        keep = (1 << width * (degree + 1)) - 1

        def terms(size: int, marked: int = 1, fewer: int = 0) -> list[int]:
            return [marked * choose(size - fewer, n - fewer) << n * width for n in range(min(size, degree) + 1)]

        # Each state carries three polynomials: all sets, their untapped lands, and the sets of tapped lands only.
        states = {formula: (1, 0, 1)}
        rest = (1 << len(sources.cards)) - 1
        for card_class in class_order(formula, compiled.layout, compiled.logic):
            rows = compiled.layout.classes[card_class]
            rest ^= rows
            size, open_lands = sources.count(rows), _untapped(sources.cards_in(rows))
            exact = list(
                zip(terms(size), terms(size, open_lands, 1), terms(size - open_lands) + [0] * size, strict=False)
            )
            tails = [
                tuple(map(sum, zip(*exact[count:], strict=True))) for count in range(min(len(exact), len(pips) + 1))
            ]
            self._budget.spend(20 + len(states) * 6)
            reached: dict[Formula, tuple[int, int, int]] = {}
            for before, (every, marked, slow) in states.items():
                left = compiled.logic.outcomes(before, 1 << card_class, 1 << card_class, min(size, degree))
                for count, after in enumerate(left):
                    if after is not FALSE:
                        a, b, c = tails[count] if count == len(left) - 1 else exact[count]
                        x, y, z = reached.get(after, (0, 0, 0))
                        reached[after] = (x + every * a & keep, y + every * b + marked * a & keep, z + slow * c & keep)
            states = reached
        every, marked, slow = states.get(TRUE, (0, 0, 0))
        size, open_lands = sources.count(rest), _untapped(sources.cards_in(rest))
        a, b, c = sum(terms(size)), sum(terms(size, open_lands, 1)), sum(terms(size - open_lands))

        def sets(*packed: int) -> _Sets:
            return _Sets(*([number >> n * width & (1 << width) - 1 for n in range(degree + 1)] for number in packed))

        walk = _Walk(sets(every * a, every * b + marked * a), sets(slow * c, 0), sets(slow * a, slow * b))
        self._walks[pips] = walk
        return walk


def _untapped(lands: Sequence[Card]) -> int:
    return sum(land.have for land in lands if not land.tapped)
