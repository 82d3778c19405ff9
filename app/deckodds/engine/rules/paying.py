"""Paying: a depth-first search over mana abilities and the mana in the pool, which finds a way if there is one.

Between payments the search either starts on the cost itself or uses a source. Within one it spends a mana on the next
symbol. It never spends a mana where a poorer one would do, and never visits the same stock twice.
"""

from deckodds.engine.rules.changes import add, send
from deckodds.engine.rules.layout import LIFE, NONE, PLAY, SACRIFICED, Rules
from deckodds.engine.rules.measuring import all_hold, amount_of, asking, status_of
from deckodds.engine.rules.records import compiled
from deckodds.engine.rules.state import (
    MIXER,
    MOST_PAYMENT_STEPS,
    MOST_SCRIPT,
    MOST_SOURCES,
    TAPPED,
    GameState,
    Options,
    PaymentStep,
    Table,
    card_at,
    is_in,
    is_new_key,
    is_overworked,
    likeness_of,
    offer,
    overflow,
)

_WORK_FOR_FURTHER_WAYS = 100_000
"""To show that a large board has no other way to pay may take every subset of its sources."""


@compiled
def may_pay_for(rules: Rules, only_for: int, spell: int) -> bool:
    return only_for == NONE or (spell != NONE and is_in(rules, only_for, spell))


@compiled
def _reduction(rules: Rules, state: GameState, spell: int) -> int:
    less = 0
    for place in range(NONE, state.piles[PLAY].count):
        card = NONE if place == NONE else card_at(state, PLAY, place)
        reductions = rules.kinds[spell].reductions if card == NONE else rules.faces[state.face[card]].reductions
        for index in range(reductions.start, reductions.stop):
            reduction = rules.reductions[index]
            if is_in(rules, reduction.among, spell) and all_hold(rules, state, reduction.checks, asking(card)):
                less += amount_of(rules, state, reduction.less, asking(card))
    return less


@compiled
def generic_owed(rules: Rules, state: GameState, price: int, spell: int, extra: int) -> int:
    less = _reduction(rules, state, spell) if rules.has_reductions and spell != NONE else 0
    return max(0, rules.prices[price].generic + extra - less)


@compiled
def is_held_source(rules: Rules, state: GameState, card: int) -> bool:
    worst = rules.faces[state.face[card]].worst_status
    return worst != NONE and status_of(rules, state, card) <= worst


@compiled
def has_held_source(rules: Rules, state: GameState) -> bool:
    if rules.has_held_sources:
        for place in range(state.piles[PLAY].count):
            if is_held_source(rules, state, card_at(state, PLAY, place)):
                return True
    return False


@compiled
def _gather_sources(table: Table, state: GameState, spell: int, apart_from: int) -> None:
    """Fill in the sources, and the stock of the first step."""
    rules, scratch = table.rules, table.scratch
    stock, types = scratch.steps[0].stock, rules.mana_type_count
    for index in range(types):
        stock[index] = state.pool[index] * may_pay_for(rules, rules.mana_types[index].only_for, spell)
    scratch.source_count = taps = 0
    for place in range(state.piles[PLAY].count * rules.has_held_sources):
        card = card_at(state, PLAY, place)
        if card == apart_from or not is_held_source(rules, state, card):
            continue
        likeness, slot = likeness_of(rules, state, card), 0
        while slot < scratch.source_count and scratch.sources[slot].likeness != likeness:
            slot += 1
        if slot < scratch.source_count:
            stock[types + slot] += 1
            continue
        abilities, status = rules.faces[state.face[card]].mana_abilities, status_of(rules, state, card)
        if slot == MOST_SOURCES or taps + abilities.stop - abilities.start > len(scratch.taps):
            overflow(table)
            return
        source = scratch.sources[slot]
        source.likeness, source.colours, source.most_made, source.most_gained = likeness, 0, 0, 0
        for index in range(abilities.start, abilities.stop):
            ability = rules.mana_abilities[index]
            bundle, price = rules.bundles[ability.bundle], rules.prices[ability.price]
            times = amount_of(rules, state, ability.times, asking(card))
            is_usable = times > 0 and status <= ability.worst_status and may_pay_for(rules, bundle.only_for, spell)
            if is_usable and all_hold(rules, state, ability.checks, asking(card)):
                tap = scratch.taps[taps]
                tap.source, tap.ability, tap.times = slot, index, times
                taps += 1
                source.colours |= bundle.colours
                source.most_made = max(source.most_made, times * bundle.total)
                source.most_gained = max(source.most_gained, times * bundle.total - price.generic - price.pips)
        source.taps, stock[types + slot] = taps, 1
        scratch.source_count += 1
    scratch.work += 4 + state.piles[PLAY].count * (1 + taps)


