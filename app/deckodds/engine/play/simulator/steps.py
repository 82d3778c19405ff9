"""What each step does. Where it leaves a choice, the options are scored by the cards' worth."""

from deckodds.engine.play.simulator.board import add_bundle, leave, standing_lanes
from deckodds.engine.play.simulator.choosing import DECLINE, is_offered, offer, pick
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking
from deckodds.engine.play.simulator.moves import (
    draw,
    from_hand,
    is_in,
    is_overworked,
    move,
    note,
    reveal,
    shuffle,
    to_bottom,
    to_hand,
    to_top,
)
from deckodds.engine.play.simulator.outlook import WORTH_A_DRAW, look_ahead, worth_in_hand, worth_of
from deckodds.engine.play.simulator.position import (
    ASIDE,
    BANISHED,
    DISCARDED,
    GONE,
    MANA,
    PUT_ON_TOP,
    RETURNED,
    SACRIFICED,
    SAW,
    SHUFFLED,
    TOOK,
    TREASURES,
    UNSEEN,
    Game,
)
from deckodds.engine.play.simulator.rules import (
    ADD_MANA,
    BANISH,
    DISCARD,
    DISCARD_HAND,
    DRAW,
    DRAW_UNTIL,
    EXTRA_LAND,
    LOOK,
    NO_MORE_DRAWS,
    NONE,
    PUT_BACK,
    PUT_INTO_PLAY,
    REORDER,
    RETURN,
    SACRIFICE,
    SCRY,
    SEARCH,
    SHUFFLE_HAND,
    TREASURE,
    Rules,
    Step,
)
from deckodds.engine.play.simulator.searching import put_in_from_hand, search

_MOST_STEPS = 4_096
"""In one chain of cards that set one another off. A longer chain is cut short."""


@compiled
def offer_from_hand(rules: Rules, game: Game, among: int, lands: int) -> None:
    """Offer to give up each kind in hand, the least missed first. `lands` is 1 for lands only, 0 for none, or NONE."""
    game.option_count = 0
    for place in range(game.hand_count):
        card = game.hand[place]
        kind = rules.kind_of[card]
        fits = (among == NONE or is_in(rules, among, kind)) and (lands == NONE or lands == rules.kinds[kind].is_land)
        if fits and not is_offered(game, kind):
            offer(game, kind, -worth_in_hand(rules, game, place), card, NONE, NONE)
    look_ahead(rules, game)


@compiled
def _part_with(rules: Rules, game: Game, index: int) -> None:
    step = rules.steps[index]
    for _ in range(step.cards):
        offer_from_hand(rules, game, step.among, NONE)
        card = pick(rules, game, index)
        if card == NONE:
            return
        from_hand(rules, game, card, GONE)
        note(game, PUT_ON_TOP if step.does == PUT_BACK else DISCARDED, card, NONE)
        if step.does == PUT_BACK:
            to_top(rules, game, card)


@compiled
def _give_up(rules: Rules, game: Game, index: int) -> None:
    """Sacrifice or return what makes least mana, a tapped card first."""
    step = rules.steps[index]
    for _ in range(step.cards):
        look_ahead(rules, game)
        game.option_count = 0
        for place in range(game.board_count):
            card = game.board[place]
            state = game.state[card]
            play, code = rules.plays[state.play], 2 * state.play + state.is_tapped
            if is_in(rules, step.among, play.kind) and not is_offered(game, code):
                lanes = standing_lanes(rules, play)
                missed = 100 * play.standing_mana + 30 * play.enters_tapped + colours_in(play.gain.colours)
                missed += 10 * filled(lacking(game.outlook.need_lanes, game.board_lanes - lanes), lanes)
                offer(game, code, 5 * state.is_tapped - missed, card, NONE, NONE)
        card = pick(rules, game, index)
        if card == NONE:
            return
        leave(rules, game, card, GONE)
        note(game, RETURNED if step.does == RETURN else SACRIFICED, card, NONE)
        if step.does == RETURN:
            to_hand(rules, game, card)


