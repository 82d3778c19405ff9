"""How far a question looks, and the same question looking nearer or further."""

import math
from dataclasses import replace

from deckodds.model.condition import Cast, Deadline, Question, Requirement
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.requests.deadlines import can_reach, deadline_of


def is_untimed(leaf: Requirement) -> bool:
    return leaf.turn is None if isinstance(leaf, Cast) else leaf.deadline is None and leaf.zone != "prizes"


def horizon(question: Question, deal: Deal) -> int | None:
    """The cards seen that a chart varies: those of the untimed parts, or else of the last deadline."""
    found = question.leaves()
    moving = [leaf for leaf in found if is_untimed(leaf)] or [leaf for leaf in found if _moves(leaf)]
    return max((deal.seen_at(deadline_of(leaf, deal)) for leaf in moving), default=None)


def looking_to(question: Question, deck: Deck, deal: Deal, seen: int) -> tuple[Question, Deal] | None:
    """With the horizon moved. Where every part has a deadline, they all move together. None if that cannot be."""
    untimed = [leaf for leaf in question.leaves() if is_untimed(leaf)]
    if untimed and (deal.effects or any(isinstance(leaf, Cast) for leaf in untimed)):
        if deal.turn_of(seen) is None:
            return None
        deal = replace(deal, draw=None, turn=deal.turn_of(seen))
    elif untimed:
        deal = replace(deal, draw=seen, turn=None)
    else:
        cards = seen - (horizon(question, deal) or 0)
        turns, spare = divmod(cards, deal.game.draws_per_turn)
        question = question.rewritten(lambda leaf: _shifted(leaf, cards, turns))
        if (spare and goes_by_turns(question, deal)) or any(map(_is_before_the_game, question.leaves())):
            return None
    return (question, deal) if can_reach(question, deck, deal) else None


def goes_by_turns(question: Question, deal: Deal) -> bool:
    return any(deal.deadline_of(leaf).unit == "turn" for leaf in question.leaves())


def _moves(leaf: Requirement) -> bool:
    return isinstance(leaf, Cast) or not (
        leaf.deadline is None or leaf.deadline.unit == "hand" or leaf.zone == "prizes"
    )


def _shifted(leaf: Requirement, cards: int, turns: int) -> Requirement:
    if isinstance(leaf, Cast):
        return replace(leaf, turn=leaf.turn and leaf.turn + turns)
    if leaf.deadline is None or not _moves(leaf):
        return leaf
    unit, number = leaf.deadline
    return replace(leaf, deadline=Deadline(unit, number + (turns if unit == "turn" else cards)))


def _is_before_the_game(leaf: Requirement) -> bool:
    return (leaf.turn or 0) < 1 if isinstance(leaf, Cast) else leaf.deadline is not None and leaf.deadline.number < 0


_CHART_POINTS = 12


def chart_range(now: int, first: int, most: int) -> list[int]:
    """About a dozen numbers of cards, from the first that makes sense to a few past the present one."""
    last = min(most, max(now + 3, first + 9))
    step = max(1, math.ceil((last - first) / _CHART_POINTS))
    return list(range(now - (now - first) // step * step, min(most, max(last, now + step)) + 1, step))
