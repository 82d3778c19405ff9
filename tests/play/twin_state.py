"""The twin's game as a value: every card, and all that is still to happen."""

from itertools import combinations, count
from typing import NamedTuple

IN_LIBRARY = ("library", "top", "bottom")


class Copy(NamedTuple):
    row: int
    number: int = 0
    """It tells the copies of a row apart. Shuffled cards have none."""
    zone: str = "library"
    history: tuple = ()
    """Where it was at each deadline so far."""
    face: int = -1
    way: int = -1
    """The row whose types it has, and the way in which it was played, while it is in play or on the stack."""
    marks: tuple = ()
    is_token: bool = False

    @property
    def name(self):
        return self.row, self.number

    def mark(self, word):
        return dict(self.marks).get(word, 0)

    def marked(self, word, value):
        return self._replace(
            marks=tuple(sorted(item for item in (dict(self.marks) | {word: value}).items() if item[1]))
        )


class Frame(NamedTuple):
    steps: tuple
    card: tuple = ()
    that: tuple = ()
    x: int = 0
    moved: int = 0


class State(NamedTuple):
    cards: tuple
    top: tuple = ()
    """The names of the cards on top of the library, in order."""
    turn: int = 0
    pool: tuple = ()
    numbers: tuple = ()
    happened: tuple = ()
    """This turn's events, each with its card and its amount."""
    met: frozenset = frozenset()
    """The casts and moments of the question that are met."""
    stack: tuple = ()
    waiting: tuple = ()
    delayed: tuple = ()
    is_over: bool = False

    def at(self, *zones):
        return [card for card in self.cards if card.zone in zones]

    def find(self, name):
        return next((card for card in self.cards if card.name == name), None)

    def number(self, word):
        return dict(self.numbers).get(word, 0)

    def plus(self, word, amount):
        numbers = dict(self.numbers) | {word: self.number(word) + amount}
        return self._replace(numbers=tuple(sorted(item for item in numbers.items() if item[1])))

    def swap(self, old, new):
        cards = list(self.cards)
        if old:
            cards.remove(old)
        return self._replace(cards=tuple(sorted([*cards, new])))

    def mark(self, name, word, value):
        card = self.find(name)
        return self.swap(card, card.marked(word, value))

    def free_number(self, row):
        taken = {card.number for card in self.cards if card.row == row}
        return next(number for number in count(1) if number not in taken)

    @property
    def frame(self):
        return self.stack[0]

    def in_frame(self, **fields):
        return self._replace(stack=(self.frame._replace(**fields), *self.stack[1:]))


def some(items, size):
    return set(combinations(sorted(items), min(size, len(items))))


def is_in(row, cards):
    return cards is None or bool(cards.rows >> row & 1)
