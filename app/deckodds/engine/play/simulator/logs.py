"""One game's events, in the words of a `GameLog`."""

from dataclasses import replace
from typing import get_args

from deckodds.engine.play.simulator import position
from deckodds.engine.play.simulator.player import Player
from deckodds.engine.play.simulator.rules import NONE, SYMBOLS
from deckodds.engine.play.simulator.tables import Tables
from deckodds.model.game_log import Event, Happening, TurnLog

_HAPPENINGS: tuple[Happening, ...] = get_args(Happening)
_PAID = (position.SPELL, position.CYCLE, position.PAY, position.GOAL)
_ONE_AT_A_TIME = (*_PAID, position.LAND, position.MANA, position.TREASURES, position.FOUND, position.INTO_PLAY)


def _detail(tables: Tables, what: int, detail: int) -> str:
    if what in _PAID:
        return str(tables.costs[detail])
    if what == position.MANA:
        mana = tables.lists["mana"][slice(*tables.lists["abilities"][detail].mana)]
        colours = ("/".join(colour for bit, colour in enumerate(SYMBOLS[:6]) if one >> bit & 1) for one in mana)
        return "".join(f"{{{each or 1}}}" for each in colours)
    return str(detail) if what == position.TREASURES else ""


def logged(player: Player, task: int, number: int, width: int = 1) -> tuple[list[TurnLog], int]:
    """Play one game. Gives its turns, and the first byte of its outcome."""
    game, rulebook = player.game, player.rulebook
    game["is_logged"] = True
    try:
        outcome = int(player.do(task, number, 1, width=width)[0])
    finally:
        game["is_logged"] = False
    turns: list[TurnLog] = []
    events: list[Event] = []
    ends: dict[int, list[str]] = {position.ENDS_IN_HAND: [], position.ENDS_IN_PLAY: []}
    last = None
    for what, card, detail in game["events"][: game["event_count"]].tolist():
        names = () if card == NONE else (rulebook.tables.cards[rulebook.rows[card]].name,)
        if what in ends:
            ends[what] += names
        elif what == position.TURN_ENDS:
            ends[position.ENDS_IN_PLAY] += ["Treasure"] * min(detail, position.MOST_MANA)
            turns.append(TurnLog(len(turns), tuple(events), *map(tuple, ends.values())))
            events, ends = [], {zone: [] for zone in ends}
        elif what == position.ENTERED_TAPPED:
            if not events[-1].detail:
                events[-1] = replace(events[-1], detail="tapped")
        elif (what, detail) == last and what not in _ONE_AT_A_TIME:
            events[-1] = replace(events[-1], cards=events[-1].cards + names)
        else:
            events.append(Event(_HAPPENINGS[what], names, _detail(rulebook.tables, what, detail)))
        last = what, detail
    return turns, outcome
