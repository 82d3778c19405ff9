"""Writing a question or a keep rule as the parts that `judging.py` reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from deckodds.engine.play.plays import plays_to_cast, rows_to_cast
from deckodds.engine.play.simulator import rules
from deckodds.engine.play.simulator.gains import symbol_bits
from deckodds.engine.play.simulator.lanes import LANES
from deckodds.engine.play.simulator.rules import NONE, Part, Span
from deckodds.engine.play.simulator.tables import Tables
from deckodds.model.card_set import CardSet, Rows, members
from deckodds.model.condition import Cast, Condition, Count, Distinct, Not, Some
from deckodds.model.deal import Deal
from deckodds.model.deck import Deck
from deckodds.model.mana import Cost
from deckodds.model.paying import ANY, payments, pays

_ZONES = {"drawn": rules.HAD, "library": rules.IN_LIBRARY, "prizes": rules.IN_PRIZES}
_MOST_IN_A_LANE = 60
_MOST_SETTLED = 3
"""The kinds of symbol in a cost that lanes can judge exactly."""
_STEPS_A_PART = 15


def signed_leaves(condition: Condition, is_desired: bool = True) -> Iterator[tuple[Count | Cast, bool]]:
    """Each leaf, and whether it is under an even number of `not`s."""
    if isinstance(condition, Some | Distinct):
        for part in condition.parts if isinstance(condition, Some) else condition.pieces:
            yield from signed_leaves(part, is_desired)
    elif isinstance(condition, Not):
        yield from signed_leaves(condition.part, not is_desired)
    else:
        yield condition, is_desired


def rows_counted(leaf: Count | Cast, deck: Deck) -> Rows:
    if isinstance(leaf, Count):
        return leaf.cards.rows
    return 0 if leaf.if_held else rows_to_cast(leaf, deck)


def can_be_spoilt(leaf: Count | Cast, is_desired: bool) -> bool:
    """Whether drawing a card that it counts can make the question fail."""
    if isinstance(leaf, Cast) or leaf.zone == "prizes":
        return False
    more_spoils, fewer_spoils = leaf.high is not None, leaf.low > 0
    return more_spoils if is_desired == (leaf.zone == "drawn") else fewer_spoils


def on_lands_in_hand(condition: Condition, deck: Deck, deal: Deal) -> Condition:
    """A keep rule, with each `cast` as the lands that would pay it."""
    if isinstance(condition, Some):
        return Some(condition.count, tuple(on_lands_in_hand(part, deck, deal) for part in condition.parts))
    if isinstance(condition, Not):
        return Not(on_lands_in_hand(condition.part, deck, deal))
    if not isinstance(condition, Cast):
        return condition
    untapped = sum(1 << row for row, card in enumerate(deck.cards) if not card.tapped)
    card = (Count(condition.card),) if condition.card and condition.card.rows else ()
    turn, ways = deal.turn_to_cast(condition), []
    for needs in payments(condition.cost):
        payers = {pip: sum(1 << row for row, land in enumerate(deck.cards) if pays(land, pip)) for pip in needs}
        # With a land to play on every turn, the last must enter untapped.
        for last in needs if needs.total() == turn else [None] * (needs.total() < turn):
            lands = [Count(CardSet(payers[pip], pip), count - (pip == last)) for pip, count in needs.items()]
            lands += [Count(CardSet(payers[last] & untapped, last))] if last else []
            ways.append(Distinct((*lands, *card)))
    return Some(1, tuple(ways))


class Lanes:
    """The groups of coloured symbols that the lanes of `lanes.py` stand for."""

    def __init__(self, costs: Sequence[Cost]) -> None:
        singles = sorted({symbol_bits(pip) for cost in costs for pip in self._pips(cost)})[:LANES]
        unions = [
            int(np.bitwise_or.reduce(group))
            for size in (len(singles), 2)
            if size
            for group in combinations(singles, size)
        ]
        self._groups = list(dict.fromkeys(singles + unions))[:LANES]

    @staticmethod
    def _pips(cost: Cost) -> Counter[str]:
        return Counter(pip for pip in cost.pips + cost.twobrids if pip != ANY)

    def need(self, cost: Cost) -> int:
        pips = {symbol_bits(pip): count for pip, count in self._pips(cost).items()}
        needs = [sum(count for bits, count in pips.items() if not bits & ~group) for group in self._groups]
        if len(pips) > _MOST_SETTLED:
            # No lane may show that two colours lean on one dual land, so the player seeks a spare source of each.
            needs = [need + (group in pips) for need, group in zip(needs, self._groups, strict=True)]
        return sum(min(need, _MOST_IN_A_LANE) << 8 * lane for lane, need in enumerate(needs))

    def settle(self, cost: Cost) -> bool:
        """Whether there is a lane for every group of this cost's symbols, so that they tell if it can be paid."""
        return len(set(cost.pips)) <= _MOST_SETTLED and len(cost.pips) <= _MOST_IN_A_LANE and not cost.twobrids

    def of_each_mana(self) -> np.typing.NDArray[np.int64]:
        mana, lanes = np.arange(256), np.zeros(256, np.int64)
        for lane, group in enumerate(self._groups):
            lanes += (mana & group != 0).astype(np.int64) << 8 * lane
        return lanes


