"""The form at `/union`."""

from deckodds.budget import Budget
from deckodds.engine.progress import finished
from deckodds.forms.links import permalink
from deckodds.forms.rows import deck_state
from deckodds.requests.prepared import prepare
from deckodds.tools.union import Union, UnionRequest, union

HAND_FIELDS = ("hand_a", "hand_b", "hand_c")


def union_reply(request: UnionRequest, budget: Budget) -> Union:
    result, answer = finished(union(prepare(request, budget), request.hands))
    state = deck_state(request, answer.prepared)
    state.fields |= {"keep": ""} | dict(zip(HAND_FIELDS, request.hands, strict=False))
    return result.model_copy(update={"permalink": permalink("/union", state)})
