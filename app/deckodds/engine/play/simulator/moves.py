"""The moves of single cards.

The library has no order. A card is picked at random at the moment when it is revealed, so no choice can depend on a
hidden card.
"""

from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.position import (
    BOTTOM,
    COMMAND,
    DREW,
    HAND,
    MOST_EVENTS,
    PUT_ON_BOTTOM,
    TOP,
    UNSEEN,
    Game,
)
from deckodds.engine.play.simulator.rules import NONE, SET_WORDS, Having, Kind, Rules

_GOLDEN, _MIX_1, _MIX_2 = -0x61C8864680B583EB, -0x40A7B892E31B1A47, -0x6B2FB644ECCEEE15


@compiled
def mixed(number: int) -> int:
    """SplitMix64's finaliser, on signed numbers."""
    number = (number ^ (number >> 30 & 0x3FFFFFFFF)) * _MIX_1
    number = (number ^ (number >> 27 & 0x1FFFFFFFFF)) * _MIX_2
    return number ^ (number >> 31 & 0x1FFFFFFFF)


@compiled
def random_below(game: Game, limit: int) -> int:
    game.random += _GOLDEN
    return (mixed(game.random) & 0xFFFFFFFF) * limit >> 32


@compiled
def is_overworked(game: Game) -> bool:
    """Such a game is thrown away, so any long loop may stop short."""
    return game.work > game.work_limit


@compiled
def is_in(rules: Rules, among: int, kind: int) -> bool:
    return rules.sets[among * SET_WORDS + (kind >> 5)] >> (kind & 31) & 1 != 0


@compiled
def note(game: Game, what: int, card: int, detail: int) -> None:
    if game.is_logged and game.event_count < MOST_EVENTS:
        event = game.events[game.event_count]
        event.what, event.card, event.detail = what, card, detail
        game.event_count += 1


@compiled
def _count_held(game: Game, kind: Kind, change: int) -> None:
    held, own = game.held, kind.held
    held.land_cards += change * own.land_cards
    held.land_tags += change * own.land_tags
    held.lands += change * own.lands
    held.extra_mana += change * own.extra_mana
    held.untapped += change * own.untapped
    held.varying += change * own.varying
    held.colours += change * own.colours
    held.helpers += change * own.helpers
    held.diggers += change * own.diggers
    held.burst += change * own.burst


@compiled
def move(rules: Rules, game: Game, card: int, zone: int) -> None:
    """Keep the counts true. The caller sees to the lists of the hand, the board, the top and the bottom."""
    state, kind = game.state[card], rules.kind_of[card]
    game.taken[kind] += (state.zone <= BOTTOM) - (zone <= BOTTOM)
    game.unseen += (zone == UNSEEN) - (state.zone == UNSEEN)
    change = (COMMAND <= zone <= HAND) - (COMMAND <= state.zone <= HAND)
    if change:
        _count_held(game, rules.kinds[kind], change)
    state.zone = zone
    if rules.kinds[kind].is_asked:
        game.is_stale = True
    if not state.is_listed:
        state.is_listed = True
        game.listed[game.listed_count] = card
        game.listed_count += 1
        if rules.kinds[kind].is_asked:
            game.asked[game.asked_count] = card
            game.asked_count += 1


@compiled
def to_hand(rules: Rules, game: Game, card: int) -> None:
    move(rules, game, card, HAND)
    game.hand[game.hand_count] = card
    game.hand_count += 1


@compiled
def from_hand(rules: Rules, game: Game, card: int, zone: int) -> None:
    """For a commander too."""
    kept = 0
    game.work += game.hand_count // 4
    for place in range(game.hand_count):
        game.hand[kept] = game.hand[place]
        kept += game.hand[place] != card
    game.hand_count = kept
    move(rules, game, card, zone)


@compiled
def to_top(rules: Rules, game: Game, card: int) -> None:
    move(rules, game, card, TOP)
    game.top[game.top_count] = card
    game.top_count += 1


@compiled
def to_bottom(rules: Rules, game: Game, card: int) -> None:
    move(rules, game, card, BOTTOM)
    game.bottom[game.bottom_count] = card
    game.bottom_count += 1
    note(game, PUT_ON_BOTTOM, card, NONE)


@compiled
def reveal(rules: Rules, game: Game) -> int:
    """The top card, which the caller must move. NONE if the library is empty.

    Picking among all the deck's places, and again if that card is out, deals two like decks the same cards.
    """
    game.work += 2
    if game.top_count:
        game.top_count -= 1
        return game.top[game.top_count]
    while game.unseen:
        card = random_below(game, rules.cards)
        if game.state[card].zone == UNSEEN:
            return card
        game.work += 1
    if not game.bottom_count:
        return NONE
    place = random_below(game, game.bottom_count)
    card = game.bottom[place]
    game.bottom_count -= 1
    game.bottom[place] = game.bottom[game.bottom_count]
    return card


@compiled
def draw(rules: Rules, game: Game, cards: int) -> None:
    for _ in range(cards):
        card = reveal(rules, game)
        if card == NONE:
            return
        to_hand(rules, game, card)
        note(game, DREW, card, NONE)


@compiled
def shuffle(rules: Rules, game: Game) -> None:
    for place in range(game.top_count):
        move(rules, game, game.top[place], UNSEEN)
    for place in range(game.bottom_count):
        move(rules, game, game.bottom[place], UNSEEN)
    game.top_count = game.bottom_count = 0


@compiled
def count_in_play(rules: Rules, game: Game, among: int, but: int) -> int:
    game.work += game.board_count // 2
    count = 0
    for place in range(game.board_count):
        card = game.board[place]
        count += card != but and is_in(rules, among, rules.kind_of[card])
    return count


@compiled
def count_in_hand(rules: Rules, game: Game, among: int, but: int) -> int:
    game.work += game.hand_count // 2
    count = 0
    for place in range(game.hand_count):
        card = game.hand[place]
        count += card != but and is_in(rules, among, rules.kind_of[card])
    return count


@compiled
def count_lands(rules: Rules, game: Game, zone: int) -> int:
    lands = 0
    for place in range(game.listed_count):
        card = game.listed[place]
        lands += game.state[card].zone == zone and rules.kinds[rules.kind_of[card]].is_land
    return lands


@compiled
def has(rules: Rules, game: Game, having: Having, but: int) -> bool:
    if having.in_hand:
        return having.low <= count_in_hand(rules, game, having.among, but) <= having.high
    return having.low <= count_in_play(rules, game, having.among, but) <= having.high


@compiled
def clear(rules: Rules, game: Game) -> None:
    """Put every card back in the library."""
    for place in range(game.listed_count):
        card = game.listed[place]
        state = game.state[card]
        state.zone, state.had, state.was_out, state.is_listed = UNSEEN, 0, 0, False
        game.taken[rules.kind_of[card]] = 0
    for link in range(rules.cast_parts.start, rules.cast_parts.stop):
        game.standing[rules.links[link]].is_paid = False
    game.work += 4 + game.listed_count
    game.listed_count = game.asked_count = game.hand_count = game.board_count = game.top_count = 0
    game.bottom_count = game.shown_count = game.pending_count = game.pool_count = game.treasures = 0
    game.board_mana = game.board_lanes = game.board_colours = 0
    held = game.held
    held.land_cards = held.land_tags = held.lands = held.extra_mana = held.untapped = 0
    held.varying = held.colours = held.helpers = held.diggers = held.burst = 0
    game.special_sources = game.most_off = game.watchers = game.payables = 0
    game.turn = game.open_turn = game.land_drops = 0
    game.unseen, game.is_stale = rules.cards, True
