"""Effects happen, one after another, until the game needs a choice or a hidden card."""

from deckodds.engine.rules.changes import add, arrive, fire, modify, send
from deckodds.engine.rules.judging import judge
from deckodds.engine.rules.layout import (
    ADD,
    ADD_MANA,
    ANNOUNCE,
    ARRIVE,
    ATTACKING,
    BECOME,
    BEGIN_TURN,
    BOTTOM,
    CHANCE,
    COUNT_LAPS,
    CREATE,
    DEAL,
    DECLARE,
    DRAWN,
    END_TURN,
    GRAVEYARD,
    HOST,
    JUMP,
    KEEP,
    LAP,
    LATER,
    LOSSES,
    MANA_VALUE,
    MEET_GOAL,
    MODIFY,
    MOST_CARDS,
    MOVE,
    NAMED,
    NO_LIMIT,
    NONE,
    NOWHERE,
    OFFER,
    OPPONENT,
    PAY,
    PHASE,
    PLAY,
    PLAYABLE,
    SHARING_X,
    SHUFFLE,
    SINGLED_OUT,
    STRIKE,
    TAP_FOR_MANA,
    TOP,
    TOUGHNESS,
    UNSEEN,
    Effect,
    X,
)
from deckodds.engine.rules.measuring import (
    all_hold,
    amount_of,
    asker_of,
    asking,
    count_cards,
    eligible,
    fact_of,
    places_of,
    stat_of,
)
from deckodds.engine.rules.paying import pay_if_no_choice
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import (
    CHOICE,
    FAILED,
    HIDDEN_CARDS,
    LOST,
    MADE_MANA,
    MAIN_PHASE,
    MET,
    MOST_WAITING,
    NEW_HAND,
    OPEN,
    OPPONENTS_CHOICE,
    OVERRUN,
    PAYMENT,
    READY,
    RESOLVED,
    SPENT,
    TAPPED,
    TOOK_FACE,
    WON,
    Frame,
    GameState,
    Table,
    add_mana,
    card_at,
    go_on,
    is_overworked,
    kind_now,
    mark_of,
    move_all,
    note,
    push,
    push_all,
    set_mark,
)
from deckodds.engine.rules.turns import (
    begin_phase,
    begin_turn,
    deal_combat_damage,
    declare_attack,
    is_decided_as_turn_ends,
    tap_plain_sources,
)


@compiled
def shuffle(table: Table, state: GameState) -> None:
    move_all(table, state, TOP, UNSEEN)
    move_all(table, state, BOTTOM, UNSEEN)


@compiled
def act_on(table: Table, state: GameState, frame: Frame, effect: Effect, card: int, face: int) -> None:
    """One of the cards that an effect selects. `face` is for a card that is put into play."""
    rules = table.rules
    frame.left, frame.picked = frame.left - 1, frame.picked + 1
    if effect.cards.only & SHARING_X:
        frame.x -= fact_of(rules, state, card, MANA_VALUE)
    if effect.does == MODIFY:
        modify(table, state, card, effect.subject, _value_of(table, state, frame, effect), frame.card)
    elif effect.does != MOVE:
        frame.x = whole(rules.name_of[card]) if effect.subject == NAMED else frame.x
        if effect.events & rules.watched:
            fire(table, state, effect.events, card, 1)
    elif effect.target == PLAY:
        arrive(table, state, card, face, effect.enters_tapped, asking(card))
    else:
        send(table, state, card, effect.target, effect.events)
        if effect.value.plus:
            set_mark(state, card, PLAYABLE, effect.value.plus)
    if effect.sets_that:
        frame.that = card


@compiled
def _value_of(table: Table, state: GameState, frame: Frame, effect: Effect) -> int:
    """Worked out once, so that pumping the first card does not raise it for the next."""
    if frame.picked == 1:
        frame.value = amount_of(table.rules, state, effect.value, asker_of(frame))
    return frame.value


@compiled
def end_selection(state: GameState, frame: Frame, effect: Effect) -> None:
    if effect.does == MOVE:
        frame.moved = frame.picked
    if not frame.picked:
        frame.that = NONE if effect.sets_that else frame.that
        frame.x = NONE if effect.subject == NAMED else frame.x
    go_on(state, 1)


