"""The best mana base by lands alone."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from deckodds.engine import STEPS_BETWEEN_REPORTS, Bounds, Counts, LongWork, Progress, RatioSearch, every_way, how_many
from deckodds.engine.tuning import can_weigh_all, every_base, mean_chances
from deckodds.model.game import Deal
from deckodds.tools.deck.advice.candidates import Freedom
from deckodds.tools.deck.by_lands.on_curve import Want, chances_to_pay, mean_chance

_LEADERS = 6
_PLACES_THAT_COUNT = 12


class BaseSearch(NamedTuple):
    leaders: list[Counts]
    """Best first."""
    is_exhaustive: bool


def mean_with(choices: Freedom, counts: Counts, deal: Deal) -> Fraction:
    spells, budget = choices.prepared.spells, choices.prepared.budget
    return mean_chance(spells, chances_to_pay([s.want for s in spells], choices.deck_with(counts), deal, budget))


def _within_reach(choices: Freedom, most_swaps: int | None) -> Bounds:
    reach = sum(choices.now) if most_swaps is None else most_swaps
    pairs = zip(choices.bounds, choices.now, strict=True)
    return [(max(low, now - reach), min(high, now + reach, sum(choices.now))) for (low, high), now in pairs]


def best_by_lands(choices: Freedom, most_swaps: int | None, deal: Deal, steps: int) -> LongWork[BaseSearch]:
    """Under mulligans a draw's worth depends on the deck, so the leaders without them only start a search."""
    budget, bounds, total = choices.prepared.budget, _within_reach(choices, most_swaps), sum(choices.now)
    first_step, last_step = budget.spent, budget.spent + steps
    yield Progress(0, "Weighing the mana bases")
    leaders = budget.within(steps // 2, lambda: _weigh_all(choices, bounds, most_swaps, deal.without_mulligans()))
    if leaders and not deal.mulligan:
        return BaseSearch(leaders, True)

    def score(counts: Counts) -> float | None:
        return budget.within(last_step - budget.spent, lambda: float(mean_with(choices, counts, deal)))

    search, is_exhaustive = RatioSearch(choices.now, bounds, score, most_swaps), False

    def searching() -> Iterator[None]:
        nonlocal is_exhaustive
        before = budget.spent
        yield from search.weigh([*(leaders or ()), choices.start])
        for start in search.leaders(1):
            yield from search.climb(start)
        steps_a_base = (budget.spent - before) / max(1, len(search.scores))
        if steps_a_base * (how_many(bounds, total) - len(search.scores)) <= last_step - budget.spent:
            yield from search.weigh(every_way(bounds, total))
            is_exhaustive = not search.ran_out

    next_report = 0
    for _ in searching():
        if budget.spent > next_report:
            next_report = budget.spent + STEPS_BETWEEN_REPORTS
            doing = f"Weighed {len(search.scores):,} mana bases"
            yield Progress((budget.spent - first_step) / steps, doing, choices.describe(search.leaders(1)[0]))
    return BaseSearch(search.leaders(_LEADERS) or leaders or [choices.start], is_exhaustive)


def _weigh_all(choices: Freedom, bounds: Bounds, most_swaps: int | None, deal: Deal) -> list[Counts] | None:
    """None if there are too many. Of two that score the same, the one with fewer changes leads."""
    prepared, total = choices.prepared, sum(choices.now)
    wants: Counter[Want] = Counter()
    for spell in prepared.spells:
        wants[spell.want] += spell.card.have
    if not can_weigh_all(bounds, total, deal.seen_by(max(turn for _, turn in wants))):
        return None
    bases = every_base(bounds, total)
    swaps = np.maximum(bases - choices.now, 0).sum(axis=1)
    if most_swaps is not None:
        bases, swaps = bases[swaps <= most_swaps], swaps[swaps <= most_swaps]
    scores = mean_chances(prepared.deck, choices.rows, bases, wants, deal, prepared.budget)
    order = np.lexsort((swaps, -scores.round(_PLACES_THAT_COUNT)))
    return [tuple(base) for base in bases[order[:_LEADERS]].tolist()]
