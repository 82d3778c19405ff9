"""The permalinks of the tools that take a list."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards.decklists.written import write_decklist
from deckodds.schema.forms import FOR_THE_GOAL, OPENING_FIELDS, fields_of, form_row, text_of, yes_or_no
from deckodds.schema.links import FormRow, State, permalink
from deckodds.tools.deck.prepared import DeckToolRequest, PreparedList
from deckodds.tools.deck.reading import Correction, ReadList

NO_COMMANDER = "none"

_SHORT_LINK = 2_000


def link_for(path: str, prepared: PreparedList, hand: Sequence[str] = (), **fields: str) -> str | None:
    """`fields` are the tool's own."""
    state = list_state(prepared.request, **fields)
    return list_link(path, prepared.read, replace(state, hand=list(hand)))


def list_state(request: DeckToolRequest, **fields: str) -> State:
    """The form that gives this request, whose mulligan rule is stated."""
    state = State(fields_of(request, "decklist", "game"), list(map(_form_row, request.corrections)))
    if request.commanders is not None:
        state.fields |= commander_fields(request.commanders)
    state.fields |= fields_of(request, *OPENING_FIELDS) | {"effects": yes_or_no(request.effects)}
    state.fields |= {"aim": request.goal or ""} | fields
    if request.keeps_for_the_goal and state["effects"] != "no" and state["keep"] == "karsten":
        state.fields["keep"] = FOR_THE_GOAL
    return state


def commander_fields(names: Sequence[str]) -> dict[str, str]:
    first, *others = names or [NO_COMMANDER]
    return {"commanders": first, "partner": "; ".join(others)}


def _form_row(fix: Correction) -> FormRow:
    facts = form_row(fix.as_card(0, ""))
    return replace(facts, have="", means=fix.means or "", by_turn=text_of(fix.turn), ignore="yes" if fix.ignore else "")


def list_link(path: str, read: ReadList, state: State) -> str | None:
    """It holds the list as pasted, or a tidied copy where set codes and the like would make it long."""
    link = permalink(path, state)
    if link and len(link) <= _SHORT_LINK:
        return link
    return permalink(path, State(state.fields | {"decklist": write_decklist(read.decklist)}, state.rows, state.hand))
