"""The steps that search the library, or put a card into play."""

from deckodds.engine.play.simulator.board import enter, would_enter_tapped
from deckodds.engine.play.simulator.choosing import DECLINE, WHICH_FACE, choose, is_offered, offer, pick
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking
from deckodds.engine.play.simulator.moves import from_hand, is_in, move, note, shuffle, to_hand, to_top
from deckodds.engine.play.simulator.outlook import look_ahead, worth_of
from deckodds.engine.play.simulator.position import (
    ASIDE,
    COMMAND,
    DISCARDED,
    FOUND,
    GONE,
    HAND,
    INTO_PLAY,
    PUT_ON_TOP,
    SHUFFLED,
    UNSEEN,
    Game,
)
from deckodds.engine.play.simulator.prospects import colours_in_hand, likely_colours, mana_at_hand, mana_beyond_gain
from deckodds.engine.play.simulator.rules import NONE, TO_GRAVEYARD, TO_HAND, TO_PLAY, TO_PLAY_TAPPED, TO_TOP, Rules


@compiled
def _urge_it_frees(rules: Rules, game: Game, colours: int) -> int:
    """For the keenest spell that one more mana of these colours would bring within reach."""
    for place in range(game.pool_count):
        colours |= game.mana[place].pays
    colours |= game.board_colours if game.special_sources else 0
    colours |= colours_in_hand(game) if game.land_drops else 0
    for place in range(min(game.idea_count, 4)):
        idea = game.ideas[place]
        price = rules.prices[idea.part]
        is_in_reach = game.pool_count < price.total <= mana_at_hand(game) + 1 and not price.colours & ~colours
        if is_in_reach and idea.score > 0 and COMMAND <= game.state[idea.card].zone <= HAND:
            return idea.score
    return 0


@compiled
def _worth_in_play(rules: Rules, game: Game, play_index: int, tapped: bool) -> int:
    play, outlook = rules.plays[play_index], game.outlook
    gain, lanes = play.gain, rules.lanes_of[likely_colours(rules, game, play, NONE, False)]
    new = gain.colours & ~game.board_colours
    for_the_aim = filled(lacking(outlook.need_lanes, outlook.board_lanes), lanes)
    mana = gain.mana + mana_beyond_gain(rules, game, play, NONE)
    if play.mana_varies and mana <= 0:
        return 5
    worth = 10 + 60 * mana + 20 * filled(outlook.lanes_short, lanes) + 8 * for_the_aim + colours_in(gain.colours)
    worth += min(gain.digs, 2) * (9 if outlook.shortfall else 1)
    worth += 15 * (gain.colours & outlook.colours_lacking != 0) + 6 * colours_in(new & outlook.helper_colours)
    worth += 3 * (new != 0)
    game.work += 6
    if tapped or not gain.at_once or would_enter_tapped(rules, game, play, NONE):
        return worth
    if rules.is_for_own_sake:
        # These games measure the mana that could be made, whether or not a spell wants it.
        return worth + 30 + _urge_it_frees(rules, game, gain.colours) // 32
    if outlook.turns_left:
        return worth + _urge_it_frees(rules, game, gain.colours) // 32 - 2
    return worth + 200 + 15 * for_the_aim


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
            note(game, SHUFFLED, NONE, NONE)
            to_top(rules, game, card)
            note(game, PUT_ON_TOP, card, NONE)
            return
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
