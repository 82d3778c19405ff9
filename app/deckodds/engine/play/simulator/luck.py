"""Taking the luck of the draw out of a cost's chance, so that half a point takes fewer games.

Drawing a game's cards is far quicker than playing them. So many shuffles are only drawn, and sorted into groups by the
mana that they show. The first of them are then played, and each group's wins are weighted by its share of all the
shuffles. Statisticians call this double sampling for stratification. A poor sorting costs games and never truth.
"""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.margins import DEVIATIONS, WANTED_MARGIN, Estimate
from deckodds.engine.play.simulator import games
from deckodds.engine.play.simulator.gains import symbol_bits
from deckodds.engine.play.simulator.player import Outcomes, Player
from deckodds.engine.play.simulator.precision import FEWEST_GAMES, Games, in_batches
from deckodds.engine.play.simulator.rules import AS_LAND
from deckodds.model.mana import Cost

_SHUFFLES = 120_000
_RAREST_GROUP = 10 / FEWEST_GAMES
"""Rarer groups are put together, since they might get no games."""
_CARDS_A_STEP = 150

# What a card shows: a column for each colour that it makes, and then these.
_COLOURS = tuple("WUBRG")
_LANDS, _RAMP, _DIGGERS = range(len(_COLOURS), len(_COLOURS) + 3)


class Groups:
    """Shuffles that are alike for one cost. `of_shuffle` is a small number for each."""

    def __init__(self, of_shuffle: NDArray[np.integer]) -> None:
        shuffles = np.bincount(of_shuffle)
        is_common = shuffles >= _RAREST_GROUP * len(of_shuffle)
        self._of_shuffle, self._merged = of_shuffle, np.cumsum(is_common) * is_common
        self._shares = np.bincount(self._merged, shuffles) / len(of_shuffle)

    def __len__(self) -> int:
        return len(self._of_shuffle)

    def _weigh(self, won: NDArray[np.bool_]) -> tuple[float, float, float]:
        """The chance; the variance of a game within its group; and the variance that the groups' shares leave."""
        group = self._merged[self._of_shuffle[: len(won)]]
        played = np.bincount(group, minlength=len(self._shares))
        wins = np.bincount(group, won, minlength=len(self._shares))
        rates = np.divide(wins, played, out=np.full(len(wins), won.mean()), where=played > 0)
        chance = float(np.average(rates, weights=self._shares))
        # The 2 is Agresti and Coull's, and keeps a margin where every game ends alike.
        within = (float(wins @ (1 - rates)) + 2) / max(1, len(won) - int(np.count_nonzero(played)))
        return chance, within, float(self._shares @ (rates - chance) ** 2) / len(self)

    def estimate(self, won: NDArray[np.bool_]) -> Estimate:
        """From the outcomes of the first shuffles."""
        chance, within, of_shares = self._weigh(won)
        return Estimate(chance, DEVIATIONS * math.sqrt(within / len(won) + of_shares))

    def games_needed(self, won: NDArray[np.bool_]) -> int:
        _, within, of_shares = self._weigh(won)
        room = (WANTED_MARGIN / DEVIATIONS) ** 2 - of_shares
        if len(won) < FEWEST_GAMES or room <= 0:
            return FEWEST_GAMES if room > 0 else len(self)
        needed = math.ceil(within / room)
        return needed if needed <= len(won) else needed + needed // 100


class Draws:
    """The cards that a player's first shuffles would show by `last_turn` if nothing were played."""

    def __init__(self, player: Player, last_turn: int, share_of_budget: float) -> None:
        self._player, self._rulebook = player, player.rulebook
        self._shown: dict[int, NDArray[np.int8]] = {}
        self._rulebook.ask_nothing(last_turn)
        width = self._rulebook.deal.seen_by(last_turn)

        def draw(first: int, count: int) -> Games:
            return player.do(games.ONLY_DRAW, first, count, width=width).reshape(count, width)

        self._kinds = in_batches(draw, lambda _: _SHUFFLES, _SHUFFLES, player.budget, share_of_budget).T.copy()

    def chance(self, cost: Cost, turn: int, share_of_budget: float) -> Estimate:
        """Of the question that the rulebook is asking, which is to pay this cost by this turn."""
        player, groups = self._player, Groups(self._sorted_for(cost, turn))

        def needed(played: Games) -> int:
            return groups.games_needed(Outcomes.of(played).won)

        played = in_batches(player.play, needed, len(groups), player.budget, share_of_budget)
        return groups.estimate(Outcomes.of(played).won)

    def _sorted_for(self, cost: Cost, turn: int) -> NDArray[np.int16]:
        """By the lands to spare, the mana to spare with ramp, whether a colour is short, and whether a card digs."""
        shown, mana = self._shown_by(turn), min(cost.mana_value, 99)
        lacks_colour = np.zeros(shown.shape[1], bool)
        for pip, count in Counter(pip for pip in cost.pips if pip in _COLOURS).items():
            lacks_colour |= shown[_COLOURS.index(pip)] < min(count, 99)
        lands = (shown[_LANDS] - mana + 4).clip(0, 5).astype(np.int16)
        with_ramp = (shown[_LANDS].clip(max=turn) + shown[_RAMP] - mana + 2).clip(0, 4)
        self._player.budget.spend(8 * len(lands) // _CARDS_A_STEP)
        groups: NDArray[np.int16] = ((lands * 5 + with_ramp) * 2 + lacks_colour) * 2 + (shown[_DIGGERS] > 0)
        return groups

    def _shown_by(self, turn: int) -> NDArray[np.int8]:
        """A row for each column of `_what_kinds_show`, summed over each shuffle's cards."""
        if turn not in self._shown:
            seen, shows = self._kinds[: self._rulebook.deal.seen_by(turn)], self._what_kinds_show(turn)
            self._player.budget.spend(seen.size // _CARDS_A_STEP)
            totals = np.zeros((seen.shape[1], shows.shape[1]), np.int8)
            for place, kinds in enumerate(seen, 1):
                # Ramp that is drawn on the turn itself comes too late.
                shows[:, _RAMP] *= place < len(seen)
                totals += shows.take(kinds, axis=0)
            self._shown[turn] = totals.T.copy()
        return self._shown[turn]

    def _what_kinds_show(self, turn: int) -> NDArray[np.int8]:
        lists, shows = self._rulebook.tables.lists, np.zeros((games.NO_KIND + 1, _DIGGERS + 1), np.int8)
        for kind, row in zip(lists["kinds"][: games.NO_KIND], shows, strict=False):
            for play in lists["plays"][slice(*kind.plays)]:
                is_land = play.how == AS_LAND
                if is_land or lists["prices"][play.price].total < turn:
                    mana = min(3, play.gain.mana + (play.reductions.start < play.reductions.stop))
                    colours = [mana > 0 and bool(play.gain.colours & symbol_bits(each)) for each in _COLOURS]
                    row[:] = np.maximum(row, [*colours, is_land, mana - is_land, play.gain.digs > 0])
        return shows
