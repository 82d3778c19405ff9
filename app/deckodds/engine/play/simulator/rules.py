"""A deck, a deal and a question, as the flat tables that compiled code reads. `tables.py` fills them.

A card is one physical card, and a kind is all the cards that play alike. Tables refer to one another by index.
"""

from typing import Annotated, NamedTuple

from deckodds import limits

NONE = -1

# Compiled code checks no bounds. Python checks these when it fills a table, and compiled code when it adds to a list.
MOST_CARDS = limits.CARDS + 48
MOST_KINDS = limits.ROWS + 24
MOST_ENTRIES = 32_768
MOST_SETS = 8_192
MOST_ATTEMPTS = limits.HAND_SIZE + 4
SET_WORDS = MOST_KINDS // 32

DEAREST_COUNTED = 6
"""In `Held`, dearer cards count as this."""

# A mana is the bits of the symbols that it can pay.
SYMBOLS = "WUBRGCS*"
COLOURED, SNOW, GENERIC = 63, 64, 128

# What a step does.
ADD_MANA, TREASURE, DRAW, DRAW_UNTIL, SCRY, REORDER, LOOK, SEARCH, PUT_INTO_PLAY, PUT_BACK, DISCARD = range(11)
SACRIFICE, RETURN, BANISH, DISCARD_HAND, SHUFFLE_HAND, SHUFFLE, EXTRA_LAND, NO_MORE_DRAWS = range(11, 19)
TO_HAND, TO_TOP, TO_PLAY, TO_PLAY_TAPPED, TO_GRAVEYARD = range(5)

AS_LAND, AS_SPELL, BY_CYCLING = range(3)

# The parts of a question.
COUNT, PIECE, DISTINCT, CAST, SOME, NOT = range(6)
HAD, IN_LIBRARY, IN_PRIZES = range(3)

NO_REDRAW, LONDON, REDRAW_HAND, REDRAW_CARDS, REDRAW_TWO = range(5)
KEEP_BEST, KEEP_WHEN, KEEP_BY_LANDS = range(3)


class Span(NamedTuple):
    """A stretch of a table."""

    start: int = 0
    stop: int = 0


class Price(NamedTuple):
    """One way to pay a cost. Two-brid symbols give several, cheapest first."""

    total: int
    generic: int
    pips: Span
    colours: int
    is_last: bool


class Having(NamedTuple):
    among: int = NONE
    low: int = 0
    high: int = 0
    in_hand: bool = False


class Ability(NamedTuple):
    """One bundle of mana that a card in play can make."""

    mana: Span
    price: int
    once: bool
    needs: Span
    per: int
    only_for: int


class Step(NamedTuple):
    does: int
    cards: int = 0
    among: int = NONE
    take: int = 0
    to: int = TO_HAND
    banishes: bool = False
    may_shuffle: bool = False
    bundles: Span = Span()
    """Among the abilities."""


class Reduction(NamedTuple):
    among: int
    less: int


class Gain(NamedTuple):
    """What a play is good for, roughly. The rules of thumb read this; the rules of play never do."""

    mana: int = 0
    """More mana on later turns."""
    at_once: int = 0
    colours: int = 0
    digs: int = 0
    """The cards that it shows."""
    finds: int = NONE
    """The set that it searches for the hand or the top."""
    finds_asked: bool = False
    finds_mana: bool = False
    to_top: bool = False
    land_drops: int = 0
    loses_hand: bool = False
    puts_back: bool = False
    locks_draws: bool = False
    finds_digger: bool = False
    """It can put a card into play that shows more cards, as a surveil land does."""
    shuffles: bool = False
    gives_up: int = 0
    """The cards in play that it sacrifices or returns."""


class Play(NamedTuple):
    how: int
    kind: int
    price: int
    stays: bool
    must_wait: bool
    enters_tapped: bool
    is_plain_source: bool
    """It has one mana ability, with no cost, limit or condition."""
    mana_varies: bool
    """Its mana may differ from its `gain`: it depends on other cards, or it can be traded for another land."""
    watches: bool
    """It has steps for later turns or for other cards' arrivals."""
    meddles: bool
    """Those steps do more than draw and look."""
    spare_mana: int
    """For a special source, a mana that it can always make for nothing, or 0."""
    once_a_turn: bool
    one_a_turn: bool
    first_play: bool
    before_drawing: bool
    draws: bool
    draws_once_paid: bool
    abilities: Span
    steps: Span
    extra_cost: int
    reductions: Span
    untapped_if: Having
    enchants: int
    pay: int
    once_paid: Span
    each_turn: Span
    whenever: int
    triggered: Span
    standing_mana: int
    """What it is good for on each turn while it is in play."""
    gain: Gain
    gain_once_paid: Gain


