"""How far a report's rows fall short of asking about each alone. Run `python -m tests.simulator.report_gaps DECKS`."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from deckodds import limits
from deckodds.budget import Budget
from deckodds.cards.index import load_index
from deckodds.engine.calculation import Sampling
from deckodds.engine.chance import by_simulation
from deckodds.model.condition import Question
from deckodds.model.mana import BASIC_LANDS
from deckodds.tools.deck.report import ReportRequest, report
from tests.simulator.gaps import summary

STAPLES = (Path(__file__).parents[1] / "data" / "commander-staples.txt").read_text("utf-8").splitlines()[1:]
LANDS, UTILITY_LANDS, HELPERS, ROWS_A_DECK = 37, 7, 24, 6


def commander_deck(rng: random.Random) -> str:
    """One to three colours of staples, dual lands and basics. The rest does nothing."""
    colours = rng.sample("WUBRG", rng.choice([1, 2, 2, 3, 3]))
    legal = [card for card in load_index() if set(card.identity) <= set(colours)]
    staples = [card for card in legal if card.name in STAPLES]
    duals = [card for card in legal if card.is_land and card.identity and len(card.produces or "") in (2, 3)]
    lands = rng.sample([card for card in staples if card.is_land], UTILITY_LANDS)
    lands += rng.sample(duals, min(len(duals), 5 * (len(colours) - 1)))
    spells = rng.sample([card for card in staples if not card.is_land], HELPERS)
    basics = [BASIC_LANDS[colours[place % len(colours)]] for place in range(LANDS - len(lands))]
    lines = [f"1 {name}" for name in [card.name for card in lands + spells] + basics]
    return "\n".join([*lines, f"{99 - LANDS - HELPERS} Relentless Rats"])


def gaps(rng: random.Random) -> Iterator[float]:
    """In points: the learning player's chance for a spell, less the fixed player's in the report."""
    found = report(ReportRequest(decklist=commander_deck(rng), game="commander", effects=True), Budget())
    prepared, rows = found.prepared, {row.card: row.chance for row in found.play.spells}
    for spell in rng.sample(prepared.spells, ROWS_A_DECK):
        budget = Budget(limits.LONG_WORK_STEPS)
        alone = by_simulation(Question(spell.cast), prepared.played_deck, prepared.played_deal, budget, Sampling())
        yield 100 * (float(alone.tally.chance) - rows[spell.card.name])


if __name__ == "__main__":
    points = [gap for seed in range(int(sys.argv[1])) for gap in gaps(random.Random(1_000 + seed))]
    print(f"The report's rows: {summary(points)}")
