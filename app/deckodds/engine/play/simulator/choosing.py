"""Making a choice: by the rules of thumb's scores, unless practice has shown that another option does better.

A practice game is played again with each other option at each of its choices, on the same shuffle. What the option
gained over the rule's is filed three times: under the turn, under what the player was short of, and under the whole
position. Each estimate leans on the broader one until it has games enough of its own.
"""

from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.moves import mixed
from deckodds.engine.play.simulator.position import MOST_FORKS, MOST_OPTIONS, Game
from deckodds.engine.play.simulator.rules import NONE, Rules

# What is being chosen.
WHETHER_TO_KEEP, WHAT_TO_BOTTOM, WHAT_TO_REDRAW, WHAT_TO_PLAY, WHICH_FACE, IN_A_STEP = range(6)

DECLINE = -1
"""The code of the option to do nothing, or no more."""

_MOST_TRIED = 6
_PROBES = 8
_DOUBT = 0.004
"""What an option must be thought to gain."""


@compiled
def is_offered(game: Game, code: int) -> bool:
    place = 0
    while place < game.option_count and game.options[place].code != code:
        place += 1
    game.work += place // 4
    return place < game.option_count


@compiled
def offer(game: Game, code: int, score: int, card: int, play: int, part: int) -> None:
    if game.option_count < MOST_OPTIONS:
        option = game.options[game.option_count]
        option.code, option.score, option.card, option.play, option.part = code, score, card, play, part
        game.option_count += 1


@compiled
def _lesson(game: Game, key: int, is_new_allowed: bool) -> int:
    for probe in range(_PROBES):
        place = (key + probe) & game.lesson_mask
        if game.lessons[place].key == key:
            return place
        if not game.lessons[place].key:
            if not is_new_allowed:
                break
            game.lessons[place].key = key
            return place
    return NONE


@compiled
def learn(game: Game, key: int, gained: int) -> None:
    place = _lesson(game, key, True)
    game.work += 8
    if place != NONE:
        lesson = game.lessons[place]
        lesson.games += 1
        lesson.gained += gained
        lesson.differed += gained != 0


@compiled
def _needs_key(game: Game) -> int:
    outlook = game.outlook
    key = outlook.lanes_short * 31 + outlook.aim
    key = key * 8 + min(outlook.mana_short, 7)
    key = key * 8 + min(outlook.pieces_missing, 7)
    key = key * 8 + min(outlook.lands_held, outlook.drops, 7)
    key = key * 4 + min(outlook.ramp_held, 2)
    key = key * 4 + min(game.held.untapped, 2)
    key = key * 4 + min(outlook.digs_held, 2)
    key = key * 16 + min(game.pool_count, 15)
    return mixed(key * 4 + 2 * (game.land_drops > 0) + (game.top_count > 0))


@compiled
def _position_key(rules: Rules, game: Game) -> int:
    """All that the player knows, but for what has left the game or gone to the bottom."""
    key = game.treasures + 64 * game.land_drops
    game.work += 4 + game.hand_count + game.board_count + game.pool_count
    for place in range(game.hand_count):
        key += rules.kinds[rules.kind_of[game.hand[place]]].tag
    for place in range(game.shown_count):
        key += 3 * rules.kinds[rules.kind_of[game.shown[place]]].tag >> 1
    for place in range(game.board_count):
        state = game.state[game.board[place]]
        key += mixed(2 * state.play + state.is_tapped + 1)
    for place in range(game.pool_count):
        key += mixed(-game.mana[place].pays)
    for place in range(game.top_count):
        key = mixed(key) + rules.kind_of[game.top[place]]
    for place in range(game.wanted_count):
        key = mixed(key) + game.wanted[place]
    return mixed(key)


@compiled
def _has_ever_gained(game: Game, broad: int) -> bool:
    place = _lesson(game, broad, False)
    game.work += 3
    return place != NONE and game.lessons[place].differed + game.lessons[place].gained > 0


@compiled
def _expected_gain(game: Game, broad: int, needs: int, position: int) -> float:
    gain, weight = -_DOUBT, 10.0
    for level in range(3):
        place = _lesson(game, broad if level == 0 else broad ^ (needs if level == 1 else position), False)
        game.work += 4
        if place == NONE:
            break
        lesson = game.lessons[place]
        if level < 2:
            weight = 2 + 40 * (lesson.differed + 1) / (lesson.games + 4)
        gain = (lesson.gained + weight * (gain - _DOUBT)) / (lesson.games + weight)
    return gain


@compiled
def _note_fork(game: Game, option: int, rule: int, taken: int, broad: int, needs: int, position: int) -> None:
    fork = game.forks[game.fork_count]
    fork.choice, fork.option, fork.is_rule, fork.was_taken = game.choices_made, option, option == rule, option == taken
    fork.keys[0], fork.keys[1], fork.keys[2] = broad, broad ^ needs, broad ^ position
    game.fork_count += 1


@compiled
def _second_thoughts(rules: Rules, game: Game, matter: int, rule: int) -> int:
    game.choices_made += 1
    if game.choices_made == game.forced_choice:
        return game.forced_option
    setting = mixed(((matter * 64 + game.turn) * 64 + (0 if game.turn else game.attempt)) * 64 + 1)
    setting = mixed(setting + game.options[rule].code)
    needs = position = 0
    if game.notes_forks:
        needs, position = _needs_key(game), _position_key(rules, game)
    taken, most = rule, _DOUBT
    for option in range(game.option_count):
        broad = mixed(setting + game.options[option].code)
        if option != rule and _has_ever_gained(game, broad):
            if not needs:
                needs, position = _needs_key(game), _position_key(rules, game)
            gain = _expected_gain(game, broad, needs, position)
            if gain > most:
                taken, most = option, gain
    if game.notes_forks and game.fork_count + _MOST_TRIED < MOST_FORKS:
        _note_fork(game, rule, rule, taken, 0, 0, 0)
        for step in range(min(game.option_count, _MOST_TRIED)):
            option = (step + (game.random & 0xFFFF)) % game.option_count
            if option != rule:
                _note_fork(game, option, rule, taken, mixed(setting + game.options[option].code), needs, position)
    return taken


@compiled
def choose(rules: Rules, game: Game, matter: int) -> int:
    """The place of the option to take, of one or more. Ties go to the lower code, whichever came first."""
    rule = 0
    for place in range(1, game.option_count):
        option, best = game.options[place], game.options[rule]
        if option.score > best.score or (option.score == best.score and option.code < best.code):
            rule = place
    game.work += 1 + game.option_count
    if game.uses_lessons and game.option_count > 1 and (game.forks_in_play or not game.turn):
        return _second_thoughts(rules, game, matter, rule)
    return rule


@compiled
def pick(rules: Rules, game: Game, step: int) -> int:
    """The card of the chosen option. NONE to decline."""
    return game.options[choose(rules, game, IN_A_STEP + step)].card if game.option_count else NONE
