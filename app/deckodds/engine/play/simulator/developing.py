"""A deck played for its own sake: a land, the commander, ramp, and then the spells that use the most mana."""

from deckodds.engine.play.simulator.actions import act, end_turn, may_play, may_use, spell_kind, start_turn
from deckodds.engine.play.simulator.board import discount
from deckodds.engine.play.simulator.choosing import WHAT_TO_PLAY, choose
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.ideas import AT_ONCE, USE_CODES, can_afford, note_idea
from deckodds.engine.play.simulator.land_drops import mana_from_a_land, offer_lands
from deckodds.engine.play.simulator.outlook import look_ahead
from deckodds.engine.play.simulator.position import COMMAND, HAND, IN_PLAY, Game
from deckodds.engine.play.simulator.rules import AS_LAND, AS_SPELL, NONE, Play, Rules
from deckodds.engine.play.simulator.shortcuts import most_mana, only_land
from deckodds.engine.play.simulator.sources import gather_sources
from deckodds.engine.play.simulator.turns import has_plays_left

# A game's figures are bytes: the turn of each commander, and then a row for each turn.
MOST_COMMANDERS = 2
MANA, LANDS_IN_PLAY, LANDS_SEEN, SPELLS_SEEN, MANA_SPENT = range(5)
ROW = 5

_PAYS_FOR_ITSELF, _COMMANDER, _RAMP = 3_000, 2_500, 2_000
_CHEAP, _ENOUGH_MANA = 2, 4
_FOR_A_LAND = _RAMP + _CHEAP
"""With little mana, a land drop and no land, a cheap way to dig goes before the other spells."""
_A_MANA = 100
"""The urge for a spell is this for each mana that it uses, so that the land which lets most be spent is played."""
_LAST_OF_ALL = 1
_MOST_MANA = 60


@compiled
def _cost_now(rules: Rules, game: Game, play: Play) -> int:
    price = rules.prices[play.price]
    return price.total - min(price.generic, discount(rules, game, spell_kind(play)))


@compiled
def _frees_a_spell(rules: Rules, game: Game, mana: int, more: int) -> bool:
    """Whether so much more mana would pay for a spell that is too dear without it."""
    for place in range(game.hand_count + rules.commanders.stop - rules.commanders.start):
        card = game.hand[place] if place < game.hand_count else rules.commanders.start + place - game.hand_count
        kind = rules.kinds[rules.kind_of[card]]
        if game.state[card].zone <= HAND and not kind.is_ramp and mana < kind.mana_value <= mana + more:
            return True
    return False


@compiled
def _urge(rules: Rules, game: Game, play: Play, card: int, mana: int) -> int:
    kind, gain, cost = rules.kinds[play.kind], play.gain, _cost_now(rules, game, play)
    spare_lands = game.held.lands - game.land_drops
    if game.state[card].zone == COMMAND and play.how == AS_SPELL:
        return _COMMANDER
    if (kind.is_land and spare_lands < 2) or (gain.loses_hand and game.hand_count > 3):
        return 0
    lasts = gain.mana > 0 or (gain.land_drops > 0 and (spare_lands > 0 or play.stays))
    if lasts or play.reductions.start < play.reductions.stop:
        return (_PAYS_FOR_ITSELF if gain.at_once >= cost else _RAMP) + 40 * gain.mana + min(cost, 9)
    if gain.at_once > cost:
        return _PAYS_FOR_ITSELF if _frees_a_spell(rules, game, mana, gain.at_once - cost) else 0
    may_find_a_land = gain.digs > 0 if gain.finds == NONE else gain.finds_mana and not gain.to_top
    is_short = spare_lands < 0 and game.board_mana < _ENOUGH_MANA
    if is_short and cost <= _CHEAP and may_find_a_land and gain.mana >= 0:
        return _FOR_A_LAND - cost
    if play.how != AS_SPELL:
        return _LAST_OF_ALL if gain.digs and (kind.is_land or spare_lands < 0) else 0
    if kind.is_ramp or not cost:
        return _LAST_OF_ALL if gain.digs and gain.mana >= 0 else 0
    return min(_A_MANA * cost, _RAMP - 1)


@compiled
def _think_of_card(rules: Rules, game: Game, card: int, mana: int, within: int) -> None:
    kind = rules.kinds[rules.kind_of[card]]
    for index in range(kind.casts.start, kind.casts.stop):
        play = rules.plays[index]
        if rules.prices[play.price].total <= within and may_play(rules, game, play, card):
            urge = _urge(rules, game, play, card, mana)
            game.work += 3
            if urge:
                note_idea(game, index, urge, card, index, play.price)


