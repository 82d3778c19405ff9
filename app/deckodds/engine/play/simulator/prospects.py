"""Rules of thumb: the mana that the cards in play and the lands in hand will make by the deadline."""

from deckodds.engine.play.simulator.board import standing_lanes, would_enter_tapped
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import capped, lacking, total
from deckodds.engine.play.simulator.moves import is_in
from deckodds.engine.play.simulator.position import Game
from deckodds.engine.play.simulator.rules import COLOURED, NONE, Ability, Play, Rules
from deckodds.engine.play.simulator.sources import ANY_SPELL, is_usable, mana_made

_MOST_COUNTED = 12


@compiled
def _serves_the_aim(rules: Rules, game: Game, ability: Ability, card: int) -> bool:
    return is_usable(rules, game, ability, card, ANY_SPELL if game.outlook.aim == NONE else game.outlook.aim_kind, True)


@compiled
def mana_beyond_gain(rules: Rules, game: Game, play: Play, card: int) -> int:
    """How much more it makes for the aim, as things stand, than usual. `card` is NONE if it is not in play."""
    if not play.mana_varies:
        return 0
    game.work += 4
    most = 0
    for index in range(play.abilities.start, play.abilities.stop):
        ability = rules.abilities[index]
        if _serves_the_aim(rules, game, ability, card):
            made = mana_made(rules, game, ability)
            made += card == NONE and ability.per != NONE and is_in(rules, ability.per, play.kind)
            most = max(most, made - (0 if ability.price == NONE else rules.prices[ability.price].total))
    return min(most, _MOST_COUNTED) - play.standing_mana


@compiled
def likely_colours(rules: Rules, game: Game, play: Play, card: int, has_time: bool) -> int:
    """For the aim, as things stand. With `has_time`, a land that can be traded for a tapped one has its colours."""
    colours = play.gain.colours
    if not play.mana_varies:
        return colours
    game.work += 4
    for index in range(play.abilities.start, play.abilities.stop):
        ability = rules.abilities[index]
        if ability.price == NONE and _serves_the_aim(rules, game, ability, card):
            for place in range(ability.mana.start, ability.mana.stop):
                colours |= rules.mana[place] & COLOURED
    if has_time and play.pay != NONE and not rules.prices[play.pay].total:
        colours |= play.gain_once_paid.colours
    return colours


@compiled
def mana_in_play(rules: Rules, game: Game) -> tuple[int, int]:
    """What the board makes for the aim on a later turn, and its lanes."""
    mana, lanes = game.board_mana, game.board_lanes
    for place in range(game.board_count if game.special_sources else 0):
        card = game.board[place]
        play = rules.plays[game.state[card].play]
        if play.mana_varies:
            more = mana_beyond_gain(rules, game, play, card)
            colours = likely_colours(rules, game, play, card, game.outlook.turns_left > 0)
            mana += more
            lanes += (play.standing_mana + more) * rules.lanes_of[colours] - standing_lanes(rules, play)
    return mana, lanes


@compiled
def lands_in_hand(rules: Rules, game: Game) -> tuple[int, int]:
    """Those that would make mana, and what they would make beyond one each."""
    lands, extra = game.held.lands, game.held.extra_mana
    for place in range(game.hand_count if game.held.varying else 0):
        kind = rules.kinds[rules.kind_of[game.hand[place]]]
        if kind.held.varying:
            play = rules.plays[kind.land_play]
            mana = play.gain.mana + mana_beyond_gain(rules, game, play, NONE)
            lands += (mana > 0) - kind.held.lands
            extra += max(0, mana - 1) - kind.held.extra_mana
    return lands, extra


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
            mana += mana_beyond_gain(rules, game, play, card)
            outlook.board_mana += mana
            outlook.board_lanes += mana * rules.lanes_of[likely_colours(rules, game, play, card, False)]


@compiled
def lanes_of_land(rules: Rules, game: Game, card: int, has_time: bool) -> int:
    kind = rules.kinds[rules.kind_of[card]]
    play = rules.plays[kind.land_play]
    if play.mana_varies and play.standing_mana + mana_beyond_gain(rules, game, play, NONE) <= 0:
        return 0
    colours = kind.land_colours | likely_colours(rules, game, play, card, has_time)
    # A bounce land takes another's place, so only its new colours are a gain.
    return rules.lanes_of[colours & ~game.board_colours if play.gain.gives_up else colours]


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
            in_hand += lanes_of_land(rules, game, card, True)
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
        before = capped(in_hand - lanes_of_land(rules, game, card, True), drops - 1)
        with_it = before + lanes_of_land(rules, game, card, False)
        if total(lacking(short, with_it)) < total(lacking(short, best)):
            best = with_it
    return lanes + best
