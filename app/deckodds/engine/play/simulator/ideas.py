"""Rules of thumb: how keen the player is on each spell in hand, and on each card that waits to be paid for."""

from deckodds.engine.play.simulator.actions import may_play_after_a_land, may_use, spell_kind
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import filled, lacking
from deckodds.engine.play.simulator.moves import is_in
from deckodds.engine.play.simulator.outlook import WORTH_A_DRAW, lasting_mana, only_waits, worth_of
from deckodds.engine.play.simulator.paying import can_pay
from deckodds.engine.play.simulator.position import COMMAND, IN_PLAY, MOST_OPTIONS, Game
from deckodds.engine.play.simulator.rules import AS_LAND, BY_CYCLING, MOST_SETS, NONE, Gain, Play, Rules
from deckodds.engine.play.simulator.shortcuts import any_within

HOLD = -5
"""The urge for a play that the rules of thumb would not make, though practice may."""
AT_ONCE = 10_000
"""The urge for a play that comes even before the land."""

_WORTH_A_FETCH = 100

USE_CODES = MOST_SETS
"""Added to a play's number when its card is paid for."""


@compiled
def _holds_a_piece(rules: Rules, game: Game) -> bool:
    place = 0
    while place < game.hand_count and not rules.kinds[rules.kind_of[game.hand[place]]].is_asked:
        place += 1
    return place < game.hand_count


@compiled
def _top_worth(rules: Rules, game: Game) -> int:
    """Of the next draw, which is an ordinary one unless it is known."""
    return worth_of(rules, game, rules.kind_of[game.top[game.top_count - 1]]) if game.top_count else WORTH_A_DRAW


@compiled
def _urge_to_dig(rules: Rules, game: Game, gain: Gain, cost: int) -> int:
    outlook = game.outlook
    needs_mana = outlook.aim != NONE and (outlook.shortfall > 0 or not outlook.turns_left)
    if not gain.digs or (gain.mana < 0 and needs_mana and outlook.turns_left and not outlook.pieces_missing):
        return HOLD
    if not (outlook.pieces_missing or needs_mana):
        # The plan may yet fail, and spare mana costs nothing.
        is_harmless = not (gain.loses_hand or gain.gives_up or gain.to_top) and (gain.finds == NONE or gain.finds_mana)
        return 30 if outlook.aim != NONE and is_harmless and (cost < 3 or not outlook.lands_suffice) else HOLD
    if gain.loses_hand:
        has_much_to_lose = _holds_a_piece(rules, game) or (outlook.aim != NONE and game.held.lands > 0)
        return HOLD if outlook.turns_left and has_much_to_lose else 100
    misses_a_land = game.land_drops and not game.held.land_cards
    if gain.puts_back and outlook.turns_left > 1 and not (game.payables or misses_a_land or gain.shuffles):
        return HOLD
    if gain.finds == NONE:
        return (
            400
            - 120 * gain.locks_draws
            + 10 * min(gain.digs, 8)
            + (min(cost, 9) if outlook.turns_left else -15 * min(cost, 9))
        )
    if gain.to_top and not outlook.turns_left:
        return 600 if outlook.digs_held > 1 and not game.top_count else 30
    if gain.finds_asked and outlook.pieces_missing:
        return 560 if outlook.pieces_missing == 1 else 390
    if gain.finds_mana and (needs_mana or outlook.dearest_helper > outlook.reach):
        return 490 - 100 * (gain.to_top and outlook.shortfall > 1)
    # What it finds may ramp or dig in its turn.
    return 20 if outlook.pieces_missing or (outlook.turns_left and not gain.to_top) else HOLD


@compiled
def _urge(rules: Rules, game: Game, gain: Gain, mana: int, cost: int) -> int:
    """How much the player wants a play that adds `mana` on later turns."""
    outlook = game.outlook
    spare_lands = min(gain.land_drops, outlook.lands_held - game.land_drops)
    mana, at_once = mana + max(0, spare_lands), gain.at_once + max(0, spare_lands)
    urge = _urge_to_dig(rules, game, gain, cost)
    lanes = max(mana, at_once) * rules.lanes_of[gain.colours]
    if outlook.aim == NONE and not outlook.pieces_missing:
        return HOLD
    if mana > 0 and outlook.turns_left:
        is_needed = outlook.aim != NONE and not outlook.lands_suffice
        ramp = (600 if is_needed else 300) + 40 * mana + min(cost, 9) + 200 * (at_once >= cost)
        if is_needed and not outlook.mana_short and outlook.reach >= outlook.need_mana and not lanes:
            ramp = 300
        if is_needed or outlook.pieces_missing or game.wanted_count > 1:
            urge = max(urge, ramp + 10 * filled(lacking(outlook.need_lanes, outlook.board_lanes), lanes))
    elif at_once and not outlook.turns_left:
        may_fix_colours = outlook.aim == NONE or outlook.reach > outlook.need_mana or game.wanted_count > 1
        urge = max(urge, 800 - min(cost, 9) if at_once > cost else 700 if at_once == cost else 200 * may_fix_colours)
    elif mana > 0 and game.turn < rules.last_turn:
        urge = max(urge, 20)
    if gain.shuffles and game.top_count and outlook.turns_left and urge > 0:
        return HOLD if mana <= 0 and _top_worth(rules, game) > WORTH_A_DRAW else urge
    return urge


