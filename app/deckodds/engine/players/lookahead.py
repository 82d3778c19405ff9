"""The learning player's move: try each line of play up to the next hidden card, and take the one valued highest."""

import math
from typing import Annotated

from deckodds.engine.players.network import Network, Position, describe, evaluate
from deckodds.engine.rules.dealing import Dice, fraction
from deckodds.engine.rules.kernel import apply, list_options, pending_effect
from deckodds.engine.rules.layout import MOVE, NONE, PLAY, TOP, UNSEEN, Rules
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import (
    CHOICE,
    HIDDEN_CARDS,
    MAIN_PHASE,
    MIXER,
    NEW_HAND,
    WON,
    Memo,
    Options,
    State,
    Table,
    copy_state,
    is_new_key,
    is_overworked,
    kind_of,
)

CERTAIN = 30.0
"""The logit of a game that is won."""

_MOST_DEPTH = 20
_MOST_LINES = 200
"""Past so many, the rest of a long choice is valued as it stands and made one card at a time."""
_PAYMENTS_TRIED, _FEW_CARDS = 8, 4
_HOPELESS = -2.5
"""After a move valued below this logit the player looks only one play ahead, since more would gain almost nothing."""


class Level:
    state: State
    options: Options
    next_option: int
    plays: int
    lowest_kind: int
    """Cards whose order does not matter are picked in order of kind, so that each choice of them is tried once."""
    reluctance: float


class Lookahead:
    most_plays: int
    """How far to look within a turn."""
    noise: float
    reluctance_to_pass: float
    """In logits, while a card could be put into play: one such play often gains less than the network errs."""
    mulligan_handicap: float
    dice: Dice
    """For the noise alone."""
    best: float
    chosen: float
    line_length: int
    line: Annotated[list[int], _MOST_DEPTH]
    position: Position
    memo: Memo
    levels: Annotated[list[Level], _MOST_DEPTH + 1]


@compiled
def _could_develop(rules: Rules, options: Options) -> bool:
    for number in range(options.count - 1):
        ability = rules.abilities[options.items[number].value]
        if ability.zone != PLAY and ability.face != NONE and rules.faces[ability.face].stays:
            return True
    return False


@compiled
def _open(level: Level, plays: int, lowest_kind: int, reluctance: float) -> None:
    level.next_option, level.plays, level.lowest_kind, level.reluctance = 0, plays, lowest_kind, reluctance


@compiled
def _is_unordered_pick(rules: Rules, state: State) -> bool:
    if state.waits_for != CHOICE or state.frames[state.depth - 1].rivals:
        return False
    effect = pending_effect(rules, state)
    return effect.does == MOVE and effect.target not in (TOP, PLAY) and effect.source != UNSEEN


@compiled
def _is_new(ahead: Lookahead, search: int, plays: int) -> bool:
    """Whether the position in `ahead` has not been met in this search. The order of its inputs does not matter."""
    key = plays
    for place in range(ahead.position.count):
        number = (whole(ahead.position.active[place]) + 1) * MIXER
        key += number * (number >> 29)
    return is_new_key(ahead.memo, key, search)


@compiled
def look_ahead(table: Table, state: State, network: Network, ahead: Lookahead) -> None:
    """Leave the best line in `ahead`, as the number of each option in turn."""
    rules, levels = table.rules, ahead.levels
    copy_state(table, state, levels[0].state)
    _open(levels[0], 0, 0, 0.0)
    table.scratch.clock += 1
    search, depth, lines, best_score = table.scratch.clock, 0, 0, -math.inf
    most_plays = ahead.most_plays if state.turn and ahead.chosen > _HOPELESS else 1
    ahead.best = -CERTAIN
    ahead.line_length, ahead.line[0] = 1, 0
    while depth >= 0 and not is_overworked(table, 4):
        level, following = levels[depth], levels[depth + 1]
        number = level.next_option
        if not number:
            level.options.most_payments = _PAYMENTS_TRIED
            list_options(table, level.state, level.options)
            if not (depth or ahead.noise) and state.waits_for == MAIN_PHASE and level.options.count == 1:
                return
        if number == level.options.count:
            depth -= 1
            continue
        level.next_option += 1
        option, lowest_kind, frame = level.options.items[number], 0, level.state.depth - 1
        if option.card != NONE and _is_unordered_pick(rules, level.state):
            lowest_kind = kind_of(rules, option.card)
            if lowest_kind < level.lowest_kind:
                continue
        is_play, reluctance, after = level.state.waits_for == MAIN_PHASE, level.reluctance, following.state
        if is_play and option.value == NONE and _could_develop(rules, level.options):
            reluctance += ahead.reluctance_to_pass
        copy_state(table, level.state, after)
        apply(table, after, level.options, number)
        # After a search there are too many lines to follow each to the end of the turn.
        is_search = level.state.waits_for == CHOICE and pending_effect(rules, level.state).source == UNSEEN
        plays = most_plays if is_search and level.options.count > _FEW_CARDS else level.plays + is_play
        may_go_on = after.waits_for < HIDDEN_CARDS and depth + 1 < _MOST_DEPTH and lines < _MOST_LINES
        if may_go_on and after.waits_for != MAIN_PHASE:
            if lowest_kind and (after.depth != frame + 1 or after.frames[frame].next != level.state.frames[frame].next):
                lowest_kind = 0
            depth += 1
            _open(following, plays, lowest_kind, reluctance)
            continue
        if after.waits_for >= WON:
            value = CERTAIN if after.waits_for == WON else -CERTAIN
        elif after.waits_for == NEW_HAND:
            value, reluctance = network.after_mulligans[after.attempt], ahead.mulligan_handicap
        else:
            describe(table, after, network, ahead.position)
            if may_go_on and plays < most_plays and after.turn == state.turn:
                if _is_new(ahead, search, plays):
                    depth += 1
                    _open(following, plays, 0, reluctance)
                continue
            value = evaluate(network, ahead.position)
        lines += 1
        ahead.best, score = max(ahead.best, value), value - reluctance
        if ahead.noise:
            score -= ahead.noise * math.log(-math.log(fraction(ahead.dice)))
        if score > best_score or after.waits_for == WON:
            best_score, ahead.chosen, ahead.line_length = score, value, depth + 1
            for each in range(depth + 1):
                ahead.line[each] = levels[each].next_option - 1
            if after.waits_for == WON:
                return
