"""The special sources: cards in play whose mana takes a choice, a cost or a condition."""

from deckodds.engine.play.simulator.compiling import compiled
from deckodds.engine.play.simulator.moves import count_in_play, has, is_in
from deckodds.engine.play.simulator.position import MOST_MANA, Game
from deckodds.engine.play.simulator.rules import GENERIC, NONE, Ability, Price, Rules

ANY_SPELL = -2
"""In place of a kind: all restricted mana counts."""

FROM_TREASURE = -2

FIVE_COLOURS = 31


@compiled
def is_usable(rules: Rules, game: Game, ability: Ability, card: int, kind: int, one_shots: bool) -> bool:
    if ability.once and not one_shots:
        return False
    if ability.only_for != NONE and kind != ANY_SPELL and (kind == NONE or not is_in(rules, ability.only_for, kind)):
        return False
    index = ability.needs.start
    while index < ability.needs.stop and has(rules, game, rules.havings[index], card):
        index += 1
    return index == ability.needs.stop


@compiled
def mana_made(rules: Rules, game: Game, ability: Ability) -> int:
    times = 1 if ability.per == NONE else count_in_play(rules, game, ability.per, NONE)
    return times * (ability.mana.stop - ability.mana.start)


@compiled
def gather_sources(rules: Rules, game: Game, kind: int, one_shots: bool, but: int) -> int:
    """List the special sources that are ready, those that cost nothing first. Gives the most mana there can be."""
    most = game.pool_count + (game.treasures if one_shots else 0)
    game.source_count = free = 0
    if not game.special_sources:
        return most
    game.work += 2 + game.board_count
    for place in range(game.board_count):
        card = game.board[place]
        state = game.state[card]
        play = rules.plays[state.play]
        if play.is_plain_source or state.is_tapped or state.is_waiting or card == but:
            continue
        usable, best, is_free = 0, 0, False
        for index in range(play.abilities.start, play.abilities.stop):
            ability = rules.abilities[index]
            if is_usable(rules, game, ability, card, kind, one_shots):
                usable += 1
                is_free |= ability.price == NONE
                cost = 0 if ability.price == NONE else rules.prices[ability.price].total
                best = max(best, mana_made(rules, game, ability) - cost)
        if usable:
            slot = game.source_count
            if is_free:
                game.sources[slot].card, game.sources[slot].choices = (
                    game.sources[free].card,
                    game.sources[free].choices,
                )
                slot, free = free, free + 1
            game.sources[slot].card, game.sources[slot].choices = card, usable + (not is_free)
            game.source_count += 1
            most += best
    return most


@compiled
def add_pips(rules: Rules, game: Game, price: Price, generic: int, stage: int) -> bool:
    count = price.pips.stop - price.pips.start
    if game.pip_count + count + generic > MOST_MANA:
        return False
    for index in range(count + generic):
        pip = game.pips[game.pip_count]
        pip.symbol = rules.mana[price.pips.start + index] if index < count else GENERIC
        pip.stage = stage
        game.pip_count += 1
    return True


@compiled
def _offer_mana(game: Game, pays: int, source: int, only_for: int, stage: int, is_once: bool) -> None:
    if game.mana_count < MOST_MANA:
        mana = game.mana[game.mana_count]
        mana.pays, mana.source, mana.only_for, mana.stage, mana.is_once = pays, source, only_for, stage, is_once
        game.mana_count += 1


@compiled
def chosen_ability(rules: Rules, game: Game, place: int, kind: int, one_shots: bool) -> int:
    """NONE if the choice is to leave the source alone."""
    source = game.sources[place]
    abilities, skip = rules.plays[game.state[source.card].play].abilities, source.choice
    for index in range(abilities.start, abilities.stop):
        if is_usable(rules, game, rules.abilities[index], source.card, kind, one_shots):
            if not skip:
                return index
            skip -= 1
    return NONE


@compiled
def lay_out(rules: Rules, game: Game, kind: int, one_shots: bool) -> bool:
    """After the pool, the mana that Treasures and the chosen abilities would make; and those abilities' own costs."""
    game.mana_count, game.pip_count = game.pool_count, 0
    game.work += 3 * game.source_count
    for _ in range(min(game.treasures, MOST_MANA) if one_shots else 0):
        _offer_mana(game, GENERIC | FIVE_COLOURS, FROM_TREASURE, NONE, 1, True)
    for place in range(game.source_count):
        index = chosen_ability(rules, game, place, kind, one_shots)
        if index == NONE:
            continue
        ability, stage = rules.abilities[index], place + 2
        if ability.price != NONE:
            price = rules.prices[ability.price]
            if not add_pips(rules, game, price, price.generic, stage):
                return False
        for made in range(min(mana_made(rules, game, ability), MOST_MANA)):
            pays = rules.mana[ability.mana.start + made % (ability.mana.stop - ability.mana.start)]
            _offer_mana(game, pays, game.sources[place].card, ability.only_for, stage, ability.once)
    return True


@compiled
def next_way(game: Game) -> bool:
    for place in range(game.source_count):
        source = game.sources[place]
        source.choice += 1
        if source.choice < source.choices:
            return True
        source.choice = 0
    return False
