"""The form at `/deck`."""

from dataclasses import replace

from deckodds.budget import Budget
from deckodds.cards.decklist import write_decklist
from deckodds.forms.fields import form_fields, opening_data, opening_fields
from deckodds.forms.links import permalink
from deckodds.forms.rows import facts_data, form_row
from deckodds.forms.state import FormRow, State
from deckodds.requests.schema import validated
from deckodds.tools.deck.reading import ReadList
from deckodds.tools.deck.report import Report, ReportReply, ReportRequest, report

_SHORT_LINK = 2_000


def report_from(state: State, budget: Budget) -> Report:
    fixes = [facts_data(line, "means") for line in state.rows]
    data = {"decklist": state["decklist"], "corrections": fixes, **state.filled("game", "deal"), **opening_data(state)}
    with form_fields(state, {"corrections": range(len(fixes))}, deck="decklist", deck_size="decklist"):
        return report(validated(ReportRequest, data), budget)


def report_reply(request: ReportRequest, budget: Budget) -> ReportReply:
    found = report(request, budget)
    fixes = [replace(form_row(fix.as_card(0, "")), have="", means=fix.means or "") for fix in request.corrections]
    fields = opening_fields(request) | {"game": request.game or "", "deal": str(request.deal or "")}
    return found.reply(report_link(found, State(fields | {"decklist": request.decklist}, fixes)))


def report_link(found: Report, state: State) -> str | None:
    """It holds the list as pasted, or a tidied copy where set codes and the like would make it long."""
    link = permalink("/deck", state)
    if link and len(link) <= _SHORT_LINK:
        return link
    return permalink("/deck", State(state.fields | {"decklist": write_decklist(found.read.decklist)}, state.rows))


def calculator_state(read: ReadList) -> State:
    """The deck as the calculator's rows, with a first question to change."""
    rows = list(map(form_row, read.stated))
    if read.deck.of_type("Land"):
        rows.insert(0, FormRow(needs=["3"], card="Land"))
    else:
        rows[0].needs = ["1"]
    fields = {"deck_size": str(read.deck.size), "game": "" if read.game == "magic" else read.game}
    commanders = "; ".join(card.name for card in read.commanders)
    return State(fields | {"upto": "3", "unit": "turn", "commanders": commanders}, rows)
