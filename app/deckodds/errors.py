"""The one way in which Deckodds says no."""

from typing import Literal

Code = Literal["bad_input", "bad_question", "unknown_name", "too_large", "too_complex", "busy"]


class DeckoddsError(ValueError):
    """A refused request. `message` names the cause and the way out; `field` is the input at fault, if one is."""

    def __init__(self, code: Code, message: str, field: str | None = None) -> None:
        super().__init__(code, message, field)
        self.code = code
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return self.message


def quoted(text: object, most: int = 60) -> str:
    """The user's own words for a message, cut short if they are long."""
    shown = str(text).encode("utf-8", "replace").decode()
    return f"“{shown if len(shown) <= most else shown[: most - 1] + '…'}”"
