"""The rules of play as a state machine: `list_options` says what a player may do, and `apply` does one of them.

It never calls a player, and stops whenever a hidden card is wanted. `dealing.py` then reveals one.
"""

from deckodds.engine.rules.judging import judge
from deckodds.engine.rules.layout import (
    ADD_MANA,
    CHOOSE,
    CHOOSE_X,
    COMBAT,
    COMBATS,
    COMMAND,
    EXILE,
    GRAVEYARD,
    HAND,
    KEEP,
    LAND_DROPS,
    MANA_SPEED,
    NAMED,
    NONE,
    OFFER,
    PLAY,
    PLAYABLE,
    RESPOND,
    SECOND_MAIN,
    SHUFFLE,
    SORCERY_SPEED,
    STACK,
    UNSEEN,
    USED,
    Effect,
    Rules,
    Span,
)
from deckodds.engine.rules.measuring import (
    Viewpoint,
    all_hold,
    amount_of,
    asker_of,
    asking,
    count_cards,
    eligible,
    fits,
    places_of,
    status_of,
)
from deckodds.engine.rules.paying import find_payments, generic_owed, has_held_source, make_payment
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.resolving import act_on, advance, end_selection, shuffle
from deckodds.engine.rules.state import (
    CHOSE,
    LOST,
    MADE_MANA,
    MAIN_PHASE,
    MET,
    MOST_FRAMES,
    OPEN,
    PAYMENT,
    READY,
    TAPPED,
    Frame,
    GameState,
    Options,
    Table,
    add_mana,
    card_at,
    go_on,
    is_in,
    kind_of,
    likeness_of,
    mark_of,
    move,
    note,
    offer,
    push,
    push_all,
    queue,
    set_mark,
)

YES = 0
"""The value of the option that keeps a hand, or that takes an optional shuffle."""

_LARGEST_X = 100


@compiled
def abilities_of(rules: Rules, state: GameState, card: int) -> Span:
    if state.zone[card] == PLAY:
        return rules.faces[state.face[card]].abilities
    kind = rules.kinds[kind_of(rules, card)]
    return (
        kind.afar if GRAVEYARD <= state.zone[card] <= EXILE and not mark_of(state, card, PLAYABLE) else kind.abilities
    )


@compiled
def may_use(table: Table, state: GameState, asker: Viewpoint, index: int, options: Options) -> bool:
    """Whether an ability of the asking card could be used now. The options are left as they are."""
    rules, ability, card = table.rules, table.rules.abilities[index], asker.card
    table.scratch.work += 3
    if ability.is_land_drop > state.resources[LAND_DROPS] or (
        ability.goal != NONE and state.standing[ability.goal] != OPEN
    ):
        return False
    if ability.taps and (
        state.status[card] == TAPPED or (ability.must_be_ready and status_of(rules, state, card) != READY)
    ):
        return False
    if ability.limit and mark_of(state, card, USED) & ability.limit:
        return False
    price = rules.prices[ability.price]
    least = price.pips + (0 if rules.has_reductions and ability.spell != NONE else price.generic)
    if least > state.mana and not has_held_source(rules, state):
        return False
    if not all_hold(rules, state, ability.checks, asker):
        return False
    generic = generic_owed(
        rules, state, ability.price, ability.spell, -amount_of(rules, state, ability.discount, asker)
    )
    apart_from = card if ability.taps else NONE
    return not (price.pips or generic) or find_payments(
        table, state, ability.price, generic, ability.spell, apart_from, options, 0
    )


@compiled
def may_use_now(table: Table, state: GameState, card: int, index: int, options: Options) -> bool:
    """One of `abilities_of` the card."""
    ability, zone = table.rules.abilities[index], state.zone[card]
    is_there = zone in (ability.zone, COMMAND) or (ability.is_play and ability.zone == HAND)
    return is_there and may_use(table, state, asking(card), index, options)


@compiled
def _is_first_of_its_like(table: Table, options: Options, likeness: int) -> bool:
    table.scratch.work += 1 + options.count // 2
    for number in range(options.count):
        if options.items[number].likeness == likeness and options.items[number].card != NONE:
            return False
    return True


@compiled
def _offer_abilities(table: Table, state: GameState, options: Options, speed: int) -> None:
    """Those of at least this speed."""
    rules = table.rules
    for zone in (HAND, COMMAND, PLAY, GRAVEYARD, EXILE):
        count = state.piles[zone].count if rules.plays_from_afar or zone not in (GRAVEYARD, EXILE) else 0
        table.scratch.work += 2 * count
        for place in range(count):
            card = card_at(state, zone, place)
            abilities, likeness = abilities_of(rules, state, card), likeness_of(rules, state, card)
            if abilities.start < abilities.stop and _is_first_of_its_like(table, options, likeness):
                for index in range(abilities.start, abilities.stop):
                    if rules.abilities[index].speed >= speed and may_use_now(table, state, card, index, options):
                        offer(table, options, card, index, likeness)


