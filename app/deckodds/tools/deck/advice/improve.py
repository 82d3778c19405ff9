"""The best mana base: which lands to swap, what each swap is worth, and the list that results."""

from contextlib import nullcontext
from functools import cache
from typing import Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget, if_too_complex
from deckodds.engine.progress import LongWork, Progress, as_part
from deckodds.engine.ratios import Counts, swaps_between
from deckodds.errors import DeckoddsError
from deckodds.requests.not_counted import NotCounted
from deckodds.requests.schema import Chance, Copies, Reply, example
from deckodds.tools.deck.advice import differences
from deckodds.tools.deck.advice.candidates import Candidate, LandChoices, land_choices
from deckodds.tools.deck.advice.differences import Casting, SpellDifference
from deckodds.tools.deck.advice.exact_base import best_by_lands, mean_with
from deckodds.tools.deck.advice.other_lands import LandRanking, rank_lands
from deckodds.tools.deck.advice.swaps import LandChange, LandSwap, in_order_of_worth, land_changes
from deckodds.tools.deck.prepared import PreparedList, Setup, prepare_list
from deckodds.tools.deck.report import ReportRequest

_SHARE_FOR_SEARCH = 0.6
_SHARE_FOR_PLAYED_SEARCH, _SHARE_FOR_ORDER = 0.35, 0.7
_STEPS_FOR_RANKING = 14_000_000


class ImproveRequest(ReportRequest):
    model_config = example(decklist="12 Counterspell\n24 Shock\n6 Island\n18 Mountain")

    candidates: Annotated[list[Candidate], Field(max_length=limits.RANGED_ROWS)] | None = Field(
        None, description="The lands that may change. Default: the basics of the deck's colours."
    )
    changes: Copies | None = Field(None, description="The most cards to swap. Default: any.")
    rank_lands: bool = Field(False, description="Also rank the lands of the deck's colours, by playing the cards.")


class Improvement(Reply):
    changes: list[LandChange] = Field(description="In order of worth.")
    swaps: list[LandSwap] = Field(description="The same changes in pairs, best first. Empty if that was too much work.")
    decklist: str
    before: Chance = Field(description="The mean chance on curve over the copies of spells.")
    after: Chance
    margin: float | None = Field(description="Of the gain at 95%, if it is simulated.")
    chance_margin: float | None = Field(description="Of `before` or `after` alone.")
    spells: list[SpellDifference] = Field(description="Commanders, and then the greatest gain first.")
    candidates: list[str] = Field(description="The lands that were free to change.")
    exhaustive: bool = Field(description="Whether every base was weighed. If not, it is the best that a search found.")
    other_lands: LandRanking | None = Field(None, description="With `rank_lands`, unless there is no land to spare.")
    not_counted: NotCounted = Field(default_factory=list)
    setup: Setup
    permalink: str | None = None


def improve(request: ImproveRequest, budget: Budget) -> LongWork[Improvement]:
    budget.allow_long_work()
    prepared = prepare_list(request, budget)
    prepared.check_is_magic("The best mana base")
    if not prepared.spells:
        message = "No spell in this list has a known cost, so no mana base is better than another. Check the names."
        raise DeckoddsError("bad_input", message, "decklist")
    choices = land_choices(prepared, request.candidates)
    if request.changes is not None and (needed := swaps_between(choices.now, choices.start)) > request.changes:
        message = f"The ranges ask for at least {needed} swaps, and only {request.changes} are allowed. Allow more."
        raise DeckoddsError("bad_input", message, "changes")
    search = (_when_played if request.effects else _by_lands)(choices, prepared, request.changes)
    message = "This deck has too many colours and costs to weigh under that rule. Choose another, or no mulligans."
    with if_too_complex(message, "mulligan.keep") if prepared.request.mulligan else nullcontext():
        found = yield from as_part(search, 0, 0.35 if request.rank_lands else 1)
    if request.effects or request.rank_lands:
        names = prepared.not_counted() + _read_again(prepared, found.decklist, effects=True).not_counted()
        found = found.model_copy(update={"not_counted": list(dict.fromkeys(names))})
    if not request.rank_lands:
        return found
    budget.allow_more(max(0, _STEPS_FOR_RANKING - budget.left))
    ranking = rank_lands(_read_again(prepared, found.decklist, effects=True), _STEPS_FOR_RANKING)
    return found.model_copy(update={"other_lands": (yield from as_part(ranking, 0.35, 1))})


