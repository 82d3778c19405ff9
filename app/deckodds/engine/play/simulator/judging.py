"""How the question stands: what holds, what is out of reach, and which of its parts are still wanted."""

from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.moves import is_in, is_overworked
from deckodds.engine.play.simulator.position import BOTTOM, COMMAND, HAND, PRIZED, Game
from deckodds.engine.play.simulator.rules import (
    CAST,
    DISTINCT,
    HAD,
    IN_LIBRARY,
    IN_PRIZES,
    NONE,
    NOT,
    PIECE,
    SOME,
    Part,
    Rules,
    Span,
)

LOST = 1 << 20
"""What a part lacks when its deadline has passed."""


@compiled
def _counts_for(rules: Rules, game: Game, part: Part, card: int) -> bool:
    if not is_in(rules, part.among, rules.kind_of[card]):
        return False
    state, is_past = game.state[card], part.turn < game.open_turn
    if part.zone == IN_PRIZES:
        return state.zone == PRIZED
    if part.zone == IN_LIBRARY:
        return state.was_out >> part.turn & 1 == 0 if is_past else state.zone <= BOTTOM
    return state.had >> part.turn & 1 != 0 if is_past else state.zone >= HAND


@compiled
def _judge_count(rules: Rules, game: Game, index: int) -> int:
    part, count = rules.parts[index], 0
    for place in range(game.asked_count):
        count += _counts_for(rules, game, part, game.asked[place])
    if part.zone == IN_LIBRARY:
        # Add the cards that have never left it.
        count += part.copies
        for place in range(game.asked_count):
            count -= is_in(rules, part.among, rules.kind_of[game.asked[place]])
    game.standing[index].is_short = part.zone == HAD and count < part.low
    lacks = max(0, part.low - count, count - part.high)
    return LOST if lacks and (part.turn < game.open_turn or part.low > part.copies) else lacks


@compiled
def _fill_one_place(rules: Rules, game: Game, pieces: Span, first: int) -> bool:
    """Find a card for a piece, moving others if need be. If there is none, each piece that was tried is short."""
    for link in range(pieces.start, pieces.stop):
        game.standing[rules.links[link]].reached_from = NONE
    game.standing[first].reached_from = first
    game.queue[0], head, tail = first, 0, 1
    while head < tail:
        piece = game.queue[head]
        head += 1
        game.work += 1 + game.asked_count
        for place in range(game.asked_count):
            card = game.asked[place]
            if not _counts_for(rules, game, rules.parts[piece], card):
                continue
            holder = game.state[card].serves
            if holder == NONE:
                game.state[card].serves = piece
                while piece != first:
                    standing = game.standing[piece]
                    piece = game.state[standing.reached_by].serves = standing.reached_from
                return True
            if game.standing[holder].reached_from == NONE:
                game.standing[holder].reached_from, game.standing[holder].reached_by = piece, card
                game.queue[tail] = holder
                tail += 1
    for place in range(tail):
        part = rules.parts[game.queue[place]]
        game.standing[game.queue[place]].is_short = part.zone == HAD and part.turn >= game.open_turn
    return False


@compiled
def _judge_distinct(rules: Rules, game: Game, pieces: Span) -> int:
    """The pieces are in order of deadline."""
    for place in range(game.asked_count):
        game.state[game.asked[place]].serves = NONE
    lacks = 0
    for link in range(pieces.start, pieces.stop):
        piece = rules.links[link]
        game.standing[piece].is_short = False
        unfilled = rules.parts[piece].low
        while unfilled and not is_overworked(game) and _fill_one_place(rules, game, pieces, piece):
            unfilled -= 1
        lacks += LOST if unfilled and rules.parts[piece].turn < game.open_turn else unfilled
    return min(lacks, LOST)


