"""What each effect does in the twin. Each rule gives the states between which somebody then chooses."""

from collections import Counter
from dataclasses import replace
from itertools import product

from deckodds.model import abilities as model
from deckodds.model.abilities import (
    ALL,
    Add,
    AddMana,
    Become,
    Choose,
    Create,
    Grant,
    Later,
    Modify,
    Move,
    Offer,
    Pick,
    Repeat,
    Shuffle,
)
from tests.play.twin_changes import Changes
from tests.play.twin_state import Frame, is_in

EVENTS = {
    ("play", "graveyard"): "sacrificed", ("play", "played"): "sacrificed", ("top", "hand"): "drawn",
    ("hand", "graveyard"): "discarded", ("top", "graveyard"): "milled",
}  # fmt: skip


class Effects(Changes):
    def then(self, state, *effects):
        return state.in_frame(steps=self.steps(*effects) + state.frame.steps)

    def reveal(self, state, count):
        """Each way in which so many cards may lie on top, with its chance."""
        shuffled = state.at("library") or state.at("bottom")
        if len(state.top) >= count or not shuffled:
            return {state: 1.0}
        found = Counter()
        for card, copies in Counter(shuffled).items():
            lifted = card._replace(number=state.free_number(card.row), zone="top")
            for seen, chance in self.reveal(
                state.swap(card, lifted)._replace(top=(*state.top, lifted.name)), count
            ).items():
                found[seen] += chance * copies / len(shuffled)
        return found

    def outcomes(self, state, effect):
        """Each with its chance."""
        frame = state.frame
        if isinstance(effect, Move) and effect.source == "top" and not effect.only:
            if effect.draws and state.number("draw bans"):
                return [(1.0, [state])]
            count = effect.look or self.amount(state, effect.amount, frame)
            return [
                (chance, [self._from_top(seen, effect, count)]) for seen, chance in self.reveal(state, count).items()
            ]
        if isinstance(effect, tuple) and getattr(effect[1], "chooser", "") == "chance" and effect[2]:
            cards = self.select(state, effect[1].cards, frame)
            return [(1 / len(cards), self._act(state, effect, card)) for card in cards] or [
                (1.0, self._stop(state, effect))
            ]
        return [(1.0, list(self.resolve(state, effect, frame)))]

    def _from_top(self, state, move, count):
        names = state.top[:count]
        for name in names:
            event = None if move.look else EVENTS.get(("top", move.target))
            state, name = self.send(state, state.find(name), "seen" if move.look else move.target, event)
            state = state.mark(name, "playable", move.playable) if move.playable else state
        if move.look:
            taking, rest = replace(move, source="seen", look=0), Move("seen", move.rest, ALL)
            return self.then(state, ("select", taking, move.amount, 0), rest, ("that", state.frame.that))
        if move.draws:
            state = self.add(state, "losses", len(names) < count and self.deal.game.is_magic)
            return state.plus("cards drawn", len(names) * bool(state.frame.card) * self.reads_plays).in_frame(
                moved=len(names)
            )
        return state.in_frame(that=name if names else (), moved=len(names))

    def resolve(self, state, effect, frame):
        match effect:
            case Move() | Modify() | Pick():
                searches = isinstance(effect, Move) and effect.source == "library" and not effect.only & model.PRONOUNS
                number = effect.amount if isinstance(effect, Move) else getattr(effect, "number", 1)
                if isinstance(effect, Modify):
                    effect = replace(effect, amount=self.amount(state, effect.amount, frame))
                    if number == ALL:
                        for card in self.select(state, effect.cards, frame):
                            state = self.modify(state, card, effect, effect.amount, frame)
                        yield state
                        return
                step = "select", effect, self.amount(state, number, frame), 0
                yield self.then(self.shuffled(state) if searches else state, step)
            case ("select", inner, left, _):
                cards = (
                    {card for card in self.select(state, inner.cards, frame) if self._may_go(card, inner)}
                    if left
                    else ()
                )
                is_sweep = (
                    left >= len(cards)
                    and not getattr(inner, "optional", False)
                    and getattr(inner, "target", "") not in ("top", "play")
                )
                for card in sorted(cards)[: 1 if is_sweep and "sharing X" not in inner.cards.only else None]:
                    yield from self._act(state, effect, card)
                if not cards or getattr(inner, "optional", False):
                    yield from self._stop(state, effect)
            case ("that", name):
                yield state.in_frame(that=name)
            case Add("X", amount):
                yield state.in_frame(x=self.amount(state, amount, frame))
            case Add(resource, amount):
                yield self.add(state, resource, self.amount(state, amount, frame))
            case AddMana(choices, times, only_for):
                for bundle in choices:
                    own = [
                        self.rows[frame.card[0]].produces or "" if each == model.ITS_COLOURS else each
                        for each in bundle
                    ]
                    for made in product(*(colours or [""] for colours in own)):
                        mana = [(colour, only_for.rows if only_for else -1) for colour in made]
                        yield state._replace(
                            pool=tuple(sorted([*state.pool, *mana * self.amount(state, times, frame)]))
                        )
            case Create():
                yield self._create(state, effect, frame)
            case Become(face, anew):
                yield self._become(state, self._row_to_take(state, face), anew)
            case Shuffle(optional):
                yield from [self.shuffled(state), *[state] * optional]
            case Choose(options, forced):
                options = [option for option in options if self.hold(state, option.checks, frame)]
                for option in options[: 1 if forced else None]:
                    yield from (
                        self.then(paid, *option.further_costs, *option.effects) for paid in self.paying(state, option)
                    )
                if any(option.cost for option in options):
                    yield from self.mana_abilities(self.then(state, effect))
            case Repeat(effects, times) if times is not None:
                yield self.then(state, *effects * self.amount(state, times, frame))
            case Repeat(effects):
                yield self.then(state, *effects, ("again", effect))
            case ("again", loop):
                yield state if self.hold(state, loop.until, frame) or not frame.moved else self.then(state, loop)
            case Later(event, effects, turns):
                later = frame._replace(steps=self.steps(("window", effects), *effects), moved=0)
                yield state._replace(delayed=(*state.delayed, (event, turns, later)))
            case Offer(cards, by_madness):
                yield state.in_frame(moved=0)
                for card in self.select(state, cards, frame):
                    if card.zone not in ("play", "stack", "gone", "library"):
                        yield from self.offers(state.in_frame(moved=1), card, by_madness)
            case Grant():
                yield state._replace(happened=(*state.happened, ("gift", self.numbered(effect), 1)))
            case _:
                raise NotImplementedError(effect)

    def _may_go(self, card, effect):
        return not isinstance(effect, Move) or card.zone not in ("gone", effect.target)

    def _act(self, state, step, card):
        _, effect, left, done = step
        frame, results = state.frame, []
        if "sharing X" in effect.cards.only:
            state = state.in_frame(x=frame.x - self.stat(state, card, "mana value"))
        if isinstance(effect, Modify):
            results = [(self.modify(state, card, effect, effect.amount, frame), card.name)]
        elif isinstance(effect, Pick):
            state = self.fire(state, "targeted", card) if effect.is_target else state
            results = [(state.in_frame(x=self.name_of(card)) if effect.names_it else state, card.name)]
        elif effect.target == "play":
            ways = [way for way in self.ways_to_enter(card.row) if is_in(self.face(card.row, way), effect.among)]
            results = [self.enter(state, card, card.row, way, effect.tapped) for way in ways]
        else:
            event = None if effect.is_destroyed else EVENTS.get((effect.source, effect.target))
            after, name = self.send(state, card, effect.target, event)
            results = [(after.mark(name, "playable", effect.playable) if effect.playable else after, name)]
        step = "select", effect, 0 if effect.cards.only & model.PRONOUNS else left - 1, done + 1
        return [
            self.then(after.in_frame(that=name) if self._sets_that(effect) else after, step) for after, name in results
        ]

    def _sets_that(self, effect):
        return not isinstance(effect, Move) or effect.amount not in (ALL, model.WHOLE_HAND)

    def _stop(self, state, step):
        _, effect, _, done = step
        state = state.in_frame(moved=done) if isinstance(effect, Move) else state
        state = state.in_frame(x=-1) if getattr(effect, "names_it", False) and not done else state
        return [state.in_frame(that=()) if self._sets_that(effect) and not done else state]

    def _row_to_take(self, state, token):
        if token:
            return next(number for number, row in enumerate(self.rows) if row.token == token)
        return self.row_of(state.find(state.frame.that)) if state.frame.that else None

    def _create(self, state, effect, frame):
        number, name = self._row_to_take(state, effect.token), ()
        for _ in range(self.amount(state, effect.amount, frame) if number is not None else 0):
            state, name = self.create(state, number, effect.tapped)
            state = state.mark(name, "attacking", int(effect.attacking)).mark(
                name, "host", effect.attached and frame.that
            )
        return state.in_frame(that=name)

    def _become(self, state, number, anew):
        card = state.find(state.frame.card)
        if number is None or not card or card.zone != "play":
            return state
        way = self.ways_to_enter(number)[0]
        if anew:
            return self.enter(state, card, number, way, card.mark("tapped"), Frame(()))[0]
        return state.swap(card, card._replace(face=number, way=self.numbered(way)))
