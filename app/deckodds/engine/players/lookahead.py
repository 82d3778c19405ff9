"""The learning player's move: try each line of play up to the next hidden card, and take the one valued highest."""

import math
from typing import Annotated

from deckodds.engine.players.network import CERTAIN, Features, Network, describe, evaluate, final_value
from deckodds.engine.rules.dealing import Dice, fraction
from deckodds.engine.rules.kernel import apply, list_options, pending_effect
from deckodds.engine.rules.layout import AT_ONCE, COUNT, MODIFY, NONE, SOME, TOP, UNSEEN, Rules
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import (
    CHOICE,
    MAIN_PHASE,
    MET,
    MOST_OPTIONS,
    NEW_HAND,
    OPPONENTS_CHOICE,
    WON,
    GameState,
    Memo,
    Options,
    Table,
    copy_state,
    fingerprint,
    is_known_key,
    is_new_key,
    is_overworked,
    kind_now,
)

_MOST_DEPTH = 128
_FEW_CARDS = 4
_HOPELESS = -2.5
"""After a move valued below this logit the player looks only one play ahead, since more would gain almost nothing."""


class Level:
    state: GameState
    options: Options
    next_option: int
    plays: int
    lowest_kind: int
    """Cards whose order does not matter are picked in order of kind, so that each choice of them is tried once."""
    reluctance: float


class Lookahead:
    most_plays: int
    """How far to look within a turn."""
    most_lines: int
    """Past so many, the rest of a long choice is valued as it stands and made one card at a time."""
    most_payments: int
    """The ways to pay each cost that are weighed."""
    is_thorough: bool
    """It searches on after a move that looks hopeless, and after a search of the library."""
    noise: float
    reluctance_to_pass: float
    """It holds while a card could be put into play: one such play often gains less than the network errs."""
    mulligan_handicap: float
    dice: Dice
    """For the noise alone."""
    best: float
    chosen: float
    line_length: int
    line: Annotated[list[int], _MOST_DEPTH]
    position: Features
    replies: Annotated[list[float], MOST_OPTIONS]
    """The best that follows each of the opponent's options."""
    memo: Memo
    visited: Memo
    """The positions of this turn, which it is no use to come back to."""
    turn_number: int
    levels: Annotated[list[Level], _MOST_DEPTH + 1]


@compiled
def _could_develop(rules: Rules, options: Options) -> bool:
    for number in range(options.count - 1):
        ability = rules.abilities[options.items[number].value]
        # Where events are counted, as for storm, a spell may be worth saving.
        if ability.adds_a_permanent and (ability.spell == NONE or not rules.tally_count):
            return True
    return False


@compiled
def _is_paid_in_vain(rules: Rules, state: GameState, goal: int) -> bool:
    """Whether each part of the goal that wants this bare cost also wants a card that is not there yet."""
    is_wanted = False
    for index in range(goal + 1, rules.goal.parts.stop):
        part, has_it, lacks_a_card = rules.parts[index], False, False
        for link in range(part.links.start, part.links.stop if part.test in (SOME, AT_ONCE) else 0):
            other = rules.links[link]
            has_it |= other == goal
            lacks_a_card |= rules.parts[other].test == COUNT and state.standing[other] != MET
        is_wanted |= has_it and not (lacks_a_card and part.low == part.links.stop - part.links.start)
    return not is_wanted


@compiled
def _open(level: Level, plays: int, lowest_kind: int, reluctance: float) -> None:
    level.next_option, level.plays, level.lowest_kind, level.reluctance = 0, plays, lowest_kind, reluctance


@compiled
def _is_unordered_pick(rules: Rules, state: GameState) -> bool:
    if state.waits_for != CHOICE or state.frames[state.depth - 1].rivals:
        return False
    effect = pending_effect(rules, state)
    return effect.does <= MODIFY and effect.target != TOP


@compiled
def _take_the_worst(ahead: Lookahead) -> None:
    ahead.line_length, ahead.line[0] = 1, 0
    for number in range(ahead.levels[0].options.count):
        ahead.line[0] = number if ahead.replies[number] < ahead.replies[ahead.line[0]] else ahead.line[0]
    ahead.best = ahead.chosen = ahead.replies[ahead.line[0]]