@compiled
def most_mana(table: Table, state: GameState) -> int:
    """A bound on what could be spent now on any spell, restricted mana apart."""
    if not has_held_source(table.rules, state):
        return state.mana
    _gather_sources(table, state, NONE, NONE)
    scratch, mana = table.scratch, state.mana
    for slot in range(scratch.source_count):
        mana += scratch.sources[slot].most_gained * scratch.steps[0].stock[table.rules.mana_type_count + slot]
    return mana


@compiled
def _is_covered(table: Table, step: PaymentStep, index: int, generic: int, sources: int, is_for_spell: bool) -> bool:
    """Exact for the pool alone. With so many `sources` counted at their best, it is only a bound."""
    rules, scratch = table.rules, table.scratch
    price, types = rules.prices[index], rules.mana_type_count
    for row in range(price.needs.start - 1, price.needs.stop):
        is_total = row < price.needs.start
        short = generic + price.pips if is_total else rules.needs[row].number
        colours = 0 if is_total else rules.needs[row].colours
        for each in range(types):
            mana = rules.mana_types[each]
            if (is_total or mana.colours & colours) and (is_for_spell or mana.only_for == NONE):
                short -= step.stock[each]
        for slot in range(sources):
            source = scratch.sources[slot]
            made = source.most_gained if is_total else source.most_made * (source.colours & colours != 0)
            short -= made * step.stock[types + slot]
        if short > 0:
            return False
    return True


@compiled
def _is_as_good(rules: Rules, better: int, worse: int) -> bool:
    mine, theirs = rules.mana_types[better], rules.mana_types[worse]
    is_as_free = mine.only_for in (NONE, theirs.only_for) and mine.lasts >= theirs.lasts
    return is_as_free and mine.colours & theirs.colours == theirs.colours


@compiled
def _fits(rules: Rules, step: PaymentStep, mana_type: int) -> bool:
    mana, price = rules.mana_types[mana_type], rules.prices[step.price]
    is_allowed = step.stock[mana_type] > 0 and (step.tap == NONE or mana.only_for == NONE)
    return is_allowed and (not price.pips or mana.colours & price.first_pip != 0)


@compiled
def _spend(rules: Rules, step: PaymentStep, following: PaymentStep, mana_type: int) -> bool:
    if not _fits(rules, step, mana_type):
        return False
    has_rival = False
    for other in range(rules.mana_type_count):
        if other != mana_type and _fits(rules, step, other):
            if _is_as_good(rules, mana_type, other):
                return False
            has_rival |= not _is_as_good(rules, other, mana_type)
    spent = 1
    if rules.prices[step.price].pips:
        following.price = rules.prices[step.price].rest
    else:
        spent = 1 if has_rival else min(step.generic, step.stock[mana_type])
        following.generic -= spent
    following.stock[mana_type] -= spent
    return True


@compiled
def _could_spare_mana(rules: Rules, step: PaymentStep, ability: int) -> bool:
    """Whether its mana could be spent in place of some in the pool that it could not stand in for later."""
    bundle = rules.bundles[rules.mana_abilities[ability].bundle]
    for each in range(bundle.mana.start, bundle.mana.stop):
        for other in range(rules.mana_type_count):
            if step.stock[other] and not _is_as_good(rules, rules.mana[each].type, other):
                return True
    return False


@compiled
def _begin(table: Table, step: PaymentStep, following: PaymentStep, branch: int, price: int, generic: int) -> bool:
    """Branch 0 starts on the cost itself, and each other one on a source."""
    rules, scratch = table.rules, table.scratch
    pool_will_do = _is_covered(table, step, price, generic, 0, True)
    following.tap = branch - 1
    if not branch:
        following.price, following.generic = price, generic
        return pool_will_do
    tap = scratch.taps[branch - 1]
    ability = rules.mana_abilities[tap.ability]
    if not step.stock[rules.mana_type_count + tap.source] or ability.life >= step.life:
        return False
    if pool_will_do and (
        step.made >= generic + rules.prices[price].pips or not _could_spare_mana(rules, step, tap.ability)
    ):
        return False
    following.stock[rules.mana_type_count + tap.source] -= 1
    following.price, following.generic = ability.price, rules.prices[ability.price].generic
    following.began_tap, following.life = True, step.life - ability.life
    return True


@compiled
def _write_script(table: Table, state: GameState, options: Options, last: int, spell: int) -> None:
    """The pool that is left, and then each mana ability that was used and its source, ending in `NONE`."""
    rules, scratch = table.rules, table.scratch
    size = options.script_size
    if size + rules.mana_type_count + 2 * last + 1 > MOST_SCRIPT:
        if not options.count:
            overflow(table)
        return
    offer(table, options, NONE, size, 0)
    for index in range(rules.mana_type_count):
        is_usable = may_pay_for(rules, rules.mana_types[index].only_for, spell)
        options.script[size] = scratch.steps[last].stock[index] if is_usable else state.pool[index]
        size += 1
    for depth in range(1, last + 1):
        if scratch.steps[depth].began_tap:
            tap = scratch.taps[scratch.steps[depth].tap]
            options.script[size], options.script[size + 1] = tap.ability, scratch.sources[tap.source].likeness
            size += 2
    options.script[size] = NONE
    options.script_size = size + 1


