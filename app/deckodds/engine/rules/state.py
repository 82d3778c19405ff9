"""A game as the player knows it, and the plain changes to it. The unseen cards have no order, so nobody can peek."""

from typing import Annotated

from deckodds.engine.rules.layout import (
    GRAVEYARD,
    MARKS,
    MOST_CARDS,
    MOST_MANA_TYPES,
    MOST_PARTS,
    MOST_RESOURCES,
    NONE,
    NOWHERE,
    PLAY,
    STACK,
    TOP,
    UNSEEN,
    ZONES,
    Rules,
    Span,
)
from deckodds.engine.rules.records import Byte, Short, Small, compiled, whole

MOST_FRAMES = 512
MOST_WAITING = 256
MOST_OPTIONS = 2_048
MOST_SCRIPT = 4_096
MOST_SOURCES = 128
MOST_PAYMENT_STEPS = 1_024
_MEMO_SIZE = 4_096
MIXER = 0x5851F42D4C957F2D
"""An odd number with well-mixed bits, for hashing."""
MOST_EVENTS = 20_000
_LARGEST_MARK = 30_000

# What a state waits for. The last four are the ends of a game.
MAIN_PHASE, CHOICE, PAYMENT, OPPONENTS_CHOICE, HIDDEN_CARDS, NEW_HAND, WON, LOST, LEFT_OUT, OVERRUN = range(10)

READY, WAITING, TAPPED, SPENT = range(4)
"""A `WAITING` card is untapped, but makes no mana this turn. A `SPENT` one has left play, and still counts."""

OPEN, MET, FAILED = range(3)

# What a log records.
MOVED, CHOSE, RESOLVED, MADE_MANA, ENTERED_TAPPED, TOOK_FACE, TRIGGERED, CHANGED, ATTACKED, UNTAPPED = range(10)


class Pile:
    count: int
    cards: Annotated[list[Short], MOST_CARDS]
    """On top of the library, the last is drawn first."""


class Frame:
    """Effects that are still to happen."""

    next: int
    stop: int
    card: int
    that: int
    x: int
    moved: int
    picked: int
    """By the next effect, so far."""
    value: int
    laps: int
    left: int
    """Of the next effect's amount. `NONE` until that begins."""
    rivals: int
    """The frames just beneath that triggered with it, and so could go first."""


class Pending:
    """Effects that have triggered, or that wait for a later step."""

    next: int
    stop: int
    card: int
    that: int
    x: int
    is_plain: bool
    event: int
    turns: int


class Marks:
    values: Annotated[list[Small], MARKS]


class GameState:
    waits_for: int
    turn: int
    attempt: int
    mana: int
    card_count: int
    depth: int
    is_stale: bool
    """Whether a card that the question counts has moved since it was judged."""
    is_between: bool
    """Whether something has just resolved, so that waiting triggers go on the stack."""
    has_lost: bool
    was_capped: bool
    """Whether a token or a trigger found no room."""
    is_logged: bool
    waiting_count: int
    delayed_count: int
    resources: Annotated[list[int], MOST_RESOURCES]
    pool: Annotated[list[int], MOST_MANA_TYPES]
    frames: Annotated[list[Frame], MOST_FRAMES]
    waiting: Annotated[list[Pending], MOST_WAITING]
    delayed: Annotated[list[Pending], MOST_WAITING]
    piles: Annotated[list[Pile], ZONES]
    """That of `UNSEEN` has only its count."""
    zone: Annotated[list[Byte], MOST_CARDS]
    face: Annotated[list[Short], MOST_CARDS]
    status: Annotated[list[Byte], MOST_CARDS]
    marks: Annotated[list[Marks], MOST_CARDS]
    signature: Annotated[list[int], MOST_CARDS]
    """A hash of the card's marks, which is 0 if it has none."""
    was_seen: Annotated[list[Byte], MOST_CARDS]
    """Whether the card has ever left the unseen library. A copy of the state does not keep it."""
    standing: Annotated[list[Byte], MOST_PARTS]
    tally: Annotated[list[Short], MOST_PARTS]
    history: Annotated[list[int], MOST_CARDS]
    """Bit 2t says that the card was had at the end of turn t, and bit 2t + 1 that it was in the library."""


class Option:
    card: int
    value: int
    """An ability, a face, a bundle or a trigger; an X; or where a payment starts in the script. `NONE` is to pass."""
    likeness: int


class Options:
    count: int
    items: Annotated[list[Option], MOST_OPTIONS]
    most_payments: int
    """Set by the player: how many ways to pay it cares to see."""
    script_size: int
    script: Annotated[list[int], MOST_SCRIPT]


class Source:
    """Cards that are alike, and can make mana that is not plain."""

    likeness: int
    taps: int
    """Where its usable abilities stop in `Scratch.taps`."""
    colours: int
    most_made: int
    most_gained: int


class SourceUse:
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
    life: int
    next_branch: int
    began_tap: bool


