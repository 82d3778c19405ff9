"""The rules of play as a state machine: `list_options` says what a player may do, and `apply` does one of them.

It never calls a player, and stops whenever a hidden card is wanted. `dealing.py` then reveals one.
"""

from deckodds.engine.rules.judging import judge
from deckodds.engine.rules.layout import (
    ADD_MANA,
    COMMAND,
    HAND,
    KEEP,
    MOVE,
    NONE,
    PLAY,
    RESPOND,
    SHUFFLE,
    STACK,
    UNSEEN,
    Effect,
    Rules,
    Span,
)
from deckodds.engine.rules.paying import find_payments, has_held_source, make_payment
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.resolving import advance, arrive
from deckodds.engine.rules.state import (
    CHOSE,
    LOST,
    MADE_MANA,
    MAIN_PHASE,
    MET,
    OPEN,
    PAYMENT,
    READY,
    TAPPED,
    Options,
    State,
    Table,
    add_mana,
    all_hold,
    card_at,
    count_cards,
    finish_effect,
    is_first_met,
    is_in,
    kind_of,
    move,
    note,
    offer,
    push,
)

YES = 0
"""The value of the option that keeps a hand, or that takes an optional shuffle."""


@compiled
def abilities_of(rules: Rules, state: State, card: int) -> Span:
    if state.zone[card] == PLAY:
        return rules.faces[state.face[card]].abilities
    return rules.kinds[kind_of(rules, card)].abilities


@compiled
def may_use(table: Table, state: State, card: int, index: int, options: Options) -> bool:
    """Whether an ability of this card could be used now. The options are left as they are."""
    rules, ability = table.rules, table.rules.abilities[index]
    table.scratch.work += 3
    if ability.goal != NONE and state.standing[ability.goal] != OPEN:
        return False
    if ability.taps and (state.status[card] == TAPPED or (ability.must_be_ready and state.status[card] != READY)):
        return False
    price = rules.prices[ability.price]
    least = price.pips + (0 if rules.has_reductions and ability.spell != NONE else price.generic)
    if least > state.mana and not has_held_source(rules, state):
        return False
    if not all_hold(rules, state, ability.checks, card):
        return False
    is_free = not (price.pips or price.generic)
    return is_free or find_payments(
        table, state, ability.price, ability.spell, card if ability.taps else NONE, options, 0
    )


@compiled
def _likeness(rules: Rules, state: State, card: int) -> int:
    """Cards of one zone with the same number give the same options."""
    if state.zone[card] == PLAY:
        return 3 * whole(state.face[card]) + whole(state.status[card])
    return kind_of(rules, card)


@compiled
def _offer_abilities(table: Table, state: State, options: Options, zone: int, only_mana: bool) -> None:
    rules = table.rules
    table.scratch.work += 2 * state.piles[zone].count
    for place in range(state.piles[zone].count):
        card = card_at(state, zone, place)
        abilities = abilities_of(rules, state, card)
        if abilities.start == abilities.stop:
            continue
        is_first = True
        for earlier in range(options.count):
            other = options.items[earlier].card
            if other != NONE and state.zone[other] == zone:
                is_first &= _likeness(rules, state, other) != _likeness(rules, state, card)
        table.scratch.work += options.count
        for index in range(abilities.start, abilities.stop if is_first else abilities.start):
            if (rules.abilities[index].must_be_ready or not only_mana) and may_use(table, state, card, index, options):
                offer(table, options, card, index)


@compiled
def _offer_card(table: Table, options: Options, card: int, effect: Effect) -> None:
    entries = table.rules.kinds[kind_of(table.rules, card)].entries
    for face in range(entries.start, entries.stop if effect.target == PLAY else entries.start + 1):
        offer(table, options, card, face)


@compiled
def _offer_cards(table: Table, state: State, options: Options, effect: Effect) -> None:
    rules = table.rules
    if effect.source == UNSEEN:
        table.scratch.work += 2 * rules.kind_count
        for kind in range(rules.kind_count):
            cards = rules.kinds[kind].cards
            for link in range(cards.start, cards.stop if is_in(rules, effect.among, kind) else cards.start):
                if state.zone[rules.links[link]] == UNSEEN:
                    _offer_card(table, options, whole(rules.links[link]), effect)
                    break
    else:
        table.scratch.clock += 1
        table.scratch.work += 2 * state.piles[effect.source].count
        for place in range(state.piles[effect.source].count):
            card = card_at(state, effect.source, place)
            if is_in(rules, effect.among, kind_of(rules, card)) and is_first_met(table, _likeness(rules, state, card)):
                _offer_card(table, options, card, effect)
    if effect.is_optional or not options.count:
        offer(table, options, NONE, NONE)


