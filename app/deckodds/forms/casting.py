"""The two readings of a cast, a turn that is too early for one, and an amount of mana as one."""

import re
from typing import NamedTuple

from deckodds.engine.progress import finished
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Cast, Question
from deckodds.model.deal import Deal
from deckodds.tools.answer import Answer
from deckodds.tools.calculator.odds import OddsRequest, answer_work

_CAST = re.compile(r"\bcast(?= +[^ {])", re.IGNORECASE)
_PAY_FOR = re.compile(r"\bpay +for(?= +[^ {])", re.IGNORECASE)
_BUDGET_SHARE = 0.5
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNT_OF_MANA = re.compile(
    rf"\b([0-9]{{1,2}}|{'|'.join(_NUMBER_WORDS)}) mana(?: (?:on|by|at) (?:turn |t)([0-9]{{1,2}}))?[?.]?$"
)


class Reading(NamedTuple):
    if_held: bool
    question: str
    percent: str | None
    """None if it was too much work."""
    is_asked: bool


def cast_readings(asked: Answer, text: str, request: OddsRequest) -> list[Reading]:
    """Drawn and paid for, and paid for if held. Empty unless the question reads all its named casts one way."""
    casts = [leaf for leaf in asked.question.leaves() if isinstance(leaf, Cast) and leaf.card and leaf.card.rows]
    if len({cast.if_held for cast in casts}) != 1:
        return []
    if_held, prepared = casts[0].if_held, asked.prepared
    reworded = _PAY_FOR.sub("cast", text) if if_held else _CAST.sub("pay for", text)
    try:
        other = prepared.budget.extra(lambda: finished(answer_work(prepared, reworded, request)), _BUDGET_SHARE)
    except DeckoddsError:
        return []
    return sorted(
        [
            Reading(if_held, text, asked.percent, is_asked=True),
            Reading(not if_held, reworded, other.percent if other else None, is_asked=False),
        ]
    )


def leftover_turn(question: Question, deal: Deal) -> int | None:
    """The form's turn, if a cast that names no turn of its own takes more lands than can be played by then."""
    if deal.turn is None or deal.effects:
        return None
    costs = [leaf.cost for leaf in question.leaves() if isinstance(leaf, Cast) and leaf.turn is None]
    too_early = any(cost.generic + len(cost.pips) + len(cost.twobrids) > deal.turn for cost in costs)
    return deal.turn if too_early else None


def as_cast(question: str) -> str | None:
    """A question that ends like "three mana on turn 2", as the cast that asks it."""
    found = _AMOUNT_OF_MANA.search(" ".join(question.lower().split()))
    if not found:
        return None
    amount, turn = found.groups()
    mana = amount if amount.isdecimal() else _NUMBER_WORDS.index(amount) + 1
    return f"cast {{{mana}}}" + (f" by turn {turn}" if turn else "")
