"""The work that one request may do, counted in steps so that a refusal is the same on every machine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from deckodds import limits
from deckodds.errors import DeckoddsError

T = TypeVar("T")

_LIGHT_STEPS = 60_000


class Budget:
    """A step is about a microsecond of work.

    `on_heavy` is called when the work stops being light, so that a server can make the request wait its turn.
    """

    def __init__(self, steps: int = limits.WORK_STEPS, on_heavy: Callable[[], None] | None = None) -> None:
        self.spent = 0
        self._limit = steps
        self._on_heavy = on_heavy

    @property
    def left(self) -> int:
        return self._limit - self.spent

    def allow_long_work(self) -> None:
        """For a played report or a search for advice, which a user expects to wait for."""
        self._limit = max(self._limit, limits.LONG_WORK_STEPS)

    def spend(self, steps: int) -> None:
        """Call before the work where its size is known: steps that are refused are not charged."""
        total = self.spent + steps
        if total > self._limit:
            raise DeckoddsError("too_complex", "That is more work than one request may do. Ask for something smaller.")
        if total > _LIGHT_STEPS and self._on_heavy is not None:
            self._on_heavy()
            self._on_heavy = None
        self.spent = total

    def extra(self, work: Callable[[], T], share: float = 1.0) -> T | None:
        """Do optional work within a share of the steps that are left. None if it does not fit."""
        limit = self._limit
        self._limit = self.spent + int(self.left * share)
        try:
            return work()
        except DeckoddsError as error:
            if error.code not in ("too_complex", "busy"):
                raise
            return None
        finally:
            self._limit = limit


@contextmanager
def if_too_complex(message: str, field: str) -> Iterator[None]:
    """Give a refusal by the budget the way out that suits this work."""
    try:
        yield
    except DeckoddsError as error:
        if error.code != "too_complex":
            raise
        raise DeckoddsError("too_complex", message, field) from None
