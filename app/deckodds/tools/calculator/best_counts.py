"""The counts of some rows, with the same total, that make a question likeliest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine import (
    STEPS_BETWEEN_REPORTS,
    Bounds,
    Counts,
    LongWork,
    Progress,
    RatioSearch,
    as_part,
    every_way,
    finished,
    how_many,
    nearest,
)
from deckodds.errors import DeckoddsError, quoted
from deckodds.language.figures import percent, simulated_percent
from deckodds.model.deck import Deck, fold
from deckodds.schema.decks import Row, merged_rows, row_of
from deckodds.schema.fields import Chance, Copies, Name, Reply, example
from deckodds.schema.prepared import PreparedDeck
from deckodds.tools.answer import Answer, OddsReply
from deckodds.tools.calculator.odds import OddsRequest, allows_simulation, odds_reply, odds_work
from deckodds.tools.calculator.variations import Variations, Wording

_SCOUTING_TRIALS = 10_000
_LEADERS = 6
_SHARE_FOR_SEARCH = 0.75
_STEPS_TO_TRY_A_DECK = 200

Ranges = Annotated[dict[Name, tuple[Copies, Copies]], Field(min_length=1, max_length=limits.RANGED_ROWS)]


class BestCountsRequest(OddsRequest):
    model_config = example(
        deck=[{"have": 8, "card": "Starter"}, {"have": 8, "card": "Trap"}],
        deck_size=40,
        game="yugioh",
        question="Starter + 2 Trap",
        ranges={"Starter": [2, 14], "Trap": [2, 14]},
    )

    ranges: Ranges = Field(description="For each row that may change, its fewest and most copies.")


class Ratio(Reply):
    counts: dict[str, int]
    chance: Chance


class BestCountsReply(OddsReply):
    deck: list[Row] = Field(description="The rows with the best counts.")
    before: Chance
    runners_up: list[Ratio]
    decks: int = Field(description="How many decks the ranges allow.")
    exhaustive: bool = Field(description="Whether each was weighed. If not, it is the best that a search found.")


@dataclass(frozen=True)
class BestCounts:
    leaders: list[Ratio]
    """Best first."""
    deck: Deck
    now: dict[str, int]
    before: Fraction
    margin: float | None
    """Of each figure, if they are simulated."""
    decks: int
    weighed: int

    @property
    def is_exhaustive(self) -> bool:
        return self.weighed == self.decks


def best_counts_reply(request: BestCountsRequest, budget: Budget) -> LongWork[BestCountsReply]:
    """The counts of some rows, with the same total, that make a question likeliest."""
    answer = yield from as_part(odds_work(request, budget), 0, 0)
    found = yield from best_counts(request.ranges, answer, request, Wording(lambda _: request.question), budget.spent)
    best = request_with(found, request, answer.prepared)
    # With the steps of a new request it is answered just as its permalink will be.
    budget.allow_more(limits.WORK_STEPS)
    reply = budget.within(limits.WORK_STEPS, lambda: finished(odds_reply(best, budget)))
    if reply is None:
        raise DeckoddsError("too_complex", "The best deck is too much work to answer. Narrow the ranges.", "ranges")
    return BestCountsReply(
        **dict(reply),
        deck=best.deck or [],
        before=found.before,
        runners_up=found.leaders[1:],
        decks=found.decks,
        exhaustive=found.is_exhaustive,
    )


def best_counts(
    ranges: dict[str, tuple[int, int]], answer: Answer, request: OddsRequest, wording: Wording, steps_a_deck: int
) -> LongWork[BestCounts]:
    """`steps_a_deck` is what the answer took."""
    deck, budget = answer.prepared.deck, answer.prepared.budget
    rows, bounds = _rows_and_bounds(ranges, answer.prepared)
    now = tuple(deck.cards[row].have for row in rows)
    decks = how_many(bounds, sum(now))
    steps = decks * (steps_a_deck + _STEPS_TO_TRY_A_DECK)
    if steps > budget.left * _SHARE_FOR_SEARCH:
        budget.allow_long_work()
    judge = scout = Variations(answer, wording)
    if answer.is_simulated or (allows_simulation(request, answer) and steps > budget.left):
        # The leaders are judged on other shuffles than those that picked them, so that luck is not promised again.
        scout, judge = (
            judge.simulated(request.seed + 1, _SCOUTING_TRIALS),
            judge.simulated(request.seed, request.trials),
        )

    def deck_of(counts: Counts) -> Deck | None:
        other = len(deck.cards) - 1
        return deck.with_counts({row: copies for row, copies in zip(rows, counts, strict=True) if row != other})

    first_step, last_step = budget.spent, budget.spent + int(budget.left * _SHARE_FOR_SEARCH)

    def score(counts: Counts) -> float | None:
        return budget.within(last_step - budget.spent, lambda: float(scout.chance(deck_of(counts)) or 0))

    search = RatioSearch(now, bounds, score)
    names = [deck.cards[row].name for row in rows]
    next_report = 0
    for _ in _searching(search, bounds, decks, budget, last_step):
        if budget.spent > next_report:
            next_report = budget.spent + STEPS_BETWEEN_REPORTS
            share = max(len(search.scores) / decks, (budget.spent - first_step) / (last_step - first_step))
            yield Progress(share, f"Weighed {len(search.scores):,} of {decks:,} decks", _so_far(search, names, scout))
    judged = {counts: budget.extra(partial(judge.chance, deck_of(counts))) for counts in search.leaders(_LEADERS)}
    leaders = sorted(((counts, chance) for counts, chance in judged.items() if chance is not None), key=lambda x: -x[1])
    best = deck_of(leaders[0][0]) if leaders else None
    if best is None:
        message = "No deck within these ranges could be weighed. Ask a simpler question, or allow more copies."
        raise DeckoddsError("too_complex" if search.ran_out else "bad_input", message, "ranges")
    ratios = [Ratio(counts=dict(zip(names, counts, strict=True)), chance=chance) for counts, chance in leaders]
    return BestCounts(
        ratios, best, dict(zip(names, now, strict=True)), answer.chance, judge.margin, decks, len(search.scores)
    )


def _searching(search: RatioSearch, bounds: Bounds, decks: int, budget: Budget, last_step: int) -> Iterator[None]:
    """Climb first, so that a good deck is in hand early. Then weigh all the rest if they promise to fit."""
    total, first_step = sum(search.now), budget.spent
    yield from search.climb(nearest(search.now, bounds, total))
    steps_a_deck = (budget.spent - first_step) / max(1, len(search.scores))
    if steps_a_deck * (decks - len(search.scores)) <= last_step - budget.spent:
        yield from search.weigh(every_way(bounds, total))
        return
    yield from search.climb(nearest([total / len(bounds)] * len(bounds), bounds, total))
    for favourite in range(len(bounds)):
        wanted = [total / 2 if row == favourite else total / 2 / len(bounds) for row in range(len(bounds))]
        yield from search.climb(nearest(wanted, bounds, total))


def _so_far(search: RatioSearch, names: list[str], scout: Variations) -> str:
    best = search.leaders(1)[0]
    figure = percent(search.scores[best]) if scout.margin is None else simulated_percent(search.scores[best])
    return f"{', '.join(f'{copies} {name}' for name, copies in zip(names, best, strict=True))}: {figure}"


def _rows_and_bounds(ranges: dict[str, tuple[int, int]], prepared: PreparedDeck) -> tuple[list[int], Bounds]:
    deck, bounds = prepared.deck, {}
    for name, (low, high) in ranges.items():
        row = prepared.row_of(name)
        if row is None:
            message = f"The deck has no row called {quoted(name)}. Add one, with 0 copies if you play none yet."
            raise DeckoddsError("unknown_name", message, f"ranges.{name}")
        if low > high or row in bounds:
            cause = "has two ranges" if row in bounds else "has a range that starts above its end"
            raise DeckoddsError("bad_input", f"{quoted(name)} {cause}. Give one, fewest first.", f"ranges.{name}")
        bounds[row] = max(low, deck.cards[row].out_of_library), high
    total = sum(deck.cards[row].have for row in bounds)
    fewest, most = (sum(ends) for ends in zip(*bounds.values(), strict=True))
    if not fewest <= total <= most or any(low > high for low, high in bounds.values()):
        message = (
            f"These rows hold {total} cards, but their ranges add up to between {fewest} and {most}. "
            "Widen a range, or give one to another row: the total stays the same."
        )
        raise DeckoddsError("bad_input", message, "ranges")
    return list(bounds), list(bounds.values())


def request_with(found: BestCounts, request: OddsRequest, prepared: PreparedDeck) -> OddsRequest:
    """The same request, for the best counts."""
    copies = {fold(name): have for name, have in found.leaders[0].counts.items()}
    rows = [replace(card, have=copies.get(key, card.have)) for key, card in merged_rows(prepared.stated).items()]
    fields = {name: getattr(request, name) for name in request.model_fields_set & set(OddsRequest.model_fields)}
    commanders = [card.name for card in prepared.commanders]
    deck = {"deck": list(map(row_of, rows)), "decklist": None, "deck_size": found.deck.size, "commanders": commanders}
    return OddsRequest(**fields | deck | {"game": prepared.game})
