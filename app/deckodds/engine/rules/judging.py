"""How a question stands: each part is met, failed or still open."""

from deckodds.engine.rules.layout import (
    BOTTOM,
    CAST,
    DISTINCT,
    HAND,
    NONE,
    PIECE,
    PLAYED,
    SOME,
    UNSEEN,
    Part,
    Rules,
    Span,
)
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import FAILED, MET, OPEN, State, Table, is_overworked


@compiled
def _counts_for(state: State, part: Part, card: int) -> bool:
    if part.turn >= state.turn or not part.zones & (1 << HAND | 1 << UNSEEN):
        return part.zones >> whole(state.zone[card]) & 1 != 0
    return state.history[card] >> 2 * part.turn + (part.zones >> UNSEEN & 1) & 1 != 0


@compiled
def _fill_one_place(table: Table, state: State, pieces: Span, first: int) -> bool:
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
        if is_overworked(table, 2 + part.links.stop - part.links.start):
            return False
        for link in range(part.links.start, part.links.stop):
            card = whole(rules.links[link])
            if not _counts_for(state, part, card):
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
def _can_fill(table: Table, state: State, pieces: Span) -> bool:
    for card in range(table.rules.cards):
        table.scratch.serves[card] = NONE
    for link in range(pieces.start, pieces.stop):
        piece = whole(table.rules.links[link])
        for _ in range(table.rules.parts[piece].low):
            if not _fill_one_place(table, state, pieces, piece):
                return False
    return True


@compiled
def _judge_some(rules: Rules, state: State, part: Part) -> int:
    met = possible = 0
    for link in range(part.links.start, part.links.stop):
        met += state.standing[rules.links[link]] == MET
        possible += state.standing[rules.links[link]] != FAILED
    return MET if met >= part.low else OPEN if possible >= part.low else FAILED


@compiled
def judge(table: Table, state: State, parts: Span, turn_ends: bool) -> int:
    """The standing of the last part, which is the whole. An empty question is met."""
    rules, standing = table.rules, MET
    for index in range(parts.start, parts.stop):
        part = rules.parts[index]
        standing, is_due = whole(state.standing[index]), turn_ends and part.turn == state.turn
        table.scratch.work += 3 + (part.links.stop - part.links.start) // 2
        if part.test == SOME:
            standing = _judge_some(rules, state, part)
        elif part.test == DISTINCT:
            if is_due:
                standing = MET if _can_fill(table, state, part.links) != part.is_negated else FAILED
        elif part.test != PIECE and part.turn >= state.turn:
            tally = 0
            for link in range(part.links.start, part.links.stop):
                tally += part.zones >> whole(state.zone[rules.links[link]]) & 1
            state.tally[index] = tally
            if part.test == CAST:
                if is_due and standing == OPEN:
                    standing = MET if part.is_negated else FAILED
            elif (part.low <= tally <= part.high) != part.is_negated:
                standing = MET if is_due or (part.may_end_early and not state.depth) else OPEN
            else:
                standing = FAILED if is_due else OPEN
        state.standing[index] = standing
    return standing


@compiled
def remember_turn(rules: Rules, state: State) -> None:
    """For pieces with different deadlines, which are given their cards only at the last one."""
    for card in range(rules.history_size):
        zone = whole(state.zone[card])
        state.history[card] |= ((HAND <= zone <= PLAYED) + 2 * (zone <= BOTTOM)) << 2 * state.turn
