"""The calculator: the chance of one question."""

from pydantic import Field

from deckodds.budget import Budget, if_too_complex
from deckodds.engine.calculation import Sampling
from deckodds.engine.chance import Method
from deckodds.requests.prepared import DealtDeckRequest, PreparedDeck, prepare
from deckodds.requests.schema import QuestionText, Seed, Trials, example
from deckodds.tools.answer import Answer, answered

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
    trials: Trials | None = Field(None, description="The most games to simulate. Fewer run if the budget ends first.")
    seed: Seed = 1

    @property
    def chosen_method(self) -> Method:
        return self.method or ("auto" if self.plays_cards else "exact")

    @property
    def sampling(self) -> Sampling:
        return Sampling(self.trials or (None if self.plays_cards else _USUAL_TRIALS), self.seed)


def odds(request: OddsRequest, budget: Budget) -> Answer:
    return answer(prepare(request, budget), request.question, request)


def answer(prepared: PreparedDeck, text: str, request: OddsRequest) -> Answer:
    question = prepared.read(text)
    message = "This question is too much even to simulate. Use fewer cards or deadlines, or turn mulligans off."
    if request.chosen_method == "exact":
        message = "This question is too hard to count exactly. Use fewer cards or deadlines, or have it simulated."
    with if_too_complex(message, "question"):
        return answered(prepared, prepared.calculate(question, request.chosen_method, request.sampling))
