"""One game's events, in the words of a `GameLog`."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from deckodds.engine.rules import layout, state
from deckodds.engine.rules.layout import BOTTOM, EXILE, GRAVEYARD, HAND, NONE, PLAY, SEEN, TOP, UNSEEN, Effect
from deckodds.engine.rules.plays import Play
from deckodds.engine.rules.rulebook import Rulebook
from deckodds.engine.rules.writer import SYMBOLS
from deckodds.engine.sampling.runner import Runner
from deckodds.model.game_log import Event, Happening, TurnLog

_PLAYED_AS: dict[str, Happening] = {"land": "land", "spell": "cast", "cycle": "cycle"}
_BY_TARGET: dict[int, Happening] = {
    HAND: "to hand", TOP: "to top", BOTTOM: "to bottom", PLAY: "into play", GRAVEYARD: "discard", EXILE: "banish",
    UNSEEN: "shuffle",
}  # fmt: skip
_BY_SOURCE_AND_TARGET: dict[tuple[int, int], Happening | None] = {
    (TOP, HAND): "draw", (TOP, SEEN): "see", (SEEN, HAND): "take", (SEEN, GRAVEYARD): "banish",
    (PLAY, GRAVEYARD): "sacrifice", (UNSEEN, HAND): None,
}  # fmt: skip


class _Narrator:
    """Follows the cards from zone to zone."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook, self._rows = rulebook, rulebook.writer.rows
        self.turns: list[TurnLog] = []
        self._events: list[Event] = []
        self._zones: dict[int, int] = {}
        self._effect = Effect(NONE)
        self._has_new_hand = self._has_begun = False

    def _names_in(self, zone: int) -> tuple[str, ...]:
        return tuple(self._rulebook.name_of(card) for card, own in self._zones.items() if own == zone)

    def end_turn(self) -> None:
        self.turns.append(TurnLog(len(self.turns), tuple(self._events), self._names_in(HAND), self._names_in(PLAY)))
        self._events = []

    def hear(self, what: int, card: int, value: int) -> None:
        if what == state.MOVED:
            self._moved(card, self._zones.pop(card, UNSEEN), value)
            self._zones[card] = value
        elif what == state.RESOLVED:
            self._resolved(self._rows["effects"][value])
        elif what == state.CHOSE:
            self._chose(card, value)
        elif what == state.MADE_MANA:
            self._events.append(Event("mana", (), self._mana(value)))
        elif what == state.ENTERED_TAPPED and not self._events[-1].detail:
            self._events[-1] = replace(self._events[-1], detail="tapped")

    def _chose(self, card: int, ability: int) -> None:
        use, names = self._rulebook.card_tables.uses[ability], () if card == NONE else (self._rulebook.name_of(card),)
        what: Happening = _PLAYED_AS[use.how] if isinstance(use, Play) else "pay"
        detail = "" if what == "land" else str(use.cost or "")
        self._events.append(Event(what if self._rows["abilities"][ability].goal == NONE else "goal", names, detail))
        self._effect = Effect(NONE)

    def _resolved(self, effect: Effect) -> None:
        if self._has_new_hand and effect.does != layout.KEEP:
            self._events.append(Event("mulligan" if effect.does == layout.DEAL else "keep", self._names_in(HAND)))
            self._has_new_hand = False
        if effect.does == layout.DEAL:
            self._has_new_hand = not self._rulebook.deal.is_midgame
        elif effect.does == layout.END_TURN:
            self.end_turn()
        elif effect.does == layout.CREATE:
            self._events.append(Event("treasure"))
        elif effect.does == layout.SHUFFLE and not (effect.is_optional or self._effect.target == UNSEEN):
            self._events.append(Event("shuffle"))
        self._effect, self._has_begun = effect, False

    def _moved(self, card: int, source: int, target: int) -> None:
        effect, name = self._effect, self._rulebook.name_of(card)
        if (source, effect.source) == (UNSEEN, TOP) and target != TOP:
            source = TOP
        if effect.does == layout.PAY and source == PLAY:
            self._events.insert(-1, Event("mana", (name,)))
        if effect.does != layout.MOVE or (source, target) != (effect.source, effect.target):
            return
        if source == UNSEEN:
            # The kernel shuffles before a search, which comes to the same. A player does it after.
            self._events.insert(-1, Event("find", (name,)))
        if what := _BY_SOURCE_AND_TARGET.get((source, target), _BY_TARGET.get(target)):
            earlier = self._events.pop().cards if self._has_begun else ()
            self._events.append(Event(what, (name, *earlier) if target == TOP else (*earlier, name)))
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
