"""Bounds on the rest of a game: how often each card can still be played to some purpose, and what can still happen."""

import math
from typing import NamedTuple

from deckodds.engine.best.catalogue import Catalogue
from deckodds.engine.best.compiling import union
from deckodds.engine.best.parts import Play, Role, Trait
from deckodds.engine.best.progress import Progress
from deckodds.engine.best.usefulness import Usefulness


class Prospects(NamedTuple):
    """All that an outlook needs to know of a position."""

    turn: int
    progress: Progress
    drops: int
    flags: int
    mana_now: float
    """The most that the pool, the board and the pending steps can give this turn."""
    mana_later: float
    traits: int
    """Of the board and the pending steps."""


class Outlook:
    def __init__(self, prospects: Prospects, catalogue: Catalogue, usefulness: Usefulness) -> None:
        self._prospects, self._catalogue, self._usefulness = prospects, catalogue, usefulness
        progress = prospects.progress
        self._turns = range(max(1, prospects.turn), max(prospects.turn, progress.last_turn) + 1)
        catalogue.budget.spend(15 + len(usefulness.plays) * (4 + 2 * len(self._turns)))
        self._asks_for_cards = bool(progress.pieces)
        paid_until = max(progress.goals.values(), default=0)
        self._mana_wanted_until = self._turns.stop - 1 if usefulness.steps_cost_mana else paid_until
        self._mana = self._most_mana()
        self.hopeless_goals = [goal for goal, turn in progress.goals.items() if not self._can_afford(goal, turn)]
        self.most_plays: dict[Role, float] = dict.fromkeys(catalogue.roles, 0)
        self._count_plays(of_lands=False, more_lands=False)
        traits = self._live_traits() | usefulness.land_traits
        self._count_plays(of_lands=True, more_lands=bool(self._with_entering(traits) & Trait.MORE_LANDS))
        self.live = self._live_traits()
        """The traits and sets of all that can still happen."""

    def _live_traits(self) -> int:
        playable = union(role.traits for role, most in self.most_plays.items() if most)
        return self._with_entering(self._prospects.traits | playable)

    def _with_entering(self, traits: int) -> int:
        return traits | self._usefulness.entering_traits if traits & self._catalogue.uses.entering else traits

    def _is_of_use(self, role: Role, play: Play, turn: int) -> bool:
        if turn == self._prospects.turn and play.blocked_by & self._prospects.flags:
            return False
        if play.goal is not None:
            return turn <= self._prospects.progress.goals.get(play.goal, 0)
        if self._usefulness.only_mana[role, play]:
            return turn + self._usefulness.is_slow[role, play] <= self._mana_wanted_until
        is_last_turn = turn == self._turns.stop - 1
        return not (is_last_turn and self._usefulness.only_fetches_late[role, play] and not self._asks_for_cards)

    def _most_mana(self) -> dict[int, float]:
        """By turn, leaving out mana that is spent on making mana. A spell that repays its cost leaves no bound."""
        prospects, usefulness = self._prospects, self._usefulness
        most: dict[int, float] = {}
        gained = 0.0
        for turn in self._turns:
            lands = prospects.drops + turn - prospects.turn
            mana = prospects.mana_now if turn == prospects.turn else prospects.mana_later
            mana += gained + (lands * usefulness.land_mana if lands else 0)
            ramp = [
                (play.mana, play.price.least - (0 if usefulness.is_slow[role, play] else play.mana))
                for role, play in usefulness.plays
                if play.mana and play.how != "land" and play.price.least <= mana and self._is_of_use(role, play, turn)
            ]
            most[turn] = math.inf if any(net_cost < 0 for _, net_cost in ramp) else mana
            if most[turn] == math.inf or any(net_cost <= 0 or made == math.inf for made, net_cost in ramp):
                gained = math.inf
            elif ramp:
                gained += max(made * mana // net_cost for made, net_cost in ramp)
        return most

    def _can_afford(self, goal: int, deadline: int) -> bool:
        least = self._catalogue.least_to_pay[goal]
        return any(least <= mana for turn, mana in self._mana.items() if turn <= deadline)

    def _count_plays(self, of_lands: bool, more_lands: bool) -> None:
        for role, play in self._usefulness.plays:
            if (play.how == "land") == of_lands:
                most = sum(
                    self._most_on(turn, play, more_lands) for turn in self._turns if self._is_of_use(role, play, turn)
                )
                self.most_plays[role] += most if play.goal is None else min(1, most)

    def _most_on(self, turn: int, play: Play, more_lands: bool) -> float:
        mana, least = self._mana[turn], play.price.least
        most = mana // least if least and mana < math.inf else math.inf
        if most and play.mana:
            most = math.inf
        if play.how == "land" and not more_lands:
            most = self._prospects.drops if turn == self._prospects.turn else 1
        is_once_a_turn = play.blocked_by & play.marks
        return min(1, most) if is_once_a_turn else most
