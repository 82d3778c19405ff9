"""Cards changing zones, and what that does to the question."""

from collections.abc import Iterable

from deckodds.engine.best.catalogue import Catalogue
from deckodds.engine.best.parts import InAnyOrder, Play, Respond, Steps
from deckodds.engine.best.paying import Funds, Paying
from deckodds.engine.best.piles import Cards, minus, picks, plus
from deckodds.engine.best.position import READY, TAPPED, WAITING, Board, Move, Permanent, Position
from deckodds.engine.best.progress import Progress
from deckodds.model.condition import Zone


class Zones:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._asked, self._budget = catalogue, catalogue.asked, catalogue.budget
        self._kinds, self._bodies = catalogue.kinds, catalogue.bodies
        self.paying = Paying(catalogue)

    def losing(self, progress: Progress, cards: Iterable[int]) -> Progress:
        """A card that leaves the game serves only the deadlines that it has met."""
        served = [self._kinds[card].served for card in cards]
        return progress.counting[tuple(served)] if any(served) else progress

    def staying(self, progress: Progress, cards: Iterable[int], turn: int, zone: Zone = "drawn") -> Progress:
        """For cards that will be in this zone for the rest of the game."""
        open_pieces = self._asked.to_come[turn] & self._asked.in_zone[zone]
        kinds = [self._kinds[card] for card in cards]
        pieces = [kind.served | kind.pieces & open_pieces for kind in kinds]
        return progress.counting[tuple(pieces)] if any(pieces) else progress

    def using_up(self, progress: Progress, used: Board, turn: int) -> Progress:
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

    def discards(self, position: Position, count: int, among: int) -> list[Move]:
        return [
            Move(
                position._replace(hand=minus(position.hand, cards), progress=self.losing(position.progress, cards)),
                (("discard", cards, ""),),
            )
            for cards in picks(self.among(position.hand, among), count, self._budget)
        ]

    def sacrifices(self, position: Position, count: int, among: int) -> list[Move]:
        moves = []
        for gone in picks(self.in_play_among(position.board, among), count, self._budget):
            cards = tuple(each.kind for each in gone)
            after = position._replace(board=minus(position.board, gone), progress=self.losing(position.progress, cards))
            moves.append(Move(after, (("sacrifice", cards, ""),)))
        return moves

    def entering(self, position: Position, card: int, play: Play, tapped: bool = False) -> tuple[Position, str]:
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
