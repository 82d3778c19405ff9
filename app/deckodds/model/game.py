"""How each game deals, and the choices that a player makes about the opening hand."""

from dataclasses import dataclass
from typing import Literal

from deckodds.model.condition import Cast, Condition, Deadline

GameName = Literal["magic", "commander", "duel-commander", "yugioh", "pokemon"]
Smoother = Literal["closest", "weighted", "arena"]


@dataclass(frozen=True, slots=True)
class Game:
    title: str
    hand_size: int
    first_player_draws: bool
    is_magic: bool = False
    free_mulligan: bool = False
    redraw_until: str | None = None
    """The type of card without which a hand is dealt again."""
    prizes: int = 0


GAMES: dict[GameName, Game] = {
    "magic": Game("Magic", 7, first_player_draws=False, is_magic=True),
    "commander": Game("Commander", 7, first_player_draws=True, is_magic=True, free_mulligan=True),
    "duel-commander": Game("Duel Commander", 7, first_player_draws=False, is_magic=True),
    "yugioh": Game("Yu-Gi-Oh!", 5, first_player_draws=False),
    "pokemon": Game("Pokémon", 7, first_player_draws=True, redraw_until="Basic", prizes=6),
}


@dataclass(frozen=True, slots=True)
class Mulligan:
    keep: Condition | Literal["best", "karsten"]
    down_to: int


@dataclass(frozen=True, slots=True)
class Deal:
    """Everything about how the cards arrive. `draw` or `turn` says how far an untimed condition looks."""

    game: Game = GAMES["magic"]
    hand_size: int = 7
    on_play: bool = True
    draw: int | None = None
    turn: int | None = None
    mulligan: Mulligan | None = None
    smoother: Smoother | None = None

    def seen_by(self, turn: int) -> int:
        """The full hand and the draws up to that turn's."""
        skipped = self.on_play and not self.game.first_player_draws
        return self.hand_size + turn - skipped

    def seen_at(self, deadline: Deadline | None) -> int:
        if deadline is None:
            return self.seen
        if deadline.unit == "turn":
            return self.seen_by(deadline.number)
        return deadline.number if deadline.unit == "cards" else self.hand_size

    def turn_to_cast(self, cast: Cast) -> int:
        return cast.turn or self.turn or max(1, cast.cost.mana_value)

    def turn_of(self, seen: int) -> int | None:
        """The turn on which so many cards have been seen. None before the first."""
        turn = seen - self.seen_by(0)
        return turn if turn >= 1 else None

    @property
    def default_deadline(self) -> Deadline:
        if self.turn is not None:
            return Deadline("turn", self.turn)
        return Deadline("hand") if self.draw is None else Deadline("cards", self.draw)

    @property
    def seen(self) -> int:
        if self.turn is not None:
            return self.seen_by(self.turn)
        return self.hand_size if self.draw is None else self.draw

    @property
    def hand_is_chosen(self) -> bool:
        """Whether the opening hand is anything but the top of a shuffled deck."""
        return self.hand_size > 0 and bool(self.mulligan or self.smoother or self.game.redraw_until)
