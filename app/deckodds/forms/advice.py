"""The forms of the advice pages."""

from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.tools.deck.advice.improve import Improvement, ImproveRequest, improve
from deckodds.tools.deck.advice.land_count import LandAdvice, LandCountRequest, land_count


def improve_reply(request: ImproveRequest, budget: Budget) -> Improvement:
    return finished(improve(request, budget))


def land_count_reply(request: LandCountRequest, budget: Budget) -> LandAdvice:
    return finished(land_count(request, budget))
