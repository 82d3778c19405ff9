"""How large a question is once it is written out in full, measured as it is read.

`exactly 1 of (A, B)` is "at least 1 and not at least 2", which names its options twice, so nesting doubles the size
at every level. All later work walks the full form. It is held here to what a plain question could reach.
"""

from dataclasses import dataclass

from deckodds import limits
from deckodds.budget import Budget
from deckodds.errors import DeckoddsError
from deckodds.query.tokens import Token

_MOST_PARTS = limits.QUESTION_LENGTH // 2
_STEPS_TO_PLACE_A_PART = 2


@dataclass(slots=True)
class _Bracket:
    amount: tuple[int, int | None] = (0, None)
    """Of its options, for `2 to 3 of (…)`."""
    options: int = 1
    parts: int = 0

    @property
    def full_size(self) -> int:
        low, high = self.amount
        return 2 * self.parts + 3 if low and high is not None and high < self.options else self.parts


class QuestionSize:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._open = [_Bracket()]
        self._before = self._last = Token("", None, 0)
        self._parts = 0

    def add(self, token: Token) -> None:
        """Before the parser is given the token. Those out of place are left for it to refuse."""
        kind, bracket = token.type, self._open[-1]
        if kind in ("CARDS", "CAST", "DAMAGE", "WIN"):
            bracket.parts += 1
            self._parts += 1
        elif kind in ("_OPEN", "OPEN_SET"):
            counts_options = (self._before.type, self._last.type) == ("AMOUNT", "_OF")
            self._open.append(_Bracket(self._before.value) if counts_options else _Bracket())
        elif kind == "_COMMA":
            bracket.options += 1
        elif kind in ("_CLOSE", "_CLOSE_SET") and len(self._open) > 1:
            self._close()
        self._before, self._last = self._last, token

    def _close(self) -> None:
        bracket = self._open.pop()
        self._open[-1].parts += bracket.full_size
        self._parts += bracket.full_size - bracket.parts
        if self._parts > _MOST_PARTS:
            message = "Too many “exactly … of” are nested in one another. Use fewer, or “at least” and “at most”."
            raise DeckoddsError("too_complex", message)
        # A deadline after the bracket is written into each of its parts.
        self._budget.spend(_STEPS_TO_PLACE_A_PART * bracket.full_size)