@compiled
def note_idea(game: Game, code: int, urge: int, card: int, play: int, price: int) -> None:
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
def is_needed_to_cast(rules: Rules, game: Game, kind: int) -> bool:
    """Whether a card in hand must stay there for a `cast`."""
    if not rules.kinds[kind].is_asked or game.outlook.aim == NONE:
        return False
    game.work += game.hand_count // 2
    among, copies = rules.parts[game.outlook.aim].among, 0
    for place in range(game.hand_count):
        copies += rules.kind_of[game.hand[place]] == kind
    return among != NONE and copies < 2 and is_in(rules, among, kind)


@compiled
def needs_ramp(game: Game) -> bool:
    """Whether even a land on every turn would leave the aim unpaid."""
    return game.outlook.board_mana + game.outlook.drops < game.outlook.need_mana


@compiled
def _has_a_better_use(rules: Rules, game: Game, play: Play) -> bool:
    """Whether the aim needs the card as a land, or as the ramp that cycling would throw away."""
    outlook, kind = game.outlook, rules.kinds[play.kind]
    if outlook.aim == NONE:
        return False
    if kind.is_land and play.gain.finds_mana and outlook.lanes_short:
        return False
    if kind.is_land:
        return outlook.lands_held <= outlook.drops and not (play.gain.mana > 0 and needs_ramp(game))
    return kind.is_ramp and play.how == BY_CYCLING and not outlook.lands_suffice and outlook.turns_left > 1


@compiled
def _think_of_card(rules: Rules, game: Game, card: int, mana: int) -> None:
    kind = rules.kind_of[card]
    for index in range(rules.kinds[kind].plays.start, rules.kinds[kind].plays.stop):
        play = rules.plays[index]
        cost = rules.prices[play.price].total
        if play.how == AS_LAND or cost > mana or not may_play_after_a_land(rules, game, play, card):
            continue
        urge = _urge(rules, game, play.gain, lasting_mana(rules, game, play), cost)
        if urge > 0:
            if only_waits(play):
                urge -= min(urge - 1, 10 * rules.prices[play.pay].total + 20 * (not game.outlook.turns_left))
            urge += 300 * (play.first_play or play.before_drawing)
            if is_needed_to_cast(rules, game, kind) or _has_a_better_use(rules, game, play):
                urge = HOLD if game.outlook.turns_left else 10
        note_idea(game, index, urge, card, index, play.price)


@compiled
def can_afford(rules: Rules, game: Game, place: int, one_shots: bool) -> bool:
    idea = game.ideas[place]
    if game.state[idea.card].zone == IN_PLAY:
        return can_pay(rules, game, idea.part, NONE, one_shots, idea.card)
    return can_pay(rules, game, idea.part, spell_kind(rules.plays[idea.play]), one_shots, NONE)


@compiled
def _is_time_to_fetch(rules: Rules, game: Game, gain: Gain, mana: int) -> bool:
    """A fetch land can wait: to see which colour is wanted, to leave lands to draw, and to shuffle bad cards away."""
    outlook = game.outlook
    if outlook.aim != NONE and (not outlook.turns_left or game.wanted_count > 1):
        return True
    for place in range(game.idea_count):
        idea = game.ideas[place]
        land_cannot_help = rules.prices[idea.part].total > mana or not (game.land_drops and game.held.land_cards)
        if idea.score > _WORTH_A_FETCH and land_cannot_help and not can_afford(rules, game, place, False):
            return True
    if outlook.aim != NONE and not gain.at_once and (outlook.turns_left == 1 or not game.top_count):
        return True
    if game.top_count:
        return _top_worth(rules, game) < WORTH_A_DRAW
    if not gain.at_once:
        return game.held.helpers != 0
    return outlook.aim != NONE and (outlook.lands_suffice or (gain.finds_digger and outlook.shortfall > 0))


@compiled
def _is_worth_swapping(rules: Rules, game: Game, finds: Gain) -> bool:
    """Whether a source that can be traded for another land would find a colour that is short."""
    outlook = game.outlook
    if not (outlook.turns_left or finds.at_once):
        return False
    return filled(lacking(outlook.need_lanes, game.board_lanes), rules.lanes_of[finds.colours]) > 0


@compiled
def gather_ideas(rules: Rules, game: Game, mana: int) -> None:
    """Of the spells, only those that `mana` and the cards waiting in play could pay for."""
    game.idea_count, within = 0, mana + game.payables
    if any_within(game.held.helpers, within):
        for place in range(game.hand_count):
            if rules.kinds[rules.kind_of[game.hand[place]]].helps:
                _think_of_card(rules, game, game.hand[place], within)
        for card in range(rules.commanders.start, rules.commanders.stop):
            if game.state[card].zone == COMMAND:
                _think_of_card(rules, game, card, within)
    for place in range(game.board_count if game.payables else 0):
        card = game.board[place]
        if may_use(rules, game, card):
            index = game.state[card].play
            play = rules.plays[index]
            gain, cost = play.gain_once_paid, rules.prices[play.pay].total
            makes_mana = play.abilities.start < play.abilities.stop
            urge = _urge(rules, game, gain, gain.mana - makes_mana, cost + makes_mana)
            urge += 15 * (urge > 0)
            if makes_mana and gain.mana < 1 and urge > 0:
                urge = HOLD if game.outlook.turns_left and game.outlook.aim != NONE else 60
            if makes_mana and gain.mana == 1 and _is_worth_swapping(rules, game, gain):
                urge = max(urge, 900 if game.outlook.turns_left == 1 else 50)
            if not cost and gain.mana > 0 and not makes_mana:
                urge = AT_ONCE if _is_time_to_fetch(rules, game, gain, mana) else urge if gain.finds_asked else HOLD
            note_idea(game, USE_CODES + index, urge, card, index, play.pay)
