"""What counts as mana screw and as flood in a played game."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckodds.engine.sampling.deck_play import Development

SCREW_TURN, SCREW_MANA = 4, 2
FLOOD_TURN, FLOOD_EXCESS = 7, 3

TURNS_TO_JUDGE = max(SCREW_TURN, FLOOD_TURN)
SCREW = f"you can make {SCREW_MANA} mana or less on turn {SCREW_TURN}"
FLOOD = f"by turn {FLOOD_TURN} you have had at least {FLOOD_EXCESS} more lands than spells"


def screw_rate(games: "Development") -> float:
    return float((games.mana[:, SCREW_TURN - 1] <= SCREW_MANA).mean())


def flood_rate(games: "Development") -> float:
    return float(((games.lands_seen - games.spells_seen)[:, FLOOD_TURN - 1] >= FLOOD_EXCESS).mean())
