"""Cards coming into play and leaving it, and the pool of mana that they fill.

Mana floats, so a plain source is put in the pool as soon as it is ready. It counts as tapped once that mana is spent.
"""

from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.moves import has, is_in, move, note
from deckodds.engine.play.simulator.position import ENTERED_TAPPED, IN_PLAY, MOST_MANA, MOST_PENDING, Game
from deckodds.engine.play.simulator.rules import NONE, Play, Rules, Span


@compiled
def add_mana(game: Game, pays: int, source: int) -> None:
    if game.pool_count < MOST_MANA:
        mana = game.mana[game.pool_count]
        mana.pays, mana.source, mana.only_for, mana.stage, mana.is_once = pays, source, NONE, 0, False
        game.pool_count += 1


@compiled
def add_bundle(rules: Rules, game: Game, ability: int, source: int) -> None:
    bundle = rules.abilities[ability].mana
    for place in range(bundle.start, bundle.stop):
        add_mana(game, rules.mana[place], source)


@compiled
def put_off(game: Game, steps: Span) -> None:
    """Steps are done last in, first out."""
    if steps.start < steps.stop and game.pending_count < MOST_PENDING:
        pending = game.pending[game.pending_count]
        pending.step, pending.stop = steps.start, steps.stop
        game.pending_count += 1


@compiled
def standing_lanes(rules: Rules, play: Play) -> int:
    if not play.is_plain_source:
        return play.standing_mana * rules.lanes_of[play.gain.colours]
    bundle, lanes = rules.abilities[play.abilities.start].mana, 0
    for place in range(bundle.start, bundle.stop):
        lanes += rules.lanes_of[rules.mana[place]]
    return lanes


@compiled
def count_on_board(rules: Rules, game: Game, play: Play, change: int) -> None:
    game.board_mana += change * play.standing_mana
    game.board_lanes += change * standing_lanes(rules, play)
    game.special_sources += change * (play.abilities.start < play.abilities.stop and not play.is_plain_source)
    for index in range(play.reductions.start, play.reductions.stop):
        game.most_off += change * rules.reductions[index].less
    game.watchers += change * play.watches
    game.payables += change * (play.pay != NONE)


@compiled
def would_enter_tapped(rules: Rules, game: Game, play: Play, card: int) -> bool:
    return play.enters_tapped or (play.untapped_if.among != NONE and not has(rules, game, play.untapped_if, card))


@compiled
def _has_untapped(rules: Rules, game: Game, among: int) -> bool:
    for place in range(game.board_count):
        card = game.board[place]
        if not game.state[card].is_tapped and is_in(rules, among, rules.kind_of[card]):
            return True
    return False


@compiled
def place_on_board(rules: Rules, game: Game, card: int, play_index: int) -> None:
    play = rules.plays[play_index]
    move(rules, game, card, IN_PLAY)
    game.state[card].play = play_index
    game.board[game.board_count] = card
    game.board_count += 1
    count_on_board(rules, game, play, 1)
    if play.standing_mana:
        game.board_colours |= play.gain.colours


@compiled
def alert_watchers(rules: Rules, game: Game, kind: int) -> None:
    """Put off the steps that a card of this kind sets off by entering, or by being cast."""
    for place in range(game.board_count - 1 if game.watchers else -1, -1, -1):
        watcher = rules.plays[game.state[game.board[place]].play]
        game.work += 1
        if watcher.whenever != NONE and is_in(rules, watcher.whenever, kind):
            put_off(game, watcher.triggered)


@compiled
def enter(rules: Rules, game: Game, card: int, play_index: int, tapped: bool) -> None:
    """Its own steps are left pending, on top of those that it sets off."""
    play, state = rules.plays[play_index], game.state[card]
    state.is_tapped = tapped or would_enter_tapped(rules, game, play, card)
    state.is_waiting = play.must_wait or (play.enchants != NONE and not _has_untapped(rules, game, play.enchants))
    if state.is_tapped:
        note(game, ENTERED_TAPPED, card, NONE)
    elif play.is_plain_source and not state.is_waiting:
        add_bundle(rules, game, play.abilities.start, card)
    alert_watchers(rules, game, play.kind)
    place_on_board(rules, game, card, play_index)
    put_off(game, play.steps)


@compiled
def leave(rules: Rules, game: Game, card: int, zone: int) -> None:
    """Its mana stays in the pool."""
    kept = game.board_colours = 0
    for place in range(game.board_count):
        if game.board[place] != card:
            game.board[kept] = game.board[place]
            other = rules.plays[game.state[game.board[kept]].play]
            game.board_colours |= other.gain.colours if other.standing_mana else 0
            kept += 1
    game.board_count = kept
    for place in range(game.pool_count):
        if game.mana[place].source == card:
            game.mana[place].source = NONE
    count_on_board(rules, game, rules.plays[game.state[card].play], -1)
    move(rules, game, card, zone)


@compiled
def untap(rules: Rules, game: Game) -> None:
    game.pool_count, game.holds_restricted_mana = 0, False
    game.work += 2 + game.board_count
    for place in range(game.board_count):
        card = game.board[place]
        state = game.state[card]
        state.is_tapped = state.is_waiting = False
        if rules.plays[state.play].is_plain_source:
            add_bundle(rules, game, rules.plays[state.play].abilities.start, card)


@compiled
def discount(rules: Rules, game: Game, kind: int) -> int:
    """How much less a spell of this kind costs."""
    less = 0
    if game.most_off and kind != NONE:
        game.work += game.board_count
        for place in range(game.board_count):
            reductions = rules.plays[game.state[game.board[place]].play].reductions
            for index in range(reductions.start, reductions.stop):
                if is_in(rules, rules.reductions[index].among, kind):
                    less += rules.reductions[index].less
    return less
