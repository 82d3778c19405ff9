"""The fixed player's answers to a card's questions: what to take, give up, keep on top and pay with."""

from deckodds.engine.players.fixed import MANA_FROM_A_LAND
from deckodds.engine.players.land_drops import appeal_of_land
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
from deckodds.engine.players.spell_priority import gather_ideas
from deckodds.engine.rules.kernel import pending_effect
from deckodds.engine.rules.layout import (
    ADD_MANA,
    CHOOSE,
    HAND,
    KEEP,
    MOVE,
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
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import PAYMENT, TAPPED, State, Table, card_at, kind_of

_FEWEST_LANDS, _MOST_LANDS = 2, 5
_RANK = 1 << 16
"""A worth outranks whatever tells apart cards of one worth."""


@compiled
def _short_after_paying(rules: Rules, tactics: Tactics, start: int) -> int:
    """The colours that the aim would lack, with the pool that a payment leaves."""
    short = tactics.colours_needed
    for index in range(rules.mana_type_count):
        left = min(MOST, tactics.options.script[start + index])
        short = less(short, left * served_by(tactics, rules.mana_types[index].colours))
    return total(short)


@compiled
def _keeps(rules: Rules, state: State, tactics: Tactics) -> bool:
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
def choose_option(table: Table, state: State, tactics: Tactics) -> int:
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
