"""Chance: setting a game out, dealing hands and revealing hidden cards. Players are never given the `Dice`.

A card is picked by its number, and picked again if it is out of the library. So two decks with the same seed see the
same numbers in the same order, even across searches and shuffles (common random numbers).
"""

from deckodds.engine.rules.layout import BOTTOM, COMMAND, HAND, NONE, PLAY, TOP, UNSEEN, ZONES
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.resolving import advance
from deckodds.engine.rules.state import (
    NEW_HAND,
    OPEN,
    READY,
    State,
    Table,
    count_cards,
    finish_effect,
    is_overworked,
    kind_of,
    move,
    move_all,
    push,
)

_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
"""Of Knuth's 64-bit linear congruential generator."""
_BITS = 31


class Dice:
    shuffle: int
    """Which game this is."""
    value: int


@compiled
def mixed(number: int) -> int:
    """A 64-bit hash, so that neighbouring seeds give unrelated streams."""
    for _ in range(3):
        number = (number ^ number >> 32 & 0xFFFFFFFF) * _MULTIPLIER + _INCREMENT
    return number


@compiled
def roll(dice: Dice, sides: int) -> int:
    dice.value = dice.value * _MULTIPLIER + _INCREMENT
    return (dice.value >> 64 - _BITS & (1 << _BITS) - 1) * sides >> _BITS


@compiled
def fraction(dice: Dice) -> float:
    """Between 0 and 1, and neither."""
    return (roll(dice, 1 << _BITS) + 0.5) / (1 << _BITS)


@compiled
def pick_unseen(table: Table, state: State, dice: Dice) -> int:
    """There must be one."""
    while True:
        card = roll(dice, table.rules.cards)
        table.scratch.work += 3
        if state.zone[card] == UNSEEN:
            return card


@compiled
def set_out(table: Table, state: State, attempt: int) -> None:
    """A game whose first effect is the deal. `advance` starts it."""
    rules = table.rules
    state.turn, state.attempt, state.mana, state.depth, state.card_count = 0, attempt, 0, 0, rules.cards
    for zone in range(ZONES):
        state.piles[zone].count = 0
    state.piles[UNSEEN].count = rules.cards
    for card in range(rules.cards):
        state.zone[card] = UNSEEN
    for card in range(rules.history_size):
        state.history[card] = 0
    for index in range(rules.resource_count):
        state.resources[index] = 0
    for index in range(rules.mana_type_count):
        state.pool[index] = 0
    for index in range(rules.goal.given.start, rules.goal.parts.stop):
        state.standing[index], state.tally[index] = OPEN, 0
    for card in range(rules.library, rules.cards):
        move(table, state, card, HAND if card < rules.hand_stop else PLAY if card < rules.play_stop else COMMAND)
        state.face[card], state.status[card] = rules.kinds[kind_of(rules, card)].entries.start, READY
    state.is_stale = True
    table.scratch.work += 10 + rules.cards // 32 + 2 * (rules.cards - rules.library) + rules.history_size // 8
    push(table, state, rules.opening.effects, NONE)


@compiled
def _deal_hand(table: Table, state: State, dice: Dice) -> None:
    """Again and again, until the game's rules and the smoother accept it."""
    rules, opening = table.rules, table.rules.opening
    dice.value = mixed(dice.shuffle + state.attempt)
    while opening.hand_size and not is_overworked(table, 4 * opening.hand_size):
        move_all(table, state, HAND, UNSEEN)
        for _ in range(min(opening.hand_size, rules.library)):
            move(table, state, pick_unseen(table, state, dice), HAND)
        if opening.must_hold != NONE and not count_cards(rules, state, HAND, opening.must_hold, NONE):
            continue
        if (
            not opening.smooths
            or fraction(dice) < opening.offered[count_cards(rules, state, HAND, opening.lands, NONE)]
        ):
            break
    finish_effect(state)


@compiled
def reveal(table: Table, state: State, dice: Dice) -> None:
    """For a state that waits for a hand or for hidden cards."""
    frame, top = state.frames[state.depth - 1], state.piles[TOP]
    if state.waits_for == NEW_HAND:
        _deal_hand(table, state, dice)
    elif frame.left == 1 and state.piles[UNSEEN].count:
        # The commonest case, a single draw, need not pass through the top of the library.
        move(table, state, pick_unseen(table, state, dice), table.rules.effects[frame.next].target)
        finish_effect(state)
    else:
        while top.count < frame.left and state.piles[UNSEEN].count + state.piles[BOTTOM].count:
            if not state.piles[UNSEEN].count:
                move_all(table, state, BOTTOM, UNSEEN)
            card = pick_unseen(table, state, dice)
            move(table, state, card, TOP)
            # It lies beneath the cards that were known.
            for place in range(top.count - 1, 0, -1):
                top.cards[place] = top.cards[place - 1]
            top.cards[0] = card
            table.scratch.work += top.count
    advance(table, state)
