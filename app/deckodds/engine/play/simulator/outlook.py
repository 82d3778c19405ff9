"""Rules of thumb: what the player is short of, and so what a card is worth."""

from deckodds.engine.play.simulator.board import discount, would_enter_tapped
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.judging import review
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking, widest
from deckodds.engine.play.simulator.moves import is_in, is_overworked, move
from deckodds.engine.play.simulator.position import ASIDE, HAND, Game
from deckodds.engine.play.simulator.prospects import (
    colours_in_hand,
    count_what_is_left,
    lands_in_hand,
    likely_colours,
    mana_at_hand,
    mana_beyond_gain,
    mana_in_play,
    with_lands_in_hand,
)
from deckodds.engine.play.simulator.rules import AS_LAND, CAST, NONE, Kind, Play, Rules

PIECE_WORTH = 1000
WORTH_A_DRAW = 250
"""A card worth less than this is better swapped for an unknown one."""


@compiled
def _take_aim(rules: Rules, game: Game) -> None:
    """The nearest deadline, and the cast that comes first."""
    outlook = game.outlook
    if rules.is_one_cost:
        outlook.aim, outlook.pieces_missing, outlook.turns_left = rules.goal_parts.start, 0, rules.last_turn - game.turn
        game.wanted_count, game.standing[outlook.aim].is_short = 0, False
        return
    outlook.pieces_missing = review(rules, game)
    outlook.aim, nearest, first = NONE, rules.last_turn, 0
    is_any_short = False
    for place in range(game.wanted_count):
        index = game.wanted[place]
        part, standing = rules.parts[index], game.standing[index]
        is_any_short |= standing.is_short
        if not standing.slack:
            nearest = min(nearest, part.turn)
        if part.test == CAST:
            order = (standing.slack * 64 + part.turn) * 64 - min(63, rules.prices[part.price].total)
            if outlook.aim == NONE or order < first:
                outlook.aim, first = index, order
    outlook.pieces_missing = max(1, outlook.pieces_missing - (outlook.aim != NONE)) if is_any_short else 0
    outlook.turns_left = nearest - game.turn


@compiled
def _price_aim(rules: Rules, game: Game) -> None:
    outlook = game.outlook
    outlook.aim_kind, outlook.need_mana, outlook.need_lanes = NONE, rules.usual_mana, rules.usual_lanes
    if outlook.aim != NONE:
        part = rules.parts[outlook.aim]
        price = rules.prices[part.price]
        outlook.aim_kind, outlook.need_lanes = part.kind, part.lanes
        outlook.need_mana = price.total - min(price.generic, discount(rules, game, part.kind))


@compiled
def only_waits(play: Play) -> bool:
    """Whether it does nothing in play until it is paid for."""
    return play.pay != NONE and play.abilities.start == play.abilities.stop


@compiled
def lasting_mana(rules: Rules, game: Game, play: Play) -> int:
    """What a play adds toward the aim on later turns, its reductions included."""
    mana = play.gain.mana + mana_beyond_gain(rules, game, play, NONE)
    if only_waits(play):
        mana = max(mana, play.standing_mana)
    if game.outlook.aim_kind != NONE:
        for index in range(play.reductions.start, play.reductions.stop):
            if is_in(rules, rules.reductions[index].among, game.outlook.aim_kind):
                mana += rules.reductions[index].less
    return mana


@compiled
def _mana_by_deadline(rules: Rules, game: Game, play: Play) -> int:
    """What a spell in hand can add on the turn that counts."""
    outlook, cost = game.outlook, rules.prices[play.price].total
    if cost > max(outlook.reach, 1) + 1:
        return 0
    at_once = max(0, play.gain.at_once - cost)
    if outlook.turns_left < 2:
        cost += rules.prices[play.pay].total if only_waits(play) else 0
        if game.turn and cost > mana_at_hand(game):
            return at_once
    in_time = outlook.board_mana + outlook.drops - 1 + outlook.ramp_held * (outlook.turns_left > 2)
    if outlook.turns_left < 1 or cost > in_time:
        return at_once
    return max(at_once, lasting_mana(rules, game, play) + play.gain.land_drops * (outlook.lands_held > outlook.drops))


