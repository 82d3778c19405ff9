"""Paying costs and moving cards between zones, and what that does to the question."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckodds.engine.best.reading.catalogue import PlayableCards
from deckodds.engine.best.values.parts import (
    READY,
    TAPPED,
    WAITING,
    Board,
    CardPlay,
    CountCheck,
    InAnyOrder,
    Permanent,
    Position,
    Respond,
    Steps,
    Tapping,
    Transition,
)
from deckodds.engine.best.values.piles import Cards, LazyDict, Pool, Price, leftovers, minus, picks, plus
from deckodds.engine.best.values.question import Remainder
from deckodds.model.condition import Zone


class Funds(NamedTuple):
    board: Board
    pool: Pool
    used_up: Board = ()
    """The sources that tap once, and have left play."""


class Payer:
    """A source that has a choice to make, or a reason to wait, is tapped only when its mana is wanted."""

    def __init__(self, catalogue: PlayableCards) -> None:
        self._kinds, self._bodies, self._budget = catalogue.kinds, catalogue.bodies, catalogue.budget
        self._hand_matters = bool(catalogue.uses.in_hand_checks)
        self._leftovers: LazyDict[tuple[Pool, Price, int], list[Pool]] = LazyDict(
            lambda key: leftovers(*key, self._budget)
        )
        self._after_one_tap: LazyDict[tuple[Funds, Cards], list[Funds]] = LazyDict(self._each_tap)
        self._ways: LazyDict[tuple[Board, Pool, Cards, Price, int], list[Funds]] = LazyDict(lambda key: self._pay(*key))
        self.plain_mana: LazyDict[Board, tuple[Board, Pool]] = LazyDict(self._plain_mana)
        """The board once every source that taps itself has done so, and their mana."""

    def ways_to_pay(self, board: Board, pool: Pool, hand: Cards, price: Price, spell_sets: int = 0) -> list[Funds]:
        """`spell_sets` are those of the card being cast, which reductions and restricted mana look at."""
        return self._ways[board, pool, hand if self._hand_matters else (), price, spell_sets]

    def holds(self, check: CountCheck, board: Board, hand: Cards) -> bool:
        cards = hand if check.in_hand else [permanent.kind for permanent in board]
        return check.low <= sum(1 for kind in cards if self._kinds[kind].sets & check.among) <= check.high

    def tapping(self, funds: Funds, hand: Cards, source: Permanent, tap: Tapping) -> Iterator[Funds]:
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


class Zones:
    def __init__(self, catalogue: PlayableCards) -> None:
        self._catalogue, self._asked, self._budget = catalogue, catalogue.asked, catalogue.budget
        self._kinds, self._bodies = catalogue.kinds, catalogue.bodies
        self.paying = Payer(catalogue)

    def losing(self, progress: Remainder, cards: Iterable[int]) -> Remainder:
        """A card that leaves the game serves only the deadlines that it has met."""
        served = [self._kinds[card].served for card in cards]
        return progress.counting[tuple(served)] if any(served) else progress

    def staying(self, progress: Remainder, cards: Iterable[int], turn: int, zone: Zone = "drawn") -> Remainder:
        """For cards that will be in this zone for the rest of the game."""
        open_pieces = self._asked.to_come[turn] & self._asked.in_zone[zone]
        kinds = [self._kinds[card] for card in cards]
        pieces = [kind.served | kind.pieces & open_pieces for kind in kinds]
        return progress.counting[tuple(pieces)] if any(pieces) else progress

    def using_up(self, progress: Remainder, used: Board, turn: int) -> Remainder:
        for each in used:
            if self._bodies[each.body].lost_when_used:
                progress = self.losing(progress, (each.kind,))
            else:
                progress = self.staying(progress, (each.kind,), turn)
        return progress

    def with_funds(self, position: Position, funds: Funds) -> Position:
        progress = self.using_up(position.progress, funds.used_up, position.turn)
        return position._replace(board=funds.board, pool=funds.pool, progress=progress)

    def among(self, cards: Iterable[int], among: int) -> Cards:
        return tuple([card for card in cards if self._kinds[card].sets & among])

    def in_play_among(self, board: Board, among: int) -> Board:
        return tuple([each for each in board if self._kinds[each.kind].sets & among])

    def discards(self, position: Position, count: int, among: int) -> list[Transition]:
        return [
            Transition(
                position._replace(hand=minus(position.hand, cards), progress=self.losing(position.progress, cards)),
                (("discard", cards, ""),),
            )
            for cards in picks(self.among(position.hand, among), count, self._budget)
        ]

    def sacrifices(self, position: Position, count: int, among: int) -> list[Transition]:
        moves = []
        for gone in picks(self.in_play_among(position.board, among), count, self._budget):
            cards = tuple(each.kind for each in gone)
            after = position._replace(board=minus(position.board, gone), progress=self.losing(position.progress, cards))
            moves.append(Transition(after, (("sacrifice", cards, ""),)))
        return moves

    def entering(self, position: Position, card: int, play: CardPlay, tapped: bool = False) -> tuple[Position, str]:
        """Its steps and then its triggers are next. Also gives the log's detail."""
        assert play.body is not None
        board = position.board
        state = WAITING if play.must_wait else READY
        if play.enchants and all(host.state == TAPPED for host in self.in_play_among(board, play.enchants)):
            state = WAITING
        fails_check = play.untapped_if and not self.paying.holds(play.untapped_if, board, position.hand)
        if tapped or play.enters_tapped or fails_check:
            state = TAPPED
        pending = play.steps + self.triggered_by(card, board) + position.pending
        if pending and self._catalogue.uses.may_spoil_a_tap:
            pending = (self._catalogue.step[Respond()], *pending)
        board = plus(board, (Permanent(card, play.body, state),))
        return position._replace(board=board, pending=pending), "tapped" if state == TAPPED else ""

    def triggered_by(self, card: int, board: Board) -> Steps:
        sets = self._kinds[card].sets & self._catalogue.uses.trigger
        if not sets:
            return ()
        bodies = [self._bodies[each.body] for each in board]
        return self.together([body.triggered for body in bodies if body.whenever & sets])

    def together(self, groups: list[Steps]) -> Steps:
        """The steps of cards that trigger at once, in the order that the player chooses."""
        if len(set(groups)) <= 1:
            return tuple(step for group in groups for step in group)
        return (self._catalogue.step[InAnyOrder(tuple(groups))],)
