"""Cards and positions as the search sees them. Equal parts are one object, so rows that play alike are one kind.

Sets of cards are bits. A set has a bit for each use that a step makes of it, and shares one number with the `Trait`s,
so a single `traits` number says all that a play can do and all the sets that it looks at.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckodds.engine.best.values.piles import Cards, Pool, Price
from deckodds.engine.best.values.question import Pieces, Remainder
from deckodds.engine.best.values.steps import Effect
from deckodds.model.results import Happening

READY, WAITING, TAPPED = range(3)
"""A card that is waiting is untapped, but makes no mana this turn."""


class Trait:
    SHUFFLES = 1
    RECYCLES = 2
    """It puts cards from the hand into the library."""
    DUMPS_HAND = 4
    COUNTS_HAND = 8
    MORE_LANDS = 16
    GAINS_CARDS = 32
    """It brings cards into the hand."""
    SIFTS = 64
    """It can move or remove a card on top of the library without drawing it."""
    FIRST_SET = 128


class Flag:
    """What has happened this turn."""

    ACTED = 1
    DREW = 2
    NO_MORE_DRAWS = 4
    SUPPORTER = 8
    FIRST_ONCE_A_TURN = 16


@dataclass(frozen=True, slots=True)
class TurnDraw:
    """The turn's own draw, which is no card's step."""

    cards: int = 1


@dataclass(frozen=True, slots=True)
class SetPrizes:
    cards: int


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Respond:
    """A card has entered play, and mana abilities may be used before the steps that follow."""


@dataclass(frozen=True, slots=True)
class InAnyOrder:
    """The steps of several cards that trigger together."""

    groups: tuple["Steps", ...]


Action = Effect | TurnDraw | SetPrizes | EndTurn | Respond | InAnyOrder


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """Draws, and cards put back, are steps of one card each."""

    action: Action
    among: int = 0
    reveals: int = 0
    """The cards on top of the library that it must know."""
    bundles: tuple[tuple[Pool, str], ...] = ()
    """The mana that it may add, each with its text."""
    traits: int = 0
    mana: float = 0
    """The most mana a turn that it can bring."""


Steps = tuple[Step, ...]


class CountCheck(NamedTuple):
    among: int
    low: int
    high: float
    in_hand: bool


class Tapping(NamedTuple):
    bundles: tuple[Pool, ...]
    once: bool
    paying: Price | None
    needs: tuple[CountCheck, ...]
    per: int


@dataclass(frozen=True, slots=True, eq=False)
class Body:
    """What a card does while it is in play."""

    taps: tuple[Tapping, ...] = ()
    taps_itself: bool = False
    """It has one plain mana ability and no reason to stay untapped, so its mana goes straight to the pool."""
    reductions: tuple[tuple[int, int], ...] = ()
    pay: "CardPlay | None" = None
    each_turn: Steps = ()
    whenever: int = 0
    triggered: Steps = ()
    lost_when_used: bool = False
    """It is a land that can be used up, and then no longer counts."""
    traits: int = 0
    mana: float = 0

    @property
    def only_taps(self) -> bool:
        return not (self.reductions or self.pay or self.each_turn or self.triggered)


NO_BODY = 0
TREASURE = 1


@dataclass(frozen=True, slots=True, eq=False)
class CardPlay:
    how: Literal["land", "spell", "cycle", "pay"]
    price: Price
    steps: Steps = ()
    extra_cost: Step | None = None
    body: int | None = None
    """Its number, if the card stays in play."""
    enters_tapped: bool = False
    untapped_if: CountCheck | None = None
    must_wait: bool = False
    enchants: int = 0
    blocked_by: int = 0
    marks: int = 0
    """The `Flag`s that it sets."""
    goal: int | None = None
    """The question's cast that it pays for."""
    traits: int = 0
    mana: float = 0


@dataclass(frozen=True, slots=True, eq=False)
class Role:
    """All that can be done with a card."""

    plays: tuple[CardPlay, ...] = ()
    enters: tuple[CardPlay, ...] = ()
    """The ways in which a step can put it into play."""
    sets: int = 0
    """Those of its sets that matter once it is played."""
    traits: int = 0


NO_ROLE = Role()


class KnownCard(NamedTuple):
    """All that is remembered of a card."""

    role: Role = NO_ROLE
    sets: int = 0
    pieces: Pieces = 0
    """The pieces that it fits, unless it has been counted for good."""
    served: Pieces = 0
    """The pieces whose deadline it met, and which are still to be given their cards."""
    row: int | None = None
    """Only in a game that is played out for a reader."""

    @property
    def is_idle(self) -> bool:
        return self.role is NO_ROLE and not (self.pieces or self.served)


BLANK = 0
"""The number of the kind of which nothing is remembered."""


class Kinds(list[KnownCard]):
    """Every kind met so far, by number."""

    def __init__(self) -> None:
        super().__init__([KnownCard()])
        self._numbers = {KnownCard(): BLANK}

    def number(self, kind: KnownCard) -> int:
        if kind not in self._numbers:
            self._numbers[kind] = len(self)
            self.append(kind)
        return self._numbers[kind]


class Permanent(NamedTuple):
    kind: int
    body: int
    state: int


Board = tuple[Permanent, ...]


class Position(NamedTuple):
    """All that a player knows at one moment, but for what the unseen part of the library holds."""

    turn: int
    """0 is the opening hand."""
    progress: Remainder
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


class Transition(NamedTuple):
    position: Position
    notes: tuple[Note, ...] = ()
    bottom: Cards = ()
    """What it puts under the library."""
    play: CardPlay | None = None
