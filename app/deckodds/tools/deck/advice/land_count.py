"""How many lands, and how many mana rocks: the deck is played with each count, on the same shuffles."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.calculation import Sampling
from deckodds.engine.margins import margin_of_error, margin_of_mean
from deckodds.engine.progress import LongWork, Progress
from deckodds.errors import DeckoddsError
from deckodds.model.card import Card
from deckodds.model.card_set import Rows
from deckodds.model.deck import Deck
from deckodds.model.mana import read_cost
from deckodds.requests.schema import Positive, Reply, at_most, example
from deckodds.tools.deck.advice.land_formula import karstens_estimate
from deckodds.tools.deck.advice.mixes import evenly
from deckodds.tools.deck.mishaps import FLOOD, SCREW, TURNS_TO_JUDGE, flood_rate, screw_rate
from deckodds.tools.deck.prepared import PreparedList, prepare_list
from deckodds.tools.deck.report import ReportRequest

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from deckodds.engine.play.simulator.deck_play import Development

_ROCK = Card("A two-mana rock", 0, ("Artifact",), read_cost("2"), does="taps for any")
_COMMANDER_TURNS = 10
_MIXES = 10
_GAMES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 300_000, 10_000, 30_000
_SCOUTED_COUNTS, _SCOUTING_GAMES = 12, 1_500
_EITHER_SIDE = 3
_MOST_COUNTS = 36


class LandCountRequest(ReportRequest):
    model_config = example(decklist="20 Mountain\n20 Goblin Piker\n20 Hill Giant")

    turn: Annotated[Positive, at_most(limits.LANDS_TURN)] = Field(7, description="Mana spent is added up to here.")


class PlayedCount(Reply):
    lands: int
    rocks: int = Field(description="Two-mana rocks more than the list has, or fewer.")
    mana_spent: float = Field(description="The mean through `turn`, on cards other than ramp.")
    margin: float = Field(description="Of `mana_spent`, at 95%.")
    gain_margin: float = Field(description="Of its difference from the list as it is, which has the same shuffles.")
    screw: float = Field(description=f"The games in which {SCREW}.")
    flood: float = Field(description=f"The games in which {FLOOD}.")
    commander_turn: float | None = Field(description=f"The mean. Not by turn {_COMMANDER_TURNS} counts as the next.")


class LandAdvice(Reply):
    """Every figure but `formula` is simulated."""

    counts: list[PlayedCount]
    now: PlayedCount
    best: int = Field(description="The count with the most `mana_spent`.")
    as_good: tuple[int, int] = Field(description="The fewest and most lands that are within the margin of the best.")
    formula: float = Field(description="Frank Karsten's 2022 estimate.")
    rocks: list[PlayedCount] = Field(
        description="With one fewer two-mana rock if there is one, as it is, and one more."
    )
    games: int = Field(description="For each count.")
    chance_margin: float = Field(description="The most that `screw` or `flood` is off by, at 95%.")
    permalink: str | None = None


class _Player(NamedTuple):
    prepared: PreparedList
    turn: int

    @property
    def lands(self) -> Rows:
        return self.prepared.deck.of_type("Land")

    @property
    def spells(self) -> Rows:
        return (1 << len(self.prepared.deck.cards)) - 1 & ~self.lands

    def with_lands(self, lands: int, games: int, mixes: int = _MIXES) -> "Development":
        return self.play({self.lands: lands, self.spells: self.prepared.deck.size - lands}, games, mixes)

    def play(self, totals: Mapping[Rows, int], games: int, mixes: int = _MIXES) -> "Development":
        import numpy as np

        from deckodds.engine.play.simulator.deck_play import Development, developing

        deck, deal, budget = self.prepared.played_deck, self.prepared.played_deal, self.prepared.budget
        turns = max(self.turn, _COMMANDER_TURNS if deck.commanders else TURNS_TO_JUDGE)
        parts = [
            developing(
                evenly(deck, totals, Fraction(2 * mix + 1, 2 * mixes)),
                deal,
                turns,
                budget,
                Sampling(games // mixes, mix),
                deck,
            )
            for mix in range(mixes)
        ]
        return Development(*map(np.concatenate, zip(*parts, strict=True)))

    def spent(self, games: "Development") -> "NDArray[np.int64]":
        totals: NDArray[np.int64] = games.mana_spent[:, : self.turn].sum(axis=1)
        return totals

    def row(self, games: "Development", now: "Development", lands: int, rocks: int = 0) -> PlayedCount:
        spent, cast_on = self.spent(games), games.commander_turn[:, :1].ravel()
        late = (cast_on == 0) | (cast_on > _COMMANDER_TURNS)
        return PlayedCount(
            lands=lands,
            rocks=rocks,
            mana_spent=spent.mean(),
            margin=margin_of_mean(spent),
            gain_margin=margin_of_mean(spent - self.spent(now)),
            screw=screw_rate(games),
            flood=flood_rate(games),
            commander_turn=(cast_on * ~late + (_COMMANDER_TURNS + 1) * late).mean() if len(cast_on) else None,
        )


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
    player = _Player(prepared.with_deck(Deck((*deck.cards[:-1], _ROCK, deck.cards[-1]), deck.commanders)), request.turn)
    yield Progress(0, "Looking for the best range")
    waiting = _counts_to_play(player, now)
    games = min(_MOST_GAMES, max(_FEWEST_GAMES, _GAMES_IN_ALL // len(waiting))) // _MIXES * _MIXES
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
    rows = {lands: player.row(played[lands], played[now], lands) for lands in sorted(played)}
    return LandAdvice(
        counts=list(rows.values()),
        now=rows[now],
        best=best,
        as_good=(min(as_good), max(as_good)),
        formula=karstens_estimate(prepared),
        rocks=_rocks(player, played[now], now),
        games=games,
        chance_margin=margin_of_error(0.5, games),
    )


def _counts_to_play(player: _Player, now: int) -> list[int]:
    """From the present count to where a few rough games put the best, and a little past both. The present is first."""
    size = player.prepared.deck.size
    scouted = sorted({max(1, size * place * 3 // (4 * _SCOUTED_COUNTS)) for place in range(1, _SCOUTED_COUNTS + 1)})
    likely = max(scouted, key=lambda lands: player.spent(player.with_lands(lands, _SCOUTING_GAMES, 3)).mean())
    low, high = max(1, min(now, likely) - _EITHER_SIDE), min(size - 1, max(now, likely) + _EITHER_SIDE)
    step = math.ceil((high - low + 1) / _MOST_COUNTS)
    return [now, *(lands for lands in range(low, high + 1, step) if lands != now)]


def _rocks(player: _Player, now: "Development", lands: int) -> list[PlayedCount]:
    """The rock takes the place of spells that are no rock, evenly."""
    deck = player.prepared.played_deck
    added = 1 << len(deck.cards) - 2
    own = sum(1 << row for row, card in enumerate(deck.cards) if card.have and _is_two_mana_rock(card))
    rest = player.spells & ~own & ~added
    rows = [player.row(now, now, lands)]
    if deck.count(rest):
        more = player.play({added: 1, rest: deck.count(rest) - 1}, len(now.mana))
        rows.append(player.row(more, now, lands, 1))
        if own:
            fewer = player.play({own: deck.count(own) - 1, rest: deck.count(rest) + 1}, len(now.mana))
            rows.insert(0, player.row(fewer, now, lands, -1))
    return rows


def _is_two_mana_rock(card: Card) -> bool:
    makes_mana = any(not tap.once for way in card.ways for tap in way.taps)
    return makes_mana and card.mana_value == 2 and "Artifact" in card.types and not card.is_land
