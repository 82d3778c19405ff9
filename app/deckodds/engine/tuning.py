"""The engine's interface for weighing many mana bases or curves at once. It loads NumPy."""

from deckodds.engine.draws.arrays import every_base
from deckodds.engine.draws.curve.search import best_curves
from deckodds.engine.draws.curve.worth import CurveWorth, mean_worth, worth_by_lands, worth_by_turn
from deckodds.engine.draws.mana.base_search import can_weigh_all, mean_chances

__all__ = [
    "CurveWorth",
    "best_curves",
    "can_weigh_all",
    "every_base",
    "mean_chances",
    "mean_worth",
    "worth_by_lands",
    "worth_by_turn",
]
