"""The best mana base when the cards are played. Decks are compared on the same shuffles, and checked on fresh ones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.calculation import Sampling
from deckodds.engine.margins import margin_of_mean
from deckodds.engine.play.simulator.deck_play import paying
from deckodds.engine.progress import LongWork, Progress, finished
from deckodds.engine.ratios import Counts, RatioSearch, nearest
from deckodds.model.deck import Deck
from deckodds.tools.deck.advice.candidates import LandChoices
from deckodds.tools.deck.advice.exact_base import best_by_lands, within_reach
from deckodds.tools.deck.prepared import PreparedList

SEARCH_SEED, ORDER_SEED, REPORT_SEED = 2, 3, Sampling().seed

_GAMES_A_DECK, _FEWEST_GAMES, _MOST_GAMES = 100_000, 2_000, 8_000
"""A deck's games are shared between its costs."""
_FINAL_GAMES_A_DECK, _FEWEST_FINAL_GAMES, _MOST_FINAL_GAMES = 900_000, 15_000, 40_000
_SHARE_FOR_LANDS_ALONE = 0.2


class Played(NamedTuple):
    chances: list[float]
    """For each of the list's spells."""
    by_game: NDArray[np.float64]
    """The share of the copies of spells that each game could pay for."""

    @property
    def mean(self) -> float:
        return float(self.by_game.mean())

    def margin_against(self, other: "Played") -> float:
        return margin_of_mean(self.by_game - other.by_game)

    def beats(self, other: "Played") -> bool:
        return self.mean - other.mean > self.margin_against(other)


def play_deck(prepared: PreparedList, deck: Deck, seed: int, is_final: bool = False) -> Played:
    """The list's spells, with the lands of `deck`. Cards that both have keep their places in each shuffle."""
    costs = len({spell.want for spell in prepared.spells})
    games = min(_MOST_GAMES, max(_FEWEST_GAMES, _GAMES_A_DECK // costs))
    if is_final:
        games = min(_MOST_FINAL_GAMES, max(_FEWEST_FINAL_GAMES, _FINAL_GAMES_A_DECK // costs))
    casts, copies = [spell.cast for spell in prepared.spells], [spell.card.have for spell in prepared.spells]
    changed = prepared.with_deck(deck).played_deck
    won = paying(
        changed, prepared.played_deal, casts, prepared.budget, Sampling(games, seed), prepared.played_deck, is_final
    )
    by_game = sum((have * outcomes for have, outcomes in zip(copies, won, strict=True)), np.zeros(games)) / sum(copies)
    return Played([float(outcomes.mean()) for outcomes in won], by_game)


def best_when_played(choices: LandChoices, most_swaps: int | None, steps: int) -> LongWork[Counts]:
    """The leaders by lands alone start the search, since they cost little to find."""
    prepared, budget = choices.prepared, choices.prepared.budget
    first_step, last_step = budget.spent, budget.spent + steps
    plain = prepared.deal.without_mulligans()
    leaders = finished(best_by_lands(choices, most_swaps, plain, int(steps * _SHARE_FOR_LANDS_ALONE))).leaders

    def score(counts: Counts) -> float | None:
        return budget.within(
            last_step - budget.spent, lambda: play_deck(prepared, choices.deck_with(counts), SEARCH_SEED).mean
        )

    bounds = within_reach(choices, most_swaps)
    search, start = RatioSearch(choices.now, bounds, score, most_swaps), nearest(choices.now, bounds, sum(choices.now))

    def searching() -> Iterator[None]:
        yield from search.weigh([start, *leaders[:3]])
        for leader in search.leaders(1):
            yield from search.climb(leader)

    for _ in searching():
        doing = f"Played {len(search.scores):,} mana bases"
        yield Progress((budget.spent - first_step) / steps, doing, choices.describe(search.leaders(1)[0]))
    return next(iter(search.leaders(1)), start)
