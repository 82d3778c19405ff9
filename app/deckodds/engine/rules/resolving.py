"""Effects happen, one after another, until the game needs a choice or a hidden card."""

from deckodds.engine.rules.judging import judge, remember_turn
from deckodds.engine.rules.layout import (
    ADD,
    ADD_MANA,
    ARRIVE,
    BOTTOM,
    CREATE,
    DEAL,
    EACH_TURN,
    END_TURN,
    EXTRA_TURNS,
    KEEP,
    LAND_DROPS,
    MEET_GOAL,
    MOST_CARDS,
    MOVE,
    NONE,
    NOWHERE,
    ON_ARRIVAL,
    ONE_A_TURN,
    PAY,
    PLAY,
    PLAYED,
    RESPOND,
    SHUFFLE,
    TAP_FOR_MANA,
    TOP,
    UNSEEN,
    Effect,
    Face,
    Rules,
)
from deckodds.engine.rules.paying import pay_if_no_choice
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import (
    CHOICE,
    ENTERED_TAPPED,
    FAILED,
    HIDDEN_CARDS,
    LEFT_OUT,
    LOST,
    MADE_MANA,
    MAIN_PHASE,
    MET,
    NEW_HAND,
    OPEN,
    OVERRUN,
    PAYMENT,
    READY,
    RESOLVED,
    TAPPED,
    WAITING,
    WON,
    Frame,
    State,
    Table,
    add_mana,
    all_hold,
    amount_of,
    card_at,
    count_cards,
    finish_effect,
    is_in,
    is_overworked,
    kind_of,
    move,
    move_all,
    note,
    overflow,
    push,
)


@compiled
def _push_triggers(table: Table, state: State, event: int, kind: int) -> None:
    rules, beneath = table.rules, state.depth
    for place in range(state.piles[PLAY].count):
        card = card_at(state, PLAY, place)
        triggers = rules.faces[state.face[card]].triggers
        for index in range(triggers.start, triggers.stop):
            trigger = rules.triggers[index]
            if trigger.event == event and is_in(rules, trigger.among, kind):
                push(table, state, trigger.effects, card)
    for depth in range(beneath, state.depth):
        state.frames[depth].rivals = depth - beneath
    table.scratch.work += state.piles[PLAY].count


@compiled
def _has_untapped_host(rules: Rules, state: State, face: Face) -> bool:
    for index in range(rules.mana_type_count):
        if state.pool[index] and rules.mana_types[index].colours & face.host_colour:
            return True
    for place in range(state.piles[PLAY].count):
        card = card_at(state, PLAY, place)
        if state.status[card] != TAPPED and is_in(rules, face.host, kind_of(rules, card)):
            return True
    return False


@compiled
def _tap_if_plain(rules: Rules, state: State, card: int) -> None:
    bundle = rules.faces[state.face[card]].plain_mana
    if bundle != NONE and state.status[card] == READY:
        state.status[card] = TAPPED
        add_mana(rules, state, bundle, 1)


@compiled
def _tap_plain_sources(rules: Rules, state: State) -> None:
    for place in range(state.piles[PLAY].count):
        _tap_if_plain(rules, state, card_at(state, PLAY, place))


@compiled
def arrive(table: Table, state: State, card: int, index: int, tapped: bool) -> None:
    """A card is played with this face. Its own effects are next, and then those that it triggers."""
    rules, face = table.rules, table.rules.faces[index]
    status = READY
    if tapped or face.enters_tapped or not all_hold(rules, state, face.untapped_if, card):
        status = TAPPED
    elif face.must_wait or (face.host != NONE and not _has_untapped_host(rules, state, face)):
        status = WAITING
    if rules.has_triggers:
        _push_triggers(table, state, ON_ARRIVAL, face.kind)
    push(table, state, face.effects, card)
    move(table, state, card, PLAY if face.stays else PLAYED)
    if face.stays:
        if status == TAPPED:
            note(table, state, ENTERED_TAPPED, card, index)
        state.face[card], state.status[card] = index, status
        _tap_if_plain(rules, state, card)
        if state.depth:
            push(table, state, rules.respond, NONE)


@compiled
def _create_token(table: Table, state: State, effect: Effect) -> None:
    """Each kind of token has its own numbers, which follow the cards' by turns."""
    rules = table.rules
    card = rules.cards + effect.subject
    while card < state.card_count and state.zone[card] != NOWHERE:
        card += rules.token_kinds
    if card >= MOST_CARDS:
        overflow(table)
        return
    while state.card_count <= card:
        state.zone[state.card_count] = NOWHERE
        state.card_count += 1
    table.scratch.work += (card - rules.cards) // 4
    arrive(table, state, card, rules.kinds[kind_of(rules, card)].entries.start, False)


@compiled
def _shuffle(table: Table, state: State) -> None:
    move_all(table, state, TOP, UNSEEN)
    move_all(table, state, BOTTOM, UNSEEN)


