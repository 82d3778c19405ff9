"""The choices that each step gives, once the cards that it looks at are known."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from deckodds.engine.best import steps as model
from deckodds.engine.best.catalogue import Catalogue
from deckodds.engine.best.main_phase import MainPhase
from deckodds.engine.best.parts import BLANK, TREASURE, Flag, InAnyOrder, Respond, SetPrizes, Step, TurnDraw
from deckodds.engine.best.piles import Cards, Table, minus, picks, plus
from deckodds.engine.best.position import READY, Move, Note, Permanent, Position
from deckodds.engine.best.soundness import refuse
from deckodds.engine.best.zones import Zones

_Rule = Callable[[Position, Any, Step], Iterable[Move]]


class Resolving:
    """Each rule is given the position with its step taken off `pending`."""

    def __init__(self, catalogue: Catalogue, zones: Zones, main_phase: MainPhase) -> None:
        self._catalogue, self._zones, self._budget = catalogue, zones, catalogue.budget
        self._orders: Table[Cards, list[Cards]] = Table(self._each_order)
        self._rules: dict[type, _Rule] = {
            model.AddMana: self._add_mana,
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
            model.ExtraLand: lambda position, *_: [Move(position._replace(drops=position.drops + 1))],
            model.NoMoreDraws: lambda position, *_: [
                Move(position._replace(flags=position.flags | Flag.NO_MORE_DRAWS))
            ],
            TurnDraw: self._draw,
            SetPrizes: self._set_prizes,
            Respond: lambda position, _, step: main_phase.responses(position, step),
            InAnyOrder: self._in_any_order,
        }

    def choices(self, position: Position, revealed: Cards = ()) -> Iterable[Move]:
        """For the first pending step. If fewer cards are on top than it looks at, the library has no more."""
        step = position.pending[0]
        rest = position._replace(pending=position.pending[1:], top=position.top + revealed)
        return self._rules[type(step.action)](rest, step.action, step)

    def after_shuffle(self, position: Position, found: int | None) -> list[Move]:
        """For a pending shuffle or search, with the card that was taken out of the library."""
        step = position.pending[0]
        position = position._replace(pending=position.pending[1:], top=())
        shuffle: Note = ("shuffle", (), "")
        if found is None:
            return [Move(position, (shuffle,))]
        assert isinstance(step.action, model.Search)
        to, notes = step.action.to, (("find", (found,), ""), shuffle)
        if to == "hand":
            moves = [Move(position._replace(hand=plus(position.hand, (found,))))]
        elif to == "top":
            moves = [Move(position._replace(top=(found,)), (("to top", (found,), ""),))]
        elif to == "graveyard":
            after = position._replace(progress=self._zones.losing(position.progress, (found,)))
            moves = [Move(after, (("discard", (found,), ""),))]
        else:
            moves = list(self._entering(position, found, to == "play tapped"))
        return [Move(move.position, (*notes, *move.notes)) for move in moves]  # type: ignore[arg-type]

    def _entering(self, position: Position, card: int, tapped: bool) -> Iterator[Move]:
        for play in self._catalogue.kinds[card].role.enters:
            after, detail = self._zones.entering(position, card, play, tapped)
            yield Move(after, (("into play", (card,), detail),))

    def _add_mana(self, position: Position, _: model.AddMana, step: Step) -> Iterator[Move]:
        for mana, text in step.bundles:
            yield Move(position._replace(pool=plus(position.pool, mana)), (("mana", (), text),))

    def _make_treasure(self, position: Position, action: model.MakeTreasure, _: Step) -> list[Move]:
        board = plus(position.board, [Permanent(BLANK, TREASURE, READY)] * action.count)
        return [Move(position._replace(board=board), (("token", (BLANK,) * action.count, ""),))]

    def _draw(self, position: Position, action: model.Draw | TurnDraw, _: Step) -> list[Move]:
        if position.flags & Flag.NO_MORE_DRAWS:
            return [Move(position)]
        if not position.top:
            # In Magic that loses the game, and the search's shortcuts take a draw to be harmless.
            return refuse() if self._catalogue.deal.game.is_magic else [Move(position)]
        turn, progress, hand, board, pending, command, top, pool, drops, flags = position
        if isinstance(action, model.Draw):
            flags |= Flag.DREW & self._catalogue.watched_flags
        after = Position(turn, progress, plus(hand, top[:1]), board, pending, command, top[1:], pool, drops, flags)
        return [Move(after, (("draw", top[:1], ""),))]

    def _draw_until(self, position: Position, action: model.DrawUntil, _: Step) -> list[Move]:
        draws = self._catalogue.steps([model.Draw(max(0, action.hand_size - len(position.hand)))])
        return [Move(position._replace(pending=draws + position.pending))]

    def _scry(self, position: Position, action: model.Scry, _: Step) -> Iterator[Move]:
        seen, below = position.top[: action.cards], position.top[action.cards :]
        for count in range(len(seen) + 1):
            for away in picks(seen, count, self._budget):
                for order in self._orders[minus(seen, away)]:
                    notes: tuple[Note, ...] = (("see", seen, ""), ("to top", order, ""))
                    yield self._putting_away(position._replace(top=order + below), notes, away, action.banishes)

    def _reorder(self, position: Position, action: model.Reorder, _: Step) -> Iterator[Move]:
        seen, below = position.top[: action.cards], position.top[action.cards :]
        for order in self._orders[seen]:
            yield Move(position._replace(top=order + below), (("see", seen, ""), ("to top", order, "")))
        if action.may_shuffle:
            pending = (self._catalogue.step[model.Shuffle()], *position.pending)
            # Cards that are about to be shuffled in may as well go to the bottom.
            yield Move(position._replace(top=(), pending=pending), (("see", seen, ""),), position.top)

    def _look(self, position: Position, action: model.Look, step: Step) -> Iterator[Move]:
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

    def _putting_away(self, position: Position, notes: tuple[Note, ...], cards: Cards, banishes: bool) -> Move:
        if not banishes:
            return Move(position, (*notes, ("to bottom", cards, "")), cards)
        after = position._replace(progress=self._zones.losing(position.progress, cards))
        return Move(after, (*notes, ("banish", cards, "")))

    def _each_order(self, cards: Cards) -> list[Cards]:
        orders: list[tuple[Cards, Cards]] = [((), cards)]
        for _ in cards:
            self._budget.spend(len(orders) * len(set(cards)) * (2 + len(cards) // 4))
            orders = [((*laid, card), minus(rest, (card,))) for laid, rest in orders for card in dict.fromkeys(rest)]
        return [laid for laid, _ in orders]

    def _put_into_play(self, position: Position, action: model.PutIntoPlay, step: Step) -> Iterator[Move]:
        for card in dict.fromkeys(self._zones.among(position.hand, step.among)):
            yield from self._entering(position._replace(hand=minus(position.hand, (card,))), card, action.tapped)
        yield Move(position)

    def _put_back(self, position: Position, *_: object) -> Iterator[Move]:
        for cards in picks(position.hand, 1, self._budget):
            after = position._replace(hand=minus(position.hand, cards), top=cards + position.top)
            yield Move(after, (("to top", cards, ""),))

    def _return_to_hand(self, position: Position, _: model.ReturnToHand, step: Step) -> Iterator[Move]:
        for gone in picks(self._zones.in_play_among(position.board, step.among), 1, self._budget):
            cards = tuple(each.kind for each in gone)
            after = position._replace(board=minus(position.board, gone), hand=plus(position.hand, cards))
            yield Move(after, (("to hand", cards, ""),))

    def _banish(self, position: Position, action: model.Banish, _: Step) -> list[Move]:
        cards = position.top[: action.cards]
        return [self._putting_away(position._replace(top=position.top[action.cards :]), (), cards, True)]

    def _discard_hand(self, position: Position, *_: object) -> list[Move]:
        after = position._replace(hand=(), progress=self._zones.losing(position.progress, position.hand))
        return [Move(after, (("discard", position.hand, ""),))]

    def _shuffle_hand(self, position: Position, *_: object) -> list[Move]:
        """The shuffle itself is the next step."""
        after = position._replace(hand=(), top=plus(position.top, position.hand))
        return [Move(after, (("to top", position.hand, ""),))]

    def _set_prizes(self, position: Position, *_: object) -> list[Move]:
        progress = self._zones.staying(position.progress, position.top, position.turn, "prizes")
        return [Move(position._replace(top=(), progress=progress))]

    def _in_any_order(self, position: Position, action: InAnyOrder, _: Step) -> Iterator[Move]:
        for first in dict.fromkeys(action.groups):
            later = self._zones.together(list(minus(action.groups, (first,))))
            yield Move(position._replace(pending=first + later + position.pending))
