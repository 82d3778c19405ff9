"""What a mulligan rule needs from an engine: the worth of a hand."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from deckodds.budget import Budget
from deckodds.engine.opening.hands import Hand, all_hands, joined, without
from deckodds.model.condition import Rows

__all__ = ["Hand", "HandJudge", "Worth"]

Worth = tuple[int, int] | tuple[float, float]
"""The weight of the games in which goal and given both hold, and of those in which the given does."""


class HandJudge(ABC):
    """Its classes tell apart all that the question, the keep rule and the smoother do, lands included.

    An engine must give `worth` and `meets_keep_rule`. It may override the other methods to be faster.
    """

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

    def best_worth(self, hand: Hand, choices: Iterable[Hand]) -> Worth:
        """The most that any of these parts of the hand is worth, with the rest on the bottom."""
        best: Worth = (0, 0)
        for kept in choices:
            best = max(best, self.worth(kept, without(hand, kept)))
            if best[0] >= self.certain:
                break
        return best

    def worth_of_refills(self, kept: Hand, bottom: Hand, budget: Budget) -> Worth:
        """The worths added up over every set of cards that can be drawn in place of those on the bottom."""
        seen = kept + bottom
        library = [size - seen.count(card_class) for card_class, size in enumerate(self.sizes)]
        refills = all_hands(library, len(bottom), budget)
        worths = [(ways, self.worth(joined(kept, drawn), bottom)) for drawn, ways in refills.items()]
        return sum(ways * worth[0] for ways, worth in worths), sum(ways * worth[1] for ways, worth in worths)