@compiled
def _offer_card(table: Table, state: GameState, options: Options, card: int, effect: Effect) -> None:
    rules, kind = table.rules, table.rules.kinds[kind_of(table.rules, card)]
    likeness = whole(rules.name_of[card]) if effect.subject == NAMED else likeness_of(rules, state, card)
    if not _is_first_of_its_like(table, options, likeness):
        return
    if effect.does == OFFER:
        for index in range(kind.offers.start, kind.offers.stop):
            if rules.abilities[index].zone == effect.target and may_use(table, state, asking(card), index, options):
                offer(table, options, card, index, likeness)
    elif effect.target == PLAY:
        for face in range(kind.entries.start, kind.entries.stop):
            if is_in(rules, effect.cards.among, rules.faces[face].kind):
                offer(table, options, card, face, likeness)
    else:
        offer(table, options, card, 0, likeness)


@compiled
def _offer_cards(table: Table, state: GameState, options: Options, effect: Effect, asker: Viewpoint) -> None:
    rules, cards = table.rules, effect.cards
    by_kind = cards.zone == UNSEEN and not cards.only
    table.scratch.work += 3 * (rules.kind_count if by_kind else places_of(rules, state, cards))
    for place in range(rules.kind_count if by_kind else places_of(rules, state, cards)):
        card = NONE if by_kind else eligible(rules, state, cards, asker, place)
        for link in range(rules.kinds[place].cards.start, rules.kinds[place].cards.stop) if by_kind else range(0):
            if state.zone[rules.links[link]] == UNSEEN:
                card = whole(rules.links[link]) if fits(rules, state, whole(rules.links[link]), cards, asker) else NONE
                break
        if card != NONE:
            _offer_card(table, state, options, card, effect)
    if effect.is_optional or not options.count:
        offer(table, options, NONE, NONE, 0)


@compiled
def _offer_x(table: Table, state: GameState, options: Options, frame: Frame, effect: Effect) -> None:
    """The largest first."""
    rules, most = table.rules, min(frame.left, _LARGEST_X)
    if effect.x_price < 0:
        most = min(most, generic_owed(rules, state, effect.subject, effect.spell, 0))
    for x in range(most, NONE, -1):
        generic = generic_owed(rules, state, effect.subject, effect.spell, effect.x_price * x)
        is_sure = options.count > 0 and effect.x_price >= 0
        if is_sure or find_payments(table, state, effect.subject, generic, effect.spell, NONE, options, 0):
            offer(table, options, NONE, x, 0)
    if not options.count:
        offer(table, options, NONE, 0, 0)


@compiled
def _lands_in_hand(rules: Rules, state: GameState) -> int:
    return count_cards(rules, state, rules.opening.lands, asking(NONE))


@compiled
def _offer_keeping(table: Table, state: GameState, options: Options) -> None:
    rules, opening = table.rules, table.rules.opening
    is_last = state.attempt >= opening.attempt_count - 1
    is_allowed = opening.attempts[state.attempt].allows[_lands_in_hand(rules, state)]
    if is_last or (is_allowed and judge(table, state, opening.keep_rule, 0, True) == MET):
        offer(table, options, NONE, YES, 0)
    if not is_last and (opening.is_free_to_choose or not options.count):
        offer(table, options, NONE, NONE, 0)


@compiled
def pending_effect(rules: Rules, state: GameState) -> Effect:
    return rules.effects[state.frames[state.depth - 1].next]


@compiled
def list_options(table: Table, state: GameState, options: Options) -> None:
    """At least one, for a state that waits for a player. Passing or declining comes last."""
    rules = table.rules
    options.count = options.script_size = 0
    if state.waits_for == MAIN_PHASE:
        for index in range(rules.goal.abilities.start, rules.goal.abilities.stop):
            if may_use(table, state, asking(NONE), index, options):
                offer(table, options, NONE, index, 0)
        _offer_abilities(table, state, options, SORCERY_SPEED)
        offer(table, options, NONE, NONE, 0)
        return
    frame, effect = state.frames[state.depth - 1], pending_effect(rules, state)
    if frame.rivals:
        for depth in range(state.depth - 1 - frame.rivals, state.depth):
            if _is_first_of_its_like(table, options, state.frames[depth].next):
                offer(table, options, 0, depth, state.frames[depth].next)
    elif state.waits_for == PAYMENT:
        generic = generic_owed(rules, state, effect.subject, effect.spell, effect.x_price * frame.x)
        if not find_payments(table, state, effect.subject, generic, effect.spell, NONE, options, options.most_payments):
            offer(table, options, NONE, NONE, 0)
    elif effect.does <= OFFER:
        _offer_cards(table, state, options, effect, asker_of(frame))
    elif effect.does in (ADD_MANA, CHOOSE):
        for row in range(effect.rows.start, effect.rows.stop):
            if effect.does == ADD_MANA or may_use(table, state, asker_of(frame), row, options):
                offer(table, options, NONE, row, 0)
    elif effect.does == CHOOSE_X:
        _offer_x(table, state, options, frame, effect)
    elif effect.does == KEEP:
        _offer_keeping(table, state, options)
    else:
        if effect.does == SHUFFLE:
            offer(table, options, NONE, YES, 0)
        elif state.depth < MOST_FRAMES // 2 or effect.subject == MANA_SPEED:
            _offer_abilities(table, state, options, effect.subject)
        offer(table, options, NONE, NONE, 0)


