"""Many small figures about one list of another game than Magic: counted, or simulated where that is too much."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from deckodds.engine.calculation import Sampling
from deckodds.engine.chance import by_simulation, exactly
from deckodds.language.questions.vocabulary import Vocabulary
from deckodds.model.condition import CardSet, Condition, Count, Deadline, Question
from deckodds.model.deck import Card
from deckodds.model.game import GAMES, Deal
from deckodds.model.start import AS_DEALT
from deckodds.requests.deadlines import drawable
from deckodds.requests.deals import build_deal
from deckodds.tools.deck.prepared import PreparedList

_TURNS = 5
_STEPS_A_FIGURE = 150_000


def by_turn(turn: int, cards: CardSet, count: int = 1) -> Count:
    return Count(cards, count, deadline=Deadline("turn", turn))


class Asker:
    def __init__(self, prepared: PreparedList) -> None:
        self.deck, self.budget, self._request = prepared.deck, prepared.budget, prepared.request
        self.vocabulary = Vocabulary(self.deck, self.budget, False)
        self._game = game = GAMES[prepared.read.game]
        if (needed := game.start.hand_must_hold) and not self.deck.count(self.deck.of_type(needed)):
            # Until the user marks some Basics, the figures are for a plain hand.
            self._game = replace(game, start=AS_DEALT)
        self.deal = self.deal_for(self._request.on_play)
        most = drawable(self.deck, self.deal)
        self.turns = [turn for turn in range(1, _TURNS + 1) if self.deal.seen_by(turn) <= most]
        self.margin: float | None = None

    def deal_for(self, on_play: bool) -> Deal:
        return build_deal(self._request.model_copy(update={"on_play": on_play}), self._game, self.vocabulary)

    def cards(self, fits: Callable[[Card], bool]) -> CardSet:
        return CardSet(sum(1 << row for row, card in enumerate(self.deck.cards) if fits(card)), "")

    def chance(self, goal: Condition, deal: Deal | None = None) -> Fraction:
        deal, budget = deal or self.deal, self.budget
        if budget.left < 3 * _STEPS_A_FIGURE:
            budget.allow_long_work()
        exact = exactly(Question(goal), self.deck, deal, budget)
        if tally := budget.within(_STEPS_A_FIGURE, lambda: exact.tally):
            return tally.chance or Fraction(0)
        budget.allow_long_work()
        simulation = by_simulation(Question(goal), self.deck, deal, budget, Sampling())
        self.margin = max(self.margin or 0, simulation.sample.margin if simulation.sample else 0)
        return simulation.tally.chance or Fraction(0)
