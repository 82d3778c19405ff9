"""The calculator: the chance of one question."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from deckodds.budget import Budget, if_too_complex
from deckodds.engine import LongWork, Method, Sampling, finished
from deckodds.language.questions.board import board_word
from deckodds.schema.fields import QuestionText, Seed, Shown, Trials, example
from deckodds.schema.forms import fields_of, state_of
from deckodds.schema.links import State, permalink
from deckodds.schema.prepared import DealtDeckRequest, PreparedDeck, prepare
from deckodds.tools.answer import Answer, OddsReply, answering

_USUAL_TRIALS = 100_000


class OddsRequest(DealtDeckRequest):
    model_config = example(
        deck=[{"have": 16, "card": "Swamp"}, {"have": 8, "card": "Forest"}],
        deck_size=60,
        question="2 Swamp + Land",
        turn=3,
    )

    question: QuestionText
    method: Method | None = Field(
        None, description="`auto` is exact if that fits. Default: `auto` when the cards are played, else `exact`."
    )
    trials: Annotated[Trials | None, Shown("Most trials", str(_USUAL_TRIALS))] = Field(
        None, description="The most games to simulate. Fewer run if the budget ends first."
    )
    seed: Annotated[Seed, Shown("Seed")] = 1


def odds_reply(request: OddsRequest, budget: Budget) -> LongWork[OddsReply]:
    """The chance of a question."""
    answer = yield from odds_work(request, budget)
    return answer.reply(permalink("/", odds_state(request, answer.prepared)))


def odds_state(request: OddsRequest, prepared: PreparedDeck) -> State:
    """`prepared` is the answer's, but a seat that the question gives stays in the question."""
    state = state_of(replace(prepared, request=request))
    state.fields |= fields_of(request, "question", "method", "trials", *{"seed"} & request.model_fields_set)
    return state


def odds(request: OddsRequest, budget: Budget) -> Answer:
    return finished(odds_work(request, budget))


def odds_work(request: OddsRequest, budget: Budget) -> LongWork[Answer]:
    return answer_work(prepare(request, budget), request.question, request)


def answer_work(prepared: PreparedDeck, text: str, request: OddsRequest) -> LongWork[Answer]:
    prepared, question = prepared.pose(text)
    deal = prepared.deal
    method = request.method or ("auto" if deal.plays_cards else "exact")
    sampling = Sampling(request.trials or (None if deal.effects else _USUAL_TRIALS), request.seed)
    message = "This question is too much even to simulate. Use fewer cards or deadlines, or turn mulligans off."
    if method == "exact":
        message = "This question is too hard to count exactly. Use fewer cards or deadlines, or have it simulated."
        if word := board_word(question.goal):
            message = f"“{word}” cannot be counted exactly here. Have it simulated."
    with if_too_complex(message, "question"):
        return (yield from answering(prepared, prepared.calculate(question, method, sampling)))


def allows_simulation(request: OddsRequest, answer: Answer) -> bool:
    """For the figures round an answer. Beside a count they are counted too, unless the request says otherwise."""
    return request.method != "exact" if request.method else answer.prepared.deal.effects or answer.is_simulated
