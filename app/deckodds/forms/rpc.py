"""Deck-u-lator's request form: pairs of have and need, and the cards to draw."""

import json
from typing import Annotated, Literal

from pydantic import Field

from deckodds import limits
from deckodds.errors import DeckoddsError, quoted
from deckodds.forms.state import FormRow, State
from deckodds.model.start import NO_MULLIGANS
from deckodds.requests.schema import Copies, Request, validated


class _Call(Request):
    action: Literal["Calculate"]
    arg0: Annotated[list[tuple[Copies, Copies]], Field(min_length=1, max_length=limits.ROWS)]
    arg1: Copies


def rpc_state(arguments: dict[str, str]) -> State:
    data: dict[str, object] = {name: arguments[name] for name in _Call.model_fields if name in arguments}
    for name in ("arg0", "arg1"):
        try:
            if name in arguments:
                data[name] = json.loads(arguments[name])
        except (ValueError, RecursionError):
            message = f"{quoted(arguments[name], 30)} is not JSON. Write arg0=[[have,need],...] and arg1=DRAW."
            raise DeckoddsError("bad_input", message, name) from None
    call = validated(_Call, data)
    fields = {"upto": str(call.arg1), "question": "" if any(need for _, need in call.arg0) else "0 other"}
    return State(
        fields | {"effects": "no", "keep": NO_MULLIGANS},
        [FormRow(str(have), [str(need or "")]) for have, need in call.arg0],
    )
