"""What each step does. Where it leaves a choice, the options are scored by the cards' worth."""

from deckodds.engine.play.simulator.board import add_bundle, enter, leave, would_enter_tapped
from deckodds.engine.play.simulator.choosing import DECLINE, IN_A_STEP, WHICH_FACE, choose, is_offered, offer
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.lanes import colours_in, filled, lacking
from deckodds.engine.play.simulator.outlook import WORTH_A_DRAW, look_ahead, worth_in_hand, worth_of
from deckodds.engine.play.simulator.position import (
    ASIDE,
    BANISHED,
    DISCARDED,
    FOUND,
    GONE,
    INTO_PLAY,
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
    TO_GRAVEYARD,
    TO_HAND,
    TO_PLAY,
    TO_PLAY_TAPPED,
    TO_TOP,
    TREASURE,
    Rules,
    Step,
)

_MOST_STEPS = 4_096
"""In one chain of cards that set one another off. A longer chain is cut short."""


@compiled
def _pick(rules: Rules, game: Game, step: int) -> int:
    """The card of the chosen option. NONE to decline."""
    return game.options[choose(rules, game, IN_A_STEP + step)].card if game.option_count else NONE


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
        card = _pick(rules, game, index)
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
                lanes = play.standing_mana * rules.lanes_of[play.gain.colours]
                missed = 100 * play.standing_mana + 30 * play.enters_tapped + colours_in(play.gain.colours)
                missed += 10 * filled(lacking(game.outlook.need_lanes, game.board_lanes - lanes), lanes)
                offer(game, code, 5 * state.is_tapped - missed, card, NONE, NONE)
        card = _pick(rules, game, index)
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
        place = _pick(rules, game, index)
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
def _worth_in_play(rules: Rules, game: Game, play_index: int, tapped: bool) -> int:
    play, outlook = rules.plays[play_index], game.outlook
    lanes = rules.lanes_of[play.gain.colours]
    worth = 10 + 60 * play.gain.mana + 20 * filled(outlook.lanes_short, lanes) + colours_in(play.gain.colours)
    worth += 6 * filled(lacking(outlook.need_lanes, game.board_lanes), lanes)
    worth += min(play.gain.digs, 2) * (9 if outlook.shortfall else 1)
    worth += 15 * (play.gain.colours & outlook.colours_lacking != 0) + 3 * (
        play.gain.colours & ~game.board_colours != 0
    )
    game.work += 6
    if not tapped and play.gain.at_once and not would_enter_tapped(rules, game, play, NONE):
        has_a_use = game.idea_count > 1 and game.ideas[1].score > 100
        worth += 12 * has_a_use - 2 if outlook.turns_left else 200
        if not outlook.turns_left:
            pool = 0
            for place in range(game.pool_count):
                pool += rules.lanes_of[game.mana[place].pays]
            worth += 15 * filled(lacking(outlook.need_lanes, pool), lanes)
    return worth


@compiled
def _worth_put_in(rules: Rules, game: Game, kind: int, tapped: bool) -> int:
    best = 0
    for index in range(rules.kinds[kind].entries.start, rules.kinds[kind].entries.stop):
        best = max(best, _worth_in_play(rules, game, index, tapped))
    return best


@compiled
def _put_into_play(rules: Rules, game: Game, card: int, tapped: bool) -> None:
    entries = rules.kinds[rules.kind_of[card]].entries
    game.option_count = 0
    for index in range(entries.start, entries.stop):
        offer(game, index, _worth_in_play(rules, game, index, tapped), card, index, NONE)
    note(game, INTO_PLAY, card, NONE)
    enter(rules, game, card, game.options[choose(rules, game, WHICH_FACE)].play, tapped)


@compiled
def _search(rules: Rules, game: Game, index: int) -> None:
    step = rules.steps[index]
    shuffle(rules, game)
    look_ahead(rules, game)
    game.option_count = 0
    game.work += rules.kind_count // 2
    for kind in range(rules.kind_count):
        copies = rules.kinds[kind].copies
        left = copies.stop - copies.start - game.taken[kind]
        if not left or not is_in(rules, step.among, kind):
            continue
        if step.to in (TO_PLAY, TO_PLAY_TAPPED):
            worth = _worth_put_in(rules, game, kind, step.to == TO_PLAY_TAPPED)
            worth += worth_of(rules, game, kind) if game.outlook.pieces_missing else 0
        else:
            worth = worth_of(rules, game, kind)
            worth = 10 - worth if step.to == TO_GRAVEYARD else worth
        offer(game, kind, 8 * worth - min(left, 7), kind, NONE, NONE)
    offer(game, DECLINE, 8 * 100 if step.to == TO_TOP else 0, NONE, NONE, NONE)
    kind = _pick(rules, game, index)
    if kind != NONE:
        place = rules.kinds[kind].copies.start
        while game.state[rules.cards_by_kind[place]].zone != UNSEEN:
            place += 1
        card = rules.cards_by_kind[place]
        note(game, FOUND, card, NONE)
        if step.to == TO_HAND:
            to_hand(rules, game, card)
        elif step.to == TO_TOP:
            to_top(rules, game, card)
            note(game, PUT_ON_TOP, card, NONE)
        elif step.to == TO_GRAVEYARD:
            move(rules, game, card, GONE)
            note(game, DISCARDED, card, NONE)
        else:
            _put_into_play(rules, game, card, step.to == TO_PLAY_TAPPED)
    note(game, SHUFFLED, NONE, NONE)


@compiled
def _put_in_from_hand(rules: Rules, game: Game, index: int) -> None:
    step = rules.steps[index]
    look_ahead(rules, game)
    game.option_count = 0
    for place in range(game.hand_count):
        kind = rules.kind_of[game.hand[place]]
        if is_in(rules, step.among, kind) and not is_offered(game, kind):
            offer(game, kind, _worth_put_in(rules, game, kind, step.to == TO_PLAY_TAPPED), game.hand[place], NONE, NONE)
    offer(game, DECLINE, 10, NONE, NONE, NONE)
    card = _pick(rules, game, index)
    if card != NONE:
        from_hand(rules, game, card, ASIDE)
        _put_into_play(rules, game, card, step.to == TO_PLAY_TAPPED)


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
    ability = _pick(rules, game, index)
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
            _search(rules, game, index)
        elif does in (PUT_BACK, DISCARD):
            _part_with(rules, game, index)
        elif does in (SACRIFICE, RETURN):
            _give_up(rules, game, index)
        elif does == PUT_INTO_PLAY:
            _put_in_from_hand(rules, game, index)
        elif does == ADD_MANA:
            _add_mana(rules, game, index)
        else:
            _do_without_choice(rules, game, rules.steps[index])
    game.pending_count = 0
