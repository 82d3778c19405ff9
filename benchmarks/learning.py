"""How well the learning player plays, and how long an answer takes with its training. Every chance is simulated."""

import json
import statistics
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import deckodds
from benchmarks.playing import timed, unit
from deckodds.engine.progress import Memory
from deckodds.engine.sampling.loading import compiled_games

_HERE = Path(__file__).parent
_FILES = [_HERE.parent / f"tests/data/cases/{name}.json" for name in ("player", "goals")]
_REQUESTS = {case["id"]: case["request"] for file in _FILES for case in json.loads(file.read_text("utf-8"))}
_TRON, _SINGLETON = _REQUESTS["tron-down-to-four"], _REQUESTS["two-pieces-in-a-singleton-deck"]
_SEEDS = range(1, 6)


class Question(NamedTuple):
    name: str
    request: dict[str, Any]
    best_known: float | None
    """The highest chance that any player is known to reach."""
    most_units: int


def _listed(file: str, question: str) -> dict[str, Any]:
    decklist = (_HERE / "decks" / file).read_text("utf-8")
    return {"decklist": decklist, "question": question, "effects": True, "mulligan": {"keep": "best", "down_to": 4}}


QUESTIONS = [
    Question("Tron on turn 3", _TRON, 0.644, 1),
    Question("A reanimated monster on turn 1", _REQUESTS["goal-reanimating-on-turn-1"], None, 1),
    Question("Hulk and Flash by turn 3", _REQUESTS["goal-hulk-and-flash"], 0.932, 1),
    Question("Burn by turn 4, down to five", _REQUESTS["goal-burn-with-mulligans"], None, 1),
    Question("Storm by turn 4", _REQUESTS["goal-storm"], 0.2, 1),
    Question("Two pieces in 99 cards by turn 6", _SINGLETON, 0.206, 2),
    Question(
        "Five mana of three colours in 99 cards by turn 5",
        _SINGLETON | {"question": "cast {2}{U}{B}{G} by turn 5"},
        None,
        2,
    ),
    Question(
        "Muldrotha by turn 5, in a list of real cards",
        _listed("three-colours.txt", "cast {3}{U}{B}{G} by turn 5"),
        None,
        2,
    ),
]


def _chance(question: Question, seed: int) -> float:
    Memory.forget_everything()
    request: dict[str, Any] = question.request | {"method": "simulate", "seed": seed}
    return deckodds.odds(**request).probability


def report() -> list[bool]:
    """Print the table. For each question, whether its time is within the aim."""
    compiled_games()
    # An untimed answer loads the libraries and the card index.
    deckodds.odds(decklist="24 Forest", deck_size=60, question="Forest", effects=True, method="simulate", trials=100)
    # Each seed times the unit afresh, since a shared machine's speed drifts.
    units, answers = [], []
    for seed in _SEEDS:
        units.append(unit()[1])
        answers.append([timed(partial(_chance, question, seed)) for question in QUESTIONS])
    print("\n| Question | Mean | Least | Most | Best known | Time | Units | Aim |\n|---|---|---|---|---|---|---|---|")
    reached = []
    for question, runs in zip(QUESTIONS, zip(*answers, strict=True), strict=True):
        chances, seconds = zip(*runs, strict=True)
        ratio = statistics.median(ours / theirs for ours, theirs in zip(seconds, units, strict=True))
        reached.append(ratio <= question.most_units)
        figures = statistics.mean(chances), min(chances), max(chances), question.best_known
        cells = [
            question.name,
            *("" if chance is None else f"{chance:.1%}" for chance in figures),
            f"{statistics.median(seconds):.2f} s",
            f"{ratio:.2f}{'' if reached[-1] else ' (over)'}",
            str(question.most_units),
        ]
        print(f"| {' | '.join(cells)} |")
    print(f"\nSimulated, over {len(_SEEDS)} seeds. One unit took {statistics.median(units):.2f} s.", flush=True)
    return reached
