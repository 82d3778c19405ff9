"""One game's events, in the words of a `GameLog`."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.cards.plays import WayToPlay
from deckodds.engine.rules import layout, state
from deckodds.engine.rules.layout import BOTTOM, EXILE, GRAVEYARD, HAND, NONE, PLAY, SEEN, STACK, TOP, UNSEEN, Effect
from deckodds.engine.sampling.runner import Runner
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.engine.tables.writer import SYMBOLS
from deckodds.model.abilities import Ability, Move
from deckodds.model.results import Event, Happening, TurnLog

_PLAYED_AS: dict[str, Happening] = {"land": "land", "spell": "cast", "cycle": "cycle"}
_BY_TARGET: dict[int, Happening] = {
    HAND: "to hand", TOP: "to top", BOTTOM: "to bottom", PLAY: "into play", GRAVEYARD: "discard", EXILE: "exile",
    UNSEEN: "shuffle",
}  # fmt: skip
_BY_SOURCE_AND_TARGET: dict[tuple[int, int], Happening | None] = {
    (TOP, HAND): "draw", (TOP, SEEN): "see", (SEEN, HAND): "take", (TOP, GRAVEYARD): "mill",
    (TOP, EXILE): "banish", (SEEN, EXILE): "banish", (PLAY, GRAVEYARD): "sacrifice", (UNSEEN, HAND): None,
    (UNSEEN, GRAVEYARD): "bury", (SEEN, GRAVEYARD): "bury",
}  # fmt: skip
_TOTALS: dict[int, Happening] = {layout.DAMAGE: "damage", layout.LIFE: "life"}
_ENDINGS: dict[int, Happening] = {layout.WINS: "win", layout.LOSSES: "lose"}


class _Narrator:
    """Follows the cards from zone to zone."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook, self._rows = rulebook, rulebook.writer.rows
        self.turns: list[TurnLog] = []
        self._events: list[Event] = []
        self._triggered: list[str] = []
        self._zones: dict[int, int] = {}
        self._taken_names: dict[int, str] = {}
        self._totals = {layout.DAMAGE: 0, layout.LIFE: rulebook.deal.game.life}
        self._effect = Effect(NONE)
        self._tapped_land: Event | None = None
        self._has_new_hand = self._has_begun = False

    def _name(self, card: int) -> str:
        return self._taken_names.get(card) or self._rulebook.cards[self._rulebook.rows[card]].name

    def _names_in(self, zone: int) -> tuple[str, ...]:
        return tuple(self._name(card) for card, own in self._zones.items() if own == zone)

    def _add(self, what: Happening, name: str, joins: bool) -> None:
        """`joins` adds the name to the last event, if that is of the same kind."""
        earlier = self._events.pop().cards if joins and self._events and self._events[-1].what == what else ()
        self._events.append(Event(what, (name, *earlier) if what == "to top" else (*earlier, name)))

    def end_turn(self) -> None:
        self.turns.append(TurnLog(len(self.turns), tuple(self._events), self._names_in(HAND), self._names_in(PLAY)))
        self._events = []

    def hear(self, what: int, card: int, value: int) -> None:
        if what == state.MOVED:
            self._moved(card, self._zones.pop(card, UNSEEN), value)
            if card < len(self._rulebook.rows) or value == PLAY:
                self._zones[card] = value
        elif what == state.RESOLVED:
            self._resolved(self._rows["effects"][value])
        elif what == state.CHOSE:
            self._chose(card, value)
        elif what == state.MADE_MANA:
            self._made(self._mana(value) * card)
        elif not self.turns:
            return
        elif what == state.TOOK_FACE:
            self._took_face(card, self._rulebook.playables[self._rows["faces"][value].kind].card.name)
        elif what == state.ENTERED_TAPPED and not self._events[-1].detail:
            self._events[-1] = replace(self._events[-1], detail="tapped")
        elif what == state.CHANGED:
            self._changed(card, value)
        elif what == state.TRIGGERED:
            self._triggered.append(self._name(card))
        elif what in (state.ATTACKED, state.UNTAPPED):
            self._add("attack" if what == state.ATTACKED else "untap", self._name(card), True)

    def _made(self, mana: str) -> None:
        """To tap a land for one mana goes without saying."""
        if self._events[-1:] == [self._tapped_land] and mana.count("{") == 1:
            self._events.pop()
        elif mana:
            self._events.append(Event("mana", (), mana))

    def _took_face(self, card: int, name: str) -> None:
        if self._zones.get(card) == PLAY:
            self._events.append(Event("become", (self._name(card), name)))
        elif card >= len(self._rulebook.rows):
            self._add("token", name, True)
        else:
            return
        self._taken_names[card] = name

    def _changed(self, resource: int, amount: int) -> None:
        if resource in _ENDINGS:
            self._events.append(Event(_ENDINGS[resource]))
        elif resource in _TOTALS:
            self._totals[resource] += amount
            if self._events and self._events[-1].what == _TOTALS[resource]:
                amount += int(self._events.pop().detail.partition(",")[0])
            self._events.append(Event(_TOTALS[resource], (), f"{amount}, {self._totals[resource]}"))

    def _chose(self, card: int, ability: int) -> None:
        if ability == NONE:
            self._events.append(Event("shuffle"))
            return
        use, names = self._rulebook.uses[ability], () if card == NONE else (self._name(card),)
        what = _PLAYED_AS[use.how] if isinstance(use, WayToPlay) else "pay" if _gives_itself_up(use) else "use"
        own = self._rulebook.cards[self._rulebook.rows[card]] if 0 <= card < len(self._rulebook.rows) else None
        is_not_paid = isinstance(use, WayToPlay) and (
            any(not each.among for each in use.way.reductions) or use.way.helpers or "X" in str(use.cost)
        )
        detail = "" if what == "land" or is_not_paid else str(use.cost or "")
        self._tapped_land = Event("use", names) if own and own.is_land else None
        self._events.append(Event(what if self._rows["abilities"][ability].goal == NONE else "goal", names, detail))
        self._effect = Effect(NONE)

    def _resolved(self, effect: Effect) -> None:
        # Triggers are told after all that set them off.
        self._events += [Event("trigger", tuple(self._triggered))] * bool(self._triggered)
        self._triggered = []
        if self._has_new_hand and effect.does != layout.KEEP:
            self._events.append(Event("mulligan" if effect.does == layout.DEAL else "keep", self._names_in(HAND)))
            self._has_new_hand = False
        if effect.does == layout.DEAL:
            self._has_new_hand = not self._rulebook.deal.is_midgame
        elif effect.does == layout.END_TURN:
            self.end_turn()
        elif effect.does == layout.BEGIN_TURN:
            # The end step follows the moment at which the turn is judged and shown.
            self.turns[-1] = replace(self.turns[-1], events=(*self.turns[-1].events, *self._events))
            self._events = []
        elif effect.does == layout.SHUFFLE and not (effect.is_optional or self._effect.target == UNSEEN):
            self._events.append(Event("shuffle"))
        self._effect, self._has_begun = effect, False

    def _moved(self, card: int, source: int, target: int) -> None:
        effect, name = self._effect, self._name(card)
        if source == PLAY and card < len(self._rulebook.rows):
            self._taken_names.pop(card, None)
        if (source, effect.cards.zone) == (UNSEEN, TOP) and target != TOP:
            source = TOP
        is_meant = effect.does == layout.MOVE and effect.cards.zone in (source, NONE) and source != STACK
        if effect.does == layout.PAY and source == PLAY:
            self._events.insert(-1, Event("mana", (name,)))
        elif source == PLAY and target == GRAVEYARD and not (is_meant and effect.events):
            self._add("dies", name, True)
        elif (
            is_meant and target != STACK and not (source == PLAY and effect.is_cost and effect.cards.only == layout.IT)
        ):
            if source == UNSEEN:
                # The kernel shuffles before a search, which comes to the same. A player does it after.
                shuffles = [at for at, event in enumerate(self._events) if event.what == "shuffle"]
                self._events.insert(shuffles[-1] if shuffles else len(self._events), Event("find", (name,)))
            if what := _BY_SOURCE_AND_TARGET.get((source, target), _BY_TARGET.get(target)):
                self._add(what, name, self._has_begun or what == "see")
                self._has_begun = True

    def _mana(self, bundle: int) -> str:
        text = ""
        for mana in self._rows["mana"][slice(*self._rows["bundles"][bundle].mana)]:
            bits = self._rows["mana_types"][mana.type].colours
            text += (
                f"{{{'/'.join(colour for bit, colour in enumerate(SYMBOLS[:6]) if bits >> bit & 1) or 1}}}"
                * mana.number
            )
        return text


def _gives_itself_up(ability: Ability) -> bool:
    return ability.zone == "play" and any(
        isinstance(cost, Move) and "it" in cost.only for cost in ability.further_costs
    )


def logged(runner: Runner, task: int, number: int, width: int = 1) -> tuple[list[TurnLog], NDArray[np.uint8]]:
    """Play one game. Gives its turns, and its outcome."""
    scratch, game_state = runner.rulebook.table.scratch, runner.game.state
    game_state.is_logged, scratch.event_count = True, 0
    try:
        outcome = runner.do(task, number, 1, width=width)
    finally:
        game_state.is_logged = False
    narrator = _Narrator(runner.rulebook)
    events = scratch.events[: scratch.event_count].tolist()
    for event in events:
        narrator.hear(*event)
    what, _, value = events[-1]
    if what != state.RESOLVED or runner.rulebook.writer.rows["effects"][value].does != layout.END_TURN:
        narrator.end_turn()
    return narrator.turns, outcome
