"""What a card does, as data built from a few primitives. The steps in docs/steps.md are shorthand for these."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from deckodds.model.condition import CardSet
from deckodds.model.mana import Cost, ManaChoices

Location = Literal["library", "top", "bottom", "seen", "hand", "play", "played", "graveyard", "exile", "command", "any"]
"""`top` and `bottom` are the library's, and `seen` holds cards that are being looked at. A `played` card has done its
work: it is in the graveyard, and still counts as one that you have."""

Filter = Literal[
    "it", "that", "host", "other", "not that", "tapped", "untapped", "attacking", "token", "nontoken",
    "within X", "exactly X", "sharing X", "named", "new name",
]  # fmt: skip
"""`it` is the card whose ability this is, and `host` the one that it is attached to. `that` is the card last picked,
moved or made, or else the one that set off the trigger. The X filters are of mana value, and each card that is
`sharing X` uses some of it up. `named` cards have the name that was picked, and no `seen` card has a `new name`."""

Filters = frozenset[Filter]
IT: Filters = frozenset({"it"})
THAT: Filters = frozenset({"that"})
PRONOUNS: Filters = frozenset({"it", "that", "host"})

Stat = Literal[
    "power", "toughness", "attacks", "haste", "double strike", "lifelink", "infect", "vigilance", "frozen",
    "+1/+1 counters", "counters", "marked",
]  # fmt: skip
"""Numbers that a card has. Only one that `attacks` may, and a `frozen` one does not untap."""
Measure = Stat | Literal["mana value", "card types", "W", "U", "B", "R", "G"]
"""A colour is the card's devotion to it. `card types` counts each type once, however many cards have it."""

Resource = Literal[
    "life", "damage", "poison", "energy", "opponents", "wins", "losses", "extra turns",
    "land drops", "one a turn", "combats", "plays", "cards drawn", "draw bans", "skipped draws", "graveyard bans",
    "X", "that many",
]  # fmt: skip
"""Those from `land drops` on start afresh each turn, and the last two with each ability. `damage` includes life lost,
`cards drawn` leaves out the turn's own draw, and `that many` is the number of cards last moved."""

Event = Literal[
    "upkeep", "turn", "combat", "second main", "end", "arrival", "enters", "cast", "dies", "leaves", "sacrificed",
    "discarded", "milled", "drawn", "targeted", "attacks", "attack", "hits", "life gained", "damage dealt",
]  # fmt: skip
"""`turn` is the start of the first main phase. `arrival` is another card entering play, or a spell having resolved.
`attack` happens once, however many cards attack. `hits`, `life gained` and `damage dealt` set X to their amount."""
ITS_COLOURS = "*"
"""A mana of any colour that the card `produces` in this deck."""
ALL = 10_000
"""As many cards as there are."""


@dataclass(frozen=True, slots=True)
class CardsIn:
    """Some of your cards. As a number it is how many there are, or else the sum of their `measure`."""

    location: Location
    among: CardSet | None = None
    only: Filters = frozenset()
    measure: Measure | None = None
    greatest: bool = False
    """Of the measures, in place of their sum."""


@dataclass(frozen=True, slots=True)
class On:
    """An event, of such a card. As a number it is how often that has happened this turn, or by how much."""

    event: Event
    among: CardSet | None = None
    only: Filters = frozenset()


Quantity = CardsIn | On | Resource


@dataclass(frozen=True, slots=True)
class Varying:
    """`(plus + times * of) // over`, never below 0, and then `negated` or not."""

    of: Quantity
    times: int = 1
    plus: int = 0
    over: int = 1
    negated: bool = False


Amount = int | Varying