class Memo:
    """The hashes that a search has met. One may push out another, which only costs time."""

    keys: Annotated[list[int], _MEMO_SIZE]


class LogEntry:
    what: int
    card: int
    value: int


class Scratch:
    """Working space that no rule depends on, with the count of work done and the log."""

    work: int
    work_limit: int
    clock: int
    source_count: int
    sources: Annotated[list[Source], MOST_SOURCES]
    taps: Annotated[list[SourceUse], 4 * MOST_SOURCES]
    steps: Annotated[list[PaymentStep], MOST_PAYMENT_STEPS]
    memo: Memo
    serves: Annotated[list[int], MOST_CARDS]
    reached_from: Annotated[list[int], MOST_PARTS]
    reached_by: Annotated[list[int], MOST_PARTS]
    queue: Annotated[list[int], MOST_PARTS]
    event_count: int
    events: Annotated[list[LogEntry], MOST_EVENTS]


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
def note(table: Table, state: GameState, what: int, card: int, value: int) -> None:
    scratch = table.scratch
    if state.is_logged and scratch.event_count < MOST_EVENTS:
        event = scratch.events[scratch.event_count]
        event.what, event.card, event.value = what, card, value
        scratch.event_count += 1


@compiled
def scrambled(number: int) -> int:
    """For hashes that are summed."""
    number = (whole(number) + 1) * MIXER
    return number * (number >> 29)


@compiled
def is_known_key(memo: Memo, key: int, search: int) -> bool:
    """Each search has a number of its own, so that the memo need never be cleared."""
    return memo.keys[key >> 40 & _MEMO_SIZE - 1] == key + search


@compiled
def is_new_key(memo: Memo, key: int, search: int) -> bool:
    """It is known from now on."""
    is_new = not is_known_key(memo, key, search)
    memo.keys[key >> 40 & _MEMO_SIZE - 1] = key + search
    return is_new


@compiled
def card_at(state: GameState, zone: int, place: int) -> int:
    return whole(state.piles[zone].cards[place])


@compiled
def kind_of(rules: Rules, card: int) -> int:
    return whole(rules.kind_of[card])


@compiled
def has_face(rules: Rules, state: GameState, card: int) -> bool:
    return PLAY <= state.zone[card] <= STACK or card >= rules.cards


@compiled
def kind_now(rules: Rules, state: GameState, card: int) -> int:
    """A token, a copy or an Adventure is of its face's kind."""
    return rules.faces[state.face[card]].kind if has_face(rules, state, card) else kind_of(rules, card)


@compiled
def is_in(rules: Rules, among: int, kind: int) -> bool:
    return among == NONE or rules.is_member[among + kind] != 0


@compiled
def mark_of(state: GameState, card: int, mark: int) -> int:
    return whole(state.marks[card].values[mark]) if state.zone[card] != UNSEEN else 0


@compiled
def set_mark(state: GameState, card: int, mark: int, value: int) -> None:
    value = max(-_LARGEST_MARK, min(value, _LARGEST_MARK))
    state.signature[card] += (value - whole(state.marks[card].values[mark])) * scrambled(mark)
    state.marks[card].values[mark] = value


@compiled
def likeness_of(rules: Rules, state: GameState, card: int) -> int:
    """Cards with the same number can stand in for each other."""
    zone = whole(state.zone[card])
    if zone == UNSEEN:
        return kind_of(rules, card) << 8
    own = whole(state.face[card]) if zone == PLAY else kind_of(rules, card)
    return state.signature[card] + (own << 8 | zone << 4 | whole(state.status[card]))


@compiled
def move(table: Table, state: GameState, card: int, zone: int) -> None:
    """A card keeps its marks as it leaves play, so that its last power and counters can be read."""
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
    if state.signature[card] and old != PLAY and not (old == STACK and zone == PLAY):
        state.signature[card] = 0
        for mark in range(MARKS):
            state.marks[card].values[mark] = 0
    state.is_stale |= rules.judges_every_move or rules.kinds[kind_of(rules, card)].is_asked
    if card >= rules.cards and zone != PLAY:
        state.zone[card], state.status[card] = NOWHERE, SPENT
        return
    state.zone[card], state.was_seen[card] = zone, True
    pile = state.piles[zone]
    if zone != UNSEEN:
        pile.cards[pile.count], state.status[card] = card, READY
    pile.count += 1


@compiled
def is_spent(state: GameState, card: int) -> bool:
    return GRAVEYARD <= state.zone[card] < NOWHERE and state.status[card] == SPENT


@compiled
def move_all(table: Table, state: GameState, source: int, target: int) -> None:
    while state.piles[source].count:
        move(table, state, card_at(state, source, state.piles[source].count - 1), target)


@compiled
def add_mana(rules: Rules, state: GameState, index: int, times: int) -> None:
    bundle = rules.bundles[index]
    for each in range(bundle.mana.start, bundle.mana.stop):
        state.pool[rules.mana[each].type] += times * rules.mana[each].number
    state.mana += times * bundle.total


