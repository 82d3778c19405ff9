"""The form at `/union`."""

from deckodds.budget import Budget
from deckodds.forms.links import permalink
from deckodds.forms.rows import deck_state
from deckodds.requests.prepared import prepare
from deckodds.tools.union import Union, UnionRequest, union

HAND_FIELDS = ("hand_a", "hand_b", "hand_c")


def union_reply(request: UnionRequest, budget: Budget) -> Union:
    prepared = prepare(request, budget)
    state = deck_state(request, prepared)
    state.fields |= dict(zip(HAND_FIELDS, request.hands, strict=False))
    return union(prepared, request.hands)[0].model_copy(update={"permalink": permalink("/union", state)})
