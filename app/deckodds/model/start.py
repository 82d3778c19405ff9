"""The ways in which a game starts, and the rules for keeping a hand. `engine/opening` plays each mulligan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from deckodds.model.condition import Condition, Rows
from deckodds.model.deck import Deck, fold

Redraw = Literal["london", "hand", "cards", "two-cards", "none"]


class Attempt(NamedTuple):
    size: int
    """The cards that stay in hand."""
    free: bool = False
    """Whether the next attempt keeps as many."""


@dataclass(frozen=True, slots=True)
class KeepBest:
    """Keep when that is at least as good for the question as drawing again."""


@dataclass(frozen=True, slots=True)
class KeepWhen:
    """Keep when a condition holds for the cards seen."""

    condition: Condition


@dataclass(frozen=True, slots=True)
class KeepByLands:
    """A published table for London mulligans, which looks only at lands."""

    title: str
    lands_staying: Mapping[Attempt, Mapping[int, int]] = field(compare=False)
    """For each attempt, the lands seen in a kept hand and how many of them stay."""

    @property
    def hand_size(self) -> int:
        return max(attempt.size for attempt in self.lands_staying)

    @property
    def down_to(self) -> int:
        return min(attempt.size for attempt in self.lands_staying)


KeepRule = KeepBest | KeepWhen | KeepByLands

KARSTEN = KeepByLands(
    "Frank Karsten’s rule",
    {
        Attempt(7, free=True): {3: 3, 4: 4, 5: 5},
        Attempt(7): {2: 2, 3: 3, 4: 4, 5: 5},
        Attempt(6): {2: 2, 3: 3, 4: 3, 5: 4},
        Attempt(5): {2: 2, 3: 3, 4: 3, 5: 3, 6: 4},
        Attempt(4): {0: 0, 1: 1, 2: 2, 3: 3, 4: 3, 5: 3, 6: 3, 7: 4},
    },
)

NAMED_RULES: dict[str, KeepBest | KeepByLands] = {"best": KeepBest(), "karsten": KARSTEN}
"""The words that a request may give in place of a condition."""

NO_MULLIGANS = "none"
"""What a link or a command says for a request's null."""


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

    words = "mid-game"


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

    words = "one redraw of the whole hand"


@dataclass(frozen=True)
class RedrawCards(Mulligan):
    """Once, set any cards aside, draw as many, then shuffle them back."""

    words = "one redraw of any cards"


@dataclass(frozen=True)
class RedrawTwoCards(Mulligan):
    """Once, set up to two cards aside, draw as many, then put them on the bottom."""

    most: ClassVar[int] = 2
    words = "one redraw of up to two cards"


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
