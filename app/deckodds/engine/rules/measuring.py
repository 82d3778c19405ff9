"""Reading the game: which cards a selector means, their stats, amounts and checks. Nothing here changes it."""

from typing import NamedTuple

from deckodds.engine.rules.layout import (
    ARRIVED,
    ATTACKING,
    ATTACKS,
    BOTTOM,
    CARD_TYPES,
    EXACTLY_X,
    GROWTH,
    HASTE,
    HOST,
    IS_ABLE,
    IS_ATTACKING,
    IS_NONTOKEN,
    IS_TAPPED,
    IS_TOKEN,
    IS_UNTAPPED,
    IT,
    LIBRARY,
    MANA_VALUE,
    NAMED,
    NEW_NAME,
    NONE,
    NOT_THAT,
    OTHER,
    PLAY,
    PRINTED_POWER,
    PRONOUNS,
    SEEN,
    SHARING_X,
    STATS,
    THAT,
    TOUGHNESS,
    UNSEEN,
    WITHIN_X,
    Amount,
    Rules,
    Selector,
    Span,
    X,
)
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.state import READY, TAPPED, WAITING, Frame, GameState, card_at, is_in, kind_now, mark_of


class Viewpoint(NamedTuple):
    """What pronouns and X mean."""

    card: int
    that: int
    x: int
    moved: int


@compiled
def asking(card: int) -> Viewpoint:
    return Viewpoint(card, NONE, 0, 0)


@compiled
def asker_of(frame: Frame) -> Viewpoint:
    return Viewpoint(frame.card, frame.that, frame.x, frame.moved)


@compiled
def fact_of(rules: Rules, state: GameState, card: int, fact: int) -> int:
    return rules.kinds[kind_now(rules, state, card)].facts[fact - PRINTED_POWER]


@compiled
def _meant(state: GameState, only: int, asker: Viewpoint) -> int:
    if only & THAT:
        return asker.that
    return asker.card if only & IT or asker.card == NONE else mark_of(state, asker.card, HOST) - 1


@compiled
def _passes(rules: Rules, state: GameState, card: int, only: int, asker: Viewpoint) -> bool:
    is_tapped, value = state.status[card] == TAPPED, fact_of(rules, state, card, MANA_VALUE)
    failed = OTHER * (card == asker.card) | NOT_THAT * (card == asker.that)
    failed |= IS_UNTAPPED if is_tapped and state.zone[card] == PLAY else IS_TAPPED
    failed |= (IS_NONTOKEN if card >= rules.cards else IS_TOKEN) | IS_ATTACKING * (not mark_of(state, card, ATTACKING))
    failed |= (WITHIN_X | SHARING_X) * (value > asker.x) | EXACTLY_X * (value != asker.x)
    failed |= NAMED * (rules.name_of[card] != asker.x) | PRONOUNS * (card != _meant(state, only, asker))
    for place in range(state.piles[SEEN].count if only & NEW_NAME else 0):
        other = card_at(state, SEEN, place)
        failed |= NEW_NAME * (other != card and rules.name_of[other] == rules.name_of[card])
    return not failed & only


@compiled
def fits(rules: Rules, state: GameState, card: int, cards: Selector, asker: Viewpoint) -> bool:
    """Wherever it is."""
    is_member = cards.among == NONE or is_in(rules, cards.among, kind_now(rules, state, card))
    return is_member and (not cards.only or _passes(rules, state, card, cards.only, asker))


@compiled
def places_of(rules: Rules, state: GameState, cards: Selector) -> int:
    """How many places `selected` must be asked about."""
    if cards.only & PRONOUNS:
        return 1
    return rules.cards if cards.zone in (UNSEEN, LIBRARY) else state.piles[cards.zone].count


@compiled
def selected(rules: Rules, state: GameState, cards: Selector, asker: Viewpoint, place: int) -> int:
    """The card in that place, if it is one of these. Otherwise `NONE`."""
    if cards.only & PRONOUNS:
        card = _meant(state, cards.only, asker)
        is_there = card != NONE and cards.zones >> whole(state.zone[card]) & 1 != 0
    elif cards.zone in (UNSEEN, LIBRARY):
        card, is_there = place, state.zone[place] <= (UNSEEN if cards.zone == UNSEEN else BOTTOM)
    else:
        card, is_there = card_at(state, cards.zone, place), True
    return card if is_there and fits(rules, state, card, cards, asker) else NONE


@compiled
def _own_measure(rules: Rules, state: GameState, card: int, measure: int) -> int:
    """Without what other cards in play add."""
    if measure >= PRINTED_POWER:
        return fact_of(rules, state, card, measure)
    number = mark_of(state, card, measure)
    if measure >= STATS:
        return number
    if state.zone[card] != PLAY:
        return number + (fact_of(rules, state, card, PRINTED_POWER + measure) if measure <= TOUGHNESS else 0)
    number += rules.faces[state.face[card]].stats[measure] + mark_of(state, card, STATS + measure)
    return number + mark_of(state, card, GROWTH) * (measure <= TOUGHNESS)


