"""The worth of each opening hand under best play."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from deckodds.engine.best.moves.library import Library
from deckodds.engine.best.moves.rules import Referee
from deckodds.engine.best.reading.catalogue import PlayableCards
from deckodds.engine.best.search.expectimax import Expectimax
from deckodds.engine.best.values.parts import NO_BODY, NO_ROLE, READY, KnownCard, Permanent, Position
from deckodds.engine.best.values.piles import LazyDict, minus, plus
from deckodds.engine.best.values.question import Remainder
from deckodds.engine.cards.spelling import basics_of
from deckodds.engine.opening.plan import Hand, HandJudge, Worth
from deckodds.model.condition import Rows, members
from deckodds.model.deck import Deck
from deckodds.model.start import KeepByLands


class FreshDeck:
    """A deck before any card is dealt. `kinds` gives each row's, which may or may not remember its name."""

    def __init__(self, rules: Referee, deck: Deck, kinds: Sequence[int]) -> None:
        self._rules, catalogue = rules, rules.catalogue
        rows = list(enumerate(deck.cards))
        catalogue.budget.spend(10 + 2 * len(rows))
        self.library = sum(rules.libraries.copies(kinds[row], card.in_library) for row, card in rows if card.in_library)
        self._hand = [kinds[row] for row, card in rows for _ in range(card.drawn)]
        self._command = tuple(kinds[len(rows) :])
        # Nobody says which face of a Pathway is in play, so it is the first.
        in_play = [row for row, card in rows for _ in range(card.in_play)]
        self._board = plus(
            (), [Permanent(kinds[row], catalogue.enters[row][0].body or NO_BODY, READY) for row in in_play]
        )

    def dealt(
        self, progress: Remainder, kept: list[int], bottom: list[int], active: int | None = None
    ) -> tuple[Position, Library]:
        """`active` is a kept card that leaves the hand, and does nothing."""
        libraries = self._rules.libraries
        library = self.library - libraries.of(kept + bottom) + libraries.under(bottom)
        hand = self._hand + kept
        if active is not None:
            hand.remove(active)
        return self._rules.start(progress, hand, self._board, self._command), library


class PlayedHands(HandJudge):
    certain = 1.0

    def __init__(self, rules: Referee, search: Expectimax, deck: Deck) -> None:
        catalogue, deal = rules.catalogue, rules.catalogue.deal
        self._search, self._asked, self._budget = search, catalogue.asked, catalogue.budget
        self._setting = FreshDeck(rules, deck, catalogue.nameless)
        counts_lands = deal.smoother or (deal.mulligan and isinstance(deal.mulligan.keep, KeepByLands))
        lands = deck.of_type("Land") if counts_lands else 0
        needed = deck.of_type(deal.start.hand_must_hold or "")
        remembered = search.graph.kinds_seen_from(self._setting.dealt(self._asked.joint, [], [])[0])
        side_pieces = self._asked.given.pieces | self._asked.keep.pieces
        groups: dict[tuple[int, ...], Rows] = {}
        for row, kind in enumerate(catalogue.nameless[: len(deck.cards)]):
            key = remembered(kind), catalogue.kinds[kind].pieces & side_pieces, lands >> row & 1, needed >> row & 1
            groups[key] = groups.get(key, 0) | 1 << row
        self.classes = list(groups.values())
        self.sizes = [sum(deck.cards[row].in_library for row in members(rows)) for rows in self.classes]
        # The first row of each class stands in for all its cards.
        self._kinds = [catalogue.nameless[members(rows)[0]] for rows in self.classes]
        self._setting.library = sum(map(rules.libraries.copies, self._kinds, self.sizes))
        described = [catalogue.kinds[kind] for kind, *_ in groups]
        self.asked = sum(1 << at for at, kind in enumerate(described) if kind.role is not NO_ROLE or kind.pieces)
        self.playable = [kind.role is not NO_ROLE for kind in described]
        basics = basics_of(deck, deal.game)
        self._basics = {
            at: bool(catalogue.kinds[self._kinds[at]].pieces) for at, rows in enumerate(self.classes) if rows & basics
        }
        """By class, whether the question counts it. `SoundDeck` has seen to it that such a card is safe in the hand."""
        self.last_turn = self._asked.joint.last_turn
        self._swaps = self._better_in_hand(described, catalogue)
        self._worths: LazyDict[tuple[Hand, Hand], tuple[float, float]] = LazyDict(self._worth)
        self._kept: LazyDict[Hand, bool] = LazyDict(lambda hand: self._chance(self._asked.keep, hand, ()) > 0.5)

    def worth(self, kept: Hand, bottom: Hand) -> tuple[float, float]:
        self._budget.spend(2)
        return self._worths[kept, bottom]

    def best_worth(self, hand: Hand, choices: Iterable[Hand]) -> Worth:
        """A choice is skipped where another keeps a useful card in place of an idle one."""
        allowed = dict.fromkeys(choices)
        self._budget.spend(len(allowed) * (1 + len(self._swaps) // 3))

        def is_beaten(kept: Hand) -> bool:
            return any(
                idle in kept
                and kept.count(useful) < hand.count(useful)
                and plus(minus(kept, [idle]), [useful]) in allowed
                for idle, useful in self._swaps
            )

        return super().best_worth(hand, filterfalse(is_beaten, allowed))

    def _better_in_hand(self, described: list[KnownCard], catalogue: PlayableCards) -> list[tuple[int, int]]:
        """Pairs of an idle class and a class that is never worse to keep."""
        uses, joint = catalogue.uses, self._asked.joint
        asks_for_less = not joint.only_wants_more or joint.pieces & ~self._asked.in_zone["drawn"]
        if asks_for_less or self._asked.given.pieces or catalogue.traits & uses.looks_at_hand:
            return []
        classes = list(enumerate(described))
        return [
            (idle, useful)
            for idle, worse in classes
            if worse.is_idle
            for useful, better in classes
            if not better.is_idle and not (worse.sets ^ better.sets) & uses.in_library
        ]

    def meets_keep_rule(self, hand: Hand) -> bool:
        return self._kept[hand]

    def _worth(self, key: tuple[Hand, Hand]) -> tuple[float, float]:
        given = self._chance(self._asked.given, *key)
        return self._chance(self._asked.joint, *key) if given else 0.0, given

    def _chance(self, progress: Remainder, kept: Hand, bottom: Hand) -> float:
        if progress.verdict is not None:
            return float(progress.verdict)
        self._budget.spend(8)
        kinds = [self._kinds[each] for each in kept], [self._kinds[each] for each in bottom]
        actives = {None if self._basics[each] else self._kinds[each] for each in kept if each in self._basics}
        return max(self._search.chance(*self._setting.dealt(progress, *kinds, active)) for active in actives or [None])
