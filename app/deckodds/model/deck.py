"""Cards and decks, and the mana that some cards borrow from the deck that they are in."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from deckodds.model.abilities import Token, Way
from deckodds.model.condition import Rows, members
from deckodds.model.mana import ANY, LAND_TYPE_COLOURS, Cost, in_colour_order

_ACCENTS = re.compile("[\u0300-\u036f\u200b-\u200d\ufeff]")
_LOOKALIKES = str.maketrans({"‘": "'", "’": "'", "´": "'", "`": "'", "“": '"', "”": '"', "–": "-", "—": "-", "æ": "ae"})

Lender = Literal["fetch", "commander", "lands"]

OTHER = "other"

_MOST_NAMED = 4


def fold(name: str) -> str:
    """The name without letter case, accents, curly quotes or stray spaces, so that two spellings of it are equal."""
    if not name.isascii():
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_LOOKALIKES)))
    return " ".join(name.lower().split())


class Half(NamedTuple):
    """A face that can be cast from the hand, as on a split card or an Adventure."""

    name: str
    cost: Cost


@dataclass(frozen=True, slots=True)
class Borrowing:
    """Mana that depends on the rest of the deck, as a fetch land's does. It holds all that resolving starts from."""

    lender: Lender
    reaches: tuple[str, ...] = ()
    """The lands that it borrows from have one of these types, and are basic if "Basic" is among them."""
    own_colours: str = ""
    own_assumption: str = ""
    arrives_tapped: bool = False
    """It enters tapped, or what it fetches does."""
    stated_produces: str | None = None
    stated_tapped: bool | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """Every copy of one card, or of any group that the user treats as one."""

    name: str
    have: int
    types: tuple[str, ...] = ()
    cost: Cost | None = None
    produces: str | None = None
    """Colours, in the order WUBRGC. Empty: it makes no mana. None: not known, so a land pays generic costs only."""
    tapped: bool | None = None
    """None, for not stated, counts as untapped."""
    aliases: tuple[str, ...] = ()
    """Other names that a question may use: the card's faces and its full name. Only a real card has any."""
    assumption: str = ""
    """One sentence on what was assumed about a land whose mana or tapping depends on the game."""
    drawn: int = 0
    gone: int = 0
    in_play: int = 0
    does: str | None = None
    """Its steps as text. None: nobody has said."""
    ways: tuple[Way, ...] = ()
    """`does` as read for this deck. Filled in only when the cards are played."""
    uncounted: str = ""
    """What its text does that `does` leaves out, and that could change the cards or the mana that you have."""
    cost_varies: str = ""
    """Why it is seldom cast for its printed cost, as in "delve"."""
    halves: tuple[Half, ...] = ()
    """Each face that can be cast, where there are several. The first has `cost`."""
    printed_value: int | None = None
    """The mana value where `cost` does not give it: a split card's sum, or the printed cost in another game."""
    printed_colours: str | None = None
    """Where they are not those of its cost."""
    power: int | None = None
    toughness: int | None = None
    """As printed, where they are plain numbers."""
    identity: str | None = None
    """The colour identity, if the card index knows it."""
    borrows: Borrowing | None = None
    uncounted_damage: str = ""
    """What its text does that `does` leaves out, and that could change only damage or life."""
    token: Token | None = None
    """What an extra row was made from, unless it is a `face_of` that row."""
    face_of: int | None = None

    @property
    def is_land(self) -> bool:
        return "Land" in self.types

    @property
    def is_modal(self) -> bool:
        """A spell with a land on its back."""
        return self.is_land and self.cost is not None

    @property
    def is_real(self) -> bool:
        return bool(self.aliases)

    @property
    def mana_value(self) -> int | None:
        """None where nothing is known about the cost."""
        if self.printed_value is not None:
            return self.printed_value
        if self.cost is not None:
            return self.cost.mana_value
        return 0 if self.is_land or self.identity is not None else None

    @property
    def colours(self) -> str:
        if self.printed_colours is not None:
            return self.printed_colours
        return self.cost.colours if self.cost else ""

    @property
    def out_of_library(self) -> int:
        """Mid-game: the copies that can no longer be drawn."""
        return self.drawn + self.gone + self.in_play

    @property
    def in_library(self) -> int:
        return self.have - self.out_of_library


