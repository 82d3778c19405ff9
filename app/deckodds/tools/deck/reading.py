"""A decklist as it was read, with the user's corrections and what the card index adds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.decklist import Decklist, read_decklist
from deckodds.cards.index import load_index
from deckodds.model.card import Card
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES, GameName
from deckodds.model.names import fold
from deckodds.requests.decks import DecklistText, StatedFacts, build_deck, overridden, split_types
from deckodds.requests.schema import Name, Reply, Request, tidy


class Correction(StatedFacts):
    means: Name | None = Field(None, description="The card that the list meant by this name.")


class ListRequest(Request):
    decklist: DecklistText
    game: GameName | None = Field(None, description="Default: what the list says.")
    corrections: list[Correction] = Field(default_factory=list, max_length=limits.ROWS)


class ListedRow(Reply):
    have: int
    card: str
    types: list[str]
    cost: str | None
    produces: str | None
    tapped: bool | None


class UnknownCard(Reply):
    card: str
    have: int
    suggestions: list[str]


class LeftOutLine(Reply):
    text: str
    reason: str


class ListReply(Reply):
    deck: list[ListedRow] = Field(description="The library, as rows that /api/v1/odds takes.")
    deck_size: int
    commanders: list[str]
    sideboard: list[ListedRow]
    unknown: list[UnknownCard]
    left_out: list[LeftOutLine]
    guesses: list[str]
    assumptions: dict[str, str] = Field(description="By land: what was assumed about its mana or tapping.")
    game: GameName
    card_data: str | None = Field(description="The date of the card index. Null for other games than Magic.")


@dataclass(frozen=True)
class ReadList:
    """`stated` and `commanders` hold only what the list and its corrections say."""

    decklist: Decklist
    stated: list[Card]
    commanders: list[Card]
    game: GameName
    deck: Deck

    @property
    def card_data(self) -> str | None:
        return load_index().date if GAMES[self.game].is_magic else None

    def reply(self) -> ListReply:
        read = self.decklist
        cards = [card for card in self.deck.cards if card.have]
        return ListReply(
            deck=list(map(_row, cards)),
            deck_size=self.deck.size,
            commanders=[card.name for card in self.commanders],
            sideboard=list(map(_row, read.sideboard)),
            unknown=[UnknownCard(card=u.card, have=u.have, suggestions=list(u.suggestions)) for u in read.unknown],
            left_out=[LeftOutLine(text=line.text, reason=line.reason) for line in read.left_out],
            guesses=list(read.guesses),
            assumptions={card.name: card.assumption for card in cards if card.assumption and card.is_land},
            game=self.game,
            card_data=self.card_data,
        )


def _row(card: Card) -> ListedRow:
    cost = card.cost and str(card.cost)
    return ListedRow(
        have=card.have, card=card.name, types=list(card.types), cost=cost, produces=card.produces, tapped=card.tapped
    )


def read_list(request: ListRequest, budget: Budget) -> ReadList:
    decklist = read_decklist(request.decklist, budget)
    game = request.game or decklist.game
    fixes = {
        fold(fix.card): replace(fix.as_card(0, f"corrections.{index}"), name=fix.means or "")
        for index, fix in enumerate(request.corrections)
    }

    def corrected(cards: Sequence[Card]) -> list[Card]:
        tidied = [replace(card, name=tidy(card.name), types=split_types(card.types)) for card in cards]
        return [
            replace(overridden(card, fix), name=fix.name or card.name) if (fix := fixes.get(fold(card.name))) else card
            for card in tidied
        ]

    stated, commanders = corrected(decklist.cards), corrected(decklist.commanders)
    return ReadList(decklist, stated, commanders, game, build_deck(stated, commanders, None, GAMES[game], budget))


def card_names(prefix: str) -> list[str]:
    return load_index().complete(prefix[: limits.NAME_LENGTH]) if len(prefix.strip()) > 1 else []
