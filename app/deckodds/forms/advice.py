"""The forms of the advice pages."""

from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.tools.deck.advice.improve import Improvement, ImproveRequest, improve


def improve_reply(request: ImproveRequest, budget: Budget) -> Improvement:
    return finished(improve(request, budget))
