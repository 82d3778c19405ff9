"""The best mana base when the cards are played. Bases are compared on the same shuffles, and checked on fresh ones."""

from collections.abc import Iterator
from functools import cache

from deckodds.engine.calculation import Sampling
from deckodds.engine.progress import LongWork, Progress, finished
from deckodds.engine.ratios import Counts, RatioSearch
from deckodds.tools.deck.advice.candidates import LandChoices
from deckodds.tools.deck.advice.exact_base import best_by_lands, within_reach
from deckodds.tools.deck.advice.shuffles import Effort, Played, play_spells
from deckodds.tools.deck.advice.swaps import LandSwap, in_order_of_worth, made

_SEARCH_SEED, _ORDER_SEED = 2, 3
_CAREFUL, _ROUGH = Effort(80_000, 2_000, 8_000), Effort(30_000, 800, 4_000)
_FEW_LANDS = 5
_SHARE_FOR_LANDS_ALONE = 0.1


def best_when_played(choices: LandChoices, most_swaps: int | None, steps: int) -> LongWork[Counts]:
    """The leaders by lands alone start the search, since they cost little to find."""
    prepared, budget = choices.prepared, choices.prepared.budget
    first_step, last_step = budget.spent, budget.spent + steps
    yield Progress(0, "Playing your mana base")
    plain = prepared.deal.without_mulligans()
    leaders = finished(best_by_lands(choices, most_swaps, plain, int(steps * _SHARE_FOR_LANDS_ALONE))).leaders

    effort = _CAREFUL if len(choices.rows) <= _FEW_LANDS else _ROUGH

    def score(counts: Counts) -> float | None:
        return budget.within(last_step - budget.spent, lambda: _play(choices, counts, _SEARCH_SEED, effort).mean)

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
    """On a second set of shuffles, which drops the swaps that only luck chose. Those that the ranges force stay."""
    played = cache(lambda counts: _play(choices, counts, _ORDER_SEED, _CAREFUL))
    rough = cache(lambda counts: _play(choices, counts, _SEARCH_SEED, _ROUGH).mean)
    swaps = in_order_of_worth(choices, best, lambda counts: played(counts).mean, rough)
    if choices.start != choices.now:
        return best, swaps
    kept, counts = [], choices.now
    for swap in swaps:
        further = made(choices, counts, swap)
        if played(further).beats(played(counts)):
            kept.append(swap.model_copy(update={"gain": played(further).mean - played(counts).mean}))
            counts = further
    if not kept:
        # The best of them is left for the final figures to judge, which have more games.
        return made(choices, counts, swaps[0]), swaps[:1]
    return counts, sorted(kept, key=lambda swap: -swap.gain / swap.copies)


def _play(choices: LandChoices, counts: Counts, seed: int, effort: Effort) -> Played:
    prepared = choices.prepared
    changed = prepared.with_deck(choices.deck_with(counts))
    return play_spells(changed, prepared.played_deck, Sampling(effort.games_for(prepared), seed))
