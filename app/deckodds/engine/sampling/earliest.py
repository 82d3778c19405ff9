"""A goal with no deadline, pursued so as to meet it as early as can be on average."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.cards.intricate import intricate_rows, without_steps
from deckodds.engine.cards.needs import Needs
from deckodds.engine.margins import games_for_a_mean, margin_of_mean
from deckodds.engine.progress import STEPS_BETWEEN_REPORTS, LongWork, Memory, Progress, as_part, finished
from deckodds.engine.sampling import games, learning
from deckodds.engine.sampling.loading import starting_to_play
from deckodds.engine.sampling.logs import logged
from deckodds.engine.sampling.runner import (
    CHOOSING,
    FIRST_DEAL,
    LONG_COMBO,
    ONE_PLAY,
    WHOLE_TURN,
    Outcomes,
    Policy,
    Reach,
    Runner,
    StartingHand,
)
from deckodds.engine.sampling.swapping import Bench, ScoredAim
from deckodds.engine.sampling.verdicts import keeping
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.engine.tables.turns import attempts_of
from deckodds.errors import DeckoddsError
from deckodds.lazy import lazy
from deckodds.model.condition import (
    LAST_TURN,
    Cast,
    Condition,
    Deadline,
    Not,
    Question,
    Requirement,
    Rows,
    Some,
    rewritten,
)
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.results import GameLog

NEVER = LAST_TURN + 1
"""The turn of a game that does not get there."""

_FEWEST_TO_COMPARE, _FIRST_GAMES, _FEWEST_GAMES = 20, 50, 10_000
_STEPS_FOR_A_PILOT, _DEAR_GAME = 80_000, 1_000
_STEPS_TO_CHOOSE, _STEPS_FOR_A_HAND = 200_000, 250_000
_STEPS_FOR_VARIED_DECKS, _MOST_VARIED = 1_000_000, 6
_HANDS = 4_000


class Turns(NamedTuple):
    each: NDArray[np.int64]
    """Game by game."""

    @property
    def mean(self) -> float:
        return float(self.each.mean())

    @property
    def margin(self) -> float:
        return margin_of_mean(self.each)

    @property
    def by_turn(self) -> list[float]:
        return [float((self.each <= turn).mean()) for turn in range(1, NEVER)]


class Hands(NamedTuple):
    copies: NDArray[np.int64]
    """A row for each first hand, and a column for each row of the deck."""
    advantage: NDArray[np.float64]
    """How many turns sooner the player expects to get there by keeping it."""


class Judged(NamedTuple):
    kept: Turns
    bottom: list[int]
    """Rows."""
    mulliganed: Turns | None
    """None if the rule allows no more."""


class _Learned(NamedTuple):
    policy: Policy
    left_out: Rows
    turns: Turns


_pursuits: Memory[_Learned] = Memory(24)
_verdicts: Memory[Judged] = Memory(24)


def as_question(goal: Condition) -> Question:
    """It is met at one moment, by the last turn."""

    def timed(leaf: Requirement) -> Requirement:
        is_cast = isinstance(leaf, Cast)
        return replace(leaf, **{"turn": LAST_TURN} if is_cast else {"deadline": Deadline("turn", LAST_TURN)})

    def flat(part: Condition) -> Condition:
        if isinstance(part, Some):
            return Some(part.count, tuple(map(flat, part.parts)))
        return Not(flat(part.part)) if isinstance(part, Not) else part

    goal = rewritten(flat(goal), timed)
    return Question(goal if isinstance(goal, Cast) else Some(1, (goal,), at_once=True))


@dataclass
class Pursuit:
    """`learn` comes first."""

    goal: Condition
    deck: Deck
    deal: Deal
    budget: Budget

    def learn(self) -> LongWork["Pursuit"]:
        self._learned = yield from _pursuits.recalled((self.goal, self.deck, self.deal), self._learning())
        return self

    @property
    def turns(self) -> Turns:
        return self._learned.turns

    @property
    def left_out(self) -> Rows:
        """The cards whose steps the player does not use."""
        return self._learned.left_out

    @property
    def pruned(self) -> Deck:
        """With only the abilities that the player uses."""
        return self.runner.rulebook.deck

    @property
    def named(self) -> Rows:
        """The cards that the goal names."""
        needs = self.runner.rulebook.traits.needs
        return needs.asked | needs.goals

    def _learning(self) -> LongWork[_Learned]:
        """Where games are dear, a second player tries without the intricate cards, and the better one goes on."""
        yield starting_to_play()
        whole = self._runner_for(self.goal, self.deck, 0)
        intricate = intricate_rows(
            self.deck, lambda rows: (self._runner_for(self.goal, self.deck, rows) if rows else whole).rulebook.pruned
        )
        try:
            tries_both = intricate and self._is_dear(whole)
            others = {intricate: self._runner_for(self.goal, self.deck, intricate)} if tries_both else {}
            return (yield from self._best_of(others | {0: whole}))
        except DeckoddsError as error:
            # One game with those cards may outgrow the kernel.
            if error.code != "too_complex" or not intricate:
                raise
            return (yield from self._best_of({intricate: self._runner_for(self.goal, self.deck, intricate)}))

    @staticmethod
    def _best_of(runners: dict[Rows, Runner]) -> LongWork[_Learned]:
        """Each is keyed by the cards that it leaves out. A tie goes to the first."""
        share, means = 0.7 / len(runners), {}
        for done, (rows, runner) in enumerate(runners.items()):
            runner.follow((yield from as_part(learning.learn(runner), done * share, (done + 1) * share)))
            means[rows] = (
                runner.score(CHOOSING, _FEWEST_GAMES, steps=_STEPS_TO_CHOOSE).mean() if len(runners) > 1 else 0
            )
        left_out = max(means, key=means.__getitem__)
        runner = runners[left_out]
        turns = yield from as_part(_measured(runner, learning.measuring_steps(runner.rulebook)), 0.7, 1)
        return _Learned(runner.policy, left_out, turns)

    @staticmethod
    def _is_dear(runner: Runner) -> bool:
        runner.follow(finished(learning.train(runner, games.LEARNED, _STEPS_FOR_A_PILOT)))
        return len(runner.score(CHOOSING, _FEWEST_GAMES, steps=_STEPS_FOR_A_PILOT)) * _DEAR_GAME < _STEPS_FOR_A_PILOT

    def _runner_for(self, goal: Condition, deck: Deck, left_out: Rows) -> Runner:
        question, needs = as_question(goal), Needs()
        needs.read_question(question, deck)
        only_held = needs.asked & ~needs.in_play & ~needs.in_graveyard if left_out else 0
        rulebook = Rulebook(
            without_steps(deck, left_out | only_held, needs.in_play), self.deal, self.budget, [question]
        )
        rulebook.ask(0)
        return Runner(rulebook, 0, is_timed=True)

    @lazy
    def runner(self) -> Runner:
        runner = self._runner_for(self.goal, self.deck, self.left_out)
        runner.follow(self._learned.policy.copied_for(runner.rulebook))
        return runner

    def judge_hand(self, rows: Sequence[int], taken: int) -> LongWork[Judged]:
        return _verdicts.recalled((self.goal, self.deck, self.deal, *rows, taken), self._judging(rows, taken))

    def _judging(self, rows: Sequence[int], taken: int) -> LongWork[Judged]:
        yield Progress(0, "Playing this hand")
        runner, may_mulligan = self.runner, taken < len(attempts_of(self.deal)) - 1
        policy = runner.policy
        try:
            runner.follow(policy._replace(reach=ONE_PLAY))
            kept = keeping(runner, rows, taken)
            return Judged(
                _measured_at_its_best(runner, kept),
                [runner.rulebook.rows[card] for card in kept.hand[: kept.away]],
                _measured_at_its_best(runner, StartingHand(taken + 1)) if may_mulligan else None,
            )
        finally:
            runner.follow(policy)

    def first_hands(self) -> Hands | None:
        """None for a player who has no mulligan to weigh."""
        runner, rulebook = self.runner, self.runner.rulebook
        policy, library = runner.policy, rulebook.rows[: rulebook.rules.library]
        if policy.weights is None or len(attempts_of(self.deal)) < 2:
            return None
        rows = runner.fill(games.APPRAISE_HANDS, CHOOSING, runner.rows(_HANDS), StartingHand(keeps_any_hand=True))
        held = np.unpackbits(rows[:, games.SEEN_CARDS :], axis=1, bitorder="little")[:, : len(library)]
        copies = held @ np.eye(len(self.deck.cards))[library]
        worth = (rows[:, 0] + 256 * rows[:, 1].astype(np.int64)) / games.WORTH_UNITS
        # A smoother looks at more than one hand.
        is_one_hand = held.sum(axis=1) == self.deal.hand_size
        advantage = worth - policy.weights.network.after_mulligans[1]
        return Hands(copies[is_one_hand].astype(np.int64), advantage[is_one_hand])

    def game(self, number: int) -> GameLog:
        """One of those behind `turns`."""
        turns, outcome = logged(self.runner, games.PLAY_GAMES, number)
        # To pay for a part of the goal counts only in the turn that meets all of it.
        for place, turn in enumerate(turns[:-1]):
            turns[place] = replace(
                turn, events=tuple(each for each in turn.events if each.what != "goal" or each.cards)
            )
        return GameLog(tuple(turns), bool(Outcomes.of(outcome).won[0]))

    def bench(self, goal: Condition, roomy: Deck, newcomers: Sequence[int]) -> LongWork[Bench]:
        """For this deck with empty rows added, and the goal as read for that. The player first meets those cards."""
        added, commanders = len(roomy.cards) - len(self.deck.cards), len(self.deck.cards)
        left_out = self.left_out % (1 << commanders) | self.left_out >> commanders << commanders + added
        runner, dice = self._runner_for(goal, roomy, left_out), np.random.default_rng(0)
        library, blank, policy = int(runner.rulebook.rules.library), len(roomy.cards) - 1, self._learned.policy

        def vary_the_deck() -> None:
            places = dice.choice(library, min(library, _MOST_VARIED), replace=False).tolist()
            runner.rulebook.deal_out(tuple((place, int(dice.choice([blank, *newcomers]))) for place in places))

        if policy.player == games.LEARNED:
            steps = _STEPS_FOR_VARIED_DECKS
            policy = yield from learning.train(runner, policy.player, steps, policy.weights, 1, vary_the_deck)
        runner.follow(policy.copied_for(runner.rulebook))
        return Bench(runner, [ScoredAim.of(runner)])


def _measured(runner: Runner, steps: int, start: StartingHand = FIRST_DEAL) -> LongWork[Turns]:
    """Enough games for the wanted margin, or as many as fit in the steps."""
    budget, last_step = runner.budget, runner.budget.spent + steps
    scores = runner.score(0, _FIRST_GAMES, start)
    while (more := max(_FEWEST_GAMES, games_for_a_mean(scores)) - len(scores)) > 0 and budget.spent < last_step:
        yield Progress(1 - (last_step - budget.spent) / steps, f"Played {len(scores):,} games")
        allowed = min(STEPS_BETWEEN_REPORTS, last_step - budget.spent)
        scores = np.concatenate([scores, runner.score(len(scores), more + _FIRST_GAMES, start, allowed)])
    return Turns(NEVER - scores)


def _measured_at_its_best(runner: Runner, start: StartingHand) -> Turns:
    """A long search finds a combo that is in the hand. Where there is none it tires, and leaves few games to go by.

    So the player looks further than one play only if that clearly gets there sooner from this start.
    """
    policy, pilots = runner.policy, {}
    for reach in (ONE_PLAY, WHOLE_TURN, LONG_COMBO):
        runner.follow(policy._replace(reach=reach))
        pilots[reach] = runner.score(CHOOSING, _FEWEST_GAMES, start, _STEPS_FOR_A_HAND // 3)

    def sure_gain(reach: Reach) -> float:
        shared = min(len(pilots[reach]), len(pilots[ONE_PLAY]))
        gains = pilots[reach][:shared] - pilots[ONE_PLAY][:shared]
        return float(gains.mean()) - margin_of_mean(gains) if shared >= _FEWEST_TO_COMPARE else 0

    runner.follow(policy._replace(reach=max(pilots, key=sure_gain)))
    return finished(_measured(runner, _STEPS_FOR_A_HAND, start))
