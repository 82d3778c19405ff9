"""The form at `/opening-hand`."""

from deckodds.budget import Budget
from deckodds.forms.links import permalink
from deckodds.forms.state import State
from deckodds.tools.opening_hand import OpeningHand, OpeningHandRequest, opening_hand


def opening_hand_reply(request: OpeningHandRequest, budget: Budget) -> OpeningHand:
    state = State({name: str(value) for name, value in request})
    return opening_hand(request, budget).model_copy(update={"permalink": permalink("/opening-hand", state)})
