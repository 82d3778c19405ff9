"""A list as the calculator's rows, and changes to those rows put back into the list."""

from collections import Counter
from dataclasses import replace
from typing import Any

from deckodds.budget import Budget
from deckodds.model.deck import OTHER, Card, fold
from deckodds.schema.decks import split_types
from deckodds.schema.forms import form_row
from deckodds.schema.links import FormRow, State
from deckodds.schema.numbers import whole_number
from deckodds.schema.validation import read_request
from deckodds.tools.deck.edited import edited_list
from deckodds.tools.deck.links import commander_fields
from deckodds.tools.deck.reading import ListRequest, ReadList
from deckodds.web.forms.games import FIRST_TURN
from deckodds.web.forms.lists import corrects, list_data, read_form_list

FACTS = ("types", "produces", "tapped", "cost", "does", "basic")
"""The columns that say what a card is. The rest belong to a question."""

_LEAST_SHARE_OF_A_DECK = 0.75
_ASKED = ("by_turn", "zone", "drawn", "gone", "in_play", "tutor", "range")


def rows_from_list(read: ReadList, before: State, keep_facts: bool = False) -> State:
    """The calculator's state with this list for its rows. The question and all else stay as they were `before`."""
    earlier = {fold(line.card): line for line in before.rows}
    rows = [_row(card, read) for card in read.stated]
    for index, row in enumerate(rows):
        if old := earlier.get(fold(row.card)):
            facts = old.filled(*FACTS) | row.filled(*FACTS) if keep_facts else {}
            rows[index] = replace(row, needs=old.needs, **(old.filled(*_ASKED) | facts))
    rows = _needs_for_types(before.rows, rows, read) + rows
    if OTHER in earlier:
        rows.append(earlier[OTHER])
    fields = before.fields | {
        "deck_size": str(read.deck.size),
        "game": "" if read.game == "magic" else read.game,
        "commanders": "; ".join(card.name for card in read.commanders),
        "listed": "yes",
    }
    state = State(fields, rows, before.hand)
    if not (state["question"] or any(any(row.needs) for row in rows)):
        _ask_a_first_question(state, read)
    # A hand that needed only cards of another deck has no column.
    hands = max((hand + 1 for row in rows for hand, need in enumerate(row.needs) if need), default=1)
    for row in rows:
        row.needs = row.needs[:hands]
    return state


def _row(card: Card, read: ReadList) -> FormRow:
    if read.game == "pokemon" and "Basic" in card.types:
        others = tuple(kind for kind in card.types if kind != "Basic")
        return replace(form_row(replace(card, types=others)), basic="yes")
    return form_row(card)


def _needs_for_types(before: list[FormRow], listed: list[FormRow], read: ReadList) -> list[FormRow]:
    """Needs for a type or a choice of cards still stand, with the list's cards to meet them."""
    names = {fold(row.card) for row in listed} | {OTHER}
    types = {fold(kind) for card in read.deck.cards for kind in card.types}
    return [
        FormRow(needs=line.needs, card=line.card, by_turn=line.by_turn, zone=line.zone)
        for line in before
        if any(line.needs) and fold(line.card) not in names
        if not line.have.strip() or {fold(line.card), fold(line.card).removesuffix("s")} & types
    ]


def _ask_a_first_question(state: State, read: ReadList) -> None:
    if read.deck.of_type("Land"):
        state.rows.insert(0, FormRow(needs=["3"], card="Land"))
    else:
        state.rows[0].needs = ["1"]
    if not state["upto"]:
        state.fields |= FIRST_TURN if read.game == "yugioh" else {"upto": "3", "unit": "turn"}


def deck_of(state: State) -> State | None:
    """The cards alone, out of the calculator's state. None if a count is not a number, or much of the deck is gone."""
    rows = []
    for line in state.rows:
        if line.have.strip() and fold(line.card) not in ("", OTHER):
            rows.append(FormRow(whole_number(line.have), [], line.card.strip()))
            for column, fact in line.filled(*FACTS).items():
                setattr(rows[-1], column, fact)
    size = whole_number(state["deck_size"] or "0")
    if not all(map(_is_count, (size, *(line.have for line in rows)))):
        return None
    named = sum(int(line.have) for line in rows)
    if named <= _LEAST_SHARE_OF_A_DECK * int(size):
        return None
    if named < int(size):
        rows.append(FormRow(str(int(size) - named), [], OTHER))
    return State(state.filled("game", "commanders"), rows)


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 6


def list_with_rows(listing: State | None, deck: State, budget: Budget) -> State:
    """The list with the calculator's cards. Its text and corrections stay as typed, unless it is another deck."""
    rows = [line for line in deck.rows if _is_count(line.have) and int(line.have)]
    commanders = [name.strip() for name in deck["commanders"].split(";") if name.strip()]
    read = read_form_list(listing, budget) if listing else None
    if listing is None or read is None or not _is_same_deck(read, rows):
        return _new_list(rows, commanders, deck["game"])

    changed = State(dict(listing.fields), listing.rows)
    if (deck["game"] or "magic") != read.game:
        changed.fields["game"] = deck["game"] or "magic"
    if list(map(fold, commanders)) != [fold(card.name) for card in read.commanders]:
        changed.fields |= commander_fields(commanders)
    read = read_form_list(changed, budget)
    changes: Counter[str] = Counter()
    names = {fold(card.name): card.name for card in read.stated}
    for name, by in (*((line.card, int(line.have)) for line in rows), *((c.name, -c.have) for c in read.stated)):
        changes[names.setdefault(fold(name), name)] += by
    if wanted := {name: by for name, by in changes.items() if by}:
        changed.fields["decklist"] = edited_list(read_request(ListRequest, list_data(changed)), read, wanted, budget)

    # A corrected card keeps the name that the list gave it, which is what its correction goes by.
    as_listed = {fold(card.name): listed for card, listed in zip(read.stated, read.decklist.cards, strict=True)}
    corrections = {fold(line.card): line for line in listing.rows}
    for line in rows:
        card = as_listed.get(fold(line.card), Card(line.card, 0))
        added = [kind for kind in split_types([line.types]) if kind not in card.types]
        facts: dict[str, Any] = {column: getattr(line, column) for column in FACTS} | {"types": ",".join(added)}
        corrections[fold(card.name)] = replace(corrections.get(fold(card.name), FormRow(card=card.name)), **facts)
    return State(changed.fields, [line for line in corrections.values() if corrects(line)])


def _is_same_deck(read: ReadList, rows: list[FormRow]) -> bool:
    names = {fold(line.card) for line in rows}
    return 2 * sum(fold(card.name) in names for card in read.stated) >= len(read.stated)


def _new_list(rows: list[FormRow], commanders: list[str], game: str) -> State:
    lines = ["Commander", *(f"1 {name}" for name in commanders), ""] if commanders else []
    lines += ["Deck", *(f"{line.have} {line.card}" for line in rows)]
    corrections = [replace(line, have="") for line in rows if line.filled(*FACTS)]
    return State({"decklist": "\n".join(lines), "game": game}, corrections)
