"""How a game starts: the deal, the mulligans and the prizes."""

from typing import Annotated

from deckodds import limits
from deckodds.engine.play.simulator.board import place_on_board
from deckodds.engine.play.simulator.choosing import (
    DECLINE,
    WHAT_TO_BOTTOM,
    WHAT_TO_REDRAW,
    WHETHER_TO_KEEP,
    choose,
    offer,
)
from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.judging import judge
from deckodds.engine.play.simulator.moves import (
    clear,
    count_in_hand,
    count_lands,
    draw,
    from_hand,
    is_overworked,
    mixed,
    move,
    note,
    random_below,
    reveal,
    to_bottom,
    to_hand,
)
from deckodds.engine.play.simulator.outlook import WORTH_A_DRAW, look_ahead
from deckodds.engine.play.simulator.position import ASIDE, COMMAND, HAND, KEEP, MULLIGAN, PRIZED, SHUFFLED, UNSEEN, Game
from deckodds.engine.play.simulator.rules import (
    KEEP_BEST,
    KEEP_BY_LANDS,
    KEEP_WHEN,
    LONDON,
    NONE,
    REDRAW_CARDS,
    REDRAW_TWO,
    Rules,
)
from deckodds.engine.play.simulator.steps import offer_from_hand

_FINE = 1 << 30


class Start:
    """Where games start from, if not from the first deal."""

    attempt: int
    hand_count: int
    """A hand that was picked. It is kept, but for its first `away_count` cards."""
    away_count: int
    hand: Annotated[list[int], limits.HAND_SIZE]


@compiled
def _set_out(rules: Rules, game: Game) -> None:
    clear(rules, game)
    for card in range(rules.library if rules.lists_library else 0):
        move(rules, game, card, UNSEEN)
    for card in range(rules.commanders.start, rules.commanders.stop):
        move(rules, game, card, COMMAND)
    for card in range(rules.in_hand.start, rules.in_hand.stop):
        to_hand(rules, game, card)
    for card in range(rules.in_play.start, rules.in_play.stop):
        place_on_board(rules, game, card, rules.kinds[rules.kind_of[card]].entries.start)


@compiled
def _deal(rules: Rules, game: Game) -> None:
    """Deal until the game's rules and the smoother accept the hand."""
    while True:
        _set_out(rules, game)
        for _ in range(min(rules.hand_size, rules.library)):
            to_hand(rules, game, reveal(rules, game))
        is_legal = rules.must_hold == NONE or count_in_hand(rules, game, rules.must_hold, NONE) > 0
        if is_legal and rules.smooths:
            is_legal = random_below(game, _FINE) < _FINE * rules.offered[count_lands(rules, game, HAND)]
        if is_legal or is_overworked(game):
            return


@compiled
def _note_hand(game: Game, what: int) -> None:
    for place in range(game.hand_count if game.is_logged else 0):
        note(game, what, game.hand[place], game.attempt)


@compiled
def _meets_keep_rule(rules: Rules, game: Game) -> bool:
    if rules.keep == KEEP_BY_LANDS:
        return rules.attempts[game.attempt].lands_staying[count_lands(rules, game, HAND)] != NONE
    return rules.keep == KEEP_WHEN and judge(rules, game, rules.keep_parts) == 0


@compiled
def _keeps(rules: Rules, game: Game) -> bool:
    if rules.keep != KEEP_BEST:
        return _meets_keep_rule(rules, game)
    look_ahead(rules, game)
    outlook = game.outlook
    may_lack = (outlook.turns_left + rules.first_draws) // 3
    is_good = outlook.pieces_missing <= may_lack // 2 and (outlook.aim == NONE or outlook.shortfall <= may_lack)
    if rules.is_for_own_sake:
        is_good = 2 <= count_lands(rules, game, HAND) <= 5
    elif rules.given_parts.start < rules.given_parts.stop:
        is_good = is_good and judge(rules, game, rules.given_parts) == 0
    game.option_count = 0
    offer(game, 0, is_good, NONE, NONE, NONE)
    offer(game, 1, not is_good, NONE, NONE, NONE)
    return choose(rules, game, WHETHER_TO_KEEP) == 0