@compiled
def _scaled(amount: Amount, number: int) -> int:
    return amount.sign * max(0, (amount.plus + amount.times * number) // amount.over)


@compiled
def _plain_amount(rules: Rules, state: GameState, amount: Amount, asker: Viewpoint) -> int:
    """Boosts are left out, so that no boost can depend on itself."""
    if not amount.times:
        return amount.plus
    if amount.resource != NONE:
        own = asker.x if amount.resource == X else asker.moved
        return _scaled(amount, state.resources[amount.resource] if amount.resource >= 0 else own)
    number = types = 0
    for place in range(places_of(rules, state, amount.cards)):
        card = selected(rules, state, amount.cards, asker, place)
        if card != NONE:
            own = 1 if amount.measure == NONE else _own_measure(rules, state, card, amount.measure)
            while amount.measure == CARD_TYPES and own & ~types:
                new = own & ~types
                types, number = types | new & -new, number + 1
            if amount.measure != CARD_TYPES:
                number = max(number, own) if amount.is_greatest else number + own
    return _scaled(amount, number)


@compiled
def stat_of(rules: Rules, state: GameState, card: int, stat: int) -> int:
    number = _own_measure(rules, state, card, stat)
    for place in range(state.piles[PLAY].count if rules.boosted >> stat & 1 and state.zone[card] == PLAY else 0):
        asker = asking(card_at(state, PLAY, place))
        boosts = rules.faces[state.face[asker.card]].boosts
        for index in range(boosts.start, boosts.stop):
            boost = rules.boosts[index]
            applies = boost.stat == stat and fits(rules, state, card, boost.cards, asker)
            for row in range(boost.checks.start, boost.checks.stop):
                check = rules.checks[row]
                applies = applies and check.low <= _plain_amount(rules, state, check.amount, asker) <= check.high
            if applies:
                number += _plain_amount(rules, state, boost.amount, asker)
    return number


@compiled
def _varying_amount(rules: Rules, state: GameState, amount: Amount, asker: Viewpoint) -> int:
    if not 0 <= amount.measure < STATS:
        return _plain_amount(rules, state, amount, asker)
    number = 0
    for place in range(places_of(rules, state, amount.cards)):
        card = selected(rules, state, amount.cards, asker, place)
        if card != NONE:
            own = stat_of(rules, state, card, amount.measure)
            number = max(number, own) if amount.is_greatest else number + own
    return _scaled(amount, number)


@compiled
def amount_of(rules: Rules, state: GameState, amount: Amount, asker: Viewpoint) -> int:
    if amount.times and amount.resource >= 0:
        return _scaled(amount, state.resources[amount.resource])
    return _varying_amount(rules, state, amount, asker) if amount.times else amount.plus


@compiled
def _each_holds(rules: Rules, state: GameState, checks: Span, asker: Viewpoint) -> bool:
    index = checks.start
    while index < checks.stop:
        check = rules.checks[index]
        if not check.low <= amount_of(rules, state, check.amount, asker) <= check.high:
            return False
        index += 1
    return True


@compiled
def all_hold(rules: Rules, state: GameState, checks: Span, asker: Viewpoint) -> bool:
    """Small enough to be inlined, since most things have no checks."""
    return checks.start == checks.stop or _each_holds(rules, state, checks, asker)


@compiled
def status_of(rules: Rules, state: GameState, card: int) -> int:
    """With haste taken into account."""
    status = whole(state.status[card])
    return (
        READY
        if status == WAITING and rules.live_stats >> HASTE & 1 and stat_of(rules, state, card, HASTE) > 0
        else status
    )


@compiled
def is_able(rules: Rules, state: GameState, card: int) -> bool:
    """To be made an attacker now."""
    if state.status[card] == TAPPED or mark_of(state, card, ATTACKING) or stat_of(rules, state, card, ATTACKS) <= 0:
        return False
    return not mark_of(state, card, ARRIVED) or stat_of(rules, state, card, HASTE) > 0


@compiled
def eligible(rules: Rules, state: GameState, cards: Selector, asker: Viewpoint, place: int) -> int:
    """As `selected`, with the filter that depends on stats."""
    card = selected(rules, state, cards, asker, place)
    return card if card == NONE or not cards.only & IS_ABLE or is_able(rules, state, card) else NONE


@compiled
def count_cards(rules: Rules, state: GameState, cards: Selector, asker: Viewpoint) -> int:
    count = 0
    for place in range(places_of(rules, state, cards)):
        count += eligible(rules, state, cards, asker, place) != NONE
    return count
