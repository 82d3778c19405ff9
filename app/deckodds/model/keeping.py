"""The rules by which a player keeps a hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from deckodds.model.condition import Condition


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
