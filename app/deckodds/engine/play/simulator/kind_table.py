"""Writing the table of kinds: each one's plays, and what it adds to a hand's running totals."""

import random
from collections.abc import Sequence

from deckodds.engine.play import plays
from deckodds.engine.play.simulator import rules
from deckodds.engine.play.simulator.kinds import plays_for_its_own_sake
from deckodds.engine.play.simulator.rules import NONE, Span
from deckodds.engine.play.simulator.tables import Tables
from deckodds.model import steps
from deckodds.model.card_set import Rows

_ANY_AMOUNT = 1000


def _ramps(play: rules.Play) -> bool:
    gain = play.gain
    lowers_costs = play.reductions.start < play.reductions.stop
    return play.how == rules.AS_SPELL and (gain.mana > 0 or gain.at_once > 0 or gain.land_drops > 0 or lowers_costs)


def _is_harmless_land(play: plays.Play) -> bool:
    way = play.way
    has_terms = way.extra_cost or way.enchants or way.first_play or way.before_drawing or way.once_a_turn
    only_looks = all(isinstance(effect, steps.Scry | steps.Reorder) for effect in way.effects)
    return play.how == "land" and only_looks and not (has_terms or way.each_turn or way.triggered)


def _is_ready_at_once(play: plays.Play) -> bool:
    return not (play.way.enters_tapped or play.way.untapped_if or play.must_wait)


def _land_colours(built: Sequence[rules.Play]) -> int:
    colours = 0
    for play in built:
        colours |= play.gain.colours if play.how == rules.AS_LAND else 0
    return colours


def _burst(play: plays.Play, built: rules.Play) -> int:
    way = play.way
    if play.how == "land" and built.is_plain_source and _is_harmless_land(play):
        return max(0, built.gain.mana - 1)
    is_simple = all(isinstance(effect, steps.AddMana) for effect in way.effects) and (
        not way.taps or built.is_plain_source
    )
    if play.how == "land" or not is_simple or way.reductions or way.pay or way.triggered:
        return _ANY_AMOUNT
    return max(0, built.gain.at_once - play.cost.generic - len(play.cost.pips))


def _held(built: Sequence[rules.Play], costs: Sequence[int], tag: int) -> rules.Held:
    def by_cost(some: list[int]) -> int:
        return 1 << 8 * min(*some, rules.DEAREST_COUNTED) if some else 0

    others = [(play, cost) for play, cost in zip(built, costs, strict=True) if play.how != rules.AS_LAND]
    held = rules.Held(
        helpers=by_cost([cost for _, cost in others]),
        diggers=by_cost(
            [cost for play, cost in others if play.gain.digs or play.first_play or play.extra_cost != NONE]
        ),
    )
    if not built or built[0].how != rules.AS_LAND:
        return held
    gain, colours = built[0].gain, _land_colours(built)
    return held._replace(
        land_cards=1,
        land_tags=tag,
        lands=int(gain.mana > 0),
        extra_mana=max(0, gain.mana - 1),
        untapped=int(gain.at_once > 0),
        varying=int(built[0].mana_varies),
        colours=sum((colours >> colour & 1) << 10 * colour for colour in range(6)),
    )


def add_kinds(tables: Tables, copies: Sequence[int], asked: Rows, shunned: Rows, own_sake: bool) -> None:
    """`own_sake` adds the plays of spells that do nothing."""
    tags, first = random.Random(0), 0
    for kind, rows in enumerate(tables.kinds):
        card = tables.card_of(kind)
        own, entries = plays.plays_of(card, tables.game), plays.plays_to_enter(card, tables.game)
        span = tables.add_plays((kind, play) for play in own)
        casts = [play for play in own if play.how != "land" and own_sake]
        if own_sake and all(play.how != "spell" for play in own):
            casts += plays_for_its_own_sake(card)
        built = tables.lists["plays"][span.start : span.stop]
        is_sure = (
            card.is_land
            and tables.game.one_a_turn not in card.types
            and built[0].is_plain_source
            and built[0].standing_mana > 0
            and _is_harmless_land(own[0])
        )
        sure_mana = (
            tables.lists["mana"][tables.lists["abilities"][built[0].abilities.start].mana.start] if is_sure else 0
        )
        tag = tags.getrandbits(48)
        held = _held(built, [tables.lists["prices"][play.price].total for play in built], tag)
        burst = max(map(_burst, own, built), default=0)
        is_commander = rows >> len(tables.deck.cards)
        entry = rules.Kind(
            is_land=card.is_land,
            is_asked=bool(rows & asked),
            is_shunned=bool(rows & shunned),
            is_ramp=not card.is_land and any(_ramps(play) for play in built),
            helps=any(play.how != "land" for play in own),
            held=(rules.Held(helpers=held.helpers, diggers=held.diggers) if is_commander else held)._replace(
                burst=burst
            ),
            land_play=span.start if card.is_land else NONE,
            land_colours=_land_colours(built),
            is_plain_land=len(own) == 1 and tables.game.one_a_turn not in card.types and _is_harmless_land(own[0]),
            sure_mana=sure_mana,
            is_surely_untapped=bool(sure_mana) and _is_ready_at_once(own[0]),
            plays=span,
            entries=Span(span.start, span.start + len(entries))
            if own[: len(entries)] == entries
            else tables.add_plays((kind, play) for play in entries),
            casts=tables.add_plays((kind, play) for play in casts),
            copies=Span(first, first + copies[kind]),
            mana_value=(card.mana_value or 0) if own_sake else 0,
            tag=tag,
        )
        tables.add("kinds", [entry])
        first += copies[kind]