@compiled
def _gather_ideas(rules: Rules, game: Game, mana: int) -> None:
    game.idea_count, within = 0, most_mana(rules, game) + mana_from_a_land(game)
    for place in range(game.hand_count):
        _think_of_card(rules, game, game.hand[place], mana, within)
    for card in range(rules.commanders.start, rules.commanders.stop):
        if game.state[card].zone == COMMAND:
            _think_of_card(rules, game, card, mana, within)
    for place in range(game.board_count if game.payables else 0):
        card = game.board[place]
        if may_use(rules, game, card):
            index = game.state[card].play
            play = rules.plays[index]
            makes_mana = play.abilities.start < play.abilities.stop
            if play.gain_once_paid.mana > makes_mana:
                urge = _RAMP - 1 if rules.prices[play.pay].total else AT_ONCE
                note_idea(game, USE_CODES + index, _LAST_OF_ALL if makes_mana else urge, card, index, play.pay)
            elif play.gain_once_paid.digs and not makes_mana:
                note_idea(game, USE_CODES + index, _LAST_OF_ALL, card, index, play.pay)


@compiled
def _is_spell(game: Game, place: int) -> bool:
    """Whether an idea is a spell whose mana counts as spent."""
    idea = game.ideas[place]
    return _A_MANA <= idea.score < _RAMP and game.state[idea.card].zone != IN_PLAY


@compiled
def _next_idea(rules: Rules, game: Game, mana: int) -> int:
    """The keenest that can be paid for. Among spells, the dearest of those that together use the most mana."""
    first = 0
    while first < game.idea_count and not can_afford(rules, game, first, True):
        first += 1
    if first == game.idea_count:
        return NONE
    if not _is_spell(game, first) or _cost_now(rules, game, rules.plays[game.ideas[first].play]) >= mana:
        return first
    best, most, sums, mana = first, 0, 1, min(mana, _MOST_MANA)
    for place in range(game.idea_count - 1, first - 1, -1):
        if not _is_spell(game, place) or (place > first and not can_afford(rules, game, place, True)):
            continue
        cost = min(_cost_now(rules, game, rules.plays[game.ideas[place].play]), mana)
        rest = mana - cost
        while not sums >> rest & 1:
            rest -= 1
        if cost + rest >= most:
            best, most = place, cost + rest
        sums |= sums << cost
    return best


@compiled
def _play_turn(rules: Rules, game: Game, row: int) -> None:
    most = spent = 0
    while has_plays_left(rules, game):
        mana = gather_sources(rules, game, NONE, True, NONE)
        most = max(most, mana + spent)
        land = only_land(rules, game, -1)
        if land != NONE:
            act(rules, game, land, rules.kinds[rules.kind_of[land]].land_play, NONE)
            continue
        if game.land_drops and game.held.land_cards:
            look_ahead(rules, game)
        _gather_ideas(rules, game, mana)
        game.option_count = 0
        if offer_lands(rules, game) > 0:
            option = game.options[choose(rules, game, WHAT_TO_PLAY)]
            act(rules, game, option.card, option.play, NONE)
            continue
        place = _next_idea(rules, game, mana)
        if place == NONE:
            break
        card, index = game.ideas[place].card, game.ideas[place].play
        play, zone = rules.plays[index], game.state[card].zone
        if zone != IN_PLAY and play.how == AS_SPELL and not rules.kinds[play.kind].is_ramp:
            spent += _cost_now(rules, game, play)
        if zone == COMMAND and card - rules.commanders.start < MOST_COMMANDERS:
            game.figures[card - rules.commanders.start] = game.turn
        act(rules, game, card, index, NONE)
    game.figures[row + MANA], game.figures[row + MANA_SPENT] = most, spent


@compiled
def develop(rules: Rules, game: Game) -> None:
    """Play an opened game to the last turn, and leave its figures in `Game.figures`."""
    for commander in range(MOST_COMMANDERS):
        game.figures[commander] = 0
    end_turn(rules, game)
    look_ahead(rules, game)
    while game.turn < rules.last_turn:
        row = MOST_COMMANDERS + ROW * game.turn
        start_turn(rules, game)
        _play_turn(rules, game, row)
        in_play = lands = spells = 0
        for place in range(game.listed_count):
            card = game.listed[place]
            if game.state[card].zone >= HAND and card < rules.commanders.start:
                is_land = rules.kinds[rules.kind_of[card]].is_land
                in_play += game.state[card].zone == IN_PLAY and rules.plays[game.state[card].play].how == AS_LAND
                lands += is_land
                spells += not is_land
        game.work += game.listed_count
        game.figures[row + LANDS_IN_PLAY] = in_play
        game.figures[row + LANDS_SEEN], game.figures[row + SPELLS_SEEN] = lands, spells
        end_turn(rules, game)
