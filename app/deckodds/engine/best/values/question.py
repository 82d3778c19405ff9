"""A question as a formula, and what is left of it as cards are counted, casts are paid and deadlines pass."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.best.values.piles import LazyDict
from deckodds.engine.draws.counting import matching
from deckodds.engine.draws.counting.matching import keep_condition
from deckodds.model.condition import Cast, Condition, Count, Distinct, Not, Question, Rows, Some, Zone, spelt_out
from deckodds.model.deck import Deck
from deckodds.model.game import Deal

Pieces = int
"""A set of the question's pieces, as bits. A piece is a set of cards in one zone at one deadline."""

Shortfall = tuple[tuple[Pieces, int], ...]
"""Single pieces, each with the cards that it still needs."""


class Lacking(NamedTuple):
    """Pieces that no card serves twice. There is a shortfall for each way to place the cards counted so far."""

    shortfalls: frozenset[Shortfall]

    @property
    def pieces(self) -> Pieces:
        return sum({piece for shortfall in self.shortfalls for piece, _ in shortfall})


class Unpaid(NamedTuple):
    goal: int
    turn: int


class EnoughOf(NamedTuple):
    least: int
    parts: tuple["Formula", ...]


class Unless(NamedTuple):
    part: "Formula"


Leaf = Lacking | Unpaid
Formula = bool | Leaf | EnoughOf | Unless


def needs(shortfalls: Iterable[Shortfall]) -> Formula:
    ways = frozenset(shortfalls)
    if () in ways:
        return True
    return Lacking(ways) if ways else False


def at_least(least: int, parts: Iterable[Formula]) -> Formula:
    undecided = []
    for part in parts:
        if part is True:
            least -= 1
        elif part is not False:
            undecided.append(part)
    if not 0 < least <= len(undecided):
        return least <= 0
    return undecided[0] if len(undecided) == 1 else EnoughOf(least, tuple(undecided))


def opposite(part: Formula) -> Formula:
    if isinstance(part, bool):
        return not part
    return part.part if isinstance(part, Unless) else Unless(part)