@compiled
def _judge_cast(rules: Rules, game: Game, index: int) -> int:
    part, standing = rules.parts[index], game.standing[index]
    standing.is_short = False
    if standing.is_paid:
        return 0
    if part.turn < game.open_turn:
        return LOST
    if part.among != NONE:
        # Each earlier cast of the same card takes a copy first.
        spare = 0
        for place in range(game.asked_count):
            card = game.asked[place]
            spare += COMMAND <= game.state[card].zone <= HAND and is_in(rules, part.among, rules.kind_of[card])
        for link in range(rules.cast_parts.start, rules.cast_parts.stop):
            other = rules.links[link]
            if other < index and rules.parts[other].among == part.among and rules.parts[other].turn >= game.open_turn:
                spare -= not game.standing[other].is_paid
        game.work += rules.cast_parts.stop - rules.cast_parts.start
        standing.is_short = spare <= 0
    return 1 + standing.is_short


@compiled
def _judge_some(rules: Rules, game: Game, part: Part) -> int:
    """The sum over the `low` parts that lack least."""
    lacks, counted, level = 0, 0, NONE
    while counted < part.low:
        least, ties = LOST, 0
        game.work += part.parts.stop - part.parts.start
        for link in range(part.parts.start, part.parts.stop):
            own = game.standing[rules.links[link]].lacks
            if level < own < least:
                least, ties = own, 0
            ties += own == least
        if least == LOST:
            return LOST
        lacks += least * min(ties, part.low - counted)
        counted, level = counted + ties, least
    return min(lacks, LOST - 1)


@compiled
def judge(rules: Rules, game: Game, parts: Span) -> int:
    """What a condition lacks if nothing more happens. An empty one holds."""
    lacks = 0
    for index in range(parts.start, parts.stop):
        part = rules.parts[index]
        game.work += 2 + game.asked_count
        if is_overworked(game):
            return LOST
        if part.test == CAST:
            lacks = _judge_cast(rules, game, index)
        elif part.test == SOME:
            lacks = _judge_some(rules, game, part)
        elif part.test == DISTINCT:
            lacks = _judge_distinct(rules, game, part.parts)
        elif part.test == NOT:
            holds = game.standing[index - 1].lacks == 0
            lacks = (LOST if part.turn < game.open_turn else 1) if holds else 0
        elif part.test != PIECE:
            lacks = _judge_count(rules, game, index)
        game.standing[index].lacks = lacks
    return lacks


@compiled
def _list_wanted(rules: Rules, game: Game) -> None:
    """From the whole question down, the counts and casts that would bring it nearer."""
    parts = rules.goal_parts
    game.wanted_count = 0
    for index in range(parts.start, parts.stop):
        game.standing[index].slack = 0 if index == parts.stop - 1 else NONE
    for index in range(parts.stop - 1, parts.start - 1, -1):
        part, standing = rules.parts[index], game.standing[index]
        if standing.slack == NONE or (part.test != PIECE and standing.lacks in (0, LOST)):
            standing.slack = NONE
        elif part.test in (SOME, DISTINCT):
            is_choice = part.test == SOME and part.low < part.parts.stop - part.parts.start
            for link in range(part.parts.start, part.parts.stop):
                own = game.standing[rules.links[link]]
                own.slack = standing.slack + (max(0, own.lacks - standing.lacks) if is_choice else 0)
        elif part.test == CAST or (part.test != NOT and standing.is_short):
            game.wanted[game.wanted_count] = index
            game.wanted_count += 1


@compiled
def review(rules: Rules, game: Game) -> int:
    """What the question lacks, judged again only if something has changed."""
    if rules.is_for_own_sake:
        game.wanted_count = 0
        return 1
    if game.is_stale:
        judge(rules, game, rules.goal_parts)
        _list_wanted(rules, game)
        game.is_stale = False
    return game.standing[rules.goal_parts.stop - 1].lacks


@compiled
def close_turn(rules: Rules, game: Game) -> None:
    """Each card remembers where it was at this deadline."""
    if rules.deadlines >> game.turn & 1:
        for place in range(game.asked_count):
            state = game.state[game.asked[place]]
            state.had |= (state.zone >= HAND) << game.turn
            state.was_out |= (state.zone > BOTTOM) << game.turn
        game.is_stale = True
    game.open_turn = game.turn + 1
