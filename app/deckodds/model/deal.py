"""How the cards arrive in one game."""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Literal

from deckodds.model.card_set import Rows
from deckodds.model.condition import Cast, Deadline, Requirement
from deckodds.model.deck import Deck
from deckodds.model.game import GAMES, Game
from deckodds.model.start import AS_DEALT, MidGame, Mulligan, OwnStart, Start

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
    own_starts: tuple[OwnStart, ...] = ()
    """Those of the game's for which the deck has a row."""

    @classmethod
    def usual(cls, game: Game, deck: Deck, on_play: bool) -> "Deal":
        """By the game's rules and the deck's own cards, with no mulligans."""
        own = tuple(rule for rule in game.own_starts if rule.rows(deck))
        extra = sum(deck.count(rule.rows(deck)) for rule in own if rule.is_extra)
        return cls(game, game.hand_for(on_play) + extra, on_play, start=game.start, own_starts=own)

    def starting_in_hand(self, deck: Deck) -> Rows:
        return reduce(or_, (rule.rows(deck) for rule in self.own_starts if rule.in_hand), 0)

    def fixed_draws(self, deck: Deck) -> list[tuple[Rows, range]]:
        """The cards that come on a set turn, with their places among the cards seen. In a tiny deck they come last."""
        found = []
        for rule in self.own_starts:
            if rule.turn and (copies := deck.count(rows := rule.rows(deck))):
                first = min(self.seen_by(rule.turn - 1), deck.size - copies)
                found.append((rows, range(first, first + copies)))
        return found

    def shuffled_in(self, deck: Deck) -> int:
        """They count as `other`."""
        return sum(rule.shuffles_in * deck.count(rule.rows(deck)) for rule in self.own_starts)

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
        return self.start.chooses_hand or self.smoother is not None or bool(self.own_starts)

    @property
    def weighs_hands(self) -> bool:
        """Whether some of the hands that may be offered are likelier than others."""
        return self.smoother is not None or self.start.swaps_a_card