@compiled
def look_ahead(rules: Rules, game: Game) -> None:
    """Set the cards in play and in hand against the aim, as if nothing more were drawn."""
    _take_aim(rules, game)
    _price_aim(rules, game)
    outlook = game.outlook
    last = rules.last_turn if outlook.aim == NONE else rules.parts[outlook.aim].turn
    outlook.drops = last - game.turn + game.land_drops
    held, has_drop = game.held, outlook.drops > 0
    lands, extra = lands_in_hand(rules, game)
    lands, extra = lands * has_drop, extra * has_drop
    if outlook.aim != NONE and game.turn == last:
        count_what_is_left(rules, game)
    else:
        outlook.board_mana, outlook.board_lanes = mana_in_play(rules, game)
    lanes = with_lands_in_hand(rules, game, outlook.board_lanes, outlook.drops, NONE)
    colours = game.board_colours | colours_in_hand(game) * has_drop
    game.work += 10 + game.hand_count // 2
    outlook.lands_held = lands
    outlook.reach = outlook.board_mana + game.treasures + min(lands, outlook.drops) + extra
    if lands >= outlook.drops > 0 and not held.untapped:
        outlook.reach -= 1
    outlook.lands_suffice = outlook.reach >= outlook.need_mana and not lacking(outlook.need_lanes, lanes)
    outlook.ramp_held = outlook.digs_held = outlook.dearest_helper = outlook.colours_lacking = (
        outlook.helper_colours
    ) = 0
    mana, outlook.ramp_lanes = outlook.reach, 0
    for place in range(game.hand_count if game.held.helpers else 0):
        kind = rules.kinds[rules.kind_of[game.hand[place]]]
        if not kind.helps or kind.is_land:
            continue
        play = rules.plays[kind.plays.start]
        price, more = rules.prices[play.price], _mana_by_deadline(rules, game, play)
        game.work += 3
        if more or play.gain.digs:
            outlook.dearest_helper = max(outlook.dearest_helper, price.total)
            outlook.colours_lacking |= price.colours & ~colours
            outlook.helper_colours |= price.colours
            outlook.digs_held += play.gain.digs > 0
        if more and not price.colours & ~colours:
            outlook.ramp_held += 1
            mana += more
            outlook.ramp_lanes += more * rules.lanes_of[play.gain.colours]
    outlook.mana_short = max(0, outlook.need_mana - mana)
    outlook.lanes_short = lacking(outlook.need_lanes, lanes + outlook.ramp_lanes)
    outlook.shortfall = max(outlook.mana_short, widest(outlook.lanes_short))


@compiled
def _closes_gap(game: Game, mana: int, lanes: int) -> bool:
    outlook = game.outlook
    return max(outlook.mana_short - mana, widest(lacking(outlook.lanes_short, lanes))) < outlook.shortfall


@compiled
def _land_worth(rules: Rules, game: Game, play: Play) -> int:
    outlook, gain = game.outlook, play.gain
    is_last_drop = outlook.drops == 1 and (outlook.aim != NONE or not outlook.turns_left)
    if not outlook.drops or (is_last_drop and (not gain.at_once or would_enter_tapped(rules, game, play, NONE))):
        return 5
    lanes = rules.lanes_of[likely_colours(rules, game, play, NONE, outlook.drops > 1)]
    has_drop, mana = outlook.lands_held < outlook.drops, gain.mana + mana_beyond_gain(rules, game, play, NONE)
    if play.mana_varies and mana <= 0:
        return 15
    more = mana if has_drop else mana - 1 + (outlook.reach < outlook.board_mana + outlook.drops)
    worth = 20 + 10 * filled(outlook.lanes_short, lanes) + 2 * (gain.at_once > 0) + 15 * max(0, mana - 1)
    worth += filled(lacking(outlook.need_lanes, outlook.board_lanes), lanes) + colours_in(gain.colours)
    frees_helper = gain.colours & outlook.colours_lacking or (has_drop and outlook.dearest_helper > outlook.reach)
    if outlook.aim != NONE and _closes_gap(game, more, lanes):
        return worth + 500 + 20 * (frees_helper != 0)
    if frees_helper:
        return worth + 300
    if has_drop and outlook.mana_short:
        return worth + (160 if outlook.aim == NONE or outlook.shortfall < 2 else 260)
    return worth + 30 * has_drop