def _by_lands(choices: LandChoices, old: PreparedList, most_swaps: int | None) -> LongWork[Improvement]:
    best, is_exhaustive, budget = choices.start, True, old.budget
    if len(choices.rows) > 1:
        search = best_by_lands(choices, most_swaps, old.deal, int(budget.left * _SHARE_FOR_SEARCH))
        (best, *_), is_exhaustive = yield from as_part(search, 0, 0.8)
    yield Progress(0.8, "Checking the new list", choices.describe(best))
    casting = differences.by_lands((old, _with_base(choices, old, best)))
    if _is_no_better(choices, best, casting):
        best, casting = choices.now, casting.unchanged()
    score = cache(lambda counts: float(mean_with(choices, counts, old.deal)))
    swaps = _only_swap(choices, best, casting) or budget.extra(lambda: in_order_of_worth(choices, best, score), 0.7)
    swaps = swaps or budget.extra(lambda: in_order_of_worth(choices, best, score, score))
    return _improvement(choices, best, swaps or [], casting, is_exhaustive)


def _when_played(choices: LandChoices, old: PreparedList, most_swaps: int | None) -> LongWork[Improvement]:
    """One set of shuffles picks the base, a second drops swaps that only luck chose, and a third gives the figures."""
    from deckodds.tools.deck.advice.played_base import best_when_played, swaps_that_hold

    best, budget = choices.start, old.budget
    swaps: list[LandSwap] = []
    if len(choices.rows) > 1:
        search = best_when_played(choices, most_swaps, int(budget.left * _SHARE_FOR_PLAYED_SEARCH))
        best = yield from as_part(search, 0, 0.7)
    if len(land_changes(choices, best, [])) > 2:
        yield Progress(0.7, "Putting the swaps in order", choices.describe(best))
        best, swaps = budget.extra(lambda: swaps_that_hold(choices, best), _SHARE_FOR_ORDER) or (best, [])
    yield Progress(0.8, "Checking the winner on fresh shuffles", choices.describe(best))
    casting = differences.when_played((old, _with_base(choices, old, best)))
    if _is_no_better(choices, best, casting):
        best, swaps, casting = choices.now, [], casting.unchanged()
    return _improvement(choices, best, _only_swap(choices, best, casting) or swaps, casting, len(choices.rows) <= 1)


def _with_base(choices: LandChoices, old: PreparedList, counts: Counts) -> PreparedList:
    """The list is written out and read back as a report would read it, so that it scores just what is promised."""
    return old if counts == choices.now else _read_again(old, choices.decklist_with(counts), old.request.effects)


def _read_again(old: PreparedList, decklist: str, effects: bool) -> PreparedList:
    changed = {"decklist": decklist, "game": old.read.game, "effects": effects}
    return prepare_list(old.request.model_copy(update=changed), old.budget)


def _is_no_better(choices: LandChoices, best: Counts, casting: Casting) -> bool:
    """Swaps that the ranges force must stay, whatever they are worth."""
    return choices.start == choices.now != best and (casting.mean.gain or 0) <= (casting.mean.margin or 0)


def _only_swap(choices: LandChoices, best: Counts, casting: Casting) -> list[LandSwap]:
    """If one land gives way to one other, the whole gain is that swap's."""
    changes = sorted(land_changes(choices, best, []), key=lambda change: change.by)
    if len(changes) != 2:
        return []
    out, new = changes
    return [LandSwap(take_out=out.card, put_in=new.card, copies=new.by, gain=casting.mean.gain or 0)]


def _improvement(
    choices: LandChoices, best: Counts, swaps: list[LandSwap], casting: Casting, is_exhaustive: bool
) -> Improvement:
    assert casting.mean.before is not None
    assert casting.mean.after is not None
    return Improvement(
        changes=land_changes(choices, best, swaps),
        swaps=swaps,
        decklist=choices.decklist_with(best),
        before=casting.mean.before,
        after=casting.mean.after,
        margin=casting.mean.margin,
        chance_margin=casting.chance_margin,
        spells=casting.commanders + casting.spells,
        candidates=choices.names,
        exhaustive=is_exhaustive,
        setup=choices.prepared.assumptions,
    )
