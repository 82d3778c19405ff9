"""What is left of the question, as cards are counted, casts are paid and deadlines pass."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from deckodds.budget import Budget
from deckodds.engine.best.piles import Table

Pieces = int
"""A set of the question's pieces, as bits. A piece is a set of cards in one zone at one deadline."""

Shortfall = tuple[tuple[Pieces, int], ...]
"""Single pieces, each with the cards that it still needs."""


class Needs(NamedTuple):
    """Pieces that no card serves twice. There is a shortfall for each way to place the cards counted so far."""

    shortfalls: frozenset[Shortfall]

    @property
    def pieces(self) -> Pieces:
        return sum({piece for shortfall in self.shortfalls for piece, _ in shortfall})


class Unpaid(NamedTuple):
    goal: int
    turn: int


class AtLeast(NamedTuple):
    least: int
    parts: tuple["Formula", ...]


class Opposite(NamedTuple):
    part: "Formula"


Leaf = Needs | Unpaid
Formula = bool | Leaf | AtLeast | Opposite


def needs(shortfalls: Iterable[Shortfall]) -> Formula:
    ways = frozenset(shortfalls)
    if () in ways:
        return True
    return Needs(ways) if ways else False


def at_least(least: int, parts: Iterable[Formula]) -> Formula:
    undecided = []
    for part in parts:
        if part is True:
            least -= 1
        elif part is not False:
            undecided.append(part)
    if not 0 < least <= len(undecided):
        return least <= 0
    return undecided[0] if len(undecided) == 1 else AtLeast(least, tuple(undecided))


def opposite(part: Formula) -> Formula:
    if isinstance(part, bool):
        return not part
    return part.part if isinstance(part, Opposite) else Opposite(part)


class Progress:
    """One formula that may be left. Equal formulas share one object, which remembers what follows from it."""

    def __init__(self, formula: Formula, known: "Progresses") -> None:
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
        self.counting: Table[tuple[Pieces, ...], Progress] = Table(self._counting)
        """After cards are counted for good, each given as the pieces that it can serve."""
        self.paying: Table[int, Progress] = Table(self._paying)
        self._judged: dict[tuple[int, tuple[Pieces, ...]], Progress] = {}

    def _note(self, leaf: Leaf, wanted: bool) -> None:
        if isinstance(leaf, Needs):
            self._size += sum(map(len, leaf.shortfalls))
            self.pieces |= leaf.pieces
            self.only_wants_more &= wanted
            self.last_turn = max(self.last_turn, self._known.last_turn_of(leaf.pieces))
        else:
            self._size += 1
            self.last_turn = max(self.last_turn, leaf.turn)
            if wanted:
                self.goals[leaf.goal] = leaf.turn

    def judged(self, turn: int, cards: tuple[Pieces, ...]) -> "Progress":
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

    def giving_up(self, goals: list[int]) -> "Progress":
        return self._changed(lambda leaf: False if isinstance(leaf, Unpaid) and leaf.goal in goals else leaf)

    def _paying(self, goal: int) -> "Progress":
        return self._changed(lambda leaf: True if isinstance(leaf, Unpaid) and leaf.goal == goal else leaf)

    def _counting(self, cards: tuple[Pieces, ...]) -> "Progress":
        return self._changed(lambda leaf: self._served(leaf, cards) if isinstance(leaf, Needs) else leaf)

    def _served(self, leaf: Needs, cards: tuple[Pieces, ...]) -> Formula:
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

    def _changed(self, change: Callable[[Leaf], Formula]) -> "Progress":
        self._known.budget.spend(5 + 5 * self._size)
        return self._known[_rewritten(self._formula, change)]


class Progresses(dict[Formula, Progress]):
    """Every formula met so far."""

    def __init__(self, piece_turns: list[int], budget: Budget) -> None:
        self.budget = budget
        self.last_turn_of = Table[Pieces, int](
            lambda pieces: max(turn for index, turn in enumerate(piece_turns) if pieces >> index & 1)
        ).__getitem__

    def __missing__(self, formula: Formula) -> Progress:
        self[formula] = progress = Progress(formula, self)
        return progress


def _placed(shortfall: Shortfall, card: Pieces) -> list[Shortfall]:
    """What is short after each place that the card can take."""
    return [
        shortfall[:index] + (((piece, count - 1),) if count > 1 else ()) + shortfall[index + 1 :]
        for index, (piece, count) in enumerate(shortfall)
        if piece & card
    ] or [shortfall]


def _leaves(formula: Formula, wanted: bool) -> Iterator[tuple[Leaf, bool]]:
    if isinstance(formula, AtLeast):
        for part in formula.parts:
            yield from _leaves(part, wanted)
    elif isinstance(formula, Opposite):
        yield from _leaves(formula.part, not wanted)
    elif not isinstance(formula, bool):
        yield formula, wanted


def _rewritten(formula: Formula, change: Callable[[Leaf], Formula]) -> Formula:
    if isinstance(formula, AtLeast):
        return at_least(formula.least, [_rewritten(part, change) for part in formula.parts])
    if isinstance(formula, Opposite):
        return opposite(_rewritten(formula.part, change))
    return formula if isinstance(formula, bool) else change(formula)
