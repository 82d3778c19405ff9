"""A deck and its rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from deckodds.model.mana import Cost

OTHER = "other"

Rows = int
"""A set of a deck's rows: bit i stands for row i."""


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
    """Other names that a question may use: the card's faces and its full name."""
    assumption: str = ""
    """One sentence on what was assumed about a land whose mana or tapping depends on the game."""
    drawn: int = 0
    gone: int = 0

    @property
    def is_land(self) -> bool:
        return "Land" in self.types

    @property
    def mana_value(self) -> int | None:
        """None where nothing is known about the cost."""
        if self.cost is not None:
            return self.cost.mana_value
        return 0 if self.is_land or self.aliases else None


@dataclass(frozen=True, slots=True)
class Deck:
    """The library. Its last row is always `other`, which may hold no cards."""

    cards: tuple[Card, ...]
    commanders: tuple[Card, ...] = ()

    @property
    def size(self) -> int:
        return sum(card.have for card in self.cards)

    @property
    def other(self) -> int:
        return self.cards[-1].have

    @property
    def midgame(self) -> bool:
        return any(card.drawn or card.gone for card in self.cards)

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
            if have < cards[row].drawn + cards[row].gone:
                return None
            cards[row] = replace(cards[row], have=have)
        return Deck(tuple(cards), self.commanders)


def members(bits: int) -> list[int]:
    """The positions of the set bits, lowest first."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found
