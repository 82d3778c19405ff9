"""Which land the fixed player plays or fetches."""

from deckodds.engine.players.packed_colours import MOST, ONES, less, total
from deckodds.engine.players.shortfall import TAPPED_NOW, UNTAPPED, Tactics, relief, served_by, yield_of
from deckodds.engine.players.spell_priority import held_mana, spendable
from deckodds.engine.rules.changes import enters_tapped
from deckodds.engine.rules.layout import HAND, NONE, PLAY
from deckodds.engine.rules.measuring import all_hold, asking
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import GameState, Table, card_at, kind_of

_RANK = 32


@compiled
def _then(appeal: int, rule: int) -> int:
    """Each rule outranks all that follow it."""
    return appeal * _RANK + min(rule, _RANK - 1)


@compiled
def _left_for_the_last_land(table: Table, state: GameState, tactics: Tactics, card: int, short: int) -> tuple[int, int]:
    """The fewest colours that would be short after another land in hand that enters untapped, and its mana."""
    rules, fewest, its_mana = table.rules, total(short), 0
    for place in range(state.piles[HAND].count):
        other = card_at(state, HAND, place)
        face = tactics.kinds[kind_of(rules, other)].land_face
        if other != card and face != NONE and not rules.faces[face].enters_tapped:
            mana, colours = yield_of(rules, state, tactics, other, face, True)
            left = total(less(short, served_by(tactics, colours)))
            is_better = left < fewest or (left == fewest and mana > its_mana)
            if is_better and all_hold(rules, state, rules.faces[face].untapped_if, asking(other)):
                fewest, its_mana = left, mana
    table.scratch.work += 3 * state.piles[HAND].count
    return fewest, its_mana


@compiled
def appeal_of_land(table: Table, state: GameState, tactics: Tactics, card: int, index: int, tapped: bool) -> int:
    rules, face, sure = table.rules, table.rules.faces[index], tactics.faces[index]
    tapped = face.must_wait or enters_tapped(rules, state, card, face, tapped)
    now, colours_now = (0, 0) if tapped else yield_of(rules, state, tactics, card, index, True)
    mana, colours = (now, colours_now) if tactics.is_deadline else yield_of(rules, state, tactics, card, index, False)
    too_late = colours_left = mana_to_spend = 0
    is_sure = False
    if not tactics.is_for_own_sake:
        short, mana_short = less(tactics.colours_short, served_by(tactics, colours)), tactics.mana_short - mana
        too_late = total(less(short, min(MOST, tactics.turns_left) * ONES)) + max(0, mana_short - tactics.turns_left)
        if tactics.turns_left == 1:
            colours_left, last_mana = _left_for_the_last_land(table, state, tactics, card, short)
            is_sure = not colours_left and mana_short <= last_mana
            for place in range(tactics.idea_count):
                # Ramp that makes those colours may do as well as a land.
                colours_left *= not relief(tactics, short, tactics.uses[tactics.ideas[place].ability].colours)
    if tactics.idea_count:
        held, held_colours = held_mana(rules, state, tactics)
        mana_to_spend = spendable(
            table, state, tactics, 0, state.mana + held + now, held + now, held_colours | colours_now
        )
    table.scratch.work += 20
    appeal = _then(int(is_sure) - too_late, _RANK - 1 - colours_left)
    appeal = _then(appeal, relief(tactics, tactics.colours_short_with_hand, colours))
    appeal = _then(appeal, mana_to_spend)
    appeal = _then(appeal, max(sure.lateness, TAPPED_NOW if tapped else UNTAPPED))
    # A fetch land is kept for last, when it is known what it should find.
    appeal = _then(appeal, int(not sure.is_fetch))
    return _then(_then(appeal, relief(tactics, tactics.colours_short, colours)), mana)


@compiled
def best_land(table: Table, state: GameState, tactics: Tactics) -> tuple[int, int, bool]:
    """The card and its ability, and whether to play it before anything else."""
    rules, best, best_card, best_index = table.rules, 0, NONE, NONE
    needs_every_colour = less(tactics.colours_short, min(MOST, tactics.turns_left) * ONES) != 0
    colours_are_due = needs_every_colour and tactics.lands_in_hand > 1 and not tactics.is_for_own_sake
    may_give_a_land_back = state.piles[PLAY].count > 0 and not colours_are_due
    for place in range(state.piles[HAND].count):
        card = card_at(state, HAND, place)
        if tactics.kinds[kind_of(rules, card)].land_face == NONE:
            continue
        abilities = rules.kinds[kind_of(rules, card)].abilities
        for index in range(abilities.start, abilities.stop):
            use, ability = tactics.uses[index], rules.abilities[index]
            is_in_vain = use.takes_a_land and (use.mana <= 0 or not may_give_a_land_back)
            if (
                use.is_land
                and index != best_index
                and not is_in_vain
                and all_hold(rules, state, ability.checks, asking(card))
            ):
                appeal = appeal_of_land(table, state, tactics, card, ability.face, False)
                if best_card == NONE or appeal > best:
                    best, best_card, best_index = appeal, card, index
    # On the deadline, a land that is no help leaves the drop free for one that may yet be found.
    mana, colours = best % _RANK, best // _RANK % _RANK
    return best_card, best_index, not tactics.is_deadline or (mana > 0 and (tactics.mana_short > 0 or colours > 0))
