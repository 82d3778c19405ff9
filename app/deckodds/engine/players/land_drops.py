"""Which land the fixed player plays or fetches."""

from deckodds.engine.players.packed_colours import MOST, ONES, less, total
from deckodds.engine.players.shortfall import TAPPED_NOW, UNTAPPED, Tactics, relief, served_by, yield_of
from deckodds.engine.players.spell_priority import held_mana, spendable
from deckodds.engine.rules.layout import HAND, NONE, PLAY
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import State, Table, all_hold, card_at, kind_of

_RANK = 64
"""Each of the rules below outranks all that follow it."""


@compiled
def _then(appeal: int, rule: int) -> int:
    return appeal * _RANK + min(rule, _RANK - 1)


@compiled
def appeal_of_land(table: Table, state: State, tactics: Tactics, card: int, index: int, tapped: bool) -> int:
    rules, face, sure = table.rules, table.rules.faces[index], tactics.faces[index]
    tapped = tapped or face.enters_tapped or face.must_wait or not all_hold(rules, state, face.untapped_if, card)
    mana, colours = yield_of(rules, state, tactics, card, index, tactics.is_deadline)
    now = 0 if tapped else mana if sure.varies else sure.at_once
    if tactics.is_deadline and not now:
        mana = colours = 0
    too_late = mana_to_spend = 0
    if not tactics.is_for_own_sake:
        left = less(tactics.colours_short, served_by(tactics, colours))
        too_late = total(less(left, min(MOST, tactics.turns_left) * ONES)) + max(
            0, tactics.mana_short - mana - tactics.turns_left
        )
    if tactics.idea_count:
        held, held_colours = held_mana(rules, state, tactics)
        mana_to_spend = spendable(
            table, state, tactics, 0, state.mana + held + now, held + now, held_colours | colours * (now > 0)
        )
    table.scratch.work += 20
    appeal = _then(-too_late, relief(tactics, tactics.colours_short_with_hand, colours))
    appeal = _then(appeal, mana_to_spend)
    appeal = _then(appeal, max(sure.lateness, TAPPED_NOW if tapped else UNTAPPED))
    # A fetch land is kept for last, when it is known what it should find.
    appeal = _then(appeal, int(not sure.is_fetch))
    return _then(_then(appeal, relief(tactics, tactics.colours_short, colours)), mana)


@compiled
def best_land(table: Table, state: State, tactics: Tactics) -> tuple[int, int, bool]:
    """The card and its ability, and whether to play it before anything else."""
    rules, best, best_card, best_index = table.rules, 0, NONE, NONE
    for place in range(state.piles[HAND].count):
        card = card_at(state, HAND, place)
        if tactics.kinds[kind_of(rules, card)].land_face == NONE:
            continue
        abilities = rules.kinds[kind_of(rules, card)].abilities
        for index in range(abilities.start, abilities.stop):
            use, ability = tactics.uses[index], rules.abilities[index]
            is_in_vain = use.takes_a_land and not state.piles[PLAY].count
            if use.is_land and index != best_index and not is_in_vain and all_hold(rules, state, ability.checks, card):
                appeal = appeal_of_land(table, state, tactics, card, ability.face, False)
                if best_card == NONE or appeal > best:
                    best, best_card, best_index = appeal, card, index
    # On the deadline, a land that is no help leaves the drop free for one that may yet be found.
    mana, colours = best % _RANK, best // _RANK % _RANK
    return best_card, best_index, not tactics.is_deadline or (mana > 0 and (tactics.mana_short > 0 or colours > 0))
