"""The form at `/deck/compare`: a second list, or a sideboard plan for the first."""

import re
from dataclasses import replace

from deckodds.budget import Budget
from deckodds.cards.decklists.written import export_decklist, write_decklist
from deckodds.engine.progress import LongWork, finished
from deckodds.errors import DeckoddsError
from deckodds.forms.deck import Waiter, deck_data, deck_state, list_link, on_form
from deckodds.forms.fields import choice
from deckodds.forms.lists import read_form_list
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.model.names import fold
from deckodds.requests.decks import merged_rows
from deckodds.tools.deck.advice.compare import CompareReply, CompareRequest, Comparison, compare
from deckodds.tools.deck.reading import ReadList

Plan = dict[str, int]
"""By card: the copies that come in from the sideboard or, below zero, go out to it."""

_PLAN_LINE = re.compile(r"([+-][0-9]{1,4}) (.+)")


def is_sideboarding(state: State) -> bool:
    return _against(state) == "sideboard"


def looks_back(state: State) -> bool:
    """The list as it was before advice comes first, and the list as it is second."""
    return _against(state) == "previous" and bool(state["previous"])


def _against(state: State) -> str:
    return choice(state, "against", "list", "sideboard", "previous")


def read_plan(text: str, read: ReadList) -> Plan:
    """As much of it as the list allows, since the list may have changed since the plan was made."""
    main, side = merged_rows(read.stated), merged_rows(read.sideboard)
    asked: dict[str, int] = {}
    for line in filter(None, map(_PLAN_LINE.fullmatch, text.splitlines())):
        asked[fold(line[2])] = asked.get(fold(line[2]), 0) + int(line[1])
    plan = {side[key].name: min(by, side[key].have) for key, by in asked.items() if by > 0 and key in side}
    return plan | {main[key].name: max(by, -main[key].have) for key, by in asked.items() if by < 0 and key in main}


def write_plan(plan: Plan) -> str:
    return "\n".join(f"{by:+} {name}" for name, by in plan.items())


def after_sideboarding(read: ReadList, plan: Plan) -> str:
    main, side = merged_rows(read.stated), merged_rows(read.sideboard)
    for name, by in plan.items():
        blank = replace(main.get(fold(name)) or side[fold(name)], have=0)
        for zone, change in ((main, by), (side, -by)):
            zone[fold(name)] = replace(blank, have=zone.get(fold(name), blank).have + change)
    cards, sideboard = (tuple(card for card in zone.values() if card.have) for zone in (main, side))
    if not cards:
        raise DeckoddsError("bad_input", "That takes every card out of the deck. Put some back.", "against")
    return export_decklist(replace(read.decklist, cards=cards, commanders=tuple(read.commanders), sideboard=sideboard))


def compare_from(state: State, read: ReadList, budget: Budget) -> LongWork[Comparison]:
    """`read` is the first list. Without a second, it is compared with itself."""

    def start() -> LongWork[Comparison]:
        data = deck_data(state) | state.filled("question")
        second = state["second"] or state["decklist"]
        if is_sideboarding(state):
            second, data["game"] = after_sideboarding(read, read_plan(state["plan"], read)), read.game
        elif looks_back(state):
            data["decklist"], second = state["previous"], state["decklist"]
        elif any(line.startswith("-") and _PLAN_LINE.fullmatch(line) for line in state["second"].splitlines()):
            message = "This looks like changes, not a whole list. Paste a whole list, or compare with a sideboard plan."
            raise DeckoddsError("bad_input", message, "decklists.1")
        data["decklists"] = [data.pop("decklist"), second]
        return compare(read_request(CompareRequest, data), budget)

    first, second = ("against", "decklist") if looks_back(state) else ("decklist", "second")
    return on_form(state, start, **{"decklists.0": first, "decklists.1": second})


def read_second(state: State, read: ReadList, budget: Budget) -> ReadList:
    """With the corrections, which hold for both lists."""
    second = state["previous" if looks_back(state) else "second"]
    if is_sideboarding(state):
        second = after_sideboarding(read, read_plan(state["plan"], read))
    return read_form_list(State(state.fields | {"decklist": second}, state.rows), budget)


def compare_reply(request: CompareRequest, budget: Budget, wait: Waiter = finished) -> CompareReply:
    found: Comparison = wait(compare(request, budget))
    state = deck_state(found.request.about(0), second=request.decklists[1], question=request.question or "")
    return found.reply(compare_link(found, state))


def compare_link(found: Comparison, state: State) -> str | None:
    """The second list too is tidied, if it is too long for a link."""
    first, second = (each.read for each in found.lists)
    if looks_back(state):
        lists = {"decklist": state["previous"], "second": state["decklist"], "against": "", "previous": ""}
        state = State(state.fields | lists, state.rows)
    tidied = State(state.fields | {"second": write_decklist(second.decklist)}, state.rows)
    return list_link("/deck/compare", first, state) or list_link("/deck/compare", first, tidied)
