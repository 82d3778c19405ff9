"""From the rows or the decklist of a request to a deck."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.decklists.decklist import read_decklist
from deckodds.cards.facts import with_facts, with_game_facts
from deckodds.cards.well_known import with_staples
from deckodds.errors import DeckoddsError, quoted
from deckodds.model.deck import OTHER, Card, Deck, fold
from deckodds.model.game import GAMES, Game, GameName
from deckodds.model.mana import read_colours, read_cost
from deckodds.schema.fields import Copies, DecklistText, Name, Positive, Request, ShortText, Shown, StepsText, tidy

_RULES_TYPES = {"land": "Land", "lands": "Land", "basic": "Basic", "basics": "Basic", "snow": "Snow"}
_LAND_WORD = re.compile(r"(?<!non[ -])(?<!not )(?<!not a )(?<!no )\blands?(?: ?\(.*\))?$")
_BASIC_WORD = re.compile(r"basics?(?: pokemon)?")
GAME_TITLES = {"" if name == "magic" else name: game.title for name, game in GAMES.items()} | {"other": "Another game"}
"""By a form's value for each game."""
_MAGIC_GAMES = tuple(("" if name == "magic" else name, game.title) for name, game in GAMES.items() if game.is_magic)
MagicGame = Annotated[Literal["magic", "commander", "duel-commander"], Shown("Game", choices=_MAGIC_GAMES)]
DeckSize = Annotated[Positive, Shown("Deck size")]
LandCopies = Annotated[Copies, Shown("Lands")]


class StatedFacts(Request):
    card: Name
    types: list[ShortText] = Field(default_factory=list, max_length=limits.TYPES_PER_ROW)
    produces: ShortText | None = Field(None, description="The colours that it makes, as in WU.")
    tapped: bool | None = Field(None, description="Whether it enters tapped.")
    cost: ShortText | None = Field(None, description="As in 1WW or {1}{W/U}.")
    does: StepsText | None = Field(None, description="Its steps, as in `scry 1, draw 1`. Empty: it does nothing.")

    def as_card(self, have: int, field: str) -> Card:
        cost = read_cost(self.cost, f"{field}.cost") if self.cost else None
        produces = None if self.produces is None else read_colours(self.produces, f"{field}.produces")
        types = split_types(self.types) if self.types else ()
        return Card(self.card, have, types, cost, produces, self.tapped, does=self.does and tidy(self.does))


class Row(StatedFacts):
    have: Copies
    drawn: Copies = Field(0, description="Mid-game: copies already drawn. They count toward the question.")
    gone: Copies = Field(0, description="Mid-game: copies that have left the library and do not count.")
    in_play: Copies = Field(0, description="Mid-game: copies in play, untapped. They count toward the question.")

    def as_row(self, field: str) -> Card:
        card = self.as_card(self.have, field)
        if self.drawn or self.gone or self.in_play:
            return replace(card, drawn=self.drawn, gone=self.gone, in_play=self.in_play)
        return card


class DeckRequest(Request):
    deck: Annotated[list[Row], Field(max_length=limits.ROWS)] | None = None
    decklist: DecklistText | None = Field(None, description="Decklist text, in place of `deck`.")
    deck_size: Annotated[Positive | None, Shown("Deck size", "sum")] = Field(
        None, description="Default: the sum of the rows. The rest are `other`."
    )
    commanders: list[Name] = Field(default_factory=list, max_length=4)
    game: Annotated[GameName | None, Shown("Game", choices=tuple(GAME_TITLES.items()))] = Field(
        None, description="Default: what the decklist says, or else `magic`."
    )


def split_types(types: Iterable[str]) -> tuple[str, ...]:
    words = [tidy(word) for entry in types for word in re.split("[,;]", entry)]
    return tuple(dict.fromkeys(_RULES_TYPES.get(word.lower(), word) for word in words if word))


def stated_cards(request: DeckRequest, budget: Budget) -> tuple[list[Card], list[Card], GameName]:
    """The rows, the commanders and the game, with only what the request says about them."""
    names = [tidy(name) for entry in request.commanders for name in entry.split(";")]
    commanders = [Card(name, 1) for name in names if name]
    if request.decklist is not None:
        if request.deck:
            raise DeckoddsError("bad_input", "Give deck rows or a decklist, not both.", "decklist")
        read = read_decklist(request.decklist, budget, request.game)
        cards = [replace(card, name=tidy(card.name), types=split_types(card.types)) for card in read.cards]
        return cards, commanders or list(read.commanders), request.game or read.game
    if not request.deck:
        raise DeckoddsError(
            "bad_input", "The deck has no cards yet. Give a card and how many you have, or a decklist.", "deck"
        )
    cards = [row.as_row(f"deck.{index}") for index, row in enumerate(request.deck)]
    for index, card in enumerate(cards):
        # How many `other` there are is not known yet.
        if card.out_of_library and fold(card.name) != OTHER:
            _check_taken(card, f"deck.{index}.{'drawn' if card.drawn else 'gone' if card.gone else 'in_play'}")
    return cards, commanders, request.game or "magic"


