"""What the fixed player is short of for the cost that it aims at, and so what each card is worth to it."""

from typing import Annotated, NamedTuple

from deckodds.engine.players.packed_colours import BITS, COUNTERS, MOST, less, total
from deckodds.engine.rules.layout import (
    CAST,
    COUNT,
    HAND,
    LAND_DROPS,
    MOST_ABILITIES,
    MOST_FACES,
    MOST_KINDS,
    MOST_PARTS,
    NONE,
    PLAY,
    Bundle,
    PriceRow,
    Rules,
)
from deckodds.engine.rules.measuring import all_hold, amount_of, asking
from deckodds.engine.rules.paying import generic_owed, may_pay_for
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import OPEN, READY, GameState, Options, Table, card_at, is_in, kind_of

MOST_IDEAS = 32
ALL_COLOURS = 127

UNTAPPED, TAPPED_NOW, TAPPED_WHEN_LATE, ALWAYS_TAPPED = range(4)
"""The later in this list, the sooner a land is best played."""

IDLE, SPARE, DIGS, DIGS_DEEP, MANA, COLOUR, MISSING = range(7)
"""What a card is worth, least first."""

_DEEP = 3
_DEAREST = 16
_TURNS_AHEAD = 2
"""How far a deck that is played for its own sake plans its mana."""


class Yield(NamedTuple):
    """The mana that a face is sure to give, by tapping or by fetching at no cost."""

    mana: int
    colours: int
    at_once: int
    colours_at_once: int
    lateness: int
    varies: bool
    """It may give more, or other colours, for some boards or spells."""
    is_reusable: bool
    is_fetch: bool
    cheapest: int
    """Of its other abilities."""
    most_held: int
    """The most mana that it could add to what is in the pool."""
    discount: int


class Holding(NamedTuple):
    """A kind of card in the hand."""

    land_face: int
    land_play: int
    land_bits: int
    """A bit of its own for a land that is simple to play. Two for one that takes thought."""
    cheapest: int


class Use(NamedTuple):
    """What an ability gains."""

    mana: int
    """On each later turn."""
    at_once: int
    stored: int
    """One-shot mana that waits in play."""
    colours: int
    land_drops: int
    digs: int
    """The cards that it looks through."""
    is_tutor: bool
    reduces: bool
    loses_hand: bool
    puts_back: bool
    is_ramp: bool
    is_land: bool
    is_cycling: bool
    takes_a_land: bool
    is_held_mana: bool
    """It is a mana ability that a payment would use by itself."""
    is_risky: bool
    """Its price or its drawback is beyond this player's judgement."""


class Aim(NamedTuple):
    price: int
    spell: int


class Idea:
    card: int
    ability: int
    cost: int
    urge: int


class Tactics:
    """The fixed player's tables, and its view of the position. Colours that are short are `packed_colours`."""

    is_for_own_sake: bool
    looks_at_board: bool
    """Whether anything in play can do more than add its mana to the pool."""
    usual_price: int
    price: int
    spell: int
    turns_left: int
    is_deadline: bool
    mana_short: int
    """With what is in play. On the deadline, with what can still be tapped."""
    colours_short: int
    mana_short_with_hand: int
    colours_short_with_hand: int
    lands_in_hand: int
    colours_needed: int
    serving: Annotated[list[int], ALL_COLOURS + 1]
    """By a mana's colours, the counters that it serves."""
    idea_count: int
    ideas: Annotated[list[Idea], MOST_IDEAS]
    options: Options
    kinds: Annotated[list[Holding], MOST_KINDS]
    faces: Annotated[list[Yield], MOST_FACES]
    uses: Annotated[list[Use], MOST_ABILITIES]
    aims: Annotated[list[Aim], MOST_PARTS]


@compiled
def _colours_gained(rules: Rules, state: GameState, tactics: Tactics, price: PriceRow, bundle: Bundle) -> int:
    """By a filter land or a Signet, once a mana of the pool has gone into it. `NONE` if the pool cannot pay."""
    gained = NONE
    for index in range(rules.mana_type_count):
        own = rules.mana_types[index].colours
        if state.pool[index] and (not price.pips or own & price.first_pip):
            is_spare = state.pool[index] > 1 or not relief(tactics, tactics.colours_needed, own)
            if is_spare or (own & bundle.colours and bundle.mana.stop - bundle.mana.start == 1):
                return bundle.colours
            if own & bundle.colours:
                gained = bundle.colours & ~own
    return gained


