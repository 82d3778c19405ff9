"""How many lands, and how many mana rocks: the deck is played with each count, on the same shuffles."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.margins import margin_of_error, margin_of_mean
from deckodds.engine.progress import LongWork, Progress
from deckodds.errors import DeckoddsError
from deckodds.requests.not_counted import NotCounted
from deckodds.requests.schema import Positive, Reply, at_most, example
from deckodds.tools.deck.advice.land_formula import karstens_estimate
from deckodds.tools.deck.advice.played_counts import CountPlayer, PlayedCount, with_rocks
from deckodds.tools.deck.prepared import Setup, prepare_list
from deckodds.tools.deck.report import ReportRequest

if TYPE_CHECKING:
    from deckodds.engine.sampling.deck_play import Development

DEFAULT_TURN = 7

_GAMES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 240_000, 10_000, 30_000
_EITHER_SIDE = 2
_MOST_FIRST_COUNTS, _MOST_COUNTS = 32, 48
_COUNTS_KEPT_BACK = 6
"""Steps for so many counts are kept for the rocks and the advised count."""
_CARDS_FOR_A_STEP, _CARDS_FOR_A_FURTHER_COUNT = 120, 12
_CARDS_FOR_A_LAND_OF_STRETCH = 30


class LandCountRequest(ReportRequest):
    model_config = example(decklist="20 Mountain\n20 Goblin Piker\n20 Hill Giant")

    turn: Annotated[Positive, at_most(limits.LANDS_TURN)] = Field(
        DEFAULT_TURN, description="The last whose mana counts."
    )


class LandAdvice(Reply):
    """Every figure but `formula` is simulated, in games with no opponent."""

    counts: list[PlayedCount]
    now: PlayedCount
    best: int = Field(description="The count with the most `mana_spent`.")
    as_good: tuple[int, int] = Field(description="The fewest and most lands that are within the margin of the best.")
    formula: float = Field(description="Frank Karsten's 2022 estimate.")
    sound: tuple[int, int] = Field(
        description="`formula`, stretched toward `as_good` and for spells that cost less than is printed."
    )
    advised: int = Field(description="The nearest count to the list's that is `sound`.")
    rocks: list[PlayedCount] = Field(
        description="With one fewer two-mana rock if there is one, as it is, and one more."
    )
    turn: int
    last_turn: int = Field(description="The games go on to here, for screw, flood and the commander.")
    games: int = Field(description="For each count.")
    chance_margin: float = Field(description="The most that `screw` or `flood` is off by, at 95%.")
    not_counted: NotCounted
    setup: Setup
    permalink: str | None = None


def land_count(request: LandCountRequest, budget: Budget) -> LongWork[LandAdvice]:
    budget.allow_long_work()
    prepared = prepare_list(request, budget)
    prepared.check_is_magic("Advice on the land count")
    deck = prepared.deck
    now = deck.count(deck.of_type("Land"))
    if not now or not any(spell.row is not None and not spell.card.is_land for spell in prepared.spells):
        message = (
            f"This list has no {'spell with a known cost' if now else 'land'}, so there is no mix to keep. Add one."
        )
        raise DeckoddsError("bad_input", message, "decklist")
    player = CountPlayer.of(prepared, request.turn)
    formula = karstens_estimate(prepared)
    estimate = min(max(1, round(formula)), deck.size - 1)
    played = yield from _play_counts(player, now, estimate)
    as_good = _as_good_as_the_best(player, played)
    fewest, most = _sound_counts(estimate, as_good, deck.size)
    fewest = min(fewest, max(1, round(karstens_estimate(prepared, usual_costs_only=True))))
    advised, games = min(max(now, fewest), most), len(played[now].mana)
    if advised not in played:
        played[advised] = player.with_lands(advised, games)
    rows = {lands: player.row(played[lands], played[now], lands) for lands in sorted(played)}
    yield Progress(0.95, "Playing with a rock more and a rock fewer", f"{as_good[0]} lands for the most mana")
    return LandAdvice(
        counts=list(rows.values()),
        now=rows[now],
        not_counted=prepared.not_counted(),
        setup=prepared.assumptions,
        best=max(rows, key=lambda lands: rows[lands].mana_spent),
        as_good=(min(as_good), max(as_good)),
        formula=formula,
        sound=(fewest, most),
        advised=advised,
        rocks=with_rocks(player, played[now], now),
        turn=request.turn,
        last_turn=player.last_turn,
        games=games,
        chance_margin=margin_of_error(0.5, games),
    )


def _play_counts(player: CountPlayer, now: int, estimate: int) -> LongWork[dict[int, "Development"]]:
    """From the present count to the estimate, and on until each end is clearly worse than the best."""
    size, budget = player.prepared.deck.size, player.prepared.budget
    step = math.ceil(size / _CARDS_FOR_A_STEP)
    low, high = min(now, estimate) - _EITHER_SIDE * step, max(now, estimate) + _EITHER_SIDE * step
    step = max(step, math.ceil((high - low) / _MOST_FIRST_COUNTS))
    waiting = [count for count in dict.fromkeys([now, estimate, *range(low, high + 1, step)]) if 0 < count < size]
    expected = len(waiting) + size // _CARDS_FOR_A_FURTHER_COUNT // step
    games = min(_MOST_GAMES, max(_FEWEST_GAMES, _GAMES_IN_ALL // expected))
    yield Progress(0, "Playing your list")
    played: dict[int, Development] = {}
    while waiting:
        lands, before = waiting.pop(0), budget.spent
        played[lands] = player.with_lands(lands, games)
        as_good = _as_good_as_the_best(player, played)
        share = len(played) / (max(expected, len(played) + len(waiting)) + _COUNTS_KEPT_BACK)
        yield Progress(share, f"Played with {lands} lands", f"{as_good[0]} lands for the most mana")
        if not waiting and len(played) < _MOST_COUNTS and budget.left > _COUNTS_KEPT_BACK * (budget.spent - before):
            reach = _EITHER_SIDE * step
            beyond = (max(played) + step, min(played) - step)
            waiting = [n for n in beyond if 0 < n < size and min(as_good) - reach <= n <= max(as_good) + reach]
    return played


def _as_good_as_the_best(player: CountPlayer, played: Mapping[int, "Development"]) -> list[int]:
    """Best first."""
    spent = {lands: player.spent(games) for lands, games in played.items()}
    ordered = sorted(spent, key=lambda lands: -spent[lands].mean())
    gaps = {lands: spent[ordered[0]] - spent[lands] for lands in ordered}
    return [lands for lands, gap in gaps.items() if gap.mean() <= margin_of_mean(gap)]


def _sound_counts(estimate: int, as_good: list[int], size: int) -> tuple[int, int]:
    """With no opponent, a deck that always has a use for mana wants far more lands than anyone plays. The estimate is
    fitted to real decks, so the games may stretch it only a little their way.
    """
    reach = max(1, round(size / _CARDS_FOR_A_LAND_OF_STRETCH))
    return max(estimate - reach, min(estimate, *as_good)), min(estimate + reach, max(estimate, *as_good))
