"""A game in progress."""

from typing import Annotated

from deckodds import limits
from deckodds.engine.play.simulator.rules import (
    MOST_CARDS,
    MOST_ENTRIES,
    MOST_KINDS,
)

MOST_MANA = 512
MOST_OPTIONS = 2_048
MOST_PENDING = 512
MOST_FORKS = 256
MOST_EVENTS = 16_384
MOST_LESSONS = 1 << 19

# Where a card is. You have those from HAND on.
UNSEEN, TOP, BOTTOM, ASIDE, PRIZED, GONE, COMMAND, HAND, IN_PLAY, PLAYED = range(10)

# What the log records: `Happening`, in its order, and then the marks that part the events and the turns.
MULLIGAN, KEEP, DREW, LAND, SPELL, CYCLE, PAY, GOAL, MANA, TREASURES, SAW, TOOK, FOUND, INTO_PLAY = range(14)
PUT_ON_TOP, PUT_ON_BOTTOM, RETURNED, DISCARDED, SACRIFICED, BANISHED, SHUFFLED = range(14, 21)
ENTERED_TAPPED, ENDS_IN_HAND, ENDS_IN_PLAY, TURN_ENDS = range(21, 25)


Cards = Annotated[list[int], MOST_CARDS]


class CardState:
    zone: int
    play: int
    had: int
    """A bit for each past deadline at which you had it."""
    was_out: int
    """A bit for each past deadline at which it was out of the library."""
    serves: int
    """The piece that it fills, while a `+` is judged."""
    is_listed: bool
    is_tapped: bool
    is_waiting: bool


class Mana:
    pays: int
    source: int
    only_for: int
    stage: int
    """0 is in the pool. Mana of stage n is made by the nth special source, and can pay only for later ones."""
    is_once: bool
    spent_on: int
    missed: int
    reached_from: int


class Pip:
    symbol: int
    stage: int
    paid_by: int


class Source:
    """A card in play whose mana takes a choice, a cost or a condition."""

    card: int
    choice: int
    choices: int


class Option:
    code: int
    """The same for the same choice in any game."""
    score: int
    card: int
    play: int
    part: int


class Pending:
    step: int
    stop: int


class Standing:
    """How one part of the question stands."""

    lacks: int
    """Roughly, the cards and payments that it still takes. 0: it holds."""
    slack: int
    """How much further off it is than the nearest alternative. NONE: it is not wanted."""
    is_paid: bool
    is_short: bool
    reached_from: int
    reached_by: int


class Outlook:
    """What the player is short of. `outlook.py` works it out."""

    aim: int
    aim_kind: int
    turns_left: int
    pieces_missing: int
    need_mana: int
    need_lanes: int
    board_mana: int
    board_lanes: int
    """With `board_mana`, what the cards in play will make for the aim."""
    mana_short: int
    lanes_short: int
    shortfall: int
    lands_suffice: bool
    drops: int
    lands_held: int
    ramp_held: int
    ramp_lanes: int
    digs_held: int
    reach: int
    """The mana that the cards in play and the lands in hand will make."""
    dearest_helper: int
    colours_lacking: int
    helper_colours: int


class HandTotals:
    """The sum of `Held` over the hand."""

    land_cards: int
    land_tags: int
    lands: int
    extra_mana: int
    untapped: int
    varying: int
    colours: int
    helpers: int
    diggers: int
    burst: int


class Fork:
    """One option at one choice of a practice game."""

    choice: int
    option: int
    is_rule: bool
    was_taken: bool
    won: bool
    keys: Annotated[list[int], 3]


class Lesson:
    key: int
    games: float
    gained: float
    differed: float


class Event:
    what: int
    card: int
    detail: int


class Game:
    random: int
    work: int
    work_limit: int
    turn: int
    open_turn: int
    """The first turn that has not been judged."""
    attempt: int
    is_stale: bool
    """The question must be judged again."""
    listed_count: int
    asked_count: int
    hand_count: int
    board_count: int
    top_count: int
    bottom_count: int
    shown_count: int
    unseen: int
    held: HandTotals
    land_drops: int
    treasures: int
    plays_made: int
    has_drawn: bool
    draws_locked: bool
    one_a_turn_used: bool
    turn_stamp: int
    """Different for each turn of each game."""
    board_mana: int
    board_lanes: int
    board_colours: int
    special_sources: int
    most_off: int
    """What all the reductions in play add up to."""
    watchers: int
    payables: int
    pool_count: int
    holds_restricted_mana: bool
    mana_count: int
    pip_count: int
    lanes_left: int
    source_count: int
    option_count: int
    pending_count: int
    wanted_count: int
    idea_count: int
    outlook: Outlook
    uses_lessons: bool
    lesson_mask: int
    notes_forks: bool
    forks_in_play: bool
    choices_made: int
    forced_choice: int
    forced_option: int
    fork_count: int
    games_gained: int
    """In practice: the games won less those lost, where a lesson overruled a rule."""
    is_logged: bool
    event_count: int
    state: Annotated[list[CardState], MOST_CARDS]
    listed: Cards
    """Every card that has left the library in this game."""
    asked: Cards
    """Those of them that the question counts."""
    hand: Cards
    board: Cards
    top: Cards
    """Known cards on top of the library. The last is drawn first."""
    bottom: Cards
    shown: Cards
    """The cards among which a step is choosing."""
    taken: Annotated[list[int], MOST_KINDS]
    """The copies of each kind that are out of the library."""
    played_on: Annotated[list[int], MOST_KINDS]
    mana: Annotated[list[Mana], MOST_MANA]
    pips: Annotated[list[Pip], MOST_MANA]
    sources: Annotated[list[Source], MOST_CARDS]
    options: Annotated[list[Option], MOST_OPTIONS]
    ideas: Annotated[list[Option], MOST_OPTIONS]
    """The spells that are worth playing, whether or not they can be paid for."""
    pending: Annotated[list[Pending], MOST_PENDING]
    forks: Annotated[list[Fork], MOST_FORKS]
    queue: Annotated[list[int], MOST_ENTRIES]
    wanted: Annotated[list[int], MOST_ENTRIES]
    standing: Annotated[list[Standing], MOST_ENTRIES]
    figures: Annotated[list[int], 8 * limits.PLAYED_TURNS]
    """What `developing.py` measures."""
    events: Annotated[list[Event], MOST_EVENTS]
    lessons: Annotated[list[Lesson], MOST_LESSONS]
