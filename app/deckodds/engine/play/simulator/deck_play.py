"""A whole deck as it plays, for the report and for advice. Importing this loads Numba.

Game number n of a seed is always the same shuffle of the deck's places. To compare decks game by game, give each the
same `like` (the deck that they are changes of), the same size and commanders, and a `Sampling` with `trials`. Cards
that a deck shares with `like`, by name, then keep their places, and new cards take the places of those that left.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.calculation import HandVerdict, Sampling
from deckodds.engine.margins import Estimate
from deckodds.engine.play.plays import all_cards, rows_to_cast
from deckodds.engine.play.simulator import developing as figures
from deckodds.engine.play.simulator import games
from deckodds.engine.play.simulator.logs import logged
from deckodds.engine.play.simulator.luck import Draws
from deckodds.engine.play.simulator.player import Outcomes, Player
from deckodds.engine.play.simulator.precision import GAMES_FOR_ANY_CHANCE
from deckodds.engine.play.simulator.rulebook import Rulebook
from deckodds.engine.play.simulator.simulation import Simulation
from deckodds.model.card_set import Rows
from deckodds.model.condition import Cast, Question
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.game_log import GameLog

_PRACTICE_STEPS = 600_000
"""For all the costs together."""
_MOST_PRACTICE, _LEAST_PRACTICE = 150_000, 30_000
"""For one cost. Less than the least teaches nothing."""
_EARLY_TURN = 2
"""The first land decides it, and is cheap to learn, so a cost of two pips on this turn always gets practice."""
_FEWEST_PRACTISED_GAMES = 10_000
_MULLIGAN_PRACTICE = 60_000
_DEVELOPED_GAMES = 15_000
_SHARE_FOR_DRAWS = 0.1

Score = TypeVar("Score")


class Development(NamedTuple):
    """Each but the last has a row for each game and a column for each turn, turn 1 first."""

    mana: NDArray[np.int16]
    """The most that could have gone into one spell: with Treasure, and after the ramp that pays for itself."""
    lands_in_play: NDArray[np.int16]
    lands_seen: NDArray[np.int16]
    """In hand or in play. A fetch land and what it found are one."""
    spells_seen: NDArray[np.int16]
    """In hand, in play or cast."""
    mana_spent: NDArray[np.int16]
    """On that turn, on spells other than ramp. Commanders count."""
    commander_turn: NDArray[np.int16]
    """A column for each of the first two commanders: the turn on which it was cast, or 0."""


def _favoured_sets(deck: Deck) -> list[Rows]:
    """The sets of spells that some card makes cheaper, or makes mana for."""
    ways = [way for card in all_cards(deck) for way in card.ways]
    sets = [reduction.among for way in ways for reduction in way.reductions]
    return [cards.rows for cards in sets + [tap.only_for for way in ways for tap in way.taps if tap.only_for]]


def _likeness(cast: Cast, deck: Deck, deal: Deal, favoured: list[Rows]) -> object:
    rows, cost = rows_to_cast(cast, deck), cast.cost
    return cost.generic, cost.pips, cost.twobrids, deal.turn_to_cast(cast), *(bool(rows & each) for each in favoured)


def _practise(player: Player, costs: int, trials: int | None, in_play: bool, is_early: bool) -> None:
    scored = min(trials or GAMES_FOR_ANY_CHANCE, GAMES_FOR_ANY_CHANCE)
    affordable = player.budget.left // (3 * costs)
    steps = min(_MOST_PRACTICE, _PRACTICE_STEPS * scored // GAMES_FOR_ANY_CHANCE // costs, affordable)
    if is_early and affordable >= _LEAST_PRACTICE and (trials is None or trials >= _FEWEST_PRACTISED_GAMES):
        steps = max(steps, _LEAST_PRACTICE)
    if in_play and steps >= _LEAST_PRACTICE:
        player.practise(steps, scored)
    elif player.rulebook.mulligans_best:
        player.practise(min(_MULLIGAN_PRACTICE, affordable), scored, in_play=False)
    else:
        player.forget()


def _for_each_cast(
    player: Player, casts: Sequence[Cast], trials: int | None, practise: bool, score: Callable[[Cast, int], Score]
) -> list[Score]:
    """`score` is given a cast that the player is ready for, and how many are left. Casts that are alike share one."""
    deck, deal = player.rulebook.deck, player.rulebook.deal
    favoured = _favoured_sets(deck)
    keys = [_likeness(cast, deck, deal, favoured) for cast in casts]
    # The earlier turns go first, and leave what they do not need of the budget to the dearer ones.
    distinct = sorted(dict(zip(keys, casts, strict=True)).items(), key=lambda each: deal.turn_to_cast(each[1]))
    found = {}
    for done, (key, cast) in enumerate(distinct):
        player.rulebook.ask(Question(replace(cast, if_held=True)))
        is_early = len(cast.cost.pips) == deal.turn_to_cast(cast) == _EARLY_TURN
        _practise(player, len(distinct), trials, practise, is_early)
        found[key] = score(cast, len(distinct) - done)
    return [found[key] for key in keys]


def chances_of_paying(deck: Deck, deal: Deal, casts: Sequence[Cast], budget: Budget, seed: int) -> list[Estimate]:
    """To half a point, or as near as the budget allows. Every cast is read as `if_held`, and has games of its own."""
    if not casts:
        return []
    player = Player(Rulebook(deck, deal, budget), seed)
    draws = Draws(player, max(map(deal.turn_to_cast, casts)), _SHARE_FOR_DRAWS)

    def chance(cast: Cast, casts_left: int) -> Estimate:
        return draws.chance(cast.cost, deal.turn_to_cast(cast), 1 / (casts_left + 1))

    return _for_each_cast(player, casts, None, True, chance)


def paying(
    deck: Deck,
    deal: Deal,
    casts: Sequence[Cast],
    budget: Budget,
    sampling: Sampling,
    like: Deck | None = None,
    practise: bool = True,
) -> list[NDArray[np.bool_]]:
    """As `chances_of_paying`, but game by game, for `trials` games. The budget may refuse.

    A search over many decks is quicker and steadier without `practise`.
    """
    player, trials = Player(Rulebook(deck, deal, budget, like=like), sampling.seed), sampling.trials
    count = trials or GAMES_FOR_ANY_CHANCE
    return _for_each_cast(player, casts, trials, practise, lambda *_: Outcomes.of(player.play(0, count)).won)


def _developer(deck: Deck, deal: Deal, turns: int, budget: Budget, seed: int, like: Deck | None) -> tuple[Player, int]:
    """With the bytes that each game's figures take."""
    rulebook = Rulebook(deck, deal, budget, like=like, own_sake=True)
    rulebook.ask_nothing(turns)
    return Player(rulebook, seed), figures.MOST_COMMANDERS + figures.ROW * turns


