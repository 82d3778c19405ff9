"""The choices that each step gives, once the cards that it looks at are known."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from deckodds.engine.best.moves.main_phase import MainPhase
from deckodds.engine.best.moves.zones import Zones
from deckodds.engine.best.reading.catalogue import PlayableCards
from deckodds.engine.best.reading.soundness import refuse
from deckodds.engine.best.values import steps as model
from deckodds.engine.best.values.parts import (
    BLANK,
    READY,
    TREASURE,
    Flag,
    InAnyOrder,
    Note,
    Permanent,
    Position,
    Respond,
    SetPrizes,
    Step,
    Transition,
    TurnDraw,
)
from deckodds.engine.best.values.piles import Cards, LazyDict, minus, picks, plus

_Rule = Callable[[Position, Any, Step], Iterable[Transition]]


class Resolving:
    """Each rule is given the position with its step taken off `pending`."""

    def __init__(self, catalogue: PlayableCards, zones: Zones, main_phase: MainPhase) -> None:
        self._catalogue, self._zones, self._budget = catalogue, zones, catalogue.budget
        self._orders: LazyDict[Cards, list[Cards]] = LazyDict(self._each_order)
        self._rules: dict[type, _Rule] = {
            model.MakeMana: self._add_mana,
            model.MakeTreasure: self._make_treasure,
            model.Draw: self._draw,
            model.DrawUntil: self._draw_until,
            model.Scry: self._scry,
            model.Reorder: self._reorder,
            model.Look: self._look,
            model.PutIntoPlay: self._put_into_play,
            model.PutBack: self._put_back,
            model.Discard: lambda position, action, step: zones.discards(position, action.cards, step.among),
            model.Sacrifice: lambda position, action, step: zones.sacrifices(position, action.cards, step.among),
            model.ReturnToHand: self._return_to_hand,
            model.Banish: self._banish,
            model.DiscardHand: self._discard_hand,
            model.ShuffleHand: self._shuffle_hand,
            model.ExtraLand: lambda position, *_: [Transition(position._replace(drops=position.drops + 1))],
            model.NoMoreDraws: lambda position, *_: [
                Transition(position._replace(flags=position.flags | Flag.NO_MORE_DRAWS))
            ],
            TurnDraw: self._draw,
            SetPrizes: self._set_prizes,
            Respond: lambda position, _, step: main_phase.responses(position, step),
            InAnyOrder: self._in_any_order,
        }

    def choices(self, position: Position, revealed: Cards = ()) -> Iterable[Transition]:
        """For the first pending step. If fewer cards are on top than it looks at, the library has no more."""
        step = position.pending[0]
        rest = position._replace(pending=position.pending[1:], top=position.top + revealed)
        return self._rules[type(step.action)](rest, step.action, step)

    def after_shuffle(self, position: Position, found: int | None) -> list[Transition]:
        """For a pending shuffle or search, with the card that was taken out of the library."""
        step = position.pending[0]
        position = position._replace(pending=position.pending[1:], top=())
        shuffle: Note = ("shuffle", (), "")
        if found is None:
            return [Transition(position, (shuffle,))]
        assert isinstance(step.action, model.SearchLibrary)
        to, notes = step.action.to, (("find", (found,), ""), shuffle)
        if to == "hand":
            moves = [Transition(position._replace(hand=plus(position.hand, (found,))))]
        elif to == "top":
            moves = [Transition(position._replace(top=(found,)), (("to top", (found,), ""),))]
        elif to == "graveyard":
            after = position._replace(progress=self._zones.losing(position.progress, (found,)))
            moves = [Transition(after, (("discard", (found,), ""),))]
        else:
            moves = list(self._entering(position, found, to == "play tapped"))
        return [Transition(move.position, (*notes, *move.notes)) for move in moves]  # type: ignore[arg-type]

    def _entering(self, position: Position, card: int, tapped: bool) -> Iterator[Transition]:
        for play in self._catalogue.kinds[card].role.enters:
            after, detail = self._zones.entering(position, card, play, tapped)
            yield Transition(after, (("into play", (card,), detail),))

    def _add_mana(self, position: Position, _: model.MakeMana, step: Step) -> Iterator[Transition]:
        for mana, text in step.bundles:
            yield Transition(position._replace(pool=plus(position.pool, mana)), (("mana", (), text),))

    def _make_treasure(self, position: Position, action: model.MakeTreasure, _: Step) -> list[Transition]:
        board = plus(position.board, [Permanent(BLANK, TREASURE, READY)] * action.count)
        return [Transition(position._replace(board=board), (("token", (BLANK,) * action.count, ""),))]

    def _draw(self, position: Position, action: model.Draw | TurnDraw, _: Step) -> list[Transition]:
        if position.flags & Flag.NO_MORE_DRAWS:
            return [Transition(position)]
        if not position.top:
            # In Magic that loses the game, and the search's shortcuts take a draw to be harmless.
            return refuse() if self._catalogue.deal.game.is_magic else [Transition(position)]
        turn, progress, hand, board, pending, command, top, pool, drops, flags = position
        if isinstance(action, model.Draw):
            flags |= Flag.DREW & self._catalogue.watched_flags
        after = Position(turn, progress, plus(hand, top[:1]), board, pending, command, top[1:], pool, drops, flags)
        return [Transition(after, (("draw", top[:1], ""),))]

    def _draw_until(self, position: Position, action: model.DrawUntil, _: Step) -> list[Transition]:
        draws = self._catalogue.steps([model.Draw(max(0, action.hand_size - len(position.hand)))])
        return [Transition(position._replace(pending=draws + position.pending))]

    def _scry(self, position: Position, action: model.Scry, _: Step) -> Iterator[Transition]:
        seen, below = position.top[: action.cards], position.top[action.cards :]
        for count in range(len(seen) + 1):
            for away in picks(seen, count, self._budget):
                for order in self._orders[minus(seen, away)]:
                    notes: tuple[Note, ...] = (("see", seen, ""), ("to top", order, ""))
                    yield self._putting_away(position._replace(top=order + below), notes, away, action.banishes)

    def _reorder(self, position: Position, action: model.Reorder, _: Step) -> Iterator[Transition]:
        seen, below = position.top[: action.cards], position.top[action.cards :]
        for order in self._orders[seen]:
            yield Transition(position._replace(top=order + below), (("see", seen, ""), ("to top", order, "")))
        if action.may_shuffle:
            pending = (self._catalogue.step[model.ShuffleLibrary()], *position.pending)
            # Cards that are about to be shuffled in may as well go to the bottom.
            yield Transition(position._replace(top=(), pending=pending), (("see", seen, ""),), position.top)

    def _look(self, position: Position, action: model.Look, step: Step) -> Iterator[Transition]:
        seen, below = position.top[: action.cards], position.top[action.cards :]
        for taken in self.takes(step, seen):
            after = position._replace(hand=plus(position.hand, taken), top=below)
            notes: tuple[Note, ...] = (("see", seen, ""), ("take", taken, ""))
            yield self._putting_away(after, notes, minus(seen, taken), action.banishes)

    def takes(self, step: Step, seen: Cards) -> list[Cards]:
        """What a `look` may take from these cards, most first."""
        assert isinstance(step.action, model.Look)
        wanted = self._zones.among(seen, step.among)
        counts = range(min(step.action.take, len(wanted)), -1, -1)
        return [taken for count in counts for taken in picks(wanted, count, self._budget)]

    def _putting_away(self, position: Position, notes: tuple[Note, ...], cards: Cards, banishes: bool) -> Transition:
        if not banishes:
            return Transition(position, (*notes, ("to bottom", cards, "")), cards)
        after = position._replace(progress=self._zones.losing(position.progress, cards))
        return Transition(after, (*notes, ("banish", cards, "")))

    def _each_order(self, cards: Cards) -> list[Cards]:
        orders: list[tuple[Cards, Cards]] = [((), cards)]
        for _ in cards:
            self._budget.spend(len(orders) * len(set(cards)) * (2 + len(cards) // 4))
            orders = [((*laid, card), minus(rest, (card,))) for laid, rest in orders for card in dict.fromkeys(rest)]
        return [laid for laid, _ in orders]

    def _put_into_play(self, position: Position, action: model.PutIntoPlay, step: Step) -> Iterator[Transition]:
        for card in dict.fromkeys(self._zones.among(position.hand, step.among)):
            yield from self._entering(position._replace(hand=minus(position.hand, (card,))), card, action.tapped)
        yield Transition(position)

    def _put_back(self, position: Position, *_: object) -> Iterator[Transition]:
        for cards in picks(position.hand, 1, self._budget):
            after = position._replace(hand=minus(position.hand, cards), top=cards + position.top)
            yield Transition(after, (("to top", cards, ""),))

    def _return_to_hand(self, position: Position, _: model.ReturnToHand, step: Step) -> Iterator[Transition]:
        for gone in picks(self._zones.in_play_among(position.board, step.among), 1, self._budget):
            cards = tuple(each.kind for each in gone)
            after = position._replace(board=minus(position.board, gone), hand=plus(position.hand, cards))
            yield Transition(after, (("to hand", cards, ""),))

    def _banish(self, position: Position, action: model.Banish, _: Step) -> list[Transition]:
        cards = position.top[: action.cards]
        return [self._putting_away(position._replace(top=position.top[action.cards :]), (), cards, True)]

    def _discard_hand(self, position: Position, *_: object) -> list[Transition]:
        after = position._replace(hand=(), progress=self._zones.losing(position.progress, position.hand))
        return [Transition(after, (("discard", position.hand, ""),))]

    def _shuffle_hand(self, position: Position, *_: object) -> list[Transition]:
        """The shuffle itself is the next step."""
        after = position._replace(hand=(), top=plus(position.top, position.hand))
        return [Transition(after, (("to top", position.hand, ""),))]

    def _set_prizes(self, position: Position, *_: object) -> list[Transition]:
        progress = self._zones.staying(position.progress, position.top, position.turn, "prizes")
        return [Transition(position._replace(top=(), progress=progress))]

    def _in_any_order(self, position: Position, action: InAnyOrder, _: Step) -> Iterator[Transition]:
        for first in dict.fromkeys(action.groups):
            later = self._zones.together(list(minus(action.groups, (first,))))
            yield Transition(position._replace(pending=first + later + position.pending))