@compiled
def _protect_given(rules: Rules, game: Game) -> None:
    """Mark down the options that would spoil the `given`."""
    for place in range(game.option_count if rules.given_parts.start < rules.given_parts.stop else 0):
        state = game.state[game.options[place].card]
        zone, state.zone = state.zone, UNSEEN
        game.options[place].score -= 10_000 * min(judge(rules, game, rules.given_parts), 9)
        state.zone = zone


@compiled
def _bottom_cards(rules: Rules, game: Game) -> None:
    attempt, lands_over = rules.attempts[game.attempt], 0
    if rules.keep == KEEP_BY_LANDS:
        lands = count_lands(rules, game, HAND)
        lands_over = lands - attempt.lands_staying[lands]
    while game.hand_count > attempt.size:
        offer_from_hand(rules, game, NONE, int(lands_over > 0) if rules.keep == KEEP_BY_LANDS else NONE)
        if not game.option_count:
            offer_from_hand(rules, game, NONE, NONE)
        _protect_given(rules, game)
        card = game.options[choose(rules, game, WHAT_TO_BOTTOM)].card
        from_hand(rules, game, card, ASIDE)
        to_bottom(rules, game, card)
        lands_over -= 1


@compiled
def _set_aside(rules: Rules, game: Game, card: int) -> None:
    from_hand(rules, game, card, ASIDE)
    game.shown[game.shown_count] = card
    game.shown_count += 1


@compiled
def _choose_cards_to_redraw(rules: Rules, game: Game) -> None:
    while game.hand_count and (rules.redraw == REDRAW_CARDS or game.shown_count < 2):
        offer_from_hand(rules, game, NONE, NONE)
        _protect_given(rules, game)
        offer(game, DECLINE, -WORTH_A_DRAW, NONE, NONE, NONE)
        card = game.options[choose(rules, game, WHAT_TO_REDRAW)].card
        if card == NONE:
            return
        _set_aside(rules, game, card)


@compiled
def _replace_those_aside(rules: Rules, game: Game) -> None:
    """Under the London rule nothing is drawn for them."""
    if rules.redraw != LONDON:
        draw(rules, game, game.shown_count)
    for place in range(game.shown_count):
        if rules.redraw == REDRAW_CARDS:
            move(rules, game, game.shown[place], UNSEEN)
            note(game, SHUFFLED, game.shown[place], NONE)
        else:
            to_bottom(rules, game, game.shown[place])
    game.shown_count = 0


@compiled
def _take_mulligans(rules: Rules, game: Game, shuffle: int) -> None:
    while True:
        game.random = mixed(shuffle + game.attempt)
        _deal(rules, game)
        if rules.redraw in (REDRAW_CARDS, REDRAW_TWO):
            _note_hand(game, KEEP)
            if not _meets_keep_rule(rules, game):
                _choose_cards_to_redraw(rules, game)
            game.attempt = int(game.shown_count > 0)
            _replace_those_aside(rules, game)
            return
        if game.attempt >= rules.attempt_count - 1 or _keeps(rules, game):
            _note_hand(game, KEEP)
            if rules.redraw == LONDON:
                _bottom_cards(rules, game)
            return
        _note_hand(game, MULLIGAN)
        game.attempt += 1


@compiled
def open_game(rules: Rules, game: Game, start: Start, shuffle: int) -> None:
    game.attempt, game.choices_made, game.event_count = start.attempt, 0, 0
    if start.hand_count:
        game.random = mixed(shuffle)
        _set_out(rules, game)
        for place in range(start.hand_count):
            to_hand(rules, game, start.hand[place])
        _note_hand(game, KEEP)
        for place in range(start.away_count):
            _set_aside(rules, game, start.hand[place])
        _replace_those_aside(rules, game)
    else:
        _take_mulligans(rules, game, shuffle)
    for _ in range(rules.prizes):
        card = reveal(rules, game)
        if card != NONE:
            move(rules, game, card, PRIZED)


@compiled
def rule_keeps(rules: Rules, game: Game, start: Start) -> bool:
    """What a condition or a table says of the picked hand."""
    game.attempt = start.attempt
    _set_out(rules, game)
    for place in range(start.hand_count):
        to_hand(rules, game, start.hand[place])
    return _meets_keep_rule(rules, game)
