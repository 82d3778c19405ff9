"""How a game starts, and the parts of each turn, as effects for the kernel."""

from typing import Any

from deckodds.engine.cards.parts import every
from deckodds.engine.cards.spelling import basics_of
from deckodds.engine.opening.dealing import offer_weights, weighed_rows
from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import BOTTOM, HAND, NONE, SEEN, TOP, UNSEEN, Amount, Effect, Selector, Span
from deckodds.engine.tables.effects import ALL_SEEN, EffectTables
from deckodds.engine.tables.traits import Traits
from deckodds.engine.tables.writer import Writer
from deckodds.model.abilities import ALL, Add, Check
from deckodds.model.condition import Rows
from deckodds.model.deck import Deck
from deckodds.model.game import Deal
from deckodds.model.start import Attempt, KeepBest, KeepByLands, London, RedrawCards, RedrawTwoCards


def attempts_of(deal: Deal) -> list[Attempt]:
    if isinstance(deal.start, London):
        return deal.start.attempts(deal.hand_size)
    return [Attempt(deal.hand_size, free=True)] * (deal.mulligan is not None) + [Attempt(deal.hand_size)]


def told_apart(deck: Deck, deal: Deal) -> Rows:
    """The rows that the start counts in a hand: lands, Basics, or the cards that start there."""
    is_by_lands = deal.mulligan and isinstance(deal.mulligan.keep, KeepByLands)
    return deck.of_type("Land") if is_by_lands else weighed_rows(deck, deal)


def _moving(source: int, target: int, amount: Amount | int, among: int = NONE) -> list[Effect]:
    amount = Amount(amount) if isinstance(amount, int) else amount
    return [Effect(layout.MOVE, amount, cards=Selector(source, among), target=target)] * (
        amount.plus > 0 or amount.times
    )


def write_opening(rules: Any, writer: Writer, deck: Deck, deal: Deal) -> None:
    def program(*effects: Effect) -> Span:
        return writer.add("effects", effects)

    opening, start, lands = rules.opening, deal.start, told_apart(deck, deal)
    dealing = [Effect(layout.DEAL), *[Effect(layout.KEEP)] * (deal.mulligan is not None)]
    mulligan, replacing = dealing, _moving(SEEN, BOTTOM, ALL_SEEN)
    if isinstance(start, RedrawCards | RedrawTwoCards):
        most, back = (start.most, BOTTOM) if isinstance(start, RedrawTwoCards) else (deal.hand_size, UNSEEN)
        replacing = _moving(TOP, HAND, ALL_SEEN) + _moving(SEEN, back, ALL_SEEN)
        mulligan = [Effect(layout.MOVE, Amount(most), cards=Selector(HAND), target=SEEN, is_optional=True), *replacing]
    held_back = [
        each
        for rows, _ in deal.fixed_draws(deck)
        for each in _moving(UNSEEN, BOTTOM, deck.count(rows), writer.set_of(rows))
    ]
    opening.effects = program(
        *held_back, *dealing, *_moving(TOP, layout.PRIZES, deal.game.prizes), Effect(layout.END_TURN)
    )
    opening.mulligan, opening.after_setting_aside = program(*mulligan), program(*replacing)
    opening.hand_size = 0 if deal.is_midgame else deal.hand_size
    opening.must_hold = (
        Selector(HAND, writer.set_of(deck.of_type(start.hand_must_hold))) if start.hand_must_hold else Selector()
    )
    opening.lands = Selector(HAND, writer.set_of(lands))
    keep = deal.mulligan.keep if deal.mulligan else None
    opening.is_free_to_choose, opening.attempt_count = isinstance(keep, KeepBest), len(attempts_of(deal))
    for attempt, row in zip(attempts_of(deal), opening.attempts, strict=False):
        over = deal.hand_size - attempt.size
        if isinstance(keep, KeepByLands):
            for seen, staying in keep.lands_staying.get(attempt, {}).items():
                spare_lands = _moving(HAND, BOTTOM, seen - staying, writer.set_of(lands))
                spare_spells = _moving(HAND, BOTTOM, over - seen + staying, writer.set_of(~lands))
                row.allows[seen], row.keeping[seen] = True, program(*spare_lands, *spare_spells)
        else:
            row.allows[:], row.keeping[:] = True, program(*_moving(HAND, BOTTOM, over))
    if deal.weighs_hands or deal.starting_in_hand(deck):
        weights = offer_weights(deck, deal, writer.budget)
        opening.weighed_attempts = opening.attempt_count if deal.weighs_hands else 1
        opening.offered[:] = weights[-1] / max(weights)
        opening.offered[: len(weights)] = [weight / max(weights) for weight in weights]


def write_turns(rules: Any, writer: Writer, tables: EffectTables, traits: Traits, deck: Deck, deal: Deal) -> None:
    def program(*effects: Effect) -> Span:
        return writer.add("effects", effects)

    def phase(event: int) -> Effect:
        return Effect(layout.PHASE, events=event)

    times, tapping = traits.events | traits.delays, Effect(layout.TAP_FOR_MANA)
    upkeep = [tapping, phase(layout.UPKEEP)] * ("upkeep" in times)
    # A land that a trigger takes away makes no mana for the main phase.
    main = [phase(layout.MAIN), tapping] * bool(upkeep or "turn" in times)
    may_skip = any(add.resource == "skipped draws" for add in every(Add, traits.ways))
    unless_skipped = tables.checks([Check("skipped draws", 0, 0)] * may_skip)
    basics = 0 if deal.is_midgame else basics_of(deck, deal.game)
    # The Active Pokémon is chosen before the first draw. A card with a fixed draw has waited on the bottom.
    starts = {1: _moving(HAND, layout.PLAY, 1, writer.set_of(basics)) if basics else [], 2: []}
    for rows, _ in deal.fixed_draws(deck):
        starts[2] += _moving(BOTTOM, TOP, deck.count(rows), writer.set_of(rows))
    rules.first_turn, rules.later_turn = (
        program(
            *starts[turn],
            *upkeep,
            *(
                each._replace(checks=unless_skipped, events=layout.DRAWN)
                for each in _moving(TOP, HAND, deal.draws_on(turn))
            ),
            *main,
        )
        for turn in (1, 2)
    )
    rules.taps_at_once, rules.end_of_turn = not main, program(Effect(layout.END_TURN))
    rules.end_step = program(*[phase(layout.END), Effect(layout.BEGIN_TURN)] * ("end" in times))
    rules.attackers = able = Selector(layout.PLAY, NONE, layout.IS_ABLE)
    attacking = Effect(layout.MODIFY, Amount(ALL), cards=able, subject=layout.ATTACKING, value=Amount(1))
    rules.combat = program(
        *tables.adding("combats", -1),
        phase(layout.COMBAT),
        attacking._replace(cards=able._replace(among=writer.set_of(traits.attacks_freely))),
        attacking._replace(is_optional=True),
        Effect(layout.DECLARE),
        *[Effect(layout.RESPOND, subject=layout.INSTANT_SPEED)] * ("attacking" in traits.needs.topics),
        Effect(layout.STRIKE),
        phase(layout.SECOND_MAIN),
    )
    rules.combats = traits.has_combat or bool(times & {"combat", "second main"})
    rules.life, rules.opponents, rules.loses_by_drawing = deal.game.life, deal.game.opponents, deal.game.is_magic
    rules.bans_first_one_a_turn = deal.game.bans_it_on_the_first_turn and deal.on_play and not deal.is_midgame