@compiled
def _varying_yield(
    rules: Rules, state: GameState, tactics: Tactics, card: int, index: int, is_now: bool
) -> tuple[int, int]:
    face, mana, colours = rules.faces[index], 0, 0
    if face.plain_mana != NONE and may_pay_for(rules, rules.bundles[face.plain_mana].only_for, tactics.spell):
        return rules.bundles[face.plain_mana].total, rules.bundles[face.plain_mana].colours
    for row in range(face.mana_abilities.start, face.mana_abilities.stop):
        ability = rules.mana_abilities[row]
        bundle, price = rules.bundles[ability.bundle], rules.prices[ability.price]
        if may_pay_for(rules, bundle.only_for, tactics.spell) and all_hold(rules, state, ability.checks, asking(card)):
            cost = price.generic + price.pips
            gained = bundle.total * amount_of(rules, state, ability.times, asking(card)) - cost
            own = _colours_gained(rules, state, tactics, price, bundle) if is_now and cost else bundle.colours
            if gained > 0 and own != NONE:
                mana, colours = max(mana, gained), colours | own
    return mana, colours


@compiled
def yield_of(rules: Rules, state: GameState, tactics: Tactics, card: int, face: int, is_now: bool) -> tuple[int, int]:
    """The mana and the colours that a card with this face would give as things stand."""
    sure = tactics.faces[face]
    if sure.varies:
        return _varying_yield(rules, state, tactics, card, face, is_now)
    return (sure.at_once, sure.colours_at_once) if is_now else (sure.mana, sure.colours)


@compiled
def served_by(tactics: Tactics, colours: int) -> int:
    return tactics.serving[colours & ALL_COLOURS]


@compiled
def relief(tactics: Tactics, short: int, colours: int) -> int:
    """How many of the counters that are short one such mana would serve."""
    return total(short - less(short, served_by(tactics, colours)))


@compiled
def _take_aim(rules: Rules, state: GameState, tactics: Tactics) -> None:
    """At the unpaid cast whose deadline is first."""
    price, tactics.spell, deadline = tactics.usual_price, NONE, rules.goal.last_turn + 1
    for index in range(rules.goal.parts.start, rules.goal.parts.stop):
        part = rules.parts[index]
        if part.test == CAST and state.standing[index] == OPEN and not part.is_negated and part.turn < deadline:
            price, tactics.spell, deadline = tactics.aims[index].price, tactics.aims[index].spell, part.turn
    tactics.is_deadline = state.turn == deadline
    tactics.turns_left = _TURNS_AHEAD if tactics.is_for_own_sake else min(deadline, rules.goal.last_turn) - state.turn
    if price != tactics.price:
        needs, tactics.price, tactics.colours_needed = rules.prices[price].needs, price, 0
        for colours in range(ALL_COLOURS + 1):
            tactics.serving[colours] = 0
        for counter in range(min(COUNTERS, needs.stop - needs.start)):
            need = rules.needs[needs.start + counter]
            tactics.colours_needed |= min(MOST, need.number) << BITS * counter
            for colours in range(ALL_COLOURS + 1):
                tactics.serving[colours] |= int(need.colours & colours != 0) << BITS * counter