@compiled
def look_ahead(table: Table, state: GameState, network: Network, ahead: Lookahead) -> None:
    """Leave the best line in `ahead`, as the number of each option in turn. For the opponent, the worst option."""
    rules, levels = table.rules, ahead.levels
    copy_state(table, state, levels[0].state)
    _open(levels[0], 0, 0, 0.0)
    table.scratch.clock += 1
    search, depth, lines, best_score = table.scratch.clock, 0, 0, -math.inf
    is_theirs = state.waits_for == OPPONENTS_CHOICE
    # A hand is played out before it is kept only when the first turn is all that there is.
    turn = max(state.turn, int(rules.goal.last_turn == 1))
    is_hopeful = ahead.chosen > _HOPELESS or ahead.is_thorough or is_theirs or not state.turn
    most_plays = ahead.most_plays if turn and is_hopeful else 1
    if rules.may_loop and state.waits_for == MAIN_PHASE:
        is_new_key(ahead.visited, fingerprint(table, state), ahead.turn_number)
    ahead.best = -CERTAIN
    ahead.line_length, ahead.line[0] = 1, 0
    while depth >= 0 and not is_overworked(table, 4):
        level, following = levels[depth], levels[depth + 1]
        number = level.next_option
        if not number:
            level.options.most_payments = ahead.most_payments
            list_options(table, level.state, level.options)
            if not (depth or ahead.noise) and state.turn and level.options.count == 1:
                return
        if number == level.options.count:
            depth -= 1
            continue
        level.next_option += 1
        if is_theirs and not depth:
            ahead.replies[number], lines = -CERTAIN, 0
            table.scratch.clock += 1
            search = table.scratch.clock
        option, lowest_kind, frame = level.options.items[number], 0, level.state.depth - 1
        if option.card != NONE and _is_unordered_pick(rules, level.state):
            lowest_kind = kind_now(rules, level.state, option.card)
            if lowest_kind < level.lowest_kind:
                continue
        is_play, reluctance, after = level.state.waits_for == MAIN_PHASE, level.reluctance, following.state
        is_bare_cost = network.is_timed and is_play and option.card == NONE and option.value != NONE
        if (
            is_bare_cost
            and rules.has_moments
            and _is_paid_in_vain(rules, level.state, rules.abilities[option.value].goal)
        ):
            continue
        if is_play and option.value == NONE and _could_develop(rules, level.options):
            reluctance += ahead.reluctance_to_pass
        copy_state(table, level.state, after)
        apply(table, after, level.options, number)
        # After a search there are too many lines to follow each to the end of the turn.
        is_search = level.state.waits_for == CHOICE and pending_effect(rules, level.state).cards.zone == UNSEEN
        is_wide = is_search and level.options.count > _FEW_CARDS and not ahead.is_thorough
        plays = most_plays if is_wide else level.plays + is_play
        # A choice for the opponent is valued as it stands, as a hidden card is.
        may_go_on = after.waits_for < OPPONENTS_CHOICE and depth + 1 < _MOST_DEPTH and lines < ahead.most_lines
        if may_go_on and after.waits_for != MAIN_PHASE:
            if lowest_kind and (after.depth != frame + 1 or after.frames[frame].next != level.state.frames[frame].next):
                lowest_kind = 0
            depth += 1
            _open(following, plays, lowest_kind, reluctance)
            continue
        if after.waits_for >= WON:
            value = final_value(rules, after, network)
        elif after.waits_for == NEW_HAND:
            value, reluctance = network.after_mulligans[after.attempt], ahead.mulligan_handicap
        else:
            goes_on = may_go_on and plays < most_plays and after.turn == turn
            key = fingerprint(table, after) if goes_on or (rules.may_loop and after.waits_for == MAIN_PHASE) else 0
            if (
                rules.may_loop
                and is_play
                and option.value != NONE
                and is_known_key(ahead.visited, key, ahead.turn_number)
            ):
                continue
            if goes_on:
                if is_new_key(ahead.memo, key, search):
                    depth += 1
                    _open(following, plays, 0, reluctance)
                continue
            describe(table, after, network, ahead.position)
            value = evaluate(network, ahead.position)
        lines += 1
        is_unbeatable = after.waits_for == WON and not (network.is_timed and after.turn > max(1, state.turn))
        if is_theirs:
            ahead.replies[levels[0].next_option - 1] = max(ahead.replies[levels[0].next_option - 1], value)
            depth *= not is_unbeatable
            continue
        ahead.best, score = max(ahead.best, value), value - reluctance
        if ahead.noise:
            score -= ahead.noise * math.log(-math.log(fraction(ahead.dice)))
        if score > best_score or is_unbeatable:
            best_score, ahead.chosen, ahead.line_length = score, value, depth + 1
            for each in range(depth + 1):
                ahead.line[each] = levels[each].next_option - 1
            if is_unbeatable:
                return
    if is_theirs:
        _take_the_worst(ahead)
