"""Rows for the kernel's tables, gathered in Python: sets of cards, mana and prices."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import Any

from deckodds.budget import Budget
from deckodds.engine.cards.parts import union_of
from deckodds.engine.rules.layout import NONE, Bundle, ManaRow, ManaType, Need, PriceRow, Span
from deckodds.errors import DeckoddsError
from deckodds.model.condition import CardSet, Rows
from deckodds.model.mana import ANY, COLOURS, Cost, payments

SYMBOLS = COLOURS + "S"
"""A bit for each. Higher bits mark the mana of an Aura's hosts."""

_STEPS_A_ROW = 4


def colour_bits(colours: Iterable[str]) -> int:
    return sum({1 << SYMBOLS.index(colour) for colour in colours})


def too_much_to_play() -> DeckoddsError:
    return DeckoddsError("too_large", "These cards and this question are too much to play. Use fewer cards or steps.")


class Writer:
    """`kinds` gives each kind's rows. `costs` are all that can be paid, and say which colours to tell apart."""

    def __init__(self, kinds: Sequence[Rows], costs: Iterable[Cost], budget: Budget) -> None:
        self.kinds, self.budget = kinds, budget
        self.rows: dict[str, list[Any]] = defaultdict(list)
        self.wanted_colours = colour_bits(
            letter for cost in costs for letter in "".join(cost.symbols) if letter in SYMBOLS
        )
        self._spans: dict[tuple[str, tuple[Any, ...]], Span] = {}
        self.sets: dict[Rows, int] = {}
        self._prices: dict[Cost, list[int]] = {}

    def add(self, table: str, rows: Iterable[Any]) -> Span:
        """Equal runs of rows are written once."""
        key = table, tuple(rows)
        if key not in self._spans:
            self._spans[key] = self.append(*key)
        return self._spans[key]

    def append(self, table: str, rows: Sequence[Any]) -> Span:
        self.budget.spend(len(rows) * _STEPS_A_ROW if table not in ("links", "is_member") else 1 + len(rows) // 8)
        start = len(self.rows[table])
        self.rows[table] += rows
        return Span(start, start + len(rows)) if rows else Span()

    def one(self, table: str, row: Any) -> int:
        return self.add(table, [row]).start

    def copy_into(self, record: Any, *tables: str) -> None:
        """Those tables, or else all."""
        for table in tables or list(self.rows):
            rows = self.rows[table]
            if len(rows) > len(record[table]):
                raise too_much_to_play()
            if rows:
                record[table][: len(rows)] = rows

    def set_of(self, cards: CardSet | Rows | None) -> int:
        if cards is None:
            return NONE
        rows = cards.rows if isinstance(cards, CardSet) else cards
        if rows not in self.sets:
            self.sets[rows] = self.append("is_member", [bool(kind & rows) for kind in self.kinds]).start
        return self.sets[rows]

    def set_or_any(self, cards: CardSet | None) -> int:
        """`NONE` too for a set that leaves nothing out."""
        return NONE if cards is None or all(kind & cards.rows for kind in self.kinds) else self.set_of(cards)

    def prices(self, cost: Cost | None) -> list[int]:
        """One for each way to read its two-brid symbols."""
        cost = cost or Cost(())
        if cost not in self._prices:
            self._prices[cost] = [self._price(needs) for needs in payments(cost)]
        return self._prices[cost]

    def _price(self, needs: Counter[str]) -> int:
        generic, index = needs.pop(ANY, 0), NONE
        pips: Counter[int] = Counter()
        unions: set[int] = set()
        for pip in sorted(map(colour_bits, needs.elements()), key=int.bit_count, reverse=True):
            index = self._price_of_pips(0, pips, unions, index)
            pips[pip] += 1
            unions |= {pip, *(union | pip for union in unions)}
        return self._price_of_pips(generic, pips, unions, index)

    def _price_of_pips(self, generic: int, pips: Counter[int], unions: set[int], rest: int) -> int:
        """The last of the pips is paid first."""
        self.budget.spend(5 + len(unions) * len(pips) // 4)
        needs = [
            Need(union, sum(n for pip, n in pips.items() if not pip & ~union))
            for union in sorted(unions, key=lambda bits: (bits.bit_count(), bits))
        ]
        return self.one(
            "prices", PriceRow(generic, pips.total(), self.add("needs", needs), next(reversed(pips), 0), rest)
        )

    def bits_that_matter(self, colours: str) -> int:
        return colour_bits(colours) & self.wanted_colours

    def bundle(self, mana: Iterable[int], only_for: CardSet | None = None, lasts: bool = False) -> Bundle:
        """From each mana's colour bits."""
        counts, restriction = Counter(sorted(mana)), self.set_of(only_for)
        rows = [
            ManaRow(self.one("mana_types", ManaType(bits, restriction, lasts)), count) for bits, count in counts.items()
        ]
        return Bundle(self.add("mana", rows), counts.total(), union_of(counts), restriction)

    def with_colours_chosen(self, bundle: tuple[str, ...]) -> list[tuple[int, ...]]:
        """Each way to settle the colours of a bundle, leaving out colours that no cost wants where another would do."""
        runs = [({self.bits_that_matter(one) for one in mana} - {0} or {0}, n) for mana, n in Counter(bundle).items()]
        self.budget.spend(prod(comb(len(colours) + n - 1, n) for colours, n in runs) * (2 + len(bundle)))
        choices = product(*(combinations_with_replacement(sorted(colours), n) for colours, n in runs))
        return [sum(choice, ()) for choice in choices]


def undominated(bundles: Iterable[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Without repeats, nor a bundle of useless colours where another is as large."""
    different = list(dict.fromkeys(tuple(sorted(bundle)) for bundle in bundles))
    best = max(different, key=lambda bundle: (len(bundle), any(bundle)), default=())
    return [bundle for bundle in different if any(bundle) or bundle == best or len(bundle) > len(best)]
