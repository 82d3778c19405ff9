"""Learning from a game once it is over: temporal-difference learning, TD(λ), with experience replay."""

from typing import Annotated

from deckodds.engine.players.lookahead import Lookahead
from deckodds.engine.players.network import Features, Network, describe, final_value, learn, worth_of
from deckodds.engine.rules.dealing import roll
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import NEW_HAND, WON, GameState, Table

_REMEMBERED = 1 << 15
_MOST_MOVES = 1_024


class TrainingSample:
    position: Features
    target: float


class PastMove:
    sample: int
    best: float
    chosen: float


class Experience:
    rate: float
    """Of learning. At 0 nothing is learned."""
    trace_decay: float
    """The λ of TD(λ)."""
    replays: int
    """Of earlier positions, for each new one."""
    sample_count: int
    samples: Annotated[list[TrainingSample], _REMEMBERED]
    move_count: int
    moves: Annotated[list[PastMove], _MOST_MOVES]
    final_regret: float
    """How much better than the move that ended the game the best move was."""


@compiled
def remember(table: Table, state: GameState, network: Network, ahead: Lookahead, experience: Experience) -> None:
    """The position that a move has led to."""
    if state.waits_for >= WON:
        experience.final_regret = worth_of(network, ahead.best) - worth_of(network, ahead.chosen)
    elif state.waits_for != NEW_HAND and experience.move_count < _MOST_MOVES:
        move = experience.moves[experience.move_count]
        move.sample = (experience.sample_count + experience.move_count) % _REMEMBERED
        move.best, move.chosen = worth_of(network, ahead.best), worth_of(network, ahead.chosen)
        describe(table, state, network, experience.samples[move.sample].position)
        experience.move_count += 1


@compiled
def learn_from_game(table: Table, state: GameState, network: Network, ahead: Lookahead, experience: Experience) -> None:
    """Backwards. Each target leans on the best move that followed, so that exploring teaches no bad habits."""
    target = worth_of(network, final_value(table.rules, state, network)) + experience.final_regret
    most = table.rules.goal.last_turn if network.is_timed else 1
    for number in range(experience.move_count - 1, -1, -1):
        move = experience.moves[number]
        sample = experience.samples[move.sample]
        sample.target = target
        learn(table, network, sample.position, target, experience.rate)
        for _ in range(experience.replays if experience.sample_count else 0):
            earlier = experience.samples[roll(ahead.dice, min(experience.sample_count, _REMEMBERED))]
            learn(table, network, earlier.position, earlier.target, experience.rate)
        target = min(float(most), max(0.0, move.best + experience.trace_decay * (target - move.chosen)))
    experience.sample_count += experience.move_count
    experience.move_count, experience.final_regret = 0, 0.0