def pays(land: Card, pip: str) -> bool:
    """Whether the land can pay one of the pips that `payments` lists."""
    if not land.is_land or land.produces == "":
        return False
    if pip == "S":
        return "Snow" in land.types
    return pip == ANY or any(colour in pip for colour in land.produces or "")


@dataclass(frozen=True, slots=True)
class Deck:
    """The library. Its last row is always `other`, which may hold no cards."""

    cards: tuple[Card, ...]
    commanders: tuple[Card, ...] = ()
    extras: tuple[Card, ...] = ()
    """The tokens that the cards' steps make, and faces with types of their own. Filled in when the cards are played."""

    @classmethod
    def resolved(cls, cards: Sequence[Card], commanders: Sequence[Card] = ()) -> "Deck":
        """The deck of these rows, with all that their rules make depend on one another worked out."""
        return cls(with_borrowed_mana(cards, commanders), tuple(commanders))

    @property
    def every_row(self) -> tuple[Card, ...]:
        """As steps number them, and as a question does for cards in play."""
        return self.cards + self.commanders + self.extras

    @property
    def size(self) -> int:
        return sum(card.have for card in self.cards)

    @property
    def other(self) -> int:
        return self.cards[-1].have

    @property
    def midgame(self) -> bool:
        return any(card.out_of_library for card in self.cards)

    def of_type(self, card_type: str) -> Rows:
        return sum(1 << row for row, card in enumerate(self.cards) if card_type in card.types)

    def cards_in(self, rows: Rows) -> list[Card]:
        return [self.cards[row] for row in members(rows)]

    def count(self, rows: Rows) -> int:
        return sum(self.cards[row].have for row in members(rows))

    def with_counts(self, copies: Mapping[int, int], size: int | None = None) -> "Deck | None":
        """With other copies of some rows, or another size. `other` makes up the difference; None if it cannot."""
        cards = list(self.cards)
        spare = self.other + (0 if size is None else size - self.size)
        for row, have in copies.items():
            spare += cards[row].have - have
        for row, have in (*copies.items(), (-1, spare)):
            if have < cards[row].out_of_library:
                return None
            cards[row] = replace(cards[row], have=have)
        return replace(Deck.resolved(cards, self.commanders), extras=self.extras)

    def scaled(self, rows: Rows, total: int) -> dict[int, int]:
        """Copies for these rows that add up to `total` and keep their mix, by largest remainders."""
        weights = {row: self.cards[row].have for row in members(rows)}
        if not any(weights.values()):
            weights = dict.fromkeys(weights, 1)
        whole = sum(weights.values())
        copies = {row: weight * total // whole for row, weight in weights.items()}
        by_remainder = sorted(weights, key=lambda row: -(weights[row] * total % whole))
        for row in by_remainder[: total - sum(copies.values())]:
            copies[row] += 1
        return copies

    def has_rules_of(self, other: "Deck") -> bool:
        """Whether the rows do the same in both decks, whatever their counts, so that work on one serves the other."""
        return len(self.cards) == len(other.cards) and all(
            (mine.produces, mine.tapped, mine.ways) == (theirs.produces, theirs.tapped, theirs.ways)
            for mine, theirs in zip(self.cards, other.cards, strict=True)
        )


def with_borrowed_mana(cards: Sequence[Card], commanders: Sequence[Card]) -> tuple[Card, ...]:
    """Work out each fetch land, Command Tower and Reflecting Pool afresh from its rule, whatever it held before."""
    rows = list(cards)
    borrowers = [(row, card.borrows) for row, card in enumerate(rows) if card.borrows]
    if not borrowers:
        return tuple(rows)
    # The commander's colours go first, since Reflecting Pool can copy what Command Tower makes.
    colours, whose = _deck_colours(rows, commanders)
    for row, rule in borrowers:
        if rule.lender == "commander":
            rows[row] = _in_colours(rows[row], rule, colours, whose)
    lenders = [card for card in rows if card.have and (card.borrows is None or card.borrows.lender == "commander")]
    reached = {wanted: _reached(lenders, wanted) for wanted in {rule.reaches for _, rule in borrowers}}
    for row, rule in borrowers:
        if rule.lender != "commander":
            rows[row] = _from_lands(rows[row], rule, reached[rule.reaches])
    return tuple(rows)


def _deck_colours(cards: Sequence[Card], commanders: Sequence[Card]) -> tuple[str, str]:
    """The colours that Command Tower makes, and the words for why."""
    if any(card.is_real and card.identity is None for card in commanders):
        chosen = _cost_colours([*cards, *commanders]) + "".join(card.identity or "" for card in commanders)
        if chosen:
            return chosen, "the colours of this deck's costs, since you choose your commander's colour"
        return "WUBRG", "any colour, since you choose your commander's colour"
    if commanders and all(card.identity is not None or card.cost for card in commanders):
        identity = "".join(card.identity or "" for card in commanders)
        return _cost_colours(commanders) + identity, "your commander's colours"
    if not commanders and (colours := _cost_colours(cards)):
        return colours, "the colours of this deck's costs, since there is no commander"
    return "WUBRG", "any colour, since the deck's colours are not known"


def _cost_colours(cards: Sequence[Card]) -> str:
    return "".join(card.cost.colours for card in cards if card.cost and card.have)


def _in_colours(card: Card, rule: Borrowing, colours: str, whose: str) -> Card:
    made = in_colour_order(rule.own_colours + colours)
    return replace(
        card,
        produces=made if rule.stated_produces is None else rule.stated_produces,
        assumption=_also(rule.own_assumption, f"it makes {whose}") if card.is_land else "",
    )


def _reached(lenders: list[Card], wanted: tuple[str, ...]) -> list[tuple[Card, str]]:
    """The rows of the wanted types, each with its colours. A row that states none has those of its land types."""
    any_of = set(wanted) - {"Basic"} or {"Land"}
    found = []
    for card in lenders:
        types = {fold(kind).capitalize() for kind in card.types}
        if types & any_of and ("Basic" in types or "Basic" not in wanted):
            by_type = "".join(LAND_TYPE_COLOURS.get(kind, "") for kind in types)
            found.append((card, by_type if card.produces is None else card.produces))
    return found


def _from_lands(card: Card, rule: Borrowing, reached: list[tuple[Card, str]]) -> Card:
    lands = [land for land, _ in reached]
    colours: str | None = in_colour_order(rule.own_colours + "".join(made for _, made in reached))
    if not colours and any(land.produces is None for land in lands):
        colours = None
    card = replace(card, produces=colours if rule.stated_produces is None else rule.stated_produces)
    if rule.lender != "fetch":
        return card
    tapped = rule.arrives_tapped or (bool(lands) and all(land.tapped for land in lands))
    if not lands and rule.own_colours:
        # With nothing to fetch, a Landscape stays in play and taps for colourless.
        tapped = False
    return replace(
        card,
        tapped=tapped if rule.stated_tapped is None else rule.stated_tapped,
        assumption=_also(rule.own_assumption, _fetching(lands, tapped)),
    )


def _fetching(lands: list[Card], tapped: bool) -> str:
    if not lands:
        return "it fetches nothing, since this deck lists no land that it can find"
    names = [land.name for land in lands]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"one of {len(names) - _MOST_NAMED + 1} others"]
    choice = f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]
    return f"it fetches {choice}{', tapped' if tapped else ''}"


def _also(assumption: str, clause: str) -> str:
    return f"{assumption.removesuffix('.')}, and {clause}." if assumption else f"By default {clause}."