@compiled
def _select(table: Table, state: GameState, frame: Frame, effect: Effect) -> None:
    rules, cards = table.rules, effect.cards
    if cards.zone == TOP:
        if state.piles[TOP].count < frame.left and state.piles[UNSEEN].count + state.piles[BOTTOM].count:
            state.waits_for = HIDDEN_CARDS
            return
        while frame.left > 0 and state.piles[TOP].count:
            table.scratch.work += 4
            act_on(table, state, frame, effect, card_at(state, TOP, state.piles[TOP].count - 1), NONE)
        if frame.left > 0 and effect.events & DRAWN and rules.loses_by_drawing:
            add(table, state, LOSSES, 1)
    elif frame.left > 0:
        is_search, asker = cards.zone == UNSEEN, asker_of(frame)
        count = state.piles[UNSEEN].count if is_search else count_cards(rules, state, cards, asker)
        places = places_of(rules, state, cards) if count else 0
        table.scratch.work += 4 * places * (not is_search)
        if effect.is_cost and count < frame.left:
            # The mana for it used up what was to be given up. Such a play is not legal, and so wins nothing.
            state.waits_for = LOST
            return
        is_ordered = effect.target == PLAY or (count > 1 and (effect.target == TOP or cards.only & SHARING_X != 0))
        if count and (effect.is_optional or is_search or is_ordered or count > frame.left):
            is_theirs = effect.chooser == OPPONENT
            state.waits_for = HIDDEN_CARDS if effect.chooser == CHANCE else OPPONENTS_CHOICE if is_theirs else CHOICE
            return
        for place in range(places - 1, NONE, -1):
            card = eligible(rules, state, cards, asker, place)
            if card != NONE:
                act_on(table, state, frame, effect, card, NONE)
    end_selection(state, frame, effect)


@compiled
def _face_to_take(table: Table, state: GameState, frame: Frame, effect: Effect) -> int:
    if effect.subject != NONE or frame.that == NONE:
        return effect.subject
    return table.rules.kinds[kind_now(table.rules, state, frame.that)].entries.start


@compiled
def _create_tokens(table: Table, state: GameState, frame: Frame, effect: Effect) -> None:
    rules, face, host, card = table.rules, _face_to_take(table, state, frame, effect), frame.that, table.rules.cards
    frame.that = NONE
    for _ in range(frame.left if face != NONE else 0):
        while card < state.card_count and (state.zone[card] != NOWHERE or state.status[card] == SPENT):
            card += 1
        if card == MOST_CARDS:
            state.was_capped = True
            break
        state.card_count = max(state.card_count, card + 1)
        state.zone[card], state.status[card], frame.that = NOWHERE, READY, card
        arrive(table, state, card, face, effect.enters_tapped, asking(card))
        table.scratch.work += 10
        if effect.target == ATTACKING:
            set_mark(state, card, ATTACKING, 1)
        elif effect.target == HOST and host != NONE:
            modify(table, state, host, HOST, 1, card)
    table.scratch.work += (card - rules.cards) // 4


@compiled
def _become(table: Table, state: GameState, frame: Frame, effect: Effect) -> None:
    card, face = frame.card, _face_to_take(table, state, frame, effect)
    if face == NONE or card == NONE or state.zone[card] != PLAY:
        return
    state.is_stale = True
    if effect.target == PLAY:
        arrive(table, state, card, face, state.status[card] == TAPPED, asking(card))
    else:
        note(table, state, TOOK_FACE, card, face)
        state.face[card] = face


@compiled
def _delay(state: GameState, frame: Frame, effect: Effect) -> None:
    if state.delayed_count == MOST_WAITING:
        state.was_capped = True
        return
    new = state.delayed[state.delayed_count]
    new.next, new.stop, new.card, new.that, new.x = effect.rows.start, effect.rows.stop, frame.card, frame.that, frame.x
    new.event, new.turns, new.is_plain = effect.events, frame.left, False
    state.delayed_count += 1
    if frame.that != NONE and state.zone[frame.that] == PLAY:
        set_mark(state, frame.that, SINGLED_OUT, state.delayed_count)


