"""The engine's interface. Nothing behind it reads or writes text.

These names load no heavy library. The rest of the interface, which needs NumPy, is in `playing` and `tuning`.
"""

from deckodds.engine.calculation import Calculation, HandChoice, HandVerdict, Sampling, Tally
from deckodds.engine.cards import jobs
from deckodds.engine.chance import Method, by_simulation, calculate, exactly, for_variations
from deckodds.engine.combinatorics import choose, hands_by_count
from deckodds.engine.draws.counting.exact import Counting
from deckodds.engine.draws.curve.kinds import LAND, OTHER, X_SPELL, most_cast
from deckodds.engine.draws.mana.mana_base import ManaBase
from deckodds.engine.draws.mana.sources import SourceCurve, bar_for
from deckodds.engine.margins import Estimate, margin_of_error, margin_of_mean, trials_behind
from deckodds.engine.opening.dealing import deal_hand, first_hand, goodness_of_fit, land_spread, simulate_lands
from deckodds.engine.opening.mulligans import AsDealt, JudgedCalculation, LondonMulligan
from deckodds.engine.opening.plan import Hand, OpeningPlan, Stage
from deckodds.engine.opening.redraws import CardRedraw
from deckodds.engine.opening.strategy import keep_rules, redraw_table
from deckodds.engine.progress import STEPS_BETWEEN_REPORTS, LongWork, Memory, Progress, as_part, finished
from deckodds.engine.ratios import Bounds, Counts, RatioSearch, every_way, how_many, nearest, swaps_between
from deckodds.engine.relevance import playing_could_matter

__all__ = [
    "LAND",
    "OTHER",
    "STEPS_BETWEEN_REPORTS",
    "X_SPELL",
    "AsDealt",
    "Bounds",
    "Calculation",
    "CardRedraw",
    "Counting",
    "Counts",
    "Estimate",
    "Hand",
    "HandChoice",
    "HandVerdict",
    "JudgedCalculation",
    "LondonMulligan",
    "LongWork",
    "ManaBase",
    "Memory",
    "Method",
    "OpeningPlan",
    "Progress",
    "RatioSearch",
    "Sampling",
    "SourceCurve",
    "Stage",
    "Tally",
    "as_part",
    "bar_for",
    "by_simulation",
    "calculate",
    "choose",
    "deal_hand",
    "every_way",
    "exactly",
    "finished",
    "first_hand",
    "for_variations",
    "goodness_of_fit",
    "hands_by_count",
    "how_many",
    "jobs",
    "keep_rules",
    "land_spread",
    "margin_of_error",
    "margin_of_mean",
    "most_cast",
    "nearest",
    "playing_could_matter",
    "redraw_table",
    "simulate_lands",
    "swaps_between",
    "trials_behind",
]
