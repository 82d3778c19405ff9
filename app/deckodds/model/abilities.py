"""What a card does, as data built from a few primitives. The steps in docs/effects.md are shorthand for these."""

from dataclasses import dataclass
from typing import Literal

from deckodds.model.card_set import CardSet
from deckodds.model.mana import Cost

Location = Literal["library", "top", "bottom", "hand", "play", "played", "graveyard", "exile"]
"""`top` and `bottom` are the library's. A `played` card has done its work, and still counts as one that you have."""

Resource = Literal["land drops", "plays", "cards drawn", "draw bans"]
"""Numbers that start afresh each turn. `cards drawn` leaves out the turn's own draw."""

ManaChoices = tuple[tuple[str, ...], ...]
"""You pick one bundle. Each mana of a bundle is the colours that it may be: `R or G` is `(("RG",),)`.

A mana of no colours pays generic costs only.
"""

ITS_COLOURS = "*"
"""A mana of any colour that the card `produces` in this deck."""

ANY_COLOUR = "WUBRG"


@dataclass(frozen=True, slots=True)
class CardsIn:
    """How many of your cards are there. With no set, all of them."""

    location: Location
    among: CardSet | None = None


@dataclass(frozen=True, slots=True)
class Varying:
    """`plus + times * of`, and never below 0."""

    of: CardsIn | Resource
    times: int = 1
    plus: int = 0


Amount = int | Varying


@dataclass(frozen=True, slots=True)
class Check:
    """A number is between `low` and `high`. A count of cards leaves out the card that asks."""

    of: CardsIn | Resource
    low: int = 1
    high: int | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """Cards go from one place to another, as many as there are. You pick them, unless they are simply the top ones.

    To move a card from the `library` is to search for it, which shuffles first. From `top` to `hand`, with no `look`,
    is a draw. A card that is put into play uses no land drop, and does its own effects.
    """

    source: Location
    target: Location
    amount: Amount = 1
    among: CardSet | None = None
    optional: bool = False
    """You may move fewer."""
    tapped: bool = False
    itself: bool = False
    look: int = 0
    """You pick from so many of the top cards, and the others go to `rest`."""
    rest: Location = "top"

    @property
    def draws(self) -> bool:
        return (self.source, self.target, self.look) == ("top", "hand", 0)


@dataclass(frozen=True, slots=True)
class Add:
    resource: Resource
    amount: Amount = 1


@dataclass(frozen=True, slots=True)
class AddMana:
    mana: ManaChoices
    times: Amount = 1
    only_for: CardSet | None = None
    """The mana pays only for casting these cards."""


@dataclass(frozen=True, slots=True)
class Create:
    token: "Token"
    amount: Amount = 1


@dataclass(frozen=True, slots=True)
class Shuffle:
    optional: bool = False


Effect = Move | Add | AddMana | Create | Shuffle


@dataclass(frozen=True, slots=True)
class On:
    """`turn` is each later turn, after its draw. `arrival` is another card of the set entering play or being cast."""

    event: Literal["turn", "arrival"]
    among: CardSet | None = None


@dataclass(frozen=True, slots=True)
class Ability:
    """With no trigger, it happens when you choose to pay for it."""

    effects: tuple[Effect, ...] = ()
    trigger: On | None = None
    cost: Cost | None = None
    taps: bool = False
    further_costs: tuple[Move, ...] = ()
    """Each must be done in full."""
    checks: tuple[Check, ...] = ()
    once_a_turn: bool = False
    """For all the copies together."""
    is_mana: bool = False
    """Its one effect adds mana, and it may be used while a cost is being paid. A creature must wait a turn for it."""


@dataclass(frozen=True, slots=True)
class Token:
    """It is no card, and is in no set."""

    name: str
    abilities: tuple[Ability, ...]


@dataclass(frozen=True, slots=True)
class Reduction:
    among: CardSet
    less: int


@dataclass(frozen=True, slots=True)
class Way:
    """One way to play a card. Most cards have one; a Pathway, or a spell with cycling, has two."""

    play: Ability = Ability()
    """Playing it from the hand. With no cost here, the card's own is paid."""
    cycles: bool = False
    """The card is discarded from the hand. That is no cast, and uses no land drop."""
    as_land: bool = False
    """The land face of a modal card."""
    abilities: tuple[Ability, ...] = ()
    """Those that it has while it is in play."""
    reductions: tuple[Reduction, ...] = ()
    enters_tapped: bool = False
    untapped_if: Check | None = None
    host: CardSet | None = None
    """It needs such a card in play, and makes mana at once only if one is still untapped."""

    @property
    def mana_abilities(self) -> tuple[Ability, ...]:
        return tuple(ability for ability in self.abilities if ability.is_mana)

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        """But for those of mana abilities."""
        return tuple(effect for each in (self.play, *self.abilities) if not each.is_mana for effect in each.effects)

    @property
    def lasts(self) -> bool:
        """Whether its abilities keep it in play."""
        return bool(self.abilities or self.reductions)

    @property
    def searches(self) -> bool:
        return any(isinstance(effect, Move) and effect.source == "library" for effect in self.all_effects)


USE_UP = Move("play", "played", itself=True)
WHOLE_HAND = Varying(CardsIn("hand"))


def mana_ability(
    mana: AddMana, once: bool = False, cost: Cost | None = None, checks: tuple[Check, ...] = ()
) -> Ability:
    return Ability((mana,), cost=cost, taps=True, further_costs=(USE_UP,) * once, checks=checks, is_mana=True)


def mana_made(ability: Ability) -> AddMana:
    """By a mana ability."""
    (mana,) = ability.effects
    assert isinstance(mana, AddMana)
    return mana


TREASURE = Token("Treasure", (mana_ability(AddMana(((ANY_COLOUR,),)), once=True),))
