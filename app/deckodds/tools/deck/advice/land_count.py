"""How many lands, and how many mana rocks: the deck is played with each count, on the same shuffles."""

import math
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.margins import margin_of_error, margin_of_mean
from deckodds.engine.progress import LongWork, Progress
from deckodds.errors import DeckoddsError
from deckodds.requests.schema import Positive, Reply, at_most, example
from deckodds.tools.deck.advice.land_formula import karstens_estimate
from deckodds.tools.deck.advice.played_counts import MIXES, CountPlayer, PlayedCount, with_rocks
from deckodds.tools.deck.prepared import prepare_list
from deckodds.tools.deck.report import ReportRequest

if TYPE_CHECKING:
    from deckodds.engine.play.simulator.deck_play import Development

DEFAULT_TURN = 7

_GAMES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 300_000, 10_000, 30_000
_SCOUTED_COUNTS, _SCOUTING_GAMES = 12, 1_500
_EITHER_SIDE = 2
_MOST_COUNTS = 36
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
    sound: tuple[int, int] = Field(description="`formula`, stretched toward `as_good` by up to a land for 30 cards.")
    advised: int = Field(description="The nearest count to the list's that is `sound`.")
    rocks: list[PlayedCount] = Field(
        description="With one fewer two-mana rock if there is one, as it is, and one more."
    )
    turn: int
    games: int = Field(description="For each count.")
    chance_margin: float = Field(description="The most that `screw` or `flood` is off by, at 95%.")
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
    yield Progress(0, "Looking for the best range")
    formula = karstens_estimate(prepared)
    estimate = min(max(1, round(formula)), deck.size - 1)
    waiting = _counts_to_play(player, now, estimate)
    games = min(_MOST_GAMES, max(_FEWEST_GAMES, _GAMES_IN_ALL // len(waiting))) // MIXES * MIXES
    played: dict[int, Development] = {}
    means: dict[int, float] = {}
    while waiting:
        lands = waiting.pop(0)
        played[lands] = player.with_lands(lands, games)
        means[lands] = float(player.spent(played[lands]).mean())
        best = max(means, key=means.__getitem__)
        yield Progress(len(played) / (len(played) + len(waiting) + 2), f"Played with {lands} lands", f"{best} lands")
        # The best must have a worse count on each side, or it may only be the end of the range.
        if not waiting and len(played) < _MOST_COUNTS + 2 * _EITHER_SIDE:
            waiting = [count for count in range(best - 2, best + 3) if 0 < count < deck.size and count not in played]
    as_good = [
        n
        for n in played
        if means[best] - means[n] <= margin_of_mean(player.spent(played[best]) - player.spent(played[n]))
    ]
    fewest, most = _sound_counts(estimate, as_good, deck.size)
    advised = min(max(now, fewest), most)
    if advised not in played:
        played[advised] = player.with_lands(advised, games)
    rows = {lands: player.row(played[lands], played[now], lands) for lands in sorted(played)}
    return LandAdvice(
        counts=list(rows.values()),
        now=rows[now],
        best=best,
        as_good=(min(as_good), max(as_good)),
        formula=formula,
        sound=(fewest, most),
        advised=advised,
        rocks=with_rocks(player, played[now], now),
        turn=request.turn,
        games=games,
        chance_margin=margin_of_error(0.5, games),
    )


def _sound_counts(estimate: int, as_good: list[int], size: int) -> tuple[int, int]:
    """With no opponent, a deck that always has a use for mana wants far more lands than anyone plays. The estimate is
    fitted to real decks, so the games may stretch it only a little their way.
    """
    reach = max(1, round(size / _CARDS_FOR_A_LAND_OF_STRETCH))
    return max(estimate - reach, min(estimate, *as_good)), min(estimate + reach, max(estimate, *as_good))


def _counts_to_play(player: CountPlayer, now: int, estimate: int) -> list[int]:
    """The present count, then all from there to the estimate and to where a few rough games put the best."""
    size = player.prepared.deck.size
    scouted = sorted({max(1, size * place * 3 // (4 * _SCOUTED_COUNTS)) for place in range(1, _SCOUTED_COUNTS + 1)})
    likely = max(scouted, key=lambda lands: player.spent(player.with_lands(lands, _SCOUTING_GAMES, 2)).mean())
    low, high = (
        max(1, min(now, likely, estimate) - _EITHER_SIDE),
        min(size - 1, max(now, likely, estimate) + _EITHER_SIDE),
    )
    step = math.ceil((high - low + 1) / _MOST_COUNTS)
    return list(dict.fromkeys([now, estimate, *range(low, high + 1, step)]))
