"""Advice on a deck, in words."""

from collections.abc import Iterable, Sequence

from deckodds.language.figures import decimal, points
from deckodds.language.words import listed, plural
from deckodds.tools.deck.findings import short_name

_NEAR_THE_FORMULA = 2.5


def describe_changes(changes: Iterable[tuple[str, int]]) -> str:
    """Those that come in are first."""
    ordered = sorted(changes, key=lambda change: change[1] < 0)
    return ", ".join(f"{'+' if by > 0 else '−'}{abs(by)} {name}" for name, by in ordered if by) or "no change"


def describe_gain(gain: float, margin: float | None) -> str:
    return f"{points(gain)}{f' ± {decimal(margin, 2, 100)}' if margin else ''} points"


def describe_turns(goal: str, before: float, after: float) -> str:
    return f"{goal}: on average turn {decimal(after)}, where it was {decimal(before)}"


def describe_range(fewest: int, most: int) -> str:
    return str(most) if fewest == most else f"{fewest} to {most}"


def first_line(changes: Sequence[tuple[str, int]], unknown: Sequence[str], more_lands: int = 0) -> str:
    """With no swap to make, it is the land count, or the cards that may hide one."""
    if changes:
        out = listed([f"{-by} {short_name(name)}" for name, by in changes if by < 0])
        return f"Swap {out} for {listed([f'{by} {short_name(name)}' for name, by in changes if by > 0])}"
    if unknown:
        cards = listed(unknown) if len(unknown) < 4 else f"your {len(unknown)} unknown cards"
        return f"First say what {cards} {'are' if unknown[1:] else 'is'}"
    if more_lands:
        return f"Play {plural(abs(more_lands), 'more land' if more_lands > 0 else 'fewer land')}"
    return "We found no swap that clearly helps"


def land_verdict(now: int, after_swaps: int, advised: int, formula: float) -> str:
    text = (
        f"Play {plural(advised, 'land')}, where you have {now}"
        if advised != now
        else f"Keep your {plural(now, 'land')}"
    )
    if left := advised - after_swaps:
        how = "in place of spells that you can spare" if left > 0 else "for spells of your choice"
        text += f": {'add' if left > 0 else 'cut'} {abs(left)}{' more' * (after_swaps != now)} {how}"
    is_far = abs(advised - formula) > _NEAR_THE_FORMULA
    return (
        f"{text}. Frank Karsten’s formula{', which knows nothing of your goal,' * is_far} gives {decimal(formula, 0)}."
    )


def gain_with_lands(now: int, after_swaps: int, gain: str) -> str:
    """It follows a `land_verdict`, where the swaps change the count."""
    text = f" With {plural(after_swaps, 'land')} and our swaps, your goal comes {gain} in simulated games."
    return text if after_swaps != now else ""


def commander_later(name: str, turn: int, loss: float) -> str:
    return f"This makes {name} later: you can pay for it on turn {turn} in {decimal(loss, 1, 100)} fewer games in 100."
