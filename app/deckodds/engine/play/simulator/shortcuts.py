"""Choices that need no weighing, and games that need no finishing. They are most of both."""

from deckodds.engine.play.simulator.board import discount
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import lacking, widest
from deckodds.engine.play.simulator.position import Game
from deckodds.engine.play.simulator.rules import DEAREST_COUNTED, NONE, Rules
from deckodds.engine.play.simulator.sources import ANY_SPELL, gather_sources

_MOST_IN_A_LANE = 127


@compiled
def most_mana(rules: Rules, game: Game) -> int:
    """No spell of a higher cost can be paid for."""
    if not game.special_sources:
        return game.pool_count + game.treasures + game.most_off
    return gather_sources(rules, game, ANY_SPELL, True, NONE) + game.most_off


@compiled
def any_within(by_cost: int, mana: int) -> bool:
    return by_cost != 0 if mana >= DEAREST_COUNTED else by_cost & (1 << 8 * (mana + 1)) - 1 != 0


@compiled
def is_stuck(rules: Rules, game: Game, mana: int) -> bool:
    """Whether nothing at all can be played or paid for."""
    if (game.land_drops and game.held.land_cards) or game.payables:
        return False
    return mana < rules.cheapest_cast and not any_within(game.held.helpers, mana)


@compiled
def is_hopeless(rules: Rules, game: Game, mana: int) -> bool:
    """Whether it is the last turn for one cost, and nothing at hand could make up the mana."""
    if not rules.is_one_cost or game.turn < rules.last_turn:
        return False
    may_grow = game.payables or game.watchers or game.most_off or game.special_sources
    return mana + min(game.land_drops, game.held.land_cards) + game.held.burst < rules.cheapest_cast and not may_grow


@compiled
def only_land(rules: Rules, game: Game, mana: int) -> int:
    """The card to play if the lands in hand are all alike and nothing could show a better one. Otherwise NONE."""
    if not (game.land_drops and game.held.land_cards and rules.only_gains) or game.payables:
        return NONE
    if any_within(game.held.diggers, mana):
        return NONE
    place = 0
    game.work += 2
    while True:
        card = game.hand[place]
        if rules.kinds[rules.kind_of[card]].is_land:
            break
        place += 1
    kind = rules.kinds[rules.kind_of[card]]
    return card if kind.is_plain_land and game.held.land_tags == kind.tag * game.held.land_cards else NONE


@compiled
def lands_will_pay(rules: Rules, game: Game) -> bool:
    """At the start of a turn: whether the question is one cost, which playing lands from the hand is sure to pay."""
    if not rules.is_one_cost:
        return False
    part = rules.parts[rules.goal_parts.start]
    price, drops = rules.prices[part.price], part.turn - game.turn + 1
    need = price.total - min(price.generic, discount(rules, game, part.kind))
    if game.pool_count + game.special_sources + min(drops, game.held.land_cards) < need:
        return False
    in_play = in_hand = untapped = lands = ready = 0
    game.work += 4 + game.pool_count + game.hand_count
    mana = game.pool_count
    for place in range(game.board_count if game.special_sources or game.watchers else 0):
        play = rules.plays[game.state[game.board[place]].play]
        if play.meddles:
            return False
        in_play += rules.lanes_of[play.spare_mana]
        mana += play.spare_mana != 0
    for place in range(game.pool_count):
        in_play += rules.lanes_of[game.mana[place].pays]
    for place in range(game.hand_count):
        kind = rules.kinds[rules.kind_of[game.hand[place]]]
        in_hand += rules.lanes_of[kind.sure_mana]
        untapped += rules.lanes_of[kind.sure_mana] * kind.is_surely_untapped
        lands += kind.sure_mana != 0
        ready += kind.is_surely_untapped
    for_colours = widest(lacking(part.lanes, in_play))
    needed = max(for_colours, need - mana)
    if needed > min(drops, lands) or lacking(part.lanes, in_play + in_hand) or mana + lands > _MOST_IN_A_LANE:
        return False
    # If every drop is needed, the last land must enter untapped.
    return needed < drops or (ready > 0 and (for_colours < needed or not lacking(part.lanes, in_play + untapped)))
