"""The steps that search the library, or put a card into play."""

from deckodds.engine.play.simulator.board import enter, would_enter_tapped
from deckodds.engine.play.simulator.choosing import DECLINE, WHICH_FACE, choose, is_offered, offer, pick
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking
from deckodds.engine.play.simulator.moves import from_hand, is_in, move, note, shuffle, to_hand, to_top
from deckodds.engine.play.simulator.outlook import look_ahead, worth_of
from deckodds.engine.play.simulator.position import (
    ASIDE,
    DISCARDED,
    FOUND,
    GONE,
    INTO_PLAY,
    PUT_ON_TOP,
    SHUFFLED,
    UNSEEN,
    Game,
)
from deckodds.engine.play.simulator.rules import NONE, TO_GRAVEYARD, TO_HAND, TO_PLAY, TO_PLAY_TAPPED, TO_TOP, Rules


@compiled
def _worth_in_play(rules: Rules, game: Game, play_index: int, tapped: bool) -> int:
    play, outlook = rules.plays[play_index], game.outlook
    lanes = rules.lanes_of[play.gain.colours]
    worth = 10 + 60 * play.gain.mana + 20 * filled(outlook.lanes_short, lanes) + colours_in(play.gain.colours)
    worth += 6 * filled(lacking(outlook.need_lanes, game.board_lanes), lanes)
    worth += min(play.gain.digs, 2) * (9 if outlook.shortfall else 1)
    worth += 15 * (play.gain.colours & outlook.colours_lacking != 0) + 3 * (
        play.gain.colours & ~game.board_colours != 0
    )
    game.work += 6
    if not tapped and play.gain.at_once and not would_enter_tapped(rules, game, play, NONE):
        has_a_use = game.idea_count > 1 and game.ideas[1].score > 100
        worth += 12 * has_a_use - 2 if outlook.turns_left else 200
        if not outlook.turns_left:
            pool = 0
            for place in range(game.pool_count):
                pool += rules.lanes_of[game.mana[place].pays]
            worth += 15 * filled(lacking(outlook.need_lanes, pool), lanes)
    return worth


@compiled
def _worth_put_in(rules: Rules, game: Game, kind: int, tapped: bool) -> int:
    best = 0
    for index in range(rules.kinds[kind].entries.start, rules.kinds[kind].entries.stop):
        best = max(best, _worth_in_play(rules, game, index, tapped))
    return best


@compiled
def _put_into_play(rules: Rules, game: Game, card: int, tapped: bool) -> None:
    entries = rules.kinds[rules.kind_of[card]].entries
    game.option_count = 0
    for index in range(entries.start, entries.stop):
        offer(game, index, _worth_in_play(rules, game, index, tapped), card, index, NONE)
    note(game, INTO_PLAY, card, NONE)
    enter(rules, game, card, game.options[choose(rules, game, WHICH_FACE)].play, tapped)


@compiled
def search(rules: Rules, game: Game, index: int) -> None:
    step = rules.steps[index]
    shuffle(rules, game)
    look_ahead(rules, game)
    game.option_count = 0
    game.work += rules.kind_count // 2
    for kind in range(rules.kind_count):
        copies = rules.kinds[kind].copies
        left = copies.stop - copies.start - game.taken[kind]
        if not left or not is_in(rules, step.among, kind):
            continue
        if step.to in (TO_PLAY, TO_PLAY_TAPPED):
            worth = _worth_put_in(rules, game, kind, step.to == TO_PLAY_TAPPED)
            worth += worth_of(rules, game, kind) if game.outlook.pieces_missing else 0
        else:
            worth = worth_of(rules, game, kind)
            worth = 10 - worth if step.to == TO_GRAVEYARD else worth
        offer(game, kind, 8 * worth - min(left, 7), kind, NONE, NONE)
    offer(game, DECLINE, 8 * 100 if step.to == TO_TOP else 0, NONE, NONE, NONE)
    kind = pick(rules, game, index)
    if kind != NONE:
        place = rules.kinds[kind].copies.start
        while game.state[rules.cards_by_kind[place]].zone != UNSEEN:
            place += 1
        card = rules.cards_by_kind[place]
        note(game, FOUND, card, NONE)
        if step.to == TO_HAND:
            to_hand(rules, game, card)
        elif step.to == TO_TOP:
            to_top(rules, game, card)
            note(game, PUT_ON_TOP, card, NONE)
        elif step.to == TO_GRAVEYARD:
            move(rules, game, card, GONE)
            note(game, DISCARDED, card, NONE)
        else:
            _put_into_play(rules, game, card, step.to == TO_PLAY_TAPPED)
    note(game, SHUFFLED, NONE, NONE)


@compiled
def put_in_from_hand(rules: Rules, game: Game, index: int) -> None:
    step = rules.steps[index]
    look_ahead(rules, game)
    game.option_count = 0
    for place in range(game.hand_count):
        kind = rules.kind_of[game.hand[place]]
        if is_in(rules, step.among, kind) and not is_offered(game, kind):
            offer(game, kind, _worth_put_in(rules, game, kind, step.to == TO_PLAY_TAPPED), game.hand[place], NONE, NONE)
    offer(game, DECLINE, 10, NONE, NONE, NONE)
    card = pick(rules, game, index)
    if card != NONE:
        from_hand(rules, game, card, ASIDE)
        _put_into_play(rules, game, card, step.to == TO_PLAY_TAPPED)