@compiled
def _resolve(table: Table, state: GameState, frame: Frame, effect: Effect) -> None:
    rules, does, amount, jump = table.rules, effect.does, frame.left, 1
    if does < OFFER:
        _select(table, state, frame, effect)
        return
    if does == PAY:
        is_moot = effect.ends_game and not state.is_logged
        if not (is_moot or pay_if_no_choice(rules, state, effect.subject, effect.spell, effect.x_price * frame.x)):
            state.waits_for = PAYMENT
    elif effect.is_optional or does == OFFER or LATER < does <= KEEP:
        state.waits_for = CHOICE
    elif does == ADD:
        if effect.subject == X:
            frame.x = amount
        else:
            add(table, state, effect.subject, amount)
    elif does == ARRIVE:
        arrive(table, state, frame.card, effect.subject, False, asker_of(frame))
    elif does in (END_TURN, BEGIN_TURN):
        go_on(state, 1)
        if does == BEGIN_TURN or not is_decided_as_turn_ends(table, state):
            if does == END_TURN and state.turn and rules.end_step.stop:
                push_all(table, state, rules.end_step)
            else:
                begin_turn(table, state)
        return
    elif does == ADD_MANA:
        note(table, state, MADE_MANA, amount, effect.rows.start)
        add_mana(rules, state, effect.rows.start, amount)
    elif does == MEET_GOAL:
        state.standing[effect.subject] = FAILED if rules.parts[effect.subject].is_negated else MET
        state.is_stale = True
    elif does == ANNOUNCE:
        state.is_between = True
        if effect.events & rules.watched:
            fire(table, state, effect.events, frame.card, 1)
    elif does == DEAL:
        state.waits_for = NEW_HAND
    elif does == SHUFFLE:
        shuffle(table, state)
    elif does == JUMP:
        jump = effect.jump
    elif does in (COUNT_LAPS, LAP):
        frame.laps = amount if does == COUNT_LAPS else frame.laps - 1
        jump = effect.jump if (frame.laps > 0) == (does == LAP) else 1
    elif does == CREATE:
        _create_tokens(table, state, frame, effect)
    elif does == BECOME:
        _become(table, state, frame, effect)
    elif does == LATER:
        _delay(state, frame, effect)
    elif does == TAP_FOR_MANA:
        tap_plain_sources(rules, state)
    elif does == PHASE:
        begin_phase(table, state, effect.events)
    elif does == DECLARE:
        declare_attack(table, state)
    elif does == STRIKE:
        deal_combat_damage(table, state)
    if state.waits_for == MAIN_PHASE:
        go_on(state, jump)


@compiled
def _bury_the_dead(table: Table, state: GameState) -> None:
    """Creatures with no toughness, and Auras with no host."""
    rules = table.rules
    table.scratch.work += 4 * state.piles[PLAY].count
    for place in range(state.piles[PLAY].count - 1, NONE, -1):
        card = card_at(state, PLAY, place)
        face = rules.faces[state.face[card]]
        is_loose = face.is_aura and not mark_of(state, card, HOST)
        if is_loose or (face.is_creature and stat_of(rules, state, card, TOUGHNESS) <= 0):
            send(table, state, card, GRAVEYARD, 0)
            state.is_between = True


@compiled
def _stack_triggers(table: Table, state: GameState) -> None:
    """The plain ones on top. The order of the others is the player's choice."""
    beneath = state.depth
    for turn in range(2 * state.waiting_count):
        pending, is_second_pass = state.waiting[turn % state.waiting_count], turn >= state.waiting_count
        if pending.is_plain == is_second_pass:
            push(table, state, pending.next, pending.stop, pending.card)
            frame = state.frames[state.depth - 1]
            frame.that, frame.x = pending.that, pending.x
            frame.rivals = 0 if is_second_pass else state.depth - 1 - beneath
    state.waiting_count = 0


@compiled
def _has_a_rival(state: GameState, frame: Frame) -> bool:
    """Whether something else triggered with it, so that their order is the player's choice."""
    for depth in range(state.depth - 1 - frame.rivals, state.depth - 1):
        if state.frames[depth].next != frame.next:
            return True
    frame.rivals = 0
    return False


@compiled
def _conclude(table: Table, state: GameState, is_moment: bool) -> None:
    standing = judge(table, state, table.rules.goal.parts, NO_LIMIT if state.has_lost else NONE, is_moment)
    # A log goes on to show what the last spell did.
    is_shown = state.is_logged and state.depth and not (is_moment or state.has_lost)
    if standing != OPEN and state.turn and not is_shown:
        state.waits_for = WON if standing == MET else LOST


@compiled
def advance(table: Table, state: GameState) -> None:
    rules = table.rules
    state.waits_for = MAIN_PHASE
    while state.waits_for == MAIN_PHASE and not state.has_lost and not is_overworked(table, 5):
        if state.is_between:
            state.is_between = False
            if rules.has_frail_creatures and not state.depth + state.waiting_count:
                _bury_the_dead(table, state)
            if rules.has_moments and state.is_stale and not state.is_between:
                _conclude(table, state, True)
            if state.waiting_count:
                _stack_triggers(table, state)
            if state.is_between or state.waits_for != MAIN_PHASE:
                continue
        if not state.depth:
            break
        frame = state.frames[state.depth - 1]
        effect = rules.effects[frame.next]
        if frame.rivals and _has_a_rival(state, frame):
            state.waits_for = CHOICE
            break
        if frame.left == NONE:
            if not all_hold(rules, state, effect.checks, asker_of(frame)):
                go_on(state, 1)
                continue
            frame.left, frame.picked = amount_of(rules, state, effect.amount, asker_of(frame)), 0
            note(table, state, RESOLVED, frame.card, frame.next)
        _resolve(table, state, frame, effect)
    if state.is_stale and state.waits_for < WON:
        # A count ends the game early only once nothing is pending, so it is judged again then.
        state.is_stale = state.depth > 0
        _conclude(table, state, False)
    if is_overworked(table, 0):
        state.waits_for = OVERRUN
