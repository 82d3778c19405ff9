"""The chance to pay each cost of a deck with its lands alone.

Costs with the same coloured pips share one walk over the lands. Generic mana, the turn, tapped lands, the smoother
and a keep rule that counts lands are then sums over its result. Anything else goes to the general counter.
"""

from collections import Counter
from fractions import Fraction
from functools import cache

from deckodds.budget import Budget
from deckodds.engine.calculation import Tally
from deckodds.engine.combinatorics import choose, factorial, falling, hands_by_count
from deckodds.engine.draws.counting.exact import Counting
from deckodds.engine.draws.counting.polynomials import Polynomials
from deckodds.engine.draws.mana.bottoming import Bottoming, Lacks
from deckodds.engine.draws.mana.land_sets import (
    PayingSets,
    Pips,
    SetWeights,
    Stock,
    draw_weights,
    kinds_of_source,
    whole_hand_weights,
)
from deckodds.engine.draws.mana.sources import Keep, kept_hands, lands_staying
from deckodds.engine.opening.dealing import hand_weights
from deckodds.lazy import lazy
from deckodds.model.condition import CardSet, Cast, Condition, Count, Deadline, Question
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.mana import Cost

_Symbols = tuple[str, ...]


class ManaBase:
    """A deck's lands, for turns up to `last_turn`. Under mulligans each figure bottoms for its own cost."""

    def __init__(self, deck: Deck, deal: Deal, last_turn: int, budget: Budget) -> None:
        self._deck, self._deal, self._last_turn, self._budget = deck, deal, last_turn, budget
        budget.spend(20 + len(deck.cards))
        self._size, self._land_rows = deck.size, deck.of_type("Land")
        self._lands = deck.count(self._land_rows)
        self._sources = kinds_of_source(deck)
        sources, tapped = self._sources.size, sum(card.have for card in self._sources.cards if card.tapped)
        self._stock = Stock(self._size - self._lands, self._lands - sources, sources, tapped)
        self._attempts = lands_staying(deal, self._land_rows) if deal.game.draws_per_turn == 1 else None
        most_seen = deal.seen_by(max(1, last_turn))
        most_sets = choose(sources, min(most_seen, sources // 2))
        self._polynomials = Polynomials(most_seen, most_sets * max(1, most_seen), budget)
        self._pips = cache(lambda symbols: Pips(symbols, self._sources, budget))
        self._paying_sets = cache(self._new_paying_sets)
        self._bottoming = cache(self._new_bottoming)
        self._whole_hand_weights = cache(self._new_whole_hand_weights)

    def chance_of_lands(self, lands: int, turn: int) -> Fraction:
        """To have at least so many lands by that turn."""
        if self._attempts is None:
            return self._counted(self._enough(lands, turn)).chance or Fraction(0)
        hand_size, draws = self._deal.hand_size, self._draws(turn)
        self._budget.spend(5 + len(self._kept) * (2 + draws // 2))
        enough = total = 0
        for (seen, staying), weight in self._kept.items():
            hands = weight * choose(self._lands, seen) * choose(self._stock.spells, hand_size - seen)
            by_lands_drawn = hands_by_count(self._size - hand_size, self._lands - seen, draws)
            enough += hands * sum(by_lands_drawn[max(0, lands - staying) :])
            total += hands * sum(by_lands_drawn)
        return Fraction(enough, total)

    def chance_to_pay(self, cost: Cost, turn: int) -> Fraction:
        if not self._covers(cost, turn):
            return self._counted(Cast(cost, turn=turn)).chance or Fraction(0)
        pips, generic = cost.pips, cost.generic
        mana = generic + len(pips)
        if mana == 0 or mana > turn:
            return Fraction(mana == 0)
        self._budget.spend(12)
        # A cost that takes every land drop needs an untapped land, and one that helps to pay it.
        sets = self._paying_sets(pips).sets(one_untapped=mana == turn, among_pip_lands=not generic)
        works = self._whole_hand_weights(turn).of(sets, mana)
        if self._bottomed:
            works += factorial(self._deal.hand_size) * self._after_bottoming(pips, generic, turn)
        return Fraction(works, self._all_hands * falling(self._size - self._deal.hand_size, self._draws(turn)))

    def chance_with_and_of_lands(self, cost: Cost, lands: int, turn: int) -> tuple[Fraction, Fraction]:
        """To pay, and to have the `lands` that paying takes at the least, both with the hands kept for the cost."""
        if self._deal.mulligan and not self._covers(cost, turn):
            tally = self._counted(Cast(cost, turn=turn), self._enough(lands, turn))
            return Fraction(tally.favourable), Fraction(tally.possible)
        return self.chance_to_pay(cost, turn), self.chance_of_lands(lands, turn)

    def _covers(self, cost: Cost, turn: int) -> bool:
        """Two-brid symbols give a cost several sets of pips."""
        return self._attempts is not None and turn <= self._last_turn and not cost.twobrids

    def _counted(self, goal: Condition, given: Condition | None = None) -> Tally:
        return Counting(Question(goal, given), self._deck, self._deal, self._budget).tally

    def _enough(self, lands: int, turn: int) -> Count:
        return Count(CardSet(self._land_rows, "Land"), lands, deadline=Deadline("turn", turn))

    def _draws(self, turn: int) -> int:
        return self._deal.seen_by(turn) - self._deal.hand_size

    @lazy
    def _kept(self) -> Counter[Keep]:
        offered = hand_weights(self._deal.smoother, self._size, self._lands, self._deal.hand_size, self._budget)
        assert self._attempts is not None
        self._budget.spend(len(self._attempts) * len(offered))
        return kept_hands(self._attempts, self._size, self._lands, offered)

    @lazy
    def _all_hands(self) -> int:
        """The weight of every hand that is kept, in every order."""
        hands = hands_by_count(self._size, self._lands, self._deal.hand_size)
        return factorial(self._deal.hand_size) * sum(weight * hands[keep.seen] for keep, weight in self._kept.items())

    @lazy
    def _bottomed(self) -> Counter[tuple[int, int]]:
        """For the hands that bottom lands: the weight of one set of sources, by its size and how many of it stay."""
        stock, weights = self._stock, Counter[tuple[int, int]]()
        for (seen, staying), weight in self._kept.items():
            if staying < seen and weight:
                spells = choose(stock.spells, self._deal.hand_size - seen)
                for sources in range(max(0, seen - stock.manaless), min(seen, stock.sources) + 1):
                    weights[sources, min(sources, staying)] += weight * spells * choose(stock.manaless, seen - sources)
        return weights

    def _new_whole_hand_weights(self, turn: int) -> SetWeights:
        hand_size, draws = self._deal.hand_size, self._draws(turn)
        self._budget.spend((hand_size + 1) * (draws + 1) + (hand_size + draws) * (3 + self._stock.manaless))
        whole = {keep.seen: weight for keep, weight in self._kept.items() if keep.staying == keep.seen}
        return whole_hand_weights(self._stock, whole, hand_size, draws)

    def _new_paying_sets(self, symbols: _Symbols) -> PayingSets:
        pips = self._pips(symbols)
        return PayingSets(pips.formula, pips.groups, pips.others, self._polynomials, pips.logic)

    def _new_bottoming(self, symbols: _Symbols) -> tuple[Bottoming, list[PayingSets]]:
        """The choices, and the sets of lands to draw after each."""
        pips = self._pips(symbols)
        bottoming = Bottoming(pips, self._bottomed)
        paying = [PayingSets(p.pips, p.groups, p.others, self._polynomials, pips.logic) for p in bottoming.prospects]
        return bottoming, paying

    def _after_bottoming(self, symbols: _Symbols, generic: int, turn: int) -> int:
        """The weight of the hands that bottom lands, in no order, with the ordered draws that then pay."""
        bottoming, paying = self._bottoming(symbols)
        mana, draws, stock = generic + len(symbols), self._draws(turn), self._stock
        met = Lacks.UNTAPPED_PIP_LAND if generic else Lacks.NOTHING
        works = 0
        for (sources, staying), hands in bottoming.hands.items():
            blanks = stock.spells + stock.manaless - (self._deal.hand_size - sources)
            weights = [draw_weights(blanks, tapped, draws) for tapped in range(stock.tapped + 1)]
            open_to_them = frozenset().union(*hands)
            self._budget.spend(len(weights) * (2 + draws // 2) + 4 * len(open_to_them) + len(hands))
            worth = {}
            for index in open_to_them:
                prospect = bottoming.prospects[index]
                sets = paying[index].sets(mana == turn and prospect.lacks > met, among_pip_lands=not generic)
                worth[index] = weights[prospect.tapped_left].of(sets, mana - staying)
            best = sum(count * max([worth[index] for index in choices]) for choices, count in hands.items())
            works += self._bottomed[sources, staying] * best
        return works
