"""A list with its game's start, and the spells that its figures are about. Every deck tool begins here."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine.relevance import playing_could_matter
from deckodds.errors import DeckoddsError
from deckodds.lazy import lazy
from deckodds.model.card import Card
from deckodds.model.card_set import CardSet
from deckodds.model.condition import Cast, Count, Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES
from deckodds.model.mana import FREE, Cost
from deckodds.model.names import fold
from deckodds.query.vocabulary import Vocabulary
from deckodds.requests.deals import MulliganRule, Opening, build_deal
from deckodds.requests.defaults import LISTS_ARE_PLAYED, usual_mulligan
from deckodds.requests.effects import with_steps
from deckodds.requests.not_counted import not_counted
from deckodds.tools.deck.reading import ListRequest, ReadList, read_list
from deckodds.wording.deals import describe_opening, describe_seat

_LAST_TURN = 20

Setup = Annotated[str, Field(description="The deck, seat and mulligan rule. For people: its wording may change.")]


class DeckToolRequest(Opening, ListRequest):
    effects: bool = Field(
        LISTS_ARE_PLAYED, description="Play the cards, so that ramp, draw spells and conditional lands count."
    )
    mulligan: MulliganRule | None = Field(
        None, description="Left out: `karsten` in Magic, and `best` in another game that redraws. Null: no mulligans."
    )

    def with_mulligan_for(self, *lists: ReadList) -> Self:
        """With the rule stated. Lists that are compared share one, so they take the usual rule only if all can."""
        if "mulligan" in self.model_fields_set:
            return self
        rules = {usual_mulligan(read.deck, GAMES[read.game], self.on_play) for read in lists}
        return self.model_copy(update={"mulligan": rules.pop() if len(rules) == 1 else None})


class WantedSpell(NamedTuple):
    card: Card
    row: int | None
    """None for a commander."""
    cost: Cost
    turn: int
    cost_varies: str = ""
    """Why it is seldom cast for this cost. Blank once the user has given its cost, or a turn that can pay this one."""

    @property
    def want(self) -> tuple[Cost, int]:
        return self.cost, self.turn

    @property
    def cast(self) -> Cast:
        """Paying for it on its turn, whether or not it is drawn."""
        named = CardSet(0 if self.row is None else 1 << self.row, self.card.name)
        return Cast(self.cost, named, self.turn, if_held=self.row is not None)


@dataclass(frozen=True)
class PreparedList:
    request: DeckToolRequest
    read: ReadList
    deck: Deck
    budget: Budget

    @lazy
    def deal(self) -> Deal:
        """For lands alone."""
        game = GAMES[self.read.game]
        return build_deal(self.request, game, Vocabulary(self.deck, self.budget, game.is_magic))

    @lazy
    def played_deal(self) -> Deal:
        return replace(self.deal, effects=True)

    @lazy
    def played_deck(self) -> Deck:
        stated = {name: fix.does_field for name, fix in self.read.corrections.items() if fix.does_field}
        return with_steps(self.deck, self.deal.game, stated, self.budget)

    @lazy
    def spells(self) -> list[WantedSpell]:
        """Commanders first. Those that the user left out, or that have no cost within reach, are not here."""
        last_turn = min(_LAST_TURN, self.deck.size - self.deal.seen_by(1))
        rows = [*((None, card) for card in self.deck.commanders), *enumerate(self.deck.cards[:-1])]
        found = []
        for row, card in rows:
            fix = self.read.corrected(card.name)
            if card.have and card.cost and not fix.ignore:
                is_settled = fix.cost_field or (fix.turn and fix.turn >= card.cost.mana_value)
                varies = "" if is_settled else card.cost_varies
                turn = fix.turn or max(1, card.cost.mana_value)
                found.append(WantedSpell(card, row, card.cost, turn, varies))
        return [spell for spell in found if spell.turn <= last_turn]

    @property
    def assumptions(self) -> str:
        deal = self.deal
        return f"{self.deck.size}-card {deal.game.title} deck, {describe_seat(deal)}, {describe_opening(deal)}"

    @property
    def playing_could_change(self) -> bool:
        """Whether the cards are not played, and playing them may change what can be paid for or drawn."""
        if self.request.effects:
            return False
        try:
            deck = self.played_deck
        except DeckoddsError as error:
            if error.code == "busy":
                raise
            return error.code != "too_complex"
        game = GAMES[self.read.game]
        probe = Cast(FREE) if game.is_magic else Count(CardSet(1, ""))
        return playing_could_matter(Question(probe), deck, Deal(game, effects=True))

    def not_counted(self, question: Question | None = None) -> list[str]:
        """For figures that come of playing the cards."""
        return not_counted(self.deck, question, GAMES[self.read.game].is_magic)

    def with_deck(self, deck: Deck) -> "PreparedList":
        """For the same rows in other numbers. `read` still holds the list as it was."""
        return replace(self, deck=deck)

    def row_of(self, name: str) -> int | None:
        return next((row for row, card in enumerate(self.deck.cards) if fold(card.name) == fold(name)), None)

    def check_is_magic(self, what: str) -> None:
        game = GAMES[self.read.game]
        if not game.is_magic:
            message = (
                f"{what} is for Magic, and this is read as a {game.title} list. If that is wrong, choose its game."
            )
            raise DeckoddsError("bad_input", message, "game")


def prepare_list(request: DeckToolRequest, budget: Budget) -> PreparedList:
    read = read_list(request, budget)
    return PreparedList(request.with_mulligan_for(read), read, read.deck, budget)
