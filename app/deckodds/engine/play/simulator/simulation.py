"""The chance of a question in games played by rules of thumb."""

from fractions import Fraction
from typing import Literal

from deckodds.budget import Budget
from deckodds.engine.calculation import AttemptOutcome, Calculation, HandVerdict, Sample, Sampling, Tally
from deckodds.engine.margins import margin_of_error
from deckodds.engine.play.simulator import games, verdicts
from deckodds.engine.play.simulator.logs import logged
from deckodds.engine.play.simulator.player import Outcomes, Player
from deckodds.engine.play.simulator.precision import GAMES_FOR_ANY_CHANCE, play_enough
from deckodds.engine.play.simulator.rulebook import Rulebook, attempts_of, spelt
from deckodds.lazy import lazy
from deckodds.model.card_set import Rows
from deckodds.model.condition import Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.exactness import Inexact
from deckodds.model.game_log import GameLog

_PRACTICE_STEPS = 250_000
_PRACTICE_SHARE = 3
"""Practice takes one part in so many of what the budget has left, at most."""

_TRIES_FOR_THE_GIVEN = 20_000


def _tally(outcomes: Outcomes) -> Tally:
    return Tally(float(outcomes.won.sum()), float(outcomes.counted.sum()))


class Simulation(Calculation):
    """`like` is a deck whose shuffles to share: the cards that both have take the same places."""

    def __init__(
        self, question: Question, deck: Deck, deal: Deal, budget: Budget, sampling: Sampling, like: Deck | None = None
    ) -> None:
        super().__init__(question, deck, deal, budget)
        self.sampling, self._like = sampling, like

    @lazy
    def _rulebook(self) -> Rulebook:
        question = spelt(self.question, self.budget)
        rulebook = Rulebook(self.deck, self.deal, self.budget, question, self._like)
        rulebook.ask(question)
        return rulebook

    @lazy
    def _player(self) -> Player:
        player = Player(self._rulebook, self.sampling.seed)
        scored = min(self.sampling.trials or GAMES_FOR_ANY_CHANCE, GAMES_FOR_ANY_CHANCE)
        effort = scored * (2 if self._rulebook.mulligans_best else 1)
        steps = min(_PRACTICE_STEPS * effort // GAMES_FOR_ANY_CHANCE, self.budget.left // _PRACTICE_SHARE)
        player.practise(steps, 2 * effort)
        return player

    @lazy
    def outcomes(self) -> Outcomes:
        """Game by game, so that two decks can be compared on each shuffle."""
        return play_enough(self._player, self.sampling.trials)

    @property
    def tally(self) -> Tally:
        return _tally(self.outcomes)

    @property
    def method(self) -> Literal["simulate"]:
        return "simulate"

    @property
    def sample(self) -> Sample:
        won, counted = self.tally
        return Sample(len(self.outcomes.won), margin_of_error(float(won / counted), int(counted)) if counted else 1.0)

    @property
    def classes(self) -> list[Rows]:
        in_deck = (1 << len(self.deck.cards)) - 1
        return [rows for rows in self._rulebook.tables.kinds if rows & in_deck]

    def asking(self, question: Question, deck: Deck, deal: Deal) -> "Simulation":
        return Simulation(question, deck, deal, self.budget, self.sampling, self._like or self.deck)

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
        return verdicts.judge_hand(self._player, rows, mulligans_taken, self.sampling.trials)

    def sample_game(self, seed: int) -> GameLog:
        """The first game, from a number that the seed picks, in which the `given` holds."""
        number = seed % (1 << 24) * _TRIES_FOR_THE_GIVEN
        if self.question.given:
            number += int(Outcomes.of(self._player.play(number, _TRIES_FOR_THE_GIVEN)).counted.argmax())
        turns, outcome = logged(self._player, games.SCORE, number)
        return GameLog(tuple(turns), outcome % (1 << games.OUTCOME_BITS) == games.SUCCEEDED)