class Held(NamedTuple):
    """What one card adds to the running totals of a hand. `Game.held` has the totals."""

    land_cards: int = 0
    land_tags: int = 0
    lands: int = 0
    """Those that leave you with more mana."""
    extra_mana: int = 0
    untapped: int = 0
    varying: int = 0
    """Lands whose mana varies."""
    colours: int = 0
    """A count of 10 bits for each colour."""
    helpers: int = 0
    """A count of 8 bits for each cost, of cards with a play other than as a land. Commanders count too."""
    diggers: int = 0
    """Likewise, of those that may be better played before the land."""
    burst: int = 0
    """The most that playing it can add to a turn's mana, beyond a land's usual one."""


class Kind(NamedTuple):
    is_land: bool
    is_asked: bool
    """The question or the keep rule counts it."""
    is_shunned: bool
    """Having it may spoil the question."""
    is_ramp: bool
    helps: bool
    """It has a play other than as a land."""
    held: Held
    land_play: int
    land_colours: int
    is_plain_land: bool
    """It can only be played as a land, in one way, and that never does harm."""
    sure_mana: int
    """A mana that it makes on every later turn if it is played as a land, or 0."""
    is_surely_untapped: bool
    plays: Span
    entries: Span
    """Its plays when it is put into play."""
    casts: Span
    """Its plays, other than as a land, when the deck is played for its own sake."""
    copies: Span
    """Among `Rules.cards_by_kind`."""
    mana_value: int
    tag: int
    """A random number. Their sum stands for a set of cards."""


class Part(NamedTuple):
    """A part of a question. Its own parts come before it."""

    test: int
    among: int = NONE
    low: int = 0
    high: int = 0
    turn: int = 0
    """Its deadline. 0 is the opening hand."""
    copies: int = 0
    zone: int = HAD
    parts: Span = Span()
    """Among `Rules.links`; for a cast of a card, among the plays."""
    price: int = NONE
    kind: int = NONE
    """Whose reductions a cast gets."""
    lanes: int = 0
    is_desired: bool = True
    """False under a `not`."""


class Attempt(NamedTuple):
    size: int
    lands_staying: Annotated[list[int], limits.HAND_SIZE + 1]
    """By the lands seen. NONE: the table takes a mulligan."""


class Rules:
    cards: int
    library: int
    """The cards below this number start in the library. The rest start in hand, in play or as commanders."""
    in_hand: Span
    in_play: Span
    commanders: Span
    kind_count: int
    hand_size: int
    first_draws: int
    later_draws: int
    bans_first_turn: bool
    prizes: int
    must_hold: int
    redraw: int
    keep: int
    attempt_count: int
    smooths: bool
    last_turn: int
    deadlines: int
    """A bit for each turn at whose end cards are counted."""
    is_for_own_sake: bool
    """There is no question, and every spell is cast."""
    is_one_cost: bool
    """The question is a bare or `if_held` cast, and its lanes say exactly whether it can be paid."""
    cheapest_cast: int
    lists_library: bool
    """A `+` has a piece in the library, so unseen cards must be matched too."""
    only_gains: bool
    """Once the question holds, doing nothing keeps it so."""
    keep_parts: Span
    given_parts: Span
    goal_parts: Span
    cast_parts: Span
    """Among `links`."""
    usual_lanes: int
    usual_mana: int
    """With `usual_lanes`, what to build toward when no `cast` is left to pay."""
    lanes_of: Annotated[list[int], 256]
    offered: Annotated[list[float], limits.HAND_SIZE + 1]
    """By its lands, how readily the smoother offers a hand."""
    kind_of: Annotated[list[int], MOST_CARDS]
    cards_by_kind: Annotated[list[int], MOST_CARDS]
    attempts: Annotated[list[Attempt], MOST_ATTEMPTS]
    kinds: Annotated[list[Kind], MOST_KINDS]
    plays: Annotated[list[Play], MOST_SETS]
    prices: Annotated[list[Price], MOST_SETS]
    abilities: Annotated[list[Ability], MOST_ENTRIES]
    steps: Annotated[list[Step], MOST_ENTRIES]
    havings: Annotated[list[Having], MOST_SETS]
    reductions: Annotated[list[Reduction], MOST_SETS]
    parts: Annotated[list[Part], MOST_ENTRIES]
    links: Annotated[list[int], MOST_ENTRIES]
    mana: Annotated[list[int], MOST_ENTRIES]
    sets: Annotated[list[int], MOST_SETS * SET_WORDS]
