"""How the cards arrive in one game."""

from dataclasses import dataclass, replace
from typing import Literal

from deckodds.model.condition import Cast, Deadline, Requirement
from deckodds.model.game import GAMES, Game
from deckodds.model.start import AS_DEALT, MidGame, Mulligan, Start

Smoother = Literal["closest", "weighted", "arena"]


@dataclass(frozen=True, slots=True)
class Deal:
    """Everything about how the cards arrive. `draw` or `turn` says how far an untimed condition looks."""

    game: Game = GAMES["magic"]
    hand_size: int = 7
    on_play: bool = True
    draw: int | None = None
    turn: int | None = None
    start: Start = AS_DEALT
    smoother: Smoother | None = None
    effects: bool = False
    """Whether the cards are played and do their steps."""
    is_idle: bool = False
    """They count as played, but that cannot change the answer. So `effects` is off, and the deals are counted."""

    @property
    def plays_cards(self) -> bool:
        return self.effects or self.is_idle

    @property
    def is_midgame(self) -> bool:
        return isinstance(self.start, MidGame)

    @property
    def mulligan(self) -> Mulligan | None:
        return self.start if isinstance(self.start, Mulligan) else None

    def without_mulligans(self) -> "Deal":
        return replace(self, start=self.game.start) if self.mulligan else self

    def draws_on(self, turn: int) -> int:
        return self.game.draws_per_turn if turn > 1 or self.game.draws_on_first_turn(self.on_play) else 0

    def seen_by(self, turn: int) -> int:
        """The full hand and the draws up to that turn's."""
        return self.hand_size + self.draws_on(1) + (turn - 1) * self.game.draws_per_turn

    def seen_at(self, deadline: Deadline | None) -> int:
        if deadline is None:
            return self.seen
        if deadline.unit == "turn":
            return self.seen_by(deadline.number)
        return deadline.number if deadline.unit == "cards" else self.hand_size

    def turn_to_cast(self, cast: Cast) -> int:
        return cast.turn or self.turn or max(1, cast.cost.mana_value)

    def deadline_of(self, requirement: Requirement) -> Deadline:
        if isinstance(requirement, Cast):
            return Deadline("turn", self.turn_to_cast(requirement))
        return requirement.deadline or self.default_deadline

    def timed(self, requirement: Requirement) -> Requirement:
        """With its deadline stated."""
        if isinstance(requirement, Cast):
            return replace(requirement, turn=self.turn_to_cast(requirement))
        return replace(requirement, deadline=self.deadline_of(requirement))

    def turn_of(self, seen: int) -> int | None:
        """The turn by which just so many cards have been seen. None if there is no such turn."""
        later_turns, spare = divmod(seen - self.seen_by(1), self.game.draws_per_turn)
        return later_turns + 1 if later_turns >= 0 and not spare else None

    @property
    def default_deadline(self) -> Deadline:
        if self.turn is not None or (self.plays_cards and self.draw is None):
            return Deadline("turn", self.turn or 1)
        return Deadline("hand") if self.draw is None else Deadline("cards", self.draw)

    @property
    def seen(self) -> int:
        return self.seen_at(self.default_deadline)

    @property
    def hand_is_chosen(self) -> bool:
        """Whether the opening hand is anything but the top of a shuffled deck."""
        return self.start.chooses_hand or self.smoother is not None
