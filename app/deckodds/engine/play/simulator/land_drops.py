"""Rules of thumb: which land to play."""

from deckodds.engine.play.simulator.actions import has_nothing_to_enchant, may_play
from deckodds.engine.play.simulator.board import add_bundle, add_mana, count_on_board, would_enter_tapped
from deckodds.engine.play.simulator.choosing import is_offered, offer
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.ideas import HOLD, can_afford, is_needed_to_cast, needs_ramp
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking, total, widest
from deckodds.engine.play.simulator.moves import count_lands, is_in
from deckodds.engine.play.simulator.paying import can_pay
from deckodds.engine.play.simulator.position import IN_PLAY, Game
from deckodds.engine.play.simulator.prospects import (
    lanes_of_land,
    likely_colours,
    mana_beyond_gain,
    mana_in_play,
    with_lands_in_hand,
)
from deckodds.engine.play.simulator.rules import AS_LAND, GENERIC, NONE, Gain, Play, Rules
from deckodds.engine.play.simulator.sources import gather_sources

_LAND = 5_000
PAYS_THE_AIM = 50_000


@compiled
def _can_wait(gain: Gain, cost: int, turns_left: int) -> bool:
    """Whether a spell would do about as much on the next turn."""
    if turns_left > 1:
        return gain.mana <= 0 or gain.at_once >= cost
    return turns_left == 1 and gain.at_once > cost


