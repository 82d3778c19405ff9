"""The form at `/deck/improve`: which lands may change."""

from dataclasses import replace
from typing import Any

from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, finished
from deckodds.errors import DeckoddsError
from deckodds.forms.advice import deck_link, read_ranges, write_ranges
from deckodds.forms.deck import Waiter, deck_data, on_form
from deckodds.forms.fields import text_of
from deckodds.forms.reading import read_request
from deckodds.forms.state import State
from deckodds.model.deck import Card, fold
from deckodds.requests.decks import merged_rows
from deckodds.tools.deck.advice.candidates import basics_of, usual_most
from deckodds.tools.deck.advice.improve import Improvement, ImproveRequest, improve
from deckodds.tools.deck.prepared import PreparedList, prepare_list
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list

ALL_LANDS = "all"
_NO_LANDS = "none"


def lockable_lands(read: ReadList) -> list[Card]:
    """Basics may always change. A land that is also a spell stays, since the spells are what is scored."""
    return [card for card in read.deck.cards if card.have and card.is_land and not (card.cost or "Basic" in card.types)]


def unlocked_names(state: State, read: ReadList) -> list[str]:
    typed = set(map(fold, state["unlocked"].splitlines()))
    return [land.name for land in lockable_lands(read) if typed & {ALL_LANDS, fold(land.name)}]


def improve_from(state: State, budget: Budget) -> LongWork[Improvement]:
    def start() -> LongWork[Improvement]:
        data = deck_data(state) | state.filled("changes") | {"rank_lands": bool(state["rank_lands"])}
        prepared = prepare_list(read_request(ImproveRequest, data), budget)
        ranges = [line for line in state["ranges"].splitlines() if line != _NO_LANDS]
        candidates = read_ranges(ranges, "ranges") if state["ranges"] else _candidates(state, prepared)
        return improve(read_request(ImproveRequest, data | {"candidates": candidates}), budget)

    try:
        return (yield from on_form(state, start))
    except DeckoddsError as error:
        if error.field == "candidates":
            error.field = "ranges" if state["ranges"] else "owned"
        raise


def _candidates(state: State, prepared: PreparedList) -> list[dict[str, Any]]:
    unlocked = unlocked_names(state, prepared.read)
    held = {fold(card.name): card for card in prepared.deck.cards}
    found: dict[str, dict[str, Any]] = {fold(each.card): {"card": each.card} for each in basics_of(prepared)}
    found |= {fold(name): {"card": name, "most": held[fold(name)].have} for name in unlocked}
    for land in _owned(state["owned"], prepared.budget):
        mine = held.get(fold(land.name), land)
        if "Basic" not in land.types:
            have = 0 if mine is land else mine.have
            most = max(have, min(land.have, usual_most(replace(mine, have=have), prepared)))
            found[fold(land.name)] = {"card": mine.name, "least": 0 if mine.name in unlocked else have, "most": most}
        elif fold(land.name) not in found:
            found[fold(land.name)] = {"card": land.name}
    return list(found.values())


def _owned(text: str, budget: Budget) -> list[Card]:
    """Read as a decklist is, so that an export from a collection site will do."""
    if not text:
        return []
    try:
        read = read_list(read_request(ListRequest, {"decklist": text, "game": "magic", "commanders": []}), budget)
    except DeckoddsError as error:
        raise DeckoddsError(error.code, error.message, "owned") from None
    return list(merged_rows([*read.deck.cards[:-1], *read.sideboard]).values())


def improve_reply(request: ImproveRequest, budget: Budget, wait: Waiter = finished) -> Improvement:
    fields = {"changes": text_of(request.changes), "rank_lands": "yes" if request.rank_lands else ""}
    if request.candidates is not None:
        fields["ranges"] = write_ranges(request.candidates) or _NO_LANDS
    link = deck_link("/deck/improve", request, budget, **fields)
    found: Improvement = wait(improve(request, budget))
    return found.model_copy(update={"permalink": link})
