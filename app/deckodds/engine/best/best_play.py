"""The exact chance of a question when the cards are played as well as they can be."""

import random

from deckodds.engine.best.allowance import MOST_STEPS, Allowance
from deckodds.engine.best.asked import Asked
from deckodds.engine.best.catalogue import Catalogue
from deckodds.engine.best.judge import PlayedHands
from deckodds.engine.best.narration import SampleGame
from deckodds.engine.best.reach import least_steps
from deckodds.engine.best.rules import Rules
from deckodds.engine.best.search import Search
from deckodds.engine.best.soundness import SoundDeck
from deckodds.engine.calculation import Tally
from deckodds.engine.opening.mulligans import JudgedCalculation
from deckodds.lazy import lazy
from deckodds.model.deck import Deck
from deckodds.model.game_log import GameLog

_DEALS_TO_MEET_GIVEN = 200
_SHARE_FOR_A_GUESS = 0.25


class BestPlay(JudgedCalculation):
    @lazy
    def _sound(self) -> SoundDeck:
        return SoundDeck(self.question, self.deck, self.deal, self.budget)

    @lazy
    def _engine(self) -> tuple[Rules, Search]:
        sound, allowance = self._sound, Allowance(self.budget)
        asked = Asked(self.question, self.deck, self.deal, allowance)
        rules = Rules(Catalogue(asked, sound, self.deal, allowance))
        return rules, Search(rules)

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