@dataclass(frozen=True, slots=True)
class Check:
    """A number is between `low` and `high`."""

    of: Quantity
    low: int = 1
    high: int | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """Cards go from one place to another, as many as there are. They are picked, unless they are simply the top ones.

    To move a card from the `library` is to search for it, which shuffles first. From `top` to `hand`, with no `look`,
    is a draw, from `play` to `graveyard` a sacrifice, and from `hand` to `graveyard` a discard. A card that is put into
    play uses no land drop, and does its own effects.
    """

    source: Location
    target: Location
    amount: Amount = 1
    among: CardSet | None = None
    optional: bool = False
    """You may move fewer."""
    tapped: bool = False
    only: Filters = frozenset()
    look: int = 0
    """You pick from so many of the top cards, and the others go to `rest`."""
    rest: Location = "top"
    chooser: Literal["you", "opponent", "chance"] = "you"
    playable: int = 0
    """The turns, this one first, in which the cards may be played from exile."""
    is_destroyed: bool = False
    """It dies without being sacrificed."""

    @property
    def draws(self) -> bool:
        return (self.source, self.target, self.look) == ("top", "hand", 0)

    @property
    def cards(self) -> CardsIn:
        return CardsIn(self.source, self.among, self.only)


@dataclass(frozen=True, slots=True)
class Pick:
    """You pick one card, which is then `that`. A spell or an ability that is paid for needs its targets to be there."""

    cards: CardsIn
    is_target: bool = False
    optional: bool = False
    names_it: bool = False


@dataclass(frozen=True, slots=True)
class Modify:
    """Adds to a stat of so many cards. Counters and marks stay, and the others last the turn unless `lasting`.

    `tapped` by 1 taps and by -1 untaps. `attached` makes the card the host of this ability's own.
    """

    cards: CardsIn
    change: Stat | Literal["tapped", "attached"]
    amount: Amount = 1
    number: Amount = ALL
    lasting: bool = False


@dataclass(frozen=True, slots=True)
class Add:
    """To `X`, it replaces the number."""

    resource: Resource
    amount: Amount = 1


@dataclass(frozen=True, slots=True)
class AddMana:
    mana: ManaChoices
    times: Amount = 1
    only_for: CardSet | None = None
    """The mana pays only for casting these cards."""


@dataclass(frozen=True, slots=True)
class Token:
    """A token, or another face of a card. A deck gives each a row of its own, which sets count by these facts."""

    name: str
    types: tuple[str, ...]
    does: str = ""
    colours: str = ""
    power: int | None = None
    toughness: int | None = None


@dataclass(frozen=True, slots=True)
class Create:
    token: Token | None
    """With none, a copy of `that`."""
    amount: Amount = 1
    tapped: bool = False
    attacking: bool = False
    attached: bool = False
    """To `that`."""


@dataclass(frozen=True, slots=True)
class Become:
    """The card takes another face. `anew`, it does so as if it had just entered."""

    face: Token | None
    """With none, a copy of `that`."""
    anew: bool = False


@dataclass(frozen=True, slots=True)
class Shuffle:
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Choose:
    """One of the options whose checks hold and whose costs can be paid: the first such if `forced`, else your pick."""

    options: tuple["Ability", ...]
    forced: bool = False


@dataclass(frozen=True, slots=True)
class Repeat:
    """So many times; or once, and then again until the checks hold or the top of the library has nothing to give."""

    effects: tuple["Effect", ...]
    times: Amount | None = None
    until: tuple[Check, ...] = ()


@dataclass(frozen=True, slots=True)
class Later:
    """A delayed trigger, for that step's next time or a later one. It remembers `that` and X."""

    event: Literal["upkeep", "end"]
    effects: tuple["Effect", ...]
    turns: int = 1


@dataclass(frozen=True, slots=True)
class Offer:
    """You may cast one of these cards now: without paying, or else by its madness."""

    cards: CardsIn
    by_madness: bool = False


@dataclass(frozen=True, slots=True)
class Grant:
    """These cards have the gift's abilities and castings too: for the turn as an effect, else while this is in play."""

    among: CardSet
    gift: "Way"


Effect = Move | Pick | Modify | Add | AddMana | Create | Become | Shuffle | Choose | Repeat | Later | Offer | Grant


@dataclass(frozen=True, slots=True)
class Ability:
    """With no trigger, it happens when you choose to pay for it."""

    effects: tuple[Effect, ...] = ()
    trigger: On | None = None
    cost: Cost | None = None
    taps: bool = False
    further_costs: tuple[Move | Modify | Add, ...] = ()
    """Each must be done in full."""
    checks: tuple[Check, ...] = ()
    once_a_turn: bool = False
    """A card's own play is limited for all its copies together, and any other ability for each."""
    is_mana: bool = False
    """Its one effect adds mana, and it may be used while a cost is being paid."""
    must_be_ready: bool = False
    """A creature must wait a turn for it."""
    is_instant: bool = False
    is_loyalty: bool = False
    """A card uses one of those a turn."""
    zone: Literal["play", "hand", "graveyard"] = "play"


