"""The best mana base when the cards are played. Bases are compared on the same shuffles, and checked on fresh ones."""

from collections.abc import Iterator
from functools import cache

from deckodds.engine.calculation import Sampling
from deckodds.engine.progress import LongWork, Progress, finished
from deckodds.engine.ratios import Counts, RatioSearch
from deckodds.tools.deck.advice.candidates import LandChoices
from deckodds.tools.deck.advice.exact_base import best_by_lands, within_reach
from deckodds.tools.deck.advice.shuffles import Effort, Played, play_spells
from deckodds.tools.deck.advice.swaps import LandSwap, in_order_of_worth, undone

_SEARCH_SEED, _ORDER_SEED = 2, 3
_FOR_FEW_LANDS, _FOR_MANY_LANDS = Effort(80_000, 2_000, 8_000), Effort(30_000, 800, 4_000)
_FEW_LANDS = 5
_SHARE_FOR_LANDS_ALONE = 0.1


def best_when_played(choices: LandChoices, most_swaps: int | None, steps: int) -> LongWork[Counts]:
    """The leaders by lands alone start the search, since they cost little to find."""
    prepared, budget = choices.prepared, choices.prepared.budget
    first_step, last_step = budget.spent, budget.spent + steps
    yield Progress(0, "Playing your mana base")
    plain = prepared.deal.without_mulligans()
    leaders = finished(best_by_lands(choices, most_swaps, plain, int(steps * _SHARE_FOR_LANDS_ALONE))).leaders

    def score(counts: Counts) -> float | None:
        return budget.within(last_step - budget.spent, lambda: _play(choices, counts, _SEARCH_SEED).mean)

    search = RatioSearch(choices.now, within_reach(choices, most_swaps), score, most_swaps)

    def searching() -> Iterator[None]:
        yield from search.weigh([choices.start, *leaders[:3]])
        for leader in search.leaders(1):
            yield from search.climb(leader)

    for _ in searching():
        doing = f"Played {len(search.scores):,} mana bases"
        yield Progress((budget.spent - first_step) / steps, doing, choices.describe(search.leaders(1)[0]))
    return next(iter(search.leaders(1)), choices.start)


def swaps_that_hold(choices: LandChoices, best: Counts) -> tuple[Counts, list[LandSwap]]:
    """On a second set of shuffles, which drops the last swaps if only luck chose them. Those that are forced stay."""
    played = cache(lambda counts: _play(choices, counts, _ORDER_SEED))
    swaps = in_order_of_worth(choices, best, lambda counts: played(counts).mean)
    # The first swap is left for the final figures to judge, which have more games.
    while len(swaps) > 1 and choices.start == choices.now:
        without = undone(choices, best, swaps[-1])
        if played(best).beats(played(without)):
            break
        best, swaps = without, swaps[:-1]
    return best, swaps


def _play(choices: LandChoices, counts: Counts, seed: int) -> Played:
    prepared = choices.prepared
    effort = _FOR_FEW_LANDS if len(choices.rows) <= _FEW_LANDS else _FOR_MANY_LANDS
    changed = prepared.with_deck(choices.deck_with(counts))
    return play_spells(changed, prepared.played_deck, Sampling(effort.games_for(prepared), seed))
