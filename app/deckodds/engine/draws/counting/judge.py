"""The counter's judge of opening hands: the draws that give a hand what it lacks."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import permutations

from deckodds.budget import Budget
from deckodds.engine.combinatorics import deals, factorial
from deckodds.engine.draws.counting.compiled import CompiledQuestion
from deckodds.engine.draws.counting.counters import DrawCounter, count_deals, prefers_draws
from deckodds.engine.draws.counting.logic import TRUE, Formula, leaves_of
from deckodds.engine.draws.counting.matching import Lowered, as_fixed, both, keep_condition, lower
from deckodds.engine.opening.dealing import weighed_rows
from deckodds.engine.opening.plan import Hand, HandJudge, Worth, joined
from deckodds.model.condition import Question
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.start import KeepByLands, RedrawCards, RedrawTwoCards

_FEW_DRAWS = 16
_MANY_REMAINDERS = 5_000


class _Remainder:
    """What is left of a formula for other cards to do, by the cards in hand."""

    def __init__(self, formula: Formula, compiled: CompiledQuestion) -> None:
        logic, hand_cells = compiled.logic, compiled.layout.stretch_cells(0)
        self.filling: Callable[[Hand], Formula] = cache(
            lambda hand: logic.after(self.filling(hand[:-1]), 1 << hand[-1], 1) if hand else formula
        )
        """More cards may yet join the hand."""
        self.final = cache(lambda hand: logic.after(self.filling(hand), 0, 0, hand_cells))


class _Draws:
    """Counts the orders in which a library can deal the stretches, when `missing` cards are not in it."""

    def __init__(self, compiled: CompiledQuestion, lengths: list[int], missing: int, by_class: bool = False) -> None:
        self._compiled, self._lengths = compiled, lengths
        self._orders = math.prod(map(factorial, lengths))
        self.ways: Callable[[Formula, Hand], int] = self._by_class
        """Takes a formula, and the missing cards."""
        if not by_class and (sum(lengths) <= _FEW_DRAWS or prefers_draws(len(compiled.sizes), lengths)):
            self.ways = DrawCounter(compiled, compiled.sizes, lengths, missing).ways
        self.all_ways = deals(sum(compiled.sizes) - missing, lengths) * self._orders

    def _by_class(self, formula: Formula, seen: Hand) -> int:
        compiled = self._compiled
        compiled.logic.budget.spend(20 + self._orders.bit_length() // 200)
        sizes = [size - seen.count(card_class) for card_class, size in enumerate(compiled.sizes)]
        return count_deals(compiled, formula, sizes, self._lengths) * self._orders


class CountingJudge(HandJudge):
    certain: int

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        conditions, compiled = compile_with_keep_rule(question, deck, deal, budget)
        self._compiled, formulas = compiled, [compiled.compile(condition) for condition in conditions]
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
        return self._keep.final(hand) is TRUE

    def worth(self, kept: Hand, bottom: Hand) -> Worth:
        """Of a hand as dealt, or of part of it. `worth_of_refills` judges hands with new cards."""
        return self.best_worth(joined(kept, bottom), (kept,))

    def best_worth(self, hand: Hand, choices: Iterable[Hand]) -> Worth:
        """Choices that leave the same to do are counted once."""
        ways, joint_left, given_left = self._draws.ways, self._joint.final, self._given.final
        if self._has_given:
            pairs = {(joint_left(kept), given_left(kept)) for kept in choices}
            self._budget.spend(2 + 3 * len(pairs))
            joint, given = max([(ways(joint, hand), ways(given, hand)) for joint, given in pairs])
            return joint * self._scale, given * self._scale
        left = set(map(joint_left, choices))
        if TRUE in left:
            return self.certain, self.certain
        self._budget.spend(len(left))
        return max([ways(joint, hand) for joint in left]) * self._scale, self.certain

    def worth_of_refills(self, kept: Hand, bottom: Hand, budget: Budget) -> Worth:
        """The replacements come from the same library as the later draws, so they are one more stretch of it."""
        budget.spend(4)
        count, seen = len(bottom), kept + bottom
        lengths, reached = self._stretches_above_bottom(count)
        if count not in self._refilling:
            self._refilling[count] = _Draws(self._compiled, lengths, self._hand_size)
        draws = self._refilling[count]
        orders = list(permutations(bottom)) if reached else [bottom]
        weight = self.certain * math.comb(self._library, count)

        def total(remainder: _Remainder) -> int:
            formulas = [self._with_cards(remainder.filling(kept), order, reached) for order in orders]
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


def compile_with_keep_rule(
    question: Question, deck: Deck, deal: Deal, budget: Budget
) -> tuple[list[Lowered], CompiledQuestion]:
    """The goal with the given, the given alone and the keep rule, on classes that tell apart all that a start reads."""
    given = lower(question.given, deck, deal, budget)
    joint = both(lower(question.goal, deck, deal, budget), given)
    keep = keep_condition(deck, deal, budget)
    lands = deck.of_type("Land") if deal.mulligan and isinstance(deal.mulligan.keep, KeepByLands) else 0
    also = [lands, weighed_rows(deck, deal)]
    return [joint, given, keep], CompiledQuestion([joint, keep, *as_fixed(deck, deal)], deck, deal, budget, also)
