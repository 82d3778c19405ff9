"""Chance: setting a game out, dealing hands and revealing hidden cards. Players are never given the `Dice`.

A card is picked by its number, and picked again if it is out of the library. So two decks with the same seed see the
same numbers in the same order, even across searches and shuffles (common random numbers).
"""

from deckodds.engine.rules.changes import arrive
from deckodds.engine.rules.layout import ARRIVED, BOTTOM, COMMAND, HAND, LIFE, NONE, OPPONENTS, TOP, UNSEEN, ZONES
from deckodds.engine.rules.measuring import asker_of, asking, count_cards, eligible, places_of
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.resolving import act_on, end_selection
from deckodds.engine.rules.state import (
    NEW_HAND,
    OPEN,
    READY,
    GameState,
    Table,
    go_on,
    is_overworked,
    kind_of,
    move,
    move_all,
    push_all,
    set_mark,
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
def pick_unseen(table: Table, state: GameState, dice: Dice) -> int:
    """There must be one."""
    while True:
        card = roll(dice, table.rules.cards)
        table.scratch.work += 3
        if state.zone[card] == UNSEEN:
            return card


@compiled
def set_out(table: Table, state: GameState, attempt: int) -> None:
    """A game whose first effect is the deal. `advance` starts it."""
    rules = table.rules
    state.turn, state.attempt, state.depth, state.card_count, state.waiting_count = 0, attempt, 0, rules.cards, 0
    for zone in range(ZONES):
        state.piles[zone].count = 0
    state.piles[UNSEEN].count = rules.cards
    for card in range(rules.cards):
        state.zone[card], state.was_seen[card] = UNSEEN, False
    for card in range(rules.history_size):
        state.history[card] = 0
    for index in range(rules.resource_count):
        state.resources[index] = 0
    state.resources[LIFE], state.resources[OPPONENTS] = rules.life, rules.opponents
    for index in range(rules.goal.given.start, rules.goal.parts.stop):
        state.standing[index], state.tally[index] = OPEN, 0
    for card in range(rules.library, rules.cards):
        if rules.hand_stop <= card < rules.play_stop:
            arrive(table, state, card, rules.kinds[kind_of(rules, card)].entries.start, False, asking(card))
            set_mark(state, card, ARRIVED, 0)
            state.status[card] = READY
        else:
            move(table, state, card, HAND if card < rules.hand_stop else COMMAND)
    # Cards that are in play from the start entered on an earlier turn.
    state.mana = state.waiting_count = state.delayed_count = 0
    for index in range(rules.mana_type_count):
        state.pool[index] = 0
    state.is_stale, state.is_between, state.has_lost, state.was_capped = True, False, False, False
    table.scratch.work += 10 + rules.cards // 32 + 2 * (rules.cards - rules.library) + rules.history_size // 8
    push_all(table, state, rules.opening.effects)


@compiled
def _deal_hand(table: Table, state: GameState, dice: Dice) -> None:
    """Again and again, until the game's rules and the smoother accept it."""
    rules, opening = table.rules, table.rules.opening
    dice.value = mixed(dice.shuffle + state.attempt)
    while opening.hand_size and not is_overworked(table, 4 * opening.hand_size):
        move_all(table, state, HAND, UNSEEN)
        for _ in range(min(opening.hand_size, rules.library)):
            move(table, state, pick_unseen(table, state, dice), HAND)
        if opening.must_hold.zone != NONE and not count_cards(rules, state, opening.must_hold, asking(NONE)):
            continue
        if state.attempt >= opening.weighed_attempts:
            break
        if fraction(dice) < opening.offered[count_cards(rules, state, opening.lands, asking(NONE))]:
            break
    go_on(state, 1)


@compiled
def reveal(table: Table, state: GameState, dice: Dice) -> None:
    """For a state that waits for a hand, for hidden cards or for a card at random. `advance` goes on from there."""
    frame, top = state.frames[state.depth - 1], state.piles[TOP]
    rules, effect = table.rules, table.rules.effects[frame.next]
    if state.waits_for == NEW_HAND:
        _deal_hand(table, state, dice)
    elif effect.cards.zone != TOP or (frame.left == 1 and state.piles[UNSEEN].count):
        # The commonest case, a single draw, need not pass through the top of the library.
        card = pick_unseen(table, state, dice) if effect.cards.zone == TOP else NONE
        while card == NONE and not is_overworked(table, 5):
            place = roll(dice, places_of(rules, state, effect.cards))
            card = eligible(rules, state, effect.cards, asker_of(frame), place)
        if card != NONE:
            act_on(table, state, frame, effect, card, rules.kinds[kind_of(rules, card)].entries.start)
        if not frame.left:
            end_selection(state, frame, effect)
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
