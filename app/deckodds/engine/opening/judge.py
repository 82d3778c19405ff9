"""What a mulligan rule needs from an engine: the worth of a hand."""

from abc import ABC, abstractmethod

from deckodds.model.card_set import Rows

Hand = tuple[int, ...]
"""The class of each card, in order of class."""

Worth = tuple[int, int] | tuple[float, float]
"""The weight of the games in which goal and given both hold, and of those in which the given does."""


class HandJudge(ABC):
    """Its classes tell apart all that the question, the keep rule and the smoother do, lands included."""

    classes: list[Rows]
    sizes: list[int]
    """The cards of each class in the deck."""
    asked: int
    """The classes that can matter to the question, as bits."""
    certain: int | float
    """The weight of a sure thing. Whole numbers give exact fractions."""

    @abstractmethod
    def worth(self, kept: Hand, bottom: Hand) -> Worth:
        """For a game that starts with these cards in hand and those under the library, the rest shuffled."""

    @abstractmethod
    def meets_keep_rule(self, hand: Hand) -> bool:
        """Whether the deal's `KeepWhen` condition holds for the cards seen."""