@compiled
def assess(table: Table, state: GameState, tactics: Tactics, apart_from: int) -> None:
    rules = table.rules
    _take_aim(rules, state, tactics)
    is_now, short = tactics.is_deadline, tactics.colours_needed
    mana_short = generic_owed(rules, state, tactics.price, tactics.spell, 0) + rules.prices[tactics.price].pips
    for index in range(rules.mana_type_count if is_now else 0):
        if may_pay_for(rules, rules.mana_types[index].only_for, tactics.spell):
            mana_short -= state.pool[index]
            short = less(short, min(MOST, state.pool[index]) * served_by(tactics, rules.mana_types[index].colours))
    for place in range(state.piles[PLAY].count):
        card = card_at(state, PLAY, place)
        if card != apart_from and (state.status[card] == READY or not is_now):
            mana, colours = yield_of(rules, state, tactics, card, whole(state.face[card]), is_now)
            mana_short, short = mana_short - mana, less(short, served_by(tactics, colours))
    tactics.mana_short, tactics.colours_short = mana_short, short
    drops, lands, extra_mana, has_untapped = tactics.turns_left + state.resources[LAND_DROPS], 0, 0, False
    for place in range(state.piles[HAND].count):
        card = card_at(state, HAND, place)
        face = tactics.kinds[kind_of(rules, card)].land_face
        if face != NONE and card != apart_from:
            mana, colours = yield_of(rules, state, tactics, card, face, False)
            lands, extra_mana = lands + (mana > 0), extra_mana + max(0, mana - 1)
            has_untapped |= tactics.faces[face].lateness == UNTAPPED
            short = less(short, served_by(tactics, colours) * (drops > 0))
    # The last land drop before a deadline is of use only if the land enters untapped.
    usable = min(lands, drops if has_untapped or tactics.is_for_own_sake else max(0, drops - 1))
    tactics.mana_short_with_hand = mana_short - usable - extra_mana * (usable > 0)
    tactics.colours_short_with_hand, tactics.lands_in_hand = short, lands
    table.scratch.work += (
        8 + 2 * (state.piles[PLAY].count + state.piles[HAND].count) + rules.goal.parts.stop - rules.goal.parts.start
    )


@compiled
def is_wanted(rules: Rules, state: GameState, kind: int, held: int) -> bool:
    """Whether the question would lack such a card, with so many fewer than it has. `NONE` is any kind."""
    for index in range(rules.goal.parts.start, rules.goal.parts.stop):
        part = rules.parts[index]
        is_open = part.test == COUNT or (part.test == CAST and state.standing[index] == OPEN)
        wants_cards = part.turn >= state.turn and part.zones >> HAND & 1 != 0 and not part.is_negated
        if (
            is_open
            and wants_cards
            and state.tally[index] < part.low + held
            and (kind == NONE or is_in(rules, part.among, kind))
        ):
            return True
    return False


@compiled
def is_short(rules: Rules, state: GameState, tactics: Tactics) -> bool:
    return tactics.mana_short_with_hand > 0 or tactics.colours_short_with_hand != 0 or is_wanted(rules, state, NONE, 0)


@compiled
def worth_of(table: Table, state: GameState, tactics: Tactics, card: int) -> tuple[int, int]:
    """To a player who has been assessed without it. The second number tells apart cards of one worth."""
    rules, number = table.rules, kind_of(table.rules, card)
    kind, drops = rules.kinds[number], tactics.turns_left + state.resources[LAND_DROPS]
    table.scratch.work += 15 + rules.goal.parts.stop - rules.goal.parts.start
    if kind.is_asked and is_wanted(rules, state, number, int(state.zone[card] == HAND)):
        return MISSING, kind.cards.start - kind.cards.stop
    best_worth, best_merit = IDLE, 0
    for index in range(kind.abilities.start, kind.abilities.stop):
        ability, use = rules.abilities[index], tactics.uses[index]
        cost = rules.prices[ability.price].generic + rules.prices[ability.price].pips
        mana, colours = max(use.mana + use.reduces, use.at_once - cost), use.colours
        if use.is_land:
            mana, colours = yield_of(rules, state, tactics, card, ability.face, not tactics.turns_left)
            cost = int(tactics.faces[ability.face].lateness != UNTAPPED)
            mana *= drops > 0 and (tactics.turns_left > 0 or not cost)
        elif use.at_once < cost and tactics.turns_left < (1 if state.mana >= cost else 2):
            mana = 0
        served = relief(tactics, tactics.colours_short_with_hand, colours) if mana > 0 else 0
        # More colours first; then more mana; then a land; then the cheaper.
        worth, merit = SPARE, ((served * _DEAREST + mana) * 2 + use.is_land) * _DEAREST - cost
        if served:
            worth = COLOUR
        elif mana > 0:
            if tactics.mana_short_with_hand > 0 and (tactics.lands_in_hand < drops or not use.is_land):
                worth = MANA
        elif use.digs and is_short(rules, state, tactics):
            worth = DIGS_DEEP if use.digs >= _DEEP and tactics.turns_left and not use.puts_back else DIGS
        elif not tactics.is_for_own_sake:
            worth = IDLE
        if worth > best_worth or (worth == best_worth and (merit > best_merit or index == kind.abilities.start)):
            best_worth, best_merit = worth, merit
    return best_worth, best_merit
