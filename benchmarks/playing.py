"""The fixed player, plans and advice against mtg-mana-simulator and landlord, on one core, in CPU time."""

import json
import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import mtg_mana_simulator as peer  # type: ignore[import-untyped]

import deckodds
from benchmarks.timing import Line
from deckodds import limits
from deckodds.budget import Budget
from deckodds.engine.progress import Memory, finished
from deckodds.engine.sampling.loading import compiled_games
from deckodds.engine.sampling.runner import Outcomes, Runner
from deckodds.engine.tables.rulebook import Rulebook
from deckodds.schema.prepared import DealtDeckRequest, prepare
from deckodds.tools.deck.plan.plan import find_plan
from deckodds.tools.deck.prepared import DeckToolRequest, prepare_list

_HERE = Path(__file__).parent
_LANDLORD = "@mtgoncurve/landlord"
_LANDLORD_VERSION = "2025.4.1"
_PEER = "mtg-mana-simulator"
_GAMES, _PEER_GAMES = 1_000_000, 10_000
_ROUNDS, _ROUNDS_OF_AN_ANSWER = 5, 3

_LANDS, _ROCKS, _CANTRIPS, _SIZE = 37, 10, 10, 99
_MANA, _TURN = 6, 5

Timed = tuple[float, float]
"""A chance, and the CPU seconds that it took."""


def timed(work: Callable[[], float]) -> Timed:
    start = time.process_time()
    return work(), time.process_time() - start


def _turn_about(ours: Callable[[], Timed], theirs: Callable[[], Timed], times: int = _ROUNDS) -> tuple[Timed, Timed]:
    rounds = [(ours(), theirs()) for _ in range(times)]
    our_runs, their_runs = zip(*rounds, strict=True)
    return (
        (our_runs[0][0], statistics.median(seconds for _, seconds in our_runs)),
        (their_runs[0][0], statistics.median(seconds for _, seconds in their_runs)),
    )


def _fixed_player(question: str, **request: Any) -> float:
    """From the request, so reading the deck and writing its tables are timed too."""
    ready = prepare(DealtDeckRequest(**request, effects=True), Budget(limits.LONG_WORK_STEPS))
    rulebook = Rulebook(ready.deck, ready.deal, ready.budget, [ready.read(question)])
    rulebook.ask(0)
    return float(Outcomes.of(Runner(rulebook, seed=1).play(0, _GAMES)).won.mean())


def _peer_games(turns: int) -> float:
    """Its better player, with no mulligans. Gives the chance of enough mana on the last turn."""
    random.seed(1)
    deck = (
        [peer.Card.untapped_land] * _LANDS + [peer.Card.untapped_rock(2, 1)] * _ROCKS + [peer.Card.cantrip] * _CANTRIPS
    )
    deck += [peer.Card.filler] * (_SIZE - len(deck))
    player = peer.AI(choose=peer.AI.less_naive.choose)
    traces = peer.Experiment(deck=deck, ai=player, turns=turns, repeats=_PEER_GAMES).traces
    return sum(trace[-1] >= _MANA for trace in traces) / _PEER_GAMES


def unit() -> Timed:
    """The work that whole answers are measured in: the peer's 10,000 games of ten turns."""
    return timed(lambda: _peer_games(10))


def _rate_line(work: str, rival: str, ours: Timed, theirs: Timed, their_games: int, target: float) -> Line:
    if abs(ours[0] - theirs[0]) > 0.04:
        raise SystemExit(f"{work}: Deckodds and {rival} disagree: {ours[0]} against {theirs[0]}")
    our_rate, their_rate = _GAMES / ours[1], their_games / theirs[1]
    return Line(work, rival, f"{our_rate:,.0f} games/s", f"{their_rate:,.0f} games/s", our_rate / their_rate, target)


def _rocks_and_cantrips() -> Line:
    deck = [
        {"card": "Grove", "have": _LANDS, "types": ["Land"], "produces": "G"},
        {"card": "Rock", "have": _ROCKS, "cost": "2", "does": "taps for C"},
        {"card": "Cantrip", "have": _CANTRIPS, "cost": "1", "does": "draw 1"},
    ]
    question = f"cast {{{_MANA}}} by turn {_TURN}"
    ours, theirs = _turn_about(
        lambda: timed(lambda: _fixed_player(question, deck=deck, deck_size=_SIZE, game="commander")),
        lambda: timed(lambda: _peer_games(_TURN)),
    )
    return _rate_line(f"the fixed player, with rocks and cantrips: {question}", _PEER, ours, theirs, _PEER_GAMES, 100)


def _lands_alone() -> Line:
    package = _HERE / "node_modules" / _LANDLORD
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("The race against landlord needs Node and npm.")
    if not package.exists():
        install = ["npm", "install", "--silent", "--no-save", "--ignore-scripts", "--prefix", str(_HERE)]
        subprocess.run([*install, f"{_LANDLORD}@{_LANDLORD_VERSION}"], check=True)
    decklist = "12 Plains\n12 Island\n36 Supreme Verdict"

    def landlord() -> Timed:
        command = ["node", str(_HERE / "landlord.mjs"), str(package), str(_GAMES // 5), decklist]
        chance, seconds = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        return chance, seconds

    question = "cast {1}{W}{W}{U} by turn 4"
    ours, theirs = _turn_about(lambda: timed(lambda: _fixed_player(question, decklist=decklist)), landlord)
    return _rate_line(f"the fixed player, with lands alone: {question}", "landlord", ours, theirs, _GAMES // 5, 1)


def _in_units(work: str, answer: Callable[[], object], aim: int) -> Line:
    """The ratio is of the aim to the time, so 1 is just within it."""

    def afresh() -> float:
        Memory.forget_everything()
        return float(answer() is not None)

    ours, theirs = _turn_about(lambda: timed(afresh), unit, _ROUNDS_OF_AN_ANSWER)
    assert ours[0]
    rival = f"{aim} × 10,000 games of ten turns in {_PEER}"
    return Line(work, rival, f"{ours[1]:.2f} s", f"{aim * theirs[1]:.2f} s", aim * theirs[1] / ours[1], 1)


def plan_races() -> Iterator[Line]:
    compiled_games()
    burn, commander = ((_HERE / "decks" / f"{name}.txt").read_text("utf-8") for name in ("burn", "three-colours"))

    def plan(decklist: str) -> object:
        return finished(find_plan(prepare_list(DeckToolRequest(decklist=decklist), Budget())))

    yield _in_units("a burn deck's plan", lambda: plan(burn), 1)
    yield _in_units("a three-colour Commander deck's plan", lambda: plan(commander), 2)
    yield _in_units("its whole report", lambda: deckodds.deck_report(decklist=commander), 3)
    yield _in_units("advice on the burn deck", lambda: deckodds.deck_advice(decklist=burn), 10)
    yield _in_units("advice on the Commander deck", lambda: deckodds.deck_advice(decklist=commander), 10)


def playing_races() -> Iterator[Line]:
    compiled_games()
    yield _rocks_and_cantrips()
    yield _lands_alone()


if __name__ == "__main__":
    for found in playing_races():
        print(*found, sep=" | ")
