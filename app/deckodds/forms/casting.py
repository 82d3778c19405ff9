"""The two readings of a cast, and a turn that is too early for one."""

import re
from typing import NamedTuple

from deckodds.engine.progress import finished
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Cast, Question
from deckodds.model.game import Deal
from deckodds.tools.answer import Answer
from deckodds.tools.calculator.odds import OddsRequest, answer_work

_CAST = re.compile(r"\bcast(?:ing)?(?= +[^ {])", re.IGNORECASE)
_PAY_FOR = re.compile(r"\bpay +for(?= +[^ {])", re.IGNORECASE)
_BUDGET_SHARE = 0.5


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


def is_too_early(question: Question, deal: Deal) -> bool:
    """Whether the form's turn comes before that of a cast on curve."""
    costs = [leaf.cost for leaf in question.leaves() if isinstance(leaf, Cast) and leaf.turn is None]
    return deal.turn is not None and any(cost.mana_value > deal.turn for cost in costs)
