"""A seeded estimate from shuffled games, for questions that are too hard to count, where cards do nothing."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.calculation import AttemptOutcome, Calculation, HandChoice, HandVerdict, Sample, Sampling, Tally
from deckodds.engine.draws.shuffling.checks import Truths
from deckodds.engine.draws.shuffling.dealer import SCORED, Dealer, Decks
from deckodds.engine.draws.shuffling.starts import STARTERS, FreshHands, SomeCards, Started, Starter, keeping
from deckodds.engine.margins import margin_of_error, trials_needed
from deckodds.lazy import lazy
from deckodds.model.condition import Question, Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.results import Inexact

_FIRST_GAMES = 2_000
"""Enough to tell what a game costs, and roughly how many are needed."""
_FEWEST_GAMES = 100
_USUAL_LEAST_GAMES = 10_000
"""A small chance has a margin of half a point long before it is known well."""
_USUAL_MOST_GAMES = 1_000_000
"""Only a rare `given` asks for so many."""
_SHARE_OF_BUDGET = 0.85
_REDRAWS_TRIED = 5


class _Scores:
    """By the attempt that they started from: all games, those that met the given, and those that worked."""

    def __init__(self, attempts: int) -> None:
        self.games, self.counted, self.worked = np.zeros((3, attempts), dtype=np.int64)

    def add(self, attempt: NDArray[np.intp], joint: Truths, given: Truths) -> None:
        self.games += np.bincount(attempt, minlength=len(self.games))
        self.counted += np.bincount(attempt[given], minlength=len(self.games))
        self.worked += np.bincount(attempt[joint], minlength=len(self.games))

    @property
    def tally(self) -> Tally:
        """As shares of all the games."""
        return Tally(float(self.worked.sum() / self.games.sum()), float(self.counted.sum() / self.games.sum()))

    @property
    def sample(self) -> Sample:
        chance, counted = self.tally.chance, int(self.counted.sum())
        return Sample(counted, 1.0 if chance is None else margin_of_error(float(chance), counted))

    def games_to_go(self, most: int | None) -> int:
        """With no number asked for: until the chance, and its share of all the games, have the wanted margin."""
        played, counted, worked = int(self.games.sum()), int(self.counted.sum()), int(self.worked.sum())
        if most is not None:
            return most - played
        for_chance = (trials_needed(worked, counted) - counted) * played // max(counted, 1)
        to_go = max(for_chance, trials_needed(worked, played) - played, _USUAL_LEAST_GAMES - played)
        return min(to_go + _FEWEST_GAMES, _USUAL_MOST_GAMES - played) if to_go > 0 else 0


class Shuffles(Calculation):
    def __init__(self, question: Question, deck: Deck, deal: Deal, budget: Budget, sampling: Sampling) -> None:
        super().__init__(question, deck, deal, budget)
        self.sampling = sampling

    def asking(self, question: Question, deck: Deck, deal: Deal) -> "Shuffles":
        return Shuffles(question, deck, deal, self.budget, self.sampling)

    @lazy
    def _dealer(self) -> Dealer:
        return Dealer(self.question, self.deck, self.deal, self.budget, self.sampling.seed)

    @lazy
    def _starter(self) -> Starter:
        return STARTERS.get(type(self.deal.start), Starter)(self._dealer)

    @lazy
    def _scores(self) -> _Scores:
        return self._play(self._starter.play, _SHARE_OF_BUDGET)

    @property
    def tally(self) -> Tally:
        return self._scores.tally

    @property
    def sample(self) -> Sample:
        return self._scores.sample

    @property
    def classes(self) -> list[Rows]:
        return self._dealer.classes

    def _play(self, start: Callable[[Decks], Started], share: float, on_top: list[int] | None = None) -> _Scores:
        """Play games until there are enough, or the share of the budget is spent."""
        dealer, budget, most = self._dealer, self.budget, self.sampling.trials
        # Every run starts from the same seed, so that choices are compared on like shuffles.
        scores, generator = _Scores(len(self._starter.ladder)), np.random.default_rng([dealer.seed, SCORED])
        limit = budget.spent + int(budget.left * share)

        def play(games: int) -> int:
            """Gives the steps that it took."""
            before = budget.spent
            decks = dealer.decks(games, generator, on_top or ())
            started = start(decks)
            scores.add(started.attempt, *dealer.finish(decks, started.on_bottom))
            return budget.spent - before

        # Where one game may cost a great deal, a small first batch makes sure that some are played.
        is_large = self.deal.hand_size > 8 or self.deck.size > 250
        games = min(_FEWEST_GAMES if is_large else _FIRST_GAMES, most or _FIRST_GAMES, dealer.games_at_once)
        steps = play(games)
        # The first games also paid for setting up, so as many again are worth a try.
        affordable = max(games, (limit - budget.spent) * games // steps)
        while (to_go := scores.games_to_go(most)) > 0 and affordable >= min(to_go, _FEWEST_GAMES):
            games = min(to_go, affordable, dealer.games_at_once)
            if not (taken := budget.extra(partial(play, games))):
                break
            affordable = (limit - budget.spent) * games // taken
        return scores

    def attempts(self) -> list[AttemptOutcome]:
        if not self.deal.mulligan:
            return []
        scores, outcomes = self._scores, []
        for index, attempt in enumerate(self._starter.ladder):
            reached = int(scores.games[index:].sum())
            kept = Inexact(int(scores.games[index]), reached) if reached else Inexact(1)
            chance = Tally(float(scores.worked[index]), float(scores.counted[index])).chance
            outcomes.append(AttemptOutcome(attempt, kept, chance))
        return outcomes

    def judge_hand(self, rows: list[int], mulligans_taken: int) -> HandVerdict | None:
        starter = self._starter
        class_of = {row: next(c for c, block in enumerate(self.classes) if block >> row & 1) for row in rows}
        rows = sorted(rows, key=lambda row: (class_of[row], rows.count(row)))
        hand = np.array([[class_of[row] for row in rows]])
        whole, margins = np.zeros(len(rows), dtype=np.bool_), []

        def choice(away: Truths, start: Callable[[Decks], Started], share: float) -> HandChoice:
            scores = self._play(start, share, hand[0].tolist())
            margins.append(scores.sample.margin)
            return HandChoice(tuple(np.array(rows)[away].tolist()), scores.tally.chance)

        if isinstance(starter, FreshHands):
            bottom = starter.bottom(hand, starter.ladder[mulligans_taken])[0]
            rule_keeps = bool(starter.decide(hand, mulligans_taken)[0][0])
            kept, redraws = choice(bottom, partial(keeping, bottom), 0.3), []
            if mulligans_taken + 1 < len(starter.ladder):
                redraws = [choice(~whole, lambda decks: starter.play(decks, mulligans_taken + 1), 0.8)]
        elif isinstance(starter, SomeCards):
            ways = [] if mulligans_taken else starter.likely_redraws(hand, _REDRAWS_TRIED)
            rule_keeps = not ways or not starter.set_aside(hand).any()
            kept = choice(whole, partial(keeping, whole), 0.15)
            redraws = [choice(away, partial(starter.redraw, away), 0.15) for away in ways]
            redraws.sort(key=lambda redraw: redraw.chance or Fraction(0), reverse=True)
        else:
            return None
        return HandVerdict(kept, redraws, rule_keeps, max(margins))
