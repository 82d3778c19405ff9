"""What the forms of advice share, and those at `/deck/advice` and `/deck/land-count`."""

import re
from collections.abc import Iterable
from typing import Any

from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, finished
from deckodds.errors import DeckoddsError, quoted
from deckodds.forms.deck import Waiter, deck_data, deck_state, list_link, on_form
from deckodds.forms.fields import form_fields, text_of
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.model.game import GAMES
from deckodds.tools.deck.advice.advice import Advice, AdviceRequest, advice
from deckodds.tools.deck.advice.candidates import Candidate
from deckodds.tools.deck.advice.land_count import LandAdvice, LandCountRequest, land_count
from deckodds.tools.deck.prepared import PreparedList
from deckodds.tools.deck.reading import ReadList, read_list
from deckodds.tools.deck.report import ReportRequest

_RANGE = re.compile(r"(?:(?P<least>[0-9]+)(?:\s*(?:-|–|to)\s*(?P<most>[0-9]+)|(?P<or_more>\+)|x)?\s+)?(?P<card>.+)")


def prepared_from(state: State, read: ReadList, budget: Budget) -> PreparedList:
    with form_fields(state):
        return PreparedList(
            read_request(ReportRequest, deck_data(state)).with_mulligan_for(read), read, read.deck, budget
        )


def opening_of(state: State, read: ReadList, budget: Budget) -> str:
    """The deck and how its games start, in words."""
    game = GAMES[read.game]
    if not (game.is_magic or state["question"]):
        return f"{read.deck.size}-card {game.title} deck"
    with form_fields(state):
        return prepared_from(state, read, budget).assumptions


def deck_link(path: str, request: ReportRequest, budget: Budget, **fields: str) -> str | None:
    read = read_list(request, budget)
    return list_link(path, read, deck_state(request.with_mulligan_for(read), **fields))


def read_ranges(lines: Iterable[str], field: str, is_offer: bool = False) -> list[dict[str, Any]]:
    """Lines such as `0-4 Steam Vents` and `2+ Island`. In an offer one number is the most, and none is needed."""
    found = []
    for match in filter(None, (_RANGE.fullmatch(line.strip()) for line in lines)):
        least, most = match["least"], match["most"]
        if not (least or is_offer):
            message = f"{quoted(match[0])} is not a range and a land. Write “0-4 Steam Vents”, or “2+ Island”."
            raise DeckoddsError("bad_input", message, field)
        if not (most or match["or_more"]):
            least, most = 0 if is_offer else least, least
        found.append({"card": match["card"], "least": least, "most": most})
    return found


def write_ranges(candidates: Iterable[Candidate]) -> str:
    return "\n".join(f"{each.least}{'+' if each.most is None else f'-{each.most}'} {each.card}" for each in candidates)


def advice_from(state: State, budget: Budget) -> LongWork[Advice]:
    def start() -> LongWork[Advice]:
        offered = read_ranges(state["candidates"].splitlines(), "candidates", is_offer=True)
        data = deck_data(state) | state.filled("changes") | {"candidates": offered}
        return advice(read_request(AdviceRequest, data), budget)

    return on_form(state, start)


def advice_reply(request: AdviceRequest, budget: Budget, wait: Waiter = finished) -> Advice:
    fields = {"candidates": write_ranges(request.candidates or ()), "changes": text_of(request.changes)}
    link = deck_link("/deck/advice", request, budget, effects="", **fields)
    found: Advice = wait(advice(request, budget))
    return found.model_copy(update={"permalink": link})


def land_count_from(state: State, budget: Budget) -> LongWork[LandAdvice]:
    def start() -> LongWork[LandAdvice]:
        return land_count(read_request(LandCountRequest, deck_data(state) | state.filled("turn")), budget)

    return on_form(state, start, turn="turn")


def land_count_reply(request: LandCountRequest, budget: Budget, wait: Waiter = finished) -> LandAdvice:
    turn = str(request.turn) if "turn" in request.model_fields_set else ""
    link = deck_link("/deck/land-count", request, budget, turn=turn, effects="")
    advice: LandAdvice = wait(land_count(request, budget))
    return advice.model_copy(update={"permalink": link})
