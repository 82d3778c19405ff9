"""The fixed player's main phase. `wording/players.py` has its rules in a player's words."""

from deckodds.engine.players.land_drops import best_land
from deckodds.engine.players.shortfall import Tactics, assess
from deckodds.engine.players.spell_priority import GOAL, SPELL, gather_ideas, held_mana, spendable
from deckodds.engine.rules.kernel import may_use, may_use_now
from deckodds.engine.rules.layout import COMMAND, EXILE, GRAVEYARD, HAND, LAND_DROPS, NO_LIMIT, NONE, PLAY
from deckodds.engine.rules.measuring import asking
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import READY, State, Table, card_at, kind_of

MANA_FROM_A_LAND = 2
SEVERAL = -2


@compiled
def _glance(table: Table, state: State, tactics: Tactics) -> tuple[int, int, int, int]:
    """The one land that could be played, its play, the most mana there could be, and the cheapest other play.

    Most moves need no more thought than this.
    """
    rules, land, land_bits, mana, cheapest = table.rules, NONE, 0, state.mana, NO_LIMIT
    if rules.plays_from_afar and state.piles[GRAVEYARD].count + state.piles[EXILE].count:
        cheapest = 0
    for place in range(state.piles[HAND].count):
        card = card_at(state, HAND, place)
        holding = tactics.kinds[kind_of(rules, card)]
        cheapest, land_bits = min(cheapest, holding.cheapest), land_bits | holding.land_bits
        land = max(land, card if holding.land_bits else NONE)
    play = NONE
    if not (land_bits and state.resources[LAND_DROPS]):
        land = NONE
    else:
        play = SEVERAL if land_bits & land_bits - 1 else tactics.kinds[kind_of(rules, land)].land_play
    for place in range(state.piles[COMMAND].count):
        cheapest = min(cheapest, tactics.kinds[kind_of(rules, card_at(state, COMMAND, place))].cheapest)
    for place in range(state.piles[PLAY].count if tactics.looks_at_board else 0):
        card = card_at(state, PLAY, place)
        face = tactics.faces[state.face[card]]
        cheapest = min(cheapest, face.cheapest)
        mana += face.discount + face.most_held * (state.status[card] == READY)
    table.scratch.work += 4 + state.piles[HAND].count + state.piles[PLAY].count
    return land, play, mana, cheapest


@compiled
def choose_play(table: Table, state: State, tactics: Tactics) -> tuple[int, int]:
    """A card and its ability, or `NONE` twice to pass."""
    rules = table.rules
    land, play, most_mana, cheapest = _glance(table, state, tactics)
    for index in range(rules.goal.abilities.start, rules.goal.abilities.stop):
        ability = rules.abilities[index]
        is_in_reach = rules.prices[ability.price].generic + rules.prices[ability.price].pips <= most_mana
        if (
            (is_in_reach or rules.has_reductions)
            and not rules.parts[ability.goal].is_negated
            and may_use(table, state, asking(NONE), index, tactics.options)
        ):
            return NONE, index
    if play >= 0 or (play == NONE and cheapest > most_mana):
        return land, play
    assess(table, state, tactics, NONE)
    gather_ideas(table, state, tactics, most_mana + MANA_FROM_A_LAND * (play == SEVERAL))
    if play == SEVERAL:
        land, play, goes_first = best_land(table, state, tactics)
        if goes_first and land != NONE:
            return land, play
    # The keenest idea that can be paid for. Among plain spells, the dearest of those that together use the most mana.
    held, colours = held_mana(rules, state, tactics)
    mana, most_spent = state.mana + held, 0
    for place in range(tactics.idea_count):
        idea = tactics.ideas[place]
        if most_spent and (idea.urge != SPELL or most_spent == mana):
            break
        may_use_one_shots = tactics.is_deadline or tactics.is_for_own_sake or idea.urge == GOAL
        if (idea.cost <= mana or may_use_one_shots) and may_use_now(
            table, state, idea.card, idea.ability, tactics.options
        ):
            if idea.urge != SPELL or idea.cost >= mana:
                return idea.card, idea.ability
            spent = idea.cost + spendable(table, state, tactics, place + 1, mana - idea.cost, held, colours)
            if spent > most_spent:
                land, play, most_spent = idea.card, idea.ability, spent
    return land, play
