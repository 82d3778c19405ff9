"""The lands that a search for the best mana base may change, and how far."""

from dataclasses import dataclass, replace

from pydantic import Field

from deckodds import limits
from deckodds.cards.decklist import export_decklist
from deckodds.cards.index import load_index
from deckodds.engine.ratios import Bounds, Counts, nearest
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.card import Card
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES
from deckodds.model.mana import BASIC_LANDS
from deckodds.model.names import fold
from deckodds.requests.decks import build_deck, merged_rows
from deckodds.requests.schema import Copies, Name, Request
from deckodds.tools.deck.prepared import PreparedList
from deckodds.wording.advice import describe_changes

_USUAL_MOST = 4


class Candidate(Request):
    card: Name
    least: Copies = 0
    most: Copies | None = Field(None, description="Default: any number of a basic; else 4, or 1 with a commander.")


@dataclass(frozen=True)
class LandChoices:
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
        """The base within the ranges that is nearest to the list's."""
        return nearest(self.now, self.bounds, sum(self.now))

    def describe(self, counts: Counts) -> str:
        return describe_changes((name, new - old) for name, old, new in zip(self.names, self.now, counts, strict=True))

    def deck_with(self, counts: Counts) -> Deck:
        deck = self.prepared.deck.with_counts(dict(zip(self.rows, counts, strict=True)))
        assert deck is not None
        return deck

    def decklist_with(self, counts: Counts) -> str:
        read = self.prepared.read
        cards = merged_rows(read.stated)
        for name, copies in zip(self.names, counts, strict=True):
            cards[fold(name)] = replace(cards.get(fold(name), Card(name, 0)), have=copies)
        kept = tuple(card for card in cards.values() if card.have)
        return export_decklist(
            replace(read.decklist, cards=kept, commanders=tuple(read.commanders), sideboard=tuple(read.sideboard))
        )


def land_choices(prepared: PreparedList, candidates: list[Candidate] | None) -> LandChoices:
    asked = [Candidate(card=name) for name in basics_of(prepared)] if candidates is None else candidates
    names = [_land_name(candidate.card, f"candidates.{place}.card", prepared) for place, candidate in enumerate(asked)]
    read = prepared.read
    stated = [*read.stated, *(Card(name, 0) for name in names)]
    roomy = prepared.with_deck(build_deck(stated, read.commanders, None, GAMES[read.game], prepared.budget))
    row_of = {fold(card.name): row for row, card in enumerate(roomy.deck.cards)}
    bounds: dict[int, tuple[int, int]] = {}
    for place, (candidate, name) in enumerate(zip(asked, names, strict=True)):
        row, field = row_of[fold(name)], f"candidates.{place}"
        land, most = roomy.deck.cards[row], candidate.most
        if most is None:
            most = max(candidate.least, limits.CARDS if "Basic" in land.types else usual_most(land.have, roomy))
        if row in bounds:
            raise DeckoddsError("bad_input", f"{quoted(name)} is offered twice. Take one out.", f"{field}.card")
        if candidate.least > most:
            message = f"{quoted(name)} cannot have at least {candidate.least} copies and at most {most}. Change one."
            raise DeckoddsError("bad_input", message, f"{field}.least")
        bounds[row] = candidate.least, most
    choices = LandChoices(roomy, list(bounds), list(bounds.values()))
    _check_total(choices)
    return choices


def colours_wanted(prepared: PreparedList) -> set[str]:
    return {colour for spell in prepared.spells for pip in spell.cost.pips + spell.cost.twobrids for colour in pip}


def basics_of(prepared: PreparedList) -> list[str]:
    """Those that the deck has, and one for each further colour of its spells."""
    held = [card for card in prepared.deck.cards if card.have and card.is_land and "Basic" in card.types]
    lacking = colours_wanted(prepared) - {card.produces for card in held}
    return [card.name for card in held] + [name for colour, name in BASIC_LANDS.items() if colour in lacking]


def _land_name(typed: str, field: str, prepared: PreparedList) -> str:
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
    if not is_land:
        raise DeckoddsError(
            "bad_input", f"{quoted(name)} is not a land, and only lands change here. Take it out.", field
        )
    return name


def usual_most(have: int, prepared: PreparedList) -> int:
    """Of a land that is not basic."""
    is_singleton = bool(prepared.deck.commanders) or prepared.read.game != "magic"
    return max(have, 1 if is_singleton else _USUAL_MOST)


def _check_total(choices: LandChoices) -> None:
    total = sum(choices.now)
    fewest, most = sum(low for low, _ in choices.bounds), sum(high for _, high in choices.bounds)
    if not fewest <= total <= most:
        limit = f"at least {fewest}" if total < fewest else f"at most {most}"
        message = (
            f"The deck has {total} of these lands, and the land count stays, but their ranges add up to {limit}. "
            "Widen a range, or let more of the deck's lands change."
        )
        raise DeckoddsError("bad_input", message, "candidates")
