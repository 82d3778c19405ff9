"""Training a player for one question by self-play, and picking the best of the players on shuffles of their own.

Training is measured in steps and never in seconds, and takes no account of the games that are asked for. So a question
and a seed always give the same player.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from deckodds.engine.cards.parts import every
from deckodds.engine.margins import games_for_a_mean, trials_needed
from deckodds.engine.progress import LongWork, Progress, as_part
from deckodds.engine.rules.layout import CAST, SOME
from deckodds.engine.sampling.games import APPRAISE_HANDS, FIXED, IDLE, LEARNED, PLAY_GAMES
from deckodds.engine.sampling.runner import (
    CHOOSING,
    FIRST_DEAL,
    LONG_COMBO,
    ONE_PLAY,
    TRAINING,
    WHOLE_TURN,
    Policy,
    Reach,
    Runner,
    StartingHand,
)
from deckodds.engine.sampling.weights import Weights
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.engine.tables.turns import attempts_of
from deckodds.model.abilities import Move, Way
from deckodds.model.condition import members
from deckodds.model.start import KeepBest, RedrawCards, RedrawTwoCards

_STEPS_AN_ANSWER, _LARGE_DECK = 2_600_000, 80
"""Training, choosing and measuring together. A large deck, as in Commander, gets twice as many."""
_STEPS_A_KIND_AND_TURN, _TURNS_THAT_COUNT, _LEAST_STEPS, _RACE = 25_000, 3, 150_000, 4
_CHOOSING_SHARE, _CHOOSING_GAMES, _PILOT_GAMES = 0.08, 10_000, 300
_CLEAR_GAIN, _FEWEST_FOR_A_MEAN = 0.04, 2_000
OPENING_STEPS = 80_000
_SHARE_FOR_A_VARIATION = 1 / 16

_STEPS_A_ROUND, _FEWEST_ROUNDS = 60_000, 8
_LAMBDA, _REPLAYS = 0.7, 2
_STEPS_A_POSITION, _MOST_STRETCH = 4, 3
"""A combo's moves are dear to search. Its training is stretched, up to so many times, to meet enough positions."""
_HANDS_A_ROUND, _HANDS_AT_THE_END = 100, 1_500


class _Recipe(NamedTuple):
    rate: float
    noise: float
    least_noise: float
    reluctance_to_pass: float
    """These three are in the network's units."""
    reach: Reach


# A game of ten turns has large boards, with many ways to pay that differ little.
_FOR_A_CHANCE = _Recipe(0.027, 0.2, 0.02, 0.7, ONE_PLAY)
_FOR_A_TURN = _Recipe(0.015, 0.08, 0.01, 0.2, ONE_PLAY._replace(most_payments=1))
_EASY_SHARE, _PIECE_SHARE = 0.5, 0.5


def _steps_in_all(rulebook: Rulebook) -> int:
    return _STEPS_AN_ANSWER * (1 if rulebook.deck.size < _LARGE_DECK else 2)


