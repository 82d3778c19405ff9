"""What is forgotten of each card in hand and in play, given the outlook for the rest of the game."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from deckodds.engine.best.library import Libraries, Library
from deckodds.engine.best.parts import BLANK, NO_BODY, NO_ROLE, Kind, Role, Trait
from deckodds.engine.best.piles import Cards, Table
from deckodds.engine.best.position import READY, TAPPED, WAITING, Board, Permanent
from deckodds.engine.best.progress import Pieces
from deckodds.engine.best.usefulness import Usefulness


class View(dict[Library, Library]):
    """Any library, as a position that has forgotten some things sees it."""

    def __init__(self, kind: Callable[[int], int], keeps_bottom: bool, libraries: Libraries) -> None:
        self.kind: Table[int, int] = Table(kind)
        self.keeps_bottom, self._libraries = keeps_bottom, libraries

    def __missing__(self, library: Library) -> Library:
        self[library] = seen = self._libraries.renamed(library, self.kind, self.keeps_bottom)
        return seen


class Concerns(NamedTuple):
    """What still matters about a card."""

    live: int
    """Traits and sets."""
    to_come: Pieces
    past: Pieces
    """The pieces whose deadline has gone by, but which are yet to be given their cards."""
    only_wants_more: bool
    is_last_turn: bool


Views = Table[tuple[Concerns, frozenset[Role]], View]
"""By what matters, and the roles of which no more copies are wanted."""


class Stage:
    """What is forgotten by all positions that have the same outlook."""

    def __init__(self, concerns: Concerns, most_plays: dict[Role, float], usefulness: Usefulness, views: Views) -> None:
        self.live = concerns.live
        self._concerns, self._most_plays, self._views = concerns, most_plays, views
        catalogue = usefulness.catalogue
        self._kinds, self._bodies, self._uses = catalogue.kinds, catalogue.bodies, catalogue.uses
        self._usefulness, self._budget = usefulness, catalogue.budget
        self._had = catalogue.asked.in_zone["drawn"]
        self._hand_is_safe = not self.live & (self._uses.loses_from_hand | self._uses.in_hand_checks)
        self._unplayable = frozenset(role for role, most in most_plays.items() if not most)
        self._in_hand: Table[int, tuple[int, Pieces]] = Table(self._card_in_hand)
        self._in_play: Table[Permanent, tuple[Permanent | None, Pieces]] = Table(self._card_in_play)
        self._spare: Table[int, int] = Table(self._as_spare)
        self.hands: Table[Cards, tuple[Cards, tuple[Pieces, ...], View]] = Table(self._hand)
        """What is left of a hand, the cards that are counted for good, and the view of the library."""
        self.boards: Table[Board, tuple[Board, tuple[Pieces, ...]]] = Table(self._board)

    def _card_in_hand(self, card: int) -> tuple[int, Pieces]:
        self._budget.spend(5)
        kind, uses, recycles = self._kinds[card], self._uses, self.live & Trait.RECYCLES
        sets = kind.sets & self.live & ~(0 if recycles else uses.in_library)
        role = kind.role
        if role in self._unplayable and not sets & uses.entering:
            role = NO_ROLE
        if role is NO_ROLE:
            sets &= ~(uses.in_play | uses.spell)
        pieces, served = kind.pieces & self._concerns.to_come, kind.served & self._concerns.past
        may_go = self.live & (Trait.RECYCLES | Trait.DUMPS_HAND) or sets & uses.discard
        if may_go or self._usefulness.can_be_lost[role]:
            return self._kinds.number(Kind(role, sets, pieces if recycles else pieces & self._had, served)), 0
        return self._kinds.number(Kind(role, sets)), pieces & self._had | served

    def _as_spare(self, card: int) -> int:
        kind = self._kinds[card]
        return self._kinds.number(
            kind._replace(role=NO_ROLE, sets=kind.sets & ~(self._uses.in_play | self._uses.spell))
        )

    def _hand(self, hand: Cards) -> tuple[Cards, tuple[Pieces, ...], View]:
        self._budget.spend(4 + len(hand))
        cards = [self._in_hand[card] for card in hand]
        kept = [card for card, _ in cards]
        enough = self._unplayable
        if not self.live & Trait.RECYCLES:
            kept, enough = self._without_spares(kept)
        if not self.live & (Trait.RECYCLES | Trait.COUNTS_HAND):
            kept = [card for card in kept if card != BLANK]
        counted = tuple([pieces for _, pieces in cards if pieces])
        return tuple(sorted(kept)), counted, self._views[self._concerns, enough]

    def _without_spares(self, hand: list[int]) -> tuple[list[int], frozenset[Role]]:
        """Copies beyond the plays that are left lose their role. Also gives the roles of which no more are wanted."""
        kinds, usefulness, most_plays = self._kinds, self._usefulness, self._most_plays
        held: dict[Role, int] = {}
        copies: Counter[int] = Counter()
        kept = []
        for card in sorted(hand, key=lambda card: len(usefulness.better[kinds[card].role])):
            role, sets, pieces, served, _ = kinds[card]
            if role is not NO_ROLE and not sets & self._uses.put:
                stands_in = self._hand_is_safe and (self._concerns.only_wants_more or not usefulness.can_be_lost[role])
                if stands_in and not (pieces or served):
                    is_spare = self._has_enough(role, held)
                    held[role] = held.get(role, 0) + (not is_spare)
                else:
                    copies[card] += 1
                    is_spare = copies[card] > most_plays[role]
                card = self._spare[card] if is_spare else card
            kept.append(card)
        self._budget.spend(len(most_plays) // 2 if held else 0)
        full = [role for role in most_plays if self._has_enough(role, held)] if held else []
        return kept, self._unplayable.union(full)

    def _has_enough(self, role: Role, held: dict[Role, int]) -> bool:
        """Better lands stand in only if they fill every drop that they could be wanted for themselves."""
        count, most = held.get(role, 0), self._most_plays[role]
        if count >= most:
            return True
        for better in self._usefulness.better[role]:
            if better in held:
                count, most = count + held[better], max(most, self._most_plays[better])
        return count >= most

    def _card_in_play(self, permanent: Permanent) -> tuple[Permanent | None, Pieces]:
        self._budget.spend(5)
        kind, body, uses = self._kinds[permanent.kind], self._bodies[permanent.body], self._uses
        number, state = permanent.body, permanent.state
        sets = kind.sets & self.live
        pieces, served = kind.pieces & self._concerns.to_come, kind.served & self._concerns.past
        if state == WAITING and not (body.pay or sets & uses.enchant):
            state = TAPPED
        if self._concerns.is_last_turn and state != READY and body.only_taps:
            number = NO_BODY
        if number == NO_BODY and not sets & uses.enchant:
            state = READY
        counted = 0
        if sets & uses.bounce:
            kind = Kind(kind.role, sets, pieces, served)
        elif sets & uses.sacrifice or self._bodies[number].lost_when_used:
            kind = Kind(NO_ROLE, sets & uses.in_play, pieces & self._had, served)
        else:
            kind, counted = Kind(NO_ROLE, sets & uses.in_play & ~uses.trigger), pieces & self._had | served
        card = self._kinds.number(kind)
        return None if card == BLANK and number == NO_BODY else Permanent(card, number, state), counted

    def _board(self, board: Board) -> tuple[Board, tuple[Pieces, ...]]:
        self._budget.spend(2 + len(board) // 2)
        cards = [self._in_play[permanent] for permanent in board]
        return tuple(sorted([each for each, _ in cards if each])), tuple([pieces for _, pieces in cards if pieces])