class Remainder:
    """One formula that may be left. Equal formulas share one object, which remembers what follows from it."""

    def __init__(self, formula: Formula, known: "Remainders") -> None:
        self._formula, self._known = formula, known
        self.verdict = formula if isinstance(formula, bool) else None
        self.pieces: Pieces = 0
        self.goals: dict[int, int] = {}
        """The casts that it may help to pay, with the turn of each."""
        self.last_turn = 0
        self.only_wants_more = True
        """Whether no card can count against it."""
        self._size = 0
        for leaf, wanted in _leaves(formula, True):
            self._note(leaf, wanted)
        self.counting: LazyDict[tuple[Pieces, ...], Remainder] = LazyDict(self._counting)
        """After cards are counted for good, each given as the pieces that it can serve."""
        self.paying: LazyDict[int, Remainder] = LazyDict(self._paying)
        self._judged: dict[tuple[int, tuple[Pieces, ...]], Remainder] = {}

    def _note(self, leaf: Leaf, wanted: bool) -> None:
        if isinstance(leaf, Lacking):
            self._size += sum(map(len, leaf.shortfalls))
            self.pieces |= leaf.pieces
            self.only_wants_more &= wanted
            self.last_turn = max(self.last_turn, self._known.last_turn_of(leaf.pieces))
        else:
            self._size += 1
            self.last_turn = max(self.last_turn, leaf.turn)
            if wanted:
                self.goals[leaf.goal] = leaf.turn

    def judged(self, turn: int, cards: tuple[Pieces, ...]) -> "Remainder":
        """At the end of a turn. `cards` are those not yet counted for good, as the due pieces that each can serve."""

        def judge(leaf: Leaf) -> Formula:
            if isinstance(leaf, Unpaid):
                return leaf if leaf.turn > turn else False
            if self._known.last_turn_of(leaf.pieces) <= turn:
                return self._served(leaf, cards) is True
            return needs(filter(is_possible, leaf.shortfalls))

        def is_possible(shortfall: Shortfall) -> bool:
            due = [(piece, count) for piece, count in shortfall if self._known.last_turn_of(piece) <= turn]
            return all(count <= sum(1 for card in cards if card & piece) for piece, count in due)

        if (turn, cards) not in self._judged:
            self._judged[turn, cards] = self._changed(judge)
        return self._judged[turn, cards]

    def giving_up(self, goals: list[int]) -> "Remainder":
        return self._changed(lambda leaf: False if isinstance(leaf, Unpaid) and leaf.goal in goals else leaf)

    def _paying(self, goal: int) -> "Remainder":
        return self._changed(lambda leaf: True if isinstance(leaf, Unpaid) and leaf.goal == goal else leaf)

    def _counting(self, cards: tuple[Pieces, ...]) -> "Remainder":
        return self._changed(lambda leaf: self._served(leaf, cards) if isinstance(leaf, Lacking) else leaf)

    def _served(self, leaf: Lacking, cards: tuple[Pieces, ...]) -> Formula:
        shortfalls, pieces = set(leaf.shortfalls), leaf.pieces
        for card in cards:
            if card & pieces and () not in shortfalls:
                self._known.budget.spend(2 * sum(map(len, shortfalls)))
                shortfalls = self._least({less for shortfall in shortfalls for less in _placed(shortfall, card)})
        return needs(shortfalls)

    def _least(self, shortfalls: set[Shortfall]) -> set[Shortfall]:
        """Without those that need all that another does, and more."""
        if len(shortfalls) == 1:
            return shortfalls
        self._known.budget.spend(3 * len(shortfalls) ** 2)
        counts = {shortfall: Counter(dict(shortfall)) for shortfall in shortfalls}
        return {mine for mine in shortfalls if not any(other < counts[mine] for other in counts.values())}

    def _changed(self, change: Callable[[Leaf], Formula]) -> "Remainder":
        self._known.budget.spend(5 + 5 * self._size)
        return self._known[_rewritten(self._formula, change)]


class Remainders(dict[Formula, Remainder]):
    """Every formula met so far."""

    def __init__(self, piece_turns: list[int], budget: Budget) -> None:
        self.budget = budget
        self.last_turn_of = LazyDict[Pieces, int](
            lambda pieces: max(turn for index, turn in enumerate(piece_turns) if pieces >> index & 1)
        ).__getitem__

    def __missing__(self, formula: Formula) -> Remainder:
        self[formula] = progress = Remainder(formula, self)
        return progress


def _placed(shortfall: Shortfall, card: Pieces) -> list[Shortfall]:
    """What is short after each place that the card can take."""
    return [
        shortfall[:index] + (((piece, count - 1),) if count > 1 else ()) + shortfall[index + 1 :]
        for index, (piece, count) in enumerate(shortfall)
        if piece & card
    ] or [shortfall]


def _leaves(formula: Formula, wanted: bool) -> Iterator[tuple[Leaf, bool]]:
    if isinstance(formula, EnoughOf):
        for part in formula.parts:
            yield from _leaves(part, wanted)
    elif isinstance(formula, Unless):
        yield from _leaves(formula.part, not wanted)
    elif not isinstance(formula, bool):
        yield formula, wanted


def _rewritten(formula: Formula, change: Callable[[Leaf], Formula]) -> Formula:
    if isinstance(formula, EnoughOf):
        return at_least(formula.least, [_rewritten(part, change) for part in formula.parts])
    if isinstance(formula, Unless):
        return opposite(_rewritten(formula.part, change))
    return formula if isinstance(formula, bool) else change(formula)


class AskedCards(NamedTuple):
    rows: Rows
    zone: Zone
    turn: int
    """0 is the opening hand."""


