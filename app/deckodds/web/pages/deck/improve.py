"""The best mana base for a pasted list, at `/deck/improve`."""

from dataclasses import replace
from typing import Any

from deckodds.budget import Budget
from deckodds.engine import LongWork
from deckodds.errors import DeckoddsError
from deckodds.model.deck import Card, fold
from deckodds.schema.decks import merged_rows
from deckodds.schema.links import State
from deckodds.schema.validation import read_request
from deckodds.tools.deck.advice.candidates import NO_CANDIDATES, basics_of, read_candidates, usual_most
from deckodds.tools.deck.advice.improve import Improvement, ImproveRequest, improve
from deckodds.tools.deck.advice.words import describe_gain
from deckodds.tools.deck.prepared import PreparedList, prepare_list
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list
from deckodds.web.forms.controls import hidden, lines
from deckodds.web.forms.lists import list_fields, list_request
from deckodds.web.pages.deck.advice import SwapsForm, SwapsPage, how_mana_is_made, spell_table
from deckodds.web.pages.long_work import awaited
from deckodds.web.pages.page import Headline

ALL_LANDS = "all"


class ImproveForm(SwapsForm):
    unlocked = hidden("Lands that may go")
    owned = lines("Other lands that you own", 3, "4 Sulfur Falls\n2 Scalding Tarn")
    ranges = lines("The fewest and most of each land", 3, "0+ Island\n2-4 Steam Vents")


class ImprovePage(SwapsPage):
    name, path, title = "improve", "/deck/improve", "What to change: the mana base"
    lead = "We weigh the mana bases that you could build, and say which swaps cast your spells most often."
    asks, form_class = (ImproveRequest,), ImproveForm
    of_one_deck = ("unlocked", "ranges")

    found: Improvement | None = None

    def act(self, action: str) -> None:
        super().act(action)
        verb, _, rest = action.partition(":")
        if verb in ("lock", "unlock") and rest == ALL_LANDS:
            self.state.fields["unlocked"] = ALL_LANDS if verb == "unlock" else ""
        elif verb in ("lock", "unlock"):
            others = [name for name in unlocked_names(self.state, self.read_the_list()) if name != rest]
            self.state.fields["unlocked"] = "\n".join([*others, rest] if verb == "unlock" else others)
        elif verb == "rank":
            self.state.fields["rank_lands"] = "yes"
        elif verb == "own":
            self._own(rest)

    def _own(self, land: str) -> None:
        """Ranges stand in for the lands that are owned. The ranking has done its job, and is slow to do again."""
        field, line = ("ranges", f"0+ {land}") if self.state["ranges"] else ("owned", f"4 {land}")
        if land not in self.state[field]:
            self.state.fields[field] = f"{self.state[field]}\n{line}".strip()
        self.state.fields["rank_lands"] = ""

    def search(self) -> Headline:
        self.found = found = awaited(_improving(self.state, self.budget))
        if found is None:
            return self.working("Looking for the best mana base")
        before, after = (self.chance(figure, found.margin) for figure in (found.before, found.after))
        assumptions = self.assumptions(*how_mana_is_made(self.is_played, found.margin))
        if not found.changes:
            question = f"No swap among the lands that may change is better. You can pay on curve {before} of the time"
            return Headline("No swap", "keep these lands", question, assumptions)
        result = f"Paying on curve goes from {before} to {after}"
        changes = self.changes_in_words
        gain = describe_gain(float(found.after) - float(found.before), found.margin)
        return Headline(self.swaps, gain, f"{changes}. {result}", assumptions, result if len(changes) > 60 else "")

    def elaborate(self) -> None:
        if self.found:
            self.tables["spells"] = spell_table(self.found.spells, "Your list", "With the swaps")

    def locks(self) -> list[tuple[Card, bool]]:
        """Each land that the user can lock, and whether it is unlocked."""
        if self.read is None:
            return []
        unlocked = unlocked_names(self.state, self.read)
        return [(land, land.name in unlocked) for land in lockable_lands(self.read)]


def lockable_lands(read: ReadList) -> list[Card]:
    """Basics may always change. A land that is also a spell stays, since the spells are what is scored."""
    return [card for card in read.deck.cards if card.have and card.is_land and not (card.cost or "Basic" in card.types)]


def unlocked_names(state: State, read: ReadList) -> list[str]:
    typed = set(map(fold, state["unlocked"].splitlines()))
    return [land.name for land in lockable_lands(read) if typed & {ALL_LANDS, fold(land.name)}]


def _improving(state: State, budget: Budget) -> LongWork[Improvement]:
    try:
        with list_fields(state):
            prepared = prepare_list(list_request(ImproveRequest, state), budget)
            ranges = [line for line in state["ranges"].splitlines() if line != NO_CANDIDATES]
            candidates = read_candidates(ranges, "ranges") if state["ranges"] else _candidates(state, prepared)
            return (yield from improve(list_request(ImproveRequest, state, candidates=candidates), budget))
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
