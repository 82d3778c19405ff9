"""What two lists differ in. Played on the same shuffles, the luck of the draw drops out of the difference."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from deckodds.budget import Budget
from deckodds.engine import Sampling, margin_of_mean
from deckodds.engine.playing import paying
from deckodds.model.condition import Cast
from deckodds.model.deck import Deck
from deckodds.model.results import Inexact
from deckodds.schema.fields import Chance, Reply
from deckodds.tools.deck.by_lands.on_curve import Paying, chances_to_pay, mean_chance, on_curve_and_late
from deckodds.tools.deck.prepared import PreparedList, WantedSpell

Pair = tuple[PreparedList, PreparedList]

_STEPS_FOR_GAMES = 7_000_000


class Effort(NamedTuple):
    """A deck's games are shared between its costs."""

    games_a_deck: int
    fewest: int
    most: int

    def games_for(self, *lists: PreparedList) -> int:
        costs = max(len({spell.want for spell in prepared.spells}) for prepared in lists)
        return min(self.most, max(self.fewest, self.games_a_deck // max(1, costs)))


FOR_FIGURES = Effort(900_000, 15_000, 40_000)

_PILOT_GAMES = 300

STEPS_TO_SET_A_ROW = 120
"""Getting a deck ready to play, beyond what the simulator charges. It counts where many decks play few games."""


class Played(NamedTuple):
    won: list[NDArray[np.bool_]]
    """For each of the list's spells, and then each further cast: whether each game could pay for it."""
    by_game: NDArray[np.float64]
    """The share of the copies of spells that each game could pay for."""

    @property
    def mean(self) -> float:
        return float(self.by_game.mean())

    def margin_against(self, other: "Played") -> float:
        return margin_of_mean(self.by_game - other.by_game)


def games_within(steps: int, most: int, play: Callable[[int], object], budget: Budget) -> int:
    """How many games fit, going by a pilot. A run of one game shows what it costs just to get ready."""
    start = budget.spent
    play(1)
    ready = budget.spent - start
    play(1 + _PILOT_GAMES)
    pilot = max(1, budget.spent - start - 2 * ready)
    return min(most, max(_PILOT_GAMES, steps * _PILOT_GAMES // pilot))


def margin_between(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> float:
    return margin_of_mean(one.astype(np.int8) - other)


def play_spells(prepared: PreparedList, like: Deck | None, sampling: Sampling, further: Sequence[Cast] = ()) -> Played:
    """Cards that the list shares with `like` keep their places in each shuffle."""
    casts, copies = [spell.cast for spell in prepared.spells], [spell.card.have for spell in prepared.spells]
    deck, deal = prepared.played_deck, prepared.played_deal
    prepared.budget.spend(STEPS_TO_SET_A_ROW * len(deck.cards))
    won = paying(deck, deal, [*casts, *further], prepared.budget, sampling, like)
    paid = sum((have * outcomes for have, outcomes in zip(copies, won, strict=False)), np.zeros(sampling.trials or 0))
    return Played(won, paid / max(1, sum(copies)))


def can_share_shuffles(one: Deck, other: Deck) -> bool:
    return one.size == other.size and len(one.commanders) == len(other.commanders)


class CardDifference(Reply):
    card: str
    before: int
    after: int
    commander: bool


class Difference(Reply):
    before: Chance | None = Field(description="In the first list. Null if it lacks the card.")
    after: Chance | None
    margin: float | None = Field(description="Of the difference at 95%, if either figure is simulated.")

    @property
    def gain(self) -> float | None:
        return None if self.before is None or self.after is None else float(self.after) - float(self.before)

    @property
    def is_clear(self) -> bool:
        """Whether there is a difference that luck does not explain."""
        return abs(self.gain or 0) > (self.margin or 0)


class SpellDifference(Difference):
    card: str
    turn: int


Row = TypeVar("Row", bound=Difference)


def _same(rows: list[Row]) -> list[Row]:
    return [row.model_copy(update={"after": row.before, "margin": row.margin and 0.0}) for row in rows]


class PayingDifferences(NamedTuple):
    mean: Difference
    spells: list[SpellDifference]
    commanders: list[SpellDifference]
    chance_margin: float | None
    """Of either list's mean alone."""

    def unchanged(self) -> "PayingDifferences":
        """The first list against itself."""
        (mean,), spells, commanders = _same([self.mean]), _same(self.spells), _same(self.commanders)
        return PayingDifferences(mean, spells, commanders, self.chance_margin)


class _Place(NamedTuple):
    """A spell on a turn. `late` counts the turns past its own, so that it is one place in both lists."""

    card: str
    is_commander: bool
    late: int


def card_differences(lists: Pair) -> list[CardDifference]:
    """Commanders first, then what comes in, then what goes out."""
    before, after = (
        Counter({(card.name, False): card.have for card in each.deck.cards})
        + Counter((card.name, True) for card in each.deck.commanders)
        for each in lists
    )
    found = [
        CardDifference(card=key[0], commander=key[1], before=before[key], after=after[key])
        for key in before | after
        if before[key] != after[key]
    ]
    return sorted(found, key=lambda row: (not row.commander, row.before - row.after, row.card))


def by_lands(lists: Pair, late_turns: int = 0) -> PayingDifferences:
    """The figures are those of each list's report. Commanders are also wanted up to `late_turns` late."""
    sides, means = [], []
    for each in _distinct(lists):
        wanted, chances = _wanted(each, late_turns), on_curve_and_late(each)
        later = {spell.want for spell in wanted.values()} - chances.keys()
        chances |= chances_to_pay(later, each.deck, each.deal, each.budget) if later else {}
        sides.append({place: chances[spell.want] for place, spell in wanted.items()})
        widest = max((chances[spell.want].margin or 0 for spell in each.spells), default=0)
        means.append(Paying(mean_chance(each.spells, chances), None, widest or None) if each.spells else None)
    old, new = sides[0], sides[-1]
    found = {place: _counted(old.get(place), new.get(place)) for place in old | new}
    widest = max((mean.margin or 0 for mean in means if mean), default=0)
    return PayingDifferences(_counted(means[0], means[-1]), *_rows(lists, late_turns, found), widest or None)


def when_played(lists: Pair, late_turns: int = 0) -> PayingDifferences:
    like = lists[0].played_deck if can_share_shuffles(lists[0].deck, lists[1].deck) else None

    def pilot(games: int) -> None:
        for each in _distinct(lists):
            play_spells(each, like, Sampling(games))

    sampling = Sampling(games_within(_STEPS_FOR_GAMES, FOR_FIGURES.games_for(*lists), pilot, lists[0].budget))
    played, sides = [], []
    for each in _distinct(lists):
        wanted = _wanted(each, late_turns)
        further = [spell.cast for place, spell in wanted.items() if place.late]
        played.append(play_spells(each, like, sampling, further))
        sides.append(dict(zip(wanted, played[-1].won, strict=True)))
    found = {}
    for place in sides[0] | sides[-1]:
        old, new = sides[0].get(place), sides[-1].get(place)
        before, after = (None if won is None else Inexact(float(won.mean())) for won in (old, new))
        margin = None if old is None or new is None else margin_between(old, new)
        found[place] = Difference(before=before, after=after, margin=margin)
    before, after = (Inexact(played[side].mean) if lists[side].spells else None for side in (0, -1))
    mean = Difference(before=before, after=after, margin=played[0].margin_against(played[-1]))
    return PayingDifferences(
        mean, *_rows(lists, late_turns, found), max(margin_of_mean(games.by_game) for games in played)
    )


def unpaired_margin(*margins: float | None) -> float | None:
    """For figures that owe nothing to one another's shuffles. An exact one has no margin."""
    return math.hypot(*filter(None, margins)) or None


def _distinct(lists: Pair) -> tuple[PreparedList, ...]:
    return lists[:1] if lists[0].request == lists[1].request else lists


def _wanted(prepared: PreparedList, late_turns: int) -> dict[_Place, WantedSpell]:
    """Each spell on its turn, and then each commander on later ones."""
    found = {_Place(spell.card.name, spell.row is None, 0): spell for spell in prepared.spells}
    last_turn = prepared.deck.size - prepared.deal.seen_by(1)
    for spell in prepared.spells:
        if spell.row is None:
            for late in range(1, min(late_turns, last_turn - spell.turn) + 1):
                found[_Place(spell.card.name, True, late)] = spell._replace(turn=spell.turn + late)
    return found


def _counted(old: Paying | None, new: Paying | None) -> Difference:
    margin = unpaired_margin(old.margin, new.margin) if old and new else None
    return Difference(before=old.chance if old else None, after=new.chance if new else None, margin=margin)


def _rows(
    lists: Pair, late_turns: int, found: Mapping[_Place, Difference]
) -> tuple[list[SpellDifference], list[SpellDifference]]:
    """Those of spells, and those of commanders."""
    wanted = _wanted(lists[1], late_turns) | _wanted(lists[0], late_turns)
    spells: list[SpellDifference] = []
    commanders: list[SpellDifference] = []
    for place, difference in found.items():
        spell = wanted[place]
        row = SpellDifference(card=spell.card.name, turn=spell.turn, **dict(difference))
        (commanders if place.is_commander else spells).append(row)
    spells.sort(key=_greatest_gain_first)
    return spells, sorted(commanders, key=lambda row: (row.card, row.turn))


def _greatest_gain_first(row: SpellDifference) -> tuple[bool, float, str]:
    return row.gain is None, -(row.gain or 0), row.card
