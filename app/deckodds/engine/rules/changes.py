"""The changes that cards may trigger on: to zones, to permanents and to resources."""

from deckodds.engine.rules.layout import (
    ARRIVAL,
    ARRIVED,
    ATTACKING,
    COUNTERS,
    DAMAGE,
    DAMAGE_DEALT,
    DIES,
    ENTERS,
    EXILE,
    GRAVEYARD,
    GRAVEYARD_BANS,
    GROWTH,
    HOST,
    LAND_DROPS,
    LEAVES,
    LIFE,
    LIFE_GAINED,
    LOSSES,
    NONE,
    PLAY,
    PLAYED,
    POWER,
    PRINTED_POWER,
    SINGLED_OUT,
    STACK,
    TAPPING,
    TOUGHNESS,
    USED,
    VIGILANCE,
    FaceRow,
    Rules,
)
from deckodds.engine.rules.measuring import Viewpoint, all_hold, amount_of, asking, fact_of, fits, stat_of
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import (
    CHANGED,
    ENTERED_TAPPED,
    READY,
    SPENT,
    TAPPED,
    TOOK_FACE,
    TRIGGERED,
    UNTAPPED,
    WAITING,
    GameState,
    Table,
    add_mana,
    card_at,
    is_in,
    is_spent,
    kind_now,
    kind_of,
    mark_of,
    move,
    note,
    queue,
    set_mark,
)


@compiled
def fire(table: Table, state: GameState, events: int, that: int, number: int) -> None:
    """Count these events, and queue what triggers on them. `number` is how much, or else 1."""
    rules = table.rules
    for index in range(rules.tally_count):
        tally = rules.tallies[index]
        if tally.event & events and (that == NONE or fits(rules, state, that, tally.cards, asking(NONE))):
            state.resources[tally.resource] += number
    for zone in range(PLAY, GRAVEYARD + 1):
        count = (
            state.piles[zone].count if zone <= STACK or (zone == GRAVEYARD and events & rules.watched_from_afar) else 0
        )
        table.scratch.work += 2 + count
        for place in range(count):
            card = card_at(state, zone, place)
            is_afar, asker = zone == GRAVEYARD, Viewpoint(card, that, number, 0)
            triggers = rules.kinds[kind_of(rules, card)].triggers if is_afar else rules.faces[state.face[card]].triggers
            for index in range(triggers.start, triggers.stop):
                trigger, used = rules.triggers[index], mark_of(state, card, USED)
                if not trigger.event & events or trigger.zone != zone or trigger.limit & used:
                    continue
                table.scratch.work += 10
                is_its_card = that == NONE or fits(rules, state, that, trigger.cards, asker)
                if is_its_card and all_hold(rules, state, trigger.checks, asker):
                    set_mark(state, card, USED, used | trigger.limit)
                    note(table, state, TRIGGERED, card, index)
                    queue(state, trigger.effects.start, trigger.effects.stop, card, that, number, trigger.is_plain)


@compiled
def add(table: Table, state: GameState, resource: int, amount: int) -> None:
    state.resources[resource] += amount
    if resource < LAND_DROPS and amount:
        note(table, state, CHANGED, resource, amount)
        state.is_stale = True
        state.has_lost |= state.resources[LIFE] <= 0 or state.resources[LOSSES] > 0
        event = DAMAGE_DEALT if resource == DAMAGE else LIFE_GAINED * (resource == LIFE)
        if amount > 0 and event & table.rules.watched:
            fire(table, state, event, NONE, amount)


@compiled
def tap_if_plain(rules: Rules, state: GameState, card: int) -> None:
    bundle = rules.faces[state.face[card]].plain_mana
    if bundle != NONE and state.status[card] == READY:
        state.status[card] = TAPPED
        add_mana(rules, state, bundle, 1)


@compiled
def _spill(rules: Rules, state: GameState, card: int) -> None:
    """A plain source's mana is in the pool for as long as it is not spent. From now on it is there for the phase."""
    face = rules.faces[state.face[card]]
    if face.spilt_mana != NONE and state.pool[rules.mana[rules.bundles[face.plain_mana].mana.start].type]:
        add_mana(rules, state, face.plain_mana, -1)
        add_mana(rules, state, face.spilt_mana, 1)


