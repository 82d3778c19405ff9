"""A question or a keep rule as the parts that `judging.py` reads."""

from itertools import combinations

from deckodds.engine.cards.needs import rows_to_cast
from deckodds.engine.draws.counting import matching
from deckodds.engine.rules import layout
from deckodds.engine.rules.layout import NO_LIMIT, NONE, PartRow, Span
from deckodds.engine.tables.writer import Writer
from deckodds.model.condition import CardSet, Cast, Condition, Count, Distinct, Not, Rows, Some, leaves
from deckodds.model.deck import Deck
from deckodds.model.game import Deal

_ZONES = {
    "drawn": 1 << layout.HAND | 1 << layout.PLAY | 1 << layout.PLAYED | 1 << layout.STACK,
    "library": 1 << layout.UNSEEN | 1 << layout.TOP | 1 << layout.BOTTOM,
    "prizes": 1 << layout.PRIZES,
}
_PILES = {"hand": layout.HAND, "play": layout.PLAY, "graveyard": layout.GRAVEYARD}
_TESTS = {"damage": layout.DAMAGED, "win": layout.VICTORY}
_AT_HAND = 1 << layout.HAND | 1 << layout.COMMAND


def rows_counted(leaf: Count | Cast, deck: Deck) -> Rows:
    if isinstance(leaf, Count):
        return leaf.cards.rows
    return 0 if leaf.if_held else rows_to_cast(leaf, deck)


def as_condition(rule: matching.Lowered) -> Condition:
    """A keep rule, which the counter has already put in terms of the hand."""
    if isinstance(rule, matching.Match):
        return Distinct(tuple(Count(CardSet(piece.rows, ""), piece.need, zone=piece.zone) for piece in rule.pieces))
    if isinstance(rule, matching.Gate):
        return Some(rule.least, tuple(map(as_condition, rule.parts)))
    return Not(as_condition(rule.part))


class QuestionTables:
    """`can_hold_on` says that passing never loses a card."""

    def __init__(self, writer: Writer, deck: Deck, deal: Deal, can_hold_on: bool) -> None:
        self._writer, self._deck, self._deal, self._can_hold_on = writer, deck, deal, can_hold_on
        self._parts: list[PartRow] = writer.rows["parts"]
        self.listing: dict[Rows, list[int]] = {}
        """By their rows, the parts whose links are to be those rows' cards."""
        self.casts: dict[int, Cast] = {}
        """By their parts."""
        self.needs_history = self._is_momentary = False

    def write(self, condition: Condition | None, on_hand: bool = False) -> Span:
        """`on_hand` judges every part before the first turn, whatever its deadline."""
        start = len(self._parts)
        if condition is not None:
            self._add(condition, on_hand, False)
        return Span(start, len(self._parts))

    def _add(self, condition: Condition, on_hand: bool, is_negated: bool) -> int:
        if isinstance(condition, Not):
            return self._add(condition.part, on_hand, not is_negated)
        if isinstance(condition, Some) and condition.at_once:
            return self._at_once(condition, is_negated)
        if isinstance(condition, Some):
            return self._some(
                condition.count, [self._add(part, on_hand, is_negated) for part in condition.parts], is_negated
            )
        if isinstance(condition, Distinct):
            return self._distinct([piece for piece in condition.pieces if piece.low], on_hand, is_negated)
        if isinstance(condition, Count):
            return self._put(self._count(condition, on_hand, is_negated), condition.cards.rows)
        rows = rows_counted(condition, self._deck)
        turn, among = self._deal.turn_to_cast(condition), self._writer.set_of(rows)
        self.casts[len(self._parts)] = condition
        part = PartRow(layout.CAST, turn, int(rows > 0), NO_LIMIT, _AT_HAND, among, is_negated=is_negated)
        return self._put(part, rows)

    def _put(self, part: PartRow, rows: Rows = 0) -> int:
        if rows and part.zones:
            self.listing.setdefault(rows, []).append(len(self._parts))
        return self._writer.append("parts", [part._replace(is_momentary=self._is_momentary)]).start

    def _at_once(self, condition: Some, is_negated: bool) -> int:
        self._is_momentary = True
        links = self._writer.add("links", [self._add(part, False, False) for part in condition.parts])
        self._is_momentary = False
        turn = max((self._deal.deadline_of(leaf).number for leaf in leaves(condition)), default=1)
        return self._put(PartRow(layout.AT_ONCE, turn, condition.count, links=links, is_negated=is_negated))

    def _some(self, count: int, parts: list[int], is_negated: bool) -> int:
        """The parts are negated already."""
        low = len(parts) - count + 1 if is_negated else count
        return self._put(PartRow(layout.SOME, low=low, links=self._writer.add("links", parts)))

    def _distinct(self, pieces: list[Count], on_hand: bool, is_negated: bool) -> int:
        """Each piece is also judged alone, which is enough unless some share cards."""
        counts = [(self._count(piece, on_hand, is_negated), piece.cards.rows) for piece in pieces]
        parts = [self._put(*each) for each in counts]
        self._writer.budget.spend(len(pieces) ** 2 // 8)
        if any(one.cards.rows & other.cards.rows for one, other in combinations(pieces, 2)):
            turns = {count.turn for count, _ in counts}
            # No history is kept of what was in play, so such a piece shares no card with a later one.
            counts = [(count, rows) for count, rows in counts if count.turn == max(turns) or count.pile == NONE]
            places = [self._put(count._replace(test=layout.PIECE), rows) for count, rows in counts]
            links = self._writer.add("links", places)
            self.needs_history |= len(turns) > 1
            parts.append(self._put(PartRow(layout.DISTINCT, max(turns), links=links, is_negated=is_negated)))
        return self._some(len(parts), parts, is_negated)

    def _count(self, count: Count, on_hand: bool, is_negated: bool) -> PartRow:
        rows, deadline = count.cards.rows, self._deal.deadline_of(count)
        holds_on = count.zone in _TESTS or (self._can_hold_on and count.zone not in ("library", "prizes"))
        return PartRow(
            _TESTS.get(count.zone, layout.COUNT),
            turn=0 if on_hand or count.zone == "prizes" or deadline.unit == "hand" else deadline.number,
            low=min(count.low, NO_LIMIT),
            high=NO_LIMIT if count.high is None else min(count.high, NO_LIMIT),
            zones=_ZONES.get(count.zone, 0),
            among=self._writer.set_of(rows),
            is_negated=is_negated,
            may_end_early=holds_on and count.high is None and not is_negated,
            pile=_PILES.get(count.zone, NONE),
        )
