"""What a player wants to draw: sets of a deck's rows, and conditions on them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations, product
from math import comb, prod
from typing import Literal, NamedTuple

from deckodds.budget import Budget
from deckodds.model.mana import Cost

Rows = int
"""A set of a deck's rows: bit i stands for row i."""

Zone = Literal["drawn", "library", "prizes", "hand", "play", "graveyard", "damage", "win"]
"""The last two hold no cards: a `Count` of them is of the damage dealt, or is 1 once the game is won."""

PLAYED_ZONES: tuple[Zone, ...] = ("hand", "play", "graveyard", "damage", "win")
"""Only a game that is played has these. Their sets range over `Deck.every_row`."""

LAST_TURN = 10
"""By which a goal with no deadline is looked for."""

_STEPS_A_PIECE = 25


def members(bits: int) -> list[int]:
    """The positions of the set bits, lowest first."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


class CardSet(NamedTuple):
    rows: Rows
    label: str
    """How the set reads in a sentence."""


class Deadline(NamedTuple):
    unit: Literal["turn", "cards", "hand"]
    number: int = 0


@dataclass(frozen=True, slots=True)
class Count:
    """Between `low` and `high` cards of a set are in a zone. With no deadline, the deal says how far to look."""

    cards: CardSet
    low: int = 1
    high: int | None = None
    zone: Zone = "drawn"
    deadline: Deadline | None = None
    different: bool = False
    """Whether it counts names and not copies."""


@dataclass(frozen=True, slots=True)
class Distinct:
    """At-least counts that no card serves twice."""

    pieces: tuple[Count, ...]


@dataclass(frozen=True, slots=True)
class Cast:
    """A cost is paid, and the card, if one is named, is drawn. A commander has no rows: it is at hand."""

    cost: Cost
    card: CardSet | None = None
    turn: int | None = None
    if_held: bool = False
    """The card need not be drawn. It stays in the library and does no steps, but what lowers its cost counts."""


@dataclass(frozen=True, slots=True)
class Some:
    """At least `count` of the parts hold: all of them for `and`, one for `or`."""

    count: int
    parts: tuple["Condition", ...]
    at_once: bool = False
    """They hold at one moment, by the deadline that all its leaves share."""


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"


Condition = Count | Distinct | Cast | Some | Not
Requirement = Count | Cast


@dataclass(frozen=True, slots=True)
class Question:
    goal: Condition
    given: Condition | None = None

    def leaves(self) -> list[Requirement]:
        return [*leaves(self.goal), *(leaves(self.given) if self.given else ())]

    def rewritten(self, change: Callable[[Requirement], Requirement]) -> "Question":
        return Question(rewritten(self.goal, change), self.given and rewritten(self.given, change))


def all_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else Some(len(parts), parts)


def any_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else Some(1, parts)


def leaves(condition: Condition) -> Iterator[Requirement]:
    if isinstance(condition, Distinct):
        yield from condition.pieces
    elif isinstance(condition, Some):
        for part in condition.parts:
            yield from leaves(part)
    elif isinstance(condition, Not):
        yield from leaves(condition.part)
    else:
        yield condition


def rewritten(condition: Condition, change: Callable[[Requirement], Requirement]) -> Condition:
    """The condition with every leaf changed. A count must stay a count."""
    if isinstance(condition, Distinct):
        return Distinct(tuple(piece for piece in map(change, condition.pieces) if isinstance(piece, Count)))
    if isinstance(condition, Some):
        return replace(condition, parts=tuple(rewritten(part, change) for part in condition.parts))
    if isinstance(condition, Not):
        return Not(rewritten(condition.part, change))
    return change(condition)


def spelt_out(condition: Condition, budget: Budget) -> Condition:
    """With counts of different names written as counts of copies, which are all that the engines know."""
    if isinstance(condition, Count) and condition.different:
        names = _each_name(condition)
        budget.spend(_STEPS_A_PIECE * len(names))
        enough = Some(condition.low, names)
        return enough if condition.high is None else all_of(enough, Not(Some(condition.high + 1, names)))
    if isinstance(condition, Distinct) and any(piece.different for piece in condition.pieces):
        return _each_choice_of_names(condition.pieces, budget)
    if isinstance(condition, Some):
        return replace(condition, parts=tuple(spelt_out(part, budget) for part in condition.parts))
    return Not(spelt_out(condition.part, budget)) if isinstance(condition, Not) else condition


def _each_name(count: Count) -> tuple[Count, ...]:
    """A row is one name."""
    one = replace(count, low=1, high=None, different=False)
    return tuple(replace(one, cards=CardSet(1 << row, count.cards.label)) for row in members(count.cards.rows))


def _each_choice_of_names(pieces: tuple[Count, ...], budget: Budget) -> Condition:
    copies = tuple(piece for piece in pieces if not piece.different)
    named = [piece for piece in pieces if piece.different]
    sets = [piece.cards.rows for piece in pieces]
    if sum(rows.bit_count() for rows in sets) == sum(sets).bit_count():
        # No card could serve two pieces, so each is judged alone.
        return all_of(*(spelt_out(piece, budget) for piece in pieces))
    ways = prod(comb(piece.cards.rows.bit_count(), piece.low) for piece in named)
    if not ways:
        return Some(1, ())
    names = sum(piece.cards.rows.bit_count() for piece in named)
    budget.spend(_STEPS_A_PIECE * (names + ways * (len(copies) + sum(piece.low for piece in named))))
    choices = product(*(combinations(_each_name(piece), piece.low) for piece in named))
    return Some(1, tuple(Distinct(copies + tuple(chain(*choice))) for choice in choices))
