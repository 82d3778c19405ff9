"""The cards that a search may change, and how far."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from deckodds import limits
from deckodds.cards.index import load_index
from deckodds.cards.well_known import is_restricted
from deckodds.engine import Bounds, Counts, nearest, swaps_between
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.deck import Card, Deck, fold
from deckodds.model.mana import BASIC_LANDS
from deckodds.schema.fields import Copies, Name, Reply, Request
from deckodds.tools.deck.advice.words import describe_changes
from deckodds.tools.deck.edited import edited_list
from deckodds.tools.deck.prepared import PreparedList

_USUAL_MOST = 4
_RANGE = re.compile(r"(?:(?P<least>[0-9]+)(?:\s*(?:-|–|to)\s*(?P<most>[0-9]+)|(?P<or_more>\+)|x)?\s+)?(?P<card>.+)")

NO_CANDIDATES = "none"
"""In a link, where blank would mean the usual ones."""


class Candidate(Request):
    card: Name
    least: Copies = 0
    most: Copies | None = Field(None, description="Default: any number of a basic; else 4, or 1 with a commander.")


Candidates = Annotated[list[Candidate], Field(max_length=limits.RANGED_ROWS)]


class Change(Reply):
    card: str
    by: int


@dataclass(frozen=True)
class Freedom:
    """`prepared` has a row for each candidate, with no copies if the list has none."""

    prepared: PreparedList
    rows: list[int]
    bounds: Bounds

    @property
    def names(self) -> list[str]:
        return [self.prepared.deck.cards[row].name for row in self.rows]

    @property
    def now(self) -> Counts:
        return tuple(self.prepared.deck.cards[row].have for row in self.rows)

    @property
    def start(self) -> Counts:
        """The counts within the ranges that are nearest to the list's."""
        return nearest(self.now, self.bounds, sum(self.now))

    def check(self, most_swaps: int | None) -> None:
        total = sum(self.now)
        fewest, most = sum(low for low, _ in self.bounds), sum(high for _, high in self.bounds)
        if not fewest <= total <= most:
            limit = f"at least {fewest}" if total < fewest else f"at most {most}"
            message = (
                f"The deck has {total} of these cards, and that number stays, but their ranges add up to {limit}. "
                "Widen a range, or let more of the deck's cards change."
            )
            raise DeckoddsError("bad_input", message, "candidates")
        if most_swaps is not None and (needed := swaps_between(self.now, self.start)) > most_swaps:
            message = f"The ranges ask for at least {needed} swaps, and only {most_swaps} are allowed. Allow more."
            raise DeckoddsError("bad_input", message, "changes")

    def changes_to(self, counts: Counts) -> dict[str, int]:
        """The largest first."""
        by = {name: new - old for name, old, new in zip(self.names, self.now, counts, strict=True) if new != old}
        return dict(sorted(by.items(), key=lambda change: (-abs(change[1]), -change[1])))

    def changes_by(self, swaps: Iterable[tuple[int, int, object]]) -> dict[str, int]:
        """In their order. Each is the row that goes out, and the one that comes in."""
        cards, by = self.prepared.deck.cards, Counter[str]()
        for out, new, _ in swaps:
            by[cards[new].name] += 1
            by[cards[out].name] -= 1
        return {name: copies for name, copies in by.items() if copies}

    def describe(self, counts: Counts) -> str:
        return describe_changes(self.changes_to(counts).items())

    def deck_with(self, counts: Counts) -> Deck:
        deck = self.prepared.deck.with_counts(dict(zip(self.rows, counts, strict=True)))
        assert deck is not None
        return deck

    def list_with(self, changes: Mapping[str, int]) -> PreparedList:
        """It is written out and read back as a report would read it, so that it scores just what is promised."""
        old = self.prepared
        return old.with_list(edited_list(old.request, old.read, changes, old.budget))


def choices(prepared: PreparedList, asked: list[Candidate], only_lands: bool) -> Freedom:
    fields = [f"candidates.{place}" for place in range(len(asked))]
    names = [_name(each.card, f"{field}.card", prepared, only_lands) for each, field in zip(asked, fields, strict=True)]
    roomy = prepared.with_rows([*prepared.read.stated, *(Card(name, 0) for name in names)])
    row_of = {fold(card.name): row for row, card in enumerate(roomy.deck.cards)}
    bounds: dict[int, tuple[int, int]] = {}
    for candidate, name, field in zip(asked, names, fields, strict=True):
        row, most = row_of[fold(name)], candidate.most
        if most is None:
            most = max(candidate.least, usual_most(roomy.deck.cards[row], roomy))
        if row in bounds:
            raise DeckoddsError("bad_input", f"{quoted(name)} is offered twice. Take one out.", f"{field}.card")
        if candidate.least > most:
            message = f"{quoted(name)} cannot have at least {candidate.least} copies and at most {most}. Change one."
            raise DeckoddsError("bad_input", message, f"{field}.least")
        bounds[row] = candidate.least, most
    return Freedom(roomy, list(bounds), list(bounds.values()))


def basics_of(prepared: PreparedList) -> list[Candidate]:
    """Those that the deck has, and one for each further colour of its spells."""
    held = [card for card in prepared.deck.cards if card.have and card.is_land and "Basic" in card.types]
    lacking = colours_wanted(prepared) - {card.produces for card in held}
    names = [card.name for card in held] + [name for colour, name in BASIC_LANDS.items() if colour in lacking]
    return [Candidate(card=name) for name in names]


def colours_wanted(prepared: PreparedList) -> set[str]:
    costs = [spell.cost for spell in prepared.spells if not spell.other_use]
    return {colour for cost in costs for pip in cost.pips + cost.twobrids for colour in pip}


def _name(typed: str, field: str, prepared: PreparedList, only_lands: bool) -> str:
    """As the deck spells it, or else the card index."""
    for card in prepared.deck.cards[:-1]:
        if fold(typed) in map(fold, (card.name, *card.aliases)):
            name, is_land = card.name, card.is_land
            break
    else:
        facts = load_index().find_loosely(typed)
        if facts is None:
            near = load_index().suggest(typed, prepared.budget)
            way_out = f"Did you mean {quoted(near[0])}?" if near else "Check its spelling."
            raise DeckoddsError("unknown_name", f"No card is called {quoted(typed)}. {way_out}", field)
        name, is_land = facts.name, facts.is_land
    if only_lands and not is_land:
        message = f"{quoted(name)} is not a land, and only lands change here. Take it out."
        raise DeckoddsError("bad_input", message, field)
    return name


def usual_most(card: Card, prepared: PreparedList) -> int:
    """The game's limit, which the sideboard shares. A row such as “Ramp” is no one card, and has none."""
    if "Basic" in card.types or not card.is_real:
        return limits.CARDS
    is_single = bool(prepared.deck.commanders) or prepared.read.game != "magic" or is_restricted(card)
    elsewhere = (*prepared.read.sideboard, *prepared.deck.commanders)
    return max(
        card.have, (1 if is_single else _USUAL_MOST) - sum(each.have for each in elsewhere if each.name == card.name)
    )


def read_candidates(lines: Iterable[str], field: str, is_offer: bool = False) -> list[dict[str, Any]]:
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


def write_candidates(candidates: Iterable[Candidate]) -> str:
    return "\n".join(f"{each.least}{'+' if each.most is None else f'-{each.most}'} {each.card}" for each in candidates)
