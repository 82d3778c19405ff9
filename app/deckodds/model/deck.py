"""A deck and its rows."""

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

    def with_copies(self, row: int, have: int) -> "Deck | None":
        """The deck with `have` copies of a row, the difference taken from `other`. None if `other` cannot give it."""
        cards = list(self.cards)
        spare = self.other + cards[row].have - have
        cards[row] = replace(cards[row], have=have)
        cards[-1] = replace(cards[-1], have=spare)
        return self._if_possible(cards)

    def with_size(self, size: int) -> "Deck | None":
        """The deck with `other` grown or shrunk to fit. None if the rows do not fit."""
        return self._if_possible([*self.cards[:-1], replace(self.cards[-1], have=self.other + size - self.size)])

    def _if_possible(self, cards: list[Card]) -> "Deck | None":
        possible = all(card.have >= card.drawn + card.gone for card in cards)
        return Deck(tuple(cards), self.commanders) if possible else None


def members(bits: int) -> list[int]:
    """The positions of the set bits, lowest first."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found
