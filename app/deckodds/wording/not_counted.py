"""The line that stands beside a played figure."""

from collections.abc import Sequence


def not_counted_lines(names: Sequence[str]) -> list[str]:
    """One line or none. Semicolons part the names, since they may hold commas."""
    return [f"Not fully counted, and could change this: {'; '.join(names)}."] if names else []
