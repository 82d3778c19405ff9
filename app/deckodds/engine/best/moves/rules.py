"""The rules of play, from the first position to the end of each turn. They forget nothing."""

from collections.abc import Iterable
from enum import Enum, auto

from deckodds.engine.best.moves.library import Libraries, Library
from deckodds.engine.best.moves.main_phase import MainPhase
from deckodds.engine.best.moves.resolving import Resolving
from deckodds.engine.best.moves.zones import Zones
from deckodds.engine.best.reading.catalogue import PlayableCards
from deckodds.engine.best.values.parts import (
    READY,
    Board,
    EndTurn,
    Flag,
    Permanent,
    Position,
    SetPrizes,
    Trait,
    TurnDraw,
)
from deckodds.engine.best.values.piles import Cards, LazyDict, plus
from deckodds.engine.best.values.question import Pieces, Remainder
from deckodds.engine.best.values.steps import Draw, SearchLibrary, ShuffleLibrary


class Next(Enum):
    """What a position waits for."""

    PLAY = auto()
    CHOICE = auto()
    """A step whose cards are all known."""
    REVEAL = auto()
    SHUFFLE = auto()
    """Or a search, which ends in one."""
    END_OF_TURN = auto()
    CENSUS = auto()
    """The end of a turn at which the question looks into the library."""


class Referee:
    def __init__(self, catalogue: PlayableCards) -> None:
        self.catalogue, self._asked, self._kinds = catalogue, catalogue.asked, catalogue.kinds
        self.libraries = Libraries(catalogue.budget)
        self.zones = Zones(catalogue)
        self.main_phase = MainPhase(catalogue, self.zones)
        self.resolving = Resolving(catalogue, self.zones, self.main_phase)
        self._in_library = self._asked.in_zone["library"]
        self._served_cards_in_library = bool(self._in_library or catalogue.traits & Trait.RECYCLES)
        self._untapped: LazyDict[Board, Board] = LazyDict(
            lambda board: plus((), [Permanent(*p[:2], READY) for p in board])
        )
        self._marked: LazyDict[tuple[int, Pieces], int] = LazyDict(self._mark)
        self._turn_draw = (catalogue.step[TurnDraw()],)
        prizes = catalogue.deal.game.prizes
        self._before_play = catalogue.steps([SetPrizes(prizes), EndTurn()] if prizes else [EndTurn()])

    def start(self, progress: Remainder, hand: Iterable[int], board: Board, command: Cards) -> Position:
        return Position(0, progress, tuple(sorted(hand)), board, self._before_play, command)

    def waits_for(self, position: Position) -> Next:
        if not position.pending:
            return Next.PLAY
        step = position.pending[0]
        if step.reveals > len(position.top):
            is_locked = position.flags & Flag.NO_MORE_DRAWS and isinstance(step.action, Draw)
            return Next.CHOICE if is_locked else Next.REVEAL
        action = type(step.action)
        if action is EndTurn:
            return Next.CENSUS if self._looks_in_library(position) else Next.END_OF_TURN
        return Next.SHUFFLE if action is SearchLibrary or action is ShuffleLibrary else Next.CHOICE

    def findable(self, position: Position, library: Library) -> list[int | None]:
        """What a pending search may take from the shuffled library. None is to find nothing."""
        among = position.pending[0].among
        return [*(kind for kind, _, _ in self.libraries.contents[library] if self._kinds[kind].sets & among), None]

    def next_turn(self, position: Position, library: Library = 0) -> tuple[Position, Library]:
        """Judge what is due and begin the next turn. The library is needed only for a census."""
        turn, progress, hand, board, _, command, top, *_ = position
        served: tuple[Pieces, ...] = ()
        if progress.pieces & ~self._asked.to_come[turn + 1]:
            had, unseen = (self._asked.due[turn] & self._asked.in_zone[zone] for zone in ("drawn", "library"))
            hand = plus((), [self._marked[card, had] for card in hand])
            board = tuple([each._replace(kind=self._marked[each.kind, had]) for each in board])
            top = tuple([self._marked[card, unseen] for card in top])
            cards = [*hand, *top, *(each.kind for each in board)]
            if library:
                contents = [(self._marked[kind, unseen], *counts) for kind, *counts in self.libraries.contents[library]]
                library = sum(self.libraries.copies(*copies) for copies in contents)
                cards += [kind for kind, *counts in contents if self._kinds[kind].served for _ in range(sum(counts))]
            self.catalogue.budget.spend(5 + len(cards) // 2)
            served = tuple(sorted(filter(None, [self._kinds[card].served for card in cards])))
        progress = progress.judged(turn, served)
        board, turn = self._untapped[board], turn + 1
        pending = self._turn_draw * self.catalogue.deal.draws_on(turn)
        bodies = self.catalogue.bodies
        if upkeep := [bodies[each.body].each_turn for each in board if bodies[each.body].each_turn]:
            pending += self.zones.together(upkeep)
        flags = self.catalogue.first_flags if turn == 1 else 0
        return Position(turn, progress, hand, board, pending, command, top, (), 1, flags), library

    def _looks_in_library(self, position: Position) -> bool:
        pieces, to_come = position.progress.pieces, self._asked.to_come[position.turn]
        is_due = pieces & self._asked.due[position.turn]
        return bool(is_due & self._in_library or (self._served_cards_in_library and pieces & ~to_come))

    def _mark(self, key: tuple[int, Pieces]) -> int:
        """The card once it has met the deadline of these pieces."""
        card, due = key
        kind = self._kinds[card]
        return self._kinds.number(kind._replace(served=kind.served | kind.pieces & due))
