"""The lands in an opening hand under a plain shuffle and each smoother: exact, and simulated as a check."""

import random
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from deckodds.budget import Budget, if_too_complex
from deckodds.engine import deal_hand, goodness_of_fit, land_spread, margin_of_error, simulate_lands
from deckodds.errors import DeckoddsError
from deckodds.language.assumptions import SMOOTHER_TITLES
from deckodds.model.game import Smoother
from deckodds.schema.decks import DeckSize, LandCopies, land_deck
from deckodds.schema.fields import HandSize, Reply, Request, Seed, Shown, Trials
from deckodds.schema.forms import link_to

Model = Literal["random", "closest", "weighted", "arena"]

MODELS: dict[Model, Smoother | None] = {"random": None, "closest": "closest", "weighted": "weighted", "arena": "arena"}

_SAMPLE_HANDS = 3
MODEL_TITLES = {model: SMOOTHER_TITLES[smoother] if smoother else "Plain shuffle" for model, smoother in MODELS.items()}
_USUAL_MODEL_FIRST = tuple(sorted(MODEL_TITLES.items(), key=lambda choice: choice[0] != "arena"))


class OpeningHandRequest(Request):
    deck_size: DeckSize = 40
    lands: LandCopies = 17
    hand_size: Annotated[HandSize, Shown("Hand size")] = 7
    trials: Annotated[Trials, Shown("Trials")] = 100_000
    seed: Annotated[Seed, Shown("Seed")] = 1
    model: Annotated[Model, Shown("Model", choices=_USUAL_MODEL_FIRST)] = Field(
        "arena", description="The model that deals the sample hands."
    )
    deal: Seed = Field(0, description="Change it for other sample hands.")


class GoodnessOfFit(Reply):
    statistic: float
    degrees_of_freedom: int
    p_value: float


class Spread(Reply):
    """Each list is by lands in hand, from 0."""

    exact: list[float]
    simulated: list[float]
    margin: list[float] = Field(description="The simulation's margin of error at 95%.")
    difference: list[float] = Field(description="Exact, less the plain shuffle's.")
    fit: GoodnessOfFit | None = Field(description="Pearson's chi-square test. Null where there is one outcome to test.")


class OpeningHand(Reply):
    models: dict[Model, Spread]
    sample_hands: list[list[bool]] = Field(description="True for a land.")
    permalink: str | None = None


def opening_hand(request: OpeningHandRequest, budget: Budget) -> OpeningHand:
    """Lands in the opening hand under each smoother."""
    deck = land_deck(request.deck_size, request.lands)
    if request.hand_size > deck.size:
        message = f"A deck of {deck.size} cannot deal a hand of {request.hand_size}. Use a smaller hand."
        raise DeckoddsError("bad_input", message, "hand_size")
    shape = (request.deck_size, request.lands, request.hand_size)
    exact = {model: land_spread(smoother, *shape, budget) for model, smoother in MODELS.items()}
    message = f"{request.trials:,} trials of {request.hand_size} cards are too much for one request. Use fewer trials."
    with if_too_complex(message, "trials"):
        counts = simulate_lands(*shape, request.trials, request.seed, budget)

    def spread(chances: list[Fraction], observed: list[int]) -> Spread:
        fit, shares = goodness_of_fit(observed, chances), [count / request.trials for count in observed]
        return Spread(
            exact=list(map(float, chances)),
            simulated=shares,
            margin=[margin_of_error(share, request.trials) for share in shares],
            difference=[float(chance - plain) for chance, plain in zip(chances, exact["random"], strict=True)],
            fit=fit and GoodnessOfFit(**fit._asdict()),
        )

    generator = random.Random(f"{request.seed} {request.deal}")
    hands = [deal_hand(deck, request.hand_size, MODELS[request.model], generator) for _ in range(_SAMPLE_HANDS)]
    return OpeningHand(
        models={model: spread(exact[model], counts[smoother]) for model, smoother in MODELS.items()},
        sample_hands=[[card.is_land for card in hand] for hand in hands],
        permalink=link_to("/opening-hand", request),
    )
