"""A decklist as it was read, with the user's corrections and what the card index adds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.card_names import translated_basic
from deckodds.cards.decklists.decklist import read_decklist
from deckodds.cards.decklists.listing import Decklist
from deckodds.cards.facts import find_card
from deckodds.cards.index import load_index
from deckodds.model.deck import Card, Deck, fold
from deckodds.model.game import GAMES, GameName
from deckodds.schema.decks import StatedFacts, build_deck, overridden, split_types
from deckodds.schema.fields import DecklistText, Name, Positive, Reply, Request, at_most, tidy

NONBASIC = "Nonbasic"
"""The type that says no more of a card's stage than that."""
_STAGES = {"Basic", "Stage 1", "Stage 2", NONBASIC, "Trainer", "Supporter", "Item", "Tool", "Stadium", "Energy"}


class Correction(StatedFacts):
    means: Name | None = Field(None, description="The card that the list meant by this name.")
    turn: Annotated[Positive, at_most(limits.PLAYED_TURNS)] | None = Field(
        None, description="The turn on which the card is wanted."
    )
    ignore: bool = Field(False, description="Leave the card out of the report's figures. It stays in the deck.")


class ListRequest(Request):
    decklist: DecklistText
    game: GameName | None = Field(None, description="Default: what the list says.")
    commanders: list[Name] | None = Field(
        None, max_length=4, description="In place of the list's own, which go into the library. Empty: none."
    )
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
    likely_games: list[GameName] = Field(
        description="Empty unless the list's game is unclear. Then `game` is a guess: send the right one."
    )
    notices: list[str] = Field(description="What this server lacks to read the list better.")
    card_data: str | None = Field(description="The date of the card index. Null for other games than Magic.")


@dataclass(frozen=True, slots=True)
class Corrected:
    """What the user said about one card, beyond the facts that the card itself carries."""

    turn: int | None = None
    ignore: bool = False
    cost_field: str | None = None
    """The request field that corrected its cost, as in "corrections.2.cost"."""
    does_field: str | None = None


@dataclass(frozen=True)
class ReadList:
    """`stated`, `commanders` and `sideboard` hold only what the list and its corrections say."""

    decklist: Decklist
    stated: list[Card]
    commanders: list[Card]
    game: GameName
    deck: Deck
    sideboard: list[Card]
    corrections: Mapping[str, Corrected]
    """By folded card name."""

    def corrected(self, name: str) -> Corrected:
        """For a card of the deck or a commander. All its fields are empty if it was not corrected."""
        return self.corrections.get(fold(name), Corrected())

    def without(self, fact: Literal["cost", "ink", "stage"]) -> list[str]:
        """The library's cards of which the game needs this fact, and nobody has given it."""
        game = GAMES[self.game]

        def lacks(card: Card) -> bool:
            if fact == "stage":
                is_said = _STAGES.intersection(card.types) or card.name.endswith(" Energy")
                return bool(game.start.hand_must_hold and not is_said and not find_card(card.name, self.game))
            if fact == "ink":
                return bool(game.income and game.income.paid_with) and {"Inkable", "Uninkable"}.isdisjoint(card.types)
            return bool(game.income) and card.mana_value is None

        return [card.name for card in self.deck.cards if card.have and lacks(card)]

    @property
    def notices_are_of_facts(self) -> bool:
        """Then a correction can meet them. In other games they are of names, which the user cannot give."""
        return self.game in ("pokemon", "pokemon-pocket", "one-piece")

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
            sideboard=list(map(_row, self.sideboard)),
            unknown=[UnknownCard(card=u.card, have=u.have, suggestions=list(u.suggestions)) for u in read.unknown],
            left_out=[LeftOutLine(text=line.text, reason=line.reason) for line in read.left_out],
            guesses=list(read.guesses),
            assumptions={card.name: card.assumption for card in cards if card.assumption and card.is_land},
            game=self.game,
            likely_games=list(read.likely_games),
            notices=list(read.notices),
            card_data=self.card_data,
        )


def _row(card: Card) -> ListedRow:
    cost = card.cost and str(card.cost)
    return ListedRow(
        have=card.have, card=card.name, types=list(card.types), cost=cost, produces=card.produces, tapped=card.tapped
    )


def list_reply(request: ListRequest, budget: Budget) -> ListReply:
    """A decklist as it is read."""
    return read_list(request, budget).reply()


def read_list(request: ListRequest, budget: Budget) -> ReadList:
    means = {fix.card: fix.means for fix in request.corrections if fix.means}
    decklist = read_decklist(request.decklist, budget, request.game, means, request.commanders)
    corrector = _Corrector(request.corrections, decklist.game)
    stated, commanders, sideboard = map(corrector.apply, (decklist.cards, decklist.commanders, decklist.sideboard))
    deck = build_deck(stated, commanders, None, GAMES[decklist.game], budget)
    read = ReadList(decklist, stated, commanders, decklist.game, deck, sideboard, corrector.applied)
    is_met = read.notices_are_of_facts and not (read.without("cost") or read.without("stage"))
    return replace(read, decklist=replace(decklist, notices=())) if is_met else read


class _Corrector:
    """A correction may name a card as it is listed, by a face or passcode, or by what another one says it means."""

    def __init__(self, corrections: Sequence[Correction], game: GameName) -> None:
        self._game = game
        self._index = load_index() if GAMES[game].is_magic else None
        self._fixes = {
            self._key(fix.card): (fix, fix.as_card(0, f"corrections.{position}"), f"corrections.{position}")
            for position, fix in enumerate(corrections)
        }
        self.applied: dict[str, Corrected] = {}

    def apply(self, cards: Sequence[Card]) -> list[Card]:
        tidied = [replace(card, name=tidy(card.name), types=split_types(card.types)) for card in cards]
        return list(map(self._corrected, tidied)) if self._fixes else tidied

    def _key(self, name: str) -> str:
        if self._index is None:
            coded = find_card(name, self._game) if self._game == "yugioh" else None
            return fold(coded.name if coded else name)
        facts = self._index.find_exactly(translated_basic(name) or name)
        return fold(facts.name if facts else name)

    def _corrected(self, card: Card) -> Card:
        listed = self._key(card.name)
        if listed not in self._fixes:
            return card
        card = replace(card, name=self._fixes[listed][0].means or card.name)
        for key in dict.fromkeys((listed, self._key(card.name))):
            if key in self._fixes:
                fix, facts, field = self._fixes[key]
                card = overridden(card, facts)
                before = self.applied.get(fold(card.name), Corrected())
                self.applied[fold(card.name)] = Corrected(
                    turn=fix.turn or before.turn,
                    ignore=fix.ignore or before.ignore,
                    cost_field=f"{field}.cost" if fix.cost else before.cost_field,
                    does_field=before.does_field if fix.does is None else f"{field}.does",
                )
        return card


def card_names(start: str) -> list[str]:
    """Magic card names that begin with these letters."""
    return load_index().complete(start[: limits.NAME_LENGTH]) if len(start.strip()) > 1 else []
