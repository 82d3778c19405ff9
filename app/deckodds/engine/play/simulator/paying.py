"""Paying a cost: a matching of its symbols to mana, over each way to use the special sources."""

from deckodds.engine.play.simulator.board import discount, leave
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import at_most, colours_in, total
from deckodds.engine.play.simulator.moves import is_in, is_overworked
from deckodds.engine.play.simulator.position import GONE, PLAYED, Game, Mana, Pip
from deckodds.engine.play.simulator.rules import GENERIC, NONE, Price, Rules
from deckodds.engine.play.simulator.sources import (
    FIVE_COLOURS,
    FROM_TREASURE,
    add_pips,
    chosen_ability,
    gather_sources,
    lay_out,
    next_way,
)

_MOST_WAYS = 96
"""Of using the special sources, for one cost. Past that the cost counts as unpaid."""


_FREE, _BARRED, _GENERIC_PART = -1, -2, -3
_LAST_STAGE = 1 << 20
_A_WORD = 60


@compiled
def _fits(mana: Mana, pip: Pip) -> bool:
    if not mana.pays & pip.symbol or mana.stage >= pip.stage or mana.spent_on == _BARRED:
        return False
    return mana.only_for == NONE or pip.stage == _LAST_STAGE


@compiled
def _weigh_mana(rules: Rules, game: Game, spare: int) -> None:
    """How much each mana would be missed, but for the aim's colours. `spare` is a set to leave untapped."""
    wanted = game.lanes_left = 0
    for idea in range(min(game.idea_count, 4)):
        wanted |= rules.prices[game.ideas[idea].part].colours << 8 * idea
    game.work += 2 * game.mana_count
    for place in range(game.mana_count):
        mana = game.mana[place]
        game.lanes_left += rules.lanes_of[mana.pays] * (mana.spent_on == _FREE)
        mana.missed = 2 * colours_in(mana.pays & FIVE_COLOURS) + (mana.stage > 0)
        mana.missed += 1000 * mana.is_once - 500 * (mana.only_for != NONE)
        for idea in range(4):
            mana.missed += 3 * (mana.pays & wanted >> 8 * idea != 0)
        if spare != NONE and mana.source >= 0 and is_in(rules, spare, rules.kind_of[mana.source]):
            mana.missed += 12


@compiled
def _least_missed(rules: Rules, game: Game, pip: Pip) -> int:
    """The free mana for a symbol that the rest of the turn can best do without."""
    tight = at_most(game.lanes_left, game.outlook.need_lanes)
    best, least = NONE, 1 << 30
    game.work += game.mana_count
    for place in range(game.mana_count):
        mana = game.mana[place]
        missed = mana.missed + 16 * total(rules.lanes_of[mana.pays] & tight)
        if (mana.spent_on == _FREE) & _fits(mana, pip) & (missed < least):
            best, least = place, missed
    if best != NONE:
        game.lanes_left -= rules.lanes_of[game.mana[best].pays]
    return best


@compiled
def _make_room(game: Game, first: int) -> bool:
    """Pay a symbol by moving others to other mana: a search for an augmenting path."""
    for place in range(game.mana_count):
        game.mana[place].reached_from = NONE
    game.queue[0], head, tail = first, 0, 1
    while head < tail:
        pip = game.queue[head]
        head += 1
        game.work += 1 + game.mana_count // 2
        for place in range(game.mana_count):
            mana = game.mana[place]
            if mana.reached_from != NONE or not _fits(mana, game.pips[pip]):
                continue
            mana.reached_from = pip
            if mana.spent_on != _FREE:
                game.queue[tail] = mana.spent_on
                tail += 1
                continue
            freed = place
            while freed != NONE:
                pip = game.mana[freed].reached_from
                game.mana[freed].spent_on = pip
                game.pips[pip].paid_by, freed = freed, game.pips[pip].paid_by
            return True
    return False


@compiled
def _match(rules: Rules, game: Game, kind: int, generic: int, for_real: bool, spare: int) -> bool:
    """Give each listed symbol a mana, with `generic` more left over. `for_real` takes care over which."""
    usable = 0
    for place in range(game.mana_count):
        mana = game.mana[place]
        is_barred = mana.only_for != NONE and (kind == NONE or not is_in(rules, mana.only_for, kind))
        mana.spent_on = _BARRED if is_barred else _FREE
        usable += not is_barred
    game.work += 3 + game.mana_count
    if usable < game.pip_count + generic:
        return False
    if for_real:
        _weigh_mana(rules, game, spare)
    for index in range(game.pip_count - 1, -1, -1):
        pip = game.pips[index]
        pip.paid_by = _least_missed(rules, game, pip) if for_real else NONE
        if pip.paid_by != NONE:
            game.mana[pip.paid_by].spent_on = index
        elif not _make_room(game, index):
            return False
    if for_real and generic:
        pip = game.pips[game.pip_count]
        pip.symbol, pip.stage = GENERIC, _LAST_STAGE
        for _ in range(generic):
            game.mana[_least_missed(rules, game, pip)].spent_on = _GENERIC_PART
    return True