@compiled
def _leave_play(table: Table, state: GameState, card: int) -> None:
    rules = table.rules
    _spill(rules, state, card)
    for stat in range(POWER, TOUGHNESS + 1 if rules.live_stats & 3 else POWER):
        printed = fact_of(rules, state, card, PRINTED_POWER + stat)
        set_mark(state, card, stat, stat_of(rules, state, card, stat) - printed)
    for place in range(state.piles[PLAY].count if mark_of(state, card, SINGLED_OUT) else 0):
        other = card_at(state, PLAY, place)
        if mark_of(state, other, HOST) == card + 1:
            set_mark(state, other, HOST, 0)
    for index in range(state.delayed_count):
        delayed = state.delayed[index]
        delayed.card = NONE if delayed.card == card else delayed.card
        delayed.that = NONE if delayed.that == card else delayed.that


@compiled
def send(table: Table, state: GameState, card: int, zone: int, events: int) -> None:
    """To anywhere but play. A card that leaves play sees itself go, and any other triggers where it arrives."""
    rules, old = table.rules, state.zone[card]
    still_counts = zone == PLAYED or (zone == EXILE and (old == STACK or is_spent(state, card)))
    if zone in (GRAVEYARD, PLAYED):
        zone = EXILE if state.resources[GRAVEYARD_BANS] else GRAVEYARD
    if old == PLAY:
        events |= LEAVES | DIES * (zone == GRAVEYARD)
        if events & rules.watched:
            fire(table, state, events, card, 1)
        _leave_play(table, state, card)
    move(table, state, card, zone)
    if still_counts:
        state.status[card] = SPENT
    if old != PLAY and events & rules.watched:
        fire(table, state, events, card, 1)


@compiled
def _has_untapped_host(rules: Rules, state: GameState, face: FaceRow) -> bool:
    for index in range(rules.mana_type_count):
        if state.pool[index] and rules.mana_types[index].colours & face.host_colour:
            return True
    for place in range(state.piles[PLAY].count):
        card = card_at(state, PLAY, place)
        if state.status[card] != TAPPED and is_in(rules, face.host, kind_now(rules, state, card)):
            return True
    return False


@compiled
def enters_tapped(rules: Rules, state: GameState, card: int, face: FaceRow, is_put_tapped: bool) -> bool:
    is_tapped = is_put_tapped or face.enters_tapped or not all_hold(rules, state, face.untapped_if, asking(card))
    for index in range(face.untapped_by.start, face.untapped_by.stop):
        is_tapped &= not amount_of(rules, state, rules.checks[index].amount, asking(card))
    return is_tapped


@compiled
def arrive(table: Table, state: GameState, card: int, index: int, is_put_tapped: bool, asker: Viewpoint) -> None:
    """A card enters play with this face, or takes it on if it is there already. Its own effects are queued."""
    rules, face, is_new = table.rules, table.rules.faces[index], state.zone[card] != PLAY
    status = READY
    if enters_tapped(rules, state, card, face, is_put_tapped):
        status = TAPPED
    elif face.must_wait or (face.host != NONE and not _has_untapped_host(rules, state, face)):
        status = WAITING
    note(table, state, TOOK_FACE, card, index)
    if is_new:
        move(table, state, card, PLAY)
    state.face[card], state.status[card] = index, status
    if status == TAPPED:
        note(table, state, ENTERED_TAPPED, card, index)
    if face.notes_arrival:
        own = Viewpoint(card, asker.that, asker.x, asker.moved)
        set_mark(state, card, ARRIVED, 1)
        set_mark(state, card, GROWTH, amount_of(rules, state, face.first_growth, own))
        set_mark(state, card, COUNTERS, amount_of(rules, state, face.first_counters, own))
    queue(state, face.effects.start, face.effects.stop, card, asker.that, asker.x, face.is_plain)
    if is_new and rules.watched & (ARRIVAL | ENTERS):
        fire(table, state, ARRIVAL | ENTERS, card, 1)
    tap_if_plain(rules, state, card)


@compiled
def modify(table: Table, state: GameState, card: int, mark: int, amount: int, source: int) -> None:
    rules = table.rules
    if mark == HOST:
        if source != NONE and state.zone[source] == PLAY:
            set_mark(state, source, HOST, card + 1)
            set_mark(state, card, SINGLED_OUT, source + 1)
    elif mark != TAPPING:
        total = mark_of(state, card, mark) + amount
        set_mark(state, card, mark, max(0, total) if mark == COUNTERS else total)
        if mark == ATTACKING and stat_of(rules, state, card, VIGILANCE) <= 0:
            state.status[card] = TAPPED
    elif amount > 0:
        state.status[card] = TAPPED
    else:
        note(table, state, UNTAPPED, card, 0)
        _spill(rules, state, card)
        state.status[card] = (
            WAITING if rules.faces[state.face[card]].must_wait and mark_of(state, card, ARRIVED) else READY
        )
        tap_if_plain(rules, state, card)
