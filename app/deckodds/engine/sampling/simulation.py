"""The chance of a question in games played by a player who has learned to pursue it."""

from fractions import Fraction
from functools import cache
from typing import Literal

from deckodds.budget import Budget
from deckodds.engine.calculation import AttemptOutcome, Calculation, HandVerdict, Sample, Sampling, Tally
from deckodds.engine.cards.intricate import intricate_rows, without_steps
from deckodds.engine.cards.needs import asks_of_the_board
from deckodds.engine.margins import margin_of_error
from deckodds.engine.progress import LongWork, Memory, as_part, finished
from deckodds.engine.sampling import games, learning, verdicts
from deckodds.engine.sampling.loading import starting_to_play
from deckodds.engine.sampling.logs import logged
from deckodds.engine.sampling.runner import Outcomes, Policy, Runner, play_enough
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.engine.tables.turns import attempts_of
from deckodds.lazy import lazy
from deckodds.model.condition import Question, Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.results import GameLog, Inexact

_SHARE_FOR_LEARNING = 0.55
_TRIES_FOR_THE_GIVEN, _TRIES_AT_ONCE = 20_000, 50

_MOST_KINDS_TO_LEARN = 60

trained_players: Memory[tuple[Policy, int]] = Memory(32)
"""With the steps that each took, so that picking a hand or a chart does not train the player again."""


def _tally(outcomes: Outcomes) -> Tally:
    return Tally(float(outcomes.won.sum()), float(outcomes.counted.sum()))


class Simulation(Calculation):
    """`like` is a deck whose shuffles to share: the cards that both have take the same places.

    With a `teacher`, the player is not trained afresh, but starts from the one that was trained for that.
    """

    def __init__(
        self,
        question: Question,
        deck: Deck,
        deal: Deal,
        budget: Budget,
        sampling: Sampling,
        like: Deck | None = None,
        teacher: "Simulation | None" = None,
    ) -> None:
        super().__init__(question, deck, deal, budget)
        self.sampling, self._like, self._teacher = sampling, like, teacher
        self._policy: Policy | None = None
        self._outcomes: Outcomes | None = None
        self._steps_a_game = 0.0

    @lazy
    def _rulebook(self) -> Rulebook:
        """For a cast alone, a large singleton deck is learned far better without its intricate cards."""

        @cache
        def without(rows: Rows) -> Rulebook:
            return Rulebook(without_steps(self.deck, rows, 0), self.deal, self.budget, [self.question], self._like)

        rulebook, needs = without(0), without(0).pruned.needs
        if len(rulebook.kinds) > _MOST_KINDS_TO_LEARN and not (needs.asked or asks_of_the_board(self.question)):
            rulebook = without(
                intricate_rows(self.deck, lambda rows: without(rows).pruned) & ~(needs.priced | needs.goals)
            )
        rulebook.ask(0)
        return rulebook

    @lazy
    def _runner(self) -> Runner:
        return Runner(self._rulebook, self.sampling.seed)

    def _learning(self) -> LongWork[Policy]:
        if self._policy is None:
            runner = self._runner
            if self._teacher:
                self._policy = yield from learning.adapt(runner, finished(self._teacher._learning()))
            else:
                self._policy = yield from self._learning_once()
            runner.follow(self._policy)
        return self._policy

    def _learning_once(self) -> LongWork[Policy]:
        """The steps are charged either way, so that a reply does not depend on what was asked before."""
        key = self.question, self.deck, self.deal, self.sampling.seed, self._like
        # The rulebook is written first, so that its steps are not among those of training.
        before = self._runner.budget.spent

        def learned() -> LongWork[tuple[Policy, int]]:
            return (yield from learning.learn(self._runner)), self.budget.spent - before

        policy, steps = yield from trained_players.recalled(key, learned())
        self.budget.spend(before + steps - self.budget.spent)
        return policy.copied_for(self._rulebook)

    def working_out(self) -> LongWork[None]:
        if self._outcomes is None:
            yield starting_to_play()
            yield from as_part(self._learning(), 0, _SHARE_FOR_LEARNING)
            steps = self.budget.left if self.sampling.trials else learning.measuring_steps(self._rulebook)
            before, playing = self.budget.spent, play_enough(self._runner, self.sampling.trials, steps)
            self._outcomes = yield from as_part(playing, _SHARE_FOR_LEARNING, 1)
            self._steps_a_game = (self.budget.spent - before) / len(self._outcomes.won)

    @property
    def outcomes(self) -> Outcomes:
        """Game by game, so that two decks can be compared on each shuffle."""
        finished(self.working_out())
        assert self._outcomes is not None
        return self._outcomes

    @property
    def tally(self) -> Tally:
        return _tally(self.outcomes)

    @property
    def method(self) -> Literal["simulate"]:
        return "simulate"

    @property
    def sample(self) -> Sample:
        won, counted = self.tally
        margin = margin_of_error(float(won / counted), int(counted)) if counted else 1.0
        return Sample(len(self.outcomes.won), margin, self._steps_a_game)

    @property
    def classes(self) -> list[Rows]:
        in_deck = (1 << len(self.deck.cards)) - 1
        return [rows for rows in self._rulebook.kinds if rows & in_deck]

    def asking(self, question: Question, deck: Deck, deal: Deal) -> "Simulation":
        return Simulation(
            question, deck, deal, self.budget, self.sampling, self._like or self.deck, self._teacher or self
        )

    def attempts(self) -> list[AttemptOutcome]:
        if self.deal.mulligan is None:
            return []
        outcomes, found = self.outcomes, []
        for number, attempt in enumerate(attempts_of(self.deal)):
            kept, reached = outcomes.attempt == number, int((outcomes.attempt >= number).sum())
            share = Inexact(Fraction(int(kept.sum()), reached)) if reached else Inexact(1)
            found.append(AttemptOutcome(attempt, share, _tally(Outcomes(*(each[kept] for each in outcomes))).chance))
        return found

    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict | None:
        if self.deal.mulligan is None:
            return None
        finished(self._learning())
        return verdicts.judge_hand(self._runner, rows, mulligans_taken, self.sampling.trials)

    def sample_game(self, seed: int) -> GameLog:
        """The first game, from a number that the seed picks, in which the `given` holds."""
        finished(self._learning())
        number = seed % (1 << 24) * _TRIES_FOR_THE_GIVEN
        for first in range(number, number + _TRIES_FOR_THE_GIVEN, _TRIES_AT_ONCE) if self.question.given else ():
            if (counted := Outcomes.of(self._runner.play(first, _TRIES_AT_ONCE)).counted).any():
                number = first + int(counted.argmax())
                break
        turns, outcome = logged(self._runner, games.PLAY_GAMES, number)
        return GameLog(tuple(turns), bool(Outcomes.of(outcome).won[0]))
