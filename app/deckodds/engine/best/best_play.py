"""The exact chance of a question when the cards are played as well as they can be."""

import random

from deckodds.budget import Budget
from deckodds.engine.best.judge import PlayedHands
from deckodds.engine.best.moves.rules import Referee
from deckodds.engine.best.narration import SampleGame
from deckodds.engine.best.reading.catalogue import PlayableCards
from deckodds.engine.best.reading.soundness import SoundDeck
from deckodds.engine.best.search.expectimax import Expectimax
from deckodds.engine.best.values.question import Asked
from deckodds.engine.calculation import Tally
from deckodds.engine.opening.mulligans import JudgedCalculation
from deckodds.engine.opening.plan import kinds_of_hand
from deckodds.lazy import lazy
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.results import GameLog

_DEALS_TO_MEET_GIVEN = 200
_SHARE_FOR_A_GUESS = 0.25

MOST_STEPS = 5_000_000
"""A search keeps all that it works out, so this bounds its memory even where a request may work for longer."""

_BATCH = 500

_STEPS_A_HAND = 40
_STEPS_A_HOLDING = 100
_TURNS_THAT_COUNT = 4
"""Later turns add little, as a game that is still open by then has forgotten most of its cards."""


class BestPlay(JudgedCalculation):
    @lazy
    def _sound(self) -> SoundDeck:
        return SoundDeck(self.question, self.deck, self.deal, self.budget)

    @lazy
    def _engine(self) -> tuple[Referee, Expectimax]:
        sound, allowance = self._sound, Allowance(self.budget)
        asked = Asked(self.question, self.deck, self.deal, allowance)
        rules = Referee(PlayableCards(asked, sound, self.deal, allowance))
        return rules, Expectimax(rules)

    @lazy
    def _hands(self) -> PlayedHands:
        return PlayedHands(*self._engine, self.deck)

    def make_judge(self) -> PlayedHands:
        return self._hands

    def with_counts(self, deck: Deck) -> Tally:
        """Positions and their choices do not depend on the counts, so every point of a sweep shares them."""
        other = BestPlay(self.question, deck, self.deal, self.budget)
        if other._sound.deck.has_rules_of(self._sound.deck) and self._engine[0].catalogue.budget.left > MOST_STEPS // 2:
            other._engine = self._engine
        return other.tally

    def sample_game(self, seed: int) -> GameLog:
        generator, plan = random.Random(seed), self.opening
        for _ in range(_DEALS_TO_MEET_GIVEN):
            self.budget.spend(40 + self.deck.size + len(plan.hands) // 4)
            dealt = plan.deal_one(generator)
            if plan.judge.worth(plan.hand_of(dealt.hand), plan.hand_of(dealt.bottom))[1]:
                break
        return SampleGame(*self._engine, self.deck, generator).play(dealt)

    @property
    def is_out_of_reach(self) -> bool:
        """A cheap guess that the search would not fit in what is left of the budget. It errs towards trying."""
        steps = self.budget.extra(lambda: least_steps(self._hands, self.deal, self.budget), _SHARE_FOR_A_GUESS)
        return steps is None or steps > min(self.budget.left, MOST_STEPS)


class Allowance(Budget):
    """One search's share of a request's budget. It passes its many small charges on in batches."""

    def __init__(self, request: Budget) -> None:
        super().__init__(MOST_STEPS)
        self._request, self._owed = request, 0

    def spend(self, steps: int) -> None:
        self._owed += steps
        if self._owed > _BATCH:
            owed, self._owed = self._owed, 0
            super().spend(owed)
            self._request.spend(owed)


def least_steps(hands: PlayedHands, deal: Deal, budget: Budget) -> int:
    """From the different opening hands, and the different sets of playable cards that the first turns can bring."""
    playable = [size for size, can_play in zip(hands.sizes, hands.playable, strict=True) if can_play]
    seen = min(sum(hands.sizes), deal.seen_by(max(1, min(hands.last_turn, _TURNS_THAT_COUNT))))
    budget.spend(len(hands.sizes) * (seen + deal.hand_size) // 2)
    holdings = kinds_of_hand([*playable, sum(hands.sizes) - sum(playable)], seen)[-1]
    return _STEPS_A_HAND * kinds_of_hand(hands.sizes, deal.hand_size)[-1] + _STEPS_A_HOLDING * holdings