@compiled
def _resolve_move(table: Table, state: State, frame: Frame, effect: Effect) -> None:
    rules, source = table.rules, effect.source
    if effect.moves_itself:
        move(table, state, frame.card, effect.target)
    elif source == TOP:
        top = state.piles[TOP]
        if top.count < frame.left and state.piles[UNSEEN].count + state.piles[BOTTOM].count:
            state.waits_for = HIDDEN_CARDS
            return
        table.scratch.work += 2 * min(frame.left, top.count)
        for _ in range(min(frame.left, top.count)):
            move(table, state, card_at(state, TOP, top.count - 1), effect.target)
    elif frame.left:
        count = state.piles[UNSEEN].count if source == UNSEEN else count_cards(rules, state, source, effect.among, NONE)
        table.scratch.work += state.piles[source].count * (source != UNSEEN)
        if effect.is_cost and count < frame.left:
            # The mana for it used up what was to be sacrificed. Such a play is not legal, and so wins nothing.
            state.waits_for = LOST
            return
        needs_a_choice = effect.is_optional or source == UNSEEN or effect.target == PLAY or count > frame.left
        if count and (needs_a_choice or (effect.target == TOP and count > 1)):
            state.waits_for = CHOICE
            return
        for place in range(state.piles[source].count - 1 if count else NONE, NONE, -1):
            card = card_at(state, source, place)
            if is_in(rules, effect.among, kind_of(rules, card)):
                move(table, state, card, effect.target)
    finish_effect(state)


@compiled
def _end_turn(table: Table, state: State) -> None:
    rules, goal = table.rules, table.rules.goal
    extra_turns = state.resources[EXTRA_TURNS]
    if not extra_turns and goal.deadlines >> state.turn & 1:
        if not state.turn and judge(table, state, goal.given, True) == FAILED:
            state.waits_for = LEFT_OUT
            return
        standing = judge(table, state, goal.parts, True)
        if standing != OPEN:
            state.waits_for = WON if standing == MET else LOST
            return
        remember_turn(rules, state)
    state.turn += not extra_turns
    is_first = state.turn == 1 and not extra_turns
    for index in range(rules.resource_count):
        state.resources[index] = 0
    state.resources[LAND_DROPS], state.resources[EXTRA_TURNS] = 1, max(0, extra_turns - 1)
    state.resources[ONE_A_TURN] = not (is_first and rules.bans_first_one_a_turn)
    state.mana = 0
    for index in range(rules.mana_type_count):
        state.pool[index] = 0
    for place in range(state.piles[PLAY].count):
        state.status[card_at(state, PLAY, place)] = READY
    table.scratch.work += 4 + 2 * state.piles[PLAY].count + rules.resource_count // 4
    if rules.has_triggers:
        # A land that a trigger takes away makes no mana for the main phase.
        push(table, state, rules.tap_for_mana, NONE)
        _push_triggers(table, state, EACH_TURN, NONE)
        state.depth -= state.depth == 1
    if not state.depth:
        _tap_plain_sources(rules, state)
    push(table, state, rules.first_draw if is_first else rules.later_draw, NONE)


@compiled
def _has_a_rival(state: State, frame: Frame) -> bool:
    """Whether something else triggered with it, so that their order is the player's choice."""
    for depth in range(state.depth - 1 - frame.rivals, state.depth - 1):
        if state.frames[depth].next != frame.next:
            return True
    frame.rivals = 0
    return False


@compiled
def _resolve(table: Table, state: State, frame: Frame, effect: Effect) -> None:
    rules, does, card, amount = table.rules, effect.does, frame.card, frame.left
    if does == MOVE:
        _resolve_move(table, state, frame, effect)
    elif does == PAY:
        if (effect.ends_game and not state.is_logged) or pay_if_no_choice(rules, state, effect.subject, effect.spell):
            finish_effect(state)
        else:
            state.waits_for = PAYMENT
    elif effect.is_optional or does in (RESPOND, KEEP) or effect.bundles.stop - effect.bundles.start > 1:
        state.waits_for = CHOICE
    elif does == DEAL:
        state.waits_for = NEW_HAND
    elif does == CREATE and amount:
        frame.left -= 1
        _create_token(table, state, effect)
    else:
        finish_effect(state)
        if does == ADD:
            state.resources[effect.subject] += amount
        elif does == ARRIVE:
            arrive(table, state, card, effect.subject, False)
        elif does == END_TURN:
            _end_turn(table, state)
        elif does == ADD_MANA:
            note(table, state, MADE_MANA, NONE, effect.bundles.start)
            add_mana(rules, state, effect.bundles.start, amount)
        elif does == SHUFFLE:
            _shuffle(table, state)
        elif does == MEET_GOAL:
            state.standing[effect.subject] = FAILED if rules.parts[effect.subject].is_negated else MET
            state.is_stale = True
        elif does == TAP_FOR_MANA:
            _tap_plain_sources(rules, state)


@compiled
def advance(table: Table, state: State) -> None:
    rules = table.rules
    state.waits_for = MAIN_PHASE
    while state.depth and state.waits_for == MAIN_PHASE and not is_overworked(table, 5):
        frame = state.frames[state.depth - 1]
        effect = rules.effects[frame.next]
        if frame.rivals and _has_a_rival(state, frame):
            state.waits_for = CHOICE
            break
        if frame.left == NONE:
            if not all_hold(rules, state, effect.checks, frame.card):
                finish_effect(state)
                continue
            frame.left = amount_of(rules, state, effect.amount, NONE)
            note(table, state, RESOLVED, frame.card, frame.next)
        _resolve(table, state, frame, effect)
    if state.is_stale and state.waits_for < WON:
        # A count ends the game early only once nothing is pending, so it is judged again then.
        state.is_stale = state.depth > 0
        standing = judge(table, state, rules.goal.parts, False)
        if standing != OPEN and state.turn and not (state.is_logged and state.depth):
            state.waits_for = WON if standing == MET else LOST
    if is_overworked(table, 0):
        state.waits_for = OVERRUN
