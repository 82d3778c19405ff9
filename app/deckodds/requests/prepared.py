"""A request's deck and deal, ready for questions."""

from dataclasses import dataclass

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine.calculation import Calculation, Sampling
from deckodds.engine.chance import Method, calculate
from deckodds.model.card import Card
from deckodds.model.condition import Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES, GameName
from deckodds.model.names import fold
from deckodds.query.grammar import parse
from deckodds.query.vocabulary import Vocabulary
from deckodds.requests.deadlines import check_reach, looking, with_given_in_hand
from deckodds.requests.deals import HouseRules, Opening, build_deal, house_game
from deckodds.requests.decks import DeckRequest, build_deck, stated_cards
from deckodds.requests.effects import with_steps
from deckodds.requests.schema import Copies, Positive


class DealtDeckRequest(HouseRules, Opening, DeckRequest):
    """A deck and how it is dealt."""

    draw: Copies | None = Field(
        None, description="How many cards an untimed condition sees. Default: the opening hand."
    )
    turn: Positive | None = Field(None, description="In place of `draw`.")
    effects: bool | None = Field(None, description="Play the cards. Default: only if a row has `does`.")

    @property
    def fields_with_steps(self) -> dict[str, str]:
        """By folded name, the field in which a row says what it does."""
        rows = enumerate(self.deck or ())
        return {fold(row.card): f"deck.{index}.does" for index, row in rows if row.does is not None}

    @property
    def plays_cards(self) -> bool:
        return bool(self.fields_with_steps) if self.effects is None else self.effects


@dataclass(frozen=True)
class PreparedDeck:
    """A deck, ready for questions. `stated` and `commanders` hold only what the request said."""

    request: DealtDeckRequest
    stated: list[Card]
    commanders: list[Card]
    game: GameName
    deck: Deck
    deal: Deal
    vocabulary: Vocabulary
    budget: Budget

    def read(self, text: str) -> Question:
        question = parse(text, self.vocabulary)
        if self.deal.effects:
            question = with_given_in_hand(question)
        check_reach(question, self.deck, self.deal)
        return question

    def calculate(self, question: Question, method: Method = "exact", sampling: Sampling | None = None) -> Calculation:
        return calculate(question, self.deck, self.deal, self.budget, method, sampling)

    def with_deck(self, deck: Deck) -> "PreparedDeck":
        """For the same rows in other numbers. Sets such as `[produces:R]` may then hold other rows."""
        return _dealt(self.request, self.stated, self.commanders, self.game, deck, self.budget)


def prepare(request: DealtDeckRequest, budget: Budget) -> PreparedDeck:
    cards, commanders, game = stated_cards(request, budget)
    deck = build_deck(cards, commanders, request.deck_size, GAMES[game], budget)
    return _dealt(request, cards, commanders, game, deck, budget)


def _dealt(
    request: DealtDeckRequest, cards: list[Card], commanders: list[Card], game: GameName, deck: Deck, budget: Budget
) -> PreparedDeck:
    effects, rules = request.plays_cards, house_game(game, request)
    if effects:
        deck = with_steps(deck, rules, request.fields_with_steps, budget)
    vocabulary = Vocabulary(deck, budget, rules.is_magic, effects)
    deal = looking(build_deal(request, rules, vocabulary, effects), request.draw, request.turn)
    return PreparedDeck(request, cards, commanders, game, deck, deal, vocabulary, budget)
