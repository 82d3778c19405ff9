"""How many lands, and how many mana rocks: the deck is played with each count, on the same shuffles."""

import math
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine import LongWork, Progress, as_part, margin_of_error, margin_of_mean
from deckodds.engine.playing import Development
from deckodds.errors import DeckoddsError
from deckodds.schema.fields import NotCounted, Positive, Reply, Setup, Shown, at_most, example
from deckodds.schema.forms import fields_of
from deckodds.tools.deck.advice import words
from deckodds.tools.deck.advice.advice import advice_on
from deckodds.tools.deck.advice.land_formula import LandVerdict, land_verdict
from deckodds.tools.deck.advice.played_counts import CountPlayer, PlayedCount, with_rocks
from deckodds.tools.deck.links import link_for
from deckodds.tools.deck.plan.goals import is_only_mana
from deckodds.tools.deck.plan.plan import find_plan
from deckodds.tools.deck.prepared import PreparedList, prepare_list
from deckodds.tools.deck.report import ReportRequest

DEFAULT_TURN = 7

_STEPS_FOR_GAMES, _MOST_GAMES = 6_000_000, 30_000
_EITHER_SIDE = 2
_MOST_FIRST_COUNTS, _MOST_COUNTS = 32, 48
_COUNTS_KEPT_BACK = 6
"""Steps for so many counts are kept for the rocks and the advised count."""
_CARDS_FOR_A_STEP, _CARDS_FOR_A_FURTHER_COUNT = 120, 12


class LandCountRequest(ReportRequest):
    model_config = example(decklist="20 Mountain\n20 Goblin Piker\n20 Hill Giant")

    turn: Annotated[Positive, at_most(limits.LANDS_TURN), Shown("Add up mana to turn")] = Field(
        DEFAULT_TURN, description=f"The last turn whose mana counts. Default: {DEFAULT_TURN}."
    )


class LandAdvice(Reply):
    """Every figure but `formula` is simulated, in games with no opponent."""

    counts: list[PlayedCount]
    now: PlayedCount
    best: int = Field(description="The count with the most `mana_spent`.")
    as_good: tuple[int, int] = Field(description="The fewest and most lands that are within the margin of the best.")
    formula: float = Field(description="Frank Karsten's 2022 estimate.")
    sound: tuple[int, int] = Field(description="The counts near `formula`, and on to `advised`.")
    advised: int = Field(description="As /api/v1/deck/advice gives it.")
    verdict: str = Field(description="For people: its wording may change.")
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
    """How many lands and mana rocks a decklist wants."""
    budget.allow_long_work()
    prepared = prepare_list(request.model_copy(update={"effects": True}), budget)
    prepared.check_is_magic("Advice on the land count")
    deck = prepared.deck
    now = deck.count(deck.of_type("Land"))
    if not now or not any(spell.row is not None and not spell.card.is_land for spell in prepared.spells):
        message = (
            f"This list has no {'spell with a known cost' if now else 'land'}, so there is no mix to keep. Add one."
        )
        raise DeckoddsError("bad_input", message, "decklist")
    verdict, gain = yield from as_part(_verdict(prepared), 0, 0.5)
    budget.renew()
    player = CountPlayer.of(prepared, request.turn)
    played = yield from as_part(_play_counts(player, now, min(max(1, round(verdict.formula)), deck.size - 1)), 0.5, 1)
    as_good = _as_good_as_the_best(player, played)
    advised, games = verdict.advised, len(played[now].mana)
    if advised not in played:
        played[advised] = player.with_lands(advised, games)
    rows = {lands: player.row(played[lands], played[now], lands) for lands in sorted(played)}
    yield Progress(0.95, "Playing with a rock more and a rock fewer", f"{as_good[0]} lands for the most mana")
    turn = fields_of(request, "turn") if "turn" in request.model_fields_set else {}
    return LandAdvice(
        counts=list(rows.values()),
        now=rows[now],
        not_counted=prepared.not_counted(),
        setup=prepared.assumptions,
        best=max(rows, key=lambda lands: rows[lands].mana_spent),
        as_good=(min(as_good), max(as_good)),
        formula=verdict.formula,
        sound=verdict.sound,
        verdict=words.land_verdict(now, advised, advised, verdict.formula) + gain,
        advised=advised,
        rocks=with_rocks(player, played[now], now),
        turn=request.turn,
        last_turn=player.last_turn,
        games=games,
        chance_margin=margin_of_error(0.5, games),
        permalink=link_for("/deck/land-count", prepared, (), effects="", **turn),
    )


def _verdict(prepared: PreparedList) -> LongWork[tuple[LandVerdict, str]]:
    """The advice's own, and what the goal gains by it. For a goal that is only mana, that needs no search."""
    plan = (yield from find_plan(prepared)) if prepared.can_be_played else None
    if plan is None or is_only_mana(plan.pursuit.goal, prepared.deck):
        return land_verdict(prepared, prepared, by_formula=True), ""
    found = yield from advice_on(prepared, [])
    return found.lands, words.gain_with_lands(found.lands.now, found.lands.after_swaps, found.gain)


def _play_counts(player: CountPlayer, now: int, estimate: int) -> LongWork[dict[int, Development]]:
    """From the present count to the estimate, and on until each end is clearly worse than the best."""
    size, budget = player.prepared.deck.size, player.prepared.budget
    step = math.ceil(size / _CARDS_FOR_A_STEP)
    low, high = min(now, estimate) - _EITHER_SIDE * step, max(now, estimate) + _EITHER_SIDE * step
    step = max(step, math.ceil((high - low) / _MOST_FIRST_COUNTS))
    waiting = [count for count in dict.fromkeys([now, estimate, *range(low, high + 1, step)]) if 0 < count < size]
    expected = len(waiting) + size // _CARDS_FOR_A_FURTHER_COUNT // step
    yield Progress(0, "Playing your list")
    games = player.games_within(_STEPS_FOR_GAMES // expected, _MOST_GAMES)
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


def _as_good_as_the_best(player: CountPlayer, played: Mapping[int, Development]) -> list[int]:
    """Best first."""
    spent = {lands: player.spent(games) for lands, games in played.items()}
    ordered = sorted(spent, key=lambda lands: -spent[lands].mean())
    gaps = {lands: spent[ordered[0]] - spent[lands] for lands in ordered}
    return [lands for lands, gap in gaps.items() if gap.mean() <= margin_of_mean(gap)]