@compiled
def _choose_among_top(rules: Rules, game: Game, index: int) -> None:
    """Scry, reorder or look. Cards are picked best first, and each is held in hand while the next is weighed."""
    step, held = rules.steps[index], game.hand_count
    for _ in range(step.cards):
        card = reveal(rules, game)
        if card == NONE:
            break
        move(rules, game, card, ASIDE)
        note(game, SAW, card, NONE)
        game.shown[game.shown_count] = card
        game.shown_count += 1
    while game.shown_count and (step.does != LOOK or game.hand_count - held < step.take):
        look_ahead(rules, game)
        game.option_count = 0
        for place in range(game.shown_count):
            kind = rules.kind_of[game.shown[place]]
            if (step.among == NONE or is_in(rules, step.among, kind)) and not is_offered(game, kind):
                offer(game, kind, worth_of(rules, game, kind), place, NONE, NONE)
        if step.does != REORDER or (step.may_shuffle and game.hand_count == held):
            bar = WORTH_A_DRAW + 100 * (step.does == REORDER and game.outlook.turns_left > 1 and not game.payables)
            offer(game, DECLINE, -50 if step.does == LOOK else bar, NONE, NONE, NONE)
        place = pick(rules, game, index)
        if place == NONE:
            break
        to_hand(rules, game, game.shown[place])
        if step.does == LOOK:
            note(game, TOOK, game.shown[place], NONE)
        game.shown_count -= 1
        game.shown[place] = game.shown[game.shown_count]
    for place in range(game.shown_count):
        if step.does == REORDER:
            move(rules, game, game.shown[place], UNSEEN)
        elif step.banishes:
            move(rules, game, game.shown[place], GONE)
            note(game, BANISHED, game.shown[place], NONE)
        else:
            to_bottom(rules, game, game.shown[place])
    if step.does == REORDER and game.shown_count:
        shuffle(rules, game)
        note(game, SHUFFLED, NONE, NONE)
    game.shown_count = 0
    while step.does != LOOK and game.hand_count > held:
        game.hand_count -= 1
        to_top(rules, game, game.hand[game.hand_count])
        note(game, PUT_ON_TOP, game.hand[game.hand_count], NONE)


@compiled
def _add_mana(rules: Rules, game: Game, index: int) -> None:
    bundles, pool = rules.steps[index].bundles, 0
    for place in range(game.pool_count):
        pool += rules.lanes_of[game.mana[place].pays]
    game.option_count = 0
    for ability in range(bundles.start, bundles.stop):
        mana, lanes = rules.abilities[ability].mana, 0
        for place in range(mana.start, mana.stop):
            lanes += rules.lanes_of[rules.mana[place]]
        score = 10 * (mana.stop - mana.start) + filled(lacking(game.outlook.need_lanes, pool), lanes)
        offer(game, ability, score, ability, NONE, NONE)
    ability = pick(rules, game, index)
    add_bundle(rules, game, ability, NONE)
    note(game, MANA, NONE, ability)


@compiled
def _do_without_choice(rules: Rules, game: Game, step: Step) -> None:
    if step.does in (DRAW, DRAW_UNTIL):
        cards = step.cards - (game.hand_count if step.does == DRAW_UNTIL else 0)
        if cards > 0 and not game.draws_locked:
            draw(rules, game, cards)
            game.has_drawn = True
    elif step.does == TREASURE:
        game.treasures += step.cards
        note(game, TREASURES, NONE, step.cards)
    elif step.does == BANISH:
        for _ in range(step.cards):
            card = reveal(rules, game)
            if card != NONE:
                move(rules, game, card, GONE)
                note(game, BANISHED, card, NONE)
    elif step.does == EXTRA_LAND:
        game.land_drops += 1
    elif step.does == NO_MORE_DRAWS:
        game.draws_locked = True
    else:
        if step.does in (DISCARD_HAND, SHUFFLE_HAND):
            for place in range(game.hand_count):
                move(rules, game, game.hand[place], GONE if step.does == DISCARD_HAND else UNSEEN)
                note(game, DISCARDED if step.does == DISCARD_HAND else SHUFFLED, game.hand[place], NONE)
            game.hand_count = 0
        if step.does != DISCARD_HAND:
            shuffle(rules, game)
            note(game, SHUFFLED, NONE, NONE)


@compiled
def do_pending_steps(rules: Rules, game: Game) -> None:
    for _ in range(_MOST_STEPS):
        if not game.pending_count or is_overworked(game):
            break
        pending = game.pending[game.pending_count - 1]
        index = pending.step
        pending.step += 1
        game.pending_count -= pending.step == pending.stop
        game.work += 3
        does = rules.steps[index].does
        if does in (SCRY, REORDER, LOOK):
            _choose_among_top(rules, game, index)
        elif does == SEARCH:
            search(rules, game, index)
        elif does in (PUT_BACK, DISCARD):
            _part_with(rules, game, index)
        elif does in (SACRIFICE, RETURN):
            _give_up(rules, game, index)
        elif does == PUT_INTO_PLAY:
            put_in_from_hand(rules, game, index)
        elif does == ADD_MANA:
            _add_mana(rules, game, index)
        else:
            _do_without_choice(rules, game, rules.steps[index])
    game.pending_count = 0
