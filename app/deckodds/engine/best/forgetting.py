"""Strip a position of all that can no longer change its chance, so that more positions are the same one."""

from deckodds.engine.best.compiling import mana_of, traits_of, union
from deckodds.engine.best.mana import Pool
from deckodds.engine.best.outlook import Outlook, Prospects
from deckodds.engine.best.parts import NO_ROLE, Kind, Role, Steps, Trait
from deckodds.engine.best.piles import Cards, Table
from deckodds.engine.best.position import READY, Board, Position
from deckodds.engine.best.progress import Progress
from deckodds.engine.best.rules import Rules
from deckodds.engine.best.stage import Concerns, Stage, View, Views
from deckodds.engine.best.usefulness import Usefulness


class Forgetting:
    """`keeps_bottom` is for games in which the library may run out, so that the cards under it are drawn."""

    def __init__(self, rules: Rules, keeps_bottom: bool) -> None:
        self.catalogue = catalogue = rules.catalogue
        self.usefulness = Usefulness(catalogue)
        self._rules, self._asked, self._keeps_bottom = rules, catalogue.asked, keeps_bottom
        self._stages: dict[tuple[Concerns, tuple[float, ...]], Stage] = {}
        self._stage: Table[Prospects, tuple[Progress, Stage | None]] = Table(self._stage_for)
        self._of_board: Table[Board, tuple[float, float, int, int]] = Table(self._board_prospects)
        self._of_steps: Table[Steps, tuple[float, int]] = Table(lambda steps: (mana_of(steps), traits_of(steps)))
        self._restrictions: Table[Pool, int] = Table(lambda pool: union(mana.only_for for mana in pool))
        self._loses_cards = catalogue.uses.loses_from_hand | catalogue.uses.sacrifice
        self._views: Views = Table(lambda key: self._view(*key))

    def forget(self, position: Position) -> tuple[Position, View, int] | bool:
        """The plainest position with the same chance, its view and its live traits. Or else the verdict."""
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

    def _is_won_by_passing(self, turn: int, progress: Progress, hand: Cards, board: Board) -> bool:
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
        upkeep = union(body.traits for body in bodies if body.each_turn)
        return now, sum(body.mana for body in bodies), union(body.traits for body in bodies), upkeep

    def _stage_for(self, prospects: Prospects) -> tuple[Progress, Stage | None]:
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
            self._stages[same] = Stage(concerns, outlook.most_plays, self.usefulness, self._views)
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
            return kinds.number(Kind(role, sets, pieces & concerns.to_come, served & concerns.past))

        self.catalogue.budget.spend(8)
        has_census = concerns.past or concerns.to_come & self._asked.in_zone["library"]
        keeps_bottom = self._keeps_bottom or bool(has_census or concerns.live & Trait.SHUFFLES)
        return View(in_library, keeps_bottom, self._rules.libraries)
