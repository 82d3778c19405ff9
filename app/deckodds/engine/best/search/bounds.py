"""Bounds on the rest of a game: when each play is of use, how often it can still be made, and what can still happen."""

import math
from typing import NamedTuple

from deckodds.engine.best.reading.catalogue import PlayableCards
from deckodds.engine.best.values.parts import NO_BODY, CardPlay, Flag, Role, Trait
from deckodds.engine.best.values.piles import LazyDict, covers
from deckodds.engine.best.values.question import Remainder
from deckodds.engine.best.values.steps import ExtraLand, MakeMana, MakeTreasure, SearchLibrary
from deckodds.engine.cards.parts import union_of


class Usefulness:
    def __init__(self, catalogue: PlayableCards) -> None:
        self.catalogue, self._bodies, self._uses = catalogue, catalogue.bodies, catalogue.uses
        roles = catalogue.roles
        catalogue.budget.spend(len(roles) * (20 + len(roles)))
        self.plays = [(role, play) for role in roles for play in role.plays]
        self._checks_hold_up_steps = any(
            play.untapped_if and self._bodies[play.body or NO_BODY].pay
            for role in roles
            for play in role.plays + role.enters
        )
        """Whether a card that waits to be paid for may enter tapped for want of others."""
        self.only_mana = {key: self._is_only_for_mana(*key) for key in self.plays}
        self.is_slow = {key: self._is_slow(*key) for key in self.plays}
        """It gives no mana on the turn that it is played."""
        self.only_fetches_late = {key: self._only_fetches_late(*key) for key in self.plays}
        """It puts a tapped card into play, which is no help to a cast on the same turn."""
        spending = [play for role, play in self.plays if play.goal is None and not self.only_mana[role, play]]
        spending += [body.pay for body in self._bodies if body.pay]
        self.steps_cost_mana = any(play.price.least for play in spending)
        self.land_mana = max((play.mana for _, play in self.plays if play.how == "land"), default=0)
        self.land_traits = union_of(play.traits for _, play in self.plays if play.how == "land")
        self.entering_traits = union_of(play.traits for role in roles for play in role.enters)
        self.better: LazyDict[Role, list[Role]] = LazyDict(
            lambda role: [other for other in roles if other is not role and self._is_better_land(other, role)]
        )
        self.is_harmless = LazyDict(self._is_harmless)
        """Having it in play is never worse than having it in hand, unless a step looks at the hand."""
        self.can_be_lost = LazyDict(self._can_be_lost)
        """By its own plays, or from play."""

    def _is_only_for_mana(self, role: Role, play: CardPlay) -> bool:
        body, uses = self._bodies[play.body or NO_BODY], self._uses
        if self.catalogue.traits & uses.looks_at_hand or role.sets & (uses.hinders_in_play | uses.bounce):
            return False
        if play.goal is not None or play.how == "cycle" or play.extra_cost or body.lost_when_used:
            return False
        makes_mana = all(isinstance(step.action, MakeMana | MakeTreasure | ExtraLand) for step in play.steps)
        enables = role.sets & (uses.helps_in_play if self._checks_hold_up_steps else uses.enchant)
        return makes_mana and not (enables or body.pay or body.each_turn or body.triggered)

    def _is_slow(self, role: Role, play: CardPlay) -> bool:
        body = self._bodies[play.body or NO_BODY]
        if role.sets & self._uses.in_play or body.reductions or body.triggered or body.pay:
            return False
        quick = [step for step in play.steps if step.mana]
        if any(
            not isinstance(step.action, SearchLibrary) or step.action.to == "play" or step.mana > 1 for step in quick
        ):
            return False
        if quick and (self._uses.trigger or any(tap.per for each in self._bodies for tap in each.taps)):
            return False
        return not body.taps or play.enters_tapped or play.must_wait

    def _only_fetches_late(self, role: Role, play: CardPlay) -> bool:
        uses = self._uses
        if self.catalogue.traits & (Trait.GAINS_CARDS | uses.looks_at_hand) or play.goal is not None or play.extra_cost:
            return False
        is_watched = any(
            kind.sets & step.among and kind.sets & uses.in_play for kind in self.catalogue.kinds for step in play.steps
        )
        fetches = all(isinstance(step.action, SearchLibrary) and step.mana for step in play.steps)
        return play.body is None and fetches and self._is_slow(role, play) and not is_watched

    def _is_harmless(self, role: Role) -> bool:
        if len(role.plays) != 1 or role.sets & self._uses.hinders_in_play:
            return False
        (play,) = role.plays
        body = self._bodies[play.body or NO_BODY]
        has_more = play.steps or play.extra_cost or body.each_turn or body.triggered
        return play.body is not None and play.goal is None and not has_more

    def _can_be_lost(self, role: Role) -> bool:
        plays = role.plays + role.enters
        leaves = any(play.how == "cycle" or self._bodies[play.body or NO_BODY].lost_when_used for play in plays)
        return leaves or bool(role.sets & self._uses.sacrifice)

    def _is_better_land(self, better: Role, worse: Role) -> bool:
        if not (self._is_plain_land(better) and self._is_plain_land(worse)):
            return False
        if worse.sets & ~better.sets or better.sets & ~worse.sets & ~self._uses.helps_in_play:
            return False
        (mine,), (theirs,) = better.plays, worse.plays
        is_sooner = theirs.enters_tapped or (not mine.enters_tapped and mine.untapped_if in (None, theirs.untapped_if))
        my_mana, their_mana = (self._bodies[play.body or NO_BODY].taps[0].bundles[0] for play in (mine, theirs))
        return is_sooner and covers(my_mana, their_mana)

    def _is_plain_land(self, role: Role) -> bool:
        if len(role.plays) != 1:
            return False
        (play,) = role.plays
        body = self._bodies[play.body or NO_BODY]
        has_more = play.steps or play.extra_cost or play.must_wait or play.enchants or play.blocked_by
        return play.how == "land" and body.taps_itself and body.only_taps and not has_more and play.marks == Flag.ACTED


class Prospects(NamedTuple):
    """All that an outlook needs to know of a position."""

    turn: int
    progress: Remainder
    drops: int
    flags: int
    mana_now: float
    """The most that the pool, the board and the pending steps can give this turn."""
    mana_later: float
    traits: int
    """Of the board and the pending steps."""


class Outlook:
    def __init__(self, prospects: Prospects, catalogue: PlayableCards, usefulness: Usefulness) -> None:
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
        playable = union_of(role.traits for role, most in self.most_plays.items() if most)
        return self._with_entering(self._prospects.traits | playable)

    def _with_entering(self, traits: int) -> int:
        return traits | self._usefulness.entering_traits if traits & self._catalogue.uses.entering else traits

    def _is_of_use(self, role: Role, play: CardPlay, turn: int) -> bool:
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

    def _most_on(self, turn: int, play: CardPlay, more_lands: bool) -> float:
        mana, least = self._mana[turn], play.price.least
        most = mana // least if least and mana < math.inf else math.inf
        if most and play.mana:
            most = math.inf
        if play.how == "land" and not more_lands:
            most = self._prospects.drops if turn == self._prospects.turn else 1
        is_once_a_turn = play.blocked_by & play.marks
        return min(1, most) if is_once_a_turn else most
