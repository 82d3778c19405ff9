"""The largest questions of each sort that best play answers within a request's budget."""

import gc
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from deckodds.budget import Budget
from deckodds.engine.best.best_play import BestPlay
from deckodds.schema.prepared import DealtDeckRequest, prepare

_PIECES = "4 Alfa\n4 Bravo"
_COMBO = "Alfa + Bravo by turn {}"
_BEST = {"keep": "best", "down_to": 5}
_DUALS = "6 Forest\n6 Island\n4 Hinterland Harbor\n4 Botanical Sanctum\n4 Misty Rainforest"
_ROCKS = "37 Mountain\n1 Sol Ring\n9 Fire Diamond"
_POTS = [
    {"card": "Starter", "have": 6},
    {"card": "Extender", "have": 6},
    {"card": "Pot of Prosperity", "have": 3},
    {"card": "Pot of Desires", "have": 3},
    {"card": "Upstart Goblin", "have": 3},
    {"card": "Searcher", "have": 3, "does": "search Starter"},
]


def _magic(decklist: str, size: int = 60, **more: Any) -> dict[str, Any]:
    return {"decklist": decklist, "deck_size": size, "game": "commander" if size == 99 else "magic", **more}


QUESTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "Impulse, two pieces by turn 6": (_COMBO.format(6), _magic(f"22 Island\n4 Impulse\n{_PIECES}")),
    "Ponder, two pieces by turn 4": (_COMBO.format(4), _magic(f"22 Island\n4 Ponder\n{_PIECES}")),
    "Brainstorm, two pieces by turn 3": (_COMBO.format(3), _magic(f"22 Island\n4 Brainstorm\n{_PIECES}")),
    "Opt and Impulse, two pieces by turn 3, best mulligans": (
        _COMBO.format(3),
        _magic(f"20 Island\n4 Opt\n4 Impulse\n{_PIECES}", mulligan=_BEST),
    ),
    "Five kinds of land, two colours by turn 4, best mulligans": (
        "cast {G}{G}{U}{U} by turn 4",
        _magic(_DUALS, mulligan=_BEST),
    ),
    "Ten rocks in 99 cards, 16 mana by turn 15": ("cast {14}{R}{R} by turn 15", _magic(_ROCKS, 99)),
    "Yu-Gi-Oh!, twelve cards that dig, two pieces": (
        "Starter + Extender",
        {"deck": _POTS, "deck_size": 40, "game": "yugioh"},
    ),
}


class Reach(NamedTuple):
    work: str
    chance: float
    steps: int
    seconds: float
    """Of CPU time."""


def largest() -> Iterator[Reach]:
    """A question that does not fit is refused, which ends the benchmark."""
    for name, (question, request) in QUESTIONS.items():
        ready = prepare(DealtDeckRequest(**request, effects=True), Budget())
        calculation = BestPlay(ready.read(question), ready.deck, ready.deal, Budget())
        gc.collect()
        start = time.process_time()
        chance = float(calculation.tally.chance or 0)
        yield Reach(name, chance, calculation.budget.spent, time.process_time() - start)


def report() -> None:
    print("\n| Under best play | Chance | Steps | Time |\n|---|---|---|---|")
    for found in largest():
        print(f"| {found.work} | {found.chance:.2%} | {found.steps:,} | {found.seconds:.1f} s |", flush=True)
