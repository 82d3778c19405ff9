"""What a question and a deck's abilities read. Whatever changes nothing that is read can be left out of the game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from deckodds.engine.cards.parts import EVERY_ROW, every, rows_meant, rows_of
from deckodds.model.abilities import (
    ALL,
    PRONOUNS,
    Ability,
    Add,
    CardsIn,
    Check,
    Modify,
    Move,
    On,
    Pick,
    Quantity,
    Varying,
    Way,
)
from deckodds.model.condition import PLAYED_ZONES, Cast, Condition, Count, Not, Question, Rows, Some, leaves, members
from deckodds.model.deck import Deck
from deckodds.model.mana import Cost

_FOLLOWS_FROM = {
    "win": ("wins", "poison", "infect", "damage"),
    "damage dealt": ("damage",),
    "damage": ("power", "double strike", "attacks"),
    "hits": ("power", "double strike", "attacks"),
    "attack": ("attacks",),
    "attacking": ("attacks",),
    "attacks": ("vigilance", "combats"),
    "power": ("+1/+1 counters",),
    "toughness": ("+1/+1 counters",),
    "life": ("life gained",),
    "life gained": ("lifelink",),
}


def unwanted(condition: Condition) -> Iterator[Count | Cast]:
    """The parts that having more could spoil."""
    if isinstance(condition, Not):
        yield from leaves(condition.part)
    elif isinstance(condition, Some):
        for part in condition.parts:
            yield from unwanted(part)
    elif isinstance(condition, Count) and condition.high is not None:
        yield condition


def _has_a_moment(condition: Condition) -> bool:
    if isinstance(condition, Some):
        return condition.at_once or any(map(_has_a_moment, condition.parts))
    return isinstance(condition, Not) and _has_a_moment(condition.part)


def asks_of_the_board(question: Question) -> bool:
    zones = {leaf.zone for leaf in question.leaves() if isinstance(leaf, Count)}
    return not zones.isdisjoint(PLAYED_ZONES) or _has_a_moment(question.goal)


def rows_to_cast(cast: Cast, deck: Deck) -> Rows:
    """The rows that a `cast` names. None are named by a bare cost."""
    if cast.card is None:
        return 0
    leaders = [row for row, card in enumerate(deck.commanders, len(deck.cards)) if card.name == cast.card.label]
    return cast.card.rows or 1 << leaders[0]


@dataclass
class Needs:
    """Each set of rows is of the cards for which that is worth bringing about."""

    topics: set[str] = field(default_factory=set)
    """Resources, stats, events and filters."""
    asked: Rows = 0
    goals: Rows = 0
    """Named by a `cast`, and `priced` by a `pay for` too."""
    priced: Rows = 0
    final_casts: frozenset[tuple[int, Cost]] = frozenset()
    """The rows whose casting for that cost is the whole question."""
    useful: Rows = 0
    """They have a way that does some good."""
    cast: Rows = 0
    in_play: Rows = 0
    in_graveyard: Rows = 0
    leaving: Rows = 0
    discarded: Rows = 0
    wants_fewer: bool = False
    is_fussy: bool = False
    """The question may gain from losing cards, or from where they lie in the library."""

    @property
    def wanted(self) -> Rows:
        return self.useful | self.cast | self.in_play | self.goals | self.asked

    def read_question(self, question: Question, deck: Deck) -> None:
        for leaf in question.leaves():
            if isinstance(leaf, Cast):
                self.priced |= rows_to_cast(leaf, deck)
                self.goals |= 0 if leaf.if_held else rows_to_cast(leaf, deck)
            elif leaf.zone in ("damage", "win"):
                self.note(leaf.zone)
            else:
                self.asked |= leaf.cards.rows
                self.in_play |= leaf.cards.rows * (leaf.zone == "play")
                self.in_graveyard |= leaf.cards.rows * (leaf.zone == "graveyard")
                self.is_fussy |= leaf.zone == "library"
        if isinstance(goal := question.goal, Cast) and not goal.if_held:
            self.final_casts = frozenset((row, goal.cost) for row in members(rows_to_cast(goal, deck)))
        for leaf in unwanted(question.goal):
            self.is_fussy = self.wants_fewer = True
            self.cast |= leaf.cards.rows if isinstance(leaf, Count) and leaf.zone == "hand" else 0

    def note(self, topic: str) -> None:
        if topic not in self.topics:
            self.topics.add(topic)
            for following in _FOLLOWS_FROM.get(topic, ()):
                self.note(following)

    def read_way(self, way: Way, own: Rows) -> None:
        ways = [way]
        for amount in every(Varying, ways):
            self._read(amount.of, own, wants_more=amount.times > 0)
        for check in every(Check, ways):
            self._read(check.of, own, wants_more=check.low > 0, is_capped=check.high is not None)
        for cards in every(CardsIn, ways):
            self._note_filters(cards.only)
        for move in every(Move, ways):
            self._read_move(move)
        for pick in every(Pick, ways):
            self._read(pick.cards, own, wants_more=pick.is_target and pick.cards.location == "play", is_capped=False)
            self.in_graveyard |= rows_of(pick.cards.among) * (pick.cards.location == "graveyard")
        for ability in every(Ability, ways):
            self._read_costs(ability.further_costs)
            self.in_graveyard |= own * (ability.zone == "graveyard")
            if ability.trigger:
                self._read(ability.trigger, own)
        for casting in way.castings:
            self._read_costs(casting.further_costs)
            self.in_graveyard |= own * (casting.zone == "graveyard")
            self.discarded |= own * (casting.zone == "madness")
        self.in_play |= way.host.rows if way.host else 0
        self.in_graveyard |= EVERY_ROW * ("delve" in way.helpers)

    def _note_filters(self, only: Iterable[str]) -> None:
        for word in only:
            self.note("mana value" if word.endswith("X") else word)

    def _read_costs(self, costs: Iterable[Move | Modify | Add]) -> None:
        for cost in costs:
            if isinstance(cost, Add) and cost.resource != "life":
                self.note(cost.resource)
            elif isinstance(cost, Modify):
                self.note(cost.change)
                self._read(cost.cards, 0)

    def _read_move(self, move: Move) -> None:
        self._note_filters(move.only)
        rows = 0 if move.only & PRONOUNS else rows_of(move.among)
        if move.source == "play":
            self.in_play |= rows
        elif move.source == "graveyard" and move.amount != ALL:
            self.in_graveyard |= rows if move.target == "exile" else rows & self.wanted
        elif move.source == "graveyard" and move.target != "exile":
            self.in_graveyard |= rows
        elif move.source == "hand" and move.target != "play" and not move.optional:
            # A card that was cast first is safe from it.
            is_blind = move.chooser != "you" or move.target == "library"
            self.cast |= rows if is_blind else rows & self.asked

    def _read(self, of: Quantity, own: Rows, wants_more: bool = True, is_capped: bool | None = None) -> None:
        if isinstance(of, str):
            self.note(of)
            return
        self._note_filters(of.only)
        rows = rows_meant(of, own, 0)
        if isinstance(of, On):
            self.note(of.event)
            self._read_event(of.event, rows, 0 if "it" in of.only else rows)
            return
        if of.measure:
            self.note(of.measure)
        if of.location == "play" and wants_more and not of.only & PRONOUNS:
            self.in_play |= rows
        elif of.location == "graveyard":
            self.in_graveyard |= rows
        elif of.location == "hand" and (not wants_more if is_capped is None else is_capped):
            self.cast |= rows

    def _read_event(self, event: str, rows: Rows, others: Rows) -> None:
        if event in ("cast", "arrival"):
            self.cast |= others
        elif event in ("enters", "attacks", "hits", "targeted"):
            self.in_play |= others
        elif event in ("dies", "leaves", "sacrificed"):
            self.in_play, self.leaving = self.in_play | others, self.leaving | rows
        elif event in ("discarded", "milled"):
            self.discarded |= rows
