"""What counts as mana screw and as flood in a played game."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckodds.engine.play.simulator.deck_play import Development

_SCREW_TURN, _SCREW_MANA = 4, 2
_FLOOD_TURN, _FLOOD_EXCESS = 7, 3

TURNS_TO_JUDGE = max(_SCREW_TURN, _FLOOD_TURN)
SCREW = f"you can make {_SCREW_MANA} mana or less on turn {_SCREW_TURN}"
FLOOD = f"by turn {_FLOOD_TURN} you have had at least {_FLOOD_EXCESS} more lands than spells"


def screw_rate(games: "Development") -> float:
    return float((games.mana[:, _SCREW_TURN - 1] <= _SCREW_MANA).mean())


def flood_rate(games: "Development") -> float:
    return float(((games.lands_seen - games.spells_seen)[:, _FLOOD_TURN - 1] >= _FLOOD_EXCESS).mean())
