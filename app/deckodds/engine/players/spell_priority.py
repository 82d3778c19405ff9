"""Which spells and abilities the fixed player wants, and in what order."""

from deckodds.engine.players.shortfall import MOST_IDEAS, Idea, Tactics, is_short, is_wanted, relief, yield_of
from deckodds.engine.rules.kernel import abilities_of
from deckodds.engine.rules.layout import COMMAND, EXILE, GRAVEYARD, HAND, LAND_DROPS, NONE, PLAY, Rules
from deckodds.engine.rules.paying import generic_owed, is_held_source
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import GameState, Table, card_at, is_in, kind_of

NEVER, WITH_SPARE_MANA, SPELL, DIG, FIX_COLOURS, RAMP, FIND_A_LAND, COMMANDER, FREE_MANA, GOAL = range(10)
"""How keen the player is on a play, least first."""

_CHEAP, _SMALL_HAND, _MOST_MANA = 2, 3, 60


@compiled
def held_mana(rules: Rules, state: GameState, tactics: Tactics) -> tuple[int, int]:
    """From untapped sources that are not in the pool, one-shots apart. And their colours."""
    held = all_colours = 0
    for place in range(state.piles[PLAY].count if rules.has_held_sources else 0):
        card = card_at(state, PLAY, place)
        if is_held_source(rules, state, card) and tactics.faces[state.face[card]].is_reusable:
            mana, colours = yield_of(rules, state, tactics, card, whole(state.face[card]), True)
            held, all_colours = held + mana, all_colours | colours
    return held, all_colours


@compiled
def spendable(table: Table, state: GameState, tactics: Tactics, first: int, mana: int, extra: int, colours: int) -> int:
    """The most of so much mana that the ideas from `first` on could use, with `extra` of it in these colours."""
    rules, sums, mana = table.rules, 1, min(mana, _MOST_MANA)
    for place in range(first, tactics.idea_count):
        idea = tactics.ideas[place]
        needs = rules.prices[rules.abilities[idea.ability].price].needs
        is_payable, row = idea.cost <= mana and idea.urge > WITH_SPARE_MANA, needs.start
        while is_payable and row < needs.stop:
            short = rules.needs[row].number - extra * (colours & rules.needs[row].colours != 0)
            for index in range(rules.mana_type_count):
                short -= state.pool[index] * (rules.mana_types[index].colours & rules.needs[row].colours != 0)
            is_payable, row = short <= 0, row + 1
            table.scratch.work += rules.mana_type_count
        if is_payable:
            sums |= sums << idea.cost
    while not sums >> mana & 1:
        mana -= 1
    return mana


@compiled
def _is_needed_in_hand(rules: Rules, state: GameState, tactics: Tactics, card: int, index: int) -> bool:
    """As a land, to be cast for the question, or to be counted."""
    kind, use = kind_of(rules, card), tactics.uses[index]
    if tactics.kinds[kind].land_face != NONE and not use.is_tutor:
        return tactics.lands_in_hand <= state.resources[LAND_DROPS] + tactics.turns_left
    is_to_be_cast = rules.abilities[rules.kinds[kind].abilities.start].goal != NONE
    return rules.kinds[kind].is_asked and (use.is_cycling or is_to_be_cast) and is_wanted(rules, state, kind, 1)


@compiled
def _frees_a_spell(rules: Rules, state: GameState, tactics: Tactics, more: int) -> bool:
    """Whether so much more mana would pay for a card that is too dear without it."""
    for zone in (HAND, COMMAND):
        for place in range(state.piles[zone].count):
            if 0 < tactics.kinds[kind_of(rules, card_at(state, zone, place))].cheapest - state.mana <= more:
                return True
    return False


@compiled
def _urge_before_the_deadline(
    rules: Rules, state: GameState, tactics: Tactics, index: int, cost: int, mana: int
) -> int:
    """For a play that would add so much mana to each later turn."""
    ability, use, own_sake = rules.abilities[index], tactics.uses[index], tactics.is_for_own_sake
    fixes = relief(tactics, tactics.colours_short_with_hand, use.colours) > 0
    lacks_a_land = tactics.lands_in_hand < state.resources[LAND_DROPS]
    if mana < 0:
        return NEVER
    if use.loses_hand:
        is_spent = state.piles[HAND].count <= _SMALL_HAND if own_sake else not tactics.lands_in_hand
        return WITH_SPARE_MANA if use.digs and is_spent and is_short(rules, state, tactics) else NEVER
    if mana > 0 or use.stored > cost:
        if use.at_once >= cost:
            return FREE_MANA
        return RAMP if tactics.mana_short_with_hand > 0 or fixes or own_sake else WITH_SPARE_MANA
    if own_sake:
        if use.at_once > cost:
            return FREE_MANA if _frees_a_spell(rules, state, tactics, use.at_once - cost) else NEVER
        if use.digs and lacks_a_land and cost <= _CHEAP and tactics.mana_short_with_hand > 0:
            return FIND_A_LAND
        if ability.spell != NONE and cost and (use.digs or not use.is_ramp):
            return SPELL
    elif fixes:
        # One-shot mana of a missing colour is got ready, and then kept for the deadline.
        return NEVER if use.at_once and (ability.zone == PLAY or not rules.faces[ability.face].stays) else FIX_COLOURS
    elif use.digs:
        # Cards that are put back are drawn again, so that is worth it only for a land drop, or near the end.
        is_too_soon = use.puts_back and not lacks_a_land and tactics.turns_left > 1
        return DIG if is_short(rules, state, tactics) and not is_too_soon else NEVER
    # A permanent that can be cast at all is one that something counts.
    is_lasting = (
        use.stored or (use.colours and not use.at_once) or (ability.spell != NONE and rules.faces[ability.face].stays)
    )
    return WITH_SPARE_MANA if use.digs or is_lasting else NEVER


