"""One row of a deck, with its rules as data."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckodds.model.abilities import Token, Way
from deckodds.model.mana import Cost

Lender = Literal["fetch", "commander", "lands"]


class Half(NamedTuple):
    """A face that can be cast from the hand, as on a split card or an Adventure."""

    name: str
    cost: Cost


@dataclass(frozen=True, slots=True)
class Borrowing:
    """Mana that depends on the rest of the deck, as a fetch land's does. It holds all that resolving starts from."""

    lender: Lender
    reaches: tuple[str, ...] = ()
    """The lands that it borrows from have one of these types, and are basic if "Basic" is among them."""
    own_colours: str = ""
    own_assumption: str = ""
    arrives_tapped: bool = False
    """It enters tapped, or what it fetches does."""
    stated_produces: str | None = None
    stated_tapped: bool | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """Every copy of one card, or of any group that the user treats as one."""

    name: str
    have: int
    types: tuple[str, ...] = ()
    cost: Cost | None = None
    produces: str | None = None
    """Colours, in the order WUBRGC. Empty: it makes no mana. None: not known, so a land pays generic costs only."""
    tapped: bool | None = None
    """None, for not stated, counts as untapped."""
    aliases: tuple[str, ...] = ()
    """Other names that a question may use: the card's faces and its full name. Only a real card has any."""
    assumption: str = ""
    """One sentence on what was assumed about a land whose mana or tapping depends on the game."""
    drawn: int = 0
    gone: int = 0
    in_play: int = 0
    does: str | None = None
    """Its steps as text. None: nobody has said."""
    ways: tuple[Way, ...] = ()
    """`does` as read for this deck. Filled in only when the cards are played."""
    uncounted: str = ""
    """What its text does that `does` leaves out, and that could change the cards or the mana that you have."""
    cost_varies: str = ""
    """Why it is seldom cast for its printed cost, as in "delve"."""
    halves: tuple[Half, ...] = ()
    """Each face that can be cast, where there are several. The first has `cost`."""
    printed_value: int | None = None
    """The mana value where `cost` does not give it: a split card's sum, or the printed cost in another game."""
    printed_colours: str | None = None
    """Where they are not those of its cost."""
    power: int | None = None
    toughness: int | None = None
    """As printed, where they are plain numbers."""
    identity: str | None = None
    """The colour identity, if the card index knows it."""
    borrows: Borrowing | None = None
    uncounted_damage: str = ""
    """What its text does that `does` leaves out, and that could change only damage or life."""
    token: Token | None = None
    """What an extra row was made from, unless it is a `face_of` that row."""
    face_of: int | None = None

    @property
    def is_land(self) -> bool:
        return "Land" in self.types

    @property
    def is_modal(self) -> bool:
        """A spell with a land on its back."""
        return self.is_land and self.cost is not None

    @property
    def is_real(self) -> bool:
        return bool(self.aliases)

    @property
    def mana_value(self) -> int | None:
        """None where nothing is known about the cost."""
        if self.printed_value is not None:
            return self.printed_value
        if self.cost is not None:
            return self.cost.mana_value
        return 0 if self.is_land or self.identity is not None else None

    @property
    def colours(self) -> str:
        if self.printed_colours is not None:
            return self.printed_colours
        return self.cost.colours if self.cost else ""

    @property
    def out_of_library(self) -> int:
        """Mid-game: the copies that can no longer be drawn."""
        return self.drawn + self.gone + self.in_play

    @property
    def in_library(self) -> int:
        return self.have - self.out_of_library
