"""Each game's rules for dealing, as one row."""

from dataclasses import dataclass
from typing import Literal

from deckodds.model.start import AS_DEALT, OwnStart, Redraw, RedrawUntil, Start, SwapIn

GameName = Literal[
    "magic", "commander", "duel-commander", "yugioh", "pokemon", "lorcana", "hearthstone", "riftbound", "one-piece",
    "digimon", "star-wars-unlimited", "marvel-snap", "flesh-and-blood", "pokemon-pocket", "other",
]  # fmt: skip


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
