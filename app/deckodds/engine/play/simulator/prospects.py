"""Rules of thumb: the colours that the cards in play and the lands in hand will make by the deadline."""

from deckodds.engine.play.simulator.board import would_enter_tapped
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import capped, lacking, total
from deckodds.engine.play.simulator.position import Game
from deckodds.engine.play.simulator.rules import COLOURED, NONE, Play, Rules
from deckodds.engine.play.simulator.sources import is_usable


@compiled
def likely_colours(rules: Rules, game: Game, play: Play, card: int, has_time: bool) -> int:
    """For the aim, as things stand. With `has_time`, a land that can be traded for a tapped one has its colours."""
    colours = play.gain.colours
    if not play.colours_vary:
        return colours
    game.work += 4
    for index in range(play.abilities.start, play.abilities.stop):
        ability = rules.abilities[index]
        if ability.price == NONE and is_usable(rules, game, ability, card, game.outlook.aim_kind, True):
            for place in range(ability.mana.start, ability.mana.stop):
                colours |= rules.mana[place] & COLOURED
    if has_time and play.pay != NONE and not rules.prices[play.pay].total:
        colours |= play.gain_once_paid.colours
    return colours


@compiled
def lanes_in_play(rules: Rules, game: Game) -> int:
    lanes = game.board_lanes
    for place in range(game.board_count if game.special_sources else 0):
        card = game.board[place]
        play = rules.plays[game.state[card].play]
        if play.colours_vary:
            colours = likely_colours(rules, game, play, card, game.outlook.turns_left > 0)
            lanes += play.standing_mana * (rules.lanes_of[colours] - rules.lanes_of[play.gain.colours])
    return lanes


@compiled
def colours_in_hand(game: Game) -> int:
    """Of its lands."""
    colours = 0
    for colour in range(6):
        colours |= (game.held.colours >> 10 * colour & 1023 != 0) << colour
    return colours


@compiled
def mana_at_hand(game: Game) -> int:
    """Roughly what there is still to spend on this turn."""
    lands = min(game.land_drops, game.held.land_cards)
    return game.pool_count + game.special_sources + game.treasures + game.payables + lands


@compiled
def count_what_is_left(rules: Rules, game: Game) -> None:
    """On the turn that counts, mana that is spent or not yet ready is no help."""
    outlook = game.outlook
    outlook.board_mana, outlook.board_lanes = game.pool_count, 0
    game.work += game.pool_count + game.board_count // 2
    for place in range(game.pool_count):
        outlook.board_lanes += rules.lanes_of[game.mana[place].pays]
    for place in range(game.board_count if game.special_sources or game.payables else 0):
        card = game.board[place]
        state = game.state[card]
        play = rules.plays[state.play]
        has_taps = play.abilities.start < play.abilities.stop
        if not (play.is_plain_source or state.is_tapped or (state.is_waiting and has_taps)):
            mana = play.standing_mana if has_taps else min(play.standing_mana, play.gain_once_paid.at_once)
            outlook.board_mana += mana
            outlook.board_lanes += mana * rules.lanes_of[likely_colours(rules, game, play, card, False)]


@compiled
def _lanes_of_land(rules: Rules, game: Game, card: int, has_time: bool) -> int:
    kind = rules.kinds[rules.kind_of[card]]
    return rules.lanes_of[kind.land_colours | likely_colours(rules, game, rules.plays[kind.land_play], card, has_time)]


@compiled
def with_lands_in_hand(rules: Rules, game: Game, lanes: int, drops: int, but: int) -> int:
    """The lanes after so many more land drops, the last of which counts only if it enters untapped."""
    short, in_hand, lands = lacking(game.outlook.need_lanes, lanes), 0, 0
    if not (short and drops):
        return lanes
    game.work += game.hand_count
    for place in range(game.hand_count):
        card = game.hand[place]
        if card != but and rules.kinds[rules.kind_of[card]].is_land:
            in_hand += _lanes_of_land(rules, game, card, True)
            lands += 1
    best = capped(in_hand, drops - 1)
    for place in range(game.hand_count if lands >= drops and lacking(short, best) else 0):
        card = game.hand[place]
        kind = rules.kinds[rules.kind_of[card]]
        if card == but or not kind.held.untapped:
            continue
        game.work += 4
        if drops == 1 and would_enter_tapped(rules, game, rules.plays[kind.land_play], card):
            continue
        before = capped(in_hand - _lanes_of_land(rules, game, card, True), drops - 1)
        with_it = before + _lanes_of_land(rules, game, card, False)
        if total(lacking(short, with_it)) < total(lacking(short, best)):
            best = with_it
    return lanes + best
