"""What a player may do when nothing is pending."""

from collections.abc import Iterator

from deckodds.engine.best.moves.zones import Funds, Zones
from deckodds.engine.best.reading.catalogue import PlayableCards
from deckodds.engine.best.values.parts import (
    READY,
    TAPPED,
    CardPlay,
    EndTurn,
    Note,
    Permanent,
    Position,
    Step,
    Tapping,
    Transition,
)
from deckodds.engine.best.values.piles import Cards, LazyDict, minus, plus
from deckodds.engine.best.values.steps import Discard, Sacrifice
from deckodds.model.results import Happening

_HAPPENINGS: dict[str, Happening] = {"land": "land", "spell": "cast", "cycle": "cycle", "pay": "pay"}


class MainPhase:
    def __init__(self, catalogue: PlayableCards, zones: Zones) -> None:
        self._catalogue, self._zones, self._paying = catalogue, zones, zones.paying
        self._kinds, self._bodies, self._uses = catalogue.kinds, catalogue.bodies, catalogue.uses
        self._end_turn = (catalogue.step[EndTurn()],)
        self._early_taps: LazyDict[Permanent, list[Tapping]] = LazyDict(self._taps_that_cannot_wait)

    def with_plain_mana(self, position: Position) -> Position:
        """Mana floats through the turn, so a source with no reason to wait is tapped at once."""
        board, mana = self._paying.plain_mana[position.board]
        return position._replace(board=board, pool=plus(position.pool, mana)) if mana else position

    def passing(self, position: Position) -> Transition:
        return Transition(position._replace(pending=self._end_turn, pool=(), drops=0, flags=0))

    def plays(self, position: Position) -> Iterator[Transition]:
        """Every move but passing, with the question's bare costs first."""
        for goal in position.progress.goals:
            if goal in self._catalogue.bare_goals:
                yield from self._paying_goal(position, *self._catalogue.bare_goals[goal])
        for card in dict.fromkeys(position.hand):
            for play in self._kinds[card].role.plays:
                yield from self.playing(position, card, play)
        for card in position.command:
            for play in self._kinds[card].role.plays:
                yield from self.playing(position, card, play, is_commander=True)
        for permanent in dict.fromkeys(position.board):
            if permanent.state != TAPPED:
                yield from self._using(position, permanent)

    def playing(
        self, position: Position, card: int, play: CardPlay, is_commander: bool = False
    ) -> Iterator[Transition]:
        if play.blocked_by & position.flags or (play.how == "land" and not position.drops):
            return
        if play.goal is not None and play.goal not in position.progress.goals:
            return
        spell_sets = self._kinds[card].sets & self._uses.spell if play.how == "spell" else 0
        for funds in self._paying.ways_to_pay(position.board, position.pool, position.hand, play.price, spell_sets):
            if is_commander:
                paid = self._paid(position, funds, play, position.hand)._replace(
                    command=minus(position.command, (card,))
                )
            else:
                paid = self._paid(position, funds, play, minus(position.hand, (card,)))
            for ready, notes, *_ in self._extra_costs(paid, play.extra_cost) if play.extra_cost else ((paid, ()),):
                if not play.enchants or self._zones.in_play_among(ready.board, play.enchants):
                    after, tapped = self._arriving(ready, card, play)
                    what = _HAPPENINGS[play.how] if play.goal is None else "goal"
                    note: Note = (what, (card,), play.price.text or tapped)
                    yield Transition(after, (*_used(funds), note, *notes), (), play)

    def _paid(self, position: Position, funds: Funds, play: CardPlay, hand: Cards) -> Position:
        turn, progress, _, _, pending, command, top, _, drops, flags = position
        if play.goal is not None:
            progress = progress.paying[play.goal]
        if funds.used_up:
            progress = self._zones.using_up(progress, funds.used_up, turn)
        drops -= play.how == "land"
        flags |= play.marks & self._catalogue.watched_flags
        return Position(turn, progress, hand, funds.board, pending, command, top, funds.pool, drops, flags)

    def _extra_costs(self, position: Position, step: Step) -> list[Transition]:
        cost, among = step.action, step.among
        assert isinstance(cost, Discard | Sacrifice)
        ways = self._zones.discards if isinstance(cost, Discard) else self._zones.sacrifices
        return [move for move in ways(position, cost.cards, among) if len(move.notes[0][1]) == cost.cards]

    def _arriving(self, position: Position, card: int, play: CardPlay) -> tuple[Position, str]:
        if play.body is not None:
            return self._zones.entering(position, card, play)
        if play.how == "cycle":
            return position._replace(progress=self._zones.losing(position.progress, (card,)), pending=play.steps), ""
        progress = self._zones.staying(position.progress, (card,), position.turn)
        steps = play.steps + self._zones.triggered_by(card, position.board)
        return position._replace(progress=progress, pending=steps), ""

    def _paying_goal(self, position: Position, play: CardPlay, spell_sets: int) -> Iterator[Transition]:
        for funds in self._paying.ways_to_pay(position.board, position.pool, position.hand, play.price, spell_sets):
            yield Transition(
                self._paid(position, funds, play, position.hand),
                (*_used(funds), ("goal", (), play.price.text)),
                play=play,
            )

    def _using(self, position: Position, permanent: Permanent) -> Iterator[Transition]:
        play = self._bodies[permanent.body].pay
        if play and not play.blocked_by & position.flags:
            # It stays in play while it is paid for, but its own mana is no help.
            tapped = permanent._replace(state=TAPPED)
            board = plus(minus(position.board, (permanent,)), (tapped,))
            for funds in self._paying.ways_to_pay(board, position.pool, position.hand, play.price):
                gone = Funds(minus(funds.board, (tapped,)), funds.pool, (*funds.used_up, tapped))
                after = self._paid(position, gone, play, position.hand)._replace(pending=play.steps)
                yield Transition(after, (*_used(funds), ("pay", (permanent.kind,), play.price.text)), play=play)
        yield from self._tapping_early(position, permanent)

    def responses(self, position: Position, step: Step) -> Iterator[Transition]:
        """Going on, or first using a mana ability that cannot wait."""
        position = self.with_plain_mana(position)
        yield Transition(position)
        for permanent in dict.fromkeys(position.board):
            yield from self._tapping_early(position._replace(pending=(step, *position.pending)), permanent)

    def _tapping_early(self, position: Position, permanent: Permanent) -> Iterator[Transition]:
        now = Funds(position.board, position.pool)
        for tap in self._early_taps[permanent]:
            for before in self._paying.reachable(now, position.hand) if tap.paying else [now]:
                if permanent in before.board:
                    for funds in self._paying.tapping(before, position.hand, permanent, tap):
                        yield Transition(self._zones.with_funds(position, funds), (("mana", (permanent.kind,), ""),))

    def _taps_that_cannot_wait(self, permanent: Permanent) -> list[Tapping]:
        """Those that a later play could spoil, or whose use matters in itself. Any other is used as a cost is paid."""
        kind, body, uses = self._kinds[permanent.kind], self._bodies[permanent.body], self._uses

        def cannot_wait(tap: Tapping) -> bool:
            looks_at = tap.per | sum({check.among for check in tap.needs})
            if looks_at & (self._catalogue.may_leave_play | uses.hinders_in_play | uses.in_hand_checks):
                return True
            is_missed = bool(kind.sets & uses.hinders_in_play or (body.lost_when_used and kind.pieces))
            return tap.once and (is_missed or bool(body.each_turn or body.triggered))

        if permanent.state != READY:
            return []
        return [tap for tap in body.taps if kind.sets & (uses.sacrifice | uses.bounce) or cannot_wait(tap)]


def _used(funds: Funds) -> tuple[Note, ...]:
    return (("mana", tuple(each.kind for each in funds.used_up), ""),) if funds.used_up else ()
