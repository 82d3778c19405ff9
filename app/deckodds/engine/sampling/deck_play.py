"""A whole deck as the fixed player plays it, for the report and for advice. Importing this loads Numba.

Game number n of a seed is always the same shuffle of the deck's places. To compare decks game by game, give each the
same `like` (the deck that they are changes of), the same size and commanders, and a `Sampling` with `trials`. Cards
that a deck shares with `like`, by name, then keep their places, and new cards take the places of those that left.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from deckodds.budget import Budget
from deckodds.engine.calculation import Sampling
from deckodds.engine.cards.needs import rows_to_cast
from deckodds.engine.cards.plays import paid_otherwise
from deckodds.engine.margins import Estimate, margin_of_error
from deckodds.engine.progress import LongWork, Progress, finished
from deckodds.engine.sampling import games
from deckodds.engine.sampling.learning import OPENING_STEPS, chooses_its_hand, train
from deckodds.engine.sampling.runner import FIRST_DEAL, GAMES_FOR_ANY_CHANCE, Outcomes, Runner, play_enough
from deckodds.engine.sampling.swapping import Bench, ScoredAim
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.engine.tables.traits import library_order
from deckodds.model.abilities import mana_made
from deckodds.model.condition import Cast, Question, Rows, members
from deckodds.model.deck import Deck
from deckodds.model.game import Deal

_DEVELOPED_GAMES, _STEPS_FOR_DEVELOPING = 15_000, 600_000
_STEPS_FOR_CASTS, _FEWEST_STEPS_A_CAST = 2_000_000, 20_000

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
    """The sets of spells that some card makes cheaper or makes mana for, and each spell with terms of its own."""
    ways = [way for card in deck.every_row for way in card.ways]
    sets = [reduction.among for way in ways for reduction in way.reductions]
    sets += [mana_made(ability).only_for for way in ways for ability in way.mana_abilities]
    sets += [grant.among for way in ways for grant in way.grants if grant.gift.castings or grant.gift.reductions]
    return [cards.rows for cards in sets if cards] + [1 << row for row in members(paid_otherwise(deck))]


def _likeness(cast: Cast, deck: Deck, deal: Deal, favoured: list[Rows]) -> object:
    rows, cost = rows_to_cast(cast, deck), cast.cost
    return cost.generic, cost.pips, cost.twobrids, deal.turn_to_cast(cast), *(bool(rows & each) for each in favoured)


def _for_each_cast(
    deck: Deck,
    deal: Deal,
    casts: Sequence[Cast],
    budget: Budget,
    seed: int,
    like: Deck | None,
    score: Callable[[Runner, int], Score],
) -> LongWork[list[Score]]:
    """`score` is given a runner that is ready for a cast, and how many are left. Casts that are alike share one."""
    favoured = _favoured_sets(deck)
    keys = [_likeness(cast, deck, deal, favoured) for cast in casts]
    # The earlier turns go first, and leave what they do not need of the budget to the dearer ones.
    distinct = sorted(dict(zip(keys, casts, strict=True)).items(), key=lambda each: deal.turn_to_cast(each[1]))
    rulebook = Rulebook(deck, deal, budget, [Question(replace(cast, if_held=True)) for _, cast in distinct], like)
    runner, found = Runner(rulebook, seed), {}
    for done, (key, _) in enumerate(distinct):
        yield Progress(done / len(distinct), f"Playing toward each cost: {done + 1} of {len(distinct)}")
        rulebook.ask(done)
        if chooses_its_hand(rulebook):
            runner.follow(finished(train(runner, games.FIXED, OPENING_STEPS)))
        found[key] = score(runner, len(distinct) - done)
    return [found[key] for key in keys]


def chances_of_paying(
    deck: Deck, deal: Deal, casts: Sequence[Cast], budget: Budget, seed: int
) -> LongWork[list[Estimate]]:
    """To half a point, or as near as their steps allow. Every cast is read as `if_held`, and has games of its own."""
    last_step = budget.spent + _STEPS_FOR_CASTS

    def chance(runner: Runner, casts_left: int) -> Estimate:
        steps = max(_FEWEST_STEPS_A_CAST, (last_step - budget.spent) // casts_left)
        won = finished(play_enough(runner, None, min(steps, budget.left // (casts_left + 1)))).won
        return Estimate(float(won.mean()), margin_of_error(float(won.mean()), len(won)))

    return (yield from _for_each_cast(deck, deal, casts, budget, seed, None, chance)) if casts else []


def paying(
    deck: Deck, deal: Deal, casts: Sequence[Cast], budget: Budget, sampling: Sampling, like: Deck | None = None
) -> list[NDArray[np.bool_]]:
    """As `chances_of_paying`, but game by game, for `trials` games. The budget may refuse."""

    def games_won(runner: Runner, _: int) -> NDArray[np.bool_]:
        return Outcomes.of(runner.play(0, sampling.trials or GAMES_FOR_ANY_CHANCE)).won

    return finished(_for_each_cast(deck, deal, casts, budget, sampling.seed, like, games_won))


def bench_for_paying(deck: Deck, deal: Deal, casts: Mapping[Cast, int], budget: Budget) -> Bench:
    """Its score is the share of the casts that can be paid for, each counted so many times."""
    found = finished(
        _for_each_cast(deck, deal, list(casts), budget, 0, None, lambda runner, _: (runner, ScoredAim.of(runner)))
    )
    weights: Counter[int] = Counter()
    for (_, aim), copies in zip(found, casts.values(), strict=True):
        weights[aim.question] += copies
    aims = {aim.question: aim._replace(weight=weights[aim.question] / weights.total()) for _, aim in found}
    return Bench(found[0][0], list(aims.values()))


class Developer:
    """Plays games in which every spell is cast. With no question to judge by, `best` keeps two to five lands."""

    def __init__(self, deck: Deck, deal: Deal, turns: int, budget: Budget, seed: int) -> None:
        rulebook = Rulebook(deck, deal, budget, [], own_sake=turns)
        rulebook.ask_nothing(turns)
        self._deck, self._turns, self._runner = deck, turns, Runner(rulebook, seed)

    def play(self, trials: int | None = None, first: int = 0, mix: Deck | None = None) -> Development:
        """So many games or else up to 15,000, numbered from `first`. `mix` has the deck's rows in other numbers."""
        deck, turns, runner = self._deck, self._turns, self._runner
        rows = enumerate(library_order(mix or deck, deck))
        runner.rulebook.deal_out(tuple((place, row) for place, row in rows if row != runner.rulebook.rows[place]))
        played = np.zeros((trials or _DEVELOPED_GAMES, games.MOST_COMMANDERS + games.ROW * turns), np.uint8)
        runner.budget.spend(played.size // 100)
        if trials:
            count = len(runner.fill(games.DEVELOP, first, played))
        else:
            count = runner.batch(games.DEVELOP, first, played, FIRST_DEAL, _STEPS_FOR_DEVELOPING)
        table = played[:count].astype(np.int16)
        by_turn = table[:, games.MOST_COMMANDERS :].reshape(count, turns, games.ROW)
        columns = (games.MANA, games.LANDS_IN_PLAY, games.LANDS_SEEN, games.SPELLS_SEEN, games.MANA_SPENT)
        mana, in_play, lands, spells, spent = (by_turn[:, :, column] for column in columns)
        return Development(
            mana, in_play, lands, spells, spent, table[:, : min(len(deck.commanders), games.MOST_COMMANDERS)]
        )
