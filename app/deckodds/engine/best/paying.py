"""Paying costs. A source that has a choice to make, or a reason to wait, is tapped only when its mana is wanted."""

from collections.abc import Iterator
from typing import NamedTuple

from deckodds.engine.best.catalogue import Catalogue
from deckodds.engine.best.mana import Pool, Price, leftovers
from deckodds.engine.best.parts import Check, Tap
from deckodds.engine.best.piles import Cards, Table, minus, plus
from deckodds.engine.best.position import READY, TAPPED, Board, Permanent


class Funds(NamedTuple):
    board: Board
    pool: Pool
    used_up: Board = ()
    """The sources that tap once, and have left play."""


class Paying:
    def __init__(self, catalogue: Catalogue) -> None:
        self._kinds, self._bodies, self._budget = catalogue.kinds, catalogue.bodies, catalogue.budget
        self._hand_matters = bool(catalogue.uses.in_hand_checks)
        self._leftovers: Table[tuple[Pool, Price, int], list[Pool]] = Table(lambda key: leftovers(*key, self._budget))
        self._after_one_tap: Table[tuple[Funds, Cards], list[Funds]] = Table(self._each_tap)
        self._ways: Table[tuple[Board, Pool, Cards, Price, int], list[Funds]] = Table(lambda key: self._pay(*key))
        self.plain_mana: Table[Board, tuple[Board, Pool]] = Table(self._plain_mana)
        """The board once every source that taps itself has done so, and their mana."""

    def ways_to_pay(self, board: Board, pool: Pool, hand: Cards, price: Price, spell_sets: int = 0) -> list[Funds]:
        """`spell_sets` are those of the card being cast, which reductions and restricted mana look at."""
        return self._ways[board, pool, hand if self._hand_matters else (), price, spell_sets]

    def holds(self, check: Check, board: Board, hand: Cards) -> bool:
        cards = hand if check.in_hand else [permanent.kind for permanent in board]
        return check.low <= sum(1 for kind in cards if self._kinds[kind].sets & check.among) <= check.high

    def tapping(self, funds: Funds, hand: Cards, source: Permanent, tap: Tap) -> Iterator[Funds]:
        others = minus(funds.board, (source,))
        if not all(self.holds(check, others, hand) for check in tap.needs):
            return
        times = sum(1 for each in funds.board if self._kinds[each.kind].sets & tap.per) if tap.per else 1
        board = others if tap.once else plus(others, (Permanent(source.kind, source.body, TAPPED),))
        used_up = plus(funds.used_up, (source,)) if tap.once else funds.used_up
        for rest in self._leftovers[funds.pool, tap.paying, 0] if tap.paying else (funds.pool,):
            for bundle in tap.bundles:
                self._budget.spend(5 + (len(board) + len(rest) + len(bundle) * times) // 3)
                yield Funds(board, plus(rest, bundle * times), used_up)

    def _plain_mana(self, board: Board) -> tuple[Board, Pool]:
        self._budget.spend(3 + len(board))
        sources = [each for each in board if each.state == READY and self._bodies[each.body].taps_itself]
        tapped = plus(minus(board, sources), [Permanent(each.kind, each.body, TAPPED) for each in sources])
        return tapped, tuple(mana for each in sources for mana in self._bodies[each.body].taps[0].bundles[0])

    def _each_tap(self, key: tuple[Funds, Cards]) -> list[Funds]:
        funds, hand = key
        self._budget.spend(2 + len(funds.board) // 3)
        ready = [source for source in dict.fromkeys(funds.board) if source.state == READY]
        taps = [(source, tap) for source in ready for tap in self._bodies[source.body].taps]
        return [after for source, tap in taps for after in self.tapping(funds, hand, source, tap)]

    def reachable(self, start: Funds, hand: Cards) -> list[Funds]:
        """By tapping any sources, fewest first."""
        found, known = [start], {start}
        for funds in found:
            following = self._after_one_tap[funds, hand]
            self._budget.spend(1 + len(following) * (1 + len(funds.board) // 4))
            for after in following:
                if after not in known:
                    known.add(after)
                    found.append(after)
        return found

    def _pay(self, board: Board, pool: Pool, hand: Cards, price: Price, spell_sets: int) -> list[Funds]:
        """Leaves out any way that taps a source which another way could still tap afterwards."""
        self._budget.spend(5 + len(board) // 2)
        reductions = [reduction for each in board for reduction in self._bodies[each.body].reductions]
        if less := sum(less for among, less in reductions if among & spell_sets):
            price = price.lowered(less)
        if not price.least:
            return [Funds(board, pool)]
        ways: list[Funds] = []
        covered: set[Funds] = set()
        for funds in self.reachable(Funds(board, pool), hand):
            for rest in self._leftovers[funds.pool, price, spell_sets] if len(funds.pool) >= price.least else ():
                way = Funds(funds.board, rest, funds.used_up)
                if way not in covered:
                    ways.append(way)
                    covered.update(self.reachable(way, hand))
        return ways
