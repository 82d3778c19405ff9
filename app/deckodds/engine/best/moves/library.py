"""The part of the library whose order is not known, and the cards under it, packed into one number.

Each kind has two fields: its copies among the shuffled cards, and its copies on the bottom. Piles add as numbers do.
"""

from collections.abc import Iterable, Iterator

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.best.values.piles import Cards, LazyDict
from deckodds.engine.combinatorics import choose

Library = int

Outcome = tuple[float, Cards, Library]
"""A chance, the cards that are seen, and the library after them."""

_FIELD = limits.CARDS.bit_length()
_FULL = (1 << _FIELD) - 1


class Libraries:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._kinds: list[int] = []
        self.one: LazyDict[int, Library] = LazyDict(self._give_fields)
        """By kind, a library of one shuffled card."""
        self.contents: LazyDict[Library, list[tuple[int, int, int]]] = LazyDict(
            lambda library: list(self._unpack(library))
        )
        """Each kind, with its shuffled copies and those on the bottom."""
        self.shuffled: LazyDict[Library, Library] = LazyDict(self._shuffled)
        self.size: LazyDict[Library, int] = LazyDict(
            lambda library: sum(count for _, count, _ in self.contents[library])
        )
        """Of the shuffled part."""
        self.outcomes: LazyDict[int, LazyDict[Library, list[Outcome]]] = LazyDict(
            lambda count: LazyDict(lambda library: self._outcomes(library, count))
        )
        """By the number of cards revealed."""

    def of(self, cards: Iterable[int]) -> Library:
        return sum(map(self.one.__getitem__, cards))

    def under(self, cards: Iterable[int]) -> Library:
        return self.of(cards) << _FIELD

    def copies(self, kind: int, shuffled: int, bottom: int = 0) -> Library:
        return self.one[kind] * (shuffled + (bottom << _FIELD))

    def renamed(self, library: Library, kinds: LazyDict[int, int], with_bottom: bool) -> Library:
        contents, one = self.contents[library], self.one
        self._budget.spend(1 + len(contents) // 3)
        if with_bottom:
            return sum([one[kinds[kind]] * (count + (bottom << _FIELD)) for kind, count, bottom in contents])
        return sum([one[kinds[kind]] * count for kind, count, _ in contents])

    def when_dry(self, library: Library) -> tuple[Cards, Library]:
        """All the shuffled cards, and the library once those on the bottom have taken their place."""
        contents = self.contents[library]
        cards = tuple(kind for kind, count, _ in contents for _ in range(count))
        return cards, sum(self.copies(kind, bottom) for kind, _, bottom in contents)

    def _give_fields(self, kind: int) -> Library:
        self._kinds.append(kind)
        return 1 << 2 * _FIELD * (len(self._kinds) - 1)

    def _unpack(self, library: Library) -> Iterator[tuple[int, int, int]]:
        self._budget.spend(2 + len(self._kinds) // 3 + len(self._kinds) ** 2 // 2_000)
        for kind in self._kinds:
            if not library:
                return
            if fields := library & (1 << 2 * _FIELD) - 1:
                yield kind, fields & _FULL, fields >> _FIELD
            library >>= 2 * _FIELD

    def _shuffled(self, library: Library) -> Library:
        self._budget.spend(1 + len(self.contents[library]) // 2)
        return sum(self.one[kind] * (count + bottom) for kind, count, bottom in self.contents[library])

    def _outcomes(self, library: Library, count: int) -> list[Outcome]:
        contents, size = self.contents[library], self.size[library]
        bulk = 1 + count // 12 + len(self._kinds) // 40
        self._budget.spend(3 + bulk * len(contents) // 2)
        if count > size:
            cards, rest = self.when_dry(library)
            more = self.outcomes[min(count - size, self.size[rest])][rest]
            return [(chance, cards + seen, after) for chance, seen, after in more]
        if count == 1:
            return [(copies / size, (kind,), library - self.one[kind]) for kind, copies, _ in contents if copies]
        found: list[tuple[int, Cards, Library]] = [(1, (), library)]
        to_come = size
        for kind, copies, _ in contents:
            to_come -= copies
            one = self.one[kind]
            self._budget.spend(bulk * len(found) * (2 + min(copies, count)) // 2)
            found = [
                (ways * choose(copies, taken), seen + (kind,) * taken, rest - one * taken)
                for ways, seen, rest in found
                for taken in range(max(0, count - len(seen) - to_come), min(copies, count - len(seen)) + 1)
            ]
        every = choose(size, count)
        return [(ways / every, seen, rest) for ways, seen, rest in found]
