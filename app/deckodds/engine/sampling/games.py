"""Whole games in compiled code: the kernel, the dice and a player, brought together. Python calls only `run`."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from deckodds import limits
from deckodds.engine.players.fixed import choose_option, choose_play
from deckodds.engine.players.lookahead import Lookahead, look_ahead
from deckodds.engine.players.network import Network, worth_of
from deckodds.engine.players.shortfall import Tactics
from deckodds.engine.players.training import Experience, learn_from_game, remember
from deckodds.engine.rules.dealing import Dice, fraction, mixed, pick_unseen, reveal, roll, set_out
from deckodds.engine.rules.kernel import apply, list_options
from deckodds.engine.rules.layout import COMMAND, DAMAGE, EXILE, EXTRA_TURNS, GRAVEYARD, HAND, NONE, PLAY, SEEN, UNSEEN
from deckodds.engine.rules.paying import generic_owed, most_mana
from deckodds.engine.rules.records import compiled, whole
from deckodds.engine.rules.resolving import advance
from deckodds.engine.rules.state import (
    HIDDEN_CARDS,
    LOST,
    MAIN_PHASE,
    NEW_HAND,
    OVERRUN,
    READY,
    WON,
    GameState,
    Table,
    card_at,
    go_on,
    is_overworked,
    is_spent,
    kind_of,
    move,
    overflow,
    push_all,
)

LEARNED, FIXED, IDLE = range(3)
"""The players. The idle one passes every turn."""

PLAY_GAMES, APPRAISE_HANDS, ASK_KEEP_RULE, DEVELOP = range(4)
OUTCOME_BITS = 2
"""A game's byte holds how it ended, less `WON`, and above that the attempt that it started from."""

# A wider row goes on with the turn on which the game ended, and then a bit for each card that was seen.
# For `APPRAISE_HANDS` its first two bytes hold the worth of the hand instead, low byte first.
TURN, SEEN_CARDS = 1, 2
WORTH_UNITS = 1_000

# For `DEVELOP` a game has a byte for the turn of each commander, and then a row of bytes for each turn.
MOST_COMMANDERS = 2
MANA, LANDS_IN_PLAY, LANDS_SEEN, SPELLS_SEEN, MANA_SPENT = range(5)
ROW = 5

_MOST_EXTRA_CARDS, _MOST_EXTRA_TURNS = 6, 2
_MOST_OF_THE_DAMAGE = 0.9
_KEPT_AGAINST_JUDGEMENT = 0.4
"""In training, the share of hands that are kept whatever they are worth, so that their worth is learned."""
_HUGE = 1e9
_PAYMENTS_TRIED = 6


class Job:
    task: int
    player: int
    opener: int
    """Who makes the choices before the first turn."""
    seed: int
    first: int
    games: int
    enough_work: int
    """No game is begun after so much."""
    width: int
    attempt: int
    hand_count: int
    """Of a hand that was picked. It is kept, but for its first `away_count` cards."""
    away_count: int
    hand: Annotated[list[int], limits.HAND_SIZE]
    only_with: int
    """A card, or `NONE`. A game whose row says that it never saw this card keeps that row, and is not played."""
    keeps_any_hand: bool
    ease: float
    """From 0 to 1: how much head start a training game may get."""
    piece_share: float
    """At its easiest, the chance that a head start holds each card that the question names."""
    damage: int
    """That the question asks for."""
    patience: int
    """The moves after which a player gives up on a turn, so that it leaves a loop."""
    stamina: int
    """The work after which it gives up on a game."""
    played: int
    total_worth: float


class Workbench:
    job: Job
    dice: Dice
    state: GameState
    tactics: Tactics
    ahead: Lookahead
    experience: Experience
    figures: Annotated[list[int], MOST_COMMANDERS + ROW * (limits.PLAYED_TURNS + 1)]


