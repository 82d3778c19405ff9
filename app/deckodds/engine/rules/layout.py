"""The tables that the kernel plays from. `rulebook.py` fills them in; a field that names a row holds its index."""

from typing import Annotated, NamedTuple

from deckodds import limits
from deckodds.engine.rules.records import Byte, Short

NONE = -1
NO_LIMIT = 1 << 40

MOST_CARDS = limits.CARDS + 560
"""Commanders and tokens included."""
MOST_KINDS = limits.ROWS + 16
MOST_FACES = 4_096
MOST_ABILITIES = 8_192
MOST_EFFECTS = 32_768
MOST_MANA_TYPES = 128
MOST_PARTS = 16_384
MOST_RESOURCES = limits.ROWS + 16

ZONES = 12
UNSEEN, TOP, BOTTOM, HAND, PLAY, PLAYED, STACK, SEEN, GRAVEYARD, EXILE, PRIZES, COMMAND = range(ZONES)
"""The first three are the library. `SEEN` holds cards that are being looked at, or are set aside for a mulligan."""
NOWHERE = ZONES
"""Where a token is when it does not exist."""

LAND_DROPS, ONE_A_TURN, EXTRA_TURNS = range(3)
"""The first resources. `ONE_A_TURN` is spent by a Pokémon Supporter."""

# What an effect does.
MOVE, ADD, ADD_MANA, CREATE, SHUFFLE, PAY, MEET_GOAL, ARRIVE, RESPOND, TAP_FOR_MANA, END_TURN, DEAL, KEEP = range(13)

# What a part of a question tests.
COUNT, CAST, DISTINCT, PIECE, SOME = range(5)

EACH_TURN, ON_ARRIVAL = range(2)


class Span(NamedTuple):
    """Rows `start` to `stop - 1` of a table."""

    start: int = 0
    stop: int = 0


class Amount(NamedTuple):
    """`plus`, and `times` a resource or a count of cards."""

    plus: int = 0
    times: int = 0
    resource: int = NONE
    zone: int = NONE
    among: int = NONE
    """Here and below, a set: where its row of `Rules.is_member` starts. `NONE` is any card."""


class Check(NamedTuple):
    amount: Amount
    low: int
    high: int


class Effect(NamedTuple):
    does: int
    amount: Amount = Amount()
    checks: Span = Span()
    """It is skipped unless these hold."""
    source: int = NONE
    target: int = NONE
    among: int = NONE
    subject: int = NONE
    """The resource, token, price, part or face that it is about."""
    spell: int = NONE
    bundles: Span = Span()
    is_optional: bool = False
    is_cost: bool = False
    ends_game: bool = False
    """A payment that settles the question, so that it does not matter how it is made."""
    moves_itself: bool = False
    enters_tapped: bool = False


class ManaType(NamedTuple):
    colours: int
    """As bits. Only colours that some cost asks for are told apart."""
    only_for: int


class Mana(NamedTuple):
    type: int
    number: int


class Bundle(NamedTuple):
    mana: Span
    total: int
    colours: int
    only_for: int


class Need(NamedTuple):
    """So many mana must each have one of these colours. A price is payable if all its needs are (Hall's theorem)."""

    colours: int
    number: int


class Price(NamedTuple):
    generic: int
    pips: int
    needs: Span
    first_pip: int
    """The colours that pay it."""
    rest: int
    """The price without that pip."""


class Ability(NamedTuple):
    """Something that a player may choose to do."""

    zone: int
    price: int
    effects: Span
    """Its costs come first."""
    checks: Span
    spell: int
    """The kind that it casts, for reductions and restricted mana."""
    goal: int
    """The part of the question that it pays for."""
    face: int
    taps: bool
    must_be_ready: bool
    waits_on_stack: bool = False
    """Its card leaves the hand while its costs are paid."""


class ManaAbility(NamedTuple):
    face: int
    price: int
    bundle: int
    times: Amount
    checks: Span
    leaves_for: int


