"""The best mana base: the swaps of lands that pay for the most spells on curve, and the list that results."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Annotated

from pydantic import Field

from deckodds.budget import Budget, if_too_complex
from deckodds.engine import Counts, LongWork, Memory, Progress, as_part
from deckodds.engine.playing import FoundSwap, SwapSearch, bench_for_paying, starting_to_play, worths
from deckodds.errors import DeckoddsError
from deckodds.model.game import Deal
from deckodds.schema.fields import Chance, Copies, NotCounted, Reply, Setup, Shown, example
from deckodds.schema.forms import text_of
from deckodds.tools.deck.advice import differences, words
from deckodds.tools.deck.advice.candidates import (
    NO_CANDIDATES,
    Candidates,
    Change,
    Freedom,
    basics_of,
    choices,
    write_candidates,
)
from deckodds.tools.deck.advice.differences import SpellDifference
from deckodds.tools.deck.advice.exact_base import best_by_lands, mean_with
from deckodds.tools.deck.advice.other_lands import LandRanking, rank_lands
from deckodds.tools.deck.links import link_for
from deckodds.tools.deck.prepared import PreparedList, prepare_list
from deckodds.tools.deck.report import ReportRequest

_STEPS_FOR_COUNTING, _STEPS_FOR_WORTHS, _STEPS_FOR_SWAPS = 18_000_000, 1_500_000, 9_000_000
_STEPS_FOR_PAIRS, _STEPS_FOR_RANKING = 1_500_000, 14_000_000
_LEAST_GAIN = 0.0003


class ImproveRequest(ReportRequest):
    model_config = example(decklist="12 Counterspell\n24 Shock\n6 Island\n18 Mountain")

    candidates: Candidates | None = Field(
        None, description="The lands that may change. Default: the basics of the deck's colours."
    )
    changes: Annotated[Copies | None, Shown("Most swaps", "any")] = Field(
        None, description="The most cards to swap. Default: any."
    )
    rank_lands: Annotated[bool, Shown("Also rank every land in my colours")] = Field(
        False, description="Also rank the lands of the deck's colours, by playing the cards."
    )


class LandSwap(Reply):
    take_out: str
    put_in: str
    copies: int
    gain: float = Field(description="In the mean chance, once the swaps before it are made. Rough if it is simulated.")


class Improvement(Reply):
    first_line: str = Field(description="For people, as `notes` are: the wording may change.")
    notes: list[str]
    changes: list[Change] = Field(description="Best first.")
    swaps: list[LandSwap] = Field(description="The same changes in pairs. Empty if that was too much work.")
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


_improvements: Memory[Improvement] = Memory(32)


def improve(request: ImproveRequest, budget: Budget) -> LongWork[Improvement]:
    """The best mana base for a decklist."""
    budget.allow_long_work()
    prepared, share = prepare_list(request, budget), 0.35 if request.rank_lands else 1
    found = yield from as_part(best_base(prepared, request.candidates, request.changes), 0, share)
    fields = {"changes": text_of(request.changes), "rank_lands": "yes" if request.rank_lands else ""}
    if request.candidates is not None:
        fields["ranges"] = write_candidates(request.candidates) or NO_CANDIDATES
    found = found.model_copy(update={"permalink": link_for("/deck/improve", prepared, (), **fields)})
    if request.rank_lands:
        budget.renew()
        new = prepared.with_list(found.decklist, effects=True)
        found.other_lands = yield from as_part(rank_lands(new, _STEPS_FOR_RANKING), share, 1)
        found.not_counted = _not_counted(prepared, new)
    return found


def best_base(
    prepared: PreparedList, candidates: Candidates | None = None, most_swaps: int | None = None
) -> LongWork[Improvement]:
    prepared.check_is_magic("The best mana base")
    if not prepared.spells:
        message = "No spell in this list has a known cost, so no mana base is better than another. Check the names."
        raise DeckoddsError("bad_input", message, "decklist")
    candidates = basics_of(prepared) if candidates is None else candidates
    lands = choices(prepared, candidates, only_lands=True)
    lands.check(most_swaps)
    message = "This deck has too many colours and costs to weigh under that rule. Choose another, or no mulligans."
    with if_too_complex(message, "mulligan.keep") if prepared.request.mulligan else nullcontext():
        key = prepared.key, tuple(candidates), most_swaps
        return (yield from _improvements.recalled(key, _improving(prepared, lands, most_swaps)))


def _improving(old: PreparedList, lands: Freedom, most_swaps: int | None) -> LongWork[Improvement]:
    old.budget.renew()
    is_played, changes, is_exhaustive = old.request.effects, lands.changes_to(lands.start), True
    swaps: list[LandSwap] = []
    if len(lands.rows) > 1 and is_played:
        found, cards = (yield from as_part(_when_played(lands, most_swaps), 0, 0.8)), lands.prepared.deck.cards
        changes, is_exhaustive = lands.changes_by(found), False
        swaps = _joined((cards[out].name, cards[new].name, gain.mean) for out, new, gain in found)
    elif len(lands.rows) > 1:
        search = best_by_lands(lands, most_swaps, old.deal, _STEPS_FOR_COUNTING)
        (best, *_), is_exhaustive = yield from as_part(search, 0, 0.8)
        changes = lands.changes_to(best)
        swaps = old.budget.within(_STEPS_FOR_PAIRS, lambda: _joined(_one_at_a_time(lands, best, old.deal))) or []
    yield Progress(0.8, "Checking the new list", words.describe_changes(changes.items()))
    new = lands.list_with(changes) if changes else old
    casting = (differences.when_played if is_played else differences.by_lands)((old, new))
    # Swaps that the ranges force stay, whatever they are worth.
    if changes and lands.start == lands.now and (casting.mean.gain or 0) <= (casting.mean.margin or 0):
        changes, swaps, new, casting = {}, [], old, casting.unchanged()
    assert casting.mean.before is not None
    assert casting.mean.after is not None
    later = [
        (each.card, each.turn, -each.gain)
        for each in casting.commanders
        if each.is_clear and each.gain and each.gain < 0
    ]
    return Improvement(
        first_line=words.first_line(list(changes.items()), old.unknown),
        notes=[words.commander_later(*each) for each in later],
        changes=[Change(card=name, by=by) for name, by in changes.items()],
        swaps=swaps,
        decklist=new.request.decklist,
        before=casting.mean.before,
        after=casting.mean.after,
        margin=casting.mean.margin,
        chance_margin=casting.chance_margin,
        spells=casting.commanders + casting.spells,
        candidates=lands.names,
        exhaustive=is_exhaustive,
        not_counted=_not_counted(old, new) if is_played else [],
        setup=old.assumptions,
    )


def _when_played(lands: Freedom, most_swaps: int | None) -> LongWork[list[FoundSwap]]:
    roomy = lands.prepared
    yield starting_to_play()
    casts = {spell.cast: spell.card.have for spell in roomy.spells}
    bench = bench_for_paying(roomy.played_deck, roomy.played_deal, casts, roomy.budget)
    worth, _ = yield from as_part(worths(bench, lands.rows, _STEPS_FOR_WORTHS), 0, 0.2)
    search = SwapSearch(bench, dict(zip(lands.rows, lands.bounds, strict=True)), worth, _LEAST_GAIN)
    most = sum(lands.now) if most_swaps is None else most_swaps
    searching = search.run(
        most, _STEPS_FOR_SWAPS, lambda swaps: words.describe_changes(lands.changes_by(swaps).items())
    )
    return (yield from as_part(searching, 0.2, 1))


def _one_at_a_time(lands: Freedom, best: Counts, deal: Deal) -> Iterator[tuple[str, str, float]]:
    """From the list to the best base: what goes out, what comes in, and the gain by lands alone."""
    counts, mean = list(lands.now), mean_with(lands, lands.now, deal)
    while tuple(counts) != best:
        out, new = (pick(range(len(best)), key=lambda at: best[at] - counts[at]) for pick in (min, max))
        copies = min(counts[out] - best[out], best[new] - counts[new])
        counts[out], counts[new] = counts[out] - copies, counts[new] + copies
        before, mean = mean, mean_with(lands, tuple(counts), deal)
        yield from [(lands.names[out], lands.names[new], float(mean - before) / copies)] * copies


def _joined(swaps: Iterable[tuple[str, str, float]]) -> list[LandSwap]:
    gains: dict[tuple[str, str], list[float]] = {}
    for out, new, gain in swaps:
        gains.setdefault((out, new), []).append(gain)
    return [LandSwap(take_out=out, put_in=new, copies=len(each), gain=sum(each)) for (out, new), each in gains.items()]


def _not_counted(old: PreparedList, new: PreparedList) -> list[str]:
    return list(dict.fromkeys(old.not_counted() + new.not_counted()))
