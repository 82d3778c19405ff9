"""How a question stands: each part is met, failed or still open."""

from deckodds.engine.rules.layout import (
    AT_ONCE,
    BOTTOM,
    CAST,
    COMMANDER_DAMAGE,
    COUNT,
    DAMAGE,
    DAMAGED,
    DISTINCT,
    HAND,
    INFECTED,
    NONE,
    PIECE,
    PLAYED,
    POISON,
    SOME,
    STACK,
    UNSEEN,
    VICTORY,
    WINS,
    PartRow,
    Rules,
    Span,
)
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import (
    FAILED,
    MET,
    OPEN,
    GameState,
    Table,
    card_at,
    is_in,
    is_overworked,
    is_spent,
    kind_now,
)

_DEADLY_POISON, _DEADLY_COMMANDER_DAMAGE, _LARGEST_TALLY = 10, 21, 65_535


@compiled
def _size_of(state: GameState, part: PartRow) -> int:
    return part.links.stop - part.links.start if part.pile == NONE else state.piles[part.pile].count


@compiled
def _counted(rules: Rules, state: GameState, part: PartRow, place: int) -> int:
    """The card in that place among those that the part looks at, if it counts. Otherwise `NONE`."""
    if part.pile != NONE:
        card = card_at(state, part.pile, place)
        return card if is_in(rules, part.among, kind_now(rules, state, card)) else NONE
    card = whole(rules.links[part.links.start + place])
    if part.turn >= state.turn or not part.zones & (1 << HAND | 1 << UNSEEN):
        bit = part.zones >> (PLAYED if is_spent(state, card) else whole(state.zone[card]))
    else:
        bit = state.history[card] >> 2 * part.turn + (part.zones >> UNSEEN & 1)
    return card if bit & 1 else NONE


@compiled
def _has_won(rules: Rules, state: GameState) -> bool:
    have = state.resources
    is_dead = have[DAMAGE] - have[INFECTED] >= rules.life or have[POISON] >= _DEADLY_POISON
    by_commander = max(have[COMMANDER_DAMAGE], have[COMMANDER_DAMAGE + 1]) >= _DEADLY_COMMANDER_DAMAGE
    return is_dead or by_commander or have[WINS] > 0


@compiled
def _fill_one_place(table: Table, state: GameState, pieces: Span, first: int) -> bool:
    """Find a card for a piece, by an augmenting path: cards that serve other pieces may be passed along."""
    rules, scratch = table.rules, table.scratch
    for link in range(pieces.start, pieces.stop):
        scratch.reached_from[rules.links[link]] = NONE
    scratch.reached_from[first] = scratch.queue[0] = first
    head, tail = 0, 1
    while head < tail:
        piece = scratch.queue[head]
        part = rules.parts[piece]
        head += 1
        if is_overworked(table, 2 + _size_of(state, part)):
            return False
        for place in range(_size_of(state, part)):
            card = _counted(rules, state, part, place)
            if card == NONE:
                continue
            holder = scratch.serves[card]
            if holder == NONE:
                scratch.serves[card] = piece
                while piece != first:
                    scratch.serves[scratch.reached_by[piece]] = scratch.reached_from[piece]
                    piece = scratch.reached_from[piece]
                return True
            if scratch.reached_from[holder] == NONE:
                scratch.reached_from[holder], scratch.reached_by[holder], scratch.queue[tail] = piece, card, holder
                tail += 1
    return False


@compiled
def _can_fill(table: Table, state: GameState, pieces: Span) -> bool:
    for card in range(state.card_count):
        table.scratch.serves[card] = NONE
    for link in range(pieces.start, pieces.stop):
        piece = whole(table.rules.links[link])
        for _ in range(table.rules.parts[piece].low):
            if not _fill_one_place(table, state, pieces, piece):
                return False
    return True


@compiled
def _judge_some(rules: Rules, state: GameState, part: PartRow) -> int:
    met = possible = 0
    for link in range(part.links.start, part.links.stop):
        met += state.standing[rules.links[link]] == MET
        possible += state.standing[rules.links[link]] != FAILED
    return MET if met >= part.low else OPEN if possible >= part.low else FAILED


@compiled
def _tally(rules: Rules, state: GameState, part: PartRow) -> int:
    if part.test == DAMAGED:
        return state.resources[DAMAGE]
    tally = int(part.test == VICTORY and _has_won(rules, state))
    for place in range(_size_of(state, part)):
        tally += _counted(rules, state, part, place) != NONE
    return tally


@compiled
def judge(table: Table, state: GameState, parts: Span, due_by: int, is_moment: bool) -> int:
    """The standing of the last part, which is the whole. An empty question is met.

    Parts whose turn is `due_by` or sooner are settled. `is_moment` says that nothing is in the middle of resolving.
    """
    rules, standing = table.rules, MET
    for index in range(parts.start, parts.stop):
        part = rules.parts[index]
        standing, is_due = whole(state.standing[index]), part.turn <= due_by
        table.scratch.work += 4 + _size_of(state, part)
        if part.test == SOME:
            standing = _judge_some(rules, state, part)
        elif part.turn < state.turn or part.test == PIECE:
            continue
        elif part.test == AT_ONCE:
            if standing == OPEN and is_moment and state.turn and _judge_some(rules, state, part) == MET:
                standing = FAILED if part.is_negated else MET
            elif standing == OPEN and is_due:
                standing = MET if part.is_negated else FAILED
        elif part.test == CAST:
            state.tally[index] = _tally(rules, state, part)
            if standing == OPEN and (is_due or (part.is_momentary and part.is_negated)):
                standing = MET if part.is_negated else FAILED
        else:
            is_sure = is_due or part.is_momentary
            if part.test == DISTINCT:
                holds = is_sure and _can_fill(table, state, part.links) != part.is_negated
            else:
                tally = _tally(rules, state, part)
                state.tally[index] = min(tally, _LARGEST_TALLY)
                holds = (part.low <= tally <= part.high) != part.is_negated
                is_sure |= part.may_end_early and (part.test != COUNT or not state.depth)
            standing = MET if holds and is_sure else FAILED if is_due else OPEN
        state.standing[index] = standing
    return standing


@compiled
def remember_turn(rules: Rules, state: GameState) -> None:
    """For pieces with different deadlines, which are given their cards only at the last one."""
    for card in range(rules.history_size):
        zone = whole(state.zone[card])
        state.history[card] |= (
            (HAND <= zone <= STACK or is_spent(state, card)) + 2 * (zone <= BOTTOM)
        ) << 2 * state.turn
