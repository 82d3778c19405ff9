"""A game as the player knows it, and the plain changes to it. The unseen cards have no order, so nobody can peek."""

from typing import Annotated

from deckodds.engine.rules.layout import (
    MOST_CARDS,
    MOST_FACES,
    MOST_MANA_TYPES,
    MOST_PARTS,
    MOST_RESOURCES,
    NONE,
    NOWHERE,
    PLAY,
    TOP,
    UNSEEN,
    ZONES,
    Amount,
    Rules,
    Span,
)
from deckodds.engine.rules.records import Byte, Short, compiled, whole

MOST_FRAMES = 512
MOST_OPTIONS = 2_048
MOST_SCRIPT = 4_096
MOST_SOURCES = 128
MOST_PAYMENT_STEPS = 1_024
_MEMO_SIZE = 4_096
MIXER = 0x5851F42D4C957F2D
"""An odd number with well-mixed bits, for hashing."""
MOST_EVENTS = 20_000

# What a state waits for. The last four are the ends of a game.
MAIN_PHASE, CHOICE, PAYMENT, HIDDEN_CARDS, NEW_HAND, WON, LOST, LEFT_OUT, OVERRUN = range(9)

READY, WAITING, TAPPED = range(3)
"""A `WAITING` card is untapped, but makes no mana until the next turn."""

OPEN, MET, FAILED = range(3)

# What a log records.
MOVED, CHOSE, RESOLVED, MADE_MANA, ENTERED_TAPPED = range(5)


class Pile:
    count: int
    cards: Annotated[list[Short], MOST_CARDS]
    """On top of the library, the last is drawn first."""


class Frame:
    """Effects that are still to happen."""

    next: int
    stop: int
    card: int
    left: int
    """Of the next effect's amount. `NONE` until that begins."""
    rivals: int
    """The frames just beneath that triggered with it, and so could go first."""


class State:
    waits_for: int
    turn: int
    attempt: int
    mana: int
    card_count: int
    depth: int
    is_stale: bool
    """Whether a card that the question counts has moved since it was judged."""
    is_logged: bool
    resources: Annotated[list[int], MOST_RESOURCES]
    pool: Annotated[list[int], MOST_MANA_TYPES]
    frames: Annotated[list[Frame], MOST_FRAMES]
    piles: Annotated[list[Pile], ZONES]
    """That of `UNSEEN` has only its count."""
    zone: Annotated[list[Byte], MOST_CARDS]
    face: Annotated[list[Short], MOST_CARDS]
    status: Annotated[list[Byte], MOST_CARDS]
    standing: Annotated[list[Byte], MOST_PARTS]
    tally: Annotated[list[Short], MOST_PARTS]
    history: Annotated[list[int], MOST_CARDS]
    """Bit 2t says that the card was had at the end of turn t, and bit 2t + 1 that it was in the library."""


class Option:
    card: int
    value: int
    """An ability, a face, a bundle or a trigger; or where a payment starts in the script. `NONE` is to pass."""


class Options:
    count: int
    items: Annotated[list[Option], MOST_OPTIONS]
    most_payments: int
    """Set by the player: how many ways to pay it cares to see."""
    script_size: int
    script: Annotated[list[int], MOST_SCRIPT]


class Source:
    """The untapped copies of one face that is not plain."""

    face: int
    taps: int
    """Where its usable abilities stop in `Scratch.taps`."""
    colours: int
    most_made: int
    most_gained: int


class Tap:
    source: int
    ability: int
    times: int


class PaymentStep:
    stock: Annotated[list[int], MOST_MANA_TYPES + MOST_SOURCES]
    """The pool, and then the copies left of each source."""
    price: int
    """What is still owed, with `generic`. `NONE` between payments."""
    generic: int
    tap: int
    """What that is for. `NONE` is the cost itself."""
    made: int
    next_branch: int
    began_tap: bool


class Memo:
    """The hashes that a search has met. One may push out another, which only costs time."""

    keys: Annotated[list[int], _MEMO_SIZE]


class Event:
    what: int
    card: int
    value: int


class Scratch:
    """Working space that no rule depends on, with the count of work done and the log."""

    work: int
    work_limit: int
    clock: int
    stamps: Annotated[list[int], 3 * MOST_FACES]
    source_count: int
    sources: Annotated[list[Source], MOST_SOURCES]
    taps: Annotated[list[Tap], 4 * MOST_SOURCES]
    steps: Annotated[list[PaymentStep], MOST_PAYMENT_STEPS]
    memo: Memo
    serves: Annotated[list[int], MOST_CARDS]
    reached_from: Annotated[list[int], MOST_PARTS]
    reached_by: Annotated[list[int], MOST_PARTS]
    queue: Annotated[list[int], MOST_PARTS]
    event_count: int
    events: Annotated[list[Event], MOST_EVENTS]


class Table:
    """All that a game is played with, but for its state."""

    rules: Rules
    scratch: Scratch


@compiled
def is_overworked(table: Table, work: int) -> bool:
    """Every loop that the size of the deck does not bound charges its work here."""
    table.scratch.work += work
    return table.scratch.work > table.scratch.work_limit


@compiled
def overflow(table: Table) -> None:
    """A record is full. The request is refused, so that a game cut short is never taken for a loss."""
    table.scratch.work_limit = NONE


@compiled
def note(table: Table, state: State, what: int, card: int, value: int) -> None:
    scratch = table.scratch
    if state.is_logged and scratch.event_count < MOST_EVENTS:
        event = scratch.events[scratch.event_count]
        event.what, event.card, event.value = what, card, value
        scratch.event_count += 1


