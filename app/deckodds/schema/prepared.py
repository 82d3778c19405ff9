"""A request's deck and deal, ready for questions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine import Calculation, Method, Sampling, calculate, playing_could_matter
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.questions.grammar import parse, seat_in
from deckodds.language.questions.vocabulary import Vocabulary, key_of
from deckodds.language.words import plural
from deckodds.model.condition import Cast, Question, members
from deckodds.model.deck import Card, Deck, fold
from deckodds.model.game import GAMES, Deal, GameName
from deckodds.schema.deadlines import as_played, can_reach, check_reach, looking
from deckodds.schema.deals import HouseRules, Opening, build_deal, house_game, is_played
from deckodds.schema.decks import DeckRequest, build_deck, stated_cards
from deckodds.schema.fields import Copies, Positive
from deckodds.schema.steps import with_steps


class DealtDeckRequest(HouseRules, Opening, DeckRequest):
    """A deck and how it is dealt."""

    draw: Copies | None = Field(
        None, description="How many cards an untimed condition sees. Default: the opening hand."
    )
    turn: Positive | None = Field(None, description="In place of `draw`.")
    effects: bool | None = Field(
        None, description="Play the cards. Default: if the question looks to a turn, or a row has `does`."
    )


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
    stated_steps: Mapping[str, str]
    """By folded name, the request's field for each card whose steps the user wrote."""
    stand_ins: frozenset[str] = frozenset()
    """The folded names of rows that the question counts in place of others. Playing them too would use them twice."""
    plays_by_default: bool = False
    """What leaving out `effects` means for the question that it was dealt for."""
    is_seated_by_question: bool = False

    def pose(self, text: str) -> tuple["PreparedDeck", Question]:
        """A question, and the deck as it is dealt for that question."""
        question = parse(text, self.vocabulary, takes_seat=True)
        prepared = self._seated(seat_in(text, self.vocabulary)).dealt_for(question)
        if not prepared.deal.plays_cards and any(isinstance(leaf, Cast) for leaf in question.leaves()):
            # A row with no cost is free only in a game that is played.
            question = parse(text, Vocabulary(self.deck, self.budget, self.deal.game.is_magic), takes_seat=True)
        return prepared, prepared.checked(question)

    def _seated(self, on_play: bool | None) -> "PreparedDeck":
        """A question's own "on the draw" wins over the request's seat, as its own deadline does."""
        if on_play is None:
            return self
        request = self.request.model_copy(update={"on_play": on_play})
        return replace(self, request=request, is_seated_by_question=True).with_deck(self.deck)

    def read(self, text: str) -> Question:
        """A question that was posed, for this deal as it is."""
        return self.checked(parse(text, self.vocabulary, takes_seat=True))

    def checked(self, question: Question) -> Question:
        if self.deal.plays_cards:
            question = as_played(question, self.request.draw, self.request.turn)
        check_reach(question, self.deck, self.deal)
        return question

    def dealt_for(self, question: Question) -> "PreparedDeck":
        """Played or not, as the request says or else by default. Where playing could not matter, it is idle."""
        plain = self.unplayed()
        by_default = is_played(question, plain.deal, bool(self.stated_steps))
        found = plain
        if by_default if self.request.effects is None else self.request.effects:
            found, idle = self.played(), plain.unplayed(is_idle=True)
            question = as_played(question, self.request.draw, self.request.turn)
            if can_reach(question, idle.deck, idle.deal) and not playing_could_matter(question, found.deck, found.deal):
                found = idle
        return replace(found, plays_by_default=by_default)

    def played(self) -> "PreparedDeck":
        if self.deal.effects:
            return self
        deck = with_steps(self.deck, self.deal.game, self.stated_steps, self.budget)
        deck = _without_steps(deck, lambda card: fold(card.name) in self.stand_ins)
        return self._with(deck, replace(self.deal, effects=True, is_idle=False))

    def unplayed(self, is_idle: bool = False) -> "PreparedDeck":
        deck = _without_steps(self.deck, lambda _: True) if self.deal.effects else self.deck
        return self._with(deck, replace(self.deal, effects=False, is_idle=is_idle))

    def _with(self, deck: Deck, deal: Deal) -> "PreparedDeck":
        return replace(self, deck=deck, deal=looking(deal, self.request.draw, self.request.turn))

    def rows_of_hand(self, names: Sequence[str]) -> list[int]:
        """Refuses a hand that this deck cannot deal."""
        if len(names) != self.deal.hand_size:
            message = f"Pick all {plural(self.deal.hand_size, 'card')} that you are dealt. So far: {len(names)}."
            raise DeckoddsError("bad_input", message, "hand")
        for name in names:
            if self.row_of(name) is None:
                message = f"The deck has no card called {quoted(name)}. Pick another."
                raise DeckoddsError("unknown_name", message, "hand")
        rows = [row for row in map(self.row_of, names) if row is not None]
        for row, count in Counter(rows).items():
            if count > (card := self.deck.cards[row]).have:
                message = f"The hand holds {count} {card.name}, but the deck has only {card.have}. Pick another card."
                raise DeckoddsError("bad_input", message, "hand")
        return rows

    def row_of(self, name: str) -> int | None:
        found = self.vocabulary.find(key_of(name), "name")
        return members(found.rows)[0] if found and found.rows else None

    def calculate(self, question: Question, method: Method = "exact", sampling: Sampling | None = None) -> Calculation:
        return calculate(question, self.deck, self.deal, self.budget, method, sampling)

    def with_deck(self, deck: Deck) -> "PreparedDeck":
        """For the same rows in other numbers. Sets such as `[produces:R]` may then hold other rows."""
        deal, vocabulary = dealt(self.request, self.game, deck, self.budget)
        other = replace(self, deck=deck, deal=deal, vocabulary=vocabulary)
        return other.played() if self.deal.effects else other.unplayed(self.deal.is_idle)


def prepare(request: DealtDeckRequest, budget: Budget, stand_ins: frozenset[str] = frozenset()) -> PreparedDeck:
    cards, commanders, game = stated_cards(request, budget)
    deck = build_deck(cards, commanders, request.deck_size, GAMES[game], budget)
    rows = enumerate(request.deck or ())
    steps = {fold(row.card): f"deck.{index}.does" for index, row in rows if row.does is not None}
    deal, vocabulary = dealt(request, game, deck, budget)
    prepared = PreparedDeck(request, cards, commanders, game, deck, deal, vocabulary, budget, steps, stand_ins)
    always_plays = bool(steps) if request.effects is None else request.effects
    return prepared.played() if always_plays else prepared


def dealt(request: DealtDeckRequest, game: GameName, deck: Deck, budget: Budget) -> tuple[Deal, Vocabulary]:
    rules = house_game(game, request)
    vocabulary = Vocabulary(deck, budget, rules.is_magic, plays_cards=request.effects is not False)
    return looking(build_deal(request, rules, vocabulary), request.draw, request.turn), vocabulary


def _without_steps(deck: Deck, is_blank: Callable[[Card], bool]) -> Deck:
    def blanked(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(replace(card, ways=()) if card.ways and is_blank(card) else card for card in cards)

    return replace(deck, cards=blanked(deck.cards), commanders=blanked(deck.commanders))
