"""The counter's judge of opening hands: the draws that give a hand what it lacks."""

import math
from collections.abc import Callable, Iterable
from itertools import permutations

from deckodds.budget import Budget
from deckodds.engine.combinatorics import deals, factorial
from deckodds.engine.counting import by_draw
from deckodds.engine.counting.compiled import CompiledQuestion
from deckodds.engine.counting.formula import TRUE, Formula, leaves_of
from deckodds.engine.counting.matching import ALWAYS, Gate, Lowered, Match, Negation, both, lower
from deckodds.engine.opening.hands import Hand, joined
from deckodds.engine.opening.judge import HandJudge, Worth
from deckodds.engine.opening.offers import weighed_rows
from deckodds.model.condition import Question
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.start import KeepByLands, KeepWhen, RedrawCards, RedrawTwoCards

_FEW_DRAWS = 16
_MANY_REMAINDERS = 5_000


class _ByHand(dict[Hand, Formula]):
    """Works out each entry when it is first looked up."""

    def __init__(self, work: Callable[[Hand], Formula]) -> None:
        self._work = work

    def __missing__(self, hand: Hand) -> Formula:
        self[hand] = formula = self._work(hand)
        return formula


class _Remainder:
    """What is left of a formula for other cards to do, by the cards in hand."""

    def __init__(self, formula: Formula, compiled: CompiledQuestion) -> None:
        logic, hand_cells = compiled.logic, compiled.layout.stretch_cells(0)
        self.filling: _ByHand = _ByHand(
            lambda hand: logic.after(self.filling[hand[:-1]], 1 << hand[-1], 1) if hand else formula
        )
        """More cards may yet join the hand."""
        self.final = _ByHand(lambda hand: logic.after(self.filling[hand], 0, 0, hand_cells))