@compiled
def is_first_met(table: Table, key: int) -> bool:
    """Since the scratch's clock last ticked."""
    scratch = table.scratch
    is_first = scratch.stamps[key] != scratch.clock
    scratch.stamps[key] = scratch.clock
    return is_first


@compiled
def is_new_key(memo: Memo, key: int, search: int) -> bool:
    """Each search has a number of its own, so that the memo need never be cleared."""
    slot = key >> 40 & _MEMO_SIZE - 1
    is_new = memo.keys[slot] != key + search
    memo.keys[slot] = key + search
    return is_new


@compiled
def card_at(state: State, zone: int, place: int) -> int:
    return whole(state.piles[zone].cards[place])


@compiled
def kind_of(rules: Rules, card: int) -> int:
    return whole(rules.kind_of[card])


@compiled
def is_in(rules: Rules, among: int, kind: int) -> bool:
    return among == NONE or rules.is_member[among + kind] != 0


@compiled
def count_cards(rules: Rules, state: State, zone: int, among: int, apart_from: int) -> int:
    count = 0
    for place in range(state.piles[zone].count):
        card = card_at(state, zone, place)
        count += card != apart_from and is_in(rules, among, kind_of(rules, card))
    return count


@compiled
def amount_of(rules: Rules, state: State, amount: Amount, apart_from: int) -> int:
    if not amount.times:
        return amount.plus
    if amount.resource != NONE:
        number = state.resources[amount.resource]
    else:
        number = count_cards(rules, state, amount.zone, amount.among, apart_from)
    return max(0, amount.plus + amount.times * number)


@compiled
def all_hold(rules: Rules, state: State, checks: Span, card: int) -> bool:
    index = checks.start
    while index < checks.stop:
        check = rules.checks[index]
        if not check.low <= amount_of(rules, state, check.amount, card) <= check.high:
            return False
        index += 1
    return True


@compiled
def move(table: Table, state: State, card: int, zone: int) -> None:
    rules, old = table.rules, whole(state.zone[card])
    if old != NOWHERE:
        pile = state.piles[old]
        pile.count -= 1
        if old != UNSEEN:
            # Cards leave the top of the library from its end, so its order is kept.
            place = pile.count
            while pile.cards[place] != card:
                place -= 1
            pile.cards[place] = pile.cards[pile.count]
    note(table, state, MOVED, card, zone)
    if card >= rules.cards and zone != PLAY:
        state.zone[card] = NOWHERE
        return
    state.zone[card] = zone
    pile = state.piles[zone]
    if zone != UNSEEN:
        pile.cards[pile.count] = card
    pile.count += 1
    state.is_stale |= rules.kinds[kind_of(rules, card)].is_asked


@compiled
def move_all(table: Table, state: State, source: int, target: int) -> None:
    while state.piles[source].count:
        move(table, state, card_at(state, source, state.piles[source].count - 1), target)


@compiled
def add_mana(rules: Rules, state: State, index: int, times: int) -> None:
    bundle = rules.bundles[index]
    for each in range(bundle.mana.start, bundle.mana.stop):
        state.pool[rules.mana[each].type] += times * rules.mana[each].number
    state.mana += times * bundle.total


@compiled
def push(table: Table, state: State, effects: Span, card: int) -> None:
    if state.depth == MOST_FRAMES:
        overflow(table)
    elif effects.start < effects.stop:
        frame = state.frames[state.depth]
        frame.next, frame.stop, frame.card, frame.left, frame.rivals = effects.start, effects.stop, card, NONE, 0
        state.depth += 1


@compiled
def finish_effect(state: State) -> None:
    frame = state.frames[state.depth - 1]
    frame.next += 1
    frame.left = NONE
    state.depth -= frame.next == frame.stop


@compiled
def offer(table: Table, options: Options, card: int, value: int) -> None:
    if options.count == MOST_OPTIONS:
        overflow(table)
    else:
        options.items[options.count].card, options.items[options.count].value = card, value
        options.count += 1


@compiled
def copy_state(table: Table, state: State, copy: State) -> None:
    """Only the parts in use: a few hundred bytes."""
    rules = table.rules
    copy.waits_for, copy.turn, copy.attempt, copy.mana = state.waits_for, state.turn, state.attempt, state.mana
    copy.card_count, copy.depth, copy.is_stale = state.card_count, state.depth, state.is_stale
    for index in range(rules.resource_count):
        copy.resources[index] = state.resources[index]
    for index in range(rules.mana_type_count):
        copy.pool[index] = state.pool[index]
    for index in range(state.depth):
        copy.frames[index] = state.frames[index]
    for card in range(state.card_count):
        copy.zone[card] = state.zone[card]
    copy.piles[UNSEEN].count = state.piles[UNSEEN].count
    for zone in range(TOP, ZONES):
        copy.piles[zone].count = state.piles[zone].count
        for place in range(state.piles[zone].count):
            card = card_at(state, zone, place)
            copy.piles[zone].cards[place], copy.face[card], copy.status[card] = (
                card,
                state.face[card],
                state.status[card],
            )
    for index in range(rules.goal.given.start, rules.goal.parts.stop):
        copy.standing[index], copy.tally[index] = state.standing[index], state.tally[index]
    for card in range(rules.history_size):
        copy.history[card] = state.history[card]
    table.scratch.work += 10 + (state.card_count - state.piles[UNSEEN].count) // 2 + state.card_count // 64
    table.scratch.work += (rules.goal.parts.stop - rules.goal.given.start + rules.history_size) // 8