@compiled
def find_payments(
    table: Table, state: GameState, price: int, generic: int, spell: int, apart_from: int, options: Options, most: int
) -> bool:
    """Whether there is a way to pay. The first `most` ways are added to the options."""
    rules, scratch = table.rules, table.scratch
    _gather_sources(table, state, spell, apart_from)
    first, sources = scratch.steps[0], scratch.source_count
    if not _is_covered(table, first, price, generic, sources, True):
        return False
    if not most and (not sources or _is_covered(table, first, price, generic, 0, True)):
        return True
    types, taps = rules.mana_type_count, scratch.sources[sources - 1].taps if sources else 0
    first.price, first.generic, first.tap, first.made, first.next_branch = NONE, 0, NONE, 0, 0
    first.life = state.resources[LIFE]
    scratch.clock += 1
    depth = found = 0
    enough_work = scratch.work + _WORK_FOR_FURTHER_WAYS
    while depth >= 0 and not is_overworked(table, 4 + 2 * (types + sources)):
        if found and scratch.work > enough_work:
            break
        step, following = scratch.steps[depth], scratch.steps[depth + 1]
        branch = step.next_branch
        step.next_branch += 1
        if branch == (taps + 1 if step.price == NONE else types):
            depth -= 1
            continue
        if step.price != NONE and not step.stock[branch]:
            continue
        for index in range(types + sources):
            following.stock[index] = step.stock[index]
        following.price, following.generic, following.tap, following.made = (
            step.price,
            step.generic,
            step.tap,
            step.made,
        )
        following.next_branch, following.began_tap, following.life = 0, False, step.life
        if step.price == NONE:
            is_open = _begin(table, step, following, branch, price, generic)
        else:
            is_open = _spend(rules, step, following, branch)
        if not is_open or not _is_covered(
            table, following, following.price, following.generic, 0, following.tap == NONE
        ):
            continue
        is_cost = following.tap == NONE
        is_paid = not (following.generic or rules.prices[following.price].pips)
        if is_cost and not most:
            return True
        if is_paid and not is_cost:
            tap = scratch.taps[following.tap]
            bundle = rules.bundles[rules.mana_abilities[tap.ability].bundle]
            for each in range(bundle.mana.start, bundle.mana.stop):
                following.stock[rules.mana[each].type] += tap.times * rules.mana[each].number
            following.price, following.made = NONE, following.made + tap.times * bundle.total
            if not _is_covered(table, following, price, generic, sources, True):
                continue
        owed = NONE if following.price == NONE else (following.price * len(scratch.taps) + following.tap + 1)
        key = ((owed * MIXER + following.generic) * MIXER + following.life) * MIXER
        for index in range(types + sources):
            key = (key + following.stock[index]) * MIXER
        if not is_new_key(scratch.memo, key, scratch.clock):
            continue
        if is_paid and is_cost:
            _write_script(table, state, options, depth + 1, spell)
            found += 1
            if found == most:
                break
        elif depth + 2 == MOST_PAYMENT_STEPS:
            overflow(table)
        else:
            depth += 1
    return found > 0


@compiled
def make_payment(table: Table, state: GameState, options: Options, start: int) -> None:
    rules = table.rules
    state.mana = 0
    for index in range(rules.mana_type_count):
        state.pool[index] = options.script[start + index]
        state.mana += state.pool[index]
    start += rules.mana_type_count
    while options.script[start] != NONE:
        ability, place = rules.mana_abilities[options.script[start]], 0
        while likeness_of(rules, state, card_at(state, PLAY, place)) != options.script[start + 1]:
            place += 1
        card = card_at(state, PLAY, place)
        if ability.taps:
            state.status[card] = TAPPED
        if ability.leaves_for != NONE:
            send(table, state, card, ability.leaves_for, SACRIFICED)
        add(table, state, LIFE, -ability.life)
        table.scratch.work += 4 + place
        start += 2


@compiled
def pay_if_no_choice(rules: Rules, state: GameState, price: int, spell: int, extra: int) -> bool:
    """For a price that is known to be payable: when it takes the whole pool, or the pool is all of one type."""
    owed = generic_owed(rules, state, price, spell, extra) + rules.prices[price].pips
    if not owed:
        return True
    if owed > state.mana or has_held_source(rules, state):
        return False
    for index in range(rules.mana_type_count):
        if owed == state.mana:
            state.pool[index] = 0
        elif state.pool[index] == state.mana:
            state.pool[index] -= owed
        elif state.pool[index]:
            return False
    state.mana -= owed
    return True
