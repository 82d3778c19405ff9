"""From what is typed into a form of rows to a request."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckodds.budget import Budget
from deckodds.engine import LongWork
from deckodds.errors import DeckoddsError
from deckodds.language.questions.grammar import with_deadline_for_all
from deckodds.model.deck import OTHER, fold
from deckodds.schema.fields import tidy
from deckodds.schema.forms import UnfinishedError, facts_data, form_fields, request_from
from deckodds.schema.links import FormRow, State
from deckodds.schema.prepared import PreparedDeck, prepare
from deckodds.tools.answer import Answer
from deckodds.tools.calculator.odds import OddsRequest, answer_work
from deckodds.web.forms.needs import hand_texts
from deckodds.web.forms.when import how_far

_HOW_FAR = {"draw": "upto", "turn": "upto"}


@dataclass(frozen=True)
class ParsedForm:
    """A form of rows, read. `hands` is empty where the question box is in use."""

    request: OddsRequest
    prepared: PreparedDeck
    hands: dict[int, str]
    question: str


def read_deck_rows(state: State, budget: Budget) -> tuple[OddsRequest, PreparedDeck]:
    names = row_names(state.rows)
    listed = [index for index, line in enumerate(state.rows) if line.have.strip() or _marks_other(line)]
    if not listed:
        raise UnfinishedError("Name a card, and say how many you have and how many you need.", "rows.0.have")
    rows = [
        {"have": 0} | facts_data(state.rows[i], "have", "drawn", "gone", "in_play") | {"card": names[i]} for i in listed
    ]
    given = {"deck": rows, "commanders": [*state.filled("commanders").values()], "question": state["question"]}
    # The fields of a simulation are not read while they are out of sight.
    in_sight = state if may_simulate(state) else State(state.fields | {"trials": "", "seed": ""})
    with form_fields(state, {"deck": listed}, **_HOW_FAR):
        request = request_from(OddsRequest, in_sight, **given, **how_far(state))
        _check_no_row_outgrows_the_deck(request)
    tutors = frozenset(fold(names[i]) for i in listed if state.rows[i].tutor and not request.question)
    try:
        with form_fields(state, {"deck": listed}, **_HOW_FAR):
            return request, prepare(request, budget, stand_ins=tutors)
    except DeckoddsError as error:
        if error.field != "game":
            raise
        basics = next((index for index, line in enumerate(state.rows) if line.basic), 0)
        message = "Every hand must hold a Basic. Say how many Basic Pokémon you have, or tick their rows."
        raise UnfinishedError(message, f"rows.{basics}.have") from None


def may_simulate(state: State) -> bool:
    return state["method"] in ("simulate", "auto") or not (state["method"] or state["effects"] == "no")


def always_plays(state: State) -> bool:
    """Whatever the question."""
    return state["effects"] == "yes" if state["effects"] else any(line.does.strip() for line in state.rows)


def _check_no_row_outgrows_the_deck(request: OddsRequest) -> None:
    """Such a row is a slip there, and not in the deck size."""
    for index, row in enumerate(request.deck or ()):
        if request.deck_size and row.have > request.deck_size:
            message = (
                f"{row.have} copies do not fit in a deck of {request.deck_size}. Use fewer, or a larger deck size."
            )
            raise DeckoddsError("bad_input", message, f"deck.{index}.have")


def _marks_other(line: FormRow) -> bool:
    return line.card == OTHER and bool(line.filled("drawn", "gone", "in_play"))


def parse_form(state: State, budget: Budget) -> ParsedForm:
    request, prepared = read_deck_rows(state, budget)
    if request.question:
        text = with_deadline_for_all(request.question, prepared.vocabulary) if state["whole"] else request.question
        return ParsedForm(request, prepared, {}, text)
    hands = hand_texts(state.rows, row_names(state.rows), prepared)
    if not hands:
        raise UnfinishedError("Say how many of a card you need.", "rows.0.need.0")
    return ParsedForm(request, prepared, hands, " or ".join(hands.values()))


def form_work(parsed: ParsedForm) -> LongWork[Answer]:
    try:
        return (yield from answer_work(parsed.prepared, parsed.question, parsed.request))
    except DeckoddsError as error:
        field = None if error.field == "question" and parsed.hands else error.field
        if field in ("draw", "turn"):
            field = "unit" if parsed.prepared.deck.midgame and field == "turn" else "upto"
        raise DeckoddsError(error.code, error.message, field) from None


def row_names(lines: Sequence[FormRow]) -> list[str]:
    """A row with copies and no name is named after its place."""
    names = [tidy(line.card) for line in lines]
    for index, line in enumerate(lines):
        if line.have.strip() and not names[index]:
            name, taken = f"row {index + 1}", set(map(fold, names))
            while name in taken:
                name += "'"
            names[index] = name
    return names
