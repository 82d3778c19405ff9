"""Rules of thumb: what to play next. Each option gets a score, and ending the turn scores 0."""

from deckodds.engine.play.simulator.actions import may_play, may_use, spell_kind
from deckodds.engine.play.simulator.board import add_bundle, add_mana, would_enter_tapped
from deckodds.engine.play.simulator.choosing import DECLINE, is_offered, offer
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking, widest
from deckodds.engine.play.simulator.outlook import WORTH_A_DRAW, lasting_mana, look_ahead, worth_of
from deckodds.engine.play.simulator.paying import can_pay, gather_sources
from deckodds.engine.play.simulator.position import COMMAND, HAND, IN_PLAY, MOST_OPTIONS, Game, is_in
from deckodds.engine.play.simulator.rules import AS_LAND, GENERIC, MOST_SETS, NONE, Gain, Play, Rules

_HOLD = -5
"""For a play that the rules of thumb would not make, though practice may."""

_LAND, _GOAL = 5_000, 100_000
_USE_CODES, _GOAL_CODES = MOST_SETS, 2 * MOST_SETS


@compiled
def _holds_a_piece(rules: Rules, game: Game) -> bool:
    place = 0
    while place < game.hand_count and not rules.kinds[rules.kind_of[game.hand[place]]].is_asked:
        place += 1
    return place < game.hand_count


@compiled
def _urge_to_dig(rules: Rules, game: Game, gain: Gain, cost: int) -> int:
    outlook = game.outlook
    needs_mana = outlook.aim != NONE and (outlook.shortfall > 0 or not outlook.turns_left)
    if not gain.digs or not (outlook.pieces_missing or needs_mana):
        return _HOLD
    if gain.loses_hand:
        return _HOLD if outlook.turns_left and (outlook.aim != NONE or _holds_a_piece(rules, game)) else 100
    if gain.finds == NONE:
        return 400 + 10 * min(gain.digs, 8) + (min(cost, 9) if outlook.turns_left else -15 * min(cost, 9))
    if gain.to_top and not outlook.turns_left:
        return 30
    if gain.finds_asked and outlook.pieces_missing:
        return 560 if outlook.pieces_missing == 1 else 390
    return 490 if gain.finds_mana and (needs_mana or outlook.dearest_helper > outlook.reach) else 50


@compiled
def _urge(rules: Rules, game: Game, gain: Gain, mana: int, cost: int) -> int:
    """How much the player wants a play that adds `mana` on later turns."""
    outlook = game.outlook
    spare_lands = min(gain.land_drops, outlook.lands_held - game.land_drops)
    mana, at_once = mana + max(0, spare_lands), gain.at_once + max(0, spare_lands)
    urge = _urge_to_dig(rules, game, gain, cost)
    lanes = max(mana, at_once) * rules.lanes_of[gain.colours]
    if outlook.aim == NONE and not outlook.pieces_missing:
        return _HOLD
    if mana > 0 and outlook.turns_left:
        is_needed = outlook.aim != NONE and not outlook.lands_suffice
        ramp = (600 if is_needed else 300) + 40 * mana + min(cost, 9) + 200 * (at_once >= cost)
        if is_needed and not outlook.mana_short and outlook.reach >= outlook.need_mana and not lanes:
            ramp = 300
        if is_needed or outlook.pieces_missing or game.wanted_count > 1:
            urge = max(urge, ramp + 10 * filled(lacking(outlook.need_lanes, game.board_lanes), lanes))
    elif at_once and not outlook.turns_left:
        urge = max(urge, 800 - min(cost, 9) if at_once > cost else 700 if at_once == cost else 200)
    elif mana > 0 and game.turn < rules.last_turn:
        urge = max(urge, 20)
    if gain.shuffles and game.top_count and outlook.turns_left and urge > 0:
        is_top_wanted = worth_of(rules, game, rules.kind_of[game.top[game.top_count - 1]]) >= WORTH_A_DRAW
        return _HOLD if is_top_wanted and mana <= 0 else urge
    return urge


