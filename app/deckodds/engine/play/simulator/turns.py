"""Rules of thumb: what to play next. Each option gets a score, and ending the turn scores 0."""

from deckodds.engine.play.simulator.actions import may_play
from deckodds.engine.play.simulator.board import add_bundle, add_mana, would_enter_tapped
from deckodds.engine.play.simulator.choosing import DECLINE, is_offered, offer
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.ideas import HOLD, can_afford, gather_ideas, is_needed_to_cast, needs_ramp
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking, widest
from deckodds.engine.play.simulator.moves import is_overworked
from deckodds.engine.play.simulator.outlook import look_ahead
from deckodds.engine.play.simulator.paying import can_pay
from deckodds.engine.play.simulator.position import COMMAND, HAND, Game
from deckodds.engine.play.simulator.rules import AS_LAND, GENERIC, MOST_SETS, NONE, Rules
from deckodds.engine.play.simulator.sources import gather_sources

_LAND, _GOAL = 5_000, 100_000
_GOAL_CODES = 2 * MOST_SETS
_SPARE_PLAYS = 40


@compiled
def has_plays_left(rules: Rules, game: Game) -> bool:
    """A turn ends after more plays than the deck has cards, which only a loop reaches."""
    return game.plays_made < rules.cards + _SPARE_PLAYS and not is_overworked(game)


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
            allowed = _GOAL // 2
    if not allowed and game.idea_count and game.ideas[0].score > 0:
        mana = gather_sources(rules, game, NONE, not outlook.turns_left, NONE)
        for place in range(min(game.idea_count, 8)):
            idea = game.ideas[place]
            cost = rules.prices[idea.part].total
            is_in_reach = 0 < idea.score < _LAND and cost <= mana and idea.card != card
            if is_in_reach and can_afford(rules, game, place, not outlook.turns_left):
                allowed += idea.score
                mana += rules.plays[idea.play].gain.at_once - cost
    game.pool_count = pool_count
    game.board_count -= is_special
    game.special_sources -= is_special
    return allowed


@compiled
def _land_score(rules: Rules, game: Game, index: int, card: int) -> int:
    outlook, play = game.outlook, rules.plays[index]
    gain, kind = play.gain, rules.kinds[play.kind]
    if is_needed_to_cast(rules, game, play.kind):
        return HOLD
    if gain.gives_up > game.board_count:
        return HOLD
    is_tapped = would_enter_tapped(rules, game, play, card)
    lanes, short = rules.lanes_of[gain.colours], lacking(outlook.need_lanes, game.board_lanes)
    score = _LAND + _what_it_allows(rules, game, index, card, is_tapped) + 8 * filled(short, lanes) + 70 * gain.mana
    score += 12 * colours_in(gain.colours & outlook.helper_colours & ~game.board_colours)
    if gain.shuffles and game.top_count:
        score += 8
    if not outlook.turns_left:
        score += 0 if is_tapped else 300 * gain.at_once
    elif play.untapped_if.among == NONE:
        score += 60 * (not gain.at_once) - 4 * (play.pay != NONE)
    elif play.untapped_if.low:
        score += 10 if is_tapped else -2
    else:
        score += 60 if is_tapped else 40
    if widest(short) >= outlook.drops and widest(lacking(short, lanes)) == widest(short):
        # It wastes a drop that the colours need, unless ramp can bring them.
        score -= 900 if widest(lacking(short, outlook.ramp_lanes)) >= outlook.drops else 450
    if kind.helps and outlook.turns_left and rules.plays[index + 1].gain.mana > 0 and needs_ramp(game):
        score -= 100
    game.work += 10
    return score + colours_in(gain.colours & ~game.board_colours) + 5 * min(gain.digs, 3) - 20 * kind.helps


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


@compiled
def _offer_casts(rules: Rules, game: Game) -> None:
    outlook = game.outlook
    for link in range(rules.cast_parts.start, rules.cast_parts.stop):
        index = rules.links[link]
        part, standing = rules.parts[index], game.standing[index]
        if standing.is_paid or part.turn < game.turn or not part.is_desired:
            continue
        if not can_pay(rules, game, part.price, part.kind, True, NONE):
            continue
        score = _GOAL - part.turn if index == outlook.aim or outlook.turns_left else 15
        if standing.slack == NONE:
            score = HOLD
        code = _GOAL_CODES + index * MOST_SETS
        if part.among == NONE:
            offer(game, code, score, NONE, NONE, index)
        for play in range(part.parts.start, part.parts.stop):
            for place in range(game.asked_count):
                card = game.asked[place]
                is_at_hand = COMMAND <= game.state[card].zone <= HAND and rules.kind_of[card] == rules.plays[play].kind
                if is_at_hand and may_play(rules, game, rules.plays[play], card):
                    offer(game, code + play, score, card, play, index)
                    break


@compiled
def offer_ideas(rules: Rules, game: Game, best_land: int) -> None:
    is_due = not game.outlook.turns_left
    for place in range(game.idea_count):
        idea = game.ideas[place]
        urge = idea.score
        if (urge <= 0 and not game.uses_lessons) or is_offered(game, idea.code):
            continue
        if not can_afford(rules, game, place, is_due):
            if is_due or not game.uses_lessons or not can_afford(rules, game, place, True):
                continue
            urge = HOLD
        play = rules.plays[idea.play]
        digs_first = not place and play.gain.digs and not play.gain.loses_hand and game.outlook.turns_left
        if urge > 100 and best_land < _GOAL // 2 and (digs_first or play.first_play):
            urge += best_land
        offer(game, idea.code, urge, idea.card, idea.play, NONE)


@compiled
def offer_plays(rules: Rules, game: Game, mana: int) -> None:
    """All that can be done now, with ending the turn. `mana` is the most that there is."""
    game.option_count = game.idea_count = 0
    if rules.is_one_cost and mana >= rules.cheapest_cast:
        aim = rules.parts[rules.goal_parts.start]
        if can_pay(rules, game, aim.price, aim.kind, True, NONE):
            offer(game, _GOAL_CODES, _GOAL, NONE, NONE, rules.goal_parts.start)
            return
    look_ahead(rules, game)
    if mana >= rules.cheapest_cast and not rules.is_one_cost:
        _offer_casts(rules, game)
        if game.option_count == 1 and rules.goal_parts.stop - rules.goal_parts.start == 1:
            return
    gather_ideas(rules, game, mana + mana_from_a_land(game))
    best_land = offer_lands(rules, game)
    offer_ideas(rules, game, best_land)
    if not best_land or not rules.only_gains:
        offer(game, DECLINE, 0, NONE, NONE, NONE)
