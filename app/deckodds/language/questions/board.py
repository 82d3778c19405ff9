"""The parts of a question that only a played game can answer: zones, damage, winning and `at once`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeGuard

from deckodds.language.questions.tokens import bad_question
from deckodds.language.steps.roles import develops
from deckodds.model.condition import (
    PLAYED_ZONES,
    Cast,
    Condition,
    Count,
    Deadline,
    Not,
    Question,
    Requirement,
    Some,
    leaves,
    rewritten,
)
from deckodds.model.deck import Card

_WORDS = {"hand": "in hand", "play": "in play", "graveyard": "in graveyard", "damage": "damage", "win": "win"}


def is_on_board(leaf: Condition) -> TypeGuard[Count]:
    return isinstance(leaf, Count) and leaf.zone in PLAYED_ZONES


def is_about_the_board(question: Question) -> bool:
    return any(map(is_on_board, question.leaves()))


def is_score(leaf: Condition) -> bool:
    """Damage and winning count no cards."""
    return isinstance(leaf, Count) and leaf.zone in ("damage", "win")


def board_word(condition: Condition) -> str | None:
    """The first word in it that needs the cards to be played."""
    if any(_moments(condition)):
        return "at once"
    return next((_WORDS[leaf.zone] for leaf in leaves(condition) if is_on_board(leaf)), None)


def bears_on(card: Card, question: Question) -> bool:
    """Whether its steps are worth showing or weighing for this question."""
    return bool(card.does) if is_about_the_board(question) else develops(card)


def checked(question: Question) -> Question:
    """Refuses these words where they mean nothing. A turn stated in an `at once` is given to all of it."""
    if question.given and (word := board_word(question.given)):
        raise bad_question(f"“given” is about the cards drawn, so it cannot hold “{word}”. Join that part with “and”.")
    for leaf in leaves(question.goal):
        if is_on_board(leaf) and leaf.deadline and leaf.deadline.unit != "turn":
            raise bad_question(
                f"“{_WORDS[leaf.zone]}” looks to a turn. Write it like “… {_WORDS[leaf.zone]} by turn 3”."
            )
    return Question(_retimed(question.goal, _stated_turn), question.given)


def timed_by_casts(goal: Condition) -> Condition:
    """For a request with no turn. An `at once` with none of its own looks to its dearest cast's mana value."""

    def turn(moment: Some) -> int | None:
        return max((leaf.cost.mana_value or 1 for leaf in leaves(moment) if isinstance(leaf, Cast)), default=None)

    return _retimed(goal, turn)


def _moments(condition: Condition) -> Iterator[Some]:
    if isinstance(condition, Not):
        yield from _moments(condition.part)
    elif isinstance(condition, Some):
        if condition.at_once:
            yield condition
        for part in condition.parts:
            yield from _moments(part)


def _stated_turn(moment: Some) -> int | None:
    if any(_moments(moment.parts[0])):
        raise bad_question("One “at once” stands inside another. Take the inner one out.")
    turns = set()
    for leaf in leaves(moment):
        if isinstance(leaf, Cast):
            turns.add(leaf.turn)
        elif leaf.zone == "prizes" or (leaf.deadline and leaf.deadline.unit != "turn"):
            raise bad_question(
                "“at once” is one moment in a turn, so it cannot look at the opening hand, the prizes or a number of "
                "cards. Put that part outside it, and end it like “at once (…) by turn 3”."
            )
        else:
            turns.add(leaf.deadline.number if leaf.deadline else None)
    if len(turns := turns - {None}) > 1:
        raise bad_question(
            "“at once” is one moment, so its parts share one turn. Write it once: at once (…) by turn 3."
        )
    return turns.pop() if turns else None


def _retimed(condition: Condition, turn_of: Callable[[Some], int | None]) -> Condition:
    """With a turn for the untimed leaves of each `at once`."""
    if isinstance(condition, Not):
        return Not(_retimed(condition.part, turn_of))
    if not isinstance(condition, Some):
        return condition
    if not condition.at_once:
        return Some(condition.count, tuple(_retimed(part, turn_of) for part in condition.parts))
    if (turn := turn_of(condition)) is None:
        return condition

    def timed(leaf: Requirement) -> Requirement:
        if isinstance(leaf, Cast):
            return replace(leaf, turn=leaf.turn or turn)
        return replace(leaf, deadline=leaf.deadline or Deadline("turn", turn))

    return rewritten(condition, timed)