@compiled
def push(table: Table, state: GameState, start: int, stop: int, card: int) -> None:
    if state.depth == MOST_FRAMES:
        overflow(table)
    elif start < stop:
        frame = state.frames[state.depth]
        frame.next, frame.stop, frame.card, frame.left, frame.rivals = start, stop, card, NONE, 0
        frame.that, frame.x, frame.moved, frame.laps = NONE, 0, 0, 0
        state.depth += 1


@compiled
def push_all(table: Table, state: GameState, effects: Span) -> None:
    push(table, state, effects.start, effects.stop, NONE)


@compiled
def queue(state: GameState, start: int, stop: int, card: int, that: int, x: int, is_plain: bool) -> None:
    """These effects go on the stack once whatever is resolving is done."""
    if state.waiting_count == MOST_WAITING:
        state.was_capped = True
    elif start < stop:
        new = state.waiting[state.waiting_count]
        new.next, new.stop, new.card, new.that, new.x, new.is_plain = start, stop, card, that, x, is_plain
        state.waiting_count += 1


@compiled
def go_on(state: GameState, jump: int) -> None:
    frame = state.frames[state.depth - 1]
    frame.next += jump
    frame.left = NONE
    if frame.next == frame.stop:
        state.depth -= 1
        state.is_between = True


@compiled
def offer(table: Table, options: Options, card: int, value: int, likeness: int) -> None:
    if options.count == MOST_OPTIONS:
        overflow(table)
    else:
        option = options.items[options.count]
        option.card, option.value, option.likeness = card, value, likeness
        options.count += 1


@compiled
def _copy_card(state: GameState, copy: GameState, card: int) -> None:
    copy.face[card], copy.status[card] = state.face[card], state.status[card]
    if state.signature[card] != copy.signature[card]:
        copy.signature[card], copy.marks[card] = state.signature[card], state.marks[card]


@compiled
def copy_state(table: Table, state: GameState, copy: GameState) -> None:
    """Only the parts in use: a few hundred bytes."""
    rules = table.rules
    copy.waits_for, copy.turn, copy.attempt, copy.mana = state.waits_for, state.turn, state.attempt, state.mana
    copy.card_count, copy.depth, copy.is_stale = state.card_count, state.depth, state.is_stale
    copy.is_between, copy.has_lost, copy.was_capped = state.is_between, state.has_lost, state.was_capped
    copy.waiting_count, copy.delayed_count = state.waiting_count, state.delayed_count
    for index in range(rules.resource_count):
        copy.resources[index] = state.resources[index]
    for index in range(rules.mana_type_count):
        copy.pool[index] = state.pool[index]
    for index in range(state.depth):
        copy.frames[index] = state.frames[index]
    for index in range(state.waiting_count):
        copy.waiting[index] = state.waiting[index]
    for index in range(state.delayed_count):
        copy.delayed[index] = state.delayed[index]
    for card in range(state.card_count):
        copy.zone[card] = state.zone[card]
    for card in range(rules.cards, state.card_count):
        _copy_card(state, copy, card)
    copy.piles[UNSEEN].count = state.piles[UNSEEN].count
    for zone in range(TOP, ZONES):
        copy.piles[zone].count = state.piles[zone].count
        for place in range(state.piles[zone].count):
            copy.piles[zone].cards[place] = card = card_at(state, zone, place)
            _copy_card(state, copy, card)
    for index in range(rules.goal.given.start, rules.goal.parts.stop):
        copy.standing[index], copy.tally[index] = state.standing[index], state.tally[index]
    for card in range(rules.history_size):
        copy.history[card] = state.history[card]
    table.scratch.work += 14 + 2 * (state.card_count - state.piles[UNSEEN].count) // 3 + state.card_count // 64
    table.scratch.work += (rules.goal.parts.stop - rules.goal.given.start + rules.history_size) // 8
    table.scratch.work += state.depth + state.waiting_count + state.delayed_count


@compiled
def fingerprint(table: Table, state: GameState) -> int:
    """A hash that is the same for positions that differ only in which copy of a card is where."""
    rules, key = table.rules, state.turn + (state.delayed_count << 8) + (state.depth << 20)
    for index in range(rules.resource_count):
        key = key * MIXER + state.resources[index]
    for index in range(rules.mana_type_count):
        key = key * MIXER + state.pool[index]
    for index in range(rules.goal.parts.start, rules.goal.parts.stop):
        key = key * MIXER + whole(state.standing[index])
    for zone in range(TOP, ZONES):
        for place in range(state.piles[zone].count):
            key += scrambled(likeness_of(rules, state, card_at(state, zone, place)) + (place << 32) * (zone == TOP))
    table.scratch.work += 10 + state.card_count - state.piles[UNSEEN].count
    return scrambled(key)
