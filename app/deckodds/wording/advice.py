"""Advice on a deck, in words."""

from collections.abc import Iterable

from deckodds.wording.figures import decimal, points


def describe_changes(changes: Iterable[tuple[str, int]]) -> str:
    """Those that come in are first."""
    ordered = sorted(changes, key=lambda change: change[1] < 0)
    return ", ".join(f"{'+' if by > 0 else '−'}{abs(by)} {name}" for name, by in ordered if by) or "no change"


def describe_gain(gain: float, margin: float | None) -> str:
    return f"{points(gain)}{f' ± {decimal(margin, 2, 100)}' if margin else ''} points"


def describe_range(fewest: int, most: int) -> str:
    return str(most) if fewest == most else f"{fewest} to {most}"
