"""The learning player's value network: the chance of the goal from a position, with one hidden layer.

Its inputs are plain facts about the position. It is told nothing of what any card is for. Where the goal is wanted as
early as can be, it estimates the turns that will be left to spare.
"""

import math
from typing import Annotated

from deckodds import limits
from deckodds.engine.rules.layout import (
    ATTACKING,
    BOTTOM,
    COMMAND,
    COUNTERS,
    DAMAGED,
    EXILE,
    EXTRA_TURNS,
    GRAVEYARD,
    HAND,
    HOST,
    LAND_DROPS,
    MOST_EFFECTS,
    MOST_FACES,
    MOST_KINDS,
    NONE,
    NOTICED_RESOURCES,
    PLAY,
    PLAYABLE,
    POWER,
    PRIZES,
    SEEN,
    STACK,
    TOP,
    UNSEEN,
    Rules,
)
from deckodds.engine.rules.measuring import is_able, stat_of
from deckodds.engine.rules.records import Short, Single, compiled, single, whole
from deckodds.engine.rules.state import READY, WON, GameState, Table, card_at, kind_now, mark_of

UNITS = 32
MOST_INPUTS = 1 << 15
MOST_ACTIVE = 191
HORIZONS = limits.PLAYED_TURNS + 8
CERTAIN = 30.0
"""The logit of a game that is won."""

_COPIES, _MOST_MANA, _KNOWN_TOP, _COLOURS, _PARTS, _STANDINGS = 5, 12, 3, 7, 32, 3
_HAND, _BOTTOM, _SEEN, _AT_HAND, _BURIED, _GONE, _ON_TOP = range(0, 7 * _COPIES, _COPIES)
_MEANT = _ON_TOP + _KNOWN_TOP
_READY, _ATTACHED, _COUNTERS = range(_COPIES, 4 * _COPIES, _COPIES)
_STRIDE, _STRIDES = 3, 14
_SCALE = _STRIDES + _STRIDE * _STRIDES
"""A large number, such as damage, has a flag for every third value that it has reached, and one for its own."""

INPUTS_A_KIND, INPUTS_A_FACE, INPUTS_AN_EFFECT = _MEANT + 1, _COUNTERS + _COPIES, _COPIES
COMMON_INPUTS = (
    HORIZONS
    + 3 * _MOST_MANA
    + _COPIES * _COLOURS
    + _SCALE * (NOTICED_RESOURCES + 3)
    + _PARTS * (_STANDINGS + _MOST_MANA)
)

_OUTPUT_RATE, _INPUT_RATE = 0.1, 10.0


class Features:
    """The inputs that are on."""

    horizon: int
    """The turns that are left."""
    count: int
    active: Annotated[list[Short], MOST_ACTIVE]


class UnitWeights:
    weights: Annotated[list[Single], UNITS]


class Network:
    is_timed: bool
    """Its values are in turns to spare, and otherwise logits."""
    foresees: bool
    """Whether a known next draw counts as held too, so that what is learned of holding a card goes for finding it."""
    hidden: UnitWeights
    gradient: UnitWeights
    of_kind: Annotated[list[Short], MOST_KINDS]
    of_face: Annotated[list[Short], MOST_FACES]
    of_effect: Annotated[list[Short], MOST_EFFECTS]
    """Where the inputs for each start. `weights.py` gives them out."""
    squared_errors: Annotated[list[Single], MOST_INPUTS]
    """Summed for each input, so that a rare one learns faster (after AdaGrad)."""
    shared_output: UnitWeights
    output_by_horizon: Annotated[list[UnitWeights], HORIZONS]
    bias_by_horizon: Annotated[list[Single], HORIZONS]
    after_mulligans: Annotated[list[float], limits.HAND_SIZE + 2]
    """By attempt, the value of being dealt a new hand."""
    copies_met: Annotated[list[Short], MOST_INPUTS]
    inputs: Annotated[list[UnitWeights], MOST_INPUTS]


