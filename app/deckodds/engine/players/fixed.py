"""The fixed player: its main phase, and its answers to a card's questions. A report's page lists its rules."""

from deckodds.engine.players.land_drops import appeal_of_land, best_land
from deckodds.engine.players.packed_colours import MOST, less, total
from deckodds.engine.players.shortfall import (
    DIGS_DEEP,
    SPARE,
    Tactics,
    assess,
    is_short,
    relief,
    served_by,
    worth_of,
    yield_of,
)
from deckodds.engine.players.spell_priority import GOAL, SPELL, gather_ideas, held_mana, spendable
from deckodds.engine.rules.kernel import may_use, may_use_now, pending_effect
from deckodds.engine.rules.layout import (
    ADD_MANA,
    CHOOSE,
    COMMAND,
    EXILE,
    GRAVEYARD,
    HAND,
    KEEP,
    LAND_DROPS,
    MOVE,
    NO_LIMIT,
    NONE,
    OPPONENT,
    PAY,
    PLAY,
    RESPOND,
    SEEN,
    SHUFFLE,
    TOP,
    UNSEEN,
    Rules,
)
from deckodds.engine.rules.measuring import asking
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import PAYMENT, READY, TAPPED, GameState, Table, card_at, kind_of

MANA_FROM_A_LAND = 2
SEVERAL = -2

_FEWEST_LANDS, _MOST_LANDS = 2, 5
_RANK = 1 << 16
"""A worth outranks whatever tells apart cards of one worth."""


@compiled
def _glance(table: Table, state: GameState, tactics: Tactics) -> tuple[int, int, int, int]:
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
def choose_play(table: Table, state: GameState, tactics: Tactics) -> tuple[int, int]:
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


@compiled
def _short_after_paying(rules: Rules, tactics: Tactics, start: int) -> int:
    """The colours that the aim would lack, with the pool that a payment leaves."""
    short = tactics.colours_needed
    for index in range(rules.mana_type_count):
        left = min(MOST, tactics.options.script[start + index])
        short = less(short, left * served_by(tactics, rules.mana_types[index].colours))
    return total(short)


@compiled
def _keeps(rules: Rules, state: GameState, tactics: Tactics) -> bool:
    lands = 0
    for place in range(state.piles[HAND].count):
        lands += tactics.kinds[kind_of(rules, card_at(state, HAND, place))].land_face != NONE
    return _FEWEST_LANDS <= lands <= _MOST_LANDS


@compiled
def _first_sound_option(tactics: Tactics, is_response: bool) -> int:
    """In response it only taps what might be lost. Among a card's options it takes a gain, or else the least harm."""
    options = tactics.options
    for number in range(options.count - 1):
        use = tactics.uses[options.items[number].value]
        if use.is_held_mana and use.mana >= 0 if is_response else not use.is_risky and (use.is_ramp or use.digs > 0):
            return number
    return 0 if not is_response and tactics.uses[options.items[options.count - 1].value].is_risky else options.count - 1


@compiled
def choose_option(table: Table, state: GameState, tactics: Tactics) -> int:
    """Its number in `tactics.options`, of which there are several."""
    rules, options, effect = table.rules, tactics.options, pending_effect(table.rules, state)
    declining = options.count - 1
    if effect.does == KEEP or state.frames[state.depth - 1].rivals:
        return 0 if effect.does == KEEP and _keeps(rules, state, tactics) else declining
    if effect.does in (RESPOND, CHOOSE):
        return _first_sound_option(tactics, effect.does == RESPOND)
    if effect.does not in (MOVE, PAY, ADD_MANA, SHUFFLE):
        return 0
    source = effect.cards.zone
    assess(table, state, tactics, NONE)
    worth_drawing = DIGS_DEEP if is_short(rules, state, tactics) else SPARE
    if effect.target == PLAY:
        gather_ideas(table, state, tactics, state.mana + MANA_FROM_A_LAND)
    best, best_number, best_worth = 0, NONE, 0
    is_gained = (effect.target == HAND or source == UNSEEN) and effect.chooser != OPPONENT
    for number in range(options.count):
        card, value, appeal, worth = options.items[number].card, options.items[number].value, 0, 0
        if effect.does == SHUFFLE and state.piles[TOP].count and not number:
            card = card_at(state, TOP, state.piles[TOP].count - 1)
        if state.waits_for == PAYMENT:
            appeal = -_short_after_paying(rules, tactics, value)
        elif effect.does == ADD_MANA:
            appeal = (
                relief(tactics, tactics.colours_short, rules.bundles[value].colours) * _RANK
                + rules.bundles[value].total
            )
        elif card == NONE:
            if number:
                continue
        elif effect.target == PLAY:
            appeal = appeal_of_land(table, state, tactics, card, value, effect.enters_tapped)
        else:
            if source in (HAND, PLAY):
                assess(table, state, tactics, card)
            if source == PLAY:
                mana, colours = yield_of(rules, state, tactics, card, whole(state.face[card]), False)
                appeal = (
                    -mana * _RANK - 2 * relief(tactics, tactics.colours_short, colours) + (state.status[card] == TAPPED)
                )
            else:
                worth, merit = worth_of(table, state, tactics, card)
                appeal = (worth * _RANK + merit) * (1 if is_gained else -1)
        if best_number == NONE or appeal > best:
            best, best_number, best_worth = appeal, number, worth
    may_keep_them = effect.does == SHUFFLE or (
        effect.is_optional and effect.does == MOVE and source in (SEEN, HAND) and effect.target not in (HAND, PLAY)
    )
    return declining if may_keep_them and best_worth >= worth_drawing else best_number
