"""A request's deck and deal, ready for questions."""

from dataclasses import dataclass

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine.counting.counter import Counting
from deckodds.model.card import Card
from deckodds.model.condition import Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES, GameName
from deckodds.query.grammar import parse
from deckodds.query.vocabulary import Vocabulary
from deckodds.requests.deadlines import check_reach, looking
from deckodds.requests.deals import HouseRules, Opening, build_deal, house_game
from deckodds.requests.decks import DeckRequest, build_deck, stated_cards
from deckodds.requests.schema import Copies, Positive


class DealtDeckRequest(HouseRules, Opening, DeckRequest):
    """A deck and how it is dealt."""

    draw: Copies | None = Field(
        None, description="How many cards an untimed condition sees. Default: the opening hand."
    )
    turn: Positive | None = Field(None, description="In place of `draw`.")


@dataclass(frozen=True)
class PreparedDeck:
    """A deck, ready for questions. `stated` and `commanders` hold only what the request said."""

    stated: list[Card]
    commanders: list[Card]
    game: GameName
    deck: Deck
    deal: Deal
    vocabulary: Vocabulary
    budget: Budget

    def read(self, text: str) -> Question:
        question = parse(text, self.vocabulary)
        check_reach(question, self.deck, self.deal)
        return question

    def calculate(self, question: Question) -> Counting:
        return Counting(question, self.deck, self.deal, self.budget)


def prepare(request: DealtDeckRequest, budget: Budget) -> PreparedDeck:
    cards, commanders, game = stated_cards(request, budget)
    deck = build_deck(cards, commanders, request.deck_size, GAMES[game], budget)
    vocabulary = Vocabulary(deck, budget)
    deal = looking(build_deal(request, house_game(game, request), vocabulary), request.draw, request.turn)
    return PreparedDeck(cards, commanders, game, deck, deal, vocabulary, budget)