@compiled
def _take_picked_hand(table: Table, state: GameState, job: Job) -> None:
    for place in range(job.hand_count):
        move(table, state, job.hand[place], SEEN if place < job.away_count else HAND)
    go_on(state, 1)
    if job.task != ASK_KEEP_RULE:
        go_on(state, 1)
        push_all(table, state, table.rules.opening.after_setting_aside)


@compiled
def _give_head_start(table: Table, state: GameState, game: Workbench, is_timed: bool) -> None:
    """A goal that is seldom met teaches nothing, so early training games are easier."""
    dice, ease = game.ahead.dice, game.job.ease
    for _ in range(min(int(fraction(dice) * (_MOST_EXTRA_CARDS + 1) * ease), state.piles[UNSEEN].count)):
        move(table, state, pick_unseen(table, state, game.dice), HAND)
    for kind in range(table.rules.kind_count if game.job.piece_share else 0):
        cards = table.rules.kinds[kind].cards
        if (
            table.rules.kinds[kind].is_asked
            and cards.start < cards.stop
            and fraction(dice) < game.job.piece_share * ease
        ):
            card = whole(table.rules.links[cards.start + roll(dice, cards.stop - cards.start)])
            if state.zone[card] == UNSEEN:
                move(table, state, card, HAND)
    if not is_timed:
        state.resources[EXTRA_TURNS] = int(roll(dice, _MOST_EXTRA_TURNS + 1) * ease + fraction(dice))
    state.resources[DAMAGE] = int(fraction(dice) * _MOST_OF_THE_DAMAGE * game.job.damage * ease)


@compiled
def _record_development(table: Table, state: GameState, game: Workbench, card: int, index: int) -> None:
    """Before each play of a deck that is played for its own sake, and before it passes."""
    rules, figures, row = table.rules, game.figures, MOST_COMMANDERS + ROW * (state.turn - 1)
    mana = figures[row + MANA_SPENT] + most_mana(table, state)
    for place in range(state.piles[PLAY].count):
        fetch = card_at(state, PLAY, place)
        mana += game.tactics.faces[state.face[fetch]].is_fetch and state.status[fetch] == READY
    figures[row + MANA] = max(figures[row + MANA], mana)
    if index != NONE:
        ability, use = rules.abilities[index], game.tactics.uses[index]
        if ability.spell != NONE and (state.zone[card] == COMMAND or not use.is_ramp):
            figures[row + MANA_SPENT] += (
                generic_owed(rules, state, ability.price, ability.spell, 0) + rules.prices[ability.price].pips
            )
        if state.zone[card] == COMMAND and card - rules.play_stop < MOST_COMMANDERS:
            figures[card - rules.play_stop] = state.turn
        return
    for zone in (HAND, PLAY, GRAVEYARD, EXILE):
        for place in range(state.piles[zone].count):
            card = card_at(state, zone, place)
            if card < rules.play_stop and (zone <= PLAY or is_spent(state, card)):
                is_land = game.tactics.kinds[kind_of(rules, card)].land_face != NONE
                figures[row + (LANDS_SEEN if is_land else SPELLS_SEEN)] += 1
                figures[row + LANDS_IN_PLAY] += zone == PLAY and rules.faces[state.face[card]].is_land
        table.scratch.work += 2 * state.piles[zone].count


@compiled
def _write_row(table: Table, game: Workbench, network: Network, outcomes: NDArray[np.uint8]) -> None:
    job, state = game.job, game.state
    start = job.played * job.width
    if job.task == DEVELOP:
        for place in range(job.width):
            outcomes[start + place] = min(255, game.figures[place])
        return
    outcomes[start] = max(0, state.waits_for - WON) | state.attempt << OUTCOME_BITS
    if job.width == 1:
        return
    outcomes[start + TURN] = state.turn
    if job.task == APPRAISE_HANDS:
        worth = max(0, int(worth_of(network, game.ahead.chosen) * WORTH_UNITS))
        outcomes[start], outcomes[start + 1] = worth & 255, worth >> 8 & 255
    for place in range(job.width - SEEN_CARDS):
        bits = 0
        for bit in range(8):
            bits |= whole(state.was_seen[8 * place + bit]) << bit
        outcomes[start + SEEN_CARDS + place] = bits
    table.scratch.work += 2 * job.width


