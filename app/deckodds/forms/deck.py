"""The form at `/deck`."""

from typing import Any

from deckodds.budget import Budget
from deckodds.cards.decklist import write_decklist
from deckodds.engine.progress import LongWork, finished
from deckodds.forms.fields import form_fields, opening_data, opening_fields, yes_or_no
from deckodds.forms.links import permalink
from deckodds.forms.lists import list_data, list_state
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.requests.schema import Copies, Request
from deckodds.tools.deck.play import play_report
from deckodds.tools.deck.prepared import DeckToolRequest
from deckodds.tools.deck.reading import ReadList
from deckodds.tools.deck.report import Report, ReportReply, ReportRequest, report

_SHORT_LINK = 2_000


class _HandOptions(Request):
    taken: Copies = 0


def deck_data(state: State) -> dict[str, Any]:
    return list_data(state) | opening_data(state) | state.filled("effects")


def deck_state(request: DeckToolRequest, **fields: str) -> State:
    """The form that gives this request, whose mulligan rule is stated."""
    state = list_state(request)
    state.fields |= opening_fields(request) | {"effects": yes_or_no(request.effects)} | fields
    return state


def report_from(state: State, budget: Budget) -> Report:
    data = deck_data(state) | state.filled("deal")
    with form_fields(state, {"corrections": range(len(state.rows))}, deck="decklist", deck_size="decklist"):
        return report(read_request(ReportRequest, data), budget)


def is_another_list(before: str, now: str) -> bool:
    """Rather than the same one edited: fewer than half its lines were there before."""
    old, new = ({line.strip() for line in text.splitlines() if line.strip()} for text in (before, now))
    return 2 * len(old & new) < len(new)


def mulligans_taken(state: State) -> int:
    return read_request(_HandOptions, state.filled("taken")).taken


def report_reply(request: ReportRequest, budget: Budget) -> ReportReply:
    return finished(report_work(request, budget))


def report_work(request: ReportRequest, budget: Budget) -> LongWork[ReportReply]:
    found = report(request, budget)
    play = (yield from play_report(found.prepared)) if found.is_played else None
    state = deck_state(found.request, deal=str(request.deal or ""))
    return found.reply(list_link("/deck", found.read, state), play)


def list_link(path: str, read: ReadList, state: State) -> str | None:
    """It holds the list as pasted, or a tidied copy where set codes and the like would make it long."""
    link = permalink(path, state)
    if link and len(link) <= _SHORT_LINK:
        return link
    return permalink(path, State(state.fields | {"decklist": write_decklist(read.decklist)}, state.rows, state.hand))