@compiled
def _offer_keeping(table: Table, state: State, options: Options) -> None:
    rules, opening = table.rules, table.rules.opening
    is_last = state.attempt >= opening.attempt_count - 1
    is_allowed = opening.attempts[state.attempt].allows[count_cards(rules, state, HAND, opening.lands, NONE)]
    if is_last or (is_allowed and judge(table, state, opening.keep_rule, True) == MET):
        offer(table, options, NONE, YES)
    if not is_last and (opening.is_free_to_choose or not options.count):
        offer(table, options, NONE, NONE)


@compiled
def pending_effect(rules: Rules, state: State) -> Effect:
    return rules.effects[state.frames[state.depth - 1].next]


@compiled
def list_options(table: Table, state: State, options: Options) -> None:
    """At least one, for a state that waits for the player. Passing or declining comes last."""
    rules = table.rules
    options.count = options.script_size = 0
    if state.waits_for == MAIN_PHASE:
        for index in range(rules.goal.abilities.start, rules.goal.abilities.stop):
            if may_use(table, state, NONE, index, options):
                offer(table, options, NONE, index)
        for zone in (HAND, COMMAND, PLAY):
            _offer_abilities(table, state, options, zone, False)
        offer(table, options, NONE, NONE)
        return
    frame, effect = state.frames[state.depth - 1], pending_effect(rules, state)
    if frame.rivals:
        for depth in range(state.depth - 1 - frame.rivals, state.depth):
            offer(table, options, NONE, depth)
    elif state.waits_for == PAYMENT:
        if not find_payments(table, state, effect.subject, effect.spell, NONE, options, options.most_payments):
            offer(table, options, NONE, NONE)
    elif effect.does == MOVE:
        _offer_cards(table, state, options, effect)
    elif effect.does == ADD_MANA:
        for bundle in range(effect.bundles.start, effect.bundles.stop):
            offer(table, options, NONE, bundle)
    elif effect.does == KEEP:
        _offer_keeping(table, state, options)
    else:
        if effect.does == RESPOND:
            _offer_abilities(table, state, options, PLAY, True)
        else:
            offer(table, options, NONE, YES)
        offer(table, options, NONE, NONE)


@compiled
def _use(table: Table, state: State, card: int, index: int) -> None:
    ability = table.rules.abilities[index]
    note(table, state, CHOSE, card, index)
    if ability.waits_on_stack:
        move(table, state, card, STACK)
    elif ability.taps:
        state.status[card] = TAPPED
    push(table, state, ability.effects, card)


@compiled
def _go_first(state: State, depth: int) -> None:
    chosen, top = state.frames[depth], state.frames[state.depth - 1]
    chosen.next, chosen.stop, chosen.card, top.next, top.stop, top.card = (
        top.next, top.stop, top.card, chosen.next, chosen.stop, chosen.card,
    )  # fmt: skip
    top.rivals = 0


@compiled
def _choose(table: Table, state: State, card: int, value: int) -> None:
    rules, opening = table.rules, table.rules.opening
    frame, effect = state.frames[state.depth - 1], pending_effect(rules, state)
    if frame.rivals:
        _go_first(state, value)
    elif effect.does == RESPOND and value != NONE:
        _use(table, state, card, value)
    elif effect.does == MOVE and card != NONE:
        frame.left -= 1
        if effect.target == PLAY:
            arrive(table, state, card, value, effect.enters_tapped)
        else:
            move(table, state, card, effect.target)
    else:
        amount = frame.left
        finish_effect(state)
        if effect.does == ADD_MANA:
            note(table, state, MADE_MANA, NONE, value)
            add_mana(rules, state, value, amount)
        elif effect.does == SHUFFLE and value == YES:
            push(table, state, rules.shuffle, NONE)
        elif effect.does == KEEP and value == YES:
            lands = count_cards(rules, state, HAND, opening.lands, NONE)
            push(table, state, opening.attempts[state.attempt].keeping[lands], NONE)
        elif effect.does == KEEP:
            state.attempt += 1
            push(table, state, opening.mulligan, NONE)


@compiled
def apply(table: Table, state: State, options: Options, number: int) -> None:
    card, value = options.items[number].card, options.items[number].value
    if state.waits_for == MAIN_PHASE:
        if value == NONE:
            push(table, state, table.rules.end_of_turn, NONE)
        else:
            _use(table, state, card, value)
    elif state.waits_for != PAYMENT:
        _choose(table, state, card, value)
    elif value == NONE:
        # A source needed the card itself in the hand. Such a play is not legal, and so wins nothing.
        state.waits_for = LOST
        return
    else:
        make_payment(table, state, options, value)
        finish_effect(state)
    advance(table, state)