def build_deck(cards: Sequence[Card], commanders: Sequence[Card], size: int | None, game: Game, budget: Budget) -> Deck:
    budget.spend(5 * len(cards))
    merged = merged_rows(cards)
    total = sum([card.have for card in cards])
    if total > limits.CARDS:
        raise DeckoddsError("too_large", f"The rows add up to {total:,} cards. The most is {limits.CARDS:,}.", "deck")
    if size is not None and total > size:
        message = f"The rows add up to {total} cards, more than the deck size of {size}. Raise it, or take cards out."
        raise DeckoddsError("bad_input", message, "deck_size")
    if not (size or total):
        raise DeckoddsError("bad_input", "The deck has no cards. Give a deck size, or copies in a row.", "deck_size")
    other = Card(OTHER, (size or total) - total)
    if OTHER in merged:
        other = _added(other, merged.pop(OTHER))
        _check_taken(other, "deck_size")
    rows, leaders = tuple(merged.values()), tuple(commanders)
    if game.is_magic:
        rows, leaders = with_facts(rows), leaders and with_facts(leaders)
    else:
        rows = with_staples(with_game_facts(rows, game), game)
    return Deck.resolved((*map(_with_implied_types, rows), other), leaders)


def merged_rows(cards: Sequence[Card]) -> dict[str, Card]:
    """By folded name, since rows of one name add up."""
    merged: dict[str, Card] = {}
    for card in cards:
        key = fold(card.name)
        merged[key] = _added(merged[key], card) if key in merged else card
    return merged


def row_of(card: Card) -> Row:
    """What a request says to get this card."""
    return Row(
        card=card.name,
        have=card.have,
        types=list(card.types),
        produces=card.produces,
        tapped=card.tapped,
        cost=card.cost and str(card.cost),
        does=card.does,
        drawn=card.drawn,
        gone=card.gone,
        in_play=card.in_play,
    )


def _check_taken(card: Card, field: str) -> None:
    if card.out_of_library > card.have:
        message = f"{card.out_of_library} of {quoted(card.name)} are drawn or gone, but the deck has {card.have}."
        raise DeckoddsError("bad_input", message, field)


def _added(first: Card, second: Card) -> Card:
    for fact in ("cost", "produces", "tapped", "does"):
        if len({getattr(first, fact), getattr(second, fact)} - {None}) > 1:
            message = f"Two rows of {quoted(first.name)} differ in “{fact}”. Make them agree, or rename one."
            raise DeckoddsError("bad_input", message, "deck")
    return replace(
        overridden(first, second),
        have=first.have + second.have,
        drawn=first.drawn + second.drawn,
        gone=first.gone + second.gone,
        in_play=first.in_play + second.in_play,
    )


def overridden(card: Card, stated: Card) -> Card:
    """Stated types are added; a stated cost, mana, tapping or `does` wins."""
    return replace(
        card,
        types=tuple(dict.fromkeys(card.types + stated.types)),
        cost=stated.cost or card.cost,
        produces=card.produces if stated.produces is None else stated.produces,
        tapped=card.tapped if stated.tapped is None else stated.tapped,
        does=card.does if stated.does is None else stated.does,
    )


def _with_implied_types(card: Card) -> Card:
    """A row that is no real card is a land if it is called one, as "Lands" and "Dual land" are."""
    if card.aliases:
        return card
    for word in map(fold, (card.name, *card.types)):
        implied = "Land" if "land" in word and _LAND_WORD.search(word) else _BASIC_WORD.fullmatch(word) and "Basic"
        if implied and implied not in card.types:
            card = replace(card, types=(*card.types, implied))
    return card


def land_deck(deck_size: int, lands: int) -> Deck:
    if lands > deck_size:
        raise DeckoddsError("bad_input", f"A deck of {deck_size} cannot hold {lands} lands. Use fewer.", "lands")
    return Deck((Card("Land", lands, ("Land",)), Card(OTHER, deck_size - lands)))
