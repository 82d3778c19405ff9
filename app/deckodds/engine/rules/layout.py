"""The tables that the kernel plays from. `tables/` fills them in; a field that names a row holds its index."""

from typing import Annotated, NamedTuple

from deckodds import limits
from deckodds.engine.rules.records import Byte, Short

NONE = -1
NO_LIMIT = 1 << 40

MOST_CARDS = limits.CARDS + 560
"""Commanders and tokens included."""
MOST_KINDS = 2 * limits.ROWS
MOST_FACES = 4_096
MOST_ABILITIES = 8_192
MOST_EFFECTS = 32_768
MOST_MANA_TYPES = 128
MOST_PARTS = 16_384
MOST_RESOURCES = limits.ROWS + 64

ZONES = 11
UNSEEN, TOP, BOTTOM, HAND, PLAY, STACK, SEEN, GRAVEYARD, EXILE, PRIZES, COMMAND = range(ZONES)
"""The first three are the library. `SEEN` holds cards that are being looked at, or are set aside for a mulligan."""
NOWHERE, PLAYED, LIBRARY, OFFERED, MADNESS = range(ZONES, ZONES + 5)
"""Where a token is until it is made; the graveyard, for a card that still counts; and three that only tables name."""

LIFE, DAMAGE, INFECTED, POISON, WINS, LOSSES, COMMANDER_DAMAGE, _, ENERGY, OPPONENTS, EXTRA_TURNS = range(11)
"""The resources that last. `INFECTED` is damage that cost no life, and each of two commanders has its own damage."""
LAND_DROPS, ONE_A_TURN, COMBATS, GRAVEYARD_BANS, FIRST_NAMED = range(EXTRA_TURNS + 1, EXTRA_TURNS + 6)
"""These, and those that a deck adds, start afresh each turn. `ONE_A_TURN` is spent by a Pokémon Supporter."""
NOTICED_RESOURCES = 28
X, THAT_MANY = -2, -3
"""Numbers that a resolving ability keeps for itself."""

STATS = 9
POWER, TOUGHNESS, ATTACKS, HASTE, DOUBLE_STRIKE, LIFELINK, INFECT, VIGILANCE, FROZEN = range(STATS)
"""A card's first marks add to these for the turn, and its next as many for good."""
ATTACKING, ARRIVED, USED, GROWTH, COUNTERS, MARKED, HOST, PLAYABLE, SINGLED_OUT, MARKS = range(
    2 * STATS, 2 * STATS + 10
)
"""`USED` has a bit for each limited ability, `GROWTH` is +1/+1 counters, and `HOST` is a card's number plus one."""
TAPPING = MARKS
FACTS = 9
PRINTED_POWER, PRINTED_TOUGHNESS, MANA_VALUE, CARD_TYPES, DEVOTION = range(MARKS + 1, MARKS + 6)
"""Measures that a kind has wherever it is. There is a devotion for each colour."""

# Filters, as bits. `model/abilities.py` explains them, but for the last: the card could be made to attack now.
IT, THAT, ITS_HOST, OTHER, NOT_THAT, IS_TAPPED, IS_UNTAPPED, IS_ATTACKING = (1 << bit for bit in range(8))
IS_TOKEN, IS_NONTOKEN, WITHIN_X, EXACTLY_X, SHARING_X, NAMED, NEW_NAME, IS_ABLE = (1 << bit for bit in range(8, 16))
PRONOUNS = IT | THAT | ITS_HOST

# Events, as bits.
UPKEEP, MAIN, COMBAT, SECOND_MAIN, END, ARRIVAL, ENTERS, CASTING, DIES, LEAVES = (1 << bit for bit in range(10))
SACRIFICED, DISCARDED, MILLED, DRAWN, TARGETED, ATTACKER, ATTACK, HIT, LIFE_GAINED, DAMAGE_DEALT = (
    1 << bit for bit in range(10, 20)
)

# What an effect does: to the cards that it selects, to the game, to the order of effects, and to the turn.
MOVE, MODIFY, PICK, OFFER = range(4)
ADD, ADD_MANA, CREATE, BECOME, SHUFFLE, PAY, MEET_GOAL, ARRIVE, ANNOUNCE, LATER = range(4, 14)
CHOOSE, CHOOSE_X, RESPOND, KEEP, JUMP, COUNT_LAPS, LAP = range(14, 21)
TAP_FOR_MANA, PHASE, DECLARE, STRIKE, END_TURN, BEGIN_TURN, DEAL = range(21, 28)