@compiled
def _spell_worth(rules: Rules, game: Game, play: Play) -> int:
    outlook, gain, cost = game.outlook, play.gain, rules.prices[play.price].total
    more, worth = _mana_by_deadline(rules, game, play), 30 - min(cost, 20)
    if more and outlook.aim != NONE:
        lanes = more * rules.lanes_of[gain.colours]
        worth += 10 * more + 10 * filled(outlook.lanes_short, lanes)
        if _closes_gap(game, more, lanes):
            lands_could_do = outlook.mana_short <= outlook.drops - outlook.lands_held
            return worth + (400 if lands_could_do else 600) + 150 * (min(more, outlook.mana_short, 3) > 1)
    is_short = outlook.pieces_missing or (outlook.aim != NONE and outlook.shortfall)
    if gain.digs and is_short and cost <= outlook.reach + (outlook.lands_held < outlook.drops):
        if gain.finds_asked and outlook.pieces_missing:
            return worth + 700
        return worth + 170 + 20 * min(gain.digs, 8) - 60 * (outlook.digs_held > outlook.turns_left)
    return worth + 10 * (gain.digs > 0)


@compiled
def piece_worth(rules: Rules, game: Game, kind: int) -> int:
    """Most for a card that fills the nearest, soonest and rarest want. 0 if the question lacks no such card."""
    worth = 0
    if rules.kinds[kind].is_asked:
        game.work += game.wanted_count
        for place in range(game.wanted_count):
            part, standing = rules.parts[game.wanted[place]], game.standing[game.wanted[place]]
            if standing.is_short and is_in(rules, part.among, kind):
                own = PIECE_WORTH + 1000 - 300 * min(3, standing.slack) - 2 * min(part.copies, 30) - 20 * part.turn
                worth = max(worth, own) + 100 * (worth > 0)
    return worth


@compiled
def _worth_for_own_sake(rules: Rules, game: Game, kind: Kind) -> int:
    """The next two land drops, and then whatever can soon be cast."""
    outlook = game.outlook
    if kind.is_land:
        is_needed = outlook.lands_held < min(outlook.drops, 2) or (outlook.reach < 4 and outlook.drops > 0)
        return _land_worth(rules, game, rules.plays[kind.land_play]) % 100 + 400 * is_needed
    if kind.mana_value > outlook.reach + 1 or (kind.plays.start == kind.plays.stop and not kind.mana_value):
        return 100 - min(kind.mana_value, 20)
    is_short_of_lands = not outlook.lands_held and outlook.reach < 3 and outlook.drops > 0
    worth = WORTH_A_DRAW + 10 + min(kind.mana_value, 9) + 50 * (kind.is_ramp and game.turn < 4)
    return worth - 50 * is_short_of_lands


@compiled
def worth_of(rules: Rules, game: Game, kind: int) -> int:
    """Of one more such card in hand, by the last `look_ahead`."""
    if rules.is_for_own_sake:
        return _worth_for_own_sake(rules, game, rules.kinds[kind])
    plays, as_mana = rules.kinds[kind].plays, 0
    game.work += 2 + 6 * (plays.stop - plays.start)
    for index in range(plays.start, plays.stop):
        play = rules.plays[index]
        own = _land_worth(rules, game, play) if play.how == AS_LAND else _spell_worth(rules, game, play)
        as_mana = max(as_mana, own)
    as_piece = piece_worth(rules, game, kind)
    if as_piece:
        return as_piece + as_mana // 20
    return -100 if rules.kinds[kind].is_shunned else as_mana


@compiled
def worth_in_hand(rules: Rules, game: Game, place: int) -> int:
    """What the hand would lose with this card. It leaves the outlook as if the card were gone."""
    card, last = game.hand[place], game.hand_count - 1
    kind = rules.kind_of[card]
    is_asked = rules.kinds[kind].is_asked
    if is_overworked(game):
        return 0
    if not (is_asked or rules.is_for_own_sake) and rules.kinds[kind].plays.start == rules.kinds[kind].plays.stop:
        return 0
    game.hand[place], game.hand_count = game.hand[last], last
    move(rules, game, card, ASIDE)
    look_ahead(rules, game)
    worth = worth_of(rules, game, kind)
    game.hand[place], game.hand_count = card, last + 1
    move(rules, game, card, HAND)
    return worth