class _Draws:
    """Counts the orders in which a library can deal the stretches, when `missing` cards are not in it."""

    def __init__(self, compiled: CompiledQuestion, lengths: list[int], missing: int, by_class: bool = False) -> None:
        self._compiled, self._lengths = compiled, lengths
        self._orders = math.prod(map(factorial, lengths))
        self.ways: Callable[[Formula, Hand], int] = self._by_class
        """Takes a formula, and the missing cards."""
        if not by_class and (sum(lengths) <= _FEW_DRAWS or compiled.prefers_draws(lengths)):
            self.ways = by_draw.DrawCounter(compiled.sizes, lengths, missing, compiled.layout, compiled.logic).ways
        self.all_ways = deals(sum(compiled.sizes) - missing, lengths) * self._orders

    def _by_class(self, formula: Formula, seen: Hand) -> int:
        compiled = self._compiled
        compiled.logic.budget.spend(20 + self._orders.bit_length() // 200)
        sizes = [size - seen.count(card_class) for card_class, size in enumerate(compiled.sizes)]
        return compiled.count(formula, sizes, self._lengths) * self._orders


class CountingJudge(HandJudge):
    certain: int

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        rule = deal.mulligan.keep if deal.mulligan else None
        given = lower(question.given, deck, deal, budget) if question.given else ALWAYS
        joint = both(lower(question.goal, deck, deal, budget), given)
        keep = keep_condition(deck, deal, budget)
        lands = deck.of_type("Land") if isinstance(rule, KeepByLands) else 0
        self._compiled = compiled = CompiledQuestion(
            [joint, keep], deck, deal, budget, also=[lands, weighed_rows(deck, deal)]
        )
        formulas = [compiled.compile(condition) for condition in (joint, given, keep)]
        self._joint, self._given, self._keep = (_Remainder(formula, compiled) for formula in formulas)
        self._has_given, self._budget, self._hand_size = question.given is not None, budget, deal.hand_size
        self.classes, self.sizes = compiled.layout.classes, compiled.sizes
        self.asked = compiled.layout.classes_in(formulas[0].cells)

        self._later = compiled.layout.lengths[1:]
        self._library = deck.size - deal.hand_size
        self._unseen_prizes = 0 if compiled.layout.has_prizes else deal.game.prizes
        # Counting draw by draw shares work between hands. That is no gain if each is judged once, and few are alike.
        alone = isinstance(deal.start, RedrawCards) and len(self._later) == 1 and _has_many_remainders(formulas[0])
        self._draws = _Draws(compiled, [0, *self._later], deal.hand_size, by_class=alone)
        # Replacements leave fewer cards to draw from, and every worth must be out of the same number.
        replaced = range(RedrawTwoCards.most + 1 if isinstance(deal.start, RedrawTwoCards) else 1)
        self.certain = math.lcm(*map(self._orders_of_later_draws, replaced))
        self._scale = self.certain // self._draws.all_ways
        self._refilling: dict[int, _Draws] = {}

    def _orders_of_later_draws(self, replaced: int) -> int:
        shuffled = max(0, self._library - replaced)
        return math.perm(shuffled, sum(self._later) - self._draws_from_bottom(replaced)) * factorial(replaced)

    def _draws_from_bottom(self, replaced: int) -> int:
        """In a small deck the last draws reach the cards that were replaced, which lie in a random order."""
        shuffled = max(0, self._library - replaced - self._unseen_prizes)
        return max(0, sum(self._later) - shuffled)

    def meets_keep_rule(self, hand: Hand) -> bool:
        return self._keep.final[hand] is TRUE

    def worth(self, kept: Hand, bottom: Hand) -> Worth:
        """Of a hand as dealt, or of part of it. `worth_of_refills` judges hands with new cards."""
        return self.best_worth(joined(kept, bottom), (kept,))

    def best_worth(self, hand: Hand, choices: Iterable[Hand]) -> Worth:
        """Choices that leave the same to do are counted once."""
        ways, joint_left, given_left = self._draws.ways, self._joint.final, self._given.final
        if self._has_given:
            pairs = {(joint_left[kept], given_left[kept]) for kept in choices}
            self._budget.spend(2 + 3 * len(pairs))
            joint, given = max([(ways(joint, hand), ways(given, hand)) for joint, given in pairs])
            return joint * self._scale, given * self._scale
        left = set(map(joint_left.__getitem__, choices))
        if TRUE in left:
            return self.certain, self.certain
        self._budget.spend(len(left))
        return max([ways(joint, hand) for joint in left]) * self._scale, self.certain

    def worth_of_refills(self, kept: Hand, bottom: Hand, budget: Budget) -> Worth:
        """The replacements come from the same library as the later draws, so they are one more stretch of it."""
        budget.spend(4)
        count, seen = len(bottom), kept + bottom
        lengths, reached = self._stretches_above_bottom(count)
        draws = self._refilling.get(count)
        if draws is None:
            draws = self._refilling[count] = _Draws(self._compiled, lengths, self._hand_size)
        orders = list(permutations(bottom)) if reached else [bottom]
        weight = self.certain * math.comb(self._library, count)

        def total(remainder: _Remainder) -> int:
            formulas = [self._with_cards(remainder.filling[kept], order, reached) for order in orders]
            return sum([draws.ways(formula, seen) for formula in formulas]) * weight // (draws.all_ways * len(orders))

        return total(self._joint), total(self._given) if self._has_given else weight

    def _stretches_above_bottom(self, replaced: int) -> tuple[list[int], list[int]]:
        """The lengths dealt from the shuffled cards, and the stretch of each draw that reaches those under them."""
        lengths, reached = [replaced, *self._later], []
        for _ in range(self._draws_from_bottom(replaced)):
            # Prizes are the last stretch, but are dealt before any draw.
            drawn = [stretch for stretch in range(1, len(self._compiled.layout.ends)) if lengths[stretch]]
            reached.append(drawn[-1] if drawn else len(lengths) - 1)
            lengths[reached[-1]] -= 1
        return lengths, reached

    def _with_cards(self, formula: Formula, cards: Hand, stretches: list[int]) -> Formula:
        if not stretches:
            return formula
        layout, logic = self._compiled.layout, self._compiled.logic
        for card_class, stretch in zip(cards, stretches, strict=False):
            formula = logic.after(formula, layout.cell(card_class, stretch), 1)
        for stretch in set(stretches):
            if stretches.count(stretch) == layout.lengths[stretch]:
                formula = logic.after(formula, 0, 0, layout.stretch_cells(stretch))
        return formula


def _has_many_remainders(formula: Formula) -> bool:
    """Whether it counts several cards in each of many separate sets, so that hands leave it in many states."""
    needs: dict[int, int] = {}
    for leaf in leaves_of(formula):
        for cells, need in leaf.needs:
            needs[cells] = max(need, needs.get(cells, 0))
    are_apart = sum(needs) == formula.cells
    return are_apart and math.prod(need + 1 for need in needs.values()) > _MANY_REMAINDERS


def keep_condition(deck: Deck, deal: Deal, budget: Budget) -> Lowered:
    """The deal's `KeepWhen` condition, or one that always holds."""
    if deal.mulligan and isinstance(deal.mulligan.keep, KeepWhen):
        return _in_hand(lower(deal.mulligan.keep.condition, deck, deal, budget), deal.hand_size)
    return ALWAYS


def _in_hand(condition: Lowered, hand_size: int) -> Lowered:
    """A keep rule sees the hand alone, even where it asks what could be cast later."""
    if isinstance(condition, Match):
        return Match(tuple(piece._replace(seen=hand_size, early=0) for piece in condition.pieces))
    if isinstance(condition, Gate):
        return Gate(condition.least, tuple(_in_hand(part, hand_size) for part in condition.parts))
    return Negation(_in_hand(condition.part, hand_size))
