"""The steps for which the search's pruning is known to be sound. `soundness.py` finds them in a card's abilities."""

from dataclasses import dataclass
from typing import Literal

from deckodds.model.abilities import Reduction
from deckodds.model.condition import CardSet
from deckodds.model.mana import Cost, ManaChoices


@dataclass(frozen=True, slots=True)
class Having:
    """Between `low` and `high` of your other cards in play, or in hand, are in a set."""

    among: CardSet
    low: int = 1
    high: int | None = None
    in_hand: bool = False


@dataclass(frozen=True, slots=True)
class MakeMana:
    mana: ManaChoices


@dataclass(frozen=True, slots=True)
class MakeTreasure:
    """Each stays in play until it is used for one mana of any colour. It is no card, and is in no set."""

    count: int


@dataclass(frozen=True, slots=True)
class Draw:
    cards: int


@dataclass(frozen=True, slots=True)
class DrawUntil:
    hand_size: int


@dataclass(frozen=True, slots=True)
class Scry:
    """Any of the top cards go to the bottom, or out of the game for a surveil. The rest go back in any order."""

    cards: int
    banishes: bool = False


@dataclass(frozen=True, slots=True)
class Reorder:
    cards: int
    may_shuffle: bool = False


@dataclass(frozen=True, slots=True)
class Look:
    """Take up to `take` of the top cards. The rest go to the bottom, or out of the game."""

    cards: int
    take: int
    among: CardSet
    banishes: bool = False


@dataclass(frozen=True, slots=True)
class SearchLibrary:
    among: CardSet
    to: Literal["hand", "top", "play", "play tapped", "graveyard"] = "hand"


@dataclass(frozen=True, slots=True)
class PutIntoPlay:
    """You may put a card from your hand into play. It uses no land drop, and does its own steps."""

    among: CardSet
    tapped: bool = False


@dataclass(frozen=True, slots=True)
class PutBack:
    cards: int


@dataclass(frozen=True, slots=True)
class Discard:
    cards: int
    among: CardSet


@dataclass(frozen=True, slots=True)
class Sacrifice:
    """Cards in play, which you then no longer have. As a cost it takes others; later it may take the card itself."""

    cards: int
    among: CardSet


@dataclass(frozen=True, slots=True)
class ReturnToHand:
    """One of your cards in play, which may have to be the card itself."""

    among: CardSet


@dataclass(frozen=True, slots=True)
class Banish:
    cards: int


@dataclass(frozen=True, slots=True)
class DiscardHand:
    pass


@dataclass(frozen=True, slots=True)
class ShuffleHand:
    """A `ShuffleLibrary` always follows."""


@dataclass(frozen=True, slots=True)
class ShuffleLibrary:
    pass


@dataclass(frozen=True, slots=True)
class ExtraLand:
    pass


@dataclass(frozen=True, slots=True)
class NoMoreDraws:
    """For the rest of the turn, nothing that draws can be played or paid for, and other draw steps draw nothing."""


Effect = (
    MakeMana | MakeTreasure | Draw | DrawUntil | Scry | Reorder | Look | SearchLibrary | PutIntoPlay | PutBack | Discard
    | Sacrifice | ReturnToHand | Banish | DiscardHand | ShuffleHand | ShuffleLibrary | ExtraLand | NoMoreDraws
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class TapsFor:
    """A mana ability. A card with several uses one of them a turn."""

    mana: ManaChoices
    once: bool = False
    paying: Cost | None = None
    needs: tuple[Having, ...] = ()
    per: CardSet | None = None
    """It makes its mana once for each such card in play, itself included."""
    only_for: CardSet | None = None
    """The mana pays only for casting these cards."""


@dataclass(frozen=True, slots=True)
class SoundWay:
    """A `Way` in those steps."""

    extra_cost: Discard | Sacrifice | None
    effects: tuple[Effect, ...]
    taps: tuple[TapsFor, ...]
    reductions: tuple[Reduction, ...]
    enters_tapped: bool
    untapped_if: Having | None
    enchants: CardSet | None
    pay: Cost | None
    once_paid: tuple[Effect, ...]
    each_turn: tuple[Effect, ...]
    whenever: CardSet | None
    triggered: tuple[Effect, ...]
    once_a_turn: bool
    first_play: bool
    before_drawing: bool
