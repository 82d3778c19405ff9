"""The ways in which a game starts. `engine/opening` plays each mulligan."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from deckodds.model.card_set import Rows
from deckodds.model.deck import Deck
from deckodds.model.keeping import Attempt, KeepRule
from deckodds.model.names import fold

Redraw = Literal["london", "hand", "cards", "two-cards", "none"]


@dataclass(frozen=True)
class Start:
    """The top of the deck is the hand, whatever it holds."""

    chooses_hand: ClassVar[bool] = False
    swaps_a_card: ClassVar[bool] = False

    @property
    def hand_must_hold(self) -> str | None:
        """The type of card without which no game starts."""
        return None

    @property
    def words(self) -> str:
        return "no mulligans"


AS_DEALT = Start()


@dataclass(frozen=True)
class MidGame(Start):
    """Nothing is dealt: the rows say what is in hand, in play and gone."""

    @property
    def words(self) -> str:
        return "mid-game"


@dataclass(frozen=True)
class RedrawUntil(Start):
    """The rules deal again, at no cost, until the hand holds a card of one type."""

    card_type: str
    chooses_hand: ClassVar[bool] = True

    @property
    def hand_must_hold(self) -> str:
        return self.card_type

    @property
    def words(self) -> str:
        return f"redrawing until the hand holds a {self.card_type}"


@dataclass(frozen=True)
class SwapIn(RedrawUntil):
    """A hand without the type has one of its cards swapped for one that has it, both at random."""

    swaps_a_card: ClassVar[bool] = True

    @property
    def words(self) -> str:
        return f"swapping a {self.card_type} into a hand with none"


@dataclass(frozen=True)
class Mulligan(Start):
    """The player decides whether to draw again."""

    keep: KeepRule
    chooses_hand: ClassVar[bool] = True
    shrinks_hand: ClassVar[bool] = False


@dataclass(frozen=True)
class London(Mulligan):
    """Each attempt sees a full hand, and puts one card on the bottom for each counted mulligan."""

    down_to: int = 5
    first_is_free: bool = False
    shrinks_hand: ClassVar[bool] = True

    def attempts(self, hand_size: int) -> list[Attempt]:
        free = [Attempt(hand_size, free=True)] if self.first_is_free else []
        return free + [Attempt(size) for size in range(hand_size, self.down_to - 1, -1)]

    @property
    def words(self) -> str:
        free = " (the first is free)" if self.first_is_free else ""
        return f"London mulligans down to {self.down_to}{free}"


@dataclass(frozen=True)
class RedrawHand(Mulligan):
    """Once, shuffle the whole hand back and draw as many."""

    @property
    def words(self) -> str:
        return "one redraw of the whole hand"


@dataclass(frozen=True)
class RedrawCards(Mulligan):
    """Once, set any cards aside, draw as many, then shuffle them back."""

    @property
    def words(self) -> str:
        return "one redraw of any cards"


@dataclass(frozen=True)
class RedrawTwoCards(Mulligan):
    """Once, set up to two cards aside, draw as many, then put them on the bottom."""

    most: ClassVar[int] = 2

    @property
    def words(self) -> str:
        return "one redraw of up to two cards"


MULLIGANS: dict[Redraw, type[Mulligan]] = {
    "london": London,
    "hand": RedrawHand,
    "cards": RedrawCards,
    "two-cards": RedrawTwoCards,
}


@dataclass(frozen=True)
class OwnStart:
    """Cards that change the deal just by being in the deck."""

    cards: str
    """Their name or type."""
    words: str
    in_hand: bool = False
    """They are dealt in the first hand. Once thrown back, they are like any other card."""
    is_extra: bool = False
    """They take none of that hand's places."""
    turn: int | None = None
    """They are the draw of this turn, which is not the first, and come no sooner."""
    shuffles_in: int = 0
    """So many cards that no list names join the library."""

    def rows(self, deck: Deck) -> Rows:
        word = fold(self.cards)
        return sum(1 << row for row, card in enumerate(deck.cards) if word in map(fold, (card.name, *card.types)))