def developing(
    deck: Deck, deal: Deal, turns: int, budget: Budget, sampling: Sampling, like: Deck | None = None, first: int = 0
) -> Development:
    """Games in which every spell is cast: `trials` of them, or 15,000, numbered from `first`.

    With no question to judge by, `best` keeps two to five lands.
    """
    player, width = _developer(deck, deal, turns, budget, sampling.seed, like)
    count = sampling.trials or _DEVELOPED_GAMES
    budget.spend(count * width // 100)
    table = player.do(games.DEVELOP, first, count, width=width).reshape(count, width).astype(np.int16)
    rows = table[:, figures.MOST_COMMANDERS :].reshape(count, turns, figures.ROW)
    columns = (figures.MANA, figures.LANDS_IN_PLAY, figures.LANDS_SEEN, figures.SPELLS_SEEN, figures.MANA_SPENT)
    mana, in_play, lands, spells, spent = (rows[:, :, column] for column in columns)
    return Development(
        mana, in_play, lands, spells, spent, table[:, : min(len(deck.commanders), figures.MOST_COMMANDERS)]
    )


def developed_game(deck: Deck, deal: Deal, turns: int, budget: Budget, seed: int, number: int = 0) -> GameLog:
    """That row of `developing` with that seed. It succeeded if the first commander, where there is one, was cast."""
    player, width = _developer(deck, deal, turns, budget, seed, None)
    log, commander_turn = logged(player, games.DEVELOP, number, width)
    return GameLog(tuple(log), bool(commander_turn) or not deck.commanders)


def hand_verdict(
    deck: Deck, deal: Deal, cast: Cast, rows: list[int], mulligans_taken: int, budget: Budget, sampling: Sampling
) -> HandVerdict | None:
    """The chance of the cast from these rows' cards, and after a mulligan. None if the deal has no mulligans."""
    return Simulation(Question(cast), deck, deal, budget, sampling).judge_hand(rows, mulligans_taken)