@compiled
def _do_job(table: Table, game: Workbench, network: Network, outcomes: NDArray[np.uint8]) -> None:
    """It is one long function because Numba compiles all that a function calls again with it."""
    job, state, tactics, ahead, experience = game.job, game.state, game.tactics, game.ahead, game.experience
    options = tactics.options
    job.played, job.total_worth = 0, 0.0
    while job.played < job.games and table.scratch.work < job.enough_work:
        if job.only_with != NONE:
            table.scratch.work += 1
            if not whole(outcomes[job.played * job.width + SEEN_CARDS + job.only_with // 8]) >> job.only_with % 8 & 1:
                job.played += 1
                continue
        game.dice.shuffle = game.dice.value = mixed(mixed(job.seed) + job.first + job.played)
        set_out(table, state, job.attempt)
        if job.hand_count:
            _take_picked_hand(table, state, job)
        for place in range(job.width if job.task == DEVELOP else 0):
            game.figures[place] = 0
        advance(table, state)
        turn = moves = 0
        tired_at = table.scratch.work + job.stamina
        ahead.chosen = 0.0
        while state.waits_for < WON:
            if state.waits_for in (HIDDEN_CARDS, NEW_HAND):
                reveal(table, state, game.dice)
                advance(table, state)
                continue
            if job.task == ASK_KEEP_RULE:
                list_options(table, state, options)
                state.waits_for = WON + (options.items[0].value == NONE)
                break
            ahead.turn_number += turn != state.turn
            moves, turn = moves + 1 if turn == state.turn else 0, state.turn
            player, is_opening = job.player if state.turn else job.opener, not state.turn
            if moves > job.patience or table.scratch.work > tired_at:
                player = IDLE
            if player == LEARNED:
                keeps_anyway = experience.rate > 0 and fraction(ahead.dice) < _KEPT_AGAINST_JUDGEMENT
                ahead.mulligan_handicap = _HUGE if keeps_anyway or job.keeps_any_hand else 0.0
                look_ahead(table, state, network, ahead)
                if job.task == APPRAISE_HANDS:
                    job.total_worth += worth_of(network, ahead.best)
                    break
                for depth in range(ahead.line_length):
                    if depth:
                        list_options(table, state, ahead.levels[0].options)
                    apply(table, state, ahead.levels[0].options, ahead.line[depth])
                if is_opening and state.turn and job.ease and state.waits_for < WON:
                    _give_head_start(table, state, game, network.is_timed)
                if experience.rate:
                    remember(table, state, network, ahead, experience)
                continue
            number = 0
            if state.waits_for != MAIN_PHASE:
                colours_matter = tactics.is_for_own_sake or table.rules.goal.deadlines >> state.turn & 1 != 0
                options.most_payments = _PAYMENTS_TRIED if colours_matter else 1
                list_options(table, state, options)
                if options.count > 1:
                    number = choose_option(table, state, tactics)
            else:
                card, index = choose_play(table, state, tactics) if player == FIXED else (NONE, NONE)
                options.items[0].card, options.items[0].value = card, index
                if job.task == DEVELOP:
                    _record_development(table, state, game, card, index)
            apply(table, state, options, number)
        if state.was_capped and state.waits_for == LOST and job.task == PLAY_GAMES and not experience.rate:
            overflow(table)
        if state.waits_for == OVERRUN or is_overworked(table, 10):
            return
        if experience.rate:
            learn_from_game(table, state, network, ahead, experience)
        _write_row(table, game, network, outcomes)
        job.played += 1


def run(table: Table, game: Workbench, network: Network, outcomes: NDArray[np.uint8]) -> None:
    """Called from here, every function is compiled with the same flags, and so only once."""
    _do_job(table, game, network, outcomes)