YOU, OPPONENT, CHANCE = range(3)
SORCERY_SPEED, INSTANT_SPEED, MANA_SPEED = range(3)

# What a part of a question tests.
COUNT, CAST, DAMAGED, VICTORY, DISTINCT, PIECE, SOME, AT_ONCE = range(8)


class Span(NamedTuple):
    """Rows `start` to `stop - 1` of a table."""

    start: int = 0
    stop: int = 0


class Selector(NamedTuple):
    zone: int = NONE
    among: int = NONE
    """Here and below, a set: where its row of `Rules.is_member` starts. `NONE` is any card."""
    only: int = 0
    zones: int = 0
    """As bits, where the card of a pronoun may be."""


class Amount(NamedTuple):
    """`sign * max(0, (plus + times * number) // over)`, for a resource or for cards. With no `times`, just `plus`."""

    plus: int = 0
    times: int = 0
    resource: int = NONE
    cards: Selector = Selector()
    measure: int = NONE
    is_greatest: bool = False
    over: int = 1
    sign: int = 1


class CheckRow(NamedTuple):
    amount: Amount
    low: int
    high: int


class Effect(NamedTuple):
    does: int
    amount: Amount = Amount()
    checks: Span = Span()
    """It is skipped unless these hold."""
    cards: Selector = Selector()
    target: int = NONE
    subject: int = NONE
    """The resource, mark, price, part, face or speed that it is about."""
    value: Amount = Amount()
    """What is added to a mark."""
    spell: int = NONE
    x_price: int = 0
    """The generic mana that each point of X adds to the price. Delve's is -1."""
    rows: Span = Span()
    """Its bundles, its options among the abilities, or its delayed effects."""
    jump: int = 0
    events: int = 0
    chooser: int = YOU
    is_optional: bool = False
    is_cost: bool = False
    ends_game: bool = False
    """A payment that settles the question, so that it does not matter how it is made."""
    sets_that: bool = False
    enters_tapped: bool = False


class ManaType(NamedTuple):
    colours: int
    """As bits. Only colours that some cost asks for are told apart."""
    only_for: int
    lasts: bool = False
    """It stands for an untapped source, and so is still there in the next phase."""


class ManaRow(NamedTuple):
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


class PriceRow(NamedTuple):
    generic: int
    pips: int
    needs: Span
    first_pip: int
    """The colours that pay it."""
    rest: int
    """The price without that pip."""


class AbilityRow(NamedTuple):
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
    taps: bool = False
    must_be_ready: bool = False
    waits_on_stack: bool = False
    """Its card leaves the hand while its costs are paid."""
    is_play: bool = False
    """It may be used on an exiled card that is playable."""
    is_land_drop: bool = False
    adds_a_permanent: bool = False
    """One that is sure to stay."""
    speed: int = SORCERY_SPEED
    limit: int = 0
    """Its bit of `USED`."""
    discount: Amount = Amount()
    """The most that delve could pay."""
    jump: int = 0
    """For an option of a choice, to where its effects are."""


class ManaAbility(NamedTuple):
    price: int
    bundle: int
    times: Amount
    checks: Span
    life: int
    taps: bool
    worst_status: int
    leaves_for: int


class Trigger(NamedTuple):
    event: int
    zone: int
    cards: Selector
    checks: Span
    limit: int
    effects: Span
    is_plain: bool
    """It holds no choice and no chance, and so goes before those that triggered with it."""


class TallyRow(NamedTuple):
    """A resource that counts events."""

    event: int
    cards: Selector
    resource: int


class ReductionRow(NamedTuple):
    among: int
    less: Amount
    checks: Span


class BoostRow(NamedTuple):
    stat: int
    cards: Selector
    amount: Amount
    checks: Span


class FaceRow(NamedTuple):
    """A card as it was played."""

    kind: int
    effects: Span
    is_plain: bool
    untapped_if: Span
    untapped_by: Span
    """Checks of which any one overrules whatever would have it enter tapped."""
    host: int
    host_colour: int
    """A colour bit that no cost asks for, and that marks the hosts' mana in the pool."""
    plain_mana: int
    """A bundle that goes straight to the pool, since nothing is gained by waiting to tap for it."""
    spilt_mana: int
    """The same, as mana that does not last."""
    mana_abilities: Span
    worst_status: int
    """In which any of those can be used."""
    abilities: Span
    triggers: Span
    reductions: Span
    boosts: Span
    stats: Annotated[list[int], STATS]
    first_growth: Amount
    first_counters: Amount
    stays: bool
    is_land: bool
    is_creature: bool
    is_aura: bool
    enters_tapped: bool
    must_wait: bool
    notes_arrival: bool


