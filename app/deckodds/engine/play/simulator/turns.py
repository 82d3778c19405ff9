"""Rules of thumb: what to play next. Each option gets a score, and ending the turn scores 0."""

from deckodds.engine.play.simulator.actions import has_nothing_to_enchant, may_play
from deckodds.engine.play.simulator.choosing import DECLINE, is_offered, offer
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.ideas import (
    HOLD,
    USE_CODES,
    can_afford,
    gather_ideas,
)
from deckodds.engine.play.simulator.land_drops import PAYS_THE_AIM, mana_from_a_land, offer_lands
from deckodds.engine.play.simulator.moves import is_overworked
from deckodds.engine.play.simulator.outlook import look_ahead
from deckodds.engine.play.simulator.paying import can_pay
from deckodds.engine.play.simulator.position import COMMAND, HAND, Game
from deckodds.engine.play.simulator.rules import MOST_SETS, NONE, Rules

_GOAL = 2 * PAYS_THE_AIM
_GOAL_CODES = 2 * MOST_SETS
_SPARE_PLAYS = 40


@compiled
def has_plays_left(rules: Rules, game: Game) -> bool:
    """A turn ends after more plays than the deck has cards, which only a loop reaches."""
    return game.plays_made < rules.cards + _SPARE_PLAYS and not is_overworked(game)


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
        play = rules.plays[idea.play]
        if idea.code < USE_CODES and has_nothing_to_enchant(rules, game, play):
            continue
        if not can_afford(rules, game, place, is_due):
            if is_due or not game.uses_lessons or not can_afford(rules, game, place, True):
                continue
            urge = HOLD
        digs_first = not place and play.gain.digs and not play.gain.loses_hand and game.outlook.turns_left
        if urge > 100 and best_land < PAYS_THE_AIM and (digs_first or play.first_play):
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
