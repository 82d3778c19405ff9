"""A question in plain words, and the lists, plurals and amounts that all wording shares."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.language.questions.board import board_word, is_on_board
from deckodds.model.condition import (
    Cast,
    Condition,
    Count,
    Deadline,
    Distinct,
    Not,
    Question,
    Requirement,
    Some,
    leaves,
    rewritten,
)
from deckodds.model.game import Deal

_PLACES = {"hand": " in hand", "play": " in play", "graveyard": " in the graveyard"}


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


def describe_question(question: Question, when: str, deal: Deal) -> str:
    """`when` is how far the untimed parts look, in words. Beside timed parts, each is given its deadline instead."""
    if board_word(question.goal) or not all(
        isinstance(leaf, Count) and leaf.deadline is None and leaf.zone != "prizes" for leaf in question.leaves()
    ):
        question, when = question.rewritten(deal.timed), ""
    text = describe(question.goal, deal.effects)
    if not deal.game.is_magic:
        text = text.replace(" left in the library", " left in the deck")
    if question.given:
        text += f", given {describe(question.given)},"
    return f"{text} {when}" if when else text.removesuffix(",")


def describe(condition: Condition, played: bool = False) -> str:
    """`played`: a cast is really paid for, and not only by lands."""
    if isinstance(condition, Count):
        return _describe_count(condition)
    if isinstance(condition, Distinct):
        return _describe_distinct(condition.pieces)
    if isinstance(condition, Cast):
        return _describe_cast(condition, played)
    if isinstance(condition, Not):
        if is_on_board(condition.part):
            return f"not {_describe_count(condition.part)}"
        return f"anything but ({describe(condition.part, played)})"
    if condition.at_once:
        return _describe_moment(condition)
    parts = [
        describe(part, played) if isinstance(part, Count | Not) else f"({describe(part, played)})"
        for part in condition.parts
    ]
    if condition.count == len(parts):
        return listed(parts)
    if condition.count == 1:
        return "either " + " or ".join(parts)
    return f"at least {condition.count} of these: {'; '.join(parts)}"


def _describe_count(count: Count) -> str:
    how_many = amount(count.low, count.high)
    if count.zone == "win":
        return f"winning{_where(count)}"
    if count.zone == "damage":
        return f"dealing {how_many} damage{_where(count)}"
    if is_on_board(count):
        return f"having {_some(count)}{_where(count)}"
    return f"{how_many} {_counted(count)}{_where(count)}"


def _some(count: Count) -> str:
    is_one = (count.low, count.high, count.different) == (1, None, False)
    return count.cards.label if is_one else f"{amount(count.low, count.high)} {_counted(count)}"


def _describe_moment(moment: Some) -> str:
    def untimed(leaf: Requirement) -> Requirement:
        return replace(leaf, turn=None) if isinstance(leaf, Cast) else replace(leaf, deadline=None)

    def part(condition: Condition) -> str:
        if isinstance(condition, Count) and not is_on_board(condition):
            return f"having {_some(condition)}{_where(condition) or ' drawn'}"
        return f"({describe(condition, True)})" if isinstance(condition, Some) else describe(condition, True)

    first, inner = next(leaves(moment)), rewritten(moment.parts[0], untimed)
    turn = first.turn if isinstance(first, Cast) else first.deadline and first.deadline.number
    when = f" by turn {turn}" if turn else ""
    if isinstance(inner, Some) and inner.count == len(inner.parts):
        return f"{listed([part(each) for each in inner.parts])}, all at one moment{when}"
    return f"{part(inner)} at some moment{when}"


def _describe_cast(cast: Cast, played: bool) -> str:
    turn = f" {'by' if played else 'on'} turn {cast.turn}" if cast.turn else ""
    paying, casting = ("paying", "casting") if played else ("the lands to pay", "the lands to cast")
    if cast.card is None:
        return f"{paying} {cast.cost}{turn}"
    if cast.if_held:
        return f"{paying} for {cast.card.label} ({cast.cost}){turn} if you hold it"
    if played or not cast.card.rows:
        return f"{casting} {cast.card.label} ({cast.cost}){turn}"
    return f"{cast.card.label} and {paying} its {cast.cost}{turn}"


def _describe_distinct(pieces: Sequence[Count]) -> str:
    places = {_where(piece) for piece in pieces}
    shared = places.pop() if len(places) == 1 else None
    parts = [f"{piece.low} {_counted(piece)}{_where(piece) if shared is None else ''}" for piece in pieces]
    rows = [piece.cards.rows for piece in pieces]
    overlap = sum(rows).bit_count() < sum(map(int.bit_count, rows))
    used_once = " (each card used once)" if overlap else ""
    having = "having " if any(map(is_on_board, pieces)) else ""
    return f"{having}at least {listed(parts)}{used_once}{shared or ''}"


def _counted(count: Count) -> str:
    return f"different {count.cards.label}" if count.different else count.cards.label


def _where(count: Count) -> str:
    if count.zone == "prizes":
        return " among the prizes"
    if count.zone == "library":
        return " left in the library" + (f" {_after(count.deadline)}" if count.deadline else "")
    # A zone is judged as its turn ends, so a limit on it need not have held before.
    when = _after if count.zone in _PLACES and count.high is not None else within
    return _PLACES.get(count.zone, "") + (f" {when(count.deadline)}" if count.deadline else "")


def within(deadline: Deadline) -> str:
    if deadline.unit == "turn":
        return f"by turn {deadline.number}"
    return f"in {plural(deadline.number, 'card')}" if deadline.unit == "cards" else "in the opening hand"


def _after(deadline: Deadline) -> str:
    if deadline.unit == "turn":
        return f"on turn {deadline.number}"
    return f"after {plural(deadline.number, 'card')}" if deadline.unit == "cards" else "after the opening hand"
