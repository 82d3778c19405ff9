"""Each game's rules for dealing, as one row, and how the cards arrive in one deal."""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Literal

from deckodds.model.condition import Cast, Deadline, Requirement, Rows
from deckodds.model.deck import Deck
from deckodds.model.start import AS_DEALT, MidGame, Mulligan, OwnStart, Redraw, RedrawUntil, Start, SwapIn

GameName = Literal[
    "magic", "commander", "duel-commander", "yugioh", "pokemon", "lorcana", "hearthstone", "riftbound", "one-piece",
    "digimon", "star-wars-unlimited", "marvel-snap", "flesh-and-blood", "pokemon-pocket", "other",
]  # fmt: skip

Smoother = Literal["closest", "weighted", "arena"]


@dataclass(frozen=True, slots=True)
class Income:
    """What a game gives a player to pay costs with, where no card has to make it."""

    name: str
    going_first: int = 1
    going_second: int = 1
    """Each is the amount on turn 1."""
    per_turn: int = 1
    paid_with: str | None = None
    """A type of which each unit takes one card from the hand."""
    coin: int = 0
    """What the second player may add on one turn."""

    def on_turn(self, turn: int, on_play: bool) -> int:
        return (self.going_first if on_play else self.going_second) + (turn - 1) * self.per_turn


@dataclass(frozen=True, slots=True)
class Game:
    title: str
    usual_library: int
    hand_size: int
    draws_on_turn_one: Literal["both", "second player", "nobody"]
    redraw: Redraw = "none"
    """The mulligan that a player may take."""
    start: Start = AS_DEALT
    """How the game starts when no mulligan is asked for."""
    draws_per_turn: int = 1
    extra_going_second: int = 0
    """Further cards in the second player's hand."""
    is_magic: bool = False
    free_mulligan: bool = False
    life: int = 20
    opponents: int = 1
    prizes: int = 0
    """Cards that leave the top of the library after any redraw, unseen."""
    prize_word: str = "prizes"
    own_starts: tuple[OwnStart, ...] = ()
    one_a_turn: str | None = None
    """A type of which one card is played a turn."""
    bans_it_on_the_first_turn: bool = False
    """For the first player."""
    basics_in_play: int = 0
    """The most. One of them starts there, and the others may join it for nothing."""
    income: Income | None = None
    mulligan_word: str = "mulligan"
    second_seat: str = "going second"

    def draws_on_first_turn(self, on_play: bool) -> bool:
        return self.draws_on_turn_one == "both" or (self.draws_on_turn_one == "second player" and not on_play)

    def hand_for(self, on_play: bool) -> int:
        return self.hand_size if on_play else self.hand_size + self.extra_going_second


_QUESTS = OwnStart("Quest", "Quests starting in hand", in_hand=True)
_SNAP_STARTS = (
    OwnStart("Quicksilver", "Quicksilver starting in hand", in_hand=True),
    OwnStart("Agatha Harkness", "Agatha Harkness as an extra card in hand", in_hand=True, is_extra=True),
    OwnStart("Domino", "Domino drawn on turn 2", turn=2),
    OwnStart("Thanos", "6 Infinity Stones shuffled in", shuffles_in=6),
    OwnStart("Agamotto", "4 Ancient Arcana shuffled in", shuffles_in=4),
    OwnStart("Arishem", "Arishem’s 12 cards shuffled in", shuffles_in=12),
)

GAMES: dict[GameName, Game] = {
    "magic": Game("Magic", 60, 7, "second player", "london", is_magic=True),
    "commander": Game("Commander", 99, 7, "both", "london", is_magic=True, free_mulligan=True, life=40, opponents=3),
    "duel-commander": Game("Duel Commander", 99, 7, "second player", "london", is_magic=True),
    "yugioh": Game("Yu-Gi-Oh!", 40, 5, "second player"),
    "pokemon": Game(
        "Pokémon",
        60,
        7,
        "both",
        start=RedrawUntil("Basic"),
        prizes=6,
        one_a_turn="Supporter",
        bans_it_on_the_first_turn=True,
        basics_in_play=6,
    ),
    "lorcana": Game(
        "Lorcana", 60, 7, "second player", "cards", income=Income("ink", paid_with="Inkable"), mulligan_word="alter"
    ),
    "hearthstone": Game(
        "Hearthstone",
        30,
        3,
        "both",
        "cards",
        extra_going_second=1,
        own_starts=(_QUESTS,),
        income=Income("mana", coin=1),
        second_seat="going second, with the Coin",
    ),
    "riftbound": Game("Riftbound", 39, 4, "both", "two-cards", income=Income("runes", 2, 3, per_turn=2)),
    "one-piece": Game(
        "One Piece",
        50,
        5,
        "second player",
        "hand",
        prizes=5,
        prize_word="life cards",
        income=Income("DON!!", 1, 2, per_turn=2),
    ),
    "digimon": Game(
        "Digimon", 50, 5, "second player", "hand", prizes=5, prize_word="security cards", mulligan_word="redraw"
    ),
    "star-wars-unlimited": Game(
        "Star Wars: Unlimited", 50, 6, "nobody", "hand", draws_per_turn=2, income=Income("resources", 2, 2)
    ),
    "marvel-snap": Game("Marvel Snap", 12, 3, "both", own_starts=_SNAP_STARTS, income=Income("energy")),
    # Its players draw back up to four cards, so these house rules suppose that each hand is used up.
    "flesh-and-blood": Game("Flesh and Blood", 60, 4, "nobody", draws_per_turn=4),
    "pokemon-pocket": Game(
        "Pokémon TCG Pocket", 20, 5, "both", start=SwapIn("Basic"), one_a_turn="Supporter", basics_in_play=4
    ),
    "other": Game("house-rules", 60, 7, "second player"),
}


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
