"""The best mana base: which lands to swap, what each swap is worth, and the list that results."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.progress import LongWork, Progress
from deckodds.engine.ratios import Counts, moved, nearest, swaps_between
from deckodds.errors import DeckoddsError
from deckodds.model.exactness import Inexact
from deckodds.requests.schema import Chance, Copies, Reply, example
from deckodds.tools.deck.advice.candidates import Candidate, LandChoices, land_choices
from deckodds.tools.deck.advice.exact_base import best_by_lands, mean_with
from deckodds.tools.deck.mana import Change, changes_between
from deckodds.tools.deck.on_curve import mean_chance, on_curve_and_late
from deckodds.tools.deck.prepared import prepare_list
from deckodds.tools.deck.report import ReportRequest

_SHARE_FOR_SEARCH = 0.6
_SHARE_FOR_PLAYED_SEARCH = 0.4


class ImproveRequest(ReportRequest):
    model_config = example(decklist="12 Counterspell\n24 Shock\n6 Island\n18 Mountain")

    candidates: Annotated[list[Candidate], Field(max_length=limits.RANGED_ROWS)] | None = Field(
        None, description="The lands that may change. Default: the basics of the deck's colours."
    )
    changes: Copies | None = Field(None, description="The most cards to swap. Default: any.")
    rank_lands: bool = Field(False, description="Also rank the lands of the deck's colours, by playing the cards.")


class LandChange(Reply):
    card: str
    by: int


class LandSwap(Reply):
    take_out: str
    put_in: str
    copies: int
    gain: float = Field(description="In the mean chance, once the swaps before it are made.")


class Improvement(Reply):
    changes: list[LandChange] = Field(description="In order of worth.")
    swaps: list[LandSwap] = Field(description="The same changes in pairs, best first. Empty if that was too much work.")
    decklist: str
    before: Chance = Field(description="The mean chance on curve over the copies of spells.")
    after: Chance
    margin: float | None = Field(description="Of the gain at 95%, if it is simulated.")
    spells: list[Change] = Field(description="The greatest gain first.")
    exhaustive: bool = Field(description="Whether every base was weighed. If not, it is the best that a search found.")
    permalink: str | None = None


def improve(request: ImproveRequest, budget: Budget) -> LongWork[Improvement]:
    budget.allow_long_work()
    prepared = prepare_list(request, budget)
    prepared.check_is_magic("The best mana base")
    if not prepared.spells:
        message = "No spell in this list has a known cost, so no mana base is better than another. Check the names."
        raise DeckoddsError("bad_input", message, "decklist")
    choices = land_choices(prepared, request.candidates)
    start = nearest(choices.now, choices.bounds, sum(choices.now))
    if request.changes is not None and (needed := swaps_between(choices.now, start)) > request.changes:
        message = f"The ranges ask for at least {needed} swaps, and only {request.changes} are allowed. Allow more."
        raise DeckoddsError("bad_input", message, "changes")
    if request.effects:
        return (yield from _when_played(request, choices, start))
    best, is_exhaustive = start, True
    if len(choices.rows) > 1:
        steps = int(budget.left * _SHARE_FOR_SEARCH)
        (best, *_), is_exhaustive = yield from best_by_lands(choices, request.changes, prepared.deal, steps)
    yield Progress(1, "Checking the new list", choices.describe(best))
    return _by_lands(request, choices, best, is_exhaustive)


def _by_lands(request: ImproveRequest, choices: LandChoices, best: Counts, is_exhaustive: bool) -> Improvement:
    """Both lists are read and counted as a report would, so that the new one scores just what is promised."""
    budget, decklist = choices.prepared.budget, choices.decklist_with(best)
    same_game = {"game": choices.prepared.read.game}
    old, new = (
        prepare_list(request.model_copy(update=same_game | {"decklist": text}), budget)
        for text in (request.decklist, decklist)
    )
    before, after = on_curve_and_late(old), on_curve_and_late(new)
    swaps = budget.extra(lambda: in_order_of_worth(choices, best, lambda c: float(mean_with(choices, c, old.deal))))
    margins = [paying.margin for paying in (*before.values(), *after.values()) if paying.margin]
    return Improvement(
        changes=land_changes(choices, best, swaps or []),
        swaps=swaps or [],
        decklist=decklist,
        before=mean_chance(old.spells, before),
        after=mean_chance(new.spells, after),
        margin=max(margins, default=None),
        spells=changes_between([spell for spell in old.spells if spell.want in after], before, after),
        exhaustive=is_exhaustive,
    )


def _when_played(request: ImproveRequest, choices: LandChoices, start: Counts) -> LongWork[Improvement]:
    """One set of shuffles picks the base, a second drops swaps that only luck chose, and a third gives the figures."""
    from deckodds.tools.deck.advice.played_base import ORDER_SEED, REPORT_SEED, best_when_played, play_deck

    prepared, budget, best = choices.prepared, choices.prepared.budget, start
    if len(choices.rows) > 1:
        best = yield from best_when_played(choices, request.changes, int(budget.left * _SHARE_FOR_PLAYED_SEARCH))
    yield Progress(0.9, "Checking the winner on fresh shuffles", choices.describe(best))
    played = cache(lambda counts: play_deck(prepared, choices.deck_with(counts), ORDER_SEED))
    swaps = budget.extra(lambda: in_order_of_worth(choices, best, lambda counts: played(counts).mean), 0.35) or []
    # Swaps that the ranges force must stay, whatever they are worth.
    is_optional = start == choices.now
    while swaps and is_optional:
        last = swaps[-1]
        without = moved(best, choices.names.index(last.put_in), choices.names.index(last.take_out), last.copies)
        if played(best).beats(played(without)):
            break
        best, swaps = without, swaps[:-1]
    before = after = play_deck(prepared, prepared.deck, REPORT_SEED, is_final=True)
    if best != choices.now:
        after = play_deck(prepared, choices.deck_with(best), REPORT_SEED, is_final=True)
    margin = after.margin_against(before)
    if is_optional and not after.beats(before):
        best, swaps, after = choices.now, [], before
    figures = zip(prepared.spells, before.chances, after.chances, strict=True)
    spells = [Change(card=spell.card.name, before=Inexact(old), after=Inexact(new)) for spell, old, new in figures]
    return Improvement(
        changes=land_changes(choices, best, swaps),
        swaps=swaps,
        decklist=choices.decklist_with(best),
        before=Inexact(before.mean),
        after=Inexact(after.mean),
        margin=margin,
        spells=sorted(spells, key=lambda change: change.before - change.after),
        exhaustive=len(choices.rows) <= 1,
    )


def in_order_of_worth(choices: LandChoices, best: Counts, score: Callable[[Counts], float]) -> list[LandSwap]:
    """Again and again, the swap toward the best base that gains the most for each card that it moves."""
    swaps, counts = [], choices.now
    so_far = score(counts)
    while counts != best:
        options = {}
        for donor, receiver in product(range(len(best)), repeat=2):
            copies = min(counts[donor] - best[donor], best[receiver] - counts[receiver])
            if copies > 0:
                options[donor, receiver, copies] = score(moved(counts, donor, receiver, copies)) - so_far
        (donor, receiver, copies), gain = max(options.items(), key=lambda option: option[1] / option[0][2])
        swaps.append(LandSwap(take_out=choices.names[donor], put_in=choices.names[receiver], copies=copies, gain=gain))
        counts, so_far = moved(counts, donor, receiver, copies), so_far + gain
    return swaps


def land_changes(choices: LandChoices, best: Counts, swaps: list[LandSwap]) -> list[LandChange]:
    by = {name: new - old for name, old, new in zip(choices.names, choices.now, best, strict=True)}
    ordered = dict.fromkeys([*(name for swap in swaps for name in (swap.put_in, swap.take_out)), *by])
    return [LandChange(card=name, by=by[name]) for name in ordered if by[name]]