@compiled
def _note_idea(game: Game, code: int, urge: int, card: int, play: int, price: int) -> None:
    """Ideas are kept in order of urge. An idea's `part` is its price."""
    place = game.idea_count
    if place == MOST_OPTIONS:
        return
    game.idea_count += 1
    while place and game.ideas[place - 1].score < urge:
        later, earlier = game.ideas[place], game.ideas[place - 1]
        later.code, later.score, later.card = earlier.code, earlier.score, earlier.card
        later.play, later.part = earlier.play, earlier.part
        place -= 1
    game.work += 4 + game.idea_count - place
    idea = game.ideas[place]
    idea.code, idea.score, idea.card, idea.play, idea.part = code, urge, card, play, price


@compiled
def _is_needed_to_cast(rules: Rules, game: Game, kind: int) -> bool:
    """Whether a card in hand must stay there for a `cast`."""
    if not rules.kinds[kind].is_asked or game.outlook.aim == NONE:
        return False
    among, copies = rules.parts[game.outlook.aim].among, 0
    for place in range(game.hand_count):
        copies += rules.kind_of[game.hand[place]] == kind
    return among != NONE and copies < 2 and is_in(rules, among, kind)


@compiled
def _think_of_card(rules: Rules, game: Game, card: int) -> None:
    kind = rules.kind_of[card]
    for index in range(rules.kinds[kind].plays.start, rules.kinds[kind].plays.stop):
        play = rules.plays[index]
        if play.how == AS_LAND or not may_play(rules, game, play, card):
            continue
        cost = rules.prices[play.price].total
        urge = _urge(rules, game, play.gain, lasting_mana(rules, game, play), cost)
        if urge > 0:
            urge += 300 * (play.first_play or play.before_drawing)
            is_land_needed = rules.kinds[kind].is_land and game.outlook.lands_held <= game.outlook.drops
            if _is_needed_to_cast(rules, game, kind) or (is_land_needed and game.outlook.aim != NONE):
                urge = _HOLD if game.outlook.turns_left else 10
        _note_idea(game, index, urge, card, index, play.price)


@compiled
def gather_ideas(rules: Rules, game: Game) -> None:
    game.idea_count = 0
    if game.helpers_held:
        for place in range(game.hand_count):
            if rules.kinds[rules.kind_of[game.hand[place]]].helps:
                _think_of_card(rules, game, game.hand[place])
        for card in range(rules.commanders.start, rules.commanders.stop):
            if game.state[card].zone == COMMAND:
                _think_of_card(rules, game, card)
    for place in range(game.board_count if game.payables else 0):
        card = game.board[place]
        if may_use(rules, game, card):
            index = game.state[card].play
            play = rules.plays[index]
            gain, cost = play.gain_once_paid, rules.prices[play.pay].total
            makes_mana = play.abilities.start < play.abilities.stop
            urge = _urge(rules, game, gain, gain.mana - makes_mana, cost + makes_mana)
            if makes_mana and gain.mana < 1 and urge > 0:
                urge = _HOLD if game.outlook.turns_left and game.outlook.aim != NONE else 60
            if not cost and gain.mana > 0 and not makes_mana and (game.outlook.aim != NONE or game.helpers_held):
                urge = 2 * _LAND
            _note_idea(game, _USE_CODES + index, urge, card, index, play.pay)


@compiled
def _can_afford(rules: Rules, game: Game, place: int, one_shots: bool) -> bool:
    idea = game.ideas[place]
    if game.state[idea.card].zone == IN_PLAY:
        return can_pay(rules, game, idea.part, NONE, one_shots, idea.card)
    return can_pay(rules, game, idea.part, spell_kind(rules.plays[idea.play]), one_shots, NONE)


