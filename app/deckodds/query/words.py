"""Condition to plain words."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.model.condition import Cast, Condition, Count, Deadline, Distinct, Not, Question, Requirement


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def amount(low: int, high: int | None) -> str:
    if high is None:
        return f"at least {low}" if low else "any number of"
    if low == high:
        return f"exactly {low}" if low else "no"
    return f"{low} to {high}" if low else f"at most {high}"


def describe_question(question: Question, when: str, default: Deadline) -> str:
    """`when` is how far the untimed parts look, in words. Beside timed parts, each is given the `default` instead."""
    if not all(
        isinstance(leaf, Count) and leaf.deadline is None and leaf.zone != "prizes" for leaf in question.leaves()
    ):
        question, when = question.rewritten(lambda leaf: _timed(leaf, default)), ""
    text = describe(question.goal)
    if question.given:
        text += f", given {describe(question.given)},"
    return f"{text} {when}" if when else text.removesuffix(",")


def _timed(leaf: Requirement, default: Deadline) -> Requirement:
    if isinstance(leaf, Count):
        return replace(leaf, deadline=leaf.deadline or default)
    return replace(leaf, turn=leaf.turn or (default.number if default.unit == "turn" else max(1, leaf.cost.mana_value)))


def describe(condition: Condition) -> str:
    if isinstance(condition, Count):
        return f"{amount(condition.low, condition.high)} {_counted(condition)}{_where(condition)}"
    if isinstance(condition, Distinct):
        return _describe_distinct(condition.pieces)
    if isinstance(condition, Cast):
        turn = f" on turn {condition.turn}" if condition.turn else ""
        if condition.card is None:
            return f"the lands to pay {condition.cost}{turn}"
        if condition.if_held or not condition.card.rows:
            return f"the lands to cast {condition.card.label} ({condition.cost}){turn}"
        return f"{condition.card.label} and the lands to pay its {condition.cost}{turn}"
    if isinstance(condition, Not):
        return f"anything but ({describe(condition.part)})"
    parts = [describe(part) if isinstance(part, Count | Not) else f"({describe(part)})" for part in condition.parts]
    if condition.count == len(parts):
        return listed(parts)
    if condition.count == 1:
        return "either " + " or ".join(parts)
    return f"at least {condition.count} of these: {'; '.join(parts)}"


def _describe_distinct(pieces: Sequence[Count]) -> str:
    places = {_where(piece) for piece in pieces}
    shared = places.pop() if len(places) == 1 else None
    parts = [f"{piece.low} {_counted(piece)}{_where(piece) if shared is None else ''}" for piece in pieces]
    rows = [piece.cards.rows for piece in pieces]
    overlap = sum(rows).bit_count() < sum(map(int.bit_count, rows))
    return f"at least {listed(parts)}{' (each card used once)' * overlap}{shared or ''}"


def _counted(count: Count) -> str:
    return f"different {count.cards.label}" if count.different else count.cards.label


def _where(count: Count) -> str:
    if count.zone == "prizes":
        return " among the prizes"
    if count.zone == "library":
        return " left in the library" + (f" {after(count.deadline)}" if count.deadline else "")
    return f" {within(count.deadline)}" if count.deadline else ""


def within(deadline: Deadline) -> str:
    if deadline.unit == "turn":
        return f"by turn {deadline.number}"
    return f"in {plural(deadline.number, 'card')}" if deadline.unit == "cards" else "in the opening hand"


def after(deadline: Deadline) -> str:
    if deadline.unit == "turn":
        return f"on turn {deadline.number}"
    return f"after {plural(deadline.number, 'card')}" if deadline.unit == "cards" else "after the opening hand"
