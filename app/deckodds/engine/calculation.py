"""What every engine offers, so that a tool can ask for a chance without knowing which one answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from deckodds.budget import Budget
from deckodds.engine.progress import LongWork
from deckodds.model.condition import Question, Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.results import GameLog, Inexact
from deckodds.model.start import Attempt

_ROUNDING = 1e-13
"""Floating-point chances that should add up to one may miss it by this much."""


class Tally(NamedTuple):
    """Weights of the games that work and of all that count. For a plain count they are numbers of deals."""

    favourable: int | Fraction | float
    possible: int | Fraction | float

    @property
    def chance(self) -> Fraction | None:
        """None if the `given` never holds. Floating-point weights give an `Inexact`."""
        if not self.possible:
            return None
        if isinstance(self.favourable, float) or isinstance(self.possible, float):
            share = self.favourable / self.possible
            return Inexact(1 if share > 1 - _ROUNDING else share)
        return Fraction(self.favourable, self.possible)


class Sampling(NamedTuple):
    """What a simulation is asked for."""

    trials: int | None = None
    """The most games. None: as many as give a margin of half a point."""
    seed: int = 1


class Sample(NamedTuple):
    """What a simulated figure rests on."""

    trials: int
    margin: float
    """Half the width of a 95% confidence interval."""
    steps_a_game: float = 0
    """Where the cards are played."""


class AttemptOutcome(NamedTuple):
    """One hand that a player may be dealt on the way down."""

    attempt: Attempt
    kept: Fraction
    """Among players who get this far."""
    chance: Fraction | None
    """For the games that start from it."""


class HandChoice(NamedTuple):
    """One thing to do with a hand, and the question's chance after it."""

    away: tuple[int, ...]
    """The rows of the cards that go to the bottom, or that are drawn again."""
    chance: Fraction | None


@dataclass(frozen=True)
class HandVerdict:
    keeping: HandChoice
    """The best way to keep it."""
    redraws: list[HandChoice]
    """The ways to draw again, best first. Empty if the hand must be kept."""
    rule_keeps: bool
    """What the deal's own keep rule does."""
    margin: float | None = None


class Calculation(ABC):
    """One question about one deck. Nothing is worked out until it is asked for, and later figures reuse the work."""

    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget) -> None:
        self.question, self.deck, self.deal, self.budget = question, deck, deal, budget

    @property
    def method(self) -> Literal["exact", "simulate"]:
        return "exact" if self.sample is None else "simulate"

    @property
    @abstractmethod
    def tally(self) -> Tally: ...

    def working_out(self) -> LongWork[None]:
        """The slow part of `tally`, for a caller who shows its progress."""
        yield from ()

    @property
    def sample(self) -> Sample | None:
        """None for an exact figure."""
        return None

    @property
    def is_out_of_reach(self) -> bool:
        """Whether a cheap estimate says that the budget will not do, so that trying is a waste."""
        return False

    @property
    @abstractmethod
    def classes(self) -> list[Rows]:
        """Every row, in groups that the question and the game treat alike."""

    def asking(self, question: Question, deck: Deck, deal: Deal) -> "Calculation":
        """The same engine, with the same settings and budget, on something else."""
        return type(self)(question, deck, deal, self.budget)

    def with_counts(self, deck: Deck) -> Tally:
        """For a deck with the same rows in other numbers. An engine may share work here."""
        return self.asking(self.question, deck, self.deal).tally

    def attempts(self) -> list[AttemptOutcome]:
        """Under a mulligan rule, how games start."""
        return []

    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict | None:
        """Under a mulligan rule, what to do with these cards."""
        return None

    def sample_game(self, seed: int) -> GameLog | None:
        """One game, played as this engine plays. None where the cards are not played."""
        return None