@compiled
def _what_it_allows(rules: Rules, game: Game, play: Play, is_tapped: bool) -> int:
    """The urges of the spells that could follow this land."""
    outlook, pool_count, allowed = game.outlook, game.pool_count, 0
    if not is_tapped and play.is_plain_source and not play.must_wait:
        add_bundle(rules, game, play.abilities.start, NONE)
    elif not is_tapped or play.steps.start < play.steps.stop:
        for _ in range(play.gain.at_once):
            add_mana(game, play.gain.colours | GENERIC, NONE)
    if outlook.aim != NONE and not game.standing[outlook.aim].is_short:
        aim = rules.parts[outlook.aim]
        if can_pay(rules, game, aim.price, aim.kind, True, NONE):
            allowed = _GOAL // 2
    if not allowed and game.idea_count and game.ideas[0].score > 0:
        mana = gather_sources(rules, game, NONE, not outlook.turns_left, NONE)
        for place in range(min(game.idea_count, 8)):
            idea = game.ideas[place]
            cost = rules.prices[idea.part].total
            if 0 < idea.score < _LAND and cost <= mana and _can_afford(rules, game, place, not outlook.turns_left):
                allowed += idea.score
                mana += rules.plays[idea.play].gain.at_once - cost
    game.pool_count = pool_count
    return allowed


@compiled
def _land_score(rules: Rules, game: Game, play: Play, card: int) -> int:
    outlook, gain = game.outlook, play.gain
    if _is_needed_to_cast(rules, game, play.kind):
        return _HOLD
    if gain.gives_up > game.board_count:
        return _HOLD
    is_tapped = would_enter_tapped(rules, game, play, card)
    lanes, short = rules.lanes_of[gain.colours], lacking(outlook.need_lanes, game.board_lanes)
    score = _LAND + _what_it_allows(rules, game, play, is_tapped) + 8 * filled(short, lanes) + 70 * gain.mana
    for place in range(min(game.idea_count, 4)):
        score += 12 * (gain.colours & rules.prices[game.ideas[place].part].colours & ~game.board_colours != 0)
    if not outlook.turns_left:
        score += 0 if is_tapped else 300 * gain.at_once
    elif play.untapped_if.among == NONE:
        score += 60 * (not gain.at_once) - 4 * (play.pay != NONE)
    elif play.untapped_if.low:
        score += 10 if is_tapped else -2
    else:
        score += 60 if is_tapped else 40
    if widest(short) >= outlook.drops and widest(lacking(short, lanes)) == widest(short):
        score -= 450
    game.work += 10
    return (
        score
        + colours_in(gain.colours & ~game.board_colours)
        + 5 * min(gain.digs, 3)
        - 20 * rules.kinds[play.kind].helps
    )


@compiled
def offer_lands(rules: Rules, game: Game) -> int:
    """Gives the best score."""
    best = 0
    for place in range(game.hand_count if game.land_drops else 0):
        card = game.hand[place]
        kind = rules.kinds[rules.kind_of[card]]
        for index in range(kind.plays.start, kind.plays.stop if kind.is_land else 0):
            play = rules.plays[index]
            if play.how == AS_LAND and not is_offered(game, index) and may_play(rules, game, play, card):
                score = _land_score(rules, game, play, card)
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
            score = _HOLD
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
        if not _can_afford(rules, game, place, is_due):
            if is_due or not game.uses_lessons or not _can_afford(rules, game, place, True):
                continue
            urge = _HOLD
        play = rules.plays[idea.play]
        digs_first = not place and play.gain.digs and not play.gain.loses_hand and game.outlook.turns_left
        if urge > 0 and best_land < _GOAL // 2 and (digs_first or play.first_play):
            urge += best_land
        offer(game, idea.code, urge, idea.card, idea.play, NONE)


@compiled
def offer_plays(rules: Rules, game: Game) -> None:
    """All that can be done now, with ending the turn."""
    game.option_count = game.idea_count = 0
    look_ahead(rules, game)
    _offer_casts(rules, game)
    if game.option_count == 1 and rules.goal_parts.stop - rules.goal_parts.start == 1:
        return
    gather_ideas(rules, game)
    best_land = offer_lands(rules, game)
    offer_ideas(rules, game, best_land)
    if not best_land or not rules.only_gains:
        offer(game, DECLINE, 0, NONE, NONE, NONE)