@compiled
def _urge(rules: Rules, state: GameState, tactics: Tactics, card: int, index: int, cost: int) -> int:
    ability, use, own_sake = rules.abilities[index], tactics.uses[index], tactics.is_for_own_sake
    if ability.goal != NONE:
        return NEVER if rules.parts[ability.goal].is_negated else GOAL
    if use.is_risky:
        return FREE_MANA if tactics.is_deadline and use.at_once > cost else NEVER
    if own_sake and state.zone[card] == COMMAND:
        return COMMANDER
    if ability.zone == HAND and _is_needed_in_hand(rules, state, tactics, card, index):
        return NEVER
    spare_lands = tactics.lands_in_hand - state.resources[LAND_DROPS]
    boost = min(use.land_drops, max(0, spare_lands))
    if use.reduces:
        among = rules.reductions[rules.faces[ability.face].reductions.start].among
        boost += own_sake or (tactics.spell != NONE and is_in(rules, among, tactics.spell))
    mana, at_once = use.mana + boost, use.at_once + boost
    if ability.zone == HAND and tactics.faces[ability.face].varies and not use.is_cycling:
        mana = min(mana, yield_of(rules, state, tactics, card, ability.face, False)[0] + boost)
    if not tactics.is_deadline:
        return _urge_before_the_deadline(rules, state, tactics, index, cost, mana)
    if at_once > cost or (not cost and ability.spell != NONE and rules.faces[ability.face].stays):
        return FREE_MANA
    if at_once and at_once - cost >= tactics.mana_short and relief(tactics, tactics.colours_short, use.colours):
        return FIX_COLOURS
    return DIG if use.digs else NEVER


@compiled
def _is_keener(tactics: Tactics, idea: Idea, other: Idea) -> bool:
    """Among equals, the more mana gained; then the deeper dig; then the dearer play, but on a deadline the cheaper."""
    mine, theirs = tactics.uses[idea.ability], tactics.uses[other.ability]
    if idea.urge != other.urge:
        return idea.urge > other.urge
    if not tactics.is_deadline and idea.urge != SPELL and (mine.mana != theirs.mana or mine.digs != theirs.digs):
        return mine.mana > theirs.mana if mine.mana != theirs.mana else mine.digs > theirs.digs
    return idea.cost < other.cost if tactics.is_deadline or idea.urge == FREE_MANA else idea.cost > other.cost


@compiled
def gather_ideas(table: Table, state: GameState, tactics: Tactics, within: int) -> None:
    """The plays that are wanted and cost no more than so much, keenest first."""
    rules, ideas, count = table.rules, tactics.ideas, 0
    for zone in (HAND, COMMAND, PLAY, GRAVEYARD, EXILE):
        is_afar = zone in (GRAVEYARD, EXILE)
        for place in range(state.piles[zone].count if rules.plays_from_afar or not is_afar else 0):
            card = card_at(state, zone, place)
            cheapest = (
                tactics.faces[state.face[card]].cheapest
                if zone == PLAY
                else tactics.kinds[kind_of(rules, card)].cheapest
            )
            if cheapest > within and not is_afar:
                continue
            abilities = abilities_of(rules, state, card)
            for index in range(abilities.start, abilities.stop):
                ability = rules.abilities[index]
                cost = generic_owed(rules, state, ability.price, ability.spell, 0) + rules.prices[ability.price].pips
                if cost > within or tactics.uses[index].is_land or tactics.uses[index].is_held_mana:
                    continue
                new, slot = ideas[MOST_IDEAS - 1], count
                new.card, new.ability, new.cost, new.urge = (
                    card,
                    index,
                    cost,
                    _urge(rules, state, tactics, card, index, cost),
                )
                table.scratch.work += 20
                if new.urge != NEVER:
                    while slot and _is_keener(tactics, new, ideas[slot - 1]):
                        ideas[slot] = ideas[slot - 1]
                        slot -= 1
                    ideas[slot] = new
                    count = min(count + 1, MOST_IDEAS - 2)
        table.scratch.work += state.piles[zone].count
    tactics.idea_count = count
