"""What can be said of each play before the game starts: when it is of use, and what is at least as good."""

from deckodds.engine.best.catalogue import Catalogue
from deckodds.engine.best.compiling import union
from deckodds.engine.best.mana import covers
from deckodds.engine.best.parts import NO_BODY, Flag, Play, Role, Trait
from deckodds.engine.best.piles import Table
from deckodds.engine.best.steps import AddMana, ExtraLand, MakeTreasure, Search


class Usefulness:
    def __init__(self, catalogue: Catalogue) -> None:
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
        self.land_traits = union(play.traits for _, play in self.plays if play.how == "land")
        self.entering_traits = union(play.traits for role in roles for play in role.enters)
        self.better: Table[Role, list[Role]] = Table(
            lambda role: [other for other in roles if other is not role and self._is_better_land(other, role)]
        )
        self.is_harmless = Table(self._is_harmless)
        """Having it in play is never worse than having it in hand, unless a step looks at the hand."""
        self.can_be_lost = Table(self._can_be_lost)
        """By its own plays, or from play."""

    def _is_only_for_mana(self, role: Role, play: Play) -> bool:
        body, uses = self._bodies[play.body or NO_BODY], self._uses
        if self.catalogue.traits & uses.looks_at_hand or role.sets & (uses.hinders_in_play | uses.bounce):
            return False
        if play.goal is not None or play.how == "cycle" or play.extra_cost or body.lost_when_used:
            return False
        makes_mana = all(isinstance(step.action, AddMana | MakeTreasure | ExtraLand) for step in play.steps)
        enables = role.sets & (uses.helps_in_play if self._checks_hold_up_steps else uses.enchant)
        return makes_mana and not (enables or body.pay or body.each_turn or body.triggered)

    def _is_slow(self, role: Role, play: Play) -> bool:
        body = self._bodies[play.body or NO_BODY]
        if role.sets & self._uses.in_play or body.reductions or body.triggered or body.pay:
            return False
        quick = [step for step in play.steps if step.mana]
        if any(not isinstance(step.action, Search) or step.action.to == "play" or step.mana > 1 for step in quick):
            return False
        if quick and (self._uses.trigger or any(tap.per for each in self._bodies for tap in each.taps)):
            return False
        return not body.taps or play.enters_tapped or play.must_wait

    def _only_fetches_late(self, role: Role, play: Play) -> bool:
        uses = self._uses
        if self.catalogue.traits & (Trait.GAINS_CARDS | uses.looks_at_hand) or play.goal is not None or play.extra_cost:
            return False
        is_watched = any(
            kind.sets & step.among and kind.sets & uses.in_play for kind in self.catalogue.kinds for step in play.steps
        )
        fetches = all(isinstance(step.action, Search) and step.mana for step in play.steps)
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