class Asked:
    """`joint` is the goal together with the `given`, and `keep` is the mulligan's rule."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        self._deal, self._budget = deal, budget
        self._bits: dict[AskedCards, Pieces] = {}
        self.casts: list[Cast] = []
        goal = self._formula(spelt_out(question.goal, budget))
        given = self._formula(spelt_out(question.given, budget)) if question.given else True
        keep = self._keep_formula(keep_condition(deck, deal, budget))
        known = Remainders([piece.turn for piece in self._bits], budget)
        self.joint, self.given, self.keep = known[at_least(2, (goal, given))], known[given], known[keep]
        self.won, self.lost = known[True], known[False]
        self.in_zone: LazyDict[Zone, Pieces] = LazyDict(
            lambda zone: sum(bit for piece, bit in self._bits.items() if piece.zone == zone)
        )
        self.due: LazyDict[int, Pieces] = LazyDict(
            lambda turn: sum(bit for piece, bit in self._bits.items() if piece.turn == turn)
        )
        self.to_come: LazyDict[int, Pieces] = LazyDict(
            lambda turn: sum(bit for piece, bit in self._bits.items() if piece.turn >= turn)
        )
        """The pieces whose deadline has not passed when a turn begins."""

    def pieces_of(self, row: int) -> Pieces:
        self._budget.spend(len(self._bits) // 8)
        return sum(bit for piece, bit in self._bits.items() if piece.rows >> row & 1)

    def _formula(self, condition: Condition) -> Formula:
        self._budget.spend(10)
        if isinstance(condition, Count):
            piece = self._piece(condition)
            too_many = False if condition.high is None else self._matching([(piece, condition.high + 1)])
            return at_least(2, (self._matching([(piece, condition.low)]), opposite(too_many)))
        if isinstance(condition, Distinct):
            return self._matching((self._piece(count), count.low) for count in condition.pieces)
        if isinstance(condition, Not):
            return opposite(self._formula(condition.part))
        if isinstance(condition, Some):
            if condition.count == 1:
                return at_least(1, self._pooled(condition.parts))
            return at_least(condition.count, [self._formula(part) for part in condition.parts])
        self.casts.append(condition)
        return Unpaid(len(self.casts) - 1, self._deal.turn_to_cast(condition))

    def _keep_formula(self, rule: matching.Lowered) -> Formula:
        if isinstance(rule, matching.Match):
            return self._matching((AskedCards(piece.rows, piece.zone, 0), piece.need) for piece in rule.pieces)
        if isinstance(rule, matching.Gate):
            return at_least(rule.least, [self._keep_formula(part) for part in rule.parts])
        return opposite(self._keep_formula(rule.part))

    def _piece(self, count: Count) -> AskedCards:
        turn = 0 if count.zone == "prizes" else self._deal.deadline_of(count).number
        return AskedCards(count.cards.rows, count.zone, turn)

    def _pooled(self, options: tuple[Condition, ...]) -> list[Formula]:
        """`A or B` for single cards is one card of `[A or B]`, so that the two can be one kind."""
        pools: dict[AskedCards, Rows] = {}
        others = []
        for option in options:
            if isinstance(option, Count) and option.low == 1 and option.high is None:
                where = self._piece(option)._replace(rows=0)
                pools[where] = pools.get(where, 0) | option.cards.rows
            else:
                others.append(self._formula(option))
        return others + [self._matching([(where._replace(rows=rows), 1)]) for where, rows in pools.items()]

    def _matching(self, wanted: Iterable[tuple[AskedCards, int]]) -> Formula:
        """Pieces that share no cards are judged apart, so that each is forgotten as soon as it is met."""
        groups: dict[Rows, Counter[Pieces]] = {}
        for piece, count in wanted:
            if count and not piece.rows:
                return False
            if count:
                self._budget.spend(6 + len(groups) // 8)
                rows, group = piece.rows, Counter({self._bits.setdefault(piece, 1 << len(self._bits)): count})
                for others in [others for others in groups if others & piece.rows]:
                    rows |= others
                    group += groups.pop(others)
                groups[rows] = group
        return at_least(len(groups), [needs([tuple(sorted(group.items()))]) for group in groups.values()])
