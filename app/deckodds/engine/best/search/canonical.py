"""Strip a position of all that cannot change its chance any more, so that more positions are the same one."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from deckodds.engine.best.moves.library import Libraries, Library
from deckodds.engine.best.moves.rules import Referee
from deckodds.engine.best.reading.compiling import mana_of, traits_of
from deckodds.engine.best.search.bounds import Outlook, Prospects, Usefulness
from deckodds.engine.best.values.parts import (
    BLANK,
    NO_BODY,
    NO_ROLE,
    READY,
    TAPPED,
    WAITING,
    Board,
    KnownCard,
    Permanent,
    Position,
    Role,
    Steps,
    Trait,
)
from deckodds.engine.best.values.piles import Cards, LazyDict, Pool
from deckodds.engine.best.values.question import Pieces, Remainder
from deckodds.engine.cards.parts import union_of


class View(dict[Library, Library]):
    """Any library, as a position that has forgotten some things sees it."""

    def __init__(self, kind: Callable[[int], int], keeps_bottom: bool, libraries: Libraries) -> None:
        self.kind: LazyDict[int, int] = LazyDict(kind)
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


Views = LazyDict[tuple[Concerns, frozenset[Role]], View]
"""By what matters, and the roles of which no more copies are wanted."""


class Reducer:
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
        self._in_hand: LazyDict[int, tuple[int, Pieces]] = LazyDict(self._card_in_hand)
        self._in_play: LazyDict[Permanent, tuple[Permanent | None, Pieces]] = LazyDict(self._card_in_play)
        self._spare: LazyDict[int, int] = LazyDict(self._as_spare)
        self.hands: LazyDict[Cards, tuple[Cards, tuple[Pieces, ...], View]] = LazyDict(self._hand)
        """What is left of a hand, the cards that are counted for good, and the view of the library."""
        self.boards: LazyDict[Board, tuple[Board, tuple[Pieces, ...]]] = LazyDict(self._board)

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
            return self._kinds.number(KnownCard(role, sets, pieces if recycles else pieces & self._had, served)), 0
        return self._kinds.number(KnownCard(role, sets)), pieces & self._had | served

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
            kind = KnownCard(kind.role, sets, pieces, served)
        elif sets & uses.sacrifice or self._bodies[number].lost_when_used:
            kind = KnownCard(NO_ROLE, sets & uses.in_play, pieces & self._had, served)
        else:
            kind, counted = KnownCard(NO_ROLE, sets & uses.in_play & ~uses.trigger), pieces & self._had | served
        card = self._kinds.number(kind)
        return None if card == BLANK and number == NO_BODY else Permanent(card, number, state), counted

    def _board(self, board: Board) -> tuple[Board, tuple[Pieces, ...]]:
        self._budget.spend(2 + len(board) // 2)
        cards = [self._in_play[permanent] for permanent in board]
        return tuple(sorted([each for each, _ in cards if each])), tuple([pieces for _, pieces in cards if pieces])


class Canonicaliser:
    """`keeps_bottom` is for games in which the library may run out, so that the cards under it are drawn."""

    def __init__(self, rules: Referee, keeps_bottom: bool) -> None:
        self.catalogue = catalogue = rules.catalogue
        self.usefulness = Usefulness(catalogue)
        self._rules, self._asked, self._keeps_bottom = rules, catalogue.asked, keeps_bottom
        self._stages: dict[tuple[Concerns, tuple[float, ...]], Reducer] = {}
        self._stage: LazyDict[Prospects, tuple[Remainder, Reducer | None]] = LazyDict(self._stage_for)
        self._of_board: LazyDict[Board, tuple[float, float, int, int]] = LazyDict(self._board_prospects)
        self._of_steps: LazyDict[Steps, tuple[float, int]] = LazyDict(lambda steps: (mana_of(steps), traits_of(steps)))
        self._restrictions: LazyDict[Pool, int] = LazyDict(lambda pool: union_of(mana.only_for for mana in pool))
        self._loses_cards = catalogue.uses.loses_from_hand | catalogue.uses.sacrifice
        self._views: Views = LazyDict(lambda key: self._view(*key))

    def canonical(self, position: Position) -> tuple[Position, View, int] | bool:
        """The canonical position with its view of the library and its live traits, or a bool if the game is decided."""
        turn, progress, hand, board, pending, command, top, pool, drops, flags = position
        pending_mana, pending_traits = self._of_steps[pending]
        # Restricted mana looks at a set even when its source has been forgotten.
        pending_traits |= self._restrictions[pool]
        while progress.verdict is None:
            now, later, traits, upkeep = self._of_board[board]
            now += len(pool) + pending_mana
            prospects = Prospects(turn, progress, drops, flags, now, later + pending_mana, traits | pending_traits)
            progress, stage = self._stage[prospects]
            if stage is None:
                continue
            board, from_board = stage.boards[board]
            hand, from_hand, view = stage.hands[hand]
            if from_board or from_hand:
                progress = progress.counting[from_board + from_hand]
                continue
            can_hold_on = not (upkeep | pending_traits) & self._loses_cards
            if progress.pieces and can_hold_on and self._is_won_by_passing(turn, progress, hand, board):
                return True
            if top:
                top = tuple([view.kind[card] for card in top])
            return Position(turn, progress, hand, board, pending, command, top, pool, drops, flags), view, stage.live
        return progress.verdict

    def _is_won_by_passing(self, turn: int, progress: Remainder, hand: Cards, board: Board) -> bool:
        kinds = self.catalogue.kinds
        cards = [card for card in (*hand, *[each.kind for each in board]) if kinds[card].pieces]
        return (
            bool(cards)
            and progress.only_wants_more
            and self._rules.zones.staying(progress, cards, turn).verdict is True
        )

    def _board_prospects(self, board: Board) -> tuple[float, float, int, int]:
        """The most mana this turn and on a later one, its traits, and those of the steps that come each turn."""
        self.catalogue.budget.spend(4 + len(board))
        bodies = [self.catalogue.bodies[each.body] for each in board]
        now = sum(
            body.mana for each, body in zip(board, bodies, strict=True) if each.state == READY or not body.only_taps
        )
        upkeep = union_of(body.traits for body in bodies if body.each_turn)
        return now, sum(body.mana for body in bodies), union_of(body.traits for body in bodies), upkeep

    def _stage_for(self, prospects: Prospects) -> tuple[Remainder, Reducer | None]:
        """No stage if the question has lost a cast that can no longer be afforded."""
        turn, progress = prospects.turn, prospects.progress
        outlook = Outlook(prospects, self.catalogue, self.usefulness)
        if outlook.hopeless_goals:
            return progress.giving_up(outlook.hopeless_goals), None
        to_come = self._asked.to_come[turn]
        pieces, is_last_turn = progress.pieces, turn >= progress.last_turn
        concerns = Concerns(outlook.live, pieces & to_come, pieces & ~to_come, progress.only_wants_more, is_last_turn)
        same = concerns, tuple(outlook.most_plays.values())
        if same not in self._stages:
            self.catalogue.budget.spend(15)
            self._stages[same] = Reducer(concerns, outlook.most_plays, self.usefulness, self._views)
        return progress, self._stages[same]

    def _view(self, concerns: Concerns, enough: frozenset[Role]) -> View:
        kinds, uses = self.catalogue.kinds, self.catalogue.uses

        def in_library(card: int) -> int:
            self.catalogue.budget.spend(3)
            role, sets, pieces, served, _ = kinds[card]
            sets &= concerns.live
            if role in enough and not sets & uses.entering:
                role = NO_ROLE
            if role is NO_ROLE:
                sets &= ~(uses.in_play | uses.spell)
            return kinds.number(KnownCard(role, sets, pieces & concerns.to_come, served & concerns.past))

        self.catalogue.budget.spend(8)
        has_census = concerns.past or concerns.to_come & self._asked.in_zone["library"]
        keeps_bottom = self._keeps_bottom or bool(has_census or concerns.live & Trait.SHUFFLES)
        return View(in_library, keeps_bottom, self._rules.libraries)
