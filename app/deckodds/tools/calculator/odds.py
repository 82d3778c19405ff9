"""The calculator: the chance of one question."""

from typing import Literal

from pydantic import Field

from deckodds.budget import Budget, if_too_complex
from deckodds.errors import DeckoddsError
from deckodds.model.condition import Question
from deckodds.model.exactness import Inexact
from deckodds.requests.prepared import DealtDeckRequest, PreparedDeck, prepare
from deckodds.requests.schema import QuestionText, Seed, Trials, example
from deckodds.tools.answer import Answer, counted


class OddsRequest(DealtDeckRequest):
    model_config = example(
        deck=[{"have": 16, "card": "Swamp"}, {"have": 8, "card": "Forest"}],
        deck_size=60,
        question="2 Swamp + Land",
        turn=3,
    )

    question: QuestionText
    method: Literal["exact", "simulate", "auto"] | None = Field(
        None, description="`auto` is exact if that fits. Default: `auto` when the cards are played, else `exact`."
    )
    trials: Trials | None = Field(None, description="The most games to simulate. Fewer run if the budget ends first.")
    seed: Seed = 1


def odds(request: OddsRequest, budget: Budget) -> Answer:
    return answer(prepare(request, budget), request.question, request)


def answer(prepared: PreparedDeck, text: str, request: OddsRequest) -> Answer:
    question = prepared.read(text)
    if request.method == "simulate":
        message = "This question is too much even to simulate. Use fewer cards or deadlines, or turn mulligans off."
        with if_too_complex(message, "question"):
            return _simulated(prepared, question, request)
    message = (
        "This question is too hard to count exactly. Use fewer cards or deadlines, or ask for a seeded "
        'simulation with its margin of error ("method": "simulate").'
    )
    with if_too_complex(message, "question"):
        return counted(prepared, question)


def _simulated(prepared: PreparedDeck, question: Question, request: OddsRequest) -> Answer:
    from deckodds.engine.counting.shuffles import simulate

    estimate = simulate(
        question, prepared.deck, prepared.deal, request.trials or 100_000, request.seed, prepared.budget
    )
    if estimate.chance is None:
        message = (
            "No simulated game met what is given, so there is nothing to estimate. Use more trials, or count exactly."
        )
        raise DeckoddsError("bad_question", message, "question")
    return Answer(prepared, question, Inexact(estimate.chance), None, estimate.margin, estimate.trials)
