"""All that a player knows at one moment, but for what the unseen part of the library holds."""

from typing import NamedTuple

from deckodds.engine.best.mana import Pool
from deckodds.engine.best.parts import Play, Steps
from deckodds.engine.best.piles import Cards
from deckodds.engine.best.progress import Progress
from deckodds.model.results import Happening

READY, WAITING, TAPPED = range(3)
"""A card that is waiting is untapped, but makes no mana this turn."""


class Permanent(NamedTuple):
    kind: int
    body: int
    state: int


Board = tuple[Permanent, ...]


class Position(NamedTuple):
    turn: int
    """0 is the opening hand."""
    progress: Progress
    hand: Cards
    board: Board
    pending: Steps
    """What must happen before anything else is played."""
    command: Cards = ()
    top: Cards = ()
    """The known cards on top of the library, in order."""
    pool: Pool = ()
    drops: int = 0
    flags: int = 0


Note = tuple[Happening, Cards, str]
"""An event of the game's log, with kinds in place of names."""


class Move(NamedTuple):
    position: Position
    notes: tuple[Note, ...] = ()
    bottom: Cards = ()
    """What it puts under the library."""
    play: Play | None = None
