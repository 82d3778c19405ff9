"""The rules of a turn: what may be played, and what playing it does."""

from deckodds.engine.play.simulator.board import alert_watchers, enter, leave, put_off, untap
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.judging import close_turn
from deckodds.engine.play.simulator.moves import count_in_hand, count_in_play, draw, from_hand, move, note
from deckodds.engine.play.simulator.paying import pay
from deckodds.engine.play.simulator.position import (
    ASIDE,
    CYCLE,
    ENDS_IN_HAND,
    ENDS_IN_PLAY,
    GOAL,
    GONE,
    IN_PLAY,
    LAND,
    PAY,
    PLAYED,
    SPELL,
    TURN_ENDS,
    Game,
)
from deckodds.engine.play.simulator.rules import AS_LAND, AS_SPELL, BY_CYCLING, DISCARD, NONE, Play, Rules
from deckodds.engine.play.simulator.steps import do_pending_steps


@compiled
def has_nothing_to_enchant(rules: Rules, game: Game, play: Play) -> bool:
    return play.enchants != NONE and not count_in_play(rules, game, play.enchants, NONE)


@compiled
def may_play(rules: Rules, game: Game, play: Play, card: int) -> bool:
    """All but whether its mana can be paid."""
    return not has_nothing_to_enchant(rules, game, play) and may_play_after_a_land(rules, game, play, card)


@compiled
def may_play_after_a_land(rules: Rules, game: Game, play: Play, card: int) -> bool:
    """As `may_play`, but an Aura may still be waiting for its land."""
    if play.how == AS_LAND and not game.land_drops:
        return False
    if (play.draws and game.draws_locked) or (play.before_drawing and game.has_drawn):
        return False
    if (play.one_a_turn and game.one_a_turn_used) or (play.first_play and game.plays_made):
        return False
    if play.once_a_turn and game.played_on[play.kind] == game.turn_stamp:
        return False
    if play.extra_cost == NONE:
        return True
    cost = rules.steps[play.extra_cost]
    if cost.does == DISCARD:
        return count_in_hand(rules, game, cost.among, card) >= cost.cards
    return count_in_play(rules, game, cost.among, NONE) >= cost.cards


@compiled
def may_use(rules: Rules, game: Game, card: int) -> bool:
    """Whether a card in play is waiting to be paid for."""
    play = rules.plays[game.state[card].play]
    return play.pay != NONE and not game.state[card].is_tapped and not (play.draws_once_paid and game.draws_locked)


@compiled
def spell_kind(play: Play) -> int:
    """Whose reductions and restricted mana a play gets."""
    return play.kind if play.how == AS_SPELL else NONE


@compiled
def act(rules: Rules, game: Game, card: int, play_index: int, part: int) -> None:
    """Play a card, use one that is in play, or pay for a `cast`, which is `part` and may have no card."""
    game.plays_made += 1
    game.work += 8
    if part != NONE:
        game.standing[part].is_paid = game.is_stale = True
    if card == NONE:
        note(game, GOAL, NONE, rules.parts[part].price)
        pay(rules, game, rules.parts[part].price, rules.parts[part].kind, NONE, NONE)
        return
    play = rules.plays[play_index]
    if game.state[card].zone == IN_PLAY:
        note(game, PAY, card, play.pay)
        pay(rules, game, play.pay, NONE, card, NONE)
        leave(rules, game, card, GONE if rules.kinds[play.kind].is_land else PLAYED)
        put_off(game, play.once_paid)
    else:
        what = LAND if play.how == AS_LAND else CYCLE if play.how == BY_CYCLING else SPELL
        note(game, what if part == NONE else GOAL, card, play.price)
        if play.how == AS_LAND:
            game.land_drops -= 1
        else:
            pay(rules, game, play.price, spell_kind(play), NONE, play.enchants)
        from_hand(rules, game, card, ASIDE)
        game.played_on[play.kind] = game.turn_stamp if play.once_a_turn else game.played_on[play.kind]
        game.one_a_turn_used |= play.one_a_turn
        if play.extra_cost != NONE:
            game.pending[0].step, game.pending[0].stop, game.pending_count = play.extra_cost, play.extra_cost + 1, 1
            do_pending_steps(rules, game)
        if play.stays:
            enter(rules, game, card, play_index, False)
        else:
            move(rules, game, card, GONE if play.how == BY_CYCLING else PLAYED)
            if play.how == AS_SPELL:
                alert_watchers(rules, game, play.kind)
            put_off(game, play.steps)
    if game.pending_count:
        do_pending_steps(rules, game)


@compiled
def start_turn(rules: Rules, game: Game) -> None:
    game.turn += 1
    game.turn_stamp += 1
    game.land_drops, game.plays_made, game.idea_count = 1, 0, 0
    game.has_drawn = game.draws_locked = False
    game.one_a_turn_used = game.turn == 1 and rules.bans_first_turn
    untap(rules, game)
    draw(rules, game, rules.first_draws if game.turn == 1 else rules.later_draws)
    if game.watchers:
        for place in range(game.board_count - 1, -1, -1):
            put_off(game, rules.plays[game.state[game.board[place]].play].each_turn)
        do_pending_steps(rules, game)


@compiled
def end_turn(rules: Rules, game: Game) -> None:
    close_turn(rules, game)
    if game.is_logged:
        for place in range(game.hand_count):
            note(game, ENDS_IN_HAND, game.hand[place], NONE)
        for place in range(game.board_count):
            note(game, ENDS_IN_PLAY, game.board[place], NONE)
        note(game, TURN_ENDS, NONE, game.treasures)