def _training_steps(rulebook: Rulebook) -> int:
    # A race has few kinds of card, but many states of the board.
    kinds = len(rulebook.kinds) * (_RACE if rulebook.rules.combats and not rulebook.deal.is_midgame else 1)
    size = kinds * min(int(rulebook.rules.goal.last_turn), _TURNS_THAT_COUNT)
    return min(_steps_in_all(rulebook) // 2, max(_LEAST_STEPS, _STEPS_A_KIND_AND_TURN * size))


def measuring_steps(rulebook: Rulebook) -> int:
    return int(_steps_in_all(rulebook) * (1 - _CHOOSING_SHARE)) - _training_steps(rulebook)


def chooses_its_hand(rulebook: Rulebook) -> bool:
    """Whether the keep rule leaves more to the player than which cards to put on the bottom."""
    start = rulebook.deal.mulligan
    return start is not None and (isinstance(start.keep, KeepBest) or isinstance(start, RedrawCards | RedrawTwoCards))


def _appraise_mulligans(runner: Runner, weights: Weights, hands: int, first: int) -> None:
    """From the last attempt back, since each may lead to the next."""
    start = runner.rulebook.deal.mulligan
    if start is None or not isinstance(start.keep, KeepBest) or isinstance(start, RedrawCards | RedrawTwoCards):
        return
    for attempt in range(len(attempts_of(runner.rulebook.deal)) - 1, 0, -1):
        dealt = runner.batch(APPRAISE_HANDS, first, np.zeros(hands, np.uint8), StartingHand(attempt), 20 * hands)
        worth = float(runner.game.job.total_worth) / dealt
        chance = min(max(worth, 1e-6), 1 - 1e-6)
        weights.network.after_mulligans[attempt] = worth if runner.is_timed else math.log(chance / (1 - chance))


def train(
    runner: Runner,
    player: int,
    steps: int,
    taught: Weights | None = None,
    stretch: int = 1,
    vary_the_deck: Callable[[], None] = lambda: None,
) -> LongWork[Policy]:
    """The network opens the game, and that player plays on. A network that is `taught` only finishes its training."""
    rulebook, game, played = runner.rulebook, runner.game, 0
    recipe, weights = _FOR_A_TURN if runner.is_timed else _FOR_A_CHANCE, Weights(rulebook, runner.seed, taught)
    seeks_pieces = runner.is_timed and bool(rulebook.traits.needs.asked | rulebook.traits.needs.goals)
    weights.network.is_timed, weights.network.foresees = runner.is_timed, seeks_pieces
    game.job.piece_share = _PIECE_SHARE * seeks_pieces
    policy = Policy(player, weights, recipe.reach, recipe.reluctance_to_pass * (not rulebook.traits.needs.wants_fewer))
    runner.follow(policy)
    rounds, outcomes = max(_FEWEST_ROUNDS, steps // _STEPS_A_ROUND), np.zeros(_STEPS_A_ROUND, np.uint8)
    game.experience.sample_count, game.ahead.dice.value = 0, game.job.seed
    game.experience.trace_decay, game.experience.replays = _LAMBDA, _REPLAYS
    for done in range(rounds):
        yield Progress(done / rounds, f"Learning to play this deck: {played:,} practice games")
        left = (1 - done / rounds) * (0.5 if taught else 1)
        game.experience.rate, game.ahead.noise = recipe.rate * (left + 0.02), recipe.noise * left + recipe.least_noise
        game.job.ease = max(0, 1 - (1 - left) / _EASY_SHARE) if player == LEARNED and not taught else 0
        vary_the_deck()
        for _ in range(stretch):
            played += runner.batch(PLAY_GAMES, TRAINING + played, outcomes, FIRST_DEAL, steps // rounds)
            if game.experience.sample_count * _STEPS_A_POSITION >= steps * (done + 1) // rounds:
                break
        game.experience.rate = game.ahead.noise = game.job.ease = 0
        rulebook.deal_out()
        is_last = done == rounds - 1
        _appraise_mulligans(runner, weights, _HANDS_AT_THE_END if is_last else _HANDS_A_ROUND, TRAINING // 2 + played)
    return policy


def _looking_further(runner: Runner, policy: Policy) -> Policy:
    """As far as leaves enough games. The whole turn gains about half a point, and more still finds a long combo.

    A mean turn gives up some of its precision for a search that clearly gets there sooner.
    """
    allowed, chosen = measuring_steps(runner.rulebook), np.zeros(0, np.int64)
    for reach in [policy.reach, ONE_PLAY] * runner.is_timed + [WHOLE_TURN, LONG_COMBO]:
        further, before = policy._replace(reach=reach), runner.budget.spent
        runner.follow(further)
        scores = runner.score(CHOOSING, _PILOT_GAMES, steps=_STEPS_A_ROUND)
        needed = games_for_a_mean(scores) if runner.is_timed else trials_needed(int(scores.sum()), len(scores))
        affordable, shared = allowed * len(scores) / max(1, runner.budget.spent - before), min(len(scores), len(chosen))
        is_clearly_better = runner.is_timed and shared and (scores[:shared] - chosen[:shared]).mean() > _CLEAR_GAIN
        if reach == policy.reach or needed <= affordable or (is_clearly_better and affordable >= _FEWEST_FOR_A_MEAN):
            policy, chosen = further, scores
        elif not runner.is_timed or affordable < _FEWEST_FOR_A_MEAN:
            break
    return policy


def _simple_players(rulebook: Rulebook) -> list[int]:
    """Neither could stand in for an opponent who has a choice to make. They give one only when they must."""
    goals, ways = [rulebook.cards[row] for row in members(rulebook.traits.needs.goals)], rulebook.traits.ways
    forced = [Way(each) for way in ways for each in way.abilities if each.trigger]
    if any(
        move.chooser == "opponent" for move in every(Move, [*forced, *(way for card in goals for way in card.ways)])
    ):
        return []
    parts = rulebook.writer.rows["parts"][slice(*rulebook.rules.goal.parts.tolist())]
    return [FIXED, IDLE] if any(part.test not in (CAST, SOME) or part.is_negated for part in parts) else [FIXED]


def _best_of(runner: Runner, policies: Sequence[Policy], steps: int) -> Policy:
    """The winner of the same games, as many as the first can play in so many steps. A tie goes to the last."""
    if len(policies) == 1:
        return policies[0]
    runner.follow(policies[0])
    scores = runner.score(CHOOSING, _CHOOSING_GAMES, steps=steps)
    best, most = policies[0], scores.sum()
    for policy in policies[1:]:
        runner.follow(policy)
        if (wins := runner.score(CHOOSING, len(scores)).sum()) >= most:
            best, most = policy, wins
    return best


def learn(runner: Runner) -> LongWork[Policy]:
    """A trained player, unless the fixed one does as well, or one who plays nothing."""
    rulebook = runner.rulebook
    stretch = _MOST_STRETCH if rulebook.rules.has_moments and rulebook.deck.size < _LARGE_DECK else 1
    trained = yield from as_part(train(runner, LEARNED, _training_steps(rulebook), stretch=stretch), 0, 0.9)
    policies = [_looking_further(runner, trained)]
    for player in (
        _simple_players(rulebook) if not (runner.is_timed and "damage" in rulebook.traits.needs.topics) else ()
    ):
        opening = as_part(train(runner, player, OPENING_STEPS), 0.9, 0.9)
        policies.append((yield from opening) if rulebook.deal.mulligan else Policy(player))
    return _best_of(runner, policies, int(_steps_in_all(rulebook) * _CHOOSING_SHARE))


def adapt(runner: Runner, policy: Policy) -> LongWork[Policy]:
    """A player who was chosen for a question that is nearly the same, after a little more training."""
    if policy.weights is None:
        return policy
    steps = int(_training_steps(runner.rulebook) * _SHARE_FOR_A_VARIATION) if policy.player == LEARNED else 0
    adapted = yield from train(runner, policy.player, max(steps, OPENING_STEPS // 2), policy.weights)
    return adapted._replace(reach=policy.reach)
