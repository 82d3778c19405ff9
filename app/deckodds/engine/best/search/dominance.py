"""Moves and positions that need no search, because another is at least as good."""

from collections.abc import Hashable, Iterable, Iterator

from deckodds.engine.best.moves.rules import Referee
from deckodds.engine.best.search.bounds import Usefulness
from deckodds.engine.best.values.parts import Flag, Position, Role, Trait, Transition
from deckodds.engine.best.values.piles import Cards, LazyDict, runs
from deckodds.engine.best.values.steps import Discard, Draw, PutBack, Reorder, Scry


class Shortcuts:
    def __init__(self, rules: Referee, usefulness: Usefulness) -> None:
        self._main_phase, self._resolving, self._usefulness = rules.main_phase, rules.resolving, usefulness
        self._catalogue = catalogue = rules.catalogue
        self._kinds, self._uses = catalogue.kinds, catalogue.uses
        self._lands = {role for role, play in usefulness.plays if play.how == "land"}
        self._can_go_first: LazyDict[Role, bool] = LazyDict(self._is_land_that_need_not_wait)
        self._as_good_first: LazyDict[Role, list[Role]] = LazyDict(self._lands_to_play_before)
        self._harmless = {role.plays[0] for role in catalogue.roles if usefulness.is_harmless[role]}
        self._harmless -= {play for role, play in usefulness.plays if not usefulness.is_harmless[role]}
        acts_unasked = any(body.each_turn or body.triggered for body in catalogue.bodies)
        self._more_in_play_helps = not (acts_unasked or self._uses.hinders_in_play or self._uses.bounce)
        self._is_idle: LazyDict[int, bool] = LazyDict(lambda card: self._kinds[card].is_idle)
        self._bit: LazyDict[Hashable, int] = LazyDict(lambda _: 1 << len(self._bit))
        self._bits: LazyDict[tuple[str, tuple[Hashable, ...]], int] = LazyDict(self._as_bits)

    def main_phase_moves(self, position: Position, live: int) -> Iterator[Transition]:
        hand_is_idle = not live & self._uses.looks_at_hand
        if hand_is_idle and position.drops and (lands := self._lands_to_play_first(position)):
            for card in lands:
                yield from self._main_phase.playing(position, card, self._kinds[card].role.plays[0])
            return
        may_pass = True
        for move in self._main_phase.plays(position):
            # Passing would waste the land drop or the mana that puts a harmless card into play.
            if hand_is_idle and move.play in self._harmless and len(move.position.board) > len(position.board):
                may_pass = False
            if not (move.play and move.play.extra_cost and self._wastes_a_card(move, live)):
                yield move
        if may_pass:
            yield self._main_phase.passing(position)

    def choices(self, position: Position, live: int, revealed: Cards = ()) -> Iterable[Transition]:
        moves, action = self._resolving.choices(position, revealed), position.pending[0].action
        if isinstance(action, Scry | Reorder) and self._draws_next(position, live):
            below = max(0, len(position.top) + len(revealed) - action.cards)
            return (move for move in moves if not self._buries_a_card(move.position.top[: -below or None]))
        # Putting a good card back can hide it from a discard, and an idle one is best kept until it can be sifted away.
        can_hide = live & (Trait.DUMPS_HAND | Trait.SIFTS | self._uses.discard)
        is_asked_back = position.progress.pieces & self._catalogue.asked.in_zone["library"]
        if isinstance(action, Discard) or (isinstance(action, PutBack) and not (can_hide or is_asked_back)):
            return (move for move in moves if not self._wastes_a_card(move, live))
        return moves

    def _draws_next(self, position: Position, live: int) -> bool:
        """Whether the step after this one draws, in a game where a card is never worse in hand than in the library."""
        progress, following = position.progress, position.pending[1:2]
        if not following or not isinstance(following[0].action, Draw) or position.flags & Flag.NO_MORE_DRAWS:
            return False
        wants_cards = progress.only_wants_more and not progress.pieces & self._catalogue.asked.in_zone["library"]
        return wants_cards and not live & self._uses.looks_at_hand

    def _buries_a_card(self, top: Cards) -> bool:
        """Whether an idle card is about to be drawn in place of a useful one."""
        if not top or not self._is_idle[top[0]]:
            return False
        kinds, in_library = self._kinds, self._uses.in_library
        return any(not (self._is_idle[card] or (kinds[card].sets ^ kinds[top[0]].sets) & in_library) for card in top)

    def _wastes_a_card(self, move: Transition, live: int) -> bool:
        """Whether it gives up a useful card from the hand while it keeps an idle one that could have gone instead."""
        (what, cards, _), position, kinds = move.notes[-1], move.position, self._kinds
        if what == "sacrifice" or not position.progress.only_wants_more or live & self._uses.most_in_hand:
            return False
        alike = self._uses.discard | self._uses.in_library | self._uses.in_hand_checks
        idle = {kinds[card].sets & alike for card in set(position.hand) if self._is_idle[card]}
        return any(kinds[card].sets & alike in idle for card in cards if not self._is_idle[card])

    def more_in_hand_helps(self, position: Position, live: int) -> bool:
        return position.progress.only_wants_more and not live & self._uses.hinders_in_hand

    def _lands_to_play_first(self, position: Position) -> list[int]:
        """The lands in hand, if nothing is lost by playing one of them before anything else."""
        kinds = self._kinds
        lands = [card for card in dict.fromkeys(position.hand) if kinds[card].role in self._lands]
        roles = {kinds[card].role for card in lands}
        if not lands or not all(self._can_go_first[role] for role in roles):
            return []
        at_hand = [kinds[card].role for card in position.hand + position.command]
        at_hand_traits = [role.traits for role in at_hand] + [
            self._catalogue.bodies[p.body].traits for p in position.board
        ]
        if any(traits & (Trait.GAINS_CARDS | self._uses.entering) for traits in at_hand_traits):
            return lands if all(not roles.isdisjoint(self._as_good_first[role]) for role in self._lands) else []
        return lands

    def _lands_to_play_before(self, role: Role) -> list[Role]:
        """A land that may enter tapped is often best played before a better one."""
        play = role.plays[0]
        better = [] if play.untapped_if else self._usefulness.better[role]
        return [role, *(other for other in better if other.plays[0].enters_tapped == play.enters_tapped)]

    def _is_land_that_need_not_wait(self, role: Role) -> bool:
        if not self._usefulness.is_harmless[role] or role.sets & self._uses.bounce:
            return False
        (play,) = role.plays
        order_matters = self._catalogue.watched_flags & Flag.ACTED or play.blocked_by
        return not (order_matters or play.untapped_if or play.enchants)

    def standing(self, position: Position, live: int) -> tuple[Hashable, int]:
        """Of two positions with the same first part, one whose bits include the other's is at least as good."""
        turn, progress, hand, board, pending, command, top, pool, drops, flags = position
        bits = self._bits["pool", pool]
        if self.more_in_hand_helps(position, live):
            bits |= self._bits["hand", hand]
            hand = ()
        if progress.only_wants_more and self._more_in_play_helps:
            bits |= self._bits["board", board]
            board = ()
        return (turn, progress, hand, board, pending, command, top, drops, flags), bits

    def _as_bits(self, key: tuple[str, Iterable[Hashable]]) -> int:
        zone, pile = key
        bits = sum(self._bit[zone, item, copy] for item, copies in runs(pile) for copy in range(copies))
        self._catalogue.budget.spend(2 + bits.bit_count())
        return bits
