"""A deck and its rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from deckodds.model.borrowed_mana import with_borrowed_mana
from deckodds.model.card import Card
from deckodds.model.card_set import Rows, members

OTHER = "other"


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