@dataclass(frozen=True, slots=True)
class Casting:
    """Another way to pay for a spell, or another place to play the card from."""

    name: str
    zone: Literal["hand", "graveyard", "exile", "offer", "madness"] = "hand"
    cost: Cost | None = None
    """In place of the card's own."""
    extra_cost: Cost | None = None
    further_costs: tuple[Move | Modify | Add, ...] = ()
    checks: tuple[Check, ...] = ()
    effects: tuple[Effect, ...] = ()
    """They happen just before the card's own."""
    exiles: bool = False
    """The spell does not go to the graveyard."""


@dataclass(frozen=True, slots=True)
class Reduction:
    """Of the generic part of a cost. With no set, of the card's own."""

    among: CardSet | None
    less: Amount
    checks: tuple[Check, ...] = ()


@dataclass(frozen=True, slots=True)
class Boost:
    """Adds to a stat of these cards, while this one is in play."""

    cards: CardsIn
    stat: Stat
    amount: Amount = 1
    checks: tuple[Check, ...] = ()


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
    reductions: tuple[Reduction, ...] = ()
    enters_tapped: bool = False
    untapped_if: Check | None = None
    host: CardSet | None = None
    """It needs such a card in play, and makes mana at once only if one is still untapped."""
    boosts: tuple[Boost, ...] = ()
    grants: tuple[Grant, ...] = ()
    castings: tuple[Casting, ...] = ()
    enters_with: tuple[Modify, ...] = ()
    """Counters."""
    helpers: frozenset[Literal["convoke", "improvise", "delve"]] = frozenset()
    types: tuple[str, ...] = ()
    """Of a half that has its own, such as an Adventure."""
    is_cast: bool = True
    """Otherwise it is cast only to meet a question, as a spell with no target is."""
    untapped_by: tuple[Check, ...] = ()
    """While any of these holds, nothing makes it enter tapped."""
    enters_untapped: bool = False
    extra_mana: ManaChoices = ()
    """For each tap. `ITS_COLOURS` is one more of what was made. This field and the last are for a `Grant`."""

    @property
    def mana_abilities(self) -> tuple[Ability, ...]:
        return tuple(ability for ability in self.abilities if ability.is_mana)

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        """Those within others too, but not those of mana abilities."""
        own = [effect for each in (self.play, *self.abilities) if not each.is_mana for effect in each.effects]
        return tuple(within((*own, *(effect for casting in self.castings for effect in casting.effects))))

    @property
    def lasts(self) -> bool:
        """Whether its abilities keep it in play."""
        in_play = any(each.zone == "play" and each.trigger != WHEN_CAST for each in self.abilities)
        return in_play or any(each.among for each in self.reductions) or bool(self.boosts or self.grants)

    @property
    def searches(self) -> bool:
        return any(isinstance(effect, Move) and effect.source == "library" for effect in self.all_effects)


ITSELF = CardsIn("play", only=IT)
USE_UP = Move("play", "played", only=IT)
WHOLE_HAND = Varying(CardsIn("hand"))
X = Varying("X")
WHEN_CAST = On("cast", only=IT)
TREASURE = Token("Treasure", ("Artifact", "Treasure"), "taps once for any")


def within(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    """Each effect, and then those that it holds. A choice holds its options' costs too."""
    for effect in effects:
        yield effect
        if isinstance(effect, Choose):
            for option in effect.options:
                yield from within((*option.further_costs, *option.effects))
        elif isinstance(effect, Repeat | Later):
            yield from within(effect.effects)


def mana_ability(
    mana: AddMana, once: bool = False, cost: Cost | None = None, checks: tuple[Check, ...] = ()
) -> Ability:
    return Ability((mana,), None, cost, True, (USE_UP,) * once, checks, is_mana=True, must_be_ready=True)


def mana_made(ability: Ability) -> AddMana:
    """By a mana ability."""
    (mana,) = ability.effects
    assert isinstance(mana, AddMana)
    return mana