@compiled
def _use(table: Table, state: GameState, card: int, index: int, is_offered: bool) -> None:
    """A spell that is cast while something else resolves waits for that to finish."""
    ability = table.rules.abilities[index]
    note(table, state, CHOSE, card, index)
    if ability.waits_on_stack:
        move(table, state, card, STACK)
        state.face[card] = ability.face
    elif ability.taps:
        state.status[card] = TAPPED
    state.resources[LAND_DROPS] -= ability.is_land_drop
    if ability.limit:
        set_mark(state, card, USED, mark_of(state, card, USED) | ability.limit)
    if is_offered:
        queue(state, ability.effects.start, ability.effects.stop, card, NONE, 0, True)
    else:
        push(table, state, ability.effects.start, ability.effects.stop, card)


@compiled
def _go_first(state: GameState, depth: int) -> None:
    chosen, top = state.frames[depth], state.frames[state.depth - 1]
    chosen.next, chosen.stop, chosen.card, top.next, top.stop, top.card = (
        top.next, top.stop, top.card, chosen.next, chosen.stop, chosen.card,
    )  # fmt: skip
    chosen.that, chosen.x, top.that, top.x, top.rivals = top.that, top.x, chosen.that, chosen.x, 0


@compiled
def _choose(table: Table, state: GameState, card: int, value: int) -> None:
    rules, opening = table.rules, table.rules.opening
    frame, effect = state.frames[state.depth - 1], pending_effect(rules, state)
    if frame.rivals:
        _go_first(state, value)
    elif effect.does in (RESPOND, OFFER) and card != NONE:
        _use(table, state, card, value, effect.does == OFFER)
        if effect.does == OFFER:
            frame.moved = 1
            go_on(state, 1)
    elif effect.does < OFFER:
        if card == NONE:
            end_selection(state, frame, effect)
        else:
            act_on(table, state, frame, effect, card, value)
    else:
        amount = frame.left
        frame.x = value if effect.does == CHOOSE_X else frame.x
        frame.moved *= effect.does != OFFER
        go_on(state, rules.abilities[value].jump if effect.does == CHOOSE else 1)
        if effect.does == ADD_MANA:
            note(table, state, MADE_MANA, amount, value)
            add_mana(rules, state, value, amount)
        elif effect.does == SHUFFLE and value == YES:
            note(table, state, CHOSE, NONE, NONE)
            shuffle(table, state)
        elif effect.does == KEEP and value == YES:
            push_all(table, state, opening.attempts[state.attempt].keeping[_lands_in_hand(rules, state)])
        elif effect.does == KEEP:
            state.attempt += 1
            push_all(table, state, opening.mulligan)


@compiled
def has_combat_ahead(rules: Rules, state: GameState) -> bool:
    """Whether passing leads to combat, and not to the end of the turn."""
    if not state.resources[COMBATS]:
        return False
    return rules.watched & (COMBAT | SECOND_MAIN) != 0 or count_cards(rules, state, rules.attackers, asking(NONE)) > 0


@compiled
def apply(table: Table, state: GameState, options: Options, number: int) -> None:
    rules, card, value = table.rules, options.items[number].card, options.items[number].value
    if state.waits_for == MAIN_PHASE:
        if value == NONE:
            push_all(table, state, rules.combat if has_combat_ahead(rules, state) else rules.end_of_turn)
        else:
            _use(table, state, card, value, False)
    elif state.waits_for != PAYMENT:
        _choose(table, state, card, value)
    elif value == NONE:
        # A source needed the card itself in the hand. Such a play is not legal, and so wins nothing.
        state.waits_for = LOST
        return
    else:
        make_payment(table, state, options, value)
        go_on(state, 1)
    advance(table, state)