@compiled
def _settle(rules: Rules, game: Game, kind: int, one_shots: bool) -> None:
    """Spend the matched mana. A special source is used if any of its mana is, or if it was paid for."""
    for place in range(game.source_count):
        source, index = game.sources[place], chosen_ability(rules, game, place, kind, one_shots)
        is_used = index != NONE and rules.abilities[index].price != NONE
        for made in range(game.pool_count, game.mana_count):
            is_used |= game.mana[made].stage == place + 2 and game.mana[made].spent_on not in (_FREE, _BARRED)
        source.choice = index if is_used else NONE
    kept = 0
    for place in range(game.mana_count):
        mana = game.mana[place]
        if mana.spent_on not in (_FREE, _BARRED):
            game.treasures -= mana.source == FROM_TREASURE
            if mana.source >= 0:
                game.state[mana.source].is_tapped = True
        elif mana.stage == 0 or (mana.stage > 1 and game.sources[mana.stage - 2].choice != NONE):
            left = game.mana[kept]
            left.pays, left.source, left.only_for = mana.pays, mana.source, mana.only_for
            left.stage, left.is_once = 0, False
            game.holds_restricted_mana |= left.only_for != NONE
            kept += 1
    game.pool_count = kept
    for place in range(game.source_count):
        source = game.sources[place]
        if source.choice != NONE:
            game.state[source.card].is_tapped = True
            if rules.abilities[source.choice].once:
                leave(rules, game, source.card, GONE if rules.kinds[rules.kind_of[source.card]].is_land else PLAYED)


@compiled
def _attempt(
    rules: Rules, game: Game, price_index: int, kind: int, one_shots: bool, but: int, for_real: bool, spare: int
) -> bool:
    most, less = gather_sources(rules, game, kind, one_shots, but), discount(rules, game, kind)
    while True:
        price = rules.prices[price_index]
        generic = max(0, price.generic - less)
        if price.total - price.generic + generic <= most:
            for place in range(game.source_count):
                game.sources[place].choice = 0
            for _ in range(_MOST_WAYS):
                is_laid_out = lay_out(rules, game, kind, one_shots) and add_pips(rules, game, price, 0, _LAST_STAGE)
                if is_laid_out and _match(rules, game, kind, generic, for_real, spare):
                    if for_real:
                        _settle(rules, game, kind, one_shots)
                    return True
                if is_overworked(game) or not next_way(game):
                    break
        if price.is_last or is_overworked(game):
            return False
        price_index += 1


@compiled
def _pool_plainly_pays(rules: Rules, game: Game, price: Price) -> bool:
    """Whether it does with each symbol taking the first mana that fits. If not, it may still in another way."""
    if price.total > game.pool_count or game.pool_count > _A_WORD or game.holds_restricted_mana:
        return False
    free = (1 << game.pool_count) - 1
    for index in range(price.pips.start, price.pips.stop):
        fitting = 0
        for place in range(game.pool_count):
            fitting |= (game.mana[place].pays & rules.mana[index] != 0) << place
        fitting &= free
        if not fitting:
            return False
        free ^= fitting & -fitting
    return True


@compiled
def can_pay(rules: Rules, game: Game, price: int, kind: int, one_shots: bool, but: int) -> bool:
    """`kind` is the spell's, or NONE for any other cost. The card `but` may not be tapped for it."""
    game.work += 3
    if not (game.special_sources or game.treasures or game.most_off) and rules.prices[price].total > game.pool_count:
        return False
    if _pool_plainly_pays(rules, game, rules.prices[price]):
        return True
    return _attempt(rules, game, price, kind, one_shots, but, False, NONE)


@compiled
def pay(rules: Rules, game: Game, price: int, kind: int, but: int, spare: int) -> None:
    """For a cost that `can_pay`. One-shot mana is used only if it must be."""
    cost = rules.prices[price]
    has_choices = game.special_sources or game.most_off or cost.total < game.pool_count
    if not has_choices and _pool_plainly_pays(rules, game, cost):
        for place in range(game.pool_count):
            if game.mana[place].source >= 0:
                game.state[game.mana[place].source].is_tapped = True
        game.pool_count = 0
    elif cost.total and not _attempt(rules, game, price, kind, False, but, True, spare):
        _attempt(rules, game, price, kind, True, but, True, spare)