@compiled
def _turn_on(position: Features, index: int) -> None:
    if position.count < MOST_ACTIVE:
        position.active[position.count] = index
        position.count += 1


@compiled
def _at_least(position: Features, first: int, number: int, most: int) -> None:
    for index in range(first, first + min(number, most)):
        _turn_on(position, index)


@compiled
def _one_more(network: Network, position: Features, first: int) -> None:
    """The next of the flags "at least one", "at least two", ... that start there."""
    copies = whole(network.copies_met[first])
    if copies < _COPIES and position.count < MOST_ACTIVE:
        network.copies_met[first] = copies + 1
        _turn_on(position, first + copies)


@compiled
def _on_a_scale(position: Features, first: int, number: int) -> None:
    if number > 0:
        _at_least(position, first, number // _STRIDE, _STRIDES)
        _turn_on(position, first + _STRIDES + min(number, _STRIDE * _STRIDES) - 1)


@compiled
def _describe_numbers(rules: Rules, state: GameState, position: Features) -> None:
    _turn_on(position, position.horizon)
    _at_least(position, HORIZONS, position.horizon, _MOST_MANA)
    _at_least(position, HORIZONS + _MOST_MANA, state.mana, _MOST_MANA)
    library = state.piles[UNSEEN].count + state.piles[TOP].count + state.piles[BOTTOM].count
    _at_least(position, HORIZONS + 2 * _MOST_MANA, _MOST_MANA - library, _MOST_MANA)
    first = HORIZONS + 3 * _MOST_MANA
    for colour in range(_COLOURS):
        if rules.wanted_colours >> colour & 1:
            mana = 0
            for index in range(rules.mana_type_count):
                mana += state.pool[index] * (rules.mana_types[index].colours >> colour & 1)
            _at_least(position, first + colour * _COPIES, mana, _COPIES)
    first += _COLOURS * _COPIES
    for place in range(rules.noticed_count):
        index = rules.noticed[place]
        if index < LAND_DROPS:
            _on_a_scale(position, first + index * _SCALE, state.resources[index])
        else:
            _at_least(position, first + index * _SCALE, state.resources[index], _MOST_MANA)
    first += NOTICED_RESOURCES * _SCALE
    power = ready = 0
    for place in range(state.piles[PLAY].count * rules.combats):
        card = card_at(state, PLAY, place)
        own = stat_of(rules, state, card, POWER)
        power += own
        ready += own * (own > 0 and (mark_of(state, card, ATTACKING) > 0 or is_able(rules, state, card)))
    _on_a_scale(position, first, power)
    _on_a_scale(position, first + _SCALE, ready)
    _on_a_scale(position, first + 2 * _SCALE, state.frames[state.depth - 1].x if state.depth else 0)
    first += 3 * _SCALE
    for index in range(rules.goal.parts.start, min(rules.goal.parts.stop, rules.goal.parts.start + _PARTS)):
        _turn_on(position, first + whole(state.standing[index]))
        _at_least(
            position, first + _STANDINGS, whole(state.tally[index]) * (rules.parts[index].test != DAMAGED), _MOST_MANA
        )
        first += _STANDINGS + _MOST_MANA


@compiled
def describe(table: Table, state: GameState, network: Network, position: Features) -> None:
    rules, goal = table.rules, table.rules.goal
    position.count, position.horizon = 0, min(HORIZONS - 1, goal.last_turn - state.turn + state.resources[EXTRA_TURNS])
    _describe_numbers(rules, state, position)
    for depth in range(min(_KNOWN_TOP, state.piles[TOP].count)):
        card = card_at(state, TOP, state.piles[TOP].count - 1 - depth)
        _turn_on(position, whole(network.of_kind[rules.kind_of[card]]) + _ON_TOP + depth)
    for depth in range(state.depth):
        frame = state.frames[depth]
        _at_least(position, whole(network.of_effect[frame.next]), 1 if frame.left == NONE else frame.left + 1, _COPIES)
        if frame.that != NONE:
            _turn_on(position, whole(network.of_kind[kind_now(rules, state, frame.that)]) + _MEANT)
    for index in range(state.delayed_count):
        _at_least(position, whole(network.of_effect[state.delayed[index].next]), state.delayed[index].turns, _COPIES)
    first_card = position.count
    if network.foresees and state.piles[TOP].count:
        card = card_at(state, TOP, state.piles[TOP].count - 1)
        _one_more(network, position, whole(network.of_kind[rules.kind_of[card]]) + _HAND)
    for zone in (HAND, PLAY, STACK, SEEN, COMMAND, BOTTOM, GRAVEYARD, PRIZES, EXILE):
        group = _HAND if zone == HAND else _BOTTOM if zone == BOTTOM else _SEEN if zone == SEEN else _GONE
        group = _AT_HAND if zone in (COMMAND, STACK) else _BURIED if zone == GRAVEYARD else group
        for place in range(state.piles[zone].count):
            card = card_at(state, zone, place)
            if zone != PLAY:
                is_playable = state.signature[card] and mark_of(state, card, PLAYABLE)
                _one_more(
                    network,
                    position,
                    whole(network.of_kind[rules.kind_of[card]]) + (_AT_HAND if is_playable else group),
                )
                continue
            first = whole(network.of_face[state.face[card]])
            _one_more(network, position, first)
            if state.status[card] == READY:
                _one_more(network, position, first + _READY)
            for _ in range(min(_COPIES, mark_of(state, card, COUNTERS)) if state.signature[card] else 0):
                _one_more(network, position, first + _COUNTERS)
            if state.signature[card] and mark_of(state, card, HOST):
                _one_more(network, position, first + _ATTACHED)
    for place in range(first_card, position.count):
        network.copies_met[position.active[place]] = 0
    table.scratch.work += 30 + 2 * position.count + 6 * state.piles[PLAY].count * rules.combats


@compiled
def evaluate(network: Network, position: Features) -> float:
    hidden = network.hidden.weights
    for unit in range(UNITS):
        hidden[unit] = 0
    for place in range(position.count):
        weights = network.inputs[position.active[place]].weights
        for unit in range(UNITS):
            hidden[unit] += weights[unit]
    logit, own = network.bias_by_horizon[position.horizon], network.output_by_horizon[position.horizon].weights
    for unit in range(UNITS):
        logit += max(hidden[unit], single(0)) * (network.shared_output.weights[unit] + own[unit])
    if network.is_timed:
        return (position.horizon + 1) / (1 + math.exp(-logit))
    return float(logit)


@compiled
def final_value(rules: Rules, state: GameState, network: Network) -> float:
    if network.is_timed:
        return float(rules.goal.last_turn + 1 - state.turn) * (state.waits_for == WON)
    return CERTAIN if state.waits_for == WON else -CERTAIN


@compiled
def worth_of(network: Network, value: float) -> float:
    """What is averaged over games: the turns to spare, or the chance."""
    return value if network.is_timed else 1 / (1 + math.exp(-value))


@compiled
def learn(table: Table, network: Network, position: Features, target: float, rate: float) -> None:
    """One step of gradient descent on the cross-entropy, or for turns on the squared error."""
    error = target - worth_of(network, evaluate(network, position))
    hidden, gradient = network.hidden.weights, network.gradient.weights
    shared, own = network.shared_output.weights, network.output_by_horizon[position.horizon].weights
    step = single(_OUTPUT_RATE * rate * error)
    for unit in range(UNITS):
        gradient[unit] = (shared[unit] + own[unit]) * single(hidden[unit] > 0)
        change = step * max(hidden[unit], single(0))
        shared[unit] += change
        own[unit] += change
    network.bias_by_horizon[position.horizon] += step
    for place in range(position.count):
        index = position.active[place]
        network.squared_errors[index] += single(error * error)
        step = single(_INPUT_RATE * rate * error) / math.sqrt(math.sqrt(single(1) + network.squared_errors[index]))
        weights = network.inputs[index].weights
        for unit in range(UNITS):
            weights[unit] += step * gradient[unit]
    table.scratch.work += 15 + 3 * position.count