class KindRow(NamedTuple):
    """Cards that play alike, and that no set tells apart."""

    cards: Span
    abilities: Span
    """In the hand."""
    afar: Span
    """In the graveyard and in exile."""
    offers: Span
    entries: Span
    """The faces with which it may be put into play."""
    triggers: Span
    """In the graveyard."""
    reductions: Span
    """Of its own cost."""
    facts: Annotated[list[int], FACTS]
    is_asked: bool


class PartRow(NamedTuple):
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
    pile: int = NONE
    """The one zone whose cards it counts as they are now, tokens included. It then has no links."""
    is_momentary: bool = False
    """It is within `at once`."""


class GoalRow(NamedTuple):
    parts: Span
    given: Span
    abilities: Span
    """Those that pay for a bare cost."""
    last_turn: int
    deadlines: int
    """As bits."""


class AttemptRow(NamedTuple):
    keeping: Annotated[list[Span], limits.HAND_SIZE + 1]
    """What follows a keep, by the lands in the hand."""
    allows: Annotated[list[Byte], limits.HAND_SIZE + 1]
    """Whether the keep rule lets such a hand be kept."""


class OpeningRow:
    effects: Span
    mulligan: Span
    """What follows when the hand is not kept."""
    after_setting_aside: Span
    hand_size: int
    attempt_count: int
    attempts: Annotated[list[AttemptRow], limits.HAND_SIZE + 2]
    keep_rule: Span
    is_free_to_choose: bool
    must_hold: Selector
    lands: Selector
    """Or the other cards that the start counts in a hand."""
    weighed_attempts: int
    offered: Annotated[list[float], limits.HAND_SIZE + 1]
    """By the number of those cards, the chance that a hand dealt for one of the first so many attempts stands."""


class Rules:
    library: int
    """Cards are numbered: the library, those in hand and in play mid-game, the commanders, and then tokens."""
    hand_stop: int
    play_stop: int
    cards: int
    kind_count: int
    wanted_colours: int
    mana_type_count: int
    resource_count: int
    history_size: int
    has_held_sources: bool
    """Whether any source of mana is not plain."""
    has_reductions: bool
    has_phases: bool
    """Whether mana that is not spent can be lost within a turn."""
    has_frail_creatures: bool
    may_loop: bool
    """Whether a player could come back to a position."""
    has_moments: bool
    """Whether the question is judged each time that something has resolved."""
    judges_every_move: bool
    plays_from_afar: bool
    loses_by_drawing: bool
    bans_first_one_a_turn: bool
    live_stats: int
    boosted: int
    """As bits, the stats that matter, and those that one card in play may add to another's or to its own."""
    watched: int
    """The events that anything triggers on or counts."""
    watched_from_afar: int
    noticed_count: int
    noticed: Annotated[list[int], NOTICED_RESOURCES]
    """Those of the first resources that are worth a player's notice."""
    tally_count: int
    life: int
    opponents: int
    combats: int
    goal: GoalRow
    opening: OpeningRow
    first_turn: Span
    later_turn: Span
    combat: Span
    attackers: Selector
    end_of_turn: Span
    end_step: Span
    taps_at_once: bool
    """Whether a turn starts by tapping the plain sources, or leaves that to its effects."""
    kind_of: Annotated[list[Short], MOST_CARDS]
    name_of: Annotated[list[Short], MOST_CARDS]
    kinds: Annotated[list[KindRow], MOST_KINDS]
    faces: Annotated[list[FaceRow], MOST_FACES]
    abilities: Annotated[list[AbilityRow], MOST_ABILITIES]
    mana_abilities: Annotated[list[ManaAbility], 8_192]
    effects: Annotated[list[Effect], MOST_EFFECTS]
    checks: Annotated[list[CheckRow], 16_384]
    triggers: Annotated[list[Trigger], 4_096]
    tallies: Annotated[list[TallyRow], 1_024]
    reductions: Annotated[list[ReductionRow], 4_096]
    boosts: Annotated[list[BoostRow], 4_096]
    mana_types: Annotated[list[ManaType], MOST_MANA_TYPES]
    mana: Annotated[list[ManaRow], 16_384]
    bundles: Annotated[list[Bundle], 8_192]
    prices: Annotated[list[PriceRow], 16_384]
    needs: Annotated[list[Need], 65_536]
    parts: Annotated[list[PartRow], MOST_PARTS]
    links: Annotated[list[Short], 1 << 18]
    is_member: Annotated[list[Byte], 1 << 20]
