"""Between what is typed into a form and a request, both ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, finished
from deckodds.errors import DeckoddsError
from deckodds.forms.fields import UnfinishedError, form_fields, opening_data, opening_fields, text_of, yes_or_no
from deckodds.forms.links import permalink
from deckodds.forms.needs import hand_texts
from deckodds.forms.reading import read_request
from deckodds.forms.state import FormRow, State
from deckodds.forms.step_menu import DOES_NOTHING
from deckodds.forms.when import how_far
from deckodds.language.questions.grammar import with_deadline_for_all
from deckodds.model.deck import OTHER, Card, fold
from deckodds.requests.deals import HouseRules
from deckodds.requests.prepared import DealtDeckRequest, PreparedDeck, prepare
from deckodds.requests.schema import tidy
from deckodds.tools.answer import Answer
from deckodds.tools.calculator.odds import OddsRequest, answer_work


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
    data: dict[str, Any] = {
        "deck": [
            {"have": 0} | facts_data(state.rows[i], "have", "drawn", "gone", "in_play") | {"card": names[i]}
            for i in listed
        ],
        "commanders": [state["commanders"]] if state["commanders"] else [],
        **state.filled("deck_size", "game", *HouseRules.model_fields, "effects", "method"),
        **(state.filled("trials", "seed") if may_simulate(state) else {}),
        **how_far(state),
        **opening_data(state),
        "question": state["question"],
    }
    with form_fields(state, {"deck": listed}):
        request = read_request(OddsRequest, data)
        _check_no_row_outgrows_the_deck(request)
    tutors = frozenset(fold(names[i]) for i in listed if state.rows[i].tutor and not request.question)
    try:
        with form_fields(state, {"deck": listed}):
            return request, prepare(request, budget, stand_ins=tutors)
    except DeckoddsError as error:
        if error.field != "game":
            raise
        basics = next((index for index, line in enumerate(state.rows) if line.basic), 0)
        message = "Every hand must hold a Basic. Say how many Basic Pokémon you have, or tick their rows."
        raise UnfinishedError(message, f"rows.{basics}.have") from None


def may_simulate(state: State) -> bool:
    """If not, the simulation's fields are out of sight, and are not read."""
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


def answer_form(parsed: ParsedForm) -> Answer:
    return finished(form_work(parsed))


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


def facts_data(line: FormRow, *also: str) -> dict[str, Any]:
    data: dict[str, Any] = {"card": line.card, "types": line.types.split(",") if line.types else []}
    if line.basic:
        data["types"].append("Basic")
    for column in ("produces", "tapped", "cost", *also):
        if cell := getattr(line, column).strip():
            data[column] = cell
    if does := line.does.strip():
        data["does"] = "" if does.lower() == DOES_NOTHING else does
    return data


def form_row(card: Card) -> FormRow:
    return FormRow(
        have=str(card.have),
        card=card.name,
        types=",".join(card.types),
        produces="" if card.produces is None else card.produces or "none",
        tapped={None: "", True: "yes", False: "no"}[card.tapped],
        cost=str(card.cost or ""),
        drawn=str(card.drawn or ""),
        gone=str(card.gone or ""),
        in_play=str(card.in_play or ""),
        does="" if card.does is None else card.does or DOES_NOTHING,
    )


def deck_state(request: DealtDeckRequest, prepared: PreparedDeck) -> State:
    """`prepared` is the answer's. A decklist is stored as rows, so that a later release need not read it alike."""
    fields = {
        "deck_size": text_of(request.deck_size),
        "upto": text_of(request.turn or request.draw),
        "unit": "turn" if request.turn else "",
        "game": "" if prepared.game == "magic" else prepared.game,
        **{name: text_of(getattr(request, name)) for name in HouseRules.model_fields},
        "effects": yes_or_no(prepared.deal.plays_cards),
        "commanders": "; ".join(card.name for card in prepared.commanders),
    }
    return State(fields | opening_fields(request), [form_row(card) for card in prepared.stated])


def odds_state(request: OddsRequest, prepared: PreparedDeck) -> State:
    state = deck_state(request, prepared)
    state.fields["question"] = request.question
    state.fields |= {"method": request.method or "", "trials": text_of(request.trials)}
    if "seed" in request.model_fields_set:
        state.fields["seed"] = str(request.seed)
    return state


def odds_link(request: OddsRequest, prepared: PreparedDeck) -> str | None:
    return permalink("/", odds_state(request, prepared))
