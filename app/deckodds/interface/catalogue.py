"""Every tool, once. Its route in the API and its Python function both come from its line here."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from pydantic import BaseModel

from deckodds.budget import Budget
from deckodds.engine import LongWork, finished
from deckodds.interface.result import Result
from deckodds.schema.fields import Request
from deckodds.schema.validation import validated
from deckodds.tools.calculator.best_counts import best_counts_reply
from deckodds.tools.calculator.mulligans import strategy_reply
from deckodds.tools.calculator.odds import odds_reply
from deckodds.tools.calculator.sweep import sweep_reply
from deckodds.tools.deck.advice.advice import advice
from deckodds.tools.deck.advice.compare import compare_reply
from deckodds.tools.deck.advice.improve import improve
from deckodds.tools.deck.advice.land_count import land_count
from deckodds.tools.deck.reading import list_reply
from deckodds.tools.deck.report import report_reply
from deckodds.tools.lands import lands as lands_reply
from deckodds.tools.opening_hand import opening_hand as opening_hand_reply
from deckodds.tools.sligh.best import best
from deckodds.tools.sligh.curve import sligh as sligh_reply
from deckodds.tools.sources import sources as sources_reply
from deckodds.tools.union import union_reply

Found = TypeVar("Found", bound=BaseModel)


class Tool(NamedTuple):
    path: str
    operation: str
    """Its name in the API's description."""
    summary: str
    request: type[Request]
    reply: type[BaseModel]
    answer: Callable[[Any, Budget], BaseModel]


TOOLS: list[Tool] = []


def _offered(
    path: str, operation: str, work: Callable[[Any, Budget], LongWork[Found] | Found]
) -> Callable[..., Result[Found]]:
    """List a tool, and give its Python function. The annotations of `work` say what it takes and gives."""
    asked, _, reply = get_type_hints(work).values()

    def answer(request: Request, budget: Budget) -> Found:
        found = work(request, budget)
        return found if isinstance(found, BaseModel) else finished(found)

    def function(**fields: Any) -> Result[Found]:
        request, budget = validated(asked, fields), Budget()
        return Result(budget.run(lambda: answer(request, budget)))

    function.__name__ = function.__qualname__ = re.sub("[/-]", "_", path[1:])
    function.__doc__ = f"{work.__doc__} It takes the fields of `POST /api/v1{path}`: {', '.join(asked.model_fields)}."
    TOOLS.append(Tool(path, operation, work.__doc__ or "", asked, (get_args(reply) or [reply])[-1], answer))
    return function


_offered("/odds", "chance", odds_reply)
odds_best = _offered("/odds/best", "best_counts", best_counts_reply)
sweep = _offered("/sweep", "sweep_question", sweep_reply)
mulligan = _offered("/mulligan", "mulligan_strategy", strategy_reply)
union = _offered("/union", "union_of_hands", union_reply)
lands = _offered("/lands", "land_drops", lands_reply)
opening_hand = _offered("/opening-hand", "opening_lands", opening_hand_reply)
sligh = _offered("/sligh", "mana_curve", sligh_reply)
sligh_best = _offered("/sligh/best", "best_curve", best)
sources = _offered("/sources", "colour_sources", sources_reply)
deck = _offered("/deck", "read_deck", list_reply)
deck_report = _offered("/deck/report", "report_deck", report_reply)
deck_advice = _offered("/deck/advice", "advise_on_cards", advice)
deck_improve = _offered("/deck/improve", "improve_deck", improve)
deck_land_count = _offered("/deck/land-count", "advise_land_count", land_count)
deck_compare = _offered("/deck/compare", "compare_decks", compare_reply)
