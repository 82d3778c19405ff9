"""The form at `/union`."""

from deckodds.budget import Budget
from deckodds.forms.links import permalink
from deckodds.forms.rows import table_state
from deckodds.requests.prepared import set_table
from deckodds.tools.union import Union, UnionRequest, union

HAND_FIELDS = ("hand_a", "hand_b", "hand_c")


def union_reply(request: UnionRequest, budget: Budget) -> Union:
    table = set_table(request, budget)
    state = table_state(request, table)
    state.fields |= dict(zip(HAND_FIELDS, request.hands, strict=False))
    return union(table, request.hands)[0].model_copy(update={"permalink": permalink("/union", state)})