@compiled
def _urges_met(rules: Rules, game: Game, card: int) -> int:
    """Of the spells that the mana at hand pays for once this land is in play."""
    turns_left, met, can_wait = game.outlook.turns_left, 0, 0
    mana = gather_sources(rules, game, NONE, not turns_left, NONE)
    for place in range(min(game.idea_count, 8)):
        idea = game.ideas[place]
        play, cost = rules.plays[idea.play], rules.prices[idea.part].total
        if not 0 < idea.score < _LAND or cost > mana or idea.card == card:
            continue
        if has_nothing_to_enchant(rules, game, play) and not is_in(rules, play.enchants, rules.kind_of[card]):
            continue
        if can_afford(rules, game, place, not turns_left):
            if _can_wait(play.gain, cost, turns_left) and not rules.is_for_own_sake:
                can_wait = max(can_wait, idea.score // 4)
            else:
                met += idea.score * (2 if play.gain.mana > 0 and needs_ramp(game) else 1)
            mana += play.gain.at_once - cost
    return met + can_wait


@compiled
def _what_it_allows(rules: Rules, game: Game, index: int, card: int, is_tapped: bool) -> int:
    """The urges of the spells that could follow this land."""
    outlook, play, pool_count, allowed = game.outlook, rules.plays[index], game.pool_count, 0
    is_far_off = not (game.special_sources or game.treasures) and pool_count + play.gain.at_once < outlook.need_mana
    if (is_far_off or outlook.aim == NONE) and not (game.idea_count and game.ideas[0].score > 0):
        return 0
    is_special = (
        not (is_tapped or play.is_plain_source or play.must_wait) and play.abilities.start < play.abilities.stop
    )
    if not is_tapped and play.is_plain_source and not play.must_wait:
        add_bundle(rules, game, play.abilities.start, NONE)
    elif is_special:
        # Its mana may depend on the other cards in play, so it joins them for a moment.
        state = game.state[card]
        state.play, state.is_tapped, state.is_waiting = index, False, False
        game.board[game.board_count] = card
    elif not is_tapped or play.steps.start < play.steps.stop:
        for _ in range(play.gain.at_once):
            add_mana(game, play.gain.colours | GENERIC, NONE)
    game.board_count += is_special
    game.special_sources += is_special
    if outlook.aim != NONE and not game.standing[outlook.aim].is_short:
        aim = rules.parts[outlook.aim]
        if can_pay(rules, game, aim.price, aim.kind, True, NONE):
            allowed = PAYS_THE_AIM
    if not allowed and game.idea_count and game.ideas[0].score > 0:
        allowed = _urges_met(rules, game, card)
    game.pool_count = pool_count
    game.board_count -= is_special
    game.special_sources -= is_special
    return allowed


@compiled
def _lanes_left_short(rules: Rules, game: Game, index: int, card: int) -> int:
    """After this land and the best of the others in hand. It joins the board for a moment, as they may depend on it."""
    play, state, drops = rules.plays[index], game.state[card], game.outlook.drops - 1
    if play.gain.gives_up:
        lanes = game.outlook.board_lanes + lanes_of_land(rules, game, card, True)
        return lacking(game.outlook.need_lanes, with_lands_in_hand(rules, game, lanes, drops, card))
    state.play, game.board[game.board_count] = index, card
    game.board_count += 1
    count_on_board(rules, game, play, 1)
    lanes = with_lands_in_hand(rules, game, mana_in_play(rules, game)[1], drops, card)
    count_on_board(rules, game, play, -1)
    game.board_count -= 1
    return lacking(game.outlook.need_lanes, lanes)


@compiled
def _score_for_colours(rules: Rules, game: Game, index: int, card: int) -> int:
    outlook, play = game.outlook, rules.plays[index]
    new = play.gain.colours & ~game.board_colours
    score = colours_in(new) + 12 * colours_in(new & outlook.helper_colours)
    short = lacking(outlook.need_lanes, outlook.board_lanes)
    if not short:
        return score
    lanes = rules.lanes_of[likely_colours(rules, game, play, card, outlook.turns_left > 0)]
    # With drops to spare, every land in hand is played in time, whichever goes first.
    if 1 < outlook.drops <= game.held.land_cards:
        left = _lanes_left_short(rules, game, index, card)
        score -= 150 * widest(left) + 20 * total(left)
    needs_every_drop = widest(lacking(short, outlook.ramp_lanes)) >= outlook.drops
    is_wasted = needs_every_drop and widest(lacking(short, lanes)) == widest(short)
    return score + 8 * filled(short, lanes) - 450 * is_wasted


@compiled
def _score_for_timing(game: Game, play: Play, is_tapped: bool) -> int:
    """Tapped lands go early, and an untapped one is kept for the last drop."""
    outlook = game.outlook
    if not outlook.turns_left:
        return 0 if is_tapped else 300 * play.gain.at_once
    needs_every_drop = outlook.aim != NONE and 1 < outlook.drops <= outlook.need_mana - outlook.board_mana
    score = -300 * (needs_every_drop and not is_tapped and play.gain.at_once > 0 and game.held.untapped == 1)
    if play.untapped_if.among == NONE:
        return score + 60 * (not play.gain.at_once)
    if play.untapped_if.low:
        return score + (30 if is_tapped else -2)
    return score + (60 if is_tapped else 40)


@compiled
def _land_score(rules: Rules, game: Game, index: int, card: int) -> int:
    play = rules.plays[index]
    gain, kind = play.gain, rules.kinds[play.kind]
    if is_needed_to_cast(rules, game, play.kind) or (
        gain.gives_up and gain.gives_up > count_lands(rules, game, IN_PLAY)
    ):
        return HOLD
    game.work += 10
    is_tapped = would_enter_tapped(rules, game, play, card)
    allowed = _what_it_allows(rules, game, index, card, is_tapped)
    score = _LAND + allowed + _score_for_colours(rules, game, index, card) + _score_for_timing(game, play, is_tapped)
    if play.pay != NONE and game.outlook.turns_left:
        # A fetch land goes first, unless a spell would pick its colour for it.
        score += -20 if allowed else 5
    if gain.shuffles and game.top_count:
        score += 8
    if kind.helps and game.outlook.turns_left and rules.plays[index + 1].gain.mana > 0 and needs_ramp(game):
        score -= 100
    # A land that makes nothing yet can wait for the cards that it needs.
    mana = gain.mana + mana_beyond_gain(rules, game, play, NONE)
    score -= 200 * (play.mana_varies and mana <= 0)
    return score + 70 * mana + 5 * min(gain.digs, 3) - 20 * kind.helps


@compiled
def mana_from_a_land(game: Game) -> int:
    """At most, on this turn."""
    return 1 + game.held.extra_mana + (game.held.land_cards > game.held.lands) if game.land_drops else 0


@compiled
def offer_lands(rules: Rules, game: Game) -> int:
    """Gives the best score."""
    best = 0
    for place in range(game.hand_count if game.land_drops and game.held.land_cards else 0):
        card = game.hand[place]
        kind = rules.kinds[rules.kind_of[card]]
        for index in range(kind.plays.start, kind.plays.stop if kind.is_land else 0):
            play = rules.plays[index]
            if play.how != AS_LAND or is_offered(game, index):
                continue
            if kind.is_plain_land or may_play(rules, game, play, card):
                score = _land_score(rules, game, index, card)
                offer(game, index, score, card, index, NONE)
                best = max(best, score)
    return best
