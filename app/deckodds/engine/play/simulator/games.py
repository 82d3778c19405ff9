"""Whole games, and the one compiled function that Python calls."""

from typing import Any

from deckodds.engine.play.simulator.actions import act, end_turn, start_turn
from deckodds.engine.play.simulator.choosing import WHAT_TO_PLAY, choose, learn
from deckodds.engine.play.simulator.compiling import compiled, entry_point
from deckodds.engine.play.simulator.developing import develop
from deckodds.engine.play.simulator.judging import LOST, judge, review
from deckodds.engine.play.simulator.moves import draw, is_overworked, mixed
from deckodds.engine.play.simulator.opening import Start, open_game, rule_keeps
from deckodds.engine.play.simulator.position import Game
from deckodds.engine.play.simulator.rules import NONE, Rules
from deckodds.engine.play.simulator.shortcuts import is_hopeless, is_stuck, lands_will_pay, most_mana, only_land
from deckodds.engine.play.simulator.turns import has_plays_left, offer_plays

SCORE, PRACTISE, DEVELOP, ASK_KEEP_RULE, ONLY_DRAW = range(5)

NO_KIND = 255
"""In a game that only draws: a card lost to a mulligan, or a kind beyond what a byte holds."""

# A game's outcome. The attempt that was kept is in the bits above.
LEFT_OUT, FAILED, SUCCEEDED = range(3)
OUTCOME_BITS = 2


class Job:
    task: int
    seed: int
    first: int
    games: int
    width: int
    """The bytes of outcome for each game."""
    played: int
    start: Start


@compiled
def _lacks(rules: Rules, game: Game) -> int:
    """As `review`, but quicker where nothing has changed."""
    if rules.is_one_cost:
        return not game.standing[rules.goal_parts.start].is_paid
    return review(rules, game) if game.is_stale else game.standing[rules.goal_parts.stop - 1].lacks


@compiled
def _is_decided(rules: Rules, game: Game) -> bool:
    lacks = _lacks(rules, game)
    return lacks == LOST or (lacks == 0 and rules.only_gains)


@compiled
def _play_turn(rules: Rules, game: Game) -> None:
    while has_plays_left(rules, game):
        if rules.only_gains and _lacks(rules, game) == 0:
            return
        mana = most_mana(rules, game)
        if is_stuck(rules, game, mana) or (is_hopeless(rules, game, mana) and not game.is_logged):
            return
        land = only_land(rules, game, mana)
        if land != NONE and mana < rules.cheapest_cast:
            act(rules, game, land, rules.kinds[rules.kind_of[land]].land_play, NONE)
            continue
        offer_plays(rules, game, mana)
        option = game.options[choose(rules, game, WHAT_TO_PLAY)]
        if option.card == NONE and option.part == NONE:
            return
        if rules.is_one_cost and option.part != NONE and not game.is_logged:
            # Which mana pays no longer matters.
            game.standing[option.part].is_paid = game.is_stale = True
            return
        act(rules, game, option.card, option.play, option.part)


@compiled
def _play_game(rules: Rules, game: Game, start: Start, shuffle: int) -> int:
    open_game(rules, game, start, shuffle)
    end_turn(rules, game)
    if rules.given_parts.start < rules.given_parts.stop and judge(rules, game, rules.given_parts):
        return LEFT_OUT
    while game.turn < rules.last_turn:
        if _is_decided(rules, game) and (game.turn or not game.is_logged):
            break
        start_turn(rules, game)
        if not game.is_logged and lands_will_pay(rules, game):
            return SUCCEEDED
        _play_turn(rules, game)
        end_turn(rules, game)
    return FAILED if _lacks(rules, game) else SUCCEEDED


@compiled
def _practise(rules: Rules, game: Game, start: Start, shuffle: int) -> None:
    game.notes_forks, game.fork_count = True, 0
    won = _play_game(rules, game, start, shuffle) == SUCCEEDED
    game.notes_forks = False
    for place in range(game.fork_count):
        fork = game.forks[place]
        game.forced_choice, game.forced_option = fork.choice, fork.option
        fork.won = won if fork.was_taken else _play_game(rules, game, start, shuffle) == SUCCEEDED
        if is_overworked(game):
            game.fork_count = 0
            break
    game.forced_choice, rule_won = 0, False
    for place in range(game.fork_count):
        fork = game.forks[place]
        if fork.is_rule:
            rule_won = fork.won
        else:
            game.games_gained += (int(fork.won) - int(rule_won)) * fork.was_taken
            for level in range(3):
                learn(game, fork.keys[level], int(fork.won) - int(rule_won))


@entry_point
def run(all_rules: Any, games: Any, jobs: Any, outcomes: Any) -> None:
    """Do a job, or as much of it as the work limit allows. Each of the first three is an array of one record."""
    rules, game, job = all_rules[0], games[0], jobs[0]
    job.played = 0
    while job.played < job.games:
        shuffle = mixed(mixed(job.seed) + job.first + job.played)
        if job.task == PRACTISE:
            _practise(rules, game, job.start, shuffle)
        elif job.task == SCORE:
            outcome = _play_game(rules, game, job.start, shuffle)
            outcomes[job.played] = game.attempt << OUTCOME_BITS | outcome
        elif job.task == DEVELOP:
            open_game(rules, game, job.start, shuffle)
            develop(rules, game)
            for place in range(job.width):
                outcomes[job.played * job.width + place] = min(game.figures[place], 255)
        elif job.task == ONLY_DRAW:
            open_game(rules, game, job.start, shuffle)
            draw(rules, game, job.width - rules.hand_size)
            lost = job.width - game.hand_count
            for place in range(job.width):
                kind = NO_KIND if place < lost else rules.kind_of[game.hand[place - lost]]
                outcomes[job.played * job.width + place] = min(kind, NO_KIND)
        else:
            outcomes[job.played] = rule_keeps(rules, game, job.start)
        if is_overworked(game):
            return
        job.played += 1