class Trigger(NamedTuple):
    event: int
    among: int
    effects: Span


class Reduction(NamedTuple):
    among: int
    less: int


class Face(NamedTuple):
    """A card as it was played."""

    kind: int
    effects: Span
    untapped_if: Span
    host: int
    host_colour: int
    """A colour bit that no cost asks for, and that marks the hosts' mana in the pool."""
    plain_mana: int
    """A bundle that goes straight to the pool, since nothing is gained by waiting to tap for it."""
    mana_abilities: Span
    abilities: Span
    triggers: Span
    reductions: Span
    stays: bool
    is_land: bool
    enters_tapped: bool
    must_wait: bool


class Kind(NamedTuple):
    """Cards that play alike, and that no set tells apart."""

    cards: Span
    abilities: Span
    entries: Span
    """The faces with which it may be put into play."""
    is_asked: bool


class Part(NamedTuple):
    """Of a question. Its own parts come before it, and only leaves are negated."""

    test: int
    turn: int = 0
    low: int = 0
    high: int = NO_LIMIT
    zones: int = 0
    """As bits."""
    among: int = NONE
    links: Span = Span()
    """The cards that a leaf counts, or else its own parts."""
    is_negated: bool = False
    may_end_early: bool = False
    """Once it holds, passing keeps it so."""


class Goal(NamedTuple):
    parts: Span
    given: Span
    abilities: Span
    """Those that pay for a bare cost."""
    last_turn: int
    deadlines: int
    """As bits."""


class Attempt(NamedTuple):
    keeping: Annotated[list[Span], limits.HAND_SIZE + 1]
    """What follows a keep, by the lands in the hand."""
    allows: Annotated[list[Byte], limits.HAND_SIZE + 1]
    """Whether the keep rule lets such a hand be kept."""


class Opening:
    effects: Span
    mulligan: Span
    """What follows when the hand is not kept."""
    after_setting_aside: Span
    hand_size: int
    attempt_count: int
    attempts: Annotated[list[Attempt], limits.HAND_SIZE + 2]
    keep_rule: Span
    is_free_to_choose: bool
    must_hold: int
    lands: int
    smooths: bool
    offered: Annotated[list[float], limits.HAND_SIZE + 1]
    """By its lands, the chance that the smoother lets a dealt hand through."""


class Rules:
    library: int
    """Cards are numbered: the library, those in hand and in play mid-game, the commanders, and then tokens."""
    hand_stop: int
    play_stop: int
    cards: int
    token_kinds: int
    kind_count: int
    wanted_colours: int
    mana_type_count: int
    resource_count: int
    history_size: int
    has_held_sources: bool
    """Whether any source of mana is not plain."""
    has_triggers: bool
    has_reductions: bool
    goal: Goal
    opening: Opening
    first_draw: Span
    later_draw: Span
    end_of_turn: Span
    tap_for_mana: Span
    shuffle: Span
    respond: Span
    bans_first_one_a_turn: bool
    kind_of: Annotated[list[Short], MOST_CARDS]
    kinds: Annotated[list[Kind], MOST_KINDS]
    faces: Annotated[list[Face], MOST_FACES]
    abilities: Annotated[list[Ability], MOST_ABILITIES]
    mana_abilities: Annotated[list[ManaAbility], 8_192]
    effects: Annotated[list[Effect], MOST_EFFECTS]
    checks: Annotated[list[Check], 16_384]
    triggers: Annotated[list[Trigger], 4_096]
    reductions: Annotated[list[Reduction], 4_096]
    mana_types: Annotated[list[ManaType], MOST_MANA_TYPES]
    mana: Annotated[list[Mana], 16_384]
    bundles: Annotated[list[Bundle], 8_192]
    prices: Annotated[list[Price], 16_384]
    needs: Annotated[list[Need], 65_536]
    parts: Annotated[list[Part], MOST_PARTS]
    links: Annotated[list[Short], 1 << 18]
    is_member: Annotated[list[Byte], 1 << 20]
