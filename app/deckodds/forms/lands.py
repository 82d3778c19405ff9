"""The form at `/lands`."""

from deckodds.budget import Budget
from deckodds.forms.fields import form_fields, opening_data, opening_fields, text_of
from deckodds.forms.links import permalink
from deckodds.forms.numbers import counts
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.tools.lands import Lands, LandsRequest, lands

_FIELDS = ("deck_size", "lands", "need", "turn", "confidence", "game")


def lands_from(state: State, budget: Budget) -> tuple[LandsRequest, Lands]:
    data = state.filled(*_FIELDS) | opening_data(state) | {"compare": counts(state["compare"], "compare")}
    with form_fields(state, turn="turn"):
        request = read_request(LandsRequest, data)
        return request, lands(request, budget)


def lands_reply(request: LandsRequest, budget: Budget) -> Lands:
    fields = {name: text_of(getattr(request, name)) for name in _FIELDS} | opening_fields(request)
    state = State(fields | {"compare": ",".join(map(str, request.compare))})
    return lands(request, budget).model_copy(update={"permalink": permalink("/lands", state)})