class PartWriter:
    def __init__(self, tables: Tables, deal: Deal, lanes: Lanes) -> None:
        self._tables, self._deal, self._lanes = tables, deal, lanes
        self._parts: list[Part] = tables.lists["parts"]
        self.casts: list[int] = []
        self.turns: set[int] = set()

    def write(self, condition: Condition | None, in_hand: bool) -> Span:
        """`in_hand` judges every part on the hand, whatever its deadline."""
        start = len(self._parts)
        if condition is not None:
            self._add(condition, in_hand, True)
        return Span(start, len(self._parts))

    def _add(self, condition: Condition, in_hand: bool, is_desired: bool) -> int:
        if isinstance(condition, Some):
            parts = [self._add(part, in_hand, is_desired) for part in condition.parts]
            part = self._over(rules.SOME, parts)._replace(low=condition.count)
        elif isinstance(condition, Not):
            part = self._over(rules.NOT, [self._add(condition.part, in_hand, not is_desired)])
        elif isinstance(condition, Distinct):
            pieces = [self._count(piece, in_hand)._replace(test=rules.PIECE) for piece in condition.pieces]
            span = self._tables.add("parts", sorted(pieces, key=lambda piece: piece.turn))
            part = self._over(rules.DISTINCT, range(*span))
        elif isinstance(condition, Cast):
            part = self._cast(condition)._replace(is_desired=is_desired)
            self.casts.append(len(self._parts))
        else:
            part = self._count(condition, in_hand)
        self._tables.budget.spend(_STEPS_A_PART)
        self.turns.add(part.turn)
        return self._tables.add("parts", [part]).start

    def _over(self, test: int, parts: Sequence[int]) -> Part:
        turn = max((self._parts[part].turn for part in parts), default=0)
        return Part(test, turn=turn, parts=self._tables.add("links", parts))

    def _copies(self, rows: Rows) -> int:
        return sum(max(card.have - card.gone, 0) for card in map(self._tables.cards.__getitem__, members(rows)))

    def _count(self, count: Count, in_hand: bool) -> Part:
        rows, deadline = count.cards.rows, self._deal.deadline_of(count)
        turn = 0 if in_hand or count.zone == "prizes" or deadline.unit == "hand" else deadline.number
        self.turns.add(turn)
        low, high = (rules.MOST_CARDS if n is None else min(n, rules.MOST_CARDS) for n in (count.low, count.high))
        return Part(rules.COUNT, self._tables.set_of(rows), low, high, turn, self._copies(rows), _ZONES[count.zone])

    def _cast(self, cast: Cast) -> Part:
        tables, rows = self._tables, rows_to_cast(cast, self._tables.deck)
        kinds = sorted({tables.kind_of_row[row] for row in members(rows)})
        part = Part(
            rules.CAST,
            turn=self._deal.turn_to_cast(cast),
            price=tables.price_of(cast.cost),
            kind=kinds[0] if kinds else NONE,
            lanes=self._lanes.need(cast.cost),
        )
        if cast.if_held or not rows:
            return part
        plays = [(kind, play) for kind in kinds for play in plays_to_cast(tables.card_of(kind), cast.cost)]
        return part._replace(among=tables.set_of(rows), copies=self._copies(rows), parts=tables.add_plays(plays))
