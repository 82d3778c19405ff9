"""The work that one request may do, counted in steps so that a refusal is the same on every machine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from deckodds import backstop, limits
from deckodds.errors import DeckoddsError

T = TypeVar("T")

_LIGHT_STEPS = 60_000
_STEPS_BETWEEN_CHECKS = 20_000


class Scheduler(Protocol):
    """How a server shares itself between requests."""

    def take(self, is_long: bool) -> None:
        """Return once the request may go on, or raise. Called again and again once the work is no longer light."""

    def queue_up(self, is_long: bool) -> None:
        """Hold a place for the next `take`, or raise at once."""

    def stand_by(self) -> None:
        """Let others work until the next `take`, or raise if too many are standing by."""


class Budget:
    """A step is about a microsecond of work."""

    def __init__(self, steps: int = limits.WORK_STEPS, turns: Scheduler | None = None) -> None:
        self.spent = 0
        self._allowed = steps
        self._held_back = 0
        self._is_long = False
        self._turns = turns
        self._next_check = _LIGHT_STEPS
        self._backstop = backstop.Backstop(self._most_seconds)

    @property
    def left(self) -> int:
        return self._allowed - self._held_back - self.spent

    def run(self, work: Callable[[], T]) -> T:
        """Do the request's work under the backstop: a limit on CPU time, far above what the steps should take."""
        return self._backstop.run(work)

    def allow_long_work(self) -> None:
        """For a played report or a search for advice, which a user expects to wait for."""
        self._allowed = max(self._allowed, limits.LONG_WORK_STEPS)
        self._is_long = True
        self._check_at_next_spend()

    def renew(self) -> None:
        """For long work that is to get the same steps, and so give the same figures, whatever came before it."""
        self.allow_long_work()
        self._allowed = self.spent + self._held_back + limits.LONG_WORK_STEPS

    def allow_more(self, steps: int) -> None:
        """For a second way to an answer, once the first has used up its steps."""
        self._allowed += steps

    def spend(self, steps: int) -> None:
        """Call before the work where its size is known: steps that are refused are not charged."""
        total = self.spent + steps
        if total > self._allowed - self._held_back:
            raise DeckoddsError("too_complex", "That is more work than one request may do. Ask for something smaller.")
        if total > self._next_check:
            if self._turns:
                self._turns.take(self._is_long)
            self._next_check = total + _STEPS_BETWEEN_CHECKS
        self.spent = total

    def extra(self, work: Callable[[], T], share: float = 1.0) -> T | None:
        """Do optional work within a share of the steps that are left. None if it does not fit."""
        return self.within(int(self.left * share), work)

    def within(self, steps: int, work: Callable[[], T]) -> T | None:
        """Do optional work within so many of the steps that are left. None if it does not fit.

        Only the steps decide that. A busy server, a client that has gone and the backstop end the whole request.
        """
        held_back = self._held_back
        self._held_back += max(0, self.left - steps)
        try:
            return work()
        except DeckoddsError as error:
            if error.code != "too_complex":
                raise
            return None
        finally:
            self._held_back = held_back

    def queue_up(self) -> None:
        """Learn now, and not once the work has begun, whether the server is too busy for it."""
        if self._turns:
            self._turns.queue_up(self._is_long)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """For a long wait, as for the compiler: the backstop does not count it, and other requests go ahead."""
        with backstop.paused():
            if self._turns:
                self._turns.stand_by()
            self._check_at_next_spend()
            yield

    def _check_at_next_spend(self) -> None:
        self._next_check = _LIGHT_STEPS

    def _most_seconds(self) -> float:
        return max(self._allowed, limits.WORK_STEPS) / 1_000_000 * limits.CPU_SECONDS_PER_MILLION_STEPS


@contextmanager
def if_too_complex(message: str, field: str) -> Iterator[None]:
    """Give a refusal by the budget the way out that suits this work."""
    try:
        yield
    except DeckoddsError as error:
        if error.code != "too_complex":
            raise
        raise DeckoddsError("too_complex", message, field) from None
