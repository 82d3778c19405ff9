"""What a player wants to draw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from deckodds.model.card_set import CardSet
from deckodds.model.mana import Cost

Zone = Literal["drawn", "library", "prizes", "hand", "play", "graveyard", "damage", "win"]
"""The last two hold no cards: a `Count` of them is of the damage dealt, or is 1 once the game is won."""

PLAYED_ZONES: tuple[Zone, ...] = ("hand", "play", "graveyard", "damage", "win")
"""Only a game that is played has these. Their sets range over `Deck.every_row`."""

LAST_TURN = 10
"""By which a goal with no deadline is looked for."""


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
