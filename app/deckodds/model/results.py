"""What the engines hand back: figures that may or may not be exact, and logs of played games."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

Happening = Literal[
    "mulligan", "keep", "draw", "land", "cast", "cycle", "pay", "use", "goal", "trigger", "mana", "token", "see",
    "take", "find", "into play", "to top", "to bottom", "to hand", "discard", "sacrifice", "dies", "mill", "bury",
    "banish", "exile", "shuffle", "become", "untap", "attack", "damage", "life", "win", "lose",
]  # fmt: skip
"""`mulligan` and `keep` hold the whole hand seen. `pay` gives up a card that waits in play, `use` is any other ability,
and `goal` pays for a `cast`. The detail of `damage` and `life` is the change and the total, as in "3, 11"."""


class Inexact(Fraction):
    """A figure that is good to floating-point precision only."""

    __slots__ = ()


def fraction_text(figure: Fraction) -> str | None:
    # Decimal prints whole numbers of any length, where str() stops at 4,300 digits.
    return None if isinstance(figure, Inexact) else f"{Decimal(figure.numerator)}/{Decimal(figure.denominator)}"


def share_of(percent: float) -> Fraction:
    """The decimal that the user wrote, not its nearest float."""
    return Fraction(str(percent)) / 100


@dataclass(frozen=True, slots=True)
class Event:
    what: Happening
    cards: tuple[str, ...] = ()
    detail: str = ""
    """The cost that was paid or the mana that was made, in braces; or "tapped" for a card that entered so."""


@dataclass(frozen=True, slots=True)
class TurnLog:
    turn: int
    """0 is the opening hand."""
    events: tuple[Event, ...]
    hand: tuple[str, ...]
    in_play: tuple[str, ...]
    """Like `hand`, at the end of the turn."""


@dataclass(frozen=True, slots=True)
class GameLog:
    """One game as it was played, for a reader who wants to see what was assumed."""

    turns: tuple[TurnLog, ...]
    succeeded: bool
