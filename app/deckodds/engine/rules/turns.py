"""The parts of a turn: its start and end, its phases and its combat."""

from deckodds.engine.rules.changes import add, fire, tap_if_plain
from deckodds.engine.rules.judging import judge, remember_turn
from deckodds.engine.rules.layout import (
    ARRIVED,
    ATTACK,
    ATTACKER,
    ATTACKING,
    CAST,
    COMBATS,
    COMMANDER_DAMAGE,
    DAMAGE,
    DOUBLE_STRIKE,
    EXILE,
    EXTRA_TURNS,
    FROZEN,
    HIT,
    INFECT,
    INFECTED,
    LAND_DROPS,
    LIFE,
    LIFELINK,
    NONE,
    NOWHERE,
    ONE_A_TURN,
    PLAY,
    PLAYABLE,
    POISON,
    POWER,
    SECOND_MAIN,
    USED,
    Rules,
)
from deckodds.engine.rules.measuring import stat_of
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import (
    ATTACKED,
    FAILED,
    LEFT_OUT,
    LOST,
    MET,
    OPEN,
    READY,
    TAPPED,
    WON,
    GameState,
    Table,
    card_at,
    mark_of,
    note,
    push_all,
    queue,
    set_mark,
)


@compiled
def tap_plain_sources(rules: Rules, state: GameState) -> None:
    for place in range(state.piles[PLAY].count):
        tap_if_plain(rules, state, card_at(state, PLAY, place))


@compiled
def is_decided_as_turn_ends(table: Table, state: GameState) -> bool:
    rules, goal = table.rules, table.rules.goal
    if state.resources[EXTRA_TURNS] or not goal.deadlines >> state.turn & 1:
        return False
    if not state.turn and judge(table, state, goal.given, 0, True) == FAILED:
        state.waits_for = LEFT_OUT
        return True
    standing = judge(table, state, goal.parts, state.turn, True)
    if standing != OPEN:
        state.waits_for = WON if standing == MET else LOST
    remember_turn(rules, state)
    return standing != OPEN


@compiled
def _clean_up(rules: Rules, state: GameState) -> None:
    for place in range(state.piles[PLAY].count):
        card = card_at(state, PLAY, place)
        is_frozen = (
            rules.live_stats >> FROZEN & 1 and state.status[card] == TAPPED and stat_of(rules, state, card, FROZEN)
        )
        state.status[card] = TAPPED if is_frozen else READY
        if state.signature[card]:
            for mark in range(FROZEN + 1):
                set_mark(state, card, mark, 0)
            set_mark(state, card, ARRIVED, 0)
            set_mark(state, card, USED, 0)
    for place in range(state.piles[EXILE].count if rules.plays_from_afar else 0):
        card = card_at(state, EXILE, place)
        set_mark(state, card, PLAYABLE, max(0, mark_of(state, card, PLAYABLE) - 1))
    # The number of a token that has gone is given out again only now, when no trigger can still mean it.
    for card in range(rules.cards, state.card_count):
        state.status[card] = READY if state.zone[card] == NOWHERE else state.status[card]
    for index in range(rules.goal.parts.start, rules.goal.parts.stop if rules.has_moments else 0):
        if rules.parts[index].is_momentary and rules.parts[index].test == CAST:
            state.standing[index] = OPEN


@compiled
def begin_turn(table: Table, state: GameState) -> None:
    rules, extra_turns = table.rules, state.resources[EXTRA_TURNS]
    state.turn += not extra_turns
    is_first = state.turn == 1 and not extra_turns
    for index in range(LAND_DROPS, rules.resource_count):
        state.resources[index] = 0
    state.resources[LAND_DROPS], state.resources[COMBATS] = 1, rules.combats
    state.resources[EXTRA_TURNS] = max(0, extra_turns - 1)
    state.resources[ONE_A_TURN] = not (is_first and rules.bans_first_one_a_turn)
    state.mana = 0
    for index in range(rules.mana_type_count):
        state.pool[index] = 0
    _clean_up(rules, state)
    state.is_stale |= rules.has_moments
    table.scratch.work += 4 + 2 * state.piles[PLAY].count + rules.resource_count // 8
    if rules.taps_at_once:
        tap_plain_sources(rules, state)
    push_all(table, state, rules.first_turn if is_first else rules.later_turn)


@compiled
def begin_phase(table: Table, state: GameState, event: int) -> None:
    rules, kept = table.rules, 0
    for index in range(rules.mana_type_count if rules.has_phases else 0):
        if not rules.mana_types[index].lasts:
            state.mana -= state.pool[index]
            state.pool[index] = 0
    for place in range(state.piles[PLAY].count if event == SECOND_MAIN else 0):
        set_mark(state, card_at(state, PLAY, place), ATTACKING, 0)
    for index in range(state.delayed_count):
        delayed = state.delayed[index]
        delayed.turns -= delayed.event == event
        if delayed.turns > 0:
            state.delayed[kept] = delayed
            kept += 1
        else:
            queue(state, delayed.next, delayed.stop, delayed.card, delayed.that, delayed.x, delayed.is_plain)
    state.delayed_count, state.is_between = kept, True
    if event & rules.watched:
        fire(table, state, event, NONE, 1)


@compiled
def declare_attack(table: Table, state: GameState) -> None:
    events = ATTACK | ATTACKER
    for place in range(state.piles[PLAY].count):
        card = card_at(state, PLAY, place)
        if mark_of(state, card, ATTACKING):
            note(table, state, ATTACKED, card, 0)
            if events & table.rules.watched:
                fire(table, state, events, card, 1)
            events = ATTACKER
    state.is_between = True


@compiled
def deal_combat_damage(table: Table, state: GameState) -> None:
    rules = table.rules
    for place in range(state.piles[PLAY].count):
        card = card_at(state, PLAY, place)
        power = stat_of(rules, state, card, POWER) if mark_of(state, card, ATTACKING) else 0
        for _ in range(1 + (stat_of(rules, state, card, DOUBLE_STRIKE) > 0) if power > 0 else 0):
            table.scratch.work += 20 + 4 * state.piles[PLAY].count * (rules.boosted > 0)
            add(table, state, DAMAGE, power)
            if stat_of(rules, state, card, INFECT) > 0:
                state.resources[INFECTED] += power
                state.resources[POISON] += power
            if rules.play_stop <= card < rules.cards:
                state.resources[COMMANDER_DAMAGE + min(1, card - rules.play_stop)] += power
            if stat_of(rules, state, card, LIFELINK) > 0:
                add(table, state, LIFE, power)
            if rules.watched & HIT:
                fire(table, state, HIT, card, power)
    state.is_between = True
